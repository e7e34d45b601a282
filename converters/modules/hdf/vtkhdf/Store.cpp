#include "converters/modules/hdf/vtkhdf/Store.h"

#include <algorithm>

namespace vizlet::converters::detail::vtkhdf {

std::vector<std::string> ChooseNames(std::span<const std::string> wanted, const char* fallback,
                                     std::set<std::string>& taken) {
  constexpr std::size_t longest = 1000;
  std::vector<std::string> names(wanted.size());
  for (const bool mayChange : {false, true}) {
    for (std::size_t i = 0; i < names.size(); ++i) {
      if (!names[i].empty()) continue;
      std::string base = wanted[i].empty()  ? fmt::format("{}{}", fallback, i)
                         : wanted[i] == "." ? "_"
                                            : wanted[i].substr(0, longest);
      std::ranges::replace_if(
          base, [](char c) { return c == '/' || c == '\0'; }, '_');
      if (!mayChange && (base != wanted[i] || taken.contains(base))) continue;
      names[i] = base;
      for (std::size_t number = taken.size(); !taken.insert(names[i]).second;)
        names[i] = fmt::format("{}_{}", base, number++);
    }
  }
  return names;
}

void KeepName(const Attempt& attempt, const std::string& path, const std::string& stored,
              const std::string& name) {
  if (stored != name) attempt.File.SetValues(path, own::Name, UnknownArrayHandle(std::vector{name}));
}

std::string Store::Prepare(const std::string& name) {
  for (std::size_t end = 0; (end = name.find('/', end + 1)) != name.npos;) {
    if (const std::string group = name.substr(0, end); groups_.insert(group).second)
      attempt_->File.AddGroup(fmt::format("{}/{}", path_, group));
  }
  return path_ + '/' + name;
}

Id Store::Append(const std::string& name, const UnknownArrayHandle& values, h5::Shape shape) {
  if (shape.empty()) {
    shape = {values.GetNumberOfValues()};
    if (values.GetNumberOfComponents() > 1) shape.push_back(values.GetNumberOfComponents());
  }
  Rows& rows = arrays_[name];
  if (shape[0] == 0) {
    // The array is made with its first rows, whose number gives the size of its chunks.
    rows.None = values;
    rows.Shape = shape;
  } else if (rows.Count == 0) {
    attempt_->File.AddArray(Prepare(name), values, shape, grows_);
  } else {
    attempt_->File.Append(Prepare(name), values, shape);
  }
  return std::exchange(rows.Count, rows.Count + shape[0]);
}

Id Store::CountRows(const std::string& name) const {
  const auto found = arrays_.find(name);
  return found != arrays_.end() ? found->second.Count : 0;
}

void Store::Note(const std::string& name, const std::vector<Id>& row) {
  Table& table = tables_[name];
  table.Values.insert(table.Values.end(), row.begin(), row.end());
  table.Width = std::ssize(row);
}

void Store::NoteStep(const std::string& name, const std::vector<Id>& row) {
  if (attempt_->HasSteps()) Note("Steps/" + name, row);
}

void Store::Finish() {
  const h5::Output& file = attempt_->File;
  for (const auto& [name, rows] : arrays_) {
    if (rows.Count == 0) file.AddArray(Prepare(name), rows.None, rows.Shape);
  }
  for (const auto& [name, table] : tables_) {
    const Id rows = std::ssize(table.Values) / table.Width;
    file.AddArray(Prepare(name), cont::make_ArrayHandle(table.Values, CopyFlag::On),
                  table.Width > 1 ? h5::Shape{rows, table.Width} : h5::Shape{rows});
  }
  const std::vector<Float64>& times = attempt_->Times;
  if (times.empty()) return;
  file.AddArray(Prepare("Steps/Values"), cont::make_ArrayHandle(times, CopyFlag::On), {std::ssize(times)});
  file.SetValues(path_ + "/Steps", "NSteps", cont::make_ArrayHandle<Id>({std::ssize(times)}));
}

}  // namespace vizlet::converters::detail::vtkhdf
