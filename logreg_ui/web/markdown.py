"""Markdown as HTML. It gives no markup of the writer's own, and fetches nothing."""

import re
from functools import lru_cache
from html import escape
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from mdit_py_plugins.dollarmath import dollarmath_plugin

_TONES = {"green": "good", "orange": "warn", "blue": "class0"}
_COLOURED = re.compile(rf":({'|'.join(_TONES)})\[")


def formula_html(tex: str, display: bool) -> str:
    """The browser typesets it."""
    return f'<span data-tex="{escape(tex)}"{" data-display" * display}></span>'


def _coloured(state: StateInline, silent: bool) -> bool:
    """Streamlit's way to colour words: `:green[like this]`."""
    opening = _COLOURED.match(state.src, state.pos)
    if not opening or (end := state.md.helpers.parseLinkLabel(state, opening.end() - 1)) < 0:
        return False
    if not silent:
        state.push("tone_open", "span", 1).attrSet("data-tone", _TONES[opening[1]])
        last, state.pos, state.posMax = state.posMax, opening.end(), end
        state.md.inline.tokenize(state)
        state.push("tone_close", "span", -1)
        state.posMax = last
    state.pos = end + 1
    return True


def _math(tex: str, options: dict[str, Any]) -> str:
    return formula_html(tex, options["display_mode"])


_reader = MarkdownIt("js-default").disable("image")
_reader.use(dollarmath_plugin, allow_labels=False, double_inline=True, renderer=_math)
_reader.inline.ruler.before("link", "coloured", _coloured)


@lru_cache(1024)
def paragraphs_html(words: str) -> str:
    return str(_reader.render(words))


@lru_cache(1024)
def phrase_html(words: str) -> str:
    return str(_reader.renderInline(words))
