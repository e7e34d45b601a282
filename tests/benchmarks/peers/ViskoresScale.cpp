// The plugin template's filter, written for Viskores. Only its compile time is of interest.
#include <viskores/filter/Filter.h>
#include <viskores/worklet/WorkletMapField.h>

struct ScaleValues : viskores::worklet::WorkletMapField {
  using ControlSignature = void(FieldIn, FieldOut);

  viskores::Float64 Factor = 2;

  VISKORES_EXEC void operator()(viskores::Float64 value, viskores::Float64& result) const {
    result = Factor * value;
  }
};

class Scale : public viskores::filter::Filter {
  viskores::cont::DataSet DoExecute(const viskores::cont::DataSet& input) override;
};

viskores::cont::DataSet Scale::DoExecute(const viskores::cont::DataSet& input) {
  const viskores::cont::Field& field = GetFieldFromDataSet(input);
  viskores::cont::ArrayHandle<viskores::Float64> result;
  CastAndCallScalarField(field, [&](const auto& values) { Invoke(ScaleValues{}, values, result); });
  return CreateResultField(input, "scale", field.GetAssociation(), result);
}
