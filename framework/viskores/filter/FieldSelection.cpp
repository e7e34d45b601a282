#include <vizlet/viskores/filter/FieldSelection.h>

namespace vizlet::filter {

FieldSelection::FieldSelection(const std::string& name, Association association, Mode mode)
    : FieldSelection(mode) {
  AddField(name, association, mode);
}

FieldSelection::FieldSelection(std::initializer_list<std::string> names, Mode mode) : FieldSelection(mode) {
  for (const std::string& name : names) AddField(name, mode);
}

FieldSelection::FieldSelection(std::initializer_list<std::pair<std::string, Association>> fields, Mode mode)
    : FieldSelection(mode) {
  for (const auto& [name, association] : fields) AddField(name, association, mode);
}

bool FieldSelection::IsFieldSelected(const std::string& name, Association association) const {
  const Mode own = GetFieldMode(name, association);
  return own == Mode::Select || (own != Mode::Exclude && mode_ == Mode::Exclude);
}

FieldSelection::Mode FieldSelection::GetFieldMode(const std::string& name, Association association) const {
  if (const auto exact = fields_.find({name, association}); exact != fields_.end()) return exact->second;
  // `Any` is the least association, so this is that entry if the name has one.
  const auto first = fields_.lower_bound({name, Association::Any});
  const bool fits = first != fields_.end() && first->first.first == name &&
                    (association == Association::Any || first->first.second == Association::Any);
  return fits ? first->second : Mode::None;
}

void FieldSelection::SetMode(Mode mode) {
  if (mode == Mode::None || mode == Mode::All) ClearFields();
  mode_ = mode == Mode::None ? Mode::Select : mode == Mode::All ? Mode::Exclude : mode;
}

}  // namespace vizlet::filter
