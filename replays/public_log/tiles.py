"""C2SP tlog-tiles: tiles of 256 hashes, bundles of 256 entries, and any node's hash from the tiles."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple, Self

from replays.public_log.merkle import HASH_BYTES, Span, full_subtrees, leaf_hash, node_hash, root_of

HEIGHT = 8
WIDTH = 1 << HEIGHT

_PATH = re.compile(r"tile/(entries|0|[1-9][0-9]?)/((?:x[0-9]{3}/){0,6}[0-9]{3})(?:\.p/([1-9][0-9]{0,2}))?")


class Tile(NamedTuple):
    level: int
    number: int
    width: int

    @classmethod
    def in_tree(cls, level: int, number: int, size: int) -> Self:
        """With the width that it has in a tree of `size` entries."""
        return cls(level, number, max(0, min(WIDTH, (size >> HEIGHT * level) - number * WIDTH)))

    @property
    def path(self) -> str:
        return f"tile/{self.level}/{self._name}"

    @property
    def bundle_path(self) -> str:
        """Where the entries of a tile of level 0 are."""
        return f"tile/entries/{self._name}"

    @property
    def _name(self) -> str:
        *folders, last = (group.zfill(3) for group in f"{self.number:,}".split(","))
        partial = f".p/{self.width}" if self.width < WIDTH else ""
        return "".join(f"x{folder}/" for folder in folders) + last + partial


def tile_at(path: str) -> Tile | None:
    """The tile whose `path` or `bundle_path` this is. Each has one spelling."""
    if (match := _PATH.fullmatch(path)) is None:
        return None
    level = 0 if match[1] == "entries" else int(match[1])
    tile = Tile(level, int(re.sub("[x/]", "", match[2])), int(match[3] or WIDTH))
    return tile if path in (tile.path, tile.bundle_path) else None


def bundle(entries: Iterable[bytes]) -> bytes:
    return b"".join(len(entry).to_bytes(2) + entry for entry in entries)


def unbundle(data: bytes) -> list[bytes]:
    """An entry that is cut short is left out."""
    entries, start = [], 0
    while (end := start + 2 + int.from_bytes(data[start : start + 2])) <= len(data):
        entries.append(data[start + 2 : end])
        start = end
    return entries


def leaf_hashes(entries: Iterable[bytes]) -> bytes:
    return b"".join(map(leaf_hash, entries))


def tile_hash(hashes: bytes) -> bytes:
    """What stands for a full tile in the level above."""
    return _rows(hashes)[HEIGHT][0]


def tiles_for(spans: Iterable[Span], size: int) -> set[Tile]:
    return {_place(subtree, size)[0] for span in spans for subtree in full_subtrees(span)}


def hash_of(span: Span, size: int, tiles: Mapping[Tile, bytes]) -> bytes:
    """A node's hash, given the `tiles_for` it."""
    places = (_place(subtree, size) for subtree in full_subtrees(span))
    return root_of([_rows(tiles[tile])[row][column] for tile, row, column in places])


def _place(subtree: Span, size: int) -> tuple[Tile, int, int]:
    """The tile in which a full subtree's root lies, and its row and column there."""
    start, end = subtree
    level, row = divmod((end - start).bit_length() - 1, HEIGHT)
    number, column = divmod(start >> HEIGHT * level, WIDTH)
    return Tile.in_tree(level, number, size), row, column >> row


@lru_cache(maxsize=128)
def _rows(hashes: bytes) -> list[list[bytes]]:
    """A tile's hashes, then their parents, and so on. Cached, because proofs share their upper tiles."""
    rows = [[hashes[start : start + HASH_BYTES] for start in range(0, len(hashes), HASH_BYTES)]]
    while len(row := rows[-1]) > 1:
        rows.append(list(map(node_hash, row[::2], row[1::2])))
    return rows
