#include <vizlet/cont/data/Field.h>

#include <algorithm>
#include <cmath>

#include <vizlet/cont/array/ArrayRange.h>
#include <vizlet/cont/data/detail/NameWords.h>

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

bool IsTagWord(std::string_view word) {
  return detail::IsOneOf(
      word, {"material", "mat",   "physical", "geometrical", "subdomain", "domain",    "attribute", "attr",
             "region",   "zone",  "part",     "block",       "rank",      "partition", "marker",    "tag",
             "label",    "patch", "group",    "entity",      "proc",      "processor", "owner"});
}

/// Whether a word stands for "which one" after another, as in `zone_number`.
bool IsNumberingWord(std::string_view word) {
  return detail::IsOneOf(word, {"id", "index", "indices", "idx", "number", "num", "no", "nr", "type", "code",
                                "flag", "ref", "tag", "marker"});
}

/// True for `material`, `gmsh:physical`, `ZoneNumber` and `materialid`. The last word says what a field is,
/// so it is false for `material_density`.
bool NamesTags(std::string_view name) {
  const std::vector<std::string> words = detail::SplitWords(name);
  if (words.empty() || std::ranges::count(words, "per") > 0 ||
      detail::IsOneOf(words[0], {"n", "num", "number", "count", "real", "imag", "imaginary", "distance"}))
    return false;
  const std::string_view last = words.back();
  const auto namesThing = [](std::string_view word) {
    return IsTagWord(word) || detail::IsOneOf(word, {"cell", "element", "elem", "node", "point", "vertex",
                                                     "face", "facet", "body", "boundary", "bc", "global",
                                                     "grain", "phase", "property", "section", "set"});
  };
  // `T_ref` is a reference value, and `medit:ref` a tag.
  if (IsTagWord(last) || name == "ref" || name.ends_with(":ref")) return true;
  if (words.size() > 1 && IsNumberingWord(last) && namesThing(words[words.size() - 2])) return true;
  for (std::size_t cut = 1; cut < last.size(); ++cut) {
    const std::string_view head = last.substr(0, cut);
    const std::string_view tail = last.substr(cut);
    if ((IsNumberingWord(tail) || IsTagWord(tail)) && (namesThing(head) || head == "mpi")) return true;
  }
  return false;
}

template <std::floating_point T>
bool AreWhole(const UnknownArrayHandle& data) {
  const ArrayHandle<T> values = data.GetComponents<T>();
  return std::ranges::none_of(values.ReadSpan(),
                              [](T value) { return std::trunc(value) < value || std::trunc(value) > value; });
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

Field Field::WithRole(FieldRole role) const {
  Field active = *this;
  active.SetRole(role);
  return active;
}

void Field::SetRole(FieldRole role, bool active) {
  const UInt32 bit = UInt32{1} << static_cast<int>(role);
  roles_ = active ? roles_ | bit : roles_ & ~bit;
}

bool Field::HoldsLabels() const {
  const ScalarType type = GetComponentType();
  if (type == ScalarType::Bit || type == ScalarType::String || idType_) return true;
  if (HasRole(FieldRole::GlobalIds) || HasRole(FieldRole::PedigreeIds) || HasRole(FieldRole::ProcessIds))
    return true;
  if (!IsFloatingPoint(type)) return name_ == GhostFieldName || NamesIds(name_) || NamesTags(name_);
  // Many solvers write every field as floats. NaN, which stands for no value, may be among the labels.
  return GetNumberOfComponents() == 1 && (NamesIds(name_) || NamesTags(name_)) &&
         (type == ScalarType::Float32 ? AreWhole<Float32>(data_) : AreWhole<Float64>(data_));
}

void Field::SetComponentNames(std::vector<std::string> names) { componentNames_ = std::move(names); }

}  // namespace vizlet::cont
