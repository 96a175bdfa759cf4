"""Run by the peers' own Python: `engines.py NAME SEED` prints how many a CPU-second that peer does."""

import random
import sys
import time

SECONDS = 1


def mahjong(seed):
    from mahjong.shanten import Shanten

    chance, shanten = random.Random(seed), Shanten()
    hands = [chance.sample(list(range(27)) * 4, 14) for _ in range(10_000)]
    counts = [[hand.count(tile) for tile in range(34)] for hand in hands]
    began = time.process_time()
    for hand in counts:
        shanten.calculate_shanten(hand, use_chiitoitsu=True, use_kokushi=False)
    return len(hands) / (time.process_time() - began)


def rlcard(seed):
    from rlcard.games.mahjong.game import MahjongGame

    chance, game, steps, began = random.Random(seed), MahjongGame(), 0, time.process_time()
    while time.process_time() - began < SECONDS:
        state, _ = game.init_game()
        while not game.is_over():
            state, _ = game.step(chance.choice(game.get_legal_actions(state)))
            steps += 1
    return steps / (time.process_time() - began)


def riichienv(seed):
    from riichienv import RiichiEnv

    chance, steps, began = random.Random(seed), 0, time.process_time()
    while time.process_time() - began < SECONDS:
        game = RiichiEnv()
        asked = game.reset()
        while not game.done():
            asked = game.step({seat: chance.choice(seen.legal_actions()) for seat, seen in asked.items()})
            steps += 1
    return steps / (time.process_time() - began)


if __name__ == "__main__":
    print({peer.__name__: peer for peer in (mahjong, rlcard, riichienv)}[sys.argv[1]](int(sys.argv[2])))
