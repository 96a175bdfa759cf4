"""Commands that aren't fresh words of a person's own, and places that aren't plain forum topics."""

import pytest


@pytest.fixture
async def table(service, sandbox, group, alice):
    await service.set_timers(group, betting=600, rolling=600, idle=6000)
    return await sandbox.ask(alice, group, "/chinchiro")


async def test_only_a_persons_own_words_stake_chips(service, sandbox, group, table, alice, ben, mei):
    sandbox.say(ben, group, "/bet 500", forwarded_from=mei)
    sandbox.say(ben, group, "/bet 500", via="gif")
    for tag in ("code", "pre", "blockquote"):
        sandbox.say(ben, group, f"<{tag}>/bet 500</{tag}>", html=True)
    sandbox.send_file(ben, group, "notes.txt", b"notes", caption="/bet 500")
    sandbox.edit(sandbox.say(ben, group, "hello"), "/bet 500")
    assert "Held for running hands: 0" in (await sandbox.ask(ben, group, "/wallet")).text


async def test_a_bet_that_waited_is_offered_again_and_not_placed(sandbox, group, table, alice, ben):
    sandbox.say(ben, group, "/bet 500", age=120)
    offer = await sandbox.until(lambda: group.find("reached me late"))
    assert "bets" not in table.text.replace("Place your bets", "")
    assert "somebody else" in await sandbox.tap(alice, offer, "/bet 500")
    assert "Your bet is 500" in await sandbox.tap(ben, offer, "/bet 500")


async def test_a_server_whose_clock_is_wrong_learns_by_how_much(service, sandbox, group, alice):
    honest = service.store.pace.now
    object.__setattr__(service.store.pace, "now", lambda: honest() + 3_600_000)
    await sandbox.tap(alice, await sandbox.ask(alice, group, "/chinchiro"), "/chinchiro")
    table = await sandbox.until(lambda: group.find("Place your bets"))
    sandbox.say(alice, group, "/bet max")
    await sandbox.until(lambda: "Alice bets 500" in table.text)


async def test_a_table_under_a_post_stays_in_its_comments(service, sandbox, group, alice, ben):
    post = sandbox.channel_post(group, "Dice night")
    sandbox.say(alice, group, "/chinchiro", reply_to=post)
    table = await sandbox.until(lambda: group.find("Place your bets"))
    sandbox.say(ben, group, "/bet 10", reply_to=table)
    await sandbox.until(lambda: "Ben bets 10" in table.text)
    await sandbox.tap(ben, table, "Roll")
    await sandbox.tap(alice, table, "Deal")
    await sandbox.until(lambda: group.find("round 2"))
    assert set(group.bot_messages) <= set(group.comments(post))


async def test_a_reply_to_a_reply_in_a_plain_group_is_at_the_groups_table(sandbox, group, table, alice, ben):
    sandbox.say(ben, group, "/bet 10", reply_to=sandbox.say(alice, group, "who is in?", reply_to=table))
    await sandbox.until(lambda: "Ben bets 10" in table.text)


async def test_a_channels_direct_messages_and_a_private_topic_are_answered_in_place(service, sandbox, ben):
    direct, private = sandbox.direct_messages("News", [ben]), sandbox.private(ben)
    sandbox.add_topic(private, "Games")
    answer = await sandbox.ask(ben, direct, "/chinchiro")
    assert (answer.topic, answer.labels, await service.room_id(direct)) == (ben.id, ["Open our chat"], None)
    assert (await sandbox.ask(ben, private, "/chinchiro", topic="Games")).topic == private.topics["Games"]
    assert not sandbox.failures


@pytest.mark.parametrize("mishap", ["delete_topic", "close_topic"])
async def test_a_table_whose_topic_is_gone_goes_on_in_general(service, sandbox, forum, alice, mishap):
    await sandbox.ask(alice, forum, "/chinchiro", topic="Dice")
    client = await service.connect(alice, await service.table_id(forum))
    getattr(sandbox, mishap)(forum, "Dice")
    await client.send("bet_and_roll", chips=5)
    moved = await sandbox.until(lambda: forum.find("round 2"))
    sandbox.say(alice, forum, "/bet 7")
    await sandbox.until(lambda: "bets 7" in moved.text)
    assert moved.topic is None


async def test_a_table_whose_message_is_invalid_gets_another(sandbox, group, table, alice):
    chip = table.button("10").callback_data
    sandbox.delete(table, cached=True)
    sandbox.say(alice, group, "/bet 10")
    assert (await sandbox.until(lambda: group.find("bets 10"))).button("10").callback_data == chip


async def test_adding_the_bot_by_its_link_is_greeted_once(service, sandbox, alice):
    chat = sandbox.group("New", [alice], with_bot=False)
    sandbox.add_bot(alice, chat, "play")
    sandbox.say(alice, chat, "/wallet@oyako_bot")
    await sandbox.until(lambda: chat.find("👛"))
    assert sum("The parlour is open" in message.text for message in chat.bot_messages) == 1


async def test_a_groups_language_is_not_changed_on_an_unconfirmed_word(service, sandbox, group, ben):
    sandbox.refuse("getChatMember", "Bad Request: member list is inaccessible", 1)
    assert "won’t tell me who the admins are" in (await sandbox.ask(ben, group, "/language ja")).text
