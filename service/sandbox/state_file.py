"""Keeps the sandbox's state in one JSON file."""

from pathlib import Path

import msgspec

from service.sandbox.model import State

# Saving lags a moment behind, so a crash can forget ids that the bot has seen. Each start jumps past them.
ID_GAP = 10_000


def load(path: Path) -> State:
    try:
        state = msgspec.json.decode(path.read_bytes(), type=State)
    except FileNotFoundError:
        state = State()
    except msgspec.DecodeError as error:
        raise ValueError(
            f"{path} is not a sandbox state file ({error}); move it away to start afresh"
        ) from None
    state.feed.last_id += ID_GAP
    for chat in state.chats.values():
        chat.last_id += ID_GAP
    save(path, state)
    return state


def save(path: Path, state: State) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f"{path.name}.new")
    draft.write_bytes(msgspec.json.encode(state))
    draft.replace(path)
