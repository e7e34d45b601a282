"""Makes a method of each filter in the registry, when it is first asked for. So a plugin's filters need nothing more."""

import difflib
import inspect
import types
from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING, Any

from . import _native
from ._errors import Error, MissingFilter
from ._graph import Node, Origin, Runner
from ._settings import by_python_name, match, python_name

if TYPE_CHECKING:
    from ._data import Data
    from ._series import Series


class Method:
    """A filter as Python calls it."""

    def __init__(self, filter: _native.Filter) -> None:
        self.filter = filter
        self.name = python_name(filter.name)
        self.parameters = by_python_name(filter.parameters())
        if filter.is_built_in and (field := next((name for name, it in self.parameters.items() if it.kind == "field"), None)):
            self.parameters = {field: self.parameters[field]} | self.parameters
        #: Those that need no keyword. The order of a built-in filter's others is no promise.
        self.leading = list(self.parameters)[:1] if filter.is_built_in else list(self.parameters)

    def __call__(self, input: "Data | Series | None", values: tuple[Any, ...], settings: dict[str, Any]) -> "Data | Series":
        from ._reading import evaluate
        from ._series import Series

        try:
            node = self._make_node(input, values, settings)
        except Error as error:
            raise Error(f"{self.filter.name}: {error}") from None
        self.filter.check({**node.settings, **dict.fromkeys(node.inputs, "data")}, input is not None)
        is_lazy = len(node.times or ()) > 1 or (isinstance(input, Series) and not self.filter.is_over_time)
        return evaluate(node, None if is_lazy else Runner(node))

    def _make_node(self, input: "Data | Series | None", values: tuple[Any, ...], settings: dict[str, Any]) -> Node:
        from ._reading import open_file

        if len(values) > len(self.leading):
            named = ", ".join(f"{name}=" for name in self.parameters if name not in self.leading)
            raise Error(f"{len(values)} values were given without names, but it takes {len(self.leading)}" + (named and f"; write {named}"))
        if twice := set(self.leading[:len(values)]) & set(settings):
            raise Error(f'"{twice.pop()}" is set twice')
        texts, inputs = {}, {}
        for name, (parameter, value) in match(self.parameters, dict(zip(self.leading, values)) | settings).items():
            if parameter.kind != "input":
                texts[name] = parameter.format(value)
                # To the filter, an empty setting is none at all, and it would choose values of its own.
                if parameter.kind == "list" and not (texts[name] or parameter.default or isinstance(value, str)) and self.filter.is_built_in:
                    raise Error(f"{python_name(name)} is empty; give at least one number, or leave it out for the default")
            else:
                inputs[name] = value._make_node() if isinstance(value, Filterable) else open_file(parameter.format(value), {})[0]
        parent = input._make_node() if input is not None else None
        upstream = [node for node in (parent, *(inputs[it.name] for it in self.parameters.values() if it.name in inputs)) if node]
        timed = [node.times for node in upstream if node.times and not self.filter.is_over_time]
        times = timed[0] if timed else ()
        files = {texts[it.name] for it in self.parameters.values() if it.kind == "file" and it.name in texts}
        main = parent.origin.main if parent else ""
        others = files.union(*(node.origin.others for node in upstream), (node.origin.main for node in inputs.values())) - {"", main}
        return Node(filter=self.filter.name, settings=texts, parent=parent, inputs=inputs, times=times, origin=Origin(main, frozenset(others)))

    @property
    def doc(self) -> str:
        lines = [self.filter.summary] + (["", "Parameters", "----------"] if self.parameters else [])
        for name, parameter in self.parameters.items():
            lines += [f"{name} : {', '.join(map(repr, parameter.choices)) or parameter.kind}", f"    {parameter.help}"]
        return "\n".join(lines)

    @cached_property
    def function(self) -> Callable[..., Any]:
        """With the name, the signature and the docstring that `help` shows."""
        def source(*values: Any, **settings: Any) -> Any:
            return self(None, values, settings)

        def method(input: "Data | Series", /, *values: Any, **settings: Any) -> Any:
            return self(input, values, settings)

        function: Any = source if self.filter.is_source else method
        function.__name__ = function.__qualname__ = self.name
        function.__doc__, function.__module__ = self.doc, "vizlet"
        kinds = inspect.Parameter
        listed = [] if self.filter.is_source else [inspect.Parameter("self", kinds.POSITIONAL_ONLY)]
        for name, parameter in self.parameters.items():
            if name.isidentifier() and name != "self":
                kind = kinds.POSITIONAL_OR_KEYWORD if name in self.leading else kinds.KEYWORD_ONLY
                listed.append(inspect.Parameter(name, kind, default=parameter.parse_default()))
        function.__signature__ = inspect.Signature(listed)
        named: Callable[..., Any] = function
        return named


_methods: dict[str, Method] = {}


def get_method(name: str) -> Method:
    """By the name in a command or in Python. A plugin that is loaded again has new filters, and so new methods."""
    filter = _native.Filter(name[:-1] if python_name(name[:-1]) == name else name)
    if name not in _methods or _methods[name].filter.identity != filter.identity:
        _methods[name] = Method(filter)
    return _methods[name]


def find(name: str, is_source: bool) -> Callable[..., Any]:
    """For `__getattr__`."""
    if name.startswith("_"):
        raise AttributeError(name)
    try:
        method = get_method(name)
    except Error as error:
        first, found, advice = str(error).partition(";")
        raise MissingFilter(first + found + advice.replace("-", "_")) from None
    if method.filter.is_source != is_source:
        raise MissingFilter(f"{name} is a filter, so write data.{name}()" if is_source else f"{name} is a source, so write vz.{name}()")
    return method.function


def list_names(is_source: bool) -> list[str]:
    return [python_name(filter.name) for filter in _native.list_filters() if filter.is_source == is_source]


#: What PyVista's users will try first.
_FOR_PYVISTAS = {
    "point_data": "point_fields", "cell_data": "cell_fields", "field_data": "whole_fields", "array_names": "keys", "cells_dict": "cells",
    "n_blocks": "blocks", "save": "write", "plot": "show", "compute_derivative": "gradient", "extract_surface": "surface",
}


def _advise(data: "Filterable", name: str) -> str | None:
    """For a name that is no filter's, but is like one of the other members'."""
    from ._data import Data

    members = [member for member in dir(Data) if not member.startswith("_")]
    filters = list_names(is_source=False)
    meant = _FOR_PYVISTAS.get(name) or next(iter(difflib.get_close_matches(name, [*members, *filters], 1, 0.8)), None)
    if meant is None or (meant in filters and name not in _FOR_PYVISTAS):
        return None
    if meant in members and not hasattr(type(data), meant):
        return f"a series has no {name}; take one step, as in series[-1].{meant}, or use a @vz.filter to change every step"
    return f'no filter or attribute "{name}"; did you mean "{meant}"?' if hasattr(type(data), meant) else None


class WithFilters(type):
    """So that `help(vz.Data.contour)` works."""

    def __getattr__(cls, name: str) -> Any:
        return find(name, is_source=False)


class Filterable(metaclass=WithFilters):
    """What `Data` and `Series` share."""

    def _make_node(self) -> Node:
        raise NotImplementedError

    def __getattr__(self, name: str) -> Any:
        try:
            return types.MethodType(find(name, is_source=False), self)
        except MissingFilter as error:
            raise MissingFilter(_advise(self, name) or str(error)) from None

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *list_names(is_source=False)]

    def __setattr__(self, name: str, value: Any) -> None:
        if not name.startswith("_"):
            raise MissingFilter(f"data never changes, so {name} cannot be set; with_fields and with_points give new data")
        super().__setattr__(name, value)

    def __copy__(self) -> Any:
        return self

    def __deepcopy__(self, _: Any) -> Any:
        return self

    def __reduce__(self) -> Any:
        raise Error("data cannot be pickled; pass its arrays, or write it to a file")

    def apply(self, filter: str, /, *values: Any, **settings: Any) -> Any:
        """Runs a filter by its name, as for one whose name is taken by another method."""
        return get_method(str(filter))(self, values, settings)  # type: ignore[arg-type]
