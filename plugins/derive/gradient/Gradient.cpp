#include <vizlet/comm/Layers.h>
#include <vizlet/cont/PointShares.h>
#include <vizlet/cont/Subset.h>
#include <vizlet/vizlet.h>

#include "Derive.h"
#include "gradient/Slopes.h"

namespace vizlet::derive {
namespace {

enum class Quantity { Vorticity, Divergence, QCriterion };
constexpr std::pair<Quantity, const char*> Quantities[] = {{Quantity::Vorticity, "vorticity"},
                                                           {Quantity::Divergence, "divergence"},
                                                           {Quantity::QCriterion, "q-criterion"}};

/// A vector of two components has no third.
struct OfVectorGradient : worklet::WorkletMapField {
  using ControlSignature = void(FieldIn point, WholeArrayIn gradients, WholeArrayOut results);
  static constexpr bool HasVectorVariants = false;

  Quantity Wanted;
  Id Components;

  VIZLET_EXEC void operator()(Id point, const auto& gradients, const auto& results) const {
    const auto slope = [&](Id component, Id axis) {
      return component < Components ? gradients.Get((point * Components + component) * 3 + axis) : 0;
    };
    Float64 sum = 0;
    for (Id i = 0; i < 3; ++i) {
      const Id j = (i + 1) % 3;
      if (Wanted == Quantity::Vorticity) results.Set(3 * point + (i + 2) % 3, slope(j, i) - slope(i, j));
      if (Wanted == Quantity::Divergence) sum += slope(i, i);
      if (Wanted == Quantity::QCriterion) sum -= slope(i, i) * slope(i, i) / 2 + slope(i, j) * slope(j, i);
    }
    if (Wanted != Quantity::Vorticity) results.Set(point, sum);
  }
};

cont::UnknownArrayHandle Differentiate(const cont::DataSet& mesh, const cont::Field& field) {
  const bool isWholeGrid = mesh.GetCellSet().GetGridDimension() > 0 && mesh.GetNumberOfCells() > 0 &&
                           mesh.GetNumberOfPoints() > 1 &&
                           cont::FindVisibleCells(mesh, cont::HiddenCellBit).GetNumberOfValues() == 0;
  // The other slabs of a blanked grid would have to go by their cells too.
  if (!isWholeGrid && mesh.GetCellSet().GetGridDimension() > 0) comm::AskForWhole(mesh);
  if (!isWholeGrid) return DifferentiateOnCells(mesh, field);
  return mesh.GetCoordinateSystem().GetKind() == cont::CoordinatesKind::Explicit
             ? DifferentiateOnCurvedGrid(mesh, field)
             : DifferentiateOnAxes(mesh, field);
}

cont::DataSet AddGradient(const cont::DataSet& input, const plugin::Arguments& arguments) {
  const std::string name = GetResultName(arguments);
  const cont::Field field = arguments.GetField("field", input);
  const IdComponent components = field.GetNumberOfComponents();
  const Id count = field.GetNumberOfValues();
  for (const auto& [quantity, flag] : Quantities) {
    if (arguments.GetFlag(flag) && components != 2 && components != 3) {
      throw cont::ErrorUsage(std::string(flag) + " needs a vector of 2 or 3 components, but \"" +
                             field.GetName() + "\" has " + std::to_string(components) +
                             "; name one with field=NAME");
    }
  }
  if (count > 0 &&
      std::ranges::none_of(input.GetCellSet().GetShapeCounts(), [](const cont::ShapeCount& found) {
        return GetCellTypeInfo(found.Shape).Dimension > 0;
      }))
    arguments.Note("loose points have no gradient, and get 0; it takes lines, faces or solids");

  const cont::UnknownArrayHandle gradients = Differentiate(input, field);
  cont::DataSet output = input;
  output.AddPointField(name, gradients);
  for (const auto& [quantity, flag] : Quantities) {
    if (!arguments.GetFlag(flag)) continue;
    const cont::ArrayHandleAnyFloats results(field.GetComponentType(), count,
                                             quantity == Quantity::Vorticity ? 3 : 1);
    cont::Invoker{}(OfVectorGradient{{}, quantity, components}, cont::ArrayHandleIndex(count),
                    cont::ArrayHandleAnyNumbers(gradients), results);
    output.AddPointField(flag, results.GetData());
  }
  return output;
}

}  // namespace

plugin::Filter GradientFilter() {
  return {.Name = "gradient",
          .Summary = "Adds a field's derivatives by x, y and z at the points, for each component in turn.",
          .Parameters = {plugin::FieldParameter(
                             "field",
                             {.Place = cont::Field::Association::Points,
                              .VectorFor = {"vorticity", "divergence", "q-criterion"}},
                             "The field, of any number of components; a vector for the quantities below."),
                         plugin::FlagParameter("vorticity", false, "Adds a vector's curl, \"vorticity\"."),
                         plugin::FlagParameter("divergence", false, "Adds a vector's \"divergence\"."),
                         plugin::FlagParameter(
                             "q-criterion", false,
                             "Adds \"q-criterion\", which is positive where rotation exceeds strain."),
                         NameParameter("gradient")},
          .Run = AddGradient,
          // A cell field takes one layer to reach the points, and their gradient another.
          .GhostLayers = 2};
}

}  // namespace vizlet::derive
