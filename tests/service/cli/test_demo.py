"""`oyako demo` in a folder that a demo has used."""

import asyncio
import shutil
from argparse import Namespace

import pytest

from service.cli import demo
from service.errors import SetupError


async def test_a_second_demo_is_refused_and_one_whose_redis_is_gone_starts_anew(tmp_path, monkeypatch):
    arguments = Namespace(port=0, data=tmp_path, speed=1, no_browser=True)
    starts = []

    async def try_a_second_one(_stopped, _work):
        starts.append(len(starts))
        if len(starts) == 1:
            with pytest.raises(SetupError, match="a demo is already running"):
                await demo._demo(arguments)

    monkeypatch.setattr(demo, "stop_signal", asyncio.Future)
    monkeypatch.setattr(demo, "until", try_a_second_one)
    await demo._demo(arguments)
    shutil.rmtree(tmp_path / "redis")
    await demo._demo(arguments)
    assert starts == [0, 1]
