// A view as an argument of any kind of worklet: `void(FieldIn, worklet::ViewIn, FieldOut)`.
#pragma once

#include <vizlet/comm/SerializeData.h>
#include <vizlet/worklet/WorkletMapField.h>

namespace vizlet::cont::arg {

/// Passes any view of trivial values.
struct TypeCheckTagView {};

template <comm::Trivial T, typename Source>
struct TypeCheck<TypeCheckTagView, view<T, Source>> : std::true_type {};

/// Reads a view of any length; one that has a value for each input. A view that has arrived is read in its
/// message. Any other is first written out, by one run of its generator.
struct TransportTagWholeViewIn {};
struct TransportTagViewIn {};

template <typename T, typename Source, typename Device>
struct Transport<TransportTagWholeViewIn, view<T, Source>, Device> {
  using ExecObjectType = typename ArrayHandle<T>::ReadPortalType;
  ExecObjectType operator()(const view<T, Source>& values, const auto&, Id, Id, Token& token) const {
    if constexpr (std::same_as<view<T, Source>, view<T>>) {
      return comm::make_ArrayHandle(values).PrepareForInput(Device{}, token);
    } else {
      return comm::Deserialize<ArrayHandle<T>>(comm::Serialize(values)).PrepareForInput(Device{}, token);
    }
  }
};

template <typename View, typename Device>
struct Transport<TransportTagViewIn, View, Device> {
  using Whole = Transport<TransportTagWholeViewIn, View, Device>;
  using ExecObjectType = typename Whole::ExecObjectType;
  ExecObjectType operator()(const View& values, const auto& domain, Id inputRange, Id, Token& token) const {
    CheckArgumentSize(static_cast<Id>(values.size()), inputRange, "inputs");
    return Whole{}(values, domain, 0, 0, token);
  }
};

}  // namespace vizlet::cont::arg

namespace vizlet::worklet {

/// Gives each run of a worklet one value of a view.
struct ViewIn : cont::arg::ControlSignatureTagOf<cont::arg::TypeCheckTagView, cont::arg::TransportTagViewIn,
                                                 exec::arg::FetchTagArrayDirectIn> {};

/// Gives every run the whole view, as a portal.
struct WholeViewIn
    : cont::arg::ControlSignatureTagOf<cont::arg::TypeCheckTagView, cont::arg::TransportTagWholeViewIn,
                                       exec::arg::FetchTagExecObject> {};

/// Runs once for each value of a view.
class WorkletMapView : public WorkletMapField {
public:
  using ViewIn = worklet::ViewIn;
  using WholeViewIn = worklet::WholeViewIn;

  using WorkletMapField::GetInputRange;
  template <typename T, typename Source>
  static Id GetInputRange(const view<T, Source>& domain) {
    return static_cast<Id>(domain.size());
  }
};

}  // namespace vizlet::worklet
