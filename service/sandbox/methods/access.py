"""Whether the bot may look into a chat, or write there."""

from service.sandbox.errors import bad_request, forbidden
from service.sandbox.model import Chat
from service.sandbox.params import Params
from service.sandbox.world import World


def known_chat(world: World, params: Params) -> Chat:
    chat = world.chats.get(params.need("chat_id", int))
    if chat is None:
        raise bad_request("chat not found")
    if chat.migrated_to:
        raise bad_request("group chat was upgraded to a supergroup chat", migrate_to_chat_id=chat.migrated_to)
    if chat.bot_status == "kicked" and not chat.is_private:
        raise forbidden(f"bot was kicked from the {chat.type} chat")
    if chat.bot_status == "left":
        raise forbidden(f"bot is not a member of the {chat.type} chat")
    return chat


def writable_chat(world: World, params: Params) -> Chat:
    chat = known_chat(world, params)
    if chat.is_private and not chat.members:
        raise forbidden("user is deactivated")
    if chat.bot_status == "kicked":
        raise forbidden("bot was blocked by the user")
    if chat.is_private and not chat.started:
        raise forbidden("bot can't initiate conversation with a user")
    if chat.bot_status == "restricted":
        raise bad_request("not enough rights to send text messages to the chat")
    return chat
