// Reads a field's layout from its names. What all the components' names share at both ends is cut off, and
// what is left must spell axes of one alphabet that make up a whole vector or tensor.
#include <vizlet/cont/Components.h>

#include <optional>
#include <set>

#include <vizlet/cont/array/ArrayHandleAnyNumbers.h>
#include <vizlet/cont/data/detail/NameWords.h>
#include <vizlet/core/VectorAnalysis.h>

namespace vizlet::cont {
namespace {

/// The components' names in lower case, as what they all start with and the part in which they differ.
struct NameStems {
  std::string Prefix;
  std::vector<std::string> Stems;
};

NameStems CutNames(const std::vector<std::string>& written) {
  NameStems cut;
  for (const std::string& name : written) {
    std::erase_if(cut.Stems.emplace_back(Lowered(name)),
                  [](char c) { return std::string_view(" _-.,:()[]{}").find(c) != std::string_view::npos; });
  }
  const auto allShare = [&](auto end) {
    return std::ranges::all_of(cut.Stems, [&](const std::string& stem) {
      return stem.size() > 1 && end(stem) == end(cut.Stems[0]);
    });
  };
  while (allShare([](const std::string& stem) { return stem.front(); })) {
    cut.Prefix += cut.Stems[0].front();
    for (std::string& stem : cut.Stems) stem.erase(0, 1);
  }
  while (allShare([](const std::string& stem) { return stem.back(); })) {
    for (std::string& stem : cut.Stems) stem.pop_back();
  }
  return cut;
}

/// Whether the names only count the components, and so say nothing.
bool OnlyCount(const std::vector<std::string>& stems) {
  const int first = stems[0] == "0" ? 0 : 1;
  for (int number = first; const std::string& stem : stems) {
    if (stem != std::to_string(number++)) return false;
  }
  return true;
}

bool NameHasWord(const Field& field, std::initializer_list<std::string_view> choices) {
  return std::ranges::any_of(detail::SplitWords(field.GetName()),
                             [&](const std::string& word) { return detail::IsOneOf(word, choices); });
}

bool NameHasPart(const Field& field, std::initializer_list<std::string_view> parts) {
  const std::string name = Lowered(field.GetName());
  return std::ranges::any_of(parts, [&](std::string_view part) { return name.find(part) != name.npos; });
}

bool NamesDirection(const Field& field) {
  return NameHasPart(field, {"vec", "direction", "axis", "grad", "normals"}) || NameHasWord(field, {"dir"});
}

/// Whether the field's own name says that its components have no direction.
bool NamesPlainNumbers(const Field& field) {
  return !NamesDirection(field) &&
         (NameHasPart(field, {"princ", "eigen", "eigval", "invariant", "rgb", "color", "colour", "tcoord",
                              "texcoord", "texture", "barycentric", "quaternion", "fraction", "species"}) ||
          NameHasWord(field, {"euler", "hsv", "eig", "rpy"}));
}

/// `wallShearStress` is a force on a surface.
bool NamesStressOrStrain(const Field& field) {
  return (NameHasPart(field, {"stress", "strain"}) || NameHasWord(field, {"sigma", "epsilon"})) &&
         !NamesDirection(field) &&
         !NameHasPart(field, {"wall", "shear", "traction", "normal", "wind", "bed", "bottom", "surface",
                              "div", "constrain"});
}

std::optional<ComponentLayout> SpellVector(const std::vector<std::string>& stems, std::string_view alphabet) {
  ComponentLayout layout{FieldKind::Vector};
  std::set<std::size_t> used;
  for (const std::string& stem : stems) {
    const std::size_t axis = stem.size() == 1 ? alphabet.find(stem[0]) : alphabet.npos;
    if (axis == alphabet.npos || !used.insert(axis).second) return {};
    layout.Places.emplace_back(static_cast<IdComponent>(axis), 0);
  }
  return layout;
}

/// One axis alone is an entry on the diagonal, as in `SX SY SXY`.
std::optional<ComponentLayout> SpellTensor(const std::vector<std::string>& stems, std::string_view alphabet) {
  ComponentLayout layout{FieldKind::Tensor};
  Vec<IdComponent3, 3> counts(IdComponent3(0));
  for (const std::string& stem : stems) {
    const std::size_t column = stem.empty() ? alphabet.npos : alphabet.find(stem.back());
    if (column == alphabet.npos) return {};
    const std::size_t before = stem.size() > 1 ? alphabet.find(stem[stem.size() - 2]) : alphabet.npos;
    const IdComponent2 place(static_cast<IdComponent>(before != alphabet.npos ? before : column),
                             static_cast<IdComponent>(column));
    if (counts[place[0]][place[1]]++ > 0) return {};
    if (place[0] != place[1] && (stem.starts_with('g') || stem.starts_with("γ"))) layout.ShearFactor = 0.5;
    layout.Places.push_back(place);
  }
  // A whole tensor couples one pair of axes or all three, and stores each pair alike.
  int pairs = 0;
  int shears = 0;
  for (IdComponent i = 0; i < 3; ++i) {
    const IdComponent j = (i + 1) % 3;
    if (counts[i][j] + counts[j][i] == 0) continue;
    if (counts[i][i] == 0 || counts[j][j] == 0) return {};
    ++pairs;
    shears += counts[i][j] + counts[j][i];
  }
  if ((pairs != 1 && pairs != 3) || shears % pairs != 0) return {};
  layout.IsSymmetric = shears == pairs;
  return layout;
}

/// Whether a layout couples only the first two axes, as that of a solver in two dimensions does.
bool KeepsToFirstAxes(const ComponentLayout& layout) {
  return std::ranges::none_of(layout.Places,
                              [](const IdComponent2& place) { return (place[0] == 2) != (place[1] == 2); });
}

ComponentLayout ReadNamed(const Field& field, const NameStems& names) {
  if (names.Stems[0] == "east" && names.Stems[1] == "north" && names.Stems.size() <= 3)
    return *SpellVector(names.Stems.size() == 2 ? std::vector<std::string>{"x", "y"}
                                                : std::vector<std::string>{"x", "y", "z"},
                        "xyz");
  for (const std::string_view alphabet : {"xyz", "123", "012", "uvw", "ijk", "rtz"}) {
    const bool isLocal = alphabet == "rtz";
    if (auto tensor = SpellTensor(names.Stems, alphabet)) {
      tensor->Axes = isLocal                     ? ComponentAxes::Local
                     : KeepsToFirstAxes(*tensor) ? ComponentAxes::Plane
                                                 : ComponentAxes::World;
      return *tensor;
    }
    if (auto vector = SpellVector(names.Stems, alphabet); vector && !isLocal) {
      if (NamesPlainNumbers(field)) return {};
      if (alphabet != "xyz" && KeepsToFirstAxes(*vector)) vector->Axes = ComponentAxes::Plane;
      return *vector;
    }
  }
  return {};
}

/// Four unnamed components of a stress are xx, xy, yx, yy or xx, yy, zz, xy. Only the first has two equal
/// ones in the middle, unless the load is along x, and then the last of the second is 0.
bool StoresRows(const Field& field) {
  const ArrayHandleAnyNumbers numbers(field.GetData());
  const auto values = numbers.ReadPortal();
  bool hasLast = false;
  for (Id at = 0; at < values.GetNumberOfValues(); at += 4) {
    const Vec4f_64 value(values.Get(at), values.Get(at + 1), values.Get(at + 2), values.Get(at + 3));
    if (Abs(value[1] - value[2]) > 1e-6 * ReduceSum(Abs(value))) return false;
    hasLast = hasLast || Abs(value[3]) > 1e-6 * ReduceSum(Abs(value));
  }
  return hasLast;
}

ComponentLayout ReadUnnamed(const Field& field) {
  const auto tensor = [&](const std::vector<std::string>& stems) { return ReadNamed(field, {"", stems}); };
  const IdComponent count = field.GetNumberOfComponents();
  const bool isMarkedTensor = field.HasRole(FieldRole::Tensors);
  if (NamesPlainNumbers(field) && !isMarkedTensor) return {};
  if (count == 6) return tensor({"xx", "yy", "zz", "xy", "yz", "xz"});
  if (count == 9) return tensor({"xx", "xy", "xz", "yx", "yy", "yz", "zx", "zy", "zz"});
  const bool isStress = NamesStressOrStrain(field);
  if (count == 4) {
    if (isStress && !StoresRows(field)) return tensor({"xx", "yy", "zz", "xy"});
    const bool isTensor = isStress || isMarkedTensor || NameHasPart(field, {"tensor", "grad", "jacobian"});
    return isTensor ? tensor({"xx", "xy", "yx", "yy"}) : ComponentLayout{};
  }
  const bool isMarkedVector = field.HasRole(FieldRole::Vectors) || field.HasRole(FieldRole::Normals);
  if (count == 3 && !isMarkedVector && (isStress || NameHasPart(field, {"tensor"})))
    return tensor({"xx", "yy", "xy"});
  if (count > 3 || (field.GetComponentType() == ScalarType::UInt8 && !isMarkedVector)) return {};
  return count == 2 ? ComponentLayout{FieldKind::Vector, ComponentAxes::Plane, {{0, 0}, {1, 0}}}
                    : ComponentLayout{FieldKind::Vector, ComponentAxes::World, {{0, 0}, {1, 0}, {2, 0}}};
}

}  // namespace

ComponentLayout ReadComponents(const Field& field) {
  const IdComponent count = field.GetNumberOfComponents();
  if (count < 2 || count > 9 || !IsNumeric(field.GetComponentType()) || field.HoldsLabels() ||
      field.HasRole(FieldRole::TextureCoordinates) || field.HasRole(FieldRole::HigherOrderDegrees) ||
      field.GetName() == "HigherOrderDegrees")
    return {};
  const std::vector<std::string>& written = field.GetComponentNames();
  if (std::ssize(written) != count || std::ranges::count(written, "") > 0) return ReadUnnamed(field);
  const NameStems names = CutNames(written);
  if (!OnlyCount(names.Stems)) return ReadNamed(field, names);
  // A stress with one index is a principal stress.
  const bool isPrincipal =
      count <= 3 && !NamesDirection(field) &&
      (detail::IsOneOf(names.Prefix,
                       {"s", "sig", "sigma", "σ", "ps", "sp", "eps", "epsilon", "lambda", "eig"}) ||
       names.Prefix.find("princ") != std::string::npos || names.Prefix.starts_with("eigenval") ||
       (names.Stems[0] == "1" && NamesStressOrStrain(field)));
  return isPrincipal ? ComponentLayout{} : ReadUnnamed(field);
}

}  // namespace vizlet::cont
