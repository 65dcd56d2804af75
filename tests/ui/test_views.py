"""A view says what it shows, in the units in which it shows it."""

import numpy as np
import pytest
from sklearn.metrics import confusion_matrix, precision_score, recall_score

from logreg_ui.experiment import Experiment
from logreg_ui.scene.marks import Dots, HeightMap, Label, Trace
from logreg_ui.settings.changes import changed
from logreg_ui.settings.presets import PRESETS
from logreg_ui.settings.schema import Settings
from logreg_ui.views.curves import curve_panel
from logreg_ui.views.registry import DEFINITIONS


def drawn(view, settings=None, **changes):
    e = Experiment(changed(settings or Settings(), changes))
    return e, [panel for column in DEFINITIONS[view].columns(e) for panel in column.panels]


def marks(panel, kind):
    return [mark for mark in panel.marks if isinstance(mark, kind)]


@pytest.mark.parametrize("view", ["pull", "margin", "output", "sweep"])
def test_four_runs_have_four_titles(view):
    _, panels = drawn(
        view, PRESETS["Two losses, two optimizers"], opt2="adam", opt4="adam", steps=5
    )
    assert len({panel.title for panel in panels}) == 4


@pytest.mark.parametrize("view", ["weight", "gradient", "landscape", "surface", "valley", "pull"])
@pytest.mark.parametrize("std", [False, True])
def test_standardised_units_are_named(view, std):
    _, panels = drawn(view, std=std, scale=5.0, runs=1)
    words = [text for p in panels for text in (p.note, p.x.label, *(k.text for k in p.legend))]
    assert any("standardised" in text for text in words) == std


def test_a_convex_loss_is_a_convex_surface():
    _, (_, surface) = drawn("surface", runs=1, loss1="ls", opt1="newton")
    [relief] = marks(surface, HeightMap)
    assert min(np.diff(relief.z, 2, axis).min() for axis in (0, 1)) > 0


def test_a_map_says_that_its_contours_are_logarithms():
    _, (_, flat) = drawn("landscape", runs=1)
    assert "log scale" in flat.legend[0].text


def test_the_minima_dot_has_the_cards_loss_and_its_projection_is_named():
    e, (valley, _) = drawn("valley", shift=5.0, start=(1.0, -2.0, 1.0))
    projection, run = marks(valley, Dots)
    assert run.y[:, 0] == pytest.approx(e.chosen.run.losses)
    assert projection.hollow
    assert projection.y[0, 0] < run.y[0, 0] - 0.5
    assert "◯ projection" in valley.title


def test_the_confusion_matrix_has_the_exams_words_and_figures():
    e, (panel, *_) = drawn("threshold", threshold=0.8, balance=0.3)
    truth, called = e.sample.data.index, e.chosen.scores(e.sample.data.X)[:, 0] >= e.chosen.cut
    words = [label.words for label in marks(panel, Label)]
    cells = {term: count.values[-1] for [count], term in zip(words[::2], words[1::2], strict=True)}
    terms = ["true negatives", "false positives", "false negatives", "true positives"]
    assert cells == dict(zip(terms, confusion_matrix(truth, called).flat, strict=True))
    _, recall, _, precision = panel.title
    assert recall.values[-1] == pytest.approx(recall_score(truth, called))
    assert precision.values[-1] == pytest.approx(precision_score(truth, called))
    assert np.isnan(precision.values[0])  # zero weights call nothing positive at this threshold


def test_a_curve_needs_a_value_for_the_start_too():
    e = Experiment(Settings(steps=10))
    with pytest.raises(ValueError, match="10 values for the start and 10 steps"):
        curve_panel(e, "Change in the loss", e.fits, lambda fit: np.diff(fit.run.losses))


@pytest.mark.parametrize(
    ("optimizer", "error"), [("gd", 0.002), ("momentum", 0.005), ("adam", 0.005), ("sgd", 1e-9)]
)
def test_a_network_s_test_curve_follows_its_test_loss_at_every_step(optimizer, error):
    """Noisy runs are not interpolated, and no run is at its first steps or its last."""
    e, [panel] = drawn("loss", model="net", shape="moons", runs=1, opt1=optimizer, steps=400)
    [fit], [curve, _] = e.fits, marks(panel, Trace)
    test = fit.features.of(fit.held_out)
    X, signs = np.column_stack([test.X, np.ones(test.n)]), 2 * test.index - 1
    scores = [fit.objective.model.scores(w, X).ravel() for w in fit.run.weights]
    expected = np.logaddexp(0, -signs * np.array(scores)).mean(axis=1)
    assert curve.y == pytest.approx(expected, abs=error * expected.max())
    assert curve.y[[0, 1, 2, -1]] == pytest.approx(expected[[0, 1, 2, -1]])
