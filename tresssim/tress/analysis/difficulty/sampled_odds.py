"""How often is a contract dealt, and how far off is a dealt hand? By sampling."""

from collections.abc import Callable

import numpy as np
import pandas as pd

from tresssim.inputs.counts import Count, parse_count
from tresssim.results.columns import columns
from tresssim.results.result import mark, provenance
from tresssim.runs.context import Folder, RunContext, Scheduler
from tresssim.runs.job import Array
from tresssim.stats.intervals import LEVEL, Estimate, student_width, wilson
from tresssim.tress.analysis.by_contract import by_contract, rarest
from tresssim.tress.analysis.difficulty.deal_jobs import (
    sample_distances,
    sample_holding,
)
from tresssim.tress.model.arguments import (
    IN_ODDS,
    Chosen,
    ContractsLike,
    choose_contracts,
    documented,
    hand_sizes,
    warn_of_handicaps,
)
from tresssim.tress.model.rules import Rules, RulesLike, as_rules


@documented
def odds(
    rules: RulesLike = None,
    *,
    hands: Count = 10**6,
    cards: Count | None = None,
    contracts: ContractsLike = None,
    seed: Count = 1,
    workers: Count | None = None,
    scheduler: Scheduler = None,
    out: Folder | None = None,
) -> pd.DataFrame:
    """Sample the chance that a dealt hand holds each contract.

    Returns
    -------
    DataFrame
        A row for each contract, with its 95% Wilson interval.

    Examples
    --------
    >>> len(ts.odds(hands=1000, contracts=[1, "run7"]))
    2
    """
    rules, hands = as_rules(rules), parse_count(hands, "hands")
    chosen = choose_contracts(rules, contracts)
    warn_of_handicaps(rules, IN_ODDS)
    return sampled_odds(RunContext.of(seed, workers, scheduler, out), rules, chosen, cards, hands)


def sampled_odds(
    context: RunContext, rules: Rules, chosen: Chosen, cards: Count | None, hands: int
) -> pd.DataFrame:
    contracts = [contract for _, contract in chosen]
    sizes = hand_sizes(rules, chosen, cards)
    holding = _each_at_its_size(
        context, sizes, lambda here, size: sample_holding(here, rules, contracts, size, hands)
    )
    values = {
        "melds": [str(contract) for contract in contracts],
        "cards": sizes,
        **columns("probability", wilson(holding, hands)),
        "one_in": [_one_in(hits, hands) for hits in holding.tolist()],
        "method": "sampled",
        "hits": holding,
    }
    table = by_contract(chosen, values, n=hands, unit="hands")
    return mark(table, "dealt", provenance(rules, (), context.seed), rarest(table))


def distance_counts(context: RunContext, rules: Rules, hands: int) -> Array:
    """Dealt hands by contract of the ladder and distance."""

    def sample(here: RunContext, size: int) -> Array:
        return np.asarray(sample_distances(here, rules, rules.ladder, size, hands).sum(axis=1))

    return _each_at_its_size(context, hand_sizes(rules, choose_contracts(rules)), sample)


def _each_at_its_size(
    context: RunContext, sizes: list[int], sample: Callable[[RunContext, int], Array]
) -> Array:
    """Each contract's counts, from a sample of the hands that are dealt for it."""
    if len(set(sizes)) == 1:
        return sample(context, sizes[0])
    samples = {size: sample(context.within(f"cards-{size}"), size) for size in sorted(set(sizes))}
    return np.array([samples[size][at] for at, size in enumerate(sizes)])


def distance_spread(chosen: Chosen, counts: Array) -> pd.DataFrame:
    """The share of hands at each distance, up to the largest that was seen."""
    counts = counts[:, : np.flatnonzero(counts.any(axis=0))[-1] + 1]
    hands = int(counts[0].sum())
    values = {
        "distance": np.tile(np.arange(counts.shape[1]), len(chosen)),
        **columns("share", wilson(counts, hands)),
    }
    return by_contract(chosen, values, n=hands, unit="hands")


def mean_distance(counts: Array) -> Estimate:
    hands, distances = counts[0].sum(), np.arange(counts.shape[1])
    mean = counts @ distances / hands
    squares = (counts * (distances - mean[:, None]) ** 2).sum(axis=1)
    # One square more keeps "the same distance in every hand so far" from reading as exact.
    half = student_width(hands, LEVEL) * np.sqrt((squares + 1) / hands / max(hands - 1, 1))
    return Estimate(mean, np.maximum(mean - half, 0), mean + half)


def _one_in(hits: int, hands: int) -> float:
    """It has no interval of its own, so it is rounded to the digits that so many hits support."""
    digits = 1 + (hits >= 100) + (hits >= 10_000)
    return float(f"{hands / hits:.{digits}g}") if hits else np.nan
