"""Tables on a real Redis, with no bot or web around them and a clock that moves only when told."""

import json
import secrets
from functools import partial

from msgspec.structs import replace

from engine.zhuoji import BASELINE, COMPUTERS
from replays.verify import verify
from service.pace import Pace
from service.records import archive
from service.rooms import directory, people, wallets
from service.rooms.club import Way
from service.rooms.room import edit_room
from service.store import keys
from service.store.answer import done
from service.tables import hall
from service.tables.commands import Request
from service.tables.viewing import table_view
from service.telegram.posts import scene_of
from service.texts import Texts
from service.wiring import GAMES, open_tables
from tests import commands
from tests.games import OPTIONS
from tests.harness import balanced_books, set_chips


class Floor:
    """One group's room."""

    def __init__(self, redis):
        self.redis, self.now = redis, 1_800_000_000_000

    async def start(self):
        """Also stands for a restart: nothing is kept but what is in Redis."""
        self.table_store = await open_tables(self.redis, Pace(now=lambda: self.now))
        self.store, self.flows = self.table_store.store, self.table_store.flows
        self.keyring = self.flows.config.keyring
        self.room = (await directory.group_room(self.store, -100, "Club", "en")).id
        return self

    async def person(self, name, chips=None):
        person = await people.meet(self.redis, secrets.randbelow(10**9) + 1, name, "en")
        if chips is not None:
            await set_chips(self.store, self.room, person, chips)
        return await people.set_reachable(self.redis, person.id, True)

    async def set(self, name, word):
        """As `/settings` does. Returns from when it holds at the tables that couldn't take it at once."""

        def change(transaction):
            OPTIONS.change(edit_room(transaction), name, word, None)
            self.flows.review(transaction)
            return done(lags=" ".join(self.flows.lags(transaction, name)))

        return (await self.store.transact(self.room, change)).accepted().details["lags"].split()

    async def govern(self, work):
        """As `/event` and `/bar` do."""

        def change(transaction):
            work(transaction)
            return done()

        (await self.store.transact(self.room, change)).accepted()
        await self.table_store.review(self.room)

    async def save_way(self, name, rules, number=0, **terms):
        """As an admin does in the Mini App."""
        way = Way(number, name, "zhuoji", rules, terms)
        await self.table_store.govern(self.room, partial(hall.save_way, self.flows, way=way))

    async def winnings(self, person):
        return await winnings(self.redis, self.room, person.id)

    async def open(self, game, host, *, in_app=True, **wanted):
        opener = Request(host, commands.Open(**wanted), in_app=in_app, is_present=True)
        self.table = (await self.table_store.open(self.room, game, opener)).accepted().details["table"]
        return self.table

    async def send(self, person, command, *, in_app=True, once=None, seen=None):
        """`seen` is an earlier view, for a button that has since gone out of date."""
        view = seen or await self.view(person)
        hand = view.hand and view.hand.id
        prompt = getattr(view.hand.view, "prompt", None) if view.hand else view.match and view.match.terms
        request = Request(person, command, hand, prompt, in_app=in_app, is_present=True)
        return await self.table_store.submit(self.table, request, once)

    async def do(self, person, command, **options):
        return (await self.send(person, command, **options)).accepted()

    async def view(self, person=None):
        return await self.table_store.read(
            self.table, lambda croupier: table_view(self.flows.of(croupier), croupier, person and person.id)
        )

    def scene(self, croupier, post, language, links):
        return scene_of(self.flows.of(croupier), croupier, post, Texts(language), links)

    def draw(self, croupier, post, language, links):
        chat = next(game.chat() for game in GAMES if game.flow.game == croupier.table.game)
        return chat.draw(croupier, self.scene(croupier, post, language, links))

    async def stored(self):
        def look(croupier):
            return croupier.table

        return await self.table_store.read(self.table, look)

    async def due(self):
        return int(await self.redis.zscore(keys.deadlines(self.table), self.table))

    async def wait(self):
        """Lets time pass until the next clock runs out, and returns how many ms that was."""
        due = await self.due()
        waited, self.now = due - self.now, max(self.now, due)
        await self.table_store.expire(self.table)
        return waited

    async def match(self, *sitters, hands=1, in_app=True):
        """Seats these people and computers, and stops at getting ready."""
        await self.open("zhuoji", sitters[0], in_app=in_app)
        await self.do(sitters[0], commands.Terms(hands=hands))
        for person in sitters[1:]:
            await self.do(person, commands.Join(), in_app=in_app)
        if (await self.stored()).status == "lobby":
            await self.do(sitters[0], commands.Fill())

    async def play_hand(self, *players):
        """These people play like the baseline, and time passes when none of them can move."""
        hand = (await self.stored()).hand
        while (await self.stored()).hand == hand:
            if not [person for person in players if await self._move(person, hand)]:
                await self.wait()
        return hand

    async def _move(self, person, hand):
        view = await self.view(person)
        if view.hand is None or view.hand.id != hand:
            return False
        if view.hand.entry_open and not view.match.seats[view.match.seat].ready:
            return await self.do(person, commands.Ready())
        if moves := view.hand.view.moves:
            return await self.do(person, commands.Choose(best_index(view.hand.view, moves)))
        return False

    async def record(self, hand):
        return (await archive.sealed(self.redis, hand)).record()

    async def events(self, hand):
        record = await self.record(hand)
        assert verify(record, await self.keyring.trusted()).valid
        return [json.loads(line) for line in record.splitlines()]

    async def books(self):
        return await balanced_books(self.redis, self.room)


async def winnings(redis, room, person):
    """What hands alone have done to a wallet, whatever rewards they brought."""
    return sum(entry.chips for entry in await wallets.entries(redis, room, person) if entry.kind == "hand")


def best_index(view, moves):
    return moves.index(replace(COMPUTERS[BASELINE](view), by="player"))
