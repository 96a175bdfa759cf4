"""Chinchiro, as the shared tables play it."""

from collections.abc import Sequence

from service.games.chinchiro import betting, commands, rounds
from service.games.chinchiro.table import DiceCroupier, DiceTable
from service.games.chinchiro.view import DiceView, view
from service.rooms import wallets
from service.store.answer import Answer
from service.tables import admission
from service.tables.commands import Request
from service.tables.flow import Flow, Lag
from service.tables.messages import Urgency
from service.tables.views import TableView

_SHOWN_CLOCKS = ("betting", "rolling")


class DiceFlow(Flow[DiceTable]):
    game, table, commands = "chinchiro", DiceTable, commands.ALL

    def begin(self, croupier: DiceCroupier, opener: Request) -> None:
        rounds.begin(croupier)

    def show(self, croupier: DiceCroupier, person: str) -> None:
        rounds.show(croupier, person)

    def invite(self, croupier: DiceCroupier, person: str) -> None:
        table = croupier.table
        if person not in table.guests:
            table.shown_from.pop(person, None)
        table.leaving = [other for other in table.leaving if other != person]
        betting.expect(croupier, person)

    def handle(self, croupier: DiceCroupier, request: Request) -> Answer:
        return rounds.handle(croupier, request)

    def entry_seat(self, croupier: DiceCroupier, request: Request) -> int:
        return betting.entry_seat(croupier, wallets.enrol(croupier.transaction, request.person))

    def entered(self, croupier: DiceCroupier, request: Request) -> None:
        rounds.carry_on(croupier)

    def drawn(self, croupier: DiceCroupier) -> None:
        rounds.carry_on(croupier)

    def time_out(self, croupier: DiceCroupier, seat: int, kind: str) -> None:
        rounds.time_out(croupier, kind)

    def resume(self, croupier: DiceCroupier, *, was_sealed: bool) -> None:
        croupier.table.shown_from.clear()
        if was_sealed:
            rounds.redraw(croupier, Urgency.RESULT)
            rounds.next_round(croupier)
            return
        rounds.begin(croupier)  # Even if it is closing: its message needs a round to say so in.
        if croupier.table.closing:
            rounds.close(croupier, "host")

    def review(self, croupier: DiceCroupier) -> None:
        rounds.review(croupier)

    def lag(self, croupier: DiceCroupier, setting: str) -> Lag | None:
        if setting in ("timer.betting", "timer.rolling"):
            is_running = any(f"timer.{clock.kind}" == setting for clock in croupier.table.clocks.values())
            return "next_countdown" if is_running else None
        is_ours = {self.game, "reset", "games"} & set(setting.split("."))
        is_behind = is_ours and (admission.reason_to_close(croupier) or rounds.has_old_rules(croupier))
        return "next_round" if is_behind else None

    def deadline(self, table: DiceTable, person: str | None) -> int | None:
        """The last call's, if that is the sooner."""
        clocks = (clock for clock in table.clocks.values() if clock.running and clock.kind in _SHOWN_CLOCKS)
        return min((clock.due for clock in clocks), default=None)

    def views(
        self, croupier: DiceCroupier, people: Sequence[str | None], shared: Sequence[TableView]
    ) -> list[DiceView]:
        return [view(croupier, person, each) for person, each in zip(people, shared, strict=True)]
