"""Between a match's hands and at its end: the time to read a settlement, and the scorecard."""

import pytest

from engine.zhuoji.settlement import settle
from engine.zhuoji.state import position
from replays.zhuoji.scorecard import Score, tallies
from service.records.hand_info import load_hand
from service.store.answer import done
from tests import commands

WON, DREW, GAVE, IDLE = Score(10, "won"), Score(30, "self_draw", 2, 1), Score(-10, "dealt_in"), Score(0)


def titles(*hands):
    return {who: " ".join(tally.titles) for who, tally in tallies(hands).items() if tally.titles}


def test_a_leaver_and_their_stand_in_each_have_their_own_hands():
    paid = Score(-30)
    summed = tallies([{"Ann": DREW, "Bo": paid}, {"Ann": GAVE, 1: WON}, {"Ann": WON, "Bo": GAVE}])
    assert {who: tally.hands for who, tally in summed.items()} == {
        "Ann": (DREW, GAVE, WON),
        "Bo": (paid, None, GAVE),
        1: (None, WON, None),
    }
    ann = summed["Ann"]
    assert (ann.net, ann.wins, ann.self_draws, ann.deal_ins, ann.chickens, ann.beans) == (30, 2, 1, 1, 2, 1)


def test_equals_share_a_title_and_nobody_has_one_that_all_would_share():
    assert titles({"A": WON, "B": GAVE, "C": IDLE}) == {"A": "big_winner", "B": "best_gunner"}
    assert titles({"A": WON, "B": GAVE, "C": IDLE}, {"A": IDLE, "B": GAVE, "C": WON}) == {
        "A": "big_winner",
        "B": "best_gunner",
        "C": "big_winner",
    }
    assert titles({"A": WON, "B": GAVE}, {"A": GAVE, "B": WON}) == {}
    assert titles({"A": IDLE, "B": IDLE}) == titles() == {}


async def test_the_scorecard_of_a_match_with_a_leaver_equals_its_records(floor):
    ann, bo = await floor.person("Ann"), await floor.person("Bo")
    await floor.match(ann, bo, hands=4)
    hands = [await floor.play_hand(ann, bo)]
    await floor.do(bo, commands.Leave())
    hands += [await floor.play_hand(ann) for _ in range(3)]

    match = (await floor.view(ann)).match
    assert [link[:12] for link in match.scorecard.links] == hands
    for ordinal, hand in enumerate(hands):
        events = await floor.events(hand)
        (net,) = (event["net"] for event in events if event["type"] == "ended")
        nets = [*net, None] if ordinal else [net[0], None, *net[2:], net[1]]
        scores = [tally.hands[ordinal] for tally in match.scorecard.tallies]
        assert [score and score.net for score in scores] == nets
    assert [match.scorecard.tallies[row.seat].net for row in match.standings] == [
        row.total for row in match.standings
    ]


async def test_a_match_ended_early_ranks_a_leaver_but_not_a_stand_in_that_never_played(floor):
    ann, bo = await floor.person("Ann"), await floor.person("Bo")
    await floor.match(ann, bo, hands=4)
    await floor.play_hand(ann, bo)
    await floor.do(bo, commands.Leave())
    await floor.do(ann, commands.Close())
    match = (await floor.view()).match
    assert sorted((row.seat, row.left) for row in match.standings) == [
        (0, False),
        (2, False),
        (3, False),
        (4, True),
    ]
    assert [tally and len(tally.hands) for tally in match.scorecard.tallies] == [1, None, 1, 1, 1]


async def test_a_match_begun_before_scores_were_kept_ends_with_its_totals_alone(floor):
    ann = await floor.person("Ann")
    await floor.match(ann, hands=4)

    def as_released(croupier):
        match = croupier.table.match
        match.played, match.chairs[0].total, match.chairs[1].total = 3, 500, -500
        return done()

    await floor.table_store.change(floor.table, as_released)
    await floor.play_hand(ann)
    match = (await floor.view(ann)).match
    assert (match.scorecard, len(match.standings)) == (None, 4)
    assert [row.total for row in match.standings if row.you] == [500 + await floor.winnings(ann)]


async def test_who_pays_whom_adds_up_to_each_seats_points(floor):
    ann = await floor.person("Ann")
    await floor.match(ann)
    hand = await floor.play_hand(ann)
    _, log = await floor.store.read(floor.room, lambda transaction: load_hand(transaction, hand))
    settled = settle(position(log.hand.state))
    points = [0] * 4
    for transfer in settled.transfers:
        points[transfer.payer] -= transfer.points
        points[transfer.payee] += transfer.points
    assert points == [seat.points for seat in settled.seats]
    assert len({frozenset((one.payer, one.payee)) for one in settled.transfers}) == len(settled.transfers)


@pytest.mark.parametrize("comes_back", [False, True])
async def test_the_deal_waits_for_somebody_on_autoplay_to_read_the_settlement(floor, stack_wall, comes_back):
    stack_wall("1122335577889m", draws="9m")
    ann, bo = await floor.person("Ann"), await floor.person("Bo")
    await floor.match(ann, bo, hands=4)
    await floor.do(ann, commands.Auto(True))
    await floor.play_hand(bo)
    await floor.do(bo, commands.Ready())
    await floor.do(ann, commands.Entropy("from her device"))

    view = await floor.view(ann)
    assert (view.hand.entry_open, view.deadline - floor.now) == (True, 18_000)
    if comes_back:
        await floor.do(ann, commands.Ready())
    else:
        await floor.wait()
    view = await floor.view(ann)
    assert (view.hand.entry_open, view.match.seats[0].auto) == (False, not comes_back)
