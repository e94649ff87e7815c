"""Exact distributions in Icepool. Usage: python exact_peer.py NAME.

Prints the seconds taken and the mean as JSON. Icepool keeps what it has worked out, so each
timing needs a process of its own; importing is not timed.
"""

import json
import sys
import time
from collections import Counter
from collections.abc import Callable
from typing import Any

import icepool  # type: ignore[import-not-found]  # only the benchmark installs it


def hundred_dice() -> Any:
    return 100 @ icepool.d6


def best_three() -> Any:
    return icepool.d6.highest(20, 3)


def poker_hand() -> Any:
    """Deals ranks alone: only five different ranks can be a flush, 4 times in 4^5."""
    by_alike = {(4, 1): 100, (3, 2): 25, (3, 1, 1): 5, (2, 2, 1): 3, (2, 1, 1, 1): 1}

    def prize(ranks: tuple[int, ...]) -> Any:
        alike = tuple(sorted(Counter(ranks).values(), reverse=True))
        if alike in by_alike:
            return by_alike[alike]
        if ranks == (1, 10, 11, 12, 13):
            return icepool.Die({1000: 1, 10: 255})
        return straight if ranks[4] - ranks[0] == 4 else scattered

    straight, scattered = icepool.Die({200: 1, 10: 255}), icepool.Die({15: 1, 0: 255})
    return icepool.Deck(range(1, 14), times=4).deal(5).expand().map(prize) - 1


def duck_pond() -> Any:
    pond = icepool.Deck({"red": 3, "blue": 5, "green": 7, "black": 10})

    def prize(ducks: tuple[str, ...]) -> int:
        red, blue, green = (ducks.count(colour) == 3 for colour in ("red", "blue", "green"))
        return 12 * red + 4 * blue + 3 * green + 2 * (len(set(ducks)) == len(ducks))

    return (2 @ icepool.d4).map(lambda drawn: pond.deal(drawn).expand().map(prize)) - 2


def keno_4() -> Any:
    hits = icepool.Deck({1: 4, 0: 76}).deal(20).sum()
    return hits.map(lambda count: {4: 410, 3: 4}.get(count, 0)) - 2


def craps_pass() -> Any:
    throw = 2 @ icepool.d6

    def net(point: int) -> Any:
        if point in (7, 11, 2, 3, 12):
            return 1 if point in (7, 11) else -1
        return throw.map(lambda total: {point: 1, 7: -1}.get(total, icepool.Reroll))

    return throw.map(net)


def twenty_one() -> Any:
    """A state is the cards left of each value, the player's total and the dealer's."""

    def deal(state: tuple[tuple[int, ...], int, int]) -> Any:
        left, mine, theirs = state
        if mine > 21 or theirs >= 17:
            return (), 0, 17 + (mine <= 21 and (theirs > 21 or mine > theirs))
        weights = {}
        for value, count in enumerate(left, 1):
            rest = (*left[: value - 1], count - 1, *left[value:])
            totals = (mine + value, 0) if mine < 15 else (mine, theirs + value)
            if count:
                weights[(rest, *totals)] = count
        return icepool.Die(weights)

    def step(state: tuple[tuple[int, ...], int, int]) -> Any:
        return deal(state) if state[0] else state

    plays = icepool.Die([((4,) * 9 + (16,), 0, 0)])
    while any(state[0] for state in plays):
        plays = plays.map(step, star=False).simplify()
    return plays.map(lambda state: 2 * state[2] - 35, star=False)


GAMES: dict[str, Callable[[], Any]] = {
    "hundred-dice": hundred_dice,
    "best-three": best_three,
    "poker-hand": poker_hand,
    "duck-pond": duck_pond,
    "keno-4": keno_4,
    "craps-pass": craps_pass,
    "twenty-one": twenty_one,
}

if __name__ == "__main__":
    start = time.perf_counter()
    mean = GAMES[sys.argv[1]]().mean()
    print(json.dumps({"seconds": time.perf_counter() - start, "mean": float(mean)}))
