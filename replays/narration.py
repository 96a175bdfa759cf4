"""A record told as English text, one line for each step."""

from collections.abc import Iterator, Sequence
from datetime import UTC, datetime

from engine.events import Cancel, Ended, Entropy, Event, Opened, Sit
from replays.frames import Player, players, steps
from replays.games import replays_of
from replays.names import is_right_to_left, legible, told_apart
from replays.reading import Record

_OTHER_SUBJECTS = ("The dealer", "Dealer", "The host", "The clock")


def narrate(record: Record) -> Iterator[str]:
    names, tell = _names(players(record)), replays_of(record.game).tell
    for step, (event, _) in enumerate(steps(record), 1):
        yield f"{step:>4}  {_tell_shared(event, names) or tell(event, names)}"


def _names(seated: Sequence[Player]) -> list[str]:
    labels = [f"{'Computer' if player.computer else 'Seat'} {seat + 1}" for seat, player in enumerate(seated)]
    names = told_apart([legible(player.name) for player in seated], [*labels, *_OTHER_SUBJECTS])
    return [_in_line(name or label) for name, label in zip(names, labels, strict=True)]


def _in_line(text: str) -> str:
    """Puts left-to-right marks around right-to-left text. Isolates would be printed as escapes."""
    return f"\u200e{text}\u200e" if is_right_to_left(text) else text


def _tell_shared(event: Event, names: Sequence[str]) -> str | None:
    match event:
        case Opened():
            when = f"{datetime.fromtimestamp(event.at // 1000, UTC):%Y-%m-%d %H:%M} UTC"
            return (
                f"{event.game.title()}, hand {event.number}, {when}; the house commits to {event.commitment}"
            )
        case Sit(seat):
            return f"{names[seat]} sits down"
        case Entropy(seat, text):
            return f'{names[seat]} adds entropy: "{_in_line(text)}"'
        case Cancel(reason):
            return f"The hand is cancelled ({reason.replace('_', ' ')})"
        case Ended(net, secret):
            results = ", ".join(f"{name} {chips:+}" for name, chips in zip(names, net, strict=True))
            return f"Result: {results or 'nobody played'}; the secret was {secret}"
    return None
