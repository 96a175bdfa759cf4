"""The pages' list of games, and their folders."""

import re

import webapp
from engine.games import CURRENT

STATIC = webapp.ROOT / "static"
SEAM = STATIC / "core" / "games.js"
LIST = re.compile(r"export const GAMES = (\[.*?\]);", re.DOTALL)


def listed():
    return re.findall(r'"(\w+)"', LIST.search(SEAM.read_text("utf-8"))[1])


def test_the_pages_list_the_engines_games():
    assert sorted(listed()) == sorted(CURRENT), "mend GAMES in webapp/static/core/games.js"


def test_each_games_folder_has_every_part():
    parts = re.findall(r"@property \{\w+Module\} (\w+)", SEAM.read_text("utf-8"))
    assert "live" in parts
    wanted = [f"{game}/{part}.js" for game in listed() for part in parts]
    assert [path for path in wanted if not (STATIC / path).is_file()] == []


def test_only_the_list_and_a_games_own_folder_name_it():
    naming = [
        (game, file.relative_to(STATIC).as_posix())
        for file in STATIC.rglob("*.*")
        for game in listed()
        if STATIC / game not in file.parents and game in LIST.sub("", file.read_text("utf-8")).lower()
    ]
    assert naming == []
