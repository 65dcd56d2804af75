"""A formula's tree as MathML, which a browser sets with no library.

An element is a list: its tag, and then its text or its children. So no text becomes markup.
"""

from typing import TypeAlias

from logreg_core.formulas.printing import needs_brackets, written
from logreg_core.formulas.tree import Tree

Element: TypeAlias = list["str | Element"]

_SIGNS = {"+": "+", "-": "−"}
_SHORT_NAMES = {"sigmoid": "σ", "log2": "log₂", "log10": "log₁₀"}


def typeset(tree: Tree) -> Element:
    parts = [typeset(part) for part in tree.args]
    match tree.op:
        case "number":
            return ["mn", written(tree).replace("-", "−")]
        case "+" | "-":
            return ["mrow", parts[0], ["mo", _SIGNS[tree.op]], _operand(tree, 1, parts)]
        case "negative":
            return ["mrow", ["mo", "−"], _operand(tree, 0, parts)]
        case "*":
            return ["mrow", _operand(tree, 0, parts), _times(tree), _operand(tree, 1, parts)]
        case "/" | "frac":
            return ["mfrac", *parts]
        case "^":
            return ["msup", _operand(tree, 0, parts), parts[1]]
        case "exp":
            return ["msup", ["mi", "e"], parts[0]]
        case "abs":
            return _fenced("|", parts[0], "|")
    if not parts:
        return ["mi", tree.op]
    comma: Element = ["mo", ","]
    listed = [each for part in parts for each in (comma, part)][1:]
    name = _SHORT_NAMES.get(tree.op, tree.op)
    return ["mrow", ["mi", name], _fenced("(", ["mrow", *listed], ")")]


def _operand(tree: Tree, i: int, parts: list[Element]) -> Element:
    """A fraction's line, and a minus in front of a product, need no brackets here."""
    inner, power = tree.args[i].op, tree.op == "^"
    plain = not power and (inner == "/" or (tree.op, inner) == ("negative", "*"))
    raised_again = power and inner in ("exp", "frac")
    wanted = raised_again or (needs_brackets(tree, i) and not plain)
    return _fenced("(", parts[i], ")") if wanted else parts[i]


def _times(tree: Tree) -> Element:
    """Nothing stands between 2 and m. Elsewhere a dot shows that a(m) is a product."""
    left, right = tree.args
    number = left.is_number or (left.op == "negative" and left.args[0].is_number)
    letter = not (right.args or right.is_number)
    return ["mo", "\N{INVISIBLE TIMES}" if number and letter else "·"]


def _fenced(opening: str, inside: Element, closing: str) -> Element:
    return ["mrow", ["mo", opening], inside, ["mo", closing]]
