"""The style sheets of the HTML that this package writes, and of the features."""

from pathlib import Path

from logreg_ui.player import bundle
from logreg_ui.screen.feature import FEATURES

HERE = Path(__file__).parent
#: KaTeX's script, style sheet and fonts, for a host to serve. `npm run build` writes them.
KATEX = HERE / "katex"


def block_styles() -> str:
    """For blocks anywhere, as in a notebook or on a student's phone."""
    return _sheets("groups", "words", "controls", "dialog", "grids", "menu")


def page_styles() -> str:
    """All that a whole page needs, with the player's and each feature's `page.css`."""
    player = bundle.styles(":root", ":root[data-lp-theme=dark]")
    return player + block_styles() + _sheets("page", "phones") + "".join(feature_files("page.css"))


def feature_files(name: str) -> list[str]:
    """The text of this file in each feature's folder that has one."""
    paths = (HERE.parent / feature / name for feature in FEATURES)
    return [path.read_text(encoding="utf-8") for path in paths if path.exists()]


def _sheets(*names: str) -> str:
    return "".join((HERE / "css" / f"{name}.css").read_text(encoding="utf-8") for name in names)
