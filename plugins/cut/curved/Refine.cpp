#include "curved/Refine.h"

#include <map>

#include "curved/Filling.h"
#include "curved/Shapes.h"
#include "curved/Thin.h"

namespace vizlet::cut {
namespace {

using cont::DataSet;

constexpr Float64 MostRefinedCells = 1 << 16;
constexpr Id MostSteps = 64;
/// The errors that are let pass: as a share of the cells' size, and on average of a gauge's range.
constexpr Float64 SizeTolerance = 2e-3;
constexpr Float64 GaugeTolerance = 5e-3;

bool CanAfford(Id cellCount, IdComponent dimension, Id steps) {
  return steps <= MostSteps &&
         static_cast<Float64>(cellCount) * Pow(static_cast<Float64>(steps), Float64(dimension)) <=
             MostRefinedCells;
}

/// A cell's size as the sum of its filling's, in which those that fold count too.
Float64 MeasureFilling(const exec::CurvedCell& cell, const Filling& filling) {
  std::vector<Vec3f_64> places(filling.Places.size());
  std::ranges::transform(filling.Places, places.begin(),
                         [&](const Vec3f_64& at) { return cell.GetFrame(at).Offset; });
  Float64 size = 0;
  for (const Filling::Cell& part : filling.Cells) {
    Vec<Vec3f_64, 8> corners(Vec3f_64(0));
    IdComponent count = 0;
    for (const std::size_t corner : part.Corners) corners[count++] = places[corner];
    ErrorCode error = ErrorCode::Success;
    size += Abs(exec::CellMeasure<Float64>(count, corners, CellShapeTagGeneric(part.Shape), error));
  }
  return size;
}

/// How far a field is from straight in the middles of a cell's filling, on average.
Float64 MeasureBend(const exec::CurvedCell& cell, const Filling& filling,
                    const exec::ArrayPortalAnyNumbers& values) {
  std::vector<Float64> known(filling.Places.size());
  std::ranges::transform(filling.Places, known.begin(),
                         [&](const Vec3f_64& at) { return EvaluateIn(cell, values, at)[0]; });
  Float64 sum = 0;
  for (const Filling::Cell& part : filling.Cells) {
    Vec3f_64 middle(0);
    Float64 mean = 0;
    for (const std::size_t corner : part.Corners) {
      middle += filling.Places[corner] / static_cast<Float64>(part.Corners.size());
      mean += known[corner] / static_cast<Float64>(part.Corners.size());
    }
    sum += Abs(EvaluateIn(cell, values, middle)[0] - mean);
  }
  return sum / static_cast<Float64>(filling.Cells.size());
}

/// Whether fillings of so many steps have the cells' size. Their errors fall to a quarter at twice the steps.
bool KeepsSize(const CurvedShapes& shapes, const std::vector<Id>& cells, Id steps) {
  Fillings fillings;
  Float64 size = 0;
  Float64 error = 0;
  for (const Id index : cells) {
    const exec::CurvedCell cell = shapes.Get(index);
    const Float64 better = MeasureFilling(cell, fillings.Get(cell, 2 * steps));
    size += better;
    error += Abs(MeasureFilling(cell, fillings.Get(cell, steps)) - better) * 4 / 3;
  }
  return !(error > SizeTolerance * size);
}

bool KeepsGauge(const CurvedShapes& shapes, const std::vector<Id>& cells, Id steps,
                const cont::UnknownArrayHandle& gauge) {
  const cont::ArrayHandleAnyNumbers numbers(gauge);
  const exec::ArrayPortalAnyNumbers values = numbers.ReadPortal();
  Range range;
  for (Id point = 0; point < values.GetNumberOfValues(); ++point) {
    if (IsFinite(values.Get(point))) range.Include(values.Get(point));
  }
  Fillings fillings;
  Float64 sum = 0;
  for (const Id index : cells) {
    const exec::CurvedCell cell = shapes.Get(index);
    if (const Float64 bend = MeasureBend(cell, fillings.Get(cell, steps), values); IsFinite(bend))
      sum += bend;
  }
  return range.Length() == 0 || sum <= GaugeTolerance * range.Length() * static_cast<Float64>(cells.size());
}

/// Numbers the points of the fillings. Cells know a point that they share by the weights of their nodes
/// there.
class FillingPoints {
public:
  explicit FillingPoints(Id oldCount) : oldCount_(oldCount) {}

  Id Number(const exec::CurvedCell& cell, const cont::CellPlace& place) {
    std::map<Id, Float64> weights;
    cell.Basis.ForEachWeight(place.At, [&](IdComponent node, Float64 weight, const Vec3f_64&) {
      if (Abs(weight) > 1e-12) weights[cell.Points[node]] += weight;
    });
    if (weights.size() == 1) return weights.begin()->first;
    const Id next = oldCount_ + std::ssize(places_);
    if (cell.Basis.GetDepth(place.At) < 1e-9) {
      std::vector<std::pair<Id, Float64>> key;
      key.reserve(weights.size());
      // No power of two, which would put many weights just between two whole numbers.
      for (const auto& [point, weight] : weights) key.emplace_back(point, Round(weight * 12345678.9));
      if (const auto [entry, isNew] = shared_.emplace(std::move(key), next); !isNew) return entry->second;
    }
    places_.push_back(place);
    return next;
  }

  /// The mesh with the new points after its own.
  DataSet Join(const DataSet& mesh) const {
    DataSet added = cont::MakeCurvedPoints(mesh, cont::make_ArrayHandle(places_, CopyFlag::On));
    added.SetCellSet(cont::CellSetExplicit<>());
    return cont::Append(std::array{mesh, added});
  }

private:
  Id oldCount_;
  std::vector<cont::CellPlace> places_;
  std::map<std::vector<std::pair<Id, Float64>>, Id> shared_;
};

Refined Divide(const DataSet& mesh, const CurvedShapes& shapes, Id steps) {
  Refined refined{{}, {}, steps};
  Fillings fillings;
  FillingPoints points(mesh.GetNumberOfPoints());
  // Each curved cell's filling, and its first site.
  std::map<Id, std::pair<const Filling*, std::size_t>> filled;
  for (Id index = 0; index < mesh.GetNumberOfCells(); ++index) {
    if (!shapes.IsCurved(index)) continue;
    const exec::CurvedCell cell = shapes.Get(index);
    filled[index] = {&fillings.Get(cell, steps), refined.Sites.size()};
    for (const Vec3f_64& at : filled[index].first->Places)
      refined.Sites.push_back({points.Number(cell, {index, at}), {index, at}});
  }
  refined.Mesh = RewriteCells(points.Join(mesh), [&](Id index, auto& result) {
    if (!shapes.IsCurved(index)) return result.KeepCell();
    const Site* sites = &refined.Sites[filled.at(index).second];
    for (const Filling::Cell& part : filled.at(index).first->Cells) {
      result.AddCell(part.Shape, static_cast<IdComponent>(part.Corners.size()),
                     [&](IdComponent i) { return sites[part.Corners[static_cast<std::size_t>(i)]].Point; });
    }
  });
  return refined;
}

}  // namespace

bool CanRefine(const DataSet& mesh, Id cellCount) {
  return CanAfford(cellCount, cont::GetHighestDimension(mesh), 4);
}

std::optional<Refined> Refine(const DataSet& mesh, const std::vector<Levels>& levels) {
  const CurvedShapes shapes(mesh);
  const IdComponent dimension = cont::GetHighestDimension(mesh);
  Id degree = 1;
  std::vector<Id> cells;
  for (Id index = 0; index < mesh.GetNumberOfCells(); ++index) {
    if (!shapes.IsCurved(index)) continue;
    const exec::CurvedBasis basis = shapes.Get(index).Basis;
    degree = std::max<Id>({degree, basis.Degrees[0], basis.Degrees[1], basis.Degrees[2]});
    if (basis.Dimension == dimension) cells.push_back(index);
  }
  const auto hasThinCell = [&](Id steps) {
    return std::ranges::any_of(cells, [&](Id cell) { return IsTooThin(shapes.Get(cell), steps); });
  };
  const auto isFineEnough = [&](Id steps) {
    return !hasThinCell(steps) && KeepsSize(shapes, cells, steps) &&
           std::ranges::all_of(levels, [&](const Levels& own) {
             return KeepsGauge(shapes, cells, steps, own.Measure(mesh));
           });
  };
  Id steps = degree;
  while (CanAfford(mesh.GetNumberOfCells(), dimension, 2 * steps) && !isFineEnough(steps)) steps *= 2;
  if (steps == degree) return std::nullopt;
  return Divide(mesh, shapes, steps);
}

}  // namespace vizlet::cut
