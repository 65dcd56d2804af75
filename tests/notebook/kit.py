"""A student's own definitions, and a view of a widget that needs no browser."""

import json
from dataclasses import dataclass
from itertools import count

import numpy as np

from logreg_core import Dataset
from logreg_core.losses import Loss

_views = count()


@dataclass
class Exponential(Loss):
    sharpness: float = 1.0
    name = "Exponential"
    convex = always_falls = True
    default_rate = 0.2

    def value(self, s, y):
        return np.exp(-self.sharpness * y * s)

    def slope(self, s, y):
        return -self.sharpness * y * self.value(s, y)

    def curvature(self, s, y):
        return self.sharpness**2 * self.value(s, y)


class Normalised:
    """It declares no trait, keeps a count on itself, and works in place."""

    def __init__(self, lr=0.3):
        self.lr, self._taken = lr, 0

    def iterates(self, objective, w):
        while True:
            self._taken += 1
            g = objective.gradient(w)
            w -= self.lr / self._taken**0.5 * g / np.linalg.norm(g)
            yield w


def points(d=2, k=2, n=60, seed=0):
    random, index = np.random.RandomState(seed), np.arange(n) % k
    return Dataset(random.randn(n, d) + 1.2 * random.randn(k, d)[index] + index[:, None] / 2, index)


def ask(widget, kind, **fields):
    widget.answer(
        {"tab": str(next(_views)), "number": 1, "requests": [[1, {"kind": kind, **fields}]]}
    )
    return widget.picture["html"]["above"]


def scene(widget):
    return json.loads(widget.picture["scene"]["scene"])


def marks(widget, kind):
    panels = [panel for column in scene(widget)["columns"] for panel in column["panels"]]
    return [mark for panel in panels for mark in panel["marks"] if mark["kind"] == kind]


def views(widget):
    options = scene(widget)["tools"][0]["options"]
    return {key for _, members in options["groups"] for key, _ in members}


def visit_every_view(widget):
    for view in sorted(views(widget)):
        assert not ask(widget, "Change", values={"view": view}), view
        assert scene(widget)["tools"][0]["value"] == view
