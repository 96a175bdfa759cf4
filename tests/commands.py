"""All games' commands under one name, for tests that sit at both games' tables."""

from service.games.chinchiro import commands as dice
from service.games.chinchiro.commands import *  # noqa: F403
from service.games.zhuoji import commands as tiles
from service.games.zhuoji.commands import *  # noqa: F403
from service.tables.commands import *  # noqa: F403
from service.tables.commands import SHARED

ALL = (*SHARED, *dice.ALL, *tiles.ALL)
