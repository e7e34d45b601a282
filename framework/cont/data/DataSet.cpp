#include <vizlet/cont/data/DataSet.h>

#include <map>

#include <fmt/core.h>

#include <vizlet/core/Text.h>

namespace vizlet::cont {

/// A data set's fields in their order, with an index by association and name.
struct detail::FieldTable {
  std::vector<Field> Fields;
  std::map<std::pair<Field::Association, std::string>, std::size_t> Positions;

  void Put(Field field) {
    const auto [entry, isNew] =
        Positions.try_emplace({field.GetAssociation(), field.GetName()}, Fields.size());
    (isNew ? Fields.emplace_back() : Fields[entry->second]) = std::move(field);
  }
};

namespace {

using Association = Field::Association;
using detail::FieldTable;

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

const std::vector<Field>& DataSet::GetFields() const {
  static const std::vector<Field> none;
  return fields_ ? fields_->Fields : none;
}

void DataSet::AddField(const Field& field) {
  Field added = field;  // It may be one of ours.
  if (fields_.use_count() != 1)
    fields_ = fields_ ? std::make_shared<FieldTable>(*fields_) : std::make_shared<FieldTable>();
  for (int index = 0; index <= static_cast<int>(FieldRole::ProcessIds); ++index) {
    const auto role = static_cast<FieldRole>(index);
    if (!added.HasRole(role)) continue;
    for (Field& other : fields_->Fields) {
      if (other.GetAssociation() == added.GetAssociation()) other.SetRole(role, false);
    }
  }
  fields_->Put(std::move(added));
}

void DataSet::RemoveField(const std::string& name, Association association) {
  if (!HasField(name, association)) return;
  RemoveFields([&](const Field& field) { return field.GetName() == name && IsIn(field, association); });
}

void DataSet::RemoveFields(const std::function<bool(const Field&)>& unwanted) {
  auto kept = std::make_shared<FieldTable>();
  for (const Field& field : GetFields()) {
    if (!unwanted(field)) kept->Put(field);
  }
  fields_ = std::move(kept);
}

const Field* DataSet::FindField(const std::string& name, Association association) const {
  if (!fields_) return nullptr;
  for (const Association place :
       {Association::Points, Association::Cells, Association::WholeDataSet, Association::Any}) {
    if (association != Association::Any && association != place) continue;
    const auto found = fields_->Positions.find({place, name});
    if (found != fields_->Positions.end()) return &fields_->Fields[found->second];
  }
  return nullptr;
}

const Field& DataSet::GetField(const std::string& name, Association association) const {
  if (const Field* found = FindField(name, association)) return *found;
  std::vector<std::string> names;
  for (const Field& field : GetFields()) {
    if (IsIn(field, association)) names.push_back(field.GetName());
  }
  const std::string kind = association == Association::Points  ? "point field"
                           : association == Association::Cells ? "cell field"
                                                               : "field";
  throw ErrorBadValue(fmt::format(R"(no {} "{}"; {})", kind, name, SuggestNames(name, names, kind + "s")));
}

const Field& DataSet::GetField(Id index) const {
  if (index < 0 || index >= GetNumberOfFields())
    throw ErrorBadValue(fmt::format("there is no field {} among {} fields", index, GetNumberOfFields()));
  return GetFields()[static_cast<std::size_t>(index)];
}

Id DataSet::GetFieldIndex(const std::string& name, Association association) const {
  const Field* found = FindField(name, association);
  return found != nullptr ? found - GetFields().data() : -1;
}

ArrayHandle<UInt8> DataSet::GetGhostFlags(Association association) const {
  const Field* flags = FindField(GhostFieldName, association);
  if (flags == nullptr || flags->GetNumberOfComponents() != 1 || !IsNumeric(flags->GetComponentType()))
    return {};
  return flags->GetData().ConvertTo(ScalarType::UInt8).GetComponents<UInt8>();
}

void DataSet::CopyStructure(const DataSet& source) {
  cells_ = source.cells_;
  coordinates_ = source.coordinates_;
  pieces_ = source.pieces_;
  polygonal_ = source.polygonal_;
  jumps_ = source.jumps_;
}

void DataSet::AddCoordinateSystem(const CoordinateSystem& coordinates) { coordinates_ = coordinates; }

void DataSet::AddCoordinateSystem(std::string name, const UnknownArrayHandle& points) {
  coordinates_.emplace(std::move(name), points);
}

void DataSet::SetPieces(std::vector<Piece> pieces) { pieces_ = std::move(pieces); }

}  // namespace vizlet::cont
