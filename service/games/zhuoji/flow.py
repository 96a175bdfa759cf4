"""Catch-the-chicken mahjong, as the shared tables play it."""

from collections.abc import Sequence

from msgspec.structs import asdict, replace

from service.games.zhuoji import commands, lobby, matches, rematch, terms, turns, view
from service.games.zhuoji.options import top_stake
from service.games.zhuoji.plays import Plays
from service.games.zhuoji.table import MahjongCroupier, MahjongTable
from service.rooms import wallets
from service.rooms.room import load_room
from service.store.answer import Answer, done
from service.store.transaction import Transaction
from service.tables import admission
from service.tables.commands import Attend, Close, Leave, Open, Request
from service.tables.flow import Flow, Lag
from service.tables.table import Table
from service.tables.views import TableView


class MahjongFlow(Flow[MahjongTable]):
    game, table, commands = "zhuoji", MahjongTable, commands.ALL

    def lay(self, transaction: Transaction, blank: Table, opener: Request) -> MahjongTable:
        match = terms.usual(load_room(transaction).settings, wallets.enrol(transaction, opener.person))
        return MahjongTable(**asdict(blank), match=match)

    def begin(self, croupier: MahjongCroupier, opener: Request) -> None:
        lobby.begin(croupier, opener)

    def choose(self, tables: Sequence[MahjongTable], opener: Request) -> MahjongTable | None:
        """Their own, or else the lobby, unless they ask for computers and so wouldn't see its terms."""
        own = [table for table in tables if table.is_seated(opener.person.id)]
        lobbies = [] if _is_quick(opener) else [table for table in tables if table.status == "lobby"]
        return next(iter(own or lobbies[-1:]), None)

    def receive(self, croupier: MahjongCroupier, opener: Request) -> None:
        super().receive(croupier, opener)
        if _is_quick(opener) and croupier.table.status == "lobby":
            lobby.handle(croupier, replace(opener, command=commands.Fill()))

    def show(self, croupier: MahjongCroupier, person: str) -> None:
        matches.show(croupier, person)

    def handle(self, croupier: MahjongCroupier, request: Request) -> Answer:
        table, person = croupier.table, request.person.id
        handle = lobby.handle if table.status == "lobby" else matches.handle
        match request.command:
            case Attend(in_app):
                return matches.attend(croupier, request, in_app)
            case Close():
                lobby.require_host(croupier, request)
                return matches.close(croupier, "host")
            case commands.NeverPong(on):
                return turns.set_never_pong(croupier, request.person, on)
            case Leave() if croupier.room.owner not in (None, person):
                answer = handle(croupier, request) if table.is_seated(person) else done("left")
                if table.match.seat_of(person) is None:
                    croupier.see_out(person)
                return answer
        return handle(croupier, request)

    def handle_closed(self, croupier: MahjongCroupier, request: Request) -> Answer:
        if isinstance(request.command, commands.Rematch):
            return rematch.ask(croupier, request)
        return super().handle_closed(croupier, request)

    def time_out(self, croupier: MahjongCroupier, seat: int, kind: str) -> None:
        matches.time_out(croupier, seat, kind)

    def resume(self, croupier: MahjongCroupier, *, was_sealed: bool) -> None:
        if was_sealed:
            matches.show_result(croupier)
        if croupier.table.closing:
            matches.close(croupier, "host")
        else:
            matches.next_hand(croupier)

    def review(self, croupier: MahjongCroupier) -> None:
        (lobby if croupier.table.status == "lobby" else matches).review(croupier)

    def lag(self, croupier: MahjongCroupier, setting: str) -> Lag | None:
        table, match = croupier.table, croupier.table.match
        if setting.startswith("timer."):
            return _timer_lag(croupier, setting.removeprefix("timer.")) if table.hand else None
        if not {self.game, "reset", "games", "top_stake"} & set(setting.split(".")):
            return None
        if table.status == "lobby":
            return "asked" if any(chair.asked for chair in match.chairs) else None
        is_too_high = match.stake > top_stake(croupier.room.settings)
        is_behind = is_too_high or admission.reason_to_close(croupier) or terms.differ_from_room(croupier)
        return "next_match" if is_behind else None

    def deadline(self, table: MahjongTable, person: str | None) -> int | None:
        return view.countdown(table, table.match.seat_of(person) if person else None)[0]

    def shows_last(self, croupier: MahjongCroupier) -> bool:
        """In the thick of a hand nobody looks at the one before, and it would double every update."""
        return not croupier.table.hand or croupier.hand.entry_open

    def views(
        self, croupier: MahjongCroupier, people: Sequence[str | None], shared: Sequence[TableView]
    ) -> list[view.MahjongView]:
        return list(view.views(croupier, people, shared))

    def view_cache(self, croupier: MahjongCroupier) -> Plays | None:
        return Plays.at(croupier)


def _is_quick(request: Request) -> bool:
    return isinstance(request.command, Open) and request.command.is_quick


def _timer_lag(croupier: MahjongCroupier, timer: str) -> Lag | None:
    """It is said of any dealt hand, since whether a claim's clock is running is a secret."""
    if timer == "bank":
        return "next_hand"
    running = ("ready",) if croupier.hand.entry_open else ("turn", "claim")
    return "next_countdown" if timer in running else None
