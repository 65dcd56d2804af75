"""The playground's part of the state."""

from dataclasses import dataclass

from logreg_ui.state.parts import Part
from logreg_ui.state.state import State

#: The section for the trials of a loss, which leaves the user's own runs alone.
TRIAL = "1"


@dataclass(frozen=True)
class Draft:
    """A typed formula that cannot be used: the `problem` is with `text[start:end]`."""

    #: The place, the run and the formula that it was typed over. It shows while these hold.
    where: tuple[str, int, str]
    text: str
    problem: str
    start: int
    end: int


@dataclass(frozen=True)
class ReplacedOptimizer:
    """An optimizer that a formula ruled out. It comes back if the formula was only half typed."""

    #: The place, the run and that formula.
    where: tuple[str, int, str]
    optimizer: str


@dataclass(frozen=True)
class PlaygroundState(Part):
    name = "playground"

    draft: Draft | None = None
    replaced: ReplacedOptimizer | None = None


def in_trial(state: State) -> bool:
    return (state.here.page, state.here.section) == ("", TRIAL)
