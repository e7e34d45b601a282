#include <algorithm>
#include <cmath>

#include "converters/modules/scans/TextHeader.h"

namespace vizlet::converters::detail {
namespace {

constexpr Float64 NoNumber = std::numeric_limits<Float64>::quiet_NaN();

/// The format takes C's names for the types, with their many spellings.
ScalarType ParseNrrdType(const std::string& name) {
  using enum ScalarType;
  const auto has = [&](const char* part) { return name.find(part) != std::string::npos; };
  const bool isUnsigned = name.starts_with('u');
  if (name == "float") return Float32;
  if (name == "double") return Float64;
  if (has("char") || has("int8")) return isUnsigned ? UInt8 : Int8;
  if (has("short") || has("int16")) return isUnsigned ? UInt16 : Int16;
  if (has("longlong") || has("long long") || has("int64")) return isUnsigned ? UInt64 : Int64;
  if (name.ends_with("int") || has("int32")) return isUnsigned ? UInt32 : Int32;
  Fail("its type is {}, but only integers, float and double can be read", Quoted(name));
}

VoxelKind ParseNrrdKind(std::string_view kind) {
  using enum VoxelKind;
  if (kind.ends_with("vector") || kind.ends_with("normal") || kind.ends_with("gradient")) return Vector;
  if (kind.starts_with("rgb")) return Colour;
  if (kind == "complex") return Complex;
  if (kind == "3d-matrix") return Tensor;
  if (kind == "3d-symmetric-matrix") return UpperTriangle;
  return kind == "3d-masked-symmetric-matrix" ? MaskAndUpperTriangle : Unknown;
}

/// A word in lower case for each axis; an empty one where the header gives none.
std::vector<std::string> GetAxisWords(const TextHeader& header, std::string_view key, std::size_t count) {
  std::vector<std::string> words;
  const std::string text = header.GetLowered(key);
  for (const std::string_view word : SplitWords(text))
    words.emplace_back(word == "???" || word == "none" ? "" : word);
  if (header.Has(key) && words.size() != count)
    Fail("{} has {} entries, but needs {}", Quoted(key), words.size(), count);
  words.resize(count);
  return words;
}

/// Each vector of a list such as `none (1,0,0) (0,1,0)`. A fourth number is time.
std::vector<std::optional<Vec4f_64>> GetNrrdVectors(const TextHeader& header, std::string_view key,
                                                    std::size_t count) {
  std::vector<std::optional<Vec4f_64>> vectors;
  const std::string text = header.GetLowered(key);
  for (std::string_view rest = text; !(rest = TrimBlanks(rest)).empty();) {
    const std::size_t end = rest.starts_with("none") ? 3 : rest.find(')');
    if (end == std::string_view::npos)
      Fail("{} needs vectors such as (1,0,0), but has {}", Quoted(key), Quoted(rest));
    std::optional<Vec4f_64>& vector = vectors.emplace_back();
    if (!rest.starts_with("none")) {
      Vec4f_64 numbers(0);
      for (IdComponent i = 0; const std::string_view word : SplitWords(rest.substr(0, end), " \t(,")) {
        if (i == 4 || !ParseNumber(word, numbers[i++]))
          Fail("{} has {}, which is no vector of up to four numbers", Quoted(key),
               Quoted(rest.substr(0, end + 1)));
      }
      if (!std::isnan(numbers[0])) vector = numbers;
    }
    rest.remove_prefix(end + 1);
  }
  if (header.Has(key) && vectors.size() != count)
    Fail("{} has {} vectors, but needs {}", Quoted(key), vectors.size(), count);
  vectors.resize(count);
  return vectors;
}

Vec3f_64 InSpace(const Vec4f_64& vector) { return {vector[0], vector[1], vector[2]}; }

/// What the header says of one axis.
struct NrrdAxis {
  Id Size;
  std::string Kind;
  std::optional<Vec4f_64> Direction;
  /// The distance between samples, and the place of the first. Each may be NaN.
  Float64 Spacing;
  Float64 First;
};

std::vector<NrrdAxis> ReadNrrdAxes(const TextHeader& header) {
  const std::vector<Id> sizes = header.GetSizes("dimension", "sizes");
  const std::size_t count = sizes.size();
  const auto kinds = GetAxisWords(header, "kinds", count);
  const auto centres = GetAxisWords(header, header.Choose({"centers", "centerings"}), count);
  const auto directions = GetNrrdVectors(header, "space directions", count);
  const auto spacings = header.GetNumbers("spacings", count, NoNumber);
  const auto lows = header.GetNumbers("axis mins", count, NoNumber);
  const auto highs = header.GetNumbers("axis maxs", count, NoNumber);
  std::vector<NrrdAxis> axes;
  for (std::size_t i = 0; i < count; ++i) {
    // The limits of an axis are the outer walls of its cells, unless its samples are nodes.
    const Float64 margin = centres[i] == "node" ? 0 : 0.5;
    const Float64 intervals = std::max(static_cast<Float64>(sizes[i]) - 1 + 2 * margin, 1.0);
    const Float64 spacing = std::isnan(spacings[i]) ? (highs[i] - lows[i]) / intervals : spacings[i];
    axes.push_back(
        {sizes[i], kinds[i], directions[i], spacing, lows[i] + (std::isnan(spacing) ? 0 : margin * spacing)});
  }
  return axes;
}

ScanAxis::Along FindNrrdRole(const TextHeader& header, const std::vector<NrrdAxis>& axes, std::size_t index,
                             Id inSpace) {
  using enum ScanAxis::Along;
  const NrrdAxis& axis = axes[index];
  const bool isLast = index + 1 == axes.size();
  if (axis.Kind == "time") return Time;
  if (axis.Direction)
    return InSpace(*axis.Direction) == Vec3f_64(0) && (*axis.Direction)[3] != 0 ? Time : Space;
  // 3D Slicer saves a sequence of volumes as a list, with such a key.
  if (axis.Kind == "list")
    return isLast || header.Has(fmt::format("axis {} index type", index)) ? Time : Components;
  if (!axis.Kind.empty() && axis.Kind != "domain" && axis.Kind != "space") return Components;
  if (header.Has("space directions") || inSpace == 3) return isLast ? Time : Components;
  const bool othersHaveSpacing = !std::isnan(axes.back().Spacing);
  const bool looksLikeComponents = othersHaveSpacing || (axes.size() > 3 && axis.Size <= 4);
  return index == 0 && axis.Kind.empty() && std::isnan(axis.Spacing) && looksLikeComponents ? Components
                                                                                            : Space;
}

void PlaceNrrd(const TextHeader& header, Scan& scan) {
  const std::vector<NrrdAxis> axes = ReadNrrdAxes(header);
  const std::optional<Vec4f_64> origin = GetNrrdVectors(header, "space origin", 1)[0];
  scan.Origin = InSpace(origin.value_or(Vec4f_64(0)));
  scan.FirstTime = origin ? (*origin)[3] : 0;
  IdComponent inSpace = 0;
  for (const NrrdAxis& axis : axes) {
    const ScanAxis::Along role = FindNrrdRole(header, axes, scan.Axes.size(), inSpace);
    Vec3f_64& step = scan.Axes.emplace_back(ScanAxis{role, axis.Size}).Step;
    const Float64 spacing = std::isnan(axis.Spacing) ? 1 : axis.Spacing;
    if (role == ScanAxis::Along::Components) {
      if (axis.Size > 1) scan.Kind = ParseNrrdKind(axis.Kind);
    } else if (role == ScanAxis::Along::Time) {
      step[0] = axis.Direction ? (*axis.Direction)[3] : spacing;
      if (!std::isnan(axis.First)) scan.FirstTime = axis.First;
    } else if (axis.Direction) {
      step = InSpace(*axis.Direction);
    } else if (inSpace < 3) {
      if (!origin && !std::isnan(axis.First)) scan.Origin[inSpace] = axis.First;
      step[inSpace++] = spacing;
    }
  }
  if (std::ranges::count(header.GetLowered("measurement frame"), '(') != 3) return;
  Vec<Vec3f_64, 3> frame = UniformGrid().Direction;
  for (IdComponent i = 0;
       const std::optional<Vec4f_64>& vector : GetNrrdVectors(header, "measurement frame", 3)) {
    if (vector) frame[i] = InSpace(*vector);
    ++i;
  }
  if (frame != UniformGrid().Direction) scan.Frame = frame;
}

void ReadNrrdEncoding(const TextHeader& header, StoredScan& scan) {
  const std::string_view encoding = header.Get("encoding");
  const auto is = [&](const char* word) { return SameWord(encoding, word); };
  if (is("gzip") || is("gz")) {
    scan.Encoding = VoxelEncoding::Deflated;
  } else if (is("ascii") || is("text") || is("txt")) {
    scan.Encoding = VoxelEncoding::Text;
  } else if (!is("raw")) {
    Fail("its encoding is {}, but only raw, gzip and ascii can be read", Quoted(encoding));
  }
  header.Get("type");
  scan.Type = ParseNrrdType(header.GetLowered("type"));
  scan.Skip = header.GetInteger("byte skip", 0);
  if (GetSize(scan.Type) == 1 || scan.Encoding == VoxelEncoding::Text) return;
  const std::string_view order = header.Get("endian");
  if (!SameWord(order, "big") && !SameWord(order, "little"))
    Fail("its endian is {}, but must be big or little", Quoted(order));
  scan.Order = SameWord(order, "big") ? std::endian::big : std::endian::little;
}

}  // namespace

StoredScan ReadNrrdHeader(const std::string& path) {
  const InputFile file(path);
  Scanner lines(file, file.GetText());
  if (!lines.Line().starts_with("NRRD")) Fail("it does not start with NRRD, as a file of that format does");
  TextHeader header;
  const auto startsList = [&] {
    return header.Has("data file") &&
           header.Get("data file").substr(0, header.Get("data file").find(' ')) == "LIST";
  };
  for (std::string_view line; !startsList() && !(line = TrimBlanks(lines.Line())).empty();) {
    if (line.starts_with('#')) continue;
    const std::size_t colon = line.find(':');
    if (colon == std::string_view::npos)
      lines.FailHere(Quoted(line) + " has no colon; the header may be cut short");
    const std::string_view key = line.substr(0, colon);
    // A user's own keys have `:=`, and may be spelled like the format's.
    if (!line.substr(colon).starts_with(":=") || key.ends_with("index type"))
      header.Add(key, line.substr(colon + 1));
  }
  StoredScan scan;
  scan.Path = path;
  PlaceNrrd(header, scan);
  ReadNrrdEncoding(header, scan);
  if (header.Has("sample units")) scan.Units = header.Get("sample units");
  std::erase(scan.Units, '"');
  if (header.Has("data file")) {
    scan.Files = ListVoxelFiles(path, header.Get("data file"), lines);
  } else {
    scan.Files.push_back({path, std::ssize(file.GetBytes()) - std::ssize(lines.GetRest())});
  }
  const Id skippedLines = header.GetInteger("line skip", 0);
  for (VoxelFile& part : scan.Files) {
    if (skippedLines <= 0) break;
    const InputFile data(part.Path);
    for (Id line = 0; line < skippedLines; ++line) {
      part.Start = static_cast<Id>(data.GetBytes().find('\n', AsSize(part.Start)) + 1);
      if (part.Start == 0) Fail("{} is cut short: it lacks the {} lines to skip", part.Path, skippedLines);
    }
  }
  return scan;
}

}  // namespace vizlet::converters::detail
