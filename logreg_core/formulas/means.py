"""A formula may be written as a mean over the points. The loss is what is averaged."""

from collections.abc import Collection
from dataclasses import replace

from logreg_core.errors import FormulaError
from logreg_core.formulas.tokens import SUMS
from logreg_core.formulas.tree import ONE, Tree, branches, letters

#: Letters for the number of points.
COUNTS = ("n", "N", "m")
_OF_A_POINT = {*"mpsy"}


def without_mean(tree: Tree, text: str, parameters: Collection[str] = ()) -> Tree:
    """What is inside mean(…), (1/n)·Σ… or (1/n)·(…). Any other formula is returned as it is."""
    counts = [count for count in COUNTS if count not in parameters]
    if _sums(tree):
        return _without_sums(tree, text, counts)
    for count in counts:
        inner = undivided(tree, count)
        if inner and count not in letters(inner) and _OF_A_POINT & {*letters(inner)}:
            return inner
    return tree


def undivided(tree: Tree, count: str) -> Tree | None:
    """The tree without its factor of 1/count, if it has one."""
    n = Tree(count)
    match tree:
        case Tree("/" | "frac", (a, b)) if b == n:
            return a
        case Tree("/" | "frac", (a, Tree("*", (b, c)))) if n in (b, c):
            return replace(tree, args=(a, c if b == n else b))
        case Tree("/" | "frac" | "negative" | "total", (a, *others)):
            return (first := undivided(a, count)) and replace(tree, args=(first, *others))
        case Tree("*", (a, b)):
            if first := undivided(a, count):
                return _product(first, b)
            return (second := undivided(b, count)) and _product(second, a)
        case Tree("+" | "-", (a, b)):
            first, second = undivided(a, count), undivided(b, count)
            return first and second and replace(tree, args=(first, second))
    return None


def _product(a: Tree, b: Tree) -> Tree:
    if a == Tree("negative", (ONE,)):
        return Tree("negative", (b,), span=b.span)
    return b if a == ONE else Tree("*", (a, b), span=b.span)


def _sums(tree: Tree) -> list[Tree]:
    return [part for part in branches(tree) if part.op in SUMS]


def _without_sums(tree: Tree, text: str, counts: list[str], divided: bool = False) -> Tree:
    if not (sums := _sums(tree)):
        if _OF_A_POINT & {*letters(tree)}:
            problem = "This is outside the mean. Put brackets round all that is averaged."
            raise FormulaError(problem, text, *tree.span)
        return tree
    if sums == [tree] and divided == (tree.op == "total"):
        return tree.args[0]
    if not divided and any(part.op == "total" for part in sums):
        for inner in filter(None, (undivided(tree, count) for count in counts)):
            return _without_sums(inner, text, counts, True)
    if not _linear_in_sums(tree):
        problem = "Type the cost of one point; the mean is taken for you."
        raise FormulaError(problem, text, *sums[-1].span)
    return replace(tree, args=tuple(_without_sums(x, text, counts, divided) for x in tree.args))


def _linear_in_sums(tree: Tree) -> bool:
    if tree.op == "*":
        return not all(map(_sums, tree.args))
    if tree.op in ("/", "frac"):
        return not _sums(tree.args[1])
    return tree.op in ("+", "-", "negative")
