#include <vizlet/cont/CurvedCells.h>

#include <algorithm>
#include <map>

#include <boost/math/special_functions/legendre.hpp>

#include <vizlet/cont/detail/CellLattice.h>
#include <vizlet/core/CellTypes.h>

namespace vizlet::cont {
namespace {

using exec::CurvedBasis;

bool HasShapeFunctions(UInt8 shape) {
  constexpr UInt8 quadraticPolygon = 36;
  constexpr UInt8 firstBezier = 75;
  return !GetCellTypeInfo(shape).IsLinear && shape != quadraticPolygon && shape < firstBezier;
}

CurvedBasis::Domain GetDomain(UInt8 shape) {
  // clang-format off
  switch (shape) {
    case 22: case 24: case 34: case 69: case 71: return CurvedBasis::Domain::Simplex;
    case 26: case 31: case 32: case 73: return CurvedBasis::Domain::Wedge;
    case 27: case 37: case 74: return CurvedBasis::Domain::Pyramid;
    default: return CurvedBasis::Domain::Box;
  }
  // clang-format on
}

/// Adds the basis's nodes to `nodes`.
CurvedBasis MakeBasis(UInt8 shape, IdComponent nodeCount, const Id3& degrees,
                      std::vector<exec::detail::CurvedNode>& nodes) {
  const detail::Places places = detail::MakeCellLattice(shape, nodeCount, degrees).Nodes;
  Id3 far(0);
  for (const Id3& place : places) far = Max(far, place);
  for (const Id3& place : places) {
    const auto share = [&](IdComponent axis) {
      return static_cast<Float64>(place[axis]) / static_cast<Float64>(Max(far[axis], Id{1}));
    };
    nodes.push_back({{share(0), share(1), share(2)}, IdComponent3(place)});
  }
  CurvedBasis basis{.Form = GetDomain(shape),
                    .Dimension = GetCellTypeInfo(shape).Dimension,
                    .NodeCount = static_cast<IdComponent>(places.size()),
                    .Degrees = IdComponent3(far)};
  const bool hasRowOfNodes = std::ranges::any_of(places, [](const Id3& place) { return place[0] == 1; });
  if (basis.Form == CurvedBasis::Domain::Pyramid) {
    basis.Kind = nodeCount == 19 ? CurvedBasis::Family::Bubbles : CurvedBasis::Family::Serendipity;
    basis.Degrees = IdComponent3(nodeCount == 19 ? 3 : 2);
  } else if (!hasRowOfNodes) {
    // The lattice was spread out to hold the middles of triangles.
    basis.Kind = CurvedBasis::Family::Bubbles;
    basis.Degrees =
        basis.GetSimplexDimension() == 3 ? IdComponent3(4) : IdComponent3(3, 3, far[2] > 0 ? 2 : 0);
  } else if (shape == 23 || shape == 25 || shape == 26 || shape == 33) {
    basis.Kind = CurvedBasis::Family::Serendipity;
  }
  return basis;
}

std::vector<Vec2f_64> ListGaussRules(IdComponent mostPlaces) {
  std::vector<Vec2f_64> rules;
  for (IdComponent count = 1; count <= mostPlaces; ++count) {
    for (const Float64 zero : boost::math::legendre_p_zeros<Float64>(count)) {
      const Float64 slope = boost::math::legendre_p_prime(count, zero);
      const Float64 weight = 1 / ((1 - zero * zero) * slope * slope);
      rules.emplace_back((1 + zero) / 2, weight);
      if (zero > 0) rules.emplace_back((1 - zero) / 2, weight);
    }
  }
  return rules;
}

}  // namespace

bool HasCurvedCells(const DataSet& mesh) {
  return mesh.GetNumberOfCells() > 0 &&
         std::ranges::any_of(mesh.GetCellSet().GetShapeCounts(), HasShapeFunctions, &ShapeCount::Shape);
}

CurvedCells::CurvedCells(const DataSet& mesh) {
  if (!HasCurvedCells(mesh)) return;
  const UnknownCellSet& cells = mesh.GetCellSet();
  std::vector<exec::CurvedCells::Entry> entries;
  std::vector<exec::detail::CurvedNode> nodes;
  IdComponent mostPlaces = 0;
  std::map<std::tuple<UInt8, IdComponent, Id3>, Int32> known;
  const auto findEntry = [&](UInt8 shape, IdComponent count, const Id3& degrees) {
    if (!HasShapeFunctions(shape)) return -1;
    const CellTypeInfo type = GetCellTypeInfo(shape);
    const auto [found, isNew] = known.try_emplace({shape, count, degrees}, entries.size());
    if (isNew) {
      const Id first = std::ssize(nodes);
      entries.push_back({MakeBasis(shape, type.IsVariable ? count : type.PointCount, degrees, nodes), first});
      for (IdComponent axis = 0; axis < type.Dimension; ++axis)
        mostPlaces = Max(mostPlaces, exec::CurvedCells::CountGaussPlaces(entries.back().Basis, axis));
    }
    return found->second;
  };

  const ArrayHandle<Id> degrees = detail::FindCellDegrees(mesh);
  const std::span<const Id> degree = degrees.ReadSpan();
  if (cells.GetKind() == CellSetKind::SingleType && degree.empty()) {
    findEntry(cells.GetCellShape(0), cells.GetNumberOfPointsInCell(0), Id3(0));
  } else {
    const ArrayHandle<UInt8> shapes = cells.GetShapes();
    const ArrayHandleIndices offsets = cells.GetOffsets();
    const auto offset = offsets.ReadPortal();
    const UInt8* const shape = shapes.ReadSpan().data();
    entryOfCell_.Allocate(cells.GetNumberOfCells());
    for (Id cell = 0; Int32 & entry : entryOfCell_.WriteSpan()) {
      Id3 own(0);
      if (!degree.empty()) std::copy_n(degree.begin() + 3 * cell, 3, own.GetPointer());
      entry = findEntry(shape[cell], static_cast<IdComponent>(offset.Get(cell + 1) - offset.Get(cell)), own);
      ++cell;
    }
  }
  entries_ = make_ArrayHandleMove(std::move(entries));
  nodes_ = make_ArrayHandleMove(std::move(nodes));
  gaussRules_ = make_ArrayHandleMove(ListGaussRules(mostPlaces));
}

exec::CurvedCells CurvedCells::PrepareForExecution(DeviceAdapterId device, Token& token) const {
  const auto read = [&](const auto& array) { return array.PrepareForInput(device, token); };
  return {read(entries_), read(entryOfCell_), read(nodes_), read(gaussRules_)};
}

}  // namespace vizlet::cont
