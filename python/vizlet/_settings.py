"""Python's names and values for a filter's parameters or a format's options, as they would be typed in a command."""

import enum
import keyword
import os
from collections.abc import Iterable, Mapping
from numbers import Real
from typing import Any, NamedTuple

import numpy as np

from . import _native
from ._errors import Error
from ._graph import as_path


def python_name(name: str) -> str:
    name = name.replace("-", "_")
    return name + "_" if keyword.iskeyword(name) else name


class Parameter(NamedTuple):
    name: str
    kind: str
    help: str
    default: str
    choices: list[str]

    def format(self, value: Any) -> str:
        if self.kind in ("file", "input"):
            return as_path(value)
        if isinstance(value, enum.Enum):
            return value.name
        if isinstance(value, (np.ndarray, np.generic)):
            value = value.tolist()
        if isinstance(value, bool):
            return str(value).lower()
        if isinstance(value, Real) and not isinstance(value, int):
            value = float(value)
        if isinstance(value, float) and self.kind == "integer" and value.is_integer():
            return str(int(value))
        if isinstance(value, (str, int, float, os.PathLike)):
            return str(value)
        if isinstance(value, Iterable) and not isinstance(value, (Mapping, bytes)) and self.kind in ("vector", "list", "text"):
            return ",".join(item.replace(",", "\\,") if isinstance(item, str) else self.format(item) for item in value)
        raise Error(f"{python_name(self.name)}: a {self.kind} is needed, not {type(value).__name__}")

    def parse_default(self) -> Any:
        """None where it comes from the data."""
        if not self.default:
            return None
        if self.kind in ("vector", "list"):
            return tuple(float(word) for word in self.default.split(","))
        if self.kind == "flag":
            return self.default in ("true", "yes", "on", "1")
        return float(self.default) if self.kind == "number" else int(self.default) if self.kind == "integer" else self.default


def match(parameters: Mapping[str, Parameter], given: Mapping[str, Any], what: str = "parameter") -> dict[str, tuple[Parameter, Any]]:
    """The values with their parameters, under the command line's names. None stands for the default."""
    matched = {}
    for name, value in given.items():
        parameter = parameters.get(python_name(name))
        if parameter is None:
            raise Error(f'no {what} "{name}"; {_native.suggest(name, list(parameters), what + "s")}')
        if parameter.name in matched:
            raise Error(f'"{name}" is set twice')
        if value is not None:
            matched[parameter.name] = parameter, value
    return matched


def by_python_name(described: "Iterable[_native.Parameter]") -> dict[str, Parameter]:
    return {python_name(parameter[0]): Parameter(*parameter) for parameter in described}
