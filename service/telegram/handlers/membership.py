"""Handles the bot or a member joining or leaving a chat, and a group's change of id."""

from service.botapi.updates import Chat, ChatMemberChange, Message, User
from service.records.links import Links
from service.rooms import directory, people
from service.store.store import Store
from service.tables.table_store import TableStore
from service.telegram.game_chat import Chats
from service.telegram.handlers.about import greet
from service.texts import language_of


async def notice_message(table_store: TableStore, message: Message) -> None:
    if message.migrate_to_chat_id:
        await directory.migrate(table_store.store, message.chat.id, message.migrate_to_chat_id)
    if message.migrate_from_chat_id:
        await directory.migrate(table_store.store, message.migrate_from_chat_id, message.chat.id)
    if message.left_chat_member:
        await member_left(table_store, message.chat, message.left_chat_member)


async def bot_moved(store: Store, links: Links, chats: Chats, change: ChatMemberChange) -> None:
    chat, is_in = change.chat, change.new_chat_member.is_in_chat
    if chat.type == "private" and (person := await people.find_user(store.redis, chat.id)):
        await people.set_reachable(store.redis, person.id, is_in)
    elif chat.is_group and is_in and not change.old_chat_member.is_in_chat:
        room = await directory.group_room(
            store, chat.id, chat.title, language_of(change.sender.language_code)
        )
        await greet(store, links, chats, room)


async def member_moved(table_store: TableStore, change: ChatMemberChange) -> None:
    member = change.new_chat_member
    if not member.is_in_chat:
        await member_left(table_store, change.chat, member.user)
    elif (room := await directory.room_id(table_store.store, change.chat.id)) and (
        person := await people.find_user(table_store.store.redis, member.user.id)
    ):
        await table_store.notice(room, person.id)


async def member_left(table_store: TableStore, chat: Chat, user: User) -> None:
    room = await directory.room_id(table_store.store, chat.id)
    if room and (person := await people.find_user(table_store.store.redis, user.id)):
        await table_store.dismiss(room, person)
