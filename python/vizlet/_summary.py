"""What a prompt and a notebook show of data."""

import base64
import html
from collections.abc import Iterable
from typing import TYPE_CHECKING

import numpy as np

from . import _pictures
from ._arrays import Array
from ._errors import Error
from ._fields import count
from ._native import Place

if TYPE_CHECKING:
    from ._data import Data

_MOST_FIELDS = 40
_MOST_ROWS = 10


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def _describe(data: "Data") -> str:
    if data.kind == "table":
        return f"table of {counted(count(data._leaves[0], Place.whole), 'row')}"
    kind = counted(len(data._leaves), "block") if data.kind == "blocks" else data.kind
    time = "" if data.time is None else f", at the time {data.time:g}"
    return f"{kind} of {counted(data.n_points, 'point')} and {counted(data.n_cells, 'cell')}{time}"


def _describe_range(values: Array) -> str:
    if values.dtype == object or values.size == 0:
        return ""
    low, high = np.fmin.reduce(values, axis=None), np.fmax.reduce(values, axis=None)
    return f"{low:.6g}" if values.size == 1 else f"{low:.6g} to {high:.6g}"


def _list_fields(data: "Data") -> list[list[str]]:
    places = (("points", data.point_fields), ("cells", data.cell_fields), ("column" if data.kind == "table" else "whole", data.whole_fields))
    listed = [(name, place, fields) for place, fields in places for name in fields]
    rows = []
    for name, place, fields in listed[:_MOST_FIELDS]:
        field = fields.describe(name)[0]
        try:
            span = _describe_range(fields._join(name))
        except Error:
            span = "differs from block to block"
        rows.append([name, place, field.type if field.components == 1 else f"{field.components} x {field.type}", f"{span} {field.units}".strip()])
    return rows + ([[f"and {len(listed) - _MOST_FIELDS} more", "", "", ""]] if len(listed) > _MOST_FIELDS else [])


def _printable(text: str) -> str:
    return text.encode("utf-8", "surrogateescape").decode("utf-8", "replace")


def as_text(data: "Data") -> str:
    rows = _list_fields(data)
    widths = [max(map(len, column)) for column in zip(*rows)]
    lines = ["  " + "  ".join(cell.ljust(width) for cell, width in zip(row, widths)).rstrip() for row in rows]
    return _printable("\n".join([f"<Data: {_describe(data)}>", *lines]))


def _as_table(heads: Iterable[str], rows: Iterable[Iterable[str]]) -> str:
    def as_row(tag: str, cells: Iterable[str]) -> str:
        return "<tr>" + "".join(f"<{tag}>{html.escape(cell)}</{tag}>" for cell in cells) + "</tr>"

    return "<table>" + as_row("th", heads) + "".join(as_row("td", row) for row in rows) + "</table>"


def as_html(data: "Data", heading: str = "") -> str:
    parts = [f"<p>{html.escape(heading)}</p>"] if heading else []
    parts.append(f"<p><b>{html.escape(_describe(data))}</b></p>")
    if data.kind == "table":
        columns = dict(list(data.whole_fields.items())[:_MOST_FIELDS])
        shown = range(min(count(data._leaves[0], Place.whole), _MOST_ROWS))
        parts.append(_as_table(columns, ([str(values[row]) if row < len(values) else "" for values in columns.values()] for row in shown)))
    else:
        parts.append(_as_table(["Field", "On", "Type", "Range"], _list_fields(data)))
    if data.n_points > 0:
        try:
            parts.append(f'<img alt="The data" src="data:image/png;base64,{base64.b64encode(_pictures.make_png(data)).decode()}">')
        except Error as error:
            parts.append(f"<p>There is no picture: {html.escape(str(error))}</p>")
    return _printable("<div>" + "".join(parts) + "</div>")
