// A zone's numbers reach up to the next line that starts with a record's keyword, so the zones and their
// times are found without parsing any.
#include "converters/modules/tecplot/TecplotFile.h"

#include <algorithm>
#include <cmath>

#include <vizlet/cont/detail/UnreadNotes.h>
#include <vizlet/core/Text.h>

#include "converters/modules/common/CutNumber.h"
#include "converters/modules/common/Inflate.h"
#include "converters/text/Numbers.h"

namespace vizlet::converters::detail {
namespace {

bool IsRecord(std::string_view word) {
  constexpr std::string_view records[] = {"title",    "filetype",     "variables",      "zone",      "text",
                                          "geometry", "customlabels", "datasetauxdata", "varauxdata"};
  return std::ranges::any_of(records, [&](std::string_view record) { return SameWord(word, record); });
}

bool StartsValues(std::string_view word) {
  Float64 number = 0;
  return word.find_first_of("0123456789+-.") == 0 || ParseNumber(word, number);
}

std::string Unquoted(std::string_view word) {
  if (word.size() < 2 || word.find_first_of("\"'") != 0) return std::string(word);
  std::string text(TrimBlanks(word.substr(1, word.size() - 2)));
  for (std::size_t at = 0; (at = text.find("\\\"", at)) != std::string::npos;) text.erase(at, 1);
  return text;
}

UInt8 FindZoneShape(std::string_view type) {
  constexpr std::pair<std::string_view, UInt8> shapes[] = {
      {"ordered", CELL_SHAPE_EMPTY},     {"lineseg", CELL_SHAPE_LINE},
      {"triangle", CELL_SHAPE_TRIANGLE}, {"quadrilateral", CELL_SHAPE_QUAD},
      {"tetrahedron", CELL_SHAPE_TETRA}, {"brick", CELL_SHAPE_HEXAHEDRON},
      {"polygon", CELL_SHAPE_POLYGON},   {"polyhedron", CELL_SHAPE_POLYHEDRON}};
  const std::string_view name = type.substr(type.starts_with("fe") ? 2 : 0);
  for (const auto& [known, shape] : shapes) {
    if (name.size() >= 3 && known.starts_with(name)) return shape;
  }
  if (name == "polyhedral") return CELL_SHAPE_POLYHEDRON;
  Fail("zones of the type {} are not read", Quoted(type));
}

class RecordParser {
public:
  explicit RecordParser(TecplotFile& file) : file_(file), rest_(file.File.GetText()) {}

  void ReadAll() {
    for (std::string_view word = Peek(); !word.empty(); word = Peek()) {
      // The first zone needs no record of its own.
      if (file_.Zones.empty() && StartsValues(word)) {
        ReadZone();
        continue;
      }
      const std::string record = Lowered(Word());
      if (!IsRecord(record))
        FailHere(fmt::format("{} is no Tecplot record, such as VARIABLES or ZONE", Quoted(word)));
      if (record == "zone") {
        ReadZone();
      } else if (record == "variables") {
        ReadVariables();
      } else if (record == "filetype") {
        if (SameWord(Unquoted(Value()), "solution"))
          Fail("it is a SOLUTION file, whose grid is in another; write both as one FULL file");
      } else {
        if (record != "title")
          LeaveOut(record.ends_with("auxdata") ? "auxiliary data" : "text, geometries and labels");
        SkipRecord(record == "title");
      }
    }
  }

private:
  [[noreturn]] void FailHere(const std::string& cause) const {
    Fail("line {}: {}", file_.File.GetLine(rest_.data()), cause);
  }

  void LeaveOut(std::string_view what) const {
    file_.Unread.push_back(fmt::format("the {}{}", what, cont::detail::OfOriginalMesh));
  }

  /// An `=`, a word, a string with its quotes, or a list with its brackets. Empty at the end.
  std::string_view Word() {
    while (!rest_.empty() && (IsTecplotGap(rest_[0]) || rest_[0] == '#'))
      rest_.remove_prefix(rest_[0] == '#' ? std::min(rest_.find_first_of("\r\n"), rest_.size()) : 1);
    if (rest_.empty()) return {};
    std::size_t end = 1;
    const char first = rest_[0];
    if (first == '"' || first == '\'') {
      while (end < rest_.size() && rest_[end] != first) end += rest_.substr(end).starts_with("\\\"") ? 2 : 1;
      ++end;
    } else if (first == '(' || first == '[') {
      end = std::min(rest_.find(first == '(' ? ')' : ']'), rest_.size()) + 1;
    } else if (first != '=') {
      // A list may follow its key without an `=`.
      while (end < rest_.size() && !IsTecplotGap(rest_[end]) && rest_[end] != '=' && rest_[end] != '"' &&
             !rest_.substr(end).starts_with("(["))
        ++end;
    }
    if (end > rest_.size()) FailHere("the file is cut short, or a quote or bracket is not closed");
    return std::exchange(rest_, rest_.substr(end)).substr(0, end);
  }

  std::string_view Peek() const { return RecordParser(*this).Word(); }

  std::string_view Value() {
    if (Peek() == "=") Word();
    const std::string_view value = Word();
    if (value.empty()) Fail("the file is cut short where a value should follow");
    return value;
  }

  /// A title's record may end with its line, as the numbers of a file without zones follow.
  void SkipRecord(bool isTitle) {
    if (isTitle && Peek() == "=") Word();
    // A title may be empty.
    if (isTitle && !IsRecord(Peek())) Value();
    for (std::string_view word = Peek(); !word.empty() && !IsRecord(word); word = Peek()) {
      const bool isOnLine = std::string_view(rest_.data(), word.data()).find_first_of("\r\n") == word.npos;
      if (isTitle && !isOnLine) return;
      if (Word() == "=") Word();
    }
  }

  void ReadVariables() {
    if (Peek() == "=") Word();
    std::vector<std::string> names;
    for (std::string_view word = Peek(); !word.empty() && !IsRecord(word); word = Peek()) {
      const bool isOnLine = std::string_view(rest_.data(), word.data()).find_first_of("\r\n") == word.npos;
      if (!isOnLine && StartsValues(word)) break;
      if (std::ssize(names) == MostFields)
        FailHere(fmt::format("it has more than the limit of {} variables", MostFields));
      if (Word().find_first_of("([") == 0 && !names.empty()) {
        (names.back() += ' ') += word;
      } else {
        names.push_back(Unquoted(word));
      }
    }
    // Programs that append a step to a file repeat its header.
    if (!file_.Zones.empty() && names != file_.Variables)
      FailHere("the variables differ from those of the zones before");
    file_.Variables = std::move(names);
  }

  Id ParseCount(std::string_view word, Id least, Id most) const {
    Id count = 0;
    if (!ParseNumber(word, count) || count < least || count > most)
      FailHere(fmt::format("{} stands where a number from {} to {} should be", Quoted(word), least, most));
    return count;
  }

  /// Calls `visit` for each variable of a list such as `([1-3,5]=2, [4])`, with the value of its set or
  /// nothing. In a list without sets, each word is a value.
  void ForEachListed(std::string_view list, TecplotZone& zone,
                     const std::function<void(std::size_t variable, std::string_view value)>& visit) const {
    const Id count = std::ssize(zone.Variables);
    RecordParser words = *this;
    words.rest_ = list.starts_with('(') ? list.substr(1, list.size() - 2) : list;
    for (Id next = 0; !words.Peek().empty(); ++next) {
      const std::string_view set = words.Word();
      if (!set.starts_with('[')) {
        if (next < count) visit(AsSize(next), set);
        continue;
      }
      const std::string_view value = words.Peek() == "=" ? words.Value() : "";
      for (std::string_view ranges = set.substr(1, set.size() - 2); !TrimBlanks(ranges).empty();) {
        const std::string_view range = ranges.substr(0, ranges.find(','));
        ranges.remove_prefix(std::min(range.size() + 1, ranges.size()));
        const Id first = ParseCount(TrimBlanks(range.substr(0, range.find('-'))), 1, count);
        const Id last = ParseCount(TrimBlanks(range.substr(range.find('-') + 1)), 1, MostFields);
        for (Id variable = first; variable <= std::min(last, count); ++variable)
          visit(AsSize(variable - 1), value);
      }
    }
  }

  /// The earlier zone with a number, or the last one.
  const TecplotZone& GetEarlier(std::string_view number) const {
    if (file_.Zones.empty()) FailHere("the first zone shares values with an earlier one");
    return number.empty() ? file_.Zones.back()
                          : file_.Zones[AsSize(ParseCount(number, 1, std::ssize(file_.Zones)) - 1)];
  }

  void SetList(const std::string& key, std::string_view list, TecplotZone& zone) const {
    const auto share = [&](std::size_t variable, std::string_view from) {
      zone.Variables[variable] = GetEarlier(from).Variables[variable];
    };
    if (key == "d") {
      // The early way to share, which lists variables and may name the connectivity.
      RecordParser words = *this;
      words.rest_ = list.substr(1, list.size() - 2);
      for (std::string_view word = words.Word(); !word.empty(); word = words.Word()) {
        if (SameWord(word, "feconnect"))
          zone.ElementsZone = GetEarlier("").ElementsZone;
        else
          share(AsSize(ParseCount(word, 1, std::ssize(zone.Variables)) - 1), "");
      }
      return;
    }
    ForEachListed(list, zone, [&](std::size_t variable, std::string_view value) {
      TecplotZone::Variable& own = zone.Variables[variable];
      if (key == "varsharelist") share(variable, value);
      if (key == "passivevarlist") own.Zone = -1;
      if (key == "varlocation") own.IsOnCells = Lowered(value).starts_with("cell");
    });
  }

  void SetParameter(const std::string& key, std::string_view value, TecplotZone& zone) const {
    const std::string word = Lowered(Unquoted(value));
    const auto count = [&](Id least) { return ParseCount(word, least, std::numeric_limits<Int32>::max()); };
    if (key == "t") zone.Title = Unquoted(value);
    if (key == "i" || key == "j" || key == "k") zone.Size[key[0] - 'i'] = count(1);
    if (key == "n" || key == "nodes") zone.Nodes = count(0);
    if (key == "e" || key == "elements") zone.Elements = count(0);
    if (key == "faces") zone.Faces = count(0);
    if (key == "zonetype" || key == "et") zone.Shape = FindZoneShape(word);
    if (key == "strandid") zone.Strand = count(-2);
    if (key == "connectivitysharezone") zone.ElementsZone = GetEarlier(word).ElementsZone;
    if (key == "faceneighborconnections" || key == "numconnectedboundaryfaces")
      zone.HasConnections |= count(0) > 0;
    if (key == "nv") FailHere("zones whose nodes are numbered by a variable (NV) are not read");
    if (key == "solutiontime" && (!ParseNumber(word, zone.Time.emplace()) || !std::isfinite(*zone.Time)))
      FailHere(fmt::format("{} is no time", Quoted(value)));
  }

  /// Takes the lines up to the next record.
  std::string_view TakeData() {
    const char* const start = rest_.data();
    const char lineEnd = rest_.find('\n') != rest_.npos ? '\n' : '\r';
    while (!rest_.empty()) {
      while (!rest_.empty() && IsBlank(rest_[0])) rest_.remove_prefix(1);
      if (!rest_.empty() && rest_[0] >= 'A' && IsRecord(Peek())) break;
      rest_.remove_prefix(std::min(rest_.find(lineEnd), rest_.size()));
    }
    if (AsSize(rest_.data() - start) > InputFile::Window) file_.File.Release({start, rest_.data()});
    return {start, rest_.data()};
  }

  /// Without names, the first line of numbers has one of each variable.
  void NameVariables(std::string_view data) const {
    RecordParser words = *this;
    data = TrimBlanks(data);
    words.rest_ = data.substr(0, data.find_first_of("\r\n"));
    while (!words.Word().empty() && std::ssize(file_.Variables) < MostFields)
      file_.Variables.push_back(fmt::format("V{}", file_.Variables.size() + 1));
    if (file_.Variables.empty()) Fail("the file is cut short where its values should follow");
  }

  void ReadZone() {
    const Id index = std::ssize(file_.Zones);
    if (index >= MostBlocks || index * std::ssize(file_.Variables) > 100 * MostBlocks)
      Fail("it has more than the limit of {} zones for its variables", index);
    TecplotZone zone;
    zone.ElementsZone = index;
    std::string packing;
    bool hasType = false;
    std::vector<std::pair<std::string, std::string_view>> lists;
    for (std::string_view word = Peek(); !word.empty() && !IsRecord(word) && !StartsValues(word);
         word = Peek()) {
      const std::string key = Lowered(Word());
      if (key == "auxdata") {
        LeaveOut("auxiliary data");
        Word();
      }
      const std::string_view value = Value();
      if (key == "f" || key == "datapacking") packing = Lowered(Unquoted(value));
      if (key == "d" || key == "varlocation" || key.ends_with("list")) lists.emplace_back(key, value);
      hasType = hasType || key == "zonetype";
      SetParameter(key, value, zone);
    }
    const std::string_view afterHeader = rest_;
    zone.Data = TakeData();
    if (file_.Variables.empty()) NameVariables(zone.Data);
    zone.Variables.resize(file_.Variables.size(), {false, index});
    RecordParser atHeader = *this;
    atHeader.rest_ = afterHeader;
    for (const auto& [key, list] : lists) atHeader.SetList(key, list, zone);
    if (packing.starts_with("fe") || zone.Shape != CELL_SHAPE_EMPTY || zone.Elements > 0) {
      // Early versions count nodes and elements as I and J, and have quadrilaterals unless they say
      // otherwise.
      if (zone.Nodes == 0 && zone.Size[0] > 0)
        std::tie(zone.Nodes, zone.Elements) = std::pair(zone.Size[0], std::max(zone.Elements, zone.Size[1]));
      if (zone.Shape == CELL_SHAPE_EMPTY) zone.Shape = CELL_SHAPE_QUAD;
      if (zone.Nodes == 0 && rest_.empty()) Fail("the file is cut short: its last zone has no nodes");
    }
    // The default changed with the version that brought ZONETYPE. Values on cells are always in blocks.
    zone.IsByPoint = (packing.empty() ? !hasType : packing.ends_with("point")) &&
                     std::ranges::none_of(zone.Variables, [&](const TecplotZone::Variable& variable) {
                       return variable.IsOnCells && variable.Zone == index;
                     });
    for (const TecplotZone::Variable& variable : zone.Variables) {
      if (variable.Zone >= 0 && variable.Zone != index) file_.Zones[AsSize(variable.Zone)].IsShared = true;
    }
    if (zone.ElementsZone != index) file_.Zones[AsSize(zone.ElementsZone)].IsShared = true;
    file_.Zones.push_back(std::move(zone));
  }

  TecplotFile& file_;
  std::string_view rest_;
};

}  // namespace

TecplotFile::TecplotFile(const std::string& path) : File(path) {
  if (IsGzip(File.GetBytes())) File = InputFile::OfBytes(Inflate(File.GetBytes()));
  if (const std::string_view head = File.GetBytes(); head.starts_with("#!TDV") || head.starts_with("#!SZP")) {
    Fail("it is binary Tecplot ({}), which is not read; save it as Tecplot ASCII",
         head[2] == 'T' ? ".plt" : ".szplt");
  }
  CheckLastNumber(File.GetText());
  RecordParser(*this).ReadAll();
  if (Zones.empty()) Fail("it has no zone; the file is cut short, or is not Tecplot ASCII");
  std::ranges::sort(Unread);
  Unread.erase(std::unique(Unread.begin(), Unread.end()), Unread.end());
}

}  // namespace vizlet::converters::detail
