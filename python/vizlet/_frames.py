"""Data as a pandas `DataFrame`."""

from typing import Any

import numpy as np

from ._arrays import Array
from ._data import Data
from ._errors import Error, Loss, need, tell
from ._fields import count, list_block_paths
from ._native import Place


def to_pandas(data: Data, rows: str | None) -> Any:
    pandas = need("pandas", "pandas")
    if rows not in (None, "points", "cells"):
        raise Error(f'rows={rows!r}: write "points" or "cells"')
    if rows is None and any(leaf.kind != "table" for leaf in data._leaves):
        rows = "cells" if data.cell_fields and not data.point_fields else "points"
        if rows == "points" and data.cell_fields:
            tell([f'the points\' DataFrame cannot keep the cell fields {", ".join(data.cell_fields)}; to_pandas("cells") has them'], Loss)
    places = {None: (data.whole_fields, Place.whole), "points": (data.point_fields, Place.points), "cells": (data.cell_fields, Place.cells)}
    fields, place = places[rows]
    sizes = [count(leaf, place) for leaf in data._leaves]
    columns: dict[str, Array] = {}

    def add(name: str, values: Array) -> None:
        while name in columns or (name in fields and values is not whole.get(name)):
            name += "_"
        columns[name] = values

    whole = {name: fields[name] for name in fields}
    if len(sizes) > 1:
        add("block", np.repeat(np.array(list_block_paths(data._tree), object), sizes))
    if rows == "points":
        for axis, name in enumerate("xyz"):
            add(name, data.points[:, axis])
    for name, values in whole.items():
        if len(values) != sum(sizes):
            tell([f'a DataFrame cannot keep "{name}", which has {len(values)} values for {sum(sizes)} rows'], Loss)
        elif values.ndim == 1:
            add(name, values)
        else:
            field, leaf = fields.describe(name)
            for index, component in enumerate(leaf.name_components(field)):
                add(f"{name}:{component}", values[:, index])
    return pandas.DataFrame(columns, copy=True)
