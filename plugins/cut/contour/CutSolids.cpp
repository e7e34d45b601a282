#include <bit>

#include "common/Cells.h"
#include "contour/CaseTable.h"
#include "contour/CutCells.h"
#include "contour/CutSolid.h"

namespace vizlet::cut {
namespace {

/// A point has the bit 1 below the level and 2 above it, so a cell that is cut has both.
struct NameSide : worklet::WorkletMapField {
  using ControlSignature = void(FieldIn isAbove, FieldOut sides);

  VIZLET_EXEC void operator()(UInt8 isAbove, UInt8& side) const { side = static_cast<UInt8>(isAbove + 1); }
};

struct CutByTable : worklet::WorkletMapField {
  using ControlSignature = void(FieldIn crossed, WholeCellSetIn<> cells, WholeArrayIn sides,
                                WholeArrayIn coordinates, ExecObject table, EmitOut keys, EmitOut sources);
  using ExecutionSignature = void(InputIndex, WholeArray<_1>, _2, _3, _4, _5, _6, _7);

  bool KeepsSources;

  template <typename Cells, typename Keys>
  VIZLET_EXEC void operator()(Id place, const auto& crossed, const Cells& cells, const auto& sides,
                              const auto& coordinates, const CaseTable::OnDevice& table, Keys& keys,
                              auto& sources) const {
    cells.Prefetch(LookAhead(crossed, place, 32));
    if (!Keys::IsCounting) PrefetchPoints(cells.GetIndices(LookAhead(crossed, place, 8)), coordinates);
    const Id cell = crossed.Get(place);
    auto ids = cells.GetIndices(cell);
    const ShapeCases& shape = table.Shapes[cells.GetCellShape(cell).Id];
    const IdComponent corners =
        StaticVecLike<typename Cells::IndicesType> ? ids.GetNumberOfComponents() : shape.Corners;
    UInt32 points[ModelCorners::NUM_COMPONENTS];
    Int32 above = 0;
    for (IdComponent corner = 0; corner < corners; ++corner) {
      points[corner] = static_cast<UInt32>(ids[corner]);
      above |= Int32{sides.Get(ids[corner])} << corner;
    }
    // A shape without a table has no corners, and so comes to the first case of all, which is empty.
    const Case found = table.Cases[shape.FirstCase + above];
    if (found.Count == 0) return;

    const bool isMirrored = !Keys::IsCounting && IsMirrored(shape.Model, corners, ids, coordinates);
    for (Int32 i = 0; i < (Keys::IsCounting ? 1 : found.Count); ++i) {
      // The keys are looked up before the winding is known, which takes long.
      const CaseTriangle& triangle = table.Triangles[found.First + i][0];
      const auto key = [&](IdComponent point) {
        return points[triangle[point][0]] | UInt64{points[triangle[point][1]]} << 32;
      };
      const UInt64 swap = (key(1) ^ key(2)) & (isMirrored ? ~UInt64{0} : 0);
      const UInt64 wound[] = {key(0), key(1) ^ swap, key(2) ^ swap};
      keys(Keys::IsCounting ? 3 * found.Count : 3, [&](Int32 point) { return wound[point]; });
    }
    if (KeepsSources) sources(Int32{found.Count}, [cell](Int32) { return cell; });
  }
};

}  // namespace

Soup CutSolids(const Job& job, const cont::ArrayHandle<bool>& isAbove) {
  std::vector<UInt8> shapes;
  for (const cont::ShapeCount& count : job.Mesh.GetCellSet().GetShapeCounts()) {
    if (IsFixedSolid(count.Shape)) shapes.push_back(count.Shape);
  }
  if (shapes.empty()) return {};
  using CellSets = List<cont::CellSetTetrahedra, cont::CellSetHexahedra, cont::CellSetSingleType<>,
                        cont::CellSetExplicit<>>;
  const cont::Invoker invoke;
  const cont::UnknownCellSet& cells = job.Mesh.GetCellSet();
  cont::ArrayHandle<UInt8> sides;
  invoke(NameSide{}, cont::make_ArrayHandleOver<UInt8>(isAbove.GetStorage().GetBuffer()), sides);
  const cont::ArrayHandle<Id> crossed =
      cont::ListIf(cont::UnitePointBits(cells, sides), [](UInt8 both) { return both == 3; });
  Soup soup;
  // A key is written as the 64 bits that it is, with its first point in the low half.
  static_assert(std::endian::native == std::endian::little);
  invoke(CutByTable{{}, job.KeepsCellSources}, crossed, cells.ResetCellSetList<CellSets>(), isAbove,
         job.Mesh.GetCoordinateSystem().GetPoints(), CaseTable(shapes),
         cont::make_ArrayHandleOver<UInt64>(soup.Keys.GetStorage().GetBuffer()), soup.Sources);
  return soup;
}

}  // namespace vizlet::cut
