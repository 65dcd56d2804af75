"""Cutting a formula into numbers, letters, functions and signs, however each is written."""

import re
from collections.abc import Iterator
from difflib import get_close_matches
from typing import NamedTuple

from logreg_core.errors import FormulaError
from logreg_core.formulas.functions import FUNCTIONS

LONGEST = 200
#: The margin, the probability, the score and the label.
VARIABLES = "mpsy"
HAT = "ŷ"
#: A sum and a mean over the points.
SUMS = ("total", "mean")
NO_WEIGHTS = "For a penalty, use the L2 penalty or L1 penalty control. For w·x + b, write s."

_SPELLINGS = {
    "log": "ln",
    "max": "maximum",
    "min": "minimum",
    "abs": "absolute fabs",
    "sigmoid": "σ sigma expit logistic",
    "arctan": "atan",
    "sign": "sgn",
    "sqrt": "√",
    "pow": "power",
    "log2": "log_2 log₂",
    "log10": "log_10 log₁₀",
    "clip": "clamp",
    "mean": "average",
    "y": "y_true",
    "m": "margin",
    "s": "score",
    "p": "p_t pt pₜ",
    "π": "pi",
    "α": "alpha",
    "β": "beta",
    "γ": "gamma",
    "δ": "delta",
    "ε": "epsilon eps",
    "η": "eta",
    "θ": "theta",
    "λ": "lambda",
    "φ": "phi",
    "ω": "omega",
    "τ": "tau",
    "-": "− – —",
    "*": "× · ⋅ ∗ cdot times",
    "/": "÷ ∕",
    "^": "** ˆ",
    "₊": "_+",
}
_USUAL = {other: usual for usual, others in _SPELLINGS.items() for other in others.split()}
_RAISED = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻ᵐ", "0123456789-m")
_FRACTIONS = {"½": "0.5", "¼": "0.25", "¾": "0.75"}
_HEADING = re.compile(
    r"[\s$]*(?:loss|cost|\\ell|[lfjℓ])\s*(?:\([\\a-zθβŷ, ]*\))?\s*=(?!=)", re.I | re.A
)
_PIECE = re.compile(
    r"""(?P<skip>\s+|\\left|\\right|\\(?=[a-z{}])|\\[,;!]|\$|(?:np|numpy|math|torch)\.
        |(?<=[mpsytzxwθβahfqŷ}])(?:_[ij]\b|_\{[ij]\}|[ᵢⱼ])
        |(?<=[hfp])(?:_(?:θ|\\?theta|w|\{[\\a-zθ, ]+\})(?=\(|\\left)))
    |(?P<hat>ŷ|y\u0302|y_?hat|y_pred|hat\s*(?:y|\{y\}))
    |(?P<total>(?:(?-i:[Σ∑])|sum(?![a-z]))(?:\\limits)?
        (?:(?:_\{[^{}]*\}|_[a-z]|[ᵢⱼ])(?:\^(?:\{[a-z]\}|[a-z]))?)?)
    |(?P<number>(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:e[-+]?[0-9]+)?|[½¼¾])
    |(?P<raised>⁻?[⁰¹²³⁴⁵⁶⁷⁸⁹ᵐ]+)
    |(?P<word>log1p|expm1|log_?(?:2|10)(?=\s*(?:\(|\\left))|log₂|log₁₀|p_t|pₜ|y_true
        |[a-z]+|(?!(?-i:[ΣΠ]))[α-ω√])
    |(?P<sign>\*\*|_\+|[-−–—+*×·⋅∗/÷∕^ˆ₊,|()\[\]{}])""",
    re.I | re.X,
)
_ADVICE = {
    "< > ≤ ≥ ? : if else where step": "For a loss in pieces, use max and min.",
    "=": "Type only what follows the = sign.",
    "_": "A parameter is a single letter.",
    "\N{COMBINING CIRCUMFLEX ACCENT} hat pred prob": "The prediction is p, or the score s.",
    "‖ ∥ @ ᵀ norm dot weights wx": NO_WEIGHTS,
    "hinge": "The hinge is max(0, 1 - m).",
}
#: In a string of one character for each token: the index in y^(i), and a prediction such as h(x).
_INDEX = r"\^(?:\(i\)|\{\(i\)\})"
_OF_A_POINT = re.compile(r"[hHfFgpqφϕηπŷ]\([xXz]\)")
_HINTS = {written: hint for each, hint in _ADVICE.items() for written in each.split()}


class Token(NamedTuple):
    """`kind` is "number", "letter", "function" or "end", or else the sign itself."""

    kind: str
    text: str
    start: int
    end: int


def tokens(text: str) -> list[Token]:
    """With h(x) as one letter; and, if the label is written y^(i), without any such index."""
    found = plain_tokens(text)
    if re.search(f"[yt]{_INDEX}", _outline(found)):
        for index in reversed([*re.finditer(_INDEX, _outline(found))]):
            del found[index.start() : index.end()]
    for call in reversed([*_OF_A_POINT.finditer(_outline(found))]):
        first, *_, last = found[call.start() : call.end()]
        found[call.start() : call.end()] = [Token("letter", call[0], first.start, last.end)]
    return found


def _outline(found: list[Token]) -> str:
    return "".join(token.text if len(token.text) == 1 else "#" for token in found)


def plain_tokens(text: str) -> list[Token]:
    if len(text) > LONGEST:
        problem = f"A formula has at most {LONGEST} characters, and this has {len(text):,}."
        raise FormulaError(problem, text, LONGEST, len(text))
    found: list[Token] = []
    at = heading.end() if (heading := _HEADING.match(text)) else 0
    while at < len(text):
        if not (piece := _PIECE.match(text, at)):
            hint = _HINTS.get(text[at], "")
            raise FormulaError(f"{text[at]!r} has no meaning here. {hint}", text, at, at + 1)
        found += _read(piece)
        at = piece.end()
    return [*found, Token("end", "", len(text), len(text))]


def _read(piece: re.Match[str]) -> Iterator[Token]:
    written, span = piece[0], piece.span()
    usual = _USUAL.get(written.lower(), written.lower())
    if piece.lastgroup == "number":
        yield Token("number", _FRACTIONS.get(written, written), *span)
    elif piece.lastgroup == "raised":
        power = tokens(f"^({written.translate(_RAISED)})")[:-1]
        yield from (Token(token.kind, token.text, *span) for token in power)
    elif piece.lastgroup == "skip":
        return
    elif piece.lastgroup == "hat":
        yield Token("letter", HAT, *span)
    elif piece.lastgroup == "total":
        yield Token("function", "total", *span)
    elif usual in FUNCTIONS or usual == "mean":
        yield Token("function", usual, *span)
    elif not usual.isalpha():
        yield Token(usual, usual, *span)
    elif len(usual) == 1:  # M is m, but the parameters A and a are two
        known = usual in VARIABLES + "eπ" or len(written) > 1
        yield Token("letter", usual if known else written, *span)
    else:
        yield from _run_together(piece)


def _run_together(word: re.Match[str]) -> Iterator[Token]:
    """As in ys, am, ylog(p) and logp. Any other word is likelier to be an error than a product."""
    written, (at, end), v = word[0].lower(), word.span(), VARIABLES
    called = word.string[end:].lstrip().startswith("(")
    last = "" if called else f"([{v}]?)"
    parts = re.fullmatch(f"([{v}]?)(log|ln|exp|max|tanh){last}", written)
    if not parts and not called:
        parts = re.fullmatch(f"([a-z])([{v}])([{v}]?)|([{v}])([a-z])", written)
    if not parts:
        near = get_close_matches(written, FUNCTIONS, 1)
        hint = f"Did you mean {near[0]}?" if near else "Put * between letters that you multiply."
        problem = f"{word[0][:20]!r} is not known. {_HINTS.get(written, hint)}"
        raise FormulaError(problem, word.string, at, end)
    for part in filter(None, parts.groups()):
        piece = _PIECE.match(word.string, at, at := at + len(part))
        assert piece is not None
        yield from _read(piece)
