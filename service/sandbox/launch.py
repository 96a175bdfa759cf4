"""The signed data with which Telegram opens a Mini App."""

import base64
import hashlib
import hmac
import json
import secrets
import time
from dataclasses import dataclass
from urllib.parse import quote, urlencode

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from service.sandbox import addresses, wire
from service.sandbox.errors import Impossible
from service.sandbox.model import BOT_ID, BOT_TOKEN, Chat, Person
from service.sandbox.world import World

CLIENT_VERSION = "8.0"
# Stands in for Telegram's own key, so `signature` has the right form but proves nothing to a third party.
SIGNING_KEY = Ed25519PrivateKey.generate()


@dataclass(frozen=True)
class Launch:
    data: str  # What the Mini App reads as initData.
    url: str


def launch(
    world: World, person: Person, chat: Chat, address: str, auth_date: int | None, theme: dict[str, str]
) -> Launch:
    """Opens a t.me link with `startapp` as a direct link, and any other address as a web_app button."""
    user = {name: value for name, value in wire.user(person).items() if name != "is_bot"}
    if world.chats[person.id].started:
        user["allows_write_to_pm"] = True
    fields = {"user": _compact(user), "auth_date": str(int(time.time()) if auth_date is None else auth_date)}
    start = addresses.start_parameters(address).get("startapp")
    if start is None:
        if not chat.is_private or not addresses.is_secure(address, world.origin):
            raise Impossible(f"{address} is neither a startapp link nor a Mini App button of a private chat")
        fields["query_id"] = secrets.token_urlsafe(18)
    else:
        if not world.has_main_web_app:
            raise Impossible("The bot has no Main Mini App, so a startapp link opens nothing")
        fields |= {"chat_type": "sender" if chat.is_private else chat.type, "chat_instance": chat.instance}
        address = f"{world.origin}/app"
        if start and addresses.is_start_parameter("startapp", start):
            fields["start_param"] = start
            address += f"?tgWebAppStartParam={start}"
    data = sign(fields)
    fragment = {
        "tgWebAppData": data,
        "tgWebAppVersion": CLIENT_VERSION,
        "tgWebAppPlatform": "sandbox",
        "tgWebAppThemeParams": _compact(theme),
    }
    return Launch(data, address + ("&" if "#" in address else "#") + urlencode(fragment, quote_via=quote))


def sign(fields: dict[str, str]) -> str:
    signature = SIGNING_KEY.sign(f"{BOT_ID}:WebAppData\n{_check_string(fields)}".encode())
    fields = fields | {"signature": base64.urlsafe_b64encode(signature).decode().rstrip("=")}
    key = hmac.digest(b"WebAppData", BOT_TOKEN.encode(), hashlib.sha256)
    digest = hmac.digest(key, _check_string(fields).encode(), hashlib.sha256)
    return urlencode(fields | {"hash": digest.hex()}, quote_via=quote)


def _check_string(fields: dict[str, str]) -> str:
    return "\n".join(f"{name}={value}" for name, value in sorted(fields.items()))


def _compact(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))
