"""The few controls that the player draws beside the picture, and which act as they move.

Each holds a `request` as JSON, which the player sends back with a `value`.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeAlias


@dataclass(frozen=True)
class Options:
    """Pairs of a value and its words. The `main` ones are in sight, and the rest a level down."""

    main: Sequence[tuple[str, str]]
    groups: Sequence[tuple[str, Sequence[tuple[str, str]]]] = ()


@dataclass(frozen=True)
class Slider:
    """It slides over the `stops`. Any number from `low` to `high` can be typed."""

    name: str
    label: str
    request: str
    value: float
    stops: Sequence[float]
    low: float
    high: float
    whole: bool
    disabled: bool = False
    help: str = ""
    #: A compact scene shows it only under More controls.
    secondary: bool = False


@dataclass(frozen=True)
class Chooser:
    name: str
    label: str
    request: str
    value: str
    options: Options


@dataclass(frozen=True)
class Checkbox:
    name: str
    label: str
    request: str
    value: bool


@dataclass(frozen=True)
class PushButton:
    name: str
    label: str
    request: str
    disabled: bool = False


@dataclass(frozen=True)
class Caption:
    """A remark on the slider before it; or, as a `heading`, the name of those that follow."""

    name: str
    label: str
    heading: bool = False
    colour: str = "soft"


@dataclass(frozen=True)
class TextBox:
    name: str
    label: str
    request: str
    value: str


@dataclass(frozen=True)
class Typeset:
    """A formula, as the JSON of what `mathml.typeset` gives. The label has it in plain text."""

    name: str
    label: str
    mathml: str


@dataclass(frozen=True)
class ErrorSpan:
    """What is wrong with some text, and that text in three parts."""

    name: str
    label: str
    before: str
    culprit: str
    after: str


PlayerControl: TypeAlias = (
    Slider | Chooser | Checkbox | PushButton | Caption | TextBox | Typeset | ErrorSpan
)
