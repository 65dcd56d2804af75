"""Lessons in which the data, or the model's fit to it, is the cause."""

from dataclasses import replace

import numpy as np

from logreg_core import Outcome, optimum
from logreg_core.exact.minima import condition_number
from logreg_core.metrics import confusion, predict
from logreg_ui.experiment.comparison import DRAWS, SIZES, draws_seconds, excess_errors
from logreg_ui.experiment.runs import Experiment
from logreg_ui.lessons import thumbnails
from logreg_ui.lessons.lesson import APART, Finding, Lesson, Lever, evenly
from logreg_ui.lessons.measures import accuracy
from logreg_ui.lessons.pictures import with_learning_curves
from logreg_ui.settings.presets import CE, HEAVY_OVERLAP, SEPARATED
from logreg_ui.settings.schema import Settings
from logreg_ui.style.words import figure, percent, recall_and_precision
from logreg_ui.verdicts import Cure
from logreg_ui.views.learning import bayes_error, population


def _endless_growth(e: Experiment) -> Finding:
    run = e.fits[0].run
    halfway, last = run.weight_lengths[[run.steps // 2, -1]]
    return Finding(
        last > 1.1 * halfway and run.outcome == "separable",
        f"The weights have norm **{figure(halfway)}** at step {run.steps // 2} and "
        f"**{figure(last)}** at step {run.steps}.",
    )


ENDLESS_GROWTH = Lesson(
    number=5,
    equation=("likelihood", "separable"),
    title="Separable data",
    teaser="When does training finish?",
    thumbnail=thumbnails.clean_split,
    question="A line can split these points, and training soon finds one. When does training "
    "finish?",
    choices=("When accuracy is 100%", "A little after that", "Never"),
    answer=3,
    settings=Settings(**SEPARATED, runs=(replace(CE, lr=0.5),), view="weight"),
    levers=(APART, Lever("l2")),
    claim="the data is separable, and the weights grow by over 10% in the second half of the run",
    measure=_endless_growth,
    why="Once every point is on its own side, doubling the weights and the bias keeps the line "
    "and lowers every point's loss. So the loss has no minimum, and the probabilities move "
    "towards 0 and 1 for ever.",
    formula=r"\Y s>0\ \text{for all}\ \Rightarrow\ L(2\W)<L(\W)",
    cures=(Cure("Add an L2 penalty", {"l2": 0.1}),),
    cured="The penalty grows with the weights, so the sum has a lowest point.",
)


def _bad_units(e: Experiment) -> Finding:
    descent, newton = e.fits
    condition = condition_number(descent.objective, optimum(descent.objective))
    return Finding(
        descent.run.gaps[-1] > 0.05 and newton.run.gaps[-1] < 0.001,
        f"The condition number is **{figure(condition, 2)}**. Gradient descent ends "
        f"**{figure(descent.run.gaps[-1], 2)}** above the optimum; Newton's gap is "
        f"**{newton.run.gaps[-1]:.4f}**.",
    )


BAD_UNITS = Lesson(
    number=7,
    equation=("step", "condition"),
    title="A change of origin or units",
    teaser="Does it matter where zero is?",
    thumbnail=thumbnails.moved_origin,
    question="We add 5 to both features, and give gradient descent a safe rate. It is the same "
    "problem. Does the optimizer care?",
    choices=("Neither cares", "Only gradient descent cares", "Both care"),
    answer=2,
    settings=Settings(
        shift=5.0, runs=(replace(CE, auto=True), replace(CE, opt="plain")), view="valley"
    ),
    levers=(
        Lever("shift", stops=evenly(0, 8, 0.25)),
        Lever("scale", stops=(1, 1.5, 2, 3, 5, 7, 10, 15, 20, 30)),
    ),
    claim="gradient descent ends over 0.05 above the optimum, which Newton reaches",
    measure=_bad_units,
    why=(
        "Uncentred or unequally scaled features make the loss ill-conditioned: far more curved in "
        "one direction than in another. The steep direction limits the learning rate, so descent "
        "is slow along the flat one; Newton divides each direction by its own curvature."
    ),
    formula=r"\text{steps needed}\ \propto\ \lambda_{\max}/\lambda_{\min}",
    cures=(Cure("Standardise the features", {"std": True}),),
    cured=(
        "Centred and scaled, the condition number is small enough for one learning rate to suit "
        "every direction."
    ),
    variations=(Cure("Multiply x₁ by 20 instead", {"shift": 0.0, "scale": 20.0}),),
)


def _imbalance(e: Experiment) -> Finding:
    fit = e.fits[0]
    data = e.sample.data
    counts = confusion(data, predict(fit.scores(data.X), fit.cut)).astype(int).tolist()
    (cleared, alarms), (missed, found) = counts
    return Finding(
        accuracy(fit) >= 0.93 and found <= 0.4 * (found + missed),
        f"Accuracy is **{percent(accuracy(fit))}**, where always saying ● scores "
        f"{percent((cleared + alarms) / data.n)}. {recall_and_precision(found, missed, alarms)}",
    )


IMBALANCE = Lesson(
    number=12,
    equation=("generative", "bayes-odds"),
    title="A rare class",
    teaser="At 95% accuracy, how many ▲ are found?",
    thumbnail=thumbnails.class_counts,
    question="One point in twenty is a ▲, and the fitted model will be about 95% accurate. How "
    "many of the ▲ does it find? That share is its recall.",
    choices=("Nearly all", "About three quarters", "Well under half"),
    answer=3,
    settings=Settings(**HEAVY_OVERLAP, n=150, balance=0.05, runs=(CE,), view="threshold"),
    levers=(Lever("threshold"), Lever("balance", stops=evenly(0.02, 0.5, 0.01))),
    claim="accuracy is at least 93% while recall is at most 0.4",
    measure=_imbalance,
    why="Where the classes overlap, a rare one is seldom the likelier, so its probability seldom "
    "passes ½. The threshold is a separate choice: moving it slides the boundary, and trades "
    "false negatives (misses) for false positives (false alarms).",
    formula=r"p\ge\tau\iff s\ge\log\frac{\tau}{1-\tau}",
    cures=(
        Cure("Set the threshold to 0.05", {"threshold": 0.05}),
        Cure("Balance the classes", {"balance": 0.5}),
        Cure("Count each ▲ 19 times", {"weight1": 19.0}),
    ),
    cured="Accuracy alone hid the misses: read recall and precision beside it.",
)


def _few_points(e: Experiment) -> Finding:
    s, source = e.settings, population(e.sample)
    floor = bayes_error(e.sample)
    assert floor is not None
    gaussian, logistic = (
        floor + excess_errors(source, s.n, r, s.l2, s.seed) for r in ("lda", "lr")
    )
    if np.isnan(gaussian + logistic).any():
        return Finding(False, "Some draws have too few points to fit.")
    return Finding(
        logistic.mean() - gaussian.mean() > 0.003,
        f"Over {DRAWS} draws of {s.n} points per class, LDA's mean error on new points is "
        f"**{percent(gaussian.mean())}** and logistic regression's "
        f"**{percent(logistic.mean())}**. LDA is ahead on **{(gaussian < logistic).sum()}** "
        "draws. The card is for one draw, on its own training points.",
    )


FEW_POINTS = Lesson(
    number=15,
    equation=("generative", "lda"),
    title="Five points per class",
    teaser="Does assuming Gaussians help with little data?",
    thumbnail=thumbnails.fitted_gaussians,
    question=(
        "LDA assumes, rightly here, that the clusters are Gaussian. With five points per class, "
        "does it beat logistic regression with next to no penalty?"
    ),
    choices=("No, never", "A little, on average", "By a lot, every time"),
    answer=2,
    settings=Settings(n=5, l2=0.0001, steps=25, runs=(replace(CE, opt="newton"),)),
    levers=(Lever("n", stops=SIZES[1:]),),
    claim="LDA's mean error is over 0.3 points below logistic regression's",
    measure=_few_points,
    measuring=lambda s: draws_seconds(s.n),
    why="LDA uses every point to place its line, while logistic regression on so few points "
    "leans on the nearest ones. The gain comes from the assumed shape of p(x | y), not from the "
    "prior, which is ½ for both classes.",
    formula=r"\W=\Sigma^{-1}(\mu_+-\mu_-)",
    cures=(
        Cure("Raise the L2 penalty to 0.1", {"l2": 0.1}),
        Cure("Use 100 points per class", {"n": 100}),
    ),
    cured="A penalty, or more data, steadies logistic regression just as well.",
    picture=with_learning_curves,
)


def _no_line_will_do(e: Experiment) -> Finding:
    fit = e.fits[0]
    return Finding(
        accuracy(fit) < 0.7 and fit.run.outcome is Outcome.CONVERGED,
        f"The fit scores **{percent(accuracy(fit))}** at loss **{figure(fit.run.losses[-1])}**; "
        f"always answering ½ has loss {np.log(2):.3f}. The gradient norm is "
        f"**{figure(fit.run.gradient_lengths[-1], 2)}**.",
    )


NO_LINE_WILL_DO = Lesson(
    number=17,
    equation=("beyond", "features"),
    title="XOR",
    teaser="Would ten times as many steps help?",
    thumbnail=thumbnails.four_corners,
    question="We train this line for 300 steps. Would ten times as many steps help?",
    choices=("Yes, it needs longer", "No, it has already finished"),
    answer=2,
    settings=Settings(shape="xor", start=(1.0, -2.0, 1.0), runs=(replace(CE, lr=0.5),)),
    levers=(Lever("model"), Lever("steps", stops=(100, 200, 300, 500, 1000, 2000))),
    claim="the run converges with an accuracy under 70%",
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
