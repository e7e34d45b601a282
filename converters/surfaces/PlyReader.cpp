#include <algorithm>
#include <optional>

#include "converters/build/Polygonal.h"
#include "converters/surfaces/NamedParts.h"
#include "converters/surfaces/Ply.h"
#include "converters/surfaces/Surfaces.h"
#include "converters/text/Scanner.h"

namespace vizlet::converters::detail {
namespace {

struct PlyProperty {
  std::string Name;
  ScalarType Type;
  /// For a list: the type of its length, and where each one starts.
  std::optional<ScalarType> LengthType;
  std::vector<Id> Offsets = {0};
  /// It grows as the values come, so that no count is taken on trust.
  std::vector<char> Bytes = {};

  UnknownArrayHandle TakeValues() {
    return {Type, 1, cont::make_ArrayHandleMove(std::move(Bytes)).GetStorage().GetBuffer()};
  }
};

struct PlyElement {
  std::string Name;
  Id Count;
  std::vector<PlyProperty> Properties = {};
};

ScalarType ReadPlyType(Scanner& scanner) {
  const std::string_view word = scanner.WordOnLine();
  for (int index = 0; const std::string_view name : PlyTypeNames) {
    const auto type = static_cast<ScalarType>(index++);
    if (!word.empty() && (SameWord(word, name) || SameWord(word, GetName(type)))) return type;
  }
  scanner.FailHere(scanner.AtEnd() ? "the file is cut short in its header"
                                   : Quoted(word) + " is not a type such as float or int");
}

/// The comments that are more than remarks.
struct PlyComments {
  std::map<std::string, PartNames, std::less<>> Parts;
  std::vector<std::string> Unread;

  void Read(Scanner line) {
    const std::string_view first = line.WordOnLine();
    if (SameWord(first, "TextureFile"))
      Unread.push_back("the texture file " + Quoted(TrimBlanks(line.Line())));
    if (first != PlyPartComment) return;
    const std::string noun(line.WordOnLine());
    if (Int32 number = 0; ParseNumber(line.WordOnLine(), number))
      Parts[noun][number] = TrimBlanks(line.Line());
  }
};

/// `order` stays unset for text.
std::vector<PlyElement> ReadPlyHeader(Scanner& scanner, std::optional<std::endian>& order,
                                      PlyComments& comments) {
  if (!scanner.Accept("ply")) Fail(R"(it does not start with "ply")");
  std::vector<PlyElement> elements;
  for (Id declared = 0; !scanner.Accept("end_header"); scanner.Line()) {
    const std::string_view keyword = scanner.Word();
    if (SameWord(keyword, "format")) {
      if (scanner.Accept("ascii")) continue;
      order = scanner.Accept("binary_big_endian") ? std::endian::big : std::endian::little;
      if (order == std::endian::little && !scanner.Accept("binary_little_endian"))
        scanner.FailHere("the format should be ascii, binary_little_endian or binary_big_endian");
    } else if (SameWord(keyword, "element")) {
      elements.push_back({std::string(scanner.WordOnLine()), scanner.Count()});
      ++declared;
    } else if (SameWord(keyword, "property") && !elements.empty()) {
      const auto lengthType = scanner.Accept("list") ? std::optional(ReadPlyType(scanner)) : std::nullopt;
      const ScalarType type = ReadPlyType(scanner);
      elements.back().Properties.push_back({std::string(scanner.WordOnLine()), type, lengthType});
      ++declared;
    } else if (SameWord(keyword, "comment") || SameWord(keyword, "obj_info")) {
      comments.Read(scanner);
    } else {
      scanner.FailHere(scanner.AtEnd() ? "the file is cut short in its header"
                                       : Quoted(keyword) + " is not a keyword of the header");
    }
    if (declared > MostFields) Fail("it has more than the limit of {} elements and properties", MostFields);
  }
  // The first byte of binary data may look like a line's end.
  while (scanner.GetRest().starts_with(' ') || scanner.GetRest().starts_with('\r')) scanner.Take(1);
  if (scanner.GetRest().starts_with('\n')) scanner.Take(1);
  return elements;
}

void ReadPlyElement(Scanner& scanner, std::optional<std::endian> order, PlyElement& element) {
  if (element.Properties.empty()) return;
  scanner.CheckRoom(element.Count * std::ssize(element.Properties), 8);
  const auto read = [&](ScalarType stored, ScalarType type, char* to) {
    if (order)
      return CopyNumbers(scanner.Take(static_cast<Id>(GetSize(stored))).data(), {stored, *order}, to, type,
                         1);
    cont::CallWithScalarType(type, [&]<typename T>(T) { *reinterpret_cast<T*>(to) = scanner.Number<T>(); });
  };
  for (Id item = 0; item < element.Count; ++item) {
    for (PlyProperty& property : element.Properties) {
      Id length = 1;
      if (property.LengthType) {
        read(*property.LengthType, ScalarType::Int64, reinterpret_cast<char*>(&length));
        if (length < 0) Fail("a list has the length {}", length);
        scanner.CheckRoom(length, 8);
        property.Offsets.push_back(property.Offsets.back() + length);
      }
      for (const std::size_t size = GetSize(property.Type); length > 0; --length) {
        property.Bytes.resize(property.Bytes.size() + size);
        read(property.Type, property.Type, &property.Bytes[property.Bytes.size() - size]);
      }
    }
  }
}

/// Takes the properties of these names out of `element` as one array; invalid unless all are there.
UnknownArrayHandle TakePlyGroup(PlyElement& element, std::span<const std::string_view> names) {
  std::vector<PlyProperty*> members;
  for (const std::string_view name : names) {
    const auto found = std::ranges::find(element.Properties, name, &PlyProperty::Name);
    if (found == element.Properties.end() || found->LengthType) return {};
    members.push_back(&*found);
  }
  const bool alike = std::ranges::count(members, members[0]->Type, &PlyProperty::Type) == std::ssize(members);
  const ScalarType type = alike ? members[0]->Type : ScalarType::Float64;
  const NewArray group(type, element.Count, std::ssize(members));
  const std::size_t size = GetSize(type);
  for (std::size_t component = 0; component < members.size(); ++component) {
    const UnknownArrayHandle values = members[component]->TakeValues().ConvertTo(type);
    const char* const from = GetBytes(values).data();
    for (std::size_t i = 0; i < AsSize(element.Count); ++i)
      std::copy_n(from + i * size, size, group.Bytes + (i * members.size() + component) * size);
  }
  for (const std::string_view name : names)
    element.Properties.erase(std::ranges::find(element.Properties, name, &PlyProperty::Name));
  return group.Array;
}

Lists TakePlyFaces(PlyElement& faces, Id points) {
  const auto list = std::ranges::find_if(faces.Properties, [](const PlyProperty& property) {
    return property.LengthType && (property.Name == "vertex_indices" || property.Name == "vertex_index");
  });
  if (list == faces.Properties.end() && faces.Count == 0) return {};
  if (list == faces.Properties.end()) Fail("its faces have no list named vertex_indices");
  const NewArray ids(IndexType(points), list->Offsets.back());
  CopyNumbers(list->Bytes.data(), {list->Type}, ids.Bytes, IndexType(points), list->Offsets.back());
  Lists lists{cont::make_ArrayHandleMove(std::move(list->Offsets)), AsIndices(ids.Array)};
  faces.Properties.erase(list);
  return lists;
}

/// One list may hold several strips, each ended by -1.
Lists TakePlyStrips(PlyElement& element, Id points) {
  const Lists lists = TakePlyFaces(element, points);
  const auto offsets = lists.Offsets.ReadPortal();
  const auto ids = lists.Items.ReadPortal();
  ListsBuilder strips;
  const auto endStrip = [&] {
    const Id first = strips.Offsets.back();
    std::ssize(strips.Items) - first >= 3 ? strips.EndList() : strips.Items.resize(AsSize(first));
  };
  for (Id list = 0; list < lists.GetCount(); ++list) {
    for (Id i = offsets.Get(list); i < offsets.Get(list + 1); ++i)
      ids.Get(i) == -1 ? endStrip() : strips.Items.push_back(ids.Get(i));
    endStrip();
  }
  return strips.Finish();
}

/// What belongs neither to the points nor to the faces, and lists, are kept as whole-data-set fields.
void AddPlyFields(PlyElement& element, Association association, DataSet& data) {
  const bool onMesh = association != Association::WholeDataSet;
  for (const PlyGroup& group : PlyGroups) {
    if (!onMesh || data.HasField(group.Name, association)) continue;
    const UnknownArrayHandle values =
        TakePlyGroup(element, std::span(group.Properties).first(AsSize(group.Components)));
    if (!values.IsValid()) continue;
    Field field(group.Name, association, values);
    field.SetRole(group.Role);
    AddFileField(data, field);
  }
  for (PlyProperty& property : element.Properties) {
    const bool isOwn = onMesh && !property.LengthType;
    const std::string name = isOwn ? property.Name : element.Name + ' ' + property.Name;
    AddFileField(data, {name, isOwn ? association : Association::WholeDataSet, property.TakeValues()});
    if (property.LengthType)
      AddFileField(data, {name + " offsets", Association::WholeDataSet,
                          cont::make_ArrayHandleMove(std::move(property.Offsets))});
  }
}

}  // namespace

DataTree ReadPly(const InputFile& file) {
  Scanner scanner(file, file.GetText());
  std::optional<std::endian> order;
  PlyComments comments;
  std::vector<PlyElement> elements = ReadPlyHeader(scanner, order, comments);
  for (PlyElement& element : elements)
    InContext("the element " + Quoted(element.Name), [&] { ReadPlyElement(scanner, order, element); });
  if (!scanner.AtEnd())
    Fail("{} bytes follow the last element that its header counts", scanner.GetRest().size());
  file.Release(file.GetBytes());

  const auto vertices = std::ranges::find(elements, "vertex", &PlyElement::Name);
  const auto faces = std::ranges::find(elements, "face", &PlyElement::Name);
  constexpr std::string_view axes[] = {"x", "y", "z"};
  const UnknownArrayHandle points =
      vertices != elements.end() ? TakePlyGroup(*vertices, axes) : UnknownArrayHandle();
  if (!points.IsValid()) Fail("it has no vertex element with the properties x, y and z");
  PolygonalCells cells;
  if (faces != elements.end()) {
    cells[Polygons] = TakePlyFaces(*faces, vertices->Count);
  } else if (const auto strips = std::ranges::find(elements, "tristrips", &PlyElement::Name);
             strips != elements.end()) {
    cells[Strips] = TakePlyStrips(*strips, vertices->Count);
  }
  DataSet data = MakePolygonal(points, cells);
  for (auto element = elements.begin(); element != elements.end(); ++element)
    AddPlyFields(*element,
                 element == vertices ? Association::Points
                 : element == faces  ? Association::Cells
                                     : Association::WholeDataSet,
                 data);
  DataTree tree = data;
  tree.Unread = std::move(comments.Unread);
  for (const PartKind* kind : PartKinds) AddPartNames(tree, *kind, comments.Parts[kind->Noun]);
  return tree;
}

}  // namespace vizlet::converters::detail
