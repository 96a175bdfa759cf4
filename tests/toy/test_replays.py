"""A third game, in two rules versions, goes through all the shared code of `engine` and `replays`."""

import runpy

import pytest

import replays.games
from engine.events import PLAYER, Cut
from engine.games import CURRENT, GAMES
from replays.card import card, drawing
from replays.deep import replay_computers
from replays.frames import replay
from replays.games import REPLAYS, replays_of, summarise
from replays.log import Log, open_log, resume
from replays.narration import narrate
from replays.reading import Unreadable, read
from replays.simulation import Session
from replays.texts import catalog
from replays.verify import verify
from service.cli import main
from tests.replays.rounds import NOON, SIGNER, named, sit
from tests.toy.engine import COIN_1, COIN_2, Call, Rules, Toss
from tests.toy.listing import add_coin
from tests.toy.replays import REPLAYS_1, REPLAYS_2, CoinSummary

NAMES = named("Aiko", "Ben", "Chen")
SECRET = (18).to_bytes(32)
"""Its coins land heads, tails, tails, so the two versions pay different seats."""


def played(game):
    log = open_log(game, Rules(stake=25), secret=SECRET, hand_id="0hand", table="0table", now=NOON)
    calls = Call(0, "heads", by=PLAYER), Call(1, "tails", by=PLAYER)
    for move in (*map(sit, NAMES), *calls, Cut(0, 1, by=PLAYER), Toss(by=PLAYER)):
        log = log.play(move, NOON)
    return log


def sealed(game):
    return played(game).record(SIGNER, NAMES)


def test_each_version_is_verified_and_replayed_by_its_own_rules(coin):
    for game, net, landed in [
        (COIN_1, (25, -25, 0), ("heads",)),
        (COIN_2, (-25, 25, 0), ("heads", "tails", "tails")),
    ]:
        verdict = verify(sealed(game), [SIGNER.public_key])
        assert (verdict.valid, verdict.opened.version, verdict.net) == (True, game.version, net)
        assert replay(read(sealed(game))).frames[-1].view.landed == landed
        assert resume(played(game).lines, SECRET) == played(game)


def test_one_versions_events_are_invalid_under_the_others_opening(coin):
    old, new = played(COIN_1), played(COIN_2)
    mixed = Log(old.hand, b"\n".join([new.lines[0], *old.lines[1:], b""]))
    assert verify(mixed.record(SIGNER)).failure.name == "draws"


def test_each_version_is_told_in_its_own_words(coin):
    def ending(game):
        return [line[6:] for line in narrate(read(sealed(game)))][8:-1]

    assert ending(COIN_1) == ["The coin lands heads", "Aiko wins 25", "Ben loses 25"]
    assert ending(COIN_2)[2:] == ["One of three coins lands tails", "Aiko loses 25", "Ben wins 25"]


def test_each_version_is_summarised_in_its_own_way(coin):
    assert summarise(played(COIN_1).hand) == (
        CoinSummary(25, played=True, won=True, hand="heads"),
        CoinSummary(-25, played=True, hand="tails"),
        CoinSummary(),
    )
    assert summarise(played(COIN_2).hand)[1] == CoinSummary(25, played=True, won=True, hand="tails", rank=2)


def test_each_version_draws_its_own_card(coin):
    assert {"Coin  ·  Toss 1", "It is Heads", "Aiko +25"} <= set(drawing(sealed(COIN_1)).texts)
    assert {"Best of three: Heads · Tails · Tails", "Aiko −25"} <= set(drawing(sealed(COIN_2)).texts)
    assert card(sealed(COIN_2)).startswith(b"\x89PNG")


def test_the_command_line_verifies_both_versions(coin, tmp_path, capsys):
    for game in (COIN_1, COIN_2):
        (tmp_path / "hand.jsonl").write_bytes(sealed(game))
        assert main(["verify", "--deep", str(tmp_path / "hand.jsonl")]) == 0
        assert "Coin · Toss 1" in capsys.readouterr().out


@pytest.mark.parametrize("versions", [(REPLAYS_1, REPLAYS_2), (REPLAYS_2, REPLAYS_1)])
def test_new_hands_use_the_newest_version_in_whichever_order_they_are_listed(monkeypatch, versions):
    add_coin(monkeypatch, versions)
    log = next(replays_of(CURRENT["coin"]).simulate(Session("seed"), {}, ()))
    assert log.hand.opened.version == 2
    assert [one.status for one in replay_computers(read(log.record(SIGNER)))] == ["passed"]


def test_a_version_that_is_not_listed_is_never_read_as_another(monkeypatch):
    add_coin(monkeypatch, [REPLAYS_1])
    with pytest.raises(Unreadable, match="newer"):
        verify(sealed(COIN_2))


def test_a_game_that_only_the_engine_lists_fails_at_import(monkeypatch):
    monkeypatch.setitem(GAMES, ("coin", 2), COIN_2)
    with pytest.raises(ImportError, match=r"replays/games\.py must list .*: add coin version 2"):
        runpy.run_path(replays.games.__file__)


def test_nothing_of_the_game_is_left_after_a_test():
    def lists():
        return [dict(one) for one in (GAMES, CURRENT, REPLAYS, catalog("en"))]

    before = lists()
    with pytest.MonkeyPatch.context() as patch:
        add_coin(patch)
        assert "Aiko +25" in drawing(sealed(COIN_1)).texts
    assert lists() == before
    with pytest.raises(Unreadable, match="newer"):
        verify(sealed(COIN_1))
