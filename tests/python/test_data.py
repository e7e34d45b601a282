"""Arrays in and out, and data that never changes."""

import copy
import gc
import pickle

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import vizlet as vz

CORNERS = np.r_[np.zeros((1, 3)), np.eye(3)]
TETRA = {"tetra": [[0, 1, 2, 3]]}


def test_a_grid_is_indexed_by_x_y_and_z():
    x, y, z = np.mgrid[:2, :3, :4]
    grid = vz.grid({"place": np.stack([x, y, z], axis=-1), "x": x}, {"y": y[:-1, :-1, :-1]}, origin=(1, 2, 3), spacing=(1, 2, 4))
    assert_array_equal(grid.points, grid["place"] * (1, 2, 4) + (1, 2, 3))
    assert_array_equal(grid["x"].reshape(grid.dimensions, order="F"), x)
    assert_array_equal(grid.cell_centers().points[:, 1], 3 + 2 * grid["y"])
    assert_array_equal(grid.with_fields(z=z)["z"], grid["place"][:, 2])
    assert_array_equal(grid.bounds, [1, 2, 2, 6, 3, 15])


def test_a_plane_grid_may_have_a_vector():
    grid = vz.grid({"v": np.ones((4, 5, 2)), "p": np.zeros((4, 5))})
    assert (grid.dimensions, grid["v"].shape) == ((4, 5, 1), (20, 2))
    assert vz.grid(cell_fields={"c": np.zeros((4, 5))}).dimensions == (5, 6, 1)


def test_arrays_are_shared_read_only_and_outlive_their_data(zoo):
    arrays = [zoo["f8"], zoo.points, zoo.cells.connectivity, zoo.cells["wedge"], zoo.cells["tetra"], zoo.bounds, vz.blocks([zoo, zoo])["f8"]]
    assert np.shares_memory(zoo["f8"], zoo.with_fields(more=zoo["f4"])["f8"])
    for array in arrays:
        with pytest.raises(ValueError):
            array.flags.writeable = True
    del zoo
    gc.collect()
    assert_array_equal(arrays[0], np.arange(27))


def test_reshaping_a_view_in_place_changes_no_later_one(zoo):
    for get in (lambda: zoo["f8"], lambda: zoo.points, lambda: zoo.bounds, lambda: zoo.cells.connectivity):
        shape = get().shape
        get().shape = (1, -1)
        assert get().shape == shape


def test_a_callers_arrays_are_copied():
    points, ids, values = CORNERS.copy(), np.array([[0, 1, 2, 3]], np.int32), np.arange(4.0)
    mesh = vz.mesh(points, {"tetra": ids}, {"v": values})
    points *= 2
    ids[:] = 99
    values[:] = 0
    assert_allclose(mesh.integrate()["size"], 1 / 6)
    assert_array_equal(mesh["v"], np.arange(4))


def test_data_refuses_to_change(cube):
    with pytest.raises(vz.Error, match="with_fields"):
        cube["h"] = 0
    with pytest.raises(vz.Error, match="with_points"):
        cube.points = 0
    with pytest.raises(vz.Error, match="pickled"):
        pickle.dumps(cube)
    assert copy.deepcopy(cube) is cube


@pytest.mark.parametrize(
    "values, wanted",
    [
        (np.arange(8.0)[::2], [0, 2, 4, 6]),
        (np.arange(4, dtype=">i2"), [0, 1, 2, 3]),
        (np.arange(4, dtype="f2"), [0, 1, 2, 3]),
        (np.arange(4, dtype=np.longlong), [0, 1, 2, 3]),
        (np.frombuffer(b"\0" + np.arange(4.0).tobytes(), offset=1), [0, 1, 2, 3]),
        (np.asfortranarray(CORNERS), CORNERS),
        (np.ma.masked_less(np.arange(4), 1), [np.nan, 1, 2, 3]),
        (["a", "é", "", "\udce4"], np.array(["a", "é", "", "\udce4"], object)),
        ([True, False, True, True], [True, False, True, True]),
        (np.array([0, 1.5, 2, 3], object), [0, 1.5, 2, 3]),
        (np.ma.masked_equal(["a", "b", "c", "d"], "b"), np.array(["a", "", "c", "d"], object)),
        (7, [7, 7, 7, 7]),
    ],
)
def test_an_array_is_taken_however_it_is_stored(values, wanted):
    assert_array_equal(vz.mesh(CORNERS, TETRA).with_fields(v=values).point_fields["v"], wanted)


@pytest.mark.parametrize(
    "make, cause",
    [
        (lambda: vz.mesh(CORNERS, {"tetra": [[0, 1, 2, 4]]}), "point 4"),
        (lambda: vz.mesh(CORNERS, {"tetra": [[0, 1, 2, -1]]}), "point -1"),
        (lambda: vz.mesh(CORNERS, {"tetra": [[0, 1, 2, 2**32]]}), "point 4294967296"),
        (lambda: vz.mesh(CORNERS, {"tetra": [[0, 1, 2, 2.5]]}), "whole numbers"),
        (lambda: vz.mesh(CORNERS, {"tetra": [[0, 1, 2]]}), r"\(n, 4\)"),
        (lambda: vz.mesh(CORNERS, {"tetra": [0, 1, 2, 3]}), r"\(n, 4\)"),
        (lambda: vz.mesh(CORNERS, {"tetar": [[0, 1, 2, 3]]}), '"tetra"'),
        (lambda: vz.mesh(CORNERS, {"polygon": 3}), "list of cells"),
        (lambda: vz.mesh(CORNERS, {"polyhedron": [[[0, 1], [0, 1, 2, 3]]]}), "fewer than 3"),
        (lambda: vz.mesh(CORNERS, [[0, 1, 2, 3]]), "by type"),
        (lambda: vz.mesh(CORNERS.T, TETRA), r"\(3, 4\)"),
        (lambda: vz.mesh(None, TETRA), "object"),
        (lambda: vz.mesh(CORNERS, TETRA, {"v": np.zeros(5)}), "4 points"),
        (lambda: vz.mesh(CORNERS, TETRA, {"v": np.zeros((4, 0))}), "no components"),
        (lambda: vz.mesh(CORNERS, TETRA, {"v": np.zeros(4, complex)}), "complex"),
        (lambda: vz.mesh(CORNERS, TETRA, {3: np.zeros(4)}), "must be text"),
        (lambda: vz.mesh(CORNERS, TETRA).with_points(CORNERS[:3]), "has 4"),
        (lambda: vz.grid(), "size"),
        (lambda: vz.grid({"a": np.zeros((2, 2, 2)), "b": np.zeros((2, 2, 3))}), "2 x 2 x 2"),
        (lambda: vz.grid({"a": np.zeros((2, 2, 2))}, spacing=(1, 0, 1)), "zero"),
        (lambda: vz.grid({"a": np.zeros((2, 2, 2))}, origin=np.nan), "finite"),
        (lambda: vz.table(a=[1, 2], b=[1]), "one length"),
        (lambda: vz.blocks([1]), "Data"),
        (lambda: vz.Data(None), "vz.read"),
    ],
)
def test_bad_arrays_are_refused_with_the_cause(make, cause):
    with pytest.raises(vz.Error, match=cause):
        make()


@pytest.mark.filterwarnings("ignore::vizlet.Note")
def test_random_meshes_are_filtered_or_refused():
    random = np.random.default_rng(5)
    names = [name for name in vz._cells.TYPES if name != "polyhedron"]
    answered = 0
    for _ in range(300):
        name = random.choice(names)
        size = vz._native.count_cell_points(vz._cells.TYPES[name])
        ids = random.integers(0, 12 + (random.random() < 0.1), (2, random.integers(0, 11) if size is None else size))
        special = {random.choice(["vtkGhostType", "RationalWeights", "other"]): random.integers(0, 3, 12).astype(random.choice(["u1", "f8"]))}
        degrees = {random.choice(["HigherOrderDegrees", "vtkGhostType"]): random.integers(-1, 4, (2, 3))}
        try:
            mesh = vz.mesh(random.random((12, 3)), {name: ids}, {"v": random.random(12), **special}, degrees)
            repr(mesh.apply(*random.choice([["contour", "v"], ["gradient", "v"], ["surface", None], ["integrate", None]])))
            answered += 1
        except vz.Error:
            continue
    assert 50 < answered < 300


def test_a_field_that_fits_points_and_cells_must_be_placed():
    ring = vz.mesh(CORNERS, {"line": [[0, 1], [1, 2], [2, 3], [3, 0]]})
    with pytest.raises(vz.Error, match="with_cell_fields"):
        ring.with_fields(v=np.arange(4))
    assert list(ring.with_cell_fields(v=np.arange(4)).with_fields(v=np.ones(4)).cell_fields["v"]) == [1] * 4
    assert "v" in vz.mesh(CORNERS).with_fields(v=np.arange(4)).point_fields


def test_cells_come_back_as_they_were_given(zoo):
    assert list(zoo.cells) == ["tetra", "polyhedron", "wedge", "polygon", "hexahedron27", "VTK_LAGRANGE_TRIANGLE"]
    assert_array_equal(zoo.cells["tetra"], [[0, 1, 2, 3], [4, 5, 6, 7]])
    assert [list(ids) for ids in zoo.cells["polygon"]] == [[0, 1, 2, 3, 4], [3, 4, 5, 6, 7, 8]]
    assert_array_equal(zoo.cells["polyhedron"][1][2], [5, 6, 7])
    assert_array_equal(vz.mesh(zoo.points, zoo.cells).cells.types, zoo.cells.types)
    assert vz.mesh(zoo.points, dict(zoo.cells)).n_cells == 9


def test_the_arrays_of_blocks_line_up_with_their_points(cube, zoo):
    tree = vz.blocks({"cube": cube, "more": vz.blocks({"zoo": zoo})})
    assert_array_equal(tree["h"], np.r_[cube.points[:, 2], np.full(27, np.nan)])
    assert_array_equal(tree.points[tree.cells["tetra"]], zoo.points[zoo.cells["tetra"]])
    assert_array_equal(tree.points[tree.cells["polyhedron"][0][1]], zoo.points[[0, 1, 3]])
    changed = tree.with_fields(x=tree.points[:, 0], twice=2 * tree["number"]).with_points(tree.points + 1)
    assert_array_equal(changed.blocks["more/zoo"]["x"], zoo.points[:, 0])
    assert_array_equal(changed.blocks[0].cell_fields["twice"], 2 * cube["number"])
    assert_array_equal(changed.blocks["cube"].bounds, [1, 2, 1, 2, 1, 2])
    with pytest.raises(KeyError, match='"cube"'):
        tree.blocks["cueb"]


def test_empty_data_has_empty_arrays(cube):
    with pytest.warns(vz.Note, match="no contour"):
        nothing = cube.contour("h", values=[9])
    assert (nothing.points.shape, len(nothing.cells), nothing.with_fields(v=[])["v"].shape) == ((0, 3), 0, (0,))
    assert np.isnan(nothing.bounds).all() and "0 points" in repr(nothing)


def test_a_summary_has_each_field_and_its_range(cube):
    assert repr(cube).split("\n") == [
        "<Data: uniform grid of 125 points and 64 cells>",
        "  h       points  float64  0 to 1",
        "  number  cells   int64    0 to 63",
    ]
