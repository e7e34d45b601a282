#include "converters/modules/elements/GmshViews.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "converters/build/Unread.h"

namespace vizlet::converters::detail {
namespace {

struct GmshHeader {
  std::string Name;
  Id Components;
  GmshStep Step;
};

/// The header is text in a binary file too.
GmshHeader ReadGmshHeader(const InputFile& file, GmshSection section) {
  GmshInput input(file, section);
  const auto readTags = [&](const auto& read, std::size_t used) {
    const Id count = input.Text.Count(100);
    std::vector<decltype(read())> tags(std::max(AsSize(count), used));
    std::generate_n(tags.begin(), count, read);
    return tags;
  };
  const auto names = readTags([&] { return input.ReadQuotedLine(); }, 2);
  const auto reals = readTags([&] { return input.Text.Number<Float64>(); }, 1);
  const auto integers = readTags([&] { return input.Text.Number<Id>(); }, 4);
  if (section.Encoding.IsBinary) input.Text.Line();
  const Id components = integers[1];
  if (components < 1 || components > MostComponents)
    input.Text.FailHere(fmt::format("{} has {} components", Quoted(names[0]), components));
  if (!std::isfinite(reals[0])) input.Text.FailHere(Quoted(names[0]) + " has a time that is not finite");
  input.CheckRoom(components > 9 ? std::max<Id>(integers[2], 1) : integers[2], 1 + components);
  section.Body = input.Text.GetRest();
  return {names[0].empty() ? "unnamed" : names[0],
          components,
          {integers[0], reals[0], {{section, integers[2], integers[3], names[1]}}}};
}

std::optional<GmshView::Kind> GetGmshViewKind(const GmshSection& section) {
  if (section.Is("NodeData")) return GmshView::Kind::Nodes;
  if (section.Is("ElementData")) return GmshView::Kind::Elements;
  if (section.Is("ElementNodeData")) return GmshView::Kind::ElementNodes;
  return {};
}

std::vector<std::vector<Float64>> ReadGmshMatrix(Scanner& text) {
  const Id rows = text.Count(1500);
  const Id columns = text.Count(1500);
  text.CheckRoom(rows * columns, 16);
  std::vector matrix(AsSize(rows), std::vector<Float64>(AsSize(columns)));
  for (std::vector<Float64>& row : matrix) std::ranges::generate(row, [&] { return text.Number<Float64>(); });
  return matrix;
}

}  // namespace

std::vector<GmshView> ListGmshViews(const InputFile& file, const std::vector<GmshSection>& sections) {
  std::vector<GmshView> views;
  // As in Gmsh, a section for a step and partition that its view already has starts another view.
  using Name = std::tuple<std::string, GmshView::Kind, Id>;
  std::map<std::tuple<Name, Id, Float64, Id>, Id> repeats;
  std::map<std::pair<Name, Id>, std::size_t> viewOfName;
  std::map<std::pair<std::string, Association>, Id> uses;
  std::map<std::tuple<std::size_t, Id, Float64>, std::vector<GmshStep::Part>> steps;
  for (const GmshSection& section : sections) {
    const std::optional<GmshView::Kind> kind = GetGmshViewKind(section);
    if (!kind) continue;
    const auto [name, components, step] =
        InContext(fmt::format("in ${}", section.Name), [&] { return ReadGmshHeader(file, section); });
    const Name key(name, *kind, components);
    const Id repeat = repeats[{key, step.Index, step.Time, step.Parts[0].Partition}]++;
    const auto [view, isNew] = viewOfName.try_emplace({key, repeat}, views.size());
    if (isNew) {
      const Association place = *kind == GmshView::Kind::Elements ? Association::Cells : Association::Points;
      const Id use = ++uses[{name, place}];
      views.push_back({*kind, Field(use > 1 ? fmt::format("{} ({})", name, use) : name, place,
                                    NewArray(ScalarType::Float64, 0, components).Array)});
    }
    steps[{view->second, step.Index, step.Time}].push_back(step.Parts[0]);
  }
  for (auto& [key, parts] : steps)
    views[std::get<0>(key)].Steps.push_back({std::get<1>(key), std::get<2>(key), std::move(parts)});
  return views;
}

GmshValues::GmshValues(const InputFile& file, const std::vector<GmshSection>& sections, GmshMesh& mesh,
                       bool separates)
    : file_(file), mesh_(mesh), separates_(separates) {
  for (const GmshSection& section : sections) {
    if (section.Is("InterpolationScheme"))
      InContext("in $InterpolationScheme", [&] { ReadScheme({file, section.Body}); });
  }
}

void GmshValues::ReadScheme(Scanner text) {
  text.AtEnd();
  const std::string name = WithoutGmshQuotes(text.Line());
  for (Id topologies = text.Count(); topologies > 0; --topologies) {
    const auto topology = text.Number<Int32>();
    const Id matrices = text.Count();
    Basis basis{ReadGmshMatrix(text), ReadGmshMatrix(text)};
    for (Id i = 2; i < matrices; ++i) ReadGmshMatrix(text);
    if (basis.Coefficients.empty() || basis.Coefficients[0].size() != basis.Exponents.size())
      text.FailHere("the coefficients and the exponents do not fit together");
    // A pyramid's functions are no polynomials in Gmsh's coordinates.
    constexpr int pyramid = 6;
    if (topology != pyramid) bases_[{name, topology}] = std::move(basis);
  }
}

const GmshValues::Weights& GmshValues::GetWeights(const std::string& scheme, UInt8 typeNumber, Id values) {
  const auto [known, isNew] = weights_.try_emplace({scheme, typeNumber, values});
  const GmshType& type = mesh_.Types.Get(typeNumber);
  const auto found = bases_.find({scheme, type.Topology});
  if (!isNew || found == bases_.end() || std::ssize(found->second.Coefficients) != values)
    return known->second;
  const Basis& basis = found->second;
  for (const Vec3f_64& place : type.Places) {
    std::vector<Float64> terms(basis.Exponents.size(), 1);
    for (std::size_t term = 0; term < terms.size(); ++term) {
      for (std::size_t axis = 0; axis < std::min<std::size_t>(basis.Exponents[term].size(), 3); ++axis)
        terms[term] *= std::pow(place[static_cast<IdComponent>(axis)], basis.Exponents[term][axis]);
    }
    std::vector<Float64>& weights = known->second.emplace_back();
    for (const std::vector<Float64>& row : basis.Coefficients) {
      // A nodal basis must give the file's values exactly.
      const Float64 weight = std::inner_product(row.begin(), row.end(), terms.begin(), 0.0);
      weights.push_back(std::abs(weight - std::round(weight)) < 1e-9 ? std::round(weight) : weight);
    }
  }
  return known->second;
}

bool GmshValues::ReadAtNodesOfCell(const GmshStep::Part& part, Id cell, std::span<const Float64> record,
                                   Id components, Float64* to) {
  const UInt8 typeNumber = mesh_.TypeOfCell[AsSize(cell)];
  const GmshType& type = mesh_.Types.Get(typeNumber);
  const Id count = std::ssize(record) / components;
  const Weights& weights = GetWeights(part.Scheme, typeNumber, count);
  if (weights.empty() && count < std::ssize(type.Order)) {
    Fail("element {} has {} nodes, but {} values and no $InterpolationScheme for them",
         mesh_.Mesh.ElementNumbers[AsSize(cell)], type.Order.size(), count);
  }
  for (const std::size_t node : type.Order) {
    for (std::size_t component = 0; component < AsSize(components); ++component, ++to) {
      *to = weights.empty() ? record[node * AsSize(components) + component] : 0;
      for (std::size_t i = 0; !weights.empty() && i < AsSize(count); ++i) {
        if (weights[node][i] != 0) *to += weights[node][i] * record[i * AsSize(components) + component];
      }
    }
  }
  return count <= std::ssize(type.Order);
}

void GmshValues::FindBoundedCells() {
  const ElementMesh& mesh = mesh_.Mesh;
  std::vector<int> dimensions(mesh.Shapes.size());
  std::ranges::transform(mesh_.TypeOfCell, dimensions.begin(),
                         [&](UInt8 type) { return mesh_.Types.Get(type).Dimension; });
  const int highest = std::ranges::max(dimensions);
  // The lower cells that start at each node, as linked lists.
  std::vector<Id> firstAt(mesh.Places.size(), -1);
  std::vector<Id> next(mesh.Shapes.size());
  for (Id cell = 0; cell < mesh.CountCells(); ++cell) {
    if (dimensions[AsSize(cell)] < highest)
      next[AsSize(cell)] = std::exchange(firstAt[AsSize(mesh.GetNodes(cell)[0])], cell);
  }
  std::map<Id, Id> owners;
  for (Id cell = 0; cell < mesh.CountCells(); ++cell) {
    if (dimensions[AsSize(cell)] < highest) continue;
    const std::span<const Int32> nodes = mesh.GetNodes(cell);
    const auto isOwn = [&](Id node) { return std::ranges::find(nodes, node) != nodes.end(); };
    for (const Id node : nodes) {
      for (Id lower = firstAt[AsSize(node)]; lower >= 0; lower = next[AsSize(lower)]) {
        if (!std::ranges::all_of(mesh.GetNodes(lower), isOwn)) continue;
        if (Id& owner = owners.try_emplace(lower, cell).first->second; owner != cell) owner = -1;
      }
    }
  }
  bounded_.emplace();
  for (const auto& [lower, owner] : owners) {
    if (owner >= 0) bounded_->push_back({lower, owner});
  }
}

void GmshValues::FillBoundary(const GmshView& view, const std::vector<bool>& given, Float64* values) {
  if (std::ranges::count(given, false) == 0) return;
  if (!bounded_) FindBoundedCells();
  const ElementMesh& mesh = mesh_.Mesh;
  const Id components = view.Header.GetNumberOfComponents();
  const auto copy = [&](Id from, Id to) {
    std::copy_n(values + from * components, components, values + to * components);
  };
  for (const auto& [lower, owner] : *bounded_) {
    if (given[AsSize(lower)]) continue;
    if (view.On == GmshView::Kind::Elements) {
      copy(owner, lower);
      continue;
    }
    for (const Int32& node : mesh.GetNodes(lower))
      copy(&*std::ranges::find(mesh.GetNodes(owner), node) - mesh.Cells.Items.data(),
           &node - mesh.Cells.Items.data());
  }
}

UnknownArrayHandle GmshValues::ToPoints(const GmshView& view, const NewArray& values,
                                        const std::vector<bool>& given) const {
  const ElementMesh& mesh = mesh_.Mesh;
  if (separates_ == (view.On == GmshView::Kind::ElementNodes)) return values.Array;
  const Id components = view.Header.GetNumberOfComponents();
  const NewArray moved =
      MakeMissingValues(separates_ ? std::ssize(mesh.Cells.Items) : mesh.CountNodes(), components);
  if (separates_) {
    for (Float64* to = moved.As<Float64>(); const Id node : mesh.Cells.Items)
      to = std::copy_n(values.As<Float64>() + node * components, components, to);
    return moved.Array;
  }
  std::vector<Float64> counts(mesh.Places.size());
  for (Id cell = 0; cell < mesh.CountCells(); ++cell) {
    if (!given[AsSize(cell)]) continue;
    const Float64* from = values.As<Float64>() + mesh.Cells.Offsets[AsSize(cell)] * components;
    for (const Id node : mesh.GetNodes(cell)) {
      const Float64 count = ++counts[AsSize(node)];
      for (Float64& mean : std::span(moved.As<Float64>() + node * components, AsSize(components))) {
        mean = count == 1 ? *from : mean + (*from - mean) / count;
        ++from;
      }
    }
  }
  return moved.Array;
}

Field GmshValues::Read(const GmshView& view, const GmshStep& step) {
  const ElementMesh& mesh = mesh_.Mesh;
  const bool onNodes = view.On == GmshView::Kind::Nodes;
  const bool onElementNodes = view.On == GmshView::Kind::ElementNodes;
  const Id components = view.Header.GetNumberOfComponents();
  const std::string name = Quoted(view.Header.GetName());
  std::vector<bool> given(onNodes ? mesh.Places.size() : mesh.Shapes.size());
  const NewArray values =
      MakeMissingValues(onElementNodes ? std::ssize(mesh.Cells.Items) : std::ssize(given), components);
  std::vector<Float64> record;
  bool hasStrays = false;
  bool isWhole = true;
  for (const GmshStep::Part& part : step.Parts) {
    GmshInput input(file_, part.Records);
    for (Id i = 0; i < part.Count; ++i) {
      std::array<Id, 2> numberAndCount = {0, 1};
      input.ReadIntegers(ScalarType::Int32, numberAndCount.data(), onElementNodes ? 2 : 1);
      input.CheckRoom(numberAndCount[1], components);
      record.resize(AsSize(numberAndCount[1] * components));
      input.ReadReals(record.data(), std::ssize(record));
      const Id index = (onNodes ? mesh.Nodes : mesh_.Elements).Find(numberAndCount[0]);
      hasStrays = hasStrays || index == Numbering::None;
      if (index < 0) continue;
      given[AsSize(index)] = true;
      Float64* const to =
          values.As<Float64>() + (onElementNodes ? mesh.Cells.Offsets[AsSize(index)] : index) * components;
      if (onElementNodes) {
        isWhole = ReadAtNodesOfCell(part, index, record, components, to) && isWhole;
      } else {
        std::ranges::copy(record, to);
      }
    }
    input.Finish();
  }
  if (hasStrays)
    LeaveUnread(
        fmt::format("the values of {} for {} that the mesh lacks", name, onNodes ? "nodes" : "elements"));
  if (!isWhole)
    LeaveUnread(fmt::format("what {} has between the nodes, as its order is above the mesh's", name));
  if (!onNodes) FillBoundary(view, given, values.As<Float64>());
  return view.Header.WithData(view.Header.IsCellField() ? values.Array : ToPoints(view, values, given));
}

}  // namespace vizlet::converters::detail
