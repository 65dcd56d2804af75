"""Lessons in which the data, or the model's fit to it, is the cause."""

from dataclasses import replace

import numpy as np

from logreg_core.generative import lda
from logreg_ui.experiment.comparison import DRAWS, RIVALS, draws_seconds, excess_errors
from logreg_ui.experiment.runs import Experiment
from logreg_ui.lessons.lesson import Finding, Lesson
from logreg_ui.lessons.measures import accuracy, recalls
from logreg_ui.scene.layout import Column, LegendEntry, Scene
from logreg_ui.scene.marks import (
    Boundary,
)
from logreg_ui.settings.presets import CE, HEAVY_OVERLAP, SEPARATED
from logreg_ui.settings.schema import Settings
from logreg_ui.style.words import figure, percent
from logreg_ui.verdicts import Cure
from logreg_ui.views.learning import bayes_error, learning_panel
from logreg_ui.views.plane import data_panel, gaussian_model
from logreg_ui.views.stage import race


def _endless_growth(e: Experiment) -> Finding:
    run = e.fits[0].run
    halfway, last = run.weight_lengths[[run.steps // 2, -1]]
    return Finding(
        last > 1.1 * halfway and run.outcome == "separable",
        f"The weights have length **{figure(halfway)}** at step {run.steps // 2} and "
        f"**{figure(last)}** at step {run.steps}.",
    )


ENDLESS_GROWTH = Lesson(
    number=5,
    title="Separable data",
    emblem="‖w‖ → ?",
    question="A line can split these points, and training soon finds one. When does training "
    "finish?",
    choices=("When accuracy is 100%", "A little after that", "Never"),
    answer=3,
    settings=Settings(**SEPARATED, runs=(replace(CE, lr=0.5),), view="weight"),
    claim="the data is separable, and the weights grow by over 10% in the second half of the run",
    measure=_endless_growth,
    why="Once every point is on its own side, doubling the weights keeps the line and lowers "
    "every point's loss. So no weights are best, and the probabilities sharpen towards 0 and 1 "
    "for ever.",
    formula=r"\Y s>0\ \text{for all}\ \Rightarrow\ L(2\W)<L(\W)",
    cures=(Cure("Add an L2 penalty", {"l2": 0.1}),),
    cured="The penalty grows with the weights, so the sum has a lowest point.",
)


def _imbalance(e: Experiment) -> Finding:
    fit = e.fits[0]
    (cleared, found), (negatives, positives) = recalls(e, fit), np.bincount(e.sample.data.index)
    return Finding(
        accuracy(fit) >= 0.93 and found <= 0.4,
        f"Accuracy is **{percent(accuracy(fit))}**, where always saying ● scores "
        f"{percent(negatives / e.sample.data.n)}. It finds **{found * positives:.0f} of "
        f"{positives}** ▲; false alarms: **{(1 - cleared) * negatives:.0f}**.",
    )


IMBALANCE = Lesson(
    number=12,
    title="A rare class",
    emblem="95%",
    question="One point in twenty is a ▲, and the fitted model will be about 95% accurate. How "
    "many of the ▲ does it find?",
    choices=("Nearly all", "About three quarters", "Well under half"),
    answer=3,
    settings=Settings(**HEAVY_OVERLAP, n=150, balance=0.05, runs=(CE,), view="threshold"),
    claim="accuracy is at least 93% while at most 40% of the ▲ are found",
    measure=_imbalance,
    why="A rare class is seldom the likelier one, so honest probabilities seldom pass ½. The "
    "threshold is a separate choice: moving it slides the boundary, and trades misses for false "
    "alarms.",
    formula=r"p\ge\tau\iff s\ge\log\frac{\tau}{1-\tau}",
    cures=(
        Cure("Set the threshold to 0.05", {"threshold": 0.05}),
        Cure("Balance the classes", {"balance": 0.5}),
    ),
    cured="More of the ▲ are found, and the accuracy is lower.",
)


def _few_points(e: Experiment) -> Finding:
    s, source = e.settings, e.sample.source
    floor = bayes_error(e.sample)
    assert source is not None and floor is not None
    gaussian, logistic = (
        floor + excess_errors(source, s.n, r, s.l2, s.seed) for r in ("lda", "lr")
    )
    if np.isnan(gaussian + logistic).any():
        return Finding(False, "Some draws have too few points to fit.")
    return Finding(
        logistic.mean() - gaussian.mean() > 0.003,
        f"Over {DRAWS} draws of {s.n} points a class, LDA's mean error is "
        f"**{percent(gaussian.mean())}** and logistic regression's **{percent(logistic.mean())}**. "
        f"LDA is ahead on **{(gaussian < logistic).sum()}** draws, so one run proves nothing.",
    )


def _with_learning_curves(e: Experiment, title: str, blind: bool) -> Scene:
    one_draw, rival = data_panel(e), RIVALS["lda"]
    if not (e.two_classes and e.sample.source):
        return race(e, title, [Column([one_draw])], blind=blind)
    model = gaussian_model(e.sample, lda(e.sample.data))
    one_draw = replace(
        one_draw,
        marks=[*one_draw.marks, Boundary(model, rival.colour, dash=rival.dash)],
        legend=[*one_draw.legend, LegendEntry(rival.name, rival.colour, rival.dash)],
    )
    curves = learning_panel(e.sample, e.settings, ("lr", "lda"))
    return race(e, title, [Column([one_draw]), Column([curves])], blind=blind)


FEW_POINTS = Lesson(
    number=15,
    title="Five points a class",
    emblem="p(x|y)",
    question="LDA assumes, rightly here, that the clusters are Gaussian. With five points a class, "
    "does it beat logistic regression with next to no penalty?",
    choices=("No, never", "A little, on average", "By a lot, every time"),
    answer=2,
    settings=Settings(n=5, l2=0.0001, steps=25, runs=(replace(CE, opt="newton"),)),
    claim="LDA's mean error is over 0.3 points below logistic regression's",
    measure=_few_points,
    measuring=lambda s: draws_seconds(s.n),
    why="LDA uses every point to place its line, while logistic regression on so few points "
    "leans on the nearest ones. The gain comes from the assumed shape of p(x | y), not from the "
    "prior, which is ½ for both classes.",
    formula=r"\W=\Sigma^{-1}(\mu_+-\mu_-)",
    cures=(
        Cure("Raise the L2 penalty to 0.1", {"l2": 0.1}),
        Cure("Use 100 points a class", {"n": 100}),
    ),
    cured="A penalty, or more data, steadies logistic regression just as well.",
    picture=_with_learning_curves,
)


def _no_line_will_do(e: Experiment) -> Finding:
    fit = e.fits[0]
    return Finding(
        accuracy(fit) < 0.7,
        f"The fit scores **{percent(accuracy(fit))}** at loss **{figure(fit.run.losses[-1])}**; "
        f"always answering ½ costs {np.log(2):.3f}. The gradient's length is "
        f"**{figure(fit.run.gradient_lengths[-1], 2)}**.",
    )


NO_LINE_WILL_DO = Lesson(
    number=17,
    title="XOR",
    emblem="XOR",
    question="We train a line on these points for 300 steps. Would ten times as many steps help?",
    choices=("Yes, it needs longer", "No, it has already finished"),
    answer=2,
    settings=Settings(shape="xor", start=(1.0, -2.0, 1.0), runs=(replace(CE, lr=0.5),)),
    claim="the fit's training accuracy is under 70%",
    measure=_no_line_will_do,
    why="Converging means finding the lowest loss that any line can have, and no line splits "
    "these classes. What is missing is features: ones that we make, or ones that a hidden layer "
    "learns.",
    formula=r"s=\W^\top\varphi(x),\quad\varphi=(x_1,x_2,x_1x_2,\dots)",
    cures=(
        Cure("Add squares and products", {"model": "poly"}),
        Cure("Add a hidden layer", {"model": "net"}),
    ),
    cured="The score is still linear, in the new features.",
    variations=(Cure("Try rings", {"shape": "rings"}),),
)
