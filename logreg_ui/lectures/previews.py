"""What the editor knows of a slide's picture without showing it."""

import hashlib
from dataclasses import dataclass

from logreg_core import DataError
from logreg_core.checkpoints import checkpoint
from logreg_ui.experiment.memo import Memo
from logreg_ui.experiment.runs import estimated_seconds
from logreg_ui.lectures.lecture import Lecture, content_of
from logreg_ui.lectures.presenting import show_slide, start_presentation
from logreg_ui.lectures.slide import Slide
from logreg_ui.lectures.slide_page import can_be_drawn_on
from logreg_ui.lectures.thumbnails import cells_of_a_table, lines_of_text, miniature
from logreg_ui.scene.canvas import Canvas
from logreg_ui.screen.feature import PAGES
from logreg_ui.screen.hooks import build_page
from logreg_ui.state.linked_examples import with_its_example
from logreg_ui.state.shared_parts import Interface
from logreg_ui.state.state import State
from logreg_ui.views.registry import DEFINITIONS

#: Runs estimated at more seconds than this are previewed by their points alone.
QUICK = 0.05
_previews = Memo(240)


@dataclass(frozen=True)
class Preview:
    svg: str
    #: Whether it has a boundary that people could be asked to draw.
    has_boundary: bool = False


def preview(slide: Slide) -> Preview:
    picture = Slide("", slide.page, slide.query, table=slide.table)
    key = hashlib.sha256(content_of(picture).encode()).digest()
    return _previews.get(key, lambda: _preview(picture))


def _preview(slide: Slide) -> Preview:
    checkpoint()
    if slide.page == "data":
        return Preview(cells_of_a_table().svg)
    try:
        return _pictured(slide) if slide.has_picture else Preview(lines_of_text().svg)
    except DataError:
        return Preview(lines_of_text().svg)


def _is_slow(state: State) -> bool:
    return state.settings.trains_many_models or estimated_seconds(state.shown, state.sample) > QUICK


def _pictured(slide: Slide) -> Preview:
    alone = start_presentation(
        State().updated(Interface, preview=True), Lecture(slides=(slide,)), "", "give"
    )
    state = with_its_example(show_slide(alone, 0))
    if (thumbnail := PAGES[slide.page].thumbnail) and state.here.section:
        return Preview(thumbnail(state.here.section), state.sample.data.k == 2)
    if state.needs_file:
        return Preview(cells_of_a_table().svg)
    if _is_slow(state):
        (x, y), data = state.sample.data.X.T, state.sample.data
        canvas = Canvas(x, y, equal=True)
        canvas.points(data, 2)
        return Preview(canvas.svg, data.k == 2)
    if DEFINITIONS[state.settings.view].slow:
        state = state.changed({"view": state.here.usual.view})
    page = build_page(state)
    if not page.scene:
        return Preview(lines_of_text().svg)
    telling = page.scene.columns[-1 if state.settings.view != state.here.usual.view else 0]
    return Preview(miniature(telling.panels[0]).svg, can_be_drawn_on(page))
