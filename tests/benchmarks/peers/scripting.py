"""Races the Python package against PyVista, in one interpreter. `race.py` runs it."""

import json
import os
import subprocess
import sys
import warnings
from collections.abc import Callable
from pathlib import Path
from statistics import geometric_mean
from typing import Any

import meshes
import vtk
from timing import run, seconds

ROUNDS = 3
PLANE = {"origin": (47.6, 48, 48), "normal": (3, 2, 1)}
# Ours, and PyVista's.
JOBS: dict[str, tuple[Callable[[Any], Any], Callable[[Any], Any]]] = {
    "contour": (lambda data: data.contour("gyroid", values=[0.1]), lambda mesh: mesh.contour([0.1], scalars="gyroid")),
    "slice": (lambda data: data.slice(**PLANE), lambda mesh: mesh.slice(**PLANE)),
    "clip": (lambda data: data.clip("gyroid", value=0.1), lambda mesh: mesh.clip_scalar(scalars="gyroid", invert=False, value=0.1)),
    "threshold": (lambda data: data.threshold("gyroid", min=0.1, max=2), lambda mesh: mesh.threshold((0.1, 2), scalars="gyroid", all_scalars=True)),
    "gradient": (lambda data: data.gradient("gyroid"), lambda mesh: mesh.compute_derivative("gyroid")),
}


def time_on_copy(work: Callable[[Any], Any], make: Callable[[], Any]) -> tuple[float, int]:
    """The best time, each on new data so that nothing is cached, and the result's cells."""
    times, results = [], []
    for _ in range(ROUNDS):
        data = make()
        times.append(seconds(lambda: results.append(work(data))))
        cells = results.pop().n_cells
    return 1000 * min(times), cells


def time_import(module: str, packages: Path) -> float:
    environment = os.environ | {"PYTHONPATH": str(packages)}
    return 1000 * min(seconds(lambda: subprocess.run([sys.executable, "-c", "import " + module], env=environment, check=True)) for _ in range(5))


def time_call(vz: Any, vizlet: str, scratch: Path) -> None:
    """On data so small that the filter's own time is next to nothing."""
    small = vz.gyroid(size=4)
    small.write(scratch / "small.vti")
    run(vizlet, "run", scratch / "small.vti", "-f", "contour", "-o", scratch / "small.vtp", "--report", scratch / "report.json")
    own = json.loads((scratch / "report.json").read_text())["steps"][1]["milliseconds"]
    calls = sorted(1000 * seconds(lambda: small.contour("gyroid", values=[0.1])) for _ in range(1001))
    print(f"  a whole call on 27 cells: {calls[500]:.2f} ms in the median; the filter takes {own:.2f} ms in a new process")


def race_python(vizlet: str, scratch: Path) -> None:
    packages = Path(vizlet).parents[1] / "python"
    sys.path.insert(0, str(packages))
    import pyvista

    import vizlet as vz

    warnings.simplefilter("ignore", vz.Note)
    mesh = pyvista.wrap(meshes.tetrahedra())
    default = subprocess.check_output(
        [sys.executable, "-c", "import pyvista, vtk; print(vtk.vtkSMPTools.GetBackend())"],
        env={name: value for name, value in os.environ.items() if name != "VTK_SMP_BACKEND_IN_USE"},
        text=True,
    ).strip()
    print(f"python, PyVista {pyvista.__version__}, {mesh.n_cells / 1e6:.1f} M tetrahedra; its default threading is {default}")
    vtk.vtkmFilterOverrides.SetEnabled(False)
    ratios = []
    for name, (ours, theirs) in JOBS.items():
        peers = []
        for backend in (default, "TBB"):
            vtk.vtkSMPTools.SetBackend(backend)
            peers.append(time_on_copy(theirs, mesh.copy))
        peer, cells = min(peers)
        alone, own_cells = time_on_copy(ours, lambda: vz.from_vtk(mesh))
        both_ways, _ = time_on_copy(lambda given: ours(vz.from_vtk(given)).to_pyvista(), mesh.copy)
        assert cells / 3 < own_cells < cells * 3, f"{name} gives {own_cells} cells, and PyVista {cells}"
        ratios.append((peer / alone, peer / both_ways))
        print(
            f"  {name:10}{alone:7.1f} ms, from and to PyVista {both_ways:7.1f} ms;"
            f" PyVista {peers[0][0]:7.1f} ms, on all threads {peers[1][0]:7.1f} ms;"
            f" {ratios[-1][0]:.1f}x and {ratios[-1][1]:.1f}x",
            flush=True,
        )
    print("  geometric means " + " and ".join(f"{geometric_mean(column):.1f}x" for column in zip(*ratios)))
    time_call(vz, vizlet, scratch)
    print(f"  import, with the interpreter's start: {time_import('vizlet', packages):.0f} ms, PyVista {time_import('pyvista', packages):.0f} ms")
