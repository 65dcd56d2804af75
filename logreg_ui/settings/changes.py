"""Settings under their names in links, and changing them by those names."""

import math
from collections.abc import Container, Mapping
from dataclasses import replace
from typing import Any, TypeAlias, TypeVar

from logreg_core import DataError
from logreg_core.numerics.caching import weak_cache
from logreg_core.synthetic.shapes import SHAPES
from logreg_core.traits import Hyperparameter
from logreg_ui.settings.catalogue import BUILT_IN, Catalogue, loss_name
from logreg_ui.settings.fields import Choice, Flag, Number, Spec, specs
from logreg_ui.settings.schema import LOSS, MAX_RUNS, MAX_STEPS, DataSettings, RunSettings, Settings
from logreg_ui.settings.typed_losses import TYPED

S = TypeVar("S", bound=Settings)
#: For each name in a link that belongs to a run: the run's index, and the setting's name.
RunKeys: TypeAlias = dict[str, tuple[int, str]]


def _own_specs(settings: Any) -> dict[str, Spec]:
    return specs(settings.__class__)


_RUN_COUNT = Spec("Number of runs", Number(1, MAX_RUNS))


@weak_cache
def run_keys(catalogue: Catalogue) -> RunKeys:
    for name in catalogue.hyperparameters:
        if name in specs(RunSettings) or {name, f"{name}1", f"{name}2"} & specs(Settings).keys():
            raise DataError(f"A hyperparameter cannot be called {name!r}, which is a setting.")
    names = [*specs(RunSettings), *catalogue.hyperparameters]
    return {f"{name}{i + 1}": (i, name) for i in range(MAX_RUNS) for name in names}


def _hyperparameter_spec(declared: Hyperparameter) -> Spec:
    default, label, low, high, stops, help = declared
    if isinstance(default, bool):
        return Spec(label, Flag(), help)
    whole = all(isinstance(each, int) for each in (default, low, high))
    step = 1 if whole else 10.0 ** round(math.log10(high - low) - 2)
    return Spec(label, Number(low, high, step, stops), help)


def with_values(catalogue: Catalogue, run: RunSettings, values: Mapping[str, Any]) -> RunSettings:
    """With some of its settings or hyperparameters replaced."""
    declared = catalogue.hyperparameters
    chosen = dict(run.hyperparameters) | {name: values[name] for name in values if name in declared}
    unusual = sorted((name, x) for name, x in chosen.items() if x != declared[name].default)
    own = {name: value for name, value in values.items() if name not in declared}
    return replace(run, hyperparameters=tuple(unusual), **own)


def _run_spec(catalogue: Catalogue, name: str) -> Spec:
    """The choices of loss and optimizer are the catalogue's, with one's own in a group on top."""
    if name in catalogue.hyperparameters:
        return _hyperparameter_spec(catalogue.hyperparameters[name])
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
    if key in (keys := run_keys(settings.catalogue)):
        return _run_spec(settings.catalogue, keys[key][1])
    # Runs that were trained elsewhere may be more, or longer, than can be set up here.
    if key == "run" and len(settings.runs) > MAX_RUNS:
        return replace(_own_specs(settings)[key], kind=Number(1, len(settings.runs)))
    if key == "at" and settings.steps > MAX_STEPS:
        return replace(_own_specs(settings)[key], kind=Number(0, settings.steps))
    if key == "n" and not SHAPES[settings.shape].gaussian:
        return replace(_own_specs(settings)[key], label="Points")
    return _RUN_COUNT if key == "runs" else _own_specs(settings).get(key)


def flatten(settings: Settings) -> dict[str, Any]:
    """Every value, under its name in links."""
    values: dict[str, Any] = {"runs": len(settings.runs)}
    defaults = {name: each.default for name, each in settings.catalogue.hyperparameters.items()}
    runs = [defaults | dict(run.hyperparameters) | vars(run) for run in settings.runs]
    for key, (i, name) in run_keys(settings.catalogue).items():
        if i < len(runs):
            values[key] = runs[i][name]
    return values | {name: getattr(settings, name) for name in _own_specs(settings)}


def changed(settings: S, changes: Mapping[str, Any]) -> S:
    """Apply values given under their names in links. A wrong name or value is a `DataError`."""
    values = {key: named(settings, key).checked(value) for key, value in changes.items()}
    count = values.pop("runs", len(settings.runs))
    runs = [*settings.runs, *[RunSettings()] * MAX_RUNS][:count]
    of_runs: dict[int, dict[str, Any]] = {}
    for key in values.keys() & (keys := run_keys(settings.catalogue)):
        i, name = keys[key]
        of_runs.setdefault(i, {})[name] = values.pop(key)
    for i, own in of_runs.items():
        if i >= count:
            raise DataError(f"There is no run {i + 1} to change.")
        runs[i] = changed_run(settings, runs[i], own)
    values["run"] = min(values.get("run", settings.run), count)
    return replace(settings, runs=tuple(runs), **values)


def with_typed_losses(values: Mapping[str, Any]) -> dict[str, Any]:
    """A formula that is given with no loss is the loss."""
    typed = (number for number in range(1, MAX_RUNS + 1) if values.get(f"formula{number}"))
    return {f"loss{number}": TYPED for number in typed} | dict(values)


def named(settings: Settings, key: str) -> Spec:
    if (spec := spec_of(settings, key)) is None:
        raise DataError(f"There is no setting {key[:40]!r} on this page.")
    return spec


def group_of(key: str) -> str:
    """The group of controls, as `hide` names them, to which a setting belongs."""
    if key in specs(DataSettings):
        return "data"
    if key in ("steps", "tolerance", "start", "l1", "l2", "std", "model", "degree", "units"):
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
        return with_values(settings.catalogue, run, {"auto": False, **changes})
    new = with_values(settings.catalogue, run, changes)
    if settings.usual_rate(new) != settings.usual_rate(run):
        new = replace(new, lr=settings.usual_rate(new))
    if "opt" in changes and "auto" not in changes and settings.method_of(new).usual_rate(1) != 1:
        new = replace(new, auto=False)  # 1/λmax is a rate for plain gradient steps
    return new
