"""Formulas as textbooks write them are read as meant, or refused."""

import numpy as np
import pytest
from scipy.special import logit

from logreg_core import DataError, FormulaLoss, report_card

SCORES, LABELS = np.linspace(-3, 3, 7)[:, None] * np.ones(2), np.array([1.0, -1.0])


@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        ("-y*log(ŷ) - (1-y)*log(1-ŷ)", "log(1+exp(-m))"),
        ("-y*log(h_θ(x)) - (1-y)*log(1-h_θ(x))", "log(1+exp(-m))"),
        ("-(y*log(a) + (1-y)*log(1-a))", "log(1+exp(-m))"),
        ("log(1+exp(-y*z))", "log(1+exp(-m))"),
        ("-(1/m)*(y*log(p) + (1-y)*log(1-p))", "log(1+exp(-m))"),
        ("-1/n Σ (y*log(p) + (1-y)*log(1-p))", "log(1+exp(-m))"),
        ("np.mean(np.maximum(0, 1 - y*s))", "max(0, 1-m)"),
        ("$\\log\\left(1+e^{-m}\\right)$", "log(1+exp(-m))"),
        ("$L = \\left(1-p\\right)^{2}$", "(1-p)^2"),
        ("-log(np.clip(p, 1e-9, 1))", "-log(min(max(p, 1e-9), 1))"),
        ("-(t*log(y) + (1-t)*log(1-y))", "log(1+exp(-m))"),
        ("max(0, 1 - y*f(x))", "max(0, 1-m)"),
        ("(y - h)^2", "(1-p)^2"),
        ("exp(-z)", "exp(-m)"),
    ],
)
def test_a_textbooks_formula_has_its_meaning_and_no_parameter(text, meaning):
    loss = FormulaLoss(text)
    assert not loss.dials
    assert loss.value(SCORES, LABELS) == pytest.approx(FormulaLoss(meaning).value(SCORES, LABELS))


@pytest.mark.parametrize(
    ("text", "letter"),
    [
        ("log(1+exp(-m)) + λ*θ^2", "θ"),
        ("-log(p) + (λ/2)*w^2", "w"),
        ("max(0, 1-m) + 0.1*|β|", "β"),
        ("log(1+exp(-y*(w*x + b)))", "w"),
    ],
)
def test_the_weights_are_refused_with_the_place_of_the_penalty_controls(text, letter):
    with pytest.raises(DataError, match="L2 penalty") as refusal:
        FormulaLoss(text)
    assert text[refusal.value.start : refusal.value.end] == letter


@pytest.mark.parametrize(
    ("text", "parameters"),
    [("exp(-a*m)", "a"), ("(1-p^q)/q", "q"), ("max(0, h-m)", "h"), ("-w*log(p)", "w"), ("1/m", "")],
)
def test_such_a_letter_is_still_a_parameter_in_another_role(text, parameters):
    assert "".join(FormulaLoss(text).dials) == parameters


@pytest.mark.parametrize("join", [0, 0.3, -1.7])
def test_a_loss_whose_pieces_join_smoothly_is_convex(join):
    text = "0.5*min(1,max(0,1-(m-c)))^2+max(0,c-m)"
    assert FormulaLoss(text, c=join).convex
    assert not FormulaLoss(f"{text}*0.9", c=join).convex


@pytest.mark.parametrize("q", [0.5, 0.9, 0.99])
def test_generalised_cross_entropy_gives_a_probability(q):
    card = report_card(FormulaLoss("(1-p^q)/q", q=q))
    assert card.probability == f"σ({1 - q:.3g}s)"
    assert card.best_scores[-1] == pytest.approx(logit(0.9) / (1 - q), rel=1e-3)
