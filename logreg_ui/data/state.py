"""The part of the state for Your data. The table itself is in `Tables`, which pages share."""

from dataclasses import dataclass

from logreg_core.tables.rows import MAX_BYTES
from logreg_ui.settings.fields import FreeText, setting
from logreg_ui.state.parts import Part


@dataclass(frozen=True)
class Rejected:
    """What was entered in the control `name`, and why it cannot be used."""

    name: str
    text: str
    problem: str


@dataclass(frozen=True)
class DataState(Part):
    name = "data"

    pasted: str = setting("", "Cells, with their header row", FreeText(MAX_BYTES))
    rejected: Rejected | None = None
