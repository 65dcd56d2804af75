"""The definitions of the terms on a picture's cards and controls."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

from logreg_ui.glossary.terms import TERMS
from logreg_ui.scene.layout import Definition
from logreg_ui.screen.blocks import Control, Page

#: Other spellings on screen, and the term that each stands for.
SPELLINGS = {
    "Brier": "Brier loss",
    "converged": "Convergence",
    "diverged": "Divergence",
    "hinge": "Hinge loss",
    "L1": "L1 penalty",
    "L2": "L2 penalty",
    "Newton": "Newton's method",
    "outliers": "Outlier",
    "rate": "Learning rate",
    "saddle": "Saddle point",
    "SGD": "Stochastic gradient descent",
    "standardise": "Standardisation",
    "test acc": "Test set",
    "weight of": "Class weight",
    "weighted": "Class weight",
    "wtd": "Class weight",
}
_NAMES = {words.lower(): name for words, name in ({x: x for x in TERMS} | SPELLINGS).items()}
_ANY_TERM = re.compile(rf"\b({'|'.join(map(re.escape, sorted(_NAMES, key=len, reverse=True)))})\b")


@lru_cache(1024)
def definition_in(label: str) -> Definition | None:
    """Of the first term in it."""
    found = _ANY_TERM.search(label.lower())
    return Definition(name := _NAMES[found[1]], TERMS[name].definition) if found else None


def with_definitions(page: Page) -> Page:
    if page.scene is None:
        return page
    found = {label: each for label in _labels(page) if (each := definition_in(label))}
    return replace(page, scene=replace(page.scene, definitions=found))


def _labels(page: Page) -> Iterator[str]:
    yield from (each.label for each in page.controls if isinstance(each, Control))
    for card in page.scene.cards if page.scene else ():
        yield card.name
        yield from (label for label, _ in card.figures)
        if card.ending:
            yield card.ending.name
