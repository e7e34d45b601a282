#include "Measure.h"
#include "sample/Sampling.h"

namespace vizlet::measure {
namespace {

using cont::DataSet;
using cont::Field;

struct AddFlag : worklet::WorkletMapField {
  using ControlSignature = void(FieldIn isShown, FieldInOut flags);

  UInt8 Bit;

  VIZLET_EXEC void operator()(bool isShown, UInt8& flags) const { flags |= isShown ? UInt8{0} : Bit; }
};

void Hide(const cont::ArrayHandleType auto& isShown, Field::Association place, UInt8 bit, DataSet& mesh) {
  const cont::ArrayHandle<UInt8> flags = mesh.GetGhostFlags(place);
  if (flags.GetNumberOfValues() == 0) flags.AllocateAndFill(isShown.GetNumberOfValues(), 0);
  cont::Invoker{}(AddFlag{{}, bit}, isShown, flags);
  mesh.AddField(cont::GhostFieldName, place, flags);
}

DataSet MakeGrid(const cont::DataTree& input, const plugin::Arguments& arguments) {
  const Bounds box = arguments.GetBox("box");
  const std::vector<Float64> size = arguments.GetList("size");
  if ((size.size() != 1 && size.size() != 3) ||
      std::ranges::any_of(size, [](Float64 one) { return one != Floor(one); }))
    throw cont::ErrorUsage("size=" + arguments.GetText("size") +
                           ": one or three whole numbers are needed, like 100 or 80,40,1");
  const Vec3f_64 sides = box.MaxCorner() - box.MinCorner();
  const Float64 longest = std::max({sides[0], sides[1], sides[2]});
  UniformGrid grid;
  for (IdComponent axis = 0; axis < 3; ++axis) {
    const Float64 points = !(sides[axis] > 1e-9 * longest) ? 1
                           : size.size() == 3
                               ? size.data()[axis]
                               : Max(Round((size[0] - 1) * sides[axis] / longest) + 1, Min(size[0], 2));
    grid.Dimensions[axis] = static_cast<Id>(points);
    grid.Origin[axis] = points > 1 ? box.MinCorner()[axis] : box.Center()[axis];
    if (points > 1) grid.Spacing[axis] = sides[axis] / (points - 1);
  }
  const Vec3f_64 points = grid.Dimensions;
  cont::CheckFitsInMemory(4 * ReduceProduct(points), "a grid of " + FormatNumber(points[0]) + " by " +
                                                         FormatNumber(points[1]) + " by " +
                                                         FormatNumber(points[2]) + " points");
  DataSet mesh(cont::UnknownCellSet(cont::GridExtent{grid.Dimensions}), {"points", grid});
  for (const Field& field : input.Leaf ? input.Leaf->GetFields() : input.Fields) {
    if (field.IsWholeDataSetField()) mesh.AddField(field);
  }
  return mesh;
}

DataSet Fill(const DataSet& target, const std::vector<Field>& fields) {
  if (target.IsTable()) return WithColumns(target, fields);
  if (comm::GetRank() > 0) return {cont::CellSetExplicit<>(), {}};
  DataSet output;
  output.CopyStructure(target);
  for (const Field& field : fields) cont::AddFieldKeepingOthers(output, field);
  for (const Field& field : target.GetFields()) cont::AddFieldKeepingOthers(output, field);
  const cont::UnknownArrayHandle valid = fields.front().GetData();
  if (cont::ComputeRanges(valid)[0].Min != 0) return output;
  Hide(valid.GetComponents<UInt8>(), Field::Association::Points, cont::HiddenPointBit, output);
  if (const auto isShown = cont::FindVisibleCells(output, 0); isShown.GetNumberOfValues() > 0)
    Hide(isShown, Field::Association::Cells, cont::HiddenCellBit, output);
  return output;
}

cont::DataTree Resample(const cont::DataTree& input, const plugin::Arguments& arguments) {
  const cont::DataTree targets = arguments.GetText("target") == "grid"
                                     ? cont::DataTree(MakeGrid(input, arguments))
                                     : arguments.GetInput("onto");
  std::vector<cont::CoordinateSystem> places;
  std::ranges::transform(targets.GetLeaves(), std::back_inserter(places), cont::GetPlaces);
  const auto samples = Sampling(input, arguments, FindRounding(places)).ReadEach(places);
  auto next = samples.begin();
  return targets.MapLeaves([&](const DataSet& target) { return Fill(target, *next++); });
}

}  // namespace

plugin::Filter ResampleFilter() {
  using plugin::OnlyFor;
  plugin::Parameter size = plugin::ListParameter(
      "size", {100},
      "The grid's points along each axis, or along its longest side for cells that are nearly cubes.");
  size.Limits = {1, 1e9};
  return {.Name = "resample",
          .Summary =
              "Reads every field at the points of a uniform grid or another mesh; those outside have "
              "\"valid\" 0 and are blanked.",
          .Parameters = {plugin::ChoiceParameter("target", {"grid", "input"}, "Where the samples are."),
                         OnlyFor("target", {"grid"}, plugin::BoxParameter("box", "What the grid spans.")),
                         OnlyFor("target", {"grid"}, size),
                         OnlyFor("target", {"input"},
                                 plugin::InputParameter(
                                     "onto", "The other mesh, or a table with the columns x, y and z.")),
                         ToleranceParameter()},
          .RunOnTree = Resample,
          .GhostLayers = 0,
          .NeedsMesh = true,
          .Keywords = {"resample with dataset", "resample to image", "interpolate", "map fields"}};
}

}  // namespace vizlet::measure
