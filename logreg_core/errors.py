"""The exceptions that this package raises."""

from collections.abc import Sequence


class DataError(ValueError):
    """A refusal of input. The message names the cause and is fit to show to a user."""


class AmbiguityError(DataError):
    """A file reads in several ways. Read it again with `option` set to one of the `choices`.

    `readings` has a short label for each choice.
    """

    def __init__(
        self,
        message: str,
        option: str = "",
        choices: Sequence[str] = (),
        readings: Sequence[str] = (),
    ) -> None:
        super().__init__(message)
        self.option, self.choices = option, tuple(choices)
        self.readings = tuple(readings) or self.choices


class FormulaError(DataError):
    """An error in a formula: the `problem` is with `text[start:end]`."""

    def __init__(self, problem: str, text: str = "", start: int = 0, end: int = 0) -> None:
        self.problem, self.start, self.end = problem.strip(), start, end
        before, after = text[max(0, start - 30) : start], text[start : start + 30]
        place = f" See character {start + 1}: {before + '▸' + after!r}" * bool(text.strip())
        super().__init__(self.problem + place)


class CancelledError(DataError):
    """An observer stopped the computation at a checkpoint. See `checkpoints`."""


class SeparationError(DataError):
    """The likelihood has no maximum. `kind` is "complete" or "quasi"; `features` cause it."""

    def __init__(self, message: str, kind: str = "complete", features: Sequence[str] = ()) -> None:
        super().__init__(message)
        self.kind, self.features = kind, tuple(features)
