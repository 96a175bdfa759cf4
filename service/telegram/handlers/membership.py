"""Comings and goings: the bot's own, a group's members', and a group's change of id."""

from service.rooms import directory, people
from service.services import Services
from service.telegram.game_chat import Chats
from service.telegram.handlers.about import greet
from service.telegram.incoming import Chat, MembershipChange, Message, User
from service.texts import language_of


async def notice_message(services: Services, message: Message) -> None:
    if message.migrate_to_chat_id:
        await directory.migrate(services.store, message.chat.id, message.migrate_to_chat_id)
    if message.migrate_from_chat_id:
        await directory.migrate(services.store, message.migrate_from_chat_id, message.chat.id)
    if message.left_chat_member:
        await member_left(services, message.chat, message.left_chat_member)


async def bot_moved(services: Services, chats: Chats, change: MembershipChange) -> None:
    store, chat, is_in = services.store, change.chat, change.new_chat_member.is_in_chat
    if chat.type == "private" and (person := await people.find_user(store.redis, chat.id)):
        await people.set_reachable(store.redis, person.id, is_in)
    elif chat.is_group and is_in and not change.old_chat_member.is_in_chat:
        room = await directory.group_room(
            store, chat.id, chat.title, language_of(change.sender.language_code)
        )
        await greet(services, chats, room)


async def member_moved(services: Services, change: MembershipChange) -> None:
    member = change.new_chat_member
    if not member.is_in_chat:
        await member_left(services, change.chat, member.user)
    elif (room := await directory.room_id(services.store, change.chat.id)) and (
        person := await people.find_user(services.store.redis, member.user.id)
    ):
        await services.table_store.notice(room, person.id)


async def member_left(services: Services, chat: Chat, user: User) -> None:
    room = await directory.room_id(services.store, chat.id)
    if room and (person := await people.find_user(services.store.redis, user.id)):
        await services.table_store.dismiss(room, person)
