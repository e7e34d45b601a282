"""Races whole commands, from the start of the process to its end, against VTK doing the same in this warm process.

VTK is tuned as a careful user would: it reads only the arrays and layers that the job needs, and compresses at level 1.
"""

import os
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from statistics import geometric_mean
from typing import Any

import meshes
import numpy as np
import vtk
from timing import run, seconds
from vtk.util.numpy_support import vtk_to_numpy

ROUNDS = 3
LEVEL = 0.1
PROBE = (17.4, 21.6, 9.2)


@dataclass(frozen=True)
class Job:
    """The peer gives its result. `measure` turns either side's into a number, by which they must agree."""

    name: str
    source: Path
    steps: list[str]
    extension: str
    peer: Callable[[], Any]
    measure: Callable[[Any], float]


def compress(data: Any, path: Path, level: int) -> Path:
    writer = vtk.vtkXMLDataObjectWriter.NewWriter(data.GetDataObjectType())
    writer.file_name, writer.compression_level, writer.encode_appended_data = str(path), level, False
    writer.SetInputData(data)
    writer.Write()
    return path


def save_result(path: Path, side: int, others: int = 0, time: float = 0) -> Path:
    """Tetrahedra with shaken points and smooth fields, which compress as little as a solver's."""
    mesh = meshes.tetrahedra(side)
    places = vtk_to_numpy(mesh.GetPoints().GetData())
    places += np.random.default_rng(5).uniform(0, 0.2, places.shape).astype("f4")
    vtk_to_numpy(mesh.GetPointData().GetScalars())[:] += time
    for number in range(others):
        mesh.GetPointData().AddArray(meshes.as_field(f"wave{number}", np.cos(time + places.sum(axis=1, dtype="f8") * (number + 3) / 17)))
    return compress(mesh, path, 5)


def read_gyroid(path: Path) -> Any:
    reader = vtk.vtkXMLUnstructuredGridReader(file_name=str(path))
    reader.UpdateInformation()
    for index in range(reader.GetNumberOfPointArrays()):
        name = reader.GetPointArrayName(index)
        reader.SetPointArrayStatus(name, name == "gyroid")
    return reader()


def contour(path: Path) -> Any:
    peer = vtk.vtkContour3DLinearGrid(merge_points=True, interpolate_attributes=True)
    peer.SetValue(0, LEVEL)
    return peer(read_gyroid(path))


def clip(path: Path) -> Any:
    return vtk.vtkTableBasedClipDataSet(value=LEVEL)(read_gyroid(path))[0]


def follow_point(paths: list[Path]) -> Any:
    probe = vtk.vtkPolyData(points=vtk.vtkPoints(data=meshes.as_field("place", np.array([PROBE]))))
    return np.array([vtk.vtkProbeFilter(source_data=read_gyroid(path))(probe).GetPointData().GetArray("gyroid").GetValue(0) for path in paths])


def read_layers(path: Path) -> Any:
    reader = vtk.vtkXMLImageDataReader(file_name=str(path))
    reader.UpdateExtent((0, 511, 0, 511, 240, 271))
    return reader.GetOutput()


def size_of(kind: str) -> Callable[[Any], float]:
    return lambda data: float(np.abs(vtk_to_numpy(vtk.vtkCellSizeFilter()(data).GetCellData().GetArray(kind))).sum())


def sum_of_squares(grid: Any) -> float:
    return float(np.square(vtk_to_numpy(grid.GetPointData().GetScalars()), dtype="f8").sum())


def list_jobs(scratch: Path) -> Iterator[Job]:
    cut = f"contour field=gyroid values={LEVEL}"
    large = save_result(scratch / "large.vtu", 96)
    yield Job("contour", large, [cut], ".vtp", lambda: contour(large), size_of("Area"))
    yield Job("clip", large, [f"clip field=gyroid value={LEVEL}"], ".vtu", lambda: clip(large), size_of("Volume"))
    wide = save_result(scratch / "wide.vtu", 64, 49)
    yield Job("one field of 50", wide, ["keep-fields fields=gyroid", cut], ".vtp", lambda: contour(wide), size_of("Area"))
    paths = [save_result(scratch / f"step_{step}.vtu", 40, 9, step / 40) for step in range(30)]
    steps = ["probe point={},{},{}".format(*PROBE), "statistics-over-time field=gyroid"]
    yield Job("a point's history", scratch / "step_*.vtu", steps, ".csv", lambda: follow_point(paths), lambda values: float(values.sum()))
    volume = meshes.save(meshes.gyroid_grid(512), scratch / "volume.vti")
    yield Job("32 layers of a volume", volume, ["sub-grid k=240,271"], ".vti", lambda: read_layers(volume), sum_of_squares)


def read_output(path: Path) -> Any:
    if path.suffix == ".csv":
        table: Any = np.genfromtxt(path, delimiter=",", names=True)
        return table["gyroid"]
    return vtk.vtkXMLGenericDataObjectReader(file_name=str(path))()


def race_command(vizlet: str, scratch: Path, job: Job) -> float:
    own, other = scratch / f"own{job.extension}", scratch / f"other{job.extension}"
    words = [word for step in job.steps for word in ("-f", *step.split())]

    def run_peer() -> None:
        result = job.peer()
        if job.extension == ".csv":
            np.savetxt(other, result, header="gyroid", comments="")
        else:
            compress(result, other, 1)

    ours, theirs = [], []
    for _ in range(ROUNDS):
        for path in (own, other):
            path.unlink(missing_ok=True)
        os.sync()
        theirs.append(seconds(run_peer))
        os.sync()
        ours.append(seconds(lambda: run(vizlet, "run", job.source, *words, "-o", own)))
    np.testing.assert_allclose(job.measure(read_output(own)), job.measure(read_output(other)), rtol=1e-4, err_msg=job.name)
    ratio = min(theirs) / min(ours)
    sizes = "" if job.extension == ".csv" else f"; the file has {own.stat().st_size / other.stat().st_size:.2f} of the size of VTK's"
    print(f"  {job.name:22}{1000 * min(ours):6.0f} ms, VTK {1000 * min(theirs):6.0f} ms, {ratio:4.1f}x{sizes}", flush=True)
    return ratio


def race_commands(vizlet: str, scratch: Path) -> None:
    print("whole commands")
    ratios = [race_command(vizlet, scratch, job) for job in list_jobs(scratch)]
    print(f"  geometric mean {geometric_mean(ratios):.1f}x, least {min(ratios):.1f}x")
