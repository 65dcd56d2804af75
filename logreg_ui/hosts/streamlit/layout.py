"""Which of a Screen's blocks are Streamlit's own elements, and which are the shared HTML.

Streamlit draws the sidebar's settings, uploads, plain forms and still charts. Everything that has a
layout of its own is HTML, as on the other hosts.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import TypeAlias, cast

from logreg_ui.scene import Scene
from logreg_ui.scene.charts import Chart
from logreg_ui.screen.blocks import Block, Control, Expander, Group, Screen, walk

#: Groups that are no more than a container or columns.
_PLAIN = ("columns", "stack", "form", "tight", "pair", "parts", "fill")
#: Streamlit's widgets do not report text as it is typed.
_AS_TYPED = ("live", "draft")

#: One of Streamlit's elements, or adjacent blocks that are drawn together as HTML.
Segment: TypeAlias = Block | list[Block]


def segments(blocks: Sequence[Block]) -> list[Segment]:
    runs = groupby(blocks, _is_native)
    return [each for native, run in runs for each in (run if native else [list(run)])]


def _is_native(block: Block) -> bool:
    if isinstance(block, Group):
        typed = any(isinstance(b, Control) and b.look in _AS_TYPED for b in walk([block]))
        return block.role in _PLAIN and not typed and any(map(_is_native, block.blocks))
    if isinstance(block, Control):
        return block.look not in _AS_TYPED
    return isinstance(block, Expander | Chart)


def holds_the_scene(segment: Segment) -> bool:
    blocks = segment if isinstance(segment, list) else ()
    return any(isinstance(leaf, Scene) for leaf in walk(blocks))


@dataclass(frozen=True)
class PageLayout:
    """The picture's component draws `above` and `main`, and a fragment can rerun that alone."""

    above: Sequence[Block]
    main: Sequence[Block]
    #: On a page with native elements: all of it, with None where `main` goes.
    form: Sequence[Segment | None] = ()

    @classmethod
    def of(cls, screen: Screen) -> "PageLayout":
        page = segments(screen.page.main)
        if all(isinstance(each, list) for each in page):
            return cls(screen.above, screen.page.main)
        main = next((each for each in page if holds_the_scene(each)), None)
        form = [None if each is main else each for each in page]
        above = [list(screen.above)] if screen.above else []
        return cls((), cast(list[Block], main or []), [*above, *form])


def around_the_picture(screen: Screen) -> object:
    """While this stays equal, only the picture's fragment needs to be rerun."""
    return PageLayout.of(screen).form, screen.page.sidebar, screen.menu
