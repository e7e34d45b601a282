#include <algorithm>
#include <utility>

#include <vizlet/cont/Winding.h>

#include "converters/VtkKind.h"
#include "converters/build/Fit.h"
#include "converters/build/Polygonal.h"
#include "converters/build/Unread.h"
#include "converters/build/VtkForms.h"
#include "converters/legacy/Dialect.h"
#include "converters/legacy/Legacy.h"
#include "converters/text/OutputFile.h"

namespace vizlet::converters::detail {
namespace {

std::string EncodePercents(std::string_view text) {
  // Readers take these words for keywords wherever they stand.
  const bool isKeyword =
      SameWord(text.substr(0, 8), "METADATA") || text == "NULL_ARRAY" || SameWord(text, "INFORMATION");
  std::string encoded;
  for (const char c : text) {
    const bool plain = c > ' ' && c < 0x7f && c != '"' && c != '%' && !(isKeyword && encoded.empty());
    encoded += plain ? std::string(1, c) : fmt::format("%{:02X}", static_cast<UInt8>(c));
  }
  return encoded;
}

std::string EncodeName(const Field& field) {
  return field.GetName().empty() ? "unnamed" : EncodePercents(field.GetName());
}

bool HasNameOfRole(const Field& field, FieldRole role) {
  const char* const name = GetNameOfRole(field, role);
  return name != nullptr && field.GetName() == name;
}

/// Whether VTK, which ignores these fields in a legacy file, would give the cells another shape without it.
bool ShapesCells(const Field& field, FieldRole role, const cont::CellSet& cells) {
  if (role == FieldRole::HigherOrderDegrees && HasHigherOrderHexahedra(cells)) return false;
  // Bezier cells are the types from 75 on, and Lagrange cells those from 68.
  const int first = role == FieldRole::RationalWeights ? 75 : 68;
  if (std::ranges::none_of(cells.GetShapeCounts(),
                           [&](const cont::ShapeCount& found) { return found.Shape >= first; }))
    return false;
  const auto array = field.GetData().ConvertTo(ScalarType::Float64).GetComponents<Float64>();
  const std::span<const Float64> values = array.ReadSpan();
  if (role == FieldRole::RationalWeights)
    return std::ranges::adjacent_find(values, std::not_equal_to()) != values.end();
  for (std::size_t i = 0; i < values.size(); i += 3) {
    if (values[i + 1] != values[i] || (values[i + 2] > 0 && values[i + 2] != values[i])) return true;
  }
  return false;
}

/// The fields that shape curved cells have no keyword, and are known only by their names.
DataSet NameShapeFields(DataSet data, FileOutput& output) {
  for (const FieldRole role : {FieldRole::RationalWeights, FieldRole::HigherOrderDegrees}) {
    const auto found = std::ranges::find_if(data.GetFields(), [&](const Field& field) {
      return field.HasRole(role) && GetNameOfRole(field, role) != nullptr;
    });
    if (found == data.GetFields().end()) continue;
    Field field = *found;
    const std::string name = GetNameOfRole(field, role);
    if (ShapesCells(field, role, data.GetCellSet()))
      output.Lose(
          fmt::format("the cells' shape for VTK's own reader, which ignores {}; .vtu keeps it", name));
    if (field.GetName() == name) continue;
    if (data.HasField(name, field.GetAssociation()))
      Fail("{} shapes the cells, but readers would take the field {} for that", Describe(field),
           Quoted(name));
    output.Lose(fmt::format("the name of {}; it is written as {}", Describe(field), Quoted(name)));
    data.RemoveField(field.GetName(), field.GetAssociation());
    field.SetName(name);
    data.AddField(field);
  }
  return data;
}

class LegacyWriter {
public:
  LegacyWriter(FileOutput& output, const LegacyDialect& dialect)
      : output_(output),
        file_(output.GetPath()),
        ascii_(output.GetOptions().Ascii),
        dialect_(dialect),
        isOld_(dialect.Version == "4.2") {}

  void Write(DataSet data) {
    file_.Print("# vtk DataFile Version {}\nWritten by Vizlet\n{}\n", dialect_.Version,
                ascii_ ? "ASCII" : "BINARY");
    if (data.GetPieces().size() > 1)
      output_.Lose(fmt::format("the boundaries of {} pieces", data.GetPieces().size()));
    VtkKind kind = GetVtkKind(data);
    if (kind == VtkKind::Image && data.GetCoordinateSystem().GetUniformGrid().IsRotated()) {
      output_.Lose("an image's direction; it is written as a structured grid with the same points");
      kind = VtkKind::StructuredGrid;
    }
    if (kind != VtkKind::Table) file_.Print("DATASET {}\n", LegacyKindNames[static_cast<int>(kind)]);
    std::vector<Field> whole;
    std::ranges::copy_if(data.GetFields(), std::back_inserter(whole),
                         [](const Field& field) { return !field.IsPointField() && !field.IsCellField(); });
    for (const Field& field : whole) LoseOtherRoles(field, nullptr);
    if (!whole.empty() || kind == VtkKind::Table) WriteFields(whole);

    if (kind <= VtkKind::StructuredGrid) WriteGrid(data, kind);
    if (kind >= VtkKind::StructuredGrid && kind != VtkKind::Table)
      WriteCounted("POINTS", GetExplicitPoints(data));
    if (kind == VtkKind::UnstructuredGrid)
      WriteUnstructuredCells(cont::TurnUpright(
          (dialect_.Version != "5.1" ? RenumberHigherOrderHexahedra(data) : data).GetCellSet(), data));
    if (kind == VtkKind::PolyData) {
      const SortedPolygonal sorted(data);
      for (std::size_t group = 0; group < sorted.Groups.size(); ++group) {
        if (sorted.Groups[group].GetCount() > 0) WriteCells(LegacyGroupKeywords[group], sorted.Groups[group]);
      }
      data = sorted.Data;
    }
    WriteAttributes(data, Association::Points, fmt::format("POINT_DATA {}\n", data.GetNumberOfPoints()));
    WriteAttributes(data, Association::Cells, fmt::format("CELL_DATA {}\n", data.GetNumberOfCells()));
    file_.Close();
  }

private:
  void WriteStrings(std::span<const std::string> strings) {
    for (const std::string& text : strings) {
      if (ascii_) {
        file_.Write(EncodePercents(text) + '\n');
        continue;
      }
      // The first two bits say whether the length takes 8, 4, 2 or 1 bytes.
      const UInt64 size = text.size();
      const UInt64 mark = size < 1U << 6 ? 3 : size < 1U << 14 ? 2 : size < 1U << 30 ? 1 : 0;
      const std::size_t width = std::size_t{8} >> mark;
      std::string length;
      AppendBytes(length, mark << (8 * width - 2) | size, std::endian::big);
      file_.Write(length.substr(8 - width) + text);
    }
  }

  void WriteValues(const UnknownArrayHandle& values) {
    if (values.GetComponentType() == ScalarType::String) {
      WriteStrings(values.GetStrings());
    } else if (ascii_) {
      file_.WriteText(values, values.GetNumberOfComponents() > 1 ? values.GetNumberOfComponents() : 8);
    } else if (values.GetComponentType() == ScalarType::Bit) {
      file_.WriteBinary(cont::make_ArrayHandleMove(PackBits(values)), std::endian::big);
    } else {
      file_.WriteBinary(values, std::endian::big);
    }
    if (!ascii_) file_.Write("\n");
  }

  void WriteCounted(std::string_view keyword, const UnknownArrayHandle& values) {
    file_.Print("{} {} {}\n", keyword, values.GetNumberOfValues(),
                dialect_.GetTypeName(values.GetComponentType()));
    WriteValues(values);
  }

  void WriteGrid(const DataSet& data, VtkKind kind) {
    const cont::CoordinateSystem& coordinates = data.GetCoordinateSystem();
    UniformGrid grid = kind == VtkKind::Image ? coordinates.GetUniformGrid() : UniformGrid();
    cont::GridExtent extent = data.GetCellSet().GetExtent();
    if (kind == VtkKind::Image) extent.Start = grid.Start;
    const std::array<int, 6> bounds = GetExtentBounds(extent);
    if (extent.Start != Id3(0) && !isOld_) {
      file_.Print("EXTENT {} {} {} {} {} {}\n", bounds[0], bounds[1], bounds[2], bounds[3], bounds[4],
                  bounds[5]);
    } else {
      file_.Print("DIMENSIONS {} {} {}\n", extent.PointDimensions[0], extent.PointDimensions[1],
                  extent.PointDimensions[2]);
      if (extent.Start != Id3(0)) {
        output_.Lose("the index of the grid's first point; it becomes 0");
        grid.Origin = grid.Locate(Vec3f_64(0));
      }
    }
    if (kind == VtkKind::Image) {
      file_.Print("SPACING {} {} {}\n", grid.Spacing[0], grid.Spacing[1], grid.Spacing[2]);
      file_.Print("ORIGIN {} {} {}\n", grid.Origin[0], grid.Origin[1], grid.Origin[2]);
    }
    for (IdComponent axis = 0; axis < 3 && kind == VtkKind::RectilinearGrid; ++axis)
      WriteCounted(fmt::format("{}_COORDINATES", "XYZ"[axis]), coordinates.GetAxis(axis));
  }

  void AppendInteger(std::string& bytes, Id value, bool endsLine) const {
    if (!ascii_) return AppendBytes(bytes, static_cast<Int32>(value), std::endian::big);
    AppendNumber(bytes, value);
    bytes += endsLine ? '\n' : ' ';
  }

  /// In 64 bits, the only size for which meshio and VTK have the same name. They are widened a part at a
  /// time.
  void WriteIndices(std::string_view keyword, const ArrayHandleIndices& indices) {
    file_.Print("{} vtktypeint64\n", keyword);
    const UnknownArrayHandle array = AsArray(indices);
    if (ascii_ || !indices.IsNarrow()) return WriteValues(array);
    const auto* const narrow = reinterpret_cast<const Int32*>(GetBytes(array).data());
    file_.WriteItems(array.GetNumberOfValues(), 1, [narrow](Id begin, Id end, std::string& bytes) {
      const std::vector<Int64> wide(narrow + begin, narrow + end);
      const std::size_t first = bytes.size();
      bytes.resize(first + wide.size() * sizeof(Int64));
      CopyNumbers(reinterpret_cast<const char*>(wide.data()), {ScalarType::Int64, std::endian::big},
                  bytes.data() + first, ScalarType::Int64, end - begin);
    });
    file_.Write("\n");
  }

  void WriteCells(std::string_view keyword, const Lists& cells) {
    const Id count = cells.GetCount();
    const Id size = cells.Items.GetNumberOfValues();
    if (!isOld_) {
      file_.Print("{} {} {}\n", keyword, count + 1, size);
      WriteIndices("OFFSETS", cells.Offsets);
      return WriteIndices("CONNECTIVITY", cells.Items);
    }
    const auto ids = cells.Items.ReadPortal();
    bool fits = cont::FitsNarrowIndices(count + size);
    for (Id i = 0; i < size && fits && !cells.Items.IsNarrow(); ++i)
      fits = cont::FitsNarrowIndices(ids.Get(i));
    if (!fits) Fail("version 4.2 has 32-bit cell lists, which this mesh is too large for; use version 5.1");
    file_.Print("{} {} {}\n", keyword, count, count + size);
    const exec::IndexLists lists{cells.Offsets.ReadPortal(), cells.Items.ReadPortal()};
    file_.WriteItems(count, size / count + 1, [&](Id begin, Id end, std::string& bytes) {
      for (Id cell = begin; cell < end; ++cell) {
        const Id first = lists.Offsets.Get(cell);
        const Id last = lists.Offsets.Get(cell + 1);
        AppendInteger(bytes, last - first, first == last);
        for (Id i = first; i < last; ++i) AppendInteger(bytes, lists.Indices.Get(i), i + 1 == last);
      }
    });
    if (!ascii_) file_.Write("\n");
  }

  void WriteUnstructuredCells(const cont::CellSet& cells) {
    // meshio needs the sections even without cells, and reads them empty only in 4.2.
    if (cells.GetNumberOfCells() == 0) return file_.Write(isOld_ ? "CELLS 0 0\n\nCELL_TYPES 0\n\n" : "");
    WriteCells("CELLS",
               cells.GetPolyhedronFaces().IsEmpty() ? GetCellLists(cells) : GetFaceStreams(cells, true));
    file_.Print("CELL_TYPES {}\n", cells.GetNumberOfCells());
    const auto shapes = cells.GetShapes();
    file_.WriteItems(cells.GetNumberOfCells(), 1,
                     [&, shape = shapes.ReadSpan().data()](Id begin, Id end, std::string& bytes) {
                       for (Id cell = begin; cell < end; ++cell) AppendInteger(bytes, shape[cell], true);
                     });
    if (!ascii_) file_.Write("\n");
  }

  /// Writes `before`, the type, `after` and the values.
  void WriteField(const Field& field, const std::string& before, const std::string& after) {
    UnknownArrayHandle values = field.GetData();
    const auto fits = [](Id id) { return std::in_range<Int32>(id); };
    const bool asIds = field.HasIdType() && std::ranges::all_of(values.GetComponents<Id>().ReadSpan(), fits);
    if (asIds) values = values.ConvertTo(ScalarType::Int32);
    if (field.HasIdType() && !asIds)
      output_.Lose("VTK's id type for " + Describe(field) + "; it is written as int64");
    file_.Print("{} {}{}\n", before, asIds ? "vtkIdType" : dialect_.GetTypeName(field.GetComponentType()),
                after);
    WriteValues(values);
    std::vector<std::string> names = field.GetComponentNames();
    if (names.empty() && field.GetUnits().empty()) return;
    file_.Write("METADATA\n");
    if (!names.empty()) {
      file_.Write("COMPONENT_NAMES\n");
      names.resize(AsSize(field.GetNumberOfComponents()));
      for (const std::string& name : names) file_.Write(EncodePercents(name) + '\n');
    }
    if (!field.GetUnits().empty())
      file_.Print("INFORMATION 1\nNAME {} LOCATION vtkDataArray\nDATA {}\n", UnitsKeyName,
                  EncodePercents(field.GetUnits()));
    file_.Write("\n");
  }

  void WriteFields(const std::vector<Field>& fields) {
    file_.Print("FIELD FieldData {}\n", fields.size());
    for (const Field& field : fields)
      WriteField(field,
                 fmt::format("{} {} {}", EncodeName(field), field.GetNumberOfComponents(),
                             field.GetNumberOfValues()),
                 "");
  }

  void LoseOtherRoles(const Field& field, const LegacyAttribute* chosen) {
    for (int number = 0; number <= static_cast<int>(FieldRole::ProcessIds); ++number) {
      const auto role = static_cast<FieldRole>(number);
      if (field.HasRole(role) && !HasNameOfRole(field, role) && (chosen == nullptr || chosen->Role != role))
        LoseRole(field, role, output_);
    }
  }

  /// The keyword of a field's first role that has one, or null. Its other roles are lost.
  const LegacyAttribute* ChooseAttribute(const Field& field) {
    const auto* chosen = std::ranges::find_if(LegacyAttributes, [&](const LegacyAttribute& attribute) {
      return field.HasRole(attribute.Role) &&
             (field.IsPointField() || attribute.Role != FieldRole::EdgeFlags) &&
             VtkAllowsRole(field, attribute.Role) &&
             (attribute.Components == 0 || attribute.Components == field.GetNumberOfComponents());
    });
    if (chosen == std::end(LegacyAttributes)) chosen = nullptr;
    LoseOtherRoles(field, chosen);
    return chosen;
  }

  void WriteAttributes(const DataSet& data, Association association, std::string heading) {
    std::vector<Field> others;
    for (const Field& field : data.GetFields()) {
      if (field.GetAssociation() != association) continue;
      file_.Write(std::exchange(heading, {}));
      const LegacyAttribute* attribute = ChooseAttribute(field);
      if (attribute == nullptr) {
        others.push_back(field);
        continue;
      }
      const std::string components = fmt::format(" {}", field.GetNumberOfComponents());
      WriteField(field,
                 fmt::format("{} {}{}", attribute->Keyword, EncodeName(field),
                             attribute->Role == FieldRole::TextureCoordinates ? components : ""),
                 attribute->Role == FieldRole::Scalars ? components + "\nLOOKUP_TABLE default" : "");
    }
    if (!others.empty()) WriteFields(others);
  }

  FileOutput& output_;
  OutputFile file_;
  bool ascii_;
  LegacyDialect dialect_;
  bool isOld_;
};

}  // namespace

void WriteLegacy(const DataTree& tree, FileOutput& output) {
  const DataSet data = NameShapeFields(FitInOneDataSet(tree, output), output);
  LegacyWriter(output, ChooseDialect(data, output.GetOptions().Version)).Write(data);
}

}  // namespace vizlet::converters::detail
