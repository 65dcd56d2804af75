"""Still charts, which a host may draw so that they can be read by hovering."""

from collections.abc import Sequence
from dataclasses import dataclass

from numpy.typing import ArrayLike

from logreg_core.numerics.arrays import Array


@dataclass(frozen=True, eq=False)
class Series:
    x: ArrayLike
    y: ArrayLike
    #: A curve with no name is a thin guide.
    name: str
    colour: str
    dashed: bool = False
    marked: bool = False
    #: With a width for each, it is dots alone.
    dots: ArrayLike | None = None
    #: The low and high ends of an interval round each y.
    band: Sequence[Array] | None = None


@dataclass(frozen=True, eq=False)
class Chart:
    title: str
    x: str
    y: str
    curves: Sequence[Series]
    #: If there are any, they are what x holds.
    levels: Sequence[str] = ()
    log_x: bool = False
