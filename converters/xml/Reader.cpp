#include <algorithm>
#include <cmath>
#include <cstring>
#include <set>

#include <vizlet/cont/data/Validate.h>

#include "converters/build/Cells.h"
#include "converters/build/Pieces.h"
#include "converters/build/Polygonal.h"
#include "converters/build/Share.h"
#include "converters/build/Unread.h"
#include "converters/xml/Arrays.h"
#include "converters/xml/Unchanged.h"
#include "converters/xml/Xml.h"

namespace vizlet::converters::detail {
namespace {

/// `count` lists of ids below `limit`. The file has the end of each list, and not the start of the first.
Lists ReadXmlLists(const XmlArrays& arrays, const XmlElement* parent, std::string_view endsName,
                   std::string_view itemsName, std::optional<Id> count, Id limit) {
  if (count == 0) {
    arrays.ReadIntegers(parent, endsName, ScalarType::Int64, 0);
    return {};
  }
  UnknownArrayHandle items = arrays.ReadIntegers(parent, itemsName, IndexType(limit), {});
  Id total = items.GetNumberOfValues();
  const ArrayHandleIndices offsets =
      AsIndices(arrays.ReadIntegers(parent, endsName, IndexType(total), count, 1));
  // Items after the last list are padding, unless the offsets start at 0 and so are the lists' starts.
  const auto ends = offsets.ReadPortal();
  if (const Id used = ends.Get(ends.GetNumberOfValues() - 1); used > 0 && used < total && ends.Get(1) > 0) {
    LeaveUnread(fmt::format("the values of the array {} that are beyond its count", Quoted(itemsName)));
    items = Splice({&items, 1}, std::array{Run{0, 0, 0, used}}, used);
    total = used;
  }
  cont::ValidateOffsets(offsets, total, endsName == "face_offsets" ? "face" : "cell");
  return {offsets, AsIndices(items)};
}

UnknownArrayHandle ReadXmlPoints(const XmlArrays& arrays, const XmlElement& piece, Id count,
                                 const std::optional<Stretch>& wanted = {}) {
  const std::vector<const XmlElement*> found = arrays.List(piece.FindChild("Points"));
  if (found.empty() && count > 0) Fail("the <Points> are missing");
  if (found.empty()) return {ScalarType::Float32, 3};
  return InContext("the points", [&] { return arrays.ReadPlaces(*found[0], count, wanted); });
}

/// Up to version 2.2 each polyhedron has a face stream; from 2.3 on it lists faces that cells may share.
cont::PolyhedronFaces ReadXmlFaces(const XmlArrays& arrays, const XmlElement* cells,
                                   std::span<const UInt8> shapes, Id points) {
  if (shapes.empty() || std::memchr(shapes.data(), CELL_SHAPE_POLYHEDRON, shapes.size()) == nullptr)
    return {};
  if (arrays.Find(cells, "face_connectivity") != nullptr) {
    const Lists faces = ReadXmlLists(arrays, cells, "face_offsets", "face_connectivity", {}, points);
    const Lists ofCells = ReadXmlLists(arrays, cells, "polyhedron_offsets", "polyhedron_to_faces",
                                       std::ssize(shapes), faces.GetCount());
    return GatherFaces(faces, ofCells, points);
  }
  const ArrayHandleIndices streams = AsIndices(arrays.ReadIntegers(cells, "faces", IndexType(points), {}));
  const auto ends =
      arrays.ReadIntegers(cells, "faceoffsets", ScalarType::Int64, std::ssize(shapes)).GetComponents<Id>();
  const auto stream = streams.ReadPortal();
  FacesBuilder faces;
  Id begin = 0;
  for (std::size_t cell = 0; const Id given : ends.ReadSpan()) {
    const Id end = given < 0 ? begin : given;
    faces.AddCell(stream, begin, shapes[cell++] == CELL_SHAPE_POLYHEDRON ? end : begin);
    begin = end;
  }
  return faces.Finish();
}

DataSet ReadXmlUnstructuredGrid(const XmlArrays& arrays, const XmlElement& piece,
                                const UnknownArrayHandle& places) {
  const Id points = piece.GetCount("NumberOfPoints");
  const Id count = piece.GetCount("NumberOfCells");
  const XmlElement* cells = piece.FindChild("Cells");
  const cont::CoordinateSystem coordinates(PointsName, places);
  const auto shapes = arrays.ReadIntegers(cells, "types", ScalarType::UInt8, count).GetComponents<UInt8>();
  const Lists lists = ReadXmlLists(arrays, cells, "offsets", "connectivity", count, points);
  return {MakeCells(points, shapes, lists, ReadXmlFaces(arrays, cells, shapes.ReadSpan(), points)),
          coordinates};
}

DataSet ReadXmlPolyData(const XmlArrays& arrays, const XmlElement& piece, const UnknownArrayHandle& places) {
  const Id points = piece.GetCount("NumberOfPoints");
  const auto group = [&](const std::string& name) {
    return InContext('<' + name + '>', [&] {
      return ReadXmlLists(arrays, piece.FindChild(name), "offsets", "connectivity",
                          piece.GetCount("NumberOf" + name, 0), points);
    });
  };
  return MakePolygonal(places, {group("Verts"), group("Lines"), group("Polys"), group("Strips")});
}

/// What is read of a grid: all of it, or some layers.
struct GridPart {
  cont::GridExtent Whole;
  std::optional<GridLayers> Layers;

  cont::GridExtent GetExtent() const { return Layers ? Layers->Of(Whole) : Whole; }

  /// Of an array with `count` values that follow the layers of points or of cells.
  std::optional<Stretch> GetStretch(Id count, Association place) const {
    if (!Layers) return std::nullopt;
    const Id extra = place == Association::Points ? 1 : 0;
    const Id perLayer = count / (Whole.PointDimensions[Layers->Axis] - 1 + extra);
    return Stretch{(Layers->Range.First - Whole.Start[Layers->Axis]) * perLayer,
                   (Layers->Range.Last - Layers->Range.First + extra) * perLayer};
  }
};

cont::CoordinateSystem ReadXmlGridCoordinates(const XmlArrays& arrays, const XmlElement& main,
                                              const XmlElement& piece, VtkKind kind, const GridPart& part) {
  const Id points = cont::UnknownCellSet(part.Whole).GetNumberOfPoints();
  if (kind == VtkKind::StructuredGrid)
    return {PointsName, ReadXmlPoints(arrays, piece, points, part.GetStretch(points, Association::Points))};
  if (kind == VtkKind::Image) {
    UniformGrid grid{.Dimensions = part.GetExtent().PointDimensions, .Start = part.GetExtent().Start};
    ReadXmlPlacement(main, grid);
    return {PointsName, grid};
  }
  const std::vector<const XmlElement*> axes = arrays.List(piece.FindChild("Coordinates"));
  const auto axis = [&](IdComponent index) -> UnknownArrayHandle {
    // VTK gives an empty grid a number on each axis.
    if (axes.size() < 3 ? points == 0 : part.Whole.PointDimensions[index] == 0)
      return {ScalarType::Float64, 1};
    if (axes.size() < 3) Fail("<Coordinates> needs three arrays, but has {}", axes.size());
    const Id count = part.Whole.PointDimensions[index];
    const bool isCut = part.Layers && part.Layers->Axis == index;
    const UnknownArrayHandle places = arrays.ReadPlaces(
        *axes[AsSize(index)], count, isCut ? part.GetStretch(count, Association::Points) : std::nullopt);
    if (places.GetNumberOfComponents() != 1)
      Fail("an axis needs one number to a point, but has {}", places.GetNumberOfComponents());
    return places;
  };
  return {PointsName, axis(0), axis(1), axis(2)};
}

/// Fewer spare values than a layer of the grid has. A whole layer says that the extent is wrong, or that
/// values for points are given for cells.
Id CountMostSpare(const cont::GridExtent& extent) {
  std::array<Id, 3> size{extent.PointDimensions[0], extent.PointDimensions[1], extent.PointDimensions[2]};
  std::ranges::sort(size);
  return size[1] > 1 ? size[0] * size[1] - 1 : MostItems;
}

std::vector<Field> ListPieceFields(const XmlArrays& arrays, const XmlElement& piece) {
  std::vector<Field> fields;
  for (const auto& [name, association] : {std::pair("PointData", Association::Points),
                                          {"CellData", Association::Cells},
                                          {"RowData", Association::WholeDataSet},
                                          {"FieldData", Association::WholeDataSet}})
    std::ranges::move(arrays.ListFields(piece.FindChild(name), association), std::back_inserter(fields));
  return fields;
}

bool HaveOwnNames(std::span<const Field> fields) {
  std::set<std::pair<Association, std::string>> seen;
  return std::ranges::all_of(fields, [&](const Field& field) {
    return !field.GetName().empty() && seen.emplace(field.GetAssociation(), field.GetName()).second;
  });
}

DataTree ReadXmlPiece(XmlArrays arrays, const XmlElement& main, const XmlElement& piece, VtkKind kind,
                      const DataRequest& request) {
  const bool isGrid = kind <= VtkKind::StructuredGrid;
  GridPart part;
  if (isGrid) part.Layers = ChooseLayers(request, part.Whole = GetXmlExtent(piece, "Extent"));
  if (part.Layers ? part.Layers->Range.IsEmpty() : request.Share.Rank > 0) return {};
  // The name that a nameless or repeated array gets depends on the arrays before it.
  if (request.Fields && HaveOwnNames(ListPieceFields(arrays, piece))) arrays.Request = request;
  DataSet data;
  if (kind == VtkKind::Table) {
    arrays.ReadFields(piece.FindChild("RowData"), Association::WholeDataSet, piece.GetCount("NumberOfRows"),
                      data);
    return data;
  }
  if (isGrid) {
    arrays.MostSpare = CountMostSpare(part.Whole);
    data = {cont::UnknownCellSet(part.GetExtent()), ReadXmlGridCoordinates(arrays, main, piece, kind, part)};
  } else {
    const UnknownArrayHandle places = ReadXmlPoints(arrays, piece, piece.GetCount("NumberOfPoints"));
    data = ReadCellsUnlessUnchanged(arrays, piece, [&] {
      DataSet cells =
          (kind == VtkKind::PolyData ? ReadXmlPolyData : ReadXmlUnstructuredGrid)(arrays, piece, places);
      cells.AddCoordinateSystem(cont::CoordinateSystem());
      return cells;
    });
    data.AddCoordinateSystem(PointsName, places);
  }
  const Id points = isGrid ? cont::UnknownCellSet(part.Whole).GetNumberOfPoints() : data.GetNumberOfPoints();
  const Id cells = isGrid ? CountVtkCells(part.Whole) : data.GetNumberOfCells();
  arrays.ReadFields(piece.FindChild("PointData"), Association::Points, points, data,
                    part.GetStretch(points, Association::Points));
  arrays.ReadFields(piece.FindChild("CellData"), Association::Cells, cells, data,
                    part.GetStretch(cells, Association::Cells));
  arrays.ReadFields(piece.FindChild("FieldData"), Association::WholeDataSet, {}, data);
  KeepLonePointCell(data);
  if (arrays.Document.Version < 2) RenameGhostLevels(data);
  return arrays.Document.Version < 2.1 ? RenumberHigherOrderHexahedra(data) : data;
}

}  // namespace

std::optional<VtkKind> FindXmlKind(std::string_view type) {
  const auto* found = std::ranges::find(XmlKindNames, type);
  if (found == std::end(XmlKindNames)) return {};
  return static_cast<VtkKind>(found - std::begin(XmlKindNames));
}

std::vector<Float64> GetXmlTimes(const XmlDocument& document) {
  const XmlElement& main = document.Root.GetChild(document.Type);
  if (std::vector<Float64> times = main.GetNumbers("TimeValues"); !times.empty()) return times;
  const XmlArrays arrays{document};
  for (const XmlElement* parent : {&main, &document.Root}) {
    const XmlElement* array = arrays.Find(parent->FindChild("FieldData"), TimeFieldName);
    if (array == nullptr) continue;
    if (const std::optional<Float64> time = AsTime(arrays.Read(*array, {}))) return {*time};
  }
  return {};
}

cont::GridExtent GetXmlExtent(const XmlElement& element, std::string_view attribute) {
  const std::vector<Float64> numbers = element.GetNumbers(attribute, 6);
  if (numbers.empty()) Fail("<{}> has no {}", element.Name, attribute);
  std::array<Int32, 6> bounds{};
  InContext(std::string(attribute), [&] {
    CopyNumbers(reinterpret_cast<const char*>(numbers.data()), {ScalarType::Float64},
                reinterpret_cast<char*>(bounds.data()), ScalarType::Int32, 6);
  });
  return MakeExtent(bounds);
}

void ReadXmlPlacement(const XmlElement& element, UniformGrid& grid) {
  std::ranges::copy(element.GetNumbers("Origin", 3), grid.Origin.GetPointer());
  std::ranges::copy(element.GetNumbers("Spacing", 3), grid.Spacing.GetPointer());
  const std::vector<Float64> direction = element.GetNumbers("Direction", 9);
  for (IdComponent i = 0; i < std::ssize(direction); ++i) grid.Direction[i / 3][i % 3] = direction[AsSize(i)];
}

std::function<bool(const Field&)> FindDeclared(const XmlElement& parent, const std::string& prefix) {
  std::set<std::pair<Association, std::string>> declared;
  bool saysAny = false;
  for (const auto& [name, association] : {std::pair("PointData", Association::Points),
                                          {"CellData", Association::Cells},
                                          {"RowData", Association::WholeDataSet}}) {
    const XmlElement* list = parent.FindChild(prefix + name);
    if (list == nullptr) continue;
    saysAny = true;
    for (const XmlElement& array : list->Children) declared.emplace(association, array.Get("Name"));
  }
  return [saysAny, declared = std::move(declared)](const Field& field) {
    return !saysAny || declared.contains({field.GetAssociation(), field.GetName()});
  };
}

std::vector<Field> ListXmlFields(const XmlDocument& document) {
  const XmlElement& main = document.Root.GetChild(document.Type);
  std::vector<const XmlElement*> parents{&document.Root, &main};
  for (const XmlElement& piece : main.Children) parents.push_back(&piece);
  std::vector<Field> fields;
  std::set<std::pair<Association, std::string>> seen;
  for (std::size_t step = 0, steps = main.GetNumbers("TimeValues").size(); step == 0 || step < steps;
       ++step) {
    for (const XmlElement* parent : parents) {
      const std::vector<Field> own = ListPieceFields({document, step}, *parent);
      if (!HaveOwnNames(own)) return {};
      std::ranges::copy_if(own, std::back_inserter(fields), [&](const Field& field) {
        return seen.emplace(field.GetAssociation(), field.GetName()).second;
      });
    }
  }
  return fields;
}

DataTree ReadXmlDataSet(const XmlDocument& document, VtkKind kind, std::size_t step,
                        const DataRequest& request, bool hasChosen) {
  const XmlArrays arrays{document, step};
  const XmlElement& main = document.Root.GetChild(document.Type);
  const auto count = std::ranges::count(main.Children, "Piece", &XmlElement::Name);
  if (count > MostBlocks) Fail("it has more than the limit of {} pieces", MostBlocks);
  if (count == 0) Fail("<{}> has no <Piece>", main.Name);
  std::vector<const XmlElement*> pieces;
  for (const XmlElement& piece : main.Children) {
    if (piece.Name == "Piece") pieces.push_back(&piece);
  }
  const bool isGrid = kind <= VtkKind::StructuredGrid;
  // One piece of a partitioned grid may name the extent of them all.
  const cont::GridExtent whole = isGrid && count > 1 ? GetXmlExtent(main, "WholeExtent") : cont::GridExtent();
  const auto read = [&](Id index, const DataRequest& own) {
    return InContext(fmt::format("piece {}", index), [&] {
      const XmlElement& piece = *pieces[AsSize(index)];
      if (isGrid && MissesLayers(own, whole, GetXmlExtent(piece, "Extent"))) return DataTree();
      DataTree tree = ReadXmlPiece(arrays, main, piece, kind, own);
      cont::Validate(tree);
      return tree;
    });
  };
  // The first piece says which arrays there are.
  const IsDeclared isDeclared =
      kind == VtkKind::Table ? [](const Field&) { return true; } : FindDeclared(*pieces[0], "");
  const DataRequest asked = AskOfPieces(request, count, hasChosen);
  DataTree tree = count == 1               ? ReadXmlPiece(arrays, main, *pieces[0], kind, asked)
                  : kind == VtkKind::Table ? ReadShareOfTable(asked, count, read, isDeclared)
                  : isGrid                 ? ReadShareOfGrid(asked, count, whole, read, isDeclared)
                                           : ReadShareOfPieces(asked, count, read, isDeclared);
  for (const XmlElement* parent : {&main, &document.Root}) {
    if (tree.Leaf)
      arrays.ReadFields(parent->FindChild("FieldData"), Association::WholeDataSet, {}, *tree.Leaf);
  }
  return tree;
}

}  // namespace vizlet::converters::detail
