// What the benchmarks of the everyday filters share.
#pragma once

#include "support/BuiltInFilters.h"
#include "support/Cubes.h"

namespace vizlet::test::speed {

struct Job {
  std::string Filter;
  plugin::Settings Settings;
  std::string Kind;
};

/// A cube with a gyroid of four periods, in single precision.
inline cont::DataSet MakeGyroid(const std::string& kind, Id side) {
  cont::DataSet mesh = WithField(MakeCube(kind, Id3(side)), "f", [](const Vec3f_64& point) {
    const Vec3f_64 angle = (point + Vec3f_64(1)) * 2 * TwoPi();
    return Sin(angle[0]) * Cos(angle[1]) + Sin(angle[1]) * Cos(angle[2]) + Sin(angle[2]) * Cos(angle[0]);
  });
  mesh.AddPointField("f", mesh.GetField("f").GetDataAsDefaultFloat());
  if (kind == "tetrahedra")
    mesh.AddCoordinateSystem("points",
                             mesh.GetCoordinateSystem().GetData().ConvertTo(cont::ScalarType::Float32));
  return mesh;
}

/// The same mesh, with nothing remembered about it.
inline cont::DataSet Forgotten(cont::DataSet mesh) {
  const cont::UnknownCellSet old = mesh.GetCellSet();
  if (old.GetGridDimension() > 0) {
    mesh.SetCellSet(cont::UnknownCellSet(old.GetExtent()));
  } else {
    cont::CellSetSingleType<> cells;
    cells.Fill(old.GetNumberOfPoints(), old.GetCellShape(0), old.GetNumberOfPointsInCell(0),
               old.GetConnectivity());
    mesh.SetCellSet(cells);
  }
  return mesh;
}

inline std::vector<cont::Buffer> BuffersOf(const cont::DataSet& mesh) {
  std::vector<cont::Buffer> buffers;
  for (const cont::Field& field : mesh.GetFields()) buffers.push_back(field.GetData().GetBuffer());
  const cont::UnknownCellSet& cells = mesh.GetCellSet();
  if (cells.GetKind() == cont::CellSetKind::Structured) return buffers;
  buffers.insert(buffers.end(),
                 {cells.GetConnectivity().GetBuffer(), mesh.GetCoordinateSystem().GetData().GetBuffer()});
  if (cells.GetKind() == cont::CellSetKind::Explicit)
    buffers.insert(buffers.end(),
                   {cells.GetOffsets().GetBuffer(), cells.GetShapes().GetStorage().GetBuffer()});
  return buffers;
}

inline std::vector<cont::Buffer> NewBuffersOf(const cont::DataSet& output, const cont::DataSet& input) {
  std::vector<cont::Buffer> buffers = BuffersOf(output);
  std::erase_if(buffers, [old = BuffersOf(input)](const cont::Buffer& buffer) {
    return std::ranges::count(old, buffer.Lend(), &cont::Buffer::Lend) > 0;
  });
  return buffers;
}

}  // namespace vizlet::test::speed
