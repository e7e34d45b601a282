#include "converters/build/Common.h"

#include <vizlet/core/Text.h>
#include <algorithm>
#include <cmath>
#include <map>

namespace vizlet::converters::detail {

std::string Quoted(std::string_view text) {
  constexpr std::size_t longest = 100;
  std::string shown(text.substr(0, longest));
  std::ranges::replace_if(
      shown, [](unsigned char c) { return c < ' ' || c == 0x7f; }, '?');
  return '"' + shown + (text.size() > longest ? "...\"" : "\"");
}

bool SameWord(std::string_view a, std::string_view b) {
  return a.size() == b.size() && Lowered(a) == Lowered(b);
}

std::string Describe(const Field& field) {
  const char* place = field.IsPointField() ? "point " : field.IsCellField() ? "cell " : "";
  return fmt::format("the {}field {}", place, Quoted(field.GetName()));
}

plugin::Losses JoinFieldLosses(const plugin::Losses& losses) {
  plugin::Losses joined;
  std::map<std::string, std::size_t> lineOfKind;
  for (const std::string& loss : losses) {
    const std::size_t name = loss.find(" \"");
    const std::string kind = loss.substr(0, name);
    if (!loss.ends_with('"') ||
        (kind != "the point field" && kind != "the cell field" && kind != "the field") ||
        lineOfKind.try_emplace(kind, joined.size()).second) {
      joined.push_back(loss);
      continue;
    }
    std::string& line = joined[lineOfKind[kind]];
    if (line[name] != 's') line.insert(name, "s");
    line += ',' + loss.substr(name);
  }
  return joined;
}

const char* GetNameOfRole(const Field& field, FieldRole role) {
  if (field.GetComponentType() == ScalarType::String) return nullptr;
  const IdComponent components = field.GetNumberOfComponents();
  if (role == FieldRole::RationalWeights && field.IsPointField() && components == 1) return "RationalWeights";
  if (role == FieldRole::HigherOrderDegrees && field.IsCellField() && components == 3)
    return "HigherOrderDegrees";
  return nullptr;
}

void AddFileField(DataSet& data, Field field) {
  if (data.GetNumberOfFields() >= MostFields) Fail("it has more than the limit of {} fields", MostFields);
  const std::string name = field.GetName().empty() ? "unnamed" : field.GetName();
  field.SetName(name);
  for (Id number = data.GetNumberOfFields() + 1; data.HasField(field.GetName(), field.GetAssociation());)
    field.SetName(fmt::format("{} ({})", name, number++));
  for (const FieldRole role : {FieldRole::RationalWeights, FieldRole::HigherOrderDegrees}) {
    const char* const known = GetNameOfRole(field, role);
    const auto hasRole = [&](const Field& other) { return other.HasRole(role); };
    if (known != nullptr && field.GetName() == known && std::ranges::none_of(data.GetFields(), hasRole))
      field.SetRole(role);
  }
  data.AddField(field);
}

void RenameGhostLevels(DataSet& data) {
  for (const Association association : {Association::Points, Association::Cells}) {
    const Field* levels = data.FindField("vtkGhostLevels", association);
    if (levels == nullptr || !levels->GetData().IsValueType<UInt8>() ||
        data.HasField(cont::GhostFieldName, association))
      continue;
    const auto flags = levels->GetData().GetComponents<UInt8>();
    for (UInt8& flag : flags.WriteSpan()) flag = flag > 0 ? 1 : 0;
    data.RemoveField("vtkGhostLevels", association);
    data.AddField(cont::GhostFieldName, association, flags);
  }
}

std::optional<Float64> AsTime(const UnknownArrayHandle& values) {
  if (!IsNumeric(values.GetComponentType()) ||
      values.GetNumberOfValues() * values.GetNumberOfComponents() != 1)
    return {};
  const Float64 time = values.ConvertTo(ScalarType::Float64).GetComponents<Float64>().ReadPortal().Get(0);
  return std::isfinite(time) ? std::optional(time) : std::nullopt;
}

TimeSeries WithoutTime(std::function<DataTree()> read) {
  return {{}, [read = std::move(read)](std::size_t) { return read(); }};
}

}  // namespace vizlet::converters::detail
