"""Seasons. A hand belongs to the one in which its stakes locked, and the leaders wait for its result."""

from engine.refusal import Refusal
from service.history import contests
from service.history.journal import Contest
from service.league import schedule
from service.league.announcing import announce, podium
from service.league.rankings import Rankings
from service.league.staked import staked_hands
from service.league.state import EndingSeason, League, edit_league
from service.rooms.room import Room, load_room
from service.store.answer import Answer, done
from service.store.transaction import Transaction


def begin_season(transaction: Transaction, number: int, topic: int | None) -> Answer:
    room, league = load_room(transaction), edit_league(transaction)
    if number != league.season + 1:
        raise Refusal("panel_stale")
    if league.ending_season:
        raise Refusal("season_finishing")
    rankings = Rankings.of(transaction, room)
    league.season = number
    contests.begin(transaction, Contest("season", number))
    if last_hands := [hand_info.id for hand_info in staked_hands(transaction, room)]:
        league.ending_season = EndingSeason(topic, last_hands)
        rankings.copy("season", "last_season")
        schedule.plan(transaction, league)
    else:
        _announce(transaction, room, league, topic, podium(room, rankings, "season"))
    rankings.clear("season")
    rankings.clear_weeks()
    return done("season_begun_waiting" if last_hands else "season_begun", season=number)


def conclude(transaction: Transaction, room: Room, league: League) -> None:
    """Announces the last season's leaders, if they were waiting for hands that have now ended."""
    ending = league.ending_season
    if ending and not any(hand_info.id in ending.hands for hand_info in staked_hands(transaction, room)):
        rankings = Rankings.of(transaction, room)
        _announce(transaction, room, league, ending.topic, podium(room, rankings, "last_season"))
        rankings.clear("last_season")
        league.ending_season = None


def _announce(transaction: Transaction, room: Room, league: League, topic: int | None, leaders: str) -> None:
    number = league.season
    announce(transaction, room, topic, "bot.season.begun", season=number, last=number - 1, podium=leaders)
