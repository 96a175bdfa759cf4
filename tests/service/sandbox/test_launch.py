import time
from urllib.parse import parse_qs, urlsplit

import pytest
from aiogram.utils.web_app import safe_parse_webapp_init_data

from service.sandbox.errors import Impossible

LINK = "https://t.me/oyako_bot?startapp=t-1"


@pytest.fixture(autouse=True)
def origin(sandbox):
    sandbox.origin = "http://localhost:1"


def test_a_direct_link_names_the_chat_instance_and_passes_aiograms_check(sandbox, group):
    launch = sandbox.launch(sandbox.person('小 <b>&"+'), group, LINK, auth_date=1000)
    data = safe_parse_webapp_init_data(sandbox.token, launch.data)
    assert (data.user.first_name, data.auth_date.timestamp()) == ('小 <b>&"+', 1000)
    assert (data.chat_type, data.chat_instance, data.start_param) == ("supergroup", group.instance, "t-1")
    assert data.signature
    assert data.query_id is data.chat is None
    assert launch.url.startswith("http://localhost:1/app?tgWebAppStartParam=t-1#")
    assert parse_qs(urlsplit(launch.url).fragment)["tgWebAppData"] == [launch.data]


@pytest.mark.parametrize("platform", ["ios", "macos"])
def test_apple_clients_name_the_chat_only_for_a_named_app(sandbox, group, alice, platform):
    main = parse_qs(sandbox.launch(alice, group, LINK, platform=platform).data)
    assert set(main) == {"user", "auth_date", "start_param", "signature", "hash"}
    sandbox.app_name = "play"
    named = sandbox.launch(alice, group, "https://t.me/oyako_bot/play?startapp=t-1", platform=platform)
    assert parse_qs(named.data)["chat_instance"] == [group.instance]


def test_launch_data_may_be_old_and_name_the_chat_otherwise_than_a_tap(sandbox, group, alice):
    group.launch_instance = "17"
    data = safe_parse_webapp_init_data(sandbox.new_token(), sandbox.launch(alice, group, LINK, age=7200).data)
    assert time.time() - data.auth_date.timestamp() == pytest.approx(7200, abs=60)
    assert data.chat_instance == "17"


def test_a_private_button_gives_a_query_id_and_no_chat(sandbox, alice):
    launch = sandbox.launch(alice, sandbox.private(alice), f"{sandbox.origin}/app?table=1")
    assert set(parse_qs(launch.data)) == {"user", "auth_date", "query_id", "signature", "hash"}


def test_a_direct_link_needs_the_main_mini_app(sandbox, group, alice):
    sandbox.has_main_web_app = False
    with pytest.raises(Impossible, match="no Main Mini App"):
        sandbox.launch(alice, group, LINK)
