"""Combinations of settings that make no sense."""

from dataclasses import replace

from logreg_core.losses import LOSSES
from logreg_ui.settings.changes import S, changed_run
from logreg_ui.settings.methods import METHODS, loss_objection, method_objection


def made_sensible(settings: S, classes: int) -> tuple[S, list[str]]:
    """Replace each combination that makes no sense, with a message that says why."""
    problems = []
    if settings.model == "net" and classes > 2:
        problems.append("The network is for two classes, so the model is a line instead.")
        settings = replace(settings, model="line")
    network, runs = settings.model == "net", []
    for number, run in enumerate(settings.runs, 1):
        if why := loss_objection(run.loss, classes, network):
            run = changed_run(run, {"loss": "ce"})
            problems.append(f"{why}, so run {number} uses {LOSSES[run.loss].name.lower()}.")
        if why := method_objection(run.opt, run.loss, network):
            run = changed_run(run, {"opt": first_method(run.loss, network)})
            problems.append(f"{why}, so run {number} uses {METHODS[run.opt].name.lower()}.")
        runs.append(run)
    return replace(settings, runs=tuple(runs)), problems


def first_method(loss: str, network: bool) -> str:
    return next(key for key in METHODS if not method_objection(key, loss, network))
