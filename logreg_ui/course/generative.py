"""Discriminative or generative: model the boundary, or model the classes."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from logreg_core import DataError
from logreg_core.generative import Gaussians
from logreg_core.numerics.arrays import with_ones
from logreg_ui.controls.common import Note
from logreg_ui.course.outline import part_names
from logreg_ui.course.shared import Picture
from logreg_ui.experiment.comparison import CLASSIFIERS
from logreg_ui.experiment.runs import Experiment
from logreg_ui.experiment.samples import Sample
from logreg_ui.scene.coordinates import CIRCLE, outline
from logreg_ui.scene.layout import Axis, Card, Column, Handle, Panel, Scene
from logreg_ui.scene.marks import (
    Boundary,
    Dots,
    Label,
    Line,
    Mark,
)
from logreg_ui.scene.models import Model
from logreg_ui.settings.fields import Choice, Flag, Number, Numbers, setting
from logreg_ui.settings.schema import RunSettings, Settings
from logreg_ui.style.theme import MARKERS
from logreg_ui.style.words import counted, figure, percent
from logreg_ui.views.learning import bayes_error, learning_panel
from logreg_ui.views.plane import (
    bayes_boundary,
    gaussian_model,
    linear_model,
    plane,
    points,
    shade,
)
from logreg_ui.views.stage import stage

PARTS = part_names("generative")
_SOUND: dict[str, Any] = {
    "pos": Settings.pos,
    "neg": Settings.neg,
    "ratio": 1.0,
    "corr": 0.0,
    "far": 0,
    "balance": 0.5,
    "fartest": True,
}
DISTRIBUTIONS = {
    "All the assumptions hold": _SOUND,
    # With the centres on a diagonal, an axis of the ellipses, naive Bayes would be right by luck.
    "Correlated features": _SOUND | {"corr": -0.8, "pos": (1.0, 0.0), "neg": (-1.0, 0.0)},
    "Unequal variances": _SOUND | {"ratio": 2.5},
    "Outliers: not Gaussian": _SOUND | {"far": 10},
}


@dataclass(frozen=True)
class GenerativeSettings(Settings):
    part: str = setting("fits", "Part", Choice(PARTS))
    rival: str = setting(
        "qda", "Classifier", Choice({key: r.name for key, r in CLASSIFIERS.items()})
    )
    ownprior: bool = setting(
        False, "Set the prior by hand", Flag(), "Otherwise it is the share of ▲ in the sample."
    )
    prior: float = setting(0.5, "Prior P(▲)", Number(0.01, 0.99, 0.01))
    point: tuple[float, ...] = setting(
        (0.5, 0.0), "The point", Numbers(("x₁", "x₂"), Number(-5000, 5000, 0.25))
    )

    @property
    def trains_many_models(self) -> bool:
        return self.part == "curves"


DEFAULTS = GenerativeSettings(
    n=40,
    start=(-0.5, 1.5, 0.5),
    l2=0.01,
    fartest=True,
    bayes=True,
    runs=(RunSettings(), RunSettings("hinge", lr=0.2)),
)

_ABOUT: dict[str, Note] = {
    "lr": (
        r"P(y\mid x)=\sigma(\Y s)",
        "**Logistic regression** models the label given $x$, and nothing about $x$.",
    ),
    "svm": (
        r"\textstyle\frac1n\sum\max(0,1-\Y s)+\frac\lambda2\|\W\|^2",
        "**The SVM** is set by the ringed points alone: those on the margin, inside it or "
        "misclassified.",
    ),
    "nb": (
        r"p(x\mid y)=p(x_1\mid y)\,p(x_2\mid y)",
        "**Naive Bayes** takes the features as independent within each class, so its ellipses "
        "cannot tilt.",
    ),
    "lda": (
        r"p(x\mid y)=N(\mu_y,\Sigma)",
        "**LDA** gives both classes one shape, so its boundary is straight.",
    ),
    "qda": (
        r"p(x\mid y)=N(\mu_y,\Sigma_y)",
        "**QDA** gives each class its own shape, so its boundary can bend.",
    ),
}
_BAYES: Note = (
    r"P(y\mid x)=P(y)\,p(x\mid y)\,/\,p(x)",
    "A generative model turns class densities into a decision by Bayes' rule.",
)


def _gaussians(s: GenerativeSettings, sample: Sample, key: str) -> Gaussians:
    fit = CLASSIFIERS[key].gaussians
    assert fit is not None
    model = fit(sample.data)
    return replace(model, priors=np.array([1 - s.prior, s.prior])) if s.ownprior else model


def chosen_generative(s: GenerativeSettings) -> str:
    return s.rival if CLASSIFIERS[s.rival].gaussians else "lda"


def _ellipses(model: Gaussians) -> list[Line]:
    """One and two standard deviations from each mean."""
    return [
        Line(*outline(mean + size * CIRCLE @ root.T), f"class{c}", width=3.5 / size, fill=0.08)
        for c, (mean, root) in enumerate(
            zip(model.means, np.linalg.cholesky(model.covariances), strict=True)
        )
        for size in (1, 2)
    ]


def _fitted(
    s: GenerativeSettings, sample: Sample, key: str
) -> tuple[Model, float, list[Mark], str]:
    """A classifier's model, its test error, the marks that explain it, and their title."""
    rival, data, fresh = CLASSIFIERS[key], sample.data, sample.held_out
    assert fresh is not None
    if rival.loss is None:
        fit = _gaussians(s, sample, key)
        error = (fit.predict(fresh.X) != fresh.index).mean()
        return (
            gaussian_model(sample, fit),
            error,
            [*_ellipses(fit), points(data)],
            "fitted densities",
        )
    w = sample.memo.get((key, s.l2), lambda: rival.weights(data, s.l2))
    model, error = linear_model(w[None]), ((with_ones(fresh.X) @ w >= 0) != fresh.index).mean()
    if key == "lr":
        return model, error, [shade(model, rival.loss), points(data)], "probability"
    support = data.X[data.targets[:, 0] * (with_ones(data.X) @ w) < 1 + 1e-6]
    margins = [Boundary(model, rival.colour, width=1.5, level=level) for level in (-1, 1)]
    marks: list[Mark] = [
        *margins,
        points(data),
        Dots(support[:, 0], support[:, 1], rival.colour, size=10, hollow=True),
    ]
    return model, error, marks, counted(len(support), "support vector")


def _bayes_card(sample: Sample) -> Card:
    source, fresh = sample.source, sample.held_out
    assert source is not None and fresh is not None
    error = (source.posterior(sample.as_drawn(fresh.X)).argmax(axis=1) != fresh.index).mean()
    expected = f"{percent(bayes_error(sample) or 0)} in the long run"
    return Card("True Bayes", expected, "soft", (3, 4), figures=[("test error", percent(error))])


def five_classifiers(s: GenerativeSettings, sample: Sample) -> Picture:
    truth, truth_key = bayes_boundary(sample)
    cards, lines, title = [], [], CLASSIFIERS[s.rival].name
    workings: list[Mark] = [points(sample.data)]
    for key, rival in CLASSIFIERS.items():
        detail, figures = "discriminative" if rival.loss else "generative", []
        try:
            model, error, marks, shown = _fitted(s, sample, key)
        except DataError as refusal:
            detail = str(refusal)
        else:
            figures = [("test error", percent(error))]
            lines.append(Boundary(model, rival.colour, dash=rival.dash, width=3))
            if key == s.rival:
                workings, title = [*marks, lines[-1]], f"{rival.name}: {shown}"
        cards.append(
            Card(
                rival.name,
                detail,
                rival.colour,
                rival.dash,
                figures=figures,
                chosen=key == s.rival,
                choose={"rival": key},
            )
        )
    cards.append(_bayes_card(sample))
    left = plane(
        sample,
        s.notation.labels,
        "Boundaries",
        [points(sample.data), *truth, *lines],
        legend=truth_key,
    )
    right = plane(sample, (), title, workings, title_colour=CLASSIFIERS[s.rival].colour)
    caution = (
        "",
        "One sample cannot rank them: draw a new one and the order may change. The learning "
        "curves average over many.",
    )
    return Picture(
        Scene("Discriminative or generative", [Column([left]), Column([right])], cards=cards),
        [_ABOUT[s.rival], caution],
    )


def training(s: GenerativeSettings, sample: Sample) -> Picture:
    e = Experiment(s, sample)
    notes = [
        (
            _ABOUT["svm"][0],
            "These two search for their weights. Hinge loss has a kink, so it needs a smaller "
            "rate, and Newton cannot be used.",
        ),
        (
            r"\mu_y=\text{mean of class }y",
            "Gaussian models need no search: their fit is a few averages.",
        ),
    ]
    return Picture(stage(e, "Two that must be trained"), notes, e)


def bayes_rule(s: GenerativeSettings, sample: Sample) -> Picture:
    key, x = chosen_generative(s), np.array([s.point])
    fit, rival = _gaussians(s, sample, key), CLASSIFIERS[key]
    marks: list[Mark] = [
        *_ellipses(fit),
        points(sample.data),
        Boundary(gaussian_model(sample, fit), rival.colour, dash=rival.dash),
        Dots(s.point[0], s.point[1], "ink", size=11, shape=5),
    ]
    handles = [Handle("point", s.point, 5000)]
    left = plane(sample, s.notation.labels, f"{rival.name}: drag the cross", marks, handles=handles)
    rows = {
        "prior P(y)": fit.priors,
        "× likelihood p(x | y)": np.exp(fit.log_likelihoods(x)[0]),
        "÷ their total = posterior P(y | x)": np.exp(fit.log_posteriors(x)[0]),
    }
    bars: list[Mark] = []
    for row, (name, values) in enumerate(rows.items()):
        top = 9.5 - 3.2 * row
        bars.append(Label(0, top, name, size=19, align="left"))
        for c, value in enumerate(values):
            share, y = value / max(values.sum(), 1e-300), top - 0.85 * (2 - c)
            bars += [
                Line([0, share], [y, y], f"class{c}", width=22),
                Label(share, y, f"{MARKERS[c]} {figure(value)}", size=18, align="left", dx=8),
            ]
    right = Panel("", Axis("", (-0.05, 1.45)), Axis("", (0.5, 10)), bars, look="blank")
    return Picture(
        Scene("Bayes' rule at a point", [Column([left], grow=1.3), Column([right])]),
        [_BAYES, _ABOUT[key]],
    )


def samples(s: GenerativeSettings, sample: Sample) -> Picture:
    key = chosen_generative(s)
    fit = _gaussians(s, sample, key)
    made = fit.draw(sample.data.n, s.seed)
    columns = [
        Column([plane(sample, s.notation.labels, title, [*_ellipses(fit), points(data)])])
        for title, data in (
            ("The real sample", sample.data),
            (f"Generated by {CLASSIFIERS[key].name}", made),
        )
    ]
    how = (
        r"y\sim P(y),\quad x\sim p(x\mid y)",
        "Draw a class, then a point. Logistic regression cannot: it has no $p(x)$.",
    )
    return Picture(Scene("New points from the model", columns), [how, _ABOUT[key]])


def curves(s: GenerativeSettings, sample: Sample) -> Picture:
    truth, key = bayes_boundary(sample)
    left = plane(sample, s.notation.labels, "One draw", [points(sample.data), *truth], legend=key)
    right = learning_panel(sample, s, ("lr", "nb", "lda", "qda"))
    notes = [
        (
            r"\text{error}=\text{Bayes}+\text{approximation}+\text{estimation}",
            "More data removes only the estimation error. A wrong assumption can leave an error "
            "that no amount of data removes.",
        ),
        (
            "",
            f"Logistic regression has L2 = {figure(s.l2)} here; with few points that penalty "
            "matters as much as the choice of model. Where two bands overlap, do not trust "
            "their order.",
        ),
    ]
    return Picture(Scene("Learning curves", [Column([left]), Column([right], grow=1.5)]), notes)


PICTURES = {
    "fits": five_classifiers,
    "training": training,
    "rule": bayes_rule,
    "samples": samples,
    "curves": curves,
}
