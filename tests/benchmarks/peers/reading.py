"""Races the readers of solvers' files. Each side reads all of one step, and has the best of three runs."""

import json
from pathlib import Path

import formats_cfd
import formats_fem
import formats_hdf
import formats_scans
from timing import run, seconds


def reading_seconds(vizlet: str, path: Path, scratch: Path) -> float:
    """The time to open and read the file in a new process. No filter narrows what is read."""
    report = scratch / "read.json"
    run(vizlet, "run", path, "--time-step", 0, "-o", scratch / "read.vtm", "--compress", "none", "--report", report)
    return float(json.loads(report.read_text())["steps"][0]["milliseconds"]) / 1000


def race_reading(vizlet: str, scratch: Path) -> None:
    for family in (formats_cfd, formats_fem, formats_hdf, formats_scans):
        for case in family.cases(scratch):
            ours = min(reading_seconds(vizlet, case.path, scratch) for _ in range(3))
            theirs, peer = min((seconds(read), name) for name, read in case.peers.items() for _ in range(3))
            print(f"{case.name}: {1000 * ours:.0f} ms, {peer} {1000 * theirs:.0f} ms, {ours / theirs:.2f} of its time", flush=True)
