"""The parameters of one Bot API call, whether they came as a query, a form or JSON."""

from dataclasses import dataclass, field
from typing import TypeVar

import msgspec
from aiohttp import web

from service.sandbox.errors import bad_request
from service.sandbox.model import Json

T = TypeVar("T")


@dataclass(frozen=True)
class Params:
    values: Json
    uploads: dict[str, tuple[str, bytes]] = field(default_factory=dict)  # Field to file name and bytes.

    def get(self, name: str, kind: type[T]) -> T | None:
        value = self.values.get(name)
        if value is None:
            return None
        try:
            if isinstance(value, str) and kind is not str:
                value = msgspec.json.decode(value.lower() if kind is bool else value)
            return msgspec.convert(value, kind, strict=False)
        except msgspec.DecodeError as error:
            raise bad_request(f"can't parse {name}: {error}") from None

    def need(self, name: str, kind: type[T]) -> T:
        value = self.get(name, kind)
        if value is None:
            raise bad_request(f"{name} is empty")
        return value

    def text(self, name: str) -> str:
        return self.get(name, str) or ""

    def flag(self, name: str) -> bool:
        return bool(self.get(name, bool))

    def part(self, name: str) -> "Params":
        return Params(self.get(name, Json) or {})


async def read_params(request: web.Request) -> Params:
    params = Params(dict(request.query))
    if request.content_type == "application/json":
        try:
            params.values.update(msgspec.json.decode(await request.read() or b"{}", type=Json))
        except msgspec.DecodeError as error:
            raise bad_request(f"can't parse JSON: {error}") from None
        return params
    for name, value in (await request.post()).items():
        if isinstance(value, web.FileField):
            with value.file:
                params.uploads[name] = value.filename, value.file.read()
        else:
            params.values[name] = value
    return params
