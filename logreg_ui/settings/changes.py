"""Settings under their names in links, and changing them by those names."""

from collections.abc import Container, Mapping
from dataclasses import replace
from typing import Any, TypeVar

from logreg_core import DataError
from logreg_ui.settings.catalogue import BUILT_IN, Catalogue, loss_name
from logreg_ui.settings.fields import Choice, Number, Spec, specs
from logreg_ui.settings.formulas import TYPED
from logreg_ui.settings.schema import LOSS, MAX_RUNS, MAX_STEPS, DataSettings, RunSettings, Settings

S = TypeVar("S", bound=Settings)


def _own_specs(settings: Any) -> dict[str, Spec]:
    return specs(settings.__class__)


_RUN_COUNT = Spec("Number of runs", Number(1, MAX_RUNS))
RUN_KEYS = {f"{name}{i + 1}": (i, name) for i in range(MAX_RUNS) for name in specs(RunSettings)}


def _run_spec(catalogue: Catalogue, name: str) -> Spec:
    """The choices of loss and optimizer are the catalogue's, with one's own in a group on top."""
    spec = specs(RunSettings)[name]
    if catalogue is BUILT_IN or name not in ("loss", "opt"):
        return spec
    assert isinstance(spec.kind, Choice)
    losses = {key: loss_name(loss) for key, loss in catalogue.losses.items()}
    losses[TYPED] = LOSS.labels[TYPED]
    labels = losses if name == "loss" else {key: m.name for key, m in catalogue.methods.items()}
    groups = {"Your own": [key for key in labels if key not in spec.kind.labels]}
    return replace(spec, kind=Choice(labels, spec.kind.main, {**groups, **spec.kind.groups}))


def spec_of(settings: Settings, key: str) -> Spec | None:
    if key in RUN_KEYS:
        return _run_spec(settings.catalogue, RUN_KEYS[key][1])
    # Runs that were trained elsewhere may be more, or longer, than can be set up here.
    if key == "run" and len(settings.runs) > MAX_RUNS:
        return replace(_own_specs(settings)[key], kind=Number(1, len(settings.runs)))
    if key == "at" and settings.steps > MAX_STEPS:
        return replace(_own_specs(settings)[key], kind=Number(0, settings.steps))
    return _RUN_COUNT if key == "runs" else _own_specs(settings).get(key)


def flatten(settings: Settings) -> dict[str, Any]:
    """Every value, under its name in links."""
    values = {"runs": len(settings.runs)}
    for key, (i, name) in RUN_KEYS.items():
        if i < len(settings.runs):
            values[key] = getattr(settings.runs[i], name)
    return values | {name: getattr(settings, name) for name in _own_specs(settings)}


def changed(settings: S, changes: Mapping[str, Any]) -> S:
    """Apply values given under their names in links. A wrong name or value is a `DataError`."""
    values = {key: named(settings, key).checked(value) for key, value in changes.items()}
    count = values.pop("runs", len(settings.runs))
    runs = [*settings.runs, *[RunSettings()] * MAX_RUNS][:count]
    of_runs: dict[int, dict[str, Any]] = {}
    for key in values.keys() & RUN_KEYS:
        i, name = RUN_KEYS[key]
        of_runs.setdefault(i, {})[name] = values.pop(key)
    for i, own in of_runs.items():
        if i >= count:
            raise DataError(f"There is no run {i + 1} to change.")
        runs[i] = changed_run(settings, runs[i], own)
    values["run"] = min(values.get("run", settings.run), count)
    return replace(settings, runs=tuple(runs), **values)


def with_typed_losses(values: Mapping[str, Any]) -> dict[str, Any]:
    """A formula that is given with no loss is the loss."""
    typed = (i + 1 for key, (i, name) in RUN_KEYS.items() if name == "formula" and values.get(key))
    return {f"loss{number}": TYPED for number in typed} | dict(values)


def named(settings: Settings, key: str) -> Spec:
    if (spec := spec_of(settings, key)) is None:
        raise DataError(f"There is no setting {key[:40]!r} on this page.")
    return spec


def group_of(key: str) -> str:
    """The group of controls, as `hide` names them, to which a setting belongs."""
    if key in specs(DataSettings):
        return "data"
    if key in ("steps", "start", "l1", "l2", "std", "model", "degree", "units"):
        return "training"
    return "tools" if key in specs(Settings) else "runs"


def differences(settings: Settings, usual: Settings) -> dict[str, Any]:
    """The values that would turn `usual` into `settings`."""
    before = flatten(usual)
    changes = {k: v for k, v in flatten(settings).items() if k not in before or v != before[k]}
    return changes | automatic_rates(settings, changes)


def automatic_rates(settings: Settings, named: Container[str]) -> dict[str, bool]:
    """Naming a run's rate turns its automatic rate off, so one that is on must be named too."""
    automatic = (i for i, run in enumerate(settings.runs, 1) if run.auto)
    return {f"auto{i}": True for i in automatic if f"lr{i}" in named}


def changed_run(settings: Settings, run: RunSettings, changes: Mapping[str, Any]) -> RunSettings:
    """A rate that is given is set by hand. Otherwise a new loss or optimizer brings its own."""
    if "lr" in changes:
        return replace(run, **{"auto": False, **changes})
    new = replace(run, **changes)
    if settings.usual_rate(new) != settings.usual_rate(run):
        new = replace(new, lr=settings.usual_rate(new))
    if "opt" in changes and "auto" not in changes and settings.method_of(new).usual_rate(1) != 1:
        new = replace(new, auto=False)  # 1/λmax is a rate for plain gradient steps
    return new
