"""What each sign and function of a formula means, in the few operations of `algebra`."""

import math
from collections.abc import Callable, Mapping
from functools import reduce
from typing import NamedTuple

from logreg_core.formulas.algebra import add, apply, log, maximum, minus, power, scaled, times
from logreg_core.formulas.tree import ONE, ZERO, Tree, number


class Function(NamedTuple):
    build: Callable[..., Tree]
    #: How many values it may be given.
    takes: range = range(1, 2)


def _raised(base: Tree, exponent: Tree) -> Tree:
    if exponent.is_number:
        return power(base, exponent.number)
    return apply("exp", times(exponent, log(base)))


def _divided(a: Tree, b: Tree) -> Tree:
    return number(math.nan) if b == ZERO else times(a, power(b, -1))


def _half_sum(u: Tree, sign: float) -> Tree:
    """(eᵘ ± e⁻ᵘ) / 2."""
    return scaled(0.5, add(apply("exp", u), scaled(sign, apply("exp", minus(u)))))


def _minimum(*each: Tree) -> Tree:
    return minus(reduce(maximum, map(minus, each)))


def _plain(name: str) -> Function:
    return Function(lambda u: apply(name, u))


_TWO, _MANY = range(2, 3), range(2, 100)
FUNCTIONS = {
    **{name: _plain(name) for name in ("exp", "sigmoid", "softplus", "tanh", "arctan")},
    **{name: _plain(name) for name in ("sin", "cos", "sign", "expm1")},
    "log": Function(log),
    "log2": Function(lambda u: scaled(1 / math.log(2), log(u))),
    "log10": Function(lambda u: scaled(1 / math.log(10), log(u))),
    "log1p": Function(lambda u: log(add(ONE, u))),
    "logsigmoid": Function(lambda u: log(apply("sigmoid", u))),
    "logaddexp": Function(lambda a, b: log(add(apply("exp", a), apply("exp", b))), _TWO),
    "cosh": Function(lambda u: _half_sum(u, 1)),
    "sinh": Function(lambda u: _half_sum(u, -1)),
    "sqrt": Function(lambda u: power(u, 0.5)),
    "square": Function(lambda u: power(u, 2)),
    "pow": Function(_raised, _TWO),
    "frac": Function(_divided, _TWO),
    "abs": Function(lambda u: maximum(u, minus(u))),
    "relu": Function(lambda u: maximum(ZERO, u)),
    "clip": Function(lambda u, low, high: _minimum(maximum(u, low), high), range(3, 4)),
    "max": Function(lambda *each: reduce(maximum, each), _MANY),
    "min": Function(_minimum, _MANY),
}
_SIGNS: dict[str, Callable[..., Tree]] = {
    "+": add,
    "-": lambda a, b: add(a, minus(b)),
    "*": times,
    "/": _divided,
    "^": _raised,
    "negative": minus,
}
CONSTANTS = {"e": number(math.e), "π": number(math.pi)}


def meaning(tree: Tree, values: Mapping[str, Tree]) -> Tree:
    """The formula with these values for its letters, in the form that is safest to compute."""
    if not tree.args:
        return tree if tree.is_number else CONSTANTS.get(tree.op) or values[tree.op]
    build = _SIGNS.get(tree.op) or FUNCTIONS[tree.op].build
    return build(*(meaning(arg, values) for arg in tree.args))
