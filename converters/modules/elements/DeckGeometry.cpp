#include "converters/modules/elements/DeckGeometry.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

#include <vizlet/core/VectorAnalysis.h>

namespace vizlet::converters::detail {
namespace {

Float64 ToRadians(Float64 degrees) { return degrees / 180 * std::numbers::pi; }

Vec3f_64 GetDirection(const Vec3f_64& along, const char* what) {
  if (!(Magnitude(along) > 0)) Fail("its points do not give {}", what);
  return along / Magnitude(along);
}

/// Turns a vector anticlockwise about a unit axis.
Vec3f_64 TurnAbout(const Vec3f_64& vector, const Vec3f_64& axis, Float64 angle) {
  const Vec3f_64 along = axis * Dot(axis, vector);
  return along + (vector - along) * std::cos(angle) + Cross(axis, vector) * std::sin(angle);
}

Vec3f_64 GetNodePlace(const DeckPart& part, Id number) {
  const Id index = part.Mesh.Nodes.Find(number);
  if (index == Numbering::None) Fail("node {} is not defined yet", number);
  return part.Mesh.Places[AsSize(index)];
}

/// The place at each share of the way along an arc. Without a `normal` it is the shorter one.
std::function<Vec3f_64(Float64)> MakeArc(const Vec3f_64& from, const Vec3f_64& to, const Vec3f_64& centre,
                                         const Vec3f_64& normal) {
  const Vec3f_64 first = from - centre;
  const Vec3f_64 last = to - centre;
  const Vec3f_64 axis =
      GetDirection(normal != Vec3f_64(0) ? normal : Cross(first, last), "the plane of an arc");
  const Float64 growth = Magnitude(last) / Magnitude(first) - 1;
  if (!(std::abs(growth) < 1e-3)) Fail("*NGEN with LINE=C has ends at different distances from the centre");
  Float64 angle = std::atan2(Dot(axis, Cross(first, last)), Dot(first, last));
  if (angle <= 0) angle += 2 * std::numbers::pi;
  return [=](Float64 share) { return centre + TurnAbout(first, axis, angle * share) * (1 + growth * share); };
}

/// In order, and each once.
std::vector<Id> ListNodeNumbers(const DeckPart& part, std::string_view name, DeckBudget& budget) {
  const DeckSet* set = part.NodeSets.Find(name);
  if (set == nullptr) Fail("the node set {} is not defined yet", Quoted(name));
  std::vector<Id> numbers;
  for (const DeckSet::Range& range : set->Ranges) {
    for (const Id index : FindDeckMembers(part, Association::Points, range, budget))
      numbers.push_back(part.Mesh.NodeNumbers[AsSize(index)]);
  }
  budget.Spend(4 * std::ssize(numbers));
  std::ranges::sort(numbers);
  numbers.erase(std::unique(numbers.begin(), numbers.end()), numbers.end());
  return numbers;
}

/// What a generated node or element counts for in the budget. Its number may have to be hashed, which takes
/// far longer than copying one.
constexpr Id WeightOfGenerated = 32;

}  // namespace

Vec3f_64 ToCartesian(const Vec3f_64& given, const std::string& system) {
  if (system.empty() || system == "R" || system == "RC") return given;
  if (system != "C" && system != "S") Fail("SYSTEM={} is not R, C or S", Quoted(system));
  const Float64 rise = system == "S" ? ToRadians(given[2]) : 0;
  const Float64 radius = given[0] * std::cos(rise);
  return {radius * std::cos(ToRadians(given[1])), radius * std::sin(ToRadians(given[1])),
          system == "S" ? given[0] * std::sin(rise) : given[2]};
}

DeckFrame ReadNodeAxes(DeckLines& lines) {
  DeckFrame frame;
  if (!lines.NextData()) return frame;
  frame.Origin = lines.GetVector(0);
  if (lines.CountEntries() <= 3) return frame;
  Vec3f_64 along = lines.GetVector(3) - frame.Origin;
  const std::optional<Vec3f_64> third = lines.CountEntries() > 6 ? std::optional(lines.GetVector(6))
                                        : lines.NextData()       ? std::optional(lines.GetVector(0))
                                                                 : std::nullopt;
  // Without a third point the z axis stays.
  if (!third) along[2] = 0;
  frame.Axes[0] = GetDirection(along, "an x axis");
  if (third) frame.Axes[2] = GetDirection(Cross(along, *third - frame.Origin), "an xy plane");
  frame.Axes[1] = Cross(frame.Axes[2], frame.Axes[0]);
  return frame;
}

DeckFrame ReadInstancePlace(DeckLines& lines) {
  DeckFrame frame;
  while (lines.NextData()) {
    const Vec3f_64 first = lines.GetVector(0);
    if (lines.CountEntries() <= 3) {
      frame.Origin += first;
    } else if (const Float64 angle = ToRadians(lines.Get<Float64>(6)); angle != 0) {
      const Vec3f_64 axis = GetDirection(lines.GetVector(3) - first, "an axis to turn about");
      frame.Origin = first + TurnAbout(frame.Origin - first, axis, angle);
      for (Vec3f_64& own : frame.Axes) own = TurnAbout(own, axis, angle);
    }
  }
  return frame;
}

void GenerateNodes(DeckLines& lines, const DeckKeyword& keyword, const DeckFrame& axes, DeckPart& part,
                   DeckBudget& budget, DeckSet& made) {
  const std::string line = MakeDeckKey(keyword.Get("LINE"));
  if (!line.empty() && line != "L" && line != "C") Fail("*NGEN with LINE={} is not read", Quoted(line));
  while (lines.NextData()) {
    const Id first = lines.GetNumber(0);
    const Id last = lines.GetNumber(1);
    const Id step = lines.GetNumber(2) != 0 ? lines.GetNumber(2) : 1;
    const Id count = (last - first) / step;
    if (count < 1 || first + count * step != last)
      Fail("steps of {} do not lead from {} to {}", step, first, last);
    budget.Spend(WeightOfGenerated * count);
    const Vec3f_64 from = GetNodePlace(part, first);
    const Vec3f_64 to = GetNodePlace(part, last);
    std::function<Vec3f_64(Float64)> place = [&](Float64 share) { return from + (to - from) * share; };
    if (line == "C") {
      const Vec3f_64 centre =
          lines.GetNumber(3) != 0
              ? GetNodePlace(part, lines.GetNumber(3))
              : axes.ToWorld(ToCartesian(lines.GetVector(4), MakeDeckKey(keyword.Get("SYSTEM"))));
      place = MakeArc(from, to, centre, axes.ToWorld(lines.GetVector(7)) - axes.Origin);
    }
    for (Id i = 1; i < count; ++i)
      part.Mesh.AddNode(first + i * step, place(static_cast<Float64>(i) / static_cast<Float64>(count)), true);
    made.Ranges.push_back({DeckSet::Own, std::min(first, last), std::max(first, last), std::abs(step)});
  }
}

void FillNodes(DeckLines& lines, const DeckKeyword& keyword, DeckPart& part, DeckBudget& budget,
               DeckSet& made) {
  if (keyword.Has("SINGULAR") || keyword.Has("TWOSTEP")) Fail("*NFILL with SINGULAR or TWO STEP is not read");
  Float64 bias = 1;
  if (keyword.Has("BIAS") && (!ParseNumber(keyword.Get("BIAS"), bias) || !(bias > 0)))
    Fail("BIAS={} is not a positive number", Quoted(keyword.Get("BIAS")));
  while (lines.NextData()) {
    const std::vector<Id> starts = ListNodeNumbers(part, lines.GetEntry(0), budget);
    const std::vector<Id> ends = ListNodeNumbers(part, lines.GetEntry(1), budget);
    const Id count = lines.GetNumber(2);
    const Id step = lines.GetNumber(3) != 0 ? lines.GetNumber(3) : 1;
    if (count < 1) Fail("*NFILL has {} intervals", count);
    // Each interval is the one before, divided by the bias.
    const auto reach = [&](Id i) { return bias == 1 ? static_cast<Float64>(i) : std::pow(bias, -i) - 1; };
    for (const Id first : starts) {
      const Id last = first + count * step;
      if (!std::ranges::binary_search(ends, last))
        Fail("*NFILL leads from node {} to {}, which is not in its second set", first, last);
      budget.Spend(WeightOfGenerated * count);
      const Vec3f_64 from = GetNodePlace(part, first);
      const Vec3f_64 along = GetNodePlace(part, last) - from;
      for (Id i = 1; i < count; ++i)
        part.Mesh.AddNode(first + i * step, from + along * (reach(i) / reach(count)), true);
      made.Ranges.push_back({DeckSet::Own, std::min(first, last), std::max(first, last), std::abs(step)});
    }
  }
}

void GenerateElements(DeckLines& lines, DeckPart& part, DeckBudget& budget, DeckSet& made) {
  while (lines.NextData()) {
    const Id master = lines.GetNumber(0);
    const Id cell = part.Elements.Find(master);
    if (cell == Numbering::None) Fail("element {} is not defined yet", master);
    const std::vector<Id> original(part.Mesh.GetNodes(cell).begin(), part.Mesh.GetNodes(cell).end());
    ElementType type{part.Mesh.Shapes[AsSize(cell)], std::vector<std::size_t>(original.size())};
    std::iota(type.Order.begin(), type.Order.end(), 0);
    // Along a row, from row to row and from layer to layer: a count, a step of nodes and one of elements.
    std::vector<std::array<Id, 2>> shifts = {{0, 0}};
    for (std::size_t entry = 1; entry < 10; entry += 3) {
      const Id count = std::max<Id>(lines.GetNumber(entry), 1);
      const std::array<Id, 2> step = {lines.GetNumber(entry + 1, 1), lines.GetNumber(entry + 2, 1)};
      const Id row = std::ssize(shifts);
      budget.Spend(std::min((count - 1) * row, MostItems) * WeightOfGenerated);
      for (std::size_t i = 0; i < AsSize((count - 1) * row); ++i)
        shifts.push_back({shifts[i][0] + step[0], shifts[i][1] + step[1]});
    }
    std::vector<Id> nodes(original.size());
    made.Add(master);
    for (const std::array<Id, 2>& shift : std::span(shifts).subspan(1)) {
      std::ranges::transform(original, nodes.begin(), [&](Id node) { return node + shift[0]; });
      part.AddElement(master + shift[1], type, nodes.data());
      made.Add(master + shift[1]);
    }
  }
}

}  // namespace vizlet::converters::detail
