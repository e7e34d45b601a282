"""Races streamlines and resample against VTK's, search structures included. `race.py` runs it."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import vtk
from meshes import save
from timing import cost_of_peer, cost_of_vizlet
from vtk.util.numpy_support import numpy_to_vtk, numpy_to_vtkIdTypeArray, vtk_to_numpy

ROUNDS = 3
SEEDS = 200
LENGTH = 3
SAMPLES = 128


def swirl(side: int) -> Any:
    """Helices round the axis of the unit cube, so that each line's true radius is known."""
    z, y, x = np.meshgrid(*[np.linspace(0, 1, side, dtype="f4")] * 3, indexing="ij")
    speed = 1 + np.sin(9 * x) * np.cos(7 * z) / 2
    field = numpy_to_vtk(np.stack([(0.5 - y) * speed, (x - 0.5) * speed, 0.02 * speed], axis=-1).reshape(-1, 3), deep=True)
    field.SetName("velocity")
    grid = vtk.vtkImageData(dimensions=(side,) * 3, spacing=(1 / (side - 1),) * 3)
    grid.GetPointData().SetVectors(field)
    return grid


def shuffled(tetrahedra: Any) -> Any:
    corners = vtk_to_numpy(tetrahedra.GetCells().GetConnectivityArray()).reshape(-1, 4)
    cells = vtk.vtkCellArray()
    cells.SetData(4, numpy_to_vtkIdTypeArray(np.random.default_rng(1).permutation(corners).astype("i8").ravel(), deep=True))
    mesh = vtk.vtkUnstructuredGrid(points=tetrahedra.GetPoints())
    mesh.SetCells(vtk.VTK_TETRA, cells)
    mesh.GetPointData().ShallowCopy(tetrahedra.GetPointData())
    return mesh


def make_tracer() -> Any:
    tracer = vtk.vtkStreamTracer(maximum_propagation=LENGTH, maximum_number_of_steps=10000, compute_vorticity=False)
    tracer.SetIntegratorTypeToRungeKutta45()
    tracer.SetMaximumIntegrationStep(0.5)
    tracer.SetIntegrationDirectionToBoth()
    tracer.SetSourceData(vtk.vtkLineSource(point1=(0.6, 0.5, 0.4), point2=(0.9, 0.5, 0.6), resolution=SEEDS - 1)())
    return tracer


def drift(lines: Any) -> float:
    """The mean over the lines of how much their radius varies."""
    points = vtk_to_numpy(lines.GetPoints().GetData())[vtk_to_numpy(lines.GetLines().GetConnectivityArray())]
    radii = np.split(np.hypot(points[:, 0] - 0.5, points[:, 1] - 0.5), vtk_to_numpy(lines.GetLines().GetOffsetsArray())[1:-1])
    return float(np.mean([np.ptp(line) for line in radii]))


def race(vizlet: str, path: Path, step: list[str], output: Path, data: Any, make_peer: Callable[[], Any]) -> tuple[str, Any]:
    ours, theirs = [], []
    for _ in range(ROUNDS):
        peer = make_peer()
        theirs.append(cost_of_peer(peer, data).milliseconds)
        ours.append(cost_of_vizlet(vizlet, path, step, output).milliseconds)
    return f"{min(ours):.1f} ms, VTK {min(theirs):.1f} ms, {min(theirs) / min(ours):.1f}x", peer.GetOutput()


def race_sampling(vizlet: str, scratch: Path) -> None:
    tetrahedra = vtk.vtkDataSetTriangleFilter()(swirl(96))
    millions = f"{tetrahedra.GetNumberOfCells() / 1e6:.1f} M tetrahedra"
    for name, data in (("256^3 grid", swirl(256)), (millions, tetrahedra), (f"{millions} in random order", shuffled(tetrahedra))):
        path = save(data, scratch / ("swirl.vti" if data.IsA("vtkImageData") else "swirl.vtu"))
        seeds = ["start=0.6,0.5,0.4", "end=0.9,0.5,0.6", f"count={SEEDS}", f"length={LENGTH}"]
        times, theirs = race(vizlet, path, ["streamlines", *seeds], scratch / "lines.vtp", data, make_tracer)
        ours = vtk.vtkXMLPolyDataReader(file_name=str(scratch / "lines.vtp"))()
        print(f"streamlines, {name}: {times}")
        print(f"  {ours.GetNumberOfPoints()} points, drift {drift(ours):.1e}; VTK {theirs.GetNumberOfPoints()}, {drift(theirs):.1e}")
        step = ["resample", f"size={SAMPLES}"]
        times, _ = race(vizlet, path, step, scratch / "samples.vti", data, lambda: vtk.vtkResampleToImage(sampling_dimensions=(SAMPLES,) * 3))
        print(f"resample to {SAMPLES}^3, {name}: {times}")
