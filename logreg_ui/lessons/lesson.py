"""What a lesson is: settings, a question, words, and a claim that is a function of the runs."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import product
from typing import Any, Literal, NamedTuple

from logreg_core import DataError
from logreg_core.errors import CancelledError
from logreg_ui.experiment import budget
from logreg_ui.experiment.runs import Experiment
from logreg_ui.experiment.samples import draw_sample
from logreg_ui.lessons.pictures import before_training
from logreg_ui.lessons.thumbnails import scatter
from logreg_ui.scene import Scene
from logreg_ui.scene.canvas import Canvas
from logreg_ui.settings.changes import changed, flatten
from logreg_ui.settings.fields import Choice, Number, setting
from logreg_ui.settings.schema import Settings, common_values
from logreg_ui.verdicts import Cure
from logreg_ui.views.stage import stage

STAGES = {"ask": "Predict", "play": "Watch", "explain": "Explain", "cure": "Fix"}
CAUSES = {"loss": "The loss", "optimizer": "The optimizer", "data": "The data"}
REPEATS = 100


@dataclass(frozen=True)
class LessonSettings(Settings):
    stage: str = setting("ask", "Stage", Choice(STAGES))
    guess: int = setting(0, "Prediction", Number(0, 3))
    is_lesson = True


class Finding(NamedTuple):
    holds: bool
    #: What was measured, in words that are true whether or not the claim holds.
    figures: str


@dataclass(frozen=True)
class Lever:
    """What one of a lesson's sliders moves: a setting, by its name in links, or `APART`.

    Of a setting with several numbers it moves the one at `index`; or else their length.
    """

    key: str
    label: str = ""
    stops: Sequence[float] = ()
    index: int | None = None

    @property
    def keys(self) -> tuple[str, ...]:
        return ("pos", "neg") if self == APART else (self.key,)


#: The distance between the clusters.
APART = Lever("apart")


def evenly(low: float, high: float, step: float) -> list[float]:
    """Stops for a lever."""
    return [round(low + i * step, 9) for i in range(round((high - low) / step) + 1)]


@dataclass(frozen=True, kw_only=True)
class Lesson:
    number: int
    cause: Literal["loss", "optimizer", "data"] = "data"
    #: The title, the question and the card must not give the answer away.
    title: str
    question: str
    #: For its card: the question in brief, a picture, and any words to write across that.
    teaser: str = ""
    thumbnail: Callable[[Experiment], Canvas] = scatter
    emblem: str = ""
    choices: tuple[str, ...]
    #: Counted from 1.
    answer: int
    settings: Settings
    #: Up to three. The first makes the effect come and go.
    levers: tuple[Lever, ...] = (APART,)
    claim: str
    measure: Callable[[Experiment], Finding]
    #: The mechanism, which is true whatever the settings. See `Notation.formula` for the symbols.
    why: str
    formula: str
    #: The chapter's page and the label of the equation that explains it.
    equation: tuple[str, str] | None = None
    #: Changes that remove the effect, and a sentence for when one has.
    cures: tuple[Cure, ...]
    cured: str
    #: Other changes under which the claim holds.
    variations: tuple[Cure, ...] = ()
    #: The seconds that `measure` takes for any fits of its own. See `budget`.
    measuring: Callable[[Settings], float] = lambda _: 0.0
    #: The step at which the cause shows best, if that is not the last.
    telling_step: int | None = None
    #: The scene beside the question, and the one that plays.
    posing: Callable[[Experiment, str], Scene] = before_training
    picture: Callable[[Experiment, str, bool], Scene] = stage

    @property
    def opening(self) -> LessonSettings:
        return LessonSettings(**common_values(self.settings))

    def lever_values(self, settings: Settings) -> dict[str, Any]:
        """The values that the levers move."""
        values = flatten(settings)
        return {key: values[key] for lever in self.levers for key in lever.keys if key in values}

    def is_cured(self, settings: Settings) -> bool:
        values = flatten(settings).items()
        return self.applies_to(settings) and any(c.changes.items() <= values for c in self.cures)

    def applies_to(self, settings: Settings) -> bool:
        """Whether these are still the lesson's runs, on its kind of problem."""
        unchanged = [Cure("", {})]
        pairs = product([*unchanged, *self.variations], [*unchanged, *self.cures])
        forms = (changed(self.settings, a.changes | b.changes) for a, b in pairs)
        return _cast(settings) in map(_cast, forms)

    def find(self, e: Experiment) -> Finding:
        if not self.applies_to(e.settings):
            return Finding(False, "These are not this lesson's losses, optimizers or kind of data.")
        return self.measure(e)

    def repeat(self, settings: Settings, seeds: range) -> Iterator[bool]:
        """Whether the claim holds on each seed. Too much work is refused before any is done."""
        training = Experiment(settings).training_seconds(settings.steps)
        seconds = len(seeds) * (training * (2 if settings.far else 1) + self.measuring(settings))
        if seconds > budget.MAX_SECONDS:
            raise budget.refusal(seconds, f"{len(seeds)} seeds", "Use fewer points or steps.")
        budget.expect(seconds)
        return (self._holds(replace(settings, seed=seed)) for seed in seeds)

    def _holds(self, settings: Settings) -> bool:
        try:
            return self.find(Experiment(settings, draw_sample(settings))).holds
        except CancelledError:
            raise
        except DataError:
            return False


def _cast(s: Settings) -> tuple[object, ...]:
    return s.shape, s.classes, s.model, s.own, [(s.loss_of(run), run.opt) for run in s.runs]
