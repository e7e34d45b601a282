"""Turns what users pass as arrays into what the native module takes, and back."""

from collections.abc import Mapping, Sequence
from numbers import Real
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._errors import Error

Array: TypeAlias = NDArray[Any]


def frozen(array: Array) -> Array:
    """A view that cannot be made writable, of an array that nobody else has."""
    array.flags.writeable = False
    return array.view()


def as_array(values: Any, what: str) -> Array:
    """Numbers in a form that can be copied as they lie, or text. Masked numbers become NaN, and masked text is empty."""
    try:
        if isinstance(values, np.ma.MaskedArray) and values.mask.any():
            values = np.where(values.mask, "" if values.dtype.kind in "SUT" else np.nan, values.data)
        array = np.asarray(values)
        if array.dtype == object and array.size > 0 and all(isinstance(value, (Real, np.bool_)) for value in array.flat):
            array = np.array(array.tolist())
        if array.dtype.kind == "S":
            array = np.char.decode(array, "utf-8", "surrogateescape")
    except (TypeError, ValueError) as error:
        raise Error(f"{what} is not an array: {error}") from None
    kind = array.dtype.kind
    if kind in "UT" or (kind == "O" and all(isinstance(value, str) for value in array.flat)):
        return array
    if kind not in "biuf":
        raise Error(f"{what} holds {array.dtype}, but real numbers or text are needed")
    size = min(max(array.dtype.itemsize, 4), 8) if kind == "f" else array.dtype.itemsize
    return np.require(array, f"{kind}{size}", ["C", "A"])


def as_numbers(values: Any, what: str) -> Array:
    array = as_array(values, what)
    if array.dtype.kind not in "biuf":
        raise Error(f"{what} holds text, but numbers are needed")
    return array


def as_ids(values: Any, what: str) -> Array:
    array = as_numbers(values, what)
    if array.dtype.kind not in "iu" and array.size > 0:
        raise Error(f"{what} holds {array.dtype}, but whole numbers are needed")
    return array if array.dtype == np.int32 else array.astype(np.int64, copy=False)


def as_points(values: Any) -> Array:
    """Rows of x, y and z. Those of a plane or a line get zeros."""
    points = as_numbers(values, "the array of points")
    if points.shape == (0,):
        points = points.reshape(0, 3)
    if points.ndim != 2 or not 1 <= points.shape[1] <= 3:
        raise Error(f"points need the shape (n, 3) or (n, 2), but these have {points.shape}")
    if points.dtype.kind != "f":
        points = points.astype(np.float64)
    return points if points.shape[1] == 3 else np.ascontiguousarray(np.pad(points, ((0, 0), (0, 3 - points.shape[1]))))


def check_name(name: object) -> str:
    if not isinstance(name, str) or not name:
        raise Error(f"a field's name must be text, but {name!r} was given")
    return name


def as_arrays(fields: Mapping[str, Any] | None) -> dict[str, Array]:
    if not isinstance(fields, Mapping | None):
        raise Error(f"fields are given as a dictionary of names and arrays, not as {type(fields).__name__}")
    return {check_name(name): as_array(values, f'the field "{name}"') for name, values in (fields or {}).items()}


def make_field(
    name: str, place: _native.Place, values: Array, names: Sequence[str] = (), units: str = "", roles: Sequence[int] = (), is_id: bool = False
) -> _native.Field:
    """Copies `values`, which come from `as_array`. All axes after the first are components."""
    components = int(np.prod(values.shape[1:]))
    if components == 0:
        raise Error(f'the field "{name}" has the shape {values.shape}, which has no components')
    rows = values.reshape(-1, components)
    stored = np.ascontiguousarray(rows) if rows.dtype.kind in "biuf" else rows.ravel().tolist()
    return _native.Field(name, place, stored, components, list(names), units, list(roles), is_id)


def view(field: _native.Field) -> Array:
    """A field's numbers without a copy, or its text."""
    values = field.values()
    if not isinstance(values, list):
        return np.asarray(values)
    shape = (field.size,) if field.components == 1 else (field.size, field.components)
    return frozen(np.array(values, dtype=object).reshape(shape).copy())


def gather(starts: Array, sizes: Array) -> tuple[Array, Array]:
    """For lists that start anywhere in one array: the offsets that they have side by side, and the index of each item."""
    offsets = make_offsets(sizes)
    return offsets, np.repeat(starts - offsets[:-1], sizes) + np.arange(offsets[-1])


def make_offsets(sizes: Any) -> Array:
    return np.concatenate([[0], np.cumsum(sizes, dtype=np.int64)])
