"""Presets: starting points for the playground and the lessons."""

from dataclasses import replace
from typing import Any

from logreg_ui.settings.schema import AUTO_CE, AUTO_LS, OPENING, PLAYGROUND, RunSettings, Settings

CE, LS, BRIER = RunSettings(), RunSettings("ls", lr=0.125), RunSettings("brier", lr=2.0)
SEPARATED: dict[str, Any] = {"n": 20, "pos": (2.0, 2.0), "neg": (-2.0, -2.0)}
HEAVY_OVERLAP: dict[str, Any] = {"pos": (0.5, 0.5), "neg": (-0.5, -0.5)}
#: Three of the lessons' presets, through which a report card puts any loss.
FAR_CORRECT: dict[str, Any] = {"n": 40, "far": 12, "farat": (10.0, 1.0), "ghost": True}
FAR_MISLABELLED: dict[str, Any] = {
    "far": 10,
    "farat": (10.0, 4.0),
    "farclass": "neg",
    "ghost": True,
}
CONFIDENT_AND_WRONG: dict[str, Any] = SEPARATED | {"start": (-6.0, -6.0, 0.0)}

NEWTON = replace(CE, opt="newton")
THREE_PENALTIES = tuple(replace(NEWTON, ridge=l2) for l2 in (0.0, 0.01, 10.0))
#: Few noisy points, and a model that can fit every one.
FLEXIBLE_MODEL = Settings(
    shape="moons", n=20, spread=1.5, model="poly", degree=6, std=True, steps=20, at=20, view="each"
)
#: Only x₁ tells the classes apart.
USELESS_FEATURES = Settings(
    n=50,
    pos=(1.0, 0.0),
    neg=(-1.0, 0.0),
    model="poly",
    std=True,
    steps=100,
    runs=(replace(CE, ridge=0.1, lasso=0.0), replace(CE, ridge=0.0, lasso=0.12)),
    view="bars",
)

LOSS_COMPARISON = "Cross-entropy vs least squares"
OPTIMIZER_COMPARISON = "Gradient descent vs Newton"
#: These set only the runs and the view, so they act on whatever data is on screen.
RUN_PRESETS: dict[str, Settings] = {
    LOSS_COMPARISON: replace(PLAYGROUND, run=2),
    # Against a linear step axis, linear convergence is a straight line.
    OPTIMIZER_COMPARISON: replace(
        PLAYGROUND,
        runs=(AUTO_CE, replace(AUTO_CE, opt="newton")),
        view="gap",
        logx=False,
        logy=True,
    ),
    "Three losses": replace(PLAYGROUND, runs=(AUTO_CE, AUTO_LS, replace(BRIER, auto=True))),
    "Two losses, two optimizers": replace(
        PLAYGROUND,
        runs=(AUTO_CE, replace(AUTO_CE, opt="newton"), AUTO_LS, replace(AUTO_LS, opt="newton")),
    ),
    "Three L2 penalties": replace(PLAYGROUND, runs=THREE_PENALTIES),
}
#: These show their effect only on data of their own.
DATA_PRESETS: dict[str, Settings] = {
    "Outliers": OPENING,
    "No penalty, a good one, a huge one": replace(FLEXIBLE_MODEL, runs=THREE_PENALTIES, run=2),
    "Degrees 1, 3 and 6": replace(
        FLEXIBLE_MODEL, n=30, runs=tuple(replace(NEWTON, degree=d) for d in (1, 3, 6))
    ),
    "L2 against L1": replace(USELESS_FEATURES, at=100),
    "SGD over 100 samples (Caltech homework)": Settings(
        shape="square",
        n=100,
        steps=1000,
        tolerance=0.01,
        runs=(replace(CE, opt="sgd", lr=0.01, hyperparameters=(("shuffle", True),)),),
        view="repeat",
        samples=100,
        at=1000,
    ),
    "Classic listing": Settings(**SEPARATED, steps=200, runs=(replace(CE, lr=0.5),)),
}
PRESETS = RUN_PRESETS | DATA_PRESETS
