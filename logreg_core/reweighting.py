"""A Newton step, seen as a weighted regression."""

import numpy as np

from logreg_core.arrays import Vector
from logreg_core.objective import Objective


def reweighted_least_squares(objective: Objective, w: Vector) -> Vector:
    """Regress the working targets s − ℓ′/ℓ″ on the features, counting each point ℓ″ times.

    For a convex loss with no penalty, the answer is where a full Newton step from w lands.
    """
    s, y = objective.scores(w), objective.y
    root = np.sqrt(np.maximum(objective.loss.curvature(s, y), 1e-300))
    scaled_targets = root * s - objective.loss.slope(s, y) / root
    return np.linalg.lstsq(root * objective.X, scaled_targets[:, 0])[0]
