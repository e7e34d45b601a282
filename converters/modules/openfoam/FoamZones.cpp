#include "converters/modules/openfoam/FoamZones.h"

#include <algorithm>

#include <vizlet/cont/MapFields.h>
#include <vizlet/cont/detail/UnreadNotes.h>

#include "converters/build/Unread.h"
#include "converters/modules/common/SolverFields.h"
#include "converters/modules/common/Wanted.h"
#include "converters/modules/common/WholeNumbers.h"
#include "converters/modules/openfoam/FoamDictionary.h"

namespace vizlet::converters::detail {
namespace {

constexpr std::pair<const char*, Association> ZoneKinds[] = {{"cell", Association::Cells},
                                                             {"point", Association::Points}};

void LeaveZonesUnread(std::string_view kind) {
  LeaveUnread(fmt::format("the {} zones{}", kind, cont::detail::OfOriginalMesh));
}

/// The entries of a file such as `cellZones`. There are none if it is missing or has too many.
std::vector<FoamEntry> ReadZoneEntries(const FoamPath& folder, std::string_view kind) {
  const FoamPath path = folder / fmt::format("{}Zones", kind);
  if (!path.IsFile()) return {};
  return ReadFoamFile(path, [&](FoamFile& file) -> std::vector<FoamEntry> {
    if (file.Peek() != '(' && file.Count(1) == 0) return {};
    file.Expect('(');
    const std::optional<FoamEntry> zones = ReadFoamDictionary(file, ')', folder.Path, folder.Path / "../..");
    if (zones && zones->Entries.size() <= MostGroupFields) return zones->Entries;
    LeaveZonesUnread(kind);
    return {};
  });
}

/// A list without its type, as an empty or a short one may be, comes as words.
std::vector<UInt8> FlagMembers(const FoamEntry& zone, std::string_view kind, Id count) {
  const FoamEntry* const labels = zone.Find(fmt::format("{}Labels", kind));
  if (labels == nullptr) Fail("the {} zone {} has no {}Labels", kind, Quoted(zone.Key), kind);
  std::vector<UInt8> flags(AsSize(count));
  const auto flag = [&](Int32 label) {
    if (label < 0 || label >= count)
      Fail("the zone {} has {} {}, but there are only {}, numbered from 0", Quoted(zone.Key), kind, label,
           count);
    flags[AsSize(label)] = 1;
  };
  bool isInside = false;
  for (const FoamToken& token : labels->Tokens) {
    if (token.List) {
      const auto members = AsWholeNumbers<Int32>(token.List->Values);
      std::ranges::for_each(members.ReadSpan(), flag);
    } else if (token.Text.find_first_of("({})") == 0) {
      isInside = !isInside;
    } else if (Int32 label = 0; isInside) {
      if (!ParseNumber(token.Text, label))
        Fail("the {} zone {} has the label {}", kind, Quoted(zone.Key), Quoted(token.Text));
      flag(label);
    }
  }
  return flags;
}

}  // namespace

std::vector<Field> DeclareFoamZones(const FoamPath& folder) {
  std::vector<Field> fields;
  for (const auto& [kind, place] : ZoneKinds) {
    std::ranges::transform(ReadZoneEntries(folder, kind), std::back_inserter(fields),
                           [at = place](const FoamEntry& zone) { return MakeGroupField(zone.Key, at); });
  }
  return fields;
}

void AddFoamZones(FoamMesh& mesh, const DataRequest& request, FoamBlocks& blocks) {
  const FoamPath& folder = mesh.Places.Faces;
  if (!mesh.Zones) {
    std::vector<Field> fields;
    mesh.UnreadZones =
        WithUnread([&] {
          for (const auto& [kind, place] : ZoneKinds) {
            const Id count = place == Association::Cells ? mesh.Volume.GetNumberOfCells()
                                                         : mesh.Volume.GetNumberOfPoints();
            for (const FoamEntry& zone : ReadZoneEntries(folder, kind))
              fields.push_back(MakeGroupField(zone.Key, place, FlagMembers(zone, kind, count)));
          }
          const FoamPath faces = folder / "faceZones";
          if (faces.IsFile() && ReadFoamFile(faces, [](FoamFile& file) { return file.Peek() != '0'; }))
            LeaveZonesUnread("face");
          return DataTree();
        }).Unread;
    mesh.Zones = fields;
  }
  std::ranges::for_each(mesh.UnreadZones, LeaveUnread);
  for (const Field& field : *mesh.Zones) {
    if (!WantsFieldNamed(request, field.GetName())) continue;
    AddFileField(blocks.Volume, field);
    for (std::size_t index = 0; const FoamSurface& surface : mesh.Surfaces) {
      if (std::optional<DataSet>& block = blocks.Surfaces[index++])
        AddFileField(*block, field.WithData(cont::Gather(
                                 field.GetData(), field.IsCellField() ? surface.Cells : surface.Points)));
    }
  }
}

}  // namespace vizlet::converters::detail
