"""Prepared messages, from the Mini App's request to the chat."""

from tests.service.history.playing import play_round


async def share(service, person, **body):
    return await service.post("/api/share", await service.sign_in(person), json=body)


async def test_a_prepared_message_opens_the_replay_at_its_moment(service, sandbox, group, forum, alice, ben):
    link = (await play_round(service, group, alice, ben)).link()
    _, body = await share(service, alice, link=link, step=4, seat=0)
    message = sandbox.share(alice, forum, body["prepared"])
    url = f"{service.origin}/r/{link}?step=4&seat=0"
    assert all(words in message.text for words in ("Chinchiro", "Alice", "Ben", "step 4"))
    assert (message.content.keyboard[0][0].url, message.content.preview["url"]) == (url, url)


async def test_a_link_without_names_stays_so_even_for_one_of_its_players(service, sandbox, group, alice, ben):
    hand_info = await play_round(service, group, alice, ben)
    _, body = await share(service, alice, link=hand_info.link(named=False))
    everything = repr(sandbox.prepared[body["prepared"]].result)
    assert hand_info.anonymous_token in everything
    assert "Player 2" in everything
    assert not any(secret in everything for secret in (hand_info.named_token, "Alice", "Ben", group.title))


async def test_a_wrong_link_or_moment_is_refused(service, group, alice):
    link = (await play_round(service, group, alice)).link()
    assert (await service.post("/api/share", json={"link": link}))[0] == 401
    assert (await share(service, alice, link=link[:12] + "0" * 20))[0] == 404
    for moment in ({"step": 0}, {"step": 999}, {"seat": 1}, {"seat": "north"}):
        assert (await share(service, alice, link=link, **moment))[0] == 400


async def test_the_app_is_told_when_telegram_declines(service, sandbox, group, alice, ben):
    link, token = (await play_round(service, group, alice)).link(), await service.sign_in(ben)
    sandbox.people.remove(ben)
    assert await service.post("/api/share", token, json={"link": link}) == (200, {"prepared": None})
