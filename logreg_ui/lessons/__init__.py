"""The failure lab. To add a lesson, define it and list it here."""

from logreg_ui.lessons import data, losses, optimizers

_ALL = (
    losses.FAR_CORRECT_POINTS,
    losses.WRONG_START,
    losses.TWO_STARTS,
    losses.NOT_PROBABILITIES,
    data.ENDLESS_GROWTH,
    optimizers.LARGE_RATE,
    optimizers.BAD_UNITS,
    optimizers.NEWTON_SPEED,
    optimizers.FAR_START,
    optimizers.NEWTON_ON_BRIER,
    losses.MISLABELLED_POINTS,
    data.IMBALANCE,
    optimizers.PERCEPTRON,
    optimizers.NOISE_FLOOR,
    data.FEW_POINTS,
    losses.MASKING,
    data.NO_LINE_WILL_DO,
)
LESSONS = {str(lesson.number): lesson for lesson in _ALL}
