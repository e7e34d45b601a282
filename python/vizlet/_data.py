"""A mesh with its fields, a tree of such blocks, or a table."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from itertools import accumulate
from typing import Any

import numpy as np

from . import _native, _pictures, _summary
from ._arrays import Array, as_arrays, as_points, frozen, view
from ._cells import Cells, join_cells, lend_cells
from ._errors import Error, Loss, MissingKey, tell
from ._fields import Fields, add_fields, get_dimensions
from ._graph import Node, Origin, Path, Runner
from ._native import Place
from ._registry import DataFilters


class Data(DataFilters):
    """A mesh with its fields, a tree of such blocks, or a table. It never changes: each filter is a method that gives new data.

    Its arrays are read-only NumPy views. Where there are several blocks, an array has the values of one block after another.
    """

    def __init__(self, tree: _native.Tree, time: float | None = None, origin: Origin = Origin()) -> None:
        if not isinstance(tree, _native.Tree):
            raise Error("data comes from vz.read, vz.mesh, vz.grid, vz.table or vz.from_vtk")
        self._tree, self._time, self._origin = tree, time, origin
        #: In a Python filter, the fields that its parameters name, moved to where it wants them.
        self._chosen: dict[str, _native.Field] = {}

    def _make_node(self) -> Node:
        times = [] if self._time is None else [self._time]
        return Node(source=_native.Source(self._tree, times), times=tuple(times), origin=self._origin)

    def _with_leaves(self, leaves: list[_native.Mesh], replaced: Mapping[str, Any] = {}) -> "Data":
        changed = Data(self._tree.with_leaves(leaves), self._time, self._origin)
        changed._chosen = {name: field for name, field in self._chosen.items() if name not in replaced}
        return changed

    @cached_property
    def _leaves(self) -> list[_native.Mesh]:
        return self._tree.leaves()

    @cached_property
    def _meshes(self) -> list[_native.Mesh]:
        return [leaf for leaf in self._leaves if leaf.n_points > 0]

    @property
    def kind(self) -> str:
        """Such as "unstructured grid", "uniform grid", "table" or "blocks"."""
        return self._leaves[0].kind if self._tree.leaf else "blocks"

    @property
    def time(self) -> float | None:
        """The time of the step that this is, if it has one."""
        return self._time

    @property
    def n_points(self) -> int:
        return sum(leaf.n_points for leaf in self._leaves)

    @property
    def n_cells(self) -> int:
        return sum(leaf.n_cells for leaf in self._leaves)

    @property
    def dimensions(self) -> tuple[int, ...] | None:
        """A grid's points along x, y and z. `grid[name].reshape(grid.dimensions, order="F")` is indexed `[x, y, z]`."""
        return get_dimensions(self._leaves[0]) if len(self._leaves) == 1 else None

    @property
    def bounds(self) -> Array:
        """The least and the greatest x, then those of y and of z. They are NaN if there are no points."""
        bounds = self._tree.bounds()
        return frozen(np.array(bounds) if bounds[0] <= bounds[1] else np.full(6, np.nan))

    @property
    def points(self) -> Array:
        """A row of x, y and z for each point."""
        return self._points.view()

    @cached_property
    def _points(self) -> Array:
        parts = [np.asarray(leaf.points()) for leaf in self._meshes]
        return parts[0] if len(parts) == 1 else frozen(np.concatenate(parts) if parts else np.zeros((0, 3)))

    @cached_property
    def cells(self) -> Cells:
        """The cells' point ids by type, as in `cells["tetra"]`."""
        return join_cells([lend_cells(leaf) for leaf in self._meshes], accumulate((leaf.n_points for leaf in self._meshes), initial=0))

    @cached_property
    def point_fields(self) -> Fields:
        return Fields(self._leaves, Place.points)

    @cached_property
    def cell_fields(self) -> Fields:
        return Fields(self._leaves, Place.cells)

    @cached_property
    def whole_fields(self) -> Fields:
        """A table's columns, and the fields that belong to neither points nor cells."""
        return Fields(self._leaves, Place.whole, self._tree.fields)

    @cached_property
    def blocks(self) -> "Blocks":
        """The blocks at the top, by name or number; a path such as `"boundary/inlet"` goes deeper. A single mesh has none."""
        return Blocks(self)

    def keys(self) -> list[str]:
        """The names of all the fields."""
        return list(dict.fromkeys([*self.point_fields, *self.cell_fields, *self.whole_fields]))

    def __iter__(self) -> Iterator[str]:
        return iter(self.keys())

    def __getitem__(self, name: str) -> Array:
        """A field or a column. A point field comes before a cell field of the same name."""
        if not isinstance(name, str):
            raise MissingKey(f"data takes a field's name, not {name!r}; for a block, write data.blocks[0]")
        if name in self._chosen:
            return view(self._chosen[name])
        for fields in (self.point_fields, self.cell_fields, self.whole_fields):
            if name in fields:
                return fields[name]
        where = f" in {self._tree.name}" if self._tree.name else ""
        raise MissingKey(f'no field "{name}"{where}; {_native.suggest(name, self.keys(), "fields")}')

    def __setitem__(self, name: str, values: Any) -> None:
        raise Error(f"data never changes; write data = data.with_fields({{{name!r}: values}})")

    def _with_fields(self, place: Place, fields: Mapping[str, Any], named: dict[str, Any]) -> "Data":
        if not isinstance(fields, Mapping):
            raise Error('name each field, as in with_fields(speed=values) or with_fields({"speed": values})')
        usual = next((field.place for field in self._chosen.values()), Place.any)
        arrays = as_arrays({**fields, **named})
        return self._with_leaves(add_fields(self._leaves, arrays, place, usual), arrays)

    def with_fields(self, fields: Mapping[str, Any] = {}, /, **named: Any) -> "Data":
        """New data with copies of these arrays. Each goes to the points, the cells or a table's rows, by its length."""
        return self._with_fields(Place.any, fields, named)

    def with_point_fields(self, fields: Mapping[str, Any] = {}, /, **named: Any) -> "Data":
        """`with_fields` for the points."""
        return self._with_fields(Place.points, fields, named)

    def with_cell_fields(self, fields: Mapping[str, Any] = {}, /, **named: Any) -> "Data":
        """`with_fields` for the cells."""
        return self._with_fields(Place.cells, fields, named)

    def with_points(self, points: Any) -> "Data":
        """New data with its points moved to a copy of these. The fields stay as they are."""
        moved = as_points(points)
        if len(moved) != self.n_points:
            raise Error(f"{len(moved)} points were given, but the data has {self.n_points}")
        ends = accumulate(leaf.n_points for leaf in self._leaves)
        leaves = [leaf.with_points(moved[end - leaf.n_points:end]) if leaf.n_points else leaf for leaf, end in zip(self._leaves, ends)]
        return self._with_leaves(leaves)

    def write(
        self, path: Path, *, ascii: bool = False, compress: str | None = None, legacy_version: str | None = None, strict: bool = False
    ) -> None:
        """Writes in the format of the extension, as `vizlet run -o` does.

        What the format cannot keep is a `vz.Loss` warning, or with `strict` an error. `compress` is "none", "zlib", "lz4" or "lzma",
        and `legacy_version` is "4.2" or "5.1".
        """
        tell(Runner(self._make_node()).write(path, ascii, compress, legacy_version, strict), Loss)

    def render(self, path: Path, **options: Any) -> None:
        """Saves a picture (.png) or a table's chart (.svg or .png), with no display.

        The options are those of `vizlet render`: color="U", map="turbo", range=(0, 1), bands=8, view="+z", size=(800, 600) and
        background="white".
        """
        _pictures.render(self, path, options)

    def show(self) -> None:
        """Opens the window, and waits until it is closed. A notebook without a display shows a picture."""
        _pictures.show(self)

    def to_vtk(self) -> Any:
        """A copy as an object of the user's own VTK."""
        from ._vtk import to_vtk

        return to_vtk(self._tree)

    def to_pyvista(self) -> Any:
        """A copy as one of PyVista's objects."""
        from ._vtk import to_pyvista

        return to_pyvista(self._tree)

    def to_meshio(self) -> Any:
        """A copy as a `meshio.Mesh`, in which blocks are cell sets."""
        from ._meshio import to_meshio

        return to_meshio(self)

    def to_pandas(self, rows: str | None = None) -> Any:
        """A copy as a `DataFrame`: a table's rows, or a mesh's "points" or "cells". A vector has a column for each component."""
        from ._frames import to_pandas

        return to_pandas(self, rows)

    def __repr__(self) -> str:
        return _summary.as_text(self)

    def _repr_html_(self) -> str:
        return _summary.as_html(self)


class Blocks(Mapping[str, Data]):
    """A block whose name is missing or taken is listed under its number."""

    def __init__(self, group: Data) -> None:
        self._listed = [Data(block, group._time, group._origin) for block in group._tree.blocks]
        names = [block._tree.name for block in self._listed]
        taken = set(names)
        self._named: dict[str, Data] = {}
        for number, (name, block) in enumerate(zip(names, self._listed)):
            if not name or name in self._named:
                name = str(number) if str(number) not in taken else f"#{number}"
            self._named[name] = block

    def __iter__(self) -> Iterator[str]:
        return iter(self._named)

    def __len__(self) -> int:
        return len(self._named)

    def __getitem__(self, name: str | int) -> Data:
        if isinstance(name, (int, np.integer)) and -len(self) <= name < len(self):
            return self._listed[name]
        if name in self._named:
            return self._named[str(name)]
        first, _, rest = str(name).partition("/")
        if rest and first in self._named:
            return self._named[first].blocks[rest]
        raise MissingKey(f'no block "{name}"; {_native.suggest(str(name), list(self), "blocks")}')

    def __repr__(self) -> str:
        return f"<Blocks: {', '.join(self)}>"
