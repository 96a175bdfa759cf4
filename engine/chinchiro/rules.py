"""The numbers and house rules that a round is played by. A round's first event holds them."""

from typing import Annotated

from msgspec import Meta, Struct, field

from engine.chinchiro.hands import AT_ONCE, HIFUMI_LOSES, WORST_LOSS, HandName

MAX_PLAYERS = 10
MAX_SEATS = 40
"""Someone who withdraws keeps their seat number, so a round can have more seats than players."""
MAX_BETS_PER_SEAT = 100
"""Every changed bet is a line of the record, which has to stay small enough to be verified."""
THROWS_PER_TURN = 3


class Rules(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """A round's betting limits and house rules.

    A record omits the house rules that are off. The numbers have default factories, so they are always
    written.
    """

    min_bet: Annotated[int, Meta(ge=1, le=1_000_000)] = field(default_factory=lambda: 5)
    max_bet: Annotated[int, Meta(ge=1, le=1_000_000)] = field(default_factory=lambda: 500)
    spill_percent: Annotated[int, Meta(ge=0, le=10)] = field(default_factory=lambda: 1)

    hifumi_multiplies: bool = False
    """Hifumi doubles the winner's multiplier, where otherwise the larger of the two counts."""
    traditional: bool = False
    """本場: a player may bank, and the dealer's best and worst hands end the round at once."""

    def __post_init__(self) -> None:
        if self.min_bet > self.max_bet:
            raise ValueError(f"the smallest bet, {self.min_bet}, is above the largest, {self.max_bet}")

    @property
    def at_once(self) -> dict[HandName, int]:
        """The dealer's hands that settle every bet unthrown, with each player's result in bets."""
        return AT_ONCE if self.traditional else {}

    @property
    def worst_loss(self) -> int:
        """The most that either side can lose, in bets. In the traditional deal hifumi only meets a point."""
        return WORST_LOSS * HIFUMI_LOSES if self.hifumi_multiplies and not self.traditional else WORST_LOSS
