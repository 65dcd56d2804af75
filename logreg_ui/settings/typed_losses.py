"""A typed loss, as a run's settings hold it: its text, and where its parameters are set."""

from functools import lru_cache

from logreg_core import DataError, FormulaLoss
from logreg_core.formulas.loss import MAX_PARAMETERS, STARTING_POINTS
from logreg_core.formulas.tokens import HAT, VARIABLES
from logreg_ui.settings.fields import Number
from logreg_ui.style.words import verbatim

#: The key that a run has for its loss when that is typed.
TYPED = "typed"
PARAMETER = Number(-1000, 1000, 0.1, tuple(i / 20 for i in range(101)))

ParameterValues = tuple[tuple[str, float], ...]


@lru_cache(maxsize=256)
def typed_loss(text: str, dials: ParameterValues = ()) -> FormulaLoss:
    """With no text, the first starting point. Parameters that the formula lacks are ignored."""
    if not dials:
        return FormulaLoss(text or next(iter(STARTING_POINTS.values())))
    plain = typed_loss(text, ())
    settable = {*plain.dials, *plain.reinterpreted} - {*VARIABLES, HAT}
    return FormulaLoss(plain.text, **{x: value for x, value in dials if x in settable})


class Formula:
    def read(self, text: str) -> str:
        try:
            typed_loss(text, ())
        except DataError as error:
            raise ValueError(f"free of errors: {verbatim(str(error))}") from None
        return text

    def write(self, value: str) -> str:
        return str(value)


class ParameterList:
    """Each letter and then its value: `g_2_a_0.25`."""

    def read(self, text: str) -> ParameterValues:
        parts = text.split("_", 2 * MAX_PARAMETERS) if text else []
        letters, values = parts[::2], parts[1::2]
        if len(parts) % 2 or not all(len(x) == 1 and x.isalpha() for x in letters):
            raise ValueError(
                f"up to {MAX_PARAMETERS} letters, each with its value, as in `g_2_a_0.5`"
            )
        return tuple(dict(zip(letters, map(PARAMETER.read, values), strict=True)).items())

    def write(self, value: ParameterValues) -> str:
        return "_".join(f"{letter}_{PARAMETER.write(number)}" for letter, number in value)
