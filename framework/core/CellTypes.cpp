#include <vizlet/core/CellTypes.h>

namespace vizlet {
namespace {

CellTypeInfo Fixed(const char* name, IdComponent dimension, IdComponent points) {
  return {name, dimension, points, false, true};
}
CellTypeInfo Open(const char* name, IdComponent dimension, IdComponent points) {
  return {name, dimension, points, true, true};
}
CellTypeInfo Curved(const char* name, IdComponent dimension, IdComponent points) {
  return {name, dimension, points, false, false};
}
CellTypeInfo AnyOrder(const char* name, IdComponent dimension, IdComponent points) {
  return {name, dimension, points, true, false};
}

}  // namespace

CellTypeInfo GetCellTypeInfo(UInt8 shape) {
  // clang-format off
  switch (shape) {
    case 0: return Fixed("empty cell", 0, 0);
    case 1: return Fixed("vertex", 0, 1);
    case 2: return Open("poly-vertex", 0, 0);
    case 3: return Fixed("line", 1, 2);
    case 4: return Open("polyline", 1, 0);
    case 5: return Fixed("triangle", 2, 3);
    case 6: return Open("triangle strip", 2, 0);
    case 7: return Open("polygon", 2, 0);
    case 8: return Fixed("pixel", 2, 4);
    case 9: return Fixed("quadrilateral", 2, 4);
    case 10: return Fixed("tetrahedron", 3, 4);
    case 11: return Fixed("voxel", 3, 8);
    case 12: return Fixed("hexahedron", 3, 8);
    case 13: return Fixed("wedge", 3, 6);
    case 14: return Fixed("pyramid", 3, 5);
    case 15: return Fixed("pentagonal prism", 3, 10);
    case 16: return Fixed("hexagonal prism", 3, 12);
    case 21: return Curved("quadratic edge", 1, 3);
    case 22: return Curved("quadratic triangle", 2, 6);
    case 23: return Curved("quadratic quadrilateral", 2, 8);
    case 24: return Curved("quadratic tetrahedron", 3, 10);
    case 25: return Curved("quadratic hexahedron", 3, 20);
    case 26: return Curved("quadratic wedge", 3, 15);
    case 27: return Curved("quadratic pyramid", 3, 13);
    case 28: return Curved("biquadratic quadrilateral", 2, 9);
    case 29: return Curved("triquadratic hexahedron", 3, 27);
    case 30: return Curved("quadratic-linear quadrilateral", 2, 6);
    case 31: return Curved("quadratic-linear wedge", 3, 12);
    case 32: return Curved("biquadratic-quadratic wedge", 3, 18);
    case 33: return Curved("biquadratic-quadratic hexahedron", 3, 24);
    case 34: return Curved("biquadratic triangle", 2, 7);
    case 35: return Curved("cubic line", 1, 4);
    case 36: return AnyOrder("quadratic polygon", 2, 6);
    case 37: return Curved("triquadratic pyramid", 3, 19);
    case 41: return Open("convex point set", 3, 4);
    case 42: return Open("polyhedron", 3, 4);
    case 68: return AnyOrder("Lagrange curve", 1, 2);
    case 69: return AnyOrder("Lagrange triangle", 2, 3);
    case 70: return AnyOrder("Lagrange quadrilateral", 2, 4);
    case 71: return AnyOrder("Lagrange tetrahedron", 3, 4);
    case 72: return AnyOrder("Lagrange hexahedron", 3, 8);
    case 73: return AnyOrder("Lagrange wedge", 3, 6);
    case 74: return AnyOrder("Lagrange pyramid", 3, 5);
    case 75: return AnyOrder("Bezier curve", 1, 2);
    case 76: return AnyOrder("Bezier triangle", 2, 3);
    case 77: return AnyOrder("Bezier quadrilateral", 2, 4);
    case 78: return AnyOrder("Bezier tetrahedron", 3, 4);
    case 79: return AnyOrder("Bezier hexahedron", 3, 8);
    case 80: return AnyOrder("Bezier wedge", 3, 6);
    case 81: return AnyOrder("Bezier pyramid", 3, 5);
    default: return {};
  }
  // clang-format on
}

}  // namespace vizlet
