#pragma once

#include <vizlet/worklet/WorkletBase.h>

namespace vizlet::worklet {

namespace detail {
using ArrayInTag =
    cont::arg::ControlSignatureTagOf<cont::arg::TypeCheckTagArrayIn, cont::arg::TransportTagArrayIn,
                                     exec::arg::FetchTagArrayDirectIn>;
using ArrayOutTag =
    cont::arg::ControlSignatureTagOf<cont::arg::TypeCheckTagArrayOut, cont::arg::TransportTagArrayOut,
                                     exec::arg::FetchTagArrayDirectOut>;
using ArrayInOutTag =
    cont::arg::ControlSignatureTagOf<cont::arg::TypeCheckTagArrayInOut, cont::arg::TransportTagArrayInOut,
                                     exec::arg::FetchTagArrayDirectInOut>;
}  // namespace detail

/// Runs once for each value of an array.
class WorkletMapField : public internal::WorkletBase {
public:
  /// A value for each input.
  struct FieldIn : detail::ArrayInTag {};
  /// A value for each output. The array is allocated.
  struct FieldOut : detail::ArrayOutTag {};
  /// A value for each output, changed in place.
  struct FieldInOut : detail::ArrayInOutTag {};
};

}  // namespace vizlet::worklet
