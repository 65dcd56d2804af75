"""Each entry is on the page, and leads to its picture by its button and by its address."""

import pytest

from logreg_ui.glossary.requests import ShowTerm
from logreg_ui.glossary.terms import TERMS
from logreg_ui.screen.blocks import Button
from logreg_ui.settings.changes import flatten
from tests.app.visitor import Visitor


@pytest.mark.parametrize("term", TERMS.values(), ids=lambda term: term.name)
def test_a_term_leads_to_its_picture(term):
    visitor = Visitor("glossary")
    [button] = [each for each in visitor.blocks(Button) if each.request == ShowTerm(term.name)]
    linked = Visitor(f"{button.address.page}?{button.address.query}")
    page, name, value = term.picture
    for each in (visitor.do(button.request), linked):
        assert (each.state.here.page, each.state.ui.notices) == (page, ())
        assert not name or value in (each.state.here.section, flatten(each.settings).get(name))
        assert each.screen.page.title
        assert "does not apply" not in repr(getattr(each.screen.page.scene, "about", ""))
    assert visitor.settings == linked.settings


def test_a_view_opens_on_the_users_own_settings():
    visitor = Visitor("?v=3&seed=5&n=80").open("glossary").do(ShowTerm("Calibration"))
    assert (visitor.settings.seed, visitor.settings.n) == (5, 80)
    assert visitor.settings.view == "calibration"


def test_an_unknown_term_is_refused():
    assert "no term" in Visitor("glossary").do(ShowTerm("Entropy")).words
