"""Races the calculator against vtkArrayCalculator, and checks that they agree. `race.py` runs it."""

from pathlib import Path
from typing import Any

import numpy as np
import vtk
from meshes import gyroid_grid, save
from timing import cost_of_peer, cost_of_vizlet
from vtk.util.numpy_support import vtk_to_numpy

ROUNDS = 3
EXPRESSIONS = ("2*gyroid+1", "sin(gyroid)*exp(-gyroid^2)", "cross(coords,kHat)*gyroid/(1+mag(coords))")


def make_peer(expression: str) -> Any:
    peer = vtk.vtkArrayCalculator(function=expression, result_array_name="result")
    peer.AddScalarArrayName("gyroid")
    if "coords" in expression:
        peer.AddCoordinateVectorVariable("coords")
    return peer


def race_calculator(vizlet: str, scratch: Path) -> None:
    grid = gyroid_grid(160)
    path, output = save(grid, scratch / "grid.vti"), scratch / "result.vti"
    for expression in EXPRESSIONS:
        ours, theirs = [], []
        for _ in range(ROUNDS):
            peer = make_peer(expression)
            theirs.append(cost_of_peer(peer, grid).milliseconds)
            ours.append(cost_of_vizlet(vizlet, path, ["calculator", f"expression={expression}"], output).milliseconds)
        results = (vtk.vtkXMLImageDataReader(file_name=str(output))(), peer.GetOutput())
        found, wanted = (vtk_to_numpy(data.GetPointData().GetArray("result")) for data in results)
        np.testing.assert_allclose(found, wanted, atol=1e-6)
        print(f"calculator, {expression}: {min(ours):.1f} ms, VTK {min(theirs):.1f} ms, {min(theirs) / min(ours):.1f}x")
