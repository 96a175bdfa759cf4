"""What the messages of both games are made of."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from engine.events import RuleValues
from service import links as addresses
from service.bot.buttons import command_button, table_button
from service.links import Links
from service.outbox import Button, Keyboard, Post
from service.rooms.house_rules import differences, name
from service.rooms.room import Room
from service.tables.commands import Command
from service.tables.table import Table
from service.tables.views import HandView, TableView
from service.texts import Html, Texts, lines


class Drawing(NamedTuple):
    html: Html
    keyboard: Keyboard
    is_final: bool = False
    is_quiet: bool = True
    """Whether it arrives without a sound, if it is a new message."""
    replaces: Post | None = None
    """Another post, whose message goes once this one is shown."""


@dataclass(frozen=True)
class Scene:
    room: Room
    table: Table
    view: TableView
    post: Post
    texts: Texts
    links: Links

    def button(self, label: str, command: Command, prompt: int | str = "") -> Button:
        return table_button(label, self.table.id, command, self.post.hand or "", prompt)

    def action(self, key: str, command: Command, **values: object) -> Button:
        return self.button(self.texts(f"bot.button.{key}", **values), command)

    def app_button(self) -> list[Button]:
        label, table = self.texts("bot.button.open_table"), self.table.id
        if self.links.public_url is None:
            return []
        if self.post.person:
            return [Button(label, app=self.links.app(table))]
        # A direct link can prove where it was opened only once a tap has taught us the group's instance.
        direct = self.links.direct_app(f"t{table}") if self.room.chat_instance else None
        return [Button(label, url=direct) if direct else command_button(label, f"app {table}")]

    def invite_button(self) -> list[Button]:
        if self.view.invitation is None:
            return []
        words = self.texts("bot.invitation", game=self.texts(f"game.{self.table.game}"))
        return [Button(self.texts("bot.button.invite"), url=addresses.share(self.view.invitation, words))]

    def replay_buttons(self, hand: HandView) -> list[Button]:
        if hand.link is None or (url := self.links.replay(hand.link)) is None:
            return []
        game = self.texts(f"game.{self.table.game}")
        return [
            Button(self.texts("bot.button.replay"), url=self.links.direct_app(f"r{hand.link}") or url),
            Button(self.texts("bot.button.share"), url=addresses.share(url, game)),
        ]

    def footer(self, hand: HandView) -> Html:
        """The commitment and who added entropy, and after the end the replay link."""
        url = self.links.replay(hand.link) if hand.link else None
        names = self.names(hand)
        contributors = self.listed([names[seat] for seat in hand.contributors])
        fairness = lines(
            self.texts.html("bot.commitment", commitment=hand.commitment),
            self.texts.html("bot.contributors", names=contributors) if contributors else None,
            self.texts.html("bot.seed_hint") if hand.entry_open else None,
        )
        replay = self.texts.html("bot.replay_link", url=url) if url else None
        return lines(replay, self.texts.html("bot.aside", text=fairness))

    def names(self, hand: HandView) -> list[str]:
        return [self.name(seat, player.name, player.computer) for seat, player in enumerate(hand.players)]

    def name(self, seat: int, name: str | None, computer: str | None) -> str:
        if computer:
            return f"🤖 {self.texts('seat.computer', number=seat + 1)}"
        return name or self.texts("seat.unnamed", number=seat + 1)

    def listed(self, words: Sequence[str]) -> str:
        return self.texts("bot.comma").join(words)


def house_rules(game: str, rules: RuleValues, texts: Texts) -> Html | None:
    """How these rules differ from the default, if they do."""
    names = [name(game, rule, value, texts) for rule, value in differences(game, rules).items()]
    return texts.html("bot.house_rules", rules=" · ".join(names)) if names else None


def signed(chips: int) -> str:
    return f"{chips:+,}".replace("-", "−") if chips else "±0"


def paragraphs(*parts: Html | None) -> Html:
    return lines(*(part for part in parts if part), separator="\n\n")
