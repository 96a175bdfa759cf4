"""What a room is called. Each has its own wallets, so a player must be told which is meant."""

from service.rooms.room import Room
from service.texts import Texts


def room_name(room: Room, reader: str | None, texts: Texts) -> str:
    if room.owner is None:
        return room.title
    if room.owner == reader:
        return texts("web.own_room")
    return texts("history.room.of", name=room.title or texts("top.erased"))
