"""Tables about the dealt hand. Each value is exact or sampled, and says which."""

from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from math import comb, nan
from typing import Any

import numpy as np
import pandas as pd

from tresssim.inputs.counts import Count
from tresssim.inputs.errors import InputError, shown
from tresssim.inputs.text import parse_list
from tresssim.results.result import mark, provenance
from tresssim.runs.context import Folder, RunContext, Scheduler
from tresssim.runs.progress import stage
from tresssim.stats.intervals import wilson
from tresssim.tress.analysis.by_contract import rarest
from tresssim.tress.analysis.difficulty.dealt_sources import DealtSources, Method
from tresssim.tress.analysis.difficulty.sampled_odds import odds
from tresssim.tress.model.arguments import (
    IN_ODDS,
    ContractsLike,
    documented,
    parse_hand_size,
    warn_of_handicaps,
)
from tresssim.tress.model.contracts import Contract
from tresssim.tress.model.rules import Rules, RulesLike, full_deck, wild_count

Row = dict[str, Any]
RowsOf = Callable[[Contract], Iterator[Row]]


@documented
def dealt_odds(
    rules: RulesLike = None,
    *,
    contracts: ContractsLike = None,
    cards: Count | Iterable[Count] | None = None,
    method: Method = "auto",
    hands: Count = 10**6,
    seed: Count = 1,
    workers: Count | None = None,
    scheduler: Scheduler = None,
    out: Folder | None = None,
) -> pd.DataFrame:
    """Find the chance that a dealt hand holds each contract, exactly where that can be done.

    Parameters
    ----------
    cards : int or list of int, optional
        One hand size or several; by default what the rules deal.

    Returns
    -------
    DataFrame
        A row for each contract and hand size, marked as exact or sampled.

    Examples
    --------
    >>> len(ts.dealt_odds(contracts="set3", cards=[5, 6]))
    2
    """
    context = RunContext.of(seed, workers, scheduler, out)
    sources = DealtSources(context, rules, contracts, method, hands)
    warn_of_handicaps(sources.rules, IN_ODDS)
    return holding_table(sources, cards)


def holding_table(sources: DealtSources, cards: object = None) -> pd.DataFrame:
    return _table("dealt", sources, cards, _holding_rows)


def _holding_rows(sources: DealtSources, cards: object) -> RowsOf:
    sizes = _hand_sizes(sources.rules, cards)
    counts = sources.count([(size, 0) for size in sizes])

    def rows(contract: Contract) -> Iterator[Row]:
        counted = counts[contract]
        for size in sizes:
            if counted and size <= counted.question.cards:
                value = _exact(counted.holding(size))
            else:
                value = _sampled(sources.sample_holding(contract, size), sources.hands)
            yield {"cards": size, **value}

    return rows


@documented
def dealt_by_wilds(
    rules: RulesLike = None,
    *,
    contracts: ContractsLike = None,
    cards: Count | None = None,
    method: Method = "auto",
    hands: Count = 10**6,
    seed: Count = 1,
    workers: Count | None = None,
    scheduler: Scheduler = None,
    out: Folder | None = None,
) -> pd.DataFrame:
    """Find the chance of holding each contract, given the number of wilds in the hand.

    Returns
    -------
    DataFrame
        A row for each contract and number of wilds. `wilds_probability` is the exact chance of that
        number.

    Examples
    --------
    >>> table = ts.dealt_by_wilds(contracts="set3", cards=5)
    """
    context = RunContext.of(seed, workers, scheduler, out)
    sources = DealtSources(context, rules, contracts, method, hands)
    warn_of_handicaps(sources.rules, IN_ODDS)
    return _table("by_wilds", sources, cards, _wilds_rows)


def _wilds_rows(sources: DealtSources, cards: Any) -> RowsOf:
    size = parse_hand_size(sources.rules, cards)
    counts, shares = sources.count([(size, 0)]), _chances_of_wilds(sources.rules, size)

    def rows(contract: Contract) -> Iterator[Row]:
        if counted := counts[contract]:
            chances = counted.chances(size)
            values = [_exact(row[0] / share) for row, share in zip(chances, shares, strict=True)]
        else:
            seen = sources.sample_distances(contract, size)[: len(shares)]
            values = [_sampled(row[0], row.sum()) for row in seen]
        for wilds, (share, value) in enumerate(zip(shares, values, strict=True)):
            yield {"cards": size, "wilds": wilds, "wilds_probability": float(share), **value}

    return rows


@documented
def dealt_distances(
    rules: RulesLike = None,
    *,
    contracts: ContractsLike = None,
    cards: Count | None = None,
    method: Method = "auto",
    hands: Count = 10**6,
    seed: Count = 1,
    workers: Count | None = None,
    scheduler: Scheduler = None,
    out: Folder | None = None,
) -> pd.DataFrame:
    """Find the chance of being dealt a hand at each distance from each contract.

    Returns
    -------
    DataFrame
        A row for each contract and distance. Where only the nearer distances can be counted,
        sampling shares out the rest, and `n` is the number of sampled hands that were so far away.

    Examples
    --------
    >>> table = ts.dealt_distances(contracts="set3", cards=5)
    """
    context = RunContext.of(seed, workers, scheduler, out)
    sources = DealtSources(context, rules, contracts, method, hands)
    warn_of_handicaps(sources.rules, IN_ODDS)
    return _table("distance", sources, cards, _distance_rows)


def _distance_rows(sources: DealtSources, cards: Any) -> RowsOf:
    size = parse_hand_size(sources.rules, cards)
    deepest = max(contract.size for _, contract in sources.chosen)
    counts = sources.count([(size, depth) for depth in range(deepest + 1)])

    def rows(contract: Contract) -> Iterator[Row]:
        counted = counts[contract]
        *near, rest = map(sum, zip(*counted.chances(size), strict=True)) if counted else [1]
        if rest:
            seen = sources.sample_distances(contract, size).sum(axis=0)[len(near) :]
            far = seen[: np.flatnonzero(seen).max(initial=0) + 1]
            values = [*map(_exact, near), *(_sampled(hits, far.sum(), rest) for hits in far)]
        else:
            furthest = max(distance for distance, chance in enumerate(near) if chance)
            values = [_exact(chance) for chance in near[: furthest + 1]]
        for distance, value in enumerate(values):
            yield {"cards": size, "distance": distance, **value}

    return rows


def _hand_sizes(rules: Rules, cards: object) -> list[int]:
    """In rising order, from a size, a list of them, or text such as "15..25"."""
    if cards is None:
        return [rules.hand_size]
    try:
        items: list[Any] = parse_list(cards)
    except InputError as error:
        raise InputError(f"cards {error}") from None
    sizes: set[int] = set()
    for item in items:
        ends = item.split("..", 1) if isinstance(item, str) else [item]
        first, last = (parse_hand_size(rules, str(end)) for end in (ends[0], ends[-1]))
        if last < first:
            raise InputError(f"cards: the range {shown(item)} must run from low to high")
        sizes.update(range(first, last + 1))
    if not sizes:
        raise InputError("cards must name at least one hand size, such as 15 or 15..25")
    return sorted(sizes)


def _chances_of_wilds(rules: Rules, cards: int) -> list[Fraction]:
    deck, wilds = full_deck(rules), wild_count(rules)
    return [
        Fraction(comb(wilds, held) * comb(len(deck) - wilds, cards - held), comb(len(deck), cards))
        for held in range(min(wilds, cards) + 1)
    ]


def _exact(chance: Fraction | int) -> Row:
    return _value(float(chance), float(chance), float(chance), "exact", str(chance), 0)


def _sampled(hits: int, hands: int, of: Fraction | int = 1) -> Row:
    chance, low, high = (float(share) * float(of) for share in wilson(hits, hands))
    return _value(chance, low, high, "sampled", "", int(hands))


def _value(chance: float, low: float, high: float, method: str, fraction: str, n: int) -> Row:
    return {
        "probability": chance,
        "low": low,
        "high": high,
        "one_in": 1 / chance if chance else nan,
        "method": method,
        "fraction": fraction,
        "n": n,
        "unit": "hands",
    }


def _table(
    kind: str, sources: DealtSources, cards: object, count: Callable[[DealtSources, Any], RowsOf]
) -> pd.DataFrame:
    found: list[Row] = []
    for some, size in sources.by_hand_size(cards):
        rows = count(some, size)
        with stage("Sampling what was not counted"):
            found += [
                {"contract": number, "name": contract.name, "melds": str(contract), **row}
                for number, contract in some.chosen
                for row in rows(contract)
            ]
    table = pd.DataFrame(found)
    table = table.astype({"contract": "Int64"}) if table["contract"].isna().any() else table
    found_there = rarest(table) if kind == "dealt" else ()
    return mark(table, kind, provenance(sources.rules, (), sources.context.seed), found_there)


_FOR_SAMPLING = ("hands", "seed", "scheduler", "out")


def odds_table(rules: Rules, *, exact: bool, by: str | None, **given: Any) -> pd.DataFrame:
    """`given` has only those arguments of `dealt_odds` that the user gave."""
    if not exact and by is None:
        return odds(rules, **given)
    # The far distances and the large hands are often beyond counting; the rest is not lost.
    method = "sampled" if not exact else "auto" if by in ("distance", "cards") else "exact"
    for name in _FOR_SAMPLING:
        if method == "exact" and name in given:
            raise InputError(f"--{name} is for sampling, and this table is all exact")
    if by == "cards":
        given.setdefault(
            "cards", range(min(rules.hand_sizes or [rules.hand_size]), rules.max_hand + 1)
        )
    tables: dict[str | None, Any] = {"wilds": dealt_by_wilds, "distance": dealt_distances}
    table: pd.DataFrame = tables.get(by, dealt_odds)(rules, method=method, **given)
    return table
