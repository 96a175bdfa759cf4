"""Bidding (估卖) and the exchange (换三张)."""

import pytest

from engine.events import CLOCK, PLAYER
from engine.zhuoji import COMPUTERS, STRONG, ZHUOJI, awaited, legal_moves, timeout_move
from engine.zhuoji.events import Bid, Deal, Discard, Exchanged, Give, Received, Shuffled, Win
from engine.zhuoji.tiles import notation, parse
from tests.engine.zhuoji.table import PLAIN, Table, from_each

HANDS = ("123456789m1234p", "123456789p1234s", "123456789s1234m", "56789m56789p567s")
GIFTS = ("123m", "456p", "789s", "9m9p7s")


def give(seat, tiles):
    return Give(seat, parse(tiles), by=PLAYER)


def exchanged(table, gifts=GIFTS):
    for seat, tiles in enumerate(gifts):
        table.play(give(seat, tiles))
    return table


def test_each_seat_bids_openly_before_any_tile_is_dealt():
    table = Table(PLAIN, draws="5p", bidding=True)
    prompt = table.view().prompt
    assert (table.view().phase, awaited(table.state), ZHUOJI.entry_open(table.state)) == (
        "bid",
        (0, 1, 2, 3),
        False,
    )
    assert [move.points for move in table.view(2).moves] == [0, 1, 2, 3, 4, 5]
    for seat, points in ((2, 5), (0, 1), (3, 0)):
        table.play(Bid(seat, points, by=PLAYER))
    assert [(seat.bid, seat.concealed) for seat in table.view(1).seats] == [(1, 0), (None, 0), (5, 0), (0, 0)]
    assert table.view().prompt == prompt
    assert not any(isinstance(event, Shuffled) for event in table.events)
    table.play(Bid(1, 2, by=PLAYER))
    assert table.self_draw().paid("bid") == {(1, 0): 3, (2, 0): 6, (3, 0): 1}


def test_a_bid_is_final_and_the_clock_bids_nothing():
    table = Table(bidding=True).play(Bid(0, 3, by=PLAYER))
    assert table.refuses(Bid(0, 4, by=PLAYER)) == "not_awaited"
    assert table.refuses(Bid(1, 6, by=PLAYER)) == "not_on_offer"
    assert table.refuses(Bid(1, 1, by=CLOCK)) == "not_the_timeout_move"
    assert table.refuses(Deal(by=CLOCK)) == "already_dealt"
    assert timeout_move(table.view(1)) == Bid(1, 0, by=CLOCK)


@pytest.mark.parametrize(("draw", "direction", "giver"), [(0, "right", 3), (1, "left", 1), (2, "across", 2)])
def test_all_pass_three_tiles_of_any_suits_at_once_in_the_drawn_direction(draw, direction, giver):
    table = exchanged(Table(*HANDS, draws="8s", exchange=True, direction=draw))
    assert table.events[-5:-3] == [Exchanged(direction), Received(0, parse(GIFTS[giver]))]
    view = table.view(0)
    assert (view.phase, view.turn, view.exchange, view.received) == (
        "turn",
        0,
        direction,
        parse(GIFTS[giver]),
    )
    assert (notation(view.seats[0].hand), view.seats[0].drawn) == (
        notation(parse(f"456789m1234p{GIFTS[giver]}")),
        "8s",
    )
    assert table.discard().view(0).received == ()


def test_with_fewer_seats_no_tiles_go_across_and_void_suits_follow():
    table = exchanged(Table(*HANDS, exchange=True, form="three_void", direction=2), GIFTS[:3])
    assert (table.view(1).exchange, table.view(1).phase, table.view(1).answer) == ("right", "void", None)
    assert table.void("smp").view().turn == 0


def test_the_dealer_keeps_its_fourteenth_and_the_clock_gives_the_last_three_allowed():
    table = Table(*HANDS, draws="9s", exchange=True)
    assert table.refuses(give(0, "34p9s")) == table.refuses(give(0, "11m2p")) == "not_on_offer"
    assert table.refuses(Discard(0, "9s", by=PLAYER)) == "not_on_offer"
    assert timeout_move(table.view(0)) == Give(0, parse("234p"), by=CLOCK)
    assert timeout_move(Table("1234567m88999s1p", exchange=True).view(0)).tiles == parse("999s")


def test_a_heavenly_hand_is_the_one_after_the_exchange():
    table = Table(PLAIN, *HANDS[1:3], "789m56789p56789s", draws="5p", exchange=True, blessings=True)
    assert Win not in table.can(0)
    assert exchanged(table, (*GIFTS[:3], "789m")).self_draw().paid("win") == from_each(0, 22)


def told(table, viewer, moves):
    """All that the viewer is shown or told while these moves are played."""
    shown = []
    for move in moves:
        before, start = table.state, len(table.events)
        for event in table.play(move).events[start:]:
            shown.append(ZHUOJI.disclose(before, event).to(viewer))
            before = ZHUOJI.evolve(before, event)
        shown.append(table.view(viewer))
    return [one for place, one in enumerate(shown) if one and one not in shown[:place]]


@pytest.mark.parametrize("viewer", [None, 0])
def test_nobody_learns_which_tiles_pass_between_others_or_who_has_given(viewer):
    usual = [give(seat, tiles) for seat, tiles in enumerate(GIFTS)]
    other = [usual[0], give(2, "123s"), usual[3], give(1, "1p14s")]
    first, second = (told(Table(*HANDS, exchange=True), viewer, moves) for moves in (usual, other))
    assert first == second
    assert {"type": "received", "seat": 2} in first


@pytest.mark.parametrize("player", COMPUTERS)
def test_every_computer_gives_its_stray_tiles_and_makes_a_legal_bid(player):
    table = Table(None, "123456m2345p9m59s", exchange=True, bidding=True)
    for seat in range(4):
        table.play(COMPUTERS[player](table.view(seat)))
    assert {"9m", "5s", "9s"} == set(COMPUTERS[player](table.view(1)).tiles)
    assert len(legal_moves(table.state, 1)) == 286


def test_the_strong_player_keeps_a_lone_chicken_out_of_the_exchange():
    table = Table(None, "123456m234p9m9p1s9s", exchange=True, standing_chicken=True)
    assert COMPUTERS[STRONG](table.view(1)).tiles == parse("9m9p9s")
