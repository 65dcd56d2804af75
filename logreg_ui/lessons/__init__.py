"""The failure lessons. To add a lesson, define it and list it here, in the order to suggest."""

from logreg_ui.lessons import data_lessons, loss_lessons, optimizer_lessons, penalty_lessons
from logreg_ui.lessons.lesson import CAUSES, Lesson

_ALL = (
    loss_lessons.FAR_CORRECT_POINTS,
    loss_lessons.WRONG_START,
    loss_lessons.TWO_STARTS,
    loss_lessons.NOT_PROBABILITIES,
    loss_lessons.MISLABELLED_POINTS,
    loss_lessons.EXPONENTIAL,
    loss_lessons.MASKING,
    optimizer_lessons.LARGE_RATE,
    optimizer_lessons.NEWTON_SPEED,
    optimizer_lessons.FAR_START,
    optimizer_lessons.NEWTON_ON_BRIER,
    optimizer_lessons.PERCEPTRON,
    optimizer_lessons.NOISE_FLOOR,
    data_lessons.ENDLESS_GROWTH,
    data_lessons.BAD_UNITS,
    data_lessons.IMBALANCE,
    penalty_lessons.CLASS_WEIGHTS,
    data_lessons.FEW_POINTS,
    data_lessons.NO_LINE_WILL_DO,
    penalty_lessons.USELESS,
)
LESSONS = {str(lesson.number): lesson for lesson in _ALL}


def in_order() -> list[Lesson]:
    """As the gallery has them: by their cause, and then as listed."""
    return [lesson for cause in CAUSES for lesson in LESSONS.values() if lesson.cause == cause]


def neighbour(lesson: Lesson, way: int) -> Lesson | None:
    """The next lesson (1) or the one before (−1)."""
    order = in_order()
    place = order.index(lesson) + way
    return order[place] if 0 <= place < len(order) else None
