"""What the chat page can ask for on a person's behalf."""

import asyncio

from msgspec import Struct
from msgspec.structs import asdict

from engine.refusal import Refusal
from service.sandbox.errors import Impossible
from service.sandbox.mishaps import Mishaps
from service.sandbox.model import Chat, Json, Message, Person
from service.sandbox.queries import ANSWER_WITHIN
from service.talk import audio

MAX_VOICE_SECONDS = 60


class Action(Struct, tag_field="do", kw_only=True):
    person: int
    chat: int
    topic: int | None = None


class Say(Action, tag="say"):
    text: str
    message: int | None = None  # The one that it replies to.


class Edit(Action, tag="edit"):
    text: str
    message: int


class Forward(Action, tag="forward"):
    source: int
    message: int


class Delete(Action, tag="delete"):
    message: int


class Attach(Action, tag="attach"):
    name: str
    data: bytes
    caption: str


class Speak(Action, tag="speak"):
    sound: bytes  # As the browser recorded it, or a file of any usual format.


class SetPhoto(Action, tag="photo"):
    jpeg: bytes | None


class Press(Action, tag="tap"):
    message: int
    data: str


class Inline(Action, tag="inline"):
    query: str


class Choose(Action, tag="choose"):
    query: str
    result: str


class Share(Action, tag="share"):
    prepared: str


class Open(Action, tag="launch"):
    url: str
    theme: dict[str, str]
    platform: str


class Invite(Action, tag="invite"):
    name: str
    language: str


AnyAction = (
    Say
    | Edit
    | Forward
    | Delete
    | Attach
    | Speak
    | SetPhoto
    | Press
    | Inline
    | Choose
    | Share
    | Open
    | Invite
)


async def perform(world: Mishaps, action: AnyAction) -> Json:
    person, chat, topic = world.person_with(action.person), world.chats.get(action.chat), action.topic
    if person is None or chat is None or person not in chat.members:
        raise Impossible("There is no such person in this chat")
    match action:
        case Say():
            replied = _seen(person, chat, action.message) if action.message else None
            world.say(person, chat, action.text, topic=topic, reply_to=replied)
        case Edit():
            world.edit(_seen(person, chat, action.message), action.text)
        case Forward():
            message = _seen(person, world.chats.get(action.source), action.message)
            world.forward(person, chat, message, topic=topic)
        case Delete():
            world.delete(_seen(person, chat, action.message))
        case Attach():
            world.send_file(person, chat, action.name, action.data, caption=action.caption, topic=topic)
        case Speak():
            ogg, seconds = await asyncio.to_thread(_voice_note, action.sound)
            world.send_voice(person, chat, ogg, seconds, topic=topic)
        case SetPhoto():
            world.set_photo(person, action.jpeg)
        case Press():
            message = _seen(person, chat, action.message)
            toast = await world.tap(person, message, data=action.data, timeout=ANSWER_WITHIN)
            return {"text": str(toast), "alert": toast.alert, "url": toast.url}
        case Inline():
            answer = await world.inline(person, chat, action.query)
            world.inline_shown[person, action.query] = answer
            results = [{"id": r.id, "title": r.title, "description": r.description} for r in answer.results]
            return {"results": results, "button": answer.button}
        case Choose():
            shown = world.inline_shown.get((person, action.query))
            ids = [result.id for result in shown.results] if shown else []
            if shown is None or action.result not in ids:
                raise Impossible("This result is no longer on offer")
            world.choose(person, chat, shown, ids.index(action.result), topic=topic)
        case Share():
            world.share(person, chat, action.prepared, topic=topic)
        case Open():
            launch = world.launch(person, chat, action.url, platform=action.platform, theme=action.theme)
            return {"url": launch.url}
        case Invite():
            return asdict(_invite(world, action.name, action.language))
    return {}


def _seen(person: Person, chat: Chat | None, message_id: int) -> Message:
    message = chat.message(message_id) if chat else None
    if message is None or not message.visible_to(person):
        raise Impossible("This message was deleted")
    return message


def _voice_note(sound: bytes) -> tuple[bytes, int]:
    """Ogg Opus and its length in seconds, as Telegram's clients send."""
    try:
        samples = audio.decode(sound, "ogg,mp3,mov,matroska,wav", MAX_VOICE_SECONDS)
    except Refusal:
        raise Impossible("This is no Ogg, MP3, M4A, WebM or WAV sound") from None
    return audio.encode(samples, "ogg", "libopus"), len(samples) // audio.RATE


def _invite(world: Mishaps, name: str, language: str) -> Person:
    """Names are unique here, since the page's address selects a person by name."""
    if any(person.name.casefold() == name.strip().casefold() for person in world.people):
        raise Impossible(f"{name.strip()} is already here")
    person = world.person(name, language)
    for chat in world.chats.values():
        if not chat.is_private and not chat.migrated_to:
            world.join(person, chat)
    return person
