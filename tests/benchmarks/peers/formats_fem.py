"""Gmsh, CalculiX and Abaqus files of a million tetrahedra. Neither VTK nor meshio reads .frd, so that is raced against
meshio's reading of the same mesh as a deck."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

import meshio
import numpy as np

from formats import Case


def make_mesh(side: int) -> tuple[Any, Any]:
    """A box of cubes, each cut into six along its diagonal."""
    points = np.indices((side + 1,) * 3).reshape(3, -1).T / side
    x, y, z = (side + 1) ** 2, side + 1, 1
    corners = np.indices((side,) * 3).reshape(3, -1).T @ [x, y, z]
    paths = [[0, a, a + b, x + y + z] for a, b in [(x, y), (y, z), (z, x), (y, x), (z, y), (x, z)]]
    return points, (corners[:, None, None] + np.array(paths)).reshape(-1, 4)


def write_frd(path: Path, points: Any, cells: Any) -> None:
    nodes = "".join(" -1%10d%12.5E%12.5E%12.5E\n" % (i, *at) for i, at in enumerate(points.tolist(), 1))
    with path.open("w") as file:
        file.write(f"    1C\n    2C{len(points):30}{1:38}\n{nodes} -3\n    3C{len(cells):30}{1:38}\n")
        layout = " -1%10d    3    0    1\n -2%10d%10d%10d%10d\n"
        file.writelines(layout % (i, *own) for i, own in enumerate((cells + 1).tolist(), 1))
        file.write(f" -3\n  100CL  101 1.00000E+00{len(points):12}{0:22}{1:5}{1:12}\n -4  DISP        3    1\n")
        file.writelines(f" -5  D{axis}          1    2{axis:5}    0\n" for axis in (1, 2, 3))
        file.write(f"{nodes} -3\n 9999\n")


def cases(scratch: Path, side: int = 55) -> Iterator[Case]:
    points, cells = make_mesh(side)
    ones = [np.ones(len(cells), int)]
    mesh = meshio.Mesh(points, [("tetra", cells)], cell_data={"gmsh:physical": ones, "gmsh:geometrical": ones})
    for version in ("2.2", "4.1"):
        for encoding in ("ASCII", "binary"):
            path = scratch / f"{version}-{encoding}.msh"
            meshio.gmsh.write(path, mesh, fmt_version=version, binary=encoding == "binary")
            yield Case(f"Gmsh {version}, {encoding}", path, {"meshio": partial(meshio.read, path, "gmsh")})
    deck = scratch / "mesh.inp"
    meshio.write(deck, mesh)
    yield Case("Abaqus .inp", deck, {"meshio": partial(meshio.read, deck)})
    write_frd(scratch / "results.frd", points, cells)
    yield Case("CalculiX .frd", scratch / "results.frd", {"meshio (.inp)": partial(meshio.read, deck)})
