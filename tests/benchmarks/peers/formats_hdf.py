"""VTKHDF and XDMF files of a million hexahedra, as VTK and meshio write them."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

import meshio
import numpy as np
from formats import Case
from vtkmodules.util.numpy_support import numpy_to_vtk, vtk_to_numpy
from vtkmodules.vtkCommonDataModel import vtkImageData
from vtkmodules.vtkFiltersCore import vtkAppendFilter
from vtkmodules.vtkFiltersGeneral import vtkImageDataToPointSet
from vtkmodules.vtkIOHDF import vtkHDFReader, vtkHDFWriter
from vtkmodules.vtkIOXdmf2 import vtkXdmfReader
from vtkmodules.vtkIOXdmf3 import vtkXdmf3Reader

CELLS_PER_AXIS = 100


def read_with_vtk(kind: type, path: Path) -> object:
    reader = kind()
    reader.SetFileName(str(path))
    reader.Update()
    return reader.GetOutputDataObject(0)


def cases(scratch: Path) -> Iterator[Case]:
    image = vtkImageData()
    image.SetDimensions(*[CELLS_PER_AXIS + 1] * 3)
    explicit, unstructured = vtkImageDataToPointSet(), vtkAppendFilter()
    explicit.SetInputData(image)
    unstructured.SetInputConnection(explicit.GetOutputPort())
    unstructured.Update()
    grid = unstructured.GetOutput()
    points = vtk_to_numpy(grid.GetPoints().GetData())
    velocity, pressure = np.sin(points), np.cos(np.arange(grid.GetNumberOfCells(), dtype=float))
    for arrays, name, values in (grid.GetPointData(), "U", velocity), (grid.GetCellData(), "p", pressure):
        array = numpy_to_vtk(values)
        array.SetName(name)
        arrays.AddArray(array)

    for name, level in ("VTKHDF", 0), ("VTKHDF, zlib", 1):
        path = scratch / f"hexahedra_{level}.vtkhdf"
        writer = vtkHDFWriter()
        writer.SetInputData(grid)
        writer.SetFileName(str(path))
        writer.SetCompressionLevel(level)
        writer.Write()
        del writer  # It keeps the file open.
        yield Case(name, path, {"VTK": partial(read_with_vtk, vtkHDFReader, path)})

    cells = vtk_to_numpy(grid.GetCells().GetConnectivityArray()).reshape(-1, 8)
    mesh = meshio.Mesh(points, [("hexahedron", cells)], {"U": velocity}, {"p": [pressure]})
    for form in "HDF", "XML":
        path = scratch / f"hexahedra_{form}.xdmf"
        meshio.xdmf.write(path, mesh, data_format=form, compression=None)
        readers = {"VTK, XDMF 2": vtkXdmfReader, "VTK, XDMF 3": vtkXdmf3Reader} if form == "HDF" else {}
        peers = {peer: partial(read_with_vtk, kind, path) for peer, kind in readers.items()}
        yield Case(f"XDMF, {form}", path, {"meshio": partial(meshio.read, path), **peers})
