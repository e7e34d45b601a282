"""Cells by meshio's names for their types, and as VTK's three arrays."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any

import numpy as np

from . import _native
from ._arrays import Array, as_ids, frozen, make_offsets
from ._errors import Error, MissingKey

POLYHEDRON = 42
_SHAPES = ("CURVE", "TRIANGLE", "QUADRILATERAL", "TETRAHEDRON", "HEXAHEDRON", "WEDGE", "PYRAMID")
_LINEAR = "empty vertex poly_vertex line poly_line triangle triangle_strip polygon pixel quad tetra voxel hexahedron wedge pyramid"
_CURVED = "line3 triangle6 quad8 tetra10 hexahedron20 wedge15 pyramid13 quad9 hexahedron27 quad6 wedge12 wedge18 hexahedron24 triangle7 line4"

#: By VTK's type id.
NAMES = {
    **dict(enumerate([*_LINEAR.split(), "penta_prism", "hexa_prism"])),
    **dict(enumerate([*_CURVED.split(), "quadratic_polygon", "pyramid19"], 21)),
    41: "convex_point_set",
    POLYHEDRON: "polyhedron",
    **dict(enumerate([f"VTK_{basis}_{shape}" for basis in ("LAGRANGE", "BEZIER") for shape in _SHAPES], 68)),
}
TYPES = {name: type for type, name in NAMES.items()}


class Cells(Mapping[str, Any]):
    """The point ids of the cells, by type: `cells["tetra"]` has a row of four for each tetrahedron.

    Cells of one type but several sizes are a tuple of arrays, and a polyhedron is a tuple of its faces. `types`, `offsets` and
    `connectivity` have all the cells in their own order, which is that of the cell fields.
    """

    def __init__(self, types: Array, offsets: Array, connectivity: Array, faces: Sequence[Array] = ()) -> None:
        self._arrays = types, offsets, connectivity
        #: Where each cell's faces start, where each face's points start, and those points. Empty without polyhedra.
        self._faces = faces

    @property
    def types(self) -> Array:
        """VTK's type id of each cell."""
        return self._arrays[0].view()

    @property
    def offsets(self) -> Array:
        """Where each cell starts in `connectivity`, and then its length."""
        return self._arrays[1].view()

    @property
    def connectivity(self) -> Array:
        """The point ids of one cell after another."""
        return self._arrays[2].view()

    @cached_property
    def _names(self) -> list[str]:
        present = np.flatnonzero(np.bincount(self.types))
        return [NAMES[type] for type in sorted(present, key=lambda type: int(np.argmax(self.types == type)))]

    def __iter__(self) -> Iterator[str]:
        return iter(self._names)

    def __len__(self) -> int:
        return len(self._names)

    def __contains__(self, name: object) -> bool:
        return name in self._names

    def __getitem__(self, name: str) -> Any:
        if name not in self._names:
            raise MissingKey(f'no cells of the type "{name}"; {_native.suggest(str(name), self._names, "types")}')
        return self.select(np.flatnonzero(self.types == TYPES[name]))

    def __repr__(self) -> str:
        return "<Cells: " + ", ".join(f"{np.count_nonzero(self.types == TYPES[name])} {name}" for name in self) + ">"

    def select(self, cells: Array) -> Any:
        """The point ids of some cells of one type, which are given by their rising indices."""
        if self.types[cells[0]] == POLYHEDRON:
            firsts, starts, corners = self._faces
            return tuple(tuple(corners[starts[face]:starts[face + 1]] for face in range(firsts[cell], firsts[cell + 1])) for cell in cells)
        begins, ends = self.offsets[cells], self.offsets[cells + 1]
        size = ends[0] - begins[0]
        if (ends - begins != size).any():
            return tuple(self.connectivity[begin:end] for begin, end in zip(begins, ends))
        if cells[-1] - cells[0] == len(cells) - 1:
            return self.connectivity[begins[0]:ends[-1]].reshape(len(cells), size)
        return frozen(self.connectivity[begins[:, None] + np.arange(size)])


def lend_cells(mesh: _native.Mesh) -> Cells:
    types, (offsets, connectivity) = mesh.cells()
    return Cells(np.asarray(types), np.asarray(offsets), np.asarray(connectivity), [np.asarray(part) for part in mesh.faces()])


def make_mesh(points: Array, cells: Cells) -> _native.Mesh:
    return _native.Mesh.unstructured(points, cells.types, (cells.offsets, cells.connectivity), cells._faces)


def join_cells(parts: Sequence[Cells], shifts: Iterable[int]) -> Cells:
    """One part after another, each with its shift added to its point ids."""
    shifts = list(shifts)
    if len(parts) == 1 and shifts[0] == 0:
        return parts[0]

    def join(arrays: Iterable[Array], type: str = "i8") -> Array:
        return frozen(np.concatenate([np.zeros(0, type), *arrays]))

    def join_lists(offsets: Iterable[Array]) -> Array:
        return frozen(make_offsets(join(map(np.diff, offsets))))

    def join_ids(ids: Iterable[Array]) -> Array:
        return join(own.astype(np.int64) + shift for own, shift in zip(ids, shifts))

    faces: Sequence[Array] = ()
    if any(part._faces for part in parts):
        firsts, starts, corners = zip(*(part._faces or (np.zeros_like(part.offsets), np.zeros(1, int), np.zeros(0, int)) for part in parts))
        faces = join_lists(firsts), join_lists(starts), join_ids(corners)
    types, offsets, connectivity = ([part._arrays[index] for part in parts] for index in range(3))
    return Cells(join(types, "u1"), join_lists(offsets), join_ids(connectivity), faces)


def _pack(lists: Iterable[Any], what: str) -> tuple[Array, Array]:
    rows = [as_ids(row, what) for row in lists]
    if any(row.ndim != 1 for row in rows):
        raise Error(f"{what} needs one list of point ids for each")
    return make_offsets([len(row) for row in rows]), np.concatenate([np.zeros(0, np.int64), *rows])


def parse_cells(name: object, ids: Any) -> Cells:
    """The cells of one type, as `Cells` gives them."""
    name = str(name)
    # meshio puts the number of points after these.
    type = TYPES.get(name.rstrip("0123456789") if name.startswith(("polygon", "polyhedron")) else name)
    if type is None:
        raise Error(f'no cell type "{name}"; {_native.suggest(name, list(TYPES), "types")}')
    what = f'the array of "{name}" cells'
    size = _native.count_cell_points(type)
    faces: Sequence[Array] = ()
    try:
        if type == POLYHEDRON:
            firsts = make_offsets([len(cell) for cell in ids])
            starts, corners = _pack((face for cell in ids for face in cell), what)
            faces = (firsts, starts, corners) if len(ids) > 0 else ()
            offsets, connectivity = _pack((np.unique(corners[begin:end]) for begin, end in zip(starts[firsts], starts[firsts[1:]])), what)
        elif size is None and not (isinstance(ids, np.ndarray) and ids.ndim == 2):
            offsets, connectivity = _pack(ids, what)
        else:
            rows = as_ids(ids, what)
            if rows.shape != (0,) and (rows.ndim != 2 or size not in (None, rows.shape[1])):
                raise Error(f"{what} needs the shape (n, {size}), but has {rows.shape}")
            offsets, connectivity = np.arange(len(rows) + 1) * rows.shape[-1], rows.ravel()
    except TypeError as error:
        raise Error(f"{what} is not a list of cells: {error}") from None
    return Cells(np.full(len(offsets) - 1, type, np.uint8), offsets, connectivity, faces)
