"""Pictures and the window. Both are the work of the `vizlet` program, so no display and no graphics driver can end the interpreter."""

import os
import subprocess
import tempfile
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

from . import _native
from ._errors import Error, Note, need, tell
from ._graph import Node, Path, Runner, as_path, is_in_notebook
from ._methods import Filterable

_OPTIONS = ["background", "bands", "chart", "color", "fps", "map", "range", "size", "view"]
_EXTENSIONS = {"uniform grid": "vti", "rectilinear grid": "vtr", "structured grid": "vts", "polygonal data": "vtp", "unstructured grid": "vtu"}


def _name_chain(node: Node) -> list[str] | None:
    """A command's words for a whole file and built-in filters, which spare a copy of every time step."""
    root, *filters = node.list_upstream()
    if not root.file or root.settings or any(not it.filter or it.inputs or not _native.Filter(it.filter).is_built_in for it in filters):
        return None
    if Runner(Node(file=root.file)).times() != root.times:
        return None
    return [root.file, *(word for it in filters for word in ("-f", it.filter, *map("=".join, it.settings.items())))]


def _run(command: str, data: Filterable, flags: list[str]) -> None:
    node = data._make_node()
    with tempfile.TemporaryDirectory(prefix="vizlet-") as folder:
        words = _name_chain(node)
        if words is None:
            kind = getattr(data, "kind", "series")
            words = [os.path.join(folder, "data." + (_EXTENSIONS | {"table": "vtt", "blocks": "vtm"}).get(kind, "pvd"))]
            Runner(node).write(words[0], False, "none", None, False)
        # Under mpirun, each script works alone.
        environment = os.environ | {"VIZLET_ALONE": "1"}
        with subprocess.Popen([_native.program, command, *words, *flags], stdin=subprocess.DEVNULL, stderr=subprocess.PIPE, env=environment) as child:
            try:
                said = child.communicate()[1].decode(errors="replace")
            except BaseException:
                child.terminate()
                raise
    said = said.replace(folder + "/", "")
    if child.returncode != 0:
        raise Error(said.rpartition("vizlet: error: ")[2].strip() or f"vizlet {command} ended with the status {child.returncode}")
    tell((line.split(": ", 2)[2] for line in said.splitlines() if line.startswith(("vizlet: note: ", "vizlet: warning: "))), Note)


def render(data: Filterable, path: Path, options: Mapping[str, Any]) -> None:
    flags = ["--output=" + as_path(path)]
    for name, value in options.items():
        if name not in _OPTIONS:
            raise Error(f'render: no option "{name}"; {_native.suggest(name, _OPTIONS, "options")}')
        if isinstance(value, np.ndarray):
            value = value.tolist()
        if isinstance(value, Iterable) and not isinstance(value, str):
            value = ("x" if name == "size" else ",").join(map(str, value))
        if value is not None and value != "":
            flags.append(f"--{name}={value}".replace("\0", ""))
    _run("render", data, flags)


def make_png(data: Filterable) -> bytes:
    with tempfile.TemporaryDirectory(prefix="vizlet-") as folder:
        path = os.path.join(folder, "picture.png")
        render(data, path, {"size": (720, 480), "background": "white"})
        with open(path, "rb") as file:
            return file.read()


def show(data: Filterable) -> None:
    if is_in_notebook() and not (os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")):
        need("IPython.display", "ipython").display(data)
    else:
        _run("gui", data, [])
