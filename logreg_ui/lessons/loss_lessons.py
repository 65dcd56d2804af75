"""Lessons in which the loss is the cause."""

from dataclasses import replace

from logreg_ui.experiment.runs import Experiment
from logreg_ui.lessons import thumbnails
from logreg_ui.lessons.lesson import Finding, Lesson, Lever, evenly
from logreg_ui.lessons.measures import (
    accuracy,
    clean_accuracy,
    first_step,
    held_out_accuracy,
    recalls,
    turned_by_far_points,
)
from logreg_ui.settings.presets import BRIER, CE, CONFIDENT_AND_WRONG, FAR_CORRECT, FAR_MISLABELLED
from logreg_ui.settings.schema import AUTO_CE, AUTO_LS, RunSettings, Settings
from logreg_ui.settings.typed_losses import TYPED
from logreg_ui.style.words import figure, percent
from logreg_ui.verdicts import Cure


def _far_correct_points(e: Experiment) -> Finding:
    squares, entropy = (turned_by_far_points(e, fit) for fit in e.fits)
    return Finding(
        squares > 20 and entropy < 2,
        f"The outliers turn least squares by **{squares:.1f}°** and cross-entropy by "
        f"**{entropy:.1f}°**.",
    )


FAR_CORRECT_POINTS = Lesson(
    number=1,
    equation=("score", "least-squares"),
    cause="loss",
    title="Correctly labelled outliers",
    teaser="Do easy points move the line?",
    thumbnail=thumbnails.far_correct_points,
    question=(
        "The grey lines are the two losses' fits without the ▲ outliers, which are labelled "
        "correctly and already on their own side. When those join the training, do the lines move?"
    ),
    choices=("Neither moves", "Only least squares moves", "Both move"),
    answer=2,
    settings=Settings(**FAR_CORRECT, steps=1000, runs=(AUTO_LS, AUTO_CE), view="pull"),
    levers=(
        Lever("farat", "Outlier distance", evenly(1, 14, 0.25)),
        Lever("far", "Outliers", range(31)),
    ),
    claim="the outliers turn least squares by over 20° and cross-entropy by under 2°",
    measure=_far_correct_points,
    why=(
        "Least squares wants every margin to be exactly 1, so it penalises a confident correct "
        "prediction, and turns the line to lower that point's score. Cross-entropy and its "
        "gradient tend to zero as the margin grows, so such a point has almost no effect."
    ),
    formula=r"(1-\Y s)^2 \quad\text{against}\quad \log(1+e^{-\Y s})",
    cures=(Cure("Move the outliers in", {"farat": (1.0, 1.0)}),),
    cured="It was their distance that turned the line, and not their number.",
)


def _wrong_start(e: Experiment) -> Finding:
    brier, entropy = e.fits
    recovered = first_step(entropy.errors <= 0.05)
    recovery = "never reaches 95%" if recovered is None else f"reaches 95% at step **{recovered}**"
    return Finding(
        accuracy(brier) <= 0.2 and recovered is not None and recovered <= 30,
        f"The first gradient has norm **{figure(brier.run.gradient_lengths[0], 2)}** for Brier "
        f"and **{figure(entropy.run.gradient_lengths[0])}** for cross-entropy. Brier ends at "
        f"**{percent(accuracy(brier))}** accuracy; cross-entropy {recovery}.",
    )


WRONG_START = Lesson(
    number=2,
    equation=("likelihood", "brier"),
    cause="loss",
    title="A confidently wrong start",
    teaser="All wrong: is the gradient large?",
    thumbnail=thumbnails.wrong_start,
    question="The start is confidently wrong about every point. Is the gradient large or small?",
    choices=("Large for both losses", "Tiny for both losses", "Tiny for Brier only"),
    answer=3,
    settings=Settings(
        **CONFIDENT_AND_WRONG,
        runs=(replace(BRIER, lr=0.4), replace(CE, lr=0.2)),
        view="pull",
    ),
    levers=(Lever("start", "Initial confidence", evenly(0.25, 10, 0.25)),),
    claim="Brier ends at 20% accuracy or less, while cross-entropy reaches 95% in 30 steps",
    measure=_wrong_start,
    telling_step=12,
    why=(
        "Brier's slope is cross-entropy's times 2p(1 − p). That factor vanishes when the model is "
        "confident, even when it is wrong."
    ),
    formula=r"\frac{\partial}{\partial s}(p-\T)^2 = (p-\T)\cdot 2p(1-p)",
    cures=(Cure("Start wrong, but less confident", {"start": (-1.0, -1.0, 0.0)}),),
    cured="The same wrong boundary, held with less confidence, leaves Brier a slope to follow.",
)


def _two_starts(e: Experiment) -> Finding:
    (loss_a, loss_b) = (fit.run.losses[-1] for fit in e.fits)
    clean_a, clean_b = (clean_accuracy(e, fit) for fit in e.fits)
    return Finding(
        loss_b - loss_a > 0.05 and clean_a - clean_b > 0.2,
        f"Run 1 ends at loss **{figure(loss_a)}** and run 2 at **{figure(loss_b)}**. Leaving out "
        f"the outliers, they score **{percent(clean_a)}** and **{percent(clean_b)}**.",
    )


TWO_STARTS = Lesson(
    number=3,
    equation=("likelihood", "convex"),
    cause="loss",
    title="Two starts",
    teaser="Do both reach the same answer?",
    thumbnail=thumbnails.two_starts,
    question=(
        "This data has a group of mislabelled outliers. We train Brier loss on it twice, from two "
        "starts. Do the runs reach the same answer?"
    ),
    choices=("Yes, given enough steps", "No, they stay apart"),
    answer=2,
    settings=Settings(
        far=25,
        farat=(7.0, 7.0),
        farclass="neg",
        runs=tuple(replace(BRIER, lr=1.0, start=w) for w in ((2.5, 2.0, 0.0), (-1.0, 1.0, 0.0))),
        view="landscape",
    ),
    levers=(
        Lever("far", "Mislabelled outliers", range(41)),
        Lever("start2", "First weight of run 2's start", evenly(-2, 4, 0.25), index=0),
    ),
    claim="run 2 ends over 0.05 higher in loss and over 20 points lower in accuracy",
    measure=_two_starts,
    why=(
        "Brier levels off at 1 for a badly wrong point, so it is not convex. Here one local "
        "minimum ignores the outliers and another fits them, and gradient descent stays in the "
        "one that it reaches first."
    ),
    formula=r"\ell''<0 \iff P(\text{true class})<\tfrac13",
    cures=(Cure("Use cross-entropy", {"loss1": "ce", "loss2": "ce", "lr1": 0.25, "lr2": 0.25}),),
    cured="Cross-entropy is convex, so any local minimum is a global one. That does not make it a "
    "good classifier: see the accuracy.",
)


def _outside_range(e: Experiment) -> Finding:
    fit = e.fits[0]
    outputs = fit.chance(fit.scores(e.sample.data.X))
    outside = ((outputs < 0) | (outputs > 1)).mean()
    return Finding(
        outside >= 0.15,
        f"The values run from **{figure(outputs.min(), 2)}** to **{figure(outputs.max())}**, and "
        f"**{percent(outside)}** of the points get one outside 0 to 1.",
    )


NOT_PROBABILITIES = Lesson(
    number=4,
    equation=("score", "sigmoid"),
    cause="loss",
    title="Scores as probabilities",
    teaser="How high does least squares go?",
    thumbnail=thumbnails.outputs,
    question="Least squares fits s to labels of ±1, so read (s + 1)/2 as a probability. What is "
    "its largest value on these points?",
    choices=("Just under 1", "Exactly 1", "Well over 1"),
    answer=3,
    settings=Settings(runs=(AUTO_LS, AUTO_CE), view="output"),
    claim="at least 15% of the points get a value outside 0 to 1",
    measure=_outside_range,
    why="A linear function keeps rising as you walk away from the boundary, and nothing in least "
    "squares stops it at 1; the stronger shading is where it has passed. The sigmoid bends the "
    "same kind of score into a range that it cannot leave.",
    formula=r"0<\sigma(s)=\frac{1}{1+e^{-s}}<1",
    cures=(Cure("Push the clusters together", {"pos": (0.25, 0.25), "neg": (-0.25, -0.25)}),),
    cured="With the classes close together, few scores are far from 0, so fewer values leave the "
    "range. Least squares still does nothing to prevent it.",
)


def _mislabelled_points(e: Experiment) -> Finding:
    brier, entropy = map(held_out_accuracy, e.fits)
    turns = [turned_by_far_points(e, fit) for fit in e.fits]
    return Finding(
        brier - entropy > 0.05,
        f"The outliers turn Brier by **{turns[0]:.1f}°** and cross-entropy by "
        f"**{turns[1]:.1f}°**. On new points Brier scores **{percent(brier)}** and cross-entropy "
        f"**{percent(entropy)}**.",
    )


MISLABELLED_POINTS = Lesson(
    number=11,
    equation=("likelihood", "brier"),
    cause="loss",
    title="Mislabelled outliers",
    teaser="Which loss suffers more?",
    thumbnail=thumbnails.mislabelled_points,
    question=(
        "Ten outliers have the wrong label. The grey lines are the fits without them. Which loss "
        "suffers more?"
    ),
    choices=("Brier", "Cross-entropy", "They suffer alike"),
    answer=2,
    settings=Settings(**FAR_MISLABELLED, runs=(BRIER, CE), view="pull"),
    levers=(
        Lever("far", "Mislabelled points", range(21)),
        Lever("farat", "Outlier distance", evenly(1, 14, 0.25)),
    ),
    claim="Brier's test accuracy is over 5 points above cross-entropy's",
    measure=_mislabelled_points,
    why=(
        "A point's Brier loss is at most 1, so Brier can ignore a badly wrong one; cross-entropy "
        "is unbounded, so that point's gradient does not vanish. This is no guarantee: with more "
        "such points, Brier can end in a poor local minimum too."
    ),
    formula=r"(p-\T)^2\le 1,\qquad \log(1+e^{-\Y s})\to\infty",
    cures=(Cure("Correct their labels", {"farclass": "pos"}),),
    cured="With the labels right, the outliers add almost nothing to cross-entropy's gradient.",
)


def _exponential(e: Experiment) -> Finding:
    exponential, entropy = map(held_out_accuracy, e.fits)
    said = (
        f"On new points exponential loss scores **{percent(exponential)}** and cross-entropy "
        f"**{percent(entropy)}**."
    )
    if e.settings.far:
        before = percent(held_out_accuracy(e.without_far_points.fits[0]))
        said += f" Without the outliers, exponential loss scores **{before}**."
    return Finding(entropy - exponential > 0.05, said)


EXPONENTIAL = Lesson(
    number=20,
    equation=("likelihood", "gradient"),
    cause="loss",
    title="Exponential loss",
    teaser="Can 3 bad labels in 400 matter?",
    thumbnail=thumbnails.steep_cost,
    question=(
        "AdaBoost's loss is exp(−m), for the margin m. Three outliers have the wrong label, "
        "against 400 good ones. The grey lines are the fits without them. What do they do?"
    ),
    choices=("Little to either loss", "Only exponential loss gets worse", "Both get worse"),
    answer=2,
    settings=Settings(
        n=200,
        far=3,
        farat=(14.0, 8.0),
        farclass="neg",
        ghost=True,
        steps=20,
        runs=(RunSettings(TYPED, "newton", formula="exp(-m)"), replace(CE, opt="newton")),
        view="pull",
    ),
    levers=(
        Lever("far", "Mislabelled points", range(6)),
        Lever("farat", "Outlier distance", evenly(1, 20, 0.5)),
    ),
    claim="exponential loss's test accuracy is over 5 points below cross-entropy's",
    measure=_exponential,
    why=(
        "Cross-entropy's slope never passes 1, however wrong a point is. The exponential's is as "
        "large as the loss itself, so a point at margin −5 has the slope of 150 points on the "
        "boundary. The fit turns the line and shrinks the weights, to bring those few margins "
        "much closer to 0."
    ),
    formula=r"|\ell'(m)|=e^{-m}\quad\text{against}\quad\sigma(-m)<1",
    cures=(Cure("Correct their labels", {"farclass": "pos"}),),
    cured="On clean labels the two losses find nearly the same line.",
)


def _masking(e: Experiment) -> Finding:
    squares, softmax = (recalls(e, fit)[1] for fit in e.fits)
    return Finding(
        squares < 0.5 and softmax >= 0.9,
        f"Least squares finds **{percent(squares)}** of the middle class, and softmax "
        f"cross-entropy finds **{percent(softmax)}**.",
    )


MASKING = Lesson(
    number=16,
    equation=("softmax", "softmax"),
    cause="loss",
    title="Three classes in a row",
    teaser="Can a whole class be lost?",
    thumbnail=thumbnails.three_classes,
    question="Three tidy clusters, one linear score for each, and the largest score wins. Can a "
    "whole class be lost?",
    choices=("No: lines can split them", "Yes, by least squares", "Yes, by both losses"),
    answer=2,
    settings=Settings(shape="row", n=50, runs=(AUTO_LS, AUTO_CE), view="each"),
    levers=(Lever("lift", "Lift the middle class"),),
    claim="least squares finds under half of the middle class, and softmax at least 90%",
    measure=_masking,
    why="Least squares fits each score to its own class's 0 or 1. For a class in the middle the "
    "targets go 0, 1, 0, and the best line through those is flat at ⅓, so it is seldom the "
    "largest. Softmax asks only that the right score be above the others.",
    formula=r"p_c=\frac{e^{s_c}}{\sum_j e^{s_j}}",
    cures=(Cure("Lift the middle class", {"lift": 3.0}),),
    cured="Out of line, the middle class has a direction in which its own score can rise.",
)
