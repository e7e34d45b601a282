#include <vizlet/pipeline/ranks/Census.h>

#include <algorithm>

#include <fmt/core.h>

#include <vizlet/comm/Ranks.h>
#include <vizlet/cont/Append.h>
#include <vizlet/pipeline/ranks/Numbering.h>
#include <vizlet/pipeline/ranks/Slabs.h>

namespace vizlet::pipeline::detail {
namespace {

using cont::DataSet;
using cont::DataTree;
using cont::Field;

/// A tree without the values of its meshes.
struct Outline {
  std::string Name;
  std::vector<Field> Fields;
  std::optional<DataSet> Model;
  std::vector<Holding> Holders;
  std::vector<Outline> Blocks;

  void VisitMembers(auto& visit) { visit(Name, Fields, Model, Holders, Blocks); }
  bool IsHeld() const { return !Holders.empty() || std::ranges::any_of(Blocks, &Outline::IsHeld); }
  bool HasCells() const {
    return std::ranges::any_of(Holders, [](const Holding& holder) { return holder.Cells > 0; });
  }
};

Outline Describe(const DataTree& tree, const std::vector<Id>& sources, std::size_t& leaf) {
  Outline outline{tree.Name, tree.Fields, tree.Leaf, {}, {}};
  const Id source = tree.Leaf && leaf < sources.size() ? sources[leaf++] : -1;
  if (tree.Leaf && tree.Leaf->GetNumberOfPoints() > 0) {
    const DataSet& mesh = *tree.Leaf;
    outline.Model = MakeEmpty(mesh);
    outline.Holders = {{comm::GetRank(), mesh.GetNumberOfPoints(), mesh.GetNumberOfCells(),
                        CountOwnedPoints(mesh), mesh.GetCellSet().GetGridDimension(),
                        mesh.GetCellSet().GetExtent(), mesh.HasPointField(OwnedName),
                        !mesh.GetPieces().empty(), source}};
  }
  outline.Blocks.reserve(tree.Blocks.size());
  for (const DataTree& block : tree.Blocks) outline.Blocks.push_back(Describe(block, sources, leaf));
  return outline;
}

/// Gives `model` the fields of `other` too, in types that hold both. `hasCells` is for each of the two.
void MergeFields(DataSet& model, const DataSet& other, std::array<bool, 2> hasCells) {
  std::vector<Field> fields = model.GetFields();
  std::ranges::copy_if(other.GetFields(), std::back_inserter(fields), [&](const Field& field) {
    return !model.HasField(field.GetName(), field.GetAssociation());
  });
  for (const Field& field : fields) {
    if (!IsOnMesh(field)) continue;
    std::vector<cont::UnknownArrayHandle> arrays;
    bool isMissing = false;
    for (const int side : {0, 1}) {
      const Field* found = (side == 0 ? model : other).FindField(field.GetName(), field.GetAssociation());
      if (found != nullptr) arrays.push_back(found->GetData());
      isMissing = isMissing || (found == nullptr && (field.IsPointField() || hasCells[side]));
    }
    if (isMissing && IsNumbering(field)) {
      model.RemoveField(field.GetName(), field.GetAssociation());
    } else if ((isMissing && field.GetName() != cont::GhostFieldName) ||
               !cont::detail::GiveCommonType(arrays)) {
      throw ErrorUnlikeShares(fmt::format(R"(the {} field "{}" is not the same in every piece)",
                                          field.IsPointField() ? "point" : "cell", field.GetName()));
    } else {
      model.AddField(field.WithData(arrays[0]));
    }
  }
}

void MergeLeaves(Outline& into, DataSet& model, const Outline& from, const DataSet& other) {
  if (!into.Holders.empty() && !from.Holders.empty()) {
    MergeFields(model, other, {into.HasCells(), from.HasCells()});
    if (other.GetCoordinateSystem().GetComponentType() == cont::ScalarType::Float64)
      model.AddCoordinateSystem(other.GetCoordinateSystem());
    model.SetPolygonal(model.IsPolygonal() && other.IsPolygonal());
    model.SetHasJumps(model.HasJumps() || other.HasJumps());
  } else if (into.Holders.empty() &&
             (!from.Holders.empty() || other.GetNumberOfFields() > model.GetNumberOfFields())) {
    model = other;
  }
  into.Holders.insert(into.Holders.end(), from.Holders.begin(), from.Holders.end());
}

/// Adds a later rank's outline. Where the shapes differ, the one that holds something counts.
void Merge(Outline& into, const Outline& from) {
  const bool isSlot = !into.Model && into.Blocks.empty();
  if (into.Name.empty()) into.Name = from.Name;
  if (into.Fields.empty()) into.Fields = from.Fields;
  if (into.Model && from.Model) {
    MergeLeaves(into, *into.Model, from, *from.Model);
  } else if (!into.Model && !from.Model) {
    into.Blocks.resize(std::max(into.Blocks.size(), from.Blocks.size()));
    for (std::size_t block = 0; block < from.Blocks.size(); ++block)
      Merge(into.Blocks[block], from.Blocks[block]);
  } else if (isSlot || from.IsHeld()) {
    if (into.IsHeld()) throw ErrorUnlikeShares("one rank has a mesh where another has a group of blocks");
    into = {into.Name, into.Fields, from.Model, from.Holders, from.Blocks};
  }
}

Outline WithoutRows(Outline outline) {
  if (outline.Model && outline.Model->IsTable()) outline.Model = MakeEmpty(*outline.Model);
  for (Outline& block : outline.Blocks) block = WithoutRows(std::move(block));
  return outline;
}

DataSet Conform(const DataSet& share, const DataSet& model) {
  DataSet conformed;
  conformed.CopyStructure(share);
  conformed.SetPolygonal(model.IsPolygonal());
  conformed.SetHasJumps(model.HasJumps());
  const cont::CoordinateSystem& points = share.GetCoordinateSystem();
  if (const auto type = model.GetCoordinateSystem().GetComponentType(); points.GetComponentType() != type)
    conformed.AddCoordinateSystem(points.GetName(), points.GetData().ConvertTo(type));
  for (const Field& field : model.GetFields()) {
    if (const Field* own = share.FindField(field.GetName(), field.GetAssociation())) {
      conformed.AddField(IsOnMesh(field) ? field.WithData(own->GetData().ConvertTo(field.GetComponentType()))
                                         : *own);
    } else if (const Id count = CountItems(share, field.GetAssociation()); IsOnMesh(field)) {
      conformed.AddField(
          count == 0
              ? field
              : field.WithData(
                    cont::UnknownArrayHandle(MakeFlags(count, 0)).ConvertTo(field.GetComponentType())));
    }
  }
  for (const Field& field : share.GetFields()) {
    if (!IsOnMesh(field)) conformed.AddField(field);
  }
  return conformed;
}

DataTree Fill(const Outline& outline, const DataTree& own, std::vector<Block>& blocks) {
  DataTree tree;
  tree.Name = outline.Name;
  tree.Fields = outline.Fields;
  if (outline.Model) {
    Block& block = blocks.emplace_back(Block{*outline.Model, outline.Holders});
    if (own.Leaf && block.FindOwn() != nullptr) block.Share = Conform(*own.Leaf, block.Share);
    if (block.Holders.size() < 2) block.Share = WithoutNumbering(block.Share);
    tree.Leaf = DataSet();
  }
  const DataTree slot;
  tree.Blocks.reserve(outline.Blocks.size());
  for (std::size_t index = 0; const Outline& block : outline.Blocks) {
    tree.Blocks.push_back(Fill(block, index < own.Blocks.size() ? own.Blocks[index] : slot, blocks));
    ++index;
  }
  return tree;
}

}  // namespace

cont::Piece AddUp(const std::vector<Holding>& holders) {
  cont::Piece whole;
  for (const Holding& holder : holders)
    whole = {whole.Points + holder.OwnedPoints, whole.Cells + holder.Cells};
  if (holders.size() > 1 && AreSlabs(holders)) {
    const Id3& dimensions = holders[0].Extent.PointDimensions;
    whole.Points -= (std::ssize(holders) - 1) * (holders[0].Points / dimensions[GetSlabAxis(dimensions)]);
  }
  return whole;
}

Layout Block::GetLayout() const {
  if (Holders.size() < 2) return Layout::Whole;
  if (AreSlabs(Holders)) return Layout::Slabs;
  if (std::ranges::all_of(Holders, &Holding::IsNumbered)) return Layout::Numbered;
  return std::ranges::all_of(Holders, &Holding::HasPieces) ? Layout::Pieces : Layout::Loose;
}

const Holding* Block::FindOwn() const {
  const auto own = std::ranges::find(Holders, comm::GetRank(), &Holding::Rank);
  return own != Holders.end() ? &*own : nullptr;
}

DataTree Census::GetShares() const {
  auto block = Blocks.begin();
  return Tree.MapLeaves([&](const DataSet&) { return block++->Share; });
}

Census TakeCensus(const DataTree& own, const std::vector<Id>& sources) {
  std::size_t leaf = 0;
  Outline merged;
  std::string mismatch;
  try {
    for (const Outline& outline : comm::Gather(Describe(own, sources, leaf))) Merge(merged, outline);
  } catch (const ErrorUnlikeShares& error) {
    mismatch = error.what();
  }
  const auto [told, cause] = comm::Broadcast(std::pair(WithoutRows(merged), mismatch));
  if (!cause.empty()) throw ErrorUnlikeShares(cause);
  Census census;
  census.Tree = Fill(comm::GetRank() == 0 ? merged : told, own, census.Blocks);
  return census;
}

DataSet MakeEmpty(const DataSet& data) {
  DataSet empty;
  if (data.GetNumberOfCoordinateSystems() > 0) {
    const cont::CoordinateSystem& points = data.GetCoordinateSystem();
    empty = {cont::CellSetExplicit<>(),
             {points.GetName(), cont::UnknownArrayHandle(points.GetComponentType(), 3)}};
    empty.SetPolygonal(data.IsPolygonal());
    empty.SetHasJumps(data.HasJumps());
  }
  for (const Field& field : data.GetFields())
    empty.AddField(IsOnMesh(field) || data.IsTable() ? field.WithData(field.GetData().NewInstanceBasic())
                                                     : field);
  return empty;
}

}  // namespace vizlet::pipeline::detail
