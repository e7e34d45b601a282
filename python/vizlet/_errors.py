"""What the package raises, and what it warns of."""

import importlib
import os
import sys
import warnings
from collections.abc import Iterable
from types import FrameType
from typing import Any

from ._native import Error as Error


class Note(UserWarning):
    """What a filter or a reader wants the user to know."""


class Loss(UserWarning):
    """What a format or another package cannot keep."""


class MissingKey(Error, KeyError):
    """No field or block has that name."""

    __str__ = Exception.__str__


class MissingStep(Error, IndexError):
    """No time step has that number."""


class MissingFilter(Error, AttributeError):
    """No filter has that name."""


def is_own(path: str) -> bool:
    """Whether a source file is one of the package's."""
    return os.path.dirname(path) == os.path.dirname(__file__)


def tell(messages: Iterable[str], kind: type[Warning] = Note) -> None:
    """Warns at the line that called the package."""
    for message in messages:
        level = 1
        frame: FrameType | None = sys._getframe()
        while frame is not None and is_own(frame.f_code.co_filename):
            level, frame = level + 1, frame.f_back
        warnings.warn(message, kind, level)


def need(module: str, package: str) -> Any:
    """Imports one of the user's own packages, which Vizlet does not depend on."""
    try:
        return importlib.import_module(module)
    except ImportError as error:
        raise Error(f"this needs the package {package}, which cannot be imported: {error}") from error
