"""The data of the races: a gyroid of four periods a side, on a grid and on meshes of several kinds."""

from itertools import permutations
from pathlib import Path
from typing import Any

import numpy as np
import vtk
from vtk.util.numpy_support import numpy_to_vtk, numpy_to_vtkIdTypeArray

# Cells of one VTK type: for each, the cube of the lattice that it lies in, and its points.
Group = tuple[int, Any, Any]
SQUARE = (0, 1, 3, 2)


def as_field(name: str, values: Any) -> Any:
    array = numpy_to_vtk(values, deep=True)
    array.SetName(name)
    return array


def gyroid_at(x: Any, y: Any, z: Any) -> Any:
    return np.sin(x) * np.cos(y) + np.sin(y) * np.cos(z) + np.sin(z) * np.cos(x)


def gyroid_grid(side: int) -> Any:
    z, y, x = np.ix_(*[np.linspace(0, 8 * np.pi, side, dtype="f4")] * 3)
    grid = vtk.vtkImageData(dimensions=(side,) * 3)
    grid.GetPointData().SetScalars(as_field("gyroid", gyroid_at(x, y, z).ravel()))
    return grid


def cubes(side: int) -> tuple[Any, Any]:
    """A lattice's points, and the eight corners of each cube. Corner c is a step along axis a if it has bit a."""
    ids = np.arange(side**3).reshape((side,) * 3)
    corners = [ids[c >> 2:, c >> 1 & 1:, c & 1:][: side - 1, : side - 1, : side - 1].ravel() for c in range(8)]
    return np.indices((side,) * 3).reshape(3, -1)[::-1].T.astype("f8"), np.stack(corners, axis=1)


def assemble(points: Any, groups: list[Group], precision: str, shuffles: bool = False) -> Any:
    random = np.random.default_rng(9)
    places = np.concatenate([where for _, where, _ in groups])
    order = random.permutation(len(places)) if shuffles else np.argsort(places, kind="stable")
    types = np.concatenate([np.full(len(cells), kind, "u1") for kind, _, cells in groups])[order]
    width = max(cells.shape[1] for *_, cells in groups)
    padded = np.concatenate([np.pad(cells, ((0, 0), (0, width - cells.shape[1])), constant_values=-1) for *_, cells in groups])[order]
    ids = padded[padded >= 0]
    if shuffles:
        old = random.permutation(len(points))
        points, ids = points[old], np.argsort(old)[ids]
    topology = vtk.vtkCellArray()
    offsets = np.concatenate([[0], np.cumsum((padded >= 0).sum(axis=1))])
    topology.SetData(numpy_to_vtkIdTypeArray(offsets, deep=True), numpy_to_vtkIdTypeArray(ids, deep=True))
    mesh = vtk.vtkUnstructuredGrid(points=vtk.vtkPoints(data=as_field("points", np.ascontiguousarray(points, precision))))
    if len({kind for kind, *_ in groups}) == 1:
        mesh.SetCells(groups[0][0], topology)
    else:
        mesh.SetCells(as_field("types", types), topology)
    mesh.GetPointData().SetScalars(as_field("gyroid", gyroid_at(*(points.T * 8 * np.pi / points.max())).astype(precision)))
    return mesh


def tetrahedra(side: int = 96, shuffles: bool = False) -> Any:
    points, corners = cubes(side)
    groups: list[Group] = []
    for a, b, c in permutations((1, 2, 4)):
        path = [a, a + b] if (a, b, c) in ((1, 2, 4), (2, 4, 1), (4, 1, 2)) else [a + b, a]
        groups.append((vtk.VTK_TETRA, np.arange(len(corners)), corners[:, [0, *path, 7]]))
    return assemble(points, groups, "f4", shuffles)


def hexahedra(side: int = 144, shuffles: bool = False) -> Any:
    points, corners = cubes(side)
    points[:, 0] += np.sin(points[:, 1] / 7 + points[:, 2] / 11) * np.sin(np.pi * points[:, 0] / (side - 1))
    return assemble(points, [(vtk.VTK_HEXAHEDRON, np.arange(len(corners)), corners[:, [*SQUARE, *(c + 4 for c in SQUARE)]])], "f8", shuffles)


def mixed(side: int = 96) -> Any:
    """Columns of hexahedra, of wedges, and of pyramids and tetrahedra round each cube's middle."""
    points, corners = cubes(side)
    turn = points[corners[:, 0], :2].sum(axis=1).astype(int) % 3
    plain, halved, starred = (np.flatnonzero(turn == column) for column in range(3))
    stars = np.column_stack([corners[starred], len(points) + np.arange(len(starred))])
    groups: list[Group] = [(vtk.VTK_HEXAHEDRON, plain, corners[plain][:, [0, 1, 3, 2, 4, 5, 7, 6]])]
    groups += [(vtk.VTK_WEDGE, halved, corners[halved][:, ids]) for ids in ([0, 1, 3, 4, 5, 7], [0, 3, 2, 4, 7, 6])]
    groups += [(vtk.VTK_PYRAMID, starred, stars[:, [*base, 8]]) for base in ((0, 2, 6, 4), (1, 5, 7, 3), (0, 4, 5, 1), (2, 3, 7, 6))]
    groups += [(vtk.VTK_TETRA, starred, stars[:, [*base, 8]]) for base in ((0, 1, 3), (0, 3, 2), (4, 7, 5), (4, 6, 7))]
    return assemble(np.concatenate([points, points[corners[starred, 0]] + 0.5]), groups, "f4")


def save(data: Any, path: Path) -> Path:
    writer = vtk.vtkXMLDataSetWriter(file_name=str(path), encode_appended_data=False)
    writer.SetInputData(data)
    writer.SetCompressorTypeToNone()
    writer.Write()
    return path
