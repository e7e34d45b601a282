#pragma once

#include <vizlet/cont/arg/Around.h>
#include <vizlet/cont/arg/AtomicArray.h>
#include <vizlet/cont/arg/BitField.h>
#include <vizlet/cont/arg/CellSet.h>
#include <vizlet/cont/arg/Emit.h>
#include <vizlet/cont/arg/WholeArray.h>
#include <vizlet/exec/FunctorBase.h>
#include <vizlet/worklet/Dispatcher.h>

namespace vizlet::worklet::internal {

/// What every kind of worklet has. A new kind derives from this, adds its tags, and may replace
/// `GetInputRange` and `GetThreadIndices`.
class WorkletBase : public exec::FunctorBase {
  template <typename Check, typename Move, typename Load = exec::arg::FetchTagExecObject>
  using Whole = cont::arg::ControlSignatureTagOf<Check, Move, Load>;
  template <typename Check>
  using ListIn = Whole<Check, cont::arg::TransportTagArrayIn, exec::arg::FetchTagArrayDirectIn>;

public:
  /// In an `ExecutionSignature`, the value of the argument at this position in the `ControlSignature`.
  using _1 = exec::arg::BasicArg<1>;
  using _2 = exec::arg::BasicArg<2>;
  using _3 = exec::arg::BasicArg<3>;
  using _4 = exec::arg::BasicArg<4>;
  using _5 = exec::arg::BasicArg<5>;
  using _6 = exec::arg::BasicArg<6>;
  using _7 = exec::arg::BasicArg<7>;
  using _8 = exec::arg::BasicArg<8>;
  using _9 = exec::arg::BasicArg<9>;
  using _10 = exec::arg::BasicArg<10>;
  using _11 = exec::arg::BasicArg<11>;
  using _12 = exec::arg::BasicArg<12>;
  using _13 = exec::arg::BasicArg<13>;
  using _14 = exec::arg::BasicArg<14>;
  using _15 = exec::arg::BasicArg<15>;
  using _16 = exec::arg::BasicArg<16>;
  using _17 = exec::arg::BasicArg<17>;
  using _18 = exec::arg::BasicArg<18>;
  using _19 = exec::arg::BasicArg<19>;
  using _20 = exec::arg::BasicArg<20>;

  using WorkIndex = exec::arg::WorkIndex;
  using InputIndex = exec::arg::InputIndex;
  using OutputIndex = exec::arg::OutputIndex;
  using VisitIndex = exec::arg::VisitIndex;
  using ThreadIndices = exec::arg::ThreadIndices;
  /// The values of an input array at some indices, as in `ValuesAt<_1, _2>` where `_2` is a `NeighborsIn`.
  template <typename Argument, typename Where>
  using ValuesAt = exec::arg::ValuesAt<Argument, Where>;
  /// A portal to all of an input array, as in `WholeArray<_1>` where `_1` is a `FieldIn`.
  template <typename Argument>
  using WholeArray = exec::arg::WholeArray<Argument>;
  /// The tag of the device that runs the worklet, which is then compiled once for each.
  struct Device : exec::arg::ExecutionSignatureTagOf<exec::arg::AspectTagDefault, 0> {};

  /// What the argument's `PrepareForExecution` returns.
  struct ExecObject : Whole<cont::arg::TypeCheckTagExecObject, cont::arg::TransportTagExecObject> {};

  /// A portal to a whole array. One that is written is allocated by the caller.
  struct WholeArrayIn : Whole<cont::arg::TypeCheckTagArrayIn, cont::arg::TransportTagWholeArrayIn> {};
  struct WholeArrayOut : Whole<cont::arg::TypeCheckTagArrayOut, cont::arg::TransportTagWholeArrayOut> {};
  struct WholeArrayInOut : Whole<cont::arg::TypeCheckTagArrayInOut, cont::arg::TransportTagWholeArrayInOut> {
  };
  struct AtomicArrayInOut : Whole<cont::arg::TypeCheckTagAtomicArray, cont::arg::TransportTagAtomicArray> {};

  /// A portal to a whole `BitField`. One that is written is allocated by the caller.
  struct BitFieldIn : Whole<cont::arg::TypeCheckTagBitField, cont::arg::TransportTagBitFieldIn> {};
  struct BitFieldOut : Whole<cont::arg::TypeCheckTagBitField, cont::arg::TransportTagBitFieldOut> {};
  struct BitFieldInOut : Whole<cont::arg::TypeCheckTagBitField, cont::arg::TransportTagBitFieldInOut> {};

  using Point = TopologyElementTagPoint;
  using Cell = TopologyElementTagCell;
  /// The whole connectivity of a cell set: the `Incident` elements of any `Visit` element.
  template <TopologyElement Visit = Cell, TopologyElement Incident = Point>
  struct WholeCellSetIn
      : Whole<cont::arg::TypeCheckTagCellSet, cont::arg::TransportTagCellSetIn<Visit, Incident>,
              exec::arg::FetchTagWholeCellSetIn> {};

  /// The ids of the neighbours of the visited point or cell, from a `cont::Neighbors`. In a worklet that is a
  /// filter, the first follows the fields, and the other two move them onto the points or the cells.
  struct NeighborsIn : ListIn<cont::arg::TypeCheckTagNeighbors> {};
  struct PointNeighborsIn : ListIn<cont::arg::TypeCheckTagPointNeighbors> {};
  struct CellNeighborsIn : ListIn<cont::arg::TypeCheckTagCellNeighbors> {};
  /// The edges of the visited cell, each an `Id2` of point ids, from a `cont::CellEdges`.
  struct CellEdgesIn : ListIn<cont::arg::TypeCheckTagCellEdges> {};

  /// An `exec::Emitter`, through which each run adds any number of values to an array. It makes a worklet of
  /// any kind run as count-then-emit: once for every input, then again for those that emitted something.
  struct EmitOut
      : Whole<cont::arg::TypeCheckTagArrayOut, cont::arg::TransportTagEmitOut, exec::arg::FetchTagEmitOut> {};
  /// An `exec::MeshEmitter`, through which each run adds cells and points to a `cont::NewMesh`. As with
  /// `EmitOut`, the worklet runs twice.
  struct MeshOut : Whole<cont::arg::TypeCheckTagMeshOut, cont::arg::TransportTagMeshOut<void>,
                         exec::arg::FetchTagMeshOut> {};

  /// The argument whose size is the number of inputs.
  using InputDomain = _1;
  using ScatterType = ScatterIdentity;
  using MaskType = MaskNone;
  /// Whether a plugin compiles the worklet for AVX2 and AVX-512 too, which takes three times as long.
  /// Only a loop that is bound by arithmetic or by counting bits gains from it.
  static constexpr bool HasVectorVariants = false;
  template <typename Worklet>
  using Dispatcher = worklet::Dispatcher<Worklet>;

  /// The number of inputs in the input domain, or the dimensions of their grid.
  static Id GetInputRange(const cont::ArrayHandleType auto& domain) { return domain.GetNumberOfValues(); }
  /// A domain of any other type has a function `SchedulingRange(domain)` in its own namespace.
  template <typename Domain>
  requires(!cont::ArrayHandleType<Domain>) static auto GetInputRange(const Domain& domain)
      -> decltype(SchedulingRange(domain)) {
    return SchedulingRange(domain);
  }

  /// The indices of one run, from the mask's and the scatter's arrays and the transported input domain.
  VIZLET_EXEC exec::arg::ThreadIndicesBasic GetThreadIndices(Id thread, const auto& outputToInput,
                                                             const auto& visits, const auto& threadToOutput,
                                                             const auto&) const {
    const Id output = threadToOutput.Get(thread);
    return {thread, outputToInput.Get(output), visits.Get(output), output};
  }
};

}  // namespace vizlet::worklet::internal
