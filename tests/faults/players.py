"""People who keep playing through every fault, and note what they asked for and what they were told."""

import asyncio
from collections import Counter
from contextlib import suppress
from hashlib import sha256

from aiohttp import ClientError, WSMsgType

from engine.fairness import pledge
from tests.harness import after_play

PATIENCE = 8


class Notebook:
    """Moves as (hand, name, kind, detail). The logs must hold the acknowledged, and may the unanswered."""

    def __init__(self):
        self.acknowledged, self.unanswered = Counter(), Counter()

    def ask(self, move):
        self.unanswered[move] += 1

    def answer(self, move, accepted):
        self.unanswered[move] -= 1
        self.acknowledged[move] += accepted


def as_noted(hand, name, event):
    """A logged move in the notebook's terms. Somebody who taps a mahjong button doesn't learn its event."""
    kind = event["type"]
    if name.startswith("Chat") and kind not in ("bet", "roll"):
        return hand, name, "choose", None
    return hand, name, kind, event.get("chips") or event.get("digest") or event.get("tile")


class Player:
    def __init__(self, world, person, chat, game, is_host):
        self.world, self.person, self.chat, self.game, self.is_host = world, person, chat, game, is_host
        self.sandbox, self.chance, self.notebook = world.sandbox, world.chance, world.notebook
        self._done = set()

    def first_time(self, *deed):
        is_new = deed not in self._done
        self._done.add(deed)
        return is_new


class SocketPlayer(Player):
    """Like the Mini App, it reconnects to any worker and sends an unanswered command again with its id."""

    token = table = pending = None
    sent = 0

    async def run(self):
        while True:
            with suppress(ClientError, TimeoutError, ConnectionError):
                await self._visit(self.chance.choice(self.world.workers).origin)
            await asyncio.sleep(0.1)

    async def _visit(self, origin):
        http = self.world.http
        table = self.table = self.table or self.world.table_in(self.chat)
        if table is None:
            return
        if self.token is None:
            launch = self.sandbox.launch(self.person, self.chat, "https://t.me/oyako_bot?startapp")
            async with http.post(f"{origin}/api/session", json={"launch": launch.data}) as response:
                self.token = (await response.json()).get("token")
        async with http.ws_connect(f"{origin}/api/socket") as socket:
            await socket.send_json(
                {"type": "hello", "token": self.token or "", "table": table, "plays": True}
            )
            if self.pending:
                await socket.send_json(self.pending[0])
            await self._play(socket)

    async def _play(self, socket):
        view = None
        while (frame := await socket.receive(PATIENCE)).type is WSMsgType.TEXT:
            message = frame.json()
            if message["type"] == "denied":
                return
            if message["type"] == "table":
                view = message
            elif message["type"] == "play":
                view = after_play(view, message)
            elif self.pending and message["id"] == self.pending[0]["id"]:
                (order, move), self.pending = self.pending, None
                if move:
                    self.notebook.answer(move, message["refusal"] is None)
                if self.chance.random() < 0.1:  # As if the answer had been lost on the phone's side.
                    await socket.send_json(order)
            if view and not self.pending:
                if view["status"] in ("closed", "finished"):
                    self.table = None
                    return
                await self._act(socket, view)

    async def _act(self, socket, view):
        hand = view["hand"] or {"id": None, "view": {}}
        command, event = self._choose(view, hand) or (None, None)
        if command:
            await asyncio.sleep(self.chance.uniform(0, 0.03))
            self.sent += 1
            about = {"hand": hand["id"], "prompt": hand["view"].get("prompt")}
            order = {"type": "command", "id": str(self.sent), **about, "command": command}
            move = event and as_noted(hand["id"], self.person.name, event)
            self.pending = (order, move)
            if move:
                self.notebook.ask(move)
            await socket.send_json(order)

    def _choose(self, table, hand):
        """A command, and the event that it should log, if any."""
        view, key = hand["view"], hand["id"]
        if table["status"] == "lobby":
            return self.first_time(table["id"], "join") and ({"type": "join"}, None)
        entropy = sha256(f"{self.person.name} {key}".encode()).hexdigest()
        digest = pledge(hand["commitment"], entropy)
        if hand["entry_open"] and hand["lock"]:
            is_due = digest in hand["lock"]["pledges"] and self.first_time(key, "reveal")
            return is_due and 2 * ({"type": "reveal", "entropy": entropy},)
        if hand["entry_open"] and self.first_time(key, "pledge"):
            return 2 * ({"type": "pledge", "digest": digest},)
        if self.game == "zhuoji":
            if hand["entry_open"]:
                return self.first_time(key, "ready") and ({"type": "ready"}, None)
            if view["moves"] and self.first_time(key, view["prompt"]):
                move = view["moves"][0] if self.chance.random() < 0.5 else self.chance.choice(view["moves"])
                return {"type": "move", "move": move}, move
            return None
        if hand["entry_open"] and self.first_time(key, "bet"):
            chips = self.chance.randint(5, 20)
            return {"type": "adjust", "chips": chips}, {"type": "bet", "chips": chips}
        if self.first_time(key, "roll"):
            return 2 * ({"type": "roll"},)
        has_company = sum(seat["bet"] > 0 for seat in view["seats"]) > 1
        return table["host"] and has_company and self.first_time(key, "deal") and ({"type": "deal"}, None)


class ChatPlayer(Player):
    """Taps buttons, and takes the toast for its acknowledgement."""

    async def run(self):
        while True:
            with suppress(TimeoutError):
                await self._act()
            await asyncio.sleep(0.05)

    async def _act(self):
        for chat in (self.chat, self.sandbox.private(self.person)):
            for message in [message for message in chat.log[-3:] if not message.deleted]:
                buttons = [
                    b.callback_data for b in message.buttons if (b.callback_data or "").startswith("t:")
                ]
                for data in buttons:
                    await self._consider(message, data)

    async def _consider(self, message, data):
        _, table, hand, prompt, kind, value = data.split(":")
        name = self.person.name
        if (kind, value) == ("adjust", "10") and self.first_time(hand, kind):
            await self._tap(message, data, (hand, name, "bet", 10), lambda toast: "Your bet is" in toast)
        elif kind == "roll" and self.first_time(hand, kind):
            await self._tap(message, data, (hand, name, "roll", None), lambda t: "Got it" in t or ": " in t)
        elif kind == "choose" and self.first_time(hand, prompt, kind):
            await self._tap(message, data, (hand, name, "choose", None), lambda t: t.startswith("✓"))
        elif kind in ("lift", "ready", "join") and self.first_time(table, hand, prompt, kind):
            await self.sandbox.tap(self.person, message, data=data, timeout=PATIENCE)

    async def _tap(self, message, data, move, is_accepted):
        self.notebook.ask(move)
        toast = await self.sandbox.tap(self.person, message, data=data, timeout=PATIENCE)
        self.notebook.answer(move, is_accepted(toast))
