#pragma once

#include <vizlet/worklet/Invoker.h>
#include <vizlet/worklet/Keys.h>
#include <vizlet/worklet/WorkletReduceByKey.h>

namespace vizlet::worklet {

/// The mean of each key's values, in the values' own type.
struct AverageByKey {
  struct AverageWorklet : WorkletReduceByKey {
    using ControlSignature = void(KeysIn, ValuesIn, ReducedValuesOut);
    using ExecutionSignature = _3(_2);

    template <VecLike Values>
    VIZLET_EXEC auto operator()(const Values& values) const {
      using T = typename Values::ComponentType;
      using Sum = std::conditional_t<std::is_integral_v<typename VecTraits<T>::BaseComponentType>,
                                     typename VecTraits<T>::template ReplaceBaseComponentType<Int64>, T>;
      Sum sum{};
      for (IdComponent i = 0; i < values.GetNumberOfComponents(); ++i) sum += static_cast<Sum>(values[i]);
      return static_cast<T>(
          sum / static_cast<typename VecTraits<Sum>::BaseComponentType>(values.GetNumberOfComponents()));
    }
  };

  template <typename Key, cont::ArrayHandleType Values, cont::WritableArray Means>
  static void Run(const Keys<Key>& keys, const Values& values, const Means& means) {
    cont::Invoker{}(AverageWorklet{}, keys, values, means);
  }
  template <typename Key, typename T, typename Tag>
  static cont::ArrayHandle<T> Run(const Keys<Key>& keys, const cont::ArrayHandle<T, Tag>& values) {
    cont::ArrayHandle<T> means;
    Run(keys, values, means);
    return means;
  }
  /// The same from a key for each value. It gives the distinct keys too, in rising order.
  template <typename Key, typename Tag, cont::ArrayHandleType Values>
  static void Run(const cont::ArrayHandle<Key, Tag>& keys, const Values& values,
                  const cont::WritableArray auto& uniqueKeys, const cont::WritableArray auto& means) {
    const Keys<Key> groups(keys);
    Run(groups, values, means);
    uniqueKeys.DeepCopyFrom(groups.GetUniqueKeys());
  }
};

}  // namespace vizlet::worklet
