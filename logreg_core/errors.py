"""The ways in which this package says no."""


class DataError(ValueError):
    """A refusal of input. The message names the cause and is fit to show to a user."""
