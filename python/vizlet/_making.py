"""Makes data from arrays. Each array is copied, and each mesh is validated."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

from ._arrays import Array, as_arrays, as_numbers, as_points, make_field
from ._cells import Cells, join_cells, make_mesh, parse_cells
from ._data import Data
from ._errors import Error
from ._fields import add_fields, flatten_grid
from ._native import Mesh, Place, Tree

Arrays = Mapping[str, Any]


def _finish(leaf: Mesh, on_points: dict[str, Array], on_cells: dict[str, Array]) -> Data:
    leaves = add_fields([leaf], on_points, Place.points)
    return Data(Tree(add_fields(leaves, on_cells, Place.cells)[0]))


def _as_triple(values: Any, name: str, rest: float) -> list[float]:
    numbers = as_numbers(values, name).astype(float)
    if numbers.shape not in ((), (2,), (3,)) or not np.isfinite(numbers).all():
        raise Error(f"{name} needs three finite numbers, but is {values!r}")
    return [float(numbers)] * 3 if numbers.ndim == 0 else [*numbers, rest][:3]


def grid(point_fields: Arrays | None = None, cell_fields: Arrays | None = None, origin: Any = (0, 0, 0), spacing: Any = (1, 1, 1)) -> Data:
    """A uniform grid from arrays that are indexed `[x, y, z]`, or `[x, y]` for a plane. Further axes are a field's components."""
    on_points, on_cells = as_arrays(point_fields), as_arrays(cell_fields)
    axes = min((min(array.ndim, 3) for array in (*on_points.values(), *on_cells.values())), default=0)
    if axes == 0:
        raise Error("a grid takes its size from its fields, which must be arrays that are indexed [x, y, z]")
    shape = next(iter(on_points.values())).shape[:axes] if on_points else tuple(size + 1 for size in next(iter(on_cells.values())).shape[:axes])
    for arrays, wanted, place in ((on_points, shape, "points"), (on_cells, tuple(max(size - 1, 1) for size in shape), "cells")):
        for name, array in arrays.items():
            if array.shape[:axes] != wanted or array.size == 0:
                raise Error(f'the field "{name}" has the shape {array.shape}, but the grid has {" x ".join(map(str, wanted))} {place}')
            arrays[name] = flatten_grid(array, axes)
    steps = _as_triple(spacing, "spacing", 1)
    if 0 in steps:
        raise Error(f"a grid's spacing cannot be zero, but is {spacing!r}")
    extent = [bound for size in (*shape, 1, 1)[:3] for bound in (0, size - 1)]
    return _finish(Mesh.image(extent, _as_triple(origin, "origin", 0), steps, np.eye(3).ravel().tolist()), on_points, on_cells)


def mesh(
    points: Any, cells: Arrays | Iterable[tuple[str, Any]] | None = None, point_fields: Arrays | None = None, cell_fields: Arrays | None = None
) -> Data:
    """A mesh from its points and its cells' point ids, by meshio's names for cells: `{"tetra": ids, "triangle": ids}`.

    A cell field has the values of all the cells, in that order. Without `cells`, each point is a vertex.
    """
    places = as_points(points)
    if cells is None:
        cells = {"vertex": np.arange(len(places))[:, None]}
    if not isinstance(cells, Cells):
        try:
            pairs = [(name, ids) for name, ids in (cells.items() if isinstance(cells, Mapping) else cells)]
        except (TypeError, ValueError):
            raise Error('cells are given by type, as in {"tetra": ids}') from None
        cells = join_cells([parse_cells(name, ids) for name, ids in pairs], [0] * len(pairs))
    return _finish(make_mesh(places, cells), as_arrays(point_fields), as_arrays(cell_fields))


def table(columns: Arrays = {}, /, **named: Any) -> Data:
    """A table of these columns. One with the columns x, y and z serves as points wherever a mesh is needed."""
    arrays = {name: np.atleast_1d(array) for name, array in (as_arrays(columns) | as_arrays(named)).items()}
    if len({len(array) for array in arrays.values()}) > 1:
        raise Error("a table's columns need one length, but " + ", ".join(f'"{name}" has {len(array)}' for name, array in arrays.items()))
    return Data(Tree(Mesh().with_fields([make_field(name, Place.whole, array) for name, array in arrays.items()], True)))


def blocks(named: Mapping[str, Data] | Iterable[Data]) -> Data:
    """A tree of these blocks, which are given by name or as a list. It has their time, if they agree on one."""
    listed = list(named.values() if isinstance(named, Mapping) else named) if isinstance(named, Iterable) else [named]
    if isinstance(named, Data) or not all(isinstance(block, Data) for block in listed):
        raise Error("blocks are given as a dictionary or a list of Data")
    names = [str(name) for name in named] if isinstance(named, Mapping) else [""] * len(listed)
    times = {block.time for block in listed} - {None}
    return Data(Tree.group([block._tree for block in listed], names, []), times.pop() if len(times) == 1 else None)


def from_pandas(frame: Any) -> Data:
    """A table of a `DataFrame`'s columns, and of its index if that has a name. A missing number is NaN, and a date becomes text."""
    if not hasattr(frame, "columns"):
        raise Error(f"from_pandas needs a DataFrame, not {type(frame).__name__}")
    if any(name is not None and name not in frame.columns for name in frame.index.names):
        frame = frame.reset_index()
    columns: dict[str, Any] = {}
    for label, column in frame.items():
        if str(label) in columns:
            raise Error(f'the DataFrame has two columns that are named "{label}"')
        if column.dtype.kind in "OS":
            column = column.astype(object).where(column.notna(), np.nan).infer_objects()
        if column.dtype.kind not in "biufc":
            columns[str(label)] = np.array(["" if missing else str(value) for value, missing in zip(column, column.isna())], object)
        elif not hasattr(column.dtype, "numpy_dtype"):
            columns[str(label)] = column.to_numpy()
        else:
            columns[str(label)] = column.to_numpy(float, na_value=np.nan) if column.hasnans else column.to_numpy(column.dtype.numpy_dtype)
    return table(columns)
