"""Combinations of settings that make no sense."""

from dataclasses import replace

from logreg_core.losses import LOSSES
from logreg_ui.settings.changes import S, changed_run
from logreg_ui.settings.methods import METHODS, MODELS


def loss_objection(loss: str, classes: int, model: str) -> str | None:
    """Why this loss makes no sense here, if it does not."""
    if classes > 2 and LOSSES[loss].for_many_classes() is None:
        return f"{LOSSES[loss].name} is for two classes"
    if LOSSES[loss].scale_free and not MODELS[model].linear:
        return "The perceptron rule cannot train a hidden layer"
    return None


def method_objection(method: str, loss: str, model: str) -> str | None:
    """Why this optimizer makes no sense here, if it does not."""
    if METHODS[method].mistake_driven != LOSSES[loss].scale_free:
        return "The perceptron's loss and its rule only go together"
    if METHODS[method].needs_curvature and not LOSSES[loss].smooth:
        return f"Newton needs curvature, and {LOSSES[loss].name.lower()} loss has none"
    if METHODS[method].needs_curvature and not MODELS[model].linear:
        return "Newton is not offered for the network, whose Hessian is singular"
    return None


def made_sensible(settings: S, classes: int) -> tuple[S, list[str]]:
    """Replace each combination that makes no sense, with a message that says why."""
    problems = []
    if classes > 2 and not MODELS[settings.model].many_classes:
        problems.append("The network is for two classes, so the model is a line instead.")
        settings = replace(settings, model="line")
    runs = []
    for number, run in enumerate(settings.runs, 1):
        if why := loss_objection(run.loss, classes, settings.model):
            run = changed_run(run, {"loss": "ce"})
            problems.append(f"{why}, so run {number} uses {LOSSES[run.loss].name.lower()}.")
        if why := method_objection(run.opt, run.loss, settings.model):
            run = changed_run(run, {"opt": first_method(run.loss, settings.model)})
            problems.append(f"{why}, so run {number} uses {METHODS[run.opt].name.lower()}.")
        runs.append(run)
    return replace(settings, runs=tuple(runs)), problems


def first_method(loss: str, model: str) -> str:
    return next(key for key in METHODS if not method_objection(key, loss, model))
