"""A socket that asks for events is told every one that its seat may know, in order, and nothing else."""

import random
import secrets

import pytest

from engine.zhuoji.events import Discard, Pass
from service.web import sessions
from service.web.table_feed import TableFeed
from tests import commands
from tests.harness import TableSocket
from tests.service.games.zhuoji.test_turns import CAN_PONG, CANNOT_PONG, DISCARDER, deal, play
from tests.service.web import test_plays
from tests.service.web.test_plays import step

CLAIMS = ("pong", "pass", "win", "kong", "void")
four, one_worker, options, speed = (
    test_plays.four,
    test_plays.one_worker,
    test_plays.options,
    test_plays.speed,
)


class Listener(TableSocket):
    @classmethod
    async def at(cls, service, floor, person, *, plays=False):
        listener = cls(await service.http.ws_connect(f"{service.origin}/api/socket"))
        listener.messages, token = [], sessions.issue(service.store, service.keyring, person, None)
        hello = {"type": "hello", "token": token, "table": floor.table, "events": True, "plays": plays}
        await listener.socket.send_json(hello)
        assert (await listener.receive())["type"] == "table"
        return listener

    async def news(self):
        """All that has been sent since the last call. A ping is answered after the latest commit."""
        await self.socket.send_json({"type": "ping"})
        news = []
        while (message := await self.receive())["type"] != "pong":
            news.append(message)
        self.messages += news
        return news

    def events(self, hand):
        told = [each for each in self.messages if each["type"] == "events" and each["hand"] == hand]
        return [event for message in told for event in message["events"]]


def known_to(seat, record):
    """A mahjong record as the rules let a seat know it while it ran."""
    known, is_window_open = [], False
    for event in record:
        kind, is_own = event["type"], seat is not None and event.get("seat") == seat
        if is_own or not (kind in CLAIMS and is_window_open):
            tiles = event.get("tile", event.get("tiles")) if is_own or kind not in ("drew", "dealt") else None
            known.append((kind, event.get("seat"), tiles))
        is_window_open = kind in ("discard", "kong") or (is_window_open and kind in CLAIMS)
    return known[:-5]  # The seal and the names.


@pytest.mark.parametrize("workers", [1, 2])
async def test_each_seat_is_told_every_event_that_it_may_know(request, service, floor, four, workers):
    if workers == 1:
        request.getfixturevalue("one_worker")
    await floor.open("zhuoji", four[0])
    spectator = await floor.person("Spectator")
    await floor.do(spectator, commands.Attend(True))
    people = {0: four[0], 2: four[2], None: spectator}
    for person in four[1:3]:
        await floor.do(person, commands.Join())
    listeners = {
        seat: await Listener.at(service, floor, who, plays=seat == 2) for seat, who in people.items()
    }
    await floor.do(four[3], commands.Join())
    hand, chance = (await floor.stored()).hand, random.Random(1)
    while (await floor.stored()).hand == hand:
        await step(floor, four, chance)

    record = await floor.events(hand)
    for listener in listeners.values():
        await listener.news()
        events, seat = listener.events(hand), listener.table["last"]["seat"]
        told = [(each["type"], each.get("seat"), each.get("tile", each.get("tiles"))) for each in events]
        assert told == known_to(seat, record)
        assert not {"by", "wall", "secret", "name"} & {field for event in events for field in event}
        assert [each["type"] for each in listener.events(listener.table["hand"]["id"])] == [
            "opened",
            *["sit"] * 4,
        ]


async def test_events_say_whose_move_it_is_without_a_table(service, floor, four, monkeypatch):
    await deal(floor, four)
    listener, chance = await Listener.at(service, floor, four[1]), random.Random(1)
    reads, look, known = [], TableFeed._look, {}
    monkeypatch.setattr(TableFeed, "_look", lambda *arguments: reads.append(1) or look(*arguments))
    for _ in range(12):
        await step(floor, four, chance)
        for message in await listener.news():
            known |= message
    view = await floor.view(four[1])
    assert (known["prompt"], known.get("deadline")) == (view.hand.view.prompt, view.deadline)
    assert tuple(known["own"]["hand"]) == view.hand.view.seats[view.hand.seat].hand
    assert not reads


async def test_dice_are_told_too_even_if_whole_rounds_go_by_unheard(service, floor, monkeypatch):
    ann = await floor.person("Ann")
    await floor.open("chinchiro", ann)
    listener, hands = await Listener.at(service, floor, ann), []
    with monkeypatch.context() as patch:
        patch.setattr(service.store, "watchers", [])
        for _ in range(3):
            hands.append((await floor.stored()).hand)
            await floor.do(ann, commands.BetAndRoll(10))
            while (await floor.stored()).hand == hands[-1]:
                await floor.wait()
    assert (await listener.news())[-1]["type"] == "table"
    for hand in hands:
        record = [event for event in await floor.events(hand) if event["type"] not in ("seal", "name")]
        told = listener.events(hand)
        record = record[hand == hands[0] :]  # It was open before the socket was.
        assert [(each["type"], each.get("dice")) for each in told] == [
            (each["type"], each.get("dice")) for each in record
        ]


async def test_a_socket_too_far_behind_is_sent_the_table_alone(service, floor, monkeypatch):
    monkeypatch.setattr("service.tables.events._MOST_HANDS_BEHIND", 0)
    ann = await floor.person("Ann")
    await floor.open("chinchiro", ann)
    listener = await Listener.at(service, floor, ann)
    with monkeypatch.context() as patch:
        patch.setattr(service.store, "watchers", [])
        await floor.do(ann, commands.BetAndRoll(10))
        while (await floor.stored()).number == 1:
            await floor.wait()
    assert [message["type"] for message in await listener.news()] == ["table"]
    assert listener.table["hand"]["number"] == 2


@pytest.mark.parametrize("plays", [False, True])
async def test_what_others_are_sent_does_not_depend_on_a_hidden_hand(
    service, floor, stack_wall, monkeypatch, plays
):
    """South can pong in one world and not in the other. Each step brings others the same messages."""
    monkeypatch.setattr("service.games.zhuoji.turns._DECOY_SECONDS", (1, 1, 1))
    object.__setattr__(service.store.pace, "now", lambda: floor.now)
    start = floor.now

    async def sent(south):
        floor.now = start
        stack_wall(DISCARDER, south, "258m147p1479s679m", "123m4569p13678s8p", draws="3p2p")
        people = [await floor.person(secrets.token_hex(4)) for _ in range(4)]
        await deal(floor, people)
        listeners = [await Listener.at(service, floor, person, plays=plays) for person in people]
        hand, steps = (await floor.stored()).hand, []

        async def note():
            steps.append([repr(await each.news()).replace(hand, "") for each in listeners])

        await play(floor, people[0], Discard, "3p")
        await note()
        if south == CAN_PONG:
            await play(floor, people[1], Pass)
        await note()
        await floor.wait()
        await note()
        return list(zip(*steps, strict=True))

    claiming, not_claiming = await sent(CAN_PONG), await sent(CANNOT_PONG)
    assert [one == other for one, other in zip(claiming, not_claiming, strict=True)] == [
        True,
        False,
        True,
        True,
    ]
    assert [step != "[]" for step in claiming[0]] == [True, False, True]
