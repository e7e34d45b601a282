#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include <vizlet/cont/data/Field.h>
#include <vizlet/core/Range.h>

namespace vizlet::plugin {

enum class ParameterKind {
  Number,
  Integer,
  Flag,
  Choice,
  Text,
  Vector,
  List,
  Field,
  Plane,
  Box,
  Sphere,
  Line,
  File,
  Input
};

/// "number", "integer", and so on.
VIZLET_EXPORT std::string_view GetName(ParameterKind kind);

/// Which numeric fields a field parameter takes.
struct VIZLET_EXPORT FieldFit {
  /// Where the filter needs the values. A field from the other place is averaged onto it.
  cont::Field::Association Place = cont::Field::Association::Any;
  /// The numbers of components that fit; empty for any.
  std::vector<IdComponent> Components = {};
  /// Where several fit and none is active, takes the first instead of asking the user to choose.
  bool DefaultsToFirst = false;
  /// Whether the filter can do without. The name is then empty unless the user gives one or, with
  /// `DefaultsToFirst`, a field fits.
  bool IsOptional = false;
  /// Flags of the filter. While one of them is on, the default is a vector of 2 or 3 components, if there is
  /// one.
  std::vector<std::string> VectorFor = {};
  /// Whether a vector of 2 or 3 components may stand for a scalar. The filter gets its length, as
  /// `NAME_magnitude`. A vector is the default only if there is no scalar.
  bool TakesMagnitude = false;

  bool Accepts(const cont::Field& field) const;
  /// What the filter gets of a field that fits: the field itself, or its length.
  cont::Field Measure(const cont::Field& field) const;
  /// For help and messages: "a numeric field of 1 component".
  std::string Describe() const;

  static FieldFit PointScalar() { return {cont::Field::Association::Points, {1}}; }
  static FieldFit CellScalar() { return {cont::Field::Association::Cells, {1}}; }
  static FieldFit PointVector() { return {cont::Field::Association::Points, {3}}; }
};

struct Parameter;

/// A vector of parameters that the library copies and destroys. Compiling that in a plugin would be a fifth
/// of its rebuild.
class VIZLET_EXPORT ParameterList : public std::vector<Parameter> {
public:
  ParameterList();
  ParameterList(std::initializer_list<Parameter> parameters);
  ParameterList(const std::vector<Parameter>& parameters);
  ParameterList(const ParameterList&);
  ParameterList(ParameterList&&) noexcept;
  ParameterList& operator=(const ParameterList&);
  ParameterList& operator=(ParameterList&&) noexcept;
  ~ParameterList();
};

/// One setting of a filter, as data. Forms, `--help` and validation all come from it.
struct Parameter {
  std::string Name;
  ParameterKind Kind = ParameterKind::Text;
  /// One sentence.
  std::string Help;
  /// As it would be typed. Where it is empty, the value is chosen from the input: the only or active
  /// field that fits, the middle of a field's range, a shape that spans the data.
  std::string Default = {};
  /// For numbers, integers and lists; empty for no limit.
  Range Limits = {};
  std::vector<std::string> Choices = {};
  FieldFit Fits = {};
  /// The field parameter whose values this number or list is compared with, which gives a slider its range.
  std::string RangeOf = {};
  /// A plane, box, sphere or line is set through these, each under its own name.
  ParameterList Parts = {};
  /// The choice parameter that decides whether this one is in use, and the choices for which it is.
  std::string DependsOn = {};
  std::vector<std::string> UsedFor = {};
  /// For a list of levels, the integer parameter that says how many evenly spaced ones are the default.
  std::string CountedBy = {};
};

/// Values for parameters as they are typed, by name. One that is left out has its default.
using Settings = std::map<std::string, std::string>;

/// A finite number, within `limits` if they are given.
VIZLET_EXPORT Parameter NumberParameter(std::string name, Float64 value, std::string help,
                                        const Range& limits = {});
VIZLET_EXPORT Parameter IntegerParameter(std::string name, Int64 value, std::string help,
                                         const Range& limits = {});
VIZLET_EXPORT Parameter FlagParameter(std::string name, bool value, std::string help);
/// One of `choices`; the first is the default.
VIZLET_EXPORT Parameter ChoiceParameter(std::string name, std::vector<std::string> choices, std::string help);
VIZLET_EXPORT Parameter TextParameter(std::string name, std::string value, std::string help);
/// Three numbers.
VIZLET_EXPORT Parameter VectorParameter(std::string name, const Vec3f_64& value, std::string help);
/// Any count of numbers.
VIZLET_EXPORT Parameter ListParameter(std::string name, const std::vector<Float64>& values, std::string help);
/// A field of the input, by name.
VIZLET_EXPORT Parameter FieldParameter(std::string name, FieldFit fits, std::string help);
/// A value, or a list of values, of the field that the parameter `field` names. The default is the
/// middle of that field's range.
VIZLET_EXPORT Parameter LevelParameter(std::string name, std::string field, std::string help);
VIZLET_EXPORT Parameter LevelsParameter(std::string name, std::string field, std::string help);
/// Shapes, set through `origin` and `normal`; `low` and `high`; `center` and `radius`; `start` and `end`.
/// `prefix` goes before those names, for a filter that has two shapes of a kind.
VIZLET_EXPORT Parameter PlaneParameter(std::string name, std::string help, const std::string& prefix = {});
VIZLET_EXPORT Parameter BoxParameter(std::string name, std::string help, const std::string& prefix = {});
VIZLET_EXPORT Parameter SphereParameter(std::string name, std::string help, const std::string& prefix = {});
VIZLET_EXPORT Parameter LineParameter(std::string name, std::string help, const std::string& prefix = {});
/// The path of an existing file, which the filter reads itself.
VIZLET_EXPORT Parameter FileParameter(std::string name, std::string help);
/// A second data set, read from a file.
VIZLET_EXPORT Parameter InputParameter(std::string name, std::string help);

/// `parameter`, in use only while the choice parameter `choice` has one of `values`. A user who sets it need
/// not set the choice too.
VIZLET_EXPORT Parameter OnlyFor(const std::string& choice, const std::vector<std::string>& values,
                                Parameter parameter);
/// Whether a parameter or a part is in use under settings that include its choice.
VIZLET_EXPORT bool IsInUse(const Parameter& parameter, const Settings& settings);

/// The parameters that are set by name: `parameters` with each shape replaced by its parts.
VIZLET_EXPORT std::vector<Parameter> Flatten(const std::vector<Parameter>& parameters);

}  // namespace vizlet::plugin
