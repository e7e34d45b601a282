"""What each `formats_*.py` gives the race of the readers."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path


@dataclass
class Case:
    """A file of about a million cells, and each peer's way to read all of its first step."""

    name: str
    path: Path
    peers: dict[str, Callable[[], object]]
