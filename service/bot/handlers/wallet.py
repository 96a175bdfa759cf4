"""A person's chips and past hands, a page at a time.

A page's buttons name its owner, so that in a group nobody else can turn it, and count from the oldest entry,
so that new hands don't shift it.
"""

from functools import partial

from replays.texts import signed
from service import archive, history
from service.bot.buttons import command_button
from service.bot.drawing.parts import paragraphs
from service.bot.visit import Visit
from service.history import Cursor, Filter
from service.league import reward_name, rewards
from service.outbox import Button, Keyboard
from service.rooms import names, wallets, zones
from service.rooms.naming import room_name
from service.rooms.room import Room, find_member, load_room
from service.store.answer import Answer, done
from service.store.transaction import Transaction
from service.texts import Html, Texts, lines

_SHOWN = 8
_OTHER_WALLETS = 6
_LABEL_CHARACTERS = 24


async def wallet(visit: Visit) -> None:
    """A button's words are the owner, the room, and how many entries from the oldest the page ends."""
    owner, room, end = _words(visit)
    rooms = await _own_rooms(visit)
    if room != visit.room.id and room in rooms:
        visit.room, visit.heading = rooms[room], None

    async def look(transaction: Transaction) -> Answer:
        member = await wallets.enrol(transaction, visit.person)
        ready = wallets.daily_ready(await load_room(transaction), member, transaction.now)
        return done(name=member.name, balance=member.balance, held=member.held, daily=int(ready))

    parlour, texts, is_turning = visit.services.parlour, visit.texts, owner == visit.person.id
    figures = (await parlour.store.transact(visit.room.id, look)).accepted().details
    if visit.toast and visit.in_group and not is_turning:
        visit.pop_up(_heading(visit, visit.own_texts, figures))
        return
    length = await wallets.length(parlour.redis, visit.room.id, visit.person.id)
    stop = min(_number(end) or length, length)
    start = max(0, stop - _SHOWN)
    entries = await wallets.entries(parlour.redis, visit.room.id, visit.person.id, start, stop - 1)
    rows = [await _entry(visit, entry) for entry in reversed(entries)]
    place = texts.html("bot.wallet.page", first=length - stop + 1, last=length - start, total=length)

    turning = [
        *([_turn(visit, texts("bot.button.newer"), visit.room, stop + _SHOWN)] if stop < length else []),
        *([_turn(visit, texts("bot.button.older"), visit.room, start)] if start else []),
    ]
    daily = [command_button(texts("bot.button.daily"), f"daily {visit.room.id}")] if figures["daily"] else []
    others = [other for other in rooms.values() if other.id != visit.room.id][:_OTHER_WALLETS]
    keyboard = [turning, daily, *([_turn(visit, f"👛 {_label(visit, other)}", other, 0)] for other in others)]
    text = paragraphs(_heading(visit, texts, figures), lines(*rows), place if turning else None)
    await visit.reply(text, [row for row in keyboard if row], in_place=is_turning)


async def daily(visit: Visit) -> Answer:
    """The button under a wallet names its room."""
    if room := _words(visit)[0]:
        visit.room = (await _own_rooms(visit)).get(room, visit.room)
    claim = partial(wallets.claim_daily, person=visit.person)
    return await visit.services.parlour.store.transact(visit.room.id, claim, visit.once)


async def history_(visit: Visit) -> None:
    """A group is shown only the hands that were played in it. A button's words are the owner and a cursor."""
    parlour, person, texts = visit.services.parlour, visit.person, visit.texts
    owner, unread, matches = _words(visit)
    if owner and owner != person.id:
        visit.pop_up(visit.own_texts("bot.history.not_yours"))
        return
    cursor = Cursor(_number(unread), _number(matches)) if _number(unread) else None
    wanted = Filter(visit.room.id if visit.in_group else None)
    page = await history.page(parlour.redis, person.id, wanted, _SHOWN, cursor)
    places = {} if visit.in_group else await history.places_of(parlour, person)
    rows, room = [], None
    for hand in page.hands:
        if hand.room != room and (room := hand.room) in places:
            rows.append(texts.html("bot.wallet.room", room=places[hand.room].label))
        rows.append(await _row(visit, hand.at, hand.net, texts.html(f"game.{hand.game}"), hand.hand))

    turning = [command_button(texts("bot.button.newest"), f"history {person.id}")] if cursor else []
    if older := page.next:
        turning.append(
            command_button(texts("bot.button.older"), f"history {person.id} {older.unread} {older.matches}")
        )
    keyboard: Keyboard = [turning] if turning else []
    member = await parlour.store.read(visit.room.id, partial(find_member, person=person.id))
    key = "bot.history.earlier" if cursor else "bot.history" if rows or older else "bot.history.empty"
    title = texts.html(key, name=(member or person).name)
    where = texts.html("bot.wallet.room", room=visit.room.title) if visit.in_group and rows else None
    await visit.reply(lines(title, where, *rows), keyboard, in_place=bool(owner))


def _words(visit: Visit) -> list[str]:
    """A button's three, of which any may be empty."""
    return [*(visit.argument.split() if visit.toast else ()), "", "", ""][:3]


def _number(word: str) -> int:
    return int(word) if word.isdecimal() else 0


async def _own_rooms(visit: Visit) -> dict[str, Room]:
    """Those whose wallets can be seen from here: in a private chat, all that the person hasn't left."""

    async def still_in(transaction: Transaction) -> Room | None:
        member = await find_member(transaction, visit.person.id)
        return await load_room(transaction) if member and not member.absent else None

    if visit.in_group:
        return {}
    parlour = visit.services.parlour
    listed = await history.rooms_of(parlour.redis, visit.person.id)
    listed.sort(key=lambda room: room != visit.person.room)
    rooms = [await parlour.store.read(room, still_in, fresh=False) for room in listed]
    return {room.id: room for room in rooms if room}


def _heading(visit: Visit, texts: Texts, figures: dict[str, int | str]) -> Html:
    """A guest's reply already has their friend's room above it."""
    room = texts.html("bot.wallet.room", room=room_name(visit.room, visit.person.id, texts))
    return lines(texts.html("bot.wallet", **figures), None if visit.heading else room)


def _label(visit: Visit, room: Room) -> str:
    return names.shortened(room_name(room, visit.person.id, visit.texts), _LABEL_CHARACTERS)


def _turn(visit: Visit, label: str, room: Room, end: int) -> Button:
    return command_button(label, f"wallet {visit.person.id} {room.id} {end}")


async def _entry(visit: Visit, entry: wallets.Entry) -> Html:
    if entry.kind in rewards.KINDS:
        what = lines(reward_name(entry.kind, entry.source, visit.texts))
    else:
        what = visit.texts.html(f"bot.entry.{entry.kind}")
    return await _row(visit, entry.at, entry.chips, what, entry.source if entry.kind == "hand" else None)


async def _row(visit: Visit, at: int, chips: int, what: Html, hand: str | None) -> Html:
    dossier = await archive.sealed(visit.services.parlour.redis, hand) if hand else None
    if dossier and (url := visit.services.links.replay(dossier.link())):
        what = visit.texts.html("bot.link", url=url, label=what)
    elif dossier:
        what = visit.texts.html("bot.link.typed", link=dossier.link(), label=what)
    when = zones.local(at, visit.room.settings.zone)
    return visit.texts.html("bot.entry", when=f"{when:%m-%d %H:%M}", chips=signed(chips), what=what)
