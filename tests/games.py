"""The real games' options and rewards, put together as the wiring does it."""

from functools import partial

from service.operations import audit as auditing
from service.wiring import GAMES, options_of, rewards_of

OPTIONS, REWARDS = options_of(GAMES), rewards_of(GAMES)
audit = partial(auditing.audit, rewards=REWARDS)
