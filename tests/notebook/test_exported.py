"""The notebook that Save writes, in a real kernel that can import nothing of ours."""

import re
from xml.etree import ElementTree

import nbformat
import numpy as np
from nbclient import NotebookClient

from logreg_core import Dataset
from logreg_core.metrics import predict
from logreg_ui.experiment import Experiment
from logreg_ui.experiment.samples import numbered
from logreg_ui.exports import code, notebook_drawing
from logreg_ui.settings import Settings
from logreg_ui.settings.changes import changed
from tests.notebook.kit import points

ONLY_NUMPY = """import sys
sys.modules.update(dict.fromkeys(["logreg_core", "logreg_ui", "matplotlib", "scipy", "plotly"]))"""
SVG = "{http://www.w3.org/2000/svg}"


def shaded_classes(picture):
    """The class under each point, read off the drawing."""
    side = notebook_drawing.SIDE
    cell, shades = side // notebook_drawing.CELLS, np.zeros((side, side), int)
    for strip in picture.iter(f"{SVG}path"):
        x, y, length = map(int, re.findall(r"\d+", strip.get("d"))[:3])
        shades[y : y + cell, x : x + length] = notebook_drawing.COLOURS.index(strip.get("fill"))
    dots = [each for each in picture.iter(f"{SVG}text") if each.text in notebook_drawing.MARKERS]
    return np.array([shades[int(float(d.get("y"))) - 4, int(float(d.get("x")))] for d in dots])


def test_it_draws_what_its_run_predicts(tmp_path):
    named = Dataset(points().X * [900, 0.1], points().y, ["<b>体重", "a & b"])
    experiments = [
        Experiment(changed(Settings(n=20, steps=30), changes), sample)
        for changes, sample in [
            ({"threshold": 0.9}, None),
            ({"shape": "circle", "model": "poly", "std": True}, None),
            ({"shape": "xor", "model": "net", "opt1": "adam"}, None),
            ({"std": True}, numbered(named)),
            ({}, numbered(points(4))),
        ]
    ]
    cells = [nbformat.v4.new_code_cell(ONLY_NUMPY)]
    for e in experiments:
        own = nbformat.reads(code.notebook(e, e.chosen), as_version=4).cells
        sources = ["%reset -f", *(cell.source for cell in own if cell.cell_type == "code")]
        cells += map(nbformat.v4.new_code_cell, sources)
    notebook = nbformat.v4.new_notebook(cells=cells)
    NotebookClient(notebook, resources={"metadata": {"path": tmp_path}}).execute()
    outputs = [output for cell in notebook.cells for output in cell.outputs if "data" in output]
    for e, output in zip(experiments, outputs, strict=True):
        picture = ElementTree.fromstring(output.data["image/svg+xml"])
        assert len(next(picture.iter(f"{SVG}polyline")).get("points").split()) == 31
        if e.planar:
            predicted = predict(e.chosen.scores(e.sample.data.X), e.chosen.cut)
            assert (shaded_classes(picture) != predicted).sum() <= 1  # one may lie on the line
