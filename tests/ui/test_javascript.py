"""The player's pure parts, under Node."""

import json
import subprocess
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from scipy.special import softmax

from logreg_core.metrics import predict
from logreg_core.numerics.arrays import with_ones
from logreg_ui.experiment import Experiment
from logreg_ui.scene.packing import pack
from logreg_ui.settings.schema import RunSettings, Settings
from logreg_ui.views.stage import stage

SCRIPTS = Path(__file__).parents[1] / "js"
SHORT = Settings(n=30, steps=20, shift=1.5, runs=(RunSettings(opt="adam", lr=0.1),))
MODELS = {
    "line": replace(SHORT, threshold=0.8),
    "polynomial": replace(SHORT, shape="moons", model="poly", degree=6, std=True),
    "network": replace(SHORT, shape="xor", model="net", units=5, std=True),
    "softmax": replace(SHORT, shape="circle", classes=4),
    "polynomial softmax": replace(SHORT, shape="circle", model="poly", degree=3, std=True),
}


def node(*arguments, given=""):
    done = subprocess.run(["node", *arguments], input=given, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.mark.parametrize("script", sorted(SCRIPTS.glob("*.test.js")), ids=lambda path: path.name)
def test_the_unit_tests_pass(script):
    node("--test", script)


@pytest.mark.parametrize("model", MODELS)
def test_the_player_scores_points_as_python_does(model):
    e, step = Experiment(MODELS[model]), 13
    fit, X = e.chosen, e.sample.data.X
    expected = fit.objective.model.scores(fit.run.weights[step], with_ones(fit.features(X)))
    question = {"scene": pack(stage(e, "")), "step": step, "points": X.tolist()}
    answer = json.loads(node(SCRIPTS / "scores.js", given=json.dumps(question)))
    tolerance = 1e-5 if model == "network" else 1e-8  # a network travels in single precision
    assert np.ptp(expected) > 1
    assert np.array(answer["scores"]) == pytest.approx(expected, abs=tolerance)
    assert answer["predicted"] == predict(expected, fit.cut).tolist()
    if "softmax" in model:
        assert np.array(answer["softmax"]) == pytest.approx(softmax(expected, axis=1))
