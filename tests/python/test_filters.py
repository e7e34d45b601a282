"""Filters as methods, and series."""

import inspect
import json
import os
import shutil
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import vizlet as vz


def test_each_filter_is_a_method_with_its_parameters_and_help(command):
    for filter in json.loads(command("filters", "--json")):
        name = filter["name"].replace("-", "_")
        method = getattr(vz if filter["source"] else vz.Data, name)
        assert name in dir(vz if filter["source"] else vz.table()) and method.__doc__.startswith(filter["summary"])
    assert {"from_", "field"} <= set(inspect.signature(vz.Series.streamlines).parameters)


def test_a_chain_writes_the_command_lines_file(command):
    command("run", "-f", "flow", "size=16", "-f", "gradient", "field=velocity", "q-criterion=true", "-f", "streamlines", "field=velocity",
            "from=line", "count=3", "start=0,-1,0.1", "end=0,1,0.1", "-o", "theirs.vtp")
    flow = vz.flow(size=np.int64(16)).gradient("velocity", q_criterion=np.True_)
    flow.streamlines("velocity", from_="line", count=3.0, start=np.array([0, -1, 0.1]), end=(0, 1, 0.1), step=None).write("ours.vtp")
    assert open("ours.vtp", "rb").read() == open("theirs.vtp", "rb").read()


def test_an_error_has_the_command_lines_message(cube, command):
    cube.write("cube.vti")
    with pytest.raises(vz.Error) as error:
        vz.read("cube.vti").contour("hh")
    assert command("run", "cube.vti", "-f", "contour", "field=hh", "-o", "out.vtp", status=2) == f"vizlet: error: {error.value}\n"


@pytest.mark.parametrize(
    "call, cause",
    [
        (lambda data: data.cell_to_piont(), '"cell_to_point"'),
        (lambda data: data.isosurface(), '"contour"'),
        (lambda data: data.gyroid(), r"vz.gyroid\(\)"),
        (lambda data: vz.contour(), r"data.contour\(\)"),
        (lambda data: data.gradient(q_criterium=True), 'gradient: no parameter "q_criterium"; did you mean "q_criterion"'),
        (lambda data: data.contour("h", 0.5), "values="),
        (lambda data: data.contour("h", field="h"), "twice"),
        (lambda data: data.contour(values=[np.nan]), "finite"),
        (lambda data: data.contour(data["h"]), "field: a field is needed"),
        (lambda data: data.slice(normal=(1, 0)), "three numbers"),
        (lambda data: data.difference(other=3), "file's name"),
        (lambda data: vz.set_threads(-1), "threads"),
        (lambda data: data.contour("h", values=np.zeros(0)), "values is empty"),
        (lambda data: data.point_data, '"point_fields"'),
        (lambda data: data.to_panda(), '"to_pandas"'),
    ],
)
def test_a_wrong_call_says_what_would_work(cube, call, cause):
    with pytest.raises(vz.Error, match=cause):
        call(cube)


def test_a_note_is_a_warning_at_the_callers_line(cube):
    with pytest.warns(vz.Note, match='difference: "number" is left out') as caught:
        cube.difference(other=cube.keep_fields(fields=["h"]))
    assert caught[0].filename == __file__


def test_a_second_input_is_data_a_file_or_a_series(cube, run):
    assert_allclose(run[2].difference(other=cube)["h"], 3 * cube["h"])
    assert_allclose(run[2].difference(other="step_2.vti")["h"], 2 * cube["h"])
    assert_allclose([step["h"].min() for step in cube.difference(other=run)[1:]], [-1, -3, -7])


def test_a_series_is_a_lazy_sequence(run):
    os.remove("step_2.vti")
    halves = run.calculator(expression="h/2", name="half")
    assert (len(halves), list(halves.times), halves[-1].time, halves[2]["half"].max()) == (4, [1, 2, 4, 8], 8, 2)
    with pytest.raises(vz.Error, match="step_2.vti"):
        halves[1]
    with pytest.raises(IndexError, match="4 time steps"):
        halves[4]
    with pytest.raises(vz.Error, match="finite"):
        run.contour(values="x")


def test_a_filter_over_time_gets_the_steps_of_a_slice(run):
    assert_allclose(run.probe(point=(0.5, 0.5, 1)).statistics_over_time()["time"], [1, 2, 4, 8])
    assert_array_equal(run.surface()[1::2].statistics_over_time("h")["h_max"], [2, 8])
    assert [step.time for step in reversed(run)] == [8, 4, 2, 1]


def test_a_default_from_the_data_holds_for_all_steps(run):
    assert_allclose([step.points[0, 2] for step in run.contour("h")], [1 / 2, 1 / 4, 1 / 8, 1 / 16])


def test_a_series_keeps_its_steps_when_the_solver_adds_one_or_the_folder_changes(run):
    steps = vz.read("step_*.vti")
    shutil.copy("step_1.vti", "step_9.vti")
    os.chdir("/")
    assert_array_equal(steps.statistics_over_time("h")["h_max"], [1, 2, 4, 8])


def test_threads_share_data_and_series(run):
    surfaces = run.surface()
    with ThreadPoolExecutor(4) as pool:
        areas = list(pool.map(lambda i: surfaces[i % 4].integrate()["size"][0], range(40)))
    assert_allclose(areas, 6)


def test_forked_processes_read_a_series_of_their_parents(run, script):
    run.write("run.vtkhdf")
    script("""
        import multiprocessing
        runs = vz.read("run.pvd"), vz.read("run.vtkhdf")
        def peak(step):
            return sum(run[step]["h"].max() for run in runs)
        peak(0), peak(1)
        with multiprocessing.get_context("fork").Pool(2) as pool:
            assert pool.map(peak, range(4)) == [2, 4, 8, 16]
        assert peak(3) == 16
    """)


def test_python_goes_on_while_a_filter_runs():
    grid, ticks, done = vz.gyroid(size=160), [], threading.Event()

    def tick():
        while not done.wait(0.001):
            ticks.append(time.monotonic())

    thread = threading.Thread(target=tick)
    interval = sys.getswitchinterval()
    # The other thread then runs only where the lock is let go.
    sys.setswitchinterval(100)
    try:
        thread.start()
        grid.contour(values=[-0.5, 0, 0.5])
        count = len(ticks)
    finally:
        sys.setswitchinterval(interval)
        done.set()
        thread.join()
    assert count > 0


def test_long_work_shows_its_progress_and_stops_at_ctrl_c(script):
    ended = script("""
        import io, os, signal, sys
        class Terminal(io.StringIO):
            def isatty(self):
                return True
            def write(self, text):
                if "streamlines" in text and "streamlines" not in self.getvalue():
                    os.kill(os.getpid(), signal.SIGINT)
                return super().write(text)
        signal.signal(signal.SIGINT, signal.default_int_handler)
        flow = vz.flow(size=16)
        sys.stderr = Terminal()
        try:
            flow.streamlines("velocity", from_="sphere", center=(0, 0.7, 0), radius=0.05, count=100000, length=1e3, step=0.01)
        except KeyboardInterrupt:
            print("stopped", flow.slice().n_points > 0, sys.stderr.getvalue())
    """)
    assert ended.stdout.startswith("stopped True") and "s  streamlines: pass" in ended.stdout


@pytest.mark.skipif(not shutil.which("mpirun"), reason="there is no mpirun")
def test_under_mpirun_each_script_works_alone(run, script):
    ended = script(
        """
        import os
        rank = int(os.environ["OMPI_COMM_WORLD_RANK"])
        step = vz.read("run.pvd")[rank]
        assert step.n_cells == 64 and step.integrate()["h"][0] == (rank + 1) / 2
        step.write(f"own_{rank}.pvti")
        """,
        "mpirun", "--allow-run-as-root", "--oversubscribe", "-n", "2",
    )
    assert ended.returncode == 0 and [vz.read(f"own_{rank}.pvti")["h"].max() for rank in (0, 1)] == [1, 2]


def test_the_stubs_know_the_filters(tmp_path):
    (tmp_path / "user.py").write_text(
        "import vizlet as vz\n"
        "surface: vz.Data = vz.gyroid(size=8).contour('gyroid', values=[0])\n"
        "@vz.filter\ndef peak(run: vz.Series, field: vz.PointScalar) -> vz.Data:\n    return run.surface().time_average()\n"
        "surface.gradient(q_criterion='yes')\n"
    )
    said = subprocess.run([sys.executable, "-m", "mypy", "--strict", "user.py"], capture_output=True, text=True).stdout
    assert said.startswith('user.py:6: error: Argument "q_criterion"') and "Found 1 error" in said, said


@pytest.mark.parametrize(
    "call, cause",
    [
        (lambda run: run.with_fields(v=1), r"series\[-1\].with_fields"),
        (lambda run: run.points, r"series\[-1\].points"),
        (lambda run: run[0.5:2.5], "searchsorted"),
        (lambda run: run[::0], "numbers"),
        (lambda run: run.render(None), "file's name"),
    ],
)
def test_a_wrong_use_of_a_series_says_what_would_work(run, call, cause):
    with pytest.raises(vz.Error, match=cause):
        call(run)


def test_a_series_of_one_step_stays_a_series(run):
    assert [(step.time, step.n_cells) for step in run[-1:].surface()] == [(8, 96)]


def test_a_setting_may_be_any_real_number(cube):
    vz.set_threads(np.int64(0))
    for level in (Fraction(3, 8), np.longdouble(0.375), np.float32(0.375), np.array(0.375)):
        assert_allclose(cube.contour("h", values=level).points[:, 2], 0.375)


def test_blocks_have_the_time_that_they_agree_on(cube, run):
    assert (vz.blocks([run[1], run[1].surface(), cube]).time, vz.blocks([run[0], run[1]]).time) == (2, None)


@pytest.mark.parametrize("work", ["grid.contour()", "grid.nap()", "grid.with_fields(v=values)"])
def test_the_interpreter_ends_quietly_while_a_daemon_thread_works(script, work):
    ended = script(f"""
        import threading, time
        grid, values, started = vz.gyroid(size=60), np.zeros(60**3), threading.Event()
        @vz.filter
        def nap(data):
            time.sleep(0.001)
            return data
        def go_on():
            while True:
                {work}
                started.set()
        threading.Thread(target=go_on, daemon=True).start()
        started.wait()
    """)
    assert ended.stderr == ""
