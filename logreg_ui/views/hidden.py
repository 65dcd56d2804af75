"""The points as the network's output unit sees them."""

import numpy as np

from logreg_core import Network
from logreg_core.arrays import Array, Matrix, with_ones
from logreg_ui.experiment.runs import Experiment
from logreg_ui.scene.marks import Part, axis, column, padded, panel
from logreg_ui.views.plane import boundary, linear_model, model_of, points, shade


def hidden_view(e: Experiment) -> list[Part]:
    """Two hidden units are drawn as they are. More are seen edge-on to the output's boundary."""
    fit = e.chosen
    network = fit.objective.model
    assert isinstance(network, Network)
    outputs = network.layers(fit.run.weights)[1]
    if network.hidden == 2:
        projection, weights = np.eye(3)[None, :, :2], outputs
        x, y = (axis(f"hidden unit {j}", (-1.15, 1.15)) for j in (1, 2))
    else:
        activity = with_ones(network.features(fit.run.weights[-1], fit.objective.X))
        sideways = _widest_other_direction(activity, outputs[-1])
        projection = np.stack([outputs, np.broadcast_to(sideways, outputs.shape)], axis=-1)
        weights = np.array([[1.0, 0.0, 0.0]])
        seen = np.vstack([activity @ projection[-1], [[-1, -1], [1, 1]]])
        x = axis("score s, along the output weights", padded(seen[:, 0]))
        y = axis("widest other direction", padded(seen[:, 1]))
    flat = linear_model(weights, cut=fit.cut)
    layers = [
        shade(flat, fit.loss),
        points(fit.features.points, through={"model": model_of(fit), "projection": projection}),
        boundary(flat, fit.colour, width=4),
    ]
    return [column(panel("In the hidden layer, the boundary is flat", x, y, layers))]


def _widest_other_direction(activity: Matrix, output: Array) -> Array:
    centred = activity - activity.mean(axis=0)
    along = np.append(output[:-1], 0) / max(np.linalg.norm(output[:-1]), 1e-12)
    direction: Array = np.linalg.svd(centred - np.outer(centred @ along, along), False)[2][0]
    return direction if direction[0] > 0 else -direction
