"""A typed loss's three methods, written out from their trees. None of its text is used."""

import ast
from collections import Counter
from collections.abc import Callable
from typing import Any

from logreg_core import FormulaLoss
from logreg_core.formulas.program import Program
from logreg_core.formulas.tree import Tree
from logreg_core.losses import Loss

_SIGNS = {"add": ast.Add, "subtract": ast.Sub, "multiply": ast.Mult, "divide": ast.Div}
_COMPARISONS = {"greater": ast.Gt, "greater_equal": ast.GtE}
_FRAME = """
def {name}(self, s, y):
    m = y * s
    with np.errstate(all="ignore"):
        pass
"""
LONGEST_LINE = 8


def substitutes(loss: Loss) -> dict[Callable[..., Any], ast.FunctionDef]:
    """What a script should have in place of the source of each method, if anything."""
    if not isinstance(loss, FormulaLoss):
        return {}
    methods = (FormulaLoss.value, FormulaLoss.slope, FormulaLoss.curvature)
    return {
        method: _definition(method.__name__, program, times_y=method is FormulaLoss.slope)
        for method, program in zip(methods, loss.programs, strict=True)
    }


def _definition(name: str, program: Program, times_y: bool) -> ast.FunctionDef:
    """A part that is used twice, or would make too long a line, gets a line of its own."""
    uses = Counter(arg for call in program.calls for arg in call.args)
    written: dict[Tree, ast.expr] = {}
    length: Counter[Tree] = Counter()
    lines: list[ast.stmt] = []

    def expression(tree: Tree) -> ast.expr:
        if tree.args:
            return written[tree]
        return ast.Constant(tree.number) if tree.is_number else ast.Name(tree.op, ast.Load())

    for call in program.calls:
        written[call] = _applied(call.op, [*map(expression, call.args)])
        length[call] = 1 + sum(length[arg] for arg in call.args)
        if uses[call] > 1 or (uses[call] and length[call] >= LONGEST_LINE):
            part = f"part{len(lines) + 1}"
            lines.append(ast.Assign([ast.Name(part, ast.Store())], written[call]))
            written[call], length[call] = ast.Name(part, ast.Load()), 0
    answer = expression(program.tree)
    if times_y:
        answer = ast.BinOp(ast.Name("y", ast.Load()), ast.Mult(), answer)
    [definition] = ast.parse(_FRAME.format(name=name)).body
    assert isinstance(definition, ast.FunctionDef) and isinstance(definition.body[1], ast.With)
    definition.body[1].body = [*lines, ast.Return(answer)]
    return ast.fix_missing_locations(definition)


def _applied(name: str, args: list[ast.expr]) -> ast.expr:
    if name in _SIGNS:
        return ast.BinOp(args[0], _SIGNS[name](), args[1])
    if name in _COMPARISONS:
        return ast.Compare(args[0], [_COMPARISONS[name]()], args[1:])
    if name == "negative":
        return ast.UnaryOp(ast.USub(), args[0])
    return ast.Call(ast.Attribute(ast.Name("np", ast.Load()), name, ast.Load()), args, [])
