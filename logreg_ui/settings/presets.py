"""Ready-made starting points for the playground and the lessons."""

from dataclasses import replace
from typing import Any

from logreg_ui.settings.schema import PLAYGROUND, RunSettings, Settings

CE, LS, BRIER = RunSettings(), RunSettings("ls", lr=0.02), RunSettings("brier", lr=2.0)
SEPARATED: dict[str, Any] = {"n": 20, "pos": (2.0, 2.0), "neg": (-2.0, -2.0)}
HEAVY_OVERLAP: dict[str, Any] = {"pos": (0.5, 0.5), "neg": (-0.5, -0.5)}

#: These change only the runs, so they suit a visitor's own data too.
RACES: dict[str, Settings] = {
    "Opening race": PLAYGROUND,
    "Three losses": replace(PLAYGROUND, runs=(CE, LS, BRIER)),
    "Descent against Newton": replace(
        PLAYGROUND, runs=(CE, replace(CE, opt="newton"), LS, replace(LS, opt="newton"))
    ),
}
PRESETS = RACES | {
    "Classic listing": Settings(**SEPARATED, steps=200, runs=(replace(CE, lr=0.5),)),
    "Far points": Settings(far=30),
}
QUESTIONS = {
    "Which loss is better?": ("Opening race", "Three losses", "Far points"),
    "Which optimizer is faster?": ("Descent against Newton",),
    "What does the textbook's code do?": ("Classic listing",),
}
