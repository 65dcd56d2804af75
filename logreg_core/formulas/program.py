"""Computing a tree: a list of calls of numpy, in which nothing is computed twice."""

from collections.abc import Sequence
from functools import reduce
from operator import itemgetter
from typing import Any

import numpy as np

from logreg_core.formulas.algebra import minus, split
from logreg_core.formulas.tree import MARGIN, ONE, ZERO, Tree, branches, number
from logreg_core.numerics.arrays import Array

LABEL = Tree("y")


class Program:
    """A function of the margin m and the label y, from its tree for y = +1 and that for y = −1."""

    def __init__(self, positive: Tree, negative: Tree) -> None:
        whole = _in_numpy(positive)
        if negative != positive:
            whole = _call("where", _call("greater", LABEL, ZERO), whole, _in_numpy(negative))
        #: Every operation in it is the function of numpy that has that name.
        self.tree = whole
        self.calls = [part for part in branches(whole) if part.args]
        numbers = [part for part in branches(whole) if part.is_number]
        place = _places([MARGIN, LABEL, *numbers], self.calls)
        self._memory: list[Any] = [np.array(part.number) for part in numbers]
        self._memory += [None] * (max(place.values()) - len(numbers) - 1)
        self._steps = [
            (getattr(np, call.op), itemgetter(*_slots(call, place)), place[call])
            for call in self.calls
        ]
        self._answer = place[whole]

    @np.errstate(all="ignore")  # where a formula is undefined the answer is NaN, and no fault
    def __call__(self, m: Array, y: Array) -> Array:
        memory: list[Array] = [m, y, *self._memory]
        for function, fetch, place in self._steps:
            memory[place] = function(*fetch(memory))
        return memory[self._answer]


def _places(given: list[Tree], calls: list[Tree]) -> dict[Tree, int]:
    """Where each value is kept. A result takes the place of one that is no longer needed."""
    place = {part: i for i, part in enumerate(given)}
    last_use = {arg: call for call in calls for arg in call.args}
    free: list[int] = []
    for call in calls:
        free += {place[arg] for arg in call.args if arg.args and last_use[arg] is call}
        place[call] = free.pop() if free else len(place)
    return place


def _slots(call: Tree, place: dict[Tree, int]) -> Sequence[int | slice]:
    """The places of its arguments. A single one is a slice, so that it too is fetched as a list."""
    first, *others = (place[arg] for arg in call.args)
    return [first, *others] if others else [slice(first, first + 1)]


def _call(name: str, *args: Tree) -> Tree:
    return Tree(name, args)


def _in_numpy(tree: Tree) -> Tree:
    done: dict[Tree, Tree] = {}

    def calls(part: Tree) -> Tree:
        if part not in done:
            done[part] = translated(part)
        return done[part]

    def translated(part: Tree) -> Tree:
        match part:
            case Tree("sum", terms):
                first, *others = sorted(terms, key=lambda term: split(term)[0] < 0)
                if split(first)[0] < 0 and not first.is_number:
                    return _call("negative", calls(minus(part)))
                return reduce(with_term, others, calls(first))
            case Tree("product", (Tree("number", number=-1), *_)):
                return _call("negative", calls(minus(part)))
            case Tree("product", factors):
                return reduce(lambda a, b: _call("multiply", a, b), map(calls, factors))
            case Tree("power", (base, k)):
                return _power(calls(base), k.number)
            case Tree("sigmoid", (u,)):
                return _call("divide", ONE, _call("add", ONE, _call("exp", calls(minus(u)))))
            case Tree("softplus", (u,)):
                return _softplus(calls(u))
            case Tree("either", (lead, gain, a, b)):
                return _call("where", _leads(calls(lead), calls(gain)), calls(a), calls(b))
        return _call(part.op, *map(calls, part.args)) if part.args else part

    def with_term(total: Tree, term: Tree) -> Tree:
        if split(term)[0] < 0:
            return _call("subtract", total, calls(minus(term)))
        return _call("add", total, calls(term))

    return calls(tree) if MARGIN in branches(tree) else _call("full_like", MARGIN, calls(tree))


def _softplus(u: Tree) -> Tree:
    """log(1 + eᵘ), which past 40 is u to the last digit. numpy's logaddexp is many times slower."""
    return _call("minimum", _call("log1p", _call("exp", u)), _call("maximum", u, number(40)))


def _power(base: Tree, k: float) -> Tree:
    """numpy's general power is slow, so the usual ones do without it."""
    if k < 0:
        return _call("divide", ONE, _power(base, -k))
    if k in (3, 4):
        return _call("multiply", _power(base, 2), _power(base, k - 2))
    quick = {0.5: _call("sqrt", base), 1: base, 2: _call("square", base)}
    return quick.get(k) or _call("power", base, number(k))


def _leads(lead: Tree, gain: Tree) -> Tree:
    """Whether it is positive; or is zero, and was positive just to the left."""
    ahead, level = _call("greater", lead, ZERO), _call("greater_equal", lead, ZERO)
    if gain.is_number:
        return ahead if gain.number > 0 else level
    return _call("where", _call("greater", gain, ZERO), ahead, level)
