"""Lessons on what is added to the loss: penalties and class weights."""

from dataclasses import replace

import numpy as np

from logreg_core.metrics import predict, recall
from logreg_ui.experiment.runs import Experiment
from logreg_ui.lessons import thumbnails
from logreg_ui.lessons.lesson import Finding, Lesson, Lever, evenly
from logreg_ui.lessons.pictures import with_each_runs_bars
from logreg_ui.settings.presets import CE, HEAVY_OVERLAP, USELESS_FEATURES
from logreg_ui.settings.schema import Settings
from logreg_ui.style.words import figure, percent
from logreg_ui.verdicts import Cure


def _useless_features(e: Experiment) -> Finding:
    (_, *shrunk), (kept, *dropped) = (fit.run.weights[-1, :-1] for fit in e.fits)
    by_l2, by_l1 = (int(np.equal(weights, 0).sum()) for weights in (shrunk, dropped))
    words = {0: "none", len(dropped): "all"}
    return Finding(
        by_l2 == 0 and by_l1 == len(dropped) and bool(kept),
        f"L1 gives x₁ a weight of **{figure(kept)}**, and removes "
        f"**{words.get(by_l1, by_l1)}** of the other {len(dropped)} features. L2 removes "
        f"**{words.get(by_l2, by_l2)}**: its smallest weight has size "
        f"**{figure(np.abs(shrunk).min(), 2)}**.",
    )


USELESS = Lesson(
    number=18,
    equation=("softmax", "l1"),
    title="Useless features",
    teaser="Which penalty removes them?",
    thumbnail=thumbnails.left_and_right,
    question="Only left and right, x₁, tells these classes apart. We also hand the model four "
    "useless features: x₂, x₁², x₁x₂ and x₂². Which penalty makes their weights exactly 0?",
    choices=("L2, the sum of squares", "L1, the sum of sizes", "Both"),
    answer=2,
    settings=USELESS_FEATURES,
    levers=(
        Lever("lasso2", "L1 penalty of run 2", evenly(0, 0.2, 0.005)),
        Lever("ridge1", "L2 penalty of run 1"),
        Lever("pos", "Height of the ▲ cluster", evenly(0, 4, 0.25), index=1),
    ),
    claim="L1 keeps x₁ and makes every other weight exactly 0, while L2 makes none of them 0",
    measure=_useless_features,
    why=(
        "By chance, the loss has a small gradient in a useless feature's weight. L2's gradient "
        "shrinks with the weight, so the two balance before it reaches 0. L1's has size λ however "
        "small the weight is, so any weight with a smaller gradient stays at exactly 0."
    ),
    formula=r"\begin{aligned}&\text{L2 gradient: }\lambda\W\\"
    r"&\text{L1 gradient: }\lambda\,\mathrm{sign}\,\W\end{aligned}",
    cures=(
        Cure("Weaken L1 to 0.002", {"lasso2": 0.002}),
        Cure("Make x₂ useful", {"pos": (1.0, 2.0)}),
    ),
    cured="A weight stays in the model if the loss's gradient at 0 is larger than λ.",
    picture=with_each_runs_bars,
)


def _class_weights(e: Experiment) -> Finding:
    fresh = e.sample.held_out
    assert fresh is not None
    scores, share = [fit.scores(fresh.X) for fit in e.fits], fresh.index.mean()
    found = [recall(fresh, predict(s, f.cut))[1] for f, s in zip(e.fits, scores, strict=True)]
    plain, weighted = (f.chance(s).mean() for f, s in zip(e.fits, scores, strict=True))
    return Finding(
        found[1] > found[0] + 0.3 and weighted > 3 * share > 1.5 * plain,
        f"On new points run 1 finds **{percent(found[0])}** of the ▲, and run 2 "
        f"**{percent(found[1])}**. **{percent(share)}** of the points are ▲; run 1's probabilities "
        f"average **{percent(plain)}**, and run 2's **{percent(weighted)}**.",
    )


CLASS_WEIGHTS = Lesson(
    number=19,
    equation=("generative", "bayes-odds"),
    title="Class weights",
    teaser="Is finding more ▲ free?",
    thumbnail=thumbnails.weighted_minority,
    question="One point in twenty is a ▲. Run 2 counts each ▲ 19 times, which evens up the "
    "classes. What does that change?",
    choices=(
        "It finds more ▲, at no cost",
        "It finds more ▲, and overstates their probability",
        "Nothing: the data is the same",
    ),
    answer=2,
    settings=Settings(
        **HEAVY_OVERLAP,
        n=150,
        balance=0.05,
        runs=(CE, replace(CE, weight=19.0)),
        view="calibration",
    ),
    levers=(Lever("weight2", "Weight of ▲ in run 2", evenly(1, 30, 1)), Lever("threshold")),
    claim="recall rises by over 0.3, and the mean probability of ▲ is over three times their "
    "share, where without weights it is under twice",
    measure=_class_weights,
    why="Counting each ▲ k times is the same as training on k copies of it, so the odds come "
    "out about k times too high. More points pass ½, but a 50% no longer comes true half the "
    "time. A lower threshold finds about as many, and leaves the probabilities calibrated.",
    formula=r"\frac{p'}{1-p'}\approx k\,\frac{p}{1-p}",
    cures=(Cure("Lower the threshold instead", {"weight2": 1.0, "threshold": 0.05}),),
    cured="With no weights the probabilities are calibrated, and the threshold finds the ▲.",
)
