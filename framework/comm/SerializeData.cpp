#include <vizlet/comm/SerializeData.h>

#include <vizlet/cont/data/Validate.h>

namespace vizlet::comm {
namespace {

using cont::ScalarType;
using detail::ThrowBadMessage;

template <typename T>
using As = std::type_identity<T>;

constexpr int RoleCount = static_cast<int>(cont::FieldRole::ProcessIds) + 1;

/// Calls `function` with the unsigned integer that is as large as a number of this type.
decltype(auto) WithWordOf(ScalarType type, const auto& function) {
  const std::size_t size = cont::GetSize(type);
  return size == 1   ? function(UInt8{})
         : size == 2 ? function(UInt16{})
         : size == 4 ? function(UInt32{})
                     : function(UInt64{});
}

/// Calls `save(components)` with a span of an array's numbers or strings, after what describes them.
void SaveComponents(Sink auto& out, const cont::UnknownArrayHandle& array, const auto& save) {
  out(array.GetComponentType());
  if (!array.IsValid()) return;
  out(array.GetNumberOfComponents());
  if (array.GetComponentType() == ScalarType::String) return save(array.GetStrings());
  WithWordOf(array.GetComponentType(), [&]<typename Word>(Word) {
    save(cont::make_ArrayHandleOver<Word>(array.GetBuffer()).ReadSpan());
  });
}

void Save(Sink auto& out, const cont::UnknownArrayHandle& array) {
  SaveComponents(out, array, [&](const auto& components) { out(components); });
}

void Save(Sink auto& out, const PickedValues& picked) {
  const std::span<const Id> indices = picked.Indices.ReadSpan();
  const Id width = picked.Values.GetNumberOfComponents();
  SaveComponents(out, picked.Values, [&]<typename T>(std::span<const T> all) {
    out(make_view<T>(std::ssize(indices) * width, [&](VIZLET_VIEW_EMITTER(T) put) {
      for (const Id index : indices) {
        for (Id i = index * width; i < (index + 1) * width; ++i) put(all[i]);
      }
    }));
  });
}

cont::UnknownArrayHandle Load(Reader& in, As<cont::UnknownArrayHandle>) {
  const auto type = in.Read<ScalarType>();
  if (type > ScalarType::Other) ThrowBadMessage("an array has an unknown type");
  if (type == ScalarType::Other) return {};
  const auto components = in.Read<IdComponent>();
  if (type == ScalarType::String)
    return cont::UnknownArrayHandle(in.Read<std::vector<std::string>>(), components);
  const auto read = [&]<typename Word>(Word) {
    return in.Read<cont::ArrayHandle<Word>>().GetStorage().GetBuffer();
  };
  return {type, components, type == ScalarType::Bit ? read(bool{}) : WithWordOf(type, read)};
}

void Save(Sink auto& out, const cont::ArrayHandleIndices& indices) {
  indices.CastAndCall([&](const auto& array) { out(indices.IsNarrow(), array); });
}

cont::ArrayHandleIndices Load(Reader& in, As<cont::ArrayHandleIndices>) {
  if (in.Read<bool>()) return in.Read<cont::ArrayHandle<Int32>>();
  return in.Read<cont::ArrayHandle<Int64>>();
}

void CheckDimensions(const Id3& dimensions) {
  Id points = 1;
  for (IdComponent axis = 0; axis < 3; ++axis) {
    if (dimensions[axis] < 0 || __builtin_mul_overflow(points, dimensions[axis], &points))
      ThrowBadMessage("a grid has an impossible size");
  }
}

void Save(Sink auto& out, const cont::UnknownCellSet& cells) {
  const cont::CellSetKind kind = cells.GetKind();
  out(kind, cells.GetNumberOfPoints());
  if (kind == cont::CellSetKind::Structured) {
    out(cells.GetExtent(), cells.GetGridDimension());
  } else if (kind == cont::CellSetKind::SingleType) {
    out(cells.GetCellShape(0), cells.GetNumberOfPointsInCell(0), cells.GetConnectivity());
  } else if (kind == cont::CellSetKind::Explicit) {
    const cont::PolyhedronFaces& faces = cells.GetPolyhedronFaces();
    out(cells.GetShapes(), cells.GetConnectivity(), cells.GetOffsets(), faces.CellOffsets, faces.FaceOffsets,
        faces.Connectivity);
  }
}

/// A grid that was made with its dimension in its type may have fewer axes with cells than that, or no size.
template <IdComponent Dimension>
cont::UnknownCellSet MakeFlatGrid(const cont::GridExtent& extent, Id points) {
  cont::CellSetStructured<Dimension> cells;
  if (points > 0) cells.SetPointDimensions(exec::detail::Trim<Dimension>(extent.PointDimensions));
  cells.SetGlobalPointIndexStart(exec::detail::Trim<Dimension>(extent.Start));
  return cells;
}

cont::UnknownCellSet LoadGrid(Reader& in, Id points) {
  const auto [extent, dimension] = in.Read<std::pair<cont::GridExtent, IdComponent>>();
  CheckDimensions(extent.PointDimensions);
  cont::UnknownCellSet cells(extent);
  if (cells.GetGridDimension() == dimension && cells.GetNumberOfPoints() == points) return cells;
  return dimension == 3   ? MakeFlatGrid<3>(extent, points)
         : dimension == 2 ? MakeFlatGrid<2>(extent, points)
                          : MakeFlatGrid<1>(extent, points);
}

cont::UnknownCellSet Load(Reader& in, As<cont::UnknownCellSet>) {
  using Indices = cont::ArrayHandleIndices;
  const auto [kind, points] = in.Read<std::pair<cont::CellSetKind, Id>>();
  if (points < 0) ThrowBadMessage("a cell set has a negative number of points");
  if (kind == cont::CellSetKind::None) return {};
  if (kind == cont::CellSetKind::Structured) return LoadGrid(in, points);
  if (kind == cont::CellSetKind::SingleType) {
    const auto [shape, size, connectivity] = in.Read<std::tuple<UInt8, IdComponent, Indices>>();
    cont::CellSetSingleType<> cells;
    if (shape != CELL_SHAPE_EMPTY) cells.Fill(points, shape, size, connectivity);
    return cells;
  }
  if (kind != cont::CellSetKind::Explicit) ThrowBadMessage("a cell set has an unknown kind");
  const auto [shapes, connectivity, offsets] =
      in.Read<std::tuple<cont::ArrayHandle<UInt8>, Indices, Indices>>();
  cont::PolyhedronFaces faces;
  in(faces.CellOffsets, faces.FaceOffsets, faces.Connectivity);
  cont::CellSetExplicit<> cells;
  cells.Fill(points, shapes, connectivity, offsets, faces);
  return cells;
}

void Save(Sink auto& out, const cont::CoordinateSystem& points) {
  out(points.GetName(), points.GetKind());
  if (points.GetKind() == cont::CoordinatesKind::Uniform) {
    out(points.GetUniformGrid(), points.GetComponentType() == ScalarType::Float32);
  } else if (points.GetKind() == cont::CoordinatesKind::Rectilinear) {
    out(points.GetAxis(0), points.GetAxis(1), points.GetAxis(2));
  } else {
    out(cont::UnknownArrayHandle(points.GetData()));
  }
}

cont::CoordinateSystem Load(Reader& in, As<cont::CoordinateSystem>) {
  const auto [name, kind] = in.Read<std::pair<std::string, cont::CoordinatesKind>>();
  if (kind == cont::CoordinatesKind::Explicit) return {name, in.Read<cont::UnknownArrayHandle>()};
  if (kind == cont::CoordinatesKind::Rectilinear) {
    const auto [x, y, z] = in.Read<std::array<cont::UnknownArrayHandle, 3>>();
    CheckDimensions({x.GetNumberOfValues(), y.GetNumberOfValues(), z.GetNumberOfValues()});
    return {name, x, y, z};
  }
  if (kind != cont::CoordinatesKind::Uniform) ThrowBadMessage("coordinates have an unknown kind");
  const auto [grid, isSingle] = in.Read<std::pair<UniformGrid, bool>>();
  CheckDimensions(grid.Dimensions);
  if (isSingle) return {name, cont::UnknownArrayHandle(cont::ArrayHandleUniformPoints<Float32>(grid))};
  return {name, grid};
}

void Save(Sink auto& out, const cont::Field& field) {
  UInt32 roles = 0;
  for (int role = 0; role < RoleCount; ++role)
    roles |= field.HasRole(static_cast<cont::FieldRole>(role)) ? 1U << role : 0;
  out(field.GetName(), field.GetAssociation(), field.GetData(), field.GetComponentNames(), roles,
      field.HasIdType(), field.GetUnits());
}

cont::Field Load(Reader& in, As<cont::Field>) {
  using Association = cont::Field::Association;
  const auto [name, association, data] =
      in.Read<std::tuple<std::string, Association, cont::UnknownArrayHandle>>();
  if (association < Association::Any || association > Association::Cells)
    ThrowBadMessage("a field has an unknown association");
  cont::Field field = data.IsValid() ? cont::Field(name, association, data) : cont::Field();
  field.SetComponentNames(in.Read<std::vector<std::string>>());
  const auto roles = in.Read<UInt32>();
  for (int role = 0; role < RoleCount; ++role)
    field.SetRole(static_cast<cont::FieldRole>(role), (roles >> role & 1) != 0);
  field.SetIdType(in.Read<bool>());
  field.SetUnits(in.Read<std::string>());
  return field;
}

void Save(Sink auto& out, const cont::DataSet& data) {
  out(data.GetCellSet(), data.GetNumberOfCoordinateSystems() > 0);
  if (data.GetNumberOfCoordinateSystems() > 0) out(data.GetCoordinateSystem());
  out(data.GetFields(), data.GetPieces(), data.IsPolygonal(), data.HasJumps());
}

cont::DataSet Load(Reader& in, As<cont::DataSet>) {
  cont::DataSet data;
  data.SetCellSet(in.Read<cont::UnknownCellSet>());
  if (in.Read<bool>()) data.AddCoordinateSystem(in.Read<cont::CoordinateSystem>());
  for (const cont::Field& field : in.Read<view<cont::Field>>()) data.AddField(field);
  data.SetPieces(in.Read<std::vector<cont::Piece>>());
  data.SetPolygonal(in.Read<bool>());
  data.SetHasJumps(in.Read<bool>());
  cont::Validate(data);
  return data;
}

void Save(Sink auto& out, const cont::DataTree& tree) {
  out(tree.Name, tree.Leaf, tree.Blocks, tree.Fields, tree.Unread);
}

cont::DataTree Load(Reader& in, As<cont::DataTree>) {
  cont::DataTree tree;
  in(tree.Name, tree.Leaf, tree.Blocks, tree.Fields, tree.Unread);
  return tree;
}

}  // namespace

void Serializer<PickedValues>::Write(Sizer& out, const PickedValues& picked) { Save(out, picked); }

void Serializer<PickedValues>::Write(Writer& out, const PickedValues& picked) { Save(out, picked); }

namespace detail {

template <typename T>
void CompiledSerializer<T>::Write(Sizer& out, const T& value) {
  Save(out, value);
}

template <typename T>
void CompiledSerializer<T>::Write(Writer& out, const T& value) {
  Save(out, value);
}

template <typename T>
T CompiledSerializer<T>::Read(Reader& in) {
  try {
    return Load(in, As<T>{});
  } catch (const cont::ErrorBadValue& error) {
    ThrowBadMessage(error.what());
  } catch (const cont::ErrorBadType& error) {
    ThrowBadMessage(error.what());
  }
}

template struct CompiledSerializer<cont::UnknownArrayHandle>;
template struct CompiledSerializer<cont::ArrayHandleIndices>;
template struct CompiledSerializer<cont::UnknownCellSet>;
template struct CompiledSerializer<cont::CoordinateSystem>;
template struct CompiledSerializer<cont::Field>;
template struct CompiledSerializer<cont::DataSet>;
template struct CompiledSerializer<cont::DataTree>;

}  // namespace detail
}  // namespace vizlet::comm
