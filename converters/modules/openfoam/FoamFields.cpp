// A patch has the `value` that its entry stores. OpenFOAM stores none where it follows from the cells behind
// the faces, so the type says what to make of those.
#include "converters/modules/openfoam/FoamFields.h"

#include <algorithm>
#include <numeric>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <vizlet/cont/MapFields.h>
#include <vizlet/cont/detail/UnreadNotes.h>
#include <vizlet/core/VectorAnalysis.h>

#include "converters/build/Polygonal.h"
#include "converters/build/Unread.h"
#include "converters/modules/common/SolverFields.h"
#include "converters/modules/openfoam/FoamDictionary.h"
#include "converters/modules/openfoam/FoamPositions.h"

namespace vizlet::converters::detail {
namespace {

bool IsAnyOf(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::ranges::count(words, word) > 0;
}

/// What a class such as `volVectorField` or `labelField` says.
struct FieldClass {
  std::string_view Place;
  FoamType Type;
  bool HasPatches;
};

std::optional<FieldClass> ParseFieldClass(std::string_view name) {
  const std::size_t end = name.find("Field");
  if (end == std::string_view::npos) return {};
  const std::string_view ending = name.substr(end + 5);
  if (!IsAnyOf(ending, {"", "::Internal", "::DimensionedInternalField"})) return {};
  for (const std::string_view place : {"vol", "point", "surface", "area", "edge", ""}) {
    if (!name.starts_with(place)) continue;
    if (const auto type = FindFoamType(name.substr(place.size(), end - place.size())))
      return FieldClass{place, *type, ending.empty()};
  }
  return {};
}

std::optional<FieldClass> PeekFieldClass(const FoamPath& path) {
  return InContext(path.Locate(), [&] {
    FoamFile file(path, 1 << 16);
    if (file.GetClass().empty() && (file.Peek() == 0 || file.GetRest() == "/"))
      Fail("the file is cut short before its header");
    return ParseFieldClass(file.GetClass());
  });
}

/// `m^2/s^2` for the exponents of OpenFOAM's base units. Units that are spelt out stay as they are.
std::string SpellUnits(const FoamEntry* dimensions) {
  if (dimensions == nullptr || dimensions->Tokens.size() < 2) return {};
  constexpr std::string_view bases[] = {"kg", "m", "s", "K", "mol", "A", "cd"};
  std::vector<std::string> words, above, below;
  for (const FoamToken& token : std::span(dimensions->Tokens).subspan(1, dimensions->Tokens.size() - 2))
    words.push_back(token.Text);
  for (std::size_t base = 0; base < words.size(); ++base) {
    Float64 power = 0;
    if (base >= std::size(bases) || !ParseNumber(words[base], power))
      return words[0].starts_with('$') ? "" : fmt::format("{}", fmt::join(words, " "));
    if (power == 0) continue;
    (power > 0 ? above : below)
        .push_back(Abs(power) == 1 ? std::string(bases[base])
                                   : fmt::format("{}^{}", bases[base], Abs(power)));
  }
  std::string top = fmt::format("{}", fmt::join(above, " "));
  if (below.empty()) return top;
  const bool isGroup = below.size() > 1;
  return fmt::format("{}/{}{}{}", top.empty() ? "1" : top, isGroup ? "(" : "", fmt::join(below, " "),
                     isGroup ? ")" : "");
}

/// The values of an entry such as `uniform (0 0 1)`, for `count` items. Nothing if only OpenFOAM can work
/// them out.
std::optional<UnknownArrayHandle> GetValues(const FoamEntry& entry, const FoamType& type, Id count,
                                            std::string_view items) {
  std::span<const FoamToken> tokens = entry.Tokens;
  const bool isList = !tokens.empty() && tokens[0].Text == "nonuniform";
  if (!tokens.empty() && (isList || IsAnyOf(tokens[0].Text, {"uniform", "constant"})))
    tokens = tokens.subspan(1);
  if (tokens.size() == 1 && tokens[0].List) {
    const UnknownArrayHandle& values = tokens[0].List->Values;
    if (values.GetNumberOfComponents() != type.Components || values.GetComponentType() != type.Type)
      Fail("it has a {} where values of the type {} should be", tokens[0].Text, type.Name);
    return tokens[0].List->Expand(count, items);
  }
  if (isList && !tokens.empty() && tokens[0].Text != "(") tokens = tokens.subspan(1);
  if (std::ranges::any_of(tokens,
                          [](const FoamToken& token) { return token.Text.find_first_of("$#[") == 0; }))
    return {};
  std::vector<Float64> numbers;
  for (const FoamToken& token : tokens) {
    if (token.Text != "(" && token.Text != ")" && !ParseNumber(token.Text, numbers.emplace_back()))
      Fail("{}: {} is not a number", entry.Key, Quoted(token.Text));
  }
  const Id given = std::ssize(numbers) / type.Components;
  if (given * type.Components != std::ssize(numbers) || (!isList && given != 1))
    Fail("{}: {} numbers are no value of the type {}", entry.Key, numbers.size(), type.Name);
  const UnknownArrayHandle values = Regroup(cont::make_ArrayHandleMove(std::move(numbers)), type.Components);
  return FoamList{values, isList ? given : count}.Expand(count, items);
}

/// A patch's own entry comes before those of its groups, and those before a pattern.
const FoamEntry* FindPatchEntry(const FoamEntry& entries, const FoamPatch& patch) {
  // An empty patch has no values, and one between subdomains has those of the cells beyond it.
  if (patch.Type == "empty" || patch.Neighbour >= 0) return nullptr;
  if (const FoamEntry* own = entries.Find(patch.Name)) return own;
  for (auto entry = entries.Entries.rbegin(); entry != entries.Entries.rend(); ++entry) {
    if (!entry->IsPattern && std::ranges::count(patch.Groups, entry->Key) > 0) return &*entry;
  }
  const bool isConstraint = patch.Type.starts_with("cyclic") || patch.Type.starts_with("symmetry");
  return isConstraint || patch.Type == "wedge" ? nullptr : entries.Match(patch.Name);
}

/// Vectors on faces, without their parts along the faces' normals.
UnknownArrayHandle AlongFaces(const UnknownArrayHandle& vectors, const FoamSurface& surface) {
  const UnknownArrayHandle places = GetExplicitPoints(surface.Mesh);
  const auto* const points = reinterpret_cast<const Vec3f_64*>(GetBytes(places).data());
  const auto* const from = reinterpret_cast<const Vec3f_64*>(GetBytes(vectors).data());
  const NewArray along(ScalarType::Float64, vectors.GetNumberOfValues(), 3);
  const auto offsets = surface.Faces.Offsets.ReadPortal();
  const auto corners = surface.Faces.Items.ReadPortal();
  for (Id face = 0; face < vectors.GetNumberOfValues(); ++face) {
    const Vec3f_64& first = points[corners.Get(offsets.Get(face))];
    Vec3f_64 normal(0);
    for (Id i = offsets.Get(face) + 2; i < offsets.Get(face + 1); ++i)
      normal += Cross(points[corners.Get(i - 1)] - first, points[corners.Get(i)] - first);
    const Float64 square = Dot(normal, normal);
    reinterpret_cast<Vec3f_64*>(along.Bytes)[face] =
        from[face] - normal * (square > 0 ? Dot(from[face], normal) / square : 0);
  }
  return along.Array;
}

std::optional<UnknownArrayHandle> GetPatchValues(const FoamEntry* entries, const FoamSurface& surface,
                                                 const FoamType& type, const UnknownArrayHandle& ofCells) {
  const FoamPatch& patch = surface.Patch;
  const FoamEntry* entry = entries != nullptr ? FindPatchEntry(*entries, patch) : nullptr;
  const std::string kind = entry != nullptr ? entry->GetWord("type") : patch.Type;
  const auto read = [&](const FoamEntry& value) {
    return GetValues(value, type, patch.Count, "faces of the patch " + Quoted(patch.Name));
  };
  if (kind == "noSlip" && type.Components == 3) return read({"value", false, {{"0"}, {"0"}, {"0"}}});
  // These types overwrite any value that a user's file gives them.
  const bool slips = IsAnyOf(kind, {"slip", "symmetry", "symmetryPlane", "wedge"});
  if (entry != nullptr && !slips && kind != "zeroGradient") {
    if (const FoamEntry* value = entry->Find("value")) return read(*value);
    if (const FoamEntry* value = kind == "uniformFixedValue" ? entry->Find("uniformValue") : nullptr) {
      const std::string first = entry->GetWord("uniformValue");
      Float64 number = 0;
      if (!IsAnyOf(first, {"constant", "uniform", "("}) && !ParseNumber(first, number)) return {};
      return read(*value);
    }
  }
  const UnknownArrayHandle behind = cont::Gather(ofCells, surface.Cells);
  return slips && type.Components == 3 ? AlongFaces(behind, surface) : behind;
}

Field MakeFoamField(const std::string& name, Association place, const UnknownArrayHandle& values,
                    const std::string& units = {}) {
  // OpenFOAM lists a symmetric tensor's upper triangle row by row.
  constexpr IdComponent order[] = {0, 3, 5, 1, 4, 2};
  const bool isSymmetric = values.GetNumberOfComponents() == 6;
  Field field = MakeSolverField(name, place, isSymmetric ? PickComponents(values, order) : values);
  field.SetUnits(units);
  field.SetRole(FieldRole::Vectors, name == "U" && values.GetNumberOfComponents() == 3);
  return field;
}

}  // namespace

std::optional<Field> DeclareFoamField(const FoamPath& path) {
  const std::optional<FieldClass> kind = PeekFieldClass(path);
  if (!kind) return {};
  const Association place = kind->Place == "vol"                  ? Association::Cells
                            : IsAnyOf(kind->Place, {"point", ""}) ? Association::Points
                                                                  : Association::WholeDataSet;
  return Field(path.Path.filename(), place,
               {kind->Type.Type, static_cast<IdComponent>(kind->Type.Components)});
}

void AddFoamField(const FoamPath& path, const std::filesystem::path& root, const FoamMesh& mesh,
                  FoamBlocks& blocks) {
  const std::string name = path.Path.filename();
  const std::optional<FieldClass> kind = PeekFieldClass(path);
  if (!kind || kind->Place.empty()) return;
  if (!IsAnyOf(kind->Place, {"vol", "point"}))
    return LeaveUnread(
        fmt::format("the {} field {}{}", kind->Place, Quoted(name), cont::detail::OfOriginalMesh));
  const auto leave = [&](const std::string& where) {
    LeaveUnread(fmt::format("the field {}{}, which only OpenFOAM can evaluate", Quoted(name), where));
  };
  ReadFoamFile(path, [&](FoamFile& file) {
    const std::optional<FoamEntry> top = ReadFoamDictionary(file, 0, path.Path.parent_path(), root);
    if (!top) return leave("");
    const auto need = [&](std::string_view key) {
      if (top->Find(key) == nullptr) Fail("it has no {}; the file is cut short or damaged", key);
      return top->Find(key);
    };
    const bool isOnCells = kind->Place == "vol";
    const Association place = isOnCells ? Association::Cells : Association::Points;
    const std::optional<UnknownArrayHandle> values =
        GetValues(*need(kind->HasPatches ? "internalField" : "value"), kind->Type,
                  isOnCells ? mesh.Volume.GetNumberOfCells() : mesh.Volume.GetNumberOfPoints(),
                  isOnCells ? "cells" : "points");
    const FoamEntry* const entries = kind->HasPatches ? need("boundaryField") : nullptr;
    if (!values) return leave("");
    const std::string units = SpellUnits(top->Find("dimensions"));
    AddFileField(blocks.Volume, MakeFoamField(name, place, *values, units));
    for (std::size_t index = 0; const FoamSurface& surface : mesh.Surfaces) {
      std::optional<DataSet>& block = blocks.Surfaces[index++];
      if (!block) continue;
      const std::optional<UnknownArrayHandle> own =
          isOnCells ? GetPatchValues(entries, surface, kind->Type, *values)
                    : cont::Gather(*values, surface.Points);
      own ? AddFileField(*block, MakeFoamField(name, place, *own, units))
          : leave(" on the patch " + Quoted(surface.Patch.Whole));
    }
  });
}

std::optional<DataSet> ReadFoamCloud(const FoamPath& folder, const std::vector<std::string>& names,
                                     FoamMesh& mesh) {
  const std::string cloud = Quoted(folder.Path.filename().string());
  const UnknownArrayHandle places = ReadFoamPositions(folder, mesh);
  const Id count = places.GetNumberOfValues();
  if (count == 0) return {};
  std::vector<Id> offsets(AsSize(count) + 1);
  std::iota(offsets.begin(), offsets.end(), 0);
  ListsBuilder vertices{offsets, {offsets.begin(), offsets.end() - 1}};
  DataSet particles = MakePolygonal(places, {vertices.Finish(), Lists(), Lists(), Lists()});
  for (const std::string& name : names) {
    if (name == "positions" || name == "coordinates") continue;
    const std::optional<FieldClass> kind = PeekFieldClass(folder / name);
    if (!kind || !kind->Place.empty()) {
      LeaveUnread(fmt::format("{} of the cloud {}", Quoted(name), cloud));
      continue;
    }
    const UnknownArrayHandle values = ReadFoamFile(
        folder / name, [&](FoamFile& file) { return file.List(kind->Type).Expand(count, "particles"); });
    AddFileField(particles, MakeFoamField(name, Association::Points, values));
  }
  return particles;
}

}  // namespace vizlet::converters::detail
