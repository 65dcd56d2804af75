"""What the course's pictures and sentences assert."""

from dataclasses import replace

import numpy as np
import pytest
from scipy.special import expit
from scipy.stats import norm

from logreg_core import CrossEntropy, Newton, Objective, train
from logreg_core.losses import Softmax
from logreg_core.optimizers import reweighted_least_squares
from logreg_ui.course import beyond, generative, likelihood, score, step
from logreg_ui.experiment import Experiment
from logreg_ui.experiment.comparison import excess_errors
from logreg_ui.experiment.samples import sample_for
from logreg_ui.scene.marks import Line
from logreg_ui.settings.changes import changed
from tests.recipes import overlap


def picture(module, part, **changes):
    settings = changed(module.DEFAULTS, {"part": part, **changes})
    return module.PICTURES[part](settings, sample_for(settings))


def figures(scene, card=0):
    return dict(scene.cards[card].figures)


def newtons_line(scene, width):
    """The line of this width in the second column."""
    (panel,) = scene.columns[1].panels
    (line,) = (mark for mark in panel.marks if isinstance(mark, Line) and mark.width == width)
    return line


def test_the_likelihoods_on_screen():
    data = sample_for(likelihood.DEFAULTS).data
    s, t = 0.8 * data.X[:, 0] + 0.3, data.index
    gaussian = figures(picture(likelihood, "gaussian").scene)
    assert float(gaussian["−log"]) == pytest.approx(-norm.logpdf(2 * t - 1, s).sum(), rel=0.005)
    expected = -np.log(np.where(t, expit(s), 1 - expit(s))).mean()
    assert picture(likelihood, "bernoulli").scene.cards[0].detail.count(f" {expected:.4g} ") == 2


def test_newton_is_reweighted_least_squares():
    run = train(Objective(overlap(), CrossEntropy()), Newton(line_search=False), 6)
    refits = [reweighted_least_squares(run.objective, w) for w in run.weights[:-1]]
    assert np.array(refits) == pytest.approx(run.weights[1:])


def test_newton_lands_at_the_centre_of_the_drawn_ellipse():
    drawn = picture(step, "ellipse")
    ellipse, weights = newtons_line(drawn.scene, 3), drawn.runs.fits[1].weights
    centres = np.c_[ellipse.x[:-1, :-1].mean(axis=1), ellipse.y[:-1, :-1].mean(axis=1)]
    assert centres == pytest.approx(weights[1:, :2])
    assert np.abs(weights[:, 2]).max() < 1e-12


def test_newton_lands_at_the_bottom_of_the_drawn_quadratic():
    drawn = picture(step, "parabola")
    parabola = newtons_line(drawn.scene, 2.5)
    a, b, _ = np.polyfit(parabola.x, parabola.y[0], 2)
    assert -b / (2 * a) == pytest.approx(drawn.runs.fits[1].weights[1, 0])


def test_the_source_on_screen_is_the_optimizers():
    assert "w = w - self.learning_rate * objective.smooth_gradient(w)" in step.source_of(
        Experiment(step.DEFAULTS).chosen
    )


@pytest.mark.parametrize(("rows", "d"), [(2000, 2), (100, 1000), (5000, 37)])
def test_the_plotted_price_is_its_formulas(rows, d):
    scene = picture(step, "cost", rows=rows, d=d).scene
    line, dot = scene.columns[0].panels[0].marks
    sizes = np.array(line.x)
    assert line.y == pytest.approx(1 + sizes / 2 + sizes**2 / (12 * rows))
    assert (dot.x, dot.y) == (d, pytest.approx(1 + d / 2 + d**2 / (12 * rows)))
    assert float(figures(scene)["ratio"].replace(",", "")) == pytest.approx(dot.y, rel=0.005)


@pytest.mark.parametrize("part", ["parabola", "ellipse"])
def test_the_figures_of_a_run_with_no_bias_are_those_of_the_sample_itself(part):
    data = sample_for(step.DEFAULTS).data
    drawn = picture(step, part, loss1="brier", start=(-3.0, 1.0, 0.0))
    scores = drawn.runs.fits[0].weights[:, :2] @ data.X.T
    [loss], [accuracy] = figures(drawn.scene).values()
    assert accuracy.values == pytest.approx(((scores >= 0) == data.index).mean(axis=1))
    assert loss.values == pytest.approx(((expit(scores) - data.index) ** 2).mean(axis=1))


@pytest.mark.parametrize("std", [False, True])
def test_the_numbers_say_when_their_units_are_not_the_formulas(std):
    drawn = picture(step, "numbers", std=std, scale=10.0)
    formula, sums = (column.panels[0] for column in drawn.scene.columns)
    first = next(m.words[0] for m in sums.marks if not isinstance(getattr(m, "words", ""), str))
    assert np.allclose(first.values, formula.title[1].values) != std
    assert ("standardised" in sums.title) == ("standardised" in drawn.notes[0][1]) == std


@pytest.mark.parametrize("part", ["line", "plane"])
def test_each_classifiers_panel_has_its_name(part):
    titles = [column.panels[0].title for column in picture(score, part).scene.columns]
    assert titles == ["Perceptron", "Least squares", "Cross-entropy"]


def test_the_product_is_the_chance_of_all_the_labels():
    data = sample_for(likelihood.DEFAULTS).data
    p = expit(0.8 * data.X[:, 0] + 0.3)
    product = np.where(data.index, p, 1 - p).prod()
    assert figures(picture(likelihood, "bernoulli").scene)["product"] == f"{product * 1e3:.1f}×10⁻³"


def test_adding_one_to_the_score_multiplies_the_odds_by_e():
    cards = (figures(picture(score, "sigmoid", score=s).scene) for s in (1.0, 2.0))
    before, after = (float(card["odds"]) for card in cards)
    assert after / before == pytest.approx(np.e, rel=0.005)


def test_descents_update_on_screen_is_minus_the_rate_times_the_gradient():
    data, sums = sample_for(step.DEFAULTS).data, picture(step, "numbers", lr1=0.3).scene.columns[1]
    cells = [getattr(mark, "words", "") for mark in sums.panels[0].marks]
    shown = [words[0].values[0] for words in cells if not isinstance(words, str)]
    X = np.c_[data.X, np.ones(data.n)]
    gradient = X.T @ (expit(X @ shown[:3]) - data.index) / data.n
    assert (shown[3:6], shown[9:12]) == (pytest.approx(-0.3 * gradient), pytest.approx(gradient))


def test_a_network_parts_xor_but_not_with_one_unit():
    settings = beyond.OPENINGS["network"]
    usual, one = (Experiment(replace(settings, units=n)).chosen for n in (settings.units, 1))
    assert usual.errors[-1] < 0.1 < 0.2 < one.errors[-1]


def test_two_class_softmax_is_the_sigmoid():
    scores = np.random.RandomState(0).randn(20, 2)
    assert Softmax().probability(scores)[:, 1] == pytest.approx(expit(scores[:, 1] - scores[:, 0]))


def test_overfitting_shows_in_the_held_out_loss_and_l2_holds_it_back():
    settings = beyond.OPENINGS["overfit"]
    free, held = (Experiment(replace(settings, l2=l2)).chosen for l2 in (0.0, 0.01))
    assert free.run.losses[-1] < held.run.losses[-1]
    assert free.held_out_losses[-1] > 3 * free.held_out_losses.min()
    assert held.held_out_losses[-1] < free.held_out_losses[-1] / 3


@pytest.mark.parametrize(
    ("world", "wrong", "right"),
    [
        ("Correlated features", "nb", "lda"),
        ("Unequal variances", "lda", "qda"),
        ("Outliers: not Gaussian", "lda", "lr"),
    ],
)
def test_a_wrong_assumption_leaves_a_lower_bound(world, wrong, right):
    source = sample_for(changed(generative.DEFAULTS, generative.DISTRIBUTIONS[world])).source
    assert excess_errors(source, 100, right, 0.01, 1).mean() < 0.006
    assert excess_errors(source, 100, wrong, 0.01, 1).mean() > 0.02


@pytest.mark.parametrize("world", generative.DISTRIBUTIONS)
def test_a_world_is_the_same_after_any_other(world):
    fresh = changed(generative.DEFAULTS, generative.DISTRIBUTIONS[world])
    for other in generative.DISTRIBUTIONS.values():
        assert (
            changed(changed(generative.DEFAULTS, other), generative.DISTRIBUTIONS[world]) == fresh
        )


def test_too_few_points_for_a_covariance_are_named_on_the_card():
    cards = picture(generative, "fits", n=2).scene.cards
    assert "QDA needs 3 points in each class" in cards[4].detail
    assert cards[0].figures
