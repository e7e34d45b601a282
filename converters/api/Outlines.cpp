// A facet of a curved cell joins some of its nodes. Finding those nodes gives the facet's parametric corners,
// which tell the sides that run along the cell's edges, and between which a finer lattice is laid. Facets
// that share a side share the lattice's points on it, so that the surface is shaded smoothly.
#include "converters/api/Outlines.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <map>
#include <numeric>

#include <vizlet/cont/Append.h>
#include <vizlet/cont/CurvedCells.h>
#include <vizlet/cont/CurvedPoints.h>
#include <vizlet/cont/MapFields.h>
#include <vizlet/cont/Subset.h>
#include <vizlet/core/CellTypes.h>
#include <vizlet/mesh/Results.h>

#include "converters/Drawable.h"

namespace vizlet::converters::detail {
namespace {

constexpr const char* CellNumberField = "vizlet cell id";
constexpr UInt8 WholeOutline = 0xff;

cont::ArrayHandle<Id> TakeCellNumbers(cont::DataSet& parts) {
  const cont::Field numbers = parts.GetCellField(CellNumberField);
  parts.RemoveField(CellNumberField, cont::Field::Association::Cells);
  return numbers.GetData().GetComponents<Id>();
}

/// A line, a triangle or a quadrilateral within a curved cell. Any other facet has no corners.
struct CurvedFacet {
  Id Cell = 0;
  std::size_t Corners = 0;
  std::array<Id, 4> Points{};
  std::array<Vec3f_64, 4> Places{};
  UInt8 Outline = WholeOutline;
};

/// False if a corner is no node, as where a neighbour covers part of a face. Of the nodes that a collapsed
/// cell has at one position, the one nearest to the other corners is taken.
bool FindPlaces(const exec::CurvedCell& cell, const std::array<Vec3f_64, 4>& corners, CurvedFacet& facet) {
  const auto forEachNodeAt = [&](std::size_t corner, const auto& visit) {
    for (IdComponent node = 0; node < cell.Basis.NodeCount; ++node) {
      if (cell.Coordinates.Get(cell.Points[node]) == corners[corner]) visit(cell.Basis.GetNodePlace(node));
    }
  };
  Vec3f_64 sum(0);
  Float64 count = 0;
  for (std::size_t corner = 0; corner < facet.Corners; ++corner) {
    int nodes = 0;
    forEachNodeAt(corner, [&](const Vec3f_64& place) { facet.Places[corner] = place, ++nodes; });
    if (nodes == 0) return false;
    if (nodes == 1) sum += facet.Places[corner], ++count;
  }
  for (std::size_t corner = 0; count < static_cast<Float64>(facet.Corners) && corner < facet.Corners;
       ++corner) {
    const Vec3f_64 middle = sum / std::max(count, 1.0);
    forEachNodeAt(corner, [&](const Vec3f_64& place) {
      if (MagnitudeSquared(place - middle) < MagnitudeSquared(facet.Places[corner] - middle))
        facet.Places[corner] = place;
    });
  }
  return true;
}

/// An edge of a solid lies in two of its parametric sides, and one of a shell in one.
UInt8 FindOutline(const exec::CurvedBasis& basis, const CurvedFacet& facet) {
  std::array<unsigned, 4> sides{};
  for (std::size_t corner = 0; corner < facet.Corners; ++corner) {
    basis.ForEachSide(facet.Places[corner], [&](Float64 height) {
      sides[corner] = sides[corner] << 1U | (std::abs(height) < 1e-9 ? 1U : 0U);
    });
  }
  unsigned outline = 0xf0;
  for (std::size_t side = 0; side < facet.Corners; ++side) {
    if (std::popcount(sides[side] & sides[(side + 1) % facet.Corners]) >= basis.Dimension - 1)
      outline |= 1U << side;
  }
  return static_cast<UInt8>(outline);
}

/// `cellOf` gives each facet's cell in `cells`.
std::vector<CurvedFacet> ListCurvedFacets(const cont::DataSet& cells, const cont::DataSet& skin,
                                          std::span<const Id> cellOf) {
  const cont::CellParts partTables(cells);
  const cont::CurvedCells basisTables(cells);
  cont::Token token;
  const exec::CellParts parts = partTables.PrepareForExecution(cont::DeviceAdapterTagSerial{}, token);
  const exec::CurvedCells curved = basisTables.PrepareForExecution(cont::DeviceAdapterTagSerial{}, token);
  const auto coordinates = skin.GetCoordinateSystem().GetPoints();
  const auto points = coordinates.ReadPortal();
  const cont::UnknownCellSet& faces = skin.GetCellSet();
  std::vector<CurvedFacet> facets(cellOf.size());
  cont::ForEachRange(std::ssize(facets), [&](Id begin, Id end) {
    for (Id index = begin; index < end; ++index) {
      CurvedFacet facet{cellOf[static_cast<std::size_t>(index)],
                        static_cast<std::size_t>(faces.GetNumberOfPointsInCell(index))};
      if (!curved.IsCurved(facet.Cell) || facet.Corners < 2 || facet.Corners > 4) continue;
      faces.GetCellPointIds(index, facet.Points.data());
      std::array<Vec3f_64, 4> corners{};
      for (std::size_t corner = 0; corner < facet.Corners; ++corner)
        corners[corner] = points.Get(facet.Points[corner]);
      const exec::CurvedCell cell = curved.GetCell(parts, facet.Cell);
      if (!FindPlaces(cell, corners, facet)) continue;
      facet.Outline = FindOutline(cell.Basis, facet);
      facets[static_cast<std::size_t>(index)] = facet;
    }
  });
  return facets;
}

/// Collects the parts of facets whose sides are each cut into `steps`.
class FacetLattice {
public:
  explicit FacetLattice(int steps) : steps_(steps) {}

  void Add(const CurvedFacet& facet, Id source) {
    for (int j = 0; j < (facet.Corners == 2 ? 1 : steps_); ++j) {
      for (int i = 0; i < steps_ - (facet.Corners == 3 ? j : 0); ++i) {
        if (facet.Corners == 2) AddPart(facet, source, {{i, 0}, {i + 1, 0}});
        if (facet.Corners == 4) AddPart(facet, source, {{i, j}, {i + 1, j}, {i + 1, j + 1}, {i, j + 1}});
        if (facet.Corners != 3) continue;
        AddPart(facet, source, {{i, j}, {i + 1, j}, {i, j + 1}});
        if (i + j + 1 < steps_) AddPart(facet, source, {{i + 1, j}, {i + 1, j + 1}, {i, j + 1}});
      }
    }
  }

  cont::DataSet Finish(const cont::DataSet& cells, const cont::DataSet& skin) {
    cont::DataSet parts = cont::MakeCurvedPoints(cells, cont::make_ArrayHandleMove(std::move(places_)));
    cont::CellSetExplicit<> faces;
    faces.Fill(parts.GetCoordinateSystem().GetNumberOfPoints(),
               cont::make_ArrayHandleMove(std::move(shapes_)), cont::make_ArrayHandleMove(std::move(points_)),
               cont::make_ArrayHandleMove(std::move(offsets_)));
    parts.SetCellSet(faces);
    cont::MapCellFields(skin, cont::make_ArrayHandleMove(std::move(sources_)), parts);
    parts.AddCellField(OutlineField, outlines_);
    return parts;
  }

private:
  /// The weight of each of the facet's corners; they add up to the square of `steps_`.
  std::array<int, 4> Weigh(const CurvedFacet& facet, int i, int j) const {
    const int n = steps_;
    if (facet.Corners == 4) return {(n - i) * (n - j), i * (n - j), i * j, (n - i) * j};
    return {(n - i - j) * n, i * n, j * n, 0};
  }

  Id FindPoint(const CurvedFacet& facet, const std::array<int, 4>& weights) {
    std::array<std::pair<Id, int>, 4> key{};
    Vec3f_64 place(0);
    for (std::size_t corner = 0; corner < facet.Corners; ++corner) {
      if (weights[corner] > 0) key[corner] = {facet.Points[corner], weights[corner]};
      place += facet.Places[corner] * (static_cast<Float64>(weights[corner]) / (steps_ * steps_));
    }
    std::ranges::sort(key, std::greater());
    const auto [known, isNew] = numbers_.try_emplace(key, std::ssize(places_));
    if (isNew) places_.push_back({facet.Cell, place});
    return known->second;
  }

  void AddPart(const CurvedFacet& facet, Id source, std::initializer_list<std::pair<int, int>> corners) {
    const int all = steps_ * steps_;
    unsigned outline = 0;
    for (std::size_t corner = 0; corner < corners.size(); ++corner) {
      const auto weigh = [&](std::size_t index) {
        const auto [i, j] = corners.begin()[index % corners.size()];
        return Weigh(facet, i, j);
      };
      const std::array<int, 4> from = weigh(corner);
      const std::array<int, 4> to = weigh(corner + 1);
      points_.push_back(FindPoint(facet, from));
      if (std::ranges::max(from) == all) outline |= FirstNodeBit << corner;
      for (std::size_t side = 0; side < facet.Corners; ++side) {
        const std::size_t next = (side + 1) % facet.Corners;
        if ((facet.Outline & 1U << side) != 0 && from[side] + from[next] == all && to[side] + to[next] == all)
          outline |= 1U << corner;
      }
    }
    shapes_.push_back(corners.size() == 2   ? CELL_SHAPE_LINE
                      : corners.size() == 3 ? CELL_SHAPE_TRIANGLE
                                            : CELL_SHAPE_QUAD);
    offsets_.push_back(std::ssize(points_));
    sources_.push_back(source);
    outlines_.push_back(static_cast<UInt8>(outline));
  }

  int steps_;
  std::map<std::array<std::pair<Id, int>, 4>, Id> numbers_;
  std::vector<cont::CellPlace> places_;
  std::vector<UInt8> shapes_;
  std::vector<Id> points_;
  std::vector<Id> offsets_{0};
  std::vector<Id> sources_;
  std::vector<UInt8> outlines_;
};

std::vector<Id> ListPointsOfFace(const cont::UnknownCellSet& faces, Id face) {
  std::vector<Id> points(static_cast<std::size_t>(faces.GetNumberOfPointsInCell(face)));
  faces.GetCellPointIds(face, points.data());
  return points;
}

/// The corners of one face that are nodes, as pairs of the same point, and its sides that are edges.
std::vector<std::pair<Id, Id>> ListOutline(const cont::UnknownCellSet& faces, Id face, unsigned outline) {
  const std::vector<Id> points = ListPointsOfFace(faces, face);
  const bool isStrip = faces.GetCellShape(face) == CELL_SHAPE_TRIANGLE_STRIP;
  std::vector<std::pair<Id, Id>> pairs;
  pairs.reserve(3 * points.size());
  for (std::size_t i = 0; i < points.size(); ++i) {
    if ((outline & FirstNodeBit << i % 4) != 0) pairs.emplace_back(points[i], points[i]);
    if ((outline & 1U << i % 4) != 0)
      pairs.emplace_back(std::minmax(points[i], points[(i + 1) % points.size()]));
    if (isStrip && i + 2 < points.size()) pairs.emplace_back(std::minmax(points[i], points[i + 2]));
  }
  std::ranges::sort(pairs);
  return pairs;
}

}  // namespace

cont::DataSet WithCellNumbers(cont::DataSet mesh) {
  const auto numbers = cont::AllocateArrayHandle<Id>(mesh.GetNumberOfCells());
  std::iota(numbers.WriteSpan().begin(), numbers.WriteSpan().end(), Id{0});
  cont::Field field = cont::make_FieldCell(CellNumberField, numbers);
  field.SetIdType(true);
  mesh.AddField(field);
  return mesh;
}

cont::DataSet FollowCurvedCells(const cont::DataSet& mesh, const cont::DataSet& skin, Id mostFacets) {
  cont::DataSet coarse = skin;
  const cont::ArrayHandle<Id> numbers = TakeCellNumbers(coarse);
  std::vector<Id> used;
  std::vector<Id> cellOf;
  cellOf.reserve(numbers.ReadSpan().size());
  for (const Id cell : numbers.ReadSpan()) {
    if (used.empty() || used.back() != cell) used.push_back(cell);
    cellOf.push_back(std::ssize(used) - 1);
  }
  const cont::DataSet cells =
      cont::CompleteCurvedCells(cont::ExtractCells(mesh, cont::make_ArrayHandleMove(std::move(used))).Data);
  const std::vector<CurvedFacet> facets = ListCurvedFacets(cells, coarse, cellOf);
  std::vector<UInt8> outlines(facets.size());
  std::ranges::transform(facets, outlines.begin(), &CurvedFacet::Outline);
  coarse.AddCellField(OutlineField, outlines);
  const auto steps = static_cast<int>(std::min(std::sqrt(mostFacets / std::ssize(facets)), 4.0));
  if (steps < 2 || std::ranges::none_of(facets, &CurvedFacet::Corners)) return coarse;

  FacetLattice lattice(steps);
  std::vector<Id> flat;
  for (Id index = 0; const CurvedFacet& facet : facets) {
    facet.Corners > 0 ? lattice.Add(facet, index) : flat.push_back(index);
    ++index;
  }
  std::vector<cont::DataSet> parts{lattice.Finish(cells, coarse)};
  if (!flat.empty())
    parts.push_back(cont::ExtractCells(coarse, cont::make_ArrayHandleMove(std::move(flat))).Data);
  return cont::AsPolygonal(cont::Append(parts));
}

cont::DataSet HideDiagonals(const cont::DataSet& faces, const cont::DataSet& triangles) {
  cont::DataSet result = triangles;
  const cont::ArrayHandle<Id> numbers = TakeCellNumbers(result);
  const cont::ArrayHandle<UInt8> before =
      faces.HasCellField(OutlineField) ? faces.GetCellField(OutlineField).GetData().GetComponents<UInt8>()
                                       : cont::ArrayHandle<UInt8>();
  const auto outlines = cont::AllocateArrayHandle<UInt8>(result.GetNumberOfCells());
  cont::ForEachRange(
      result.GetNumberOfCells(), [&, faceOf = numbers.ReadSpan().data(), old = before.ReadSpan(),
                                  now = outlines.WriteSpan().data()](Id begin, Id end) {
        std::vector<std::pair<Id, Id>> own;
        for (Id cell = begin; cell < end; ++cell) {
          const Id face = faceOf[cell];
          if (cell == begin || face != faceOf[cell - 1])
            own = ListOutline(faces.GetCellSet(), face, old.empty() ? WholeOutline : old.data()[face]);
          std::array<Id, 3> points{};
          const auto count = static_cast<std::size_t>(result.GetCellSet().GetNumberOfPointsInCell(cell));
          result.GetCellSet().GetCellPointIds(cell, points.data());
          const auto has = [&](Id a, Id b) {
            return std::ranges::binary_search(own, std::pair(Min(a, b), Max(a, b)));
          };
          unsigned outline = 0;
          for (std::size_t i = 0; i < count; ++i) {
            if (has(points[i], points[i])) outline |= FirstNodeBit << i;
            if (has(points[i], points[(i + 1) % count])) outline |= 1U << i;
          }
          now[cell] = static_cast<UInt8>(outline);
        }
      });
  result.AddCellField(OutlineField, outlines);
  return result;
}

}  // namespace vizlet::converters::detail
