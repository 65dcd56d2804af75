from dataclasses import replace

import numpy as np
import pytest

from logreg_core import DataError
from logreg_ui.experiment import Experiment
from logreg_ui.experiment.memo import Memo
from logreg_ui.experiment.samples import sample_for
from logreg_ui.settings import Settings
from logreg_ui.settings.edits import Edit
from logreg_ui.settings.presets import PRESETS
from tests.recipes import overlap

EDITED = Settings(edits=(Edit(99, 0, (7.0, 8.0)), Edit(0), Edit(1, 0), Edit(-1, 1, (-5.0, 5.0))))


def test_the_classic_preset_is_the_classic_listing():
    run = Experiment(PRESETS["Classic listing"]).chosen.run
    assert run.losses[200] == pytest.approx(0.003423507113518156, rel=1e-12)


def test_edits_move_delete_relabel_and_add():
    data = sample_for(EDITED).data
    assert data.n == 200
    assert (data.X[0].tolist(), data.y[0]) == (overlap().X[1].tolist(), 0)
    assert (data.X[98].tolist(), data.y[98]) == ([7, 8], 0)
    assert (data.X[-1].tolist(), data.y[-1]) == ([-5, 5], 1)


@pytest.mark.parametrize("change", [{"n": 5}, {"seed": 2}, {"shape": "rings"}, {"scale": 2.0}])
def test_placed_points_outlive_other_changes(change):
    sample = sample_for(replace(EDITED, **change))
    assert {(7, 8), (-5, 5)} <= set(map(tuple, sample.as_drawn(sample.data.X).tolist()))


def test_the_last_of_a_class_cannot_be_deleted():
    with pytest.raises(DataError, match="one class"):
        sample_for(Settings(n=1, edits=(Edit(0),)))


@pytest.mark.parametrize("model", ["line", "poly", "net"])
def test_shown_weights_are_for_the_shown_units(model):
    fit = Experiment(Settings(scale=20.0, shift=5.0, std=True, model=model, steps=20)).chosen
    X = fit.features.points.X
    raw = replace(fit.features, standardise=False)(X)
    shown = fit.objective.model.scores(fit.weights[-1], np.c_[raw, np.ones(len(X))])
    assert shown == pytest.approx(fit.scores(X))


def test_a_memo_keeps_only_what_was_used_last():
    memo = Memo(2)
    for key in "abac":
        memo.get(key, lambda: "kept")
    assert [memo.get(key, lambda: "gone") for key in "acb"] == ["kept", "kept", "gone"]
