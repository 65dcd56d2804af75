"""Until Python answers, a link shows its page's usual text, with the notes hidden."""

from dataclasses import replace

import pytest

from logreg_ui.course.outline import OUTLINE
from logreg_ui.screen.blocks import Control, Grid, Group, Prose, Text
from logreg_ui.settings.fields import Number
from tests.app.visitor import Visitor

FIGURES = [f"{page}?v=4&part={part}" for page, parts in OUTLINE.items() for part in parts]


def outside_the_notes(blocks):
    for block in blocks:
        if isinstance(block, Group) and block.role != "notes":
            yield from outside_the_notes(block.blocks)
        elif isinstance(block, Text | Prose | Grid):
            yield block


def text_shown(visitor):
    page = visitor.screen.page
    return [page.scene.title, *outside_the_notes([*page.main, *page.sidebar])]


@pytest.mark.parametrize("link", ["?v=4", "lessons?v=4&lesson=3", *FIGURES])
def test_only_the_notes_have_text_that_follows_the_settings(link):
    usual, other = Visitor(link), Visitor(f"{link}&seed=77")
    for control in usual.blocks(Control):
        if isinstance(control.kind, Number) and isinstance(control.value, float):
            other.do(replace(control.request, value=0.7 * control.value))
    assert other.settings != usual.settings
    assert text_shown(other) == text_shown(usual)
