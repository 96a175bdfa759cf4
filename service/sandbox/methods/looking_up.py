"""Methods that only read."""

from service.sandbox import wire
from service.sandbox.errors import bad_request
from service.sandbox.methods.access import known_chat
from service.sandbox.model import BOT_ID, Json
from service.sandbox.params import Params
from service.sandbox.world import World

MAX_DOWNLOAD = 20 * 1024 * 1024
GIFTS = ("unlimited_gifts", "limited_gifts", "unique_gifts", "premium_subscription", "gifts_from_channels")


def get_me(world: World, params: Params) -> Json:
    return wire.BOT | {
        "can_join_groups": True,
        "can_read_all_group_messages": not any(chat.privacy for chat in world.chats.values()),
        "supports_inline_queries": True,
        "has_main_web_app": world.has_main_web_app,
    }


def get_chat(world: World, params: Params) -> Json:
    extras = {
        "accent_color_id": 0,
        "max_reaction_count": 11,
        "accepted_gift_types": dict.fromkeys(GIFTS, False),
    }
    return wire.chat(known_chat(world, params)) | extras


def get_chat_member(world: World, params: Params) -> Json:
    chat, user_id = known_chat(world, params), params.need("user_id", int)
    if user_id == BOT_ID:
        return wire.member(None, chat.bot_status)
    person = world.person_with(user_id)
    if person is None:
        raise bad_request("user not found")
    statuses = {
        "kicked": chat.banned,
        "creator": chat.admins[:1],
        "administrator": chat.admins,
        "member": chat.members,
    }
    return wire.member(
        person, next((status for status, people in statuses.items() if person in people), "left")
    )


def get_file(world: World, params: Params) -> Json:
    attachment = world.attachment(params.text("file_id"))
    if attachment is None:
        raise bad_request("invalid file_id")
    if len(attachment.data) > MAX_DOWNLOAD:
        raise bad_request("file is too big")
    return wire.file(attachment) | {"file_path": f"{attachment.kind}s/{attachment.id}"}
