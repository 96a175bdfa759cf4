"""A club's own rules and points, set in the chat and in the Mini App, and their card."""

import re
from types import SimpleNamespace

import pytest

from engine.games import CURRENT
from service.rooms.house_rules import excluded_by
from service.rooms.room import Settings
from service.telegram.drawing import rules
from service.texts import LANGUAGES, Texts
from tests.games import OPTIONS
from tests.service.telegram.test_settings import tap_through


@pytest.fixture
def speed():
    return 50


async def test_an_admin_sets_points_by_buttons_and_words_and_the_card_shows_them(
    service, sandbox, group, alice, ben
):
    panel = await sandbox.ask(alice, group, "/settings")
    assert (
        await tap_through(sandbox, alice, panel, "Points", "All triplets 5", "8") == "Saved. All triplets: 8"
    )
    await sandbox.until(lambda: {"✏️ All triplets 8", "One-suit triplets 18"} <= set(panel.labels))
    assert not [label for label in panel.labels if "Earth" in label]
    sandbox.say(alice, group, "/settings 上嘎开")
    await sandbox.until(lambda: group.find("Bidding: on"))
    sandbox.say(alice, group, "/ways save Friday")
    await sandbox.until(lambda: group.find("Friday"))
    sandbox.say(alice, group, "/settings 麻将 铜仁")
    await sandbox.until(lambda: group.find("zhaobu/cs-game"))

    sandbox.say(ben, group, "/rules")
    card = await sandbox.until(lambda: group.find("Own points"))
    for words in ("Seven pairs 12", "Golden chicken ×3", "One-suit dragon 36", "not on how the town plays"):
        assert words in card.text
    await sandbox.tap(ben, card, "Friday")
    friday = await sandbox.until(lambda: group.find("One-suit triplets 18 "))
    assert "openly bids" in friday.text and "bidding=true" in friday.buttons[0].url
    assert not sandbox.failures


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("count", [8, 99])
def test_the_card_fits_in_one_message_under_the_wordiest_rules(language, count):
    texts, settings = Texts(language), Settings()
    for name, game in CURRENT.items():
        chosen = {}
        for rule in sorted(game.choices, key=lambda rule: -len(texts(f"rule.{name}.{rule}.about"))):
            if len(chosen) < count and not chosen.keys() & excluded_by(game, rule):
                chosen[rule] = game.choices[rule][-1]
        settings.rules[name] = chosen | {rule: points[-1] for rule, points in game.point_ranges.items()}
    card = rules.draw(OPTIONS, settings, [], texts, SimpleNamespace(public_url=None))
    notes = sum(len(texts(f"rules.saved.{lag}")) for lag in ("next_round", "next_match", "asked"))
    assert len(re.sub("<.*?>", "", card.html).encode("utf-16-le")) // 2 + notes <= 4096


async def test_only_an_admin_saves_the_rooms_rules_in_the_app_and_a_lobby_is_asked_again(
    service, sandbox, group, alice, ben
):
    await sandbox.ask(alice, group, "/settings zhuoji.stake 5")
    lobby = await sandbox.ask(ben, group, "/mahjong")
    path = f"/api/rooms/{await service.room_id(group)}/rules/zhuoji"

    async def save(person, **chosen):
        return (await service.post(path, await service.sign_in(person), json={"rules": chosen}))[1]

    assert (await save(ben, exchange=True))["reason"] == "admin_only"
    assert (await save(alice, bidding=True, fixed_bid=1))["reason"] == "rules_exclusive"
    saved = await save(alice, exchange=True, bidding=False, hero_points=2)
    assert saved == {"rules": {"exchange": True, "hero_points": 2}, "lags": ["asked"]}
    assert (await service.room(group)).settings.rules["zhuoji"] == {"stake": 5, **saved["rules"]}
    await sandbox.until(lambda: "Exchange three · Hero chicken 2" in lobby.text)
