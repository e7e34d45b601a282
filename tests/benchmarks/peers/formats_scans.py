"""Exodus II, CGNS, NRRD, MetaImage and NIfTI files of one cube of hexahedra or voxels."""

import gzip
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

import h5py
import netCDF4
import numpy as np
import vtk
from formats import Case
from numpy.typing import NDArray
from vtk.util import numpy_support


def make_image(size: int) -> vtk.vtkImageData:
    image = vtk.vtkImageData()
    image.SetDimensions(size + 1, size + 1, size + 1)
    values = numpy_support.numpy_to_vtk((1000 * np.sin(np.arange((size + 1) ** 3) / 977)).astype(np.float32), deep=True)
    values.SetName("p")
    image.GetPointData().SetScalars(values)
    return image


def write_with(writer: Any, data: vtk.vtkDataSet, path: Path) -> Path:
    writer.SetInputData(data)
    writer.SetFileName(str(path))
    writer.Write()
    return path


def write_nrrd(image: vtk.vtkImageData, path: Path, encoding: str) -> Path:
    sizes = " ".join(map(str, image.GetDimensions()))
    header = f"NRRD0004\ntype: float\ndimension: 3\nsizes: {sizes}\nendian: little\nencoding: {encoding}\n\n"
    values = numpy_support.vtk_to_numpy(image.GetPointData().GetScalars()).tobytes()
    path.write_bytes(header.encode() + (gzip.compress(values, 1) if encoding == "gzip" else values))
    return path


def make_mesh(image: vtk.vtkImageData) -> vtk.vtkUnstructuredGrid:
    grid = vtk.vtkImageDataToPointSet()
    grid.SetInputData(image)
    mesh = vtk.vtkAppendFilter()
    mesh.SetInputConnection(grid.GetOutputPort())
    mesh.Update()
    return mesh.GetOutput()


def write_exodus(mesh: vtk.vtkUnstructuredGrid, path: Path) -> Path:
    with netCDF4.Dataset(path, "w", format="NETCDF3_64BIT_OFFSET") as file:

        def add(name: str, kind: str, dimensions: str, values: object) -> Any:
            variable = file.createVariable(name, kind, dimensions.split())
            variable[:] = values
            return variable

        version = np.float32(7)
        file.setncatts(dict(api_version=version, version=version, floating_point_word_size=4, file_size=1, title="cube"))
        points, cells = mesh.GetNumberOfPoints(), mesh.GetNumberOfCells()
        sizes = dict(len_string=33, len_name=33, time_step=0, num_dim=3, num_nodes=points, num_elem=cells, num_el_blk=1)
        for name, size in dict(sizes, num_el_in_blk1=cells, num_nod_per_el1=8, num_nod_var=1).items():
            file.createDimension(name, size)
        add("time_whole", "f4", "time_step", [0])
        add("eb_status", "i4", "num_el_blk", [1])
        add("eb_prop1", "i4", "num_el_blk", [1]).setncattr("name", "ID")
        add("name_nod_var", "S1", "num_nod_var len_name", np.array(["p"], "S33").view("S1"))
        for axis, places in zip("xyz", numpy_support.vtk_to_numpy(mesh.GetPoints().GetData()).T):
            add(f"coord{axis}", "f4", "num_nodes", places)
        nodes = numpy_support.vtk_to_numpy(mesh.GetCells().GetConnectivityArray()).reshape(-1, 8)
        add("connect1", "i4", "num_el_in_blk1 num_nod_per_el1", nodes + 1).setncattr("elem_type", "HEX8")
        add("vals_nod_var1", "f4", "time_step num_nodes", numpy_support.vtk_to_numpy(mesh.GetPointData().GetScalars())[None])
    return path


def write_cgns(mesh: vtk.vtkUnstructuredGrid, path: Path) -> Path:
    def add(parent: h5py.Group, name: str, label: str, data: NDArray[Any] | None = None) -> h5py.Group:
        node = parent.create_group(name, track_order=True)
        kind = "MT" if data is None else {"i1": "C1", "i4": "I4", "f4": "R4", "f8": "R8"}[data.dtype.str[1:]]
        for key, text, width in (("name", name, 33), ("label", label, 33), ("type", kind, 3)):
            node.attrs[key] = np.array(text.encode(), f"S{width}")
        if data is not None:
            node[" data"] = data
        return node

    def integers(*values: object) -> NDArray[np.int32]:
        return np.array(values, np.int32)

    with h5py.File(path, "w", track_order=True) as file:
        add(file, "CGNSLibraryVersion", "CGNSLibraryVersion_t", np.array([4.1], np.float32))
        sizes = integers([mesh.GetNumberOfPoints()], [mesh.GetNumberOfCells()], [0])
        zone = add(add(file, "Base", "CGNSBase_t", integers(3, 3)), "Zone", "Zone_t", sizes)
        add(zone, "ZoneType", "ZoneType_t", np.frombuffer(b"Unstructured", np.int8))
        grid = add(zone, "GridCoordinates", "GridCoordinates_t")
        for axis, places in zip("XYZ", numpy_support.vtk_to_numpy(mesh.GetPoints().GetData()).T):
            add(grid, f"Coordinate{axis}", "DataArray_t", places)
        section = add(zone, "cells", "Elements_t", integers(17, 0))
        add(section, "ElementRange", "IndexRange_t", integers(1, mesh.GetNumberOfCells()))
        nodes = numpy_support.vtk_to_numpy(mesh.GetCells().GetConnectivityArray())
        add(section, "ElementConnectivity", "DataArray_t", (nodes + 1).astype(np.int32))
        values = numpy_support.vtk_to_numpy(mesh.GetPointData().GetScalars())
        add(add(zone, "flow", "FlowSolution_t"), "p", "DataArray_t", values)
    return path


def read_with(make: Any, path: Path) -> object:
    reader = make()
    reader.SetFileName(str(path))
    reader.UpdateInformation()
    if reader.IsA("vtkExodusIIReader"):
        reader.SetAllArrayStatus(reader.NODAL, 1)
    if reader.IsA("vtkCGNSReader"):
        reader.EnableAllPointArrays()
    reader.Update()
    return reader.GetOutputDataObject(0)


def cases(scratch: Path, size: int = 100) -> Iterator[Case]:
    def case(name: str, path: Path, reader: Any) -> Case:
        return Case(name, path, {"VTK": partial(read_with, reader, path)})

    image = make_image(size)
    mesh = make_mesh(image)
    yield case("Exodus II", write_exodus(mesh, scratch / "cube.exo"), vtk.vtkExodusIIReader)
    yield case("CGNS", write_cgns(mesh, scratch / "cube.cgns"), vtk.vtkCGNSReader)
    for encoding in ("raw", "gzip"):
        yield case(f"NRRD, {encoding}", write_nrrd(image, scratch / f"{encoding}.nrrd", encoding), vtk.vtkNrrdReader)
    yield case("MetaImage, zlib", write_with(vtk.vtkMetaImageWriter(), image, scratch / "cube.mha"), vtk.vtkMetaImageReader)
    for name in ("cube.nii", "cube.nii.gz"):
        path = write_with(vtk.vtkNIFTIImageWriter(), image, scratch / name)
        yield case("NIfTI, gzip" if name.endswith("gz") else "NIfTI", path, vtk.vtkNIFTIImageReader)
