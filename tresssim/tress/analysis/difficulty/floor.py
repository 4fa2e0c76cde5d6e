"""The floor under solo turns: the draws of a player who may keep every card.

That player holds a contract after t draws if the first dealt + t cards do. So the mean is a sum
of the chances that hands of each size miss it, and counting gives it exactly.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, ClassVar

import numpy as np
import pandas as pd

from tresssim.results.columns import columns
from tresssim.runs.context import RunContext
from tresssim.runs.job import GROUPS, Batch
from tresssim.runs.progress import stage
from tresssim.stats.grouped import mean_of
from tresssim.stats.intervals import Estimate
from tresssim.tress.analysis.difficulty.exact_odds import count_within_limit
from tresssim.tress.analysis.jobs import identity_of
from tresssim.tress.bridge.deals import count_draws
from tresssim.tress.bridge.hands import solve_holding
from tresssim.tress.model.cards import RANKS
from tresssim.tress.model.contracts import Contract
from tresssim.tress.model.limits import MAX_TURNS_EACH
from tresssim.tress.model.rules import Rules, cards_dealt, full_deck

_MOST_COUNTED = 40  # sets in larger hands take seconds to count


def floor_turns(
    context: RunContext, rules: Rules, numbers: Sequence[int], trials: int
) -> pd.DataFrame:
    """`floor`, its interval and `floor_method`: a row for each of these contracts of the ladder.

    As in `solo`, the least is one draw, and never getting there counts as 200.
    """
    with stage("The floor", steps=len(numbers)):
        return pd.DataFrame(_floor(context, rules, number, trials) for number in numbers)


def _floor(context: RunContext, rules: Rules, number: int, trials: int) -> dict[str, Any]:
    contract, dealt = rules.contract(number), cards_dealt(rules, number)
    exact = exact_floor(rules, contract, dealt)
    if exact is None:
        job = FloorJob(rules, contract, dealt, context.seed)
        tallies = context.within(f"contract-{number}").run(job, trials, contract.name)
        value, low, high = mean_of(tallies["draws"], tallies["deals"]).estimate()
        estimate = Estimate(value, *np.clip([low, high], 1, MAX_TURNS_EACH))
    else:
        estimate = Estimate(*np.full(3, float(exact)))
    method = "sampled" if exact is None else "exact"
    return {**columns("floor", estimate, named=True), "floor_method": method}


def exact_floor(rules: Rules, contract: Contract, dealt: int) -> Fraction | None:
    """None unless counting is cheap, as it is for runs alone and for small sets alone."""
    deck = full_deck(rules)
    if contract.size > len(deck) or not solve_holding(deck, contract, rules):
        return Fraction(MAX_TURNS_EACH)
    if contract.sets and (contract.runs or _enough_for_sets(contract) > _MOST_COUNTED):
        return None
    largest = min(_enough_for_sets(contract), len(deck)) if contract.sets else len(deck)
    counted = count_within_limit([contract], rules, [(largest, 0)], quick=True, workers=1)[contract]
    # A limit on wilds or on sharing a rank can leave even so many cards short.
    if counted is None or counted.holding(largest) < 1:
        return None
    sizes = range(dealt + 1, min(largest, dealt + MAX_TURNS_EACH))
    return sum((1 - counted.holding(cards) for cards in sizes), Fraction(1))


def _enough_for_sets(contract: Contract) -> int:
    """So many cards cannot be spread over the ranks without making each set in turn."""
    sizes = sorted(contract.sets, reverse=True)
    return max(sum(sizes[:made]) + len(RANKS) * (size - 1) + 1 for made, size in enumerate(sizes))


@dataclass(frozen=True)
class FloorJob:
    """`draws` and `deals`, by group."""

    rules: Rules
    contract: Contract
    dealt: int
    seed: int

    unit: ClassVar[str] = "deals"
    batch_size: ClassVar[int] = 50_000

    def identity(self) -> dict[str, Any]:
        return identity_of(
            "floor", self.rules, (), self.seed, contract=str(self.contract), cards=self.dealt
        )

    def play(self, first: int, count: int) -> Batch:
        groups = np.arange(first, first + count) % GROUPS
        draws = np.bincount(groups, self.draws(first, count), GROUPS).astype(np.int64)
        return Batch({"draws": draws, "deals": np.bincount(groups, minlength=GROUPS)})

    def draws(self, first: int, count: int) -> Any:
        deals = {"seed": self.seed, "first": first, "count": count}
        return count_draws(self.rules, self.contract, cards=self.dealt, **deals)
