"""The sandbox's recent past as text, for the message of a test that fails."""

from service.sandbox.world import World

RECENT = 12


def transcript(world: World) -> str:
    lines = []
    for chat in world.chats.values():
        if chat.log:
            lines.append(repr(chat))
            lines += [f"  {message!r}" for message in chat.log[-RECENT:]]
    sections: dict[str, list[object]] = {
        "Toasts": [tap.toast for tap in world.taps.values()],
        "Calls": [call for call in world.calls if call.method != "getUpdates"],
        "Failed calls": [call for call in world.calls if call.failed],
    }
    lines += [f"{title}: {items[-RECENT:]}" for title, items in sections.items() if items]
    lines.append(f"Updates not confirmed by the bot: {len(world.updates.feed.pending)}")
    return "\n".join(lines)
