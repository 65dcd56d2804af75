"""All that a visitor has, as one value."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Literal, TypeAlias

from logreg_core.numerics.caching import cached
from logreg_core.tables.rows import MAX_BYTES
from logreg_ui.app.places import Place
from logreg_ui.experiment import Experiment
from logreg_ui.experiment.samples import Sample, class_count, sample_for
from logreg_ui.lectures.lecture import Lecture
from logreg_ui.lectures.questions import MAX_CHOICE, MAX_CHOICES, Reply
from logreg_ui.lectures.room import Room, RoomReport
from logreg_ui.lectures.slide import Slide
from logreg_ui.settings.compatibility import made_sensible
from logreg_ui.settings.edits import Edit
from logreg_ui.settings.fields import Choice, Flag, FreeText, Number, Several, setting
from logreg_ui.settings.schema import HIDEABLE, TASK, Settings
from logreg_ui.style.theme import MARKERS
from logreg_ui.tables.file import TableFile
from logreg_ui.tables.selection import Selection

MAX_STUDENTS = 500
TYPED_CHOICES = FreeText(2 * MAX_CHOICES * MAX_CHOICE)
_ANYWHERE = Number(-1e12, 1e12, 0.1)


@dataclass(frozen=True)
class Form:
    """What has been entered for a button that has yet to be pressed."""

    across: float = setting(0.0, "Across", _ANYWHERE)
    up: float = setting(0.0, "Up", _ANYWHERE)
    label: str = setting(MARKERS[0], "Class", Choice({marker: marker for marker in MARKERS}))
    pasted: str = setting("", "Cells, with their header row", FreeText(MAX_BYTES))
    hide: tuple[str, ...] = setting((), "Hide from those who open it", Several(HIDEABLE))
    ask: bool = setting(False, "Give each student a seed from the name they type", Flag())
    task: str = setting("", "The task, if it is an exercise", TASK, "Markdown, with LaTeX.")
    names: str = setting("", "Names, one a line", FreeText(100 * MAX_STUDENTS))
    number: str = setting("", "Your answer", FreeText(30))
    run: str = setting("1", "Run", FreeText(1))
    #: As last typed, with any blank lines, and any that a question has no room for.
    choices: str = setting("", "Choices", TYPED_CHOICES)


@dataclass(frozen=True)
class Cue:
    """Where playback should go. A player obeys it once, when its id is new."""

    id: int = 0
    at: int = 0
    speed: str = "1"
    play: bool = False
    #: It plays even where motion is reduced, since a lecturer has asked for it.
    insists: bool = False


@dataclass(frozen=True)
class Doubt:
    """A file that reads in several ways, until one of the `choices` is given for `option`."""

    file: TableFile
    question: str
    option: str
    choices: tuple[str, ...]
    readings: tuple[str, ...]


@dataclass(frozen=True)
class Draft:
    """Typed text that cannot be used: the `problem` is with `text[start:end]`."""

    #: For a formula: the place, the run and the formula that it was typed over. It shows while
    #: these hold. For a slide's question: "question", the slide's id and the part.
    where: tuple[str, int, str]
    text: str
    problem: str
    start: int
    end: int


@dataclass(frozen=True)
class Displaced:
    """An optimizer that a formula ruled out, though that may have been only half typed."""

    #: The place, the run and that formula.
    where: tuple[str, int, str]
    optimizer: str


#: A lecture is given to a room, read by one reader, or opened to change a slide's picture.
Mode: TypeAlias = Literal["give", "read", "edit"]


@dataclass(frozen=True)
class SetAside:
    """What the visitor had on Your data, while a slide has that page."""

    selection: Selection | None
    doubt: Doubt | None


@dataclass(frozen=True)
class Talk:
    """How far the giving or the reading of a lecture has come."""

    #: The slide on screen, counted from 0.
    slide: int
    #: Where the lecturer came from. Slides change none of her own settings.
    home: Place
    #: The lecture's name in addresses, if it has one.
    key: str = ""
    mode: Mode = "give"
    #: Each slide as it was left.
    left: dict[int, Place] = field(default_factory=dict)
    #: For each slide whose answer has been revealed, the visitor's own, which may be empty.
    replies: dict[int, Reply] = field(default_factory=dict)

    #: Of this slide: the cue that it opened with, a line drawn on it, whether the whole analysis
    #: of its table is on show, and that table's points.
    cue: int = 0
    line: Reply = ()
    whole: bool = False
    plotted: dict[str, Selection] = field(default_factory=dict)
    aside: SetAside | None = None


@dataclass(frozen=True)
class Revision:
    """What one request replaced. A part that it did not touch is empty."""

    number: int
    label: str
    places: tuple[Place, ...] = ()
    selection: tuple[Selection | None, ...] = ()
    lecture: Lecture | None = None
    #: Names the drag that made it, which may go on.
    gesture: str = ""
    on_slide: bool = False
    #: The settings of the view, such as the selected run, that the request itself changed.
    viewing: tuple[str, ...] = ()


@dataclass(frozen=True)
class State:
    here: Place = field(default_factory=lambda: Place.opening(""))
    #: The other places, by name, as they were left.
    left: dict[str, Place] = field(default_factory=dict)
    #: The last place that could be drawn.
    drawn: Place | None = None
    #: The link by which they came, which may set an exercise; and the name they gave for it.
    link: Place | None = None
    student: str = ""

    #: The columns on Your data; and each pair that has been plotted, by its fingerprint.
    selection: Selection | None = None
    plotted: dict[str, Selection] = field(default_factory=dict)
    doubt: Doubt | None = None
    #: The edits to each set of points, by `points_name`.
    edits: dict[str, tuple[Edit, ...]] = field(default_factory=dict)

    #: The lecture being written; one that came in a link; and the one last given.
    lecture: Lecture = field(default_factory=Lecture)
    linked: Lecture | None = None
    given: Lecture | None = None
    talk: Talk | None = None
    #: The digest of the lecture as it was last saved to a file, or opened from one.
    saved_lecture: str = ""
    #: A host supplies these, and they are not written down: its own lectures, and whether it is
    #: a site for students, who are not shown the ready lectures' notes.
    offered: tuple[Lecture, ...] = ()
    published: bool = False
    #: Her room of phones; and what the host knows of it, which is None if the host has no rooms.
    room: Room | None = None
    room_report: RoomReport | None = None

    #: The numbers of the lessons that have been followed to their cure.
    finished: tuple[str, ...] = ()

    undo: tuple[Revision, ...] = ()
    redo: tuple[Revision, ...] = ()

    cue: Cue = Cue()
    #: A picture that another will follow, as in mid-drag, does without what is slow to find.
    hurried: bool = False
    #: Markdown. Notices stay until the next request; a toast passes by itself.
    notices: tuple[str, ...] = ()
    toast: str = ""
    #: What is on show for the moment: see `ShowDialog`.
    dialog: str = ""
    form: Form = Form()
    draft: Draft | None = None
    displaced: Displaced | None = None
    unfolded: tuple[str, ...] = ()

    @property
    def settings(self) -> Settings:
        return self.here.settings

    @property
    def places(self) -> dict[str, Place]:
        return self.left | {self.here.name: self.here}

    @property
    def slide(self) -> Slide | None:
        return self.given.slides[self.talk.slide] if self.talk and self.given else None

    @property
    def pairs(self) -> dict[str, Selection]:
        """Those that can be plotted: the visitor's own, and then the slide's."""
        return self.plotted | self.talk.plotted if self.talk else self.plotted

    @property
    def table_on_screen(self) -> Selection | None:
        if self.here.page == "data":
            return self.selection
        return self.pairs.get(self.settings.columns) if self.settings.own else None

    @property
    def upload(self) -> Sample | None:
        """The visitor's own points, before any edits, if they are the ones on screen."""
        selection = self.pairs.get(self.settings.columns) if self.settings.own else None
        return selection.sample if selection else None

    @property
    def needs_file(self) -> bool:
        return self.settings.own and not self.table_on_screen

    @cached
    def shown(self) -> Settings:
        """While a link waits for its file, generated points stand in, without its edits."""
        if not self.needs_file:
            return self.settings
        generated = replace(self.settings, own=False, columns="", example="", edits=())
        return made_sensible(generated, class_count(generated))[0]

    @cached
    def sample(self) -> Sample:
        return sample_for(self.shown, self.upload)

    @cached
    def experiment(self) -> Experiment:
        return Experiment(self.shown, self.sample, hurried=self.hurried)

    @property
    def points_name(self) -> str:
        """Whose the edits are: a pair of columns', or this page's generated points'."""
        return self.settings.columns if self.settings.own else self.here.name

    def files(self) -> Iterator[TableFile]:
        """Every file that is held, some more than once."""
        changes, aside = (*self.undo, *self.redo), self.talk and self.talk.aside
        replaced = (s for change in changes for s in change.selection)
        own = (aside.selection, aside.doubt) if aside else ()
        holders = (self.selection, self.doubt, *own, *self.plotted.values(), *replaced)
        yield from (holder.file for holder in holders if holder)
        for lecture in (self.lecture, self.linked, self.given, *(c.lecture for c in changes)):
            yield from lecture.files.values() if lecture else ()

    def become(self, settings: Settings) -> "State":
        return replace(self, here=replace(self.here, settings=settings))

    def changed(self, changes: Mapping[str, Any]) -> "State":
        return replace(self, here=self.here.changed(changes))

    def told(self, *notices: str) -> "State":
        return replace(self, notices=tuple(dict.fromkeys(self.notices + notices)))

    def cued(self, at: int | None = None, play: bool = False) -> "State":
        """With playback sent to a step: by default, the one that the settings name."""
        state = self if at is None else self.changed({"at": at})
        insists = play and self.talk is not None and self.talk.mode == "give"
        cue = Cue(self.cue.id + 1, state.settings.at, self.settings.speed, play, insists)
        return replace(state, cue=cue)
