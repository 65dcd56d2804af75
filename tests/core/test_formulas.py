"""Reading a formula, and the numbers that come of it."""

import ast
import random
from decimal import Decimal, localcontext
from pathlib import Path

import numpy as np
import pytest

import logreg_core.formulas
from logreg_core import Brier, CrossEntropy, DataError, FormulaLoss, Hinge, LeastSquares
from logreg_core.errors import FormulaError
from logreg_core.formulas.parser import parse
from logreg_core.formulas.printing import written
from logreg_core.losses import PerceptronLoss

METHODS = ("value", "slope", "curvature")
TRAITS = ("convex", "smooth", "always_falls", "constant_hessian")


def both_classes(*margins):
    y = np.repeat([1.0, -1.0], len(margins))[:, None]
    return y * np.tile(margins, 2)[:, None], y


WIDE = both_classes(-1000, -710, -40, -1, 0, 0.5, 1, 40, 700, 1000)

CROSS_ENTROPY = r"""
-log(p)
log(1/p)
log(1+(1-p)/p)
log(1+exp(-m))
log(1+1/e^m)
log(1+e^(-y*s))
log(1+exp(m)) - m
softplus(-m)
-log(sigmoid(m))
-log(1-sigmoid(-m))
-log(1/(1+exp(-m)))
-log(e^m/(1+e^m))
-log(1-1/(1+exp(m)))
-log((1+tanh(m/2))/2)
log(2cosh(m/2)) - m/2
max(0,-m) + log1p(exp(-abs(m)))
np.logaddexp(0, -y*s)
L(m) = LN(1+E^-M)
\ln\left(1+e^{-m}\right)
-\log(\frac{1}{1+e^{-ys}})
-y*log(p) - (1-y)*log(1-p)
−[y log p + (1−y) log(1−p)]
-ylog(p)-(1-y)ln(1-p)
-t*log(p) - (1-t)*log(1-p)
-log(p^y * (1-p)^(1-y))
-log(y*p + (1-y)*(1-p))
-(1+y)/2*log(p) - (1-y)/2*log(1-p)
-y*log(σ(s)) - (1-y)*log(1-σ(s))
log(1+exp(s)) - y*s
softplus(s) - t*s
log(1+exp(-(2y-1)s))
max(s,0) - s*y + log(1+exp(-|s|))
""".strip().splitlines()
KNOWN = [(text, CrossEntropy()) for text in CROSS_ENTROPY] + [
    ("(1-m)²", LeastSquares()),
    ("(y - s)**2", LeastSquares()),
    ("(1-p)^2", Brier()),
    ("(y-p)^2", Brier()),
    ("(y - 1/(1+e^-s))^2", Brier()),
    ("max(0, 1-m)", Hinge()),
    ("max(1-ys, 0)", Hinge()),
    ("[1-m]₊", Hinge()),
    ("-min(m, 0)", PerceptronLoss()),
]


@pytest.mark.parametrize(("text", "known"), KNOWN, ids=[text for text, _ in KNOWN])
def test_a_built_in_loss_can_be_typed(text, known):
    typed = FormulaLoss(text)
    for name in METHODS:
        assert np.allclose(getattr(typed, name)(*WIDE), getattr(known, name)(*WIDE), 1e-13, 0)
    assert [getattr(typed, x) for x in TRAITS] == [getattr(known, x) for x in TRAITS]
    assert typed.probability_link == known.probability_link and not typed.dials
    assert typed.likelihood == known.likelihood


@pytest.mark.parametrize("g", [0, 0.5, 2])
@pytest.mark.parametrize("m", [-1000, -50, 0.3, 50, 200])
def test_focal_loss_keeps_its_digits(m, g):
    with localcontext(prec=700):
        h = Decimal("1e-40")
        chances = [1 / (1 + (-Decimal(m) - i * h).exp()) for i in (-1, 0, 1)]
        a, b, c = (-p.ln() * ((1 - p).sqrt() ** int(2 * g)) for p in chances)
        true = [float(x) for x in (b, (c - a) / (2 * h), (a - 2 * b + c) / h**2)]
    loss = FormulaLoss("-(1 - p)^g * log(p)", g=g)
    found = [getattr(loss, name)(np.array([m]), np.ones(1))[0] for name in METHODS]
    assert found == pytest.approx(true, rel=1e-12, abs=0)


@pytest.mark.parametrize("text", ["1 - p", "(1 - tanh(m/2))/2", "1/(1 + e^m)", "1 - 1/(1+e^-m)"])
def test_sigmoid_loss_keeps_its_digits(text):
    s, y = both_classes(50, 600)
    assert np.allclose(FormulaLoss(text).value(s, y), np.exp(-y * s), 1e-13, 0)


@pytest.mark.parametrize("text", ["max(0,1-m)^1.5", "sqrt(max(0,1-m))", "min(exp(-m), 5)"])
def test_a_flat_piece_has_no_slope_whatever_lies_outside_it(text):
    s, y = both_classes(-1000 if "exp" in text else 3)
    assert not FormulaLoss(text).slope(s, y).any() and not FormulaLoss(text).curvature(s, y).any()


def random_formula(rng, depth):
    """In Python's own notation, and defined everywhere."""
    if not depth:
        return rng.choice(["m", "m", "p", "s", "y", "a", "2", "0.3"])
    a, b = random_formula(rng, depth - 1), random_formula(rng, rng.randrange(depth))
    forms = "(A+B) (A-B) (A*B) (A/(1+B**2)) (-A) exp(tanh(A)) log(1+exp(A)) log(2+A**2) sin(A)"
    forms += " cos(A) sigmoid(A) (1-sigmoid(A)) softplus(A) arctan(A) sqrt(1+A**2) abs(A) max(A,B)"
    forms += " min(A,B) (sigmoid(A)**B) (A**3) (1/(1+exp(A))) cosh(sin(A)) (exp(tanh(A))-1)"
    return rng.choice(forms.split()).replace("A", f"({a})").replace("B", f"({b})")


def test_random_formulas_agree_with_python_and_with_finite_differences():
    rng, h = random.Random(0), 1e-6
    s, y = both_classes(*np.random.RandomState(0).uniform(-2, 2, 9))
    names = vars(np) | {"max": np.maximum, "min": np.minimum, "s": s, "y": y, "m": y * s, "a": 0.7}
    names |= {"sigmoid": lambda u: 1 / (1 + np.exp(-u)), "softplus": lambda u: np.log1p(np.exp(u))}
    names["p"] = names["sigmoid"](y * s)
    for _ in range(250):
        text = f"{random_formula(rng, 3)}+a*m"
        loss = FormulaLoss(text, a=0.7)
        assert np.allclose(loss.value(s, y), eval(text, names), 1e-9, 1e-12), text
        for f, derivative in ((loss.value, loss.slope), (loss.slope, loss.curvature)):
            measured = (f(s + h, y) - f(s - h, y)) / (2 * h)
            assert np.allclose(derivative(s, y), measured, 1e-5, 1e-6), text
        assert parse(written(loss.tree).replace(" ", "")) == loss.tree, text


@pytest.mark.parametrize(
    ("typed", "plain"),
    [
        ("2m", "2*m"),
        ("2(1-m)(1+m)", "2*(1-m)*(1+m)"),
        ("e^-m", "e^(-m)"),
        ("-m**2", "-(m^2)"),
        ("2^m^2", "2^(m^2)"),
        ("m⁻² × 3 − ½", "m^(-2)*3 - 0.5"),
        ("2|1-|m||", "2*abs(1-abs(m))"),
        ("EXP(-M)", "exp(-m)"),
        ("np.maximum(0, math.log(m))", "max(0, log(m))"),
        ("1e-3m", "0.001*m"),
        ("2e-m", "2*e - m"),
        ("(1-p)^gamma log p", "(1-p)^γ * log(p)"),
        ("-log(p_t)", "-log(p)"),
        ("exp(-am)", "exp(-a*m)"),
        ("m^2 exp(-m)", "(m^2)*exp(-m)"),
        ("log_2(m)", "log2(m)"),
        ("loss = √m", "sqrt(m)"),
        (r"$\max\{0,\, 1 - y_i s_{i}\}$", "max(0, 1 - y*s)"),
    ],
)
def test_other_ways_to_type_it(typed, plain):
    assert parse(typed) == parse(plain)


@pytest.mark.parametrize(
    ("marked", "says"),
    [
        ("«»", "Type a formula"),
        ("exp«(»-m", "no )"),
        ("exp(-m)«)»", "nothing to go with"),
        ("1 +«»", "missing at the end"),
        ("1 + «*» m", "missing before *"),
        ("«lgo»(p)", "Did you mean log?"),
        ("«Σ»(y - p)^2", "cost of one point"),
        ("(y - «pred»)^2", "prediction is p"),
        ("1-m «if» m else 0", "max and min"),
        ("«asinh»(m)", "not known"),
        ("«max»(m)", "two values"),
        ("«log»(p, 2)", "one value"),
        ("0«,»5*m", "decimals"),
        ("m«2»", "missing before this number"),
        ("1/2«m»", "under the line"),
        ("e^-2«m»", "part of the power"),
        ("e^-y«*»s", "part of the power"),
        ("log 2«m»", "inside log"),
        ("log 1«-»p", "inside log"),
        ("m «<» 0", "max and min"),
        ("m + «9^9^9»", "too large"),
        ("m*«exp(1000)»", "too large"),
        ("«1e999»", "too large"),
        ("m + «log(-1)»", "undefined"),
        ("m/(«1-1»)", "divides by zero"),
        ("m^«1000000»", "at most 100"),
        ("m+a+b+c+d+«k»", "at most 4 parameters"),
        ("(" * 21 + "«m»" + ")" * 21, "20 deep"),
        ("m+" * 100 + "«" + "m+" * 10**6 + "»", "at most 200 characters"),
        ("«_»_import__('os')", "no meaning"),
        ("m«.»real", "no meaning"),
        ("«" + "".join(f"(m+{i})" for i in range(34)) + "»", "too long"),
    ],
    ids=lambda text: text[:20],
)
def test_an_error_is_pointed_at(marked, says):
    with pytest.raises(FormulaError) as refusal:
        FormulaLoss(marked.replace("«", "").replace("»", ""))
    error = refusal.value
    assert says in error.problem and len(str(error)) < 200
    assert (error.start, error.end) == (marked.index("«"), marked.index("»") - 1)


def test_any_text_is_a_loss_or_an_error():
    rng, losses = random.Random(1), 0
    pieces = [*"mmmpsyteag0129.+-*/^()()|,² \\{}[]_İK٣\0\ud800", "**", "1e308", "1e-320", "np."]
    pieces += ["exp(", "log(", "max(", "sqrt(", "sign(", "cosh(", "frac", "-m)", "m)", "p)", "0)"]
    for _ in range(6000):
        text = "".join(rng.choices(pieces, k=rng.randrange(1, 8)))
        try:
            loss = FormulaLoss(text)
        except FormulaError as error:
            assert 0 <= error.start <= error.end <= len(text)
        else:
            losses += 1
            assert {getattr(loss, name)(*WIDE).shape for name in METHODS} == {WIDE[0].shape}, text
    assert losses > 300


def test_nothing_in_the_package_can_run_text():
    for file in Path(logreg_core.formulas.__file__).parent.glob("*.py"):
        nodes = ast.walk(ast.parse(file.read_text(encoding="utf-8")))
        names = {node.id for node in nodes if isinstance(node, ast.Name)}
        assert not names & {"eval", "exec", "compile", "__import__"}


def test_letters_are_sliders():
    s, y = both_classes(-1, 2)
    loss = FormulaLoss("A*exp(-m/t)", t=4)
    assert loss.dials == {"A": 1, "t": 4} and np.allclose(loss.value(s, y), np.exp(-y * s / 4))
    for bad in ({"b": 1}, {"t": np.nan}, {"t": "1"}):
        with pytest.raises(DataError, match="parameter"):
            FormulaLoss("exp(-m/t)", **bad)


def test_a_class_may_have_its_own_weight_in_either_notation():
    s, y = both_classes(-3, 0, 2)
    weighted = np.where(y > 0, 3, 1) * CrossEntropy().value(s, y)
    for text in ("-3y*log(p) - (1-y)*log(1-p)", "(2+y)*softplus(-m)", "-(2+y)*log(p)"):
        assert np.allclose(FormulaLoss(text).value(s, y), weighted), text
    shared = FormulaLoss("-a*y*log(p) - (1-a)*(1-y)*log(1-p)", a=0.75)
    assert np.allclose(shared.value(s, y), weighted / 4)


@pytest.mark.parametrize(
    ("text", "traits"),
    [
        ("exp(-m)", "convex smooth always_falls"),
        ("-(1-p)^2*log(p)", "smooth always_falls"),
        ("max(0,1-m)^2", "convex smooth"),
        ("max(0,1-m)^1.5", "convex"),
        ("1-tanh(m)", "smooth always_falls"),
        ("exp(-exp(m))", "smooth always_falls"),
        ("sqrt(m^2)", "convex"),
        ("max(0, m^2-2)", "convex"),
        ("min(exp(-m), 1e9)", ""),
        ("max(-m, -5000)", "convex"),
        ("exp(-m) + exp(-1e8(m-3.31)^2)", "smooth"),
        ("exp(-m) + 1e-4|m-0.123|", "convex"),
        ("exp(-m) + sign(m-0.123)", ""),
        ("-log(p + 1e-9)", "smooth always_falls"),
        ("1/(m-0.123)^2", "smooth"),
        ("-log(m+100)", "smooth"),
        ("exp(-s)", "convex smooth"),
        ("softplus(-1/m)", ""),
        ("abs(" * 19 + "m" + ")" * 19, "convex"),
        ("7", "convex smooth"),
    ],
)
def test_its_traits_are_true(text, traits):
    loss = FormulaLoss(text)
    assert [name for name in TRAITS if getattr(loss, name)] == traits.split()
