"""The parts of the state that belong to no single feature."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from logreg_ui.settings.edits import Edit
from logreg_ui.settings.fields import Choice, Flag, FreeText, Number, Several, setting
from logreg_ui.settings.schema import HIDEABLE, TASK
from logreg_ui.state.parts import Ambiguity, Part
from logreg_ui.state.places import Place
from logreg_ui.style.theme import MARKERS
from logreg_ui.tables.file import TableFile
from logreg_ui.tables.selection import Selection

#: The name under which a sandbox's details are expanded. They collapse when it ends.
DETAILS = "details"
MAX_STUDENTS = 500
_ANYWHERE = Number(-1e12, 1e12, 0.1)


@dataclass(frozen=True)
class Form(Part):
    """What has been entered for a button that has yet to be pressed."""

    name = "form"

    across: float = setting(0.0, "Across", _ANYWHERE)
    up: float = setting(0.0, "Up", _ANYWHERE)
    label: str = setting(MARKERS[0], "Class", Choice({marker: marker for marker in MARKERS}))
    hide: tuple[str, ...] = setting((), "Hide from those who open it", Several(HIDEABLE))
    ask: bool = setting(False, "Give each student a seed from the name they type", Flag())
    task: str = setting("", "The task, if it is an exercise", TASK, "Markdown, with LaTeX.")
    names: str = setting("", "Names, one a line", FreeText(100 * MAX_STUDENTS))
    run: str = setting("1", "Run", FreeText(1))


@dataclass(frozen=True)
class Cue:
    """Where playback should go. A player applies it once, when its id is new."""

    id: int = 0
    at: int = 0
    speed: str = "1"
    play: bool = False
    #: It plays even where motion is reduced, since a lecturer has asked for it.
    forced: bool = False


@dataclass(frozen=True)
class Interface(Part):
    name = "ui"

    cue: Cue = Cue()
    #: Another picture will follow at once, as during a drag, so this one omits what is slow.
    preview: bool = False
    #: The work that would have completed the preview was stopped, or failed.
    interrupted: bool = False
    #: Markdown. Notices stay until the next request; a toast disappears by itself.
    notices: tuple[str, ...] = ()
    toast: str = ""
    #: See `ShowDialog`.
    dialog: str = ""
    #: The names of the sections that are open.
    expanded: tuple[str, ...] = ()
    #: The settings that were entered on this page. Their sliders stay, even at the usual value.
    adjusted: tuple[str, ...] = ()


@dataclass(frozen=True)
class Navigation(Part):
    name = "navigation"

    #: The other places, by name, as the user left them.
    visited: dict[str, Place] = field(default_factory=dict)
    #: The last place that could be drawn.
    last_drawn: Place | None = None
    #: The link that the user arrived by, which may set an exercise; and their name for that.
    link: Place | None = None
    student: str = ""


@dataclass(frozen=True)
class Tables(Part):
    name = "tables"
    undoable = ("selection",)

    #: The columns on Your data; and each pair that has been plotted, by its fingerprint.
    selection: Selection | None = None
    plotted: dict[str, Selection] = field(default_factory=dict)
    ambiguity: Ambiguity | None = None
    #: The edits to each set of points, by `State.points_name`.
    edits: dict[str, tuple[Edit, ...]] = field(default_factory=dict)

    def files(self) -> Iterable[TableFile]:
        holders = (self.selection, self.ambiguity, *self.plotted.values())
        return [file for holder in holders if holder for file in holder.files]


@dataclass(frozen=True)
class Revision:
    """What one request replaced."""

    number: int
    label: str
    places: tuple[Place, ...] = ()
    #: Each part that it changed, with only the `undoable` fields filled in.
    parts: tuple[Part, ...] = ()
    #: Names the drag that made it, which may continue.
    gesture: str = ""
    in_sandbox: bool = False
    #: The settings of the view, such as the selected run, that the request itself changed.
    viewing: tuple[str, ...] = ()


@dataclass(frozen=True)
class History(Part):
    name = "history"

    undo: tuple[Revision, ...] = ()
    redo: tuple[Revision, ...] = ()

    def files(self) -> Iterable[TableFile]:
        parts = (part for change in (*self.undo, *self.redo) for part in change.parts)
        return [file for part in parts for file in part.files()]
