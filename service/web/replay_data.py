"""The heavy parts of the replay routes. They take and give plain bytes, as they run in the second process."""

import io
import zipfile
from collections.abc import Sequence
from typing import Any

import msgspec

from replays import frames
from replays.games import replays_of
from replays.reading import read
from service.records import seat_names


def viewer_data(record: bytes, extras: dict[str, Any]) -> bytes:
    parsed = read(record)
    review = replays_of(parsed.game).review
    reviewed = {"review": review(parsed)} if review else {}
    replay = frames.replay(parsed)
    shown = {"players": seat_names.people(replay.players)}
    return msgspec.json.encode({**msgspec.structs.asdict(replay), **shown, **reviewed, **extras})


def bundle(files: Sequence[tuple[str, bytes]]) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, data in files:
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()
