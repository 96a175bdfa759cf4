"""The Bot API client. `service.telegram` uses its aiogram `bot`; other code uses only its plain methods."""

from collections.abc import Iterator
from contextlib import aclosing, contextmanager
from datetime import datetime
from functools import partial
from typing import Any, NamedTuple, Protocol, Self

from aiogram import Bot
from aiogram.client.default import DefaultBotProperties
from aiogram.client.session.middlewares.base import NextRequestMiddlewareType
from aiogram.client.telegram import PRODUCTION, TelegramAPIServer
from aiogram.exceptions import (
    AiogramError,
    ClientDecodeError,
    TelegramBadRequest,
    TelegramForbiddenError,
    TelegramNetworkError,
    TelegramNotFound,
    TelegramServerError,
    TelegramUnauthorizedError,
)
from aiogram.methods import GetMe, Response, TelegramMethod
from aiohttp import ClientError

from service.botapi.article import Article
from service.botapi.conversion import inline_result
from service.botapi.errors import BadToken, CallFailed, Refused
from service.botapi.session import LenientSession
from service.errors import SetupError
from service.settings import Settings

ALLOWED_UPDATES = ["message", "callback_query", "inline_query", "my_chat_member", "chat_member"]
PASSING_TROUBLE = (TelegramNetworkError, TelegramServerError, ClientDecodeError)
"""The last is what a proxy's HTML error page turns into."""
BAD_TOKEN = "Telegram refused OYAKO_BOT_TOKEN; copy it again from @BotFather"
_TIMEOUT_SECONDS = 15
_LOOKUP_SECONDS = 3
_DOWNLOAD_SECONDS = 10
_MAX_CONNECTIONS = 1000
"""More than the chats that can be waiting at once, so that calls that hang never queue the others."""


class GetRawUpdates(TelegramMethod[list[Any]]):
    """aiogram's own method validates a batch as a whole, so one update of a newer shape would block it."""

    __returning__ = list
    __api_method__ = "getUpdates"

    offset: int | None
    timeout: int
    allowed_updates: list[str]


class BotInfo(NamedTuple):
    """The bot, and its switches at BotFather."""

    id: int
    username: str
    has_main_app: bool
    joins_groups: bool
    has_inline_mode: bool
    reads_all_messages: bool


class WebhookInfo(NamedTuple):
    url: str
    waiting: int
    """How many updates Telegram has yet to deliver."""
    failed_at: float
    """When a delivery last failed, in seconds since 1970; 0 if none has."""
    failure: str


class PhotoFile(NamedTuple):
    id: str
    unique_id: str
    """Stays the same for as long as the photo does."""


class Observer(Protocol):
    """Is told of every call, and how it ended."""

    def called(self) -> None: ...

    def answered(self, *, is_token_good: bool | None) -> None:
        """None if the answer proves nothing about the token."""

    def unanswered(self, kind: str) -> None: ...


class Client:
    """Unless a method says otherwise, it raises `CallFailed`."""

    def __init__(self, settings: Settings) -> None:
        api = TelegramAPIServer.from_base(settings.telegram_api) if settings.telegram_api else PRODUCTION
        defaults = DefaultBotProperties(parse_mode="HTML", link_preview_is_disabled=True)
        session = LenientSession(limit=_MAX_CONNECTIONS, api=api, timeout=_TIMEOUT_SECONDS)
        self.bot, self.token = Bot(settings.bot_token, session, defaults), settings.bot_token

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.bot.session.close()

    def observe(self, observer: Observer) -> None:
        self.bot.session.middleware(partial(_observed, observer))

    async def bot_info(self) -> BotInfo:
        with _plain_errors():
            me = await self.bot.get_me()
        switches = me.can_join_groups, me.supports_inline_queries, me.can_read_all_group_messages
        return BotInfo(me.id, me.username or "", bool(me.has_main_web_app), *map(bool, switches))

    async def identify(self) -> tuple[str, bool]:
        """The bot's username, and whether it has a Main Mini App. Raises `SetupError`."""
        try:
            me = await self.bot_info()
        except BadToken:
            raise SetupError(BAD_TOKEN) from None
        except CallFailed as error:
            where = self.bot.session.api.base.partition("/bot{")[0]
            raise SetupError(f"can't reach the Bot API at {where} ({error})") from None
        return me.username, me.has_main_app

    async def webhook_info(self) -> WebhookInfo:
        with _plain_errors():
            info = await self.bot.get_webhook_info()
        failed_at = info.last_error_date.timestamp() if isinstance(info.last_error_date, datetime) else 0
        return WebhookInfo(info.url, info.pending_update_count or 0, failed_at, info.last_error_message or "")

    async def member_status(self, chat: int, user: int) -> str | None:
        """None if Telegram won't say, as it needn't to a bot that is no admin itself."""
        try:
            member = await self.bot.get_chat_member(chat, user, request_timeout=_LOOKUP_SECONDS)
        except AiogramError:
            return None
        return "left" if getattr(member, "is_member", None) is False else member.status

    async def has_linked_channel(self, chat: int) -> bool:
        with _plain_errors():
            found = await self.bot.get_chat(chat, request_timeout=_LOOKUP_SECONDS)
        return found.linked_chat_id is not None

    async def profile_photo(self, user: int) -> PhotoFile | None:
        """The smallest size, 160 pixels wide. None if they have no photo, or hide it from the bot."""
        with _plain_errors():
            found = await self.bot.get_user_profile_photos(user, limit=1, request_timeout=_LOOKUP_SECONDS)
        if not (found.photos and found.photos[0]):
            return None
        smallest = min(found.photos[0], key=lambda size: size.width or 0)
        return PhotoFile(smallest.file_id, smallest.file_unique_id or smallest.file_id)

    async def download(self, file: str, most_bytes: int) -> bytes:
        """A file's content. It stops at one that is larger, as `Refused`."""
        with _plain_errors():
            found = await self.bot.get_file(file, request_timeout=_LOOKUP_SECONDS)
        session, data = self.bot.session, b""
        address = session.api.file_url(self.token, found.file_path or "")
        try:
            async with aclosing(session.stream_content(address, timeout=_DOWNLOAD_SECONDS)) as chunks:
                async for chunk in chunks:
                    if len(data := data + chunk) > most_bytes:
                        raise Refused("FileTooLarge", "the file is too large")
        except (ClientError, TimeoutError) as error:
            raise CallFailed(type(error).__name__) from None
        return data

    async def send_text(self, chat: str, text: str) -> None:
        """Sends plain text at once, past the job queue and its rate limits."""
        with _plain_errors():
            await self.bot.send_message(chat, text, parse_mode=None)

    async def prepare_message(self, user: int, article: Article) -> str:
        """The id under which the Mini App lets this user send the article to any chat."""
        with _plain_errors():
            prepared = await self.bot.save_prepared_inline_message(
                user,
                inline_result(article),
                allow_user_chats=True,
                allow_bot_chats=True,
                allow_group_chats=True,
                allow_channel_chats=True,
            )
        return prepared.id


@contextmanager
def _plain_errors() -> Iterator[None]:
    try:
        yield
    except (TelegramUnauthorizedError, TelegramNotFound) as error:
        raise BadToken(type(error).__name__) from None
    except (TelegramBadRequest, TelegramForbiddenError) as error:
        raise Refused(type(error).__name__, error.message) from None
    except AiogramError as error:
        raise CallFailed(type(error).__name__) from None


async def _observed(
    observer: Observer, make_request: NextRequestMiddlewareType[Any], bot: Bot, method: TelegramMethod[Any]
) -> Response[Any]:
    observer.called()
    is_probe = isinstance(method, GetMe)
    try:
        response = await make_request(bot, method)
    except PASSING_TROUBLE as error:
        observer.unanswered(type(error).__name__)
        raise
    except AiogramError as error:
        is_refused = isinstance(error, TelegramUnauthorizedError) or (
            is_probe and isinstance(error, TelegramNotFound)
        )
        observer.answered(is_token_good=False if is_refused else None)
        raise
    # A long poll that began before the token was revoked proves nothing.
    observer.answered(is_token_good=is_probe or None)
    return response
