"""From what a student writes between the brackets to runs, or to settings."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from difflib import get_close_matches
from typing import Any

import numpy as np

from logreg_core import DataError, Dataset, FormulaLoss, Run
from logreg_core.losses import Loss
from logreg_ui.experiment.samples import Sample, class_count
from logreg_ui.hosts.notebook.faults import check_shapes
from logreg_ui.settings.catalogue import BUILT_IN, optimizer_settings
from logreg_ui.settings.changes import (
    RunKeys,
    changed,
    group_of,
    named,
    run_keys,
    with_typed_losses,
)
from logreg_ui.settings.compatibility import compatible_methods, loss_objection, method_objection
from logreg_ui.settings.fields import Choice, specs
from logreg_ui.settings.methods import MODELS
from logreg_ui.settings.schema import MAX_RUNS, PLAYGROUND, RunSettings, Settings
from logreg_ui.settings.typed_losses import TYPED

_SPELLINGS = {"optimizer": "opt", "optimiser": "opt", "learning_rate": "lr"}
_SPELLINGS |= {"optimizers": "opt", "optimisers": "opt", "losses": "loss"}
#: These belong to files and to exercises.
_ELSEWHERE = {"own", "columns", "example", "colour", "ask"}
_LOOKS = ("view", "run", "logx", "logy", "threshold", "at", "speed", "labels")


def listed_runs(given: Iterable[object]) -> list[Run]:
    runs: list[Run] = []
    for each in given:
        if isinstance(each, Run):
            runs.append(each)
        elif isinstance(each, Iterable) and not isinstance(each, str | bytes | np.ndarray):
            runs += listed_runs(each.values() if isinstance(each, Mapping) else each)
        else:
            raise DataError(
                f"show() plays what train(objective, optimizer) returns, not {_kind(each)}. "
                "For a Dataset, a loss or an optimizer, use playground()."
            )
    return runs


def with_view_settings(settings: Settings, keywords: Mapping[str, Any]) -> Settings:
    """Finished runs take only the settings that choose what to look at."""
    if unknown := keywords.keys() - {*_LOOKS}:
        raise DataError(f"show() has no setting {min(unknown)!r}. It takes {', '.join(_LOOKS)}.")
    return changed(settings, {key: _value(settings, key, x) for key, x in keywords.items()})


def named_arguments(given: Sequence[object], keywords: Mapping[str, Any]) -> dict[str, Any]:
    """Every argument under one name. Those with no keyword are known by what they are."""
    pairs = []
    for key, value in keywords.items():
        stem = key.rstrip("0123456789")
        pairs.append((_SPELLINGS.get(stem, stem) + key[len(stem) :], value))
    objects: dict[str, list[object]] = {}
    for each in (x for entry in given for x in _several(entry) if x is not None):
        objects.setdefault(_role(each), []).append(each)
    pairs += [(role, found if len(found) > 1 else found[0]) for role, found in objects.items()]
    values: dict[str, Any] = {}
    for key, value in (pair for pair in pairs if pair[1] is not None):
        if key in values:
            raise DataError(f"playground() was given {key} twice.")
        values[key] = value
    if not isinstance(values.get("data"), Dataset | None):
        raise DataError(f"The data must be one Dataset(X, y), not {_kind(values['data'])}.")
    return values


def settings_for(values: Mapping[str, Any], points: Sample | None) -> Settings:
    """The home page's opening, changed by `values`. On one's own terms, runs start from zero."""
    of_runs = _run_keys(values)
    _check_names(values, of_runs, points)
    values = _implied(values) | dict(values)
    s = replace(PLAYGROUND, own=points is not None)
    lists = [key for key in values.keys() & _of_each_run(of_runs) if len(_several(values[key])) > 1]
    if lists or {"loss", "opt", "formula"} & values.keys():
        s = replace(s, start=Settings().start, runs=(RunSettings(),))
    elif points or "start" in values or not all(map(_is_plain, values.values())):
        s = replace(s, start=Settings().start)
    s, keys = _with_objects(s, _numbered(s, values, of_runs))
    changes = with_typed_losses({key: _value(s, key, value) for key, value in keys.items()})
    s = changed(s, changes)
    for number, run in enumerate(s.runs, 1):
        s = changed(s, _partner(s, number, run, changes)) if method_objection(s, run) else s
    _check_sense(s, changes, points)
    return s


def _run_keys(values: Mapping[str, Any]) -> RunKeys:
    """With the hyperparameters of the optimizers that were given."""
    catalogue = BUILT_IN
    for given in (each for key in values if key[:3] == "opt" for each in _several(values[key])):
        if _is_a(given, "opt"):
            catalogue, _ = catalogue.with_optimizer(_instance(given, "opt"))
    return run_keys(catalogue)


def _of_each_run(of_runs: RunKeys) -> set[str]:
    return {name for _, name in of_runs.values()} - specs(Settings).keys()


def _implied(values: Mapping[str, Any]) -> dict[str, str]:
    """A degree is a polynomial's, and more classes need a shape that has them."""
    sized = [("model", key) for key, model in MODELS.items() if model.size in values]
    return dict(sized) | ({"shape": "circle"} if "classes" in values else {})


def _partner(
    s: Settings, number: int, run: RunSettings, given: Mapping[str, Any]
) -> dict[str, Any]:
    """An optimizer to go with the loss that was given, or a loss with the optimizer."""
    losses = [key for key in s.catalogue.losses if not method_objection(s, replace(run, loss=key))]
    fitting = {f"opt{number}": compatible_methods(s, run), f"loss{number}": losses}
    free = [{key: keys[0]} for key, keys in fitting.items() if keys and key not in given]
    return free[0] if free else {}


def _check_names(values: Mapping[str, Any], of_runs: RunKeys, points: Sample | None) -> None:
    known = ({*specs(Settings), *of_runs, *_of_each_run(of_runs), "runs"}) - _ELSEWHERE
    for key in values:
        if key not in known:
            near = get_close_matches(key, [*known, *_SPELLINGS, "data"], 1)
            hint = f"Did you mean {near[0]!r}?" if near else "Its settings are named as in links."
            raise DataError(f"playground() has no setting {key!r}. {hint}")
        generated = group_of(key) == "data" and key not in ("seed", "edits", "holdout")
        if points and (generated or key in ("bayes", "ghost")):
            raise DataError(f"{key} is for generated points, so it cannot go with a Dataset.")
    if "holdout" in values and not points:
        raise DataError("holdout is for a Dataset. Generated points have a test set already.")


def _numbered(s: Settings, values: Mapping[str, Any], of_runs: RunKeys) -> dict[str, Any]:
    """A run's setting with no number is for every run; or, if it is a list, for each in turn."""
    shared = {key: _several(values[key]) for key in values.keys() & _of_each_run(of_runs)}
    lengths = {len(each) for each in shared.values()} - {1}
    if len(lengths) > 1 or not lengths <= {*range(MAX_RUNS + 1)} - {0}:
        found = " and ".join(f"{len(each)} for {key}" for key, each in sorted(shared.items()))
        raise DataError(
            f"Give one value for all runs, or one for each of up to {MAX_RUNS}. There are {found}."
        )
    numbers = [of_runs[key][0] + 1 for key in values.keys() & of_runs]
    count = _value(s, "runs", values.get("runs", max([*(lengths or [len(s.runs)]), *numbers])))
    spread = {
        f"{key}{i + 1}": value
        for key, each in shared.items()
        for i, value in enumerate(each * count if len(each) == 1 else each)
    }
    return spread | {key: values[key] for key in values if key not in shared} | {"runs": count}


def _with_objects(s: Settings, values: Mapping[str, Any]) -> tuple[Settings, dict[str, Any]]:
    """Losses and optimizers join the catalogue, and their keys stand in for them."""
    catalogue, keys, of_runs = s.catalogue, dict(values), run_keys(s.catalogue)
    for key in (key for key in values if key in of_runs and not isinstance(values[key], str)):
        (i, name), given = of_runs[key], values[key]
        if name == "loss" and isinstance(given, FormulaLoss):
            typed = {f"formula{i + 1}": given.text, f"dials{i + 1}": tuple(given.dials.items())}
            keys |= typed | {key: TYPED}
        elif name == "loss":
            catalogue, keys[key] = catalogue.with_loss(loss := _instance(given, name))
            check_shapes(loss)
        elif name == "opt":
            catalogue, keys[key] = catalogue.with_optimizer(optimizer := _instance(given, name))
            keys = {f"{own}{i + 1}": x for own, x in optimizer_settings(optimizer).items()} | keys
    return replace(s, catalogue=catalogue), keys


def _check_sense(s: Settings, changes: Mapping[str, Any], points: Sample | None) -> None:
    """What was asked for is refused, and never replaced by something else."""
    k, model = class_count(s, points), MODELS[s.model]
    if k > 2 and not model.many_classes:
        raise DataError(f"The network is for two classes, and this data has {k}.")
    for number, run in enumerate(s.runs, 1):
        if why := loss_objection(s, run, k) or method_objection(s, run):
            raise DataError(f"Run {number} cannot be trained. {why}.")
    three_weights = k == 2 and model.straight and (points is None or points.data.d == 2)
    if not three_weights and any(key.startswith("start") for key in changes):
        raise DataError("A start can be given only for a line, on two features and two classes.")
    if points and points.data.d != 2 and s.edits:
        raise DataError("Only points with two features can be edited.")


def _instance(given: Any, role: str) -> Any:
    """A class stands for an object of it with its usual parameters."""
    wanted = "a subclass of Loss" if role == "loss" else "a class with an iterates(objective, w)"
    if not _is_a(given, role):
        noun = "A loss" if role == "loss" else "An optimizer"
        raise DataError(f"{noun} must be a name, or an object of {wanted}, not {_kind(given)}.")
    try:
        return given() if isinstance(given, type) else given
    except TypeError as error:
        raise DataError(f"Give an object, as in {given.__name__}(…): {error}.") from error


def _is_a(given: object, role: str) -> bool:
    kind = given if isinstance(given, type) else type(given)
    return issubclass(kind, Loss) if role == "loss" else hasattr(given, "iterates")


def _role(given: object) -> str:
    if isinstance(given, Dataset):
        return "data"
    if role := next((role for role in ("loss", "opt") if _is_a(given, role)), None):
        return role
    hint = "Use show() for a run." if isinstance(given, Run) else "Points go in a Dataset(X, y)."
    raise DataError(
        f"playground() takes a Dataset, losses and optimizers, not {_kind(given)}. {hint}"
    )


def _value(s: Settings, key: str, value: Any) -> Any:
    """As Python writes it, or as a link does."""
    spec = named(s, key)
    value = value.tolist() if isinstance(value, np.ndarray | np.generic) else value
    try:
        if isinstance(value, str) or isinstance(spec.kind, Choice):
            return spec.parsed(str(value))
        return spec.checked(value)
    except DataError as refusal:
        raise DataError(f"{key}={value!r:.40}: {refusal}") from None


def _is_plain(value: object) -> bool:
    return not (_is_a(value, "loss") or _is_a(value, "opt"))


def _several(value: Any) -> list[Any]:
    many = isinstance(value, list | tuple) or (isinstance(value, np.ndarray) and value.ndim == 1)
    return list(value) if many else [value]


def _kind(value: object) -> str:
    name = f"the class {value.__name__}" if isinstance(value, type) else type(value).__name__
    return name if isinstance(value, type) else f"a value of type {name}"
