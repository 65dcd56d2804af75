"""Press whatever a card offers, on random ordinary settings, until it offers nothing."""

import re
from dataclasses import dataclass, replace
from random import Random

import numpy as np
import pytest
from scipy.optimize import linprog, minimize

from logreg_core.training import sweep_rates
from logreg_ui.app.update import update
from logreg_ui.requests.navigation import Open
from logreg_ui.requests.settings import ApplyCure
from logreg_ui.settings.changes import differences
from logreg_ui.settings.query import as_text
from logreg_ui.settings.schema import MAX_STEPS, RATE, RunSettings, Settings
from logreg_ui.state.state import State
from logreg_ui.verdicts import verdict

CHAINS, MAX_PRESSES = 300, 8


def random_link(seed):
    random = Random(seed)
    pick = random.choice
    loss = pick(["ce", "ce", "ce", "ls", "ls", "brier", "hinge"])
    opt = pick(["gd"] * 6 + ["sgd", "momentum", "adam", "newton", "plain"])
    rate = Settings().usual_rate(RunSettings(loss, opt)) * pick([0.03, 0.2, 1, 1, 1, 5, 30])
    values = {
        "seed": random.randrange(1000),
        "n": pick([20, 30, 50]),
        "shape": pick(["clusters"] * 6 + ["xor", "rings", "moons", "spirals", "circle", "row"]),
        "model": pick(["line"] * 9 + ["poly", "poly", "net"]),
        "degree": pick([2, 3, 4]),
        "loss1": loss,
        "opt1": opt,
        "lr1": min(RATE.stops, key=lambda rung: abs(np.log(rung / rate))),
    }
    extras = {
        "noise": [0.02, 0.1],
        "shift": [3, -5],
        "scale": [0.1, 10],
        "l2": [0.01, 0.1],
        "spread": [0.5, 2],
        "corr": [-0.8, 0.5],
        "steps": [20, 100],
        "std": [1],
        "auto1": [1],
    }
    values |= {key: pick(some) for key, some in extras.items() if random.random() < 0.15}
    return "runs=1&" + "&".join(f"{key}={value}" for key, value in values.items())


def promised(label, settings):
    """What a reader of the label expects to change, read from its words alone."""
    number = r"([\d.,]*\d(?:×10[⁻⁰¹²³⁴⁵⁶⁷⁸⁹]+)?)"
    plain = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹−", "-0123456789-", ",")

    def value(text):
        return float(text.translate(plain).replace("×10", "e"))

    readings = {
        rf"set rate {number} by hand": lambda x: {"lr1": value(x), "auto1": False},
        rf"rate {number}": lambda x: {"lr1": value(x)},
        rf"add l2 {number}": lambda x: {"l2": value(x)},
        rf"{number} steps": lambda x: {"steps": value(x)},
        rf"batch size {number}": lambda x: {"batch1": value(x)},
        r"start at \((.*)\)": lambda x: {"start1": tuple(map(value, x.split(", ")))},
        "(standardise)": lambda _: {"std": True},
        "(decay) the rate": lambda _: {"decay1": True},
        "(cross-entropy)": lambda _: {"loss1": "ce"},
        "(gradient descent)": lambda _: {"opt1": "gd"},
        "(a line search)": lambda _: {"opt1": "newton"},
        "(newton|adam)": lambda x: {"opt1": x},
    }
    expected = {}
    for pattern, meaning in readings.items():
        if found := re.search(pattern, label.lower()):
            expected |= meaning(found[1])
    if expected.get("lr1") == settings.runs[0].lr and "auto1" in expected:
        del expected["lr1"]
    return expected


def floor(objective, w):
    """The lowest loss that SciPy finds: anywhere if it is convex, and otherwise from w."""
    if objective.convex and not objective.loss.smooth and not objective.l2:
        (n, d), signed = objective.X.shape, objective.y * objective.X
        costs, bounds = np.r_[np.zeros(d), np.ones(n) / n], [(None, None)] * d + [(0, None)] * n
        return linprog(costs, -np.c_[signed, np.eye(n)], -np.ones(n), bounds=bounds).fun
    with np.errstate(all="ignore"):
        return minimize(objective.value, w, jac=objective.gradient, options={"maxiter": 200}).fun


def at_its_best(fit):
    """Within 0.01 of SciPy's floor, or of the best that any rate does in the most steps."""
    run = fit.run
    loss = run.losses[-1]
    if loss < floor(run.objective, run.weights[-1]) + 0.01:
        return True
    rates = np.geomspace(1e-3, 30, 10)
    return fit.method.has_rate and loss < sweep_rates(run, rates, MAX_STEPS).min() + 0.01


@dataclass
class Press:
    label: str
    promised: dict
    effect: dict
    before: object
    after: object


@dataclass
class Chain:
    link: str
    presses: list
    ended: bool
    best: bool


def follow(link):
    state, presses = update(State(), Open("", link, False)), []
    found = verdict(state.experiment, state.experiment.chosen)
    while found.cure and len(presses) < MAX_PRESSES:
        s, (label, changes) = state.settings, found.cure
        state = update(state, ApplyCure(1, as_text(s, changes)))
        before, found = found, verdict(state.experiment, state.experiment.chosen)
        effect = differences(replace(state.settings, at=s.at), s)
        presses.append(Press(label, promised(label, s), effect, before, found))
    return Chain(link, presses, not found.cure, at_its_best(state.experiment.chosen))


@pytest.fixture(scope="module")
def chains():
    return [follow(random_link(seed)) for seed in range(CHAINS)]


@pytest.fixture
def presses(chains):
    return [(chain.link, press) for chain in chains for press in chain.presses]


def test_no_chain_loops(chains):
    assert [chain.link for chain in chains if not chain.ended] == []


def test_a_press_makes_exactly_the_changes_on_its_label(presses):
    assert len(presses) > 200
    assert [(link, p) for link, p in presses if p.promised != p.effect or not p.effect] == []


def test_the_named_trouble_goes_unless_the_card_says_that_it_will_not(presses):
    whole = [(link, p) for link, p in presses if "falls short" not in p.before.sentence]
    assert len(whole) > 0.85 * len(presses)
    assert [(link, p) for link, p in whole if p.after.name == p.before.name] == []
    unfinished = [p for _, p in whole if p.after.tone != "good" and p.after.name != "Separable"]
    assert [p for p in unfinished if p.before.name != "Separable"] == []
    assert [(link, p) for link, p in presses if p.after.tone == "bad"] == []


def test_nine_chains_in_ten_end_within_three_presses_at_the_best_of_their_method(chains):
    troubled = [chain for chain in chains if chain.presses or not chain.best]
    good = [chain for chain in troubled if chain.best and len(chain.presses) <= 3]
    assert len(good) >= 0.9 * len(troubled)
