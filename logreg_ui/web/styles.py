"""The style sheets of the HTML that this package writes."""

from pathlib import Path

_SHEETS = ("groups", "slides", "words", "controls", "dialog", "grids", "menu")


def block_styles() -> str:
    folder = Path(__file__).parent / "css"
    return "".join((folder / f"{name}.css").read_text(encoding="utf-8") for name in _SHEETS)
