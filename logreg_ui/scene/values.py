"""The arrays, words and ranges that scenes are made of.

An array with an extra first axis moves: it has a row for each step, and its last row holds from
there on. Colours are names from `logreg_ui.style.theme`.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Literal, TypeAlias

from numpy.typing import ArrayLike

#: Each of these travels as an array of the type that it names.
Tensor: TypeAlias = Annotated[ArrayLike, "<f4"]
#: For where single precision would move a boundary, or overflow.
PreciseTensor: TypeAlias = Annotated[ArrayLike, "<f8"]
ClassTensor: TypeAlias = Annotated[ArrayLike, "u1"]

Range: TypeAlias = tuple[float, float]
Dash: TypeAlias = Sequence[float]


@dataclass(frozen=True)
class Live:
    """A number that follows the cursor. A `term` is shown with its sign."""

    values: PreciseTensor
    style: Literal["figure", "term", "percent", "count"] = "figure"


Words: TypeAlias = str | Sequence[str | Live]


@dataclass(frozen=True)
class Curve:
    """A function, as its values at rising x."""

    x: Tensor
    y: Tensor
