"""Months of play in a moment: sample records, entered in a journal at chosen times with chosen people."""

import random
import zlib
from datetime import datetime
from functools import cache
from typing import NamedTuple

from msgspec.structs import replace

from engine.games import CURRENT
from replays.games import summarise
from replays.log import Log
from service import ids
from service.history import entering, matches, sums
from service.records.hand_info import HandInfo, Occupant
from service.rooms import wallets, zones
from service.store.answer import done
from tests.replays.rounds import SAMPLES

MINUTE, HOUR, DAY = 60_000, 3_600_000, 86_400_000
MAHJONG = ("kong-bloom", "hot-cannon", "self-draw", "declared", "robbed-kong", "two-winners")


class Past(NamedTuple):
    hand_info: HandInfo
    log: Log

    @property
    def at(self):
        return self.log.hand.ended.at

    @property
    def game(self):
        return self.log.hand.game.name

    @property
    def results(self):
        """Summaries by person."""
        seats = zip(self.hand_info.seats, summarise(self.log.hand), strict=True)
        return {occupant.person: seat for occupant, seat in seats if occupant.person and seat.played}


def moment(clock, zone="UTC"):
    return int(datetime.fromisoformat(clock).replace(tzinfo=zones.info(zone)).timestamp()) * 1000


@cache
def sample(title):
    """Its record, compressed and without names, and its log."""
    data = (SAMPLES / f"{title}.jsonl").read_bytes()
    sealed = zlib.compress(b"".join(line for line in data.splitlines(True) if b'"type":"name"' not in line))
    secret = bytes.fromhex(data.split(b'"secret":"')[1][:64].decode())
    return sealed, HandInfo("", "", "", secret, "", "", sealed=sealed).sealed_log()


def match(room, people, at, titles, gap=6 * MINUTE):
    """A table's hands. None among the people is a computer, and so is any seat that is left over."""
    table, hands = ids.new_id(room), []
    for number, title in enumerate(titles):
        sealed, log = sample(title)
        log = replace(log, hand=replace(log.hand, ended=replace(log.hand.ended, at=at + number * gap)))
        seated = [*people, *[None] * len(log.hand.seats)][: len(log.hand.seats)]
        seats = [Occupant(each.id, each.name) if each else Occupant() for each in seated]
        secret = bytes.fromhex(log.hand.ended.secret)
        hand_info = HandInfo(
            ids.new_id(room), room, table, secret, ids.token(), ids.token(), seats, sealed, True
        )
        hand_info.ordinal = number + 1
        hands.append(Past(hand_info, log))
    return hands


def evenings(room, people, first, count, seed=1):
    """From eight until after midnight: mahjong at as many tables as the people fill, and then dice."""
    chance, hands = random.Random(seed), []
    for start in range(first, first + count * DAY, DAY):
        for turn in range(2):
            order = chance.sample(people, len(people))
            for table in range(0, len(order), 4):
                titles = [f"zhuoji-{chance.choice(MAHJONG)}" for _ in range(8)]
                hands += match(room, order[table : table + 4], start + turn * 2 * HOUR + table * 999, titles)
        hands += match(room, chance.sample(people, 3), start + 5 * HOUR, ["chinchiro-friends"] * 3, MINUTE)
    return sorted(hands, key=lambda hand: hand.at)


async def enter(store, room, people, hands, *, summed=True):
    """No chips move, and no record is stored."""
    last = {hand.hand_info.table: index for index, hand in enumerate(hands)}

    def work(transaction):
        for person in people:
            wallets.enrol(transaction, person)
        for hand in hands[start : start + 200]:
            entering.enter(transaction, hand.hand_info, hand.log, None, [])
        matches.file_finished(transaction, {table for table, index in last.items() if index >= start + 200})
        return done()

    for start in range(0, len(hands), 200):  # noqa: B007
        (await store.transact(room, work)).accepted()
    for game in CURRENT if summed else ():
        await sums.catch_up(store.redis, room, game)
    return hands
