import numpy as np
import pytest

from logreg_core import (
    Blob,
    Brier,
    CrossEntropy,
    Dataset,
    GradientDescent,
    Hinge,
    LeastSquares,
    Momentum,
    Network,
    Newton,
    Objective,
    Perceptron,
    PerceptronLoss,
    Run,
    Source,
    StochasticDescent,
    optimum,
    stable_limit,
    train,
)
from logreg_core.diagnosis.dynamics import bouncing
from logreg_core.synthetic.shapes import SHAPES, ShapeParameters
from tests.recipes import HARD_CASES, classic, heavy, overlap

CE, LS, GD, BARE = CrossEntropy(), LeastSquares(), GradientDescent, Newton(line_search=False)


def two_valleys(seed=1):
    return overlap(seed, [Blob(0, 25, (7, 7), 0.5)])


def quasi(seed):
    case = next(c for c in HARD_CASES if c["name"] == "quasi_separation_oblique_ties")
    return Dataset(case["X"], case["y"])


RECIPES = [
    ("converged", overlap, CE, GD(1), 300, (1, -2, 1)),
    ("converged", overlap, LS, GD(0.02), 300, (1, -2, 1)),
    ("converged", overlap, Brier(), GD(2), 300, (1, -2, 1)),
    ("converged", overlap, CE, Momentum(0.5), 300, (1, -2, 1)),
    ("converged", classic, LS, GD(0.02), 300, None),
    ("converged", classic, PerceptronLoss(), Perceptron(), 300, None),
    ("separable", classic, CE, GD(0.5), 300, None),
    ("separable", classic, CE, GD(0.001), 5, (-1, -1, 0)),
    ("separable", classic, Brier(), Newton(), 25, None),
    ("separable", classic, CE, BARE, 25, (-6, -6, 0)),  # by way of a spike
    ("separable", quasi, CE, Newton(), 25, None),
    ("diverged", heavy, LS, GD(1), 50, None),
    ("diverged", overlap, CE, BARE, 25, (6, 6, 0)),
    ("oscillating", heavy, CE, GD(20), 300, None),
    ("oscillating", overlap, PerceptronLoss(), Perceptron(), 300, None),
    ("stalled", classic, Brier(), GD(0.2), 300, (-6, -6, 0)),
    ("saddle", two_valleys, Brier(), BARE, 25, (0.2, 0.2, -0.3)),
    ("local_minimum", two_valleys, Brier(), GD(1), 300, (-1, 1, 0)),
    ("noisy", overlap, CE, StochasticDescent(2), 300, None),
    ("noisy", overlap, CE, StochasticDescent(0.1), 60, (-6, -6, 0)),
    ("oscillating", heavy, CE, StochasticDescent(100), 300, None),
    ("step_limit", quasi, CE, GD(0.001), 25, None),
    ("step_limit", overlap, CE, GD(0.001), 300, None),
    ("step_limit", overlap, Brier(), GD(0.0001), 300, (1, -2, 1)),
    ("step_limit", overlap, CE, GD(0.01), 20, (100, 100, 0)),
]


@pytest.mark.parametrize(("name", "data", "loss", "optimizer", "steps", "start"), RECIPES)
def test_recipes_get_their_name(name, data, loss, optimizer, steps, start):
    runs = [train(Objective(data(seed), loss), optimizer, steps, start) for seed in range(1, 11)]
    names = [str(run.outcome) for run in runs]
    assert names[0] == name
    assert names.count(name) >= 9, names


@pytest.mark.parametrize(("scale", "shift"), [(1e-4, 0), (1e4, 0), (1, 50)])
@pytest.mark.parametrize(
    ("name", "data", "loss", "optimizer", "start"),
    [
        ("converged", overlap, CE, Newton(), (0, 0, 0)),
        ("separable", classic, CE, Newton(), (0, 0, 0)),
        ("saddle", two_valleys, Brier(), BARE, (0.2, 0.2, -0.3)),
        ("local_minimum", two_valleys, Brier(), Newton(), (0.2, -0.15, -0.3)),
    ],
)
def test_names_do_not_depend_on_units(name, data, loss, optimizer, start, scale, shift):
    moved = Dataset(data().X * scale + shift, data().y)
    slopes = np.array(start[:2]) / scale
    same_start = [*slopes, start[2] - slopes.sum() * shift]
    assert train(Objective(moved, loss), optimizer, 25, same_start).outcome == name


def test_a_penalty_gives_separable_data_an_optimum():
    assert train(Objective(classic(), CE, l2=0.1), GD(0.5)).outcome == "converged"
    assert stable_limit(Objective(classic(), CE)) is None


@pytest.mark.parametrize(
    ("loss", "limit", "above"), [(CE, 13.8, "oscillating"), (LS, 0.672, "diverged")]
)
def test_the_stable_limit_is_sharp(loss, limit, above):
    objective = Objective(heavy(), loss)
    found, near = stable_limit(objective), optimum(objective) + 0.01
    assert found == pytest.approx(limit, rel=0.005)
    assert train(objective, GD(0.99 * found), 300, near).outcome == "converged"
    assert train(objective, GD(1.01 * found), 300, near).outcome == above


def test_a_bounce_between_equal_losses_is_still_a_bounce():
    objective = Objective(heavy(), LS)
    assert train(objective, GD(stable_limit(objective))).outcome == "oscillating"


def test_a_slow_sawtooth_is_a_bounce():
    data = overlap().with_features(overlap().X * [100, 1])
    assert train(Objective(data, CE), GD(1), start=(1, -2, 1)).outcome == "oscillating"


STEPS = np.arange(301)


@pytest.mark.parametrize(
    ("losses", "bounces"),
    [
        (0.5 + 0.01 * (-1) ** STEPS, True),
        (0.5 + 0.01 * (-1) ** STEPS - STEPS / 1000, False),  # a ripple on the way down
        (0.5 + 0.98**STEPS * np.sin(STEPS) ** 2, False),  # ringing that fades
        (0.5 + np.isin(STEPS, [100, 170, 280]) * (1 - STEPS / 350), True),  # rare leaps
        (0.5 + np.isin(STEPS, [50, 100, 170]), False),  # leaps that have ceased
    ],
)
def test_a_bounce_is_one_that_lasts_and_outweighs_the_progress(losses, bounces):
    run = Run(Objective(overlap(), CE), GD(1), np.zeros((301, 3)), losses)
    assert bouncing(run) == bounces


def test_a_network_on_the_hinge_has_a_gap_as_large_as_the_fall_that_is_left():
    data = Source(
        SHAPES["moons"].blobs(ShapeParameters(50, 0.5, 1, (1, 1), (-1, -1), 1, 2, 0))
    ).draw(14)
    objective = Objective(data, Hinge(), 0.01, Network(8, 14))
    run, longer = (train(objective, GD(0.2), steps) for steps in (300, 3000))
    fall = run.losses[-1] - longer.losses.min()
    assert run.outcome == "step_limit"
    assert run.gaps[-1] > 0.8 * fall > 0.01
