"""Quick ways to give people a past."""

import asyncio
import zlib

from replays.reading import read
from replays.zhuoji.summary import MahjongSummary
from service import ids
from service.history import entering, feeding
from service.history.entries import Played
from service.history.feeding import append
from service.records import archive
from service.records.hand_info import HandInfo, Occupant, hand_address
from service.rooms import directory, people, wallets
from service.rooms.index_job import Index
from service.store import keys
from service.store.answer import done
from service.tables.commands import Request
from tests import commands
from tests.harness import PATIENCE
from tests.replays.rounds import NOON, SAMPLES


async def known(service, person):
    return await people.meet(service.store.redis, person.id, person.name, person.language)


async def founded(service, chat, person):
    """The id of the chat's room."""
    if chat.is_private:
        return (await directory.own_room(service.store, await known(service, person))).id
    await service.set_timers(chat, betting=600, rolling=600, idle=6000)
    return await service.room_id(chat)


async def play_round(service, chat, *players, watcher=None):
    """A real round, with the first player as host. Returns its hand_info once it is in every history."""
    table_store, redis = service.worker.table_store, service.store.redis
    room, seated = await founded(service, chat, players[0]), [await known(service, one) for one in players]
    opener = Request(seated[0], commands.Join(), is_present=True)
    table = (await table_store.open(room, "chinchiro", opener)).accepted().details["table"]
    moves = [(person, commands.Bet(100)) for person in seated]
    if watcher:
        moves.append((await known(service, watcher), commands.Entropy("just looking")))
    moves += [(seated[0], commands.Deal()), *((person, commands.Roll()) for person in seated)]
    for person, command in moves:
        (await table_store.submit(table, Request(person, command, is_present=True))).accepted()
    hand = (await redis.lindex(keys.table_hands(table), -1)).decode()
    async with asyncio.timeout(PATIENCE):
        while await redis.hexists(keys.outbox(room), Index(room, hand=hand).name):  # noqa: ASYNC110
            await asyncio.sleep(0.005)
    return await archive.sealed(redis, hand)


async def shelve(service, chat, title, seats):
    """Files a sample record as a hand of this room, with people at `seats`. No chips move."""
    room, data = (
        await founded(service, chat, *list(seats.values())[:1]),
        (SAMPLES / f"{title}.jsonl").read_bytes(),
    )
    lines = [line for line in data.splitlines(keepends=True) if b'"type":"name"' not in line]
    secret = bytes.fromhex(data.split(b'"secret":"')[1][:64].decode())
    hand_info = HandInfo(ids.new_id(room), room, ids.new_id(room), secret, ids.token(), ids.token())
    hand_info.sealed, hand_info.was_played = zlib.compress(b"".join(lines)), True
    hand_info.seats = [Occupant() for _ in hand_info.sealed_log().hand.seats]
    assert read(hand_info.record())
    seated = {seat: await known(service, person) for seat, person in seats.items()}

    def file(transaction):
        for seat, person in seated.items():
            wallets.enrol(transaction, person)
            hand_info.seats[seat] = Occupant(person.id, person.name)
        transaction.put(hand_address(hand_info.id), hand_info)
        transaction.write("RPUSH", keys.table_hands(hand_info.table), hand_info.id)
        entering.enter(transaction, hand_info, hand_info.sealed_log(), None, [])
        return done()

    await service.store.transact(room, file)
    for person in seated.values():
        await feeding.feed(service.store.redis, Index(room, person.id, hand_info.id))
    return hand_info


async def invent(redis, person, room, game="chinchiro", at=NOON, **facts):
    """An entry with no record behind it."""
    summary = MahjongSummary(played=True, **facts)
    played = Played(ids.new_id(room), room, game, at, summary.net, summary.outcome, summary.hand)
    await append(redis, person, played, summary)
    return played
