"""What a house that holds the secret and the key, and has friends at the table, still can't do."""

import json
from itertools import permutations

import pytest
from msgspec.structs import replace

from engine.chinchiro import CHINCHIRO
from engine.chinchiro.events import Bank, Bet, Close, Roll, Withdraw
from engine.events import CLOCK, HOUSE, PLAYER, Cancel, Cut, Entropy, Lock, Reveal, Sit
from engine.hand import disclosures, start
from engine.refusal import Refusal
from engine.zhuoji import ZHUOJI
from replays import assurance
from replays.deep import replay_computers
from replays.format import Words, encode, join
from replays.frames import players
from replays.narration import narrate
from replays.reading import read
from replays.verify import verify
from tests.replays import rounds
from tests.replays.forging import changed, first, forged, resealed
from tests.replays.pledged import NAMES, RECORDS, SALT, after, dice, entropy_of, opened, pledge, reveal, said
from tests.replays.rounds import SAMPLES, SIGNER, sit

EMPTY = opened(CHINCHIRO)
BETS = [*map(sit, NAMES), Sit(3, computer="random/1", by=HOUSE), Bet(0, 10, by=PLAYER), Bet(1, 20, by=PLAYER)]
PLEDGES = [pledge(EMPTY, 0), pledge(EMPTY, 1)]
LOCK, CLOSE, CANCEL = Lock(by=PLAYER), Close(by=PLAYER), Cancel("closed", by=HOUSE)
REVEALING = [*PLEDGES, LOCK, reveal(0)]
ROLLS = [Roll(0, by=PLAYER), Roll(1, by=PLAYER)]
LUCK, _ = said(2, "luck")
DICE, TILES = ((SAMPLES / f"{title}.jsonl").read_bytes() for title in RECORDS)


def failure(data):
    check = verify(data).failure
    return check and (check.name, check.event)


@pytest.mark.parametrize("title", RECORDS)
def test_a_sample_regenerates_byte_for_byte(title):
    assert RECORDS[title]() == (SAMPLES / f"{title}.jsonl").read_bytes()


@pytest.mark.parametrize(
    ("moves", "reason"),
    [
        ([*REVEALING, Bet(1, 500, by=PLAYER)], "entries_locked"),
        ([*REVEALING, Withdraw(1, by=PLAYER)], "entries_locked"),
        ([*REVEALING, Bank(2, 5000, by=PLAYER)], "entries_locked"),
        ([*REVEALING, Sit(4, "0" * 64, by=PLAYER)], "entries_locked"),
        ([*REVEALING, LOCK], "entries_locked"),
        ([*REVEALING, LUCK], "entropy_closed"),
        ([*REVEALING, Cut(2, 1, by=PLAYER)], "entropy_closed"),
        ([*REVEALING, pledge(EMPTY, 2)], "entropy_closed"),
        ([*REVEALING, reveal(0)], "reveal_wrong"),
        ([*REVEALING, reveal(2)], "reveal_wrong"),
        ([*REVEALING, Reveal(1, entropy_of(0), by=PLAYER)], "reveal_wrong"),
        ([*REVEALING, replace(reveal(1), by=HOUSE)], "wrong_actor"),
        ([*REVEALING, CLOSE, reveal(1)], "reveal_late"),
        ([pledge(opened(CHINCHIRO, "0other"), 0), LOCK, reveal(0)], "reveal_wrong"),
        ([*PLEDGES, reveal(0)], "reveal_early"),
        ([*PLEDGES, CLOSE], "reveal_early"),
        ([*PLEDGES, replace(PLEDGES[0], seat=2)], "pledge_copied"),
        ([*PLEDGES, replace(PLEDGES[0], digest="0" * 64)], "pledged_already"),
        ([pledge(EMPTY, 3)], "wrong_actor"),
        ([Cut(0, 1, by=CLOCK)], "wrong_actor"),
        ([Cut(0, 1, by=PLAYER), Cut(0, 2, by=PLAYER)], "cut_already"),
        ([Entropy(0, "in the chain", by=PLAYER)], "wrong_format"),
        ([LOCK], "nothing_pledged"),
        ([*PLEDGES, Lock(by=HOUSE)], "wrong_actor"),
        ([*PLEDGES, Withdraw(0, by=PLAYER), Withdraw(1, by=PLAYER), LOCK], "no_bets"),
    ],
)
def test_nothing_that_could_steer_the_draw_is_allowed(moves, reason):
    log = after(EMPTY, *BETS, *moves[:-1])
    with pytest.raises(Refusal, match=reason):
        log.play(moves[-1], 0)


@pytest.mark.parametrize("move", [PLEDGES[0], Cut(0, 1, by=PLAYER), LUCK, LOCK, reveal(0)])
def test_format_1_has_none_of_the_new_moves(move):
    with pytest.raises(Refusal, match="wrong_format"):
        rounds.played([*BETS, move])


def test_neither_order_nor_time_of_arrival_changes_the_seed_and_every_entry_does():
    def seed(entries, reveals):
        return after(EMPTY, *BETS, *entries, *PLEDGES, LOCK, *reveals).hand.seed

    entries, reveals = (
        [LUCK, said(2, "more")[0], Cut(2, 1, by=PLAYER), Cut(0, 1, by=PLAYER)],
        [reveal(0), reveal(1)],
    )
    assert (
        len({seed(some, others) for some in permutations(entries) for others in permutations(reveals)}) == 1
    )
    fewer = [seed(entries[:count], reveals) for count in range(5)] + [seed(entries, [one]) for one in reveals]
    assert len(set(fewer)) == 7


def test_a_missing_reveal_cannot_be_hidden_nor_a_reveal_swapped():
    events = read(DICE).events
    missing = first(events, "unrevealed")
    assert verify(DICE).unrevealed == [1]
    assert failure(resealed([*events[:missing], *events[missing + 1 :]])) == ("draws", missing + 1)
    data, line = forged(DICE, "reveal", lambda _: {"entropy": "0" * 64})
    assert failure(data) == ("moves", line)


def test_a_move_has_a_time_in_format_2_alone():
    events = list(read(DICE).events)
    events[1] = encode({name: value for name, value in json.loads(events[1]).items() if name != "at"})
    assert failure(resealed(events)) == ("moves", 2)
    for time in (5, None):
        assert failure(forged(rounds.alone(), "sit", lambda _, time=time: {"at": time})[0]) == ("moves", 2)
    assert list(narrate(read(DICE)))[3].endswith("  [+0.750 s]")


def test_no_seat_is_told_a_time_or_anothers_pledge():
    record = read(TILES)
    log = opened(ZHUOJI, "0drawnseats")
    events = log.events_in(join(record.events[1:-1]))
    for disclosure in disclosures(start(log.hand.game, log.hand.opened, log.hand.secret), events):
        assert not {"at", "digest", "entropy"} & {*(disclosure.public or ()), *(disclosure.own or ())}


def test_words_can_be_left_out_but_not_changed_moved_or_salted_at_will():
    *kept, words = dice().splitlines()
    assert b"lucky" not in join(kept) and verify(join(kept)).valid
    assert "in words that this copy leaves out" in list(narrate(read(join(kept))))[4]
    for lines in ([changed(words, text="lucky 8")], [changed(words, seat=1)], [words, words]):
        assert failure(join([*kept, *lines])) == ("names", len(kept) + len(lines))
    ground = Words(0, "lucky 7", SALT[::-1].hex())
    log = after(EMPTY, *BETS, Entropy(0, digest=ground.digest, by=PLAYER), CLOSE, *ROLLS)
    assert verify(log.record(SIGNER, [ground])).failure.reason == "the words' salt doesn't give the secret"


def test_names_computers_and_the_verdict_follow_the_drawn_seats():
    record, verdict = read(TILES), verify(TILES)
    order = json.loads(record.events[first(record.events, "seated")])["order"]
    assert order != sorted(order)
    names = [player.name or player.computer for player in players(record)]
    assert names == [["Aiko", "小明", "Zoë", "baseline/1"][sat_as] for sat_as in order]
    assert {names[seat] for seat in verdict.revealed} == {"Aiko", "小明"}
    assert [(names[cut.seat], cut.place) for cut in verdict.cuts] == [("Zoë", 5)]
    assert [(names[one.seat], one.status) for one in replay_computers(record)] == [("baseline/1", "passed")]
    assert any('Zoë adds entropy: "招财猫"' in line for line in narrate(record))
    data, line = forged(TILES, "seated", lambda _: {"order": [0, 1, 2, 3]})
    assert failure(data) == ("draws", line)


@pytest.mark.parametrize(
    ("moves", "lead", "notes"),
    [
        ([*REVEALING, reveal(1), CLOSE, *ROLLS], "devices", "devices looked"),
        ([*REVEALING, CLOSE, *ROLLS], "incomplete", "unrevealed devices looked"),
        ([*PLEDGES, LOCK, CLOSE, *ROLLS], "incomplete", "unrevealed no_device looked"),
        ([Cut(0, 2, by=PLAYER), LUCK, CLOSE, *ROLLS], "typed", "no_device cut words looked"),
        ([CLOSE, *ROLLS], "house", "no_device looked"),
        ([*PLEDGES, CANCEL], "cancelled", ""),
        ([*REVEALING, CANCEL], "cancelled_late", "cancelled_late devices looked"),
        ([CLOSE, CANCEL], "cancelled_late", "cancelled_late no_device looked"),
    ],
)
def test_a_verdict_leads_with_the_worst_that_is_true(moves, lead, notes):
    verdict = verify(after(EMPTY, *BETS, *moves).record(SIGNER))
    assert assurance.lead(verdict, "valid").key == f"plain.{lead}"
    assert [note.key.removeprefix("plain.note.") for note in assurance.notes(verdict)] == notes.split()
    assert assurance.lead(verdict, "unconfirmed").key == "plain.unconfirmed"


def test_entropy_in_format_1_assures_no_more_than_typed_words():
    assert assurance.lead(verify(rounds.alone()), "valid").key == "plain.early"
