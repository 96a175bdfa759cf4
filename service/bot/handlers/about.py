"""First contact, help, rules, language and privacy."""

from service import entry, ids
from service.bot import typed
from service.bot.buttons import command_button
from service.bot.drawing import rules as rulebook
from service.bot.drawing.parts import paragraphs
from service.bot.handlers import settings, tables
from service.bot.handlers.whereabouts import matches_of
from service.bot.visit import Visit
from service.links import Links
from service.outbox import Button, Keyboard, Say, enqueue
from service.rooms import people
from service.rooms.room import Room, load_room
from service.services import Services
from service.store.answer import Answer, Once, done
from service.store.transaction import Transaction
from service.tables import commands, review
from service.texts import LANGUAGES, Language, Texts, lines

_LANGUAGE_NAMES: dict[Language, tuple[str, ...]] = {
    "en": ("English", "英语", "英語"),
    "zh": ("中文", "简体中文", "chinese", "cn", "中国語"),
    "ja": ("日本語", "japanese", "jp", "日语"),
}
"""The first is each language's own."""
_GREETING_SECONDS = 10


async def start(visit: Visit) -> Answer | None:
    """A deep link's first letter says what it is: an invitation, a table's app, play in chat, or settings."""
    kind, rest = visit.argument[:1], visit.argument[1:]
    desk = visit.services.desk
    if visit.in_group or kind not in ("j", "t", "c", "s") or len(rest) < ids.ID_LENGTH:
        return await _plain_start(visit)
    if kind == "j":
        answer = (await desk.accept_invitation(rest, visit.person)).accepted()
        await people.set_table(desk.parlour.redis, visit.person.id, str(answer.details["table"]))
        return answer
    if kind == "c":
        return await tables.play_in_chat(visit, rest)
    if kind == "s":
        visit.argument = f"{rest[: ids.ID_LENGTH]} {rest[ids.ID_LENGTH :].replace('-', '.')}"
        return await settings.of_group(visit)
    visit.argument = rest
    (await entry.enter(visit.services, rest, visit.person)).accepted()
    await desk.submit(rest, visit.request(commands.Attend(in_app=False)), visit.once)
    return await tables.open_app(visit)


async def greet(services: Services, room: Room) -> None:
    """Once, though adding the bot by a link is reported both as a new member and as a `/start`."""

    async def say(transaction: Transaction) -> Answer:
        assert room.chat
        texts = Texts(room.settings.language)
        keyboard = menu(texts, services.links, in_group=True)
        enqueue(
            transaction,
            Say(f"hello:{room.chat}", room.chat, str(texts.html("bot.start.group")), keyboard=keyboard),
        )
        return done()

    await services.parlour.store.transact(room.id, say, Once("hello", _GREETING_SECONDS))


async def _plain_start(visit: Visit) -> Answer | None:
    """Somebody who sits at a mahjong table gets their tiles, and in mid-match nothing else."""
    if visit.in_group and visit.argument == "play":
        await greet(visit.services, visit.room)
        return None
    seats = [] if visit.in_group else await matches_of(visit)
    for table in seats:
        await visit.services.desk.submit(table.id, visit.request(commands.Attend(in_app=False)))
        await people.set_table(visit.services.parlour.redis, visit.person.id, table.id)
    if any(table.status == "playing" for table in seats):
        return None
    text = visit.texts.html(
        "bot.start.group" if visit.in_group else "bot.start.private", name=visit.person.name
    )
    await visit.reply(text, menu(visit.texts, visit.services.links, in_group=visit.in_group))
    return None


async def chat_id(visit: Visit) -> None:
    """For an operator who wants this chat to be told of trouble."""
    await visit.reply(visit.texts.html("bot.code", text=str(visit.message.chat.id)))


async def help_(visit: Visit) -> None:
    await visit.reply(
        visit.texts.html("bot.help"), menu(visit.texts, visit.services.links, in_group=visit.in_group)
    )


async def rules(visit: Visit) -> None:
    """With a word on any table that still plays by earlier ones."""
    parlour, texts = visit.services.parlour, visit.texts
    drawing = rulebook.draw(visit.room.settings, texts, visit.services.links)
    lags = await parlour.store.read(
        visit.room.id, lambda transaction: review.lags(parlour, transaction, "reset")
    )
    notes = lines(*(texts(f"bot.saved.{lag}") for lag in lags))
    await visit.reply(paragraphs(drawing.html, notes), drawing.keyboard)


async def language(visit: Visit) -> Answer | None:
    """In a group it is the room's language that changes, and in private the person's."""
    chosen = _language_named(visit.argument)
    if chosen is None:
        choices = [command_button(_LANGUAGE_NAMES[code][0], f"language {code}") for code in LANGUAGES]
        await visit.reply(visit.texts.html("bot.language.choose"), [choices])
        return None
    await visit.require_admin()

    async def change(transaction: Transaction) -> Answer:
        (await load_room(transaction)).settings.language = chosen
        await review.review(visit.services.parlour, transaction)
        return done()

    parlour = visit.services.parlour
    if not visit.in_group:
        await people.choose_language(parlour.redis, visit.person.id, chosen)
    (await parlour.store.transact(visit.room.id, change, visit.once)).accepted()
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
