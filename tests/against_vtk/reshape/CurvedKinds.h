// Curved cells of every kind, with their nodes where VTK has them.
#pragma once

#include <random>
#include <set>

#include <gmock/gmock.h>
#include <vtkGenericCell.h>
#include <vtkHigherOrderHexahedron.h>
#include <vtkHigherOrderQuadrilateral.h>
#include <vtkHigherOrderWedge.h>
#include <vtkPoints.h>
#include <vtkSmartPointer.h>

#include "plugins/reshape/Measures.h"

namespace vizlet::test::curved {

using cont::DataSet;

struct Kind {
  UInt8 Shape;
  int Nodes;
  Vec3i_32 Degrees{0};
};

inline vtkSmartPointer<vtkCell> MakeVtkCell(const Kind& kind) {
  const vtkNew<vtkGenericCell> generic;
  generic->SetCellType(kind.Shape);
  vtkCell* cell = generic->GetRepresentativeCell();
  cell->GetPointIds()->SetNumberOfIds(kind.Nodes);
  cell->GetPoints()->SetNumberOfPoints(kind.Nodes);
  const Vec3i_32& degrees = kind.Degrees;
  if (auto* quad = vtkHigherOrderQuadrilateral::SafeDownCast(cell)) quad->SetOrder(degrees[0], degrees[1]);
  if (auto* box = vtkHigherOrderHexahedron::SafeDownCast(cell))
    box->SetOrder(degrees[0], degrees[1], degrees[2]);
  if (auto* wedge = vtkHigherOrderWedge::SafeDownCast(cell))
    wedge->SetOrder(degrees[0], degrees[1], degrees[2], kind.Nodes);
  cell->Initialize();
  return cell;
}

/// The nodes of a cell that lies in the corner of the positive axes.
inline std::vector<Vec3f_64> AskVtkForNodes(const Kind& kind) {
  const vtkSmartPointer<vtkCell> cell = MakeVtkCell(kind);
  const double* at = cell->GetParametricCoords();
  std::vector<Vec3f_64> nodes;
  for (int node = 0; node < kind.Nodes; ++node, at += 3) {
    // Each of these has a parametric space of its own.
    if (kind.Shape == VTK_QUADRATIC_PYRAMID) {
      nodes.emplace_back(at[0] * (1 - at[2]), at[1] * (1 - at[2]), at[2]);
    } else if (kind.Shape == VTK_TRIQUADRATIC_PYRAMID) {
      nodes.emplace_back(at[0] - at[2] + 0.5, at[1] - at[2] + 0.5, 2 * at[2] - 1);
    } else {
      nodes.emplace_back(kind.Shape == VTK_CUBIC_LINE ? (at[0] + 1) / 2 : at[0], at[1], at[2]);
    }
  }
  // VTK gives this node of a 15-node tetrahedron the place of the one before it.
  if (kind.Shape == VTK_LAGRANGE_TETRAHEDRON && kind.Nodes == 15) nodes[14] = Vec3f_64(0.25);
  return nodes;
}

/// The cell and its mirror images, which share their nodes, numbered at random.
inline DataSet MirrorAboutOrigin(const Kind& kind, int dimension) {
  const std::vector<Vec3f_64> nodes = AskVtkForNodes(kind);
  std::vector<Vec3f_64> all;
  for (int image = 0; image < 1 << dimension; ++image) {
    for (Vec3f_64 node : nodes) {
      // On a lattice fine enough for every degree here, so that equal nodes are equal in every bit.
      for (IdComponent axis = 0; axis < 3; ++axis)
        node[axis] = std::round(node[axis] * 8400) / ((image >> axis & 1) != 0 ? -8400 : 8400);
      all.push_back(node);
    }
  }
  const std::set<Vec3f_64> distinct(all.begin(), all.end());
  std::vector<Vec3f_64> points(distinct.begin(), distinct.end());
  std::ranges::shuffle(points, std::mt19937(kind.Shape));
  std::vector<CellOf> cells(std::size_t{1} << dimension, {kind.Shape, {}});
  for (std::size_t i = 0; i < all.size(); ++i)
    cells[i / nodes.size()].Points.push_back(std::ranges::find(points, all[i]) - points.begin());
  DataSet mesh = MakeMesh(points, cells);
  if (kind.Degrees[0] != kind.Degrees[2])
    mesh.AddCellField("HigherOrderDegrees", std::vector(cells.size(), kind.Degrees));
  return mesh;
}

inline const std::vector<Kind> AllKinds{{21, 3},
                                        {35, 4},
                                        {68, 6},
                                        {68, 11},
                                        {22, 6},
                                        {34, 7},
                                        {69, 7},
                                        {69, 10},
                                        {69, 36},
                                        {23, 8},
                                        {28, 9},
                                        {30, 6},
                                        {70, 25, Vec3i_32(4)},
                                        {70, 12, {2, 3, 0}},
                                        {24, 10},
                                        {71, 4},
                                        {71, 15},
                                        {71, 20},
                                        {71, 84},
                                        {25, 20},
                                        {29, 27},
                                        {33, 24},
                                        {72, 8, Vec3i_32(1)},
                                        {72, 64, Vec3i_32(3)},
                                        {72, 60, {2, 3, 4}},
                                        {26, 15},
                                        {31, 12},
                                        {32, 18},
                                        {73, 21, Vec3i_32(2)},
                                        {73, 75, Vec3i_32(4)},
                                        {73, 30, {3, 3, 2}},
                                        {27, 13},
                                        {37, 19}};

inline std::string Describe(const Kind& kind) {
  return GetCellTypeInfo(kind.Shape).Name + (" of " + std::to_string(kind.Nodes));
}

}  // namespace vizlet::test::curved
