"""Races Vizlet against current VTK and Viskores. `./dev race` runs it in an environment that has both.

Arguments: the `vizlet` program, then optionally `contour`, `calculator`, `slider` or `rebuild` to run only that.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

os.environ["VTK_SMP_BACKEND_IN_USE"] = "TBB"
os.environ["CCACHE_DISABLE"] = "1"

import numpy as np  # noqa: E402
import vtk  # noqa: E402
from calculating import race_calculator  # noqa: E402
from vtk.util.numpy_support import numpy_to_vtk  # noqa: E402

VIZLET = sys.argv[1]
ROUNDS = 5
MEBIBYTE = 1 << 20


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def run(*words: object) -> None:
    subprocess.run([str(word) for word in words], check=True, capture_output=True)


def peak_mebibytes(scratch: Path, *words: object) -> float:
    """Measured by a small parent: a child of this large process would inherit its peak."""
    run("/usr/bin/time", "-f", "%M", "-o", scratch / "peak", *words)
    return int((scratch / "peak").read_text()) / 1024


def gyroid_grid(side: int) -> Any:
    z, y, x = np.ix_(*[np.linspace(0, 8 * np.pi, side, dtype="f4")] * 3)
    field = numpy_to_vtk((np.sin(x) * np.cos(y) + np.sin(y) * np.cos(z) + np.sin(z) * np.cos(x)).ravel(), deep=True)
    field.SetName("gyroid")
    grid = vtk.vtkImageData(dimensions=(side,) * 3)
    grid.GetPointData().SetScalars(field)
    return grid


def save(data: Any, writer: Any, path: Path) -> Path:
    writer.SetInputData(data)
    writer.SetFileName(str(path))
    writer.SetCompressorTypeToNone()
    writer.EncodeAppendedDataOff()
    writer.Write()
    return path


def race_contour(name: str, data: Any, path: Path, make_peer: Callable[[], Any]) -> None:
    report, output = path.with_suffix(".json"), path.with_suffix(".vtp")
    command = [VIZLET, "run", path, "-f", "contour", "values=0.1", "-o", output, "--compress", "none"]
    ours, theirs = [], []
    for _ in range(ROUNDS):
        peer, fresh = make_peer(), data.NewInstance()
        fresh.DeepCopy(data)
        peer.SetInputData(fresh)
        peer.SetValue(0, 0.1)
        theirs.append(1000 * seconds(peer.Update))
        run(*command, "--report", report)
        ours.append(json.loads(report.read_text())["steps"][1]["milliseconds"])
    print(f"contour, {name}: {min(ours):.1f} ms, VTK {min(theirs):.1f} ms, {min(theirs) / min(ours):.1f}x")
    peak = peak_mebibytes(path.parent, *command) - peak_mebibytes(path.parent, VIZLET, "filters")
    sizes = [file.stat().st_size / MEBIBYTE for file in (path, output)]
    print(f"  peak {peak:.0f} MiB above idle, for {sizes[0]:.0f} MiB in and {sizes[1]:.0f} MiB out")


def contour(scratch: Path) -> None:
    grid = gyroid_grid(256)
    path = save(grid, vtk.vtkXMLImageDataWriter(), scratch / "grid.vti")
    race_contour("256^3 grid", grid, path, lambda: vtk.vtkFlyingEdges3D(compute_normals=False))
    cells = vtk.vtkDataSetTriangleFilter()(gyroid_grid(96))
    path = save(cells, vtk.vtkXMLUnstructuredGridWriter(), scratch / "cells.vtu")
    name = f"{cells.GetNumberOfCells() / 1e6:.1f} M tetrahedra"
    race_contour(name, cells, path, vtk.vtkContour3DLinearGrid)


def calculator(scratch: Path) -> None:
    grid = gyroid_grid(160)
    race_calculator(VIZLET, grid, save(grid, vtk.vtkXMLImageDataWriter(), scratch / "grid.vti"))


def slider(_: Path) -> None:
    benchmark = Path(VIZLET).parents[1] / "tests/bin/window_benchmark"
    if not benchmark.exists():
        print("slider: left out, since `./dev bench` has not built its program")
        return
    peer = vtk.vtkFlyingEdges3D(compute_normals=False)
    peer.SetInputData(gyroid_grid(256))
    theirs = []
    for move in range(21):
        peer.SetValue(0, -0.135 + 0.015 * move)
        theirs.append(1000 * seconds(peer.Update))
    median = sorted(theirs)[len(theirs) // 2]
    printed = subprocess.check_output(["xvfb-run", "-a", benchmark, "--benchmark_filter=Slider", "--benchmark_format=json"])
    for ours in json.loads(printed)["benchmarks"]:
        name, time_ms = ours["name"].split("/")[1], ours["median_ms"]
        print(f"slider, {name}, medians: {time_ms:.1f} ms, VTK {median:.1f} ms, {time_ms / median:.2f} of its time")
        print(f"  {ours['filter_ms']:.1f} ms of that in the filter; the longest stall was {ours['stall_ms']:.0f} ms")


def rebuild(scratch: Path) -> None:
    folder = scratch / "ripple"
    run(VIZLET, "plugin", "new", folder)
    first = seconds(lambda: run(VIZLET, "plugin", "build", folder))
    source = folder / "plugin.cpp"
    headers = next((Path(sys.prefix) / "include").glob("viskores-*"))
    includes = [headers, *(headers / "viskores/thirdparty" / path for path in ("diy/viskoresdiy/include", "lcl/viskoreslcl", "optionparser"))]
    peer = ["c++", "-std=c++17", "-O3", "-DNDEBUG", "-fopenmp", "-fPIC", *(f"-I{path}" for path in includes)]
    ours, theirs = [], []
    for _ in range(ROUNDS):
        source.write_text(source.read_text().replace("Factor * value", "1 + Factor * value"))
        ours.append(seconds(lambda: run(VIZLET, "plugin", "build", folder)))
        theirs.append(seconds(lambda: run(*peer, "-c", Path(__file__).with_name("ViskoresScale.cpp"), "-o", scratch / "peer.o")))
    print(f"rebuild: {min(ours):.2f} s, Viskores {min(theirs):.2f} s, {min(theirs) / min(ours):.1f}x; first build {first:.1f} s")


if __name__ == "__main__":
    print(f"VTK {vtk.vtkVersion.GetVTKVersion()}, {os.cpu_count()} threads, best of {ROUNDS}")
    with tempfile.TemporaryDirectory() as temporary:
        for job in (contour, calculator, slider, rebuild):
            if job.__name__ in sys.argv[2:] or not sys.argv[2:]:
                job(Path(temporary))
