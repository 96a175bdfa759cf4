"""`/voice`, and voice notes in a private chat: recording, hearing and deleting what a table hears."""

import re
from functools import partial

from engine.refusal import Refusal
from service import ids
from service.botapi.errors import CallFailed
from service.botapi.updates import Voice
from service.history.memberships import Membership, membership_of, memberships_of
from service.rooms import presence
from service.rooms.naming import room_name
from service.rooms.room import Room, room_address
from service.store.transaction import Transaction
from service.tables import admission
from service.tables.messages import File
from service.talk import audio, channel, recording, voices
from service.talk.lines import calls_of, phrases_of
from service.talk.recording import Slot
from service.telegram.buttons import command_button
from service.telegram.context import Context
from service.telegram.drawing import voices as drawing
from service.texts import Html, lines

_BUTTON = re.compile(r"([a-z]+):(\w+):([01]):(\w*):([0-9]{1,12})", re.ASCII)


async def voice(context: Context) -> None:
    if context.in_group:
        await _lead_to_private_chat(context)
    elif context.message.voice and context.toast is None:
        await _take_note(context, context.message.voice)
    elif tapped := _BUTTON.fullmatch(context.argument):
        verb, room, is_default, line, draft = tapped.groups()
        await _follow_button(context, verb, Slot(room, is_default == "1", line), int(draft))
    else:
        await _begin(context)


async def voice_for(context: Context, room: str) -> None:
    await _follow_button(context, "calls", Slot(room), 0)


async def _lead_to_private_chat(context: Context) -> None:
    """A group's voice notes are its members' own talk, so the bot takes none there."""
    if context.toast is None:
        record = command_button(context.texts("bot.voice.button.record"), "voice")
        await context.reply(context.texts.html("bot.voice.in_group"), [[record]])
        return
    await context.enrol()
    context.toast.url = context.links.voices(context.room.id)


async def _begin(context: Context, draft: int = 0) -> None:
    """Somebody who is in one group, or in none, isn't asked which room they mean."""
    memberships = await _rooms(context)
    groups = [each for each in memberships if each.room.chat]
    if len(likely := groups or memberships) == 1:
        await _follow_button(context, "calls", Slot(likely[0].room.id), draft)
    else:
        await _show_rooms(context, draft)


async def _rooms(context: Context) -> list[Membership]:
    store, person = context.store, context.person
    own = await store.read(person.room, partial(membership_of, person))
    others = [
        membership
        for room, membership in (await memberships_of(store, person)).items()
        if room != person.room and await store.read(room, partial(presence.is_member, person=person.id))
    ]
    return [*others, own]


async def _show_rooms(context: Context, draft: int) -> None:
    await recording.expect(context.store.redis, context.person.id, None)
    await context.reply(*drawing.rooms(context.texts, await _rooms(context), draft), in_place=True)


async def _take_note(context: Context, note: Voice) -> None:
    redis, person, message = context.store.redis, context.person, context.message
    if message.is_anothers:
        raise Refusal("voice_not_yours")  # Its speaker could never have it erased.
    if note.duration > audio.MAX_RECORDED_SECONDS or note.file_size > audio.MAX_RECORDED_BYTES:
        raise Refusal("voice_too_long", most=audio.MAX_SECONDS)
    try:
        data = await context.client.download(note.file_id, audio.MAX_RECORDED_BYTES)
    except CallFailed:
        raise Refusal("download_failed") from None
    mp3 = await context.offload.run(audio.clip_of, data)
    await recording.keep_draft(redis, person.id, message.message_id, mp3)
    if slot := await recording.expected(redis, person.id):
        await _follow_button(context, "keep", slot, message.message_id)
    else:
        await _begin(context, message.message_id)


async def _follow_button(context: Context, verb: str, slot: Slot, draft: int) -> None:
    if verb == "rooms":
        await _show_rooms(context, draft)
        return
    redis, person = context.store.redis, context.person.id
    await recording.expect(redis, person, None)
    voice_set = await _VoiceSet.open(context, slot)
    match verb:
        case "keep":
            await voice_set.keep(await recording.draft(redis, person, draft))
        case "copy":
            await voice_set.copy_own_notes()
        case "line":
            await voice_set.ask_for_note()
        case "listen":
            await voice_set.play()
        case "delete":
            await voice_set.delete()
        case _:
            await voice_set.show(verb, draft)


def _room_if_theirs(transaction: Transaction, person: str) -> Room | None:
    room = transaction.find(room_address(transaction.room), Room)
    if room is None or room.owner == person:
        return room
    return (
        room if presence.is_member(transaction, person) or admission.is_guest(transaction, person) else None
    )


class _VoiceSet:
    """One of a room's sets, as somebody who may change it has it open."""

    def __init__(self, context: Context, slot: Slot, room_name: str) -> None:
        self._context, self._slot, self._room_name = context, slot, room_name
        self._redis, self._person, self._texts = context.store.redis, context.person.id, context.texts
        self._owner = voices.DEFAULT if slot.is_default else self._person
        self._calls, self._phrases = (of(context.table_store.flows) for of in (calls_of, phrases_of))

    @classmethod
    async def open(cls, context: Context, slot: Slot) -> "_VoiceSet":
        look = partial(_room_if_theirs, person=context.person.id)
        if not (ids.is_id(slot.room) and (room := await context.store.read(slot.room, look))):
            raise Refusal("no_room")
        context.room = room
        if slot.is_default:
            await context.require_admin()
        return cls(context, slot, room_name(room, context.person.id, context.texts))

    async def show(self, page: str, draft: int = 0, news: Html | None = None) -> None:
        pages = await self._pages(draft)
        if page == "phrases":
            text, keyboard = pages.phrases(self._phrases)
        else:
            is_admin = self._slot.is_default or await self._context.is_admin()
            text, keyboard = pages.calls(self._calls, is_admin=bool(is_admin))
        await self._context.reply(lines(news, text, separator="\n\n"), keyboard, in_place=True)

    async def ask_for_note(self) -> None:
        back_to = self._page_of_line()
        await recording.expect(self._redis, self._person, self._slot)
        await self._context.reply(*(await self._pages()).line(back_to), in_place=True)

    async def keep(self, mp3: bytes) -> None:
        page = self._page_of_line()
        await self._save(self._slot.line, voices.Note(self._person, mp3))
        await self._changed(page, self._texts.html("bot.voice.saved", line=self._said()))

    async def delete(self) -> None:
        page = self._page_of_line()
        await voices.delete(self._redis, self._slot.room, self._owner, self._slot.line)
        await self._changed(page, self._texts.html("bot.voice.deleted", line=self._said()))

    async def copy_own_notes(self) -> None:
        """It replaces none of the notes that the set has."""
        recorded = await voices.recorded(self._redis, self._slot.room, self._owner)
        own = await voices.notes(self._redis, self._slot.room, self._person)
        if not (missing := own.keys() - recorded):
            raise Refusal("voice_nothing_to_copy")
        for line in missing:
            await self._save(line, own[line])
        await self._changed("calls", self._texts.html("bot.voice.copied"))

    async def play(self) -> None:
        note = (await voices.notes(self._redis, self._slot.room, self._owner)).get(self._slot.line)
        if note is None:
            raise Refusal("voice_missing")
        await recording.expect(self._redis, self._person, self._slot)
        await self._context.reply(lines(self._said()), file=File("voice.mp3", note.mp3, is_voice=True))

    async def _save(self, line: str, note: voices.Note) -> None:
        await voices.save(self._redis, self._slot.room, self._owner, line, note)

    async def _changed(self, page: str, news: Html) -> None:
        await channel.publish(self._context.store, channel.VoicesChanged(self._slot.room, self._owner))
        await self.show(page, news=news)

    async def _pages(self, draft: int = 0) -> drawing.Pages:
        recorded = await voices.recorded(self._redis, self._slot.room, self._owner)
        return drawing.Pages(self._texts, self._slot, self._room_name, recorded, draft)

    def _said(self) -> str:
        return self._texts(f"talk.line.{self._slot.line}")

    def _page_of_line(self) -> str:
        if self._slot.line not in (*self._calls, *self._phrases):
            raise Refusal("stale")
        return "calls" if self._slot.line in self._calls else "phrases"
