"""`/learn`, from the chat to the guided hand or a first match."""

import pytest


async def test_a_group_is_told_the_game_and_led_to_the_lesson_and_to_a_match(service, sandbox, group, ben):
    primer, own = await sandbox.ask(ben, group, "/learn"), sandbox.private(ben)
    assert "Four sets and a pair" in primer.text
    sandbox.start(ben, primer.button("guided hand").url)
    offer = await sandbox.until(lambda: own.find(button="guided hand"))
    assert offer.button("guided hand").web_app.url == f"{sandbox.origin}/learn"
    sandbox.start(ben, primer.button("against computers").url)
    await sandbox.until(lambda: own.find(button="Ready"))


@pytest.mark.parametrize("options", [{"public_url": None}])
async def test_with_only_a_token_the_menu_still_teaches_and_leads_to_a_match(service, sandbox, ben):
    own = sandbox.private(ben)
    await sandbox.tap(ben, await sandbox.ask(ben, own, "/start"), "Learn mahjong")
    primer = await sandbox.until(lambda: own.find("Four sets and a pair"))
    assert not own.find(button="guided hand")
    await sandbox.tap(ben, primer, "against computers")
    await sandbox.until(lambda: own.find(button="Ready"))
