#include "Filters.h"
#include "common/Cells.h"
#include "contour/AlongFaces.h"
#include "curved/CurvedCut.h"

namespace vizlet::cut {
namespace {

using cont::DataSet;

/// A plane crosses a straight row of points once at most, so bisection finds the sides of all of them.
struct ClassifyRow : worklet::WorkletMapField {
  using ControlSignature = void(FieldIn rows, WholeArrayIn points, WholeArrayOut words, FieldOut hasTie);

  PlaneDistance Plane;
  Id3 Size;
  Id WordsPerRow;
  bool TiesAreAbove;

  VIZLET_EXEC void operator()(Id row, const auto& points, const auto& words, bool& hasTie) const {
    hasTie = false;
    const Id j = row % Size[1];
    const Id k = row / Size[1];
    const auto isAbove = [&](Id i) {
      const Float64 distance = Plane(points.Get(row * Size[0] + i, {i, j, k}));
      hasTie = hasTie || distance == 0;
      return distance > 0 || (TiesAreAbove && distance == 0);
    };
    const bool startsAbove = isAbove(0);
    Id change = isAbove(Size[0] - 1) == startsAbove ? Size[0] : Size[0] - 1;
    for (Id same = 0; change < Size[0] && same + 1 < change;) {
      const Id middle = (same + change) / 2;
      (isAbove(middle) == startsAbove ? same : change) = middle;
    }
    for (Id word = 0; word < WordsPerRow; ++word) {
      const auto before = [word](Id end) {
        const Id count = end - 64 * word;
        return count <= 0 ? 0 : count >= 64 ? ~UInt64{0} : (UInt64{1} << count) - 1;
      };
      words.Set(row * WordsPerRow + word, startsAbove ? before(change) : before(Size[0]) & ~before(change));
    }
  }
};

LevelSet FindPlane(const DataSet& mesh, const PlaneDistance& plane, cont::Tie tie, bool keepsSources) {
  const cont::CoordinateSystem& points = mesh.GetCoordinateSystem();
  const bool hasPointFields =
      keepsSources || std::ranges::any_of(mesh.GetFields(), &cont::Field::IsPointField);
  if (!IsVolumeGrid(mesh) || points.GetKind() == cont::CoordinatesKind::Explicit)
    return FindLevel(MakeJob(mesh, Measure(plane, mesh), 0, tie), hasPointFields);
  const Id3 size = mesh.GetCellSet().GetExtent().PointDimensions;
  Job job{.Mesh = mesh, .Values = {}, .Plane = plane, .Sides = {}};
  job.Sides.WordsPerRow = (size[0] + 63) / 64;
  job.Sides.Words.Allocate(size[1] * size[2] * job.Sides.WordsPerRow);
  cont::ArrayHandle<bool> hasTie;
  cont::Invoker{}(ClassifyRow{{}, plane, size, job.Sides.WordsPerRow, tie == cont::Tie::Above},
                  cont::ArrayHandleIndex(size[1] * size[2]), points.GetPoints(), job.Sides.Words, hasTie);
  job.Sides.HasNanOrTie = cont::ListTrue(hasTie).GetNumberOfValues() > 0;
  return FindLevel(job, hasPointFields);
}

/// A plane that is the same for a normal and its opposite, so that both take a face from the same cell.
struct Knife {
  /// Its normal's largest component is negative. Level sets face the other way, where distances fall.
  plugin::Plane Plane;
  std::vector<Float64> Offsets;
  /// Whether they must then be turned over, to face along the normal that was given.
  bool TurnsOver;

  explicit Knife(const plugin::Arguments& arguments) : Plane(arguments.GetPlane("plane")) {
    const Vec3f_64 size = Abs(Plane.Normal);
    TurnsOver = Plane.Normal[size[0] >= Max(size[1], size[2]) ? 0 : size[1] >= size[2] ? 1 : 2] < 0;
    if (!TurnsOver) Plane.Normal = -Plane.Normal;
    for (const Float64 offset : arguments.GetList("offsets")) {
      if (std::ranges::count(Offsets, Match(offset)) == 0) Offsets.push_back(Match(offset));
    }
    if (Offsets.empty()) Offsets = {0};
  }

  /// An offset along one of the two normals as one along the other.
  Float64 Match(Float64 offset) const { return TurnsOver ? offset : -offset; }

  Gauge GetGauge() const {
    return [plane = Plane](const DataSet& mesh) {
      return Measure(PlaneDistance(plane, mesh.GetCoordinateSystem()), mesh.GetCoordinateSystem());
    };
  }
};

/// A whole box of cells has a wall in the plane only where it has no cell behind it.
bool IsOneBox(const std::vector<DataSet>& meshes) {
  return meshes.size() == 1 && !meshes[0].HasField(cont::GhostFieldName) &&
         (meshes[0].GetNumberOfCells() == 0 ||
          (meshes[0].GetCellSet().GetKind() == cont::CellSetKind::Structured &&
           meshes[0].GetCoordinateSystem().GetKind() != cont::CoordinatesKind::Explicit));
}

/// A collective that gives the plane at `offset` in each of the meshes.
std::vector<Section> FindSections(const std::vector<DataSet>& meshes, const std::vector<CurvedCut>& curves,
                                  const Knife& knife, Float64 offset, const plugin::Arguments& arguments) {
  const auto find = [&](std::size_t mesh, cont::Tie tie) {
    return FindPlane(meshes[mesh], {knife.Plane, meshes[mesh].GetCoordinateSystem(), offset}, tie,
                     curves[mesh].HasCurves());
  };
  std::vector<Section> sections;
  // The points that were found, the meshes that touch the plane, and the ranks that have more than a box.
  Id3 counts(0, 0, IsOneBox(meshes) ? 0 : 1);
  for (std::size_t mesh = 0; mesh < meshes.size(); ++mesh) {
    const LevelSet& set = sections.emplace_back(Section{find(mesh, cont::Tie::Below)}).Set;
    counts += Id3(set.Points.GetNumberOfValues(), set.MayHaveTies ? 1 : 0, 0);
  }
  counts = comm::AllReduce(counts, std::plus<>{});
  if (counts[1] > 0 && (counts[0] == 0 || counts[2] > 0)) {
    std::vector<LevelSet> fronts(meshes.size());
    Id found = 0;
    for (std::size_t mesh = 0; mesh < meshes.size(); ++mesh) {
      if (!sections[mesh].Set.MayHaveTies) continue;
      fronts[mesh] = find(mesh, cont::Tie::Above);
      found += fronts[mesh].Points.GetNumberOfValues();
      if (counts[0] == 0) sections[mesh].Set = fronts[mesh];
    }
    if (counts[0] > 0) AddUncoveredFaces(meshes, fronts, knife.Plane.Normal, sections);
    counts[0] += comm::AllReduce(found, std::plus<>{});
  }
  if (counts[0] == 0) {
    arguments.Note("the plane" + (offset == 0 ? "" : " at the offset " + FormatNumber(knife.Match(offset))) +
                   " cuts no cell");
  }
  return sections;
}

/// The sections of a leaf, one for each offset, as one mesh.
DataSet JoinSections(std::vector<Section> sections, const DataSet& leaf, const CurvedCut& curves,
                     const Knife& knife) {
  const bool isSheet = IsSheet(leaf);
  const auto assemble = [&](std::vector<LevelSet> sets, const DataSet& source) {
    for (LevelSet& set : sets) {
      if (knife.TurnsOver) TurnOver(set);
      if (isSheet) DirectLines(set, curves.GetMesh(), leaf);
    }
    DataSet part = Assemble(sets, source, nullptr);
    if (isSheet) part.AddField(JoinLineNormals(sets));
    return part;
  };
  std::vector<DataSet> parts(1);
  std::vector<LevelSet> sets;
  std::vector<Crossings> crossings;
  for (Section& section : sections) {
    crossings.push_back({knife.GetGauge(), knife.Offsets[sets.size()], section.Set.PointSources});
    sets.push_back(std::move(section.Set));
    if (section.Parts) parts.push_back(assemble({section.Parts->Set}, section.Parts->Stage));
  }
  parts[0] = assemble(std::move(sets), curves.GetMesh());
  curves.Place(crossings, 0, {}, parts[0]);
  return parts.size() == 1 ? parts[0] : cont::AsPolygonal(cont::Append(parts));
}

cont::DataTree Slice(const cont::DataTree& given, const plugin::Arguments& arguments) {
  const cont::DataTree input = given.MapLeaves([](const DataSet& leaf) { return comm::WithOrigins(leaf); });
  std::vector<DataSet> meshes = input.GetLeaves();
  std::erase_if(meshes, [](const DataSet& leaf) { return leaf.IsTable(); });
  const Knife knife(arguments);
  const auto narrow = [&](const DataSet& all) {
    return cont::KeepCellsNearPlanes(all, knife.Plane.Origin, GetUnitNormal(knife.Plane), knife.Offsets);
  };
  std::vector<CurvedCut> curves;
  curves.reserve(meshes.size());
  for (DataSet& mesh : meshes)
    mesh = curves.emplace_back(mesh, mesh, std::vector<Levels>{{knife.GetGauge(), knife.Offsets}}, narrow)
               .GetMesh();
  std::vector<std::vector<Section>> sectionsOfMesh(meshes.size());
  for (const Float64 offset : knife.Offsets) {
    for (std::size_t mesh = 0; Section & section : FindSections(meshes, curves, knife, offset, arguments))
      sectionsOfMesh[mesh++].push_back(std::move(section));
  }
  std::size_t next = 0;
  return input.MapLeaves([&](const DataSet& leaf) {
    if (leaf.IsTable()) return leaf;
    DataSet output = JoinSections(std::exchange(sectionsOfMesh[next], {}), leaf, curves[next], knife);
    ++next;
    if (arguments.GetFlag("normals")) {
      const Vec3f_32 normal = GetUnitNormal(arguments.GetPlane("plane"));
      output.AddField(NameNormals(cont::AllocateArrayHandle<Vec3f_32>(output.GetNumberOfPoints(), normal)));
    }
    return output;
  });
}

}  // namespace

plugin::Filter SliceFilter() {
  return {.Name = "slice",
          .Summary = "Cuts with planes: surfaces in 3D cells, lines in 2D cells.",
          .Parameters = {plugin::PlaneParameter("plane", "The plane to cut with."),
                         plugin::ListParameter(
                             "offsets", {0},
                             "Gives a parallel plane at each of these distances along the normal."),
                         plugin::FlagParameter("normals", false,
                                               "Adds the plane's normal as the point field \"normals\".")},
          .RunOnTree = Slice,
          .CountGhostLayers = CountCurvedLayers,
          .NeedsMesh = true,
          .Keywords = {"section", "cross-section", "cut", "cutting plane"},
          .OnEachSlab = plugin::SlabResult::CutCells};
}

}  // namespace vizlet::cut
