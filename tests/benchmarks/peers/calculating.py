"""Races the calculator against vtkArrayCalculator, and checks that they agree. `race.py` runs it."""

import json
import subprocess
import time
from pathlib import Path
from typing import Any

import numpy as np
import vtk
from vtk.util.numpy_support import vtk_to_numpy

ROUNDS = 3
EXPRESSIONS = ("2*gyroid+1", "sin(gyroid)*exp(-gyroid^2)", "cross(coords,kHat)*gyroid/(1+mag(coords))")


def make_peer(expression: str) -> Any:
    peer = vtk.vtkArrayCalculator(function=expression, result_array_name="result")
    peer.AddScalarArrayName("gyroid")
    if "coords" in expression:
        peer.AddCoordinateVectorVariable("coords")
    return peer


def race_calculator(vizlet: str, grid: Any, path: Path) -> None:
    """`path` holds `grid`, whose point field is "gyroid"."""
    report, output = path.with_suffix(".json"), path.with_name("result.vti")
    for expression in EXPRESSIONS:
        ours, theirs = [], []
        for _ in range(ROUNDS):
            peer = make_peer(expression)
            peer.SetInputData(grid)
            start = time.perf_counter()
            peer.Update()
            theirs.append(1000 * (time.perf_counter() - start))
            command = [vizlet, "run", path, "-f", "calculator", f"expression={expression}", "-o", output]
            subprocess.run([str(word) for word in (*command, "--compress", "none", "--report", report)], check=True, capture_output=True)
            ours.append(json.loads(report.read_text())["steps"][1]["milliseconds"])
        results = (vtk.vtkXMLImageDataReader(file_name=str(output))(), peer.GetOutput())
        found, wanted = (vtk_to_numpy(data.GetPointData().GetArray("result")) for data in results)
        np.testing.assert_allclose(found, wanted, atol=1e-6)
        print(f"calculator, {expression}: {min(ours):.1f} ms, VTK {min(theirs):.1f} ms, {min(theirs) / min(ours):.1f}x")
