"""Jobs of single rounds, in which the experiment assigns the contracts. The unit is a deal."""

from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np

from tresssim.runs.job import GROUPS, Array, Batch, counted, summed
from tresssim.tress.analysis.jobs import identity_of, rounds_in_batch, why_slow
from tresssim.tress.bridge.games import play_rounds, play_solo
from tresssim.tress.model.bots import Bot
from tresssim.tress.model.limits import MAX_TURNS_EACH
from tresssim.tress.model.rules import Rules, cards_dealt
from tresssim.tress.play.players import seated

NEVER = MAX_TURNS_EACH + 1  # the bin of those whose round stalled before they were down
_DEALS_APART = 2**40  # more than any run has


@dataclass(frozen=True)
class TurnsJob:
    """`turns`: a histogram of the turn of laying down, with everyone on one contract.

    Nobody ends the round. Under `solo`, the first bot plays alone.
    """

    rules: Rules
    bots: tuple[Bot, ...]
    contract: int
    seed: int
    solo: bool = False

    unit: ClassVar[str] = "deals"

    @property
    def batch_size(self) -> int:
        return max(rounds_in_batch(self.bots) // 2, 1)

    @property
    def why_slow(self) -> str:
        return why_slow(self.rules, self.bots)

    def identity(self) -> dict[str, Any]:
        kind = "solo turns" if self.solo else "table turns"
        return identity_of(kind, self.rules, self.bots, self.seed, contract=self.contract)

    def play(self, first: int, count: int) -> Batch:
        down = self._down_turns(first, count).reshape(count, -1)
        turns = np.where(down > 0, down, NEVER)
        return Batch({"turns": counted(_groups(first, count), turns, NEVER + 1)})

    def _down_turns(self, first: int, count: int) -> Array:
        deals = {"seed": self.seed, "first": first, "count": count}
        if not self.solo:
            contracts = [self.contract] * self.rules.players
            return play_rounds(self.rules, seated(self.bots), contracts, race=False, **deals)[
                "down_turn"
            ]
        if self.rules.contract(self.contract).size > cards_dealt(self.rules, self.contract) + 1:
            return np.zeros(count, np.int64)  # only buying makes a hand that large
        bot = self.bots[0]
        [player] = seated([bot.with_parameters(evade=0) if "evade" in bot.parameters else bot])
        return play_solo(self.rules, player, self.contract, **deals)["down_turn"]


@dataclass(frozen=True)
class RaceJob:
    """`passes`: how often seat 0 gets down with `mine` while the others try each of `theirs`.

    `rivals_passes` counts the others who do, and `round_turns` everyone's turns but the dead ones.
    """

    rules: Rules
    bots: tuple[Bot, ...]
    mine: int
    theirs: tuple[int, ...]
    seed: int

    unit: ClassVar[str] = "deals"

    @property
    def batch_size(self) -> int:
        return max(rounds_in_batch(self.bots) // len(self.theirs), 1)

    @property
    def why_slow(self) -> str:
        return why_slow(self.rules, self.bots)

    def identity(self) -> dict[str, Any]:
        contracts = {"mine": self.mine, "theirs": list(self.theirs)}
        return identity_of("pass rates", self.rules, self.bots, self.seed, **contracts)

    def play(self, first: int, count: int) -> Batch:
        rows = np.stack([self._race(theirs, first, count) for theirs in self.theirs], axis=1)
        is_down, groups = rows["down_turn"] > 0, _groups(first, count).ravel()
        by_deal = {
            "rounds": np.ones(count),
            "passes": is_down[..., 0],
            "stalls": rows["stalled"][..., 0],
            "rivals_passes": is_down[..., 1:].sum(axis=-1),
            "round_turns": (rows["turns"] - rows["dead_turns"]).sum(axis=-1),
        }
        return Batch({name: summed(groups, values) for name, values in by_deal.items()})

    def _race(self, theirs: int, first: int, count: int) -> Array:
        contracts = [self.mine, *[theirs] * (self.rules.players - 1)]
        # Fresh deals against each of theirs, so that the average over them rests on many hands.
        first += theirs * _DEALS_APART
        rows = play_rounds(
            self.rules,
            seated(self.bots),
            contracts,
            race=True,
            seed=self.seed,
            first=first,
            count=count,
        )
        return rows.reshape(count, self.rules.players)


def _groups(first: int, count: int) -> Array:
    return np.arange(first, first + count)[:, None] % GROUPS
