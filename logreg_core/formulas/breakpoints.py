"""The margins at which a formula may do something sudden, which an even grid would step over."""

import numpy as np

from logreg_core.checkpoints import interruptible
from logreg_core.formulas.algebra import add, minus
from logreg_core.formulas.program import Program
from logreg_core.formulas.tree import Tree, branches
from logreg_core.numerics.arrays import Vector

MAX_BREAKPOINTS = 24
_GRID = np.sinh(np.linspace(-28, 28, 2801))
_LABEL = np.array(1.0)


def breakpoints(*trees: Tree) -> Vector:
    """Where the two sides of a max meet, or the inside of a power or a function is zero."""
    insides = {
        add(part.args[0], minus(part.args[1])) if part.op == "maximum" else part.args[0]
        for tree in trees
        for part in branches(tree)
        if part.args and part.op not in ("sum", "product")
    }
    zeros = (_zeros(Program(inside, inside)) for inside in interruptible(insides))
    found = np.unique(np.concatenate([[0.0], *zeros]))
    return found[np.argsort(np.abs(found))[:MAX_BREAKPOINTS]]


def _zeros(f: Program) -> Vector:
    """Where its sign changes between two points of the grid, narrowed down to the last digit."""
    signs = np.sign(f(_GRID, _LABEL))
    changes = np.flatnonzero((signs[:-1] * signs[1:] <= 0) & (signs[:-1] != signs[1:]))
    changes = changes[np.argsort(np.abs(_GRID[changes]))[:MAX_BREAKPOINTS]]
    low, high, rows = _GRID[changes], _GRID[changes + 1], np.arange(len(changes))
    for _ in range(7 if len(changes) else 0):
        between = low[:, None] + (high - low)[:, None] * np.linspace(0, 1, 257)
        between[:, -1] = high
        first = (np.sign(f(between, _LABEL)) != signs[changes, None]).argmax(axis=1)
        low, high = between[rows, first - 1], between[rows, first]
    return np.where(np.abs(f(low, _LABEL)) < np.abs(f(high, _LABEL)), low, high)
