import csv
import io
import subprocess
import sys

import nbformat
import numpy as np
import pytest

from logreg_core import DataError, Dataset
from logreg_core.losses import LOSSES
from logreg_ui.experiment import Experiment
from logreg_ui.experiment.samples import uploaded
from logreg_ui.exports import code, saved, sheets
from logreg_ui.lectures.lecture import Lecture
from logreg_ui.lectures.ready import READY
from logreg_ui.settings.changes import changed
from logreg_ui.settings.compatibility import method_objection
from logreg_ui.settings.edits import Edit
from logreg_ui.settings.methods import METHODS
from logreg_ui.settings.schema import Settings
from tests.recipes import overlap

SETTINGS = Settings(start=(1.0, -2.0, 1.0))
PAIRS = [
    (loss, opt) for loss in LOSSES for opt in METHODS if not method_objection(opt, loss, "line")
]
HOSTILE = ['=1+1"""\nraise SystemExit #', "</script><b>é"]


def executed(source):
    names = {}
    exec(source, names)
    return names["w"]


def check_script(changes, sample=None):
    e = Experiment(changed(SETTINGS, changes), sample)
    assert executed(code.script(e, e.chosen)) == pytest.approx(
        e.chosen.run.weights[-1], rel=1e-9, abs=1e-9
    )


@pytest.fixture
def own():
    data = overlap()
    return uploaded(
        Dataset(data.X * [1000, 0.01] + 5, np.array(["@yes", "-2+3"])[data.index], HOSTILE)
    )


@pytest.mark.parametrize(("loss", "opt"), PAIRS)
@pytest.mark.parametrize("l2", [0.0, 0.05])
def test_the_script_repeats_every_loss_and_optimizer(loss, opt, l2):
    start = {"start": (0.2, 0.1, 0.0)} if opt == "plain" else {}
    check_script({"loss1": loss, "opt1": opt, "l2": l2, "pos": (0.5, 1.0), **start})


@pytest.mark.parametrize(
    "changes",
    [
        {"opt1": "sgd", "batch1": 10, "decay1": True},
        {"noise": 0.1, "corr": 0.5, "scale": 20.0, "std": True, "edits": (Edit(3),), "auto1": True},
        {"loss1": "ls", "lr1": 1.0},
        *({"loss1": loss, "lr1": 100.0, "scale": 5.0} for loss in ("ce", "brier")),  # chaotic
        {"loss1": "probit", "start": (-9.0, -9.0, 0.0), "lr1": 0.2},
        {"n": 20, "pos": (2.0, 2.0), "neg": (-2.0, -2.0), "opt1": "newton"},
        {"shape": "moons", "spread": 2.0, "model": "poly", "degree": 3, "opt1": "newton"},
        {"shape": "xor", "model": "net", "opt1": "adam", "l2": 0.01},
        *(
            {"shape": "circle", "opt1": opt, "l2": l2}
            for opt in ("gd", "newton", "plain")
            for l2 in (0.0, 0.1)
        ),
        {"shape": "circle", "spread": 0.3, "opt1": "newton"},
        {"shape": "row", "loss1": "ls", "opt1": "newton"},
    ],
    ids=str,
)
def test_the_script_repeats_other_data_and_models(changes):
    check_script(changes)


def test_the_script_needs_nothing_of_ours_and_keeps_names_as_text(own, tmp_path):
    e = Experiment(changed(SETTINGS, {"std": True}), own)
    (tmp_path / "run.py").write_text(code.script(e, e.chosen), encoding="utf-8")
    output = subprocess.check_output([sys.executable, "-I", "run.py"], cwd=tmp_path, text=True)
    assert float(output.split()[-1]) < 1e-9


def test_the_notebook_is_valid_and_repeats_the_run():
    e = Experiment(SETTINGS)
    notebook = nbformat.reads(code.notebook(e, e.fits[1]), as_version=4)
    nbformat.validate(notebook)
    source = "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "code")
    assert executed(source) == pytest.approx(e.fits[1].run.weights[-1], abs=1e-9)


def test_sheets_hold_exact_numbers_and_no_formulas(own):
    e = Experiment(changed(SETTINGS, {"std": True}), own)
    points, steps = (
        list(csv.reader(io.StringIO(make(e).decode("utf-8-sig"), newline="")))
        for make in (sheets.points_csv, sheets.steps_csv)
    )
    assert points[0][:2] == ["'" + HOSTILE[0], HOSTILE[1]]
    assert {row[2] for row in points[1:]} == {"'@yes", "'-2+3"}
    assert np.array_equal(np.array([row[:2] for row in points[1:]], float), own.data.X)
    assert len(steps) == 1 + 2 * 301
    assert [float(x) for x in steps[-1][-3:]] == e.fits[1].weights[-1].tolist()


def test_a_lecture_survives_a_file_and_a_link():
    assert Lecture.from_json(READY.to_json().encode()) == Lecture.from_code(READY.code) == READY


@pytest.mark.parametrize(
    ("read", "text", "cause"),
    [
        (saved.load, b"a,b\n1,2", "not an experiment"),
        (saved.load, READY.to_json().encode(), "not an experiment"),
        (saved.load, b'{"format": "logreg-experiment", "version": 3}', "newer format"),
        (saved.load, b'{"format": "logreg-experiment", "version": 1}', "damaged"),
        (Lecture.from_json, READY.to_json().replace('"score"', '"../x"').encode(), "unknown page"),
        (Lecture.from_code, READY.code[:-30], "cut short"),
    ],
)
def test_other_files_are_refused_by_name(read, text, cause):
    with pytest.raises(DataError, match=cause):
        read(text)
