"""The mahjong samples. `python -m tests.replays.mahjong_hands` writes them again."""

from msgspec.structs import replace

from engine.events import CLOCK, HOUSE, PLAYER, Entropy, Sit
from engine.zhuoji import BASELINE, COMPUTERS, ZHUOJI, Rules, awaited, timeout_move
from engine.zhuoji.events import Deal, Pass, Resolve, Win
from engine.zhuoji.house_rules import PRESETS
from replays.log import open_log
from tests.replays.rounds import NOON, SAMPLES, SIGNER, named, sit

NAMES = named("Aiko", "小明")
SECRETS = {
    "declared": 7,
    "exhausted": 29,
    "robbed-kong": 55,
    "two-winners": 61,
    "kong-bloom": 176,
    "hot-cannon": 329,
    "self-draw": 457,
    "two-suits": 51,
    "void-suit": 27,
    "local-rules": 3,
    "exchange-of-three": 5,
    "passed-win": 422,
}
"""Secrets that happen to give each sample's ending."""
HOUSE_RULES = {
    "two-suits": Rules(form="three", dealer=1, repeats=2, **PRESETS["lively"]),
    "void-suit": Rules(form="three_void", weekday_chicken=True, weekday=5),
    "local-rules": Rules(bidding=True, exchange=True, plus_three=True, standing_chicken=True, hero_points=4),
    "exchange-of-three": Rules(form="three_void", exchange=True, last_hand_doubles=True, last_hand=True),
}


def played(secret, title="hand"):
    """Two people, and computers. The people play as the baseline does, but one runs out of time once."""
    name = "0" + title.replace("-", "")
    rules = HOUSE_RULES.get(title, Rules())
    log = open_log(
        ZHUOJI, rules, secret=secret.to_bytes(32), hand_id=name, table=name, now=NOON, record_format=1
    )
    computers = [Sit(seat, computer=BASELINE, by=HOUSE) for seat in range(len(NAMES), rules.seats)]
    for move in (*map(sit, NAMES), *computers, Entropy(0, "5f0c9a7e21d4b386", by=PLAYER), Deal(by=CLOCK)):
        log = log.play(move, NOON)
    while not log.hand.ended:
        move = Resolve(by=CLOCK)
        for seat in awaited(log.hand.state)[:1]:
            view = ZHUOJI.view(log.hand.state, seat)
            move = COMPUTERS[BASELINE](view)
            if seat == 0 and title == "passed-win":
                move = _holding_out(view, move)
            elif seat < len(NAMES):
                late = seat == 1 and 40 <= view.wall < 44
                move = timeout_move(view) if late else replace(move, by=PLAYER)
        log = log.play(move, NOON + 240_000)
    return log


def _holding_out(view, sound):
    """The computer plays the first turns for this person, who then wins only by self-draw."""
    if view.wall > 47:
        return sound
    return Pass(view.seat, by=PLAYER) if view.offer and isinstance(sound, Win) else replace(sound, by=PLAYER)


def record(title):
    return played(SECRETS[title], title).record(SIGNER, NAMES)


if __name__ == "__main__":
    for title in SECRETS:
        (SAMPLES / f"zhuoji-{title}.jsonl").write_bytes(record(title))
