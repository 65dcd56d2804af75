"""What a panel can hold. A `z` is a height from 0 to 1, for a panel that is solid."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Literal, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from logreg_ui.scene.models import Model, NetworkModel
from logreg_ui.scene.values import ClassTensor, Curve, Dash, PreciseTensor, Range, Tensor, Words


@dataclass(frozen=True)
class Line:
    """A NaN breaks the line. `fill` is the opacity of its inside."""

    x: Tensor
    y: Tensor
    colour: str = "ink"
    _: KW_ONLY
    width: float = 3
    dash: Dash = ()
    fill: float = 0
    arrow: bool = False


def band(x: ArrayLike, low: ArrayLike, high: ArrayLike, colour: str) -> Line:
    """A tint between two curves."""
    return Line(np.r_[x, np.flip(x)], np.r_[low, np.flip(high)], colour, width=0, fill=0.14)


@dataclass(frozen=True)
class Trace:
    """A line with a point for each step, drawn boldly as far as its `head` at the cursor."""

    x: Tensor
    y: Tensor
    colour: str
    _: KW_ONLY
    z: Tensor | None = None
    width: float = 4
    dash: Dash = ()
    head: bool = True
    stairs: bool = False


@dataclass(frozen=True)
class Dots:
    """`size` is one radius or a radius each, and `shape` is a class number."""

    x: Tensor
    y: Tensor
    colour: str = "ink"
    _: KW_ONLY
    z: Tensor | None = None
    size: Tensor = 6
    shape: int = 0
    hollow: bool = False


@dataclass(frozen=True)
class Label:
    """`dx` and `dy` shift it by pixels, and it shrinks to fit `room`, in the units of x."""

    x: float
    y: float
    words: Words
    colour: str = "ink"
    _: KW_ONLY
    z: float | None = None
    size: float = 16
    align: Literal["left", "center", "right"] = "center"
    dx: float = 0
    dy: float = 0
    room: float | None = None


@dataclass(frozen=True)
class Milestone:
    """A labelled point on a curve against the step. It appears when playback reaches it."""

    step: int
    y: float
    label: str
    #: For a narrow panel.
    short_label: str
    colour: str


@dataclass(frozen=True)
class Bars:
    """They fill a blank panel, and are full length at ±`reach`. `values` has a row a step."""

    names: Sequence[str]
    values: Tensor
    reach: float
    colour: str


@dataclass(frozen=True)
class Rule:
    """A line right across the panel, where `axis` has this value."""

    axis: Literal["x", "y"]
    value: float
    label: str = ""
    colour: str = "soft"
    _: KW_ONLY
    below: bool = False


@dataclass(frozen=True)
class Cursor:
    """An upright line at the step on screen."""


@dataclass(frozen=True)
class HeightMap:
    """Heights on a square grid, with heavier contours at `rings`."""

    z: Tensor
    x: Range
    y: Range
    rings: Sequence[float] = ()


@dataclass(frozen=True)
class Shade:
    """A tint by class. With two classes, `tones` leads from the score to a fraction of 0 to 1."""

    model: Model
    _: KW_ONLY
    probable: bool
    tones: Curve | None = None
    faint: bool = False
    #: It is not painted, but hovering still reads it out.
    clear: bool = False


@dataclass(frozen=True)
class Boundary:
    """Where the score is `level`, or else the model's cut. An odd one is remarked on by `name`."""

    model: Model
    colour: str
    _: KW_ONLY
    width: float = 4
    dash: Dash = ()
    level: float | None = None
    name: str = ""
    diverged_at: int | None = None


@dataclass(frozen=True)
class Guesses:
    """Straight lines right across the panel. Each has a row with two of its points: x, y, x, y."""

    lines: PreciseTensor
    colour: str


@dataclass(frozen=True)
class SizedByScore:
    """A point's area is its class's curve at its score, times its own `reach`."""

    model: Model
    curves: Sequence[Curve]
    reach: Tensor


@dataclass(frozen=True)
class OnCurve:
    """A point sits on its class's curve, at its score or its `margin`."""

    model: Model
    curves: Sequence[Curve]
    margin: bool = False


@dataclass(frozen=True)
class Projection:
    """A point sits at its hidden units' activity, times a matrix for each step."""

    model: NetworkModel
    matrices: Tensor


Placement: TypeAlias = SizedByScore | OnCurve | Projection


@dataclass(frozen=True)
class Editing:
    """What lets points be edited. Shown features are `stretch * drawn + shift`."""

    ids: Tensor
    stretch: Sequence[float]
    shift: float
    classes: int


@dataclass(frozen=True)
class Tints:
    """Each point has the colour at its `index`, in place of its class's."""

    colours: Sequence[str]
    index: ClassTensor


@dataclass(frozen=True)
class Points:
    """The data. Those that `judge` gets wrong are ringed, and those `held` out are hollow."""

    x: PreciseTensor
    y: PreciseTensor
    labels: ClassTensor
    _: KW_ONLY
    placement: Placement | None = None
    judge: Model | None = None
    editing: Editing | None = None
    faint: bool = False
    held: ClassTensor | None = None
    tints: Tints | None = None


Mark: TypeAlias = (
    Line
    | Trace
    | Dots
    | Label
    | Milestone
    | Bars
    | Rule
    | Cursor
    | HeightMap
    | Shade
    | Boundary
    | Guesses
    | Points
)
