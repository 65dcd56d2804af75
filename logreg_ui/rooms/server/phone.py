"""What phones are sent: one page for every room, and a view for each change of screen."""

import base64
import gzip
import hashlib
import json
from dataclasses import replace
from functools import cache
from pathlib import Path

from logreg_ui.player import bundle
from logreg_ui.rooms.handout import ON_THE_PROJECTOR, Handout
from logreg_ui.rooms.state import KATEX_PATH
from logreg_ui.scene.packing import pack
from logreg_ui.web.html import blocks_html
from logreg_ui.web.markdown import phrase_html
from logreg_ui.web.styles import block_styles

HERE = Path(__file__).parents[1]
#: Bytes, compressed. A larger picture would choke a hall's Wi-Fi, and is left to the projector.
LARGEST_VIEW = 500_000

_PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1, viewport-fit=cover">
<meta name="color-scheme" content="light dark">
<link rel="icon" href="data:,">
<title>The lecture</title>
<style>{styles}</style>
<header><h1>Joining…</h1><a href="./">Explore</a></header>
<main><div id="words"></div><div id="stage"></div></main>
<footer role="status"></footer>
<script>{script}</script>
</html>
"""


@cache
def phone_page() -> tuple[bytes, dict[str, str]]:
    """Its content and headers."""
    script = f"{_read('phone.bundle.js')}logreg.start('./{KATEX_PATH}/');"
    styles = bundle.styles(":root", ":root[data-lp-theme=dark]")
    styles += block_styles() + _read("page.css") + _read("phone.css")
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    policy = (
        f"default-src 'self'; script-src 'self' 'sha256-{digest}'; connect-src 'self' ws: wss:; "
        "style-src 'self' 'unsafe-inline'; img-src data:; font-src 'self' data:"
    )
    headers = {
        "Content-Encoding": "gzip",
        "Content-Security-Policy": policy,
        "Cache-Control": "no-cache",
        "Referrer-Policy": "no-referrer",
        "X-Room": "1",
    }
    return gzip.compress(_PAGE.format(styles=styles, script=script).encode()), headers


def _read(name: str) -> str:
    return (HERE / name).read_text(encoding="utf-8")


def view(handout: Handout) -> bytes:
    """The same bytes for the same handout."""
    place = handout.explore
    content = {
        "title": phrase_html(handout.title),
        "words": blocks_html(handout.blocks),
        "scene": handout.scene and pack(handout.scene),
        "cue": vars(handout.cue),
        "explore": f"./{place.page}?{place.query}".removesuffix("?"),
        **{name: getattr(handout, name) for name in ("vote", "kind", "open", "right")},
    }
    packed = gzip.compress(json.dumps(content).encode(), 1, mtime=0)
    if len(packed) > LARGEST_VIEW and handout.scene:
        return view(replace(handout, scene=None, blocks=[*handout.blocks, ON_THE_PROJECTOR]))
    return packed
