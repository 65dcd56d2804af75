"""The points as the network's output unit sees them."""

import numpy as np

from logreg_core.numerics.arrays import Array, Matrix, with_ones
from logreg_ui.experiment.runs import Experiment
from logreg_ui.scene.coordinates import padded
from logreg_ui.scene.layout import Axis, Column, Panel
from logreg_ui.scene.marks import (
    Boundary,
    Mark,
    Projection,
)
from logreg_ui.scene.models import NetworkModel
from logreg_ui.views.plane import coloured, linear_model, points, shade
from logreg_ui.views.registry import view


@view("hidden", applies=lambda e: e.planar and not e.chosen.objective.linear)
def hidden_view(e: Experiment) -> list[Column]:
    """Two hidden units are drawn as they are. More are seen edge-on to the output's boundary."""
    fit = e.chosen
    network = fit.objective.model
    outputs = network.layers(fit.run.weights)[1]
    if network.width(1) == 2:
        projection, weights = np.eye(3)[None, :, :2], outputs
        x, y = (Axis(f"hidden unit {j}", (-1.15, 1.15)) for j in (1, 2))
    else:
        activity = with_ones(network.features(fit.run.weights[-1], fit.objective.X))
        sideways = _widest_other_direction(activity, outputs[-1])
        projection = np.stack([outputs, np.broadcast_to(sideways, outputs.shape)], axis=-1)
        weights = np.array([[1.0, 0.0, 0.0]])
        seen = np.vstack([activity @ projection[-1], [[-1, -1], [1, 1]]])
        x = Axis("score s, along the output weights", padded(seen[:, 0]))
        y = Axis("widest other direction", padded(seen[:, 1]))
    flat = linear_model(weights, cut=fit.cut)
    layer = NetworkModel(fit.weights, network.width(1))
    marks: list[Mark] = [
        shade(flat, fit.loss),
        coloured(e, points(fit.features.points, Projection(layer, projection))),
        Boundary(flat, fit.colour, width=4),
    ]
    return [Column([Panel("In the hidden layer, the boundary is flat", x, y, marks)])]


def _widest_other_direction(activity: Matrix, output: Array) -> Array:
    centred = activity - activity.mean(axis=0)
    along = np.append(output[:-1], 0) / max(np.linalg.norm(output[:-1]), 1e-12)
    direction: Array = np.linalg.svd(centred - np.outer(centred @ along, along), False)[2][0]
    return direction if direction[0] > 0 else -direction
