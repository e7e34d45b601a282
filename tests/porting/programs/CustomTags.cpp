// A user's own argument (closed intervals, stored as pairs of numbers) and a worklet kind on it.
#include <vizlet/viskores.h>

#include "Print.h"

namespace vizlet::cont::arg {

struct TypeCheckTagIntervals {};
template <typename Array>
struct TypeCheck<TypeCheckTagIntervals, Array> {
  static constexpr bool value = false;
};
template <typename T, typename Storage>
struct TypeCheck<TypeCheckTagIntervals, vizlet::cont::ArrayHandle<T, Storage>> {
  static constexpr bool value = vizlet::ListHas<vizlet::TypeListFieldScalar, T>::value;
};

struct TransportTagIntervalsIn {};
template <typename ContObjectType, typename Device>
struct Transport<TransportTagIntervalsIn, ContObjectType, Device> {
  VIZLET_IS_ARRAY_HANDLE(ContObjectType);
  using Grouped = vizlet::cont::ArrayHandleGroupVec<ContObjectType, 2>;
  using ExecObjectType = typename Grouped::ReadPortalType;

  template <typename InputDomainType>
  VIZLET_CONT ExecObjectType operator()(const ContObjectType& object, const InputDomainType&,
                                        vizlet::Id inputRange, vizlet::Id, vizlet::cont::Token& token) const {
    if (object.GetNumberOfValues() != 2 * inputRange)
      throw vizlet::cont::ErrorBadValue("an interval lacks an end");
    return Grouped(object).PrepareForInput(Device{}, token);
  }
};

/// Two intervals for each output.
struct TransportTagHalvesOut {};
template <typename ContObjectType, typename Device>
struct Transport<TransportTagHalvesOut, ContObjectType, Device> {
  using Grouped = vizlet::cont::ArrayHandleGroupVec<vizlet::cont::ArrayHandleGroupVec<ContObjectType, 2>, 2>;
  using ExecObjectType = typename Grouped::WritePortalType;

  template <typename InputDomainType>
  VIZLET_CONT ExecObjectType operator()(ContObjectType& object, const InputDomainType&, vizlet::Id,
                                        vizlet::Id outputRange, vizlet::cont::Token& token) const {
    return Grouped(vizlet::cont::make_ArrayHandleGroupVec<2>(object))
        .PrepareForOutput(outputRange, Device{}, token);
  }
};

}  // namespace vizlet::cont::arg

namespace vizlet::exec::arg {

class ThreadIndicesInterval : public ThreadIndicesBasic {
public:
  template <typename Portal>
  VIZLET_EXEC ThreadIndicesInterval(vizlet::Id thread, vizlet::Id input, vizlet::IdComponent visit,
                                    vizlet::Id output, const Portal& intervals)
      : ThreadIndicesBasic(thread, input, visit, output),
        length_(intervals.Get(input)[1] - intervals.Get(input)[0]) {}
  VIZLET_EXEC vizlet::Float64 GetLength() const { return length_; }

private:
  vizlet::Float64 length_;
};

struct FetchTagIntervalsIn {};
struct AspectTagLowEnd {};
struct AspectTagLength {};

template <typename ExecObjectType>
struct Fetch<FetchTagIntervalsIn, AspectTagDefault, ExecObjectType> {
  using ValueType = typename ExecObjectType::ValueType;

  VIZLET_SUPPRESS_EXEC_WARNINGS
  template <typename ThreadIndicesType>
  VIZLET_EXEC ValueType Load(const ThreadIndicesType& indices, const ExecObjectType& portal) const {
    return portal.Get(indices.GetInputIndex());
  }
  template <typename ThreadIndicesType>
  VIZLET_EXEC void Store(const ThreadIndicesType&, const ExecObjectType&, const ValueType&) const {}
};

template <typename ExecObjectType>
struct Fetch<FetchTagIntervalsIn, AspectTagLowEnd, ExecObjectType> {
  using ValueType = typename ExecObjectType::ValueType::ComponentType;

  template <typename ThreadIndicesType>
  VIZLET_EXEC ValueType Load(const ThreadIndicesType& indices, const ExecObjectType& portal) const {
    return portal.Get(indices.GetInputIndex())[0];
  }
  template <typename ThreadIndicesType>
  VIZLET_EXEC void Store(const ThreadIndicesType&, const ExecObjectType&, const ValueType&) const {}
};

template <typename FetchTag, typename ExecObjectType>
struct Fetch<FetchTag, AspectTagLength, ExecObjectType> {
  using ValueType = vizlet::Float64;

  VIZLET_EXEC ValueType Load(const ThreadIndicesInterval& indices, const ExecObjectType&) const {
    return indices.GetLength();
  }
  VIZLET_EXEC void Store(const ThreadIndicesInterval&, const ExecObjectType&, const ValueType&) const {}
};

}  // namespace vizlet::exec::arg

template <typename WorkletType>
class DispatcherIntervals;

class WorkletIntervals : public vizlet::worklet::internal::WorkletBase {
public:
  template <typename Worklet>
  using Dispatcher = DispatcherIntervals<Worklet>;

  struct IntervalsIn : vizlet::cont::arg::ControlSignatureTagBase {
    using TypeCheckTag = vizlet::cont::arg::TypeCheckTagIntervals;
    using TransportTag = vizlet::cont::arg::TransportTagIntervalsIn;
    using FetchTag = vizlet::exec::arg::FetchTagIntervalsIn;
  };
  struct HalvesOut : vizlet::cont::arg::ControlSignatureTagBase {
    using TypeCheckTag = vizlet::cont::arg::TypeCheckTagIntervals;
    using TransportTag = vizlet::cont::arg::TransportTagHalvesOut;
    using FetchTag = vizlet::exec::arg::FetchTagArrayDirectOut;
  };
  struct FieldOut : vizlet::cont::arg::ControlSignatureTagBase {
    using TypeCheckTag = vizlet::cont::arg::TypeCheckTagArrayOut;
    using TransportTag = vizlet::cont::arg::TransportTagArrayOut;
    using FetchTag = vizlet::exec::arg::FetchTagArrayDirectOut;
  };
  template <typename ArgTag>
  struct LowEnd : vizlet::exec::arg::ExecutionSignatureTagBase {
    static const vizlet::IdComponent INDEX = ArgTag::INDEX;
    using AspectTag = vizlet::exec::arg::AspectTagLowEnd;
  };
  struct Length : vizlet::exec::arg::ExecutionSignatureTagBase {
    static constexpr vizlet::IdComponent INDEX = 1;
    using AspectTag = vizlet::exec::arg::AspectTagLength;
  };
  VIZLET_IS_CONTROL_SIGNATURE_TAG(IntervalsIn);
  VIZLET_IS_EXECUTION_SIGNATURE_TAG(Length);

  template <typename OutToIn, typename Visits, typename ThreadToOut, typename InputDomainType>
  VIZLET_EXEC vizlet::exec::arg::ThreadIndicesInterval GetThreadIndices(
      vizlet::Id thread, const OutToIn& outToIn, const Visits& visits, const ThreadToOut& threadToOut,
      const InputDomainType& intervals) const {
    const vizlet::Id output = threadToOut.Get(thread);
    return vizlet::exec::arg::ThreadIndicesInterval(thread, outToIn.Get(output), visits.Get(output), output,
                                                    intervals);
  }
};

template <typename WorkletType>
class DispatcherIntervals : public vizlet::worklet::internal::DispatcherBase<DispatcherIntervals<WorkletType>,
                                                                             WorkletType, WorkletIntervals> {
  using Superclass = vizlet::worklet::internal::DispatcherBase<DispatcherIntervals<WorkletType>, WorkletType,
                                                               WorkletIntervals>;
  using ScatterType = typename Superclass::ScatterType;

public:
  template <typename... T>
  VIZLET_CONT explicit DispatcherIntervals(T&&... args) : Superclass(std::forward<T>(args)...) {}

  template <typename Invocation>
  VIZLET_CONT void DoInvoke(Invocation& invocation) const {
    using namespace vizlet::worklet::internal;
    using InputDomainType = typename Invocation::InputDomainType;
    const InputDomainType& domain = invocation.GetInputDomain();
    this->BasicInvoke(invocation, SchedulingRange(domain) / 2);
  }
};

/// One step towards the Cantor set.
struct DropMiddleThird : WorkletIntervals {
  using ControlSignature = void(IntervalsIn, HalvesOut);
  using ExecutionSignature = void(_1, Length, _2);

  template <typename T>
  VIZLET_EXEC void operator()(const vizlet::Vec<T, 2>& whole, vizlet::Float64 length,
                              vizlet::Vec<vizlet::Vec<T, 2>, 2>& kept) const {
    if (length < 0) this->RaiseError("an interval runs backwards");
    kept[0] = vizlet::make_Vec(whole[0], vizlet::Lerp(whole[0], whole[1], 1.0 / 3));
    kept[1] = {vizlet::Lerp(whole[0], whole[1], 2.0 / 3), whole[1]};
  }
};

struct Sample : WorkletIntervals {
  using ControlSignature = void(FieldOut, IntervalsIn);
  using ExecutionSignature = _1(LowEnd<_2>, ThreadIndices, VisitIndex);
  using InputDomain = _2;
  using ScatterType = vizlet::worklet::ScatterUniform<3>;

  template <typename T, typename Indices>
  VIZLET_EXEC vizlet::Float64 operator()(T low, const Indices& indices, vizlet::IdComponent visit) const {
    return low + indices.GetLength() * visit / 2;
  }
};

struct Polynomial : vizlet::cont::ExecutionObjectBase {
  struct OnDevice {
    vizlet::cont::ArrayHandle<vizlet::Float64>::ReadPortalType Coefficients;

    VIZLET_EXEC vizlet::Float64 operator()(vizlet::Float64 x) const {
      vizlet::Float64 sum = 0;
      for (vizlet::Id i = 0; i < Coefficients.GetNumberOfValues(); ++i) sum = sum * x + Coefficients.Get(i);
      return sum;
    }
  };

  vizlet::cont::ArrayHandle<vizlet::Float64> Coefficients;

  VIZLET_CONT OnDevice PrepareForExecution(vizlet::cont::DeviceAdapterId device,
                                           vizlet::cont::Token& token) const {
    return {Coefficients.PrepareForInput(device, token)};
  }
};

struct Evaluate : vizlet::worklet::WorkletMapField {
  using ControlSignature = void(FieldInOut, ExecObject);
  using ExecutionSignature = void(_1, _2, Device);

  template <typename DeviceTag>
  VIZLET_EXEC void operator()(vizlet::Float64& x, const Polynomial::OnDevice& polynomial, DeviceTag) const {
    VIZLET_IS_DEVICE_ADAPTER_TAG(DeviceTag);
    x = polynomial(x);
  }
};

struct Squares : vizlet::exec::FunctorBase {
  vizlet::cont::ArrayHandle<vizlet::Id>::WritePortalType Output;

  VIZLET_EXEC void operator()(vizlet::Id index) const { Output.Set(index, index * index); }
};

struct FillSquares {
  template <typename Device>
  bool operator()(Device device, vizlet::cont::ArrayHandle<vizlet::Id>& squares) const {
    vizlet::cont::Token token;
    Squares functor;
    functor.Output = squares.PrepareForOutput(5, device, token);
    vizlet::cont::DeviceAdapterAlgorithm<Device>::Schedule(functor, 5);
    return true;
  }
};

int main(int argc, char** argv) {
  using namespace vizlet::cont;
  const InitializeResult config = Initialize(argc, argv, InitializeOptions::DefaultAnyDevice);
  SetStderrLogLevel(LogLevel::Off);
  VIZLET_LOG_S(LogLevel::Info, "running on " << config.Device.GetName());
  Invoker invoke(config.Device);

  ArrayHandle<vizlet::Float64> intervals = make_ArrayHandle<vizlet::Float64>({0, 27});
  for (int step = 0; step < 2; ++step) {
    ArrayHandle<vizlet::Float64> next;
    invoke(DropMiddleThird{}, intervals, next);
    intervals = next;
  }
  Print("intervals", intervals);

  ArrayHandle<vizlet::Float64> samples;
  DispatcherIntervals<Sample> dispatcher;
  dispatcher.SetDevice(DeviceAdapterTagSerial{});
  dispatcher.Invoke(
      samples, UnknownArrayHandle(intervals).ResetTypes<vizlet::TypeListFieldScalar, StorageListBasic>());
  Print("samples", samples);

  Polynomial polynomial;
  polynomial.Coefficients = make_ArrayHandle<vizlet::Float64>({2, 0, -1});
  invoke(Evaluate{}, samples, &polynomial);
  Print("evaluated", samples);

  for (std::vector<vizlet::Float64> bad : {std::vector<vizlet::Float64>{1, 2, 3}, {2, 1}}) {
    try {
      invoke(DropMiddleThird{}, ArrayHandle<vizlet::Float64>(make_ArrayHandle(bad, vizlet::CopyFlag::Off)),
             samples);
    } catch (const ErrorBadValue& error) {
      std::cout << "bad value: " << error.GetMessage() << "\n";
    } catch (const ErrorExecution& error) {
      std::cout << "execution: " << error.GetMessage() << "\n";
    }
  }

  using Floats = ArrayHandle<vizlet::Float32>;
  std::cout << "checks: " << arg::TypeCheck<arg::TypeCheckTagIntervals, Floats>::value
            << arg::TypeCheck<arg::TypeCheckTagIntervals, ArrayHandle<vizlet::Id>>::value
            << arg::TypeCheck<arg::TypeCheckTagExecObject, Polynomial>::value
            << arg::TypeCheck<arg::TypeCheckTagArrayIn, ArrayHandleIndex>::value
            << arg::TypeCheck<arg::TypeCheckTagArrayOut, ArrayHandleIndex>::value
            << arg::TypeCheck<arg::TypeCheckTagAtomicArray, Floats>::value
            << arg::TypeCheck<arg::TypeCheckTagAtomicArray, ArrayHandle<vizlet::Int8>>::value
            << arg::TypeCheck<arg::TypeCheckTagAtomicArray, int>::value
            << arg::TypeCheck<arg::TypeCheckTagBitField, BitField>::value
            << arg::TypeCheck<arg::TypeCheckTagCellSet, CellSetExplicit<>>::value
            << arg::TypeCheck<arg::TypeCheckTagCellSetStructured, CellSetExplicit<>>::value
            << arg::TypeCheck<arg::TypeCheckTagCellSetStructured, CellSetStructured<2>>::value
            << internal::ArrayHandleCheck<Floats>::type::value
            << internal::IsWritableArrayHandle<ArrayHandleIndex>::value
            << internal::IsExecutionObjectBase<Polynomial>::value << "\n";

  {
    Token token;
    using Move =
        arg::Transport<arg::TransportTagWholeArrayIn, ArrayHandle<vizlet::Float64>, DeviceAdapterTagSerial>;
    const Move::ExecObjectType portal = Move{}(intervals, nullptr, 0, 0, token);
    const vizlet::exec::arg::ThreadIndicesBasic indices(0, 3, 0, 0);
    vizlet::exec::arg::Fetch<vizlet::exec::arg::FetchTagArrayDirectIn, vizlet::exec::arg::AspectTagDefault,
                             Move::ExecObjectType>
        fetch;
    std::cout << "by hand: " << fetch.Load(indices, portal) << " "
              << internal::CallPrepareForExecution(polynomial, DeviceAdapterTagSerial{}, token)(3) << "\n";
    static_assert(std::is_same<internal::ExecutionObjectType<Polynomial>, Polynomial::OnDevice>::value);
    token.DetachFromAll();
  }

  ArrayHandle<vizlet::Id> squares;
  std::cout << "tried: " << TryExecute(FillSquares{}, squares)
            << TryExecuteOnDevice(DeviceAdapterTagCuda{}, FillSquares{}, squares)
            << RuntimeDeviceInformation{}.Exists(DeviceAdapterTagSerial{}) << "\n";
  Print("squares", squares);
  ScopedRuntimeDeviceTracker scope(GetRuntimeDeviceTracker());
  scope.ForceDevice(DeviceAdapterTagSerial{});
  std::cout << "forced: " << GetRuntimeDeviceTracker().CanRunOn(DeviceAdapterTagSerial{})
            << GetRuntimeDeviceTracker().CanRunOn(DeviceAdapterTagTBB{}) << "\n";
}
