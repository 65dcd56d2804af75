"""From tokens to a tree, with one function for each level of precedence.

    sum      = product, then any more after + or −
    product  = signed, then any more after * or /, or side by side as in 2m
    signed   = power, after any + or −
    power    = atom, or atom ^ signed
    atom     = number, letter, (sum), |sum|, a function of these, or Σ product

What two readers would take differently, such as 1/2m, is refused.
"""

import math
from collections.abc import Iterator
from contextlib import contextmanager

from logreg_core.errors import FormulaError
from logreg_core.formulas.functions import FUNCTIONS, meaning
from logreg_core.formulas.tokens import SUMS, Token, tokens
from logreg_core.formulas.tree import Tree, branches, letters

DEEPEST, HIGHEST_POWER = 20, 100
_VALUES = {1: "one value", 2: "two values, with a comma between", 3: "a value and two limits"}
_CLOSING = {"(": ")", "[": "]", "{": "}", "|": "|"}


def parse(text: str) -> Tree:
    """Raises a `FormulaError`, which points at the error."""
    parser = Parser(text, tokens(text))
    if parser.next.kind == "end":
        raise parser.error("Type a formula, such as exp(-m).")
    return parser.whole()


class Parser:
    """`tables/expressions.py` extends it with comparisons, and with columns for atoms."""

    def __init__(self, text: str, found: list[Token]) -> None:
        self.text, self.ahead = text, found[::-1]
        self.last = self.next
        #: The brackets, powers and functions that have begun and not ended.
        self.inside: list[str] = []

    @property
    def next(self) -> Token:
        return self.ahead[-1]

    def take(self, *kinds: str) -> bool:
        if taken := self.next.kind in kinds:
            self.last = self.ahead.pop()
        return taken

    def whole(self) -> Tree:
        tree = self.expression()
        if self.next.kind != "end":
            raise self.stray()
        return tree

    def expression(self) -> Tree:
        return self.sum()

    def sum(self) -> Tree:
        start, tree = self.next.start, self.product()
        while self.take("+", "-"):
            tree = self.made(self.last.kind, start, tree, self.product())
        return tree

    def product(self) -> Tree:
        start, tree, op = self.next.start, self.signed(), "*"
        while True:
            if self.take("*", "/"):
                op = self.last.kind
                tree = self.made(op, start, tree, self.signed())
            elif not self.side_by_side():
                return tree
            elif op == "/" and self.next.text not in SUMS:
                raise self.error("Is this under the line? Use brackets: 1/(2m) or (1/2)m.")
            elif self.next.kind == "number":
                raise self.error("A sign such as * or ^ is missing before this number.")
            else:
                tree = self.made("*", start, tree, self.power())

    def side_by_side(self) -> bool:
        brackets = [kind for kind in self.inside if kind in _CLOSING]
        closes_bars = self.next.kind == "|" and brackets[-1:] == ["|"]
        return self.next.kind in ("number", "letter", "function", *_CLOSING) and not closes_bars

    def signed(self) -> Tree:
        start, negative = self.next.start, False
        while self.take("+", "-"):
            negative ^= self.last.kind == "-"
        return self.made("negative", start, self.power()) if negative else self.power()

    def power(self) -> Tree:
        start, base = self.next.start, self.atom()
        if self.take("₊"):
            base = self.made("relu", start, base)
        if not self.take("^"):
            return base
        with self.within("^"):
            exponent = self.signed()
        bare = self.last.kind in ("number", "letter")
        touching = self.next.kind == "letter" and self.next.start == self.last.end
        if bare and (touching or (base.op == "e" and self.runs_on(exponent))):
            raise self.error("Is this part of the power? Use brackets: e^(-2m) or (e^-2)m.")
        return self.made("^", start, base, exponent)

    def runs_on(self, exponent: Tree) -> bool:
        """Whether more is multiplied on to a power with no score in it, as in e^-y*s."""
        return not {*letters(exponent)} & {*"mps"} and (
            self.next.kind == "*" or self.side_by_side()
        )

    def number(self, token: Token) -> Tree:
        if math.isinf(value := float(token.text)):
            raise self.error("This number is too large.", token)
        return Tree("number", number=value, span=(token.start, token.end))

    def atom(self) -> Tree:
        token = self.next
        if self.take("number"):
            return self.number(token)
        if self.take("letter"):
            return Tree(token.text, span=(token.start, token.end))
        if self.take("function"):
            return self.over_points(token) if token.text in SUMS else self.call(token)
        if token.kind not in _CLOSING:
            place = "at the end" if token.kind == "end" else f"before {token.text}"
            raise self.error(f"A number or a letter is missing {place}.")
        [inner] = self.bracketed()
        return self.made("abs", token.start, inner) if token.kind == "|" else inner

    def bracketed(self, several: bool = False) -> list[Tree]:
        opening = self.ahead.pop()
        with self.within(opening.kind):
            listed = [self.expression()]
            while several and self.take(","):
                listed.append(self.expression())
        if self.take(_CLOSING[opening.kind]):
            return listed
        if self.next.kind == ",":
            raise self.stray()
        raise self.error(
            f"This {opening.text} has no {_CLOSING[opening.kind]} to close it.", opening
        )

    def over_points(self, name: Token) -> Tree:
        """mean(…) and sum(…) end with their brackets. Σ covers the product that follows it."""
        written = self.text[name.start : name.end]
        with self.within(name.kind):
            inner = self.atom() if written.isascii() and written.isalpha() else self.product()
        return Tree(name.text, (inner,), span=(name.start, name.end))

    def call(self, name: Token) -> Tree:
        takes = FUNCTIONS[name.text].takes
        if self.next.kind in ("(", "[", "{"):
            args = self.bracketed(several=True)
            args += self.bracketed() if name.text == "frac" and self.next.kind == "{" else []
        elif self.next.kind in ("number", "letter", "function", "|"):
            with self.within(name.kind):
                args = [self.power()]
            sum_follows = args[0].is_number and self.next.kind in ("+", "-")  # log 1-p
            if sum_follows or (self.side_by_side() and self.next.kind != "function"):
                raise self.error(f"Is this inside {name.text}? Use brackets: {name.text}(…).")
        else:
            raise self.error(f"{name.text} needs brackets: {name.text}(…).", name)
        if len(args) not in takes:
            raise self.error(f"{name.text} takes {_VALUES[takes[0]]}.", name)
        return self.made(name.text, name.start, *args)

    def made(self, op: str, start: int, *args: Tree) -> Tree:
        """The operation, unless its numbers alone show that it cannot be computed."""
        tree = Tree(op, args, span=(start, self.last.end))
        if not math.isfinite(_constant(tree)):
            raise FormulaError("This is undefined, or too large.", self.text, *tree.span)
        if op in ("/", "frac") and _constant(args[1], otherwise=1) == 0:
            raise FormulaError("This divides by zero.", self.text, *args[1].span)
        if op in ("^", "pow") and abs(_constant(args[1])) > HIGHEST_POWER:
            raise FormulaError(f"A power is at most {HIGHEST_POWER}.", self.text, *args[1].span)
        return tree

    @contextmanager
    def within(self, kind: str) -> Iterator[None]:
        if len(self.inside) == DEEPEST:
            raise self.error(f"Brackets and powers go at most {DEEPEST} deep.")
        self.inside.append(kind)
        yield
        self.inside.pop()

    def stray(self) -> FormulaError:
        if self.next.kind == ",":
            return self.error("A comma belongs in max or min. Write decimals as 0.5.")
        return self.error(f"This {self.next.text} has nothing to go with.")

    def error(self, problem: str, token: Token | None = None) -> FormulaError:
        token = token or self.next
        return FormulaError(problem, self.text, token.start, token.end)


def _constant(tree: Tree, otherwise: float = 0.0) -> float:
    varies = {*letters(tree)} - {"e", "π"} or any(part.op in SUMS for part in branches(tree))
    return otherwise if varies else meaning(tree, {}).number
