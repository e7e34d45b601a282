// Each point, cell and row of one result is paired with the one of the other that lies at the same place.
// Where several lie there, it takes the one that fits best. The pairs' values are then compared field by
// field.
#include <vizlet/trials/Difference.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <vizlet/core/VectorAnalysis.h>
#include <vizlet/trials/Meshes.h>

namespace vizlet::trials {
namespace comparing {

using Association = cont::Field::Association;
using cont::DataSet;

constexpr Float64 Rounding = 1e-6;

const char* NameItem(Association place) {
  return place == Association::Points ? "point" : place == Association::Cells ? "cell" : "row";
}

/// One field's values.
struct Column {
  std::size_t Width;
  std::vector<Float64> Numbers;
  /// Text, and integers that a double may not hold.
  std::vector<std::string> Words;
  Float64 Tolerance = Rounding;

  Column(const cont::Field& field, Float64 share)
      : Width(static_cast<std::size_t>(field.GetNumberOfComponents())) {
    const cont::UnknownArrayHandle values = field.GetData();
    const cont::ScalarType type = field.GetComponentType();
    if (type == cont::ScalarType::String)
      Words.assign(values.GetStrings().begin(), values.GetStrings().end());
    if (type == cont::ScalarType::Int64) {
      for (const auto ids = values.GetComponents<Int64>(); const Int64 id : ids.ReadSpan())
        Words.push_back(std::to_string(id));
    }
    if (cont::IsNumeric(type)) Numbers = NumbersOf(field);
    if (type != cont::ScalarType::Float32 && type != cont::ScalarType::Float64) return;
    for (const Float64 number : Numbers)
      Tolerance = std::max(Tolerance, std::isfinite(number) ? share * std::abs(number) : 0);
  }

  /// The largest difference between two rows, with the two values. 0 if they are alike.
  std::pair<Float64, std::string> Compare(std::size_t row, const Column& other, std::size_t otherRow) const {
    std::pair<Float64, std::string> most;
    for (std::size_t own = row * Width, its = otherRow * Width; own < (row + 1) * Width; ++own, ++its) {
      if (std::max(own, its) < Words.size() && Words[own] != other.Words[its])
        return {Numbers.empty() ? 1 : std::max(std::abs(Numbers[own] - other.Numbers[its]), 1.0),
                fmt::format("{} and not {}", other.Words[its], Words[own])};
      if (std::max(own, its) >= Numbers.size()) continue;
      const Float64 a = Numbers[own];
      const Float64 b = other.Numbers[its];
      if (a == b || (std::isnan(a) && std::isnan(b)) || std::abs(a - b) < Tolerance) continue;
      const Float64 gap = std::isnan(a - b) ? Infinity64() : std::abs(a - b);
      if (gap > most.first) most = {gap, fmt::format("{:.7g} and not {:.7g}", b, a)};
    }
    return most;
  }
};

/// The points, the cells or the rows of one result.
struct Items {
  std::vector<Vec3f_64> Places;
  /// How many cells use a point; a cell's shape and points. Empty where those do not count.
  std::vector<Ids> Forms;
  std::map<std::string, Column> Columns;

  Items(const DataSet& leaf, Association place, Float64 share) {
    if (place == Association::Cells) Places = FindCellMiddles(leaf);
    if (place == Association::Points && leaf.GetNumberOfPoints() > 0) {
      const auto points = cont::Snapshot(leaf.GetCoordinateSystem().GetPoints());
      Places.assign(points.ReadSpan().begin(), points.ReadSpan().end());
    }
    for (const cont::Field& field : leaf.GetFields()) {
      if (field.GetAssociation() != place) continue;
      Columns.emplace(field.GetName(), Column(field, share));
      Places.resize(std::max(Places.size(), static_cast<std::size_t>(field.GetNumberOfValues())),
                    Vec3f_64(0));
    }
    for (Vec3f_64& at : Places) at = IsFinite(ReduceSum(at)) ? at : Vec3f_64(1e300);
    Forms.resize(Places.size());
  }
};

/// Finds the items at a place, among those that are as far along a slanted line.
class PlaceFinder {
public:
  PlaceFinder(const std::vector<Vec3f_64>& places, Float64 share) : places_(places) {
    for (std::size_t item = 0; item < places.size(); ++item) {
      byHeight_.emplace(GetHeight(places[item]), item);
      if (places[item][0] < 1e300) tolerance_ = std::max(tolerance_, share * Magnitude(places[item]));
    }
  }

  /// Rising.
  std::set<std::size_t> Find(const Vec3f_64& place) const {
    std::set<std::size_t> items;
    const auto end = byHeight_.upper_bound(GetHeight(place) + tolerance_);
    for (auto entry = byHeight_.lower_bound(GetHeight(place) - tolerance_); entry != end; ++entry) {
      const Vec3f_64 gap = Abs(places_[entry->second] - place);
      if (std::max({gap[0], gap[1], gap[2]}) < tolerance_) items.insert(entry->second);
    }
    return items;
  }

private:
  static Float64 GetHeight(const Vec3f_64& place) { return Dot(place, Vec3f_64(0.4713, 0.3119, 0.1877)); }

  const std::vector<Vec3f_64>& places_;
  std::multimap<Float64, std::size_t> byHeight_;
  Float64 tolerance_ = Rounding;
};

/// Gives each point its number of cells, and each cell its shape and its points as `wanted` knows them.
void AddForms(const DataSet& mesh, const PlaceFinder& wanted, Items& points, Items& cells) {
  std::vector<Ids> lists;
  for (Ids& uses : points.Forms) uses = {0};
  for (Id cell = 0; cell < mesh.GetNumberOfCells(); ++cell) {
    for (const Id point : lists.emplace_back(PointsOfCell(mesh, cell))) ++points.Forms.data()[point][0];
  }
  Ids names;
  for (std::size_t point = 0; point < points.Places.size(); ++point) {
    const std::set<std::size_t> same = wanted.Find(points.Places[point]);
    names.push_back((same.empty() ? -1 : static_cast<Id>(*same.begin())) * (Id{1} << 24) +
                    points.Forms[point][0]);
  }
  for (Id cell = 0; Ids & list : lists) {
    const UInt8 shape = mesh.GetCellSet().GetCellShape(cell);
    for (Id& point : list) point = names.data()[point];
    if (shape == CELL_SHAPE_LINE || shape == CELL_SHAPE_POLYHEDRON) std::ranges::sort(list);
    if (shape == CELL_SHAPE_TRIANGLE || shape == CELL_SHAPE_QUAD || shape == CELL_SHAPE_POLYGON)
      std::rotate(list.begin(), std::ranges::min_element(list), list.end());
    list.push_back(shape);
    cells.Forms.data()[cell++] = list;
  }
}

/// The two have the same columns, and as many items.
std::string CompareItems(const Items& wanted, const Items& found, const char* noun, Float64 share) {
  struct Misfit {
    std::size_t Count = 0;
    std::pair<Float64, std::string> Most;
    Vec3f_64 Place{0};

    void Add(const std::pair<Float64, std::string>& gap, const Vec3f_64& place) {
      Count += gap.first > 0 ? 1 : 0;
      if (gap.first > Most.first) std::tie(Most, Place) = std::pair(gap, place);
    }
    std::string Locate() const {
      return fmt::format("({:.4g}, {:.4g}, {:.4g})", Place[0], Place[1], Place[2]);
    }
  };
  Misfit moved;
  Misfit formed;
  std::map<std::string, Misfit> fields;
  const PlaceFinder finder(wanted.Places, share);
  std::vector<bool> isTaken(wanted.Places.size());
  for (std::size_t item = 0; item < found.Places.size(); ++item) {
    const Vec3f_64& place = found.Places[item];
    std::optional<std::tuple<bool, int, Float64, std::size_t>> best;
    for (const std::size_t other : finder.Find(place)) {
      if (isTaken[other]) continue;
      int unlike = 0;
      Float64 gaps = 0;
      for (const auto& [name, column] : wanted.Columns) {
        const Float64 gap = column.Compare(other, found.Columns.at(name), item).first;
        unlike += gap > 0 ? 1 : 0;
        gaps += gap;
      }
      const std::tuple fit(wanted.Forms[other] != found.Forms[item], unlike, gaps, other);
      if (!best || fit < *best) best = fit;
      if (!std::get<bool>(fit) && gaps == 0) break;
    }
    if (!best) {
      Float64 nearest = Infinity64();
      for (const Vec3f_64& other : wanted.Places) nearest = std::min(nearest, Magnitude(other - place));
      moved.Add({std::max(nearest, Rounding), ""}, place);
      continue;
    }
    const std::size_t partner = std::get<std::size_t>(*best);
    isTaken[partner] = true;
    formed.Add({std::get<bool>(*best) ? 1 : 0, ""}, place);
    for (const auto& [name, column] : wanted.Columns)
      fields[name].Add(column.Compare(partner, found.Columns.at(name), item), place);
  }
  const auto count = [&](const Misfit& misfit) {
    return fmt::format("{} of {} {}s", misfit.Count, found.Places.size(), noun);
  };
  if (moved.Count > 0)
    return fmt::format("{} lie elsewhere, the one at {} by {:.3g}", count(moved), moved.Locate(),
                       moved.Most.first);
  if (formed.Count > 0)
    return fmt::format("{} are joined in another way, as at {}", count(formed), formed.Locate());
  std::vector<std::string> phrases;
  for (const auto& [name, misfit] : fields) {
    if (misfit.Count == 0) continue;
    phrases.push_back(fmt::format(R"(the field "{}" differs in {}, by up to {:.3g}: it is {}{}{})", name,
                                  count(misfit), misfit.Most.first, misfit.Most.second,
                                  *noun == 'r' ? "" : " at ", *noun == 'r' ? "" : misfit.Locate()));
  }
  return fmt::format("{}", fmt::join(phrases, "; "));
}

/// What a leaf has besides its values, as phrases.
std::set<std::string> ListTraits(const DataSet& leaf, bool includesStorage) {
  std::set<std::string> traits;
  if (includesStorage && !leaf.IsTable()) {
    const IdComponent dimension = leaf.GetCellSet().GetGridDimension();
    traits.insert(dimension > 0        ? fmt::format("a grid of {} dimensions", dimension)
                  : leaf.IsPolygonal() ? "polygonal cells"
                                       : "unstructured cells");
    traits.insert(std::array{"uniform points", "rectilinear points", "explicit points"}.at(
        static_cast<std::size_t>(leaf.GetCoordinateSystem().GetKind())));
  }
  for (const cont::Field& field : leaf.GetFields()) {
    traits.insert(fmt::format(R"(the field "{}" of {} for {} {}s)", field.GetName(),
                              field.GetData().GetValueTypeName(), field.GetNumberOfValues(),
                              NameItem(field.GetAssociation())));
  }
  return traits;
}

std::string CompareLeaves(const DataSet& wanted, const DataSet& found, const Likeness& likeness) {
  if (wanted.GetNumberOfPoints() != found.GetNumberOfPoints() ||
      wanted.GetNumberOfCells() != found.GetNumberOfCells()) {
    return fmt::format("it has {} points and {} cells, and not {} and {}", found.GetNumberOfPoints(),
                       found.GetNumberOfCells(), wanted.GetNumberOfPoints(), wanted.GetNumberOfCells());
  }
  const std::array traits{ListTraits(wanted, likeness.IncludesStorage),
                          ListTraits(found, likeness.IncludesStorage)};
  if (traits[0] != traits[1]) {
    std::vector<std::string> phrases;
    for (const std::size_t side : {0U, 1U}) {
      for (const std::string& trait : traits[side]) {
        if (!traits[1 - side].contains(trait))
          phrases.push_back(fmt::format("it {} {}", side == 0 ? "lacks" : "has", trait));
      }
    }
    return fmt::format("{}", fmt::join(phrases, "; "));
  }
  constexpr std::array places{Association::Points, Association::Cells, Association::WholeDataSet};
  std::array<std::vector<Items>, 2> items;
  for (const Association place : places) {
    items[0].emplace_back(wanted, place, likeness.Share);
    items[1].emplace_back(found, place, likeness.Share);
  }
  if (likeness.IncludesStorage) {
    const PlaceFinder finder(items[0][0].Places, likeness.Share);
    AddForms(wanted, finder, items[0][0], items[0][1]);
    AddForms(found, finder, items[1][0], items[1][1]);
  }
  std::string difference;
  for (std::size_t index = 0; index < places.size() && difference.empty(); ++index)
    difference = CompareItems(items[0][index], items[1][index], NameItem(places[index]), likeness.Share);
  return difference;
}

/// Adds the leaves that hold anything, by their paths.
void ListLeaves(const cont::DataTree& tree, const std::string& path, std::map<std::string, DataSet>& leaves) {
  if (tree.Leaf && (tree.Leaf->IsTable() || tree.Leaf->GetNumberOfPoints() > 0)) leaves[path] = *tree.Leaf;
  for (int index = 0; const cont::DataTree& block : tree.Blocks)
    ListLeaves(block, fmt::format(R"({}in block {} "{}", )", path, index++, block.Name), leaves);
}

}  // namespace comparing

std::string FindDifference(const cont::DataTree& wanted, const cont::DataTree& found,
                           const Likeness& likeness) {
  std::array<std::map<std::string, cont::DataSet>, 2> leaves;
  comparing::ListLeaves(wanted, "", leaves[0]);
  comparing::ListLeaves(found, "", leaves[1]);
  for (const auto& entry : leaves[1]) leaves[0].try_emplace(entry.first);
  for (const auto& [path, leaf] : leaves[0]) {
    if (const std::string difference = comparing::CompareLeaves(leaf, leaves[1][path], likeness);
        !difference.empty())
      return path + difference;
  }
  return {};
}

}  // namespace vizlet::trials
