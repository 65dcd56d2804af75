"""The failure lab. To add a lesson, define it and list it here, in the order to suggest."""

from logreg_ui.lessons import data, losses, optimizers, penalties
from logreg_ui.lessons.lesson import CAUSES, Lesson

_ALL = (
    losses.FAR_CORRECT_POINTS,
    losses.WRONG_START,
    losses.TWO_STARTS,
    losses.NOT_PROBABILITIES,
    losses.MISLABELLED_POINTS,
    losses.EXPONENTIAL,
    losses.MASKING,
    optimizers.LARGE_RATE,
    optimizers.NEWTON_SPEED,
    optimizers.FAR_START,
    optimizers.NEWTON_ON_BRIER,
    optimizers.PERCEPTRON,
    optimizers.NOISE_FLOOR,
    data.ENDLESS_GROWTH,
    data.BAD_UNITS,
    data.IMBALANCE,
    penalties.CLASS_WEIGHTS,
    data.FEW_POINTS,
    data.NO_LINE_WILL_DO,
    penalties.USELESS,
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
