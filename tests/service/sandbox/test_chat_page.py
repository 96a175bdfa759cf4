import re

import aiohttp
import pytest
from aiogram.types import BotCommand, BufferedInputFile, EphemeralMessageParameters
from aiohttp import web
from playwright.async_api import async_playwright, expect

from tests.servers import browser_program
from tests.service.sandbox.keyboards import one_button

ARTICLE = {"id": "1", "title": "Best hand", "input_message_content": {"message_text": "Look at this"}}
POST = "([eventType, eventData]) => parent.postMessage(JSON.stringify({eventType, eventData}), '*')"
LISTEN = "addEventListener('message', ({data}) => { document.body.append(data) })"


@pytest.fixture
def host():
    async def service_page(request):
        return web.Response(
            text='<meta property="og:title" content="Round 3"><p>App', content_type="text/html"
        )

    app = web.Application()
    app.router.add_get("/app", service_page)
    return app


@pytest.fixture
async def page(base):
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=browser_program())
        page = await browser.new_page(viewport={"width": 360, "height": 640})
        problems = []
        page.on("pageerror", lambda error: problems.append(error))
        page.on("console", lambda line: "Content Security Policy" in line.text and problems.append(line.text))
        await page.goto(base)
        yield page
        await browser.close()
    assert not problems


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


async def next_update(sandbox, kind):
    pending = sandbox.updates.feed.pending
    update = await sandbox.until(lambda: next((update for update in pending if kind in update), None))
    pending.clear()
    return update[kind]


async def test_other_sites_are_refused(sandbox, base, group, alice):
    action = {"do": "say", "person": alice.id, "chat": group.id, "text": "Hello"}
    async with aiohttp.ClientSession() as session:
        for headers, status in [
            ({"Origin": "http://other.test"}, 403),
            ({"Host": "other.test"}, 403),
            ({}, 200),
        ]:
            async with session.post(f"{base}/act", json=action, headers=headers) as response:
                assert response.status == status
    assert len(group.messages) == 1


async def test_the_page_is_also_served_on_a_port_of_its_own(sandbox, aiohttp_client):
    client = await aiohttp_client(sandbox.app)
    assert "Oyako sandbox" in await (await client.get("/")).text()
    async with client.ws_connect("/live?as=ben") as socket:
        assert (await socket.receive_json())["me"]["name"] == "Ben"


async def test_people_take_turns_to_type_and_tap(sandbox, bot, page, group, ben):
    log = page.get_by_role("log")
    await bot.set_my_commands([BotCommand(command="wallet", description="Your chips")])
    await page.get_by_role("button", name="/chinchiro").click()
    assert (await next_update(sandbox, "message"))["text"] == "/chinchiro"
    await bot.send_message(group.id, "<b>&lt;img src=x&gt;</b> try /roll", reply_markup=one_button())
    await expect(log).to_contain_text("<img src=x> try /roll")

    await button(page, "Ben").click()
    await button(page, "Go").click()
    tap = await next_update(sandbox, "callback_query")
    assert tap["from"]["id"] == ben.id
    await bot.answer_callback_query(tap["id"], "You bet 100")
    await expect(page.get_by_role("status", name="Toast")).to_have_text("You bet 100")
    to_ben = EphemeralMessageParameters(receiver_user_id=ben.id, callback_query_id=tap["id"])
    await bot.send_message(group.id, "Your hand", ephemeral_message_parameters=to_ben)
    await expect(log).to_contain_text("Only you can see this")

    await button(page, "Add a person").click()
    await page.get_by_label("Name").fill('<b>&"')
    await button(page, "Add").click()
    await expect(button(page, '<b>&"')).to_have_attribute("aria-pressed", "true")
    await expect(log).not_to_contain_text("Your hand")
    await page.get_by_role("textbox", name="Message").fill("/w")
    await button(page, "/wallet Your chips").click()
    await sandbox.until(lambda: group.messages[-1].text == "/wallet@oyako_bot")
    assert group.messages[-1].sender.name == '<b>&"'


async def test_a_message_can_be_answered_edited_forwarded_and_deleted(
    sandbox, page, group, forum, alice, ben
):
    async def choose(text, action):
        await button(page.get_by_role("article").filter(has_text=text).first, "Message actions").click()
        await button(page.get_by_role("dialog"), action).click()

    async def send(text):
        await page.get_by_role("textbox", name="Message").fill(text)
        await button(page, "Send").click()

    bet, chatter = sandbox.say(ben, group, "/bet 500"), sandbox.say(ben, group, "Hurry")
    sandbox.updates.feed.pending.clear()
    await choose("/bet 500", "Reply")
    await send("Bold")
    assert (await next_update(sandbox, "message"))["reply_to_message"]["message_id"] == bet.id
    await choose("Bold", "Edit")
    await send("Brave")
    assert (await next_update(sandbox, "edited_message"))["text"] == "Brave"
    await choose("Hurry", "Delete")
    await sandbox.until(lambda: chatter.deleted)

    await choose("/bet 500", "Forward")
    await button(page.get_by_role("dialog"), "Tea House › Dice").click()
    await expect(page.get_by_role("article")).to_contain_text("Forwarded from Ben")
    [copy] = forum.messages
    assert (copy.sender, copy.origin.sender, copy.topic) == (alice, ben, forum.topics["Dice"])


async def test_edits_keep_your_place_and_files_and_inline_results_can_be_sent(sandbox, bot, page, group):
    sent = [await bot.send_message(group.id, f"Round {number}\n.\n.") for number in range(20)]
    await expect(page.get_by_role("article").last).to_contain_text("Round 19")
    await expect(page.get_by_role("article").last).to_be_in_viewport()
    await page.get_by_role("article").first.scroll_into_view_if_needed()
    await page.evaluate("new Promise(requestAnimationFrame)")
    await sent[-1].edit_text(f"Result\n.\n.\n.\n{sandbox.origin}/app")
    await expect(page.get_by_role("article").last).to_contain_text("Round 3")
    await expect(page.get_by_role("article").first).to_be_in_viewport()

    await bot.send_document(group.id, BufferedInputFile(b"{}", "hand.jsonl"))
    async with page.expect_download() as download:
        await page.get_by_role("link", name="hand.jsonl").click()
    await page.locator("#file").set_input_files(await (await download.value).path())
    await next_update(sandbox, "message")
    assert group.messages[-1].document.data == b"{}"

    await page.get_by_role("textbox", name="Message").fill("@oyako_bot best")
    await bot.answer_inline_query((await next_update(sandbox, "inline_query"))["id"], [ARTICLE], cache_time=0)
    await button(page, "Best hand").click()
    await expect(page.get_by_role("article").last).to_contain_text("via @oyako_botLook at this")


async def test_the_mini_app_opens_in_a_frame_and_is_answered_over_the_bridge(
    sandbox, bot, page, group, alice
):
    await bot.send_message(
        group.id, "Table", reply_markup=one_button(url="https://t.me/oyako_bot?startapp=t1")
    )
    await button(page, "Go").click()
    body = page.frame_locator("iframe").locator("body")
    await expect(body).to_have_text("App")
    app = page.frames[1]
    assert re.search(r"/app\?tgWebAppStartParam=t1#tgWebAppData=.*tgWebAppPlatform=sandbox", app.url)
    await app.evaluate(LISTEN)

    await app.evaluate(POST, ["web_app_request_theme", None])
    await expect(body).to_contain_text('"bg_color":"#ffffff"')
    await app.evaluate(POST, ["web_app_setup_back_button", {"is_visible": True}])
    await button(page, "Back").click()
    await expect(body).to_contain_text("back_button_pressed")

    await app.evaluate(POST, ["web_app_request_fullscreen", None])
    await expect(body).to_contain_text('"content_safe_area_changed","eventData":{"top":46')
    await app.evaluate(POST, ["web_app_request_fullscreen", None])
    await expect(body).to_contain_text("ALREADY_FULLSCREEN")
    await app.evaluate(POST, ["web_app_setup_closing_behavior", {"need_confirmation": True}])
    await app.evaluate(POST, ["web_app_exit_fullscreen", None])
    await expect(body).to_contain_text('"is_fullscreen":false')
    await button(page, "Close the Mini App").click()
    await button(page.get_by_role("alertdialog"), "Cancel").click()

    prepared = await bot.save_prepared_inline_message(alice.id, ARTICLE, allow_group_chats=True)
    await app.evaluate(POST, ["web_app_send_prepared_message", {"id": prepared.id}])
    await button(page.get_by_role("dialog"), "Friday Night").click()
    await expect(body).to_contain_text("prepared_message_sent")
    assert group.messages[-1].text == "Look at this"

    await app.evaluate(POST, ["web_app_open_tg_link", {"path_full": "/oyako_bot?start=hi"}])
    await sandbox.until(
        lambda: [message.text for message in sandbox.private(alice).messages] == ["/start hi"]
    )
    await app.evaluate(POST, ["web_app_open_tg_link", {"path_full": "/share/url?url=x&text=a+b%20c"}])
    await button(page.get_by_role("dialog"), "Friday Night").click()
    await app.evaluate(POST, ["web_app_close", None])
    await expect(page.locator("iframe")).to_have_count(0)
    await expect(page.get_by_role("textbox", name="Message")).to_have_value("x\na+b c")

    await button(page, "All chats").click()
    await page.get_by_label("Open the Mini App as on").select_option("ios")
    await button(page, "Friday Night").click()
    await button(page, "Go").click()
    await expect(body).to_have_text("App")
    assert "chat_instance" in app.url
    assert "chat_instance" not in page.frames[-1].url
