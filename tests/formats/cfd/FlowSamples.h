// Small OpenFOAM, EnSight and Tecplot files, for the tests and as the fuzzers' seeds.
#pragma once

#include <algorithm>
#include <cstdio>
#include <map>

#include "tests/converters/Samples.h"

namespace vizlet::testing {

/// Contents by relative path.
using FileSet = std::map<std::string, std::string>;

inline void PutFiles(const ScratchFolder& folder, const FileSet& files) {
  for (const auto& [name, bytes] : files) folder.Put(name, bytes);
}

template <Arithmetic T>
std::string BytesOf(T value, bool isBigEndian) {
  std::string bytes(reinterpret_cast<const char*>(&value), sizeof(T));
  if (isBigEndian) std::ranges::reverse(bytes);
  return bytes;
}

/// Writes OpenFOAM's files: as text, or in binary for an `Arch` such as `LSB;label=32;scalar=64`.
struct FoamWriter {
  std::string Arch = {};

  std::string File(const std::string& kind, const std::string& body) const {
    return "/* banner */\nFoamFile\n{\n format " +
           (Arch.empty() ? "ascii" : "binary;\n arch \"" + Arch + '"') + ";\n class " + kind +
           ";\n}\n// rule\n" + body;
  }

  /// Labels if `width` is 0, and otherwise reals, so many to a value.
  std::string List(const std::vector<Float64>& numbers, std::size_t width) const {
    const bool isBig = Arch.starts_with("MSB");
    const bool isWide = Arch.find(width == 0 ? "label=64" : "scalar=64") != std::string::npos;
    std::string text = std::to_string(numbers.size() / std::max<std::size_t>(width, 1)) + '(';
    for (std::size_t i = 0; i < numbers.size(); ++i) {
      if (Arch.empty()) {
        text += width > 1 && i % width == 0 ? "(" : "";
        text += width == 0 ? std::to_string(static_cast<int>(numbers[i])) : std::to_string(numbers[i]);
        text += width > 1 && i % width == width - 1 ? ")\n" : " ";
      } else if (width == 0) {
        text += isWide ? BytesOf(static_cast<Int64>(numbers[i]), isBig)
                       : BytesOf(static_cast<Int32>(numbers[i]), isBig);
      } else {
        text += isWide ? BytesOf(numbers[i], isBig) : BytesOf(static_cast<Float32>(numbers[i]), isBig);
      }
    }
    return text + ')';
  }

  std::string Faces(const std::vector<std::vector<Float64>>& faces) const {
    std::string text = std::to_string(faces.size()) + '(';
    std::vector<Float64> offsets = {0}, points;
    for (const std::vector<Float64>& face : faces) {
      text += List(face, 0);
      points.insert(points.end(), face.begin(), face.end());
      offsets.push_back(static_cast<Float64>(points.size()));
    }
    return Arch.empty() ? File("faceList", text + ')')
                        : File("faceCompactList", List(offsets, 0) + List(points, 0));
  }

  /// The unit cubes from x = `first` to `last` of a duct of four, as the subdomain `number` in `folder`. At
  /// time 1, `p` is each cell's least x, and `U` is (2, 1, 0).
  FileSet Duct(const std::string& folder = "", int first = 0, int last = 4, int number = 0) const {
    const Float64 count = last - first;
    std::vector<Float64> points, owners, neighbours, pressures;
    std::vector<std::vector<Float64>> faces;
    for (int x = first; x <= last; ++x) {
      const Float64 at = x;
      points.insert(points.end(), {at, 0, 0, at, 1, 0, at, 1, 1, at, 0, 1});
      if (x < last) pressures.push_back(at);
    }
    const auto add = [&](const std::vector<Float64>& face, Float64 owner) {
      faces.push_back(face);
      owners.push_back(owner);
    };
    for (int cell = 1; cell < last - first; ++cell) {
      const Float64 base = 4 * cell;
      add({base, base + 1, base + 2, base + 3}, cell - 1);
      neighbours.push_back(cell);
    }
    std::string patches;
    const auto patch = [&](const std::string& name, const std::string& type, std::size_t size) {
      patches += name + " { type " + type + "; nFaces " + std::to_string(size) + "; startFace " +
                 std::to_string(faces.size() - size) + "; }\n";
    };
    for (int side = 0; side < 4 * (last - first); ++side) {
      const int cell = side / 4;
      const Float64 from = side, to = 4 * cell + (side + 1) % 4;
      add({from, to, to + 4, from + 4}, cell);
    }
    patch("walls", "wall; inGroups List<word> 1(sides)", 4 * pressures.size());
    const auto end = [&](const std::string& name, bool isOuter, int neighbour) {
      if (!isOuter) patch("seam_" + name, "processor; neighbProcNo " + std::to_string(neighbour), 1);
      patch(name, "patch", isOuter ? 1 : 0);
    };
    add({0, 3, 2, 1}, 0);
    end("inlet", first == 0, number - 1);
    add({4 * count, 4 * count + 1, 4 * count + 2, 4 * count + 3}, count - 1);
    end("outlet", last == 4, number + 1);
    const std::string mesh = folder + "constant/polyMesh/";
    return {{mesh + "points", File("vectorField", List(points, 3))},
            {mesh + "faces", Faces(faces)},
            {mesh + "owner", File("labelList", List(owners, 0))},
            {mesh + "neighbour", File("labelList", List(neighbours, 0))},
            {mesh + "boundary", File("polyBoundaryMesh", '(' + patches + ')')},
            {folder + "1/p",
             File("volScalarField", "dimensions [0 2 -2 0 0 0 0];\ninternalField nonuniform List<scalar> " +
                                        List(pressures, 1) +
                                        ";\nboundaryField { \".*\" { type zeroGradient; }\n"
                                        "outlet { type fixedValue; value uniform 7; } }")},
            {folder + "1/U", File("volVectorField",
                                  "speed 2; internalField uniform ($speed 1 0);\nboundaryField {"
                                  "#includeEtc \"caseDicts/setConstraintTypes\"\n"
                                  "sides { type noSlip; } inlet { type slip; }\n"
                                  "\"out.*\" { type inletOutlet; value $internalField; } }")}};
  }
};

/// A line, integers or reals of an EnSight file.
struct EnSightItem {
  EnSightItem(const char* line) : Line(line) {}
  EnSightItem(std::initializer_list<int> integers) : Integers(integers) {}
  EnSightItem(std::initializer_list<double> reals) : Reals(reals) {}

  std::optional<std::string> Line;
  std::vector<int> Integers;
  std::vector<double> Reals;
};

/// Writes EnSight's files: as text, or with the `Header` "C Binary" or "Fortran Binary".
struct EnSightWriter {
  std::string Header = {};
  bool IsBigEndian = false;

  std::string File(const std::vector<EnSightItem>& items) const {
    std::string file;
    for (const EnSightItem& item : items) {
      std::string bytes = item.Line.value_or("");
      if (item.Line && !Header.empty()) bytes.resize(80);
      const auto append = [&]<Arithmetic T>(const char* format, T value) {
        char text[16];
        bytes += Header.empty() ? std::string(text, text + std::snprintf(text, sizeof(text), format, value))
                                : BytesOf(value, IsBigEndian);
      };
      for (const int value : item.Integers) append("%10d", value);
      for (const double value : item.Reals) append("%12.5e", static_cast<Float32>(value));
      const std::string mark =
          Header.starts_with('F') ? BytesOf(static_cast<Int32>(bytes.size()), IsBigEndian) : "";
      ((file += mark) += bytes) += Header.empty() ? "\n" : mark;
    }
    return file;
  }

  std::string Geometry(const std::vector<EnSightItem>& parts) const {
    return (Header.empty() ? "" : File({Header.c_str()})) +
           File({"", "second", "node id off", "element id ignore"}) + File(parts);
  }

  /// A wedge of volume 1 with a polyhedron of 1/6 on it, and a triangle, at two times.
  FileSet Tent() const {
    const auto pressure = [&](double top) {
      return File({"p", "part", {1}, "coordinates undef", {-9.}, {1., 2., 3., 4., -9., 6., top}});
    };
    return {{"a.case",
             "# comment\nFORMAT\ntype:  ensight gold\nGEOMETRY\nmodel: \"a b.geo\"\nVARIABLE\n"
             "constant per case: Re 100\nscalar per node: 1 p p**\ntensor symm per element: s s\n"
             "TIME\ntime set: 1\nnumber of steps: 2\nfilename numbers: 5\n10\ntime values:\n0 1000000.25\n"},
            {"a b.geo", Geometry({"part",
                                  {1},
                                  "tent",
                                  "coordinates",
                                  {7},
                                  {0., 1., 0., 0., 1., 0., 0.},
                                  {0., 0., 1., 0., 0., 1., 0.},
                                  {-2., -2., -2., 0., 0., 0., 1.},
                                  "penta6",
                                  {1},
                                  {8},
                                  {1, 2, 3, 4, 5, 6},
                                  "nfaced",
                                  {1},
                                  {9},
                                  {4},
                                  {3, 3, 3, 3},
                                  {4, 6, 5, 4, 5, 7, 5, 6, 7, 6, 4, 7},
                                  "part",
                                  {3},
                                  "floor",
                                  "coordinates",
                                  {3},
                                  {0., 1., 0.},
                                  {0., 0., 1.},
                                  {-2., -2., -2.},
                                  "nsided",
                                  {1},
                                  {1},
                                  {3},
                                  {1, 3, 2}})},
            {"p05", pressure(7)},
            {"p10", pressure(8)},
            {"s", File({"s", "part", {3}, "nsided", {11.}, {22.}, {33.}, {12.}, {13.}, {23.}})}};
  }
};

/// Two unit squares whose `p` is on the cells, at the times 0.5 and 2. The second zone shares the mesh.
inline const std::string TecplotSquares = R"(TITLE = "a zone title"
# a comment
VARIABLES = "X [m]", "Y [m]"
"U" "V" "p"
ZONE T="t=0.5", N=6, E=2, ZONETYPE=FEQuadrilateral, DATAPACKING=BLOCK
 STRANDID=1, SOLUTIONTIME=0.5, VARLOCATION=([5]=CELLCENTERED), DT=(SINGLE SINGLE SINGLE SINGLE SINGLE)
0 1 2 0 1 2
3*0, 3*1
6*1.0D+00 6*0
10 20
1 2 5 4
2 3 6 5
zone t="t=2" nodes=6 elements=2 zonetype=fequadrilateral datapacking=block strandid=1 solutiontime=2
 varsharelist=([1-2,3]=1) passivevarlist=[4] connectivitysharezone=1 varlocation=([5]=cellcentered)
30 4
)";

/// A tetrahedron of volume 1 by its faces, of which the last has it on its right.
inline const std::string TecplotPolyhedron = R"(VARIABLES = x y z
ZONE ZONETYPE=FEPOLYHEDRON NODES=4 ELEMENTS=1 FACES=4 TotalNumFaceNodes=12
0 3 0 0 0 0 2 0 0 0 0 1
4*3
1 3 2 1 2 4 2 3 4 1 3 4
1 1 1 0
0 0 0 1
)";

/// A house of area 5 by its edges.
inline const std::string TecplotPolygon = R"(VARIABLES = x y
ZONE ZONETYPE=FEPOLYGON NODES=5 ELEMENTS=1 FACES=5
0 2 2 1 0 0 0 2 3 2
1 2 4 5 3 2 5 1 3 4
1 1 0 1 1
0 0 1 0 0
)";

/// A unit cube, and a wedge, a pyramid and a tetrahedron in it, all as bricks.
inline const std::string TecplotBricks = R"(VARIABLES = x, y, z
ZONE N=8, E=4, F=FEPOINT, ET=BRICK
0 0 0 1 0 0 1 1 0 0 1 0 0 0 1 1 0 1 1 1 1 0 1 1
1 2 3 4 5 6 7 8
1 2 3 3 5 6 7 7
1 2 3 4 5 5 5 5
1 2 3 3 5 5 5 5
)";

}  // namespace vizlet::testing
