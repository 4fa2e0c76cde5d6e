"""What a count is asked, and where the rules let its runs lie."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple, Self

from tresssim.tress.model.cards import RANKS
from tresssim.tress.model.contracts import Contract, MeldShape
from tresssim.tress.model.rules import Rules, barred_steps, check_runs_fit, wild_limit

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


SUITS = 4
RULES_THAT_COUNT = (
    "decks",
    "wild_rank",
    "jokers",
    "ace",
    "max_wilds",
    "distinct_sets",
    "distinct_run_suits",
    "run_gap",
    "run_overlap",
    "adjacent_wilds",
)


class WantedMeld(NamedTuple):
    kind: str
    size: int
    naturals: int  # the fewest natural cards that the meld may hold


Melds = tuple[WantedMeld, ...]


@dataclass(frozen=True)
class Question:
    """A contract, with just those rules that bear on holding it.

    Its census gives the distance of every hand of at most `cards` cards, up to a distance of
    `depth`. A hand that is further away is only known to be so.
    """

    melds: Melds
    decks: int
    wild_rank: int | None
    jokers: int
    ace: str
    distinct: tuple[str, ...]  # the kinds of meld that may not share a rank or a suit
    barred_steps: range  # between the nearest places of two runs in one suit
    wilds_apart: bool  # False also where no run could take two wilds
    cards: int
    depth: int
    suits: int = SUITS  # or 1, to count a single suit as a part of the whole

    @classmethod
    def of(cls, contract: Contract, rules: Rules, cards: int, depth: int) -> Self:
        check_runs_fit(contract, rules)
        wild_rank = RANKS.index(rules.wild_rank) if rules.wild_rank in RANKS else None
        any_wilds = wild_rank is not None or rules.jokers > 0
        crowded = any(meld.kind == "run" and wild_limit(meld, rules) > 1 for meld in contract.melds)
        wilds_apart = any_wilds and crowded and not rules.adjacent_wilds

        def wanted(meld: MeldShape) -> WantedMeld:
            wilds = wild_limit(meld, rules) if any_wilds else meld.size
            if wilds_apart and meld.kind == "run":
                runs = (empty_run(window, wild_rank) for window in windows(meld.size, rules.ace))
                wilds = min(wilds, max(map(room_apart, runs)))
            return WantedMeld(meld.kind, meld.size, meld.size - wilds)

        distinct = {
            "set": rules.distinct_sets and len(contract.sets) > 1,
            "run": rules.distinct_run_suits and len(contract.runs) > 1,
        }
        return cls(
            melds=tuple(map(wanted, contract.melds)),
            decks=rules.decks,
            wild_rank=wild_rank,
            jokers=rules.jokers,
            ace=rules.ace if contract.runs else "both",
            distinct=tuple(kind for kind, applies in distinct.items() if applies),
            barred_steps=barred_steps(contract, rules),
            wilds_apart=wilds_apart,
            cards=cards,
            depth=min(depth, contract.size),
        )

    @property
    def size(self) -> int:
        return sum(meld.size for meld in self.melds)

    @property
    def runs(self) -> int:
        return sum(meld.kind == "run" for meld in self.melds)

    @property
    def windows(self) -> list[Window]:
        """The windows of every size of run in the contract."""
        sizes = sorted({meld.size for meld in self.melds if meld.kind == "run"})
        return [window for size in sizes for window in windows(size, self.ace)]

    @property
    def is_mixed(self) -> bool:
        return 0 < self.runs < len(self.melds)

    @property
    def natural_ranks(self) -> tuple[int, ...]:
        return tuple(rank for rank in range(len(RANKS)) if rank != self.wild_rank)

    @property
    def naturals(self) -> int:
        """The number of natural cards in the deck."""
        return len(self.natural_ranks) * self.suits * self.decks

    @property
    def wilds(self) -> int:
        """The number of wilds in the deck."""
        return self.jokers + (0 if self.wild_rank is None else SUITS * self.decks)

    @property
    def most_unused(self) -> int:
        """The natural cards that a hand within `depth` of the contract can have to spare."""
        return self.cards - self.size + self.depth
