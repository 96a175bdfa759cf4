import pytest
from aiogram import Bot
from aiogram.client.default import DefaultBotProperties
from aiogram.client.session.aiohttp import AiohttpSession
from aiogram.client.telegram import TelegramAPIServer
from aiohttp import web

from service.sandbox import Sandbox


@pytest.fixture
def sandbox():
    return Sandbox.furnished(speed=1_000_000)


@pytest.fixture
def host():
    """The service's part: the application under which the sandbox is mounted."""
    return web.Application()


@pytest.fixture
async def base(sandbox, host, aiohttp_server):
    host.add_subapp("/sandbox", sandbox.app)
    server = await aiohttp_server(host)
    sandbox.origin = str(server.make_url("")).rstrip("/")
    return f"{sandbox.origin}/sandbox"


@pytest.fixture
async def bot(sandbox, base):
    session = AiohttpSession(api=TelegramAPIServer.from_base(base))
    async with Bot(sandbox.token, session, DefaultBotProperties(parse_mode="HTML")) as bot:
        yield bot


@pytest.fixture
def alice(sandbox):
    return sandbox.people[0]


@pytest.fixture
def ben(sandbox):
    return sandbox.people[1]


@pytest.fixture
def group(sandbox):
    return next(chat for chat in sandbox.chats.values() if chat.title == "Friday Night")


@pytest.fixture
def forum(sandbox):
    return next(chat for chat in sandbox.chats.values() if chat.forum)
