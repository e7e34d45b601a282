#include "curved/CurvedCut.h"

#include <numeric>

#include "common/Limits.h"
#include "curved/Refine.h"
#include "curved/Shapes.h"
#include "curved/Thin.h"

namespace vizlet::cut {
namespace {

using cont::ArrayHandle;
using cont::DataSet;

/// Reads a gauge on a mesh, with the levels as its type holds them.
class Reading {
public:
  Reading(const Levels& levels, const DataSet& mesh) : Reading(levels.At, levels.Measure(mesh)) {}

  Float64 Get(Id point) const { return values_.Get(point); }
  /// Whether a level lies within the range or, unless `strictly`, at one of its ends.
  bool Meets(const Range& range, bool strictly) const {
    const auto next = strictly ? std::ranges::upper_bound(levels_, range.Min)
                               : std::ranges::lower_bound(levels_, range.Min);
    return next != levels_.end() && (strictly ? *next < range.Max : *next <= range.Max);
  }

private:
  Reading(std::vector<Float64> levels, const cont::UnknownArrayHandle& values)
      : array_(values), values_(array_.ReadPortal()), levels_(std::move(levels)) {
    for (Float64& level : levels_) level = cont::RoundLike(values.GetComponentType(), level);
    std::ranges::sort(levels_);
  }

  cont::ArrayHandleAnyNumbers array_;
  exec::ArrayPortalAnyNumbers values_;
  std::vector<Float64> levels_;
};

/// The nodes of the curved cells that a level reaches, cell by cell.
std::vector<Site> ListNodeSites(const DataSet& mesh, const std::vector<Levels>& levels) {
  const CurvedShapes shapes(mesh);
  const auto isReached = cont::AllocateArrayHandle<bool>(mesh.GetNumberOfCells(), false);
  for (const Levels& own : levels) {
    const Reading reading(own, mesh);
    cont::ForEachRange(mesh.GetNumberOfCells(),
                       [&, reached = isReached.WriteSpan().data()](Id begin, Id end) {
                         for (Id cell = begin; cell < end; ++cell) {
                           if (!shapes.IsCurved(cell)) continue;
                           Range range;
                           for (const Id node : shapes.GetParts(cell).Points)
                             range.Include(reading.Get(node));
                           reached[cell] = reached[cell] || reading.Meets(range, false);
                         }
                       });
  }
  std::vector<Site> sites;
  const ArrayHandle<Id> reached = cont::ListTrue(isReached);
  for (const Id index : reached.ReadSpan()) {
    const exec::CurvedCell cell = shapes.Get(index);
    for (IdComponent node = 0; node < cell.Basis.NodeCount; ++node)
      sites.push_back({cell.Points[node], {index, cell.Basis.GetNodePlace(node)}});
  }
  return sites;
}

/// The cells of the sites that are too thin for so many steps or, with none, for the parts between their
/// nodes.
std::vector<Id> ListThinCells(const DataSet& mesh, const std::vector<Site>& sites, std::optional<Id> steps) {
  const CurvedShapes shapes(mesh);
  std::vector<Id> thin;
  for (std::size_t i = 0; i < sites.size(); ++i) {
    const Id index = sites[i].Place.Cell;
    if (i > 0 && index == sites[i - 1].Place.Cell) continue;
    const exec::CurvedCell cell = shapes.Get(index);
    if (IsTooThin(cell, steps.value_or(cell.Basis.Degrees[0]))) thin.push_back(index);
  }
  return thin;
}

/// Whether a level passes between the sites of a cell. They come cell by cell.
bool CrossesSites(const std::vector<Site>& sites, const Reading& reading) {
  Range range;
  for (std::size_t i = 0; i < sites.size(); ++i) {
    if (i > 0 && sites[i].Place.Cell != sites[i - 1].Place.Cell) range = {};
    range.Include(reading.Get(sites[i].Point));
    if (reading.Meets(range, true)) return true;
  }
  return false;
}

/// How far from `from` towards `to` a cell's field has the level, by Newton's method within a shrinking
/// bracket. It is `guess` if the ends do not lie on both sides.
Float64 FindRoot(const exec::CurvedCell& cell, const exec::ArrayPortalAnyNumbers& values, Float64 level,
                 const Vec3f_64& from, const Vec3f_64& to, Float64 guess) {
  const Float64 start = EvaluateIn(cell, values, from)[0] - level;
  if (!(start * (EvaluateIn(cell, values, to)[0] - level) < 0)) return guess;
  Range bracket(0, 1);
  for (int round = 0; round < 60; ++round) {
    const Vec2f_64 found = EvaluateIn(cell, values, from + (to - from) * guess, to - from);
    const Float64 step = (level - found[0]) / found[1];
    if (found[0] == level || Abs(step) < 1e-15) break;
    ((found[0] < level) == (start < 0) ? bracket.Min : bracket.Max) = guess;
    if (bracket.Length() < 1e-15) break;
    guess = guess + step > bracket.Min && guess + step < bracket.Max ? guess + step : bracket.Center();
  }
  return guess;
}

/// The sites of both ends of an edge, in each cell that has both. A collapsed cell has a point at several.
std::vector<std::pair<cont::CellPlace, Vec3f_64>> FindEdgeSites(const std::vector<Site>& sites,
                                                                const cont::EdgePoint& edge) {
  std::vector<std::pair<cont::CellPlace, Vec3f_64>> found;
  const auto ends = FindRun(sites, edge.To, &Site::Point);
  const auto getCell = [](const Site& site) { return site.Place.Cell; };
  for (const Site& from : FindRun(sites, edge.From, &Site::Point)) {
    for (const Site& to : FindRun(ends, from.Place.Cell, getCell)) {
      if (found.empty() || found.back().first.Cell != from.Place.Cell) {
        found.emplace_back(from.Place, to.Place.At);
      } else if (MagnitudeSquared(to.Place.At - from.Place.At) <
                 MagnitudeSquared(found.back().second - found.back().first.At)) {
        found.back() = {from.Place, to.Place.At};
      }
    }
  }
  return found;
}

/// Gives each point that has a site the position and the fields that `curved` has at its first.
void MoveToSites(const DataSet& curved, const std::vector<Site>& sites, const std::string& exact,
                 DataSet& output) {
  const Id count = output.GetNumberOfPoints();
  const auto sources = cont::AllocateArrayHandle<Id>(count);
  Id* const source = sources.WriteSpan().data();
  std::iota(source, source + count, Id{0});
  std::vector<cont::CellPlace> places;
  for (const Site& site : sites) {
    if (source[site.Point] >= count) continue;
    source[site.Point] = count + std::ssize(places);
    places.push_back(site.Place);
  }
  const DataSet moved = cont::MakeCurvedPoints(curved, cont::make_ArrayHandleMove(std::move(places)));
  const auto merge = [&](const cont::UnknownArrayHandle& old, const cont::UnknownArrayHandle& placed) {
    return cont::Gather(cont::Concatenate(std::array{old, placed}), sources);
  };
  output.AddCoordinateSystem(
      output.GetCoordinateSystem().GetName(),
      merge(output.GetCoordinateSystem().GetData(), moved.GetCoordinateSystem().GetData()));
  for (const cont::Field& field : curved.GetFields()) {
    const std::string& name = field.GetName();
    if (!field.IsPointField() || name == exact || !output.HasPointField(name) || field.HoldsLabels())
      continue;
    const cont::Field& old = output.GetPointField(name);
    output.AddField(old.WithData(merge(old.GetData(), moved.GetPointField(name).GetData())));
  }
}

}  // namespace

CurvedCut::CurvedCut(const DataSet& leaf, const DataSet& mesh, const std::vector<Levels>& levels,
                     const std::function<DataSet(const DataSet&)>& narrow)
    : hasCurves_(cont::HasCurvedCells(mesh)) {
  if (!hasCurves_) {
    mesh_ = narrow(mesh);
    return;
  }
  // How finely a mesh is divided depends on all its cells, and only a small one is.
  const bool isSmall = CanRefine(mesh, comm::CountWhole(leaf, cont::Field::Association::Cells));
  if (isSmall) comm::AskForWhole(leaf);
  std::optional<Refined> refined = isSmall ? Refine(mesh, levels) : std::nullopt;
  if (refined) {
    curved_ = mesh;
    mesh_ = refined->Mesh;
    sites_ = std::move(refined->Sites);
  } else {
    mesh_ = curved_ = narrow(cont::CompleteCurvedCells(mesh));
    sites_ = ListNodeSites(mesh_, levels);
  }
  misses_ = isSmall && std::ranges::none_of(levels, [&](const Levels& own) {
              return CrossesSites(sites_, Reading(own, mesh_));
            });
  if (misses_) sites_.clear();
  if (refined) {
    const std::vector<Id> thin = ListThinCells(curved_, sites_, refined->Steps);
    std::erase_if(sites_,
                  [&](const Site& site) { return std::ranges::binary_search(thin, site.Place.Cell); });
  } else {
    flattened_ = ListThinCells(curved_, sites_, std::nullopt);
    mesh_ = curved_ = FlattenTetrahedra(curved_, flattened_);
    if (!flattened_.empty()) sites_ = ListNodeSites(mesh_, levels);
  }
  std::ranges::stable_sort(sites_, {}, &Site::Point);
}

std::vector<Site> CurvedCut::Place(const std::vector<Crossings>& crossings, Id first,
                                   const std::string& exact, DataSet& output) const {
  std::vector<Site> placed;
  if (sites_.empty()) return placed;
  const CurvedShapes shapes(curved_);
  for (const Crossings& own : crossings) {
    const cont::ArrayHandleAnyNumbers numbers(own.Measure(curved_));
    const cont::Chunks chunks(own.Points.GetNumberOfValues(), 256);
    std::vector<std::vector<Site>> ofChunks(static_cast<std::size_t>(chunks.GetNumberOfChunks()));
    cont::ForEachTask(chunks.GetNumberOfChunks(), [&, values = numbers.ReadPortal(),
                                                   edges = own.Points.ReadSpan().data()](Id chunk) {
      for (Id i = chunks.Begin(chunk); i < chunks.End(chunk); ++i) {
        if (edges[i].Weight == 0 || edges[i].Weight == 1) continue;
        std::optional<Float64> weight;
        for (const auto& [from, to] : FindEdgeSites(sites_, edges[i])) {
          if (!weight)
            weight = FindRoot(shapes.Get(from.Cell), values, own.Level, from.At, to, edges[i].Weight);
          ofChunks[static_cast<std::size_t>(chunk)].push_back(
              {first + i, {from.Cell, from.At + (to - from.At) * *weight}});
        }
      }
    });
    for (const std::vector<Site>& found : ofChunks) placed.insert(placed.end(), found.begin(), found.end());
    first += chunks.Count;
  }
  if (!placed.empty()) MoveToSites(curved_, placed, exact, output);
  return placed;
}

void CurvedCut::Follow(const ArrayHandle<Id>& kept, const std::vector<Site>& added) {
  if (sites_.empty()) return;
  const std::span<const Id> old = kept.ReadSpan();
  std::vector<Site> sites;
  for (const Site& site : sites_) {
    const auto found = std::ranges::lower_bound(old, site.Point);
    if (found != old.end() && *found == site.Point) sites.push_back({found - old.begin(), site.Place});
  }
  sites.insert(sites.end(), added.begin(), added.end());
  sites_ = std::move(sites);
}

Id CountCurvedLayers(const cont::DataTree& input, const plugin::Arguments&) {
  return comm::AllReduce(std::ranges::any_of(input.GetLeaves(), cont::HasCurvedCells), std::logical_or<>{})
             ? 1
             : 0;
}

}  // namespace vizlet::cut
