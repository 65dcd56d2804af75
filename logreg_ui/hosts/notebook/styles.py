"""The style sheets, fitted to an output area: it is narrower than the window, and never short."""

import re
from functools import cache
from pathlib import Path

from logreg_ui.player import bundle
from logreg_ui.web.styles import block_styles

HERE = Path(__file__).parent
#: Below this a widget has the phone's layout. marimo's usual column is 673 px wide.
NARROW = "600px"


@cache
def styles() -> str:
    own = block_styles() + (HERE / "widget.css").read_text(encoding="utf-8")
    whole = bundle.styles(".lp-widget", ".lp-widget[data-lp-theme=dark]") + own
    whole = whole.replace(":root:not([data-lp-present])", ".lp-widget")
    return re.sub(r"@media ([^{]*(?:width|height)[^{]*) \{", _of_the_widget, whole)


def _of_the_widget(query: re.Match[str]) -> str:
    """A question about the window, as one about the widget."""
    tall = re.sub(r"\(height >=? \w+\)", "(width >= 0)", query[1].replace("700px", NARROW))
    either = re.sub(r"\(height <=? \w+\)", "(width < 0)", tall).split(",")
    return f"@container widget {' or '.join(f'({each.strip()})' for each in either)} {{"
