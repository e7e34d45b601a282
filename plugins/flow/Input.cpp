#include "Input.h"

namespace vizlet::flow {
namespace {

using cont::DataSet;
using cont::Field;

struct MeasureVectors : worklet::WorkletMapField {
  using ControlSignature = void(FieldIn, WholeArrayIn, FieldOut);

  VIZLET_EXEC void operator()(Id id, const auto& vectors, Float64& length) const {
    length = Magnitude(GetVector(vectors, id));
  }
};

}  // namespace

Input::Input(const cont::DataTree& tree, const plugin::Arguments& arguments,
             const std::vector<std::string>& fields)
    : tree_(tree), arguments_(arguments), meshes_(tree.GetLeaves()) {
  for (DataSet& mesh : meshes_) {
    for (const std::string& parameter : fields) {
      const std::string& name = arguments.GetText(parameter);
      if (name.empty() || mesh.HasPointField(name) || mesh.HasCellField(name)) continue;
      if (mesh.GetNumberOfPoints() > 0)
        arguments.Note("blocks that have no field \"" + name + "\" are left out");
      mesh = MakeEmptyMesh();
    }
    if (mesh.GetNumberOfCoordinateSystems() == 0) mesh = MakeEmptyMesh();
    bounds_.Include(mesh.GetCoordinateSystem().GetBounds());
  }
  bounds_ = comm::AllReduce(bounds_, std::plus());
}

cont::UnknownArrayHandle Input::GetVectors(const std::string& parameter, const DataSet& mesh) const {
  if (arguments_.GetText(parameter).empty() || mesh.GetNumberOfPoints() == 0)
    return cont::ArrayHandle<Vec3f_32>();
  const Field field = arguments_.GetField(parameter, mesh);
  // A straight patch of a flat case lies in several planes, of which that of the whole case is meant.
  const DataSet box(cont::CellSetExplicit<>(),
                    cont::make_CoordinateSystem("", std::vector{bounds_.MinCorner(), bounds_.MaxCorner()}));
  const bool isUpright = cont::FindPlaneAxes(box)[2][2] == 0;
  return cont::ToWorldVector(field, isUpright ? box : mesh).GetData();
}

cont::UnknownArrayHandle Input::GetSizes(const std::string& parameter, const DataSet& mesh) const {
  if (arguments_.GetText(parameter).empty() || mesh.GetNumberOfPoints() == 0)
    return cont::ArrayHandle<Vec3f_32>();
  return arguments_.GetField(parameter, mesh).GetData();
}

cont::DataTree Input::MapMeshes(const std::function<DataSet(std::size_t)>& map) const {
  std::size_t next = 0;
  return tree_.MapLeaves([&](const DataSet& leaf) {
    const std::size_t index = next++;
    return leaf.IsTable() ? leaf : map(index);
  });
}

DataSet MakeEmptyMesh() { return {cont::CellSetExplicit<>(), {}}; }

DataSet MakePolygonal(const cont::CellSet& cells, const cont::ArrayHandle<Vec3f_64>& points,
                      const DataSet& source) {
  const cont::ScalarType precision = source.GetCoordinateSystem().GetComponentType();
  DataSet output(cells, {"points", cont::UnknownArrayHandle(points).ConvertTo(precision)});
  output.SetPolygonal(true);
  cont::PassFields(source, Field::Association::WholeDataSet, output);
  return output;
}

void CarryFields(const DataSet& input, Field::Association association, const cont::ArrayHandle<Id>& sources,
                 DataSet& output) {
  for (const Field& field : input.GetFields()) {
    if (field.GetAssociation() == association && field.GetName() != cont::GhostFieldName)
      cont::AddFieldKeepingOthers(output, field.WithData(cont::Gather(field.GetData(), sources)));
  }
}

Float64 FindLongest(const cont::UnknownArrayHandle& vectors, const cont::ArrayHandle<Id>& ids) {
  cont::ArrayHandle<Float64> lengths;
  cont::Invoker{}(MeasureVectors{}, ids, cont::ReadAs<AnyVec>(vectors), lengths);
  return Max(cont::ComputeRanges(lengths)[0].Max, 0.0);
}

}  // namespace vizlet::flow
