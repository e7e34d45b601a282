"""Times one filter of Vizlet's and its peer, each from cold."""

import ctypes
import json
import re
import subprocess
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any


@dataclass(frozen=True)
class Cost:
    milliseconds: float
    mebibytes: float
    cells: int


def least(costs: Sequence[Cost]) -> Cost:
    return Cost(min(cost.milliseconds for cost in costs), min(cost.mebibytes for cost in costs), costs[0].cells)


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def run(*words: object) -> None:
    subprocess.run([str(word) for word in words], check=True, capture_output=True)


def peak_mebibytes(scratch: Path, *words: object) -> float:
    """Measured by a small parent: a child of this large process would inherit its peak."""
    run("/usr/bin/time", "-f", "%M", "-o", scratch / "peak", *words)
    return int((scratch / "peak").read_text()) / 1024


def cost_of_vizlet(vizlet: str, path: Path, step: Sequence[str], output: Path) -> Cost:
    """The filter's own time in a new process, and that process's peak above an idle one's."""
    report = output.with_suffix(".json")
    peak = peak_mebibytes(path.parent, vizlet, "run", path, "-f", *step, "-o", output, "--compress", "none", "--report", report)
    entry = json.loads(report.read_text())["steps"][1]
    return Cost(entry["milliseconds"], peak - peak_mebibytes(path.parent, vizlet, "filters"), entry["cells"])


def own_mebibytes(line: str) -> float:
    return int(re.findall(rf"{line}:\s*(\d+)", Path("/proc/self/status").read_text())[0]) / 1024


def cost_of_peer(peer: Any, data: Any) -> Cost:
    """The filter's time on a fresh copy of the data, and that copy's size plus the rise of this process's peak."""
    ctypes.CDLL(None).malloc_trim(0)
    fresh = data.NewInstance()
    fresh.DeepCopy(data)
    peer.SetInputDataObject(fresh)
    size = fresh.GetActualMemorySize() / 1024
    Path("/proc/self/clear_refs").write_text("5")
    before = own_mebibytes("VmRSS")
    elapsed = seconds(peer.Update)
    return Cost(1000 * elapsed, size + own_mebibytes("VmHWM") - before, peer.GetOutput().GetNumberOfCells())
