"""A part of the state. Each feature defines its own, and `State` holds one of each."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, fields, replace
from functools import cache
from typing import Any, ClassVar, Self

from logreg_ui.state.places import Place
from logreg_ui.tables.file import TableFile
from logreg_ui.tables.selection import Selection

#: Every kind of part, by its name.
PARTS: dict[str, type["Part"]] = {}


@dataclass(frozen=True)
class Part:
    """Every field has a default. The browser stores each field under `name.field`."""

    name: ClassVar[str]
    #: The fields that Undo restores.
    undoable: ClassVar[tuple[str, ...]] = ()
    #: The fields that the host fills in, which are not stored.
    supplied: ClassVar[tuple[str, ...]] = ()
    #: Fields that list what has been done. They only grow, and all the browser's tabs share them.
    progress: ClassVar[tuple[str, ...]] = ()

    def __init_subclass__(cls) -> None:
        PARTS[cls.name] = cls

    @classmethod
    @cache
    def default(cls) -> Self:
        return cls()

    @classmethod
    @cache
    def stored_fields(cls) -> dict[str, Any]:
        """With their types."""
        return {each.name: each.type for each in fields(cls) if each.name not in cls.supplied}

    def with_progress(self, field: str, done: Iterable[str]) -> Self:
        old = getattr(self, field)
        new: Any = tuple(dict.fromkeys((*old, *done)))
        return self if new == old else replace(self, **{field: new})

    def files(self) -> Iterable[TableFile]:
        """The tables that it refers to. Each is stored once, however many parts do."""
        return ()

    @property
    def sandbox(self) -> "Sandbox | None":
        return None

    def without_sandbox(self) -> Self:
        return self


@dataclass(frozen=True)
class Ambiguity:
    """A file that can be read in several ways, until one of the `choices` is given for `option`."""

    file: TableFile
    question: str
    option: str
    choices: tuple[str, ...]
    readings: tuple[str, ...]

    @property
    def files(self) -> tuple[TableFile]:
        return (self.file,)


@dataclass(frozen=True)
class SavedTable:
    """What the user had on Your data, while a sandbox shows another table there."""

    selection: Selection | None
    ambiguity: Ambiguity | None


@dataclass(frozen=True)
class Sandbox:
    """A temporary picture, such as a slide. Nothing done in it changes the user's own pages."""

    #: Where the user was before.
    home: Place
    #: How the picture opens, and what it is a picture of.
    opening: Place
    subject: object
    #: Whether the picture is being set up; and whether it is being shown to an audience.
    editing: bool
    presenting: bool
    #: Points that came with it, by their fingerprint.
    plotted: Mapping[str, Selection]
    saved_table: SavedTable | None
