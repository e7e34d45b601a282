#include "converters/modules/common/SolverFields.h"

#include <vizlet/cont/Components.h>

#include "converters/build/Values.h"

namespace vizlet::converters::detail {
namespace {

/// Where a component's first number lies, and how many numbers further its next.
struct ComponentSource {
  const char* First;
  Id Stride;
};

UnknownArrayHandle Interleave(const std::vector<ComponentSource>& sources, ScalarType type, Id count) {
  const NewArray joined(type, count, std::ssize(sources));
  cont::CallWithScalarType(type, [&]<typename T>(T) {
    cont::ForEachRange(count, [&](Id begin, Id end) {
      T* to = joined.As<T>() + begin * std::ssize(sources);
      for (Id value = begin; value < end; ++value) {
        for (const ComponentSource& source : sources)
          *to++ = reinterpret_cast<const T*>(source.First)[value * source.Stride];
      }
    });
  });
  return joined.Array;
}

}  // namespace

Field MakeSolverField(const std::string& name, Association place, const UnknownArrayHandle& values) {
  Field field(name, place, values);
  const IdComponent count = field.GetNumberOfComponents();
  if (count == 3 && !cont::IsVector(field)) field.SetComponentNames({"x", "y", "z"});
  if (count == 6 && !cont::IsTensor(field)) field.SetComponentNames({"xx", "yy", "zz", "xy", "yz", "xz"});
  if (count == 9 && !cont::IsTensor(field))
    field.SetComponentNames({"xx", "xy", "xz", "yx", "yy", "yz", "zx", "zy", "zz"});
  return field;
}

Field MakeGroupField(const std::string& name, Association place, std::vector<UInt8> flags) {
  return {name + (place == Association::Points ? "_node_group" : "_group"), place,
          cont::make_ArrayHandleMove(std::move(flags))};
}

UnknownArrayHandle PickComponents(const UnknownArrayHandle& values, std::span<const IdComponent> order) {
  const ScalarType type = values.GetComponentType();
  const std::size_t size = values.GetNumberOfValues() > 0 ? GetSize(type) : 0;
  std::vector<ComponentSource> sources;
  for (const IdComponent component : order)
    sources.push_back({GetBytes(values).data() + AsSize(component) * size, values.GetNumberOfComponents()});
  return Interleave(sources, type, values.GetNumberOfValues());
}

UnknownArrayHandle JoinComponents(std::span<const UnknownArrayHandle> components) {
  if (components.size() == 1) return components[0];
  std::vector<ComponentSource> sources;
  for (const UnknownArrayHandle& component : components) sources.push_back({GetBytes(component).data(), 1});
  return Interleave(sources, components[0].GetComponentType(), components[0].GetNumberOfValues());
}

}  // namespace vizlet::converters::detail
