"""Failures that an operator can fix, and that deserve one line instead of a traceback."""


class SetupError(Exception):
    """Something about the machine or the settings keeps Oyako from running."""
