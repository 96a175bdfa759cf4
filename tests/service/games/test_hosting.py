"""Who hosts a table, and who is never turned away from one."""

from service.league.governing import set_bar
from tests.commands import Bank, Bet, Close, Deal, Fill, Join, Leave, Ready, Roll, Terms


async def people(floor, *names):
    return [await floor.person(name) for name in names]


async def bar(floor, person):
    await floor.govern(lambda transaction: set_bar(transaction, person.id, "tables", True))


async def test_a_crowd_of_spectators_pushes_no_player_out(floor):
    host, guest = await people(floor, "Host", "Guest")
    await floor.match(host, guest)
    for number in range(205):
        await floor.table_store.notice(floor.room, f"spectator{number}")
    assert len((await floor.stored()).guests) == 200
    for person in (host, guest):
        assert not (await floor.table_store.enter(floor.table, person, None)).refused


async def test_a_dice_table_whose_host_has_left_is_hosted_by_the_next_to_bet(floor):
    host, ben, mei = await people(floor, "Host", "Ben", "Mei")
    await floor.open("chinchiro", host)
    await floor.do(host, Leave())
    assert (await floor.view()).host_name is None
    await floor.do(ben, Bet(10))
    await floor.do(mei, Bet(10))
    assert (await floor.send(mei, Deal())).details == {"name": "Ben"}
    await floor.do(ben, Deal())


async def test_a_host_who_sits_a_round_out_hands_over(floor):
    host, ben = await people(floor, "Host", "Ben")
    await floor.open("chinchiro", host)
    await floor.do(ben, Bet(10))
    await floor.do(ben, Roll())
    await floor.wait()
    assert (await floor.view()).host_name == "Ben"


async def test_a_barred_person_loses_the_bank_and_the_hosts_place(floor):
    host, ben = await people(floor, "Host", "Ben")
    await floor.set("chinchiro.traditional", "on")
    await floor.open("chinchiro", host)
    await floor.do(host, Bank())
    await floor.do(ben, Bet(10))
    await bar(floor, host)
    view = await floor.view()
    assert (view.host_name, view.hand.view.bank, (await floor.books())["Host"].held) == ("Ben", None, 0)
    assert (await floor.send(host, Close())).reason == "barred"


async def test_a_barred_person_leaves_a_lobby_and_a_hand_that_is_not_yet_dealt(floor):
    host, ben, mei = await people(floor, "Host", "Ben", "Mei")
    await floor.open("zhuoji", host)
    await floor.do(ben, Join())
    await floor.do(mei, Join())
    await bar(floor, host)
    await floor.do(ben, Fill())
    await bar(floor, ben)
    view = await floor.view()
    assert [chair.name for chair in view.match.seats] == [None, "Mei", None, None]
    assert (view.host_name, view.hand.ordinal, (await floor.books())["Ben"].held) == ("Mei", 1, 0)


async def test_a_silent_host_blocks_a_lobby_for_a_minute_only(floor):
    host, ben, passer = await people(floor, "Host", "Ben", "Passer")
    await floor.open("zhuoji", host)
    await floor.do(ben, Join())
    floor.now += 50_000
    await floor.do(host, Terms())
    floor.now += 50_000
    assert (await floor.send(ben, Fill())).details == {"name": "Host", "seconds": 10}
    floor.now += 10_000
    assert (await floor.send(passer, Fill())).reason == "host_only"
    await floor.do(ben, Fill())
    assert (await floor.view()).host_name == "Ben"


async def test_a_host_who_leaves_in_mid_hand_hands_over_at_once(floor):
    host, ben = await people(floor, "Host", "Ben")
    await floor.match(host, ben)
    await floor.do(host, Ready())
    await floor.do(ben, Ready())
    await floor.do(host, Leave())
    view = await floor.view()
    assert (view.host_name, view.match.seats[0].left) == ("Ben", True)
