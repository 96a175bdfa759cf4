"""What the seats of a finished hand are called in previews, shared messages and verdicts."""

from collections.abc import Sequence

from replays import names
from replays.frames import Player
from replays.names import isolated
from service.texts import LANGUAGES, Texts


def people(players: Sequence[Player]) -> list[Player]:
    """The players with legible names, none like another or like a seat's label in any language."""
    labels = [
        label
        for texts in map(Texts, LANGUAGES)
        for label in (texts("seat.dealer"), *(_label(texts, *seated) for seated in enumerate(players)))
    ]
    shown = names.told_apart([names.legible(player.name) for player in players], labels)
    return [Player(name, player.computer) for name, player in zip(shown, players, strict=True)]


def seats(players: Sequence[Player], texts: Texts) -> list[str]:
    """Each seat's name or label, ready to stand in a line of text."""
    return [
        isolated(player.name) if player.name else _label(texts, seat, player)
        for seat, player in enumerate(people(players))
    ]


def _label(texts: Texts, seat: int, player: Player) -> str:
    return texts("seat.computer" if player.computer else "seat.unnamed", number=seat + 1)
