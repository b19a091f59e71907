"""The error for mistakes that a user can mend."""


class InputError(ValueError):
    """A file, text or setting cannot be used. The message gives the place and the cause."""
