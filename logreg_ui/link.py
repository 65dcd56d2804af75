"""Settings as the names and values of a link, and back."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, TypeVar

from logreg_core.losses import LOSSES
from logreg_ui.fields import Number, Spec, specs
from logreg_ui.methods import METHODS, loss_objection, method_objection, usual_rate
from logreg_ui.settings import MAX_RUNS, RunSettings, Settings
from logreg_ui.words import verbatim

VERSION = "1"
S = TypeVar("S", bound=Settings)


def _own_specs(settings: Any) -> dict[str, Spec]:
    return specs(settings.__class__)


_RUN_COUNT = Spec("Number of runs", Number(1, MAX_RUNS))
_RUN_KEYS = {f"{name}{i + 1}": (i, name) for i in range(MAX_RUNS) for name in specs(RunSettings)}
_ALWAYS_WRITTEN = {"seed", "n", "steps", "runs"} | {
    key for key, (_, name) in _RUN_KEYS.items() if name in ("loss", "opt", "lr")
}


def spec_of(settings: Settings, key: str) -> Spec | None:
    if key in _RUN_KEYS:
        return specs(RunSettings)[_RUN_KEYS[key][1]]
    return _RUN_COUNT if key == "runs" else _own_specs(settings).get(key)


def flatten(settings: Settings) -> dict[str, Any]:
    """Every value, under its name in links."""
    values = {"runs": len(settings.runs)}
    for key, (i, name) in _RUN_KEYS.items():
        if i < len(settings.runs):
            values[key] = getattr(settings.runs[i], name)
    return values | {name: getattr(settings, name) for name in _own_specs(settings)}


def changed(settings: S, changes: Mapping[str, Any]) -> S:
    """Apply values given under their names in links."""
    runs = [*settings.runs, *[RunSettings()] * MAX_RUNS][: changes.get("runs", len(settings.runs))]
    for i, run in enumerate(runs):
        own = {
            name: changes[key] for key, (j, name) in _RUN_KEYS.items() if j == i and key in changes
        }
        runs[i] = _changed_run(run, own)
    shared = {key: value for key, value in changes.items() if key in _own_specs(settings)}
    shared["run"] = min(shared.get("run", settings.run), len(runs))
    return replace(settings, runs=tuple(runs), **shared)


def _changed_run(run: RunSettings, changes: Mapping[str, Any]) -> RunSettings:
    """A new loss or optimizer brings its own usual rate, unless a rate is given too."""
    new = replace(run, **changes)
    rate = usual_rate(new.loss, new.opt)
    return (
        new if "lr" in changes or rate == usual_rate(run.loss, run.opt) else replace(new, lr=rate)
    )


def as_text(settings: Settings, values: Mapping[str, Any]) -> dict[str, str]:
    return {
        key: spec.kind.write(value)
        for key, value in values.items()
        if (spec := spec_of(settings, key))
    }


def write(settings: S, defaults: S) -> dict[str, str]:
    """The main settings, and any other that differs from what the page opens with."""
    values = flatten(settings)
    usual = flatten(changed(defaults, {"runs": len(settings.runs)}))
    needed = {k: v for k, v in values.items() if k in _ALWAYS_WRITTEN or v != usual[k]}
    return {"v": VERSION, **as_text(settings, needed)}


def read(query: Mapping[str, str], defaults: S) -> tuple[S, list[str]]:
    """The settings in a link, and a message (in Markdown) for each value that had to be dropped.

    Names that are not ours are passed over: mail and course sites add their own.
    """
    values, problems = {}, []
    if query.get("v", VERSION) != VERSION:
        problems.append(
            f"This link has format v={verbatim(query['v'][:20])}, and this release reads "
            f"format {VERSION}, so it may not open as intended."
        )
    for key, text in query.items():
        if spec := spec_of(defaults, key):
            try:
                values[key] = spec.kind.read(text)
            except ValueError as expected:
                problems.append(
                    f"{verbatim(f'{key}={text[:40]}')} was ignored: "
                    f"{spec.label.lower()} must be {expected}."
                )
    return changed(defaults, values), problems


def made_sensible(settings: S, classes: int) -> tuple[S, list[str]]:
    """Replace each combination that makes no sense, with a message that says why."""
    problems = []
    if settings.model == "net" and classes > 2:
        problems.append("The network is for two classes, so the model is a line instead.")
        settings = replace(settings, model="line")
    network, runs = settings.model == "net", []
    for number, run in enumerate(settings.runs, 1):
        if why := loss_objection(run.loss, classes, network):
            run = _changed_run(run, {"loss": "ce"})
            problems.append(f"{why}, so run {number} uses {LOSSES[run.loss].name.lower()}.")
        if why := method_objection(run.opt, run.loss, network):
            run = _changed_run(run, {"opt": first_method(run.loss, network)})
            problems.append(f"{why}, so run {number} uses {METHODS[run.opt].name.lower()}.")
        runs.append(run)
    return replace(settings, runs=tuple(runs)), problems


def first_method(loss: str, network: bool) -> str:
    return next(key for key in METHODS if not method_objection(key, loss, network))
