#include "converters/modules/hdf/vtkhdf/FieldWriter.h"

#include <algorithm>
#include <cmath>

namespace vizlet::converters::detail::vtkhdf {
namespace {

/// VTK 9.7 gives up on a whole file for any text but single strings in field data.
bool FailsVtk(const FieldKey& key) { return key.IsText && (key.Where != FieldData || key.Components > 1); }

bool HaveSameLabels(const Field& a, const Field& b) {
  for (std::size_t role = 0; role < std::size(XmlRoleNames); ++role) {
    if (a.HasRole(static_cast<FieldRole>(role)) != b.HasRole(static_cast<FieldRole>(role))) return false;
  }
  return a.GetUnits() == b.GetUnits() && a.GetComponentNames() == b.GetComponentNames();
}

UnknownArrayHandle MakeMissingValues(const FieldPlan& field, Id count) {
  const IdComponent components = field.Key.Components;
  if (field.Key.IsText)
    return UnknownArrayHandle(std::vector<std::string>(AsSize(count * components)), components);
  cont::ArrayHandle<Float32> values;
  values.AllocateAndFill(count * components, IsFloatingPoint(field.Type) ? std::nanf("") : 0);
  return Regroup(values, components).ConvertTo(field.Type);
}

/// Whether doubles hold every one of some 64-bit integers.
bool FitDoubles(const UnknownArrayHandle& doubles) {
  const auto values = doubles.GetComponents<Float64>();
  return std::ranges::all_of(values.ReadSpan(), [](Float64 value) { return std::abs(value) < 0x1p53; });
}

}  // namespace

h5::Shape GetGridShape(const Attempt& attempt, const cont::GridExtent& extent, std::optional<Place> place,
                       Id components) {
  const Id3 size = GetStoredExtent(extent).PointDimensions;
  h5::Shape shape;
  if (attempt.HasSteps()) shape.push_back(1);
  for (IdComponent axis = size[2] > 1 || !place ? 2 : size[1] > 1 ? 1 : 0; axis >= 0; --axis)
    shape.push_back(place == CellData ? std::max<Id>(size[axis] - 1, 1) : size[axis]);
  if (components > 1) shape.push_back(components);
  return shape;
}

FieldWriter::FieldWriter(Attempt& attempt, const NodePlan& plan, std::string owner, Store* store)
    : attempt_(attempt), plan_(plan), owner_(std::move(owner)) {
  for (const Place place : Places) {
    std::vector<const FieldPlan*> fields;
    std::vector<std::string> wanted;
    for (const FieldPlan& field : plan.Fields.Get()) {
      if (field.Key.Where != place) continue;
      fields.push_back(&field);
      wanted.push_back(field.Key.Name);
    }
    std::set<std::string> taken;
    const std::vector<std::string> names = ChooseNames(wanted, "unnamed", taken);
    for (std::size_t i = 0; i < fields.size(); ++i) {
      const bool goesAside = store == nullptr || FailsVtk(fields[i]->Key);
      if (goesAside && !aside_) {
        if (attempt.Asides == 0) attempt.File.AddGroup(own::AsideRoot);
        aside_ = std::make_unique<Store>(attempt, fmt::format("/{}/{}", own::AsideRoot, attempt.Asides++),
                                         attempt.HasSteps() || plan.HasPieces);
        attempt.File.AddGroup(aside_->GetPath());
      }
      if (goesAside)
        attempt.Losses.insert(Describe(fields[i]->Form) + " where VTK finds it; only Vizlet reads it back");
      columns_.push_back({fields[i], goesAside ? aside_.get() : store, names[i],
                          fmt::format("{}/{}", PlaceNames[place], names[i])});
    }
  }
}

std::vector<const Field*> FieldWriter::Match(std::span<const Field> fields) const {
  const auto keyed = KeyFields(fields, plan_.Content == NodePlan::Holds::Table);
  const std::map<FieldKey, const Field*> byKey(keyed.begin(), keyed.end());
  std::vector<const Field*> matched;
  matched.reserve(columns_.size());
  for (const Column& column : columns_) {
    const auto found = byKey.find(column.Plan->Key);
    matched.push_back(found != byKey.end() ? found->second : nullptr);
  }
  return matched;
}

UnknownArrayHandle FieldWriter::GetValues(const Column& column, const Field* field, Id count) const {
  if (field == nullptr) return MakeMissingValues(*column.Plan, count);
  UnknownArrayHandle values = field->GetData();
  const ScalarType type = field->GetComponentType();
  if (type == ScalarType::String) {
    if (std::ranges::any_of(values.GetStrings(),
                            [](const std::string& text) { return text.find('\0') != text.npos; }))
      attempt_.Losses.insert(fmt::format("the text after a null character in {}", Describe(*field)));
    return values;
  }
  values = values.ConvertTo(column.Plan->Type);
  if ((type == ScalarType::Int64 || type == ScalarType::UInt64) && type != column.Plan->Type &&
      !FitDoubles(values))
    attempt_.Losses.insert(
        fmt::format("the last digits of {}, which is not of one type at every step", Describe(*field)));
  return values;
}

void FieldWriter::StartStep(std::span<const Field> fields) {
  const std::vector<const Field*> matched = Match(fields);
  for (std::size_t i = 0; Column & column : columns_) {
    const Field* field = matched[i++];
    const FieldKey& key = column.Plan->Key;
    column.Types.push_back(field != nullptr ? static_cast<Int8>(field->GetComponentType()) : own::Missing);
    if (field != nullptr && !HaveSameLabels(*field, column.Plan->Form))
      attempt_.Losses.insert(
          fmt::format("the later units, component names or roles of {}; it has its first", Describe(*field)));
    column.Home->NoteStep(fmt::format("{}Offsets/{}", PlaceNames[key.Where], column.Name),
                          {column.Home->CountRows(column.Path)});
    if (key.Where != FieldData) continue;
    const UnknownArrayHandle values = GetValues(column, field, 0);
    column.Home->NoteStep("FieldDataSizes/" + column.Name, {key.Components, values.GetNumberOfValues()});
    column.Home->Append(column.Path, values);
  }
}

void FieldWriter::AddPart(std::span<const Field> fields, const std::array<Id, 3>& counts) {
  const std::vector<const Field*> matched = Match(fields);
  const bool isGrid = plan_.Kind <= VtkKind::StructuredGrid;
  for (std::size_t i = 0; const Column& column : columns_) {
    const Field* field = matched[i++];
    const FieldKey& key = column.Plan->Key;
    if (key.Where == FieldData) continue;
    column.Home->Append(
        column.Path, GetValues(column, field, counts[key.Where]),
        isGrid ? GetGridShape(attempt_, plan_.Extent, key.Where, key.Components) : h5::Shape());
  }
}

void FieldWriter::Label(const Column& column) const {
  const h5::Output& file = attempt_.File;
  const Field& form = column.Plan->Form;
  const std::string path = column.Home->Prepare(column.Path);
  KeepName(attempt_, path, column.Name, form.GetName());
  if (!form.GetUnits().empty())
    file.SetValues(path, own::Units, UnknownArrayHandle(std::vector{form.GetUnits()}));
  if (!form.GetComponentNames().empty())
    file.SetValues(path, own::ComponentNames, UnknownArrayHandle(form.GetComponentNames()));
  if (form.HasIdType()) file.SetValues(path, own::HasIdType, cont::make_ArrayHandle<Int8>({1}));
  if (std::ranges::count(column.Types, static_cast<Int8>(column.Plan->Type)) < std::ssize(column.Types))
    file.SetValues(path, own::Types, cont::make_ArrayHandle(column.Types, CopyFlag::On));
}

void FieldWriter::Finish() {
  if (aside_) {
    aside_->Finish();
    attempt_.File.SetText(owner_, own::Aside, aside_->GetPath());
  }
  std::set<std::pair<std::string, std::size_t>> given;
  for (const Column& column : columns_) {
    Label(column);
    const std::string group =
        fmt::format("{}/{}", column.Home->GetPath(), PlaceNames[column.Plan->Key.Where]);
    // An array's attribute holds one role, and a group's one array, so between them they hold nearly any.
    for (std::size_t role = 0, own = 0; role < std::size(XmlRoleNames); ++role) {
      if (!column.Plan->Form.HasRole(static_cast<FieldRole>(role))) continue;
      if (own++ == 0)
        attempt_.File.SetText(column.Home->Prepare(column.Path), "Attribute", XmlRoleNames[role]);
      if (given.emplace(group, role).second) attempt_.File.SetText(group, XmlRoleNames[role], column.Name);
    }
  }
}

}  // namespace vizlet::converters::detail::vtkhdf
