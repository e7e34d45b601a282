#include "gui/view/OwnEdges.h"

#include <vizlet/cont/MapFields.h>
#include <vizlet/cont/data/CellSetExplicit.h>

#include "converters/Drawable.h"

namespace vizlet::gui {

cont::DataSet TraceOutlines(const cont::DataSet& surface, const cont::ArrayHandle<UInt8>& outlines,
                            bool nodesOnly) {
  const cont::UnknownCellSet& cells = surface.GetCellSet();
  const cont::ArrayHandle<UInt8> allShapes = cells.GetShapes();
  const cont::ArrayHandleIndices allOffsets = cells.GetOffsets();
  const cont::ArrayHandleIndices allPoints = cells.GetConnectivity();
  const exec::IndexLists lists{allOffsets.ReadPortal(), allPoints.ReadPortal()};
  const std::span<const UInt8> shapeOf = allShapes.ReadSpan();
  const std::span<const UInt8> outlineOf = outlines.ReadSpan();
  std::vector<UInt8> shapes;
  std::vector<Id> points;
  std::vector<Id> offsets{0};
  std::vector<Id> sources;
  for (std::size_t index = 0; index < std::min(shapeOf.size(), outlineOf.size()); ++index) {
    const auto cell = static_cast<Id>(index);
    const Id first = lists.Offsets.Get(cell);
    const IdComponent count = lists.GetNumberOfIndices(cell);
    const auto add = [&](UInt8 shape, IdComponent from, IdComponent size) {
      for (IdComponent i = from; i < from + size; ++i)
        points.push_back(lists.Indices.Get(first + (i < count ? i : 0)));
      shapes.push_back(shape);
      offsets.push_back(std::ssize(points));
      sources.push_back(cell);
    };
    const bool isFace = shapeOf[index] == CELL_SHAPE_TRIANGLE || shapeOf[index] == CELL_SHAPE_QUAD;
    if (!isFace && !nodesOnly) add(shapeOf[index], 0, count);
    for (IdComponent corner = 0; (isFace || nodesOnly) && corner < count; ++corner) {
      if ((outlineOf[index] & (nodesOnly ? converters::FirstNodeBit : 1U) << corner % 4) != 0)
        add(nodesOnly ? CELL_SHAPE_VERTEX : CELL_SHAPE_LINE, corner, nodesOnly ? 1 : 2);
    }
  }
  cont::CellSetExplicit<> traced;
  traced.Fill(surface.GetNumberOfPoints(), cont::make_ArrayHandleMove(std::move(shapes)),
              cont::make_ArrayHandleMove(std::move(points)), cont::make_ArrayHandleMove(std::move(offsets)));
  cont::DataSet result(traced, surface.GetCoordinateSystem());
  cont::PassFields(surface, cont::Field::Association::Points, result);
  cont::MapCellFields(surface, cont::make_ArrayHandleMove(std::move(sources)), result);
  return result;
}

}  // namespace vizlet::gui
