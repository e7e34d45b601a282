#include "converters/modules/elements/FrdRecords.h"

#include <algorithm>
#include <map>

namespace vizlet::converters::detail {
namespace {

template <Arithmetic T>
T TakeBinary(Scanner& bytes) {
  T value;
  std::memcpy(&value, bytes.Take(sizeof(T)).data(), sizeof(T));
  return value;
}

/// The lines of a block of text. Each starts with the key -1, or with -2 if it continues a record.
class FrdLines {
public:
  FrdLines(const InputFile& file, const FrdBlock& block)
      : text_(file, block.Records),
        pace_(file, block.Records.data()),
        width_(block.Stored == FrdBlock::Short ? 5 : 10) {}

  bool AtEnd() const { return Scanner(text_).AtEnd(); }

  void Start(std::string_view key) {
    if (text_.AtEnd()) FailHere("the block ends within a record");
    // The word is taken only so that an error has its line.
    Scanner ahead = text_;
    ahead.Word();
    start_ = ahead;
    line_ = text_.Line();
    if (!line_.starts_with(key)) FailHere(fmt::format("{} should start with {}", Quoted(line_), key));
    line_.remove_prefix(key.size());
    while (!line_.empty() && IsBlank(line_.back())) line_.remove_suffix(1);
    pace_.Reach(line_.data());
  }

  bool IsLineDone() const { return line_.empty(); }

  /// The rest of the line if it is no number. Old versions of CalculiX give a material's name.
  std::string_view TakeName() {
    const std::string_view rest = TrimBlanks(line_);
    if (rest.find_first_not_of("0123456789- \t") == std::string_view::npos) return {};
    line_ = {};
    isInColumns_ = true;
    return rest;
  }

  /// A node's or an element's number.
  Id TakeNumber() { return TakeInteger(width_); }

  /// An integer that ends at the last of its columns. Files from other programs may only have blanks between.
  Id TakeInteger(std::size_t width) {
    const std::size_t first = std::min(line_.find_first_not_of(" \t"), line_.size());
    const char* const end =
        line_.data() + (first < width && isInColumns_ ? std::min(width, line_.size()) : line_.size());
    Id value = 0;
    const auto [stop, error] = std::from_chars(line_.data() + first, end, value);
    if (error != std::errc()) FailHere(Quoted(line_.substr(first)) + " should be a whole number");
    isInColumns_ = stop == line_.data() + width;
    line_.remove_prefix(AsSize(stop - line_.data()));
    if (line_.empty()) isInColumns_ = true;
    return value;
  }

  /// Reads the rest of the line, and says how many values that was.
  Id TakeReals(Float64* to, Id most) {
    constexpr std::size_t width = 12;
    isInColumns_ = true;
    const Id count = std::min<Id>(most, 6);
    bool fits = line_.size() >= AsSize(count) * width;
    if (fits) {
      // The columns of a continuation's missing node number come first.
      const std::size_t first = line_.size() - AsSize(count) * width;
      fits = TrimBlanks(line_.substr(0, first)).empty();
      for (std::size_t i = 0; fits && i < AsSize(count); ++i)
        fits = ParseNumber(GetColumns(line_, first + i * width, width), to[i]);
    }
    if (fits) return count;
    Id found = 0;
    for (; !(line_ = TrimBlanks(line_)).empty(); ++found) {
      const std::string_view word = TakeRealWord();
      if (found == most) FailHere("the record has more values than its header names");
      if (!ParseNumber(word, to[found])) FailHere(ExplainBadNumber(word, ScalarType::Float64));
    }
    return found;
  }

  [[noreturn]] void FailHere(const std::string& cause) const { start_.FailHere(cause); }

private:
  /// An exponent of three digits makes a number wider than its columns. It ends at a blank, at a sign that is
  /// not its exponent's, or one digit before the next point.
  std::string_view TakeRealWord() {
    std::size_t end = 1;
    for (bool hasPoint = line_[0] == '.'; end < line_.size() && !IsBlank(line_[end]); ++end) {
      const char c = line_[end];
      if ((c == '-' || c == '+') && std::string_view("EeDd").find(line_[end - 1]) == std::string_view::npos)
        break;
      if (c == '.' && std::exchange(hasPoint, true)) {
        end = std::max<std::size_t>(end - 1, 1);
        break;
      }
    }
    const std::string_view word = line_.substr(0, end);
    line_.remove_prefix(end);
    return word;
  }

  Scanner text_;
  Scanner start_ = text_;
  Pace pace_;
  std::size_t width_;
  std::string_view line_;
  bool isInColumns_ = true;
};

}  // namespace

const ElementType& GetFrdType(Id number) {
  static const std::map<Id, ElementType> types = {
      {1, InVtkOrder(CELL_SHAPE_HEXAHEDRON)},
      {2, InVtkOrder(CELL_SHAPE_WEDGE)},
      {3, InVtkOrder(CELL_SHAPE_TETRA)},
      {4, MatchNodeCorners(QuadraticHexahedron, "0 1 2 3 4 5 6 7 01 12 23 30 04 15 26 37 45 56 67 74")},
      {5, MatchNodeCorners(QuadraticWedge, "0 1 2 3 4 5 01 12 20 03 14 25 34 45 53")},
      {6, InVtkOrder(QuadraticTetra)},
      {7, InVtkOrder(CELL_SHAPE_TRIANGLE)},
      {8, InVtkOrder(QuadraticTriangle)},
      {9, InVtkOrder(CELL_SHAPE_QUAD)},
      {10, InVtkOrder(QuadraticQuad)},
      {11, InVtkOrder(CELL_SHAPE_LINE)},
      {12, InVtkOrder(QuadraticEdge)}};
  const auto found = types.find(number);
  if (found == types.end()) Fail("an element has the type {}, but the format's are 1 to 12", number);
  return found->second;
}

void TakeFrdRecords(const InputFile& file, Scanner& text, FrdBlock& block, Id values) {
  const std::string_view rest = text.GetRest();
  if (!block.IsBinary()) {
    const std::size_t size = rest.starts_with(" -3") ? 0 : FindInFile(file, rest, "\n -3");
    if (size == std::string_view::npos) Fail("the file is cut short: a block lacks its last line, -3");
    block.Records = text.Take(static_cast<Id>(size));
    text.Word();
    text.Line();
  } else if (values > 0) {
    const Id size = 4 + values * (block.Stored == FrdBlock::Floats ? 4 : 8);
    text.CheckRoom(block.Count, 8 * size);
    block.Records = text.Take(block.Count * size);
  } else {
    Pace pace(file, rest.data());
    for (Id i = 0; i < block.Count; ++i) {
      text.Take(4);
      pace.Reach(text.Take(8 + 4 * std::ssize(GetFrdType(TakeBinary<Int32>(text)).Order)).data());
    }
    block.Records = {rest.data(), text.GetRest().data()};
  }
}

void ForEachFrdNode(const InputFile& file, const FrdBlock& block, Id values,
                    const std::function<void(Id node, const Float64* values)>& visit) {
  std::vector<Float64> record(AsSize(values));
  if (block.IsBinary()) {
    Scanner bytes(file, block.Records);
    Pace pace(file, block.Records.data());
    for (Id i = 0; i < block.Count; ++i) {
      const auto node = TakeBinary<Int32>(bytes);
      for (Float64& value : record)
        value = block.Stored == FrdBlock::Floats ? TakeBinary<Float32>(bytes) : TakeBinary<Float64>(bytes);
      visit(node, record.data());
      pace.Reach(bytes.GetRest().data());
    }
    return;
  }
  for (FrdLines lines(file, block); !lines.AtEnd();) {
    lines.Start("-1");
    const Id node = lines.TakeNumber();
    for (Id done = lines.TakeReals(record.data(), values); done < values;) {
      lines.Start("-2");
      done += lines.TakeReals(record.data() + done, values - done);
    }
    visit(node, record.data());
  }
}

void ReadFrdElements(const InputFile& file, const FrdBlock& block, ElementMesh& mesh, FrdLabels& labels) {
  Scanner bytes(file, block.Records);
  Pace pace(file, block.Records.data());
  FrdLines lines(file, block);
  const bool isBinary = block.IsBinary();
  const auto takeLabel = [&] {
    return isBinary             ? TakeBinary<Int32>(bytes)
           : lines.IsLineDone() ? 0
                                : static_cast<Int32>(lines.TakeInteger(5));
  };
  const auto takeNumber = [&](std::string_view key) -> Id {
    if (isBinary) return TakeBinary<Int32>(bytes);
    if (lines.IsLineDone()) lines.Start(key);
    return lines.TakeNumber();
  };
  mesh.ExpectElements(std::min(block.Count, std::ssize(block.Records) / 24), 4);
  std::array<Id, 21> record{};
  Id count = 0;
  for (; isBinary ? count < block.Count : !lines.AtEnd(); ++count) {
    const Id number = takeNumber("-1");
    const ElementType& type = GetFrdType(takeLabel());
    labels.Groups.push_back(takeLabel());
    if (const std::string_view name = lines.TakeName(); !name.empty()) {
      const auto next = static_cast<Int32>(labels.MaterialNames.size()) + 1;
      labels.Materials.push_back(
          labels.MaterialNames.try_emplace(std::string(name), 1, next).first->second[0]);
    } else {
      labels.Materials.push_back(takeLabel());
    }
    while (!lines.IsLineDone()) takeLabel();
    record[0] = number;
    std::generate_n(record.begin() + 1, type.Order.size(), [&] { return takeNumber("-2"); });
    if (!lines.IsLineDone()) lines.FailHere(fmt::format("element {} has more nodes than its type", number));
    mesh.AddElements(type, std::span(record).first(1 + type.Order.size()));
    pace.Reach(bytes.GetRest().data());
  }
  if (count < block.Count) Fail("it should have {} elements, but has {}", block.Count, count);
}

}  // namespace vizlet::converters::detail
