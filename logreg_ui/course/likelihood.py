"""Where losses come from: a model of the noise, and the likelihood that it gives a fit."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from logreg_core import CrossEntropy, LeastSquares, Newton, Objective, train
from logreg_core.formulas.tokens import LONGEST
from logreg_core.numerics.arrays import Array, Vector
from logreg_core.numerics.special import log_sigmoid, sigmoid
from logreg_ui.controls.common import Note
from logreg_ui.course.outline import part_names
from logreg_ui.course.shared import (
    Picture,
    along_x,
    class_bars,
    first_feature_only,
    labelled_heights,
    scores_along,
)
from logreg_ui.course.six_points import SixPointSettings
from logreg_ui.course.terms_figure import term_by_term
from logreg_ui.course.typed_derivative import typed_derivative
from logreg_ui.experiment.runs import Experiment
from logreg_ui.experiment.samples import Sample
from logreg_ui.scene.coordinates import padded
from logreg_ui.scene.layout import Axis, Card, Column, LegendEntry, Panel, Scene
from logreg_ui.scene.marks import (
    Line,
    Mark,
)
from logreg_ui.settings.fields import Choice, FreeText, Number, setting
from logreg_ui.settings.schema import AUTO_CE, RunSettings
from logreg_ui.style.words import figure, raised
from logreg_ui.views.curves import gap_view
from logreg_ui.views.plane import points
from logreg_ui.views.stage import comparison

PARTS = part_names("likelihood")
DERIVATIONS: dict[str, list[Note]] = {
    "gaussian": [
        (
            r"\Y=s+\varepsilon,\quad\varepsilon\sim N(0,1)",
            "Suppose a label is its score plus noise.",
        ),
        (
            r"p(y\mid x)=\tfrac1{\sqrt{2\pi}}\,e^{-(\Y-s)^2/2}",
            "Each point's likelihood is the Gaussian density there.",
        ),
        (
            r"\textstyle\mathcal L=\prod_i p(y_i\mid x_i)",
            "The likelihood of independent observations is a product.",
        ),
        (
            r"-\log\mathcal L=\tfrac12\textstyle\sum(\Y-s)^2+c",
            "The negative log-likelihood is **least squares**.",
        ),
    ],
    "bernoulli": [
        (
            r"P(\blacktriangle\mid x)=p=\sigma(s)",
            "Suppose a label is a Bernoulli variable, like a coin flip.",
        ),
        (
            r"P(y\mid x)=\sigma(ys) || P(y\mid x)=p^{y}(1-p)^{1-y}",
            "Each point's likelihood is its label's probability.",
        ),
        (
            r"\textstyle\mathcal L=\prod_i P(y_i\mid x_i)",
            "The likelihood of independent observations is a product.",
        ),
        (
            r"-\log\mathcal L=\textstyle\sum\log(1+e^{-ys})"
            r" || -\textstyle\sum[\,y\log p+(1-y)\log(1-p)]",
            "The negative log-likelihood is **cross-entropy**.",
        ),
    ],
}
MAX_BELLS = 30


@dataclass(frozen=True)
class LikelihoodSettings(SixPointSettings):
    part: str = setting("bernoulli", "Part", Choice(PARTS))
    slope: float = setting(0.8, "Slope", Number(-10, 10, 0.01))
    bias: float = setting(0.3, "Bias", Number(-10, 10, 0.01))
    line: int = setting(1, "Line of the derivation", Number(1, 4))
    derivative: str = setting("y - p", "Your derivative", FreeText(10 * LONGEST))
    ylabels: str = setting("01", "In the formula, y is", Choice({"01": "0 or 1", "pm": "−1 or +1"}))

    @property
    def has_random_points(self) -> bool:
        return self.part not in ("gradient", "derivative")


DEFAULTS = LikelihoodSettings(
    n=6,
    seed=3,
    start=(1.0, 0.0, 0.0),
    steps=100,
    logy=True,
    runs=(AUTO_CE, *(RunSettings(link, lr=0.4, auto=True) for link in ("probit", "cloglog"))),
)


def best_fit(s: LikelihoodSettings, sample: Sample) -> dict[str, float]:
    """The likeliest slope and bias; or as far towards them as the sliders go."""
    loss = CrossEntropy() if s.part == "bernoulli" else LeastSquares()
    w = train(Objective(first_feature_only(sample).data, loss), Newton(), 25).weights[-1]
    w = w / max(1, np.abs(w).max() / 10)
    return {"slope": round(float(w[0]), 2), "bias": round(float(w[2]), 2)}


def _log_bell(residual: Array) -> Array:
    logs: Array = -(residual**2) / 2 - np.log(2 * np.pi) / 2
    return logs


def gaussian(s: LikelihoodSettings, sample: Sample) -> Picture:
    data, (across, x) = sample.data, along_x(sample)
    at, y = data.X[:, 0], data.targets[:, 0]
    scores, reach = s.slope * at + s.bias, np.ptp(x) / 6
    logs, offsets = _log_bell(y - scores), np.linspace(-3, 3, 41)
    bells = [
        Line(a + reach * np.exp(_log_bell(offsets)), score + offsets, "rule", width=1.2)
        for a, score in list(zip(at, scores, strict=True))[:: 1 + data.n // MAX_BELLS]
    ]
    heights = class_bars(data, np.c_[at, y], np.c_[at + reach * np.exp(logs), y])
    marks: list[Mark] = [
        *bells,
        Line(x, s.slope * x + s.bias, "run1", width=4),
        *heights,
        labelled_heights(data, -1),
    ]
    fit = Panel(
        "A Gaussian round the line, at each point", across, Axis("label as ±1", (-2.5, 2.5)), marks
    )
    losses = f"Mean squared error {figure(((y - scores) ** 2).mean())}"
    return _with_likelihoods(s, sample, fit, logs, "run1", losses)


def bernoulli(s: LikelihoodSettings, sample: Sample) -> Picture:
    data, (across, x) = sample.data, along_x(sample)
    at, y, t = data.X[:, 0], data.targets[:, 0], data.index
    scores = s.slope * at + s.bias
    on_curve, labels = np.c_[at, sigmoid(scores)], np.c_[at, t]
    marks: list[Mark] = [
        *class_bars(data, on_curve, labels),
        Line(x, sigmoid(s.slope * x + s.bias), "run0", width=4),
        labelled_heights(data),
    ]
    fit = Panel(
        "A label's probability is 1 minus its bar",
        across,
        Axis("P(▲)", (-0.08, 1.08)),
        marks,
    )
    signed = -log_sigmoid(y * scores).mean()
    zero_one = -(t * log_sigmoid(scores) + (1 - t) * log_sigmoid(-scores)).mean()
    forms = f"Mean loss {figure(signed, 4)} in the ±1 form, {figure(zero_one, 4)} in the 0/1 form"
    return _with_likelihoods(s, sample, fit, log_sigmoid(y * scores), "run0", forms)


def _with_likelihoods(
    s: LikelihoodSettings,
    sample: Sample,
    fit: Panel,
    logs: Vector,
    colour: str,
    losses: str,
) -> Picture:
    at, likelihoods = sample.data.X[:, 0], np.exp(logs)
    bars = class_bars(sample.data, np.c_[at, 0 * at], np.c_[at, likelihoods])
    tips = points(sample.data.with_features(np.c_[at, likelihoods]))
    top = 0.44 if s.part == "gaussian" else 1.08
    each = Panel("Each point's likelihood", fit.x, Axis("likelihood", (0, top)), [*bars, tips])
    above = replace(fit, x=replace(fit.x, bare=True))
    power, digits = divmod(logs.sum() / np.log(10), 1)  # the product itself may underflow
    product = f"{10**digits:.1f}×10{raised(int(power))}"
    figures = [("product", product), ("−log", figure(-logs.sum()))]
    scene = Scene(
        PARTS[s.part],
        [Column([above, each])],
        cards=[Card("This fit", losses, colour, figures=figures)],
    )
    return Picture(scene, DERIVATIONS[s.part])


def residuals(s: LikelihoodSettings, sample: Sample) -> Picture:
    """On the held-out set, which is large enough to show a shape."""
    data = first_feature_only(sample).held_out
    assert data is not None
    objective = Objective(data, LeastSquares())
    misses = (objective.y - objective.scores(train(objective, Newton(), 1).weights[-1]))[:, 0]
    limits, spread = padded(np.r_[misses, -misses]), misses.std()
    some = data.with_features(np.c_[data.X[:, 0], misses]).take(np.arange(0, data.n, 5))
    left = Panel(
        "Two values at each x: not Gaussian",
        Axis("x", padded(data.X[:, 0])),
        Axis("residual", limits),
        [points(some)],
    )
    near = np.argsort(np.abs(data.targets[:, 0] - misses), kind="stable")[: data.n // 5]
    density, edges = np.histogram(misses[near], 40, limits, density=True)
    r = np.linspace(*limits, 121)
    marks: list[Mark] = [
        Line(np.repeat(edges, 2), np.r_[0, np.repeat(density, 2), 0], "run2", width=1.5, fill=0.35),
        Line(r, np.exp(_log_bell(r / spread)) / spread, "run1", width=4),
    ]
    key = [
        LegendEntry("observed", "run2", ()),
        LegendEntry("Gaussian noise", "run1", ()),
    ]
    up = Axis("density", (0, 1.1 * max(density.max(), 0.4 / spread)))
    right = Panel("Residuals near the boundary", Axis("residual", limits), up, marks, legend=key)
    notes = [
        (
            r"\Y-s\in\{-1-s,\ \ 1-s\}",
            f"Residuals of the least-squares line on {data.n:,} test points. A label has two "
            "values, so at any $x$ its residual has two.",
        ),
        (
            r"\operatorname{Var}(\Y\mid x)=4p(1-p)",
            "Their variance is not constant either: it is greatest at the boundary.",
        ),
    ]
    return Picture(Scene(PARTS["residuals"], [Column([left]), Column([right])]), notes)


def links(s: LikelihoodSettings, sample: Sample) -> Picture:
    e = Experiment(s, first_feature_only(sample))
    across, x = along_x(sample)
    curves = [
        Line(x, fit.chance(scores_along(fit, x)), fit.colour, dash=fit.dash, width=4)
        for fit in e.fits
    ]
    left = Panel(
        "Probability of ▲",
        across,
        Axis("", (-0.08, 1.08)),
        [labelled_heights(sample.data), *curves],
    )
    notes = [
        (
            r"P(y)=\exp\!\big(\T\,\eta-\log(1+e^{\eta})\big)",
            r"Bernoulli is an exponential family, with natural parameter $\eta=\log\frac p{1-p}$.",
        ),
        (r"\eta=s", "The **logit** makes that the score, so it is the canonical link."),
        (
            r"p=\Phi(s),\quad p=1-e^{-e^{s}}",
            "**Probit** and **cloglog** are other links. Cloglog is asymmetric.",
        ),
    ]
    return Picture(
        comparison(e, "Three links, one likelihood", [Column([left], grow=1.2), *gap_view(e)]),
        notes,
        e,
    )


PICTURES: dict[str, Callable[[LikelihoodSettings, Sample], Picture]] = {
    "gaussian": gaussian,
    "bernoulli": bernoulli,
    "residuals": residuals,
    "links": links,
    "gradient": lambda s, _: term_by_term(s, PARTS["gradient"]),
    "derivative": lambda s, _: typed_derivative(
        s.derivative, s.ylabels, PARTS["derivative"], s.shows("runs")
    ),
}
