"""Lets tasks sleep until something in the sandbox changes."""

import asyncio
from collections.abc import Callable
from typing import TypeVar

T = TypeVar("T")


class Changes:
    def __init__(self) -> None:
        self.count = 0
        self._next = asyncio.Event()

    def announce(self) -> None:
        self.count += 1
        self._next.set()
        self._next = asyncio.Event()

    async def until(self, predicate: Callable[[], T | None]) -> T:
        while not (value := predicate()):
            await self._next.wait()
        return value

    async def since(self, count: int) -> None:
        await self.until(lambda: self.count > count)
