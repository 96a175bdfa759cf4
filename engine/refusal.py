"""The answer to a move that the rules don't allow."""


class Refusal(Exception):
    """A move was refused, and nothing changed. Players read `refusal.<reason>`, filled with `details`."""

    def __init__(self, reason: str, **details: int | str) -> None:
        super().__init__(reason)
        self.reason = reason
        self.details = details
