"""The rules of differentiation, which turn one tree into another."""

from collections.abc import Callable
from functools import lru_cache

from logreg_core.checkpoints import interruptible
from logreg_core.formulas.algebra import add, apply, minus, power, scaled, times
from logreg_core.formulas.tree import MARGIN, ONE, ZERO, Tree, branches


def _sigmoid_slope(u: Tree) -> Tree:
    """σ′(u) = σ(u)·σ(−u)."""
    return times(apply("sigmoid", u), apply("sigmoid", minus(u)))


#: f′(u), for each function f.
_OUTER: dict[str, Callable[[Tree], Tree]] = {
    "exp": lambda u: apply("exp", u),
    "expm1": lambda u: apply("exp", u),
    "log": lambda u: power(u, -1),
    "softplus": lambda u: apply("sigmoid", u),
    "sigmoid": _sigmoid_slope,
    "tanh": lambda u: scaled(4, _sigmoid_slope(scaled(2, u))),
    "arctan": lambda u: power(add(ONE, power(u, 2)), -1),
    "sin": lambda u: apply("cos", u),
    "cos": lambda u: minus(apply("sin", u)),
    "sign": lambda u: ZERO,
}


def derivative(tree: Tree) -> Tree:
    """With respect to the margin. At a kink it is the slope on the left, as for `Hinge`."""
    d: dict[Tree, Tree] = {}
    for part in interruptible(branches(tree), 50):
        d[part] = _rule(part, d)
    return d[tree]


def _rule(tree: Tree, d: dict[Tree, Tree]) -> Tree:
    """`d` has the derivatives of the tree's parts."""
    match tree:
        case Tree("sum", terms):
            return add(*(d[term] for term in terms))
        case Tree("product", f):
            return add(*(_chain(times(*f[:i], *f[i + 1 :]), d[f[i]]) for i in range(len(f))))
        case Tree("power", (u, k)):
            return _chain(scaled(k.number, power(u, k.number - 1)), d[u])
        case Tree("maximum", (a, b)):
            return _either(add(a, minus(b)), add(d[a], minus(d[b])), d[a], d[b])
        case Tree("either", (lead, gain, a, b)):
            return _either(lead, gain, d[a], d[b])
        case Tree(name, (u,)):
            return _chain(_OUTER[name](u), d[u])
    return ONE if tree == MARGIN else ZERO


def _either(lead: Tree, gain: Tree, a: Tree, b: Tree) -> Tree:
    """a where `lead` is positive, and otherwise b. Its slope, `gain`, breaks a tie."""
    if lead.is_number or a == b:
        return a if lead.number >= 0 else b
    return Tree("either", (lead, gain, a, b))


@lru_cache(maxsize=4096)  # in abs(abs(…)) the same pieces come up again and again
def _chain(outer: Tree, inner: Tree) -> Tree:
    """outer × inner, piece by piece: where the inner part is flat, the outer may be infinite."""
    match inner:
        case Tree("either", (lead, gain, a, b)):
            return _either(lead, gain, _chain(outer, a), _chain(outer, b))
    return times(outer, inner)
