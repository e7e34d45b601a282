"""Data to and from the user's own meshio."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from . import _native
from ._arrays import Array, as_array, make_field
from ._cells import NAMES, POLYHEDRON, TYPES, Cells
from ._data import Data
from ._errors import Error, Loss, need, tell
from ._fields import list_block_paths
from ._making import mesh
from ._native import Place, Tree

#: The order of a pixel's or a voxel's corners in a quadrilateral or a hexahedron.
_ROUND = [0, 1, 3, 2, 4, 5, 7, 6]
#: The types that meshio lacks, as runs of ones that it has, each with so many points.
_RUNS = {"poly_vertex": ("vertex", 1), "poly_line": ("line", 2), "triangle_strip": ("triangle", 3)}
#: The curved types that meshio lacks, each with the nearest that it has, whose points come first in it.
_SIMPLER = {
    "quad6": "quad", "triangle7": "triangle6", "wedge12": "wedge", "wedge15": "wedge", "pyramid13": "pyramid", "pyramid19": "pyramid",
    "hexahedron24": "hexahedron20", "VTK_BEZIER_CURVE": "line", "VTK_BEZIER_TRIANGLE": "triangle", "VTK_BEZIER_QUADRILATERAL": "quad",
    "VTK_BEZIER_TETRAHEDRON": "tetra", "VTK_BEZIER_HEXAHEDRON": "hexahedron", "VTK_BEZIER_WEDGE": "wedge", "VTK_BEZIER_PYRAMID": "pyramid",
}


def from_meshio(theirs: Any) -> Data:
    """A copy of a `meshio.Mesh`. Each point set and cell set becomes a field that is true for its members."""
    if not all(hasattr(theirs, name) for name in ("points", "cells", "cell_data", "cell_sets")):
        raise Error(f"from_meshio needs a meshio.Mesh, not {type(theirs).__name__}")
    for block in theirs.cells:
        if block.type not in TYPES and block.type.rstrip("0123456789") in TYPES and not block.type.startswith(("polygon", "polyhedron")):
            raise Error(f'cannot take the "{block.type}" cells, whose points are in Gmsh\'s order; open the .msh file with vz.read')
    sizes = [len(block.data) for block in theirs.cells]
    on_points = dict(theirs.point_data)
    try:
        on_cells = {name: np.concatenate([part for part in parts if len(part) > 0] or [[]]) for name, parts in theirs.cell_data.items()}
        for name, members in theirs.point_sets.items():
            _add_set(on_points, name, [members], [len(theirs.points)])
        for name, members in theirs.cell_sets.items():
            # This one holds the tags of Gmsh's entities, and no cells.
            if name != "gmsh:bounding_entities":
                _add_set(on_cells, name, members, sizes)
    except (IndexError, ValueError) as error:
        raise Error(f"the fields or sets of the meshio.Mesh do not fit its cells: {error}") from None
    leaf = mesh(theirs.points, [(block.type, block.data) for block in theirs.cells], on_points, on_cells)._leaves[0]
    whole = [make_field(name, Place.whole, np.atleast_1d(as_array(values, f'the field "{name}"'))) for name, values in theirs.field_data.items()]
    return Data(Tree(leaf.with_fields(whole, False)))


def _add_set(fields: dict[str, Any], name: str, members: Any, sizes: list[int]) -> None:
    flags = [np.zeros(size, bool) for size in sizes]
    for own, ids in zip(flags, members):
        own[np.asarray([] if ids is None else ids, int)] = True
    while name in fields:
        name += "_set"
    fields[name] = np.concatenate([np.zeros(0, bool), *flags])


def _list_blocks(cells: Cells) -> Iterator[tuple[str, Any, Array]]:
    """meshio's blocks, which have one type and one size each, with the index that each cell has in `cells`."""
    keys = np.diff(cells.offsets).astype(np.int64) * 256 + cells.types
    _, firsts = np.unique(keys, return_index=True)
    for first in sorted(firsts):
        chosen = np.flatnonzero(keys == keys[first])
        name, ids = NAMES[cells.types[first]], cells.select(chosen)
        if cells.types[first] == POLYHEDRON:
            yield f"polyhedron{keys[first] // 256}", [[np.array(face) for face in cell] for cell in ids], chosen
        elif name in ("penta_prism", "hexa_prism"):
            sides = 5 if name == "penta_prism" else 6
            ring, after = np.arange(sides), np.roll(np.arange(sides), -1)
            faces = [ring[::-1], ring + sides, *np.stack([ring, after, after + sides, ring + sides], axis=1)]
            yield f"polyhedron{2 * sides}", [[cell[face] for face in faces] for cell in ids], chosen
        elif name in ("pixel", "voxel"):
            yield ("quad", ids[:, _ROUND[:4]], chosen) if name == "pixel" else ("hexahedron", ids[:, _ROUND], chosen)
        elif name in _RUNS:
            name, width = _RUNS[name]
            pieces = np.arange(max(ids.shape[1] - width + 1, 0))[:, None] + np.arange(width)
            if width == 3:
                pieces[1::2] = pieces[1::2, [1, 0, 2]]
            yield name, ids[:, pieces].reshape(-1, width), np.repeat(chosen, len(pieces))
        else:
            # Some solvers write quadratic cells under a linear type, whose further points VTK ignores.
            simpler = _SIMPLER.get(name, name)
            kept = np.array(ids[:, :_native.count_cell_points(TYPES[simpler])])
            if kept.shape != ids.shape:
                tell([f"meshio cannot keep all {ids.shape[1]} points of the {len(chosen)} cells of the type {name}; they become {simpler}"], Loss)
            yield simpler, kept, chosen


def to_meshio(data: Data) -> Any:
    meshio = need("meshio", "meshio")
    if data.kind == "table":
        raise Error("meshio holds no tables; use to_pandas")
    blocks, sources = [], []
    for name, ids, chosen in _list_blocks(data.cells):
        try:
            blocks.append(meshio.CellBlock(name, ids))
            sources.append(chosen)
        except KeyError:
            tell([f"meshio cannot keep the {len(chosen)} cells of the type {name}"], Loss)
    sets = {}
    if data.kind == "blocks":
        ends = np.cumsum([0, *(leaf.n_cells for leaf in data._leaves)])
        for path, begin, end in zip(list_block_paths(data._tree), ends, ends[1:]):
            while path in sets:
                path += "_"
            sets[path] = [np.flatnonzero((chosen >= begin) & (chosen < end)) for chosen in sources]
    return meshio.Mesh(
        np.array(data.points),
        blocks,
        point_data={name: np.array(values) for name, values in data.point_fields.items()},
        cell_data={name: [values[chosen] for chosen in sources] for name, values in data.cell_fields.items()},
        field_data={name: np.array(values) for name, values in data.whole_fields.items()},
        cell_sets=sets,
    )
