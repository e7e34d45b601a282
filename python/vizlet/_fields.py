"""The fields of all of a tree's blocks as single arrays, which line up with its points and its cells."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property

import numpy as np

from . import _native
from ._arrays import Array, frozen, make_field, view
from ._errors import Error, MissingKey
from ._native import Field, Mesh, Place


def count(leaf: Mesh, place: Place) -> int:
    """How many values a field has there. A table's rows are as many as its first column has."""
    if place == Place.whole:
        return leaf.fields[0].size if leaf.kind == "table" and leaf.fields else 0
    return leaf.n_points if place == Place.points else leaf.n_cells


def get_dimensions(leaf: Mesh) -> tuple[int, ...] | None:
    if leaf.kind not in ("uniform grid", "rectilinear grid", "structured grid"):
        return None
    extent = leaf.extent()
    return tuple(high - low + 1 for low, high in zip(extent[::2], extent[1::2]))


def flatten_grid(array: Array, axes: int) -> Array:
    """Values that are indexed `[x, y, z]`, with x running fastest."""
    turned = array.transpose(*reversed(range(axes)), *range(axes, array.ndim))
    return turned.reshape(int(np.prod(array.shape[:axes])), *array.shape[axes:])


class Fields(Mapping[str, Array]):
    """The fields of one place, by name. Blocks that lack a field have NaN there, or empty text."""

    def __init__(self, leaves: Sequence[Mesh], place: Place, own: Sequence[Field] = ()) -> None:
        self._leaves, self._place, self._own = leaves, place, own
        self._arrays: dict[str, Array] = {}

    @cached_property
    def _parts(self) -> dict[str, dict[int, Field]]:
        """By name and then by block. A group's own fields hide those of its blocks."""
        parts: dict[str, dict[int, Field]] = {}
        for index, leaf in enumerate(self._leaves):
            for field in leaf.fields:
                if field.place == self._place:
                    parts.setdefault(field.name, {})[index] = field
        return parts | {field.name: {0: field} for field in self._own}

    def __iter__(self) -> Iterator[str]:
        return iter(self._parts)

    def __len__(self) -> int:
        return len(self._parts)

    def __contains__(self, name: object) -> bool:
        return name in self._parts

    def __getitem__(self, name: str) -> Array:
        if name not in self._parts:
            raise MissingKey(f'no field "{name}"; {_native.suggest(str(name), list(self), "fields")}')
        if name not in self._arrays:
            self._arrays[name] = self._join(name)
        # A view of its own, whose shape the caller may set.
        return self._arrays[name].view()

    def __repr__(self) -> str:
        return f"<Fields: {', '.join(self)}>"

    def _join(self, name: str) -> Array:
        parts = {index: view(field) for index, field in self._parts[name].items()}
        first = max(parts.values(), key=len)
        is_text = first.dtype == object
        if any(len(part) > 0 and (part.shape[1:], part.dtype == object) != (first.shape[1:], is_text) for part in parts.values()):
            raise Error(f'the field "{name}" is of different kinds in different blocks; take it from one of `blocks`')
        if all(field.name != name for field in self._own):
            # A block without ghost flags has no ghosts.
            blank = np.array("", object) if is_text else np.array(0, first.dtype) if name == "vtkGhostType" else np.array(np.nan, "f4")
            for index, leaf in enumerate(self._leaves):
                if index not in parts:
                    parts[index] = np.broadcast_to(blank, (count(leaf, self._place), *first.shape[1:]))
        filled = [parts[index] for index in sorted(parts) if len(parts[index]) > 0]
        return first if len(filled) <= 1 and sum(map(len, filled)) == len(first) else frozen(np.concatenate(filled))

    def describe(self, name: str) -> tuple[Field, Mesh]:
        """A field in the first block that has it."""
        index, field = next(iter(self._parts[name].items()))
        return field, self._leaves[index] if self._leaves else Mesh()


def _fit(array: Array, leaves: Sequence[Mesh], place: Place) -> Array | None:
    """The array with one row for each value of that place, if it has as many."""
    total = sum(count(leaf, place) for leaf in leaves)
    if array.ndim == 0:
        return np.full(total, array)
    if len(array) == total:
        return array
    if len(leaves) == 1 and (dimensions := get_dimensions(leaves[0])):
        shape = dimensions if place == Place.points else tuple(max(size - 1, 1) for size in dimensions)
        for axes in (3, 2):
            if array.shape[:axes] == shape[:axes] and np.prod(shape[:axes]) == total:
                return flatten_grid(array, axes)
    return None


def _place(name: str, array: Array, leaves: Sequence[Mesh], wanted: Place, usual: Place) -> tuple[Place, Array]:
    """Where an array belongs: where it is `wanted`, or else where its length fits. `usual` decides if it fits both."""
    are_tables = all(leaf.kind == "table" for leaf in leaves)
    places = [wanted] if wanted != Place.any else [Place.whole] if are_tables else [Place.points, Place.cells]
    fits = {place: rows for place in places if (rows := _fit(array, leaves, place)) is not None}
    if not fits:
        sizes = " and ".join(f"{sum(count(leaf, place) for leaf in leaves)} {'rows' if place == Place.whole else place.name}" for place in places)
        raise Error(f'the field "{name}" has the shape {array.shape}, but there are {sizes}')
    if len(fits) == 1:
        return next(iter(fits.items()))
    known = {field.place for leaf in leaves for field in leaf.fields if field.name == name and field.place in fits}
    is_cloud = array.ndim > 0 and all(leaf.kind == "table" or (np.asarray(leaf.cells()[0]) == 1).all() for leaf in leaves)
    place = known.pop() if len(known) == 1 else usual if usual in fits else Place.points if is_cloud or array.ndim == 0 else None
    if place is None:
        raise Error(f'the field "{name}" fits both the {len(array)} points and as many cells; use with_point_fields or with_cell_fields')
    return place, fits[place]


def add_fields(leaves: Sequence[Mesh], arrays: Mapping[str, Array], wanted: Place, usual: Place = Place.any) -> list[Mesh]:
    """The blocks, each with its rows of the arrays. A field that is replaced keeps its roles and its components' names."""
    added: list[list[Field]] = [[] for _ in leaves]
    before = [{(field.name, field.place): field for field in leaf.fields} for leaf in leaves]
    for name, values in arrays.items():
        place, rows = _place(name, values, leaves, wanted, usual)
        first = 0
        for leaf, old, fields in zip(leaves, before, added):
            if (leaf.kind == "table") != (place == Place.whole):
                continue
            own = rows[first:first + count(leaf, place)]
            first += len(own)
            like = old.get((name, place))
            if like is not None and like.components == np.prod(own.shape[1:]):
                fields.append(make_field(name, place, own, like.component_names, roles=like.roles, is_id=like.is_id))
            else:
                fields.append(make_field(name, place, own))
    return [leaf.with_fields(fields, True) for leaf, fields in zip(leaves, added)]


def list_block_paths(tree: _native.Tree) -> list[str]:
    """The path of each leaf, like `boundary/inlet`. A block without a name has its number there."""
    if tree.leaf:
        return [""]
    return [
        (block.name or str(number)) + (below and "/" + below) for number, block in enumerate(tree.blocks) for below in list_block_paths(block)
    ]
