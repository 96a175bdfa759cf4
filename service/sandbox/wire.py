"""The sandbox's objects as the Bot API writes them."""

import mimetypes

from msgspec import to_builtins

from service.sandbox.model import BOT_ID, BOT_NAME, BOT_USERNAME, Attachment, Chat, Json, Message, Person

BOT: Json = {"id": BOT_ID, "is_bot": True, "first_name": BOT_NAME, "username": BOT_USERNAME}
ANONYMOUS_ADMIN: Json = {
    "id": 1087968824,
    "is_bot": True,
    "first_name": "Group",
    "username": "GroupAnonymousBot",
}

ADMIN_RIGHTS = (
    "can_manage_chat can_delete_messages can_manage_video_chats can_restrict_members can_promote_members "
    "can_change_info can_invite_users can_post_stories can_edit_stories can_delete_stories "
    "can_send_welcome_messages"
)
MEMBER_RIGHTS = (
    "can_send_messages can_send_audios can_send_documents can_send_photos can_send_videos "
    "can_send_video_notes can_send_voice_notes can_send_polls can_send_other_messages "
    "can_add_web_page_previews can_react_to_messages can_edit_tag can_change_info can_invite_users "
    "can_pin_messages can_manage_topics"
)
STATUS_FIELDS: dict[str, Json] = {
    "creator": {"is_anonymous": False},
    "administrator": {"is_anonymous": False, "can_be_edited": False}
    | dict.fromkeys(ADMIN_RIGHTS.split(), True),
    "restricted": {"is_member": True, "until_date": 0} | dict.fromkeys(MEMBER_RIGHTS.split(), False),
    "kicked": {"until_date": 0},
}


def present(fields: Json) -> Json:
    """Telegram leaves out an optional field that is empty or false."""
    return {name: value for name, value in fields.items() if value}


def user(person: Person | None) -> Json:
    if person is None:
        return BOT
    optional = present({"username": person.username, "language_code": person.language})
    return {"id": person.id, "is_bot": False, "first_name": person.name} | optional


def chat(of: Chat) -> Json:
    name = "first_name" if of.is_private else "title"
    return present({"id": of.id, "type": of.type, name: of.title, "is_forum": of.forum})


def member(person: Person | None, status: str) -> Json:
    return {"user": user(person), "status": status} | STATUS_FIELDS.get(status, {})


def file(attachment: Attachment) -> Json:
    return {"file_id": attachment.id, "file_unique_id": attachment.id[:12], "file_size": len(attachment.data)}


def message(of: Message, where: Chat, *, with_reply: bool = True) -> Json:
    content, attachment = of.content, of.document
    replied = where.message(of.reply_to)
    fields = {
        "date": of.date,
        "edit_date": of.edit_date,
        "chat": chat(where),
        "from": ANONYMOUS_ADMIN if of.anonymous else user(of.sender),
        "sender_chat": of.anonymous and chat(where),
        "via_bot": of.via_bot and BOT,
        "message_thread_id": of.topic or _reply_thread(of, where),
        "is_topic_message": of.topic is not None,
        "receiver_user": of.only_for and user(of.only_for),
        "ephemeral_message_id": of.only_for and of.id,
        "caption" if attachment else "text": content.text,
        "caption_entities" if attachment else "entities": to_builtins(content.entities),
        "link_preview_options": content.preview,
        "reply_markup": content.keyboard and {"inline_keyboard": to_builtins(content.keyboard)},
    }
    if with_reply:
        fields["reply_to_message"] = (
            message(replied, where, with_reply=False) if replied else _topic(of, where)
        )
    if attachment and attachment.kind == "photo":
        fields["photo"] = [file(attachment) | {"width": 1200, "height": 630}]
    elif attachment:
        mime_type = mimetypes.guess_type(attachment.name)[0] or "application/octet-stream"
        fields["document"] = file(attachment) | {"file_name": attachment.name, "mime_type": mime_type}
    return {"message_id": 0 if of.only_for else of.id} | present(fields)


def _reply_thread(of: Message, where: Chat) -> int | None:
    """A reply in a supergroup has a thread id too, though it is in no topic and can't be sent to."""
    return of.reply_to if where.type == "supergroup" else None


def _topic(of: Message, where: Chat) -> Json | None:
    """A message in a topic that replies to nothing arrives as a reply to the topic's creation."""
    for name, topic in where.topics.items():
        if topic == of.topic:
            created = {"name": name, "icon_color": 0x6FB9F0}
            return {"message_id": topic, "date": of.date, "chat": chat(where), "forum_topic_created": created}
    return None
