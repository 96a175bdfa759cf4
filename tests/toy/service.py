"""All that the service knows of the toy game: whoever calls the coin has it tossed at once."""

from dataclasses import replace
from functools import partial

from engine.events import PLAYER
from engine.refusal import Refusal
from replays.texts import signed
from service.games.game import Game
from service.league.game_rewards import GameRewards, Task
from service.records.hand_info import load_hand
from service.rooms import wallets
from service.rooms.options import GameOptions
from service.rooms.timer import Timer
from service.store.answer import done
from service.tables import admission, commands
from service.tables.flow import Flow
from service.tables.messages import Urgency
from service.tables.table import Table
from service.tables.views import hand_view
from service.telegram.buttons import command_button
from service.telegram.drawing.message import Drawing
from service.telegram.game_chat import GameChat
from service.telegram.handlers.tables import open_table
from service.texts import lines
from tests.toy import engine

CALLING = Timer("calling", 6000, (600, 6000))
REWARDS_1 = GameRewards(sign="🪙", tasks=(Task("coin_play", "coin", 2, 70, lambda seat: True),))
REWARDS_2 = replace(REWARDS_1, version=2, tasks=(REWARDS_1.tasks[0]._replace(chips=90),))


class Call(commands.Command, frozen=True):
    side: engine.Side


class CoinTable(Table):
    callers: int = 0


class CoinFlow(Flow):
    game, table, commands = "coin", CoinTable, (Call,)

    def begin(self, croupier, opener=None):
        croupier.open_hand(croupier.rules())
        admission.wait_for_players(croupier, CALLING)
        croupier.redraw(Urgency.RESULT, hand=croupier.table.hand)

    def show(self, croupier, person):
        croupier.redraw(Urgency.REPLY, hand=croupier.table.hand, anew=True)

    def handle(self, croupier, request):
        if isinstance(request.command, commands.Attend | commands.Leave):
            return done()
        if not isinstance(request.command, Call):
            raise Refusal("wrong_game")
        croupier.require_current(request)
        croupier.require_allowed(request.person.id)
        croupier.play(engine.Call(self.entry_seat(croupier, request), request.command.side, by=PLAYER))
        if croupier.close_entries(PLAYER):
            self.drawn(croupier)
        return done()

    def entry_seat(self, croupier, request):
        seat = croupier.hand_info.seat_of(request.person.id)
        return (
            croupier.seat_person(wallets.enrol(croupier.transaction, request.person))
            if seat is None
            else seat
        )

    def drawn(self, croupier):
        croupier.table.callers += 1
        self.resume(croupier, was_sealed=True)

    def time_out(self, croupier, seat, kind):
        croupier.cancel_hand("idle")
        croupier.shut("idle")

    def resume(self, croupier, *, was_sealed):
        if was_sealed:
            croupier.redraw(Urgency.RESULT, hand=croupier.hand_info.id)
        self.begin(croupier)


class CoinChat(GameChat):
    words = listed = ("coin",)

    def __init__(self):
        self.moves = {"coin": partial(open_table, game="coin")}

    def menu(self, texts, links, *, in_group):
        return [[command_button(texts("game.coin"), "coin")]]

    def draw(self, croupier, scene):
        hand, texts = hand_view(*load_hand(croupier.transaction, scene.post.hand), None), scene.texts
        title = texts("card.number.coin", number=hand.number)
        if hand.link is None:
            buttons = [scene.button(texts(f"coin.hand.{side}"), Call(side)) for side in engine.SIDES]
            return Drawing(lines(title, f"👥 {scene.table.callers}", scene.footer(hand)), [buttons])
        results = (
            f"{name} {signed(own.paid)}" for name, own in zip(scene.names(hand), hand.view.seats, strict=True)
        )
        return Drawing(lines(title, *results, scene.rewards(hand), scene.footer(hand)), [], is_final=True)


COIN = Game(CoinFlow(), CoinChat, GameOptions(timers=(CALLING,)), (REWARDS_1,))
