"""The one exception that users are meant to see."""


class InputError(ValueError):
    """Bad input. The text names the cause and is fit to show to a user."""
