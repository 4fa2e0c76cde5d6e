"""The census: hands of natural cards, counted by size and by how far they fall short."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import product
from math import comb

from tresssim.tress.exact.question import Melds, Question, WantedMeld

Shortfall = tuple[int, int]
"""For one way to place the natural cards: the places left empty, and those of them that the wild
limit keeps wilds out of."""

Front = tuple[Shortfall, ...]
"""The shortfalls of a hand that no other of its shortfalls matches in both parts."""

Census = dict[Front, list[int]]
"""For each front, the hands of 0, 1, 2, ... natural cards that have it."""


def no_hands(cards: int) -> Census:
    return defaultdict(lambda: [0] * (cards + 1))


def best_of(shortfalls: Iterable[Shortfall]) -> Front:
    """
    >>> best_of([(5, 1), (4, 2), (5, 2), (4, 3)])
    ((4, 2), (5, 1))
    """
    front: list[Shortfall] = []
    for empty, barred in sorted(shortfalls):
        if not front or barred < front[-1][1]:
            front.append((empty, barred))
    return tuple(front)


def joined(one: Front, other: Front) -> Iterator[Shortfall]:
    """The shortfalls of two groups of melds that use different cards."""
    return ((a + c, b + d) for a, b in one for c, d in other)


def sharing(melds: Melds, held: int = 0) -> Front:
    """Find what melds lack when they share `held` cards, any of which suits any of them.

    Each first gets the natural cards that it must have, so both parts are least at once.
    """
    size, naturals = sum(meld.size for meld in melds), sum(meld.naturals for meld in melds)
    return ((max(size - held, 0), max(naturals - held, 0)),)


def add_hands(total: list[int], hands: Iterable[int]) -> None:
    for held, number in enumerate(hands):
        total[held] += number


def deals(census: Census, question: Question, cards: int) -> list[list[int]]:
    """The hands of this many cards, wilds included, by wilds held and by distance.

    The distances run from 0 to `question.depth`, and a last column has all that lie beyond.
    """
    beyond = question.depth + 1
    table = []
    for wilds in range(min(question.wilds, cards) + 1):
        row = [0] * (beyond + 1)
        for front, hands in census.items():
            distances = (max(empty - wilds, barred) for empty, barred in front)
            row[min([*distances, beyond])] += hands[cards - wilds]
        table.append([hands * comb(question.wilds, wilds) for hands in row])
    return table


@cache
def splits(melds: Melds) -> list[tuple[Melds, Melds]]:
    """Every way to part the melds in two, alike melds not told apart."""
    kinds = Counter(melds)
    parts = (
        Counter(dict(zip(kinds, numbers, strict=True)))
        for numbers in product(*(range(number + 1) for number in kinds.values()))
    )
    return [(_sorted(part), _sorted(kinds - part)) for part in parts]


def _sorted(melds: Counter[WantedMeld]) -> Melds:
    return tuple(sorted(melds.elements()))
