"""Opens files, and turns a node into its `Data` or its `Series`."""

from collections.abc import Iterable
from dataclasses import replace
from io import IOBase
from typing import Any

from . import _native
from ._data import Data
from ._errors import Error, Loss, tell
from ._graph import Node, Origin, Path, Runner, as_path
from ._series import Series
from ._settings import Parameter, by_python_name, match

CHOICES = {name: Parameter(name, "text", "", "", []) for name in ("fields", "blocks")}


def open_file(path: str, options: dict[str, str]) -> tuple[Node, Runner]:
    """A node with the times that the file has now."""
    node = Node(file=path, settings=options, origin=Origin(path))
    runner = Runner(node)
    return replace(node, times=runner.times()), runner


def evaluate(node: Node, runner: Runner | None) -> Data | Series:
    """Without a runner, it is a `Series` however few its steps are."""
    times = node.times or ()
    if len(times) > 1 or runner is None:
        return Series(node, runner)
    return Data(runner.read(0), times[0] if times else None, node.origin)


def read(path: Path | Iterable[Path], fields: str | Iterable[str] | None = None, blocks: str | Iterable[str] | None = None, **options: Any) -> Any:
    """Reads a file, a case's folder, a pattern such as `step_*.vtu`, or a list of numbered files.

    It gives a `Data`, or a `Series` where there are several time steps, of which none is read yet. `fields` and `blocks` name the
    only ones to read. `vizlet formats` lists each format's options.
    """
    if isinstance(path, Iterable) and not isinstance(path, (str, bytes, IOBase)):
        paths = [as_path(one) for one in path]
        if not paths:
            raise Error("the list of files to read is empty")
        path = _native.name_series(paths)
    name = as_path(path)
    known = CHOICES | (by_python_name(_native.list_read_options(name)) if options else {})
    given = match(known, {"fields": fields, "blocks": blocks, **options}, "option")
    data = evaluate(*open_file(name, {key: parameter.format(value) for key, (parameter, value) in given.items()}))
    if isinstance(data, Data):
        tell((f"reading {name} cannot keep {what}" for what in data._tree.unread), Loss)
    return data
