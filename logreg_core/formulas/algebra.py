"""Building trees in one standard form, which keeps its digits at large margins.

Computed as written, log(1 + eᵐ) − m overflows at m = 710, and 1 − σ(m) is all rounding by m = 37.
So each operation here collects like terms, and then uses any identity that avoids such a loss.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator

import numpy as np

from logreg_core.formulas.tree import ONE, ZERO, Tree, number
from logreg_core.numerics.special import sigmoid

#: A sum as each term's coefficient, or a product as each factor's exponent.
Counts = defaultdict[Tree, float]

_OF_A_NUMBER: dict[str, Callable[..., float]] = {
    "sigmoid": sigmoid,  # type: ignore[dict-item]
    "softplus": lambda u: np.logaddexp(0, u),
}


@np.errstate(all="ignore")
def apply(name: str, *args: Tree) -> Tree:
    """A function, by numpy's name for it. Of plain numbers it is computed at once."""
    if all(arg.is_number for arg in args):
        return number((_OF_A_NUMBER.get(name) or getattr(np, name))(*(a.number for a in args)))
    return Tree(name, args)


def add(*summands: Tree) -> Tree:
    terms: Counts = defaultdict(float)
    for summand in summands:
        for term in parts(summand, "sum"):
            coefficient, rest = split(term)
            terms[rest] += coefficient
    for term in [term for term in terms if terms[term]]:
        if replacement := next(_safer_sums(term, terms), None):
            others = (scaled(c, t) for t, c in terms.items() if t != term)
            return add(*others, *replacement)
    return _joined("sum", [scaled(c, term) for term, c in terms.items() if c], ZERO)


def _safer_sums(term: Tree, terms: Counts) -> Iterator[list[Tree]]:
    """Other ways to write one of the terms, of which a part cancels another term exactly."""
    c, constant = terms[term], terms.get(ONE, 0.0)
    match term:
        case Tree("sigmoid", (u,)) if constant / c <= -1:  # σ(u) = 1 − σ(−u)
            yield [number(c), scaled(-c, apply("sigmoid", minus(u)))]
        case Tree("tanh", (u,)) if abs(constant) == abs(c):  # 1 ± tanh u = 2σ(±2u)
            doubled = apply("sigmoid", scaled(2 * c / constant, u))
            yield [number(-constant), scaled(2 * constant, doubled)]
        case Tree("exp", (u,)) if constant == -c:
            yield [number(c), scaled(c, apply("expm1", u))]
        case Tree("softplus", (u,)):
            if all(terms.get(t) == -c * k for k, t in map(split, parts(u, "sum"))):
                yield [scaled(c, u), scaled(c, apply("softplus", minus(u)))]
            for v in _sizes(minus(u)):  # softplus(−|v|) = softplus(v) − max(0, v)
                if terms.get(maximum(ZERO, v)) == c:
                    yield [scaled(c, apply("softplus", v)), scaled(-c, maximum(ZERO, v))]


def _sizes(tree: Tree) -> tuple[Tree, ...]:
    """v and −v, if the tree is |v|."""
    return tree.args if tree.op == "maximum" and minus(tree.args[0]) == tree.args[1] else ()


def times(*factors: Tree) -> Tree:
    coefficient, exponents = 1.0, []
    powers: Counts = defaultdict(float)
    if ZERO in factors:
        return ZERO
    for factor in (part for each in factors for part in parts(each, "product")):
        match factor:
            case Tree("number"):
                coefficient *= factor.number
            case Tree("exp", (u,)):  # eᵃ·eᵇ = eᵃ⁺ᵇ, though one may be 0 and the other ∞
                exponents.append(u)
            case Tree("power", (base, exponent)):
                powers[base] += exponent.number
            case _:
                powers[factor] += 1
    for below in [base for base in powers if base.op == "sigmoid" and powers[base] < 0]:
        above, k = apply("sigmoid", minus(below.args[0])), -powers[below]
        if powers.get(above) == k:  # σ(u) / σ(−u) = eᵘ
            powers[above] = powers[below] = 0
            exponents.append(scaled(k, above.args[0]))
    if exponents:
        u = add(*exponents)
        if powers.get(falling := apply("sigmoid", minus(u)), 0) >= 1:  # eᵘ·σ(−u) = σ(u)
            powers[falling] -= 1
            powers[apply("sigmoid", u)] += 1
        else:
            powers[apply("exp", u)] += 1
    kept = [part for base, k in powers.items() for part in parts(power(base, k), "product")]
    for each in kept:
        coefficient *= each.number if each.is_number else 1
    return scaled(coefficient, _joined("product", [f for f in kept if not f.is_number], ONE))


def scaled(c: float, tree: Tree) -> Tree:
    if c == 1:
        return tree
    if tree.op == "sum" and c and np.isfinite(c):
        return _joined("sum", [scaled(c, term) for term in tree.args], ZERO)
    coefficient, rest = split(tree)
    c *= coefficient
    if rest == ONE or c == 0 or not np.isfinite(c):
        return number(c)
    return rest if c == 1 else Tree("product", (number(c), *parts(rest, "product")))


def minus(tree: Tree) -> Tree:
    return scaled(-1, tree)


def power(base: Tree, k: float) -> Tree:
    if k in (0, 1):
        return base if k else ONE
    whole = float(k).is_integer()
    match base:
        case Tree("exp", (u,)):
            return apply("exp", scaled(k, u))
        case Tree("product", factors) if whole or positive(base):
            return times(*(power(factor, k) for factor in factors))
        case Tree("power", (u, j)) if positive(u) or (whole and j.number.is_integer()):
            return power(u, j.number * k)
        case Tree("power", (u, j)) if j.number % 2 == 0:  # √(u²) = |u|
            return power(maximum(u, minus(u)), j.number * k)
        case Tree("sum", (a, b)) if k < 0 and _exponential_sum(base):  # a / (a + b) = σ(log a/b)
            share = apply("sigmoid", add(log(a), minus(log(b))))
            return times(power(a, k), power(share, -k))
    return apply("power", base, number(k))


def log(tree: Tree) -> Tree:
    match tree:
        case Tree("exp", (u,)):
            return u
        case Tree("sigmoid", (u,)):
            return minus(apply("softplus", minus(u)))
        case Tree("power", (base, k)) if positive(base):
            return scaled(k.number, log(base))
        case Tree("product", factors) if positive(tree):
            return add(*map(log, factors))
        case Tree("sum", (a, *others)) if _exponential_sum(tree):  # log a + log(1 + b/a)
            first = log(a)
            return add(first, apply("softplus", add(log(add(*others)), minus(first))))
    return apply("log", tree)


def maximum(a: Tree, b: Tree) -> Tree:
    return a if a == b else apply("maximum", *sorted((a, b), key=_numbers_first))


def positive(tree: Tree) -> bool:
    """Whether its form alone shows it to be above zero."""
    if tree.op in ("sum", "product"):
        return all(map(positive, tree.args))
    if tree.op == "power":
        return positive(tree.args[0])
    return tree.op in ("exp", "sigmoid", "softplus") or tree.number > 0


def _exponential_sum(tree: Tree) -> bool:
    factors = (factor for term in tree.args for factor in parts(term, "product"))
    return positive(tree) and any(factor.op == "exp" for factor in factors)


def parts(tree: Tree, op: str) -> tuple[Tree, ...]:
    """The terms of a "sum" or the factors of a "product", of which there may be only one."""
    return tree.args if tree.op == op else (tree,)


def split(term: Tree) -> tuple[float, Tree]:
    """3·σ(m) as 3 and σ(m)."""
    first, *rest = parts(term, "product")
    return (first.number, _joined("product", rest, ONE)) if first.is_number else (1.0, term)


def _joined(op: str, members: list[Tree], empty: Tree) -> Tree:
    if len(members) < 2:
        return members[0] if members else empty
    return Tree(op, tuple(sorted(members, key=_numbers_first)))


def _numbers_first(tree: Tree) -> tuple[bool, bytes]:
    return not tree.is_number, tree.fingerprint
