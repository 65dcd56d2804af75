"""The terms that cards and controls mark."""

import pytest

from logreg_ui.glossary.definitions import SPELLINGS, definition_in
from logreg_ui.glossary.terms import TERMS
from tests.app.test_fair_comparisons import LINKS
from tests.app.visitor import Visitor


def test_every_marked_term_has_an_entry():
    scenes = filter(None, (Visitor(link).screen.page.scene for link in ["", *LINKS]))
    marked = {each for scene in scenes for each in scene.definitions.values()}
    assert len(marked) > 15
    assert all(TERMS[each.term].definition == each.text for each in marked)
    assert set(SPELLINGS.values()) <= TERMS.keys()


def test_the_first_screen_defines_its_cards_and_its_training_controls():
    labels = {"Cross-entropy", "Least squares", "loss", "accuracy", "Converged"}
    labels |= {"Outliers", "Loss", "Optimizer", "Learning rate"}
    assert labels <= Visitor().screen.page.scene.definitions.keys()


@pytest.mark.parametrize(
    ("label", "term"),
    [
        ("Newton", "Newton's method"),
        ("Gradient descent", "Gradient descent"),
        ("L2 penalty (all runs)", "L2 penalty"),
        ("test acc.", "Test set"),
        ("Weight of ▲", "Class weight"),
        ("Points per class", None),
        ("Separate", None),
    ],
)
def test_a_label_opens_its_own_term(label, term):
    assert getattr(definition_in(label), "term", None) == term


def test_a_definition_is_plain_text():
    """A tooltip typesets nothing."""
    assert [term.name for term in TERMS.values() if {*"$\\"} & {*term.definition}] == []
