"""Each lesson's claim and controls, then the other things that its words assert."""

import re

import numpy as np
import pytest
from scipy.special import expit, logit

from logreg_core import Brier, CrossEntropy, Objective, optimum
from logreg_core.generative import lda
from logreg_core.metrics import angle_between, predict, recall
from logreg_ui.experiment import Experiment
from logreg_ui.experiment.samples import FAR_IDS
from logreg_ui.lessons import LESSONS
from logreg_ui.lessons.measures import accuracy, clean_accuracy, recalls
from logreg_ui.settings.changes import changed
from logreg_ui.settings.presets import PRESETS
from logreg_ui.verdicts.sentences import verdict


def experiment(number, cure=None, **changes):
    lesson = LESSONS[str(number)]
    changes |= {} if cure is None else lesson.cures[cure].changes
    return Experiment(changed(lesson.settings, changes))


@pytest.mark.parametrize("number", LESSONS)
def test_the_claim_holds(number):
    lesson = LESSONS[number]
    for changes in [{}, *(variation.changes for variation in lesson.variations)]:
        assert lesson.find(experiment(number, **changes)).holds
    assert 1 <= lesson.answer <= len(lesson.choices)


@pytest.mark.parametrize("number", LESSONS)
def test_each_control_removes_the_effect(number):
    lesson = LESSONS[number]
    for cure in range(len(lesson.cures)):
        e = experiment(number, cure)
        assert lesson.applies_to(e.settings)
        assert not lesson.measure(e).holds


def test_another_loss_is_not_taken_for_the_lessons():
    assert "not this lesson's" in LESSONS["1"].find(experiment(1, loss1="brier")).figures


def test_the_opening_picture():
    for fit in Experiment(PRESETS["Three losses"]).fits:
        assert (np.diff(fit.run.losses) < 1e-15).all()
        assert fit.run.gaps[150] < 0.01
        assert angle_between(fit.weights[0], fit.weights[-1]) > 30


def test_1_far_points_gradient_least_squares_only():
    e = experiment(1)
    for fit, low, high in zip(e.fits, (0.25, 0), (1, 1e-6), strict=True):
        objective = fit.objective
        slopes = np.abs(fit.loss.slope(objective.scores(fit.run.weights[-1]), objective.y))[:, 0]
        pulls = slopes * np.linalg.norm(objective.X, axis=1)
        assert low <= pulls[e.sample.ids >= FAR_IDS].sum() / pulls.sum() <= high


def test_2_and_3_briers_slope_and_curvature():
    s, y = np.linspace(-8, 8, 100), np.ones(100)
    p = expit(s)
    assert Brier().slope(s, y) == pytest.approx(CrossEntropy().slope(s, y) * 2 * p * (1 - p))
    assert np.array_equal(Brier().curvature(s, y) < 0, p < 1 / 3)
    assert accuracy(experiment(2, cure=0).fits[0]) == 1


def test_3_cross_entropy_gives_one_poor_answer():
    e = experiment(3, cure=0)
    assert e.fits[0].weights[-1] == pytest.approx(e.fits[1].weights[-1], abs=0.01)
    assert clean_accuracy(e, e.fits[0]) < 0.65


def test_5_doubling_lowers_the_loss_until_there_is_a_penalty():
    free, held = experiment(5).fits[0].run, experiment(5, cure=0).fits[0].run
    assert free.objective.value(2 * free.weights[-1]) < free.losses[-1]
    assert held.weight_lengths[-1] == pytest.approx(held.weight_lengths[150], rel=0.01)


@pytest.mark.parametrize("number", [6, 7, 9, 10])
def test_fixed_optimizers_converge(number):
    assert {fit.run.outcome for fit in experiment(number, cure=0).fits} == {"converged"}


def test_8_without_a_minimum_newton_gains_a_steady_factor():
    lengths = experiment(8, cure=0).fits[0].run.gradient_lengths
    assert lengths[-4:] / lengths[-5:-1] == pytest.approx(1 / np.e, abs=0.06)


def test_11_brier_can_lose_with_more_bad_points():
    e = experiment(11, far=25, farat=(7.0, 7.0), lr1=1.0)
    assert e.fits[0].run.outcome == "local_minimum"


def test_12_finding_more_costs_accuracy():
    before = experiment(12)
    for cure in (0, 1):
        after = experiment(12, cure)
        assert recalls(after, after.chosen)[1] > recalls(before, before.chosen)[1] + 0.3
        assert accuracy(after.chosen) < accuracy(before.chosen)
    assert experiment(12, 0).chosen.cut == pytest.approx(logit(0.05))


def test_13_the_perceptron_stops_on_separable_data():
    assert experiment(13, cure=0).fits[0].run.outcome == "converged"


def test_13_a_slow_search_on_separable_data_is_not_called_endless():
    e = experiment(13, cure=0, steps=3, start=(-10.0, 3.0, 0.0))
    assert np.ptp(e.chosen.errors) > 0.1
    assert e.chosen.errors[-1] > 0
    assert not LESSONS["13"].find(e).holds


def test_the_words_and_the_card_give_the_same_gap():
    def gap_and_card(number):
        e = experiment(number)
        gap = re.search(r"\*\*([\d.]+)\*\* above", LESSONS[str(number)].find(e).figures)[1]
        return gap, verdict(e, e.fits[0], cure=False).sentence

    gap, card = gap_and_card(7)
    assert f" {gap} " in card
    gap, card = gap_and_card(14)
    low, high, lowest = map(float, re.findall(r"\d\.\d+", card))
    assert low - 0.001 <= lowest + float(gap) <= high + 0.001


def test_4_few_values_leave_the_range_after_the_change_but_some_do():
    fit = experiment(4, cure=0).fits[0]
    values = fit.chance(fit.objective.scores(fit.run.weights[-1]))
    assert 0 < ((values < 0) | (values > 1)).mean() < 0.05


def test_19_a_class_weight_is_the_same_as_repeating_the_points():
    weighted = experiment(19).fits[1].objective
    data = weighted.data
    repeated = data.take(np.repeat(np.arange(data.n), np.where(data.index, 19, 1)))
    assert optimum(Objective(repeated, CrossEntropy())) == pytest.approx(optimum(weighted))
    lowered = experiment(19, cure=0)
    fresh, fits = lowered.sample.held_out, (experiment(19).fits[1], lowered.fits[1])
    by_weight, by_threshold = (recall(fresh, predict(f.scores(fresh.X), f.cut))[1] for f in fits)
    assert by_threshold == pytest.approx(by_weight, abs=0.1)


def test_20_the_outliers_stay_misclassified_with_far_smaller_margins():
    e = experiment(20)
    before, after = e.without_far_points.fits[0].weights[-1], e.fits[0].weights[-1]
    margins = [e.fits[0].objective.margins(w)[-3:] for w in (before, after)]
    assert (margins[0] / 5 < margins[1]).all() and (margins[1] < -1).all()
    assert angle_between(before, after) > 30 and np.hypot(*after[:2]) < np.hypot(*before[:2]) / 2
    assert angle_between(*(fit.weights[-1] for fit in experiment(20, cure=0).fits)) < 5


def test_14_the_lower_bound_follows_rate_over_batch():
    def floor(rate, batch):
        e = experiment(14, pos=(0.5, 0.5), neg=(-0.5, -0.5), lr1=rate, batch1=batch, steps=2000)
        return e.fits[0].run.gaps[500:].mean()

    assert floor(0.4, 5) / floor(0.1, 5) == pytest.approx(4, rel=0.3)
    assert floor(0.4, 5) / floor(0.4, 20) == pytest.approx(4, rel=0.3)


def test_15_ldas_line_and_prior():
    model = lda(experiment(15).sample.data)
    odds = np.diff(model.log_posteriors(np.array([[0, 0], [1, 0], [0, 1.0]])))[:, 0]
    w = np.linalg.solve(model.covariances[0], model.means[1] - model.means[0])
    assert odds[1:] - odds[0] == pytest.approx(w)
    assert model.priors.tolist() == [0.5, 0.5]


def test_16_the_middle_score_is_flat_at_a_third():
    middle = optimum(experiment(16).fits[0].objective).reshape(3, 3)[:, 1]
    assert middle[[0, 2]] == pytest.approx([0, 1 / 3], abs=0.02)


@pytest.mark.parametrize("shape", ["xor", "rings"])
def test_17_more_steps_do_nothing_and_features_do(shape):
    assert experiment(17, shape=shape).fits[0].run.outcome == "converged"
    assert accuracy(experiment(17, shape=shape, steps=2000).fits[0]) < 0.7
    assert all(accuracy(experiment(17, cure, shape=shape).fits[0]) >= 0.95 for cure in (0, 1))
