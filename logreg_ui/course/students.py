"""A made-up class of students, and an S-curve to fit to them by hand."""

from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from logreg_core import CrossEntropy, Dataset, Objective, optimum
from logreg_core.numerics.arrays import Array, Vector
from logreg_core.numerics.special import log_sigmoid, sigmoid
from logreg_ui.course.shared import Picture, class_bars, labelled_heights
from logreg_ui.scene.layout import Axis, Card, Column, Handle, LegendEntry, Panel, Scene
from logreg_ui.scene.marks import Dots, Line, Mark, Rule
from logreg_ui.settings.fields import Number, Numbers, setting
from logreg_ui.settings.schema import Settings
from logreg_ui.views.plane import points

HOURS = np.array([0.5, 1, 1.5, 2, 2.5, 3, 3.5, 4, 4.5, 5, 5.5, 6, 6.5, 7, 8, 9])
PASSED = np.array([0, 0, 0, 0, 1, 0, 0, 1, 0, 1, 1, 0, 1, 1, 1, 1])
STUDENTS = Dataset(HOURS[:, None], PASSED)

MIDDLE, STEEPNESS = Number(1, 9, 0.05), Number(0.1, 4, 0.02)
_HANDLE = Numbers(("hours", "chance"), Number(-10, 10, 0.01))
_ACROSS = Axis("hours studied", (0, 10))
#: A loss this close to the lowest is nearly it.
NEAR = 0.01


class SCurve(NamedTuple):
    """It is at ½ after `middle` hours, and each hour adds `steepness` to its score."""

    middle: float
    steepness: float

    @classmethod
    def through(cls, a: tuple[float, ...], b: tuple[float, ...]) -> "SCurve":
        """Through two points of (hours, chance), as nearly as the sliders' ranges allow."""
        hours, chances = np.array([a, b]).T
        chances = np.clip(chances, 0.01, 0.99)
        scores = np.log(chances / (1 - chances))
        slope = (scores[1] - scores[0]) / (hours[1] - hours[0] or 1e-9)
        steepness = np.clip(slope, STEEPNESS.low, STEEPNESS.high)
        middle = np.clip(hours.mean() - scores.mean() / steepness, MIDDLE.low, MIDDLE.high)
        return cls(round(float(middle), 2), round(float(steepness), 2))

    def scores(self, hours: Array) -> Array:
        return self.steepness * (hours - self.middle)

    def point(self, hours: float) -> tuple[float, float]:
        return hours, round(float(sigmoid(self.scores(np.array(hours)))), 6)

    @property
    def handles(self) -> dict[str, tuple[float, float]]:
        """The settings for this curve: near its 20% and 80% points, and inside the picture."""
        hours = np.clip(self.middle + np.array([-1.4, 1.4]) / self.steepness, 0.3, 9.7).round(2)
        return {"lower": self.point(float(hours[0])), "upper": self.point(float(hours[1]))}

    @property
    def costs(self) -> Vector:
        return -log_sigmoid((2 * PASSED - 1) * self.scores(HOURS))

    @property
    def wrong(self) -> NDArray[np.bool_]:
        mistaken: NDArray[np.bool_] = (self.scores(HOURS) >= 0) != PASSED
        return mistaken


_OPENING = SCurve(7.25, 1.0).handles


@dataclass(frozen=True)
class StudentSettings(Settings):
    lower: tuple[float, ...] = setting(_OPENING["lower"], "The curve's lower handle", _HANDLE)
    upper: tuple[float, ...] = setting(_OPENING["upper"], "The curve's upper handle", _HANDLE)

    @property
    def curve(self) -> SCurve:
        return SCurve.through(self.lower, self.upper)


@cache
def best_curve() -> SCurve:
    weight, bias = optimum(Objective(STUDENTS, CrossEntropy()))
    return SCurve(float(-bias / weight), float(weight))


def fewest_wrong() -> int:
    """Only the middle decides who is wrong, so each gap between students is tried."""
    return min(int(SCurve(hours - 0.1, 1).wrong.sum()) for hours in HOURS)


def _curve_panel(s: StudentSettings, title: str, behind: list[Mark], *key: LegendEntry) -> Panel:
    curve, x = s.curve, np.linspace(*_ACROSS.range, 201)
    marks = [*behind, Line(x, sigmoid(curve.scores(x)), width=4), labelled_heights(STUDENTS)]
    movable = {"lower": s.lower, "upper": s.upper} if s.shows("runs") else {}
    return Panel(
        title,
        _ACROSS,
        Axis("probability of passing", (-0.1, 1.1), ticks=[(0, "0%"), (0.5, "50%"), (1, "100%")]),
        marks,
        legend=[LegendEntry("▲ passed", "class1"), LegendEntry("● failed", "class0"), *key],
        handles=[
            Handle(name, curve.point(float(np.clip(at[0], *_ACROSS.range))), 10, "run1")
            for name, at in movable.items()
        ],
    )


def hours_and_passing(s: StudentSettings) -> Picture:
    curve = s.curve
    wrong, fewest = curve.wrong, fewest_wrong()
    marks: list[Mark] = [
        Rule("x", curve.middle),
        Dots(HOURS[wrong], PASSED[wrong], size=12, hollow=True),
    ]
    panel = _curve_panel(s, f"{STUDENTS.n} students", marks, LegendEntry("◯ wrong", "ink"))
    done = wrong.sum() == fewest
    card = Card(
        f"It predicts a pass from {curve.middle:g} hour{'s' * (curve.middle != 1)}",
        "No sigmoid gets fewer wrong." if done else f"A sigmoid can get as few as {fewest} wrong.",
        "good" if done else "run0",
        figures=[("wrong", f"{wrong.sum()} of {STUDENTS.n}")],
    )
    notes = [
        (
            rf"s={curve.steepness:g}\times(\text{{hours}}-{curve.middle:g})",
            "Each student gets a **score**. The steepness is its **weight**.",
        ),
        (
            r"\text{probability}=1/(1+e^{-s})",
            "This S-shaped curve, the sigmoid of a score, is **logistic regression**.",
        ),
    ]
    return Picture(Scene("Will this student pass?", [Column([panel])], cards=[card]), notes)


def _standing(loss: float, lowest: float) -> tuple[str, str]:
    """A sentence and its colour."""
    if f"{loss:.3f}" == f"{lowest:.3f}":
        return "Matched, to three decimals. No sigmoid can beat it.", "good"
    gap = f"{round(loss, 3) - round(lowest, 3):.3f} above the lowest."
    return (f"Nearly there: {gap}" if loss - lowest < NEAR else gap), "run0"


def loss_to_beat(s: StudentSettings) -> Picture:
    costs, lowest = s.curve.costs, float(best_curve().costs.mean())
    loss, chances = float(costs.mean()), sigmoid(s.curve.scores(HOURS))
    misses = class_bars(STUDENTS, np.c_[HOURS, chances], np.c_[HOURS, PASSED])
    tips = np.c_[HOURS, costs]
    marks: list[Mark] = [
        *class_bars(STUDENTS, tips * [1, 0], tips),
        points(STUDENTS.with_features(tips)),
        Line(_ACROSS.range, [lowest] * 2, "good", width=2.5, dash=(6, 5)),
        Line(_ACROSS.range, [loss] * 2, width=2.5),
    ]
    key = [LegendEntry("your loss", "ink", ()), LegendEntry("lowest", "good", (6, 5))]
    up = Axis("cost", (0, 5 * np.ceil(costs.max() / 4.9)))
    columns = [
        Column([_curve_panel(s, "Each miss", [*misses])]),
        Column([Panel("Each student's loss", _ACROSS, up, marks, legend=key)]),
    ]
    figures = [("your loss", f"{loss:.3f}"), ("lowest possible", f"{lowest:.3f}")]
    card = Card("Your curve", *_standing(loss, lowest), figures=figures)
    notes = [
        (
            r"\ell=-\log(\text{probability of the result})",
            "A probability of 90% has a loss of 0.11, and one of 10% a loss of 2.3.",
        ),
        (
            r"L=\text{the mean of }\ell",
            "It is called **cross-entropy**, or log loss. Training lowers it.",
        ),
    ]
    return Picture(Scene("Minimising the loss", columns, cards=[card]), notes)
