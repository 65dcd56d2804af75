"""Stress tests for any loss: three presets, each with cross-entropy beside it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np

from logreg_core import stable_limit
from logreg_core.metrics import angle_between
from logreg_ui.experiment.run_results import RunResult
from logreg_ui.experiment.runs import Experiment
from logreg_ui.settings.compatibility import compatible_methods
from logreg_ui.settings.presets import CE, CONFIDENT_AND_WRONG, FAR_CORRECT, FAR_MISLABELLED
from logreg_ui.settings.schema import RATE, RunSettings, Settings
from logreg_ui.style.words import percent

#: In degrees.
SLIGHT_TURN, SHARP_TURN = 5, 20
RECOVERED = 0.95
#: A start that favours neither class. At zero, a loss with a kink at margin 0 might never move.
NEUTRAL = {"start": (0.01, -0.01, 0.0)}


class Result(NamedTuple):
    words: str
    tone: str


def _turn(e: Experiment, fit: RunResult) -> Result:
    before = e.without_far_points.fits[fit.number - 1]
    if before.run.blew_up or not (fit.weights[-1, :2].any() and before.weights[-1, :2].any()):
        return Result("Finds no line", "bad")
    angle = angle_between(fit.weights[-1], before.weights[-1])
    tone = "good" if angle < SLIGHT_TURN else "warn" if angle < SHARP_TURN else "bad"
    right = 1 - fit.errors[-1]
    return Result(
        f"Line turns {angle:.0f}°; {percent(right)} right", tone if right > 0.5 else "bad"
    )


def _recovery(e: Experiment, fit: RunResult) -> Result:
    good = 1 - fit.errors >= RECOVERED
    if not good[-1]:
        return Result(f"Ends {percent(1 - fit.errors[-1])} right", "bad")
    return Result(f"Recovers by step {np.flatnonzero(~good)[-1] + 1}", "good")


def _at_a_stable_rate(fit: RunResult) -> RunSettings:
    """The trial is of the loss, so its rate must not be too large."""
    limit = fit.method.has_stable_limit and stable_limit(fit.objective)
    if not limit or fit.rate < limit:
        return fit.settings
    return replace(fit.settings, lr=max(float(f"{limit / 2:.1g}"), RATE.low))


@dataclass(frozen=True)
class StressTest:
    title: str
    recipe: Mapping[str, Any]
    #: Adam finds where a loss wants the line, whatever its scale. Descent shows a fading slope.
    optimizer: str
    measure: Callable[[Experiment, RunResult], Result]

    def settings(self, s: Settings, run: RunSettings) -> Settings:
        """With the loss of this run of `s` as run 1, and cross-entropy as run 2."""
        runs = []
        for loss in (RunSettings(run.loss, formula=run.formula, dials=run.dials), CE):
            methods = compatible_methods(s, loss)
            own = replace(loss, opt=self.optimizer if self.optimizer in methods else methods[0])
            runs.append(replace(own, lr=s.usual_rate(own)))
        usual = Settings(**self.recipe, runs=tuple(runs), view="pull", catalogue=s.catalogue)
        if not s.catalogue.methods[self.optimizer].has_stable_limit:
            return usual
        return replace(usual, runs=tuple(map(_at_a_stable_rate, Experiment(usual).fits)))

    def result(self, e: Experiment, fit: RunResult) -> Result:
        if fit.run.blew_up:
            return Result(fit.run.outcome.capitalize(), "bad")
        return self.measure(e, fit)


STRESS_TESTS = {
    "correct": StressTest("Correctly labelled outliers", FAR_CORRECT | NEUTRAL, "adam", _turn),
    "mislabelled": StressTest("Mislabelled outliers", FAR_MISLABELLED | NEUTRAL, "adam", _turn),
    "wrong": StressTest("A confidently wrong start", CONFIDENT_AND_WRONG, "gd", _recovery),
}
