"""A question to a room or a reader: what is asked, kept apart from what is right."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, TypeAlias

from logreg_core import DataError
from logreg_ui.state.request import Request
from logreg_ui.style.words import counted

QuestionKind: TypeAlias = Literal["choice", "number", "boundary"]
#: The number of a choice, from 1; a number; or two points of a line, as x₁, x₂, x₁, x₂.
Reply: TypeAlias = tuple[float, ...]

MAX_CHOICES, MAX_CHOICE, MAX_QUESTION = 6, 200, 500
LARGEST = 1e100


@dataclass(frozen=True)
class Prompt:
    """All of a question that may be shown before it is answered. Its texts are Markdown."""

    kind: QuestionKind
    words: str = ""
    choices: tuple[str, ...] = ()

    def checked(self, reply: Sequence[float]) -> Reply:
        """The reply, if it is one to this question."""
        if not all(abs(number) <= LARGEST for number in reply):
            raise DataError("An answer must be a finite number.")
        if self.kind == "boundary":
            if len(reply) != 4 or math.dist(reply[:2], reply[2:]) == 0:
                raise DataError("A line needs two different points.")
        elif len(reply) != 1:
            raise DataError("This question takes one answer.")
        elif self.kind == "choice" and reply[0] not in range(1, len(self.choices) + 1):
            raise DataError(f"This question has {counted(len(self.choices), 'choice')}.")
        return tuple(map(float, reply))


@dataclass(frozen=True)
class Question:
    prompt: Prompt
    #: The right choice or number, if there is one. A boundary's is the run on its slide.
    answer: float | None = None
    #: How far out a number may be.
    within: float = 0.0
    #: Markdown, shown with the answer.
    why: str = ""

    def is_right(self, reply: Reply) -> bool | None:
        if self.answer is None or not reply:
            return None
        miss = abs(reply[0] - self.answer)
        return miss <= self.within or math.isclose(miss, self.within)


def filled_lines(text: str) -> list[str]:
    return [line.strip() for line in text.splitlines() if line.strip()]


def read_choices(text: str) -> list[str]:
    """One a line, as far as a question has room."""
    return [line[:MAX_CHOICE] for line in filled_lines(text)[:MAX_CHOICES]]


def read_number(text: str) -> float:
    """As people type one: with either minus sign, and perhaps a decimal comma or a % after it."""
    typed = "".join(text.split()).removesuffix("%").replace("−", "-")
    whole, comma, decimals = typed.partition(",")
    if comma and len(decimals) == 3 and whole.lstrip("+-0"):
        raise DataError(f"Write {typed[:20]} as {whole[:20]}{decimals} or {whole[:20]}.{decimals}.")
    try:
        number = float(typed.replace(",", "."))
    except ValueError:
        number = math.nan
    if not abs(number) <= LARGEST:
        raise DataError("Type a number, such as 12 or 0.5.")
    return number


@dataclass(frozen=True)
class Quiz:
    """The question on screen, and how far it has got."""

    title: str
    question: Question
    #: A lesson is "playing" after the user has answered, and before it says what was right.
    stage: Literal["asking", "playing", "answered"]
    #: Shows the result without an answer from the user; and starts the question again.
    reveal: Request
    ask_again: Request
