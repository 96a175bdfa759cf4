"""The pages of `/settings`. A button says the value that it sets, so a second tap changes nothing more."""

from dataclasses import dataclass

from engine.games import CURRENT
from service.botapi.keyboard import Button, Keyboard
from service.rooms import zones
from service.rooms.house_rules import Value, differences, spelled, value_name
from service.rooms.option import POINTS_PAGE
from service.rooms.options import Options
from service.rooms.room import Room
from service.telegram.buttons import command_button
from service.telegram.drawing.message import Drawing, paragraphs
from service.telegram.drawing.rows import rows
from service.telegram.drawing.scene import house_rules
from service.texts import Html, Texts, lines

_ROUND_POINTS = (*range(11), 12, 15, 20, 25, 30, 40, 50, 60, 80, 100)
"""The values of the table of points that have a button. Any other is typed."""


@dataclass(frozen=True)
class Pages:
    options: Options
    room: Room
    topic: int | None
    texts: Texts
    is_remote: bool = False
    """They are a group's, shown in an admin's private chat."""

    def draw(self, page: str) -> Drawing:
        if page == "home":
            return self._home()
        if page == "reset":
            confirm = self._button(self.texts("settings.reset.yes"), "reset yes")
            return self._page("settings.reset", [self.texts.html("settings.reset.about")], [[confirm]])
        if page == POINTS_PAGE:
            return self._points()
        if option := self.options.by_name.get(page):
            return self._point(page, option.usual(self.room.settings)) if option.usual else self._option(page)
        return self._section(page)

    def chosen(self, name: str) -> str:
        """What a change to this setting has come to, in a few words."""
        if name in self.options.by_name:
            return self.texts(
                "bot.saved.value", name=self.texts(self.options.by_name[name].text), value=self._shown(name)
            )
        return self.texts("settings.reset" if name == "reset" else f"settings.page.{name}")

    def _home(self) -> Drawing:
        texts, settings = self.texts, self.room.settings
        games = (
            lines(
                texts.html("bot.settings.heading", title=texts(f"game.{game}")),
                house_rules(game, differences(CURRENT[game], settings.rules.get(game, {})), texts)
                or texts("rules.standard"),
            )
            for game in self.options.games
            if CURRENT[game].choices
        )
        html = paragraphs(
            texts.html("bot.settings.title", title=texts("settings.home")),
            *games,
            *map(self._described, self.options.listed_on("home")),
        )
        buttons = [self._button(texts(f"settings.page.{page}"), page) for page in self.options.sections]
        buttons += map(self._opener, self.options.listed_on("home"))
        buttons += [] if self.is_remote else [command_button(texts("settings.events"), "event")]
        buttons.append(self._button(texts("settings.reset"), "reset"))
        return Drawing(html, rows(buttons, 2))

    def _section(self, page: str) -> Drawing:
        listed = self.options.listed_on(page)
        notes, keyboard = list(map(self._described, listed)), rows(map(self._opener, listed), 2)
        if page in self.options.presets:
            abouts = (f"preset.{page}.{name}.about" for name in self.options.presets[page])
            notes += map(
                self.texts.html, ("settings.presets.about", *filter(self.texts.__contains__, abouts))
            )
            keyboard += self._presets(page)
        if f"settings.page.{page}.about" in self.texts:
            notes.append(self.texts.html(f"settings.page.{page}.about"))
        if page == "games" and self._has_topics() and not self.is_remote:
            is_open = self.room.settings.is_open_in(self.topic)
            notes.append(self.texts.html(f"settings.topic.{'open' if is_open else 'closed'}"))
            words = ("not_here" if is_open else "here", "only_here", "everywhere")
            keyboard += [
                [self._button(self.texts(f"settings.topic.{word}"), f"games {word}")] for word in words
            ]
        return self._page(f"settings.page.{page}", notes, keyboard)

    def _option(self, name: str) -> Drawing:
        option = self.options.by_name[name]
        chosen = option.read(self.room.settings)
        is_numeric = isinstance(chosen, int)
        buttons = (
            self._button(_ticked(self._value(name, value), value == chosen), f"{name} {spelled(value)}")
            for value in (sorted(option.values) if is_numeric else option.values)
        )
        notes = [
            self._described(name),
            *([self.texts.html("bot.settings.zone_hint")] if name == "zone" and not self.is_remote else []),
        ]
        title = "settings.home" if option.page == "home" else f"settings.page.{option.page}"
        return self._page(title, notes, rows(buttons, 4 if len(option.values) > 6 else 3), option.page)

    def _points(self) -> Drawing:
        """Each value is on its button. One that counts only under a rule that is off is left out."""
        notes, keyboard = [], []
        for game, given in self.options.games.items():
            chosen = self.room.settings.rules.get(game, {})
            notes += [self.texts.html(f"rules.{game}.points")] if given.points else []
            for rules in given.points.values():
                shown = (
                    rule for rule in rules if rule in chosen or given.points_need.get(rule) in (None, *chosen)
                )
                keyboard += rows((self._point_opener(f"{game}.{rule}", rule in chosen) for rule in shown), 2)
        return self._page(
            f"settings.page.{POINTS_PAGE}", [*notes, self.texts.html("bot.settings.points")], keyboard
        )

    def _point_opener(self, name: str, is_set: bool) -> Button:
        title = self.texts(self.options.by_name[name].text)
        return self._button(f"{'✏️ ' * is_set}{title} {self._shown(name)}", name)

    def _point(self, name: str, usual: int) -> Drawing:
        option, texts = self.options.by_name[name], self.texts
        chosen, title = int(option.read(self.room.settings)), texts(option.text)
        values = sorted({*_ROUND_POINTS, chosen, usual}.intersection(map(int, option.values)))
        buttons = (
            self._button(_ticked(self._value(name, value), value == chosen), f"{name} {value}")
            for value in values
        )
        reset = self._button(texts("rules.usual", value=self._value(name, usual)), f"{name} usual")
        about = texts.html("bot.settings.point", usual=self._value(name, usual))
        notes = [texts.html("bot.settings.option", name=title, value=self._shown(name), about=about)]
        if len(values) < len(option.values) and not self.is_remote:
            least, most = option.values[0], option.values[-1]
            notes.append(texts.html("bot.settings.point_hint", name=title, least=least, most=most))
        keyboard = [*rows(buttons, 4), *([[reset]] if chosen != usual else [])]
        return self._page(f"settings.page.{POINTS_PAGE}", notes, keyboard, POINTS_PAGE)

    def _presets(self, game: str) -> Keyboard:
        chosen = self.options.preset_of(game, self.room.settings)
        buttons = (
            self._button(
                f"{'🔘' if name == chosen else '⚪'} {self.texts(f'preset.{game}.{name}')}",
                f"{game} {name}",
            )
            for name in self.options.presets[game]
        )
        return rows(buttons, 2)

    def _has_topics(self) -> bool:
        """Whether the group is known to be a forum. A message in its General topic doesn't show that."""
        settings = self.room.settings
        return self.topic is not None or bool(settings.odd_topics) or not settings.topics_open

    def _page(self, title: str, notes: list[Html], keyboard: Keyboard, back: str = "home") -> Drawing:
        # A section's name has an emoji of its own.
        heading = "bot.settings.heading" if title.startswith("settings.page.") else "bot.settings.title"
        html = paragraphs(self.texts.html(heading, title=self.texts(title)), *notes)
        return Drawing(html, [*keyboard, [self._button(self.texts("settings.back"), back)]])

    def _described(self, name: str) -> Html:
        option, texts = self.options.by_name[name], self.texts
        about = texts(f"{option.text}.about")
        return texts.html(
            "bot.settings.option", name=texts(option.text), value=self._shown(name), about=about
        )

    def _shown(self, name: str) -> str:
        value = self.options.by_name[name].read(self.room.settings)
        return zones.shown(str(value)) if name == "zone" else self._value(name, value)

    def _opener(self, name: str) -> Button:
        """An option's button in a list. A switch flips at once, and anything else opens its page."""
        option = self.options.by_name[name]
        value, title = option.read(self.room.settings), self.texts(option.text)
        if isinstance(value, bool):
            return self._button(f"{'✅' if value else '⬜'} {title}", f"{name} {spelled(not value)}")
        return self._button(f"{title} ›", name)

    def _value(self, name: str, value: Value) -> str:
        if name.startswith("timer.") and isinstance(value, int):
            unit, count = ("minutes", value // 60) if value >= 120 and not value % 60 else ("seconds", value)
            return self.texts(f"settings.{unit}", count=count)
        return value_name(self.options.by_name[name].text, value, self.texts)

    def _button(self, label: str, words: str) -> Button:
        return command_button(
            label, f"group {self.room.id} {words}" if self.is_remote else f"settings {words}"
        )


def _ticked(label: str, is_chosen: bool) -> str:
    return f"✓ {label}" if is_chosen else label
