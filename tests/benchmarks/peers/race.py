"""Races Vizlet against current VTK and Viskores. `./dev race` runs it in an environment that has both.

Arguments: the `vizlet` program, then optionally the names of some `JOBS` to run only those.
"""

import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

os.environ["VTK_SMP_BACKEND_IN_USE"] = "TBB"
os.environ["CCACHE_DISABLE"] = "1"

import vtk  # noqa: E402
from calculating import race_calculator  # noqa: E402
from closest import race_closest  # noqa: E402
from filtering import DATA, race_filters  # noqa: E402
from meshes import gyroid_grid  # noqa: E402
from reading import race_reading  # noqa: E402
from sampling import race_sampling  # noqa: E402
from scripting import race_python  # noqa: E402
from timing import run, seconds  # noqa: E402
from whole_commands import race_commands  # noqa: E402

VIZLET = sys.argv[1]
ROUNDS = 5


def slider(_: Path) -> None:
    benchmark = Path(VIZLET).parents[1] / "tests/bin/window_benchmark"
    if not benchmark.exists():
        print("slider: left out, since `./dev bench` has not built its program")
        return
    peer = vtk.vtkFlyingEdges3D(compute_normals=False)
    peer.SetInputData(gyroid_grid(256))
    theirs = []
    for move in range(21):
        peer.SetValue(0, -0.135 + 0.015 * move)
        theirs.append(1000 * seconds(peer.Update))
    median = sorted(theirs)[len(theirs) // 2]
    printed = subprocess.check_output(["xvfb-run", "-a", benchmark, "--benchmark_filter=Slider", "--benchmark_format=json"])
    for ours in json.loads(printed)["benchmarks"]:
        name, time_ms = ours["name"].split("/")[1], ours["median_ms"]
        print(f"slider, {name}, medians: {time_ms:.1f} ms, VTK {median:.1f} ms, {time_ms / median:.2f} of its time")
        print(f"  {ours['filter_ms']:.1f} ms of that in the filter; the longest stall was {ours['stall_ms']:.0f} ms")


def rebuild(scratch: Path) -> None:
    folder = scratch / "ripple"
    run(VIZLET, "plugin", "new", folder)
    first = seconds(lambda: run(VIZLET, "plugin", "build", folder))
    source = folder / "plugin.cpp"
    headers = next((Path(sys.prefix) / "include").glob("viskores-*"))
    includes = [headers, *(headers / "viskores/thirdparty" / path for path in ("diy/viskoresdiy/include", "lcl/viskoreslcl", "optionparser"))]
    peer = ["c++", "-std=c++17", "-O3", "-DNDEBUG", "-fopenmp", "-fPIC", *(f"-I{path}" for path in includes)]
    ours, theirs = [], []
    for _ in range(ROUNDS):
        source.write_text(source.read_text().replace("Factor * value", "1 + Factor * value"))
        ours.append(seconds(lambda: run(VIZLET, "plugin", "build", folder)))
        theirs.append(seconds(lambda: run(*peer, "-c", Path(__file__).with_name("ViskoresScale.cpp"), "-o", scratch / "peer.o")))
    print(f"rebuild: {min(ours):.2f} s, Viskores {min(theirs):.2f} s, {min(theirs) / min(ours):.1f}x; first build {first:.1f} s")


JOBS: dict[str, Callable[[Path], None]] = {
    **{name: partial(race_filters, VIZLET, name=name) for name in DATA},
    "commands": partial(race_commands, VIZLET),
    "calculator": partial(race_calculator, VIZLET),
    "sampling": partial(race_sampling, VIZLET),
    "closest": partial(race_closest, VIZLET),
    "reading": partial(race_reading, VIZLET),
    "python": partial(race_python, VIZLET),
    "slider": slider,
    "rebuild": rebuild,
}

if __name__ == "__main__":
    if not set(sys.argv[2:]) <= set(JOBS):
        sys.exit(f"the races are: {', '.join(JOBS)}")
    print(f"VTK {vtk.vtkVersion.GetVTKVersion()}, {os.cpu_count()} threads")
    with tempfile.TemporaryDirectory() as temporary:
        for job in sys.argv[2:] or JOBS:
            JOBS[job](Path(temporary))
