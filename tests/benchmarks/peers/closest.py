"""Races `distance` against vtkStaticCellLocator, search structures included. `race.py` runs it."""

from pathlib import Path
from typing import Any

import numpy as np
import vtk
from meshes import save
from timing import cost_of_vizlet, seconds
from vtk.util.numpy_support import numpy_to_vtk, vtk_to_numpy

PLACES = 20000
# VTK takes milliseconds for each place that is far from the mesh.
FAR_PLACES = 200


def ask_vtk(mesh: Any, places: Any) -> tuple[float, Any]:
    """VTK's milliseconds, less those of as many calls from Python that have nothing to search, and its distances."""

    def ask(data: Any, points: Any, squares: list[float]) -> None:
        locator = vtk.vtkStaticCellLocator()
        locator.SetDataSet(data)
        locator.BuildLocator()
        cell, nearest = vtk.vtkGenericCell(), [0.0] * 3
        index, part, square = vtk.reference(0), vtk.reference(0), vtk.reference(0.0)
        for point in points:
            locator.FindClosestPoint(point, nearest, cell, index, part, square)
            squares.append(square.get())

    lone = vtk.vtkPointSource()
    lone.SetNumberOfPoints(1)
    lone.Update()
    listed = places.tolist()
    found: list[float] = []
    calls = seconds(lambda: ask(lone.GetOutput(), [lone.GetOutput().GetPoint(0)] * len(listed), []))
    return 1000 * (seconds(lambda: ask(mesh, listed, found)) - calls), np.sqrt(found)


def output_of(source: Any) -> Any:
    source.Update()
    return source.GetOutput()


def race_closest(vizlet: str, scratch: Path) -> None:
    sphere = vtk.vtkSphereSource()
    sphere.SetThetaResolution(700)
    sphere.SetPhiResolution(350)
    grid = vtk.vtkImageData()
    grid.SetDimensions(50, 50, 50)
    grid.SetOrigin(-0.49, -0.49, -0.49)
    grid.SetSpacing(0.02, 0.02, 0.02)
    split = vtk.vtkDataSetTriangleFilter()
    split.SetInputData(grid)
    random = np.random.default_rng(18)
    ways = random.normal(size=(PLACES, 3))
    ways /= np.linalg.norm(ways, axis=1)[:, None]
    clouds = {"near": ways * random.uniform(0.48, 0.52, (PLACES, 1)), "far": 5 * ways[:FAR_PLACES]}
    for kind, mesh, name in (("triangles", output_of(sphere), "to.vtp"), ("tetrahedra", output_of(split), "to.vtu")):
        target = save(mesh, scratch / name)
        for where, places in clouds.items():
            cloud, points = vtk.vtkPolyData(), vtk.vtkPoints()
            points.SetData(numpy_to_vtk(places, deep=True))
            cloud.SetPoints(points)
            ours = cost_of_vizlet(vizlet, save(cloud, scratch / "places.vtp"), ["distance", f"to={target}"], scratch / "found.vtp")
            theirs, wanted = ask_vtk(mesh, places)
            reader = vtk.vtkXMLPolyDataReader()
            reader.SetFileName(str(scratch / "found.vtp"))
            gap = np.abs(vtk_to_numpy(output_of(reader).GetPointData().GetArray("distance")) - wanted).max()
            times = f"{ours.milliseconds:.0f} ms, VTK {theirs:.0f} ms, {theirs / ours.milliseconds:.1f}x"
            print(f"distance, {len(places)} places {where}, {mesh.GetNumberOfCells()} {kind}: {times}; they differ by {gap:.1e}")
