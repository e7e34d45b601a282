"""OpenFOAM, EnSight Gold and Tecplot files of one cube of hexahedra, with a scalar and a vector."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any, BinaryIO

import meshio
import numpy as np
import vtk
from formats import Case
from numpy.typing import NDArray

Array = NDArray[Any]


class Cube:
    def __init__(self, size: int) -> None:
        axis = np.sqrt(np.linspace(1, 2, size + 1))
        self.points = np.stack(np.meshgrid(axis, axis, axis, indexing="ij"), -1).reshape(-1, 3)
        self.nodes = np.arange(len(self.points), dtype=np.int32).reshape((size + 1,) * 3)
        self.numbers = np.arange(size**3, dtype=np.int32).reshape((size,) * 3)
        self.cells = np.hstack([self.squares(2, slice(0, -1)), self.squares(2, slice(1, None))])
        self.vectors = np.sin(self.points[self.cells[:, 0]])

    def squares(self, axis: int, layers: slice) -> Array:
        """The faces across an axis in these layers of nodes, with their normals along it."""
        nodes = self.nodes.transpose((axis + 1) % 3, (axis + 2) % 3, axis)[..., layers]
        faces: Array = np.stack([nodes[:-1, :-1], nodes[1:, :-1], nodes[1:, 1:], nodes[:-1, 1:]], -1).reshape(-1, 4)
        return faces

    def behind(self, axis: int, layers: slice) -> Array:
        return self.numbers.transpose((axis + 1) % 3, (axis + 2) % 3, axis)[..., layers].ravel()


def write_rows(file: BinaryIO, rows: Array, form: str) -> None:
    for chunk in np.array_split(rows, len(rows) // 50_000 + 1):
        file.write((form * len(chunk) % tuple(chunk.ravel().tolist())).encode())


def write_foam(cube: Cube, folder: Path, binary: bool) -> Path:
    def write(name: str, kind: str, *parts: str | tuple[Array, str]) -> None:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        with (folder / name).open("wb") as file:
            form = "binary" if binary else "ascii"
            file.write(f"FoamFile {{ version 2.0; format {form}; class {kind}; object {Path(name).name}; }}\n".encode())
            for part in parts:
                if isinstance(part, str):
                    file.write(part.encode())
                    continue
                file.write(f"\n{len(part[0])}\n(".encode())
                if binary:
                    file.write(part[0].tobytes())
                else:
                    write_rows(file, *part)
                file.write(b")\n")

    first, inner, last = slice(0, 1), slice(1, -1), slice(-1, None)
    faces = np.vstack(
        [cube.squares(axis, layers) for layers in (inner, last) for axis in range(3)]
        + [cube.squares(axis, first)[:, ::-1] for axis in range(3)]
    )
    owners = np.hstack([cube.behind(axis, layers) for layers in (slice(0, -1), last, first) for axis in range(3)])
    neighbours = np.hstack([cube.behind(axis, slice(1, None)) for axis in range(3)])
    # OpenFOAM sorts the inner faces by their cells.
    order = np.lexsort((neighbours, owners[: len(neighbours)]))
    faces[: len(order)], owners[: len(order)], neighbours = faces[order], owners[order], neighbours[order]
    vector, label, mesh = "(%g %g %g)\n", "%d\n", "constant/polyMesh/"
    write(mesh + "points", "vectorField", (cube.points, vector))
    if binary:
        offsets = np.arange(0, faces.size + 1, 4, dtype=np.int32)
        write(mesh + "faces", "faceCompactList", (offsets, label), (faces.ravel(), label))
    else:
        write(mesh + "faces", "faceList", (faces, "4(%d %d %d %d)\n"))
    write(mesh + "owner", "labelList", (owners, label))
    write(mesh + "neighbour", "labelList", (neighbours, label))
    patch = f"1(walls {{ type wall; startFace {len(neighbours)}; nFaces {len(faces) - len(neighbours)}; }})\n"
    write(mesh + "boundary", "polyBoundaryMesh", patch)
    for name, kind, values, form in (("U", "vector", cube.vectors, vector), ("p", "scalar", cube.vectors[:, 0], "%g\n")):
        start = f"dimensions [0 0 0 0 0 0 0]; internalField nonuniform List<{kind}>"
        end = "; boundaryField { walls { type zeroGradient; } }\n"
        write(f"1/{name}", f"vol{kind.title()}Field", start, (values, form), end)
    (folder / "cube.foam").touch()
    return folder / "cube.foam"


def write_ensight(cube: Cube, folder: Path, binary: bool) -> Path:
    def write(name: str, *items: str | Array) -> None:
        with (folder / name).open("wb") as file:
            for item in items:
                if isinstance(item, str):
                    file.write(item.encode().ljust(80, b"\0") if binary else item.encode() + b"\n")
                elif binary:
                    file.write(item.astype(np.float32 if item.dtype.kind == "f" else np.int32).tobytes())
                else:
                    write_rows(file, item, ("%12.5e" if item.dtype.kind == "f" else "%10d" * item[0].size) + "\n")

    folder.mkdir(exist_ok=True)
    one = np.array([1])
    head = ["C Binary"] * binary + ["a", "b", "node id off", "element id off", "part"]
    nodes = (one * len(cube.points), cube.points.T.ravel())
    write("geometry", *head, one, "cube", "coordinates", *nodes, "hexa8", one * len(cube.cells), cube.cells + 1)
    write("U", "U", "part", one, "hexa8", cube.vectors.T.ravel())
    write("p", "p", "part", one, "hexa8", cube.vectors[:, 0])
    variables = "vector per element: U U\nscalar per element: p p\n"
    (folder / "cube.case").write_text(f"FORMAT\ntype: ensight gold\nGEOMETRY\nmodel: geometry\nVARIABLE\n{variables}")
    return folder / "cube.case"


def write_tecplot(cube: Cube, path: Path) -> Path:
    with path.open("wb") as file:
        counts = f"N={len(cube.points)}, E={len(cube.cells)}"
        file.write(f'VARIABLES = "X", "Y", "Z", "U", "V", "W", "p"\nZONE {counts}, F=FEPOINT, ET=BRICK\n'.encode())
        write_rows(file, np.hstack([cube.points, np.sin(cube.points), cube.points[:, :1]]), "%.6e " * 7 + "\n")
        write_rows(file, cube.cells + 1, "%d " * 8 + "\n")
    return path


def read_foam(path: Path) -> object:
    reader = vtk.vtkOpenFOAMReader()
    reader.SetFileName(str(path))
    reader.CreateCellToPointOff()
    reader.UpdateInformation()
    reader.EnableAllPatchArrays()
    reader.Update()
    return reader.GetOutput()


def read_ensight(path: Path) -> object:
    reader = vtk.vtkGenericEnSightReader()
    reader.SetCaseFileName(str(path))
    reader.Update()
    return reader.GetOutput()


def read_tecplot(path: Path) -> object:
    reader = vtk.vtkTecplotReader()
    reader.SetFileName(str(path))
    reader.Update()
    return reader.GetOutput()


def cases(scratch: Path, size: int = 100) -> Iterator[Case]:
    cube = Cube(size)
    for binary, form in ((True, "binary"), (False, "ASCII")):
        path = write_foam(cube, scratch / f"foam-{form}", binary)
        yield Case(f"OpenFOAM, {form}", path, {"VTK": partial(read_foam, path)})
        path = write_ensight(cube, scratch / f"ensight-{form}", binary)
        yield Case(f"EnSight Gold, {form}", path, {"VTK": partial(read_ensight, path)})
    path = write_tecplot(cube, scratch / "cube.tec")
    yield Case("Tecplot ASCII", path, {"VTK": partial(read_tecplot, path), "meshio": partial(meshio.read, path)})
