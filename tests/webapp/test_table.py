"""The mahjong table's pure modules, run in Node on hands that the engine has played."""

import json
import random
import subprocess
from functools import cache
from itertools import combinations, pairwise, product
from pathlib import Path

import msgspec
import pytest
from msgspec.structs import replace

from engine.events import CLOCK
from engine.zhuoji import ZHUOJI, Rules, awaited, legal_moves
from engine.zhuoji.disclosure import disclose
from engine.zhuoji.events import Kong, Pong, Resolve
from engine.zhuoji.rules import LAYOUTS
from engine.zhuoji.view import MeldView
from engine.zhuoji.view_builder import ViewBuilder, open_view
from service.games.zhuoji.plays import kong_on_offer, marks_of
from tests.engine.zhuoji.table import Table

STAGES = [(360, 592), (360, 520), (320, 520), (390, 796), (768, 976), (600, 360), (804, 390), (1100, 752)]
"""What phones either way up, a tablet and a desktop leave for the live table."""
VIEWER_STAGES = [(360, 430), (324, 348), (748, 600)]


def run(job, cases):
    script, text = Path(__file__).with_name("table.mjs"), msgspec.json.encode({"job": job, "cases": cases})
    return json.loads(subprocess.run(["node", script], input=text, stdout=subprocess.PIPE, check=True).stdout)


def plain(value):
    return json.loads(msgspec.json.encode(value))


@cache
def hand(seed, form="four"):
    """Each state from the first turn on, with the events that led to it. Seats meld whenever they can."""
    chance, rules = random.Random(seed), {"form": form, "black_chicken": True}
    tiles = Rules(**rules).tiles
    table = Table(wall=chance.sample(tiles, len(tiles)), **rules)
    if table.state.phase == "void":
        table.void("mps"[: len(table.state.seats)])
    history = [(table.state, [])]
    while not table.state.ending:
        state, count, seats = table.state, len(table.events), awaited(table.state)
        moves = legal_moves(state, seats[0]) if seats else [Resolve(by=CLOCK)]
        table.play(chance.choice([move for move in moves if isinstance(move, Pong | Kong)] or moves))
        disclosures = []
        for event in table.events[count:]:
            disclosures.append(disclose(state, event))
            state = ZHUOJI.evolve(state, event)
        history.append((state, disclosures))
    return history


HANDS = [(seed, form) for seed in range(3) for form in ("four", "three", "two", "two_void")]


def message(state, disclosures, seat):
    builder = ViewBuilder(state)
    return {
        "events": [told for each in disclosures if (told := each.to(seat))],
        "prompt": state.prompt,
        "own": None if seat is None else builder.own(seat),
        "marks": marks_of(builder.public),
        "kong": kong_on_offer(state),
    }


def test_a_page_that_follows_events_has_the_view_that_the_engine_would_send():
    cases, wanted = [], []
    for (seed, form), seat in product(HANDS, (1, None)):
        (first, _), *later, _ending = hand(seed, form)
        messages = [message(state, disclosures, seat) for state, disclosures in later]
        cases.append({"view": ZHUOJI.view(first, seat), "messages": messages})
        wanted += [plain(ZHUOJI.view(state, seat)) for state, _ in later]

    followed = [view for views in run("follow", cases) for view in views]
    for view in followed + wanted:
        del view["latest"]["number"]  # The page counts for itself.
    for ours, theirs in zip(followed, wanted, strict=True):
        assert ours == theirs
    called = {view["latest"]["kind"] for view in wanted}
    assert called >= {"pong", "concealed_kong", "exposed_kong", "added_kong", "late_kong"}
    assert any(meld["responsibility"] for view in wanted for seat in view["seats"] for meld in seat["melds"])


@pytest.mark.parametrize("view_of", [open_view, lambda state: ZHUOJI.view(state, 0)], ids=["open", "seated"])
def test_a_tile_keeps_its_id_from_its_draw_to_the_end_and_only_draws_bring_new_ones(view_of):
    played = [[state for state, _ in hand(*each)][:-1] for each in HANDS[:4]]
    found = run("identify", [{"views": list(map(view_of, states))} for states in played])
    for states, moments in zip(played, found, strict=True):
        for (earlier, before), (later, after) in pairwise(zip(states, moments, strict=True)):
            old, new = ({piece["id"]: piece for piece in pieces} for pieces in (before, after))
            assert len(new) == len(after) == len(old) + len(earlier.wall) - len(later.wall)
            assert [new[id]["zone"] for id in new.keys() - old.keys()] in ([], ["drawn"])
            for id, piece in old.items():
                assert piece["kind"] in (None, new[id]["kind"])
                assert piece["seat"] in (new[id]["seat"], new[id].get("giver"))


def crowded(form, melds, river):
    """More than one table can hold: every seat has that many kongs and discards, and a drawn tile."""
    view = open_view(hand(0, form)[0][0])
    count, held = len(view.seats), 13 - 3 * melds
    seats = [
        replace(
            place,
            hand=place.hand[:held],
            concealed=held,
            has_drawn=True,
            drawn="1s",
            river=("2s",) * river,
            melds=(MeldView("exposed_kong", "3s", 4, (seat + 1) % count, False),) * melds,
        )
        for seat, place in enumerate(view.seats)
    ]
    return replace(view, seats=tuple(seats))


def overlap(one, other):
    return all(
        min(one[start] + one[length], other[start] + other[length]) - max(one[start], other[start]) > 0.5
        for start, length in (("x", "width"), ("y", "height"))
    )


@pytest.mark.parametrize("form", LAYOUTS)
def test_on_the_most_crowded_table_nothing_covers_a_tile_or_leaves_the_screen(form):
    rules = Rules(form=form)
    usual = -(-(len(rules.tiles) - 13 * rules.seats) // rules.seats)
    rooms = [
        {"width": width, "height": height, "hasStrip": is_live, "hasTwoRows": is_live}
        for is_live, stages in ((True, STAGES), (False, VIEWER_STAGES))
        for width, height in stages
    ]
    views = [crowded(form, 0, usual), crowded(form, 1, usual), crowded(form, 4, usual + 10)]
    cases = [{"view": view, **room} for room, view in product(rooms, views)]
    for case, boxes in zip(cases, run("layout", cases), strict=True):
        width, height = where = case["width"], case["height"]
        for box in boxes:
            assert 0 <= box["x"] <= width - box["width"] + 0.5, (where, box)
            assert 0 <= box["y"] <= height - box["height"] + 0.5, (where, box)
        boxes.sort(key=lambda box: box["y"])
        assert [pair for pair in combinations(boxes, 2) if overlap(*pair)] == [], where
        if where in ((360, 592), (600, 360)):
            assert min(box["size"] for box in boxes if box["zone"] == "hand" and box["seat"] == 0) >= 40
