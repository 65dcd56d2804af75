"""Everything that a user can choose. A picture is a pure function of these values.

Field names and defaults are part of the link format: see docs/links.md before changing one.
"""

from dataclasses import dataclass, fields, replace
from typing import Any, ClassVar

from logreg_core.losses import LOSSES, Loss
from logreg_core.synthetic.shapes import SHAPES
from logreg_ui.settings.catalogue import BUILT_IN, Catalogue
from logreg_ui.settings.edits import Edit, EditList
from logreg_ui.settings.fields import (
    Choice,
    Flag,
    FreeText,
    Number,
    Numbers,
    Several,
    log_scale,
    setting,
)
from logreg_ui.settings.methods import METHODS, MODELS, Method, Values
from logreg_ui.settings.notation import NOTATIONS, Notation
from logreg_ui.settings.typed_losses import TYPED, Formula, ParameterList, typed_loss

MAX_RUNS, MAX_STEPS, MAX_SEED, MAX_CLASSES = 4, 2000, 999_999, 6
LONGEST_EXAMPLE = 3000
MAX_CATEGORIES, MAX_SAMPLES = 20, 200

RATE = Number(1e-6, 100, 0.1, log_scale(-3, 2, (1, 1.5, 2, 3, 5, 7)))
POINT = Numbers(("x₁", "x₂"), Number(-20, 20, 0.25))
WEIGHT = Number(-100, 100, 0.5)
PENALTY = Number(0, 10, 0.1, (0.0, *log_scale(-4, 1)))
CLASS_WEIGHT = Number(1, 1000, 0.5, log_scale(0, 2, (1, 1.5, 2, 3, 5, 7)))
#: For each setting that a run can have for itself, its name there.
OWN = {"l2": "ridge", "l1": "lasso", "degree": "degree"}
TASK = FreeText(600)
VIEWS = {
    "loss": "Loss at each step",
    "error": "Errors at each step",
    "gap": "Suboptimality, L − L*",
    "gradient": "Gradient norm",
    "weight": "Weight norm",
    "each": "Each run on its own",
    "output": "From score to probability",
    "pull": "Gradient per point",
    "margin": "Loss against margin",
    "overlay": "The losses, overlaid",
    "report": "Properties of the loss",
    "landscape": "Loss landscape, as a map",
    "surface": "Loss landscape, in 3D",
    "first": "The first step, close up",
    "valley": "Curvature and condition number",
    "sweep": "Learning-rate sweep",
    "threshold": "Confusion matrix and ROC",
    "hidden": "Hidden-layer representation",
    "roc": "ROC and precision–recall",
    "calibration": "Calibration",
    "bars": "The weights, as bars",
    "path": "Regularisation path",
    "fan": "Posterior samples (Laplace approximation)",
    "repeat": "Repeat over samples",
}
VIEW = Choice(
    VIEWS,
    {"loss": "Loss", "error": "Errors", "landscape": "Landscape"},
    {
        "Training curves": ("loss", "error", "gap"),
        "Predictions and evaluation": (
            "each",
            "output",
            "threshold",
            "roc",
            "calibration",
            "hidden",
            "repeat",
        ),
        "Weights and regularisation": ("bars", "path", "fan"),
        "Individual points": ("pull", "margin"),
        "Loss functions": ("overlay", "report"),
        "Optimisation": ("landscape", "surface", "sweep"),
        "Optimizer diagnostics": ("gradient", "weight", "first", "valley"),
    },
)
LOSS = Choice(
    {key: loss.name for key, loss in LOSSES.items()} | {TYPED: "Type a loss…"},
    {"ce": "Cross-entropy", "ls": "Squared"},
    {
        "Custom": (TYPED,),
        "Negative log-likelihood": ("ce", "probit", "cloglog"),
        "Squared error": ("ls", "brier"),
        "Margin losses": ("hinge", "perceptron"),
    },
)
METHOD = Choice(
    {key: method.name for key, method in METHODS.items()},
    {"gd": "Gradient descent", "newton": "Newton"},
    {
        "First-order": ("gd", "momentum", "adam"),
        "Second-order": ("newton", "plain"),
        "Stochastic": ("sgd", "perceptron"),
        "Solver": ("exact",),
    },
)
#: A category goes by its number, since a link holds no text from a file.
COLOUR = Choice({"0": "Class"} | {str(i + 1): f"Category {i + 1}" for i in range(MAX_CATEGORIES)})
HIDEABLE = {
    "menu": "The menu",
    "runs": "Losses and optimizers",
    "data": "Data",
    "training": "Training",
    "tools": "Views and point editing",
    "all": "Everything but the picture",
}


@dataclass(frozen=True)
class RunSettings:
    """One run. In a link these names carry the run's number: `loss1`, `lr2`."""

    loss: str = setting("ce", "Loss", LOSS)
    opt: str = setting("gd", "Optimizer", METHOD)
    lr: float = setting(1.0, "Learning rate", RATE)
    auto: bool = setting(False, "Automatic rate", Flag(), "1/λmax of the Hessian at zero weights.")
    start: tuple[float, ...] = setting(
        (), "This run's own start", Numbers(("w₁", "w₂", "bias"), WEIGHT, optional=True)
    )
    ridge: float | None = setting(None, "This run's L2", replace(PENALTY, optional=True))
    lasso: float | None = setting(None, "This run's L1", replace(PENALTY, optional=True))
    degree: int | None = setting(None, "This run's degree", Number(1, 6, optional=True))
    weight: float = setting(
        1.0, "Class weight", CLASS_WEIGHT, "Each point of the rarest class counts this many times."
    )
    formula: str = setting("", "Formula", Formula())
    dials: tuple[tuple[str, float], ...] = setting((), "The formula's parameters", ParameterList())
    #: The optimizers declare these. Each has a name of its own in links, such as `batch1`.
    hyperparameters: Values = ()

    @property
    def batch(self) -> int:
        """This, `decay` and `shuffle` apply to any optimizer that has the `stochastic` trait."""
        return int(dict(self.hyperparameters).get("batch", 1))

    @property
    def decay(self) -> bool:
        return bool(dict(self.hyperparameters).get("decay"))

    @property
    def shuffle(self) -> bool:
        return bool(dict(self.hyperparameters).get("shuffle"))

    @property
    def loss_key(self) -> object:
        """All that decides its loss, for remembering what was computed from that."""
        return self.loss, self.formula, self.dials


@dataclass(frozen=True)
class DataSettings:
    """What decides the points."""

    seed: int = setting(1, "Seed", Number(0, MAX_SEED))
    shape: str = setting("clusters", "Shape", Choice({key: s.name for key, s in SHAPES.items()}))
    n: int = setting(
        100, "Points per class", Number(1, 2500, 1, (*log_scale(0, 3)[1:], 2000, 2500))
    )
    classes: int = setting(3, "Classes", Number(2, MAX_CLASSES))
    lift: float = setting(0.0, "Lift the inner classes", Number(0, 5, 0.25))
    pos: tuple[float, ...] = setting((1.0, 1.0), "Mean of ▲", POINT)
    neg: tuple[float, ...] = setting((-1.0, -1.0), "Mean of ●", POINT)
    spread: float = setting(1.0, "Standard deviation", Number(0.1, 4, 0.1))
    ratio: float = setting(1.0, "Standard deviation of ●, relative to ▲", Number(0.2, 4, 0.1))
    corr: float = setting(0.0, "Correlation", Number(-0.95, 0.95, 0.05))
    balance: float = setting(0.5, "Share of ▲", Number(0.01, 0.99, 0.01))
    noise: float = setting(
        0.0, "Label noise", Number(0, 0.5, 0.01), "The probability of a wrong label."
    )
    far: int = setting(0, "Outliers", Number(0, 200))
    farat: tuple[float, ...] = setting((12.0, 2.0), "Mean of the outliers", POINT)
    farclass: str = setting("pos", "Class of the outliers", Choice({"pos": "▲", "neg": "●"}))
    fartest: bool = setting(False, "In the test set too", Flag())
    scale: float = setting(1.0, "Multiply x₁ by", Number(0.01, 100, 0.1, log_scale(-2, 2)))
    shift: float = setting(0.0, "Add to both features", Number(-20, 20, 0.5))
    edits: tuple[Edit, ...] = setting((), "Edited points", EditList())
    own: bool = setting(False, "Use my own data", Flag())
    #: A fingerprint of one's own points, which ties the edits to them.
    columns: str = setting("", "Columns", FreeText(12))
    example: str = setting("", "Example", FreeText(LONGEST_EXAMPLE))
    holdout: bool = setting(
        False, "Use a quarter as a test set", Flag(), "The runs train on the rest."
    )
    colour: str = setting("0", "Colour by", COLOUR)


@dataclass(frozen=True)
class Settings(DataSettings):
    runs: tuple[RunSettings, ...] = (RunSettings(), RunSettings("ls", lr=0.02))

    steps: int = setting(300, "Steps", Number(1, MAX_STEPS, 1, (*log_scale(0, 3), 300, 2000)))
    tolerance: float = setting(
        0.0,
        "Tolerance",
        Number(0, 10, 0.1, (0.0, *log_scale(-6, 0, (1,)))),
        "Training stops once a step moves the weights by less than this. At 0 it never does.",
    )
    start: tuple[float, ...] = setting(
        (0.0, 0.0, 0.0), "Start", Numbers(("w₁", "w₂", "bias"), WEIGHT)
    )
    l2: float = setting(0.0, "L2 penalty", PENALTY)
    l1: float = setting(0.0, "L1 penalty", PENALTY)
    std: bool = setting(False, "Standardise the features", Flag())
    model: str = setting("line", "Model", Choice({key: m.name for key, m in MODELS.items()}))
    degree: int = setting(2, "Degree", Number(2, 6))
    units: int = setting(8, "Hidden units", Number(1, 16))

    run: int = setting(1, "Chosen run", Number(1, MAX_RUNS))
    view: str = setting("loss", "View", VIEW)
    logx: bool = setting(True, "Log scale for the steps", Flag())
    logy: bool = setting(False, "Log scale for the values", Flag())
    threshold: float = setting(0.5, "Threshold", Number(0.01, 0.99, 0.01))
    samples: int = setting(
        30, "Samples", Number(2, MAX_SAMPLES, 1, (2, 5, 10, 20, 30, 50, 100, 200))
    )
    bayes: bool = setting(False, "Show the true Bayes boundary", Flag())
    ghost: bool = setting(False, "Show the fit without the outliers", Flag())
    fresh: bool = setting(False, "Show test points", Flag())
    at: int = setting(0, "Step on screen", Number(0, MAX_STEPS))
    speed: str = setting("1", "Speed", Choice({x: f"{x}×" for x in ("0.25", "0.5", "1", "2", "4")}))

    labels: str = setting("pm", "Notation", Choice({key: n.name for key, n in NOTATIONS.items()}))
    hide: tuple[str, ...] = setting((), "Hide", Several(HIDEABLE))
    ask: bool = setting(False, "Give each student a seed from their name", Flag())
    task: str = setting("", "Task", TASK)

    #: What the runs' keys stand for. No link holds it.
    catalogue: Catalogue = BUILT_IN

    #: Whether these belong to a lesson, which has stages and a question of its own.
    is_lesson: ClassVar[bool] = False

    @property
    def has_random_points(self) -> bool:
        """False for a page whose points are the same for every seed."""
        return True

    @property
    def trains_many_models(self) -> bool:
        """Whether the page trains far more than its runs, and is slow for that."""
        return self.view == "repeat"

    def loss_of(self, run: RunSettings) -> Loss:
        """The one way from a run's settings to its loss."""
        if run.loss == TYPED:
            return typed_loss(run.formula, run.dials)
        return self.catalogue.losses[run.loss]

    def method_of(self, run: RunSettings) -> Method:
        return self.catalogue.methods[run.opt]

    def for_run(self, name: str, run: RunSettings) -> Any:
        """The "l1", "l2" or "degree" in force: the run's own, if it has one."""
        own = getattr(run, OWN[name])
        return getattr(self, name) if own is None else own

    def key_for(self, name: str, number: int) -> str:
        """The name in links of the setting that gives a run its "l1", "l2" or "degree"."""
        own = name in OWN and getattr(self.runs[number - 1], OWN[name]) is not None
        return f"{OWN[name]}{number}" if own else name

    def usual_rate(self, run: RunSettings) -> float:
        return max(self.method_of(run).usual_rate(self.loss_of(run).default_rate), RATE.low)

    @property
    def notation(self) -> Notation:
        return NOTATIONS[self.labels]

    def shows(self, part: str) -> bool:
        return not {part, "all"} & set(self.hide)


def for_playground(settings: Settings) -> Settings:
    return Settings(**common_values(settings))


def common_values(settings: Settings) -> dict[str, Any]:
    return {field.name: getattr(settings, field.name) for field in fields(Settings)}


#: Each of these takes 1/λmax of its own loss, so their rates are comparable on any data.
AUTO_CE, AUTO_LS = RunSettings(auto=True), RunSettings("ls", lr=0.125, auto=True)
#: Two plain clusters, on which the notebook and the presets build.
PLAYGROUND = Settings(n=30, seed=4, start=(-0.3, 1.5, 0.8), runs=(AUTO_CE, AUTO_LS))
#: The first screen: the end of training, with the points that least squares gets wrong ringed.
OPENING = replace(
    PLAYGROUND,
    seed=156,
    n=40,
    pos=(1.25, 0.0),
    neg=(-1.25, 0.0),
    far=15,
    farat=(9.0, 3.0),
    steps=500,
    at=MAX_STEPS,
    run=2,
)
