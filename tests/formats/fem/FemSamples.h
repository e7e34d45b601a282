// Small files for the tests and the fuzzers. Each has a tetrahedron of volume 1, with the nodes 10, 20, 90000
// and 7 at (0, 0, 0), (3, 0, 0), (0, 2, 0) and (0, 0, 1).
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstdio>
#include <string>

namespace vizlet::testing {

enum class Encoding { Text, LittleEndian, BigEndian };

/// Writes numbers as words, or as the bytes of their type.
struct NumberWriter {
  Encoding As;
  std::string Bytes = {};

  template <typename... T>
  requires(std::is_arithmetic_v<T>&&...) NumberWriter& operator()(T... numbers) {
    (Add(numbers), ...);
    if (As == Encoding::Text) Bytes += '\n';
    return *this;
  }
  NumberWriter& operator()(const std::string& text) {
    Bytes += text;
    return *this;
  }

  template <typename T>
  requires std::is_arithmetic_v<T>
  void Add(T number) {
    auto bytes = std::bit_cast<std::array<char, sizeof(T)>>(number);
    if (As == Encoding::BigEndian) std::ranges::reverse(bytes);
    Bytes += As == Encoding::Text ? std::to_string(number) + ' ' : std::string(bytes.data(), bytes.size());
  }
};

/// The tetrahedron is in the groups "body" and "all of it", and its base in "floor". "T" is x times the time,
/// at the times 0.5 and 2, and "q" is 8 in the tetrahedron.
inline std::string MakeMsh(bool isVersion4, Encoding encoding) {
  const bool isText = encoding == Encoding::Text;
  NumberWriter file{encoding};
  file(std::string("$MeshFormat\n") + (isVersion4 ? "4.1" : "2.2") + (isText ? " 0 8\n" : " 1 8\n"));
  if (!isText) file(1)("\n");
  file(
      "$EndMeshFormat\n$PhysicalNames\n3\n2 1 \"floor\"\n3 1 \"body\"\n3 2 \"all of "
      "it\"\n$EndPhysicalNames\n");
  if (isVersion4) {
    file("$Entities\n")(0L, 0L, 1L, 1L)(4, 0., 0., 0., 3., 2., 0., 1L, 1, 0L);
    file(9, 0., 0., 0., 3., 2., 1., 2L, 1, 2, 1L, 4)("\n$EndEntities\n$Nodes\n")(2L, 4L, 7L, 90000L);
    file(2, 4, 1, 3L)(10L, 20L, 90000L)(0., 0., 0., .1, .2)(3., 0., 0., .3, .4)(0., 2., 0., .5, .6);
    file(3, 9, 0, 1L)(7L)(0., 0., 1.)("\n$EndNodes\n$Elements\n")(2L, 2L, 3L, 50L);
    file(2, 4, 2, 1L)(3L, 10L, 90000L, 20L)(3, 9, 4, 1L)(50L, 10L, 20L, 90000L, 7L);
  } else {
    file("$Nodes\n4\n")(10, 0., 0., 0.)(20, 3., 0., 0.)(90000, 0., 2., 0.)(7, 0., 0., 1.);
    file("\n$EndNodes\n$Elements\n3\n");
    (isText ? file(3, 2, 2) : file(2, 1, 2, 3))(1, 4, 10, 90000, 20);
    (isText ? file(50, 4, 2) : file(4, 2, 2, 50))(1, 9, 10, 20, 90000, 7);
    (isText ? file(51, 4, 2) : file(51))(2, 9, 10, 20, 90000, 7);
  }
  file("\n$EndElements\n$NodeData\n1\n\"T\"\n1\n0.5\n3\n0\n1\n4\n")(7, 0.)(10, 0.)(20, 1.5)(90000, 0.);
  file("\n$EndNodeData\n$NodeData\n1\n\"T\"\n1\n2\n3\n1\n1\n4\n")(7, 0.)(10, 0.)(20, 6.)(90000, 0.);
  file("\n$EndNodeData\n$ElementData\n1\n\"q\"\n1\n0\n3\n0\n1\n1\n")(50, 8.)("\n$EndElementData\n");
  return file.Bytes;
}

/// Two triangles that share the nodes 2 and 3. "s" jumps there from 1 to 3, and "r" is 5 + u in a basis of
/// monomials.
inline const std::string MshWithJump = R"($MeshFormat
2.2 0 8
$EndMeshFormat
$Nodes
4
1 0 0 0
2 1 0 0
3 0 1 0
4 1 1 0
$EndNodes
$Elements
2
1 2 0 1 2 3
2 2 0 2 4 3
$EndElements
$InterpolationScheme
"powers"
1
3
2
3 3
1 0 0 0 1 0 0 0 1
3 2
0 0 1 0 0 1
$EndInterpolationScheme
$ElementNodeData
1
"s"
0
3
0 1 2
1 3 1 1 1
2 3 3 3 3
$EndElementNodeData
$ElementNodeData
2
"r"
"powers"
0
3
0 1 2
1 3 5 1 0
2 3 5 1 0
$EndElementNodeData
)";

template <typename... T>
requires(std::is_scalar_v<T>&&...) std::string InColumns(const char* layout, T... values) {
  std::array<char, 200> line{};
  std::snprintf(line.data(), line.size(), layout, values...);
  return line.data();
}

/// `form` is 0 for short records, 1 for long ones, 2 for floats and 3 for doubles. Each step has the value
/// that is given, "DISP" of (-1, -2, -step) at node 20 alone, and a "STRESS" whose shears are not in VTK's
/// order.
inline std::string MakeFrd(int form, std::initializer_list<double> values) {
  NumberWriter file{Encoding::LittleEndian};
  const int width = form == 0 ? 5 : 10;
  const auto record = [&](int node, auto... numbers) {
    if (form == 2) return void(file(node, static_cast<float>(numbers)...));
    if (form == 3) return void(file(node, numbers...));
    file(InColumns(" -1%*d", width, node));
    (file(InColumns("%12.5E", numbers)), ...);
    file("\n");
  };
  const std::string end = form < 2 ? " -3\n" : "";
  file("    1C\n    1UMAT    2STEEL\n" + InColumns("    2C%30d%38d\n", 4, form));
  record(10, 0., 0., 0.);
  record(20, 3., 0., 0.);
  record(90000, 0., 2., 0.);
  record(7, 0., 0., 1.);
  file(end + InColumns("    3C%30d%38d\n", 1, std::min(form, 2)));
  if (form >= 2) file(50, 3, 6, 2, 10, 20, 90000, 7);
  if (form < 2)
    file(InColumns(" -1%*d    3    6    2\n -2%*d%*d%*d%*d\n", width, 50, width, 10, width, 20, width, 90000,
                   width, 7));
  for (int step = 0; const double value : values) {
    const std::string header = InColumns("    1PSTEP%26d%12d%12d\n  100CL  101%12.5E%12d%22d%5d%12d\n", 1, 1,
                                         step + 1, value, 1, 0, step + 1, form);
    file(end)(header)(" -4  DISP        4    1\n");
    for (const int axis : {1, 2, 3}) file(InColumns(" -5  D%d          1    2%5d    0\n", axis, axis));
    file(" -5  ALL         1    2    0    0    1ALL\n");
    record(20, -1., -2., -1. * ++step);
    file(end)(header)(" -4  STRESS      6    1\n");
    for (const char* axes : {"XX", "YY", "ZZ", "XY", "XZ", "YZ"})
      file(InColumns(" -5  S%s         1    4%5d%5d\n", axes, axes[0] - 'W', axes[1] - 'W'));
    record(20, 11., 22., 33., -12., -13., -23.);
  }
  return file(end + " 9999\n").Bytes;
}

inline const std::string FlatDeck = R"(*Heading
 A title, with commas
** a comment
*node, nset=All
10, 0., 0., 0.
20, 3.
90000, 0, 2.d0
7,	, , +1.,
* Element , type = c3d4h ,
  elset = "My body"
50, 10, 20,
** in between
90000, 7
*NSET,NSET=Low,GENERATE
10, 2000000000, 10
*NSET,NSET=Both
low, 7,
*Solid Section, elset=MYBODY, material=Steel
*Step
*Static
*End Step
)";

/// The second instance is moved by 1 along x, and then turned a quarter about the z axis.
inline const std::string AssemblyDeck = R"(*Part, name=Tet
*Node
10, 0, 0, 0
20, 3, 0, 0
90000, 0, 2, 0
7, 0, 0, 1
*Element, type=C3D4, elset=Body
50, 10, 20, 90000, 7
*End Part
*Assembly, name=Assembly
*Instance, name=A, part=Tet
*End Instance
*Instance, name=B, part=TET
1., 0., 0.
0., 0., 0., 0., 0., 5., 90.
*End Instance
*Element, type=SPRINGA
1, A.20, b.20
*Nset, nset=Tips, instance=A
7
*Nset, nset=Tips
B.7
*Elset, elset=Turned
B.Body
*End Assembly
)";

/// A quarter of a ring between the radii 1 and 4 about (10, 0, 0), in 2 by 2 elements whose width doubles.
inline const std::string GeneratedDeck = R"(*SYSTEM
10, 0, 0
*NODE, SYSTEM=C
1, 1, 0
3, 1, 90
21, 4, 0
23, 4, 90
*NGEN, LINE=C, NSET=IN
1, 3, 1, , 0, 0, 0
*NGEN, NSET=OUT
21, 23
*NFILL, BIAS=0.5
IN, OUT, 2, 10
*ELEMENT, TYPE=CPS4R
1, 1, 11, 12, 2
*ELGEN, ELSET=RING
1, 2, 1, 1, 2, 10, 100
*NSET, NSET=USED, ELSET=RING
)";

}  // namespace vizlet::testing
