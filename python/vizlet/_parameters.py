"""Reads a Python filter's parameters from its annotations."""

import enum
import inspect
import math
import pathlib
import typing
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, NamedTuple

from ._data import Data
from ._errors import Error
from ._native import Place
from ._settings import Parameter, python_name


class Limits(NamedTuple):
    """The least and the greatest value of a number, which give it a slider: `Annotated[float, vz.Limits(0, 1)]`."""

    low: float = -math.inf
    high: float = math.inf


class _Fit(NamedTuple):
    place: Place
    components: tuple[int, ...] = ()


#: A field's name. `data[name]` has its values at the place that is asked for, averaged if they lie at the other.
Field = Annotated[str, _Fit(Place.any)]
PointField = Annotated[str, _Fit(Place.points)]
PointScalar = Annotated[str, _Fit(Place.points, (1,))]
PointVector = Annotated[str, _Fit(Place.points, (3,))]
CellField = Annotated[str, _Fit(Place.cells)]
CellScalar = Annotated[str, _Fit(Place.cells, (1,))]
CellVector = Annotated[str, _Fit(Place.cells, (3,))]
#: A point or a direction.
Vector = tuple[float, float, float]

_KINDS: dict[Any, str] = {float: "number", int: "integer", bool: "flag", str: "text", pathlib.Path: "file", Data: "input"}


@dataclass
class Declared:
    """One parameter, as the native module reads it."""

    #: In the function, and in a command.
    argument: str
    name: str
    kind: str = ""
    help: str = ""
    default: str = ""
    choices: Sequence[str] = ()
    limits: Sequence[float] = ()
    place: Place = Place.any
    components: Sequence[int] = ()
    #: Whether the function can do without, and then gets `empty`.
    is_optional: bool = False
    empty: Any = None
    #: From the native module's value to the function's.
    convert: Callable[[Any], Any] = lambda value: value


def unwrap(annotation: Any) -> tuple[Any, list[Any]]:
    """The type without `Annotated` and `| None`, and what it is annotated with."""
    origin, arguments = typing.get_origin(annotation), typing.get_args(annotation)
    others = [argument for argument in arguments if argument is not NoneType]
    if origin is Annotated:
        inner, marks = unwrap(arguments[0])
        return inner, [*marks, *arguments[1:]]
    return unwrap(others[0]) if origin in (typing.Union, UnionType) and len(others) == 1 else (annotation, [])


def _as_whole(name: str, value: float) -> int:
    if not value.is_integer():
        raise Error(f"{name} needs whole numbers, but has {value}")
    return int(value)


def declare(parameter: inspect.Parameter) -> Declared:
    name, default = parameter.name, parameter.default
    declared = Declared(name, name[:-1] if python_name(name[:-1]) == name else name)
    if parameter.kind in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD):
        raise Error(f"*{name} cannot be a parameter; name each one")
    kind, marks = unwrap(type(default) if parameter.annotation is parameter.empty else parameter.annotation)
    origin, arguments = typing.get_origin(kind) or kind, typing.get_args(kind)
    declared.kind = _KINDS.get(origin, "")
    for mark in marks:
        if isinstance(mark, _Fit):
            declared.kind, declared.place, declared.components = "field", mark.place, mark.components
        elif isinstance(mark, Limits):
            declared.limits = float(mark.low), float(mark.high)
        elif isinstance(mark, str):
            declared.help = mark
    if origin is Literal or isinstance(origin, enum.EnumMeta):
        options = {str(option): option for option in arguments} if origin is Literal else dict(origin.__members__)
        declared.kind, declared.choices, declared.convert = "choice", list(options), options.__getitem__
        if default is parameter.empty:
            default = declared.choices[0]
        elif default is not None:
            default = next((text for text, option in options.items() if option == default), default)
    elif origin is tuple and len(arguments) == 3 and set(arguments) <= {float, int}:
        declared.kind = "vector"
        declared.convert = lambda values: tuple(_as_whole(name, value) if kind is int else value for kind, value in zip(arguments, values))
    elif origin in (list, tuple, Sequence) and set(arguments) <= {float, Ellipsis}:
        declared.kind, declared.convert = "list", tuple if origin is tuple else list
    elif declared.kind in ("file", "input"):
        declared.convert = origin
    if not declared.kind:
        raise Error(
            f'the parameter "{name}" needs one of these annotations: float, int, bool, str, Literal[...], vz.Vector, list[float], '
            "pathlib.Path, vz.Data, or a field such as vz.PointScalar"
        )
    if default is not parameter.empty:
        # A setting is always finite, so an infinite default is one that is left out.
        is_unset = default is None or (isinstance(default, float) and not math.isfinite(default))
        declared.default = "" if is_unset else Parameter(name, declared.kind, "", "", []).format(default)
        declared.is_optional, declared.empty = not declared.default, default
    return declared
