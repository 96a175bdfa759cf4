"""All that a room's admins can set: the room's own options, and those that the games give."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from engine.games import CURRENT
from engine.refusal import Refusal
from service.errors import SetupError
from service.rooms import house_rules, zone_names, zones
from service.rooms.option import SWITCH, Option, field_option, open_option, rule_option, timer_option
from service.rooms.option_words import not_offered, value_of
from service.rooms.room import Room, Settings
from service.rooms.rulebook import GameRulebook
from service.rooms.timer import Timer
from service.texts import LANGUAGES

_MAX_ODD_TOPICS = 100


@dataclass(frozen=True)
class GameOptions:
    """What a game adds to `/settings` and `/rules`. Its house rules and presets are the engine's."""

    timers: Sequence[Timer] = ()
    limits: Sequence[str] = ()
    """The house rules that limit stakes. They are on the page of limits, and outlast a change of preset."""
    pages: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """Further pages, with the house rules on each. Any other rule is on the page named after the game."""
    others: Mapping[str, Option] = field(default_factory=dict)
    """Options that are neither timers nor house rules, by name."""
    rulebook: GameRulebook | None = None


class Options:
    def __init__(self, games: Mapping[str, GameOptions]) -> None:
        self.games = games
        listed = [
            ("language", field_option("language", LANGUAGES)),
            ("zone", field_option("zone", zones.COMMON)),
            ("quiet", field_option("quiet", SWITCH)),
            *(option for game, given in games.items() for option in _options_of(game, given)),
        ]
        self.by_name = dict(listed)
        if len(self.by_name) < len(listed):
            raise SetupError("two games have a setting of the same name")
        self.presets = {game: CURRENT[game].presets for game in games if CURRENT[game].presets}
        own = (page for game, given in games.items() for page in (game, *given.pages))
        self.sections = [page for page in (*own, "limits", "timers", "games") if self.listed_on(page)]
        """The pages that the first one leads to."""

    def listed_on(self, page: str) -> list[str]:
        return [name for name, option in self.by_name.items() if option.page == page]

    def is_page(self, name: str) -> bool:
        return name in ("home", "reset", *self.sections) or name in self.by_name

    def preset_of(self, game: str, settings: Settings) -> str | None:
        return house_rules.preset_of(CURRENT[game], settings.rules.get(game, {}), self.games[game].limits)

    def change(self, room: Room, name: str, word: str, topic: int | None) -> list[str]:
        """Does what `/settings <name> <word>` says, written in this topic.

        Returns the options that a preset has moved on other pages than its own, where the admin won't see it.
        """
        before = {
            other: option.read(room.settings)
            for other, option in self.by_name.items()
            if name in self.presets and option.page != name
        }
        self._change(room, name, word, topic)
        return [other for other, value in before.items() if self.by_name[other].read(room.settings) != value]

    def _change(self, room: Room, name: str, word: str, topic: int | None) -> None:
        settings = room.settings
        if name == "zone":
            settings.zone = zone_names.named(word)
        elif option := self.by_name.get(name):
            option.write(settings, value_of(option, word, settings.language))
        elif name in self.presets:
            if word not in self.presets[name]:
                raise not_offered(self.presets[name])
            rules, limits = settings.rules.get(name, {}), self.games[name].limits
            settings.rules[name] = house_rules.with_preset(CURRENT[name], rules, limits, word)
        elif name == "games":
            _change_topics(settings, word, topic)
        elif (name, word) == ("reset", "yes"):
            room.settings = Settings(settings.language, settings.zone)
        else:
            raise Refusal("unknown_setting")


def _options_of(game: str, given: GameOptions) -> Iterator[tuple[str, Option]]:
    yield f"open.{game}", open_option(game)
    for timer in given.timers:
        yield f"timer.{timer.name}", timer_option(timer)
    pages = {rule: page for page, rules in {"limits": given.limits, **given.pages}.items() for rule in rules}
    for rule, values in CURRENT[game].choices.items():
        yield f"{game}.{rule}", rule_option(pages.get(rule, game), game, rule, values[0], values)
    yield from given.others.items()


def _change_topics(settings: Settings, word: str, topic: int | None) -> None:
    match word:
        case "everywhere":
            settings.topics_open, settings.odd_topics = True, []
        case "only_here":
            settings.topics_open, settings.odd_topics = False, [topic]
        case "here" | "not_here":
            others = [other for other in settings.odd_topics if other != topic]
            is_odd = (word == "here") != settings.topics_open
            if is_odd and len(others) >= _MAX_ODD_TOPICS:
                raise Refusal("too_many_topics", most=_MAX_ODD_TOPICS)
            settings.odd_topics = [*others, topic] if is_odd else others
        case _:
            raise not_offered(("here", "not_here", "only_here", "everywhere"))
