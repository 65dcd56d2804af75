"""One score, three classifiers."""

from dataclasses import dataclass

import numpy as np
from scipy.special import expit

from logreg_core import CrossEntropy, Objective
from logreg_core.arrays import Vector
from logreg_core.metrics import error_rates
from logreg_ui.course.shared import (
    Note,
    Picture,
    along_x,
    first_feature_only,
    labelled_heights,
    scores_along,
)
from logreg_ui.experiment.runs import Experiment, Trial
from logreg_ui.experiment.samples import Sample
from logreg_ui.scene.marks import (
    Part,
    axis,
    column,
    dots,
    line,
    outline,
    padded,
    panel,
    rule,
    segments,
    text,
    tiled,
)
from logreg_ui.settings.fields import Choice, Number, Numbers, setting
from logreg_ui.settings.schema import RunSettings, Settings
from logreg_ui.style.words import figure, percent
from logreg_ui.views.plane import boundary, each_view, linear_model, plane, points, shade
from logreg_ui.views.stage import card, race, still

PARTS = {
    "plane": "Three classifiers in 2D",
    "line": "Three classifiers in 1D",
    "hand": "Set the weights by hand",
    "sheet": "The probability sheet",
    "sigmoid": "The sigmoid and the odds",
}


@dataclass(frozen=True)
class ScoreSettings(Settings):
    part: str = setting("plane", "Part", Choice(PARTS))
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


DEFAULTS = ScoreSettings(
    n=40,
    steps=100,
    runs=(RunSettings("perceptron", "perceptron"), RunSettings("ls", lr=0.05), RunSettings(lr=2.0)),
)

_SIGN: Note = (
    r"h(x)=\operatorname{sign}(s)",
    r"**The perceptron** keeps only the side of $s=\W^\top x$.",
)
_SCORE: Note = ("h(x)=s", "**Linear regression** takes the score itself, fitted to ±1.")
_SIGMOID: Note = (r"h(x)=\sigma(s)", "**Logistic regression** bends the score into a probability.")
_NOTE_FOR_LOSS = {"perceptron": _SIGN, "ls": _SCORE, "ce": _SIGMOID}
SHEET_NOTES: list[Note] = [
    (
        r"p(x)=\sigma(\W_1x_1+\W_2x_2+b)",
        "The sheet is one sigmoid, drawn out along the boundary. Drag to turn it.",
    ),
    (
        r"\text{steepest slope}=\|\W\|/4",
        "Longer weights make a steeper step. The dark line is the height ½.",
    ),
]


def _three_notes(e: Experiment) -> list[Note]:
    return [_NOTE_FOR_LOSS.get(fit.settings.loss, ("", f"**{fit.loss.name}**")) for fit in e.fits]


def in_the_plane(s: ScoreSettings, sample: Sample) -> Picture:
    e = Experiment(s, sample)
    columns = each_view(e)
    for each in columns:
        each["panels"][0]["legend"] = each["panels"][0]["legend"][:3]
    return Picture(race(e, "One score, three classifiers", columns), _three_notes(e), e)


def on_a_line(s: ScoreSettings, sample: Sample) -> Picture:
    e = Experiment(s, first_feature_only(sample))
    panels = [_output_along_x(e, fit) for fit in e.fits]
    return Picture(race(e, "One score, three classifiers", tiled(panels, 4)), _three_notes(e), e)


def _output_along_x(e: Experiment, fit: Trial) -> Part:
    across, x = along_x(e.sample)
    scores = scores_along(fit, x)
    if fit.link:
        title, outputs, ticks = "probability", fit.chance(scores), [[0, "0"], [0.5, "½"], [1, "1"]]
    elif fit.loss.smooth:
        title, outputs, ticks = "s", scores, [[-1, "−1"], [0, "0"], [1, "+1"]]
    else:
        title, outputs, ticks = "sign(s)", np.where(scores >= 0, 1, -1), [[-1, "−1"], [1, "+1"]]
    low = 0 if fit.link else -1
    layers = [labelled_heights(e.sample.data, low), line(x, outputs, fit.colour, width=4)]
    up = axis("", (low - 0.35 * (1 - low), 1 + 0.35 * (1 - low)), ticks=ticks)
    return panel(title, across, up, layers, titleColour=fit.colour)


def by_hand(s: ScoreSettings, sample: Sample) -> Picture:
    w, data, symbol = s.weights, sample.data, s.notation.w
    model, length = linear_model(w[None]), float(np.hypot(*w[:2]))
    layers = [
        shade(model, CrossEntropy()),
        points(data, faint=True),
        boundary(model, "run0", name="Here"),
    ]
    if length:
        foot, aside = -w[2] * w[:2] / length**2, 2.5 * np.array([-w[1], w[0]]) / length
        layers += [
            outline(np.array([0 * aside, aside]), "run2", width=1.5, dash=(4, 4)),
            outline(np.array([aside, aside + foot]), "run2", width=6),
            line([0, s.w[0]], [0, s.w[1]], "run1", width=4, arrow=True),
            text(
                s.w[0],
                s.w[1],
                symbol if s.times == 1 else f"{symbol} / {figure(s.times)}",
                "run1",
                size=22,
                dy=-16,
            ),
            dots(0, 0, size=5),
        ]
    handles = [{"key": "w", "at": list(s.w), "limit": 10}]
    left = plane(
        sample,
        s.notation.labels,
        "Drag the arrow",
        layers,
        handles=handles,
        probe=s.notation.labels,
    )
    summary = card(
        f"s = {figure(w[0])} x₁ + {figure(w[1])} x₂ + {figure(w[2])}".replace("+ −", "− "),
        f"‖{symbol}‖ = {figure(length)}"
        + (f"; the boundary is {figure(abs(w[2]) / length)} from the origin" if length else ""),
        "run0",
        loss=figure(Objective(data, CrossEntropy()).value(w)),
        accuracy=percent(1 - error_rates(data, w[None])[0]),
    )
    columns = [column(left, grow=1.15), column(_across_the_boundary(sample, w, length))]
    notes = [
        (r"\W^\top x+b=0", r"The boundary is a hyperplane, and the arrow $\W$ is its normal."),
        (r"\text{offset}=-b\,/\,\|\W\|", "The bias slides it from the origin (green bar)."),
        (
            r"p=\sigma(\|\W\|\cdot\text{distance})",
            "Scaling all the weights sharpens $p$ and keeps the line.",
        ),
    ]
    return Picture(
        still(s, "Every model is a plane and a steepness", columns, cards=[summary]), notes
    )


def _across_the_boundary(sample: Sample, w: Vector, length: float) -> Part:
    scores = sample.data.X @ w[:2] + w[2]
    if not length:
        level = [line([-1, 1], expit([w[2], w[2]]))]
        return panel("The same probability everywhere", axis("", (-1, 1)), axis("", (0, 1)), level)
    limits = padded(np.r_[scores / length, 0])
    distance = np.linspace(*limits, 201)
    seen = sample.data.with_features(np.c_[scores / length, expit(scores)])
    layers = [rule(x=0), line(distance, expit(length * distance), "run0"), points(seen)]
    return panel(
        "Probability of ▲",
        axis("distance from the boundary", limits),
        axis("", (-0.05, 1.05)),
        layers,
    )


def sigmoid(s: ScoreSettings, sample: Sample) -> Picture:
    x, here = np.linspace(-6.5, 6.5, 131), np.array([s.score, -s.score])
    p = expit(here)
    curve = [
        rule("limit 1", y=1),
        rule("limit 0", y=0) | {"below": True},
        line(x, expit(x), width=4),
        segments(np.array([[s.score, 0]]), np.array([[s.score, p[0]]]), "run1", width=6),
        segments(np.array([[-s.score, 1]]), np.array([[-s.score, p[1]]]), "run2", width=6),
        dots(here[0], p[0], "run1", size=9),
        dots(here[1], p[1], "run2", size=9),
        dots(0, 0.5, size=6),
        text(0, 0.5, "σ(0) = ½", align="right", dx=-12, dy=-8),
    ]
    inverse = [line(expit(x), x, width=4), dots(p[0], s.score, "run1", size=9)]
    columns = [
        column(
            panel(
                "The two bars are equal",
                axis("score s", (-6.5, 6.5)),
                axis("σ(s)", (-0.12, 1.12)),
                curve,
            ),
            grow=1.4,
        ),
        column(
            panel(
                "Log-odds undo the sigmoid",
                axis("probability p", (0, 1)),
                axis("log-odds", (-6.5, 6.5)),
                inverse,
            )
        ),
    ]
    cards = [
        card(
            name,
            f"s = {figure(score)}",
            colour,
            probability=f"{chance:.3f}",
            odds=figure(np.exp(score)),
        )
        for name, colour, score, chance in zip(
            ("At s", "At −s"), ("run1", "run2"), here + 0.0, p, strict=True
        )
    ]
    notes = [
        (r"\sigma(s)=1/(1+e^{-s})", "It rises from 0 to 1, and reaches neither."),
        (r"\sigma(-s)=1-\sigma(s)", "One class's chance is the other's, mirrored."),
        (r"p/(1-p)=e^{s}", "The score is the log of the odds: adding 1 multiplies them by $e$."),
    ]
    return Picture(still(s, "The sigmoid", columns, cards=cards), notes)


PICTURES = {"plane": in_the_plane, "line": on_a_line, "hand": by_hand, "sigmoid": sigmoid}
