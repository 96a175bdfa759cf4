"""The Chinchiro samples, move by move. `python -m tests.replays.rounds` writes them again."""

from pathlib import Path

import replays
from engine.chinchiro import CHINCHIRO, Rules
from engine.chinchiro.events import Bank, Bet, Close, Roll, Withdraw
from engine.events import CLOCK, HOUSE, PLAYER, Cancel, Entropy, Sit
from replays.format import Name
from replays.log import open_log
from replays.reading import read
from replays.signing import Signer

SAMPLES = Path(replays.__file__).parent / "samples"
SIGNER = Signer(bytes(range(32, 64)))
NOON = 1_767_268_800_000


def named(*names):
    return [Name(seat, name, f"{seat + 1:02x}" * 16) for seat, name in enumerate(names)]


def sit(name):
    return Sit(name.seat, name.digest, by=PLAYER)


def played(
    moves, secret=bytes(range(32)), hand_id="0hand", number=1, previous=None, rules=None, record_format=1
):
    log = open_log(
        CHINCHIRO,
        rules or Rules(),
        secret=secret,
        hand_id=hand_id,
        table="0table",
        number=number,
        previous=previous,
        now=NOON,
        record_format=record_format,
    )
    for move in moves:
        log = log.play(move, NOON + 30_000)
    return log


def head(record):
    return read(record).decoded_seal().head


def alone(name="Aiko", entropy="lucky 7", signer=SIGNER, **opening):
    """With its defaults, the worked example of docs/records.md."""
    names = named(name)
    moves = [sit(names[0]), Bet(0, 100, by=PLAYER), Entropy(0, entropy, by=PLAYER), Close(by=PLAYER)]
    return played([*moves, Roll(0, by=PLAYER)], **opening).record(signer, names)


def friends():
    """A changed bet, a withdrawal, an early roll, a spill and a roll by the clock."""
    names = named("Aiko", "小明", '<b>&"', "Zoë")
    moves = [
        *(sit(names[0]), Bet(0, 50, by=PLAYER), Entropy(0, "5f0c9a7e21d4b386", by=PLAYER)),
        *(sit(names[1]), Bet(1, 200, by=PLAYER), Entropy(1, "好运来 🎲", by=PLAYER)),
        *(sit(names[2]), Bet(2, 5, by=PLAYER), sit(names[3]), Bet(3, 10, by=PLAYER)),
        *(Bet(0, 100, by=PLAYER), Withdraw(3, by=PLAYER), Roll(1, by=PLAYER)),
        *(Close(by=CLOCK), Roll(0, by=PLAYER), Roll(2, by=CLOCK)),
    ]
    return played(moves, (9156).to_bytes(32), "0friends", 2, head(alone())).record(SIGNER, names)


def among(*people):
    """Everybody bets and rolls."""
    names = named(*people)
    moves = [move for name in names for move in (sit(name), Bet(name.seat, 10, by=PLAYER))]
    rolls = [Roll(name.seat, by=PLAYER) for name in names]
    return played([*moves, Close(by=PLAYER), *rolls]).record(SIGNER, names)


def cancelled():
    names = named("Aiko")
    moves = [sit(names[0]), Bet(0, 25, by=PLAYER), Cancel("closed", by=HOUSE)]
    return played(moves, bytes([7] * 32), "0cancelled", 3, head(friends())).record(SIGNER, names)


def traditional():
    """Aiko banks, has a point, and loses the bank on balance."""
    names = named("Aiko", "小明", "Zoë")
    moves = [
        *(sit(names[0]), Bank(0, 2000, by=PLAYER), Entropy(0, "親番", by=PLAYER)),
        *(sit(names[1]), Bet(1, 200, by=PLAYER), sit(names[2]), Bet(2, 50, by=PLAYER)),
        *(Roll(1, by=PLAYER), Roll(2, by=PLAYER), Close(by=PLAYER)),
    ]
    log = played(moves, (5).to_bytes(32), "0bank", 4, head(cancelled()), Rules(traditional=True))
    return log.record(SIGNER, names)


RECORDS = {
    "chinchiro-traditional": traditional,
    "chinchiro-alone": alone,
    "chinchiro-friends": friends,
    "chinchiro-cancelled": cancelled,
}

if __name__ == "__main__":
    for title, record in RECORDS.items():
        (SAMPLES / f"{title}.jsonl").write_bytes(record())
