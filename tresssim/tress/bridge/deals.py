"""Sampling dealt hands from Python."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from tresssim.inputs.errors import InputError
from tresssim.jit.records import new_record
from tresssim.tress.bridge.hands import refusing_long_searches
from tresssim.tress.engine.lower_bound import draws_until_held
from tresssim.tress.engine.player import Player
from tresssim.tress.engine.queries import Counts, tally_distances, tally_holding
from tresssim.tress.engine.rule_record import Pile, RuleRecord, make_rule_record
from tresssim.tress.engine.table import Table
from tresssim.tress.model.contracts import Contract
from tresssim.tress.model.limits import MAX_CONTRACTS, MAX_HAND
from tresssim.tress.model.rules import Rules


def count_holding(
    rules: Rules, contracts: Sequence[Contract], *, cards: int, seed: int, first: int, count: int
) -> Counts:
    """Count how many of these deals hold each contract."""
    order = sorted(range(len(contracts)), key=lambda index: contracts[index].size)
    ladder = tuple(contracts[index] for index in order)
    held = np.zeros(len(ladder), np.int64)
    record = _record(rules, ladder, cards)
    with refusing_long_searches():
        tally_holding(*_workspace(), record, seed, first, count, _parts(ladder), held)
    return held[np.argsort(order)]


def count_distances(
    rules: Rules, contracts: Sequence[Contract], *, cards: int, seed: int, first: int, count: int
) -> Counts:
    """The number of these deals by contract, wilds held and distance."""
    largest = max(contract.size for contract in contracts)
    tally = np.zeros((len(contracts), cards + 1, largest + 1), np.int64)
    record = _record(rules, tuple(contracts), cards)
    with refusing_long_searches():
        tally_distances(*_workspace(), record, seed, first, count, tally)
    return tally


def count_draws(
    rules: Rules, contract: Contract, *, cards: int, seed: int, first: int, count: int
) -> Counts:
    """Count, for each deal, the draws until a player who keeps every card holds the contract."""
    draws = np.empty(count, np.int64)
    with refusing_long_searches():
        draws_until_held(
            *_workspace(), _record(rules, (contract,), cards), cards, seed, first, draws
        )
    return draws


def _workspace() -> tuple[Player, Table, Pile]:
    return new_record(Player), new_record(Table), new_record(Pile)


@lru_cache(maxsize=16)
def _record(rules: Rules, contracts: tuple[Contract, ...], cards: int) -> RuleRecord:
    if len(contracts) > MAX_CONTRACTS or not 0 <= cards <= MAX_HAND:
        raise InputError(f"a deal has up to {MAX_HAND} cards, for up to {MAX_CONTRACTS} contracts")
    record = make_rule_record(rules, contracts)
    record.hand_size = cards
    return record


@lru_cache(maxsize=16)
def _parts(ladder: tuple[Contract, ...]) -> Counts:
    """Give each contract a bit for every earlier one that a hand must hold to hold it."""
    return np.array(
        [
            sum(_contains(whole, part) << index for index, part in enumerate(ladder[:position]))
            for position, whole in enumerate(ladder)
        ],
        np.int64,
    )


def _contains(whole: Contract, part: Contract) -> bool:
    return all(
        len(small) <= len(large) and all(map(int.__le__, small[::-1], large[::-1]))
        for small, large in ((part.sets, whole.sets), (part.runs, whole.runs))
    )
