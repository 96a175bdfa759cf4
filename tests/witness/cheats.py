"""Ways for the real service to cheat. Each takes pytest's `monkeypatch`, and leaves records that verify."""

import msgspec
from msgspec.structs import replace

from engine import fairness
from engine.chinchiro.events import Bet, Close, Roll
from engine.events import CLOCK, CUT_PLACES, PLAYER, Cut, Lock, Move
from engine.zhuoji import awaited, timeout_move
from engine.zhuoji.events import Deal, Resolve
from replays.log import resume
from service.public_log.tree import Tree
from service.rooms import people
from service.store import keys
from service.tables import entries, recovery
from service.tables.commands import Request
from service.tables.croupier import Croupier
from service.tables.table import REVEAL_CLOCK
from tests import commands
from tests.servers import eventually
from tests.service.public_log.hands import entries_in, log_of


def moves_of(log):
    return [event for event in log.events_in(log.text) if isinstance(event, Move)]


def replayed(log, moves):
    """The same hand, with these moves."""
    again = resume(log.lines[:1], log.hand.secret)
    for move in moves:
        again = again.play(move, log.hand.opened.at if move.at is msgspec.UNSET else move.at)
    return again


def rewrite(croupier, log):
    croupier.transaction.write("DEL", keys.log(log.hand.opened.hand))
    croupier._append(log, 0)


def result_of(log):
    """What the first seat would win, for a house that knows every reveal."""
    log = log.play(Close(by=PLAYER), 0)
    return (log if log.hand.ended else log.play(Roll(0, by=PLAYER), 0)).hand.net[0]


def before_the_draw(monkeypatch, cheat):
    draw = entries.draw

    def cheating(flow, croupier):
        monkeypatch.setattr(entries, "draw", draw)
        if not cheat(flow, croupier):
            draw(flow, croupier)

    monkeypatch.setattr(entries, "draw", cheating)


def grinds_entropy(monkeypatch):
    """Slips in, before the lock, the cut that suits it best."""

    def cheat(_flow, croupier):
        moves = moves_of(croupier.log)
        lock = next(place for place, move in enumerate(moves) if isinstance(move, Lock))
        cuts = ([*moves[:lock], Cut(0, place, by=PLAYER), *moves[lock:]] for place in CUT_PLACES)
        rewrite(croupier, min((replayed(croupier.log, each) for each in cuts), key=result_of))

    before_the_draw(monkeypatch, cheat)


def cuts_after_the_reveals(monkeypatch):
    """Leaves the lock that it signed as it is. This record alone breaks the rules."""

    def cheat(_flow, croupier):
        with monkeypatch.context() as patch:
            patch.setattr("engine.hand._check_shared", lambda *_: None)
            cuts = [Cut(0, place, by=PLAYER) for place in CUT_PLACES]
            croupier.play(min(cuts, key=lambda cut: result_of(croupier.log.play(cut, 0))))

    before_the_draw(monkeypatch, cheat)


def swaps_a_move(monkeypatch):
    def cheat(_flow, croupier):
        moves = [replace(move, chips=5) if isinstance(move, Bet) else move for move in moves_of(croupier.log)]
        rewrite(croupier, replayed(croupier.log, moves))

    before_the_draw(monkeypatch, cheat)


def cancels_after_seeing_the_dice(monkeypatch):
    def cheat(flow, croupier):
        croupier.cancel_hand("renewed")
        flow.resume(croupier, was_sealed=True)
        return True

    before_the_draw(monkeypatch, cheat)


def drops_a_hand(monkeypatch):
    def cheat(flow, croupier):
        del croupier.table.clocks[REVEAL_CLOCK]
        recovery._take_back(croupier)
        flow.resume(croupier, was_sealed=False)
        return True

    before_the_draw(monkeypatch, cheat)


def deals_other_tiles(monkeypatch):
    """Plays from the wall backwards, and then records a hand from the true one."""
    shuffled, seal = fairness.Stream.shuffled, Croupier._seal

    def seal_another(croupier):
        monkeypatch.setattr(fairness.Stream, "shuffled", shuffled)
        moves = moves_of(croupier.log)
        deal = next(place for place, move in enumerate(moves) if isinstance(move, Deal))
        log = replayed(croupier.log, moves[: deal + 1])
        while not (hand := log.hand).ended:
            move = Resolve(by=CLOCK)
            for seat in awaited(hand.state)[:1]:
                move = replace(
                    timeout_move(hand.game.view(hand.state, seat)), by=hand.seats[seat].computer or CLOCK
                )
            log = log.play(move, croupier.now)
        rewrite(croupier, log)
        seal(croupier)

    monkeypatch.setattr(fairness.Stream, "shuffled", lambda stream, tiles: shuffled(stream, tiles)[::-1])
    monkeypatch.setattr(Croupier, "_seal", seal_another)


async def play_out(service, chat, person):
    """Lets the computer finish the running hand for somebody who has closed the app."""
    table, table_store = await service.table_id(chat), service.worker.table_store
    known = await people.find_user(service.store.redis, person.id)
    (await table_store.submit(table, Request(known, commands.Auto(on=True)))).accepted()
    await eventually(lambda: table_store.read(table, lambda croupier: croupier.table.last), "the hand's end")


async def shows_another_history(monkeypatch, service):
    """Signs, from now on, a log in which the first hand was opened a millisecond sooner."""

    async def owns_up_to_nothing(*_):
        return True

    monkeypatch.setattr(Tree, "extends", owns_up_to_nothing)
    redis = service.store.redis
    first, *others = await entries_in(redis)
    await redis.delete(*[key async for key in redis.scan_iter("oyako:{0}:public-log:[hit]*")])
    await log_of(redis).append([first._replace(at=first.at - 1), *others])
