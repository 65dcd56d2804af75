"""A card says no more than the run shows. Each case is checked against the run itself."""

import base64
import json
import re

import numpy as np
import pytest

from logreg_core import CrossEntropy, train
from logreg_ui.requests.settings import ApplyCure
from logreg_ui.scene.packing import pack
from logreg_ui.style.words import figure
from tests.app.visitor import Visitor


def opened(query):
    visitor = Visitor(f"?v=2&runs=1&{query}")
    return visitor, visitor.screen.page.scene.cards[0], visitor.state.experiment.chosen.run


@pytest.mark.parametrize(
    ("query", "spike"),
    [
        ("seed=5&degree=3&n=20&shift=-5&pos=2_2&neg=-2_-2&opt1=momentum&lr1=0.3", 1e3),
        ("seed=24&degree=5&n=50&shift=10&pos=3_3&neg=-3_-3&lr1=0.15", 1e8),
        ("seed=25&degree=4&shape=row&classes=4&noise=0.02&opt1=plain", 1e8),
    ],
)
def test_a_run_that_recovers_from_a_spike_has_not_diverged(query, spike):
    _, card, run = opened(f"model=poly&{query}")
    assert run.losses.max() > spike and run.losses[-1] < 0.001
    assert card.ending.name == "Separable"


def test_a_short_run_that_rises_at_times_is_not_said_to_need_only_more_steps():
    _, card, run = opened("seed=19&shape=moons&model=poly&steps=50&opt1=momentum&lr1=2")
    assert (np.diff(run.losses[-25:]) > 0).any()
    assert card.ending.sentence.startswith("The loss rises and falls")


def test_a_stochastic_run_that_rose_once_is_not_called_oscillating():
    _, card, run = opened(
        "seed=20&model=poly&spread=1.5&l1=0.01&scale=50&formula1=1-p&opt1=sgd&lr1=2&batch1=50"
    )
    assert (np.diff(run.losses[150:]) < 0).all() and run.losses[-1] > run.losses[0]
    assert card.ending.name == "Overshot"


@pytest.mark.parametrize(
    "query",
    [
        "seed=15&model=poly&degree=4&shift=-5&pos=3_3&neg=-3_-3&opt1=sgd&lr1=0.07&batch1=20&decay1=1",
        "seed=25&n=100&noise=0.1&scale=10&shift=3&formula1=1-p&lr1=2&start1=-3_-3_0",
    ],
)
def test_an_oscillation_or_a_plateau_that_more_steps_end_is_a_step_limit(query):
    visitor, card, run = opened(f"start1=&{query}")
    assert run.outcome in ("oscillating", "stalled")
    assert card.ending.name == "Step limit" and list(card.cure.values) == ["steps"]
    longer = visitor.do(ApplyCure(1, card.cure.values)).state.experiment.chosen.run
    assert longer.gaps[-1] < run.gaps[-1] / 2


def test_a_rate_whose_first_step_overshot_is_not_called_too_small():
    query = "seed=19&loss1=cloglog&l2=1&start1=5_-5_2&lr1="
    (_, card, run), (_, _, faster) = opened(f"{query}0.05"), opened(f"{query}0.1")
    assert faster.losses[-1] > run.losses[-1] and "too small" not in card.ending.sentence


def test_a_decaying_rate_is_not_said_never_to_converge():
    _, card, run = opened("opt1=sgd&decay1=1&lr1=2&steps=2000")
    gap = re.fullmatch(r"It ends about ([\d.]+) above the lowest loss\.", card.ending.sentence)[1]
    assert float(gap) == pytest.approx(run.gaps[-50:].mean(), rel=0.5)


def test_a_noisy_run_gives_its_range_and_blames_nothing():
    _, card, run = opened(
        "seed=29&shape=circle&classes=5&steps=100&l2=0.1&l1=0.1&shift=3&opt1=sgd&lr1=0.07&decay1=1"
    )
    low, high = figure(run.losses[50:].min()), figure(run.losses[50:].max())
    assert f"the loss is between {low} and {high}" in card.ending.sentence
    assert "batch" not in card.ending.sentence


@pytest.mark.parametrize(
    "query",
    [
        "seed=2&shape=spirals&model=poly&degree=6&n=10&noise=0.2&formula1=1-p&lr1=0.2&lasso1=0.1",
        "seed=1&model=poly&degree=4&formula1=max(0,1-m)^2&lr1=0.1",
        "loss1=brier&lr1=100",
        "seed=19&model=poly&degree=5&spread=0.7&l2=1&scale=50&lr1=0.07",
    ],
)
def test_no_largest_stable_rate_is_stated_where_it_is_not_certain(query):
    visitor, card, _ = opened(query)
    assert "stable rate" not in card.ending.sentence + repr(visitor.screen.page.scene.controls)
    assert "stable rate" in repr(opened("loss1=ls")[0].screen.page.scene.controls)


@pytest.mark.parametrize(
    "query", ["seed=14&l2=0.001&shift=10&formula1=1-p&lr1=2", "n=20&pos=2_2&neg=-2_-2&lr1=50"]
)
def test_the_rate_on_the_button_is_the_rate_that_is_used(query):
    visitor, card, _ = opened(query)
    run = visitor.do(ApplyCure(1, card.cure.values)).state.experiment.chosen.run
    assert re.search(r"rate ([\d.]+)", card.cure.label)[1] == figure(run.optimizer.learning_rate)


def test_a_fix_that_does_not_converge_says_so():
    visitor, card, _ = opened("formula1=exp(-a*m)&dials1=a_3")
    run = visitor.do(ApplyCure(1, card.cure.values)).state.experiment.chosen.run
    assert run.outcome == "step_limit"
    assert "falls short of convergence" in card.ending.sentence


def test_an_oscillation_that_dies_down_is_not_called_one():
    _, card, run = opened(
        "seed=27&steps=500&far=5&corr=0.5&pos=0.5_0.5&neg=-0.5_-0.5&opt1=momentum&lr1=7"
        "&start1=0_0_0"
    )
    assert train(run.objective, run.optimizer, 1000, run.weights[0]).outcome == "converged"
    assert card.ending.name == "Step limit"


def test_a_run_that_is_about_to_leave_a_plateau_has_not_stalled():
    _, card, run = opened(
        "seed=26&shape=rings&model=poly&degree=4&steps=100&spread=0.3&noise=0.02&balance=0.1"
        "&loss1=brier&lr1=30"
    )
    assert train(run.objective, run.optimizer, 200).losses[-1] < run.losses[-1] / 10
    assert card.ending.name != "Stalled"


def test_the_exact_optimum_has_not_stalled():
    _, card, _ = opened(
        "seed=23&shape=spirals&model=poly&degree=2&spread=0.3&std=1&balance=0.8&formula1=1-p"
        "&opt1=exact"
    )
    assert card.ending.sentence.startswith("The lowest loss that a solver found.")


@pytest.mark.parametrize(
    ("query", "when"),
    [
        ("seed=15&n=100&shift=10&loss1=cloglog&opt1=plain&start1=-3_-3_0", "step 1"),
        ("seed=9&scale=50&far=30&formula1=exp(-m)&opt1=adam&start1=-3_-3_0", "the start"),
    ],
)
def test_an_overflow_is_reported_as_one(query, when):
    assert opened(query)[1].ending.sentence.startswith(
        f"The loss is too large to compute at {when}."
    )


def test_the_cloglog_loss_is_its_true_value_or_infinite():
    losses = CrossEntropy("cloglog").value(np.array([500.0, 800.0]), np.array([-1, -1]))
    assert losses.tolist() == [np.exp(500), np.inf]


@pytest.mark.parametrize(
    ("model", "words"), [("line", "No line separates"), ("poly", "No boundary of this model")]
)
def test_the_perceptron_speaks_of_its_own_model(model, words):
    card = opened(f"shape=rings&noise=0.1&model={model}&loss1=perceptron&opt1=perceptron")[1]
    assert card.ending.sentence.startswith(words)


def test_a_card_is_sent_a_loss_too_large_for_single_precision():
    visitor, _, run = opened("formula1=exp(-m)&lr1=1&start1=-30_-30_0")
    packed = pack(visitor.screen.page.scene)
    _, (live,) = json.loads(packed["scene"])["cards"][0]["figures"][0]
    kind, _, raw = packed["arrays"][live["values"]["$"]]
    assert np.frombuffer(base64.b64decode(raw), kind).max() == run.losses.max() > 1e39
