"""Where a run can lie in its suit, and what the rules on spacing say of that."""

from collections.abc import Iterable
from itertools import groupby

from tresssim.tress.model.cards import RANKS

Window = range
"""A run's places: 0 is the low ace and 13 the high ace. Under `wrap` they go on round."""

# What a place of a run holds, if it is not still waiting for its card.
FILLED, EMPTY, ONLY_WILD = -1, -2, -3


def windows(size: int, ace: str) -> list[Window]:
    lowest = 1 if ace == "high" else 0
    highest = {"low": len(RANKS) - size, "wrap": len(RANKS) - 1}.get(ace, len(RANKS) + 1 - size)
    return [range(start, start + size) for start in range(lowest, highest + 1)]


def too_close(one: Window, other: Window, barred: range, ace: str) -> bool:
    """Whether two runs of one suit have a `barred` number of steps between them."""
    steps = [abs(here - there) for here in one for there in other]
    if ace == "wrap":
        steps = [min(step % len(RANKS), -step % len(RANKS)) for step in steps]
    return min(steps) in barred


def empty_run(window: Window, wild_rank: int | None) -> list[int]:
    return [ONLY_WILD if place % len(RANKS) == wild_rank else EMPTY for place in window]


def room_apart(places: Iterable[int]) -> int:
    """The most wilds that a run can take with no two side by side.

    >>> room_apart([EMPTY, EMPTY, EMPTY, FILLED]), room_apart([EMPTY, ONLY_WILD, EMPTY, FILLED])
    (2, 1)
    """
    room = 0
    for is_filled, group in groupby(places, lambda place: place == FILLED):
        gap = list(group)
        if ONLY_WILD in gap:  # it counts as a wild, so the others fall in step with it
            room += len(gap[gap.index(ONLY_WILD) % 2 :: 2])
        elif not is_filled:
            room += len(gap[::2])
    return room
