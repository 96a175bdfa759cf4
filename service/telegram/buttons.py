"""What a button's 64 bytes of callback data mean. A client can send any data, so none of it is trusted."""

from collections.abc import Mapping
from typing import NamedTuple

import msgspec

from service.botapi.keyboard import Button
from service.tables.commands import Command


class Pressed(NamedTuple):
    table: str
    hand: str | None
    prompt: int | None
    command: Command


def table_button(label: str, table: str, command: Command, hand: str = "", prompt: int | str = "") -> Button:
    values = msgspec.json.encode(msgspec.structs.astuple(command)).decode()[1:-1]
    return Button(label, f"t:{table}:{hand}:{prompt}:{command.__struct_config__.tag}:{values}")


def command_button(label: str, typed: str) -> Button:
    """Does what typing `/<typed>` does."""
    return Button(label, f"/{typed}")


def only_for(person: str, button: Button) -> Button:
    return Button(button.label, f"p:{person}:{button.data}")


def owned(data: str) -> tuple[str | None, str]:
    """The only person who may tap it, if there is one, and the rest of the data."""
    if not data.startswith("p:"):
        return None, data
    person, _, rest = data.removeprefix("p:").partition(":")
    return person, rest


def pressed(data: str, commands: Mapping[str, type[Command]]) -> Pressed | None:
    try:
        marker, table, hand, prompt, tag, values = data.split(":", 5)
        kind = commands[tag]
        fields = dict(zip(kind.__struct_fields__, msgspec.json.decode(f"[{values}]"), strict=True))
        command = msgspec.convert(fields, kind)
        return (
            Pressed(table, hand or None, int(prompt) if prompt else None, command) if marker == "t" else None
        )
    except (ValueError, KeyError, msgspec.MsgspecError):
        return None
