"""First contact, help, rules, language and privacy."""

from engine.refusal import Refusal
from service.bot import typed
from service.bot.buttons import command_button
from service.bot.drawing import rules as rulebook
from service.bot.handlers import tables
from service.bot.visit import Visit
from service.links import Links
from service.outbox import Button, Keyboard
from service.rooms import people
from service.rooms.room import load_room
from service.store.answer import Answer, done
from service.store.transaction import Transaction
from service.tables import commands
from service.texts import LANGUAGES, Language, Texts

_LANGUAGE_NAMES: dict[Language, tuple[str, ...]] = {
    "en": ("English", "英语", "英語"),
    "zh": ("中文", "简体中文", "chinese", "cn", "中国語"),
    "ja": ("日本語", "japanese", "jp", "日语"),
}
"""The first is each language's own."""


async def start(visit: Visit) -> Answer | None:
    """A deep link's first letter says what it is: an invitation to join, a table's app, or play in chat."""
    kind, rest = visit.argument[:1], visit.argument[1:]
    desk = visit.services.desk
    if visit.in_group or kind not in ("j", "t", "c") or len(rest) < 12:
        text = visit.texts.html(
            "bot.start.group" if visit.in_group else "bot.start.private", name=visit.person.name
        )
        await visit.reply(text, menu(visit.texts, visit.services.links, in_group=visit.in_group))
        return None
    if kind == "j":
        answer = (await desk.accept_invitation(rest, visit.person)).accepted()
        await people.set_table(desk.parlour.redis, visit.person.id, str(answer.details["table"]))
        return answer
    if kind == "c":
        return await tables.play_in_chat(visit, rest)
    (await desk.submit(rest, visit.request(commands.Attend(in_app=False)), visit.once)).accepted()
    visit.argument = rest
    return await tables.open_app(visit)


async def help_(visit: Visit) -> None:
    await visit.reply(
        visit.texts.html("bot.help"), menu(visit.texts, visit.services.links, in_group=visit.in_group)
    )


async def rules(visit: Visit) -> None:
    drawing = rulebook.draw(visit.room.settings, visit.texts, visit.services.links)
    await visit.reply(drawing.html, drawing.keyboard)


async def language(visit: Visit) -> Answer | None:
    """In a group it is the room's language that changes, and in private the person's."""
    chosen = _language_named(visit.argument)
    if chosen is None:
        choices = [command_button(_LANGUAGE_NAMES[code][0], f"language {code}") for code in LANGUAGES]
        await visit.reply(visit.texts.html("bot.language.choose"), [choices])
        return None
    if visit.in_group and await visit.is_admin() is False:
        raise Refusal("admin_only")

    async def change(transaction: Transaction) -> Answer:
        (await load_room(transaction)).settings.language = chosen
        return done()

    parlour = visit.services.parlour
    (await parlour.store.transact(visit.room.id, change, visit.once)).accepted()
    if not visit.in_group:
        await people.choose_language(parlour.redis, visit.person.id, chosen)
    await visit.reply(Texts(chosen).html("bot.language.changed"))
    return None


def menu(texts: Texts, links: Links, *, in_group: bool) -> Keyboard:
    dice = command_button(texts("bot.button.chinchiro"), "chinchiro")
    language = command_button(texts("bot.button.language"), "language")
    if in_group:
        settings = command_button(texts("bot.button.settings"), "settings")
        mahjong = command_button(texts("bot.button.mahjong"), "mahjong")
        wallet = command_button(texts("bot.button.wallet"), "wallet")
        return [
            [dice, mahjong],
            [wallet, command_button(texts("bot.button.daily"), "daily")],
            [language, settings],
        ]
    app = [Button(texts("bot.button.open_app"), app=links.app())] if links.public_url else []
    learn = [Button(texts("bot.button.learn"), app=links.lesson())] if links.public_url else []
    return [
        [dice],
        [command_button(texts("bot.button.mahjong_quick"), "mahjong quick")],
        [command_button(texts("bot.button.mahjong_friends"), "mahjong")],
        learn,
        [Button(texts("bot.button.add_to_group"), url=links.add_to_group())],
        [*app, language],
    ]


def _language_named(text: str) -> Language | None:
    word = typed.plain(text).replace("_", "-").partition("-")[0]
    return next(
        (code for code, names in _LANGUAGE_NAMES.items() if word in (code, *map(str.lower, names))), None
    )
