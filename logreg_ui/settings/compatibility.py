"""Combinations of settings that make no sense."""

from dataclasses import replace

from logreg_ui.settings.changes import S, changed_run
from logreg_ui.settings.methods import MODELS
from logreg_ui.settings.schema import RunSettings, Settings
from logreg_ui.settings.typed_losses import TYPED


def loss_objection(s: Settings, run: RunSettings, classes: int) -> str | None:
    """Why this run's loss makes no sense here, if it does not."""
    loss = s.loss_of(run)
    if classes > 2 and loss.for_many_classes() is None:
        return f"{loss.name} is for two classes"
    if loss.scale_free and not MODELS[s.model].linear:
        return "The perceptron rule cannot train a hidden layer"
    if loss.scale_free and (s.for_run("l1", run) or run.weight != 1):
        return "The perceptron rule has no step for L1 or for class weights"
    return None


def method_objection(s: Settings, run: RunSettings) -> str | None:
    """Why this run's optimizer makes no sense here, if it does not."""
    loss, method = s.loss_of(run), s.method_of(run)
    if method.mistake_driven != loss.scale_free and method.registered:
        return "The perceptron's loss and its rule only go together"
    if method.needs_curvature and not loss.smooth:
        return f"Newton needs curvature, and {loss.name.lower()} loss has none at its kink"
    if method.needs_curvature and not MODELS[s.model].linear:
        return "Newton is not offered for the network, whose Hessian is singular"
    if method.exact and not MODELS[s.model].linear:
        return "The network has many local minima, and no exact optimum"
    if s.for_run("l1", run) and not method.proximal:
        return f"{method.name} has no proximal step, which L1 needs"
    return None


def compatible_losses(s: Settings, run: RunSettings, classes: int) -> list[str]:
    """The keys of the losses that this run could have."""
    keys = [*s.catalogue.losses, TYPED]
    return [key for key in keys if not loss_objection(s, replace(run, loss=key), classes)]


def compatible_methods(s: Settings, run: RunSettings) -> list[str]:
    return [key for key in s.catalogue.methods if not method_objection(s, replace(run, opt=key))]


def made_compatible(settings: S, classes: int) -> tuple[S, list[str]]:
    """Replace each combination that makes no sense, with a message that says why."""
    s, problems = settings, []
    if classes > 2 and not MODELS[s.model].many_classes:
        problems.append("The network is for two classes, so the model is a line instead.")
        s = replace(s, model="line")
    runs = []
    for number, run in enumerate(s.runs, 1):
        if why := loss_objection(s, run, classes):
            run = changed_run(s, run, {"loss": "ce"})
            problems.append(f"{why}, so run {number} uses {s.loss_of(run).name.lower()}.")
        if why := method_objection(s, run):
            run = changed_run(s, run, {"opt": compatible_methods(s, run)[0]})
            problems.append(f"{why}, so run {number} uses {s.method_of(run).name.lower()}.")
        runs.append(run)
    return replace(s, runs=tuple(runs)), problems
