"""The exception that publishing raises."""


class PublishError(Exception):
    """The message names the cause and the fix, and is all that the user is shown."""
