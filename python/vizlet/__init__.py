"""Vizlet's filters, formats and plugins.

    flow = vz.read("cavity/case.foam")[-1]
    flow.gradient("U", q_criterion=True).contour("q-criterion", values=[5]).write("cores.vtp")

Each filter is a method of `Data` and `Series`, and each source is a function of this module.
"""

from numbers import Integral
from typing import Any

# First, so that an environment's own C++ library is the one that is loaded. Its VTK may need that, and ours can use it.
import numpy  # noqa: F401

from . import _methods, _native
from ._cells import Cells
from ._data import Data
from ._errors import Error, Loss, Note
from ._graph import set_progress
from ._making import blocks, from_pandas, grid, mesh, table
from ._meshio import from_meshio
from ._parameters import CellField, CellScalar, CellVector, Field, Limits, PointField, PointScalar, PointVector, Vector
from ._plugins import filter as filter  # noqa: F401
from ._plugins import load_plugin
from ._reading import read
from ._registry import *  # noqa: F401, F403
from ._series import Series
from ._vtk import from_vtk

__version__ = _native.version
# `filter` is left out, so that `import *` does not hide Python's own.
__all__ = [
    "CellField", "CellScalar", "CellVector", "Cells", "Data", "Error", "Field", "Limits", "Loss", "Note", "PointField", "PointScalar",
    "PointVector", "Series", "Vector", "apply", "blocks", "from_meshio", "from_pandas", "from_vtk", "grid", "load_plugin", "mesh", "read",
    "set_progress", "set_threads", "table",
]


def set_threads(count: int) -> None:
    """Sets how many threads filters use. 0, the default, is one for each core."""
    if not isinstance(count, Integral) or abs(count) >= 2**31:
        raise Error(f"set_threads: a whole number is needed, but {count!r} was given")
    _native.set_threads(int(count))


def apply(source: str, /, *values: Any, **settings: Any) -> Any:
    """Runs a source by its name, as for one whose name is taken by another function."""
    return _methods.get_method(str(source))(None, values, settings)


def __getattr__(name: str) -> Any:
    return _methods.find(name, is_source=True)


def __dir__() -> list[str]:
    return sorted([*__all__, "filter", *_methods.list_names(is_source=True)])


_native.host_plugins()
