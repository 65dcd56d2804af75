"""A tree written out again, with only the brackets that it needs."""

from logreg_core.formulas.tree import Tree

#: How tightly each operation holds its parts. A number, a letter or a function holds tightest.
_PRECEDENCE = {"+": 1, "-": 1, "negative": 2, "*": 2, "/": 2, "^": 3}
_SIGNS = {"+": " + ", "-": " − ", "*": "·", "/": "/", "^": "^"}


def needs_brackets(tree: Tree, i: int) -> bool:
    """Whether the tree's part number i does, when all is written on one line."""
    part = tree.args[i]
    if tree.op not in _PRECEDENCE or part.op not in _PRECEDENCE:
        return False
    outer, inner = _PRECEDENCE[tree.op], _PRECEDENCE[part.op]
    if tree.op == "^" or (i > 0 and _starts_with_minus(part)):
        return True
    return inner < outer or (inner == outer and (i > 0 or tree.op == "negative"))


def _starts_with_minus(tree: Tree) -> bool:
    return tree.op == "negative" or (tree.op in ("*", "/") and _starts_with_minus(tree.args[0]))


def written(tree: Tree) -> str:
    """In plain text, which reads back as the same tree."""
    if not tree.args:
        return repr(tree.number).removesuffix(".0") if tree.is_number else tree.op
    parts = [
        f"({written(part)})" if needs_brackets(tree, i) else written(part)
        for i, part in enumerate(tree.args)
    ]
    if tree.op == "negative":
        return f"−{parts[0]}"
    if tree.op in _SIGNS:
        return _SIGNS[tree.op].join(parts)
    return f"{tree.op}({', '.join(parts)})"
