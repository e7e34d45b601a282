#pragma once

#include <map>
#include <string>
#include <utility>

#include <vizlet/cont/data/Field.h>

namespace vizlet::filter {

/// Which fields a filter passes to its result.
class VIZLET_EXPORT FieldSelection {
  using Association = cont::Field::Association;

public:
  /// `Select` passes the listed fields alone, and `Exclude` all the others. `None` and `All` are those two
  /// with an empty list.
  enum class Mode { None, All, Select, Exclude };

  FieldSelection(Mode mode = Mode::Select) { SetMode(mode); }
  FieldSelection(const std::string& name, Association association, Mode mode = Mode::Select);
  FieldSelection(const std::string& name, Mode mode = Mode::Select)
      : FieldSelection(name, Association::Any, mode) {}
  FieldSelection(const char* name, Mode mode = Mode::Select) : FieldSelection(name, Association::Any, mode) {}
  FieldSelection(std::initializer_list<std::string> names, Mode mode = Mode::Select);
  FieldSelection(std::initializer_list<std::pair<std::string, Association>> fields, Mode mode = Mode::Select);

  bool IsFieldSelected(const std::string& name, Association association = Association::Any) const;
  bool IsFieldSelected(const cont::Field& field) const {
    return IsFieldSelected(field.GetName(), field.GetAssociation());
  }

  /// Lists a field, under the selection's mode or one of its own.
  void AddField(const std::string& name, Association association, Mode mode) {
    fields_[{name, association}] = mode;
  }
  void AddField(const std::string& name, Association association = Association::Any) {
    AddField(name, association, mode_);
  }
  void AddField(const std::string& name, Mode mode) { AddField(name, Association::Any, mode); }
  void AddField(const cont::Field& field, Mode mode) {
    AddField(field.GetName(), field.GetAssociation(), mode);
  }
  void AddField(const cont::Field& field) { AddField(field, mode_); }
  void ClearFields() { fields_.clear(); }

  /// The mode that a field is listed under; `None` if it is not.
  Mode GetFieldMode(const std::string& name, Association association = Association::Any) const;
  Mode GetFieldMode(const cont::Field& field) const {
    return GetFieldMode(field.GetName(), field.GetAssociation());
  }
  bool HasField(const std::string& name, Association association = Association::Any) const {
    return GetFieldMode(name, association) != Mode::None;
  }
  bool HasField(const cont::Field& field) const { return GetFieldMode(field) != Mode::None; }

  Mode GetMode() const { return mode_; }
  void SetMode(Mode mode);

private:
  Mode mode_ = Mode::Select;
  std::map<std::pair<std::string, Association>, Mode> fields_;
};

}  // namespace vizlet::filter
