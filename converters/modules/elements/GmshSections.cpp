#include "converters/modules/elements/GmshSections.h"

#include <algorithm>

namespace vizlet::converters::detail {
namespace {

GmshEncoding ReadMeshFormat(Scanner text) {
  const std::string_view word = text.Word();
  Float64 version = 0;
  if (!ParseNumber(word, version) || !((version >= 2 && version < 2.3) || version == 4 || version == 4.1))
    Fail("its version is {}; save it from Gmsh as version 4.1 or 2.2", Quoted(word));
  GmshEncoding encoding{static_cast<int>(std::lround(version * 10)), text.Count(1) == 1};
  const Id size = text.Count();
  if (!encoding.IsBinary) return encoding;
  if (size != 8 && (size != 4 || encoding.Version < 40)) Fail("its data size is {}, and not 8", size);
  if (size == 4) encoding.SizeType = ScalarType::UInt32;
  text.Line();
  const std::string_view one = text.Take(4);
  encoding.Order = one[0] == 1 ? std::endian::little : std::endian::big;
  if (one != std::string_view("\1\0\0\0", 4) && one != std::string_view("\0\0\0\1", 4))
    Fail("it is binary, but lacks the number 1 that tells the byte order");
  return encoding;
}

/// The line that ends a section, in the case of the one that starts it.
std::string GetGmshSectionEnd(std::string_view name) {
  const auto has = [&](char first, char last) {
    return std::ranges::any_of(name, [&](char c) { return c >= first && c <= last; });
  };
  return (!has('a', 'z') ? "$END" : !has('A', 'Z') ? "$end" : "$End") + std::string(name);
}

void RefuseOtherMsh(Scanner text) {
  const std::string_view word = text.Word();
  if (SameWord(word, "$NOD") || SameWord(word, "$NOE"))
    Fail("it is in Gmsh's version 1; save it from Gmsh as version 4.1 or 2.2");
  if (word.starts_with('('))
    Fail("it is an Ansys Fluent mesh, which is not read; export it as CGNS or EnSight Gold");
  if (SameWord(word, "MESH")) Fail("it is a GiD mesh, which is not read; export it as VTK");
}

}  // namespace

std::vector<GmshSection> ListGmshSections(const InputFile& file) {
  Scanner text(file, file.GetText());
  RefuseOtherMsh(text);
  std::vector<GmshSection> sections;
  GmshEncoding encoding;
  while (!text.AtEnd()) {
    const std::string_view word = text.Word();
    text.Line();
    if (!word.starts_with('$')) continue;
    GmshSection section{word.substr(1), {}, encoding};
    if (SameWord(word.substr(0, 4), "$End"))
      text.FailHere(Quoted(word) + " ends a section that has no start");
    const std::string end = GetGmshSectionEnd(section.Name.substr(0, 64));
    std::size_t size = FindInFile(file, text.GetRest(), end);
    if (size == std::string_view::npos) size = FindInFile(file, text.GetRest(), "$End" + end.substr(4));
    if (size == std::string_view::npos)
      Fail("the file is cut short: the section {} has no {}", Quoted(word), Quoted(end));
    section.Body = text.Take(static_cast<Id>(size));
    text.Line();
    if (section.Is("MeshFormat")) {
      encoding = ReadMeshFormat({file, section.Body});
    } else if (!section.Is("Comments") && !section.Is("Comment")) {
      if (encoding.Version == 0) break;
      sections.push_back(section);
    }
  }
  if (encoding.Version == 0) Fail("it does not start with $MeshFormat, as a Gmsh file does");
  return sections;
}

std::string_view GmshInput::TakeStored(ScalarType stored, Id count) {
  pace_.Reach(Text.GetRest().data());
  return Text.Take(count * static_cast<Id>(GetSize(stored)));
}

template <Arithmetic T>
void GmshInput::Read(ScalarType stored, T* to, Id count) {
  constexpr Id worthThreads = 16384;
  auto* const bytes = reinterpret_cast<char*>(to);
  if (Encoding.IsBinary) {
    CopyNumbers(TakeStored(stored, count).data(), {stored, Encoding.Order}, bytes, cont::ScalarTypeOf<T>(),
                count);
  } else if (count >= worthThreads) {
    Text.ReadText(bytes, cont::ScalarTypeOf<T>(), count);
  } else {
    std::generate_n(to, count, [this] { return Text.Number<T>(); });
  }
  pace_.Reach(Text.GetRest().data());
}

void GmshInput::ReadIntegers(ScalarType stored, Id* to, Id count) { Read(stored, to, count); }

void GmshInput::ReadReals(Float64* to, Id count) { Read(ScalarType::Float64, to, count); }

void GmshInput::SkipReals(Id count) {
  for (Float64 ignored = 0; count > 0; --count) ReadReals(&ignored, 1);
}

Int32 GmshInput::ReadInt() {
  Int32 value = 0;
  Read(ScalarType::Int32, &value, 1);
  return value;
}

Id GmshInput::ReadCount(Id numbers) {
  Id count = 0;
  Read(Encoding.SizeType, &count, 1);
  CheckRoom(count, numbers);
  return count;
}

Id GmshInput::ReadCountLine(Id numbers) {
  const Id count = Text.Count();
  if (Encoding.IsBinary) Text.Line();
  CheckRoom(count, numbers);
  return count;
}

std::string GmshInput::ReadQuotedLine() {
  Text.AtEnd();
  return WithoutGmshQuotes(Text.Line());
}

void GmshInput::CheckRoom(Id count, Id numbers) const {
  if (count < 0) Fail("the count {} is negative", count);
  Text.CheckRoom(count, 16 * numbers);
}

void GmshInput::Finish() {
  if (!Text.AtEnd()) Fail("it holds more than its counts say");
}

std::string WithoutGmshQuotes(std::string_view text) {
  text = TrimBlanks(text);
  if (text.starts_with('"')) text = text.substr(1, text.rfind('"') - 1);
  return std::string(text);
}

}  // namespace vizlet::converters::detail
