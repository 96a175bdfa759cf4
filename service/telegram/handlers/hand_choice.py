"""Which finished hand a command means."""

from service.botapi.updates import Message
from service.history import pages
from service.records import archive, pasted
from service.telegram.context import Context


async def hand_meant(context: Context) -> archive.Found | None:
    """The one in the argument, or in the message replied to, or else the person's latest."""
    quoted, redis = context.message.reply_to_message, context.store.redis
    if context.argument:
        # Under a tap, the message is the bot's, and its links aren't the person's words.
        typed = context.argument if context.toast else _with_hidden_links(context.message, context.argument)
        return await context.checker.resolve(typed)
    # In a topic every message counts as a reply to the topic's first, which has no text.
    if quoted and (text := _with_hidden_links(quoted, quoted.text or quoted.caption)):
        # Likewise a comment under a channel's post, which needn't be about a hand.
        is_post = quoted.sender_chat and quoted.sender_chat.type == "channel"
        if pasted.links_in(text) or not is_post:
            return await context.checker.resolve(text)
    latest = await pages.recent(redis, context.person.id, 1, context.room.id if context.in_group else None)
    hand_info = await archive.sealed(redis, latest[0].hand) if latest else None
    return archive.Found(hand_info, named=True) if hand_info else None


def _with_hidden_links(message: Message, text: str) -> str:
    """The text, after the addresses behind its words, which come first as they are where a tap leads."""
    return " ".join([*message.hidden_links, text]).strip()
