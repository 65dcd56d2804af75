"""A new loss or optimizer is one definition and one registry line, exports included."""

import ast
import math
import sys
from dataclasses import dataclass

import numpy as np
import pytest

from logreg_core import DataError, GradientDescent
from logreg_core.losses import LOSSES, Loss
from logreg_core.optimizers import FirstOrder
from logreg_ui.experiment import Experiment
from logreg_ui.exports import code
from logreg_ui.settings import RunSettings, Settings
from logreg_ui.settings.methods import METHODS, Method
from logreg_ui.verdicts import verdict

BASE = 2


def _shrunk(margin):
    return BASE**-margin


@dataclass(frozen=True)
class Halving(Loss):
    name = "Halving"
    always_falls = True

    def value(self, s, y):
        return _shrunk(y * s)

    def slope(self, s, y):
        return -y * math.log(BASE) * self.value(s, y)

    def curvature(self, s, y):
        return math.log(BASE) ** 2 * self.value(s, y)


@dataclass(frozen=True)
class Nesterov(FirstOrder):
    #: Names that the script would otherwise confuse with a local, and with its own STEPS.
    v: float = 0.8
    steps: float = 1.0

    def iterates(self, problem, w):
        V = 0 * w
        while True:
            V = self.v * V - self.learning_rate * problem.gradient(w + self.v * V)
            w = w + self.steps * V
            yield w


class Bare:
    def iterates(self, objective, w):
        loss = objective.loss
        while True:
            pulls = loss.slope(objective.scores(w), objective.y)
            w = w - (objective.X * pulls).mean(axis=0)
            yield w


class EveryOther(GradientDescent):
    def iterates(self, objective, w):
        for i, later in enumerate(super().iterates(objective, w)):
            if i % 2:
                yield later


class Forgetful:
    def iterates(self, objective, w):
        self.last = w
        yield w


def experiment(monkeypatch, optimizer, opt="new"):
    monkeypatch.setitem(LOSSES, "halving", Halving())
    monkeypatch.setitem(METHODS, "new", Method("New", optimizer))
    return Experiment(Settings(runs=(RunSettings("halving", opt, lr=0.5),)))


@pytest.mark.parametrize(
    ("optimizer", "opt"), [(Nesterov, "new"), (Bare, "new"), (EveryOther, "new"), (Bare, "newton")]
)
def test_it_trains_is_judged_and_is_exported(monkeypatch, optimizer, opt):
    e, names = experiment(monkeypatch, optimizer, opt), {}
    assert verdict(e, e.chosen).name == "Converged"
    exec(code.script(e, e.chosen), names)
    assert names["w"] == pytest.approx(e.chosen.run.weights[-1], abs=1e-9)
    assert np.array_equal(names["recorded"], e.chosen.run.weights[-1])


def test_what_cannot_be_exported_is_refused_by_name(monkeypatch):
    e = experiment(monkeypatch, Forgetful)
    with pytest.raises(DataError, match=r"Forgetful\.iterates changes or hands on self\.last"):
        code.script(e, e.chosen)


@pytest.mark.parametrize("opt", ["gd", "sgd", "plain", "newton"])
@pytest.mark.parametrize("loss", ["ce", "probit", "cloglog"])
def test_a_script_holds_only_what_its_run_needs(loss, opt):
    e = Experiment(Settings(runs=(RunSettings(loss, opt),), std=True))
    script = code.script(e, e.chosen)
    nodes = list(ast.walk(ast.parse(script)))
    modules = {n.names[0].name for n in nodes if isinstance(n, ast.Import)}
    modules |= {n.module for n in nodes if isinstance(n, ast.ImportFrom)}
    assert modules - sys.stdlib_module_names == {"numpy"}
    defined = {n.name for n in nodes if isinstance(n, ast.FunctionDef)} - {"__call__"}
    assert defined <= {getattr(n, "id", None) or getattr(n, "attr", None) for n in nodes}
    assert ("loss_curvature" in defined) == METHODS[opt].needs_curvature
    assert ("backtrack" in defined) == (opt == "newton")
    assert not any(word in script for word in ("Array", "Matrix", "checkpoint", "DataError", ".mT"))
