"""The pages of `/voice`: a person's rooms, a set's lines, and one line."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from service.botapi.keyboard import Button, Keyboard
from service.history.memberships import Membership
from service.talk.audio import MAX_SECONDS
from service.talk.recording import Slot
from service.telegram.buttons import command_button
from service.texts import Html, Texts, lines

Page = tuple[Html, Keyboard]
_CALLS_IN_A_ROW = 2


def button(label: str, verb: str, slot: Slot, draft: int = 0) -> Button:
    """`draft` is the message with a note that waits for its line, if there is one."""
    return command_button(label, f"voice {verb}:{slot.room}:{slot.is_default:d}:{slot.line}:{draft}")


def rooms(texts: Texts, memberships: Iterable[Membership], draft: int) -> Page:
    keyboard = [[button(each.label, "calls", Slot(each.room.id), draft)] for each in memberships]
    return texts.html("bot.voice.which_room"), keyboard


@dataclass
class Pages:
    """Those of one set."""

    texts: Texts
    slot: Slot
    room_name: str
    recorded: Collection[str]
    draft: int

    def calls(self, calls: Sequence[str], *, is_admin: bool) -> Page:
        buttons = [self._line_button(call) for call in calls]
        keyboard = [buttons[at : at + _CALLS_IN_A_ROW] for at in range(0, len(buttons), _CALLS_IN_A_ROW)]
        keyboard.append([self._button("phrases", "phrases")])
        if self.slot.is_default:
            keyboard += [] if self.draft else [[self._button("copy", "copy")]]
            keyboard.append([self._button("own", "calls", is_default=False)])
        elif is_admin:
            keyboard.append([self._button("default", "calls", is_default=True)])
        keyboard.append([self._button("rooms", "rooms")])
        return self._question(), keyboard

    def phrases(self, phrases: Sequence[str]) -> Page:
        keyboard = [[self._line_button(phrase)] for phrase in phrases]
        return self._question(), [*keyboard, [self._button("back", "calls")]]

    def line(self, back_to: str) -> Page:
        is_recorded = self.slot.line in self.recorded
        said = self.texts(f"talk.line.{self.slot.line}")
        asking = "bot.voice.replace" if is_recorded else "bot.voice.record"
        text = lines(self.title, self.texts.html(asking, line=said, most=MAX_SECONDS))
        actions = [self._button("listen", "listen"), self._button("delete", "delete")]
        return text, [*([actions] if is_recorded else []), [self._button("back", back_to)]]

    @property
    def title(self) -> Html:
        key = "bot.voice.title.default" if self.slot.is_default else "bot.voice.title.own"
        return self.texts.html(key, room=self.room_name)

    def _question(self) -> Html:
        if self.draft:
            return lines(self.title, self.texts.html("bot.voice.which_line"))
        about = "bot.voice.about.default" if self.slot.is_default else "bot.voice.about.own"
        return lines(self.title, self.texts.html(about, most=MAX_SECONDS))

    def _line_button(self, line: str) -> Button:
        label = ("🔊 " if line in self.recorded else "") + self.texts(f"talk.line.{line}")
        return button(label, "keep" if self.draft else "line", replace(self.slot, line=line), self.draft)

    def _button(self, label: str, verb: str, **changes: bool) -> Button:
        text = self.texts(f"bot.voice.button.{label}")
        return button(text, verb, replace(self.slot, **changes), self.draft)
