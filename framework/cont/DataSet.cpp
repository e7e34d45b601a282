#include <vizlet/cont/DataSet.h>

#include <fmt/core.h>

#include <vizlet/core/Text.h>

namespace vizlet::cont {
namespace {

using Association = Field::Association;

bool IsIn(const Field& field, Association association) {
  return association == Association::Any || field.GetAssociation() == association;
}

}  // namespace

DataSet::DataSet() = default;
DataSet::DataSet(const CellSet& cells, const CoordinateSystem& coordinates)
    : cells_(cells), coordinates_(coordinates) {}
DataSet::DataSet(const DataSet&) = default;
DataSet& DataSet::operator=(const DataSet&) = default;
DataSet::~DataSet() = default;

Id DataSet::GetNumberOfPoints() const {
  return coordinates_ ? coordinates_->GetNumberOfPoints() : cells_.GetNumberOfPoints();
}

const CoordinateSystem& DataSet::GetCoordinateSystem(Id index) const {
  if (!coordinates_ || index != 0)
    throw ErrorBadValue(fmt::format("the data set has no coordinate system {}", index));
  return *coordinates_;
}

const CoordinateSystem& DataSet::GetCoordinateSystem(const std::string& name) const {
  if (!coordinates_ || coordinates_->GetName() != name)
    throw ErrorBadValue(fmt::format(R"(the data set has no coordinate system "{}")", name));
  return *coordinates_;
}

void DataSet::AddField(const Field& field) {
  const Field added = field;  // NOLINT(performance-unnecessary-copy-initialization): it may be one of ours
  Field* replaced = nullptr;
  for (Field& other : fields_) {
    if (other.GetAssociation() != added.GetAssociation()) continue;
    if (other.GetName() == added.GetName()) replaced = &other;
    for (int index = 0; index <= static_cast<int>(FieldRole::ProcessIds); ++index) {
      if (const auto role = static_cast<FieldRole>(index); added.HasRole(role)) other.SetRole(role, false);
    }
  }
  (replaced != nullptr ? *replaced : fields_.emplace_back()) = added;
}

void DataSet::RemoveField(const std::string& name, Association association) {
  std::erase_if(fields_, [name, association](const Field& field) {
    return field.GetName() == name && IsIn(field, association);
  });
}

const Field* DataSet::FindField(const std::string& name, Association association) const {
  for (const Association place : {Association::Points, Association::Cells, Association::Any}) {
    for (const Field& field : fields_) {
      if (field.GetName() == name && IsIn(field, place) && IsIn(field, association)) return &field;
    }
  }
  return nullptr;
}

const Field& DataSet::GetField(const std::string& name, Association association) const {
  if (const Field* found = FindField(name, association)) return *found;
  std::vector<std::string> names;
  for (const Field& field : fields_) {
    if (IsIn(field, association)) names.push_back(field.GetName());
  }
  const std::string kind = association == Association::Points  ? "point field"
                           : association == Association::Cells ? "cell field"
                                                               : "field";
  throw ErrorBadValue(fmt::format(R"(no {} "{}"; {})", kind, name, SuggestNames(name, names, kind + "s")));
}

const Field& DataSet::GetField(Id index) const {
  if (index < 0 || index >= GetNumberOfFields())
    throw ErrorBadValue(fmt::format("there is no field {} among {} fields", index, fields_.size()));
  return fields_[static_cast<std::size_t>(index)];
}

ArrayHandle<UInt8> DataSet::GetGhostFlags(Association association) const {
  const Field* flags = FindField(GhostFieldName, association);
  if (flags == nullptr || flags->GetNumberOfComponents() != 1 || !IsNumeric(flags->GetComponentType()))
    return {};
  return flags->GetData().ConvertTo(ScalarType::UInt8).GetComponents<UInt8>();
}

}  // namespace vizlet::cont
