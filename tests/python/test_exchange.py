"""Data to and from VTK, PyVista, meshio and pandas."""

import meshio
import numpy as np
import pandas
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from vtkmodules import vtkCommonDataModel as model
from vtkmodules import vtkIOXML as xml
from vtkmodules.util.numpy_support import vtk_to_numpy

import vizlet as vz


def as_file(data, extension):
    data.write("compared" + extension)
    return open("compared" + extension, "rb").read()


def make_kinds():
    grid = vz.gyroid(size=6)
    return {
        ".vti": grid.sub_grid(i=(1, 4)).transform(angle=30),
        ".vtr": vz.flow(size=5),
        ".vts": grid.with_points(grid.points**2),
        ".vtp": grid.contour(normals=True),
        ".vtu": vz.bracket(),
        ".vtt": vz.table(name=["a", "é"], place=np.eye(2), flag=[True, False]),
    }


@pytest.mark.parametrize("extension", [".vti", ".vtr", ".vts", ".vtp", ".vtu", ".vtt"])
def test_each_kind_goes_to_vtk_and_back_whole(extension):
    data = make_kinds()[extension]
    assert as_file(vz.from_vtk(data.to_vtk()), extension) == as_file(data, extension)


def test_vtk_sees_what_its_reader_would(zoo):
    zoo.write("zoo.vtu")
    reader = xml.vtkXMLUnstructuredGridReader()
    reader.SetFileName("zoo.vtu")
    reader.Update()
    read, given = reader.GetOutput(), zoo.to_vtk()
    for cell in range(zoo.n_cells):
        def describe(grid):
            parts = [grid.GetCell(cell).GetFace(face).GetPointId(0) for face in range(grid.GetCell(cell).GetNumberOfFaces())]
            return grid.GetCellType(cell), grid.GetCell(cell).GetBounds(), parts

        assert describe(given) == describe(read)
    for name in zoo.point_fields:
        assert_array_equal(*(vtk_to_numpy(grid.GetPointData().GetArray(name)) for grid in (given, read)), strict=True)
    assert as_file(vz.from_vtk(read), ".vtu") == as_file(vz.from_vtk(given), ".vtu") == as_file(zoo, ".vtu")


def test_blocks_keep_their_names_and_nesting(cube, zoo):
    theirs = vz.blocks({"cube": cube, "gap": vz.blocks([]), "more": vz.blocks([zoo, cube.integrate()])}).to_vtk()
    assert theirs.GetBlock(1) is None and theirs.GetBlock(2).GetBlock(1).IsA("vtkTable")
    back = vz.from_vtk(theirs)
    assert list(back.blocks) == ["cube", "gap", "more"] and back.blocks["more/0"].n_cells == 9


def test_partitions_are_one_mesh(cube):
    parts = model.vtkPartitionedDataSet()
    for index, span in enumerate([(0, 2), (2, 4)]):
        parts.SetPartition(index, cube.sub_grid(i=span).to_vtk())
    assert_allclose(vz.from_vtk(parts).surface().integrate()["size"], 6)


def test_neither_side_sees_the_others_changes(cube):
    theirs = cube.to_vtk()
    ours = vz.from_vtk(theirs)
    vtk_to_numpy(theirs.GetPointData().GetArray("h"))[:] = 7
    assert cube["h"].max() == ours["h"].max() == 1


def test_a_bad_vtk_object_is_refused(zoo):
    theirs = zoo.to_vtk()
    theirs.GetPointData().GetArray("f4").SetNumberOfTuples(3)
    with pytest.raises(vz.Error, match="3 values for 27 points"):
        vz.from_vtk(theirs)
    theirs = zoo.to_vtk()
    vtk_to_numpy(theirs.GetCells().GetConnectivityArray())[0] = 27
    with pytest.raises(vz.Error, match="point 27"):
        vz.from_vtk(theirs)
    for other in (None, model.vtkMutableDirectedGraph()):
        with pytest.raises(vz.Error):
            vz.from_vtk(other)


def test_pyvistas_objects_go_both_ways(zoo):
    pyvista = pytest.importorskip("pyvista")
    for extension, data in [*make_kinds().items(), (".vtu", zoo)]:
        assert as_file(vz.from_vtk(data.to_pyvista()), extension) == as_file(data, extension)
    shapes = pyvista.MultiBlock({"ball": pyvista.Sphere(), "box": pyvista.ImageData(dimensions=(3, 3, 3)).cast_to_unstructured_grid()})
    back = vz.from_vtk(shapes).to_pyvista()
    assert (back["ball"].area, back["box"].volume) == (shapes["ball"].area, pytest.approx(8))
    assert vz.from_vtk(pyvista.PointSet(zoo.points.copy())).n_points == 27


def test_meshio_gets_and_gives_cells_fields_and_sets():
    points = np.array([[0, 0, 0], [1, 0, 0], [0, 1, 0], [0, 0, 1], [1, 0, 1], [0, 1, 1.0]])
    theirs = meshio.Mesh(
        points, [("wedge", [range(6)]), ("triangle", [[0, 2, 1], [3, 4, 5]])], {"z": points[:, 2]}, {"tag": [[1], [2, 3]]},
        {"scale": np.array([2.0])}, {"low": [0, 1, 2]}, {"top": [None, [1]]},
    )
    ours = vz.from_meshio(theirs)
    assert (list(ours["top"]), ours["low"].sum(), list(ours["tag"]), ours["scale"][0]) == ([False, False, True], 3, [1, 2, 3], 2)
    back = ours.to_meshio()
    assert [(block.type, block.data.tolist()) for block in back.cells] == [(block.type, block.data.tolist()) for block in theirs.cells]
    assert [list(part) for part in back.cell_data["tag"]] == [[1], [2, 3]] and back.point_data["z"].flags.writeable


def test_meshio_gets_the_cells_that_it_lacks_in_other_forms(cube, zoo):
    plane = np.mgrid[:3, :2].reshape(2, -1).T
    odd = vz.mesh(plane, {"pixel": [[0, 2, 1, 3]], "triangle_strip": [[3, 2, 5, 4]], "poly_line": [[0, 1, 3]]}, cell_fields={"number": [1, 2, 3]})
    theirs = vz.blocks({"odd": odd, "cube": cube}).to_meshio()
    assert [(block.type, block.data.tolist()) for block in theirs.cells[:3]] == [
        ("quad", [[0, 2, 3, 1]]), ("triangle", [[3, 2, 5], [5, 2, 4]]), ("line", [[0, 1], [1, 3]])
    ]
    assert list(theirs.cell_data["number"][1]) == [2, 2] and [len(part) for part in theirs.cell_sets["cube"]] == [0, 0, 0, 64]
    back = vz.from_meshio(zoo.to_meshio())
    assert sorted(back["number"]) == list(range(9))
    assert_array_equal(back.cells["polyhedron"], zoo.cells["polyhedron"])


def test_pandas_gets_a_column_for_each_component(cube):
    frame = cube.with_fields(x=cube["h"], U=cube.points).keep_fields(fields="x,U").to_pandas()
    assert list(frame) == ["x_", "y", "z", "x", "U:x", "U:y", "U:z"] and (frame["U:z"] == frame["x"]).all()
    frame.iloc[0, 3] = 5
    with pytest.warns(vz.Loss, match="number"):
        cube.to_pandas()
    assert vz.blocks({"a": cube, "b": cube}).to_pandas("cells").groupby("block")["number"].sum().to_dict() == {"a": 2016, "b": 2016}


def test_a_dataframe_becomes_a_table_that_serves_as_points():
    frame = pandas.DataFrame({"x": [0.0, 1], "y": 0, "z": 0, "count": pandas.array([1, None], "Int64"), "name": ["a", None]})
    table = vz.from_pandas(frame.rename_axis("row"))
    assert_array_equal(table["count"], [1, np.nan])
    assert list(table.to_pandas()["name"]) == ["a", ""] and list(table["row"]) == [0, 1]
    assert table.transform(translate=(0, 0, 2)).points.tolist() == [[0, 0, 2], [1, 0, 2]]


def test_a_dataframes_numbers_stay_numbers_however_they_are_stored():
    columns = {"objects": np.array([1.5, None], object), "sparse": pandas.arrays.SparseArray([1.5, np.nan]), "kinds": pandas.Categorical([1.5, None])}
    table = vz.from_pandas(pandas.DataFrame(columns))
    for name in columns:
        assert_array_equal(table[name], np.array([1.5, np.nan]), strict=True)


def test_booleans_are_masks_on_both_sides_of_pyvista(cube):
    pytest.importorskip("pyvista")
    theirs = vz.blocks([cube.with_fields(top=cube["h"] == 1, first=cube["number"] == 0)]).to_pyvista()
    assert theirs[0].points[theirs[0]["top"]].shape == (25, 3) and theirs[0]["first"].dtype == bool
    back = vz.from_vtk(theirs)
    assert (np.count_nonzero(~back["top"]), np.count_nonzero(~back["first"])) == (100, 63)


def test_refined_grids_keep_their_levels_and_stay_grids():
    refined = model.vtkNonOverlappingAMR()
    try:
        refined.Initialize([1, 2])
    except TypeError:
        refined.Initialize(2, [1, 2])
    for level, index, x in [(0, 0, 0), (1, 0, 1), (1, 1, 1.5)]:
        grid = model.vtkUniformGrid()
        grid.ShallowCopy(vz.grid(cell_fields={"x": np.full((1, 1, 1), x)}, origin=(x, 0, 0), spacing=0.5**level).to_vtk())
        refined.SetDataSet(level, index, grid)
    ours = vz.from_vtk(refined)
    assert list(ours.blocks) == ["level 0", "level 1"] and list(ours["x"]) == [0, 1, 1.5]
    assert [grid.kind for grid in ours.blocks["level 1"].blocks.values()] == ["uniform grid"] * 2


def test_field_data_alone_is_a_table():
    theirs = model.vtkDataObject()
    theirs.GetFieldData().AddArray(vz.table(a=[1, 2]).to_vtk().GetColumn(0))
    assert list(vz.from_vtk(theirs).to_pandas()["a"]) == [1, 2]


@pytest.mark.parametrize("name, simpler, kept", [("wedge15", "wedge", 6), ("pyramid13", "pyramid", 5), ("triangle7", "triangle6", 6)])
def test_meshio_gets_the_corners_of_curved_cells_that_it_lacks(zoo, name, simpler, kept):
    size = int(name.lstrip("abcdefghijklmnopqrstuvwxyz"))
    with pytest.warns(vz.Loss, match="become " + simpler):
        [block] = vz.mesh(zoo.points, {name: [range(size)]}).to_meshio().cells
    assert block.type == simpler and sorted(block.data[0]) == list(range(kept))


def test_meshio_gets_no_more_points_than_a_cells_type_has():
    points = "0 0 0 1 0 0 0 1 0 0 0 1 .5 0 0"
    with open("long.vtk", "w") as file:
        file.write(f"# vtk DataFile Version 3.0\n\nASCII\nDATASET UNSTRUCTURED_GRID\nPOINTS 5 float\n{points}\n")
        file.write("CELLS 1 6\n5 0 1 2 3 4\nCELL_TYPES 1\n10\n")
    with pytest.warns(vz.Loss, match="all 5 points"):
        assert vz.read("long.vtk").to_meshio().cells[0].data.tolist() == [[0, 1, 2, 3]]


@pytest.mark.parametrize("name, sides", [("penta_prism", 5), ("hexa_prism", 6)])
def test_meshio_gets_prisms_as_polyhedra_whose_faces_point_outwards(name, sides):
    angles = 2 * np.pi * np.arange(sides) / sides
    points = np.array([(np.cos(angle), np.sin(angle), z) for z in (-1, 1) for angle in angles])
    theirs = vz.mesh(points, {name: [range(2 * sides)]}).to_meshio()
    assert all(np.linalg.det(points[face[:3]]) > 0 for face in theirs.cells[0].data[0])
    assert_allclose(vz.from_meshio(theirs).integrate()["size"], sides * np.sin(angles[1]))


def test_gmshs_high_orders_are_left_to_its_reader(zoo):
    with pytest.raises(vz.Error, match="tetra20.*vz.read"):
        vz.from_meshio(meshio.Mesh(zoo.points, [("tetra20", [range(20)])]))
