"""Formulas in links of formats 1 and 2.

In those, m is always the margin, h(x) is a product, and every other free letter is a parameter.
"""

import re
from collections.abc import Mapping

from logreg_core import DataError
from logreg_core.formulas.letters import TEXTBOOK_LETTERS
from logreg_core.formulas.loss import MAX_PARAMETERS
from logreg_core.formulas.means import COUNTS
from logreg_core.formulas.parser import parse
from logreg_core.formulas.tokens import HAT, SUMS, Token, plain_tokens, tokens
from logreg_ui.settings.schema import MAX_RUNS
from logreg_ui.settings.typed_losses import ParameterList, typed_loss

_AMBIGUOUS = {*TEXTBOOK_LETTERS, *COUNTS, "i", "t"} - {"m"}
#: Greek, so that none joins its neighbours to make a word.
_NEUTRAL = "κνξψ"


def with_literal_formulas(values: Mapping[str, str]) -> dict[str, str]:
    """The link's values, with each formula rewritten if it would now be refused or misread."""
    migrated = dict(values)
    for n in range(1, MAX_RUNS + 1):
        text = values.get(f"formula{n}", "")
        if not _needs_rewriting(text):
            continue
        migrated[f"formula{n}"], names = _rewritten(text)
        if dials := _renamed_parameters(values.get(f"dials{n}", ""), names):
            migrated[f"dials{n}"] = dials
    return migrated


def _needs_rewriting(text: str) -> bool:
    try:
        plain = plain_tokens(text)
        parse(text)
    except DataError:
        return False
    used = {token.text for token in plain if token.kind == "letter"}
    refused = HAT in used or any(token.text in SUMS for token in plain)
    if refused or len(used - {*"mpsyeπ"}) > MAX_PARAMETERS:
        return False
    return plain != tokens(text) or not _is_literal(text)


def _is_literal(text: str) -> bool:
    try:
        return not typed_loss(text).reinterpreted
    except DataError:
        return False


def _rewritten(text: str) -> tuple[str, dict[str, str]]:
    """The new text, and the new name of each letter that it replaces."""
    found = [token for token in plain_tokens(text) if token.kind == "letter"]
    used = dict.fromkeys(token.text for token in found)
    if "t" in used and "y" not in used and used.keys() & {*"ps"} and "m" not in used:
        del used["t"]  # it may be the label
    unused = (letter for letter in _NEUTRAL if letter not in used)
    names = dict(zip((x for x in used if x in _AMBIGUOUS), unused, strict=False))
    renamed = _replaced(text, found, names)
    return renamed if _is_literal(renamed) else _replaced(text, found, names | {"m": "m¹"}), names


def _replaced(text: str, found: list[Token], names: Mapping[str, str]) -> str:
    for token in reversed(found):
        if token.text in names:
            rest = re.sub(r"^(_i\b|_\{i\}|ᵢ)", "", text[token.end :])
            text = text[: token.start] + names[token.text] + rest
    return text


def _renamed_parameters(written: str, names: Mapping[str, str]) -> str:
    """An invalid list is left as it is, to be reported when the link is read."""
    try:
        dials = dict(ParameterList().read(written))
    except ValueError:
        return written
    kept = {x: value for x, value in dials.items() if x not in names.values()}
    return ParameterList().write(tuple((names.get(x, x), value) for x, value in kept.items()))
