"""Colours and strokes. Scenes name a colour; the player looks it up for the theme in force."""

from collections.abc import Sequence

# The classes take Okabe and Ito's colours, which stay distinct to colour-blind eyes.
PALETTES = {
    "light": {
        "paper": "#FFFFFF",
        "ink": "#172033",
        "soft": "#4A556B",
        "rule": "#9AA4B8",
        "grid": "#E3E7EF",
        "panel": "#F2F4F8",
        "good": "#116B3A",
        "bad": "#B3261E",
        "warn": "#8A5300",
        "low": "#FFFBE8",
        "high": "#6F93C4",
        "class0": "#0072B2",
        "class1": "#E07B00",
        "class2": "#009E73",
        "class3": "#CC79A7",
        "class4": "#56B4E9",
        "class5": "#8C6D1F",
        "run0": "#172033",
        "run1": "#B81C7A",
        "run2": "#00735C",
        "run3": "#6438C8",
        "run4": "#9A4A00",
        "run5": "#1662A8",
    },
    "dark": {
        "paper": "#10141D",
        "ink": "#EEF1F7",
        "soft": "#B4BDD0",
        "rule": "#66718A",
        "grid": "#272E3E",
        "panel": "#1C2230",
        "good": "#6FD69B",
        "bad": "#FF948C",
        "warn": "#F2C063",
        "low": "#12151F",
        "high": "#4A6CA3",
        "class0": "#3FA7EA",
        "class1": "#F59A23",
        "class2": "#21C79A",
        "class3": "#E79BC4",
        "class4": "#B5E3FF",
        "class5": "#D9C75A",
        "run0": "#EEF1F7",
        "run1": "#FF7CC6",
        "run2": "#4FDDB8",
        "run3": "#B79CFF",
        "run4": "#FFB870",
        "run5": "#7CBFFF",
    },
}
#: Each run's colour has its own dash.
DASHES: dict[str, tuple[float, ...]] = {
    "run0": (),
    "run1": (14, 8),
    "run2": (3, 7),
    "run3": (16, 6, 3, 6),
    "run4": (7, 5),
    "run5": (24, 6),
}
MARKERS = "●▲■◆▼✚"
# Not an emoji: Streamlit would load its table of them before the first picture.
ICON = (
    "data:image/svg+xml,<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 16 16'><path "
    "d='M0 14C11 14 5 2 16 2' fill='none' stroke='darkorange' stroke-width='3'/></svg>"
)

#: By the key of a loss; and of a loss and an optimizer, where the optimizers are compared.
_LOSS_COLOURS = {"ce": "run0", "ls": "run1", "brier": "run2", "hinge": "run4"}
_OPTIMIZER_COLOURS = {("ce", "newton"): "run3", ("ce", "plain"): "run5"}
_SPARE_COLOURS = ("run3", "run5", "run4", "run2", "run1", "run0")


def run_colours(runs: Sequence[tuple[str, str]]) -> list[str]:
    """From each run's loss and optimizer, so that it has one colour on every page."""

    def usual(loss: str, optimizer: str) -> str | None:
        compared = any(loss == other and optimizer != opt for other, opt in runs)
        return (
            _OPTIMIZER_COLOURS.get((loss, optimizer))
            if compared and optimizer != "gd"
            else _LOSS_COLOURS.get(loss)
        )

    wanted = [usual(*run) for run in runs]
    spare = (colour for colour in _SPARE_COLOURS if colour not in wanted)
    # Of two runs that want one colour, the one in its usual position keeps it; or else the first.
    owners = {c: i for i, c in enumerate(wanted) if c == f"run{i}" or c not in wanted[:i]}
    return [c if c and owners[c] == i else next(spare) for i, c in enumerate(wanted)]
