"""Describes work as nodes, and runs it with the evaluator of the command line."""

import atexit
import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import TypeVar

from . import _native
from ._errors import Error, tell

Result = TypeVar("Result")
Path = str | os.PathLike[str]


def as_path(path: object) -> str:
    """An absolute path, so that lazy work does not depend on a later `chdir`."""
    text = os.fsdecode(path) if isinstance(path, (str, bytes, os.PathLike)) else ""
    if not text or "\0" in text:
        raise Error(f"a file's name is needed, but {path!r} was given")
    text = os.path.expanduser(text)
    return text if os.path.isabs(text) else os.path.join(os.getcwd(), text)


@dataclass(frozen=True)
class Origin:
    """The files that data is made from, which writing it must leave whole."""

    main: str = ""
    others: frozenset[str] = frozenset()


@dataclass(frozen=True, eq=False)
class Node:
    """A file, data in memory, or a filter of other nodes."""

    file: str = ""
    source: _native.Source | None = None
    filter: str = ""
    #: A filter's settings or a format's options, as they would be typed.
    settings: Mapping[str, str] = field(default_factory=dict)
    parent: "Node | None" = None
    inputs: "Mapping[str, Node]" = field(default_factory=dict)
    #: When it has results; None for all of a file's times.
    times: tuple[float, ...] | None = None
    origin: Origin = Origin()

    def list_upstream(self) -> "list[Node]":
        """This node and all that it is made from, each after its inputs."""
        listed: dict[Node, None] = {}
        stack = [self]
        while stack:
            node = stack[-1]
            missing = [input for input in (node.parent, *node.inputs.values()) if input is not None and input not in listed]
            if not missing:
                listed[stack.pop()] = None
            stack += missing
        return list(listed)

    def at_times(self, times: tuple[float, ...]) -> "Node":
        """The same at some of its times, which it has from its first input that has any."""
        if self.parent is not None and self.parent.times:
            return replace(self, times=times, parent=self.parent.at_times(times))
        inputs = {name: input.at_times(times) if input.times == self.times else input for name, input in self.inputs.items()}
        return replace(self, times=times, inputs=inputs)


_shows_progress: bool | None = None
_running = threading.local()


def set_progress(shows: bool | None) -> None:
    """Whether work that takes over a second shows its progress on standard error. By default it does in a terminal or a notebook."""
    global _shows_progress
    _shows_progress = shows


def is_in_notebook() -> bool:
    return "ipykernel" in sys.modules and hasattr(sys.modules["IPython"].get_ipython(), "kernel")


def _wants_progress() -> bool:
    if getattr(_running, "depth", 0) > 0 or sys.stderr is None:
        return False
    return _shows_progress if _shows_progress is not None else is_in_notebook() or (hasattr(sys.stderr, "isatty") and sys.stderr.isatty())


def _show_progress(runner: _native.Runner, done: threading.Event) -> None:
    start, line = time.monotonic(), ""
    while not done.wait(0.2 if line else 1):
        doing, passes, fraction = runner.progress()
        line = (f"{time.monotonic() - start:5.1f} s  {doing}" + (f": pass {passes}, {fraction:.0%}" if passes > 0 else "")).ljust(len(line))
        print("\r" + line, end="", file=sys.stderr, flush=True)
    if line:
        print("\r" + " " * len(line), end="\r", file=sys.stderr, flush=True)


class Nested:
    """Marks a scope in which other work already shows its progress."""

    def __enter__(self) -> None:
        _running.depth = getattr(_running, "depth", 0) + 1

    def __exit__(self, *_: object) -> None:
        _running.depth -= 1


#: The thread of each runner that is at work.
_busy: dict[_native.Runner, threading.Thread] = {}
_ending = threading.Event()


def _leave_if_ending() -> None:
    if _ending.is_set() and threading.current_thread().daemon:
        raise SystemExit


@atexit.register
def _stop_daemons() -> None:
    """A filter that outlives the interpreter would crash the process as it ends. One in Python cannot be cancelled, so the wait is limited."""
    _ending.set()
    deadline = time.monotonic() + 5
    while time.monotonic() < deadline and (running := [runner for runner, thread in _busy.copy().items() if thread.is_alive()]):
        for runner in running:
            runner.cancel()
        time.sleep(0.01)


class Runner:
    """Makes a node's results. Threads take turns with it."""

    def __init__(self, node: Node) -> None:
        self._origin = node.origin
        self._native = _native.Runner(node.list_upstream())
        self._lock = threading.RLock()

    def _run(self, work: Callable[[bool], Result]) -> Result:
        # A handler of the user's own runs once the work is done.
        stops = threading.current_thread() is threading.main_thread() and signal.getsignal(signal.SIGINT) is signal.default_int_handler
        with self._lock:
            if self._native in _busy:
                raise Error("a filter cannot read the series that it is making; pass it the series that it needs")
            done = threading.Event()
            clock = threading.Thread(target=_show_progress, args=(self._native, done), daemon=True) if _wants_progress() else None
            try:
                _busy[self._native] = threading.current_thread()
                _leave_if_ending()
                if clock is not None:
                    clock.start()
                result = work(stops)
            finally:
                _busy.pop(self._native, None)
                done.set()
                if clock is not None and clock.is_alive():
                    clock.join()
                _leave_if_ending()
            notes = self._native.take_notes()
        tell(notes)
        return result

    def times(self) -> tuple[float, ...]:
        return tuple(self._run(self._native.times))

    def read(self, step: int) -> _native.Tree:
        return self._run(lambda stops: self._native.read(step, stops))

    def write(self, path: Path, ascii: bool, compress: str | None, legacy_version: str | float | None, strict: bool) -> list[str]:
        """Gives what the format cannot keep."""

        def choose(name: str, given: object, *choices: str) -> int | None:
            if given is not None and str(given) not in choices:
                raise Error(f"{name}={given}: no such choice; {_native.suggest(str(given), list(choices), 'choices')}")
            return None if given is None else choices.index(str(given))

        options = bool(ascii), choose("legacy_version", legacy_version, "4.2", "5.1"), choose("compress", compress, "none", "zlib", "lz4", "lzma")
        target, main, others = as_path(path), self._origin.main, sorted(self._origin.others)
        return self._run(lambda stops: self._native.write(target, *options, bool(strict), main, others, stops))
