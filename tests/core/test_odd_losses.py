"""Report cards against closed forms, and outcomes for losses that leave nothing to find."""

import numpy as np
import pytest

from logreg_core import (
    Adam,
    CrossEntropy,
    FormulaLoss,
    GradientDescent,
    Hinge,
    Momentum,
    Network,
    Newton,
    Objective,
    StochasticDescent,
    optimum,
    report_card,
    stable_limit,
    train,
)
from logreg_core.diagnosis.report_card import CHANCES
from logreg_core.formulas.loss import STARTING_POINTS
from logreg_core.links import LINKS
from logreg_core.losses import LOSSES, Loss
from tests.recipes import overlap

DATA = overlap()
LOG_ODDS = np.log(CHANCES / (1 - CHANCES))
EVERY = LOSSES | {name: FormulaLoss(text) for name, text in STARTING_POINTS.items()}
OPTIMIZERS = [GradientDescent(0.3), Newton(), Newton(False), Momentum(0.1), Adam(0.1)]
OPTIMIZERS += [StochasticDescent(0.1, 5)]

#: Convex; the strongest pull; where it starts to rise; the best score for each chance.
CARDS = {
    "ce": (True, 1, None, LOG_ODDS),
    "ls": (True, np.inf, 1, 2 * CHANCES - 1),
    "brier": (False, 8 / 27, None, LOG_ODDS),
    "probit": (True, np.inf, None, LINKS["probit"].score(CHANCES)),
    "cloglog": (True, np.inf, None, np.log(-np.log(1 - CHANCES))),
    "hinge": (True, 1, None, np.sign(LOG_ODDS)),
    "perceptron": (True, 1, None, 0 * CHANCES),
    "Exponential": (True, np.inf, None, LOG_ODDS / 2),
    "Squared hinge": (True, np.inf, None, 2 * CHANCES - 1),
    "Sigmoid": (False, 1 / 4, None, np.nan * CHANCES),
}


@pytest.mark.parametrize("key", CARDS)
def test_a_report_card_has_the_textbook_answers(key):
    card, (convex, pull, rises_from, best) = report_card(EVERY[key]), CARDS[key]
    assert (card.convex, card.rises_from) == (convex, rises_from)
    assert card.largest_slope == pytest.approx(pull, rel=1e-3)
    assert card.best_scores == pytest.approx(best, abs=0.003, nan_ok=True)
    true = key not in ("hinge", "perceptron", "Sigmoid")
    assert card.gives_probability == bool(card.probability) == true


def test_focal_loss_ranks_the_chances_but_understates_them():
    card = report_card(EVERY["Focal"])
    assert not card.convex and card.bounded_pull and not card.punishes_being_too_right
    assert card.gives_probability and card.probability is None
    p = 1 / (1 + np.exp(-np.array(card.best_scores)))

    def pull(p):
        return (1 - p) ** 2 * (1 - p - 2 * p * np.log(p))

    assert pull(1 - p) / (pull(p) + pull(1 - p)) == pytest.approx(CHANCES, abs=0.002)


def test_exponential_loss_is_read_by_its_true_probability():
    assert EVERY["Exponential"].probability(LOG_ODDS / 2) == pytest.approx(CHANCES)


@pytest.mark.parametrize("optimizer", OPTIMIZERS, ids=repr)
@pytest.mark.parametrize("start", [None, (-300, -300, 0)])
def test_typed_cross_entropy_runs_and_ends_as_the_built_in_one(optimizer, start):
    known, typed = (
        train(Objective(DATA, loss), optimizer, 30, start)
        for loss in (CrossEntropy(), FormulaLoss("log(1+exp(m)) - m"))
    )
    assert np.allclose(typed.weights, known.weights, 1e-9) and typed.outcome == known.outcome


def own_class(text):
    """The same numbers from a class that declares nothing."""
    methods = {x: getattr(FormulaLoss(text), x) for x in ("value", "slope", "curvature")}
    return type("Own", (Loss,), {"name": "Own", **methods})()


@pytest.mark.parametrize("make", [FormulaLoss, own_class])
@pytest.mark.parametrize(
    ("text", "outcome"),
    [
        ("log(m)", "undefined"),
        ("1/m", "undefined"),
        ("-m", "unbounded"),
        ("m^3", "unbounded"),
        ("-exp(m)", "unbounded"),
        ("softplus(-m) - m/2", "unbounded"),
        ("2", "stalled"),
        ("exp(-m^4)", "stalled"),
    ],
)
def test_every_optimizer_is_told_what_is_wrong_with_the_loss(make, text, outcome):
    objective = Objective(DATA, make(text))
    assert {train(objective, each, 20).outcome for each in OPTIMIZERS} == {outcome}
    assert outcome == "stalled" or stable_limit(objective) is None


def test_a_network_is_told_too():
    for text, outcome in (("-m", "unbounded"), ("log(m)", "undefined"), ("2", "stalled")):
        objective = Objective(DATA, FormulaLoss(text), model=Network(2))
        assert train(objective, Adam(0.1), 20).outcome == outcome


@pytest.mark.parametrize(("text", "l2"), [("-m", 0.5), ("softplus(-m) - m/1000", 0)])
def test_a_loss_with_no_lower_bound_may_still_have_a_best_line(text, l2):
    assert train(Objective(DATA, FormulaLoss(text), l2), Newton(), 20).outcome == "converged"


def test_a_step_into_an_undefined_region_is_not_mistaken_for_divergence():
    objective = Objective(DATA, FormulaLoss("-log(m + 1)"))
    run = train(objective, GradientDescent(50.0))
    assert run.outcome == "undefined" and objective.margins(run.nonfinite_iterate).min() < -1
    assert train(objective, Newton()).outcome == "converged"


def test_no_curvature_at_the_start_does_not_hide_the_lowest_loss():
    flat, same = (Objective(DATA, FormulaLoss(text)) for text in ("1 - tanh(m)", "2(1 - p)"))
    run = train(flat, GradientDescent(0.5), 50)
    assert run.losses[-1] - run.gaps[-1] == pytest.approx(same.value(optimum(same)), abs=0.02)


@pytest.mark.parametrize("l2", [0, 0.1])
def test_a_typed_corner_has_the_same_lowest_loss(l2):
    known, typed = (Objective(DATA, loss, l2) for loss in (Hinge(), FormulaLoss("max(0,1-m)")))
    assert typed.value(optimum(typed)) == pytest.approx(known.value(optimum(known)), abs=1e-4)


@pytest.mark.parametrize(
    ("text", "k"), [("log(1+exp(-0.02m))", 0.02), ("exp(-10m)", 20), ("log(1+exp(-100m))", 100)]
)
def test_the_true_probability_is_found_at_any_scale(text, k):
    card = report_card(FormulaLoss(text))
    assert card.probability == f"σ({k}s)"
    assert card.best_scores[-1] == pytest.approx(np.log(9) / k, rel=1e-3)
