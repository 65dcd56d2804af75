"""A table's points in the playground: the held-out split, and colours by category."""

import csv
import io

import numpy as np
import pytest
import statsmodels.api as sm

from logreg_core import DataError, held_out
from logreg_ui.data.requests import LoadFile
from logreg_ui.experiment import Experiment
from logreg_ui.experiment.samples import sample_for, uploaded
from logreg_ui.exports import code, sheets
from logreg_ui.scene.marks import Points, Shade
from logreg_ui.scene.packing import pack
from logreg_ui.settings.changes import changed
from logreg_ui.settings.edits import Edit
from logreg_ui.settings.schema import VIEWS, Settings
from logreg_ui.views.stage import stage
from tests.app.visitor import Visitor, table
from tests.recipes import overlap

DATA = overlap()
ROWS = held_out(DATA)
TRAINING, HELD = ROWS.training_rows, ROWS.test_rows
SEX = np.resize(["male", "female", "female", ""], DATA.n)
TOWN = np.array([*"abcd", *np.resize(list("vwxyz"), DATA.n - 4)])


def experiment(**changes):
    s = changed(Settings(), {"opt1": "newton", "steps": 20} | changes)
    return Experiment(s, sample_for(s, uploaded(DATA, {"Sex": SEX, "Town": TOWN})))


def picture(e, kind=Points):
    panel = stage(e, "").columns[0].panels[0]
    [mark] = [mark for mark in panel.marks if isinstance(mark, kind)]
    return mark, {entry.text: entry.colour for entry in panel.legend}


def sheet(content):
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))


def test_runs_train_on_the_rows_that_your_data_does_and_are_judged_on_the_rest():
    e, X = experiment(holdout=True), np.c_[DATA.X, np.ones(DATA.n)]
    theirs = sm.Logit(DATA.index[TRAINING], X[TRAINING]).fit(disp=False)
    right = np.mean((theirs.predict(X[HELD]) > 0.5) == DATA.index[HELD])
    assert e.chosen.weights[-1] == pytest.approx(theirs.params)
    assert dict(stage(e, "").cards[0].figures)["test acc."][0].values[-1] == pytest.approx(right)
    assert np.array_equal(np.flatnonzero(picture(e)[0].held), HELD)

    last = [row for row in sheet(sheets.steps_csv(e)) if row["run"] == "1"][-1]
    assert float(last["held-out error rate"]) == pytest.approx(1 - right)
    sets = np.array([row["set"] for row in sheet(sheets.points_csv(e))])
    assert np.array_equal(np.flatnonzero(sets == "held-out"), HELD)
    script = {}
    exec(code.script(e, e.chosen), script)
    assert script["w"] == pytest.approx(theirs.params)


def test_an_edit_moves_no_other_point_between_the_sets():
    moved, deleted, relabelled = int(HELD[0]), int(HELD[1]), int(TRAINING[0])
    edits = (
        Edit(moved, 1, (9.0, 9.0)),
        Edit(deleted),
        Edit(relabelled, 1 - int(DATA.index[relabelled])),
        Edit(-1, 0, (7.0, 7.0)),
    )
    e = experiment(holdout=True, edits=edits)
    assert e.sample.ids.tolist() == [*TRAINING, -1]
    assert e.sample.held_out.X.tolist() == [[9, 9], *DATA.X[HELD[2:]].tolist()]
    mark, _ = picture(e)
    assert mark.x[mark.editing.ids == moved] == [9]


def test_edits_may_empty_the_held_out_set_but_not_a_training_class():
    assert experiment(holdout=True, edits=tuple(Edit(int(i)) for i in HELD)).sample.held_out is None
    positives = TRAINING[DATA.index[TRAINING] == 1]
    with pytest.raises(DataError, match="one class"):
        experiment(holdout=True, edits=tuple(Edit(int(i)) for i in positives))


@pytest.mark.parametrize("holdout", [False, True])
def test_colour_shows_the_level_and_shape_the_class(holdout):
    e = experiment(colour="1", holdout=holdout, edits=(Edit(0), Edit(-1, 1, (0.0, 0.0))))
    mark, key = picture(e)
    levels = [*SEX[1:], ""]
    assert [mark.tints.colours[i] for i in mark.tints.index] == [
        key[f"▮ {level or 'none'}"] for level in levels
    ]
    assert len({key[f"▮ {level}"] for level in ("male", "female", "none")}) == 3
    assert mark.labels.tolist() == [*DATA.index[1:], 1]
    assert picture(e, Shade)[0].clear


def test_rare_levels_share_a_colour():
    _, key = picture(experiment(colour="2"))
    assert [text[2:] for text in key if text[0] == "▮"] == [*"vwxyz", "4 others"]


def test_a_category_that_the_table_lacks_colours_nothing():
    assert picture(experiment(colour="3"))[0].tints is None


def test_generated_points_take_no_notice():
    plain, asked = (Experiment(s) for s in (Settings(), Settings(holdout=True, colour="1")))
    assert pack(stage(plain, ""))["id"] == pack(stage(asked, ""))["id"]


@pytest.mark.parametrize("view", VIEWS)
def test_every_view_gives_each_point_a_colour(view):
    model = {"model": "net", "opt1": "adam"} if view == "hidden" else {}
    scene = stage(experiment(view=view, holdout=True, colour="1", **model), "")
    pack(scene)
    marks = [mark for column in scene.columns for panel in column.panels for mark in panel.marks]
    assert all(len(m.tints.index) == len(m.x) for m in marks if isinstance(m, Points))


def test_the_split_is_a_slider_for_ones_own_points_alone():
    def dials(visitor):
        return [slider.label for slider in visitor.screen.page.controls]

    assert "Use a quarter as a test set" not in dials(Visitor())
    visitor = Visitor("data").do(LoadFile(table())).press("Fit", "Open in the playground")
    assert "Use a quarter as a test set" in dials(visitor)
    rows = held_out(visitor.state.sample.data).test_rows
    sample = visitor.enter("Use a quarter as a test set", True).reload().state.sample
    assert np.array_equal(np.flatnonzero(sample.held), rows)


def test_a_link_names_the_category_by_its_number():
    visitor = Visitor("data").press("Palmer penguins", "Open in softmax").enter("Colour by", "1")
    name = next(iter(visitor.state.upload.categories))
    assert "colour=1" in visitor.link
    assert f"{name}:" in picture(Visitor(visitor.link).state.experiment)[1]
