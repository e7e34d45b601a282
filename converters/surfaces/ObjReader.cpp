// A corner of an OBJ face has three indices: of a vertex, a texture coordinate and a normal. The statements
// are collected first. Then each vertex becomes a point, and gets a further one for each other pair of
// texture coordinate and normal that its corners have.
#include <algorithm>
#include <cmath>
#include <set>

#include "converters/build/Polygonal.h"
#include "converters/surfaces/Decimals.h"
#include "converters/surfaces/NamedParts.h"
#include "converters/surfaces/Surfaces.h"
#include "converters/text/Scanner.h"

namespace vizlet::converters::detail {
namespace {

/// The statements of numbers, in the order of a corner's indices.
constexpr std::string_view ObjNumberKeywords[] = {"v", "vt", "vn"};

/// The parts that one keyword starts. A part gets its number with its first cell.
struct ObjParts {
  std::string_view Keyword;
  const PartKind& Kind;
  std::string Name = {};
  std::optional<Int32> Current = {};
  std::map<std::string, Int32> Numbers = {};
  /// For the vertices, the lines and the faces.
  std::array<std::vector<Int32>, 3> OfCells = {};

  void AddCell(PolygonalGroup group) {
    if (!Current) Current = Numbers.try_emplace(Name, static_cast<Int32>(Numbers.size())).first->second;
    OfCells[group].push_back(*Current);
  }

  void AddTo(DataTree& tree) const {
    PartNames names;
    for (const auto& [name, number] : Numbers) names[number] = name;
    std::vector<Int32> ids;
    for (const std::vector<Int32>& ofGroup : OfCells) ids.insert(ids.end(), ofGroup.begin(), ofGroup.end());
    AddParts(tree, Kind, names, std::move(ids));
  }
};

class ObjParser {
public:
  explicit ObjParser(const InputFile& file) : scanner_(file, file.GetText()) {
    bool hasOthers = false;
    for (std::string_view keyword; !(keyword = scanner_.Word()).empty(); scanner_.Line()) {
      if (const auto* kind = std::ranges::find(ObjNumberKeywords, keyword);
          kind != std::end(ObjNumberKeywords)) {
        ReadNumbers(AsSize(kind - std::begin(ObjNumberKeywords)));
      } else if (keyword == "f" || keyword == "l" || keyword == "p") {
        ReadCell(keyword == "f" ? Polygons : keyword == "l" ? Lines : Vertices);
      } else if (auto* parts = std::ranges::find(parts_, keyword, &ObjParts::Keyword);
                 parts != parts_.end()) {
        parts->Name = ReadName();
        parts->Current.reset();
      } else if (!keyword.starts_with('#')) {
        hasOthers = true;
        Skip(keyword);
      }
    }
    if (counts_[0] == 0 && hasOthers) Fail("it has no vertices, so it is cut short or is not Wavefront OBJ");
    for (std::size_t kind = 0; kind < counts_.size(); ++kind) {
      if (highest_[kind] > counts_[kind])
        Fail(R"(it uses "{}" number {}, but has {} of them)", ObjNumberKeywords[kind], highest_[kind],
             counts_[kind]);
    }
  }

  DataTree Finish() {
    const std::vector<Corner> points = GivePointsToCorners();
    if (std::ssize(points) > counts_[0])
      unread_.emplace("shared vertices where faces differ in their normals or texture coordinates");
    const UnknownArrayHandle places = Regroup(cont::make_ArrayHandleMove(std::move(places_)), 3);
    DataTree tree =
        MakePolygonal(Gather(places, points, 0),
                      {cells_[Vertices].Finish(), cells_[Lines].Finish(), cells_[Polygons].Finish()});
    const auto add = [&](const char* name, FieldRole role, const UnknownArrayHandle& values) {
      Field field = cont::make_FieldPoint(name, values);
      field.SetRole(role);
      tree.Leaf->AddField(field);
    };
    for (const std::size_t kind : {1U, 2U}) {
      if (highest_[kind] > 0 || (counts_[kind] > 0 && counts_[kind] == counts_[0])) {
        // The last value is for the points that have none.
        for (std::size_t i = 0; i <= kind; ++i) values_[kind - 1].Add(0, "0");
        add(kind == 1 ? "TCoords" : "Normals", kind == 1 ? FieldRole::TextureCoordinates : FieldRole::Normals,
            Gather(values_[kind - 1].Finish(static_cast<Id>(kind) + 1), points, kind));
      } else if (counts_[kind] > 0) {
        unread_.insert(fmt::format(R"(the OBJ's "{}" values, which no face uses)", ObjNumberKeywords[kind]));
      }
    }
    if (colours_.GetCount() > 0) {
      colours_.PadTo(3 * counts_[0]);
      add("RGB", FieldRole::Scalars, Gather(colours_.Finish(3), points, 0));
    }
    for (const ObjParts& parts : parts_) parts.AddTo(tree);
    tree.Unread.insert(tree.Unread.end(), unread_.begin(), unread_.end());
    return tree;
  }

private:
  /// Its indices from 0, or -1 for one that it lacks.
  using Corner = std::array<Int32, 3>;

  /// The next word of the statement, which a backslash continues and a comment ends.
  std::string_view NextWord() {
    for (;;) {
      const std::string_view word = scanner_.WordOnLine();
      if (word.starts_with('#')) return {};
      if (!word.ends_with('\\')) return word;
      scanner_.Line();
      if (word.size() > 1) return word.substr(0, word.size() - 1);
    }
  }

  std::string ReadName() const { return std::string(TrimBlanks(Scanner(scanner_).Line())); }

  void Skip(std::string_view keyword) {
    if (keyword == "mtllib") {
      unread_.insert("the material library " + Quoted(ReadName()));
    } else if (keyword != "s") {
      unread_.emplace("the OBJ's free-form curves and surfaces, and its other statements");
    } else if (const std::string_view group = NextWord(); group != "off" && group != "0") {
      unread_.emplace("the OBJ's smoothing groups");
    }
  }

  void ReadNumbers(std::size_t kind) {
    std::array<std::string_view, 8> words;
    std::array<Float64, 8> numbers{};
    std::size_t count = 0;
    const std::size_t width = kind == 1 ? 2 : 3;
    for (; count < words.size() && !(words[count] = NextWord()).empty(); ++count) {
      if (!ParseNumber(words[count], numbers[count]))
        scanner_.FailHere(ExplainBadNumber(words[count], ScalarType::Float64));
      if (count < width && !std::isfinite(numbers[count]))
        scanner_.FailHere(Quoted(words[count]) + " is not a finite number");
    }
    // A texture may have one dimension.
    if (count < (kind == 1 ? 1 : width)) scanner_.FailHere("a number is missing");
    for (std::size_t i = 0; i < width; ++i)
      kind == 0 ? places_.push_back(numbers[i]) : values_[kind - 1].Add(numbers[i], words[i]);
    const std::size_t used = kind == 0 && count >= 6 ? 6 : width;
    if (used > width) colours_.PadTo(3 * counts_[0]);
    for (std::size_t i = width; i < used; ++i) colours_.Add(numbers[i], words[i]);
    // A weight or an alpha of 1, and a texture's depth of 0, say nothing.
    if (count > used + 1 || (count > used && numbers[used] != (kind == 0 ? 1 : 0)))
      unread_.insert(fmt::format(R"(the further numbers in the OBJ's "{}" lines)", ObjNumberKeywords[kind]));
    ++counts_[kind];
  }

  Corner ReadCorner(std::string_view word) {
    Corner corner{-1, -1, -1};
    std::string_view rest = word;
    for (std::size_t kind = 0; kind < corner.size() && !rest.empty(); ++kind) {
      const std::string_view digits = rest.substr(0, rest.find('/'));
      rest.remove_prefix(std::min(digits.size() + 1, rest.size()));
      // Some programs write `1//`, but at the very end that is a cut.
      if (kind == 1 && digits.empty() && !(rest.empty() && scanner_.GetRest().empty())) continue;
      Int32 index = 0;
      if (!ParseNumber(digits, index) || index == 0 || index < -counts_[kind])
        scanner_.FailHere(Quoted(word) + " is not an index that the file has");
      corner[kind] = index > 0 ? index - 1 : static_cast<Int32>(counts_[kind] + index);
      highest_[kind] = std::max(highest_[kind], Id{corner[kind]} + 1);
    }
    return corner;
  }

  void ReadCell(PolygonalGroup group) {
    std::size_t count = 0;
    for (std::string_view word; !(word = NextWord()).empty(); ++count)
      corners_[group].push_back(ReadCorner(word));
    if (count <= group)
      scanner_.FailHere(fmt::format("at least {} vertices are needed, but there are {}", group + 1, count));
    cells_[group].Offsets.push_back(std::ssize(corners_[group]));
    for (ObjParts& parts : parts_) parts.AddCell(group);
  }

  /// Fills in the cells' points, and gives the indices of each point. Those of the vertices come first.
  std::vector<Corner> GivePointsToCorners() {
    std::vector<Corner> points(AsSize(counts_[0]));
    for (Int32 vertex = 0; Corner & point : points) point = {vertex++, -1, -1};
    std::map<Corner, Id> further;
    for (std::size_t group = 0; group < corners_.size(); ++group) {
      for (const Corner& corner : std::exchange(corners_[group], {})) {
        Id id = corner[0];
        Corner& first = points[AsSize(id)];
        if (first[1] < 0 && first[2] < 0) first = corner;
        if ((corner[1] >= 0 || corner[2] >= 0) && !HaveSameValues(first, corner)) {
          id = further.try_emplace(corner, std::ssize(points)).first->second;
          if (id == std::ssize(points)) points.push_back(corner);
        }
        cells_[group].Items.push_back(id);
      }
    }
    // A list as long as that of the vertices is theirs, as in a point cloud.
    for (Corner& point : points) {
      for (const std::size_t kind : {1U, 2U}) {
        if (point[kind] < 0)
          point[kind] = counts_[kind] == counts_[0] ? point[0] : static_cast<Int32>(counts_[kind]);
      }
    }
    return points;
  }

  /// Some programs write a value again for each corner that has it.
  bool HaveSameValues(const Corner& a, const Corner& b) const {
    return std::ranges::all_of(std::array<std::size_t, 2>{1, 2}, [&](std::size_t kind) {
      const auto of = [&](const Corner& corner) {
        return values_[kind - 1].GetValues().subspan(AsSize(corner[kind]) * (kind + 1), kind + 1);
      };
      return a[kind] == b[kind] || (a[kind] >= 0 && b[kind] >= 0 && std::ranges::equal(of(a), of(b)));
    });
  }

  static UnknownArrayHandle Gather(const UnknownArrayHandle& values, const std::vector<Corner>& points,
                                   std::size_t kind) {
    std::vector<Run> runs;
    for (const Corner& point : points) AppendRun(runs, 0, point[kind], 1);
    return Splice({&values, 1}, runs, std::ssize(points));
  }

  Scanner scanner_;
  std::vector<Float64> places_;
  Decimals colours_;
  /// The texture coordinates and the normals.
  std::array<Decimals, 2> values_;
  /// For each of `ObjNumberKeywords`.
  std::array<Id, 3> counts_{};
  std::array<Id, 3> highest_{};
  /// For the vertices, the lines and the faces.
  std::array<std::vector<Corner>, 3> corners_;
  std::array<ListsBuilder, 3> cells_;
  std::array<ObjParts, 3> parts_{{{"o", ObjectParts}, {"g", GroupParts}, {"usemtl", MaterialParts}}};
  std::set<std::string> unread_;
};

}  // namespace

DataTree ReadObj(const InputFile& file) { return ObjParser(file).Finish(); }

}  // namespace vizlet::converters::detail
