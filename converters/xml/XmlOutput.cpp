// A binary array's element is written with room for an offset. The bytes follow all the elements, as appended
// raw data: blocks that are compressed on all threads, after a table of their sizes. Tables and offsets are
// filled in once they are known, so that no array is held in compressed form.
#include "converters/xml/XmlOutput.h"

#include <algorithm>

#include "converters/build/Fit.h"
#include "converters/build/VtkForms.h"
#include "converters/text/XmlText.h"
#include "converters/xml/Packing.h"

namespace vizlet::converters::detail {
namespace {

/// Room for `offset="..."` with any number.
constexpr std::size_t OffsetSlotSize = 28;

template <Arithmetic T>
std::string JoinNumbers(std::span<const T> numbers) {
  std::string text;
  for (const T number : numbers) AppendNumber(text += text.empty() ? "" : " ", number);
  return text;
}

/// XML has a string as its characters and a zero, and in binary eight bits to a byte.
UnknownArrayHandle GetStoredNumbers(const Field& field, bool isBinary, FileOutput& output) {
  if (field.GetComponentType() == ScalarType::Bit && isBinary)
    return cont::make_ArrayHandleMove(PackBits(field.GetData()));
  if (field.GetComponentType() != ScalarType::String) return field.GetData();
  std::vector<Int8> characters;
  for (const std::string& text : WithoutZeros(field, output))
    characters.insert(characters.end(), text.c_str(), text.c_str() + text.size() + 1);
  return cont::make_ArrayHandleMove(std::move(characters));
}

std::string DeclareComponents(IdComponent count) {
  return count > 1 ? fmt::format(R"( NumberOfComponents="{}")", count) : "";
}

std::string GetWrittenName(const Field& field) {
  return field.GetName().empty() ? "unnamed" : field.GetName();
}

}  // namespace

XmlOutput::XmlOutput(const std::string& path, std::string_view type, FileOutput& output,
                     std::optional<plugin::Compression> binary, std::string_view version)
    : file_(path), output_(output), binary_(binary) {
  const std::string_view compressor = XmlCompressorNames[binary ? static_cast<int>(*binary) : 0];
  Line(0, R"(<?xml version="1.0"?>)");
  Line(0, R"(<VTKFile type="{}" version="{}" byte_order="{}Endian"{}{}>)", type, version,
       std::endian::native == std::endian::little ? "Little" : "Big",
       binary ? R"( header_type="UInt64")" : "",
       compressor.empty() ? "" : fmt::format(R"( compressor="{}")", compressor));
}

std::string XmlOutput::NameBlock(std::size_t number, const std::string& name) {
  return fmt::format(R"(index="{}")", number) +
         (name.empty() ? "" : fmt::format(R"( name="{}")", EscapeXmlName(name, output_)));
}

std::string XmlOutput::Declare(const Field& field) {
  std::string text = fmt::format(
      R"(type="{}"{} Name="{}"{})", GetXmlName(field.GetComponentType()),
      field.HasIdType() && field.GetComponentType() == ScalarType::Int64 ? R"( IdType="1")" : "",
      EscapeXmlName(GetWrittenName(field), output_), DeclareComponents(field.GetNumberOfComponents()));
  for (int index = 0; const std::string& name : field.GetComponentNames()) {
    if (!name.empty()) text += fmt::format(R"( ComponentName{}="{}")", index, EscapeXmlName(name, output_));
    ++index;
  }
  return text;
}

void XmlOutput::WriteElement(std::size_t depth, std::string_view tag, const std::string& attributes,
                             const UnknownArrayHandle& numbers, Id skipped, const std::string& units) {
  if (binary_) {
    file_.Print(R"({}<{} {} format="appended" )", std::string(2 * depth, ' '), tag, attributes);
    promised_.push_back({numbers,
                         GetBytes(numbers).substr(AsSize(skipped) * GetSize(numbers.GetComponentType())),
                         file_.Tell()});
    file_.Write(std::string(OffsetSlotSize, ' ') + (units.empty() ? "/>\n" : ">\n"));
    if (units.empty()) return;
  } else {
    Line(depth, R"(<{} {} format="ascii">)", tag, attributes);
    file_.WriteText(numbers, numbers.GetNumberOfComponents() > 1 ? numbers.GetNumberOfComponents() : 8,
                    skipped);
  }
  if (const std::string fit = ReplaceUnfitForXml(units); fit != units)
    output_.Lose(fmt::format("units that are not UTF-8 text; they are written as {}", Quoted(fit)));
  if (!units.empty())
    Line(depth + 1, R"(<InformationKey name="UNITS_LABEL" location="vtkDataArray">{}</InformationKey>)",
         EscapeXml(units));
  Line(depth, "</{}>", tag);
}

void XmlOutput::WriteArray(std::size_t depth, std::string_view name, const UnknownArrayHandle& numbers,
                           Id skipped) {
  WriteElement(depth, "DataArray",
               fmt::format(R"(type="{}" Name="{}"{})", GetXmlName(numbers.GetComponentType()), name,
                           DeclareComponents(numbers.GetNumberOfComponents())),
               numbers, skipped, {});
}

void XmlOutput::WriteField(std::size_t depth, const Field& field, const std::string& moreAttributes) {
  for (int number = 0; number < std::ssize(XmlRoleNames); ++number) {
    if (const auto role = static_cast<FieldRole>(number); field.HasRole(role) && !VtkAllowsRole(field, role))
      LoseRole(field, role, output_);
  }
  WriteElement(depth, field.GetComponentType() == ScalarType::String ? "Array" : "DataArray",
               Declare(field) + moreAttributes, GetStoredNumbers(field, binary_.has_value(), output_), 0,
               field.GetUnits());
}

void XmlOutput::WriteFields(std::size_t depth, std::string_view element, std::span<const Field> fields) {
  Line(depth, "<{}{}>", element, FormatRoles(fields));
  for (const Field& field : fields) WriteField(depth + 1, field, {});
  Line(depth, "</{}>", element);
}

void XmlOutput::WriteFieldData(std::size_t depth, std::span<const Field> fields) {
  if (fields.empty()) return;
  Line(depth, "<FieldData>");
  for (const Field& field : fields)
    WriteField(depth + 1, field, fmt::format(R"( NumberOfTuples="{}")", field.GetNumberOfValues()));
  Line(depth, "</FieldData>");
}

void XmlOutput::WriteBytes(std::string_view bytes) {
  const auto asBytes = [](std::span<const UInt64> sizes) {
    return std::string_view(reinterpret_cast<const char*>(sizes.data()), sizes.size_bytes());
  };
  if (binary_ == plugin::Compression::None) {
    file_.Write(asBytes(std::array{UInt64{bytes.size()}}));
    return file_.Write(bytes);
  }
  const std::size_t blocks = (bytes.size() + XmlBlockSize - 1) / XmlBlockSize;
  std::vector<UInt64> table{blocks, XmlBlockSize, bytes.size() % XmlBlockSize};
  table.resize(3 + blocks);
  const Id start = file_.Tell();
  file_.Write(asBytes(table));
  file_.WriteParts(static_cast<Id>(blocks), [&](Id block, std::string& packed) {
    PackBlock(*binary_, bytes.substr(AsSize(block) * XmlBlockSize, XmlBlockSize), packed);
    table[3 + AsSize(block)] = packed.size();
  });
  file_.Overwrite(start, asBytes(table));
}

void XmlOutput::Finish() {
  if (!promised_.empty()) {
    file_.Write("  <AppendedData encoding=\"raw\">\n   _");
    const Id start = file_.Tell();
    // The last array comes first. meshio changes each offset as it goes through the data, and then takes the
    // first element that has the next one.
    for (auto array = promised_.rbegin(); array != promised_.rend(); ++array) {
      file_.Overwrite(array->Slot, fmt::format(R"(offset="{}")", file_.Tell() - start));
      WriteBytes(array->Bytes);
    }
    file_.Write("\n  </AppendedData>\n");
  }
  Line(0, "</VTKFile>");
  file_.Close();
}

std::vector<Field> SelectFields(const DataSet& data, const std::function<bool(const Field&)>& isChosen) {
  std::vector<Field> fields;
  std::ranges::copy_if(data.GetFields(), std::back_inserter(fields), isChosen);
  return fields;
}

std::string FormatRoles(std::span<const Field> fields) {
  std::string roles;
  for (int number = 0; const char* name : XmlRoleNames) {
    const auto active = std::find_if(fields.rbegin(), fields.rend(),
                                     [role = static_cast<FieldRole>(number++)](const Field& field) {
                                       return field.HasRole(role) && VtkAllowsRole(field, role);
                                     });
    if (active != fields.rend())
      roles += fmt::format(R"( {}="{}")", name, EscapeXml(GetWrittenName(*active)));
  }
  return roles;
}

std::string FormatPlacement(const UniformGrid& grid) {
  return fmt::format(R"( Origin="{}" Spacing="{}" Direction="{}")",
                     JoinNumbers<Float64>({grid.Origin.GetPointer(), 3}),
                     JoinNumbers<Float64>({grid.Spacing.GetPointer(), 3}),
                     JoinNumbers<Float64>(std::bit_cast<std::array<Float64, 9>>(grid.Direction)));
}

std::string FormatExtent(const std::array<int, 6>& bounds) { return JoinNumbers<int>(bounds); }

}  // namespace vizlet::converters::detail
