"""Pausing a match and ending it early (申请解散), which both take a vote.

Everybody who still has a seat votes, and computers don't. One "no" settles it. Whoever is silent for a minute
agrees, so that somebody who has gone can't hold the rest.

Play stops during a vote and a pause. Every clock is put away, and afterwards the question is posed afresh, in
the same way whether or not anybody could claim, so neither tells anything about hidden tiles.
"""

from engine.refusal import Refusal
from service.games.zhuoji import commands, timing
from service.games.zhuoji.table import Chair, MahjongCroupier, Motion, Pause, Vote
from service.games.zhuoji.turns import redraw_seat
from service.store.answer import Answer, done
from service.tables.messages import Urgency
from service.tables.table import TABLE_CLOCK

VOTE_SECONDS = 60
PAUSE_SECONDS = 600
MOTIONS_PER_HAND = 3
"""For each person, which bounds how long one of them can hold up a hand and its chips."""
VOTE_CLOCK = -2
"""Beside the pause's, which is the table's own, since a paused match can be voted to an end."""


def propose(croupier: MahjongCroupier, chair: Chair, motion: Motion) -> Answer:
    """Asking for what is already being voted on agrees to it."""
    table, match = croupier.table, croupier.table.match
    assert chair.person
    if match.vote and match.vote.motion == motion:
        return answer(croupier, chair, commands.Vote(match.vote.number, agree=True))
    if motion == "end" and table.closing:
        return done("closing")
    if match.vote:
        raise Refusal("vote_open")
    if croupier.hand.awaits_reveals:
        raise Refusal("entries_locked")
    if motion == "pause" and match.pause:
        raise Refusal("paused")
    if chair.motions >= MOTIONS_PER_HAND:
        raise Refusal("asked_enough", most=MOTIONS_PER_HAND)
    chair.motions, match.votes, match.declined = chair.motions + 1, match.votes + 1, None
    if not match.pause:
        table.clocks.clear()
    match.vote = Vote(match.votes, motion, chair.person, [chair.person])
    in_chat = any(not other.in_app for _, person, other in match.people if person != chair.person)
    croupier.set_clock("vote", VOTE_SECONDS, seat=VOTE_CLOCK, prompted=in_chat and bool(croupier.room.chat))
    _show(croupier, anew=True)
    return done(f"asked_{motion}" if len(match.staying) > 1 else "paused", count=PAUSE_SECONDS // 60)


def answer(croupier: MahjongCroupier, chair: Chair, ballot: commands.Vote) -> Answer:
    """Anybody may change their mind until the vote is over, and so whoever asked can take it back."""
    match = croupier.table.match
    assert chair.person
    if match.vote is None or match.vote.number != ballot.number:
        raise Refusal("vote_over")
    if not ballot.agree:
        if chair.person != match.vote.by:
            match.declined = chair.person
            for reader in _readers_in_chat(croupier):
                croupier.tell(reader, f"bot.vote.declined.{match.vote.motion}", name=chair.name)
        _end_vote(croupier, is_carried=False)
        return done("declined")
    if chair.person not in match.vote.agreed:
        match.vote.agreed.append(chair.person)
        _show(croupier)
    return done("agreed")


def resume(croupier: MahjongCroupier, chair: Chair) -> Answer:
    pause = croupier.table.match.pause
    assert chair.person
    if pause is None:
        raise Refusal("not_paused")
    if chair.person not in pause.back:
        pause.back.append(chair.person)
        _show(croupier)
    return done("resume_waits" if away(croupier) else "resumed")


def time_out(croupier: MahjongCroupier, kind: str) -> None:
    if kind == "vote":
        _end_vote(croupier, is_carried=True)
    else:
        _end_pause(croupier)


def count(croupier: MahjongCroupier) -> None:
    """Ends a vote or a pause that waits for nobody any more, as after an answer or somebody's leaving."""
    match = croupier.table.match
    if match.vote and set(match.staying) <= set(match.vote.agreed):
        _end_vote(croupier, is_carried=True)
    if match.pause and not away(croupier):
        _end_pause(croupier)


def call_off(croupier: MahjongCroupier) -> None:
    """For a table that is being closed without a vote, whose hand must now be played out."""
    match = croupier.table.match
    if match.is_stopped:
        match.vote = match.pause = None
        _play_on(croupier)


def away(croupier: MahjongCroupier) -> list[str]:
    """Those for whom a pause still waits. Of those on autoplay, that is only whoever asked for it."""
    match = croupier.table.match
    if match.pause is None:
        return []
    return [
        person
        for _, person, chair in match.people
        if not chair.left and person not in match.pause.back and (not chair.auto or person == match.pause.by)
    ]


def _end_vote(croupier: MahjongCroupier, *, is_carried: bool) -> None:
    table, match, vote = croupier.table, croupier.table.match, croupier.table.match.vote
    assert vote
    match.vote = None
    table.clocks.pop(VOTE_CLOCK, None)
    if is_carried and vote.motion == "pause":
        match.pause = Pause(vote.by)
        croupier.set_clock("pause", PAUSE_SECONDS)
    elif is_carried:
        table.closing, match.voted_out, match.pause = True, True, None
    _play_on(croupier)


def _end_pause(croupier: MahjongCroupier) -> None:
    croupier.table.match.pause = None
    croupier.table.clocks.pop(TABLE_CLOCK, None)
    _play_on(croupier, anew=True)


def _play_on(croupier: MahjongCroupier, *, anew: bool = False) -> None:
    """Unless something else still stops play. Whoever is asked gets their full time again."""
    table, match = croupier.table, croupier.table.match
    if not match.is_stopped:
        table.clocks.clear()
        match.prompt = None
        if croupier.hand.entry_open:
            timing.wait_until_ready(croupier)
    _show(croupier, anew=anew)


def _readers_in_chat(croupier: MahjongCroupier) -> list[str | None]:
    if croupier.room.chat:
        return [None]
    return [person for _, person, chair in croupier.table.match.people if not (chair.in_app or chair.left)]


def _show(croupier: MahjongCroupier, *, anew: bool = False) -> None:
    """An edit notifies nobody, so what needs an answer is sent anew."""
    urgency = Urgency.PROMPT if anew else Urgency.REPLY
    if croupier.room.chat:
        croupier.redraw(urgency, hand=croupier.table.hand, anew=anew)
    for seat, _, chair in croupier.table.match.people:
        if chair.has_post or not chair.in_app:
            redraw_seat(croupier, seat, urgency, anew=anew and not chair.in_app)
