"""Histories, the ends of events and erasures go on without Telegram."""

from contextlib import AsyncExitStack

import pytest
from aiohttp import ClientSession

from service import background
from service.errors import SetupError
from service.history import pages
from service.league import events
from service.league.schedule import due_key
from service.league.state import edit_league, read_league
from service.privacy import erasure
from service.privacy.keys import ERASURES
from service.store import job_queue, keys
from service.store.answer import done
from service.tables.messages import Say, enqueue_reply, partition_of
from service.telegram import inbox
from tests.harness import Service
from tests.servers import eventually
from tests.service.history.playing import founded, known, play_round
from tests.service.operations.test_erasure import NAME, gone, traces


@pytest.fixture
async def start(sandbox, redis_url, speed, monkeypatch):
    """Starts a worker, which its `stop` stops early."""
    monkeypatch.setattr(background, "_SWEEP_SECONDS", 0.05)
    monkeypatch.setattr(erasure, "_TELEGRAM_PATIENCE_SECONDS", 1)
    async with ClientSession() as http, AsyncExitStack() as workers:

        async def worker():
            stack = await workers.enter_async_context(AsyncExitStack())
            service = await Service.start(stack, sandbox, redis_url, http, speed=speed)
            service.stop = stack.aclose
            return service

        yield worker


async def test_they_go_on_with_a_revoked_token_and_outlive_their_worker(start, sandbox, group, alice):
    first = await start()
    await eventually(lambda: first.store.redis.exists(keys.BACKGROUND_LEASE), "the first worker's lease")
    second = await start()
    store, redis, zenobie = second.store, second.store.redis, sandbox.person(NAME)
    sandbox.revoke_token()
    for service in (first, second):
        with pytest.raises(SetupError):
            await service.worker.client.identify()
    await gone(second, keys.TELEGRAM_LEASE)

    room, person = await founded(second, group, alice), await known(second, zenobie)
    await store.transact(room, lambda transaction: events.open_event(transaction, "chinchiro", 1, 0, None))
    hands = [await play_round(second, group, alice, zenobie)]
    await first.stop()
    hands.append(await play_round(second, group, alice, zenobie))
    assert [played.hand for played in await pages.recent(redis, person.id, 5)] == [hands[1].id, hands[0].id]

    def end_event(transaction):
        edit_league(transaction).event.ends = transaction.now
        transaction.write("ZADD", due_key(room), transaction.now, room)
        return done()

    await store.transact(room, end_event)
    await eventually(lambda: store.read(room, lambda t: read_league(t).event.announced), "the event's end")

    await inbox.add(store, 1, b'{"update_id": 1, "message": {"from": {"id": %d}}}' % zenobie.id)
    await erasure.request(store, second.keyring, person)
    await gone(second, ERASURES)
    assert not await redis.exists(keys.TELEGRAM_LEASE)
    assert await traces(redis, zenobie) == {keys.outbox(partition_of(zenobie.id))}  # The last message.

    sandbox.allow_writing(zenobie)
    sandbox.restore_token()
    await sandbox.until(lambda: sandbox.private(zenobie).find("have been erased") and group.find("round 3"))
    assert not group.find("Zénobie")


async def test_a_message_that_an_erasure_withdraws_in_an_outage_is_never_sent(start, sandbox, group):
    service = await start()
    store, outage = service.store, sandbox.fail("sendMessage", "502", 10_000)
    await enqueue_reply(store.redis, Say("named", group.id, "Hello, Zénobie"), store.pace.now())
    await sandbox.until(lambda: outage.times < 10_000)

    await job_queue.finish(store.redis, await job_queue.pending(store.redis, partition_of(group.id), [Say]))
    outage.times = 0
    await enqueue_reply(store.redis, Say("later", group.id, "Hello, all"), store.pace.now())
    await sandbox.until(lambda: group.find("Hello, all"))
    assert not group.find("Zénobie")
