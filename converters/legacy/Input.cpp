#include "converters/legacy/Input.h"

#include <algorithm>

#include "converters/build/Unread.h"
#include "converters/legacy/Legacy.h"

namespace vizlet::converters::detail {
namespace {

/// Names and text have `%20` for a blank, and so on.
std::string DecodePercents(std::string_view text) {
  std::string decoded;
  for (; !text.empty(); text.remove_prefix(1)) {
    UInt8 byte = 0;
    const bool isCode = text.size() >= 3 && text[0] == '%' &&
                        std::from_chars(text.data() + 1, text.data() + 3, byte, 16).ptr == text.data() + 3;
    decoded += isCode ? static_cast<char>(byte) : text[0];
    if (isCode) text.remove_prefix(2);
  }
  return decoded;
}

}  // namespace

std::string_view LegacyInput::Keyword() {
  for (;;) {
    ReadMetadata(0);
    const std::string_view word = Word();
    if (!word.starts_with('#')) return word;
    Line();
  }
}

LegacyInput::Type LegacyInput::ReadType() {
  const std::string_view word = Word();
  if (SameWord(word, "vtkIdType")) return {ScalarType::Int32, true};
  if (SameWord(word, "char")) return {ScalarType::Int8};
  if (SameWord(word, "long")) return {ScalarType::Int64};
  if (SameWord(word, "unsigned_long")) return {ScalarType::UInt64};
  if (SameWord(word, "utf8_string")) return {ScalarType::String};
  if (SameWord(word, "variant")) return {ScalarType::String, false, true};
  const std::string_view sized = SameWord(word.substr(0, 7), "vtktype") ? word.substr(7) : word;
  for (int index = 0; const char* name : LegacyTypeNames) {
    const auto type = static_cast<ScalarType>(index++);
    if (SameWord(word, name) || SameWord(sized, GetName(type))) return {type};
  }
  FailHere(word.empty()
               ? "the file is cut short where a type should follow"
               : Quoted(word) +
                     " is not a type such as float, double or int; a blank in a name is written %20");
}

void LegacyInput::CheckRoomFor(Id count, ScalarType stored) const {
  const bool isSized = binary_ && IsNumeric(stored);
  CheckRoom(count, !isSized ? 8 : stored == ScalarType::Bit ? 1 : 8 * static_cast<Id>(GetSize(stored)));
}

void LegacyInput::ReadNumbers(ScalarType stored, char* to, ScalarType type, Id count) {
  if (binary_) return ReadBinary({stored, std::endian::big}, to, type, count);
  ReadText(to, type, count);
}

UnknownArrayHandle LegacyInput::ReadValues(ScalarType stored, ScalarType type, Id count, Id components) {
  if (components < 1) FailHere("a value cannot have 0 components");
  if (binary_ || type == ScalarType::String) Line();
  CheckRoomFor(count * components, stored);
  if (type == ScalarType::String) return ReadStrings(count, components);
  if (binary_ && type == ScalarType::Bit)
    return Regroup(UnpackBits(Take((count * components + 7) / 8).data(), count * components), components);
  const NewArray values(type, count, components);
  ReadNumbers(stored, values.Bytes, type, count * components);
  return values.Array;
}

UnknownArrayHandle LegacyInput::ReadStrings(Id count, Id components) {
  std::vector<std::string> strings;
  while (std::ssize(strings) < count * components) {
    if (GetRest().empty())
      Fail("the file is cut short: it ends after {} of {} strings", strings.size(), count * components);
    if (!binary_) {
      strings.push_back(DecodePercents(Line()));
      continue;
    }
    // The first two bits say whether the length takes 8, 4, 2 or 1 bytes.
    const auto first = static_cast<UInt8>(Take(1)[0]);
    Id length = first & 0x3f;
    for (const char byte : Take((8 >> (first >> 6)) - 1)) length = length << 8 | static_cast<UInt8>(byte);
    strings.emplace_back(Take(length));
  }
  return UnknownArrayHandle(std::move(strings), static_cast<IdComponent>(components));
}

std::string LegacyInput::ReadString() {
  return ReadValues(ScalarType::String, ScalarType::String, 1, 1).GetStrings()[0];
}

UnknownArrayHandle LegacyInput::ReadVariants(Id count, Id components) {
  if (components < 1) FailHere("a value cannot have 0 components");
  CheckRoom(count * components, 16);
  // Each is VTK's number for its type and then its text, in a binary file too.
  std::vector<std::string> texts;
  std::set<Int32> types;
  while (std::ssize(texts) < count * components) {
    types.insert(Number<Int32>());
    texts.push_back(DecodePercents(WordOnLine()));
  }
  const auto parse = [&]<typename T>(T) -> UnknownArrayHandle {
    std::vector<T> numbers(texts.size());
    for (std::size_t i = 0; i < texts.size(); ++i) {
      if (!ParseNumber(texts[i], numbers[i])) return {};
    }
    return Regroup(cont::make_ArrayHandleMove(std::move(numbers)), components);
  };
  UnknownArrayHandle values;
  constexpr Int32 floatType = 10;
  constexpr Int32 doubleType = 11;
  constexpr Int32 stringType = 13;
  if (!types.contains(stringType))
    values = types.contains(floatType) || types.contains(doubleType) ? parse(Float64()) : parse(Int64());
  if (types.size() > 1) LeaveUnread("the type of each value in a variant array");
  return values.IsValid() ? values
                          : UnknownArrayHandle(std::move(texts), static_cast<IdComponent>(components));
}

UnknownArrayHandle LegacyInput::ReadColours(Id count, Id components) {
  if (binary_) return ReadValues(ScalarType::UInt8, ScalarType::UInt8, count, components);
  const auto fractions =
      ReadValues(ScalarType::Float32, ScalarType::Float32, count, components).GetComponents<Float32>();
  const NewArray bytes(ScalarType::UInt8, count, components);
  for (UInt8* to = bytes.As<UInt8>(); const Float32 fraction : fractions.ReadSpan()) {
    const Float64 rounded = 255.0 * fraction + 0.5;
    if (!(rounded >= 0 && rounded < 256)) Fail("the colour value {} is not between 0 and 1", fraction);
    *to++ = static_cast<UInt8>(rounded);
  }
  return bytes.Array;
}

LegacyInput::Metadata LegacyInput::ReadMetadata(Id components) {
  Metadata metadata;
  if (!Accept("METADATA")) return metadata;
  Line();
  if (Accept("COMPONENT_NAMES")) {
    Line();
    CheckRoom(components, 8);
    while (std::ssize(metadata.ComponentNames) < components)
      metadata.ComponentNames.push_back(DecodePercents(TrimBlanks(Line())));
  }
  if (!Accept("INFORMATION")) return metadata;
  Line();
  // An empty line ends the keys, unless it is an empty string in one of them.
  for (;;) {
    Scanner ahead = *this;
    const std::string_view key = ahead.Accept("NAME") ? ahead.WordOnLine() : std::string_view();
    if (key.empty() || !ahead.Accept("LOCATION")) {
      if (TrimBlanks(Line()).empty()) return metadata;
      continue;
    }
    static_cast<Scanner&>(*this) = ahead;
    Line();
    if (key != UnitsKeyName) {
      LeaveKeyUnread(key);
    } else if (Accept("DATA")) {
      metadata.Units = DecodePercents(TrimBlanks(Line()));
    }
  }
}

void LegacyInput::ReadMetadata(Field& field) {
  Metadata metadata = ReadMetadata(field.GetNumberOfComponents());
  field.SetComponentNames(std::move(metadata.ComponentNames));
  field.SetUnits(std::move(metadata.Units));
}

UnknownArrayHandle LegacyInput::ReadArray(Id count, Id components) {
  const ScalarType type = ReadType().Stored;
  if (!IsNumeric(type)) FailHere("numbers are needed, not text");
  const UnknownArrayHandle values = ReadValues(type, type, count, components);
  if (const std::string units = ReadMetadata(components).Units; !units.empty())
    LeaveUnread(fmt::format("the units of the coordinates, {}", Quoted(units)));
  return values;
}

UnknownArrayHandle LegacyInput::ReadIntegers(Id count, ScalarType type) {
  return ReadValues(ScalarType::Int32, type, count, 1);
}

ArrayHandleIndices LegacyInput::ReadIndices(Id count, Id largest) {
  const ScalarType stored = ReadType().Stored;
  if (stored >= ScalarType::Bit) FailHere("the cells need a type of integer");
  const UnknownArrayHandle values = ReadValues(stored, IndexType(largest), count, 1);
  ReadMetadata(1);
  return AsIndices(values);
}

template <std::integral Index>
Lists LegacyInput::ReadCountedCells(Id cells, Id size) {
  if (binary_) Line();
  CheckRoomFor(size, ScalarType::Int32);
  const auto fail = [=] {
    Fail("the sizes of the {} cells do not add up to the {} numbers of their list", cells, size);
  };
  if (cells > size) fail();
  const NewArray offsets(cont::ScalarTypeOf<Index>(), cells + 1);
  const NewArray ids(cont::ScalarTypeOf<Index>(), size - cells);
  // The list is taken a part at a time, so that it is never in memory twice.
  std::vector<Index> part;
  Id cell = 0;
  Id next = 0;
  Id cellEnd = 0;
  offsets.As<Index>()[0] = 0;
  for (Id done = 0; done < size; done += std::ssize(part)) {
    part.resize(AsSize(std::min<Id>(size - done, InputFile::Window / 8)));
    ReadNumbers(ScalarType::Int32, reinterpret_cast<char*>(part.data()), cont::ScalarTypeOf<Index>(),
                std::ssize(part));
    for (const Index number : part) {
      if (next < cellEnd) {
        ids.As<Index>()[next++] = number;
        continue;
      }
      if (cell == cells || number < 0 || number > size - cells - next) fail();
      cellEnd = next + number;
      offsets.As<Index>()[++cell] = static_cast<Index>(cellEnd);
    }
  }
  return {AsIndices(offsets.Array), AsIndices(ids.Array)};
}

Lists LegacyInput::ReadCells(Id points) {
  const Id count = Count();
  const Id size = Count();
  const Id largest = std::max(points, size);
  if (!Accept("OFFSETS"))
    return cont::FitsNarrowIndices(largest) ? ReadCountedCells<Int32>(count, size)
                                            : ReadCountedCells<Int64>(count, size);
  Lists lists;
  if (const ArrayHandleIndices offsets = ReadIndices(count, largest); count > 0) lists.Offsets = offsets;
  if (const std::string_view word = Word(); !SameWord(word, "CONNECTIVITY"))
    FailHere(fmt::format("CONNECTIVITY should follow the {} offsets, but {} does", count,
                         word.empty() ? "the end of the file" : Quoted(word)));
  lists.Items = ReadIndices(size, largest);
  return lists;
}

Lists LegacyInput::ReadEdges(Id count, bool reversed) {
  CheckRoom(count, 24);
  ListsBuilder edges;
  for (; count > 0; --count) {
    const std::array ends{Number<Id>(), Number<Id>()};
    edges.Items.insert(edges.Items.end(), {ends[reversed ? 1 : 0], ends[reversed ? 0 : 1]});
    edges.EndList();
  }
  return edges.Finish();
}

Field LegacyInput::ReadField(const std::string& name, Association association, Type type, Id count,
                             Id components) {
  return InContext("the field " + Quoted(name), [&] {
    Field field(name, association,
                type.IsVariant ? ReadVariants(count, components)
                               : ReadValues(type.Stored, type.IsId ? ScalarType::Int64 : type.Stored, count,
                                            components));
    field.SetIdType(type.IsId);
    ReadMetadata(field);
    return field;
  });
}

void LegacyInput::ReadFields(Association association, DataSet& data) {
  Word();
  for (Id left = Count(MostFields); left > 0; --left) {
    const std::string_view name = Word();
    if (name == "NULL_ARRAY") continue;
    const Id components = Count(MostComponents);
    const Id count = Count();
    AddFileField(data, ReadField(DecodePercents(name), association, ReadType(), count, components));
  }
}

bool LegacyInput::ReadAttribute(std::string_view keyword, Association association, Id count, DataSet& data) {
  if (SameWord(keyword, "LOOKUP_TABLE")) {
    const std::string name = DecodePercents(Word());
    AddFileField(data, {name, Association::WholeDataSet, ReadColours(Count(), 4)});
    LeaveUnread(fmt::format("the lookup table {} as a colour map; its colours are a field", Quoted(name)));
    return true;
  }
  const bool isColour = SameWord(keyword, "COLOR_SCALARS");
  const auto* attribute = std::ranges::find_if(LegacyAttributes, [&](const LegacyAttribute& known) {
    return SameWord(isColour ? "SCALARS" : keyword, known.Keyword);
  });
  if (attribute == std::end(LegacyAttributes)) return false;

  const std::string name = DecodePercents(Word());
  const bool isSized = isColour || attribute->Role == FieldRole::TextureCoordinates;
  Id components = isSized ? Count(MostComponents) : attribute->Components;
  Field field;
  if (isColour) {
    field = {name, association, ReadColours(count, components)};
    ReadMetadata(field);
  } else {
    const Type type = ReadType();
    if (attribute->Role == FieldRole::Scalars) {
      // The number of components is optional, and so is the table's name, which VTK alone insists on.
      Scanner ahead = *this;
      const bool onThisLine = ParseNumber(ahead.WordOnLine(), components);
      ahead = *this;
      const bool beforeTable =
          !binary_ && ParseNumber(ahead.Word(), components) && ahead.Accept("LOOKUP_TABLE");
      components = onThisLine || beforeTable ? Count(MostComponents) : 1;
      if (Accept("LOOKUP_TABLE")) Word();
    }
    field = ReadField(name, association, type, count, components);
  }
  field.SetRole(attribute->Role, givenRoles_.emplace(association, attribute->Role).second);
  AddFileField(data, field);
  return true;
}

}  // namespace vizlet::converters::detail
