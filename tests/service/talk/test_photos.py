"""Profile photos: who sees them, and how they follow Telegram."""

import asyncio

import pytest

from service.talk import photos
from tests.servers import eventually
from tests.service.talk.guests import Guest

FIRST, SECOND = b"\xff\xd8\xff\xe0 first", b"\xff\xd8\xff\xe0 second"


def calls(sandbox, method):
    return sum(call.method == method for call in sandbox.calls)


@pytest.mark.usefixtures("table")
async def test_a_photo_is_fetched_once_and_shown_only_within_the_room(
    service, sandbox, group, alice, ben, monkeypatch
):
    monkeypatch.setattr(photos, "OWN_FRESH_SECONDS", 300)
    sandbox.set_photo(alice, FIRST)
    room, owner, friend = (
        await service.room_id(group),
        await Guest.of(service, alice),
        await Guest.of(service, ben),
    )
    assert await asyncio.gather(*(each.photo(room, owner.id) for each in (owner, friend))) == [FIRST] * 2
    assert (calls(sandbox, "getUserProfilePhotos"), calls(sandbox, "getFile")) == (1, 1)
    assert await owner.photo(room, friend.id) is None

    sandbox.set_photo(alice, SECOND)
    monkeypatch.setattr(photos, "OWN_FRESH_SECONDS", 0)
    assert [await each.photo(room, owner.id) for each in (friend, owner, friend)] == [FIRST, SECOND, SECOND]

    path = f"/api/rooms/{room}/photos/{owner.id}"
    seen = await friend.get(path)
    assert seen.headers["Cache-Control"] == "private, no-cache"
    known = {"If-None-Match": seen.headers["ETag"]}
    assert (await friend.get(path, **known)).status == 304
    assert (await service.get(path)).status == 401

    outsider = sandbox.person("Outsider")
    stranger = await Guest.of(service, outsider)
    await sandbox.ask(outsider, sandbox.private(outsider), "/wallet")
    assert (await stranger.get(path)).status == 404
    assert await stranger.photo(await service.room_id(sandbox.private(outsider)), owner.id) is None

    sandbox.leave(ben, group)

    async def is_refused():
        return (await friend.get(path, **known)).status == 404

    await eventually(is_refused)


@pytest.mark.usefixtures("table")
async def test_a_photo_follows_its_owners_changes_and_outlasts_an_outage(
    service, sandbox, group, alice, ben, monkeypatch
):
    monkeypatch.setattr(photos, "FRESH_SECONDS", 0)
    monkeypatch.setattr(photos, "_RETRY_SECONDS", 0)
    room, owner, friend = (
        await service.room_id(group),
        await Guest.of(service, alice),
        await Guest.of(service, ben),
    )
    for jpeg in (FIRST, SECOND, None, FIRST):
        sandbox.set_photo(alice, jpeg)
        assert await friend.photo(room, owner.id) == jpeg
    assert await friend.photo(room, owner.id) == FIRST
    assert calls(sandbox, "getFile") == 3

    sandbox.fail("getUserProfilePhotos", "502")
    assert await friend.photo(room, owner.id) == FIRST
    for no_photo in (b"<svg/>", FIRST + bytes(100_000)):
        sandbox.set_photo(alice, no_photo)
        assert await friend.photo(room, owner.id) is None
