// Where cells do not conform, two facets of the skin lie against each other at a point that they share.
// First, each facet marks at its corners the rough directions that it looks in. That leaves only the points
// with opposite marks, and most skins have none. At those, the facets are compared in pairs.
#include <vizlet/cont/array/ArrayHandleImplicit.h>
#include <vizlet/worklet/WorkletMapTopology.h>

#include "common/Skin.h"

namespace vizlet::cut::skin {
namespace {

/// The directions are the 13 axes of a cube, either way. Any is within 28 degrees of one, so facets that are
/// within 30 of being opposite mark both ways of an axis, and those at a right angle never do.
constexpr Float32 CosineToAxis = 0.731F;
constexpr Float32 OpposedCosine = -0.85F;
constexpr Float32 FlatCosine = -0.999F;
/// A point with more facets is not looked into, and is taken to have such a pair.
constexpr IdComponent MostFacetsCompared = 256;

struct MarkDirections : worklet::WorkletMapField {
  using ControlSignature = void(FieldIn facets, ExecObject parts, FieldOut normals, WholeArrayInOut marks);

  VIZLET_EXEC void operator()(Id facet, const exec::CellParts& parts, Vec3f_32& normal,
                              const auto& marks) const {
    const exec::CellParts::Cell cell = parts.GetCell(facet);
    normal = Vec3f_32(0);
    if (cell.GetDimension() != 2) return;
    const exec::PointList& points = cell.Points;
    normal = Vec3f_32(
        Normal(PolygonNormal(points.Count, [&](IdComponent i) { return parts.Points.Get(points[i]); })));
    UInt32 bits = 0;
    const auto mark = [&](Float32 cosine) {
      bits = bits << 1 | UInt32{cosine > CosineToAxis} | UInt32{cosine < -CosineToAxis} << 16;
    };
    for (IdComponent i = 0; i < 3; ++i) {
      mark(normal[i]);
      mark((normal[i] + normal[(i + 1) % 3]) * 0.7071F);
      mark((normal[i] - normal[(i + 1) % 3]) * 0.7071F);
      mark((ReduceSum(normal) - 2 * normal[i]) * 0.5774F);
    }
    mark(ReduceSum(normal) * 0.5774F);
    for (const Id point : points) {
      UInt32* const word = marks.GetArray() + point;
      if ((AtomicLoad(word, MemoryOrder::Relaxed) & bits) != bits) AtomicOr(word, bits, MemoryOrder::Relaxed);
    }
  }
};

VIZLET_EXEC bool LooksBothWays(UInt32 mark) { return (mark & mark >> 16) != 0; }

struct ListSharpPoints : worklet::WorkletMapField {
  using ControlSignature = void(FieldIn marks, EmitOut sharp);

  VIZLET_EXEC void operator()(UInt32 mark, auto& sharp) const {
    if (LooksBothWays(mark)) sharp(true);
  }
};

/// The corner of a facet at a point.
struct FacetCorner {
  Id Next;
  Id Before;
  bool IsOfTriangle;
  Vec3f_64 Up;
  Vec3f_64 ToNext;
  Vec3f_64 ToBefore;

  VIZLET_EXEC FacetCorner(const exec::CellParts& parts, Id facet, Id point, const Vec3f_32& normal)
      : Up(normal) {
    const exec::PointList points = parts.GetCell(facet).Points;
    IdComponent at = 0;
    while (points[at] != point) ++at;
    Next = points[(at + 1) % points.Count];
    Before = points[(at + points.Count - 1) % points.Count];
    IsOfTriangle = points.Count == 3;
    ToNext = Normal(parts.Points.Get(Next) - parts.Points.Get(point));
    ToBefore = Normal(parts.Points.Get(Before) - parts.Points.Get(point));
  }

  VIZLET_EXEC Vec3f_64 GetBisector() const { return Normal(PlainCross(Up, ToNext - ToBefore)); }

  /// Whether it is over the bisector of the other.
  VIZLET_EXEC bool Spans(const FacetCorner& other) const {
    const Vec3f_64 flat = Normal(other.GetBisector() - Up * Dot(other.GetBisector(), Up));
    return Dot(flat, GetBisector()) > Dot(ToNext, GetBisector());
  }
};

struct CompareFacets : worklet::WorkletVisitPointsWithCells {
  using ControlSignature = void(CellSetIn, FieldInPoint marks, FieldInCell normals, ExecObject parts,
                                EmitOut found);
  using ExecutionSignature = void(InputIndex, CellIndices, _2, _3, _4, _5);

  VIZLET_EXEC void operator()(Id point, const auto& facets, UInt32 mark, const auto& normals,
                              const exec::CellParts& parts, auto& found) const {
    if (!LooksBothWays(mark)) return;
    const IdComponent count = facets.GetNumberOfComponents();
    bool hasPair = count > MostFacetsCompared;
    for (IdComponent i = 0; !hasPair && i < count; ++i) {
      for (IdComponent j = 0; !hasPair && j < i; ++j) {
        const Float32 cosine = Dot(Vec3f_32(normals[i]), Vec3f_32(normals[j]));
        if (!(cosine < OpposedCosine)) continue;
        const FacetCorner a(parts, facets[i], point, normals[i]);
        const FacetCorner b(parts, facets[j], point, normals[j]);
        // Conforming tetrahedra leave such crevices wherever some are taken away.
        const bool isCrevice = a.IsOfTriangle && b.IsOfTriangle && cosine > FlatCosine &&
                               (a.Next == b.Before || a.Before == b.Next);
        hasPair = !isCrevice && (a.Spans(b) || b.Spans(a));
      }
    }
    if (hasPair) found(true);
  }
};

}  // namespace

bool HasOpposedFacets(const cont::DataSet& skin) {
  if (skin.GetNumberOfCells() == 0) return false;
  const cont::Invoker invoke;
  const cont::CellParts parts({skin.GetCellSet(), skin.GetCoordinateSystem()});
  ArrayHandle<Vec3f_32> normals;
  ArrayHandle<UInt32> marks;
  marks.AllocateAndFill(skin.GetNumberOfPoints(), 0);
  invoke(MarkDirections{}, cont::ArrayHandleIndex(skin.GetNumberOfCells()), parts, normals, marks);
  ArrayHandle<bool> found;
  invoke(ListSharpPoints{}, marks, found);
  if (found.GetNumberOfValues() == 0) return false;
  invoke(CompareFacets{}, skin.GetCellSet().ResetCellSetList<cont::CellSetListUnstructured>(), marks, normals,
         parts, found);
  return found.GetNumberOfValues() > 0;
}

}  // namespace vizlet::cut::skin
