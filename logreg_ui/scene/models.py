"""What the player needs to score any point. `cut` is the score at which a prediction turns."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeAlias

from logreg_ui.scene.values import PreciseTensor, Range, Tensor


@dataclass(frozen=True)
class LinearModel:
    """Linear in the given powers of the two features, with a row of weights for each step."""

    weights: PreciseTensor
    powers: Sequence[Sequence[int]]
    cut: float = 0.0


@dataclass(frozen=True)
class NetworkModel:
    weights: Tensor
    hidden: int
    cut: float = 0.0


@dataclass(frozen=True)
class GridModel:
    """A model that does not move, as its scores on a square grid."""

    scores: Tensor
    x: Range
    y: Range
    cut: float = 0.0


Model: TypeAlias = LinearModel | NetworkModel | GridModel
