"""A record told as English text, one line for each step."""

from collections.abc import Callable, Iterator, Sequence
from datetime import UTC, datetime

from engine.events import Cancel, Ended, Entropy, Event, Opened, Sit
from replays.frames import players, steps
from replays.narration import chinchiro, zhuoji
from replays.reading import Record

Narrator = Callable[[Event, Sequence[str]], str]
"""Tells one of a game's own events, given the names by seat."""

NARRATORS: dict[str, Narrator] = {"chinchiro": chinchiro.tell, "zhuoji": zhuoji.tell}


def narrate(record: Record) -> Iterator[str]:
    history = list(steps(record))
    names = [
        player.name or f"{'Computer' if player.computer else 'Seat'} {seat + 1}"
        for seat, player in enumerate(players(record, history[-1][1]))
    ]
    for step, (event, _) in enumerate(history, 1):
        yield f"{step:>4}  {_tell(event, names) or NARRATORS[record.game.name](event, names)}"


def _tell(event: Event, names: Sequence[str]) -> str | None:
    match event:
        case Opened():
            when = f"{datetime.fromtimestamp(event.at // 1000, UTC):%Y-%m-%d %H:%M} UTC"
            return (
                f"{event.game.title()}, hand {event.number}, {when}; the house commits to {event.commitment}"
            )
        case Sit(seat):
            return f"{names[seat]} sits down"
        case Entropy(seat, text):
            return f'{names[seat]} adds entropy: "{text}"'
        case Cancel(reason):
            return f"The hand is cancelled ({reason.replace('_', ' ')})"
        case Ended(net, secret):
            results = ", ".join(f"{name} {chips:+}" for name, chips in zip(names, net, strict=True))
            return f"Result: {results or 'nobody played'}; the secret was {secret}"
    return None
