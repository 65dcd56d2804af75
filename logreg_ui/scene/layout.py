"""A scene: tools, cards, and columns of panels."""

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Literal

from logreg_ui.scene.controls import Options, PlayerControl, PushButton
from logreg_ui.scene.marks import Mark
from logreg_ui.scene.values import Dash, Range, Words


@dataclass(frozen=True)
class Axis:
    """The `steps` scale is log(1 + step). A `bare` axis has no numbers and no label."""

    label: str
    range: Range
    scale: Literal["linear", "log", "steps"] = "linear"
    _: KW_ONLY
    ticks: Sequence[tuple[float, str]] | None = None
    percent: bool = False
    whole: bool = False
    bare: bool = False


@dataclass(frozen=True)
class LegendEntry:
    """With a `dash`, even an empty one, it shows a piece of line."""

    text: str
    colour: str
    dash: Dash | None = None
    width: float = 3


@dataclass(frozen=True)
class Handle:
    """A setting, by its name in links, whose first two numbers a click moves.

    One with a colour is drawn as ⊕, and moves only when that is dragged.
    """

    key: str
    at: Sequence[float]
    limit: float
    colour: str = ""
    label: str = ""
    #: With these it stands for a point that is drawn anyway, and a press asks for these settings.
    choose: Mapping[str, str] | None = None


@dataclass(frozen=True)
class Sketch:
    """Lets a line be drawn. The `request`, as JSON, goes back with two of its points as `value`."""

    request: str
    #: The line so far, if any: x, y, x, y.
    line: Sequence[float] = ()


@dataclass(frozen=True)
class Panel:
    title: Words
    x: Axis
    y: Axis
    marks: Sequence[Mark]
    _: KW_ONLY
    title_colour: str = "ink"
    legend: Sequence[LegendEntry] = ()
    note: str = ""
    #: `plain` has no grid, `blank` no axes at all, and `solid` three dimensions.
    look: Literal["grid", "plain", "blank", "solid"] = "grid"
    #: Both axes have one scale.
    equal: bool = False
    #: At least as tall as wide, and at most this many times.
    tallest: float | None = None
    #: x is the step, so a click seeks.
    timeline: bool = False
    #: Class names, with which hovering reads out the shaded model.
    probe: Sequence[str] = ()
    handles: Sequence[Handle] = ()
    #: It shows a run other than the chosen one, and is left out if space is short.
    optional: bool = False
    sketch: Sketch | None = None


@dataclass(frozen=True)
class Opener:
    """The picture behind a result: one of the stress tests, with this run chosen."""

    test: str
    run: int


@dataclass(frozen=True)
class Cell:
    words: str
    detail: str = ""
    colour: str = "ink"
    opens: Opener | None = None
    #: The settings that pressing its row asks for, and whether they are in force.
    choose: Mapping[str, str] | None = None
    chosen: bool = False


@dataclass(frozen=True)
class Column:
    """Under or in place of panels it may hold a table, whose first row and column are headings."""

    panels: Sequence[Panel]
    grow: float = 1
    table: Sequence[Sequence[Cell]] | None = None


def tiled(panels: Sequence[Panel], across: int, grow: float = 1) -> list[Column]:
    """Panels in reading order, in at most `across` columns that share the width `grow`."""
    across = min(across, len(panels))
    return [Column(panels[i::across], grow / across) for i in range(across)]


@dataclass(frozen=True)
class Ending:
    """How a run turns out, which its card says from `step` on. `tone` is a colour."""

    name: str
    tone: str
    sentence: str
    step: int
    #: Follows the name, as in "converged in 6 steps".
    count: str = ""


@dataclass(frozen=True)
class CureButton:
    """`values` are settings, as a link would give them."""

    label: str
    run: int
    values: Mapping[str, str]


@dataclass(frozen=True)
class Card:
    """Pressing it asks for the settings in `choose`, as a link would give them."""

    name: str
    detail: str
    colour: str
    dash: Dash = ()
    _: KW_ONLY
    figures: Sequence[tuple[str, Words]] = ()
    tag: str = ""
    chosen: bool = False
    choose: Mapping[str, str] | None = None
    #: What the card says of the step on screen, until the ending.
    progress: Words = ""
    ending: Ending | None = None
    cure: CureButton | None = None


@dataclass(frozen=True)
class Tool:
    """A choice for the setting `key`; with no options, a switch of 0 and 1."""

    key: str
    label: str
    value: str
    options: Options | None = None


@dataclass(frozen=True)
class Definition:
    term: str
    text: str


@dataclass(frozen=True)
class Scene:
    """A `blind` scene gives away nothing that lies ahead of the cursor."""

    title: str
    columns: Sequence[Column]
    _: KW_ONLY
    cards: Sequence[Card] = ()
    tools: Sequence[Tool] = ()
    steps: int = 0
    counts_epochs: bool = False
    blind: bool = False
    #: One plain sentence on what is shown, and one on what to try.
    about: str = ""
    hint: str = ""
    controls: Sequence[PlayerControl] = ()
    #: A strip above the panels, for a loss that is typed.
    formula: Sequence[PlayerControl] = ()
    onward: PushButton | None = None
    #: Makes a slide of it.
    keep: PushButton | None = None
    #: It is on a slide, whose page has the title. Its tools stay out of sight until wanted.
    slide: bool = False
    #: It opens with its main controls alone, and its page has the title.
    compact: bool = False
    #: By the text of a card's or a control's label.
    definitions: Mapping[str, Definition] = field(default_factory=dict)
