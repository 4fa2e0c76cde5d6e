"""The two sources of a value about the dealt hand: counting, and sampling what is not counted."""

from collections.abc import Iterator, Sequence
from copy import copy
from typing import Literal, get_args

import numpy as np

from tresssim.inputs.counts import Count, parse_count
from tresssim.inputs.values import parse_choice
from tresssim.runs.context import RunContext
from tresssim.runs.job import Array
from tresssim.tress.analysis.difficulty.deal_jobs import sample_distances, sample_holding
from tresssim.tress.analysis.difficulty.exact_odds import Counted, count_all, count_within_limit
from tresssim.tress.model.arguments import ContractsLike, choose_contracts, hand_sizes
from tresssim.tress.model.contracts import Contract
from tresssim.tress.model.rules import RulesLike, as_rules

Method = Literal["exact", "auto", "quick", "sampled"]


class DealtSources:
    def __init__(
        self,
        context: RunContext,
        rules: RulesLike,
        contracts: ContractsLike,
        method: Method,
        hands: Count,
    ) -> None:
        self.context, self.rules = context, as_rules(rules)
        self.chosen = choose_contracts(self.rules, contracts)
        self.hands = parse_count(hands, "hands")
        self._method = parse_choice(method, "method", get_args(Method))

    def by_hand_size(self, cards: object) -> Iterator[tuple["DealtSources", object]]:
        """All contracts at once, unless the rules deal each its own number of cards."""
        if cards is not None or not self.rules.hand_sizes:
            yield self, cards
            return
        for numbered, size in zip(self.chosen, hand_sizes(self.rules, self.chosen), strict=True):
            alone = copy(self)
            alone.chosen = [numbered]
            yield alone, size

    def count(self, wishes: Sequence[tuple[int, int]]) -> dict[Contract, Counted | None]:
        """As far along these rising pairs of cards and depth as the method goes."""
        contracts, threads = [contract for _, contract in self.chosen], self.context.threads
        if self._method == "sampled":
            return dict.fromkeys(contracts)
        if self._method == "exact":
            cards, depth = wishes[-1]
            return dict(count_all(contracts, self.rules, cards, depth=depth, workers=threads))
        quick = self._method == "quick"
        return count_within_limit(contracts, self.rules, wishes, quick=quick, workers=threads)

    def sample_holding(self, contract: Contract, cards: int) -> int:
        context = self._apart("holding", contract, cards)
        return int(sample_holding(context, self.rules, [contract], cards, self.hands)[0])

    def sample_distances(self, contract: Contract, cards: int) -> Array:
        """Hands by wilds held and distance."""
        context = self._apart("distances", contract, cards)
        return np.asarray(sample_distances(context, self.rules, [contract], cards, self.hands)[0])

    def _apart(self, tally: str, contract: Contract, cards: int) -> RunContext:
        # A job for each contract, so that a stored one stays valid as others become exact.
        return self.context.within(f"{tally}-{cards}-{str(contract).replace(' ', '')}")
