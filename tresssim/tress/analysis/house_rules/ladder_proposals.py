"""Building a ladder that rises evenly, from contracts whose difficulty has been measured."""

from collections.abc import Mapping
from itertools import combinations_with_replacement
from typing import NamedTuple

import numpy as np
from scipy.optimize import linear_sum_assignment

from tresssim.inputs.errors import InputError
from tresssim.stats.intervals import Floats
from tresssim.tress.bridge.playable import check_playable
from tresssim.tress.model.contracts import Contract
from tresssim.tress.model.rearranging import with_ladder
from tresssim.tress.model.rules import Rules

MOST_NEW_CONTRACTS = 90
_MOST_MELDS = 5
# A known contract is kept unless a new one is nearer its target by about this part of a step.
_LOYALTY = 0.4


class Proposal(NamedTuple):
    rules: Rules
    targets: list[float]  # the turns that each contract should take; NaN for a kept last contract


def ordinary_contracts(rules: Rules) -> tuple[Contract, ...]:
    """Those whose place may change. A whole-hand last contract is a game of its own, and stays."""
    keeps_last = rules.last_round == "whole_hand" and len(rules.ladder) > 1
    return rules.ladder[:-1] if keeps_last else rules.ladder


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
