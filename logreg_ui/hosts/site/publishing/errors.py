"""The way in which publishing says no."""


class PublishError(Exception):
    """The message names the cause and the cure, and is all that the user is shown."""
