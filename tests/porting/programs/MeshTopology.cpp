// The edges, outer faces and gradients of a mixed mesh, and probes in it.
#include <vizlet/viskores.h>

#include "Print.h"

struct CountParts : vizlet::worklet::WorkletVisitCellsWithPoints {
  using ControlSignature = void(CellSetIn, FieldOutCell edges, FieldOutCell faces);
  using ExecutionSignature = void(CellShape, PointCount, _2, _3);

  template <typename Shape>
  VIZLET_EXEC void operator()(Shape shape, vizlet::IdComponent points, vizlet::IdComponent& edges,
                              vizlet::IdComponent& faces) const {
    const vizlet::ErrorCode status = vizlet::exec::CellEdgeNumberOfEdges(points, shape, edges);
    if (status != vizlet::ErrorCode::Success) this->RaiseError(vizlet::ErrorString(status));
    vizlet::exec::CellFaceNumberOfFaces(shape, faces);
  }
};

struct NameEdges : vizlet::worklet::WorkletVisitCellsWithPoints {
  using ControlSignature = void(CellSetIn, FieldOut);
  using ExecutionSignature = void(_1, PointIndices, VisitIndex, _2);
  using ScatterType = vizlet::worklet::ScatterCounting;

  template <typename Shape, typename Ids>
  VIZLET_EXEC void operator()(Shape shape, const Ids& ids, vizlet::IdComponent edge,
                              vizlet::Id2& name) const {
    vizlet::exec::CellEdgeCanonicalId(ids.GetNumberOfComponents(), edge, shape, ids, name);
  }
};

struct ListFaces : vizlet::worklet::WorkletVisitCellsWithPoints {
  using ControlSignature = void(CellSetIn, FieldOut);
  using ExecutionSignature = void(CellShape, PointIndices, _2);

  template <typename Shape, typename Ids, typename Names>
  VIZLET_EXEC void operator()(Shape shape, const Ids& ids, Names& names) const {
    for (vizlet::IdComponent face = 0; face < names.GetNumberOfComponents(); ++face) {
      vizlet::Id3 name;
      vizlet::exec::CellFaceCanonicalId(face, shape, ids, name);
      names[face] = name;
    }
  }
};

struct EdgeToLine : vizlet::worklet::WorkletReduceByKey {
  using ControlSignature = void(KeysIn, WholeCellSetIn<>, ValuesIn cells, ValuesIn edges,
                                ReducedValuesOut line, ValuesOut sharers, ValuesInOut scaled,
                                ReducedValuesOut hash);
  using ExecutionSignature = _8(_1, _2, _3, _4, _5, _6, _7, ValueCount);

  template <typename Cells, typename CellIds, typename EdgeIds, typename Sharers, typename Scaled>
  VIZLET_EXEC vizlet::HashType operator()(const vizlet::Id2& key, const Cells& mesh, const CellIds& cells,
                                          const EdgeIds& edges, vizlet::Id2& line, Sharers& sharers,
                                          Scaled& scaled, vizlet::IdComponent count) const {
    for (vizlet::IdComponent end = 0; end < 2; ++end) {
      vizlet::IdComponent local = 0;
      vizlet::exec::CellEdgeLocalIndex(mesh.GetNumberOfIndices(cells[0]), end, edges[0],
                                       mesh.GetCellShape(cells[0]), local);
      line[end] = mesh.GetIndices(cells[0])[local];
    }
    for (vizlet::IdComponent i = 0; i < count; ++i) {
      sharers[i] = count;
      scaled[i] /= static_cast<vizlet::Float32>(count);
    }
    return vizlet::Hash(key) % 100;
  }
};

struct Examine : vizlet::worklet::WorkletVisitCellsWithPoints {
  using ControlSignature = void(CellSetIn, FieldInPoint points, FieldInPoint field, FieldOutCell centre,
                                FieldOutCell gradient, FieldOutCell volume);
  using ExecutionSignature = void(CellShape, PointCount, _2, _3, _4, _5, _6);

  template <typename Shape, typename Points, typename Values>
  VIZLET_EXEC void operator()(Shape shape, vizlet::IdComponent count, const Points& points,
                              const Values& values, vizlet::Vec3f& centre, vizlet::Vec3f& gradient,
                              vizlet::Float32& volume) const {
    vizlet::Vec3f middle;
    vizlet::exec::ParametricCoordinatesCenter(count, shape, middle);
    vizlet::exec::ParametricCoordinatesToWorldCoordinates(points, middle, shape, centre);
    vizlet::exec::CellDerivative(values, points, middle, shape, gradient);
    vizlet::ErrorCode status = vizlet::ErrorCode::Success;
    switch (shape.Id) {
      vizletGenericCellShapeMacro(
          volume = vizlet::exec::CellMeasure<vizlet::Float32>(count, points, CellShapeTag(), status));
      default:
        this->RaiseError("unknown shape");
    }
  }
};

struct CellsToPoints : vizlet::worklet::WorkletVisitPointsWithCells {
  using ControlSignature = void(CellSetIn, FieldInCell, FieldInPoint, FieldOutPoint, FieldOutPoint);
  using ExecutionSignature = void(CellCount, CellIndices, _2, _3, _4, _5);

  template <typename Ids, typename Values, typename T>
  VIZLET_EXEC void operator()(vizlet::IdComponent count, const Ids& cells, const Values& values, T own,
                              T& mean, vizlet::Id& highest) const {
    using Traits = vizlet::VecTraits<Values>;
    mean = vizlet::TypeTraits<typename Traits::ComponentType>::ZeroInitialization();
    highest = -1;
    for (vizlet::IdComponent i = 0; i < Traits::GetNumberOfComponents(values); ++i) {
      mean += values[i] / static_cast<T>(count);
      highest = vizlet::Max<vizlet::Id>(highest, cells[i]);
    }
    mean += own;
  }
};

struct Probe : vizlet::worklet::WorkletMapField {
  using ControlSignature = void(FieldIn, ExecObject cellLocator, ExecObject pointLocator,
                                WholeCellSetIn<Cell, Point>, WholeArrayIn, FieldOut, FieldOut);

  template <typename CellLocator, typename PointLocator, typename Cells, typename Portal>
  VIZLET_EXEC void operator()(const vizlet::Vec3f& place, const CellLocator& cellLocator,
                              const PointLocator& pointLocator, const Cells& cells, const Portal& field,
                              vizlet::Id2& found, vizlet::Float32& value) const {
    vizlet::Vec3f at;
    typename CellLocator::LastCell last;
    pointLocator.FindNearestNeighbor(place, found[1], value);
    if (cellLocator.FindCell(place, found[0], at, last) != vizlet::ErrorCode::Success) return;
    const auto ids = cells.GetIndices(found[0]);
    vizlet::exec::CellInterpolate(vizlet::make_VecFromPortalPermute(&ids, field), at,
                                  cells.GetCellShape(found[0]), value);
  }
};

int main() {
  using namespace vizlet::cont;
  using vizlet::Id;
  DataSetBuilderExplicitIterative builder;
  builder.Begin();
  for (int i = 0; i < 8; ++i) builder.AddPoint((i ^ i >> 1) & 1, i >> 1 & 1, i >> 2);
  builder.AddPoint(vizlet::Vec3f(0.5F, 0.5F, 2));
  builder.AddPoint(2, 0, 0);
  builder.AddPoint(2, 0, 1);
  builder.AddPoint(1.0, -1.0, 2.0);
  builder.AddCell(vizlet::CELL_SHAPE_HEXAHEDRON, {0, 1, 2, 3, 4, 5, 6, 7});
  builder.AddCell(vizlet::CELL_SHAPE_PYRAMID, {4, 5, 6, 7, 8});
  builder.AddCell(vizlet::CELL_SHAPE_WEDGE, {1, 9, 2, 5, 10, 6});
  builder.AddCell(vizlet::CELL_SHAPE_TETRA);
  for (const Id point : {4, 5, 8, 11}) builder.AddCellPoint(point);
  DataSet mesh = builder.Create();
  const auto cells = mesh.GetCellSet().AsCellSet<CellSetExplicit<>>();
  const auto points = mesh.GetCoordinateSystem().GetData().AsArrayHandle<ArrayHandle<vizlet::Vec3f>>();
  std::vector<vizlet::Float32> heights;
  for (Id i = 0; i < mesh.GetNumberOfPoints(); ++i)
    heights.push_back(vizlet::Dot(ArrayGetValue(i, points), vizlet::Vec3f(1, 2, 4)));
  mesh.AddPointField("height", heights);
  ArrayHandle<vizlet::Float32> height;
  ArrayCopyShallowIfPossible(mesh.GetPointField("height").GetData(), height);
  std::cout << mesh.GetCoordinateSystem().GetBounds() << " " << mesh.GetNumberOfCells() << " "
            << mesh.HasCoordinateSystem("coords") << " " << mesh.GetCoordinateSystemName() << "\n";
  Print("range", mesh.GetField("height").GetRange());
  Print("coordinate range", mesh.GetCoordinateSystem().GetRangeAsArrayHandle());

  Invoker invoke;
  ArrayHandle<vizlet::IdComponent> edgeCounts;
  ArrayHandle<vizlet::IdComponent> faceCounts;
  invoke(CountParts{}, mesh.GetCellSet(), edgeCounts, faceCounts);
  Print("edge counts", edgeCounts);

  vizlet::worklet::ScatterCounting perEdge(edgeCounts, true);
  ArrayHandle<vizlet::Id2> edgeNames;
  invoke(NameEdges{}, perEdge, cells, edgeNames);
  Print("first edges", perEdge.GetInputToOutputMap());
  vizlet::worklet::Keys<vizlet::Id2> keys;
  keys.BuildArrays(edgeNames, vizlet::worklet::KeysSortType::Stable);
  ArrayHandle<Id> connectivity;
  ArrayHandle<vizlet::IdComponent> sharers;
  ArrayHandle<vizlet::Float32> shares;
  ArrayHandle<vizlet::HashType> hashes;
  shares.AllocateAndFill(edgeNames.GetNumberOfValues(), 6);
  invoke(EdgeToLine{}, keys, cells, perEdge.GetOutputToInputMap(),
         perEdge.GetVisitArray(cells.GetNumberOfCells()), make_ArrayHandleGroupVec<2>(connectivity), sharers,
         shares, hashes);
  CellSetSingleType<> lines;
  lines.Fill(cells.GetNumberOfPoints(), vizlet::CELL_SHAPE_LINE, 2, connectivity);
  Print("lines",
        lines.GetConnectivityArray(vizlet::TopologyElementTagCell{}, vizlet::TopologyElementTagPoint{}));
  Print("sharers", sharers);
  Print("shares", shares);
  Print("hashes", hashes);
  Print("mean shares", vizlet::worklet::AverageByKey::Run(keys, shares));

  Id faceCount = 0;
  const ArrayHandle<Id> offsets = ConvertNumComponentsToOffsets(faceCounts, faceCount);
  ArrayHandle<vizlet::Id3> faceNames;
  faceNames.Allocate(faceCount);
  invoke(ListFaces{}, cells, make_ArrayHandleGroupVecVariable(faceNames, offsets));
  Print("faces", faceNames);

  ArrayHandle<vizlet::Vec3f> centres;
  ArrayHandle<vizlet::Vec3f> gradients;
  ArrayHandle<vizlet::Float32> volumes;
  invoke(Examine{}, cells, points, height, centres, gradients, volumes);
  Print("centres", centres);
  Print("gradients", gradients);
  Print("volumes", volumes);

  ArrayHandle<vizlet::Float32> means;
  ArrayHandle<Id> highest;
  vizlet::worklet::DispatcherMapTopology<CellsToPoints>().Invoke(cells, volumes, height, means, highest);
  Print("means", means);
  Print("highest cells", highest);

  const CellSetPermutation<CellSetExplicit<>> chosen(make_ArrayHandle<Id>({3, 1}), cells);
  invoke(CountParts{}, chosen, edgeCounts, faceCounts);
  Print("faces of the chosen", faceCounts);
  CellSetExplicit<> copied;
  vizlet::worklet::CellDeepCopy::Run(chosen, copied);
  Print("their points",
        copied.GetConnectivityArray(vizlet::TopologyElementTagCell{}, vizlet::TopologyElementTagPoint{}));
  std::cout << chosen.GetNumberOfCells() << " of " << chosen.GetFullCellSet().GetNumberOfCells() << "\n";

  CellLocatorGeneral cellLocator;
  cellLocator.SetCellSet(mesh.GetCellSet());
  cellLocator.SetCoordinates(mesh.GetCoordinateSystem());
  cellLocator.Update();
  PointLocatorSparseGrid pointLocator;
  pointLocator.SetCoordinates(mesh.GetCoordinateSystem());
  pointLocator.Update();
  ArrayHandle<vizlet::Id2> found;
  ArrayHandle<vizlet::Float32> values;
  invoke(Probe{},
         make_ArrayHandle<vizlet::Vec3f>(
             {{0.25F, 0.75F, 0.125F}, {0.5F, 0.5F, 1.75F}, {1.25F, 0.25F, 0.75F}, {1.875F, 0.75F, 0.25F}}),
         &cellLocator, pointLocator, cells, height, found, values);
  Print("found", found);
  Print("probed", values);
}
