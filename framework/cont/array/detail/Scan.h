#pragma once

#include <vizlet/cont/array/detail/Passes.h>

namespace vizlet::cont::detail {

/// A basic array of `T`, which is a number that the GPU can sum or compare in 64 bits.
template <typename Array, typename T>
concept GpuNumbers = BasicArray<Array> && std::same_as<typename Array::ValueType, T> &&
                     IsNumeric(ScalarTypeOf<T>()) && !std::same_as<T, bool> &&
                     ScalarTypeOf<T>() != ScalarType::UInt64;

template <typename Join>
concept Adding = std::same_as<Join, Add>;

/// The algorithms that join values. `join` must be associative, but need not be commutative. A scan's
/// output may be its input.
struct ScanAlgorithms {
  /// Joins all the values onto `initial`.
  template <ArrayHandleType Input, typename U, typename Join = Add>
  static U Reduce(DeviceAdapterId device, const Input& input, U initial, Join join = {}) {
    constexpr bool isLeast = std::same_as<Join, Minimum>;
    if constexpr (GpuNumbers<Input, U> && (Adding<Join> || isLeast || std::same_as<Join, Maximum>)) {
      if (Gpu* gpu = FindGpu(device)) {
        const Reduction reduction = Adding<Join> ? Reduction::Sum
                                    : isLeast    ? Reduction::Least
                                                 : Reduction::Greatest;
        gpu->Reduce(ScalarTypeOf<U>(), input.GetStorage().GetBuffer(), reduction, &initial);
        return initial;
      }
    }
    Token token;
    const auto from = input.PrepareForInput(OnHost(device), token);
    auto call = Prepared(join, OnHost(device), token);
    const Id count = from.GetNumberOfValues();
    const Chunks chunks(count, 4096);
    // The last chunk takes the remainder, so that each but the first has two values to start from.
    const Id last = Max(count / chunks.ChunkSize - 1, Id{0});
    const auto totals = AllocateArrayHandle<U>(last + 1);
    U* partial = totals.WriteSpan().data();
    const auto start = [&](Id& i) {
      if (i == 0) return initial;
      if constexpr (std::is_convertible_v<typename Input::ValueType, U>) {
        return static_cast<U>(from.Get(i++));
      } else {
        i += 2;
        return static_cast<U>(call(from.Get(i - 2), from.Get(i - 1)));
      }
    };
    ForEachTask(
        last + 1,
        [&](Id chunk) {
          Id i = chunks.Begin(chunk);
          U total = start(i);
          for (const Id end = chunk == last ? count : chunks.End(chunk); i < end; ++i)
            total = static_cast<U>(call(total, from.Get(i)));
          partial[chunk] = total;
        },
        device);
    for (Id chunk = 1; chunk <= last; ++chunk) partial[0] = static_cast<U>(call(partial[0], partial[chunk]));
    return partial[0];
  }

  /// Gives the total up to and with each value, and returns the last (zero if there is none).
  template <ArrayHandleType Input, WritableArray Output, typename Join = Add,
            typename T = typename Input::ValueType>
  static T ScanInclusive(DeviceAdapterId device, const Input& input, const Output& output, Join join = {}) {
    if constexpr (GpuNumbers<Input, T> && GpuNumbers<Output, T> && Adding<Join>) {
      if (FindGpu(device) != nullptr) return ScanOnGpu(input, output, T{0}, 1, 0);
    }
    Token token;
    const auto from = input.PrepareForInput(OnHost(device), token);
    const auto to = output.PrepareForOutput(from.GetNumberOfValues(), OnHost(device), token);
    if (from.GetNumberOfValues() == 0) return TypeTraits<T>::ZeroInitialization();
    to.Set(0, from.Get(0));
    return Scan<T>(
        device, from.GetNumberOfValues() - 1, from.Get(0), [&](Id i) { return from.Get(i + 1); },
        Prepared(join, OnHost(device), token), [&](Id i, const T&, const T& after) { to.Set(i + 1, after); });
  }

  /// Gives the total before each value, starting from `initial`, and returns the total of all.
  template <ArrayHandleType Input, WritableArray Output, typename Join = Add,
            typename T = typename Input::ValueType>
  static T ScanExclusive(DeviceAdapterId device, const Input& input, const Output& output, Join join = {},
                         const typename Input::ValueType& initial = TypeTraits<T>::ZeroInitialization()) {
    return ScanBefore(device, input, output, join, initial, 0);
  }

  /// `ScanExclusive` with the total of all as one more value: the offsets of groups from their lengths.
  template <ArrayHandleType Input, WritableArray Output, typename Join = Add,
            typename T = typename Input::ValueType>
  static void ScanExtended(DeviceAdapterId device, const Input& input, const Output& output, Join join = {},
                           const typename Input::ValueType& initial = TypeTraits<T>::ZeroInitialization()) {
    const T total = ScanBefore(device, input, output, join, initial, 1);
    output.Fill(total, output.GetNumberOfValues() - 1);
  }

  /// `ScanInclusive`, starting anew wherever the key changes.
  template <ArrayHandleType Keys, ArrayHandleType Values, WritableArray Output, typename Join = Add>
  static void ScanInclusiveByKey(DeviceAdapterId device, const Keys& keys, const Values& values,
                                 const Output& output, Join join = {}) {
    const Id count = SharedLength("ScanInclusiveByKey", keys.GetNumberOfValues(), values.GetNumberOfValues());
    Token token;
    const auto key = ApartFrom(output, keys).PrepareForInput(OnHost(device), token);
    const auto from = values.PrepareForInput(OnHost(device), token);
    const auto to = output.PrepareForOutput(count, OnHost(device), token);
    ScanRuns(
        device, key, [&](Id i, bool) { return from.Get(i); }, Prepared(join, OnHost(device), token),
        [&](Id i, const auto&, const auto& after) { to.Set(i, after.Total); });
  }

  /// `ScanExclusive`, starting anew from `initial` wherever the key changes.
  template <ArrayHandleType Keys, ArrayHandleType Values, WritableArray Output, typename Join = Add,
            typename T = typename Values::ValueType>
  static void ScanExclusiveByKey(
      DeviceAdapterId device, const Keys& keys, const Values& values, const Output& output,
      const typename Values::ValueType& initial = TypeTraits<T>::ZeroInitialization(), Join join = {}) {
    const Id count = SharedLength("ScanExclusiveByKey", keys.GetNumberOfValues(), values.GetNumberOfValues());
    Token token;
    const auto key = ApartFrom(output, keys).PrepareForInput(OnHost(device), token);
    const auto from = values.PrepareForInput(OnHost(device), token);
    const auto to = output.PrepareForOutput(count, OnHost(device), token);
    const auto call = Prepared(join, OnHost(device), token);
    ScanRuns(
        device, key,
        [&](Id i, bool first) { return first ? static_cast<T>(call(initial, from.Get(i))) : from.Get(i); },
        call,
        [&](Id i, const auto& before, const auto& after) {
          to.Set(i, before.Runs == after.Runs ? before.Total : initial);
        });
  }

  /// Gives one key, and the total of its values, for each run of equal keys.
  template <ArrayHandleType Keys, ArrayHandleType Values, WritableArray OutputKeys, WritableArray Output,
            typename Join>
  static void ReduceByKey(DeviceAdapterId device, const Keys& keys, const Values& values,
                          const OutputKeys& outputKeys, const Output& output, Join join) {
    const Id count = SharedLength("ReduceByKey", keys.GetNumberOfValues(), values.GetNumberOfValues());
    Token token;
    const auto key = ApartFrom(output, ApartFrom(outputKeys, keys)).PrepareForInput(OnHost(device), token);
    const auto from = ApartFrom(output, ApartFrom(outputKeys, values)).PrepareForInput(OnHost(device), token);
    Compact(
        device, count, outputKeys, [&](Id i) { return StartsRun(key, i); }, [&](Id i) { return key.Get(i); });
    const auto to = output.PrepareForOutput(outputKeys.GetNumberOfValues(), OnHost(device), token);
    ScanRuns(
        device, key, [&](Id i, bool) { return from.Get(i); }, Prepared(join, OnHost(device), token),
        [&](Id i, const auto&, const auto& after) {
          if (i + 1 == count || StartsRun(key, i + 1)) to.Set(after.Runs - 1, after.Total);
        });
  }

private:
  /// How many runs start in a stretch of values, and the total since the last of those starts.
  template <typename T>
  struct RunTotal {
    Id Runs;
    T Total;
  };

  static bool StartsRun(const auto& keys, Id i) { return i == 0 || !(keys.Get(i - 1) == keys.Get(i)); }

  static void ScanRuns(DeviceAdapterId device, const auto& keys, const auto& valueAt, const auto& join,
                       const auto& put) {
    using T = decltype(valueAt(Id{}, true));
    Scan(
        device, keys.GetNumberOfValues(), RunTotal<T>{},
        [&](Id i) {
          const bool first = StartsRun(keys, i);
          return RunTotal<T>{first ? 1 : 0, valueAt(i, first)};
        },
        [&](const RunTotal<T>& a, const RunTotal<T>& b) {
          return RunTotal<T>{a.Runs + b.Runs, b.Runs > 0 ? b.Total : static_cast<T>(join(a.Total, b.Total))};
        },
        put);
  }

  /// The output starts `first` sums after `initial`, and has `spare` values more than the input.
  template <typename T>
  static T ScanOnGpu(const auto& input, const auto& output, T initial, Id first, Id spare) {
    const Id count = input.GetNumberOfValues();
    const Buffer sums = GetGpu().Scan(ScalarTypeOf<T>(), input.GetStorage().GetBuffer(), &initial);
    CopyOnGpu(sums, first, count + spare, output);
    sums.CopyOut(static_cast<std::size_t>(count) * sizeof(T), sizeof(T), &initial);
    return initial;
  }

  template <ArrayHandleType Input, WritableArray Output, typename Join, typename T>
  static T ScanBefore(DeviceAdapterId device, const Input& input, const Output& output, const Join& join,
                      const T& initial, Id spare) {
    if constexpr (GpuNumbers<Input, T> && GpuNumbers<Output, T> && Adding<Join>) {
      if (FindGpu(device) != nullptr) return ScanOnGpu(input, output, initial, 0, spare);
    }
    Token token;
    const auto from = input.PrepareForInput(OnHost(device), token);
    const auto to = output.PrepareForOutput(from.GetNumberOfValues() + spare, OnHost(device), token);
    return Scan(
        device, from.GetNumberOfValues(), initial, [&](Id i) { return from.Get(i); },
        Prepared(join, OnHost(device), token), [&](Id i, const T& before, const T&) { to.Set(i, before); });
  }
};

}  // namespace vizlet::cont::detail
