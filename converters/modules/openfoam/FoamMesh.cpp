#include "converters/modules/openfoam/FoamMesh.h"

#include <algorithm>

#include <vizlet/cont/MapFields.h>

#include "converters/build/Polygonal.h"
#include "converters/modules/openfoam/FoamDictionary.h"

namespace vizlet::converters::detail {
namespace {

using FoamLabelArray = cont::ArrayHandle<Int32>;

FoamPatch MakePatch(const FoamEntry& entry) {
  const auto count = [&](std::string_view key) {
    Int32 value = -1;
    if (!ParseNumber(entry.GetWord(key), value) || value < 0)
      Fail("the patch {} has no valid {}", Quoted(entry.Key), key);
    return value;
  };
  const std::string type = entry.GetWord("type");
  const bool isSeam = type == "processor" || type == "processorCyclic";
  const bool isBetween = isSeam || type == "nonConformalProcessorCyclic";
  FoamPatch patch{entry.Key,
                  type,
                  {type},
                  isBetween ? entry.GetWord("referPatch") : entry.Key,
                  isSeam ? count("neighbProcNo") : -1,
                  count("startFace"),
                  count("nFaces")};
  if (const FoamEntry* groups = entry.Find("inGroups")) {
    for (const FoamToken& token : groups->Tokens) patch.Groups.push_back(token.Text);
  }
  return patch;
}

/// A list whose length nothing else gives, and which therefore may not be one repeated value.
UnknownArrayHandle ReadWholeList(FoamFile& file, const FoamType& type) {
  const FoamList list = file.List(type);
  if (list.Values.GetNumberOfValues() != list.Count) Fail("all its {} values are the same", list.Count);
  return list.Values;
}

void CheckLabels(std::span<const Int32> labels, Id limit, std::string_view item) {
  UInt32 greatest = 0;
  for (const Int32 label : labels) greatest = std::max(greatest, static_cast<UInt32>(label));
  if (!labels.empty() && greatest >= limit)
    Fail("it names {} {}, but there can be only {}, numbered from 0", item, static_cast<Int32>(greatest),
         limit);
}

std::pair<FoamLabelArray, FoamLabelArray> ReadFaceLists(FoamFile& file) {
  if (file.GetClass() == "faceCompactList") {
    const FoamLabelArray offsets = ReadWholeList(file, FoamLabels).GetComponents<Int32>();
    return {offsets, ReadWholeList(file, FoamLabels).GetComponents<Int32>()};
  }
  const Id count = file.Count(8);
  if (file.Peek() != '(') file.Expect('(');
  std::vector<Int32> offsets, points;
  file.LabelLists(count, offsets, points);
  return {cont::make_ArrayHandleMove(std::move(offsets)), cont::make_ArrayHandleMove(std::move(points))};
}

void CheckFaceLists(std::span<const Int32> offsets, std::span<const Int32> points, Id pointCount) {
  if (offsets.empty() ? !points.empty() : offsets[0] != 0 || offsets.back() != std::ssize(points))
    Fail("its offsets do not span its {} labels", points.size());
  const auto small = std::ranges::adjacent_find(offsets, [](Id first, Id next) { return next - first < 3; });
  if (small != offsets.end()) Fail("face {} has fewer than 3 points", small - offsets.begin());
  CheckLabels(points, pointCount, "point");
}

/// `localIds` has -1 for each point of the volume, before and after.
FoamSurface CutSurface(const FoamPatch& patch, const MeshFaces& faces, std::vector<Int32>& localIds) {
  ListsBuilder local;
  std::vector<Id> points, cells;
  for (Id face = patch.Start; face < patch.Start + patch.Count; ++face) {
    for (const Int32 point : faces.GetFace(face)) {
      Int32& id = localIds[AsSize(point)];
      if (id < 0) {
        id = static_cast<Int32>(points.size());
        points.push_back(point);
      }
      local.Items.push_back(id);
    }
    local.EndList();
    cells.push_back(faces.Owners[AsSize(face)]);
  }
  for (const Id point : points) localIds[AsSize(point)] = -1;
  return {patch,
          local.Finish(),
          cont::make_ArrayHandleMove(std::move(points)),
          cont::make_ArrayHandleMove(std::move(cells)),
          {}};
}

void CheckPatches(const std::vector<FoamPatch>& patches, Id innerFaces, Id faces) {
  Id next = innerFaces;
  for (const FoamPatch& patch : patches) {
    if (patch.Count > 0 && patch.Start != next)
      Fail("the patch {} starts at face {}, but the faces before it end at {}", Quoted(patch.Name),
           patch.Start, next);
    next += patch.Count;
  }
  if (next != faces) Fail("its patches end at face {}, but there are {} faces", next, faces);
}

FoamMesh ReadTopology(const FoamMeshPlaces& places, Id pointCount) {
  const FoamFaceLists lists(places.Faces, pointCount);
  const MeshFaces& faces = lists.Faces;
  const FoamPath boundary = places.Boundary / "boundary";
  const std::vector<FoamPatch> patches = ReadFoamPatches(boundary);
  InContext(boundary.Locate(),
            [&] { CheckPatches(patches, std::ssize(faces.Neighbours), std::ssize(faces.Owners)); });
  FoamMesh mesh;
  mesh.Volume.SetCellSet(
      InContext(places.Faces.Path, [&] { return BuildCellsOfFaces(faces, pointCount, lists.Cells); }));
  std::vector<Int32> localIds(AsSize(pointCount), -1);
  for (const FoamPatch& patch : patches) {
    mesh.LastNeighbour = std::max(mesh.LastNeighbour, patch.Neighbour);
    if (patch.Count > 0 && !patch.Whole.empty()) mesh.Surfaces.push_back(CutSurface(patch, faces, localIds));
  }
  return mesh;
}

}  // namespace

FoamFaceLists::FoamFaceLists(const FoamPath& folder, Id pointCount) {
  ReadFoamFile(folder / "faces", [&](FoamFile& file) {
    std::tie(Arrays[0], Arrays[1]) = ReadFaceLists(file);
    Faces.Offsets = Arrays[0].ReadSpan();
    Faces.Points = Arrays[1].ReadSpan();
    CheckFaceLists(Faces.Offsets, Faces.Points, pointCount);
  });
  const Id count = std::max<Id>(std::ssize(Faces.Offsets) - 1, 0);
  ReadFoamFile(folder / "owner", [&](FoamFile& file) {
    Arrays[2] = file.List(FoamLabels).Expand(count, "faces").GetComponents<Int32>();
    CheckLabels(Faces.Owners = Arrays[2].ReadSpan(), count, "cell");
  });
  ReadFoamFile(folder / "neighbour", [&](FoamFile& file) {
    const FoamList list = file.List(FoamLabels);
    Arrays[3] = list.Expand(std::min(list.Count, count), "faces").GetComponents<Int32>();
    Faces.Neighbours = Arrays[3].ReadSpan();
    // Early versions give each boundary face the neighbour -1.
    while (!Faces.Neighbours.empty() && Faces.Neighbours.back() == -1)
      Faces.Neighbours = Faces.Neighbours.first(Faces.Neighbours.size() - 1);
    CheckLabels(Faces.Neighbours, count, "cell");
  });
  for (const std::span<const Int32> cells : {Faces.Owners, Faces.Neighbours}) {
    for (const Id cell : cells) Cells = std::max(Cells, cell + 1);
  }
}

std::vector<FoamPatch> ReadFoamPatches(const FoamPath& boundary) {
  return ReadFoamFile(boundary, [&](FoamFile& file) {
    const Id count = file.Peek() == '(' ? -1 : file.Count(1);
    file.Expect('(');
    const std::filesystem::path folder = boundary.Path.parent_path();
    const std::optional<FoamEntry> entries = ReadFoamDictionary(file, ')', folder, folder / ".." / "..");
    if (!entries) Fail("it has directives that only OpenFOAM can evaluate");
    if (count >= 0 && count != std::ssize(entries->Entries))
      Fail("it announces {} patches, but has {}", count, entries->Entries.size());
    std::vector<FoamPatch> patches;
    for (const FoamEntry& entry : entries->Entries) patches.push_back(MakePatch(entry));
    return patches;
  });
}

void FoamMesh::Update(const FoamMeshPlaces& places) {
  const bool keepsCells =
      places.Faces.Path == Places.Faces.Path && places.Boundary.Path == Places.Boundary.Path;
  if (keepsCells && places.Points.Path == Places.Points.Path) return;
  const UnknownArrayHandle points = ReadFoamFile(places.Points / "points", [&](FoamFile& file) {
    if (!keepsCells) return ReadWholeList(file, FoamVectors);
    return file.List(FoamVectors).Expand(Volume.GetNumberOfPoints(), "points of the mesh");
  });
  if (!keepsCells) *this = ReadTopology(places, points.GetNumberOfValues());
  Volume.AddCoordinateSystem(PointsName, points);
  for (FoamSurface& surface : Surfaces)
    surface.Mesh =
        MakePolygonal(cont::Gather(points, surface.Points), {Lists(), Lists(), surface.Faces, Lists()});
  Places = places;
}

}  // namespace vizlet::converters::detail
