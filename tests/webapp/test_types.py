"""The pages' types for what the server sends."""

from typing import Literal

from msgspec import Struct

from scripts.page_types import COMMAND, Declarations, files


def test_the_pages_types_are_those_of_the_structs():
    stale = [str(path) for path, text in files().items() if path.read_text("utf-8") != text]
    assert not stale, f"a struct has changed: run `{COMMAND}`, and then `npm run check`"


def test_a_field_is_optional_only_where_the_server_can_leave_it_out():
    class Sparse(Struct, omit_defaults=True):
        seat: int
        note: str | None = None

    class RoundView(Struct, tag="round", rename="camel"):
        last_lines: tuple[Sparse | None, ...] = ()
        side: Literal["heads", "tails"] | None = None

    written = " ".join(Declarations({"Round": RoundView}).text().split())
    assert written.endswith(
        'export interface Round { type: "round"; lastLines: (Sparse | null)[];'
        ' side: "heads" | "tails" | null; } export interface Sparse { seat: number; note?: string; }'
    )
