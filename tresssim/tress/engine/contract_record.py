"""A contract under one set of rules, as the record that the solver reads."""

from functools import cache
from typing import Annotated, Protocol

import numpy as np

from tresssim.tress.engine.boards import ACES, RANK_COUNT
from tresssim.tress.engine.hand import MOST_OF_A_RANK
from tresssim.tress.model.cards import RANKS
from tresssim.tress.model.contracts import NEW_RUN, NEW_SET, Contract, MeldShape
from tresssim.tress.model.limits import MAX_MELDS
from tresssim.tress.model.rules import (
    Rules,
    barred_steps,
    check_runs_fit,
    is_closed_set,
    run_bounds,
    runs_fit,
    wild_limit,
)

# Eight sets can be grouped in at most this many ways that differ; a test counts them.
MAX_GROUPINGS = 1024
NO_LIMIT = 99


class MeldRecord(Protocol):
    size: int
    wild_limit: int
    alike_after: int  # later melds of the same kind and size
    starts: int  # for a run, the cards that it may start on
    is_closed: bool  # a set that takes no further card


class Grouping(Protocol):
    """One way for a contract's sets to share ranks: two tress of nines are a group of six."""

    longer_than: Annotated[list[int], np.int16, MOST_OF_A_RANK]  # groups above each size
    least_count: int  # the sharing can only pay with this many of a rank


class ContractRecord(Protocol):
    size: int
    run_count: int
    meld_count: int
    set_places: int
    free_wilds: int  # up to this many wilds held, no limit on wilds can bind
    safe_wilds: int  # up to this many, the fast solver is exact; −1 if it never is
    distinct_ranks: bool
    distinct_suits: bool
    wilds_apart: bool  # no two side by side in a run
    runs_wrap: bool
    is_spaced: bool  # two of its runs may share a suit, but not lie just anywhere in it
    run_overlap: bool
    run_gap: int
    open_sets: int  # its sets that take further cards
    wild_ranks: int
    melds: Annotated[list[MeldRecord], MeldRecord, MAX_MELDS]  # runs, then sets; longest first
    grouping_count: int
    groupings: Annotated[list[Grouping], Grouping, MAX_GROUPINGS]  # by `least_count`


def solver_order(contract: Contract) -> tuple[MeldShape, ...]:
    return contract.melds[::-1]


def write_contract(goal: ContractRecord, contract: Contract, rules: Rules) -> None:
    check_runs_fit(contract, rules)
    melds = solver_order(contract)
    goal.size = contract.size
    goal.run_count = len(contract.runs)
    goal.meld_count = len(melds)
    goal.set_places = sum(contract.sets)
    limits = [wild_limit(meld, rules) for meld in melds]
    binding = [limit for limit, meld in zip(limits, melds, strict=True) if limit < meld.size]
    if contract.runs and not rules.adjacent_wilds:
        binding.append(1)
    goal.free_wilds = min(binding, default=NO_LIMIT)
    goal.is_spaced = bool(barred_steps(contract, rules))
    goal.run_overlap, goal.run_gap = rules.run_overlap, rules.run_gap
    goal.safe_wilds = -1 if goal.is_spaced else goal.free_wilds
    goal.open_sets = sum(not is_closed_set(size, rules) for size in contract.sets)
    goal.wilds_apart = not rules.adjacent_wilds
    goal.runs_wrap = rules.ace == "wrap"
    goal.wild_ranks = sum(1 << rank for rank, name in enumerate(RANKS) if name == rules.wild_rank)
    goal.distinct_ranks = rules.distinct_sets
    goal.distinct_suits = rules.distinct_run_suits
    for index, meld in enumerate(melds):
        entry = goal.melds[index]
        entry.size = meld.size
        entry.wild_limit = limits[index]
        entry.alike_after = melds[index + 1 :].count(meld)
        entry.starts = _run_starts(meld.size, rules)
        entry.is_closed = is_closed_set(meld.size, rules)
    _write_groupings(goal, groupings(contract.sets, may_share=not rules.distinct_sets))


def _run_starts(length: int, rules: Rules) -> int:
    bottom, top = run_bounds(rules)
    starts = range(RANK_COUNT) if rules.ace == "wrap" else range(bottom, top - length + 1)
    return sum(1 << start for start in starts) * ACES


@cache
def groupings(sets: tuple[int, ...], *, may_share: bool) -> list[tuple[int, tuple[int, ...]]]:
    """List the ways to group the sets: the count of a rank that each needs, and its group sizes.

    A set joins a group only if it can get a card there once the larger sets are full.
    """
    least_counts: dict[tuple[int, ...], int] = {(): 0}
    for size in sorted(sets, reverse=True):
        earlier, least_counts = least_counts, {}
        for groups, least in earlier.items():
            joinable = [total for total in groups if may_share and total < MOST_OF_A_RANK]
            for total in [0, *joinable]:
                grown = [*groups, total + size]
                if total:
                    grown.remove(total)
                key = tuple(sorted(min(group, MOST_OF_A_RANK) for group in grown))
                least_counts[key] = min(least_counts.get(key, NO_LIMIT), max(least, total))
    return sorted((least, groups) for groups, least in least_counts.items())


def _write_groupings(goal: ContractRecord, ways: list[tuple[int, tuple[int, ...]]]) -> None:
    goal.grouping_count = len(ways)
    for index, (least_count, groups) in enumerate(ways):
        grouping = goal.groupings[index]
        grouping.least_count = least_count
        for size in range(max(groups, default=0)):
            grouping.longer_than[size] = sum(group > size for group in groups)


MOST_AT_ONCE = 4

# How many new sets and new runs, fewest first.
_COUNTS = [(sets, n - sets) for n in range(1, MOST_AT_ONCE + 1) for sets in range(n, -1, -1)]


class ExtraMeldGoals(Protocol):
    """The lists of melds that the solver tries beyond a contract, under `new_melds`.

    A longer new meld is a shortest one with cards built on it, so the shortest are enough.
    """

    count: int
    goals: Annotated[list[ContractRecord], ContractRecord, len(_COUNTS)]
    new_melds: Annotated[list[int], np.int64, len(_COUNTS)]  # a bit for each meld that is new
    parts: Annotated[list[int], np.int64, len(_COUNTS)]  # a bit for each goal that this one holds


def write_extra_meld_goals(
    record: ExtraMeldGoals, contract: tuple[MeldShape, ...], rules: Rules
) -> None:
    """Write the goals, each of the melds of `contract`, which may be none, and some new ones."""
    if not contract:
        rules = rules.replace(
            distinct_sets=False, distinct_run_suits=False, run_gap=0, run_overlap=True
        )
    new_set, new_run = MeldShape("set", NEW_SET), MeldShape("run", NEW_RUN)
    own_runs = [meld.size for meld in contract if meld.kind == "run"]
    counts = [
        (sets, runs)
        for sets, runs in _COUNTS
        if len(contract) + sets + runs <= MAX_MELDS and runs_fit(own_runs + [NEW_RUN] * runs, rules)
    ]
    record.count = len(counts)
    for index, (sets, runs) in enumerate(counts):
        goal = Contract((*contract, *[new_set] * sets, *[new_run] * runs))
        write_contract(record.goals[index], goal, rules)
        melds = solver_order(goal)
        record.new_melds[index] = sum(
            1 << place
            for place, meld in enumerate(melds)
            if melds[:place].count(meld) >= contract.count(meld)
        )
        record.parts[index] = sum(
            (part[0] <= sets and part[1] <= runs) << place for place, part in enumerate(counts)
        )
