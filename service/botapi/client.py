"""The aiogram client."""

from typing import Any

from aiogram import Bot
from aiogram.client.default import DefaultBotProperties
from aiogram.client.telegram import PRODUCTION, TelegramAPIServer
from aiogram.exceptions import (
    AiogramError,
    ClientDecodeError,
    TelegramNetworkError,
    TelegramNotFound,
    TelegramServerError,
    TelegramUnauthorizedError,
)
from aiogram.methods import TelegramMethod
from aiogram.types import InlineKeyboardButton, InlineKeyboardMarkup, WebAppInfo

from service.botapi.session import LenientSession
from service.errors import SetupError
from service.settings import Settings
from service.store.job_queue import Keyboard

ALLOWED_UPDATES = ["message", "callback_query", "inline_query", "my_chat_member", "chat_member"]
PASSING_TROUBLE = (TelegramNetworkError, TelegramServerError, ClientDecodeError)
"""The last is what a proxy's HTML error page turns into."""
BAD_TOKEN = "Telegram refused OYAKO_BOT_TOKEN; copy it again from @BotFather"
_TIMEOUT_SECONDS = 15
_MAX_CONNECTIONS = 1000
"""More than the chats that can be waiting at once, so that calls that hang never queue the others."""


class GetRawUpdates(TelegramMethod[list[Any]]):
    """aiogram's own method validates a batch as a whole, so one update of a newer shape would block it."""

    __returning__ = list
    __api_method__ = "getUpdates"

    offset: int | None
    timeout: int
    allowed_updates: list[str]


def connect(settings: Settings) -> Bot:
    api = TelegramAPIServer.from_base(settings.telegram_api) if settings.telegram_api else PRODUCTION
    defaults = DefaultBotProperties(parse_mode="HTML", link_preview_is_disabled=True)
    session = LenientSession(limit=_MAX_CONNECTIONS, api=api, timeout=_TIMEOUT_SECONDS)
    return Bot(settings.bot_token, session, defaults)


async def identify(bot: Bot) -> tuple[str, bool]:
    """The bot's username, and whether it has a Main Mini App."""
    try:
        me = await bot.get_me()
    except (TelegramUnauthorizedError, TelegramNotFound):
        raise SetupError(BAD_TOKEN) from None
    except AiogramError as error:
        where = bot.session.api.base.partition("/bot{")[0]
        raise SetupError(f"can't reach the Bot API at {where} ({type(error).__name__})") from None
    return me.username or "", bool(me.has_main_web_app)


def markup(keyboard: Keyboard) -> InlineKeyboardMarkup | None:
    rows = [
        [
            InlineKeyboardButton(
                text=button.label,
                callback_data=button.data,
                url=button.url,
                web_app=WebAppInfo(url=button.app) if button.app else None,
                switch_inline_query=button.inline,
            )
            for button in row
        ]
        for row in keyboard
        if row
    ]
    return InlineKeyboardMarkup(inline_keyboard=rows) if rows else None
