from service.sandbox.errors import ApiError
from service.sandbox.rates import Rates


def waits(sends, speed=1):
    """The retry_after of each (time, chat), with 0 for one that went through."""
    rates = Rates(speed, iter([at for at, _ in sends]).__next__)
    found = []
    for _, chat in sends:
        try:
            rates.spend(chat)
            found.append(0)
        except ApiError as error:
            found.append(error.parameters["retry_after"])
    return found


def test_a_chat_takes_a_burst_of_three_and_then_one_a_second():
    assert waits([(0, 1)] * 4 + [(1, 1)] * 2 + [(1, 2)]) == [0, 0, 0, 1, 0, 1, 0]


def test_a_group_takes_twenty_in_a_sliding_minute():
    assert waits([(at, -1) for at in [*range(21), 60, 60.5]]) == [0] * 20 + [40, 0, 1]


def test_a_private_chat_has_no_limit_by_the_minute():
    assert not any(waits([(at, 1) for at in range(60)]))


def test_all_chats_together_take_thirty_a_second():
    assert waits([(0, chat) for chat in range(31)]) == [0] * 30 + [1]


def test_speed_divides_the_windows():
    assert waits([(at / 4, -1) for at in range(21)], speed=4) == [0] * 20 + [10]
