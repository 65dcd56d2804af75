"""Ready-made starting points for the playground."""

from dataclasses import replace

from logreg_ui.settings import CLASSIC, PLAYGROUND, RunSettings, Settings

_CE, _LS, _BRIER = RunSettings(), RunSettings("ls", lr=0.02), RunSettings("brier", lr=2.0)

PRESETS: dict[str, Settings] = {
    "Opening race": PLAYGROUND,
    "Classic listing": CLASSIC,
    "Three losses": replace(PLAYGROUND, runs=(_CE, _LS, _BRIER)),
    "Descent against Newton": replace(
        PLAYGROUND, runs=(_CE, replace(_CE, opt="newton"), _LS, replace(_LS, opt="newton"))
    ),
    "Far points": Settings(far=30),
}
