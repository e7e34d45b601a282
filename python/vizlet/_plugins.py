"""Filters that are written in Python, and the files that hold them."""

import contextlib
import functools
import importlib
import inspect
import os
import sys
import threading
import traceback
import types
import warnings
from collections.abc import Callable, Iterator
from typing import Any, TypeVar, overload

from . import _native
from ._data import Data
from ._errors import Error, is_own, tell
from ._graph import Nested, Node, Path, as_path
from ._parameters import declare, unwrap
from ._series import Series

Function = TypeVar("Function", bound=Callable[..., Data])


def _explain(error: BaseException, file: str) -> str:
    """`file:line: what`, with the last line of the user's own file that the traceback has."""
    frames = [frame for frame in traceback.extract_tb(error.__traceback__) if not is_own(frame.filename)]
    own = [frame for frame in frames if os.path.dirname(frame.filename) == os.path.dirname(file)] or frames
    if isinstance(error, SyntaxError) and error.filename:
        return f"{error.filename}:{error.lineno}: {type(error).__name__}: {error.msg}"
    what = str(error) if isinstance(error, Error) else f"{type(error).__name__}: {error}".removesuffix(": ")
    return f"{own[-1].filename}:{own[-1].lineno}: {what}" if own else what


@contextlib.contextmanager
def _user_code(file: str) -> Iterator[None]:
    try:
        with Nested():
            yield
    except (Exception, SystemExit) as error:
        raise Error(_explain(error, file)) from error


class _Warnings:
    """Collects warnings by thread. Python's own recorder is for all threads, and stays on for good if two of them overlap."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._caught: dict[int, list[list[str]]] = {}
        self._hook = contextlib.ExitStack()

    def _show(self, others: Callable[..., None], message: Warning | str, *rest: Any, **named: Any) -> None:
        if stack := self._caught.get(threading.get_ident()):
            stack[-1].append(str(message))
        else:
            others(message, *rest, **named)

    @contextlib.contextmanager
    def collect(self, caught: list[str]) -> Iterator[None]:
        thread = threading.get_ident()
        with self._lock:
            if not self._caught:
                self._hook.enter_context(warnings.catch_warnings())
                warnings.showwarning = functools.partial(self._show, warnings.showwarning)
            self._caught.setdefault(thread, []).append(caught)
        try:
            yield
        finally:
            with self._lock:
                self._caught[thread].pop()
                if not self._caught[thread]:
                    del self._caught[thread]
                if not self._caught:
                    self._hook.close()


_warnings = _Warnings()


class Described:
    """A function, as the native module reads it."""

    def __init__(self, function: Callable[..., Data], name: str | None, whole: bool, is_plugin: bool) -> None:
        self._function, self._is_plugin = function, is_plugin
        self.name = name or getattr(function, "__name__", "")
        self.summary = " ".join((inspect.getdoc(function) or "").split("\n\n")[0].split())
        code = getattr(inspect.unwrap(function), "__code__", None)
        self._file, self._line = (code.co_filename, code.co_firstlineno) if code else ("", 0)
        try:
            parameters = list(inspect.signature(function, eval_str=True).parameters.values())
            first = unwrap(parameters[0].annotation)[0] if parameters else None
            if first is inspect.Parameter.empty and parameters[0].default is first:
                first = Data
            self.takes = "series" if first is Series else "nothing" if first is not Data else "whole" if whole else "blocks"
            self.parameters = [declare(parameter) for parameter in parameters[self.takes != "nothing":]]
            self._positional = sum(parameter.kind == parameter.POSITIONAL_ONLY for parameter in parameters[self.takes != "nothing":])
        except (Error, NameError, TypeError, ValueError) as error:
            raise Error(f'the filter "{self.name}": {error}') from None

    def call(self, input: Any, values: list[Any], chosen: list[_native.Field]) -> tuple[_native.Tree, list[str]]:
        """Gives the result and the notes. `chosen` has the fields that the parameters name, if it is called for each block."""
        leading: list[Any] = []
        if self.takes == "series":
            leading.append(Series(Node(source=input, times=tuple(input.times))))
        elif self.takes != "nothing":
            leading.append(Data(input))
            for field in chosen:
                if leading[0]._chosen.setdefault(field.name, field).place != field.place:
                    raise Error(f'"{field.name}" is wanted both on the points and on the cells; give one of the parameters a renamed copy')
        named = {}
        for parameter, value in zip(self.parameters, values):
            if value is None and not parameter.is_optional:
                raise Error(f"{parameter.name} has no default, so give it a value")
            named[parameter.argument] = parameter.convert(value) if value is not None else parameter.empty
        leading += [named.pop(parameter.argument) for parameter in self.parameters[:self._positional]]
        # A plugin's warnings are notes, as the window and the command line show them.
        notes: list[str] = []
        with _user_code(self._file), contextlib.ExitStack() as stack:
            if self._is_plugin:
                stack.enter_context(_warnings.collect(notes))
            result = self._function(*leading, **named)
        if not isinstance(result, Data):
            raise Error(f"{self._file}:{self._line}: it returned {type(result).__name__}, but must return a vz.Data")
        return result._tree, notes


#: While a plugin's file runs, `filters` has those that it has marked.
_loading = threading.local()
#: The modules beside each plugin that it imported, which are run again with it.
_helpers: dict[str, list[str]] = {}


@overload
def filter(function: Function, /) -> Function: ...


@overload
def filter(*, name: str | None = None, whole: bool = False) -> Callable[[Function], Function]: ...


def filter(function: Any = None, /, *, name: str | None = None, whole: bool = False) -> Any:
    """Makes a function a filter: a method of `Data` and `Series` and, once its file is loaded, a filter of the command line and the window.

    It is called for each block, or with `whole` once for all blocks and tables. One whose first parameter is a `vz.Series` gets all
    the time steps, and one that takes no data is a source. The other parameters' annotations give its form.
    """

    def mark(function: Function) -> Function:
        if not callable(function):
            raise Error('@vz.filter marks a function; to name it, write @vz.filter(name="...")')
        filters = getattr(_loading, "filters", None)
        described = Described(function, name, whole, is_plugin=filters is not None)
        if filters is not None:
            filters[described.name] = described
        else:
            tell(_native.add_filter(described))
            if described.takes != "nothing" and described.name in {*dir(Data), *dir(Series)}:
                tell([f'{described.name} is already a member of data, so call the filter as data.apply("{described.name}")'])
        return function

    return mark if function is None else mark(function)


def run_file(path: str) -> list[Described]:
    """For the native module. The file is compiled anew each time, so a cached copy is never stale."""
    folder = os.path.dirname(path)
    for name in _helpers.pop(path, []):
        sys.modules.pop(name, None)
    importlib.invalidate_caches()
    module = types.ModuleType("vizlet plugin " + path)
    module.__file__ = path
    sys.modules[module.__name__] = module
    before, outer = set(sys.modules), getattr(_loading, "filters", None)
    filters: dict[str, Described] = {}
    _loading.filters = filters
    # Last, so that a script beside the plugin cannot take the place of a package.
    is_listed = folder in sys.path
    if not is_listed:
        sys.path.append(folder)
    try:
        with _user_code(path), open(path, "rb") as file:
            exec(compile(file.read(), path, "exec", dont_inherit=True), vars(module))
    finally:
        _loading.filters = outer
        _helpers[path] = [name for name in set(sys.modules) - before if os.path.dirname(getattr(sys.modules[name], "__file__", None) or "") == folder]
        if not is_listed and folder in sys.path:
            sys.path.remove(folder)
            # Another plugin may have a module of the same name.
            for name in _helpers[path]:
                del sys.modules[name]
    if not filters:
        raise Error("it has no function that is marked @vz.filter")
    return list(filters.values())


def load_plugin(path: Path) -> None:
    """Loads a C++ or Python plugin, or each one in a folder. Its filters become methods, and its formats can be read and written."""
    if getattr(_loading, "filters", None) is not None:
        raise Error("a plugin cannot load another; name both with --plugin")
    tell(_native.load_plugin(as_path(path)))
