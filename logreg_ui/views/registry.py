"""How a view is defined. Its key and label are a line of `VIEWS` in the settings."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias

from logreg_ui.experiment.runs import Experiment
from logreg_ui.scene.layout import Column

DrawColumns: TypeAlias = Callable[[Experiment], list[Column]]
About: TypeAlias = str | Callable[[Experiment], str]
MARKS_AND_LINES = "Each mark is a labelled example, and each line is a decision boundary."


@dataclass(frozen=True)
class View:
    columns: DrawColumns
    applies: Callable[[Experiment], bool]
    against_step: bool
    beside_data: bool
    about: About
    slow: bool

    def sentence(self, e: Experiment) -> str:
        return self.about(e) if callable(self.about) else self.about


DEFINITIONS: dict[str, View] = {}


def view(
    key: str,
    *,
    applies: Callable[[Experiment], bool] = lambda _: True,
    against_step: bool = False,
    beside_data: bool = True,
    about: About = MARKS_AND_LINES,
    slow: bool = False,
) -> Callable[[DrawColumns], DrawColumns]:
    """Define a view, which is offered for the experiments to which it `applies`.

    One that plots `against_step` gets the switches for log axes, and one `beside_data` gets the
    data panel on its left. `about` is the playground's opening sentence. A `slow` one trains
    further runs or searches the weights, so a slide's thumbnail leaves it out.
    """

    def register(columns: DrawColumns) -> DrawColumns:
        DEFINITIONS[key] = View(columns, applies, against_step, beside_data, about, slow)
        return columns

    return register
