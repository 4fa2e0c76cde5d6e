"""Jobs that deal single hands. Hands are independent, so their tallies need no groups."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, ClassVar

from tresssim.runs.context import RunContext
from tresssim.runs.job import Array, Batch
from tresssim.tress.analysis.jobs import identity_of
from tresssim.tress.bridge.deals import count_distances, count_holding
from tresssim.tress.model.contracts import Contract
from tresssim.tress.model.rules import Rules


@dataclass(frozen=True)
class _DealJob:
    rules: Rules
    contracts: tuple[Contract, ...]
    cards: int
    seed: int

    unit: ClassVar[str] = "hands"
    kind: ClassVar[str]

    def identity(self) -> dict[str, Any]:
        contracts = [str(contract) for contract in self.contracts]
        return identity_of(
            self.kind, self.rules, (), self.seed, contracts=contracts, cards=self.cards
        )


class HoldingJob(_DealJob):
    """`holding`: the hands that hold each contract."""

    kind = "dealt contracts"
    batch_size = 100_000

    def play(self, first: int, count: int) -> Batch:
        holding = count_holding(
            self.rules, self.contracts, cards=self.cards, seed=self.seed, first=first, count=count
        )
        return Batch({"holding": holding})


class DistanceJob(_DealJob):
    """`distances`: the hands by contract, wilds held and distance."""

    kind = "dealt distances"
    batch_size = 10_000

    def play(self, first: int, count: int) -> Batch:
        distances = count_distances(
            self.rules, self.contracts, cards=self.cards, seed=self.seed, first=first, count=count
        )
        return Batch({"distances": distances})


def sample_holding(
    context: RunContext, rules: Rules, contracts: Iterable[Contract], cards: int, hands: int
) -> Array:
    """The hands that hold each contract."""
    job = HoldingJob(rules, tuple(contracts), cards, context.seed)
    return context.run(job, hands, "Dealing")["holding"]


def sample_distances(
    context: RunContext, rules: Rules, contracts: Iterable[Contract], cards: int, hands: int
) -> Array:
    """Hands by contract, wilds held and distance."""
    job = DistanceJob(rules, tuple(contracts), cards, context.seed)
    return context.run(job, hands, "Measuring distances")["distances"]
