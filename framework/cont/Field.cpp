#include <vizlet/cont/Field.h>

#include <algorithm>

#include <vizlet/cont/ArrayRange.h>

namespace vizlet::cont {
namespace {

/// True for `id`, `node_ids`, `PointId` and `ElementID`; false for `grid` and `FLUID`.
bool NamesIds(std::string_view name) {
  if (name.ends_with('s') || name.ends_with('S')) name.remove_suffix(1);
  if (!name.ends_with("id") && !name.ends_with("Id") && !name.ends_with("ID")) return false;
  if (name.size() == 2 || name.ends_with("Id")) return true;
  const char before = name[name.size() - 3];
  const bool lower = before >= 'a' && before <= 'z';
  const bool upper = before >= 'A' && before <= 'Z';
  return !upper && (!lower || name.ends_with("ID"));
}

}  // namespace

Field::Field() = default;

Field::Field(std::string name, Association association, const UnknownArrayHandle& data)
    : name_(std::move(name)), association_(association) {
  SetData(data);
}

void Field::SetData(const UnknownArrayHandle& data) {
  if (data.GetComponentType() == ScalarType::Other) {
    throw ErrorBadType("the field \"" + name_ + "\" cannot hold " + data.GetValueTypeName() +
                       "; a field holds numbers, Vecs of numbers, bits or text");
  }
  if (data.GetNumberOfComponents() != data_.GetNumberOfComponents()) componentNames_.clear();
  idType_ = idType_ && data.GetComponentType() == ScalarType::Int64;
  data_ = data.Freeze();
}

Field Field::WithData(const UnknownArrayHandle& data, Association association) const {
  Field field = *this;
  field.SetData(data);
  if (association != Association::Any) field.association_ = association;
  return field;
}

ArrayHandle<Range> Field::GetRange() const { return make_ArrayHandleMove(ComputeRanges(data_)); }

void Field::GetRange(Range* ranges) const { std::ranges::copy(ComputeRanges(data_), ranges); }

void Field::SetRole(FieldRole role, bool active) {
  const UInt32 bit = UInt32{1} << static_cast<int>(role);
  roles_ = active ? roles_ | bit : roles_ & ~bit;
}

bool Field::HoldsLabels() const {
  const ScalarType type = GetComponentType();
  if (type == ScalarType::Bit || type == ScalarType::String || idType_) return true;
  if (HasRole(FieldRole::GlobalIds) || HasRole(FieldRole::PedigreeIds) || HasRole(FieldRole::ProcessIds))
    return true;
  return !IsFloatingPoint(type) && (name_ == GhostFieldName || NamesIds(name_));
}

}  // namespace vizlet::cont
