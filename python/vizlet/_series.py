"""Data that changes with time."""

import operator
import os
from collections.abc import Iterator, Sequence
from typing import Any, overload

import numpy as np

from . import _pictures, _summary
from ._arrays import Array, frozen
from ._data import Data
from ._errors import Error, Loss, MissingStep, tell
from ._graph import Node, Path, Runner, as_path
from ._registry import SeriesFilters


class Series(SeriesFilters):
    """A sequence of `Data`, one for each time step. A step is read and filtered when it is asked for, and is not kept.

    A filter gives another `Series` at once. One over time, such as `time_average`, goes through all the steps and gives a `Data`.
    """

    def __init__(self, node: Node, runner: Runner | None = None) -> None:
        self._node = node
        self._times = node.times or ()
        #: By process, since a forked one cannot use its parent's.
        self._runners = {os.getpid(): runner} if runner is not None else {}

    def _make_node(self) -> Node:
        return self._node

    def _get_runner(self) -> Runner:
        return self._runners.get(os.getpid()) or self._runners.setdefault(os.getpid(), Runner(self._node))

    @property
    def times(self) -> Array:
        """The time of each step, in rising order."""
        return frozen(np.array(self._times))

    def __len__(self) -> int:
        return max(len(self._times), 1)

    def __iter__(self) -> Iterator[Data]:
        return (self[step] for step in range(len(self)))

    @overload
    def __getitem__(self, step: int) -> Data: ...

    @overload
    def __getitem__(self, step: slice) -> "Series": ...

    def __getitem__(self, step: int | slice) -> "Data | Series":
        if isinstance(step, slice):
            try:
                steps = range(len(self))[step]
            except (TypeError, ValueError):
                raise Error(f"a series is sliced by its steps' numbers, not by {step!r}; series.times.searchsorted(time) gives one") from None
            if not steps or steps.step < 0:
                raise MissingStep(f"a series needs at least one of the {len(self)} time steps, in rising order")
            return Series(self._node.at_times(self._times[step]))
        try:
            index = range(len(self))[operator.index(step)]
        except TypeError:
            raise Error(f"a series takes a step's number, not {step!r}; for a field, write series[-1][name]") from None
        except IndexError:
            raise MissingStep(f"there are {len(self)} time steps, so there is no step {step}") from None
        return Data(self._get_runner().read(index), self._times[index] if self._times else None, self._node.origin)

    def write(
        self, path: Path, *, ascii: bool = False, compress: str | None = None, legacy_version: str | None = None, strict: bool = False
    ) -> None:
        """Writes every step, as to a .pvd or .vtkhdf file. The options are those of `Data.write`."""
        tell(self._get_runner().write(path, ascii, compress, legacy_version, strict), Loss)

    def render(self, path: Path, *, time_step: int | None = None, **options: Any) -> None:
        """Saves a movie of all steps (.mp4 or .gif), or a picture of one. The other options are those of `Data.render`."""
        if time_step is None and as_path(path).lower().endswith((".mp4", ".gif")):
            _pictures.render(self, path, options)
        else:
            self[time_step or 0].render(path, **options)

    def show(self) -> None:
        """Opens the window, and waits until it is closed. A notebook without a display shows a picture."""
        _pictures.show(self)

    def __repr__(self) -> str:
        span = f", from {self._times[0]:g} to {self._times[-1]:g}" if self._times else ""
        return f"<Series: {_summary.counted(len(self), 'time step')}{span}>"

    def _repr_html_(self) -> str:
        return _summary.as_html(self[-1], repr(self)[1:-1] + ". This is the last.")


Sequence.register(Series)
