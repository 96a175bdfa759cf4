"""/settings and /rules, and what they do to the chat."""

import pytest

from engine.refusal import Refusal
from service.rooms import zone_names, zones
from service.rooms.room import Room, Settings
from service.telegram.drawing.settings import Pages
from service.texts import LANGUAGES, Texts
from tests.games import OPTIONS


@pytest.fixture
def speed():
    return 50


async def tap_through(sandbox, person, message, *labels):
    for label in labels:
        await sandbox.until(lambda label=label: any(label in each for each in message.labels), what=label)
        toast = await sandbox.tap(person, message, label)
    return toast


async def test_an_admin_changes_a_rule_in_one_message_and_the_table_says_so(
    service, sandbox, group, alice, ben
):
    await service.set_timers(group, idle=9000, betting=9000, rolling=9000)
    panel = await sandbox.ask(alice, group, "/settings")
    toast = await tap_through(sandbox, alice, panel, "Dice rules", "Traditional deal")
    assert toast == "Saved. Traditional deal: on"
    await tap_through(sandbox, alice, panel, "Spill rate", "7%")
    await sandbox.until(lambda: "Spill rate: 7%" in panel.text)
    assert group.bot_messages == [panel]

    table = await sandbox.ask(ben, group, "/chinchiro")
    assert "Spill rate 7% · Traditional deal" in table.text
    assert "up to 10,000" in await sandbox.tap(alice, table, "Take bank")
    await sandbox.tap(ben, table, "100")
    await sandbox.until(lambda: "Alice banks, and can cover 1,900 more" in table.text)
    await sandbox.tap(ben, table, "Roll")
    await sandbox.tap(alice, table, "Deal")
    await sandbox.until(lambda: "Every throw\nAlice · " in table.text and "Ben bet 100" in table.text)
    await sandbox.until(lambda: group.find("the bank is yours if you take it"))
    assert not sandbox.failures


async def test_every_tap_is_checked_for_being_an_admins(service, sandbox, group, alice, ben):
    panel = await sandbox.ask(alice, group, "/settings")
    assert await sandbox.tap(ben, panel, "Quiet") == "Only a group admin can do that."
    group.admins.remove(alice)
    assert await sandbox.tap(alice, panel, "Quiet") == "Only a group admin can do that."
    assert not (await service.room(group)).settings.quiet


async def test_the_owner_sets_a_private_room_and_reset_keeps_language_and_zone(service, sandbox, ben):
    chat = sandbox.private(ben)
    assert "America/New_York" in (await sandbox.ask(ben, chat, "/settings Zone　Ｎｅｗ york")).text
    panel = chat.bot_messages[-1]
    await tap_through(sandbox, ben, panel, "Quiet", "Language", "日本語", "リセット", "初期値に戻す")
    assert (await service.room(chat)).settings == Settings("ja", "America/New_York")


async def test_tables_open_only_in_the_topics_that_are_open(service, sandbox, forum, alice):
    here = next(iter(forum.topics))
    panel = await sandbox.ask(alice, forum, "/settings games", topic=here)
    await sandbox.tap(alice, panel, "only in this topic")
    assert "aren’t played in this topic" in (await sandbox.ask(alice, forum, "/chinchiro")).text
    assert "round 1" in (await sandbox.ask(alice, forum, "/chinchiro", topic=here)).text


async def test_quiet_mode_leaves_one_summary_with_every_rounds_link(service, sandbox, group, alice):
    await service.set_timers(group, idle=9000, betting=9000, rolling=9000)
    panel = await sandbox.ask(alice, group, "/settings quiet on")
    table = await sandbox.ask(alice, group, "/chinchiro")
    for number in (2, 3, 4):
        await tap_through(sandbox, alice, table, "100", "Roll", "Deal")
        table = await sandbox.until(lambda n=number: group.find(f"round {n}"))
    await sandbox.until(lambda: group.bot_messages == [panel, table])
    links = {link for link in table.links if "/r/" in link and "t.me" not in link}
    assert [(await service.get(f"{link}.jsonl")).status for link in links] == [200] * 3
    assert not sandbox.failures


async def test_a_void_suit_is_named_by_a_button_in_the_private_chat(service, sandbox, ben):
    chat = sandbox.private(ben)
    await sandbox.ask(ben, chat, "/settings zhuoji.form three_void")
    await sandbox.ask(ben, chat, "/settings timer.turn 120")
    sandbox.say(ben, chat, "/mahjong quick")
    prompt = await sandbox.until(lambda: chat.find("Name a suit"))
    await sandbox.tap(ben, prompt, "No 万")
    await sandbox.until(lambda: chat.find("Ben · No 万") or chat.find("Dealer · No 万"))
    assert not sandbox.failures


async def test_rules_shows_the_rooms_own_and_links_to_the_same_figures(service, sandbox, group, alice, ben):
    sandbox.say(alice, group, "/settings chinchiro wild")
    await sandbox.until(lambda: group.find("Largest bet: 1,000"))
    sandbox.say(alice, group, "/settings zhuoji.low_table on")
    sandbox.say(ben, group, "/rules")
    rules = await sandbox.until(lambda: group.find("beat the dealer’s hand"))
    for words in ("Bet 50 to 1,000", "holds 10 times", "Hifumi multiplies", "Seven pairs 7 "):
        assert words in rules.text
    dice, tiles = [
        await (await service.get(button.url.replace("/rules", "/api/rules"))).json()
        for button in rules.buttons
    ]
    assert dice["differences"] == {
        "min_bet": 50,
        "max_bet": 1000,
        "spill_percent": 5,
        "hifumi_multiplies": True,
    }
    assert f"tie {dice['values']['tie']['percent']:.2f}%" in rules.text
    assert tiles["values"]["hands"]["seven_pairs"] == 7


@pytest.mark.parametrize("query", ["", "game=go", "game=zhuoji&form=five", "game=chinchiro&min_bet=501"])
async def test_rules_that_no_game_has_are_a_bad_request(service, query):
    response = await service.get(f"/api/rules?{query}")
    assert (response.status, (await response.json())["reason"]) == (400, "bad_request")


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_page_can_be_drawn_and_every_button_does_something(language):
    room = Room("r", "Club", Settings(language))
    for page in ("home", "reset", *OPTIONS.sections, *OPTIONS.by_name):
        for button in (
            button for row in Pages(OPTIONS, room, 7, Texts(language)).draw(page).keyboard for button in row
        ):
            assert len(button.data.encode()) <= 64
            command, name, word = [*button.data.lower().split(), "", ""][:3]
            assert command == "/event" or OPTIONS.is_page(name)
            if word:
                OPTIONS.change(room, name, word, 7)


@pytest.mark.parametrize(
    ("typed", "zone"),
    [
        ("EUROPE/paris", "Europe/Paris"),
        ("ＵＴＣ＋８", "UTC+8"),
        ("gmt -05:00", "UTC-5"),
        ("北京", "Asia/Shanghai"),
    ],
)
def test_a_zone_is_understood_as_people_type_it(typed, zone):
    assert zones.shown(zone_names.named(typed)) == zone


@pytest.mark.parametrize(
    ("name", "word", "value"),
    [
        ("chinchiro.max_bet", "1,000", 1000),
        ("chinchiro.spill_percent", "5%", 5),
        ("top_stake", "×20", 20),
        ("chinchiro.max_bet", "2k", 2000),
        ("chinchiro.max_bet", "两百块", 200),
        ("timer.idle", "两分钟", 120),
        ("timer.lobby", "1 hour", 3600),
        ("quiet", "开", True),
        ("timer.turn", "30s", 30),
        ("timer.idle", "2 min", 120),
        ("timer.lobby", "5分", 300),
        ("timer.bank", "0 秒", 0),
        ("quiet", "on", True),
    ],
)
def test_a_value_can_be_typed_as_its_page_shows_it(name, word, value):
    room = Room("r", "Club", Settings())
    OPTIONS.change(room, name, word, None)
    assert OPTIONS.by_name[name].read(room.settings) == value


@pytest.mark.parametrize(
    ("name", "word", "reason", "offered"),
    [
        ("zone", "Atlantis", "unknown_zone", None),
        ("timer.turn", "0", "unknown_value", "10, 15, 20, 30, 60, 120"),
        ("chinchiro.max_bet", "2,00", "unknown_value", "100, 200, 500, 1000, 2000, 5000"),
        ("quiet", "maybe", "unknown_value", "on, off"),
        ("chinchiro", "x", "unknown_value", "standard, traditional, gentle, wild"),
        ("games", "x", "unknown_value", "here, not_here, only_here, everywhere"),
        ("timers", "30", "unknown_setting", None),
    ],
)
def test_a_value_that_is_not_offered_changes_nothing(name, word, reason, offered):
    room = Room("r", "Club", Settings())
    with pytest.raises(Refusal, match=reason) as refused:
        OPTIONS.change(room, name, word, None)
    assert refused.value.details.get("values") == offered
    assert room.settings == Settings()
