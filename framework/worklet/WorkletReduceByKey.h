#pragma once

#include <vizlet/worklet/KeysArgument.h>
#include <vizlet/worklet/WorkletMapField.h>

namespace vizlet::worklet {

/// Runs once for each distinct key, and sees all the values that have it.
class WorkletReduceByKey : public internal::WorkletBase {
  template <typename Check, typename Move>
  using Grouped = cont::arg::ControlSignatureTagOf<Check, Move, exec::arg::FetchTagArrayDirectIn>;

public:
  /// The `Keys`, which are the input domain. Their value is the key.
  struct KeysIn : cont::arg::ControlSignatureTagOf<cont::arg::TypeCheckTagKeys, cont::arg::TransportTagKeysIn,
                                                   exec::arg::FetchTagKeysIn> {};

  /// The key's values, as a `Vec`-like, in an array as long as the one that the keys were made from.
  struct ValuesIn : Grouped<cont::arg::TypeCheckTagArrayIn, cont::arg::TransportTagKeyedValuesIn> {};
  struct ValuesOut : Grouped<cont::arg::TypeCheckTagArrayOut, cont::arg::TransportTagKeyedValuesOut> {};
  struct ValuesInOut : Grouped<cont::arg::TypeCheckTagArrayInOut, cont::arg::TransportTagKeyedValuesInOut> {};

  /// One value for each distinct key.
  struct ReducedValuesIn : detail::ArrayInTag {};
  struct ReducedValuesOut : detail::ArrayOutTag {};
  struct ReducedValuesInOut : detail::ArrayInOutTag {};

  using ValueCount = exec::arg::ValueCount;

  static Id GetInputRange(const internal::KeysBase& keys) { return keys.GetInputRange(); }

  VIZLET_EXEC exec::arg::ThreadIndicesReduceByKey GetThreadIndices(
      Id thread, const auto& outputToInput, const auto& visits, const auto& threadToOutput,
      const exec::internal::ReduceByKeyLookupBase& keys) const {
    const Id output = threadToOutput.Get(thread);
    return {thread, outputToInput.Get(output), visits.Get(output), output, keys};
  }
};

}  // namespace vizlet::worklet
