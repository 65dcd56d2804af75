"""Settings under their names in links, and changing them by those names."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, TypeVar

from logreg_ui.settings.fields import Number, Spec, specs
from logreg_ui.settings.methods import usual_rate
from logreg_ui.settings.schema import MAX_RUNS, RunSettings, Settings

S = TypeVar("S", bound=Settings)


def _own_specs(settings: Any) -> dict[str, Spec]:
    return specs(settings.__class__)


_RUN_COUNT = Spec("Number of runs", Number(1, MAX_RUNS))
RUN_KEYS = {f"{name}{i + 1}": (i, name) for i in range(MAX_RUNS) for name in specs(RunSettings)}


def spec_of(settings: Settings, key: str) -> Spec | None:
    if key in RUN_KEYS:
        return specs(RunSettings)[RUN_KEYS[key][1]]
    return _RUN_COUNT if key == "runs" else _own_specs(settings).get(key)


def flatten(settings: Settings) -> dict[str, Any]:
    """Every value, under its name in links."""
    values = {"runs": len(settings.runs)}
    for key, (i, name) in RUN_KEYS.items():
        if i < len(settings.runs):
            values[key] = getattr(settings.runs[i], name)
    return values | {name: getattr(settings, name) for name in _own_specs(settings)}


def changed(settings: S, changes: Mapping[str, Any]) -> S:
    """Apply values given under their names in links."""
    runs = [*settings.runs, *[RunSettings()] * MAX_RUNS][: changes.get("runs", len(settings.runs))]
    for i, run in enumerate(runs):
        own = {
            name: changes[key] for key, (j, name) in RUN_KEYS.items() if j == i and key in changes
        }
        runs[i] = changed_run(run, own)
    shared = {key: value for key, value in changes.items() if key in _own_specs(settings)}
    shared["run"] = min(shared.get("run", settings.run), len(runs))
    return replace(settings, runs=tuple(runs), **shared)


def changed_run(run: RunSettings, changes: Mapping[str, Any]) -> RunSettings:
    """A new loss or optimizer brings its own usual rate, unless a rate is given too."""
    new = replace(run, **changes)
    rate = usual_rate(new.loss, new.opt)
    return (
        new if "lr" in changes or rate == usual_rate(run.loss, run.opt) else replace(new, lr=rate)
    )
