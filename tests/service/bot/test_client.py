import gc
import weakref

from aiogram.methods import Response
from aiogram.types import Message


async def test_the_model_of_a_response_is_built_only_once(service, sandbox, group, alice):
    await sandbox.ask(alice, group, "/help")
    model = weakref.ref(Response[Message])
    gc.collect()
    assert model() is not None
