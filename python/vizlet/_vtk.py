"""Data to and from the user's own VTK, of any version from 9.1. Only arrays cross, never pointers, and each is copied."""

import sys
from collections.abc import Iterator
from functools import cache
from types import SimpleNamespace
from typing import Any

import numpy as np

from . import _native
from ._arrays import Array, as_array, as_ids, as_points, gather, make_field, view
from ._cells import POLYHEDRON
from ._data import Data
from ._errors import Error, need
from ._native import Field, Mesh, Place, Tree

_POLYGONAL = ("Verts", "Lines", "Polys", "Strips")
_ARRAYS = {"float32": "vtkFloatArray", "float64": "vtkDoubleArray", "uint8": "vtkUnsignedCharArray"}


@cache
def _load() -> Any:
    """Only the modules that hold data, since all of VTK takes long to import."""
    core, model = need("vtkmodules.vtkCommonCore", "vtk"), need("vtkmodules.vtkCommonDataModel", "vtk")
    return SimpleNamespace(**vars(core) | vars(model), to_numpy=need("vtkmodules.util.numpy_support", "vtk").vtk_to_numpy)


def _read_values(array: Any) -> Array:
    vtk = _load()
    shape = array.GetNumberOfTuples(), array.GetNumberOfComponents()
    if not array.IsA("vtkDataArray"):
        texts = [array.GetValue(index) for index in range(shape[0] * shape[1])]
        texts = [_as_text(text if isinstance(text, (str, bytes)) else text.ToString()) for text in texts]
        return np.array(texts, object).reshape(shape)
    if array.GetDataType() == vtk.VTK_BIT:
        numbers = vtk.vtkUnsignedCharArray()
        numbers.DeepCopy(array)
        return _read_values(numbers).astype(bool)
    if shape[0] == 0:
        plain = vtk.vtkDataArray.CreateDataArray(array.GetDataType())
        plain.SetNumberOfTuples(1)
        return np.zeros(shape, vtk.to_numpy(plain).dtype)
    return as_array(vtk.to_numpy(array), f'the array "{array.GetName()}"').reshape(shape)


def _read_fields(arrays: Any, place: Place, wrapped: Any = None) -> Iterator[Field]:
    """`wrapped` is PyVista's view of the arrays, which alone knows the bytes that stand for booleans."""
    vtk = _load()
    has_roles = arrays is not None and arrays.IsA("vtkDataSetAttributes")
    active = [-1] * vtk.vtkDataSetAttributes.NUM_ATTRIBUTES
    if has_roles:
        arrays.GetAttributeIndices(active)
    for index in range(arrays.GetNumberOfArrays() if arrays is not None else 0):
        array = arrays.GetAbstractArray(index)
        names = [_as_text(array.GetComponentName(i)) for i in range(array.GetNumberOfComponents())] if array.HasAComponentName() else []
        units = array.GetInformation().Get(vtk.vtkDataArray.UNITS_LABEL()) if array.HasInformation() else None
        roles = [role for role, holder in enumerate(active) if holder == index]
        values = _read_values(array)
        if wrapped is not None and values.dtype == np.uint8 and array.GetName() and wrapped.get_array(array.GetName()).dtype == bool:
            values = values.astype(bool)
        yield make_field(_as_text(array.GetName()), place, values, names, _as_text(units), roles, array.IsA("vtkIdTypeArray"))


def _as_text(text: str | bytes | None) -> str:
    return text.decode("utf-8", "surrogateescape") if isinstance(text, bytes) else text or ""


def _read_ids(array: Any) -> Array:
    return as_ids(_read_values(array), "an array of ids").ravel()


def _read_lists(cells: Any) -> tuple[Array, Array]:
    if cells is None or cells.GetNumberOfCells() <= 0:
        return np.zeros(1, np.int32), np.zeros(0, np.int32)
    return _read_ids(cells.GetOffsetsArray()), _read_ids(cells.GetConnectivityArray())


def _read_faces(grid: Any) -> tuple[Any, ...]:
    if not hasattr(grid, "GetPolyhedronFaces"):
        return () if grid.GetFaces() is None else _native.read_face_streams(_read_ids(grid.GetFaceLocations()), _read_ids(grid.GetFaces()))
    firsts, faces = _read_lists(grid.GetPolyhedronFaceLocations())
    starts, corners = _read_lists(grid.GetPolyhedronFaces())
    try:
        offsets, indices = gather(starts[faces], starts[faces + 1] - starts[faces])
        return firsts, offsets, corners[indices]
    except (IndexError, ValueError):
        raise Error("the faces of the grid's polyhedra do not fit their lists") from None


def _read_mesh(theirs: Any) -> Mesh:
    if theirs.IsA("vtkImageData"):
        direction = [theirs.GetDirectionMatrix().GetElement(row, column) for row in range(3) for column in range(3)]
        return Mesh.image(theirs.GetExtent(), theirs.GetOrigin(), theirs.GetSpacing(), direction)
    if theirs.IsA("vtkRectilinearGrid"):
        axes = [getattr(theirs, f"Get{axis}Coordinates")() for axis in "XYZ"]
        has_points = theirs.GetNumberOfPoints() > 0
        return Mesh.rectilinear(theirs.GetExtent(), *(_read_values(axis) if has_points and axis is not None else np.zeros(0) for axis in axes))
    if not theirs.IsA("vtkPointSet"):
        raise Error(f"cannot take a {theirs.GetClassName()}; make it an unstructured grid")
    points = as_points(_read_values(theirs.GetPoints().GetData()) if theirs.GetPoints() is not None else [])
    if theirs.IsA("vtkStructuredGrid"):
        return Mesh.structured(theirs.GetExtent(), points)
    if theirs.IsA("vtkPolyData"):
        return Mesh.polygonal(points, [_read_lists(getattr(theirs, "Get" + group)()) for group in _POLYGONAL])
    if theirs.GetNumberOfCells() == 0:
        return Mesh.unstructured(points, np.zeros(0, np.uint8), _read_lists(None), ())
    if theirs.IsA("vtkExplicitStructuredGrid"):
        return Mesh.unstructured(points, np.full(theirs.GetNumberOfCells(), 12, np.uint8), _read_lists(theirs.GetCells()), ())
    if not theirs.IsA("vtkUnstructuredGrid"):
        raise Error(f"cannot take a {theirs.GetClassName()}; make it an unstructured grid")
    version = _load().vtkVersion
    is_recent = (version.GetVTKMajorVersion(), version.GetVTKMinorVersion()) >= (9, 6)
    types = _read_values(theirs.GetCellTypes() if is_recent else theirs.GetCellTypesArray()).ravel()
    return Mesh.unstructured(points, types, _read_lists(theirs.GetCells()), _read_faces(theirs) if POLYHEDRON in types else ())


def _list_blocks(group: Any) -> Iterator[tuple[str, Any]]:
    """The names and objects of a composite's children."""
    vtk = _load()
    if group.IsA("vtkDataObjectTree"):
        child = group.NewTreeIterator()
        child.VisitOnlyLeavesOff()
        child.TraverseSubTreeOff()
        child.SkipEmptyNodesOff()
    else:
        child = group.NewIterator()
    child.InitTraversal()
    while not child.IsDoneWithTraversal():
        name = child.GetCurrentMetaData().Get(vtk.vtkCompositeDataSet.NAME()) if child.HasCurrentMetaData() else None
        yield _as_text(name), child.GetCurrentDataObject()
        child.GoToNextItem()


def _read_levels(refined: Any, whole: list[Field]) -> Tree:
    """Refined grids, level by level, as `read` gives them. Recent versions of VTK call a level's grids partitions, but they stay grids."""
    count = getattr(refined, "GetNumberOfBlocks", None) or refined.GetNumberOfDataSets
    get = getattr(refined, "GetDataSetAsCartesianGrid", None) or refined.GetDataSet
    levels = [[_read_tree(get(level, index)) for index in range(count(level))] for level in range(refined.GetNumberOfLevels())]
    return Tree.group([Tree.group(grids, [], []) for grids in levels], [f"level {level}" for level in range(len(levels))], whole)


def _read_tree(theirs: Any) -> Tree:
    if theirs is None:
        return Tree.group([], [], [])
    whole = list(_read_fields(theirs.GetFieldData(), Place.whole))
    if theirs.IsA("vtkDataSet"):
        is_wrapped = isinstance(theirs, getattr(sys.modules.get("pyvista"), "DataSet", ()))
        on_points = _read_fields(theirs.GetPointData(), Place.points, theirs.point_data if is_wrapped else None)
        on_cells = _read_fields(theirs.GetCellData(), Place.cells, theirs.cell_data if is_wrapped and theirs.GetNumberOfCells() else None)
        return Tree(_read_mesh(theirs).with_fields([*on_points, *on_cells, *whole], False))
    if theirs.GetClassName() == "vtkDataObject":
        return Tree(Mesh().with_fields(whole, False))
    if hasattr(theirs, "GetTotalNumberOfBlocks"):
        return _read_levels(theirs, whole)
    if theirs.IsA("vtkTable"):
        return Tree(Mesh().with_fields([*_read_fields(theirs.GetRowData(), Place.whole), *whole], False))
    if not theirs.IsA("vtkCompositeDataSet"):
        raise Error(f"cannot take a {theirs.GetClassName()}; data sets, tables and trees of them work")
    named = list(_list_blocks(theirs))
    group = Tree.group([_read_tree(block) for _, block in named], [name for name, _ in named], whole)
    if theirs.IsA("vtkPartitionedDataSet"):
        return group.join_pieces()
    if theirs.IsA("vtkPartitionedDataSetCollection") and theirs.GetDataAssembly() is not None:
        return group.arrange(theirs.GetDataAssembly().SerializeToXML(_load().vtkIndent()))
    return group


def from_vtk(theirs: Any) -> Data:
    """A copy of a data set, a table or a tree of blocks from VTK or PyVista. It is validated."""
    if not (hasattr(theirs, "IsA") and theirs.IsA("vtkDataObject")):
        raise Error(f"from_vtk needs one of VTK's or PyVista's data objects, not {type(theirs).__name__}")
    return Data(_read_tree(theirs))


def _encode(text: str) -> bytes:
    return text.encode("utf-8", "surrogateescape")


def _make_array(values: Any, is_id: bool = False) -> Any:
    vtk = _load()
    values = np.asarray(values)
    name = values.dtype.name
    if name == "bool":
        array = vtk.vtkBitArray()
        array.DeepCopy(_make_array(values.view(np.uint8)))
        return array
    kind = "vtkStringArray" if name == "object" else "vtkIdTypeArray" if is_id else _ARRAYS.get(name)
    array = getattr(vtk, kind or f"vtkType{name.replace('int', 'Int').replace('u', 'U')}Array")()
    array.SetNumberOfComponents(values.shape[1] if values.ndim > 1 else 1)
    array.SetNumberOfTuples(len(values))
    if array.GetNumberOfTuples() != len(values):
        raise MemoryError(f"VTK cannot allocate {values.nbytes} bytes")
    if name == "object":
        for index, text in enumerate(values.flat):
            array.SetValue(index, _encode(text))
    elif values.size > 0:
        _native.copy_into(np.asarray(memoryview(array)), values)
    return array


def _add_field(field: Field, arrays: Any) -> None:
    array = _make_array(view(field), field.is_id)
    array.SetName(_encode(field.name))
    for index, name in enumerate(field.component_names):
        if name:
            array.SetComponentName(index, _encode(name))
    if field.units:
        array.GetInformation().Set(_load().vtkDataArray.UNITS_LABEL(), _encode(field.units))
    index = arrays.AddArray(array)
    for role in field.roles:
        if arrays.IsA("vtkDataSetAttributes") and role < arrays.NUM_ATTRIBUTES:
            arrays.SetActiveAttribute(index, role)


def _make_lists(offsets: Any, items: Any) -> Any:
    cells = _load().vtkCellArray()
    offsets, items = np.asarray(offsets), np.asarray(items)
    kind = np.promote_types(offsets.dtype, items.dtype)
    cells.SetData(_make_array(offsets.astype(kind, copy=False)), _make_array(items.astype(kind, copy=False)))
    return cells


def _set_cells(grid: Any, leaf: Mesh) -> None:
    types, lists = leaf.cells()
    cells = _make_array(types), _make_lists(*lists)
    faces = leaf.faces()
    if not faces:
        grid.SetCells(*cells)
    elif hasattr(grid, "SetPolyhedralCells"):
        grid.SetPolyhedralCells(*cells, _make_lists(faces[0], np.arange(len(np.asarray(faces[1])) - 1)), _make_lists(*faces[1:]))
    else:
        starts, streams = (np.asarray(part, np.int64) for part in leaf.face_streams())
        grid.SetCells(*cells, _make_array(np.where(np.diff(starts) > 0, starts[:-1], -1), True), _make_array(streams, True))


def _make_mesh(leaf: Mesh) -> tuple[Any, Mesh]:
    """VTK's object without fields, and the mesh with its cells in that one's order."""
    vtk = _load()
    if leaf.kind == "uniform grid":
        theirs = vtk.vtkImageData()
        for setter, values in zip((theirs.SetOrigin, theirs.SetSpacing, theirs.SetDirectionMatrix), leaf.placement()):
            setter(*values)
    elif leaf.kind == "rectilinear grid":
        theirs = vtk.vtkRectilinearGrid()
        for index, axis in enumerate("XYZ"):
            getattr(theirs, f"Set{axis}Coordinates")(_make_array(leaf.axis(index)))
    else:
        theirs = {"structured grid": vtk.vtkStructuredGrid, "polygonal data": vtk.vtkPolyData}.get(leaf.kind, vtk.vtkUnstructuredGrid)()
        points = vtk.vtkPoints()
        points.SetData(_make_array(leaf.points()))
        theirs.SetPoints(points)
    if leaf.kind == "unstructured grid":
        _set_cells(theirs, leaf)
    elif leaf.kind == "polygonal data":
        leaf, groups = leaf.sort_polygonal()
        for name, lists in zip(_POLYGONAL, groups):
            getattr(theirs, "Set" + name)(_make_lists(*lists))
    else:
        theirs.SetExtent(*leaf.extent())
    return theirs, leaf


def to_vtk(tree: Tree) -> Any:
    vtk = _load()
    leaf = tree.leaf
    if leaf is None:
        theirs = vtk.vtkMultiBlockDataSet()
        for index, block in enumerate(tree.blocks):
            theirs.SetBlock(index, to_vtk(block) if block.leaf or block.blocks or block.fields else None)
            if block.name:
                theirs.GetMetaData(index).Set(vtk.vtkCompositeDataSet.NAME(), _encode(block.name))
        for field in tree.fields:
            _add_field(field, theirs.GetFieldData())
    elif leaf.kind == "table":
        theirs = vtk.vtkTable()
        columns = leaf.fields
        for field in columns:
            _add_field(field, theirs.GetRowData() if field.size == columns[0].size else theirs.GetFieldData())
    else:
        theirs, leaf = _make_mesh(leaf)
        places = {Place.points: theirs.GetPointData(), Place.cells: theirs.GetCellData(), Place.whole: theirs.GetFieldData()}
        for field in leaf.fields:
            _add_field(field, places[field.place])
    return theirs


def _mark_booleans(wrapped: Any) -> None:
    """PyVista gives bits as integers, with which indexing picks rows by number. It keeps its own booleans as bytes."""
    if wrapped is not None and wrapped.IsA("vtkMultiBlockDataSet"):
        for block in wrapped:
            _mark_booleans(block)
    elif wrapped is not None and wrapped.IsA("vtkDataSet"):
        for arrays, own in ((wrapped.GetPointData(), wrapped.point_data), (wrapped.GetCellData(), wrapped.cell_data)):
            for array in [arrays.GetAbstractArray(index) for index in range(arrays.GetNumberOfArrays())]:
                if array.IsA("vtkBitArray") and array.GetName():
                    own.set_array(_read_values(array), array.GetName(), deep_copy=True)


def to_pyvista(tree: Tree) -> Any:
    wrapped = need("pyvista", "pyvista").wrap(to_vtk(tree))
    _mark_booleans(wrapped)
    return wrapped
