"""Races the everyday filters against the faster of VTK and Viskores. `race.py` runs it."""

from collections.abc import Callable
from pathlib import Path
from statistics import geometric_mean
from typing import Any

import meshes
import numpy as np
import vtk
from timing import cost_of_peer, cost_of_vizlet, least

ROUNDS = 3
# Each side runs so often in a row, to get memory that was just freed. A virtual machine is slow to give any other.
REPEATS = 2
# A step of `vizlet run`, and how to make its peer.
Job = tuple[str, Callable[[], Any]]


def at_level(peer: Any) -> Any:
    peer.SetValue(0, 0.1)
    return peer


def on_gyroid(peer: Any) -> Any:
    peer.SetInputArrayToProcess(0, 0, 0, vtk.vtkDataObject.FIELD_ASSOCIATION_POINTS, "gyroid")
    return peer


GRADIENT: Job = ("gradient", lambda: on_gyroid(vtk.vtkGradientFilter()))
ON_GRIDS: list[Job] = [("contour values=0.1", lambda: at_level(vtk.vtkFlyingEdges3D(compute_normals=False))), GRADIENT]
ON_MESHES: list[Job] = [
    ("contour values=0.1", lambda: at_level(vtk.vtkContour3DLinearGrid(merge_points=True))),
    (
        "slice origin=47.6,48,48 normal=3,2,1",
        lambda: vtk.vtk3DLinearGridPlaneCutter(plane=vtk.vtkPlane(origin=(47.6, 48, 48), normal=(3, 2, 1)), merge_points=True),
    ),
    ("clip value=0.1", lambda: vtk.vtkTableBasedClipDataSet(value=0.1)),
    ("threshold min=0.1 max=2", lambda: on_gyroid(vtk.vtkThreshold(lower_threshold=0.1, upper_threshold=2))),
    ("surface", lambda: vtk.vtkGeometryFilter()),
    GRADIENT,
    ("cell-to-point", lambda: vtk.vtkCellDataToPointData()),
]
DATA: dict[str, Callable[[], Any]] = {
    "grid": lambda: meshes.gyroid_grid(256),
    "tetrahedra": meshes.tetrahedra,
    "hexahedra": meshes.hexahedra,
    "mixed": meshes.mixed,
    "shuffled": lambda: meshes.tetrahedra(shuffles=True),
    "shuffled-hexahedra": lambda: meshes.hexahedra(shuffles=True),
}


def race_job(vizlet: str, data: Any, path: Path, job: Job) -> float:
    step, make_peer = job[0].split(), job[1]
    ours, theirs = [], []
    for _ in range(ROUNDS):
        for uses_viskores in (True, False):
            vtk.vtkmFilterOverrides.SetEnabled(uses_viskores)
            theirs += [cost_of_peer(make_peer(), data) for _ in range(REPEATS)]
        output = path.with_name("out.vti" if step == ["gradient"] and data.IsA("vtkImageData") else "out.vtu")
        ours += [cost_of_vizlet(vizlet, path, step, output) for _ in range(REPEATS)]
    own, peer = least(ours), least(theirs)
    # Either may cut a cell into more pieces than the other, but not into a different part of the mesh.
    assert peer.cells / 3 < own.cells < peer.cells * 3, f"{step[0]} gives {own.cells} cells, and its peer {peer.cells}"
    ratio = peer.milliseconds / own.milliseconds
    print(
        f"  {step[0]:14}{own.milliseconds:7.1f} ms, peer {peer.milliseconds:7.1f} ms, {ratio:4.1f}x;"
        f" peak {own.mebibytes:4.0f} MiB, peer {peer.mebibytes:4.0f} MiB",
        flush=True,
    )
    return ratio


def race_filters(vizlet: str, scratch: Path, name: str) -> None:
    data = DATA[name]()
    print(f"{name}, {data.GetNumberOfCells() / 1e6:.1f} M cells")
    path = meshes.save(data, scratch / ("in.vti" if name == "grid" else "in.vtu"))
    ratios = []
    for job in ON_GRIDS if name == "grid" else ON_MESHES:
        if job[0] == "cell-to-point":
            data.GetPointData().Initialize()
            data.GetCellData().AddArray(meshes.as_field("number", np.arange(data.GetNumberOfCells(), dtype="f8" if "hexahedra" in name else "f4")))
            meshes.save(data, path)
        ratios.append(race_job(vizlet, data, path, job))
    print(f"  geometric mean {geometric_mean(ratios):.1f}x, least {min(ratios):.1f}x")
