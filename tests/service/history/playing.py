"""Quick ways to give people a past."""

import asyncio
import zlib

from replays.reading import read
from replays.zhuoji.summary import MahjongSummary
from service import archive, history, ids
from service.history import Played
from service.history.feeding import append
from service.outbox import Index
from service.rooms import directory, people, wallets
from service.store import keys
from service.store.answer import done
from service.tables import commands
from service.tables.commands import Request
from service.tables.dossier import Dossier, Occupant, dossier_address
from tests.harness import PATIENCE
from tests.replays.rounds import NOON, SAMPLES


async def known(service, person):
    return await people.meet(service.parlour.redis, person.id, person.name, person.language)


async def founded(service, chat, person):
    """The id of the chat's room."""
    if chat.is_private:
        return (await directory.own_room(service.parlour, await known(service, person))).id
    await service.set_timers(chat, betting=600, rolling=600, idle=6000)
    return await service.room_id(chat)


async def play_round(service, chat, *players, watcher=None):
    """A real round, with the first player as host. Returns its dossier once it is in every history."""
    desk, redis = service.worker.services.desk, service.parlour.redis
    room, seated = await founded(service, chat, players[0]), [await known(service, one) for one in players]
    opener = Request(seated[0], commands.Join(), is_present=True)
    table = (await desk.open(room, "chinchiro", opener)).accepted().details["table"]
    moves = [(person, commands.Bet(100)) for person in seated]
    if watcher:
        moves.append((await known(service, watcher), commands.Entropy("just looking")))
    moves += [(seated[0], commands.Deal()), *((person, commands.Roll()) for person in seated)]
    for person, command in moves:
        (await desk.submit(table, Request(person, command, is_present=True))).accepted()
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
    dossier = Dossier(ids.new_id(room), room, ids.new_id(room), secret, ids.token(), ids.token())
    dossier.sealed, dossier.was_played = zlib.compress(b"".join(lines)), True
    dossier.seats = [Occupant() for _ in dossier.sealed_log().hand.seats]
    assert read(dossier.record())
    seated = {seat: await known(service, person) for seat, person in seats.items()}

    async def file(transaction):
        for seat, person in seated.items():
            await wallets.enrol(transaction, person)
            dossier.seats[seat] = Occupant(person.id, person.name)
        transaction.add(dossier_address(dossier.id), dossier)
        transaction.write("RPUSH", keys.table_hands(dossier.table), dossier.id)
        return done()

    await service.parlour.store.transact(room, file)
    for person in seated.values():
        await history.feed(service.parlour.redis, Index(room, person.id, dossier.id))
    return dossier


async def invent(redis, person, room, game="chinchiro", at=NOON, **facts):
    """An entry with no record behind it."""
    summary = MahjongSummary(played=True, **facts)
    played = Played(ids.new_id(room), room, game, at, summary.net, summary.outcome, summary.hand)
    await append(redis, person, played, summary)
    return played
