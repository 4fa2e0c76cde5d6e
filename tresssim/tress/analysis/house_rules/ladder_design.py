"""Building a ladder that rises evenly, from contracts whose difficulty has been measured."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import combinations_with_replacement
from typing import NamedTuple

import numpy as np
from scipy.optimize import linear_sum_assignment

from tresssim.inputs.errors import InputError
from tresssim.runs.context import RunContext
from tresssim.runs.progress import stage
from tresssim.stats.intervals import Floats
from tresssim.tress.analysis.difficulty.turns import table_turns
from tresssim.tress.analysis.evening.fitting import fit_to_time
from tresssim.tress.analysis.games.line_ups import is_playable, play_line_up, scaled_down
from tresssim.tress.analysis.house_rules.ladder_checks import Flow, flow_of, stored_name
from tresssim.tress.bridge.playable import check_playable
from tresssim.tress.model.bots import Bot
from tresssim.tress.model.contracts import Contract
from tresssim.tress.model.rearranging import ordinary_contracts, with_ladder
from tresssim.tress.model.rules import Rules

MOST_NEW_CONTRACTS = 90
_MOST_MELDS = 5
# A known contract is kept unless a new one is nearer its target by about this part of a step.
_LOYALTY = 0.4


class Proposal(NamedTuple):
    rules: Rules
    targets: list[float]  # the turns that each contract should take; NaN for a kept last contract


def alone(rules: Rules, contract: Contract) -> Rules:
    """Rules under which to measure a contract as an ordinary one."""
    return with_ladder(rules, [contract], last_round="contract_only")


def candidates(rules: Rules) -> list[Contract]:
    """The ladder's own contracts, and the simplest others of the same melds and sizes."""
    known = dict.fromkeys(ordinary_contracts(rules))
    if rules.hand_sizes:  # a new contract would have no deal of its own
        return [*known]
    melds = sorted({meld for contract in rules.ladder for meld in contract.melds}, key=str)
    sizes = [contract.size for contract in rules.ladder]
    others = [
        Contract(chosen)
        for count in range(1, _MOST_MELDS + 1)
        for chosen in combinations_with_replacement(melds, count)
        if min(sizes) <= sum(meld.size for meld in chosen) <= max(sizes)
    ]
    others.sort(key=lambda contract: (len(set(contract.melds)), len(contract.melds)))
    new = [contract for contract in others if contract not in rules.ladder][:MOST_NEW_CONTRACTS]
    return [*known, *(contract for contract in new if _can_be_held(rules, contract))]


def propose(rules: Rules, turns: Mapping[Contract, float], length: int) -> Proposal:
    """At most `length` contracts in equal steps, from the ladder's easiest to its hardest."""
    ordinary = ordinary_contracts(rules)
    last = rules.ladder[len(ordinary) :] if length > 1 else ()
    targets = _even_rise(rules, turns, min(length - len(last), len(turns)))
    step = np.ptp(targets) / max(len(targets) - 1, 1)
    pool = sorted(turns, key=turns.__getitem__)
    misses = (targets[:, None] - [turns[contract] for contract in pool]) ** 2
    is_new = np.array([contract not in ordinary for contract in pool])
    _, chosen = linear_sum_assignment(misses + is_new * (_LOYALTY * step) ** 2)
    ladder = [*(pool[at] for at in sorted(chosen)), *last]
    return _aimed_at(with_ladder(rules, ladder), targets)


def held_to_a_line(rules: Rules, turns: Mapping[Contract, float]) -> Proposal:
    """The ladder unchanged, with the targets of an even rise."""
    return _aimed_at(rules, _even_rise(rules, turns, len(ordinary_contracts(rules))))


def _can_be_held(rules: Rules, contract: Contract) -> bool:
    try:
        check_playable(alone(rules, contract))
    except InputError:
        return False
    return True


def _even_rise(rules: Rules, turns: Mapping[Contract, float], count: int) -> Floats:
    known = [turns[contract] for contract in ordinary_contracts(rules) if contract in turns]
    return np.linspace(min(known), max(known), count)


def _aimed_at(rules: Rules, targets: Floats) -> Proposal:
    return Proposal(rules, [*targets.tolist(), *[np.nan] * (len(rules.ladder) - len(targets))])


_MOST_REPAIRS = 5


@dataclass
class Designer:
    """Turns to get down give a first draft. Whole games then show where players would stick."""

    context: RunContext
    rules: Rules
    bot: Bot
    games: int
    turns: dict[Contract, float] = field(default_factory=dict)
    _flows: dict[Rules, Flow] = field(default_factory=dict)

    def measure_contracts(self, *, own_only: bool) -> None:
        context = self.context.fresh("design")
        own = list(dict.fromkeys(ordinary_contracts(self.rules)))
        pool = own if own_only else candidates(self.rules)
        with stage("Trying contracts", steps=len(pool)):
            for contract in pool:
                here, rules = context.within(str(contract)), alone(self.rules, contract)
                turns = table_turns(here, rules, self.bot, self.games)
                self.turns[contract] = float(turns.value[0])

    def printed(self) -> Proposal:
        return held_to_a_line(self.rules, self.turns)

    def even(self, length: int) -> Proposal:
        """A contract that players stick on more than on any of their own is replaced."""
        pool, drafts = dict(self.turns), []
        to_beat = self._worst(self.rules)
        for _ in range(_MOST_REPAIRS + 1):
            draft = propose(self.rules, pool, length)
            if not is_playable(draft.rules, self._table):
                break
            drafts.append(draft)
            has_spares = len(set(pool) & set(self.rules.ladder)) > 1 and len(pool) > length
            if self._worst(draft.rules) >= to_beat or not has_spares:
                break
            del pool[draft.rules.contract(self._flow(draft.rules).sticks_at)]
        return max(drafts, key=lambda draft: self._worst(draft.rules), default=self.printed())

    def reordered(self) -> Proposal:
        """Quickest first; then the contract where players stick is moved to its best place."""
        ordinary = range(1, len(ordinary_contracts(self.rules)) + 1)
        order = sorted(ordinary, key=lambda number: self.turns[self.rules.contract(number)])
        last = range(len(order) + 1, len(self.rules.ladder) + 1)

        def rules_of(order: list[int]) -> Rules:
            return with_ladder(self.rules, [*order, *last])

        for _ in range(_MOST_REPAIRS):
            sticky = order[self._flow(rules_of(order)).sticks_at - 1]
            others = [number for number in order if number != sticky]
            moves = [[*others[:at], sticky, *others[at:]] for at in range(len(order))]
            best = max([order, *moves], key=lambda move: self._merit(rules_of(move)))
            if best == order:
                break
            order = best
        return held_to_a_line(rules_of(order), self.turns)

    def short(self, rounds: int) -> Proposal:
        """A game is at least as long as its ladder, so drop contracts until it is short enough."""
        context, games, tried = self.context.fresh("length"), scaled_down(self.games, 10), []
        for length in range(rounds, 0, -1):
            proposal = self.even(length)
            name = stored_name(proposal.rules)
            played = play_line_up(context, name, proposal.rules, self._table, games)
            excess = float(played.per_game("rounds").value) - rounds
            tried.append((abs(excess), proposal))
            if excess <= 0:
                break
        return min(tried, key=lambda pair: pair[0])[1]

    def timed(self, minutes: int) -> Proposal:
        context, games = self.context.fresh("time"), scaled_down(self.games, 3)
        fitted = fit_to_time(context, self.rules, self._table, minutes, games)
        return held_to_a_line(fitted, self.turns)

    @property
    def _table(self) -> tuple[Bot, ...]:
        return (self.bot,) * self.rules.players

    def _flow(self, rules: Rules) -> Flow:
        if rules not in self._flows:
            context, games = self.context.fresh("drafts"), scaled_down(self.games, 5)
            name = stored_name(rules)
            played = play_line_up(context, name, rules, self._table, games, detailed=True)
            self._flows[rules] = flow_of(played)
        return self._flows[rules]

    def _worst(self, rules: Rules) -> float:
        return float(self._flow(rules).worst.value)

    def _merit(self, rules: Rules) -> float:
        return self._worst(rules) + float(self._flow(rules).down.value)
