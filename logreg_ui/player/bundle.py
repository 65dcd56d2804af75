"""What a page needs of the player, as text, so that it takes no further request to draw."""

from pathlib import Path

from logreg_ui.style.theme import PALETTES

HERE = Path(__file__).parent


def replay_script() -> str:
    """Defines `logreg`, the exports of `hosts/js/replay.js`. `npm run build` writes it."""
    return (HERE / "replay.bundle.js").read_text(encoding="utf-8")


def styles(light: str = "", dark: str = "") -> str:
    """The stylesheet. The selectors `light` and `dark` get that theme's `--lp-` colours too."""
    themes = _palette("light", ".lp", light) + _palette("dark", ".lp[data-lp-theme=dark]", dark)
    sheets = ("player", "cards", "controls", "phones", "formula", "slides", "compact")
    return themes + "".join((HERE / f"{name}.css").read_text(encoding="utf-8") for name in sheets)


def _palette(theme: str, *selectors: str) -> str:
    colours = "".join(f"--lp-{name}:{value};" for name, value in PALETTES[theme].items())
    return f"{', '.join(filter(None, selectors))} {{{colours}}}\n"
