"""Nonlinear models: features that we make, and features that are learnt."""

from dataclasses import dataclass, replace

from logreg_ui.controls.common import Note
from logreg_ui.course.outline import part_names
from logreg_ui.settings.fields import Choice, setting
from logreg_ui.settings.schema import RunSettings, Settings

PARTS = part_names("beyond")


@dataclass(frozen=True)
class BeyondSettings(Settings):
    part: str = setting("features", "Part", Choice(PARTS))


#: The parts open a few steps in, where there is a boundary to see.
DEFAULTS = BeyondSettings(at=10, shape="rings", model="poly", runs=(RunSettings(lr=0.5),))

#: What each part opens with.
OPENINGS = {
    "features": DEFAULTS,
    "overfit": replace(
        DEFAULTS,
        part="overfit",
        shape="moons",
        n=20,
        spread=2.0,
        degree=6,
        std=True,
        steps=1000,
        runs=(RunSettings(opt="adam", lr=0.1),),
    ),
    "network": replace(DEFAULTS, part="network", shape="xor", model="net", view="hidden"),
}

_HELD_OUT: Note = (
    r"L+\tfrac\lambda2\|\W\|^2",
    "The thin curve is the loss on the test set. If it turns upward, the fit is learning noise; "
    "L2 holds that back.",
)
NOTES: dict[str, list[Note]] = {
    "line": [
        (r"s=\W^\top x", "A line cannot bend, however long it is trained. Choose another model.")
    ],
    "poly": [
        (
            r"s=\W^\top(x_1,\,x_2,\,x_1^2,\,x_1x_2,\,\dots)",
            "The score is curved in $x$ but linear in the weights, so this is still logistic "
            "regression.",
        ),
        _HELD_OUT,
    ],
    "net": [
        (
            r"h=\tanh(U^\top x)",
            "The hidden layer learns its own features, and moves the points about.",
        ),
        (r"p=\sigma(\W^\top h)", "The output unit is plain logistic regression on them."),
    ],
}
