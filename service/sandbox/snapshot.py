"""Everything that one person's messenger shows, as the chat page reads it (see page/types.d.ts)."""

from service.sandbox.methods.profile import commands_for, description_for
from service.sandbox.model import Chat, Json, Message, Person
from service.sandbox.world import World

SHOWN_MESSAGES = 100


def snapshot(world: World, person: Person) -> Json:
    chats = [chat for chat in world.chats.values() if person in chat.members and not chat.migrated_to]
    chats.sort(key=lambda chat: chat.is_private)
    return {
        "origin": world.origin,
        "username": world.username,
        "description": description_for(world.profile, person),
        "people": world.people,
        "photos": {owner: photo.id for owner, photo in world.state.photos.items()},
        "me": person,
        "threads": [
            _thread(world, person, chat, name, topic)
            for chat in chats
            for name, topic in [*chat.topics.items(), ("General" if chat.forum else None, None)]
        ],
    }


def _thread(world: World, person: Person, chat: Chat, topic_name: str | None, topic: int | None) -> Json:
    """A chat, or one topic of it."""
    messages = [message for message in chat.seen_by(person) if message.topic == topic]
    menus = world.profile.menu_buttons
    return {
        "chat": chat.id,
        "topic": topic,
        "title": "Oyako" if chat.is_private else chat.title,
        "topicName": topic_name,
        "private": chat.is_private,
        "admin": person in chat.admins,
        "members": len(chat.members),
        "commands": commands_for(world.profile, person, chat),
        "menu": menus.get(chat.id, menus.get(0)) if chat.is_private else None,
        "messages": [_message(world, chat, message) for message in messages[-SHOWN_MESSAGES:]],
    }


def _message(world: World, chat: Chat, message: Message) -> Json:
    file, replied = message.document, message.reply_to and chat.message(message.reply_to)
    via = world.bot if message.via_bot is True else message.via_bot
    return {
        "id": message.id,
        "sender": message.sender,
        "date": message.date,
        "text": message.text,
        "entities": message.content.entities,
        "keyboard": message.content.keyboard,
        "preview": message.content.preview,
        "ephemeral": message.only_for is not None,
        "via": via.username if via else None,
        "forwardedFrom": message.origin and message.origin.sender.name,
        "edited": bool(message.history) and not message.from_bot,
        "reply": {"sender": replied.sender, "text": replied.text[:100]} if replied else None,
        "file": file
        and {"id": file.id, "kind": file.kind, "name": file.name, "size": len(file.data), "url": file.url},
    }
