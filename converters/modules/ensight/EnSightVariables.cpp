#include <algorithm>

#include <vizlet/cont/MapFields.h>

#include "converters/modules/common/CellsBuilder.h"
#include "converters/modules/common/SolverFields.h"
#include "converters/modules/ensight/EnSightParts.h"

namespace vizlet::converters::detail {
namespace {

/// Calls `work` with the numbers of an array of floats or doubles.
template <typename Work>
requires std::invocable<Work, Float32*>
void WithReals(const NewArray& reals, const Work& work) {
  reals.Array.GetComponentType() == ScalarType::Float32 ? work(reals.As<Float32>())
                                                        : work(reals.As<Float64>());
}

NewArray MakeUndefined(ScalarType type, Id count, Id components) {
  NewArray values(type, count, components);
  WithReals(values, [&]<typename T>(T* to) {
    std::fill_n(to, count * components, std::numeric_limits<T>::quiet_NaN());
  });
  return values;
}

/// The values of `count` nodes or elements, after their `line`.
UnknownArrayHandle ReadSection(EnSightInput& input, const std::string& line, Id count,
                               IdComponent components) {
  const std::optional<NewArray> marker =
      line.ends_with(" undef") ? std::optional(input.Reals(1)) : std::nullopt;
  const bool isPartial = line.ends_with(" partial");
  std::vector<Int32> defined = input.Integers(isPartial ? input.Count() : 0);
  CountFromZero(defined, count);
  std::vector<UnknownArrayHandle> arrays;
  for (IdComponent component = 0; component < components; ++component) {
    const NewArray stored = input.Reals(isPartial ? std::ssize(defined) : count);
    const NewArray all = isPartial ? MakeUndefined(stored.Array.GetComponentType(), count, 1) : stored;
    WithReals(all, [&]<typename T>(T* to) {
      for (const T* from = stored.As<T>(); const Int32 item : defined) to[item] = *from++;
      if (marker) std::replace(to, to + count, *marker->As<T>(), std::numeric_limits<T>::quiet_NaN());
    });
    arrays.push_back(all.Array);
  }
  // EnSight ends a symmetric tensor with xz and yz.
  if (components == 6) std::swap(arrays[4], arrays[5]);
  return JoinComponents(arrays);
}

/// Nothing if the file has no values for the part.
std::optional<UnknownArrayHandle> ReadPartValues(EnSightInput& input, const EnSightVariable& variable,
                                                 const EnSightPart& part) {
  std::vector<EnSightPart::Section> sections = part.Sections;
  if (variable.Place == Association::Points) sections = {{"coordinates", part.Mesh.GetNumberOfPoints()}};
  std::vector<UnknownArrayHandle> arrays(sections.size());
  std::optional<ScalarType> type;
  while (!input.AtEnd() && !EnSightInput(input).Accept("part")) {
    const std::string line = input.Keyword();
    std::string name = line.substr(0, line.find(' '));
    if (name == "block" && variable.Place == Association::Points) name = "coordinates";
    std::size_t index = 0;
    while (index < sections.size() && (sections[index].Type != name || arrays[index].IsValid())) ++index;
    if (index == sections.size()) {
      input.FailHere(fmt::format("the geometry has no {} here; one of the two files is cut short or damaged",
                                 Quoted(line)));
    }
    arrays[index] = ReadSection(input, line, sections[index].Count, variable.Components);
    type = arrays[index].GetComponentType();
  }
  for (std::size_t index = 0; index < sections.size(); ++index) {
    if (arrays[index].IsValid()) continue;
    if (input.AtEnd() && sections[index].Count > 0)
      Fail("the file is cut short where the values for {} should follow", Quoted(sections[index].Type));
    if (type) arrays[index] = MakeUndefined(*type, sections[index].Count, variable.Components).Array;
  }
  if (!type) return {};
  return arrays.size() == 1 ? arrays[0] : cont::Concatenate(arrays);
}

}  // namespace

void AddEnSightVariable(EnSightInput& input, const EnSightVariable& variable,
                        std::vector<EnSightPart>& parts) {
  std::map<Id, EnSightPart*> byNumber;
  for (EnSightPart& part : parts) byNumber[part.Number] = &part;
  input.Description();
  do {
    if (!input.Accept("part")) input.FailHere("\"part\" should follow; the file is cut short or damaged");
    const Id number = input.PartNumber();
    if (!byNumber.contains(number))
      Fail(
          "it has values for part {}, which the geometry lacks; one of the two files is cut short or damaged",
          number);
    EnSightPart& part = *byNumber[number];
    const auto values =
        InContext("part " + Quoted(part.Name), [&] { return ReadPartValues(input, variable, part); });
    if (values) AddFileField(part.Mesh, MakeSolverField(variable.Name, variable.Place, *values));
  } while (!input.AtEnd());
}

void AddMeasuredVariable(EnSightInput& input, const EnSightVariable& variable, DataSet& particles) {
  input.Description();
  const NewArray values = input.Reals(particles.GetNumberOfPoints() * variable.Components);
  AddFileField(particles, MakeSolverField(variable.Name, Association::Points,
                                          Regroup(values.Array, variable.Components)));
}

}  // namespace vizlet::converters::detail
