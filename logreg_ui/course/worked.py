"""The numbers in the chapters' text and solutions. A chapter names one as `<<name>>`."""

import math
from dataclasses import replace
from functools import cache

import numpy as np

from logreg_core import Brier, CrossEntropy, Dataset, LeastSquares, Objective
from logreg_core.losses import Loss
from logreg_core.numerics.arrays import Vector
from logreg_core.numerics.special import sigmoid
from logreg_ui.course import likelihood, step, students
from logreg_ui.course.six_points import LABELS, Terms
from logreg_ui.course.tex import matrix, number, row
from logreg_ui.experiment.step_work import gradient_work, newton_work
from logreg_ui.style.words import figure


def _loss(loss: Loss, margin: float) -> float:
    return float(loss.value(np.array(margin, float), np.array(1.0)))


def _sigmoid(score: float) -> float:
    return float(sigmoid(np.array(score)))


def _score() -> dict[str, float | str]:
    curve, w, x = students.best_curve(), np.array([3, 4]), np.array([2, 1])
    score, weights = float(w @ x - 5), [curve.steepness, -curve.steepness * curve.middle]
    return {
        "students": students.STUDENTS.n,
        "students_loss": Objective(students.STUDENTS, CrossEntropy()).value(weights),
        "students_odds": number(math.exp(curve.steepness), 2),
        "loss_at_09": -math.log(0.9),
        "loss_at_01": -math.log(0.1),
        "squared_at_5": _loss(LeastSquares(), 5),
        "squared_at_minus_1": _loss(LeastSquares(), -1),
        "squared_at_3": _loss(LeastSquares(), 3),
        "loss_at_score_3": _loss(CrossEntropy(), 3),
        "example_score": score,
        "example_distance": score / math.hypot(*w),
        "example_probability": _sigmoid(score),
        "tripled_odds": _sigmoid(math.log(0.2 / 0.8) + math.log(3)),
    }


def _likelihood() -> dict[str, float | str]:
    opening, three = likelihood.DEFAULTS, 0.9 * 0.6 * (1 - 0.2)
    wrong, one = opening.term - 1, np.array(1.0)
    score = np.log(np.array(0.01 / 0.99))
    return {
        "wrong_probability": opening.terms.probabilities[wrong],
        "wrong_slope": f"${number(opening.terms.slopes[wrong])}$",
        "wrong_brier_slope": f"${number(replace(opening, termloss='brier').terms.slopes[wrong])}$",
        "three_likelihood": three,
        "three_loss": -math.log(three) / 3,
        "one_gradient": row(CrossEntropy().slope(0 * one, one) * np.array([2, 1])),
        "brier_ratio": number(
            float(CrossEntropy().slope(score, one) / Brier().slope(score, one)), 1
        ),
        "best_bias": math.log(3 / 7),
    }


def _newton_iterates(terms: Terms, steps: int) -> list[Terms]:
    path = [terms]
    while len(path) <= steps and (change := path[-1].newton_step) is not None:
        path.append(replace(terms, w=path[-1].w + change))
    return path


def _tenfold_steps(condition_number: float) -> int:
    return math.ceil(math.log(0.1) / math.log(1 - 1 / condition_number))


def _step() -> dict[str, float | str]:
    start, first, *later = path = _newton_iterates(step.DEFAULTS.terms, 8)
    e2, e3, e4 = (figure(math.dist(each.w, path[-1].w), 2) for each in later[:3])
    (xx, xy), (_, yy) = start.X.T @ start.X
    two = Objective(Dataset([[2], [1]], [1, 0]), CrossEntropy())
    g, H = two.gradient([0, 0])[0], two.hessian([0, 0])[0, 0]
    cost = newton_work(10_000, 100) / gradient_work(10_000, 100)
    return {
        "steps_at_100": _tenfold_steps(100),
        "steps_at_40": _tenfold_steps(4 / 0.1),
        "hand_positives": r",\ ".join(map(row, start.X[LABELS == 1])),
        "hand_negatives": r",\ ".join(map(row, start.X[LABELS == 0])),
        "hand_gradient": row(start.gradient),
        "hand_sums": f"{xx:g}, {xy:g} and {yy:g}",
        "hand_hessian": matrix(start.hessian),
        "hand_inverse": matrix(np.linalg.inv(start.hessian)),
        "hand_weights": row(first.w),
        "hand_loss_before": start.losses.mean(),
        "hand_loss_after": first.losses.mean(),
        "newton_distances": f"{e2}, {e3} and {e4}",
        "rate_limit": 2 / 4,
        "two_gradient": g,
        "two_hessian": H,
        "two_weight": -g / H,
        "newton_cost": number(cost, 1),
        "six_newton_steps": round(6 * cost),
    }


def _later_chapters() -> dict[str, float | str]:
    p: Vector = np.exp([2, 1, 0]) / np.exp([2, 1, 0]).sum()
    weight = (3 - 1) / 4
    bias = -weight * (3 + 1) / 2
    return {
        "softmax_probabilities": row(p),
        "softmax_loss": -math.log(p[1]),
        "softmax_errors": row(p - [0, 1, 0]),
        "prior_strength": 1 / (200 * 0.5**2),
        "rare_posterior": _sigmoid(math.log(9) + math.log(0.01 / 0.99)),
        "lda_weight": weight,
        "lda_bias": bias,
        "lda_boundary": -bias / weight,
        "loss_at_margin_2": _loss(CrossEntropy(), 2),
        "degree_6_weights": math.comb(6 + 2, 2),
        "unit_gradient": row((0.2 - 1) * 2 * (1 - 0.5**2) * np.array([1, 2, 1])),
    }


@cache
def worked_numbers() -> dict[str, str]:
    found = _score() | _likelihood() | _step() | _later_chapters()
    return {name: each if isinstance(each, str) else number(each) for name, each in found.items()}
