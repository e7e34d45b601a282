import os
import subprocess
import sys
import textwrap

import numpy as np
import pytest

import vizlet as vz
from vizlet import _native


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "share"))
    monkeypatch.setenv("PATH", os.path.dirname(_native.program) + os.pathsep + os.environ["PATH"])
    for name in ("VIZLET_PLUGIN_PATH", "DISPLAY", "WAYLAND_DISPLAY"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture
def command():
    """Runs `vizlet`, expects a status, and gives what it printed: on standard error, if it failed."""
    def run(*words, status=0):
        done = subprocess.run(["vizlet", *map(str, words)], capture_output=True, text=True)
        assert done.returncode == status, done.stderr
        return done.stdout if status == 0 else done.stderr

    return run


@pytest.fixture
def script():
    """Runs code in a new interpreter, and gives how that ended."""
    def run(code, *launcher):
        text = "import numpy as np, vizlet as vz\n" + textwrap.dedent(code)
        done = subprocess.run([*launcher, sys.executable, "-B", "-c", text], capture_output=True, text=True, timeout=300)
        assert done.returncode == 0, done.stderr
        return done

    return run


@pytest.fixture
def cube():
    """The unit cube in 4 x 4 x 4 cells, with the height `h` on its points and each cell's number."""
    height = np.mgrid[:5, :5, :5][2] / 4
    return vz.grid({"h": height}, {"number": np.arange(64).reshape(4, 4, 4)}, spacing=0.25)


@pytest.fixture
def run(cube, tmp_path):
    """`run.pvd`, in which `h` is the height times the time, at the times 1, 2, 4 and 8."""
    steps = ""
    for time in (1, 2, 4, 8):
        cube.with_fields(h=time * cube["h"]).write(f"step_{time}.vti")
        steps += f'<DataSet timestep="{time}" file="step_{time}.vti"/>'
    (tmp_path / "run.pvd").write_text(f'<VTKFile type="Collection"><Collection>{steps}</Collection></VTKFile>')
    return vz.read("run.pvd")


@pytest.fixture
def zoo():
    """A mesh with cells of many kinds, and fields of many types."""
    points = np.random.default_rng(1).random((27, 3))
    faces = [[0, 2, 1], [0, 1, 3], [1, 2, 3], [2, 0, 3]]
    cells = [
        ("tetra", [[0, 1, 2, 3]]), ("polyhedron", [faces, [[id + 4 for id in face] for face in faces]]), ("wedge", [range(6)]),
        ("polygon", [range(5), range(3, 9)]), ("hexahedron27", [range(27)]), ("VTK_LAGRANGE_TRIANGLE", [range(10)]), ("tetra", [[4, 5, 6, 7]]),
    ]
    numbers = {type: np.arange(27).astype(type) for type in "i1 u1 i2 u2 i4 u4 i8 u8 f4 f8".split()}
    tensor = points[:, :, None] * points[:, None, :]
    return vz.mesh(points, cells, {**numbers, "tensor": tensor}, {"number": np.arange(9), "odd": np.arange(9) % 2 == 1})
