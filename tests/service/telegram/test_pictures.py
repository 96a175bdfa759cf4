"""Cards under results, and pictures to save, through the real aiogram and the sandbox."""

import asyncio
import io
from functools import partial
from types import SimpleNamespace

import pytest
import zxingcpp
from PIL import Image

from service.pace import Pace
from service.telegram import pictures

pytestmark = pytest.mark.cards


@pytest.fixture
def speed():
    return 100


@pytest.fixture
async def winning_turn(service, sandbox, group, alice, stack_wall):
    """A match of one hand, in which Alice is dealt a win."""
    stack_wall("111222333m888p5p", draws="5p")
    await service.set_timers(group, lobby=9000, ready=9000, turn=9000, claim=9000)
    chat = sandbox.private(alice)
    await sandbox.ask(alice, chat, "/start")
    lobby = await sandbox.ask(alice, group, "/mahjong")
    for label in ("1 hand", "Start with computers"):
        await sandbox.tap(alice, lobby, label)
    await sandbox.tap(alice, await sandbox.until(lambda: group.find(button="Ready")), "Ready")
    return await sandbox.until(lambda: (turn := chat.find("You can win!")) and not turn.silent and turn)


def picture_of(message):
    assert message.document.kind == "photo"
    return Image.open(io.BytesIO(message.document.data))


@pytest.mark.parametrize("options", [{"public_url": None}])
async def test_with_only_a_token_a_hands_own_message_becomes_its_card(
    sandbox, group, alice, ben, winning_turn
):
    hand = group.find("hand 1 of 1")
    await sandbox.tap(alice, winning_turn, "Win")
    end = await sandbox.until(lambda: group.find("Final standings"), 90)
    await sandbox.until(lambda: hand.document and winning_turn.document, 90)
    assert hand.text.startswith("🏆 Alice wins · +")
    assert (picture_of(hand).size, picture_of(end).width) == ((1200, 630), 900)
    assert winning_turn.document.data == hand.document.data
    assert [message for message in group.log[group.log.index(hand) :] if "record" not in message.text] == [
        hand,
        end,
    ]

    chat = sandbox.private(ben)
    sandbox.start(ben, hand.button("Picture").url)
    named = await sandbox.until(lambda: chat.find("QR code"), 90)
    await sandbox.tap(ben, named, "Hide names", timeout=90)
    nameless = await sandbox.until(lambda: chat.find("QR code", after=named), 90)
    address = zxingcpp.read_barcode(picture_of(nameless)).text
    assert address[-32:] in nameless.text
    assert address[-32:] not in named.text
    assert nameless.buttons == []
    sandbox.start(ben, address)
    await sandbox.until(lambda: chat.find("This record", after=nameless), 90)
    assert not sandbox.failures


async def test_where_photos_are_forbidden_the_result_previews_its_replay(
    service, sandbox, group, alice, winning_turn
):
    group.forbids_media, hand, chat = True, group.find("hand 1 of 1"), sandbox.private(alice)
    await sandbox.tap(alice, winning_turn, "Win")
    await sandbox.until(lambda: group.find("Final standings") and "What paid" in hand.text, 90)
    assert hand.document is None
    assert hand.content.preview["url"] == hand.links[0]

    end = await sandbox.until(lambda: chat.find("Final standings"), 90)
    sandbox.say(alice, chat, "/picture MATCH", reply_to=winning_turn)
    saved = await sandbox.until(lambda: chat.find("QR code"), 90)
    assert saved.document.data == end.document.data
    assert zxingcpp.read_barcode(picture_of(saved)).text == hand.links[0]
    await sandbox.tap(alice, end, "Rematch")
    await sandbox.until(lambda: group.find(button="Ready") or group.find(button="Sit down"))


async def test_chats_share_a_painting_and_go_without_when_it_is_late_or_too_many_are_wanted(monkeypatch):
    painted = []

    async def run(work):
        painted.append(work())
        if not painted[-1]:
            await asyncio.Event().wait()
        return painted[-1]

    monkeypatch.setattr(pictures, "PATIENCE_SECONDS", 0.05)
    paint = pictures.Painter(SimpleNamespace(run=run), Pace()).paint
    assert await asyncio.gather(*(paint(partial(bytes, 1)) for _ in range(5))) == [bytes(1)] * 5
    assert await paint(partial(bytes, 0)) is None
    assert painted == [bytes(1), b""]
    assert None in [await paint(partial(bytes, size)) for size in range(2, 40)]
