"""Leaving a running match asks first, and a lost connection shows by itself."""

from playwright.async_api import expect

from tests.browser import test_mahjong
from tests.browser.conftest import button
from tests.browser.test_mahjong import held, start
from tests.servers import eventually

speed, settings, visit = test_mahjong.speed, test_mahjong.settings, test_mahjong.visit

CLIENT = """window.TelegramWebviewProxy = {
  postEvent(type, data) {
    if (type === "web_app_setup_closing_behavior") window.asksToClose = JSON.parse(data).need_confirmation;
  },
}"""


async def test_every_way_out_of_a_running_match_asks_first(club, page, visit):
    await page.add_init_script(CLIENT)
    await start(visit, *club.people[:2])
    assert await page.evaluate("asksToClose")

    await page.evaluate("Telegram.WebView.receiveEvent('back_button_pressed')")
    await expect(page.get_by_role("dialog")).to_contain_text("your seat stays yours")
    await button(page, "Stay").click()
    await button(page, "Back").click()
    await button(page, "Turn on autoplay and step away").click()
    await expect(page.locator(".home")).to_be_visible()
    assert not await page.evaluate("asksToClose")

    await page.goto("about:blank")
    await visit(club.host)
    await expect(button(page, "I'm back")).to_be_visible()
    await button(page, "Menu").click()
    await button(page, "Leave the table").click()
    await expect(page.get_by_role("dialog")).to_contain_text("The computer finishes this hand for you")
    await button(page, "Leave the table").click()
    await expect(page.locator(".home")).to_be_visible()


async def test_a_link_that_goes_silent_shows_as_offline_until_it_speaks_again(club, page, visit):
    is_cut, lost = False, []

    def relay(socket):
        server = socket.connect_to_server()
        server.on_message(lambda message: lost.append(message) if is_cut else socket.send(message))

    async def has_lost_a_pong():
        return any('"pong"' in message for message in lost)

    await page.route_web_socket("**/api/socket", relay)
    await page.clock.install()
    await start(visit, club.host)
    notice = page.get_by_text("Offline. Reconnecting…")
    await expect(notice).to_be_hidden()

    is_cut = True
    await page.clock.run_for(4_000)
    assert await notice.is_visible()
    await eventually(has_lost_a_pong, "the server to answer the ping")
    is_cut = False
    await page.clock.run_for(5_000)
    await expect(notice).to_be_hidden()
    await expect(held(page).first).to_be_visible()

    assert await page.evaluate(
        "dispatchEvent(new Event('offline')), !document.querySelector('.connection').hidden"
    )
    await expect(notice).to_be_hidden()
