"""Reading, writing and pictures."""

import base64
import io
import os
import re
import struct
import warnings
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_array_equal

import vizlet as vz


def size_of(png):
    assert png.startswith(b"\x89PNG")
    return struct.unpack(">II", png[16:24])


@pytest.mark.parametrize("name", ["out.vtu", "out.vtk", "out.vtkhdf", "caf\udce9.vtu"])
def test_a_mesh_comes_back_from_its_file(zoo, name):
    mesh = zoo.keep_fields(fields=["f8", "tensor", "number"])
    mesh.write(Path(name))
    back = vz.read(name)
    assert back.keys() == mesh.keys() and set(vz.read(name, fields=["f8"])) == {"f8"}
    for ours, theirs in [(mesh.points, back.points), (mesh.cells.connectivity, back.cells.connectivity), (mesh["tensor"], back["tensor"])]:
        assert_array_equal(ours, theirs)


def test_a_series_is_written_whole_and_read_by_blocks(cube, run):
    run.slice().write("slices.vtkhdf", compress="zlib")
    assert [step["h"].max() for step in vz.read("slices.vtkhdf")] == [1, 2, 4, 8]
    assert len(vz.read(sorted(Path().glob("step_[12].vti")))) == 2
    vz.blocks({"a, b": cube, "c": cube}).write("two.vtm")
    assert list(vz.read("two.vtm", blocks=["a, b"]).blocks) == ["a, b"]


def test_a_loss_is_a_warning_or_leaves_the_file_alone(cube, run):
    with pytest.warns(vz.Loss, match="cannot keep"):
        cube.write("cube.stl")
    with pytest.raises(vz.Error, match="strict"):
        cube.write("strict.stl", strict=True)
    with pytest.raises(vz.Error, match="also the input"):
        run[0].write("run.pvd")
    with pytest.raises(vz.Error):
        run[0].write("step_8.vti")
    assert not os.path.exists("strict.stl") and vz.read("run.pvd")[3]["h"].max() == 8


@pytest.mark.parametrize(
    "call, cause",
    [
        (lambda data: vz.read("absent.vtu"), "no such file"),
        (lambda data: vz.read(io.BytesIO(b"cube.vti")), "file's name"),
        (lambda data: vz.read("cube.vti\0"), "file's name"),
        (lambda data: vz.read("cube.vti", feilds="h"), '"fields"'),
        (lambda data: vz.read("cube.vti", fields="hh"), '"h"'),
        (lambda data: data.write("out.vtq"), "extension"),
        (lambda data: data.write("absent/out.vti"), "absent"),
        (lambda data: data.write("out.vti", compress="zip"), "zlib"),
        (lambda data: data.render("out.png", colour="h"), '"color"'),
        (lambda data: data.render("out.png", color="hh"), '"h"'),
    ],
)
def test_a_wrong_file_or_option_is_named(cube, call, cause):
    cube.write("cube.vti")
    with pytest.raises(vz.Error, match=cause):
        call(cube)


@pytest.mark.parametrize("name", ["bad.vtu", "bad.vtk", "bad.vtkhdf"])
def test_a_damaged_file_is_read_or_refused(name):
    vz.bracket().threshold("von Mises", min=200).write(name)
    whole = np.fromfile(name, np.uint8)
    random, refused = np.random.default_rng(3), 0
    for _ in range(60):
        damaged = whole.copy()
        damaged[random.integers(0, min(len(whole), 4000), 20)] = random.integers(0, 256, 20)
        damaged.tofile(name)
        try:
            with warnings.catch_warnings():
                warnings.simplefilter("ignore")
                vz.read(name)
        except vz.Error as error:
            refused += name in str(error)
    assert refused > 10


def test_the_death_of_a_formats_library_is_survived(run, script):
    run.write("run.vtkhdf")
    script("""
        import os, signal, threading, time
        run = vz.read("run.vtkhdf")
        def signal_reader(number):
            os.kill(int(open(f"/proc/self/task/{os.getpid()}/children").read()), number)
        signal_reader(signal.SIGSTOP)
        threading.Timer(0.5, signal_reader, [signal.SIGKILL]).start()
        try:
            run[1]
            raise AssertionError("no error")
        except vz.Error as error:
            assert "run.vtkhdf: the code for its format crashed" in str(error), error
        assert run[1]["h"].max() == 2 and "libhdf5" not in open("/proc/self/maps").read()
    """)


def test_a_picture_is_the_command_lines(cube, run, command):
    command("render", "step_4.vti", "--color", "h", "--view=-x", "--size", "300x200", "--range", "0,9", "-o", "theirs.png")
    run.render("ours.png", time_step=2, color="h", view="-x", size=(300, 200), range=(0, 9))
    assert Path("ours.png").read_bytes() == Path("theirs.png").read_bytes()
    cube.sample_line().render("chart.svg")
    assert "<svg" in Path("chart.svg").read_text()


def test_a_movie_has_each_step(run):
    for series, frames in ((run.surface(), 4), (run[1:], 3)):
        series.render("run.gif", size=(96, 64), range=(0, 8), color="h")
        assert Path("run.gif").read_bytes().count(b"\x21\xf9\x04") == frames


def test_a_notebook_gets_a_summary_and_a_picture(cube):
    page = cube.with_fields({"<b>": cube["h"]})._repr_html_()
    assert "125 points" in page and "&lt;b&gt;" in page
    assert size_of(base64.b64decode(re.search('base64,([^"]*)', page)[1])) == (720, 480)
    assert "<td>1.0</td>" in cube.integrate()._repr_html_()


def test_the_window_without_a_display_is_an_error(cube):
    with pytest.raises(vz.Error, match="DISPLAY"):
        cube.show()
