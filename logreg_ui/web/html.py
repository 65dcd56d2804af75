"""A Screen's blocks as HTML. `css/` lays it out, and `js/blocks.js` turns its use into requests."""

import base64
import json
from collections.abc import Sequence
from functools import lru_cache
from html import escape
from typing import assert_never
from zlib import crc32

import numpy as np

from logreg_ui.scene import Scene
from logreg_ui.scene.charts import Chart
from logreg_ui.screen.blocks import (
    Block,
    Button,
    Control,
    Dialog,
    Drawing,
    Expander,
    Grid,
    Group,
    Permalink,
    Prose,
    Text,
)
from logreg_ui.web import permalinks
from logreg_ui.web.fields import control_html
from logreg_ui.web.figures import plotly_figure
from logreg_ui.web.grids import grid_html
from logreg_ui.web.markdown import formula_html, paragraphs_html, phrase_html
from logreg_ui.web.routes import RELATIVE, Routes
from logreg_ui.web.tags import as_json, tag

_HEADINGS = {"title": "h1", "heading": "h2", "question": "h3"}
_UNREACHABLE = "Other machines cannot reach this address."


def blocks_html(blocks: Sequence[Block], routes: Routes = RELATIVE) -> str:
    return "".join(_block(block, routes) for block in blocks)


def dialog_html(dialog: Dialog | None, routes: Routes = RELATIVE) -> str:
    if dialog is None:
        return ""
    close = {"class_": "lp-close", "aria_label": "Close", "data_request": as_json(dialog.close)}
    top = tag("header", tag("h2", escape(dialog.title)), tag("button", "×", **close))
    inside = tag("div", top, blocks_html(dialog.blocks, routes), data_role="stack")
    return tag("dialog", inside, aria_label=dialog.title, role="dialog")


def _block(block: Block, routes: Routes) -> str:
    match block:
        case Text():
            return _text(block)
        case Prose():
            return _prose(block, routes)
        case Button():
            return _button(block, routes)
        case Control():
            return control_html(block)
        case Group(role, blocks, widths, anchor):
            tracks = " ".join(f"minmax(0,{width}fr)" for width in widths or [1] * len(blocks))
            style = f"--columns:{tracks}" if role == "columns" else None
            inside = blocks_html(blocks, routes)
            return tag("div", inside, data_role=role, style=style, id=anchor or None)
        case Expander():
            label = tag("summary", phrase_html(block.label), data_request=as_json(block.request))
            inside = tag("div", blocks_html(block.blocks, routes), data_role="stack")
            return tag("details", label, inside, open=block.open, data_key=block.name)
        case Scene():
            return tag("div", data_role="stage", data_stage=True)
        case Grid():
            return grid_html(block)
        case Drawing():
            return tag("div", block.svg, class_="lp-drawing")
        case Permalink():
            return _permalink(block, routes)
        case Chart():
            figure = json.dumps(plotly_figure(block), default=_listed, separators=(",", ":"))
            return tag("div", class_="lp-chart", data_figure=figure)
        case _:
            assert_never(block)


def _text(text: Text) -> str:
    words, style = text.words, text.style
    if style in _HEADINGS:
        return tag(_HEADINGS[style], phrase_html(words), class_="lp-text")
    if style == "model-formula":
        return tag("code", escape(words), class_="lp-model-formula", data_testid=style)
    if style == "formula":
        inside = formula_html(words, display=True)
    elif style in ("plain", "code"):
        inside = tag("pre" if style == "code" else "p", escape(words))
    else:
        inside = paragraphs_html(words)
    role = "alert" if style == "warning" else None
    return tag("div", inside, class_="lp-text", data_style=style, role=role)


@lru_cache(1024)
def _prose(prose: Prose, routes: Routes) -> str:
    """Its key changes with its words, so the browser can leave it alone until then."""
    inside = paragraphs_html(prose.words)
    for link in prose.links:
        assert link.address
        opening = tag("a", href=routes.href(link.address), data_request=as_json(link.request))
        inside = inside.replace(f'<a href="{link.label}">', opening.removesuffix("</a>"))
    if prose.summary:
        inside = tag("details", tag("summary", escape(prose.summary)), tag("div", inside))
    return tag("div", inside, class_="lp-text", data_prose=True, data_key=crc32(inside.encode()))


def _button(button: Button, routes: Routes) -> str:
    label = phrase_html(button.label)
    about = {"data_request": as_json(button.request), "title": button.help}
    if button.address:
        return tag("a", label, class_="lp-link", href=routes.href(button.address), **about)
    looks = {"data_primary": button.primary, "data_repeats": button.repeats}
    return tag("button", label, class_="lp-button", disabled=button.disabled, **about, **looks)


def _permalink(permalink: Permalink, routes: Routes) -> str:
    link = routes.href(permalink.address)
    if not permalink.qr:
        written = tag("pre", escape(link), class_="lp-permalink", tabindex=0)
        warning = Text(f"{_UNREACHABLE} {routes.how_to_share}", "warning")
        return written + _text(warning) * permalinks.is_loopback(link)
    if len(link) > permalinks.LONGEST_QR:
        return _text(Text(permalinks.TOO_LONG, "caption"))
    png = base64.b64encode(permalinks.qr_code(link)).decode()
    return tag("img", class_="lp-qr", src=f"data:image/png;base64,{png}", alt="QR code of the link")


def _listed(values: np.ndarray) -> object:
    """JSON has no NaN."""
    finite = np.isfinite(values) if values.dtype.kind == "f" else True
    return np.where(finite, values.astype(object), np.array(None)).tolist()
