"""People at mahjong tables, four to a group, each on a socket of their own as the Mini App would be."""

import asyncio
import random
import time
from collections import Counter
from contextlib import asynccontextmanager
from itertools import count, cycle
from secrets import token_hex

import msgspec
from aiohttp import WSMsgType
from msgspec import Raw, Struct

from engine.fairness import pledge
from service.tables.commands import Request
from service.tasks import end
from service.web import sessions
from service.web.sockets import MESSAGES_PER_SECOND
from tests import commands
from tests.servers import eventually

SEATS = 4
_SEATED_AT_ONCE = 25
_NEAR = {
    f"{rank}{suit}": [(f"{rank + apart}{suit}", 3 - abs(apart)) for apart in range(-2, 3)]
    for rank in range(1, 10)
    for suit in "mps"
}


class _Seat(Struct):
    hand: list[str] | None
    drawn: str | None


class _Own(_Seat):
    moves: list[dict]


class _View(Struct):
    prompt: int
    seats: Raw
    moves: list[dict]


class _Hand(Struct):
    id: str
    seat: int | None
    entry_open: bool
    commitment: str
    lock: dict | None
    view: _View


class _Match(Struct):
    rematch: str | None


class _Message(Struct):
    """As little of a message as playing needs, so that the crowd takes little of the machine."""

    type: str
    id: str | None = None
    hand: _Hand | str | None = None
    prompt: int | None = None
    view: _View | None = None
    own: _Own | None = None
    status: str = ""
    match: _Match | None = None
    refusal: dict | None = None


_read, _read_seats = msgspec.json.Decoder(_Message).decode, msgspec.json.Decoder(list[_Seat]).decode


class Crowd:
    def __init__(self, http, gap, takes, signed):
        self.http, self.takes, self.signed = http, takes, signed
        self.gap = gap
        """The mean time between two moves at one table, in seconds."""
        self.moves = 0
        """Discards, claims, passes and wins that were acknowledged."""
        self.discards = self.hands = self.sockets = 0
        self.tables = {}
        """The people of each table that was opened for them, by its id."""
        self.refusals = Counter()
        self.delays = []
        """From sending a discard until the last of the table's sockets shows it, in seconds."""


class _Table:
    def __init__(self, crowd, id, chance):
        self.crowd, self.id, self.chance = crowd, id, chance
        self._next_move = 0
        self._discard, self._sent_at, self._unaware = None, 0, set()

    def pause(self):
        """Until this table's next move is due."""
        now = time.perf_counter()
        self._next_move = max(self._next_move + self.crowd.gap * self.chance.uniform(0.5, 1.5), now)
        return self._next_move - now

    def discarded(self, question):
        self.crowd.discards += 1
        self._discard, self._sent_at, self._unaware = question, time.perf_counter(), set(range(SEATS))

    def refused(self):
        """A declared hand discards by itself, so a slow discard is stale, and no view answers it."""
        self._unaware.clear()

    def shown(self, seat, question):
        if seat in self._unaware and question[0] == self._discard[0] and question > self._discard:
            self._unaware.remove(seat)
            if not self._unaware:
                self.crowd.delays.append(time.perf_counter() - self._sent_at)


class _Player:
    def __init__(self, table, token, origin):
        self._table, self._crowd, self._token, self._origin = table, table.crowd, token, origin
        self._ids, self._answered, self._is_moving = count(), None, False
        self._entropy, self._unanswered = None, {}

    async def run(self):
        table = self._table.id
        while True:
            async with self._crowd.http.ws_connect(f"{self._origin}/api/socket") as self._socket:
                hello = {"type": "hello", "token": self._token, "table": table, self._crowd.takes: True}
                await self._socket.send_json(hello | {"acknowledgements": self._crowd.signed})
                self._crowd.sockets += 1
                try:
                    table = await self._play_match()
                finally:
                    self._crowd.sockets -= 1

    async def _play_match(self):
        """Returns the table of the rematch."""
        hand, prompt, own, rematch, has_asked = None, None, None, None, False
        async with asyncio.TaskGroup() as thinking:
            while (frame := await self._socket.receive()).type is WSMsgType.TEXT:
                message = _read(frame.data)
                if message.type == "answer":
                    order = self._unanswered.pop(message.id)
                    self._count(message.refusal)
                    if message.refusal and message.refusal["reason"] == "too_fast":
                        thinking.create_task(self._send_again(*order))
                    elif order[0]["type"] == "rematch":
                        assert rematch, f"there is no rematch: {message.refusal}"
                        return rematch
                elif message.type == "denied":
                    raise ConnectionError(f"the worker turned a socket away: {message.refusal}")
                elif message.type == "events":
                    if message.prompt or message.own:
                        prompt, own = message.prompt or prompt, message.own or own
                        self._look(hand, prompt, own, thinking)
                elif message.own:
                    self._look(hand, message.view.prompt, message.own, thinking)
                elif hand := message.hand:
                    seat = _read_seats(hand.view.seats)[hand.seat]
                    prompt, own = hand.view.prompt, _Own(seat.hand, seat.drawn, hand.view.moves)
                    self._look(hand, prompt, own, thinking)
                elif message.status == "finished":
                    rematch = message.match.rematch
                    if not has_asked:
                        has_asked = True
                        await self._send({"type": "rematch"})
        raise ConnectionError(f"the worker closed a socket at {time.ctime()}: {frame}")

    def _count(self, refusal):
        if refusal:
            self._crowd.refusals[refusal["reason"]] += 1
            self._table.refused()
        else:
            self._crowd.moves += self._is_moving
        self._is_moving = False

    def _look(self, hand, prompt, own, thinking):
        question = hand.id, prompt
        self._table.shown(hand.seat, question)
        if hand.entry_open and hand.lock and self._entropy:
            thinking.create_task(self._send({"type": "reveal", "entropy": self._entropy}, hand.id))
            self._entropy = None
        if question != self._answered and (hand.entry_open or own.moves):
            self._crowd.hands += hand.entry_open and hand.seat == 0 and self._answered is not None
            self._answered = question
            thinking.create_task(self._answer(hand, own, question))

    async def _answer(self, hand, own, question):
        if hand.entry_open:
            self._entropy = token_hex(32)
            await self._send({"type": "pledge", "digest": pledge(hand.commitment, self._entropy)}, hand.id)
            await self._send({"type": "ready"}, hand.id)
            return
        await asyncio.sleep(self._table.pause())
        move, self._is_moving = choose(own.moves, own), True
        if move["type"] == "discard":
            self._table.discarded(question)
        await self._send({"type": "move", "move": move}, *question)

    async def _send(self, command, hand=None, prompt=None):
        order = {"type": "command", "id": str(next(self._ids)), "hand": hand, "prompt": prompt}
        self._unanswered[order["id"]] = command, hand, prompt
        await self._socket.send_frame(msgspec.json.encode(order | {"command": command}), WSMsgType.TEXT)

    async def _send_again(self, command, hand, prompt):
        """With no gap between moves, a player outruns the socket's limit on messages."""
        await asyncio.sleep(1 / MESSAGES_PER_SECOND)
        self._is_moving = command["type"] == "move"
        await self._send(command, hand, prompt)


def choose(moves, seat):
    """Any win, kong or pong, or else the loneliest tile: good enough that most hands are won."""
    if moves[0]["type"] != "discard":
        return moves[0]
    company = {}
    for tile in (*seat.hand, seat.drawn):
        for near, weight in _NEAR.get(tile, ()):
            company[near] = company.get(near, 0) + weight
    return min(moves, key=lambda move: company[move["tile"]])


async def _sit_down(table_store, room, host, *others):
    """To eight hands. Returns the table."""
    opener = Request(host, commands.Open(), in_app=True, is_present=True)
    table = (await table_store.open(room, "zhuoji", opener)).accepted().details["table"]
    (await table_store.submit(table, Request(host, commands.Terms(stake=1, hands=8)))).accepted()
    for person in others:
        (
            await table_store.submit(table, Request(person, commands.Join(), in_app=True, is_present=True))
        ).accepted()
    return table


@asynccontextmanager
async def playing(stage, workers, tables, gap, *, takes="plays", signed=False, to_a_room=1):
    """Each table's sockets are spread over the workers. Fails if one drops a socket, or logs an error."""
    crowd, players = Crowd(stage.http, gap, takes, signed), []

    async def seat(first):
        numbers = range(first, min(first + to_a_room, tables))
        _, room, members = await stage.found_group(SEATS * len(numbers))
        for number in numbers:
            sitters, members = members[:SEATS], members[SEATS:]
            table = _Table(crowd, await _sit_down(stage.table_store, room, *sitters), random.Random(number))
            crowd.tables[table.id] = sitters
            for person, worker in zip(sitters, cycle(workers)):
                token = sessions.issue(stage.store, stage.keyring, person, None)
                players.append(asyncio.create_task(_Player(table, token, worker.origin).run()))

    async def all_connected():
        for player in players:
            if player.done():
                player.result()
        return crowd.sockets >= len(players)

    try:
        firsts = range(0, tables, to_a_room)
        for start in range(0, len(firsts), _SEATED_AT_ONCE):
            await asyncio.gather(*map(seat, firsts[start : start + _SEATED_AT_ONCE]))
            await eventually(all_connected, "the sockets to open")
        yield crowd
        await all_connected()
        assert "ERROR" not in workers[0].log
    except Exception as error:
        error.add_note(f"The workers' log:\n{workers[0].log[-4000:]}")
        raise
    finally:
        await end(players)
