import csv
import io
import os
import subprocess
import sys

import nbformat
import numpy as np
import pytest
import statsmodels.api as sm

from logreg_core import DataError, Dataset
from logreg_core.losses import LOSSES
from logreg_ui.data import experiment_file
from logreg_ui.experiment import Experiment
from logreg_ui.experiment.samples import uploaded
from logreg_ui.exports import code, sheets
from logreg_ui.lectures.lecture import Lecture
from logreg_ui.lectures.squared_loss import SQUARED_LOSS as READY
from logreg_ui.settings.changes import changed
from logreg_ui.settings.compatibility import method_objection
from logreg_ui.settings.edits import Edit
from logreg_ui.settings.methods import METHODS
from logreg_ui.settings.schema import RunSettings, Settings
from tests.recipes import overlap

SETTINGS = Settings(start=(1.0, -2.0, 1.0))
PAIRS = [
    (loss, opt)
    for loss in LOSSES
    for opt in METHODS
    if not method_objection(SETTINGS, RunSettings(loss, opt))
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
        {"opt1": "sgd", "batch1": 7, "shuffle1": True, "lr1": 0.05, "tolerance": 0.02, "l1": 0.01},
        {"shape": "square", "tolerance": 0.03},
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


def last_weights(e):
    rows = csv.DictReader(io.StringIO(sheets.steps_csv(e).decode("utf-8-sig"), newline=""))
    last = [row for row in rows if row["run"] == "1"][-1]
    return {name: float(cell) for name, cell in last.items() if name.startswith("weight ")}


def birds(k):
    random = np.random.RandomState(0)
    index = np.arange(90) % k
    X = (random.randn(90, 2) + np.c_[index, index % 2]) * [300, 2] + [4000, 40]
    return Dataset(X, np.array(["Adelie", "Gentoo", "King"])[index], ["mass", "bill"])


def test_softmax_weights_name_their_feature_and_class():
    data = birds(3)
    theirs = sm.MNLogit(data.index, np.c_[data.X, np.ones(90)]).fit(disp=False).params
    w = last_weights(Experiment(changed(SETTINGS, {"std": True, "opt1": "newton"}), uploaded(data)))
    for name, row in zip(["mass", "bill", "bias"], theirs, strict=True):
        first, *others = (w[f"weight {name} for class {c}"] for c in data.classes)
        assert np.subtract(others, first) == pytest.approx(row, rel=1e-6)


def test_the_names_of_other_models_weights_spell_their_scores():
    sample, (mass, bill) = uploaded(birds(2)), (4100, 41)
    e = Experiment(changed(SETTINGS, {"std": True, "model": "poly", "steps": 20}), sample)
    terms = {"mass": mass, "bill": bill, "mass^2": mass**2, "bill^2": bill**2, "bias": 1}
    w, terms["mass * bill"] = last_weights(e), mass * bill
    score = sum(w[f"weight {name}"] * value for name, value in terms.items())
    assert score == pytest.approx(e.chosen.scores(np.array([[mass, bill]])).item())

    e = Experiment(changed(SETTINGS, {"std": True, "model": "net", "units": 2}), sample)
    w = last_weights(e)
    score = w["weight bias"]
    for unit in ("unit 1", "unit 2"):
        into = sum(w[f"weight {x} to {unit}"] * terms[x] for x in ("mass", "bill", "bias"))
        score += w[f"weight {unit}"] * np.tanh(into)
    assert score == pytest.approx(e.chosen.scores(np.array([[mass, bill]])).item())


@pytest.mark.parametrize(("k", "model"), [(2, "line"), (3, "line"), (3, "poly"), (2, "net")])
@pytest.mark.parametrize("std", [False, True])
def test_the_script_prints_the_weights_of_the_sheet(k, model, std, capsys):
    changes = {"std": std, "model": model, "steps": 5, "auto1": True}
    e = Experiment(changed(SETTINGS, changes), uploaded(birds(k)))
    executed(code.script(e, e.chosen))
    lines = [line.split(": ") for line in capsys.readouterr().out.splitlines()]
    printed = {name: float(number) for name, number in lines if name.startswith("weight")}
    assert printed == pytest.approx(last_weights(e), rel=1e-9)


def test_the_script_prints_any_name_on_any_terminal(tmp_path):
    data = overlap()
    e = Experiment(SETTINGS, uploaded(Dataset(data.X, data.y, ["体重", "a\x1b[2Jb"])))
    (tmp_path / "run.py").write_text(code.script(e, e.chosen), encoding="utf-8")
    narrow = os.environ | {"PYTHONIOENCODING": "ascii"}
    output = subprocess.check_output([sys.executable, "run.py"], cwd=tmp_path, env=narrow)
    assert b"weight a [2Jb" in output


def test_a_lecture_survives_a_file_and_a_link():
    assert Lecture.from_json(READY.to_json().encode()) == READY
    assert Lecture.from_code(READY.code) == READY.without_notes()


@pytest.mark.parametrize(
    ("read", "text", "cause"),
    [
        (experiment_file.load, b"a,b\n1,2", "not an experiment"),
        (experiment_file.load, READY.to_json().encode(), "not an experiment"),
        (experiment_file.load, b'{"format": "logreg-experiment", "version": 4}', "newer format"),
        (experiment_file.load, b'{"format": "logreg-experiment", "version": 1}', "damaged"),
        (Lecture.from_json, READY.to_json().replace('"score"', '"../x"').encode(), "unknown page"),
        (Lecture.from_code, READY.code[:-30], "cut short"),
    ],
)
def test_other_files_are_refused_by_name(read, text, cause):
    with pytest.raises(DataError, match=cause):
        read(text)
