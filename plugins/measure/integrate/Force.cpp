#include "Measure.h"
#include "Table.h"
#include "integrate/SumCells.h"
#include "integrate/SurfaceRule.h"

namespace vizlet::measure {
namespace {

const plugin::FieldFit PressureFit{.Components = {1}};
const plugin::FieldFit ShearFit{.Components = {2, 3}, .IsOptional = true};

/// What acts on some cells.
struct Loads {
  enum Part { OfPressure, OfShear, Moment };

  CompensatedSum Parts[3][3];
  CompensatedSum Size;

  VIZLET_EXEC void Add(Part part, const Vec3f_64& term) {
    for (IdComponent axis = 0; axis < 3; ++axis) Parts[part][axis].Add(term[axis]);
  }
  void Add(const Loads& other) {
    for (const Part part : {OfPressure, OfShear, Moment}) {
      for (IdComponent axis = 0; axis < 3; ++axis) Parts[part][axis].Add(other.Parts[part][axis]);
    }
    Size.Add(other.Size);
  }
  Vec3f_64 Get(Part part) const { return {Parts[part][0].Get(), Parts[part][1].Get(), Parts[part][2].Get()}; }
};

struct SumBatchLoads : worklet::WorkletMapField {
  using ControlSignature = void(FieldIn batch, ExecObject parts, ExecObject curved, WholeArrayIn pressures,
                                WholeArrayIn shears, WholeArrayIn lineNormals, FieldOut loads);

  IdComponent Dimension;
  Vec3f_64 Center;
  Float64 Reference;
  /// -1 where the normals point into the body.
  Float64 Outward;
  /// The normal of the plane that lines lie in.
  Vec3f_64 Upward;
  Id CellCount = 0;
  bool IsPressureOnCells = false;
  bool IsShearOnCells = false;

  VIZLET_EXEC void operator()(Id batch, const exec::CellParts& parts, const exec::CurvedCells& curved,
                              const auto& pressures, const auto& shears, const auto& lineNormals,
                              Loads& loads) const {
    loads = {};
    for (Id index = batch * CellsPerBatch, end = Min(index + CellsPerBatch, CellCount); index < end;
         ++index) {
      const exec::CellParts::Cell cell = parts.GetCell(index);
      if (cell.GetDimension() != Dimension || !parts.IsVisible(index)) continue;
      const auto read = [&](Id point) {
        const Vec3f_64 arm = parts.Points.Get(point) - Center;
        const Vec3f_64 shear =
            shears.GetNumberOfValues() > 0 ? shears.Get(IsShearOnCells ? index : point) : Vec3f_64(0);
        const Float64 pressure = pressures.Get(IsPressureOnCells ? index : point) - Reference;
        return Vec<Float64, 7>(arm[0], arm[1], arm[2], pressure, shear[0], shear[1], shear[2]);
      };
      const auto add = [&](const Vec<Float64, 7>& at, const Vec3f_64& element) {
        const Float64 size = Magnitude(element);
        if (size == 0) return;
        const Vec3f_64 area = Dimension == 2                        ? element
                              : lineNormals.GetNumberOfValues() > 0 ? Normal(lineNormals.Get(index)) * size
                                                                    : PlainCross(element, Upward);
        const Vec3f_64 push = area * (-Outward * at[3]);
        const Vec3f_64 drag = Vec3f_64(at[4], at[5], at[6]) * size;
        loads.Add(Loads::OfPressure, push);
        loads.Add(Loads::OfShear, drag);
        loads.Add(Loads::Moment, PlainCross(Vec3f_64(at[0], at[1], at[2]), push + drag));
        loads.Size.Add(size);
      };
      SurfaceRule<decltype(read), decltype(add)>{read, add}.Cover(parts, curved, cell);
    }
  }
};

/// The axis along which lines are flat; zero if there is none.
Vec3f_64 FindUpward(const Bounds& bounds) {
  const Vec3f_64 sides = bounds.MaxCorner() - bounds.MinCorner();
  Vec3f_64 upward(0);
  for (IdComponent axis = 2; axis >= 0 && upward == Vec3f_64(0); --axis)
    upward[axis] = sides[axis] <= 1e-7 * Magnitude(sides) ? 1 : 0;
  return upward;
}

Loads SumLoads(const cont::DataSet& block, SumBatchLoads sum, const plugin::Arguments& arguments) {
  if (cont::GetHighestDimension({block}) < sum.Dimension) return {};
  const auto find = [&](const plugin::FieldFit& fit, const std::string& parameter) {
    const std::string& name = arguments.GetText(parameter);
    const cont::Field* field = name.empty() ? nullptr : plugin::FindFittingField(fit, name, block);
    if (field == nullptr && !name.empty())
      arguments.Note("blocks that have no field \"" + name + "\" add nothing for it");
    return field;
  };
  const cont::Field* pressure = find(PressureFit, "pressure");
  const cont::Field* shear = find(ShearFit, "shear");
  if (pressure == nullptr && shear == nullptr) return {};
  const cont::Field* normals = block.FindField("line-normals", cont::Field::Association::Cells);
  const bool hasNormals = normals != nullptr && normals->GetNumberOfComponents() == 3;
  if (sum.Dimension == 1 && !hasNormals && sum.Upward == Vec3f_64(0)) {
    throw cont::ErrorFilterExecution(
        "a force on lines needs their normals, but they are flat along none of x, y and z; slice a surface, "
        "or give the lines the cell field \"line-normals\"");
  }
  sum.CellCount = block.GetNumberOfCells();
  sum.IsPressureOnCells = pressure == nullptr || pressure->IsCellField();
  sum.IsShearOnCells = shear != nullptr && shear->IsCellField();
  const auto none = cont::ReadAs<Vec3f_64>(cont::UnknownArrayHandle(cont::ArrayHandle<Vec3f_64>()));
  cont::ArrayHandle<Loads> batches;
  cont::Invoker{}(
      sum, cont::ArrayHandleIndex(CountBatches(sum.CellCount)), cont::CellParts(block),
      cont::CurvedCells(block),
      cont::ReadAs<Float64>(pressure != nullptr
                                ? pressure->GetData()
                                : cont::AllocateArrayHandle<Float64>(sum.CellCount, sum.Reference)),
      shear != nullptr ? cont::ReadAs<Vec3f_64>(cont::ToWorldVector(*shear, block).GetData()) : none,
      hasNormals ? cont::ReadAs<Vec3f_64>(normals->GetData()) : none, batches);
  Loads loads;
  for (const Loads& batch : batches.ReadSpan()) loads.Add(batch);
  return loads;
}

cont::DataTree Force(const cont::DataTree& input, const plugin::Arguments& arguments) {
  const std::vector<cont::DataSet> blocks = input.GetLeaves();
  const IdComponent dimension = comm::AllReduce(cont::GetHighestDimension(blocks), std::ranges::max);
  if (dimension == 3) {
    throw cont::ErrorFilterExecution(
        "a surface is needed, but the cells are solid; put surface before it, or extract-block for a wall's "
        "patch");
  }
  const SumBatchLoads sum{
      {},
      dimension,
      arguments.GetVector("center"),
      arguments.GetNumber("reference"),
      arguments.GetFlag("flip") ? -1.0 : 1.0,
      dimension == 1 ? FindUpward(comm::AllReduce(input.GetBounds(), std::plus())) : Vec3f_64(0)};
  Loads own;
  for (const cont::DataSet& block : blocks) {
    if (dimension > 0) own.Add(SumLoads(block, sum, arguments));
  }
  Loads total;
  for (const Loads& ofRank : comm::Gather(own)) total.Add(ofRank);
  if (comm::GetRank() != 0) return cont::DataSet();
  if (dimension < 1) arguments.Note("there are no faces or lines, so the force is 0");

  cont::DataSet table;
  const auto add = [&, scale = arguments.GetNumber("scale")](const std::string& name, const Vec3f_64& load) {
    // Adding zero turns -0 into 0.
    AddColumn(table, name, std::vector{load * scale + Vec3f_64(0)});
  };
  add("force", total.Get(Loads::OfPressure) + total.Get(Loads::OfShear));
  add("moment", total.Get(Loads::Moment));
  if (!arguments.GetText("shear").empty()) {
    add("pressure-force", total.Get(Loads::OfPressure));
    add("shear-force", total.Get(Loads::OfShear));
  }
  AddColumn(table, "size", std::vector{total.Size.Get()});
  return table;
}

}  // namespace

plugin::Filter ForceFilter() {
  return {
      .Name = "force",
      .Summary = "A table of one row: the force and moment that pressure and wall shear put on a surface.",
      .Parameters =
          {plugin::FieldParameter("pressure", PressureFit, "The pressure, which pushes against the normals."),
           plugin::FieldParameter("shear", ShearFit, "The wall shear stress, as a force for each area."),
           plugin::VectorParameter("center", Vec3f_64(0), "The point that the moment is taken about."),
           plugin::NumberParameter("reference", 0, "The ambient pressure, which is taken off first."),
           plugin::FlagParameter("flip", false,
                                 "Lets pressure push along the normals. Those of a fluid's boundary point "
                                 "into the body."),
           plugin::NumberParameter("scale", 1,
                                   "Multiplies force and moment, as by the density for kinematic fields.")},
      .RunOnTree = Force,
      .GhostLayers = 0,
      .NeedsMesh = true,
      .Keywords = {"drag", "lift", "torque", "load", "wall force"}};
}

}  // namespace vizlet::measure
