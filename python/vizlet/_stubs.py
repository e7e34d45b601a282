"""Writes `_registry.pyi`, from which editors and mypy know the built-in filters. The argument is its path."""

import sys
import textwrap

from . import _native
from ._methods import Method
from ._settings import Parameter

HEAD = """from collections.abc import Iterable
from typing import Literal

from numpy.typing import ArrayLike

from ._data import Data
from ._graph import Path
from ._methods import Filterable
from ._series import Series
"""
TYPES = {
    "number": "float",
    "integer": "int",
    "flag": "bool",
    "text": "str | int | Iterable[str | int]",
    "vector": "ArrayLike",
    "list": "ArrayLike",
    "field": "str",
    "file": "Path",
    "input": "Data | Series | Path",
}


def annotate(name: str, parameter: Parameter) -> str:
    return f"{name}: {TYPES.get(parameter.kind) or f'Literal{parameter.choices}'} | None = {parameter.parse_default()!r}"


def declare(method: Method, result: str) -> str:
    listed = [annotate(name, parameter) for name, parameter in method.parameters.items()]
    if len(listed) > len(method.leading):
        listed.insert(len(method.leading), "*")
    signature = ", ".join(listed if method.filter.is_source else ["self", *listed])
    doc = textwrap.indent('"""' + method.doc.replace("\\", "\\\\").replace('"', '\\"') + '\n"""', "    ")
    return f"def {method.name}({signature}) -> {'Data' if method.filter.is_over_time else result}:\n{doc}\n"


def write_stubs() -> str:
    methods = [Method(filter) for filter in _native.list_filters() if filter.is_built_in]
    sources = [method for method in methods if method.filter.is_source]
    parts = [HEAD, f"__all__ = {[source.name for source in sources]}\n", *(declare(source, "Data") for source in sources)]
    for result in ("Data", "Series"):
        parts.append(f"class {result}Filters(Filterable):")
        parts += [textwrap.indent(declare(method, result), "    ") for method in methods if method not in sources]
    return "\n".join(parts)


if __name__ == "__main__":
    with open(sys.argv[1], "w", encoding="utf-8") as file:
        file.write(write_stubs())
