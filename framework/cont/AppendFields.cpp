// The half of Append.h that joins fields.
#include <vizlet/cont/Append.h>

#include <algorithm>
#include <cstring>
#include <limits>
#include <set>

#include <fmt/core.h>

namespace vizlet::cont {
namespace {

template <Arithmetic T>
UnknownArrayHandle Filled(T value, Id count, IdComponent components) {
  ArrayHandle<T> values;
  values.AllocateAndFill(count * components, value);
  return {ScalarTypeOf<T>(), components, values.GetStorage().GetBuffer()};
}

/// What a part that lacks the field `model` has in its place; invalid for nothing.
UnknownArrayHandle StandIn(const Field& model, Id count, const AppendOptions& options) {
  const IdComponent components = model.GetNumberOfComponents();
  if (model.GetName() == GhostFieldName) return Filled(UInt8{0}, count, 1);
  if (!options.FillsMissing) return {};
  if (model.GetComponentType() == ScalarType::String)
    return UnknownArrayHandle(std::vector<std::string>(static_cast<std::size_t>(count * components)),
                              components);
  if (model.GetComponentType() == ScalarType::Float32)
    return Filled(std::numeric_limits<Float32>::quiet_NaN(), count, components);
  return Filled(std::numeric_limits<Float64>::quiet_NaN(), count, components);
}

Id CountLike(const Field& field, const DataSet& data) {
  return field.IsPointField() ? data.GetNumberOfPoints() : data.GetNumberOfCells();
}

/// Each part's values for the field `model`, in one type; none if they do not share it.
std::vector<UnknownArrayHandle> Collect(std::span<const DataSet> parts, const Field& model,
                                        const AppendOptions& options) {
  std::vector<UnknownArrayHandle> arrays;
  for (const DataSet& part : parts) {
    const Field* field = part.FindField(model.GetName(), model.GetAssociation());
    const Id count = CountLike(model, part);
    arrays.push_back(count == 0         ? model.GetData().NewInstanceBasic()
                     : field != nullptr ? field->GetData()
                                        : StandIn(model, count, options));
    if (!arrays.back().IsValid()) return {};
  }
  if (!detail::GiveCommonType(arrays)) return {};
  return arrays;
}

}  // namespace

bool HaveSameValues(const UnknownArrayHandle& a, const UnknownArrayHandle& b) {
  if (a.GetComponentType() != b.GetComponentType() ||
      a.GetNumberOfComponents() != b.GetNumberOfComponents() ||
      a.GetNumberOfValues() != b.GetNumberOfValues())
    return false;
  if (!IsNumeric(a.GetComponentType())) return std::ranges::equal(a.GetStrings(), b.GetStrings());
  const Buffer buffer = a.GetBuffer();
  const std::shared_ptr<const void> first = buffer.Lend();
  const std::shared_ptr<const void> second = b.GetBuffer().Lend();
  return a.GetNumberOfValues() == 0 || first == second ||
         std::memcmp(first.get(), second.get(), buffer.GetNumberOfBytes()) == 0;
}

bool detail::GiveCommonType(std::vector<UnknownArrayHandle>& arrays) {
  bool isAlike = true;
  bool isExactAsDoubles = true;
  for (const UnknownArrayHandle& array : arrays) {
    if (array.GetNumberOfComponents() != arrays[0].GetNumberOfComponents()) return false;
    const ScalarType type = array.GetComponentType();
    isAlike = isAlike && type == arrays[0].GetComponentType();
    isExactAsDoubles = isExactAsDoubles && IsNumeric(type) && (IsFloatingPoint(type) || GetSize(type) < 8);
  }
  if (isAlike || !isExactAsDoubles) return isAlike;
  for (UnknownArrayHandle& array : arrays) array = array.ConvertTo(ScalarType::Float64);
  return true;
}

void detail::JoinFields(std::span<const DataSet> parts, const AppendOptions& options, const JoinArrays& join,
                        DataSet& joined) {
  std::set<std::pair<Field::Association, std::string>> seen;
  for (std::size_t part = 0; part < parts.size(); ++part) {
    for (Field field : parts[part].GetFields()) {
      if (!field.IsPointField() && !field.IsCellField()) {
        const Field* earlier = joined.FindField(field.GetName(), field.GetAssociation());
        if (earlier != nullptr && HaveSameValues(earlier->GetData(), field.GetData())) continue;
        if (earlier != nullptr) field.SetName(fmt::format("{} ({} {})", field.GetName(), options.Noun, part));
        joined.AddField(field);
        continue;
      }
      if (field.GetNumberOfValues() == 0 && CountLike(field, joined) > 0) continue;
      if (!seen.emplace(field.GetAssociation(), field.GetName()).second) continue;
      if (const auto arrays = Collect(parts, field, options); !arrays.empty()) {
        joined.AddField(field.WithData(join(arrays, field.GetAssociation())));
      } else if (options.OnLeftOut) {
        options.OnLeftOut(field);
      }
    }
  }
}

}  // namespace vizlet::cont
