"""Play and administration on a `Floor`."""

from service.league.rankings import Rankings
from service.league.standings import standings
from service.league.state import edit_league
from service.rooms import wallets
from service.rooms.room import edit_room
from service.store import job_queue
from service.store.answer import done
from service.tables.messages import Tell
from service.texts import Texts
from tests import commands
from tests.harness import JOBS

HOUR = 3_600_000
DAY = 24 * HOUR


async def dice_round(floor, *players, bet=10):
    """At the floor's table. Returns each player's result, as the record has it."""
    hand = await place_bets(floor, *players, bet=bet)
    return await finish_round(floor, hand)


async def place_bets(floor, *players, bet=10):
    for player in players:
        await floor.do(player, commands.Bet(bet))
    return (await floor.stored()).hand


async def stalled_round(floor, host, *others):
    """Betting has closed and nobody has rolled. Returns the hand, and what earlier tries came to by seat."""
    net = [0] * (1 + len(others))
    while True:
        hand = await place_bets(floor, host, *others)
        await floor.do(host, commands.Deal())
        if (await floor.stored()).hand == hand:
            return hand, net
        net = [sum(pair) for pair in zip(net, await finish_round(floor, hand), strict=True)]


async def credit(floor, winnings, tallies=("week", "season")):
    """Puts these totals on the people's board, and returns the people by name."""
    people = {name: await floor.person(name, 1000) for name in winnings}

    def add(transaction):
        edit_league(transaction)
        rankings = Rankings.of(transaction, edit_room(transaction))
        rankings.add(tallies, "people", {people[name].id: chips for name, chips in winnings.items()})

    await act(floor, add)
    return people


async def finish_round(floor, hand):
    while (await floor.stored()).hand == hand:
        await floor.wait()
    return next(event["net"] for event in await floor.events(hand) if event["type"] == "ended")


async def act(floor, action, *arguments):
    def work(transaction):
        return action(transaction, *arguments) or done()

    return await floor.store.transact(floor.room, work)


async def set_settings(floor, **values):
    def change(transaction):
        for name, value in values.items():
            setattr(edit_room(transaction).settings, name, value)

    await act(floor, change)


async def seen(floor, person, period=None):
    return await floor.store.read(floor.room, lambda t: standings(t, person.id, period))


async def totals(floor, person, period, board="people"):
    boards = (await seen(floor, person, period)).boards
    return {row.name: row.chips for each in boards if each.board == board for row in each.rows}


async def rewards(floor, person):
    entries = await wallets.entries(floor.redis, floor.room, person.id)
    return [entry for entry in entries if entry.kind in ("task", "level", "streak")]


async def announcements(floor):
    """Nothing empties the outbox here, so these are all that were ever made, with their topics."""
    jobs = [pending.job for pending in await job_queue.pending(floor.redis, floor.room[0], JOBS)]
    return [(job.topic, Texts("en")(job.text, **job.details)) for job in jobs if isinstance(job, Tell)]


async def turn(sandbox, person, panel, label, shown):
    """Taps, and waits until the same message has a button with `shown`."""
    toast = await sandbox.tap(person, panel, label)
    await sandbox.until(lambda: any(shown in each for each in panel.labels), what=shown)
    return toast
