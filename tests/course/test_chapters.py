"""The chapters' structure, their derivatives and their numbers, against independent answers."""

import math
import re
from dataclasses import replace

import numpy as np
import pytest
import statsmodels.api as sm
from scipy import stats
from scipy.optimize import approx_fprime, brentq
from scipy.special import expit, softmax
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss
from sklearn.preprocessing import PolynomialFeatures

from logreg_ui.course import students
from logreg_ui.course.chapters import Exercise, Figure, chapter, equations, source
from logreg_ui.course.outline import OUTLINE
from logreg_ui.course.worked import worked_numbers
from logreg_ui.lessons import LESSONS
from logreg_ui.requests.navigation import Go
from logreg_ui.screen.blocks import Button, Group, Prose, Text
from tests.app.visitor import Visitor

each_chapter = pytest.mark.parametrize("page", OUTLINE)
SIX, T = np.array([[3, 3], [1, 2], [-4, -2], [-1, -3], [-3, -1], [2, 0]]), np.repeat([1, 0], 3)
W = np.array([0.3, -0.4])


def anchors(visitor):
    return {group.anchor for group in visitor.blocks(Group)}


@each_chapter
def test_a_chapter_has_its_question_its_figures_in_order_a_summary_and_exercises(page):
    text = chapter(page, "pm")
    assert re.match(r"\*\*.*\?\*\* .*assumes", text.body[0].words)
    assert [each.part for each in text.body if isinstance(each, Figure)] == [*OUTLINE[page]]
    assert text.headings[-2:] == ("Summary", "Exercises")
    solutions = [each.solution for each in text.body if isinstance(each, Exercise)]
    assert 3 <= len(solutions) <= 5 and all(each.summary for each in solutions)


@each_chapter
def test_every_link_leads_to_its_anchor(page):
    visitor = Visitor(page)
    for prose in visitor.blocks(Prose):
        assert len(set(re.findall(r"\]\((.*?)\)", prose.words))) == len(prose.links)
    for link in {link for prose in visitor.blocks(Prose) for link in prose.links}:
        there = Visitor().do(link.request)
        assert not there.state.ui.notices and link.request.value in ("", there.state.here.section)
        assert not link.address.fragment or link.address.fragment in anchors(there), link.label


@each_chapter
def test_each_notation_fills_in_every_symbol_and_number(page):
    for labels, foreign in (("pm", r"\\theta|2y-1"), ("01", r"\{w\}|\{t\}")):
        visitor = Visitor(f"{page}?v=4&labels={labels}")
        words = " ".join(each.words for each in visitor.blocks(Prose | Text))
        assert not re.search(rf"<<|>>|\(@| \|\| |\\[WYT]\b|{foreign}", words)


@pytest.mark.parametrize("number", LESSONS)
def test_a_lesson_and_its_chapter_link_to_each_other(number):
    page, label = LESSONS[number].equation
    assert equations()[label][0] == page
    assert f"[{LESSONS[number].title}](lessons/{number})" in source(page)
    lesson = Visitor(f"lessons?v=4&lesson={number}&stage=explain")
    [back] = [each for each in lesson.blocks(Button) if "equation" in each.label]
    assert back.address.fragment in anchors(lesson.do(back.request))


def test_a_link_to_a_picture_lands_on_its_figure_and_a_bare_one_at_the_top():
    def landing(link):
        return [each.role for each in Visitor(link).blocks(Group) if each.anchor == "landing"]

    assert landing("step") == landing("step?v=4&labels=01") == ["article"]
    assert landing("step?part=race") == landing("softmax?v=2&classes=5") == ["figure"]
    assert not landing("step?v=2&hide=menu") and not landing("step?v=2&task=Look")


def test_the_first_screen_offers_to_continue_and_a_solved_exercise_stays_solved():
    visitor = Visitor("step").press("Show: Six optimizers compared").press("Mark as solved", nth=1)
    visitor.do(Go("score"), Go("")).reload().press("Continue chapter 3")
    assert visitor.settings.part == "race"
    marks = [each.label for each in visitor.blocks(Button) if "olved" in each.label]
    assert marks == ["Mark as solved", "✓ Solved", "Mark as solved"]


def cross_entropy(w):
    return log_loss(T, expit(SIX @ w))


def derivative(f, at):
    """By central differences."""
    at = np.atleast_1d(at).astype(float)
    return np.squeeze((approx_fprime(at, f, 1e-5) + approx_fprime(at, f, -1e-5)) / 2)


def gradient(w):
    return SIX.T @ (expit(SIX @ w) - T) / 6


def network(u):
    return -np.log(expit(2 * np.tanh(u @ SIX[1]) + 0.1))


P, H, SCORES = expit(SIX @ W), np.tanh(W @ SIX[1]), np.array([0.2, -1.0, 0.7])
#: By label: the right side as the chapter has it, then the function and the place to differentiate.
DERIVATIVES = {
    "loss-derivative": (
        r"\frac{p-\T}{p(1-p)}",
        (0.3 - T) / (0.3 * 0.7),
        lambda p: -T * np.log(p) - (1 - T) * np.log(1 - p),
        0.3,
    ),
    "sigmoid-derivative": ("p(1-p)", expit(0.8) * (1 - expit(0.8)), expit, 0.8),
    "gradient": (r"\frac1n\sum(p-\T)\,x", gradient(W), cross_entropy, W),
    "brier": (
        r"\frac1n\sum2(p-\T)\,p(1-p)\,x",
        SIX.T @ (2 * (P - T) * P * (1 - P)) / 6,
        lambda w: np.mean((expit(SIX @ w) - T) ** 2),
        W,
    ),
    "convex": (
        "p(1-p)>0",
        expit(0.8) * (1 - expit(0.8)),
        lambda s: derivative(lambda s: np.log1p(np.exp(-s)), s),
        0.8,
    ),
    "hessian": (r"\frac1nX^\top SX", SIX.T @ np.diag(P * (1 - P)) @ SIX / 6, gradient, W),
    "softmax-gradient": (
        r"\frac1n\sum(p_c-\T_c)\,x",
        np.outer(softmax(SCORES * SIX[1].sum()) - [0, 1, 0], SIX[1]).ravel(),
        lambda w: -np.log(softmax(w.reshape(3, 2) @ SIX[1])[1]),
        np.repeat(SCORES, 2),
    ),
    "backpropagation": (
        r"(p-\T)\,\W_j\,(1-h_j^2)\,x",
        (expit(2 * H + 0.1) - 1) * 2 * (1 - H**2) * SIX[1],
        network,
        W,
    ),
}


@pytest.mark.parametrize("label", DERIVATIVES)
def test_a_displayed_derivative_matches_finite_differences(label):
    tex, value, function, place = DERIVATIVES[label]
    assert f"={tex} $$ ({label})" in source(equations()[label][0])
    assert value == pytest.approx(derivative(function, place), abs=1e-5)


def test_reweighted_least_squares_is_newtons_step():
    target = SIX @ W + (T - P) / (P * (1 - P))
    newton = W - np.linalg.solve(derivative(gradient, W), gradient(W))
    assert sm.WLS(target, SIX, P * (1 - P)).fit().params == pytest.approx(newton, abs=1e-6)


def test_gaussian_classes_with_one_covariance_have_a_logistic_posterior():
    plus, minus, covariance, prior = np.array([1, 2]), np.array([0, -1]), [[2, 1], [1, 3]], 0.2
    f, g = (stats.multivariate_normal(mean, covariance).pdf(SIX) for mean in (plus, minus))
    w = np.linalg.solve(covariance, plus - minus)
    b = -w @ (plus + minus) / 2 + np.log(prior / (1 - prior))
    assert expit(SIX @ w + b) == pytest.approx(prior * f / (prior * f + (1 - prior) * g))


def test_a_gaussian_prior_is_an_l2_penalty():
    variance = 0.25  # scikit-learn's C
    w = LogisticRegression(C=variance, fit_intercept=False, tol=1e-10).fit(SIX, T).coef_[0]
    posterior = derivative(lambda w: 6 * cross_entropy(w) - stats.norm(0, 0.5).logpdf(w).sum(), w)
    assert [*posterior, *gradient(w) + w / (6 * variance)] == pytest.approx([0] * 4, abs=1e-5)


def independent_answers():
    hours = sm.Logit(students.PASSED, sm.add_constant(students.HOURS)).fit(disp=False)
    six, zero = sm.Logit(T, SIX), np.zeros(2)
    path = [zero]
    for _ in range(4):
        path.append(path[-1] - np.linalg.solve(six.hessian(path[-1]), six.score(path[-1])))
    best, two = six.fit(disp=False).params, sm.Logit([1, 0], [[2.0], [1.0]])

    def steps(rate_times_curvature):
        return next(k for k in range(999) if (1 - rate_times_curvature) ** k <= 0.1)

    def lda(x):
        return stats.norm(3, 2).logpdf(x) - stats.norm(1, 2).logpdf(x)

    def one(p):
        return log_loss([1], [p], labels=[0, 1])

    def brier_slope(s):
        return derivative(lambda s: (expit(s) - 1) ** 2, s)

    def slope(s):
        return derivative(lambda s: one(expit(s[0])), s)

    cost = (2e6 + 1e8 + 1e6 / 6) / 2e6
    u, x = np.array([np.arctanh(0.5), 0, 0]), np.array([1, 2, 1])
    return {
        "students": hours.nobs,
        "students_loss": -hours.llf / hours.nobs,
        "students_odds": np.exp(hours.params[1]),
        "loss_at_09": one(0.9),
        "loss_at_01": one(0.1),
        "squared_at_5": 16,
        "squared_at_minus_1": 4,
        "squared_at_3": 4,
        "loss_at_score_3": one(expit(3)),
        "example_score": 5,
        "example_distance": math.dist((2, 1), (1.4, 0.2)),  # to the nearest point of 3x + 4y = 5
        "example_probability": expit(5),
        "tripled_odds": 3 / 7,
        "wrong_probability": expit(-4),
        "wrong_slope": slope(-4),
        "wrong_brier_slope": brier_slope(-4),
        "three_likelihood": stats.bernoulli([0.9, 0.6, 0.2]).pmf([1, 1, 0]).prod(),
        "three_loss": log_loss([1, 1, 0], [0.9, 0.6, 0.2]),
        "one_gradient": derivative(lambda w: one(expit(w @ [2, 1])), zero),
        "brier_ratio": slope(-np.log(99)) / brier_slope(-np.log(99)),
        "best_bias": sm.Logit([1] * 3 + [0] * 7, np.ones(10)).fit(disp=False).params,
        "steps_at_100": steps(1 / 100),
        "steps_at_40": steps(0.1 / 4),
        "hand_positives": SIX[T == 1],
        "hand_negatives": SIX[T == 0],
        "hand_gradient": -six.score(zero) / 6,
        "hand_sums": [40, 25, 27],
        "hand_hessian": -six.hessian(zero) / 6,
        "hand_inverse": np.linalg.inv(-six.hessian(zero) / 6),
        "hand_weights": path[1],
        "hand_loss_before": np.log(2),
        "hand_loss_after": cross_entropy(path[1]),
        "newton_distances": [math.dist(w, best) for w in path[2:]],
        "rate_limit": brentq(lambda rate: 1 - 4 * rate + 1, 0, 9),
        "two_gradient": -two.score(np.zeros(1)) / 2,
        "two_hessian": -two.hessian(np.zeros(1)) / 2,
        "two_weight": -two.score(np.zeros(1)) / two.hessian(np.zeros(1)),
        "newton_cost": cost,
        "six_newton_steps": 6 * cost,
        "softmax_probabilities": softmax([2, 1, 0]),
        "softmax_loss": log_loss([1], [softmax([2, 1, 0])], labels=[0, 1, 2]),
        "softmax_errors": derivative(lambda s: -np.log(softmax(s)[1]), [2, 1, 0]),
        "prior_strength": 1 / 50,
        "rare_posterior": 9 / 108,
        "lda_weight": lda(1) - lda(0),
        "lda_bias": lda(0),
        "lda_boundary": brentq(lda, 0, 9),
        "loss_at_margin_2": one(expit(2)),
        "degree_6_weights": PolynomialFeatures(6).fit(SIX).n_output_features_,
        "unit_gradient": derivative(lambda u: one(expit(2 * np.tanh(u @ x) - 1 - np.log(4))), u),
    }


def test_every_number_in_the_text_is_right_to_its_last_digit():
    answers, used = independent_answers(), re.findall(r"<<(\w+)>>", "".join(map(source, OUTLINE)))
    assert answers.keys() == worked_numbers().keys() == {*used} - {"figure"}
    for name, text in worked_numbers().items():
        shown = re.findall(r"-?\d+(?:\.\d+)?", text)
        for digits, answer in zip(shown, np.ravel(answers[name]), strict=True):
            places = len(digits.partition(".")[2])
            assert abs(float(digits) - answer) <= 0.51 * 10**-places, name


@pytest.mark.parametrize("loss", ["ce", "brier", "ls"])
def test_the_six_terms_add_up_to_the_gradient_and_their_arrows_to_the_step(loss):
    def losses(w):
        s = SIX @ w
        ce = np.logaddexp(0, s) - T * s
        return {"ce": ce, "brier": (expit(s) - T) ** 2, "ls": (2 * T - 1 - s) ** 2}[loss]

    visitor = Visitor(f"likelihood?v=4&part=gradient&termloss={loss}&termweights=0.3_-0.4")
    _, table, weights = visitor.screen.page.scene.columns
    rows = [" ".join(cell.words for cell in row[3:]).replace("−", "-") for row in table.table[1:]]
    shown = np.array([[*map(float, re.findall(r"-?[\d.]+", row))] for row in rows])
    each = np.c_[losses(W), derivative(losses, W)]
    assert shown == pytest.approx(np.vstack([each, each.mean(axis=0)]), abs=0.0051)
    total, *arrows = (np.c_[m.x, m.y] for m in weights.panels[0].marks if getattr(m, "arrow", 0))
    assert np.diff(arrows, axis=1)[:, 0] == pytest.approx(-each[:, 1:] / 6, abs=1e-6)
    assert [a[0].tolist() for a in arrows[1:]] == [a[1].tolist() for a in arrows[:-1]]
    assert visitor.press("Take the step").settings.termweights == pytest.approx(total[1], abs=1e-6)
    assert total[1] == pytest.approx(W - each[:, 1:].mean(axis=0), abs=1e-6)


def test_newtons_steps_on_the_six_points_reach_the_maximum_likelihood():
    visitor = Visitor("step?v=4&part=hessian").press(*["Take the step"] * 6)
    best = sm.Logit(T, SIX).fit(disp=False).params
    assert visitor.settings.termweights == pytest.approx(best, abs=1e-5)


def test_points_on_one_line_through_the_origin_have_no_newton_step():
    flat = "&".join(f"point{i}={i - 3}_0" for i in range(1, 7))
    visitor = Visitor(f"step?v=4&part=hessian&{flat}")
    assert "no Newton step" in visitor.words and visitor.settings.next_weights is None
    assert replace(visitor.settings, termopt="gd").next_weights is not None
