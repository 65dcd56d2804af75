"""From a score to a prediction: by hand, and then by three classifiers."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from logreg_core import CrossEntropy, Objective
from logreg_core.metrics import error_rates
from logreg_core.numerics import special
from logreg_core.numerics.arrays import Vector
from logreg_ui.controls.common import Note
from logreg_ui.course.outline import part_names
from logreg_ui.course.shared import (
    Picture,
    along_x,
    first_feature_only,
    labelled_heights,
    scores_along,
)
from logreg_ui.course.students import StudentSettings, hours_and_passing, loss_to_beat
from logreg_ui.experiment.run_results import RunResult
from logreg_ui.experiment.runs import Experiment
from logreg_ui.experiment.samples import Sample
from logreg_ui.scene.coordinates import outline, padded, segments
from logreg_ui.scene.layout import Axis, Card, Column, Handle, LegendEntry, Panel, Scene, tiled
from logreg_ui.scene.marks import (
    Boundary,
    Dots,
    HeightMap,
    Label,
    Line,
    Mark,
    Rule,
)
from logreg_ui.settings.fields import Choice, Number, Numbers, setting
from logreg_ui.settings.schema import AUTO_CE, AUTO_LS, RunSettings
from logreg_ui.style.words import figure, percent
from logreg_ui.views.plane import data_panel, linear_model, plane, points, shade
from logreg_ui.views.stage import comparison

PARTS = part_names("score")


@dataclass(frozen=True)
class ScoreSettings(StudentSettings):
    part: str = setting("hours", "Part", Choice(PARTS))
    w: tuple[float, ...] = setting(
        (2.5, 1.5, -4.0), "Weights", Numbers(("w₁", "w₂", "bias"), Number(-10, 10, 0.25))
    )
    times: float = setting(
        1.0, "Multiply all three by", Number(0.1, 10, 0.1, (0.1, 0.2, 0.5, 1, 2, 5, 10))
    )
    score: float = setting(2.5, "Score s", Number(-6, 6, 0.1))

    @property
    def weights(self) -> Vector:
        return np.multiply(self.times, self.w)

    @property
    def has_random_points(self) -> bool:
        return self.part not in ("hours", "loss", "sigmoid")


DEFAULTS = ScoreSettings(
    n=40,
    start=(-0.5, 1.5, 0.5),
    steps=100,
    runs=(RunSettings("perceptron", "perceptron"), AUTO_LS, AUTO_CE),
)

_SIGN: Note = (
    r"h(x)=\operatorname{sign}(s)",
    r"**The perceptron** keeps only the side of $s=\W^\top x$.",
)
_SCORE: Note = ("h(x)=s", "**Linear regression** takes the score itself, fitted to ±1.")
_SIGMOID: Note = (r"h(x)=\sigma(s)", "**Logistic regression** bends the score into a probability.")
_NOTE_FOR_LOSS = {"perceptron": _SIGN, "ls": _SCORE, "ce": _SIGMOID}
_SURFACE_NOTES: list[Note] = [
    (
        r"p(x)=\sigma(\W_1x_1+\W_2x_2+b)",
        "The surface is one sigmoid, extended along the boundary.",
    ),
    (
        r"\text{steepest slope}=\|\W\|/4",
        "Longer weights make a steeper step.",
    ),
]


def _three_notes(e: Experiment) -> list[Note]:
    return [_NOTE_FOR_LOSS.get(fit.settings.loss, ("", f"**{fit.loss.name}**")) for fit in e.fits]


def in_the_plane(s: ScoreSettings, sample: Sample) -> Picture:
    e = Experiment(s, sample)
    panels = [replace(data_panel(e, fit, name_guides=False), title=fit.loss.name) for fit in e.fits]
    columns = tiled(panels, 4)
    return Picture(comparison(e, "One score, three classifiers", columns), _three_notes(e), e)


def on_a_line(s: ScoreSettings, sample: Sample) -> Picture:
    e = Experiment(s, first_feature_only(sample))
    panels = [_output_along_x(e, fit) for fit in e.fits]
    return Picture(
        comparison(e, "One score, three classifiers", tiled(panels, 4)), _three_notes(e), e
    )


def _output_along_x(e: Experiment, fit: RunResult) -> Panel:
    across, x = along_x(e.sample)
    scores = scores_along(fit, x)
    if fit.link:
        output, heights, ticks = "probability", fit.chance(scores), [(0, "0"), (0.5, "½"), (1, "1")]
    elif fit.loss.smooth:
        output, heights, ticks = "s", scores, [(-1, "−1"), (0, "0"), (1, "+1")]
    else:
        output, heights, ticks = "sign(s)", np.where(scores >= 0, 1, -1), [(-1, "−1"), (1, "+1")]
    low = 0 if fit.link else -1
    marks: list[Mark] = [
        labelled_heights(e.sample.data, low),
        Line(x, heights, fit.colour, width=4),
    ]
    up = Axis(output, (low - 0.35 * (1 - low), 1 + 0.35 * (1 - low)), ticks=ticks)
    return Panel(fit.loss.name, across, up, marks, title_colour=fit.colour)


def by_hand(s: ScoreSettings, sample: Sample) -> Picture:
    w, data, symbol = s.weights, sample.data, s.notation.w
    model, length = linear_model(w[None]), float(np.hypot(*w[:2]))
    marks: list[Mark] = [
        shade(model, CrossEntropy()),
        points(data, faint=True),
        Boundary(model, "run0", name="Here"),
    ]
    if length:
        foot, aside = -w[2] * w[:2] / length**2, 2.5 * np.array([-w[1], w[0]]) / length
        marks += [
            Line(*outline(np.array([0 * aside, aside])), "run2", width=1.5, dash=(4, 4)),
            Line(*outline(np.array([aside, aside + foot])), "run2", width=6),
            Line([0, s.w[0]], [0, s.w[1]], "run1", width=4, arrow=True),
            Label(
                s.w[0],
                s.w[1],
                symbol if s.times == 1 else f"{symbol} / {figure(s.times)}",
                "run1",
                size=22,
                dy=-16,
            ),
            Dots(0, 0, size=5),
        ]
    handles = [Handle("w", s.w, 10)]
    left = plane(sample, s.notation.labels, "Drag the arrow", marks, handles=handles, probe=True)
    summary = Card(
        f"s = {figure(w[0])} x₁ + {figure(w[1])} x₂ + {figure(w[2])}".replace("+ −", "− "),
        f"‖{symbol}‖ = {figure(length)}"
        + (f"; the boundary is {figure(abs(w[2]) / length)} from the origin" if length else ""),
        "run0",
        figures=[
            ("loss", figure(Objective(data, CrossEntropy()).value(w))),
            ("accuracy", percent(1 - error_rates(data, w[None])[0])),
        ],
    )
    columns = [Column([left], grow=1.15), Column([_across_the_boundary(sample, w, length)])]
    notes = [
        (r"\W^\top x+b=0", r"The weights $\W$ point straight across this **decision boundary**."),
        (r"\text{offset}=-b\,/\,\|\W\|", "The **bias** $b$ slides it from the origin (green bar)."),
        (
            r"p=\sigma(\|\W\|\cdot\text{distance})",
            "Scaling up the weights and the bias together sharpens $p$ and keeps the line.",
        ),
    ]
    return Picture(Scene("Two features, one line", columns, cards=[summary]), notes)


def _across_the_boundary(sample: Sample, w: Vector, length: float) -> Panel:
    scores = sample.data.X @ w[:2] + w[2]
    if not length:
        level = [Line([-1, 1], special.sigmoid(np.full(2, w[2])))]
        return Panel("The same probability everywhere", Axis("", (-1, 1)), Axis("", (0, 1)), level)
    limits = padded(np.r_[scores / length, 0])
    distance = np.linspace(*limits, 201)
    seen = sample.data.with_features(np.c_[scores / length, special.sigmoid(scores)])
    marks: list[Mark] = [
        Rule("x", 0),
        Line(distance, special.sigmoid(length * distance), "run0"),
        points(seen),
    ]
    return Panel(
        "Probability of ▲",
        Axis("distance from the boundary", limits),
        Axis("", (-0.05, 1.05)),
        marks,
    )


def surface(s: ScoreSettings, sample: Sample) -> Picture:
    w, data = s.weights, sample.data
    across, along = (padded(values) for values in data.X.T)
    x, y = np.linspace(*across, 61), np.linspace(*along, 61)
    p = special.sigmoid(w[0] * x + w[1] * y[:, None] + w[2])
    seen = points(data)
    marks: list[Mark] = [HeightMap(p, across, along)]
    for c in (0, 1):
        u, v = (np.asarray(each)[np.asarray(seen.labels) == c] for each in (seen.x, seen.y))
        marks.append(Dots(u, v, f"class{c}", z=np.full(len(u), c), shape=c))
    key = [LegendEntry("each point is at the height of its label: 1 for ▲, 0 for ●", "soft")]
    panel = Panel(
        "Probability of ▲", Axis("x₁", across), Axis("x₂", along), marks, legend=key, look="solid"
    )
    return Picture(Scene(PARTS["sheet"], [Column([panel])]), _SURFACE_NOTES)


def sigmoid(s: ScoreSettings, sample: Sample) -> Picture:
    x, here = np.linspace(-6.5, 6.5, 131), np.array([s.score, -s.score])
    p = special.sigmoid(here)
    curve: list[Mark] = [
        Rule("y", 1, "limit 1"),
        Rule("y", 0, "limit 0", below=True),
        Line(x, special.sigmoid(x), width=4),
        Line(*segments(np.array([[s.score, 0]]), np.array([[s.score, p[0]]])), "run1", width=6),
        Line(*segments(np.array([[-s.score, 1]]), np.array([[-s.score, p[1]]])), "run2", width=6),
        Dots(here[0], p[0], "run1", size=9),
        Dots(here[1], p[1], "run2", size=9),
        Dots(0, 0.5, size=6),
        Label(0, 0.5, "σ(0) = ½", align="right", dx=-12, dy=-8),
    ]
    inverse: list[Mark] = [
        Line(special.sigmoid(x), x, width=4),
        Dots(p[0], s.score, "run1", size=9),
    ]
    columns = [
        Column(
            [
                Panel(
                    "The two bars are equal",
                    Axis("score s", (-6.5, 6.5)),
                    Axis("σ(s)", (-0.12, 1.12)),
                    curve,
                )
            ],
            grow=1.4,
        ),
        Column(
            [
                Panel(
                    "Log-odds undo the sigmoid",
                    Axis("probability p", (0, 1)),
                    Axis("log-odds", (-6.5, 6.5)),
                    inverse,
                )
            ]
        ),
    ]
    cards = [
        Card(
            name,
            f"s = {figure(score)}",
            colour,
            figures=[("probability", f"{chance:.3f}"), ("odds", figure(np.exp(score)))],
        )
        for name, colour, score, chance in zip(
            ("At s", "At −s"), ("run1", "run2"), here + 0.0, p, strict=True
        )
    ]
    notes = [
        (r"\sigma(s)=1/(1+e^{-s})", "It rises from 0 to 1, and reaches neither."),
        (r"\sigma(-s)=1-\sigma(s)", "One class's probability is the other's, mirrored."),
        (r"p/(1-p)=e^{s}", "The score is the log of the odds: adding 1 multiplies them by $e$."),
    ]
    return Picture(Scene("The sigmoid", columns, cards=cards), notes)


PICTURES: dict[str, Callable[[ScoreSettings, Sample], Picture]] = {
    "hours": lambda s, _: hours_and_passing(s),
    "loss": lambda s, _: loss_to_beat(s),
    "sigmoid": sigmoid,
    "hand": by_hand,
    "sheet": surface,
    "line": on_a_line,
    "plane": in_the_plane,
}
