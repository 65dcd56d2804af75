"""Expressions over a table's columns, as trees. The arithmetic is that of a typed loss.

expression  = conjunction, then any more after or
conjunction = negation, then any more after and
negation    = comparison, after any not
comparison  = sum, sum < sum (or <=, >, >=, ==, !=), or sum in (values)
atom        = number, 'text', column, `column`, (expression) or function(expression)
"""

import re
from collections.abc import Iterator

from logreg_core.errors import FormulaError
from logreg_core.formulas.parser import Parser
from logreg_core.formulas.tokens import Token
from logreg_core.formulas.tree import Tree, branches

LONGEST = 300
COMPARISONS = ("<", "<=", ">", ">=", "==", "!=")
FUNCTIONS = ("log", "exp", "sqrt", "abs", "round", "median", "mean")
KEYWORDS = ("and", "or", "not", "in")
#: The leaf of each of these holds its name or its text.
COLUMN, TEXT = "column", "text"

_NAME = r"[^\W\d][\w.]*"
_PIECE = re.compile(
    rf"""\s+|(?P<number>(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?)|(?P<word>{_NAME})
    |`(?P<column>[^`]+)`|(?P<text>['‘’][^'‘’]*['‘’]|["“”][^"“”]*["“”])
    |(?P<sign>[<>=!]=|[-−+*/^<>(),])""",
    re.X,
)
_ADVICE = {
    "=": "To compare, write ==, >= or <=.",
    "≥": "Write >=.",
    "≤": "Write <=.",
    "≠": "Write !=.",
    "&": "Write and.",
    "|": "Write or.",
    "!": "Write not, or != for unequal.",
    **dict.fromkeys("'\"`", "It is not closed."),
}


def parse(text: str) -> Tree:
    """Raises a `FormulaError`, which points at the error."""
    if len(text) > LONGEST:
        raise FormulaError(f"An expression has at most {LONGEST} characters.", text, LONGEST)
    return _ExpressionParser(text, [*_tokens(text), Token("end", "", len(text), len(text))]).whole()


def content(leaf: Tree) -> str:
    """A column's name, or a text."""
    return leaf.args[0].op[1:]


def column_names(tree: Tree) -> list[str]:
    return [content(part) for part in branches(tree) if part.op == COLUMN]


def quoted(name: str) -> str:
    """As an expression, or a formula in R, names this column."""
    return name if re.fullmatch(_NAME, name) and name.lower() not in KEYWORDS else f"`{name}`"


def _tokens(text: str) -> Iterator[Token]:
    at = 0
    while at < len(text):
        if not (piece := _PIECE.match(text, at)):
            advice = _ADVICE.get(text[at], "Put a column's name in `backticks` if it has this.")
            raise FormulaError(f"{text[at]!r} has no meaning here. {advice}", text, at, at + 1)
        at, kind = piece.end(), piece.lastgroup
        if kind is None:
            continue
        written = piece[kind]
        if kind == "word" and written.lower() in KEYWORDS:
            kind = written.lower()
        elif kind == "word":
            kind = "function" if text[at:].lstrip().startswith("(") else COLUMN
        elif kind == "sign":
            kind = written.replace("−", "-")
        yield Token(kind, written[1:-1] if kind == TEXT else written, *piece.span())


class _ExpressionParser(Parser):
    def expression(self) -> Tree:
        start, tree = self.next.start, self.conjunction()
        while self.take("or"):
            tree = self.made("or", start, tree, self.conjunction())
        return tree

    def conjunction(self) -> Tree:
        start, tree = self.next.start, self.negation()
        while self.take("and"):
            tree = self.made("and", start, tree, self.negation())
        return tree

    def negation(self) -> Tree:
        start = self.next.start
        if not self.take("not"):
            return self.comparison()
        with self.within("not"):
            return self.made("not", start, self.negation())

    def comparison(self) -> Tree:
        start, tree = self.next.start, self.sum()
        if self.take(*COMPARISONS):
            tree = self.made(self.last.kind, start, tree, self.sum())
        elif self.next.kind in ("in", "not"):
            negated = self.take("not")
            if not (self.take("in") and self.next.kind == "("):
                raise self.error("List the values in brackets, as in x in ('a', 'b').")
            tree = self.made("in", start, tree, *self.bracketed(several=True))
            tree = self.made("not", start, tree) if negated else tree
        if self.next.kind in COMPARISONS:
            raise self.error("Join two comparisons with and, as in x > 1 and x < 5.")
        return tree

    def side_by_side(self) -> bool:
        return False

    def atom(self) -> Tree:
        token = self.next
        if self.take("number"):
            return self.number(token)
        if self.take(COLUMN, TEXT):  # the mark keeps a name from passing for an operation
            return self.made(token.kind, token.start, Tree(f":{token.text}"))
        if self.take("function"):
            return self.call(token)
        if token.kind != "(":
            place = "at the end" if token.kind == "end" else f"before {token.text}"
            raise self.error(f"A column, a number or a text is missing {place}.")
        [inner] = self.bracketed()
        return inner

    def call(self, name: Token) -> Tree:
        if (function := name.text.lower()) not in FUNCTIONS:
            known = ", ".join(FUNCTIONS)
            raise self.error(f"There is no function {name.text[:20]!r}; choose from {known}.", name)
        return self.made(function, name.start, *self.bracketed())

    def made(self, op: str, start: int, *args: Tree) -> Tree:
        return Tree(op, args, span=(start, self.last.end))

    def stray(self) -> FormulaError:
        if self.next.kind == ",":
            return self.error("A comma belongs in a list after in. Write decimals as 0.5.")
        if self.next.kind == self.last.kind == COLUMN:
            return self.error("Put a name that has a space in `backticks`.")
        return super().stray()
