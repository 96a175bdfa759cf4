"""The people of the evening. Those in the chat act only on the buttons that it shows them."""

import asyncio
import itertools
import re
import time
from functools import partial
from typing import NamedTuple

PATIENCE = 60
"""Seconds after which somebody takes it that no answer is coming."""
ANSWERS = {"/top": "🏆 ", "/wallet": "👛 ", "/rules": "1-1-1", "/history": "🗂|finished a hand"}
"""By what the answer to each command is recognised."""
_COMMAND_GAP = 20
_SETTINGS_GAP = 90
_SETTINGS_RUN = 2 * (
    *("timers", r"timer\.turn", r"timer\.turn (30|60)", "home"),
    *("limits", r"chinchiro\.max_bet", r"chinchiro\.max_bet (500|1000)", "home"),
    *("chickens", r"zhuoji\.own_chicken \w+", "home"),
)


class Offer(NamedTuple):
    """A table's button."""

    message: object
    data: str
    table: str
    hand: str
    prompt: str
    kind: str
    value: str


def offers(messages):
    """Newest message first."""
    for message in reversed(messages):
        for button in message.buttons:
            if (data := button.callback_data or "").startswith("t:"):
                yield Offer(message, data, *data.split(":", 5)[1:])


class Guest:
    def __init__(self, evening, name):
        self.evening, self.sandbox, self.chance = evening, evening.sandbox, evening.chance
        self.person = self.sandbox.person(name)
        self.private = self.sandbox.private(self.person)

    @property
    def screen(self):
        """The bot's messages in the group and in their private chat."""
        messages = [*self.evening.group.bot_messages, *self.private.bot_messages]
        return [message for message in messages if message.visible_to(self.person)]

    async def think(self, least, most=None):
        await asyncio.sleep(self.chance.uniform(least, most or least) / self.evening.speed)

    async def find(self, wanted):
        """Waits for a button on the screen that is `wanted`."""
        return await self.sandbox.changes.until(lambda: next(filter(wanted, offers(self.screen)), None))

    async def tap(self, message, data):
        """Nothing happens if the button has gone meanwhile. True if it led to the private chat."""
        if not message.deleted and data in [button.callback_data for button in message.buttons]:
            tap = self.sandbox.press(self.person, message, data=data)
            await self.timed("a tap's toast", time.monotonic(), lambda: tap.toast is not None)
            if tap.toast is not None and tap.toast.url:
                self.sandbox.start(self.person, tap.toast.url)
                return True
        return False

    async def timed(self, what, began, answer):
        """Waits for `answer` to be true of the screen."""
        try:
            await self.sandbox.until(answer, PATIENCE)
        except TimeoutError:
            self.evening.unanswered.append(what)
        self.evening.waits[what].append(time.monotonic() - began)

    def news(self, is_answer):
        """A test of whether an answer has come since now: new or edited, in the group or in private."""
        before = {message: message.content for message in self.screen}
        return lambda: any(each.content != before.get(each) and is_answer(each) for each in self.screen)

    async def ask(self, command, is_answer):
        answer = self.news(is_answer)
        self.sandbox.say(self.person, self.evening.group, command)
        await self.timed(command, time.monotonic(), answer)


class DicePlayer(Guest):
    """Bets in the first half of a round that the chat shows, and rolls in the second. The host then deals."""

    async def play(self, *, is_host=False):
        seconds, played = self.evening.round_seconds, set()
        while True:
            first = await self.find(lambda offer: offer.kind == "bet" and offer.hand not in played)
            played.update(offer.hand for offer in offers(self.screen) if offer.kind == "bet")
            steps = [(self.chance.uniform(0.15, 0.45), "bet"), (self.chance.uniform(0.6, 0.8), "roll")]
            elapsed = 0
            for share, kind in [*steps, *([(0.85, "deal")] if is_host else [])]:
                await self.think((share - elapsed) * seconds)
                elapsed = share
                shown = [o for o in offers(self.screen) if (o.hand, o.kind) == (first.hand, kind)]
                if shown:
                    await self.tap(*self.chance.choice(shown[:3])[:2])


class AppPlayer(Guest):
    """Hosts the dice from the Mini App, and waits for nobody in the chat."""

    async def play(self, *, is_host=True):
        table = (await self.find(lambda offer: offer.kind == "bet")).table
        client = await self.evening.site.connect(self.person, table, self.evening.group)
        while True:
            hand = client.table["hand"]["id"]
            await client.send("bet", chips=10)
            await self.think(self.evening.round_seconds - 1)
            await client.send("deal")
            await client.send("roll")
            await client.until(lambda table, hand=hand: table["hand"]["id"] != hand, PATIENCE)
            await self.think(1)


class MahjongPlayer(Guest):
    """Accepts every question once: a lobby's terms, getting ready, a move, a rematch."""

    moves = 0

    async def play(self, *, inviting=None):
        """The host starts the match once the friend whom they are `inviting` has sat down."""
        answered = set()

        def question(offer):
            if offer.kind in ("join", "ready", "choose", "lift", "rematch"):
                return offer.message, offer.hand, offer.prompt, offer.kind
            can_start = offer.kind == "fill" and inviting and inviting.person.name in offer.message.text
            if can_start or (offer.kind, offer.value) == ("auto", "false"):
                return offer.message, len(offer.message.history), offer.kind
            return None

        if inviting:
            self.sandbox.say(self.person, self.evening.group, "/mahjong")
        while True:
            offer = await self.find(lambda offer: (asked := question(offer)) and asked not in answered)
            answered.add(question(offer))
            await self.think(0.5, 2)
            await self.tap(offer.message, offer.data)
            self.moves += offer.kind == "choose"


async def send_commands(evening, guests):
    for command in itertools.cycle(ANSWERS):
        guest = evening.chance.choice(guests)
        await guest.think(0.75 * _COMMAND_GAP, 1.25 * _COMMAND_GAP)
        evening.start(guest.ask(command, partial(answers, command)))


def answers(command, message):
    """A result has a cup too."""
    return re.search(ANSWERS[command], message.text) and "🔒" not in message.text


class Admin(Guest):
    """Pages through the settings in runs of 22 taps, and follows the bot if it leads to the private chat."""

    async def change_settings(self):
        await self.think(10, 15)
        while True:
            await self.evening.start(self._one_run())
            await self.think(0.75 * _SETTINGS_GAP, 1.25 * _SETTINGS_GAP)

    async def _one_run(self):
        await self.ask("/settings", partial(_settings, words=_SETTINGS_RUN[0]))
        self._chat = self.evening.group
        for words, following in itertools.pairwise((*_SETTINGS_RUN, _SETTINGS_RUN[0])):
            await self.think(0.7, 1.5)
            if self.evening.is_over:
                return
            panel = next((each for each in reversed(self.screen) if self._offers(words, each)), None)
            if panel is None:
                self.evening.unanswered.append(f"the search for a button for /settings {words}")
                return
            next_page, began = self.news(partial(self._offers, following)), time.monotonic()
            if await self.tap(panel, _settings(panel, words)[0]):
                self._chat = self.private
            await self.timed("a page of /settings", began, next_page)

    def _offers(self, words, message):
        """Only the chat that the admin is looking at counts."""
        return message.chat_id == self._chat.id and _settings(message, words)


def _settings(message, words):
    """The data of its buttons for `/settings <words>`, but for a value that is set already."""
    return [
        button.callback_data
        for button in message.buttons
        if re.fullmatch(rf"/(settings|group \w+) {words}", button.callback_data or "")
        and not button.text.startswith("✓")
    ]
