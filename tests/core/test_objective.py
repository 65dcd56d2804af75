import numpy as np
import pytest

from logreg_core import Brier, CrossEntropy, DataError, Dataset, LeastSquares, Network, Objective
from logreg_core.links import LINKS
from logreg_core.losses import LOSSES
from tests.recipes import HARD_CASES, overlap, three_classes


def differences(f, w, h=1e-6):
    return np.array([(f(w + h * e) - f(w - h * e)) / (2 * h) for e in np.eye(len(w))])


OBJECTIVES = {
    **{name: Objective(overlap(), loss, l2=0.1) for name, loss in LOSSES.items()},
    **{f"network {name}": Objective(overlap(), x, 0.1, Network(3)) for name, x in LOSSES.items()},
    "rounded hinge": Objective(overlap(), LOSSES["hinge"].smoothed(0.3)),
    "softmax": Objective(three_classes(), CrossEntropy(), l2=0.1),
    "one-hot squares": Objective(three_classes(), LeastSquares(), l2=0.1),
}


@pytest.mark.parametrize("name", OBJECTIVES)
@pytest.mark.parametrize("size", [0.5, 4])
def test_derivatives_match_finite_differences(name, size):
    objective = OBJECTIVES[name]
    w = size * np.random.RandomState(0).randn(len(objective.start()))
    for exact, f in (objective.gradient, objective.value), (objective.hessian, objective.gradient):
        expected = differences(f, w)
        assert exact(w) == pytest.approx(expected, abs=1e-6 * max(1, np.abs(expected).max()))


@pytest.mark.parametrize("name", OBJECTIVES)
def test_a_stack_of_weights_gives_a_stack_of_answers(name):
    objective = OBJECTIVES[name]
    stack = np.random.RandomState(0).randn(4, len(objective.start()))
    assert objective.values(stack) == pytest.approx([objective.value(w) for w in stack])
    assert objective.gradient(stack) == pytest.approx(np.array([*map(objective.gradient, stack)]))


@pytest.mark.parametrize("link", LINKS)
@pytest.mark.parametrize("y", [-1.0, 1.0])
def test_links_keep_their_digits_far_into_the_tails(link, y):
    loss, y, h = CrossEntropy(link), np.array(y), 1e-5
    s = np.array([-200, -30, -12, -9.3, -3, -0.1, 0.1, 3, 5, 12, 30, 200])
    slope = (loss.value(s + h, y) - loss.value(s - h, y)) / (2 * h)
    curvature = (loss.slope(s + h, y) - loss.slope(s - h, y)) / (2 * h)
    assert loss.slope(s, y) == pytest.approx(slope, rel=1e-5, abs=1e-300)
    assert loss.curvature(s, y) == pytest.approx(curvature, rel=1e-5, abs=1e-10)


@pytest.mark.parametrize("link", LINKS.values())
def test_a_link_and_its_inverse_undo_each_other(link):
    p = np.array([0.01, 0.3, 0.5, 0.99])
    assert link.probability(link.score(p)) == pytest.approx(p)
    assert np.exp(-link.negative_log_likelihood(link.score(p), np.ones(4))) == pytest.approx(p)


@pytest.mark.parametrize("loss", [*map(CrossEntropy, LINKS), Brier()], ids=str)
@pytest.mark.parametrize("size", [1e3, 1e10, 1e150])
def test_huge_scores_give_finite_answers_and_no_warning(loss, size):
    objective, w = Objective(overlap(), loss), size * np.array([1, -2, 1])
    overflows = loss == CrossEntropy("cloglog")  # a negative point costs exp(s)
    assert objective.value(w) == np.inf if overflows else np.isfinite(objective.value(w))
    for answer in objective.gradient(w), objective.hessian(w):
        assert np.isfinite(answer).all()


@pytest.mark.parametrize("case", [c for c in HARD_CASES if "at" in c], ids=lambda c: c["name"])
def test_hard_cases_at_given_weights(case):
    objective = Objective(Dataset(case["X"], case["y"]), CrossEntropy(case["link"]))
    assert objective.value(case["at"]) == pytest.approx(case["expect"]["loss"], rel=1e-9)
    assert objective.gradient(case["at"]) == pytest.approx(case["expect"]["gradient"], rel=1e-9)


def test_the_penalty_leaves_the_bias_out():
    plain, penalised = (Objective(overlap(), CrossEntropy(), l2) for l2 in (0, 0.5))
    assert penalised.value([3, 4, 100]) - plain.value([3, 4, 100]) == pytest.approx(0.25 * 25)


@pytest.mark.parametrize(
    ("build", "cause"),
    [
        (lambda: Objective(three_classes(), Brier()), "two classes"),
        (lambda: Objective(three_classes(), CrossEntropy(), model=Network()), "two classes"),
        (lambda: Objective(overlap(), Brier(), l2=-1), "L2"),
        (lambda: CrossEntropy("tobit"), "no link"),
    ],
)
def test_nonsense_is_refused_by_name(build, cause):
    with pytest.raises(DataError, match=cause):
        build()


def test_a_network_s_hessian_counts_every_row_of_a_long_table():
    random = np.random.RandomState(0)
    data = Dataset(random.randn(10_007, 2), random.randint(2, size=10_007))
    objective = Objective(data, LOSSES["ce"], model=Network(2))
    w, nudges = objective.start(), 1e-5 * np.eye(9)
    differences = (objective.gradient(w + nudges) - objective.gradient(w - nudges)) / 2e-5
    assert objective.hessian(w) == pytest.approx(differences, abs=1e-8)
