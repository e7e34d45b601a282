#pragma once

#include <vizlet/cont/array/detail/Passes.h>
#include <vizlet/exec/BinarySearch.h>

namespace vizlet::cont::detail {

/// The algorithms that copy, select or look up values. An output is resized to fit.
struct CopyAlgorithms {
  /// Copies the values, cast to the output's type.
  template <ArrayHandleType Input, WritableArray Output>
  static void Copy(DeviceAdapterId device, const Input& input, const Output& output) {
    if constexpr (BasicArray<Input> && BasicArray<Output> &&
                  std::same_as<typename Input::ValueType, typename Output::ValueType>) {
      if (FindGpu(device) != nullptr) {
        if (input != output) CopyOnGpu(input.GetStorage().GetBuffer(), 0, input.GetNumberOfValues(), output);
        return;
      }
    }
    Token token;
    const auto from = input.PrepareForInput(OnHost(device), token);
    Generate(device, from.GetNumberOfValues(), output, [&](Id i) { return from.Get(i); });
  }

  /// Copies the values whose entry in `stencil` passes `predicate`, in order.
  template <ArrayHandleType Input, ArrayHandleType Stencil, WritableArray Output,
            typename Predicate = NotZeroInitialized>
  static void CopyIf(DeviceAdapterId device, const Input& input, const Stencil& stencil, const Output& output,
                     Predicate predicate = {}) {
    const Id count = SharedLength("CopyIf", input.GetNumberOfValues(), stencil.GetNumberOfValues());
    Token token;
    const auto from = ApartFrom(output, input).PrepareForInput(OnHost(device), token);
    const auto marks = ApartFrom(output, stencil).PrepareForInput(OnHost(device), token);
    auto passes = Prepared(predicate, OnHost(device), token);
    Compact(
        device, count, output, [&](Id i) -> bool { return passes(marks.Get(i)); },
        [&](Id i) { return from.Get(i); });
  }

  /// Copies up to `count` values from `first` on to the output from `outputFirst` on, growing it if it
  /// is too short. Does nothing and returns false if an index is out of range or the two ranges overlap.
  template <ArrayHandleType Input, WritableArray Output>
  static bool CopySubRange(DeviceAdapterId device, const Input& input, Id first, Id count,
                           const Output& output, Id outputFirst = 0) {
    if (first < 0 || count < 0 || outputFirst < 0 || first >= input.GetNumberOfValues()) return false;
    if constexpr (requires { input.GetStorage() == output.GetStorage(); }) {
      if (input.GetStorage() == output.GetStorage() && Abs(first - outputFirst) < count) return false;
    }
    count = Min(count, input.GetNumberOfValues() - first);
    if (output.GetNumberOfValues() < outputFirst + count) output.Allocate(outputFirst + count, CopyFlag::On);
    Token token;
    const auto from = input.PrepareForInput(OnHost(device), token);
    const auto to = output.PrepareForInPlace(OnHost(device), token);
    ForEachRange(
        count,
        [&](Id begin, Id end) {
          for (Id i = begin; i < end; ++i)
            to.Set(outputFirst + i, static_cast<typename Output::ValueType>(from.Get(first + i)));
        },
        device);
    return true;
  }

  /// Sets every value, after resizing to `count` if that is given.
  template <WritableArray Array>
  static void Fill(DeviceAdapterId device, const Array& array, const typename Array::ValueType& value,
                   Id count) {
    Generate(device, count, array, [&](Id) { return value; });
  }
  template <WritableArray Array>
  static void Fill(DeviceAdapterId device, const Array& array, const typename Array::ValueType& value) {
    Fill(device, array, value, array.GetNumberOfValues());
  }

  /// Gives `function(first[i], second[i])` for as many values as both have.
  template <ArrayHandleType First, ArrayHandleType Second, WritableArray Output, typename Function>
  static void Transform(DeviceAdapterId device, const First& first, const Second& second,
                        const Output& output, Function function) {
    Token token;
    const auto a = first.PrepareForInput(OnHost(device), token);
    const auto b = second.PrepareForInput(OnHost(device), token);
    auto call = Prepared(function, OnHost(device), token);
    Generate(device, Min(a.GetNumberOfValues(), b.GetNumberOfValues()), output,
             [&](Id i) { return call(a.Get(i), b.Get(i)); });
  }

  /// Keeps the first of each run of equal values.
  template <WritableArray Array, typename Same = Equal>
  static void Unique(DeviceAdapterId device, const Array& values, Same same = {}) {
    ArrayHandle<typename Array::ValueType> kept;
    Token token;
    const auto from = values.PrepareForInput(OnHost(device), token);
    auto equal = Prepared(same, OnHost(device), token);
    Compact(
        device, from.GetNumberOfValues(), kept,
        [&](Id i) { return i == 0 || !equal(from.Get(i - 1), from.Get(i)); },
        [&](Id i) { return from.Get(i); });
    Copy(device, kept, values);
  }

  /// Gives the first place in `sorted` where each value could go. Without an output, the places
  /// replace the values.
  template <ArrayHandleType Sorted, ArrayHandleType Values, WritableArray Output, typename Less = SortLess>
  static void LowerBounds(DeviceAdapterId device, const Sorted& sorted, const Values& values,
                          const Output& output, Less less = {}) {
    SearchEach(device, sorted, values, output, less,
               [](const auto&... where) { return LowerBound(where...); });
  }
  template <ArrayHandleType Sorted, WritableArray Values>
  static void LowerBounds(DeviceAdapterId device, const Sorted& sorted, const Values& values) {
    LowerBounds(device, sorted, values, values);
  }

  /// The same for the last place.
  template <ArrayHandleType Sorted, ArrayHandleType Values, WritableArray Output, typename Less = SortLess>
  static void UpperBounds(DeviceAdapterId device, const Sorted& sorted, const Values& values,
                          const Output& output, Less less = {}) {
    SearchEach(device, sorted, values, output, less,
               [](const auto&... where) { return UpperBound(where...); });
  }
  template <ArrayHandleType Sorted, WritableArray Values>
  static void UpperBounds(DeviceAdapterId device, const Sorted& sorted, const Values& values) {
    UpperBounds(device, sorted, values, values);
  }

private:
  template <ArrayHandleType Sorted, ArrayHandleType Values, WritableArray Output, typename Less,
            typename Search>
  static void SearchEach(DeviceAdapterId device, const Sorted& sorted, const Values& values,
                         const Output& output, Less& less, const Search& search) {
    Token token;
    const auto among = ApartFrom(output, sorted).PrepareForInput(OnHost(device), token);
    const auto sought = values.PrepareForInput(OnHost(device), token);
    const auto before = Prepared(less, OnHost(device), token);
    Generate(device, sought.GetNumberOfValues(), output,
             [&](Id i) { return search(among, sought.Get(i), before); });
  }
};

}  // namespace vizlet::cont::detail
