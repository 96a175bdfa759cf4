"""What the table sees of a round, as the text that the house signs. See docs/evidence.md."""

from engine.chinchiro.state import Round, SeatState


def sight(round_: Round, _seat: int | None) -> str | None:
    """The dealer's throws, and then each seat's with what it was paid. Everybody sees the same."""
    places = [("d", round_.dealer), *enumerate(round_.seats)]
    shown = (f"{name}:{_place(place)}" for name, place in places if place.throws or place.paid is not None)
    return " ".join(shown) or None


def _place(place: SeatState) -> str:
    throws = ",".join("x" if throw.spilled else "".join(map(str, throw.dice)) for throw in place.throws)
    return throws if place.paid is None else f"{throws}={place.paid}"
