"""All that a user has, as one immutable value."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Self, TypeVar, cast

from logreg_core.numerics.caching import cached
from logreg_ui.experiment.runs import Experiment
from logreg_ui.experiment.samples import Sample, class_count, sample_for
from logreg_ui.settings.compatibility import made_compatible
from logreg_ui.settings.schema import Settings
from logreg_ui.state.parts import Part, Sandbox
from logreg_ui.state.places import Place
from logreg_ui.state.shared_parts import Cue, Form, History, Interface, Navigation, Tables
from logreg_ui.tables.file import TableFile
from logreg_ui.tables.selection import Selection

P = TypeVar("P", bound=Part)


@dataclass(frozen=True)
class State:
    """The place on screen, and one of each kind of `Part`: `state[Tables].selection`."""

    here: Place = field(default_factory=lambda: Place.opening(""))
    #: Only those that differ from their defaults.
    parts: Mapping[type[Part], Part] = field(default_factory=dict)

    def __getitem__(self, kind: type[P]) -> P:
        return cast(P, self.parts.get(kind) or kind.default())

    def with_part(self, part: Part) -> Self:
        others = {kind: each for kind, each in self.parts.items() if kind is not type(part)}
        changed = {type(part): part} if part != type(part).default() else {}
        return replace(self, parts=others | changed)

    def updated(self, kind: type[Part], **values: Any) -> Self:
        """With new values for some fields of one part."""
        return self.with_part(replace(self[kind], **values))

    @property
    def ui(self) -> Interface:
        return self[Interface]

    @property
    def form(self) -> Form:
        return self[Form]

    @property
    def navigation(self) -> Navigation:
        return self[Navigation]

    @property
    def tables(self) -> Tables:
        return self[Tables]

    @property
    def history(self) -> History:
        return self[History]

    @property
    def settings(self) -> Settings:
        return self.here.settings

    @property
    def places(self) -> dict[str, Place]:
        return self.navigation.visited | {self.here.name: self.here}

    @cached
    def sandbox(self) -> Sandbox | None:
        return next((part.sandbox for part in self.parts.values() if part.sandbox), None)

    @property
    def pairs(self) -> dict[str, Selection]:
        """The pairs of columns that can be plotted: the user's own, and then the sandbox's."""
        return {**self.tables.plotted, **(self.sandbox.plotted if self.sandbox else {})}

    @property
    def table_on_screen(self) -> Selection | None:
        if self.here.page == "data":
            return self.tables.selection
        return self.pairs.get(self.settings.columns) if self.settings.own else None

    @property
    def upload(self) -> Sample | None:
        """The user's own points, before any edits, if they are the ones on screen."""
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
        return made_compatible(generated, class_count(generated))[0]

    @cached
    def sample(self) -> Sample:
        return sample_for(self.shown, self.upload)

    @cached
    def experiment(self) -> Experiment:
        return Experiment(self.shown, self.sample, preview=self.ui.preview)

    @property
    def points_name(self) -> str:
        """Whose the edits are: a pair of columns', or this page's generated points'."""
        return self.settings.columns if self.settings.own else self.here.name

    def files(self) -> list[TableFile]:
        """Every table that is held, some more than once."""
        return [file for part in self.parts.values() for file in part.files()]

    def with_settings(self, settings: Settings) -> Self:
        return replace(self, here=replace(self.here, settings=settings))

    def changed(self, changes: Mapping[str, Any]) -> Self:
        """With new values for some settings, given under their names in links."""
        return replace(self, here=self.here.changed(changes))

    def with_notice(self, *notices: str) -> Self:
        return self.updated(Interface, notices=tuple(dict.fromkeys(self.ui.notices + notices)))

    def with_cue(self, at: int | None = None, play: bool = False) -> Self:
        """With playback sent to a step: by default, the one that the settings name."""
        state = self if at is None else self.changed({"at": at})
        forced = play and self.sandbox is not None and self.sandbox.presenting
        cue = Cue(self.ui.cue.id + 1, state.settings.at, self.settings.speed, play, forced)
        return state.updated(Interface, cue=cue)
