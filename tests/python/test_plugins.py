"""Filters in Python, from Python and from the command line; and C++ plugins from Python."""

import enum
import json
import os
import shutil
import subprocess
import textwrap
from pathlib import Path
from typing import Annotated, Literal

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import vizlet as vz

UNITS = '''import warnings
import vizlet as vz
@vz.filter
def celsius(data: vz.Data, field: vz.PointScalar, offset: float = 273.15) -> vz.Data:
    """Adds a temperature in degrees Celsius."""
    print("printed")
    warnings.warn("it is cold")
    return data.with_fields(celsius=data[field] - offset + 0 / offset)
'''


class Side(enum.Enum):
    left = 1
    right = 2


def test_a_marked_function_is_a_method_of_data_blocks_and_series(cube, run):
    @vz.filter
    def lower(data: vz.Data, field: vz.PointScalar, by: float = 1) -> vz.Data:
        return data.with_fields(low=data[field] - by)

    assert_array_equal(cube.lower("h", 2)["low"], cube["h"] - 2)
    assert_array_equal(lower(cube, "h")["low"], cube["h"] - 1)
    assert [step["low"].max() for step in run.lower("h")] == [0, 1, 3, 7]
    assert vz.blocks([cube, cube]).lower("h").blocks[1]["low"].max() == 0
    moved = cube.lower("number", by=0)
    assert_allclose(moved["low"], cube.with_fields(v=cube["number"] * 1.0).cell_to_point().point_fields["v"], rtol=1e-6)
    assert "number" not in moved.point_fields

    @vz.filter(name="lower")
    def again(data):
        return data.surface()

    assert cube.lower().n_cells == 96


def test_annotations_give_each_kind_of_parameter(cube):
    seen = []

    @vz.filter
    def everything(
        data: vz.Data, count: Annotated[int, vz.Limits(1, 9)], flag=False, text: str = "a", mode: Literal["x", "y"] = "y", side: Side = Side.right,
        at: vz.Vector = (0, 0, 1), levels: list[float] = [1], file: Path | None = None, other: vz.Data | None = None,
        weight: vz.CellScalar | None = None, *, from_: float = 0,
    ) -> vz.Data:
        seen.append((count, flag, text, mode, side, at, levels, file, other and other.n_cells, weight, from_))
        return data

    cube.everything(3)
    cube.everything(1, True, "", "x", Side.left, [1, 2, 3], [], __file__, cube.surface(), "h", 2)
    assert seen == [
        (3, False, "a", "y", Side.right, (0, 0, 1), [1], None, None, None, 0),
        (1, True, "", "x", Side.left, (1, 2, 3), [], Path(__file__), 96, "h", 2),
    ]
    for call, cause in [(lambda: cube.everything(), "count has no default"), (lambda: cube.everything(10), "from 1 to 9")]:
        with pytest.raises(vz.Error, match=cause):
            call()
    with pytest.raises(vz.Error, match='"how" needs one of these annotations'):
        vz.filter(name="odd")(lambda data, how: data)


def test_a_filter_may_take_the_whole_all_times_or_nothing(cube, run):
    kept = []

    @vz.filter(whole=True)
    def count_blocks(data: vz.Data) -> vz.Data:
        return vz.table(blocks=len(data.blocks))

    @vz.filter
    def peaks(series: vz.Series, field: vz.Field = "h") -> vz.Data:
        kept.append(series)
        return vz.table(time=series.times, peak=[step[field].max() for step in series.surface()])

    @vz.filter
    def ramp(size: int = 3) -> vz.Data:
        return vz.grid({"x": np.arange(size)})

    assert vz.blocks([cube, cube]).count_blocks()["blocks"] == [2]
    assert run[1:].peaks().to_pandas().values.tolist() == [[2, 2], [4, 4], [8, 8]]
    assert vz.ramp(5).n_points == 5
    with pytest.raises(vz.Error, match="only while the filter runs"):
        kept[0][1]


def test_an_exception_has_its_file_line_and_traceback(cube):
    @vz.filter
    def fail(data: vz.Data, how: str) -> vz.Data:
        return {"divide": lambda: 1 / 0, "nothing": lambda: None, "blocks": lambda: vz.blocks([data]), "again": lambda: data.fail(how)}[how]()

    line = fail.__code__.co_firstlineno + 2
    with pytest.raises(vz.Error, match=f"fail: .*test_plugins.py:{line}: ZeroDivisionError") as error:
        cube.fail("divide")
    assert isinstance(error.value.__cause__, ZeroDivisionError)
    for how, cause in [("nothing", "NoneType"), ("blocks", "whole=True"), ("again", "recursion")]:
        with pytest.raises(vz.Error, match=cause):
            cube.fail(how)


def test_the_command_line_runs_a_python_file(cube, command):
    Path("units.py").write_text(UNITS)
    cube.write("cube.vti")
    words = ["cube.vti", "--plugin", "units.py", "-f", "celsius", "field=h"]
    done = subprocess.run(["vizlet", "run", *words, "offset=1", "-f", "integrate", "-o", "-"], capture_output=True, text=True)
    assert dict(zip(*(line.split(",") for line in done.stdout.splitlines())))["celsius"] == "-0.5"
    assert "printed" in done.stderr and "note: celsius: it is cold" in done.stderr
    assert "units.py:8: ZeroDivisionError" in command("run", *words, "offset=0", "-o", "out.vti", status=1)
    described = json.loads(command("filters", "celsius", "--plugin", "units.py", "--json"))[0]
    assert described["summary"] == "Adds a temperature in degrees Celsius." and [it["name"] for it in described["parameters"]] == ["field", "offset"]


@pytest.mark.skipif(not shutil.which("mpirun"), reason="there is no mpirun")
def test_on_ranks_a_python_filter_gets_the_whole(cube):
    Path("mean.py").write_text("import vizlet as vz\n@vz.filter\ndef mean(data):\n    return data.with_fields(mean=data.integrate()['h'][0])\n")
    cube.write("cube.vti")
    launcher = ["mpirun", "--allow-run-as-root", "--oversubscribe", "-n", "2"]
    subprocess.run([*launcher, "vizlet", "run", "cube.vti", "--plugin", "mean.py", "-f", "mean", "-o", "out.vti"], check=True, timeout=120)
    assert_allclose(vz.read("out.vti")["mean"], np.full(125, 0.5))


@pytest.mark.parametrize(
    "text, cause",
    [
        ("def f(:\n", "bad.py:1: SyntaxError"),
        ("\nimport absent\n", "bad.py:2: ModuleNotFoundError"),
        ("x = 1\n", "@vz.filter"),
        ("raise SystemExit", "SystemExit"),
    ],
)
def test_a_file_that_does_not_load_says_why(command, text, cause):
    Path("bad.py").write_text(text)
    assert cause in command("filters", "--plugin", "bad.py", status=1)
    with pytest.raises(vz.Error, match=cause):
        vz.load_plugin("bad.py")


def test_only_marked_files_of_a_folder_are_run_and_only_they_start_python(command, script):
    folder = Path("share/vizlet/plugins")
    folder.mkdir(parents=True)
    (folder / "other.py").write_text("open('ran', 'w')")
    tracing = os.environ | {"LD_DEBUG": "files"}
    traced = subprocess.run(["vizlet", "run", "-f", "gyroid", "-f", "statistics"], env=tracing, capture_output=True, text=True)
    assert "libtbb" in traced.stderr and "libpython" not in traced.stderr
    (folder / "units.py").write_text(UNITS)
    assert "celsius" in command("filters")
    script("vz.gyroid(size=4).celsius()['celsius']")
    assert not os.path.exists("ran")


def test_a_plugin_is_loaded_again_with_the_modules_beside_it(cube):
    Path("own").mkdir()
    Path("own/plugin.py").write_text(textwrap.dedent("""
        import vizlet as vz
        from constants import VALUE
        @vz.filter
        def constant(data: vz.Data) -> vz.Data:
            return data.with_fields(constant=VALUE)
    """))
    for value in (1, 2):
        Path("own/constants.py").write_text(f"VALUE = {value}")
        vz.load_plugin("own")
        assert cube.constant()["constant"][0] == value


@pytest.mark.parametrize("words, plugin", [(["--python", "wave"], "wave"), (["2 waves.py"], "2 waves.py"), (["ripple"], "ripple")])
def test_a_new_plugin_works_everywhere(cube, command, words, plugin):
    name = command("plugin", "new", *words).split('"')[1]
    command("plugin", "build", plugin)
    command("plugin", "new", *words, status=1)
    if plugin == "wave":
        assert "wave: passed" in command("plugin", "test", plugin)
    vz.load_plugin(plugin)
    assert_allclose(cube.apply(name, "h", factor=3)[name], 3 * cube["h"])


def test_defaults_and_vectors_keep_their_python_types(cube):
    seen = []

    @vz.filter
    def typed(data: vz.Data, shape: tuple[int, int, int] = (1, 2, 3), most: float = np.inf) -> vz.Data:
        seen.append((np.zeros(shape).size, most))
        return data

    cube.typed().typed((2, 2, 2), 5)
    assert seen == [(6, np.inf), (8, 5)]
    with pytest.raises(vz.Error, match="whole numbers"):
        cube.typed((1.5, 1, 1))


def test_a_filter_that_could_not_get_what_it_asks_for_is_refused(cube, run):
    @vz.filter
    def twice(data: vz.Data, here: vz.PointScalar, there: vz.CellScalar) -> vz.Data:
        return made[0]

    made = run.twice("h", "number")
    with pytest.raises(vz.Error, match="both on the points and on the cells"):
        cube.twice("h", "h")
    with pytest.raises(vz.Error, match="the series that it is making"):
        made[1]


def test_a_filter_with_a_members_name_says_how_it_is_called(cube):
    with pytest.warns(vz.Note, match=r'apply\("bounds"\)'):
        vz.filter(name="bounds")(lambda data: data.surface())
    assert cube.apply("bounds").n_cells == 96


def test_plugins_on_two_threads_keep_their_own_notes_and_leave_warnings_on(script):
    Path("slow.py").write_text(textwrap.dedent("""
        import warnings, __main__ as main, vizlet as vz
        @vz.filter
        def slow(data, turn: int):
            main.inside[turn].set()
            (main.inside[1] if turn == 0 else main.left).wait()
            warnings.warn(f"turn {turn}")
            return data
    """))
    said = script("""
        import threading, warnings
        vz.load_plugin("slow.py")
        inside, left, grid = [threading.Event(), threading.Event()], threading.Event(), vz.gyroid(size=4)
        def second():
            inside[0].wait()
            grid.slow(1)
        other = threading.Thread(target=second)
        other.start()
        grid.slow(0)
        left.set()
        other.join()
        warnings.warn("still " + "heard")
    """).stderr
    assert "Note: slow: turn 0" in said and "Note: slow: turn 1" in said and "still heard" in said
