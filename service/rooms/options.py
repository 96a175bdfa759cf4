"""All that a room's admins can set: the room's own options, and those that the games give."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from engine.games import CURRENT
from engine.refusal import Refusal
from service.errors import SetupError
from service.rooms import house_rules, zone_names, zones
from service.rooms.option import (
    POINTS_PAGE,
    SWITCH,
    Option,
    field_option,
    open_option,
    points_option,
    rule_option,
    timer_option,
)
from service.rooms.option_names import Meaning, Names
from service.rooms.option_words import named, not_offered, opposite, value_of
from service.rooms.room import Room, Settings
from service.rooms.rulebook import GameRulebook
from service.rooms.timer import Timer
from service.texts import LANGUAGES, Texts

_MAX_ODD_TOPICS = 100


@dataclass(frozen=True)
class GameOptions:
    """What a game adds to `/settings` and `/rules`. Its house rules and presets are the engine's."""

    timers: Sequence[Timer] = ()
    limits: Sequence[str] = ()
    """The house rules that limit stakes. They are on the page of limits, and outlast a change of preset."""
    pages: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """Further pages, with the house rules on each. Any other rule is on the page named after the game."""
    points: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """The values of the table of points, in groups."""
    points_need: Mapping[str, str] = field(default_factory=dict)
    """Those of them that count only under a house rule, with that rule."""
    synonyms: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """By rule, what else people call it."""
    opposites: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """By switch, what people call that which it turns off."""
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
        self.sections = [
            page for page in (*own, POINTS_PAGE, "limits", "timers", "games") if self.listed_on(page)
        ]
        """The pages that the first one leads to."""

    def listed_on(self, page: str) -> list[str]:
        return [name for name, option in self.by_name.items() if option.page == page]

    def is_page(self, name: str) -> bool:
        return name in ("home", "reset", *self.sections) or name in self.by_name

    def understood(self, typed: str, settings: Settings) -> tuple[str, str]:
        """The page or option that the words after `/settings` name, and the value, if there is one.

        Of the things that a word can mean, it takes the first that the value would change, or else fits.
        """
        name, _, word = typed.partition(" ")
        if not typed or self.is_page(name):
            return name, word
        readings = [
            (meaning.name, opposite(rest) if meaning.is_opposite else rest)
            for meaning, rest in self._names.readings(typed)
        ]
        if not readings:
            raise Refusal("unknown_setting")
        return max(readings, key=lambda reading: self._fit(reading[0], reading[1], settings))

    def _fit(self, name: str, word: str, settings: Settings) -> int:
        """2 if the value changes the setting or there is none, 1 if it is as it was, 0 if it is refused."""
        if not word:
            return 2
        if name in self.presets:
            return 2 * (named(word, f"preset.{name}", self.presets[name]) in self.presets[name])
        if (option := self.by_name.get(name)) is None:
            return 0
        try:
            return 1 + (value_of(option, word, settings) != option.read(settings))
        except Refusal:
            return 0

    @cached_property
    def _names(self) -> Names:
        names, languages = Names(), list(map(Texts, LANGUAGES))
        for game, given in self.games.items():
            for is_opposite, words_by_rule in ((False, given.synonyms), (True, given.opposites)):
                for rule, words in words_by_rule.items():
                    for word in words:
                        names.add(word, Meaning(f"{game}.{rule}", is_opposite))
        shown = [(option.text, name) for name, option in self.by_name.items()]
        shown += [(f"settings.page.{page}", page) for page in self.sections]
        for game, presets in self.presets.items():
            shown += [(f"settings.open.{game}", game), *((f"preset.{game}.{name}", game) for name in presets)]
        for key, name in shown:
            for word in (name.rpartition(".")[2], *(texts(key) for texts in languages)):
                names.add(word, Meaning(name))
        return names

    def preset_of(self, game: str, settings: Settings) -> str | None:
        return house_rules.preset_of(CURRENT[game], settings.rules.get(game, {}), self.games[game].limits)

    def change(self, room: Room, name: str, word: str, topic: int | None) -> list[str]:
        """Does what `/settings <name> <word>` says, written in this topic.

        Returns what else has moved: rules that can't be played with this one, and those that a preset sets
        on other pages than its own. The table of points counts as one, by the name of its page.
        """
        before = {game: dict(rules) for game, rules in room.settings.rules.items()}
        self._change(room, name, word, topic)
        if name == "reset":
            return []
        moved = []
        for other, option in self.by_name.items():
            game, _, rule = other.partition(".")
            has_moved = before.get(game, {}).get(rule) != room.settings.rules.get(game, {}).get(rule)
            if has_moved and name not in (other, option.page):
                moved.append(option.page if option.usual else other)
        return list(dict.fromkeys(moved))

    def _change(self, room: Room, name: str, word: str, topic: int | None) -> None:
        settings = room.settings
        if name == "zone":
            settings.zone = zone_names.named(word)
        elif option := self.by_name.get(name):
            option.write(settings, value_of(option, word, settings))
        elif name in self.presets:
            if (word := named(word, f"preset.{name}", self.presets[name])) not in self.presets[name]:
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
    for rule in CURRENT[game].point_ranges:
        yield f"{game}.{rule}", points_option(game, rule)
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
