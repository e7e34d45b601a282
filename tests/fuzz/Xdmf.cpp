// The reader of XDMF. Its HDF5 companion is a VTKHDF file, which has arrays of several types and shapes.
#include "tests/fuzz/Harness.h"

namespace vizlet::testing {

FuzzTarget MakeFuzzTarget(const ScratchFolder& folder) {
  converters::WriteFile(GetFormats(), MakeRandomTriangles(1), folder / "a.hdf");
  folder.Put("a.bin", std::string(64, '\1'));
  const auto file = [](const std::string& grids) { return "<Xdmf><Domain>" + grids + "</Domain></Xdmf>"; };
  const std::string points =
      "<Geometry Type='XY' Origin='1 2'><DataItem Dimensions='4 2'>0 0 1 0 0 1 1 1</DataItem></Geometry>";
  const std::string square =
      "<Topology Type='Triangle' Dimensions='2'><DataItem DataType='Int'>0 1 2 1 2 3</DataItem></Topology>" +
      points;
  folder.Put("b.xmf", file("<Grid>" + square + "</Grid>"));
  const std::string items = R"(
<Attribute Name='h'><DataItem ItemType='HyperSlab' Dimensions='4'><DataItem>0 0 1 1 2 2</DataItem><DataItem Format='HDF'>a.hdf:/VTKHDF/Points</DataItem></DataItem></Attribute>
<Attribute Name='s' Center='Other'><DataItem Format='HDF'>a.hdf:/VTKHDF/Points|0 0:1 1:1 3:2 3</DataItem></Attribute>
<Attribute Name='b' Center='Cell' Type='Tensor6'><DataItem Format='Binary' Dimensions='2 6' Seek='2' Endian='Big' DataType='UInt' Precision='2'>a.bin</DataItem></Attribute>
<Attribute Name='f' Type='Vector'><DataItem ItemType='Function' Function='JOIN($0, -abs($0) / 2 + (1; 2; 3; 4))'><DataItem Reference='XML'>//Set/DataItem</DataItem></DataItem></Attribute>
<Set Name='n' SetType='Node'><DataItem ItemType='Coordinates'><DataItem>0 1 1 0</DataItem><DataItem>2 3</DataItem></DataItem></Set>)";
  const std::string functions = R"(
<Attribute Name='u' ItemType='FiniteElementFunction' ElementFamily='CG' ElementDegree='2'><DataItem>0 1 2 4 5 6 1 2 3 7 8 4</DataItem><DataItem>0 1 2 3 4 5 6 7 8</DataItem></Attribute>
<Attribute Name='d' ItemType='FiniteElementFunction' ElementFamily='DG' ElementDegree='1'><DataItem>0 1 2 2 1 0</DataItem><DataItem>0 1 2</DataItem></Attribute>)";
  const std::string steps = R"xml(
<Grid Name='t'><xi:include xpointer='element(/1/1/1/2)'/><Topology Type='Tri' BaseOffset='1' Order='2 1 0'><DataItem>1 2 3</DataItem></Topology>
<Attribute Name='t' Center='Cell'><DataItem>7</DataItem></Attribute></Grid>
<Grid GridType='Collection' CollectionType='Temporal'><Time TimeType='HyperSlab'><DataItem>0 0.5 2</DataItem></Time>
<Grid><xi:include xpointer="xpointer(//Grid[@Name='m'][1]/*[self::Topology or self::Geometry])"/></Grid>
<Grid GridType='Collection'><Time Value='3'/><xi:include href='b.xmf'/></Grid></Grid>)xml";
  const std::string kinds = R"(
<Grid><Topology Type='3DCoRectMesh' Dimensions='2 2 3'/><Geometry Type='ORIGIN_DXDYDZ'><DataItem>0 0 0</DataItem><DataItem>1 1 1</DataItem></Geometry></Grid>
<Grid><Topology Type='2DRectMesh' Dimensions='2 2'/><Geometry Type='VXVY'><DataItem>0 1</DataItem><DataItem>1 2</DataItem></Geometry></Grid>
<Grid><Topology Type='Polyvertex'/><Geometry Type='X_Y'><DataItem>0 1</DataItem><DataItem>1 2</DataItem></Geometry></Grid>
<Grid><Topology Type='Mixed'><DataItem>2 2 0 1 16 4 3 0 2 1 3 0 1 3 3 1 2 3 3 2 0 3 4 0 1 2</DataItem></Topology>)";
  return {{{"input.xdmf",
            {file("<Grid>" + square + items + "</Grid>"), file("<Grid>" + square + functions + "</Grid>"),
             file("<Grid Name='m'>" + square + "</Grid>" + steps),
             "<!DOCTYPE Xdmf [<!ENTITY n '4'>]>" + file(kinds + points + "</Grid>")}}}};
}

}  // namespace vizlet::testing
