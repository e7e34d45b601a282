// Each element is written with its nodes at their parametric places. VTK then says where it expects them.
#include <vtkCell.h>
#include <vtkDataSet.h>
#include <vtkPoints.h>

#include "tests/formats/fem/FemSupport.h"

namespace vizlet::testing {
namespace {

class NodeOrder : public FemTest {
protected:
  /// Each word of `nodes` is a node's x, y and z, in steps of which the element is `steps` wide.
  void Expect(const std::string& extension, const std::string& type, int steps,
              const std::string& nodes) const {
    std::ostringstream places;
    std::ostringstream element;
    std::istringstream words(nodes);
    int count = 0;
    const char* const between = extension == "inp" ? "," : " ";
    for (std::string word; words >> word;) {
      places << (extension == "frd" ? " -1 " : "") << ++count;
      for (const char digit : word) places << between << digit;
      places << '\n';
      element << between << count;
    }
    const std::string file =
        extension == "msh"
            ? "$MeshFormat\n2.2 0 8\n$EndMeshFormat\n$Nodes\n" + std::to_string(count) + '\n' + places.str() +
                  "$EndNodes\n$Elements\n1\n1 " + type + " 0" + element.str() + "\n$EndElements\n"
        : extension == "inp" ? "*NODE\n" + places.str() + "*ELEMENT,TYPE=" + type + "\n1" + element.str()
                             : "    2C\n" + places.str() + " -3\n    3C\n -1 1 " + type + "\n -2" +
                                   element.str() + "\n -3\n 9999\n";
    const auto mesh = converters::ToVtk(Parse("a." + extension, file));
    vtkCell* const cell = vtkDataSet::SafeDownCast(mesh)->GetCell(0);
    ASSERT_EQ(cell->GetNumberOfPoints(), count) << type;
    for (int i = 0; i < 3 * count; ++i) {
      const double* const at = cell->GetParametricCoords() + i / 3 * 3;
      // VTK's pyramid is a box whose top is drawn together.
      const bool narrows = count == 13 && i % 3 < 2;
      const double wanted = narrows ? at[i % 3] * (1 - at[2]) + at[2] / 2 : at[i % 3];
      EXPECT_NEAR(cell->GetPoints()->GetPoint(i / 3)[i % 3], wanted * steps, 1e-9)
          << type << ", node " << i / 3;
    }
  }

  const std::string Brick = "000 200 220 020 002 202 222 022 ";
  const std::string Prism = "000 200 020 002 202 022 ";
};

// The places are those that Gmsh 4.8 gives the nodes when it raises an element's order.
TEST_F(NodeOrder, GmshsCurvedElementsBecomeVtks) {
  const std::string brickEdges = Brick + "100 010 001 210 201 120 221 021 102 012 212 122 ";
  const std::string prismEdges = Prism + "100 010 001 110 201 021 102 012 112 ";
  Expect("msh", "8", 2, "000 200 100");
  Expect("msh", "11", 2, "000 200 020 002 100 110 010 001 011 101");
  Expect("msh", "17", 2, brickEdges);
  Expect("msh", "12", 2, brickEdges + "110 101 011 211 121 112 111");
  Expect("msh", "18", 2, prismEdges);
  Expect("msh", "13", 2, prismEdges + "101 011 111");
  Expect("msh", "19", 4, "000 400 440 040 224 200 020 112 420 312 240 332 132");
  Expect("msh", "36", 3, "000 300 330 030 100 200 310 320 230 130 020 010 110 210 220 120");
  Expect("msh", "30", 4,
         "000 400 040 004 100 200 300 310 220 130 030 020 010 003 002 001 013 022 031 103 202 301 110 120 "
         "210 101 "
         "201 102 011 012 021 112 211 121 111");
  Expect("msh", "90", 3,
         "000 300 030 003 303 033 100 200 010 020 001 002 210 120 301 302 031 032 103 203 013 023 213 123 "
         "110 113 "
         "101 201 202 102 011 012 022 021 211 121 122 212 111 112");
  Expect("msh", "92", 3,
         "000 300 330 030 003 303 333 033 100 200 010 020 001 002 310 320 301 302 230 130 331 332 031 032 "
         "103 203 "
         "013 023 313 323 233 133 110 120 220 210 101 201 202 102 011 012 022 021 311 321 322 312 231 131 "
         "132 232 "
         "113 213 223 123 111 211 221 121 112 212 222 122");
}

TEST_F(NodeOrder, CalculixResultsListUprightEdgesBeforeTopOnes) {
  Expect("frd", "4", 2, Brick + "100 210 120 010 001 201 221 021 102 212 122 012");
  Expect("frd", "5", 2, Prism + "100 110 010 001 201 021 102 112 012");
  Expect("frd", "6", 2, "000 200 020 002 100 110 010 001 101 011");
  Expect("frd", "12", 2, "000 200 100");
}

TEST_F(NodeOrder, DecksElementsBecomeVtks) {
  const std::string brickEdges = Brick + "100 210 120 010 102 212 122 012 001 201 221 021 ";
  Expect("inp", "C3D20R", 2, brickEdges);
  Expect("inp", "C3D27", 2, brickEdges + "111 110 112 101 211 121 011");
  Expect("inp", "DC3D15", 2, Prism + "100 110 010 102 112 012 001 201 021");
  Expect("inp", "STRI65", 2, "000 200 020 100 110 010");
  Expect("inp", "S8R5", 2, "000 200 220 020 100 210 120 010");
  for (const char* line : {"B32", "T3D3", "SAX2", "D"}) Expect("inp", line, 2, "000 100 200");
  Expect("inp", "B33", 1, "000 100");
}

}  // namespace
}  // namespace vizlet::testing
