"""What a user sees, as typed data. A host draws it, and decides nothing."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias, TypeVar

from logreg_ui.experiment import Experiment
from logreg_ui.scene import Scene
from logreg_ui.scene.charts import Chart
from logreg_ui.scene.controls import Caption
from logreg_ui.settings.fields import Choice, Flag, FreeText, Number, Several
from logreg_ui.state.addresses import Address
from logreg_ui.state.request import Request
from logreg_ui.state.shared_parts import Cue

T = TypeVar("T")


@dataclass(frozen=True)
class Text:
    """Markdown, but for "plain", "code" and "model-formula", and for "formula", which is TeX."""

    words: str
    style: Literal[
        "body",
        "caption",
        "title",
        "heading",
        "question",
        "warning",
        "plain",
        "code",
        "formula",
        "model-formula",
    ] = "body"


@dataclass(frozen=True)
class Grid:
    """Rows of plain text, of which the first is the header."""

    rows: Sequence[Sequence[str]]


@dataclass(frozen=True)
class Drawing:
    """Our own SVG, which is set in the page so that it can use the theme's colours."""

    svg: str


@dataclass(frozen=True)
class Permalink:
    """An address to hand out, written in full or as a QR code."""

    address: Address
    qr: bool = False


@dataclass(frozen=True)
class Button:
    label: str
    request: Request
    primary: bool = False
    disabled: bool = False
    help: str | None = None
    #: Whether a double click presses it twice.
    repeats: bool = False
    #: With an address it is drawn as a link, which can be opened in another tab.
    address: Address | None = None


@dataclass(frozen=True)
class Prose:
    """Markdown that links to our own pages. With a `summary`, it is hidden at first."""

    words: str
    #: Each one's label is a link's target, as the words have it.
    links: tuple[Button, ...] = ()
    summary: str = ""


@dataclass(frozen=True)
class Files:
    """With no endings, any file will do."""

    endings: Sequence[str] = ()


@dataclass(frozen=True)
class Control:
    """What is entered goes back as the `value` of `request`."""

    name: str
    label: str
    kind: Number | Choice | Several | Flag | FreeText | Files
    value: Any
    request: Request
    #: A "live" line and a "draft" of several lines are sent as they are typed.
    look: Literal["usual", "radio", "row", "segments", "box", "lines", "live", "draft"] = "usual"
    help: str | None = None
    disabled: bool = False
    label_hidden: bool = False
    placeholder: str | None = None
    #: A compact scene shows it only under More controls.
    secondary: bool = False


@dataclass(frozen=True)
class Expander:
    """Its blocks are made only while it is open."""

    name: str
    label: str
    open: bool
    request: Request
    blocks: Sequence["Block"]


GroupRole: TypeAlias = Literal[
    "row",
    "bar",
    "card",
    "form",
    "columns",
    "tight",
    "stack",
    "menu",
    "beside",
    "words",
    "notes",
    "choices",
    "breadcrumb",
    "lesson-actions",
    "lesson-settings",
    "parts",
    "runs",
    "pair",
    "gallery",
    "glossary",
    "page-header",
    "tabs",
    "slide-bar",
    "slide",
    "prose",
    "task",
    # The lecturer's notes are in sight only inside "private", and that never on the projector.
    "presenter-notes",
    "private",
    "heading",
    "fill",
    "inset",
    "column-table",
    "column",
    "hint",
    "model-form",
    "model",
    "interpretation",
    "matrices",
    "article",
    "contents",
    "equation",
    "exercise",
    "figure",
    "waiting",
]


@dataclass(frozen=True)
class Group:
    """Blocks that belong together. The host knows how each role is laid out."""

    role: GroupRole
    blocks: Sequence["Block"]
    #: For columns.
    widths: Sequence[float] = ()
    #: What an address's fragment calls it.
    anchor: str = ""


Block: TypeAlias = (
    Text | Prose | Grid | Drawing | Permalink | Button | Control | Expander | Group | Scene | Chart
)


PageControl: TypeAlias = Control | Button | Caption


@dataclass(frozen=True)
class Page:
    main: Sequence[Block]
    sidebar: Sequence[Block] = ()
    #: What Share calls the picture; and the picture and its runs, for Save.
    title: str = ""
    scene: Scene | None = None
    runs: Experiment | None = None
    menu: bool = True
    #: The player draws these beside the picture, and the way to the next page above it.
    controls: Sequence[PageControl] = ()
    onward: Button | None = None
    #: A bar above the page, and whether a clicker moves through more than the page's own steps.
    header: Sequence[Block] = ()
    uses_clicker: bool = False


@dataclass(frozen=True)
class Dialog:
    title: str
    blocks: Sequence[Block]
    close: Request


@dataclass(frozen=True)
class Screen:
    #: The page's part of the address.
    path: str
    #: Notices, and the bar of a lecture or an exercise.
    above: Sequence[Block]
    page: Page
    menu: bool
    dialog: Dialog | None
    toast: str
    cue: Cue
    #: What Undo would undo, if anything.
    undo: str
    #: Whether a clicker has anything to move through.
    turns: bool


def only_if(condition: object, *items: T) -> tuple[T, ...]:
    return items if condition else ()


def walk(blocks: Iterable[Block]) -> Iterator[Block]:
    """Each block, and then those inside it."""
    for block in blocks:
        yield block
        if isinstance(block, Group | Expander):
            yield from walk(block.blocks)
