"""Reading a link of any format.

A link leaves out what its page opens with, so each format has its own openings. They are listed
by `Place.name`; for a link that names a slide of a ready lecture, by its key and slide number.
"""

from collections.abc import Mapping
from dataclasses import replace

from logreg_ui.settings import query
from logreg_ui.settings.changes import S, changed
from logreg_ui.settings.formula_migration import with_literal_formulas
from logreg_ui.settings.schema import RunSettings

Openings = dict[str, dict[str, str]]

_PLAYGROUND = {"lr1": "1", "lr2": "0.02"}
_LESSON_1 = {"lr1": "0.02", "lr2": "1", "steps": "300"}
_SCORE = {"lr2": "0.05", "lr3": "2"}
_LIKELIHOOD = {"lr1": "1", "lr2": "0.5", "lr3": "0.7"}

_CLUSTERS = {"seed": "4", "n": "30", "pos": "1_1", "neg": "-1_-1", "far": "0", "farat": "12_2"}

#: What turns today's opening into the one of format 3.
FORMAT_3: Openings = {"/": _CLUSTERS | {"steps": "300", "at": "0", "run": "1"}}

#: What turns the opening of format 3 into the one of format 2.
FORMAT_2: Openings = {
    "/": _PLAYGROUND | {"start": "1_-2_1", "start1": "-0.3_1.5_0.8", "start2": "0.9_-0.2_0.5"},
    "lessons/1": _LESSON_1,
    "lessons/2": {"lr1": "0.2"},
    "lessons/4": {"lr1": "0.02", "lr2": "1"},
    "lessons/11": {"lr2": "0.5"},
    "lessons/16": {"lr1": "0.05", "lr2": "0.5"},
    "score/": _SCORE,
    "likelihood/": _LIKELIHOOD,
    "squared-loss/1": _SCORE | {"start": "0_0_0"},
    "squared-loss/2": _PLAYGROUND | {"lr3": "2"},
    "squared-loss/3": _LESSON_1,
    "squared-loss/4": {"lr1": "0.2"},
    "squared-loss/5": _PLAYGROUND | {"lr3": "2", "steps": "300"},
    "squared-loss/6": _LIKELIHOOD | {"start": "0_0_0"},
    "squared-loss/7": {"lr2": "0.5"},
}

#: What turns the opening of format 2 into the one of format 1.
FORMAT_1: Openings = {
    "/": {"start1": "", "start2": "", "n": "100", "seed": "1"},
    "lessons/1": {"n": "100", "far": "30", "farat": "12_2"},
    "score/": {"part": "plane", "start": "0_0_0"},
    "likelihood/": {"part": "gaussian", "start": "0_0_0"},
    "step/": {"part": "numbers", "first": "0"},
    "softmax/": {"at": "0"},
    "generative/": {"start": "0_0_0"},
    **{f"beyond/{part}": {"at": "0"} for part in ("features", "overfit", "network")},
}

#: For each older format, the steps back from today's openings to its own.
OLDER = {"3": (FORMAT_3,), "2": (FORMAT_3, FORMAT_2), "1": (FORMAT_3, FORMAT_2, FORMAT_1)}
#: These formats also read formulas and learning rates differently, and name slides in full.
BEFORE_3 = ("1", "2")

#: The losses whose `default_rate` was different in formats 1 and 2.
OLD_RATES = {"ls": 0.02, "probit": 1.0, "cloglog": 1.0}


def read_link(values: Mapping[str, str], version: str, name: str, usual: S) -> tuple[S, list[str]]:
    """As `query.read`, for a link of this format to the place `name`, which opens with `usual`."""
    for openings in OLDER.get(version, ()):
        usual = query.read(openings.get(name, {}), usual)[0]
    if version not in BEFORE_3:
        return query.read(values, usual)
    settings, problems = query.read(with_literal_formulas(values) | {"v": "3"}, usual)
    return _with_old_rates(settings, values, usual), problems


def _with_old_rates(settings: S, values: Mapping[str, str], usual: S) -> S:
    """In formats 1 and 2 only `auto` turned the automatic rate off."""

    def old_rate(run: RunSettings) -> float:
        if run.loss not in OLD_RATES:
            return settings.usual_rate(run)
        return settings.method_of(run).usual_rate(OLD_RATES[run.loss])

    runs, openings = [], changed(usual, {"runs": len(settings.runs)}).runs
    for i, (run, opening) in enumerate(zip(settings.runs, openings, strict=True), 1):
        if f"lr{i}" not in values:
            same = old_rate(run) == old_rate(opening)
            run = replace(run, lr=opening.lr if same else old_rate(run))
        runs.append(run if f"auto{i}" in values else replace(run, auto=opening.auto))
    return replace(settings, runs=tuple(runs))
