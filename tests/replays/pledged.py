"""The samples of format 2. `python -m tests.replays.pledged` writes them again."""

from msgspec.structs import replace

from engine import fairness
from engine.chinchiro import CHINCHIRO
from engine.chinchiro.events import Bet, Close, Roll
from engine.events import CLOCK, HOUSE, PLAYER, Cut, Entropy, Lock, Pledge, Reveal, Sit
from engine.zhuoji import BASELINE, COMPUTERS, ZHUOJI, awaited
from engine.zhuoji.events import Deal, Resolve
from replays.format import Words
from replays.log import open_log
from tests.replays.rounds import NOON, SAMPLES, SIGNER, named, sit

SALT = bytes(range(32))
NAMES = named("Aiko", "小明", "Zoë")


def opened(game, name="0pledged", salt=SALT):
    secret = fairness.secret_from(salt)
    return open_log(game, game.rules(), secret=secret, hand_id=name, table=name, now=NOON)


def entropy_of(seat):
    return f"{0xB0 + seat:x}" * 32


def pledge(log, seat):
    return Pledge(seat, fairness.pledge(log.hand.opened.commitment, entropy_of(seat)), by=PLAYER)


def reveal(seat):
    return Reveal(seat, entropy_of(seat), by=PLAYER)


def said(seat, text):
    """The event, and the line that goes with the names."""
    words = Words(seat, text, SALT.hex())
    return Entropy(seat, digest=words.digest, by=PLAYER), words


def after(log, *moves):
    """Each move comes a quarter of a second for each line so far after the opening."""
    for move in moves:
        log = log.play(move, NOON + 250 * len(log.lines))
    return log


def dice():
    """The worked example of docs/records.md. Aiko's device takes part, and that of 小明 goes silent."""
    log, (luck, words) = opened(CHINCHIRO), said(0, "lucky 7")
    log = after(log, sit(NAMES[0]), pledge(log, 0), Bet(0, 100, by=PLAYER), luck)
    log = after(log, sit(NAMES[1]), pledge(log, 1), Cut(1, 3, by=PLAYER))
    log = after(log, Lock(by=PLAYER), reveal(0), Close(by=PLAYER), Roll(0, by=PLAYER))
    return log.record(SIGNER, [*NAMES[:2], words])


def tiles():
    """A match's first hand, with drawn seats: two devices reveal, and Zoë cuts and types in the chat."""
    log, (luck, words) = opened(ZHUOJI, "0drawnseats"), said(2, "招财猫")
    log = after(log, *map(sit, NAMES), Sit(3, computer=BASELINE, by=HOUSE), pledge(log, 1), pledge(log, 0))
    log = after(log, luck, Cut(2, 5, by=PLAYER), Lock(by=PLAYER), reveal(1), reveal(0), Deal(by=PLAYER))
    while not log.hand.ended:
        move = Resolve(by=CLOCK)
        for seat in awaited(log.hand.state)[:1]:
            move = COMPUTERS[BASELINE](ZHUOJI.view(log.hand.state, seat))
            move = move if log.hand.seats[seat].computer else replace(move, by=PLAYER)
        log = after(log, move)
    return log.record(SIGNER, [replace(line, seat=log.hand.seat_now(line.seat)) for line in (*NAMES, words)])


RECORDS = {"chinchiro-pledged": dice, "zhuoji-pledged": tiles}

if __name__ == "__main__":
    for title, record in RECORDS.items():
        (SAMPLES / f"{title}.jsonl").write_bytes(record())
