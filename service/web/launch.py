"""Telegram's launch data, checked. aiogram's own helper ignores its age and accepts repeated keys."""

import hmac
from typing import NamedTuple
from urllib.parse import parse_qsl

import msgspec

from engine.refusal import Refusal
from service import ids
from service.botapi.updates import User

MAX_AGE_SECONDS = 24 * 3600
"""Clients reopen an app with launch data that is hours old. As a credential, it lasts as a token does."""
_CLOCK_SKEW_SECONDS = 300
_RECENT_SECONDS = 600


class Launch(NamedTuple):
    user: User
    chat_instance: str | None
    may_write: bool
    is_recent: bool
    """Otherwise the person may since have changed their name, or blocked the bot."""


class _Permission(msgspec.Struct):
    allows_write_to_pm: bool = False


def check(launch_data: str, bot_token: str, now: int) -> Launch:
    if not launch_data:
        raise Refusal("launch_missing")
    try:
        pairs = parse_qsl(launch_data, keep_blank_values=True, strict_parsing=True, max_num_fields=32)
        fields = dict(pairs)
        signed = "\n".join(f"{name}={value}" for name, value in sorted(pairs) if name != "hash")
        key = hmac.digest(b"WebAppData", bot_token.encode(), "sha256")
        ours = hmac.digest(key, signed.encode(), "sha256").hex()
        if len(fields) != len(pairs) or not ids.same_token(fields["hash"], ours):
            raise Refusal("launch_forged")
        age = now // 1000 - int(fields["auth_date"])
        user = msgspec.json.decode(fields["user"], type=User)
        may_write = msgspec.json.decode(fields["user"], type=_Permission).allows_write_to_pm
    except (ValueError, KeyError, RecursionError, msgspec.DecodeError):
        raise Refusal("launch_forged") from None
    if not 0 < user.id < 2**63:
        raise Refusal("launch_forged")
    if not -_CLOCK_SKEW_SECONDS <= age <= MAX_AGE_SECONDS:
        raise Refusal("launch_stale")
    return Launch(user, fields.get("chat_instance"), may_write, age <= _RECENT_SECONDS)
