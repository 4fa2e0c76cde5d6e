"""Solving hands from Python."""

import os
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from tresssim.inputs.errors import InputError
from tresssim.jit import load_parts
from tresssim.jit.compiling import compile_ahead
from tresssim.jit.records import new_record
from tresssim.tress.bridge.plans import PlannedBuild, PlanReader
from tresssim.tress.bridge.records import cards_in
from tresssim.tress.engine.extra_melds import plan_extra_melds
from tresssim.tress.engine.player import Player
from tresssim.tress.engine.queries import (
    Hands,
    can_lay,
    examine,
    measure,
)
from tresssim.tress.engine.rule_record import RuleRecord, make_rule_record
from tresssim.tress.engine.solver.building import may_go_out
from tresssim.tress.engine.solver.going_out import count_missing, start_count
from tresssim.tress.engine.solver.layout import (
    SearchTooLongError,
    find_builds,
    find_layout,
    find_melds,
)
from tresssim.tress.engine.solver.melding import yield_or_keep
from tresssim.tress.engine.solver.suits import add_up
from tresssim.tress.engine.table import MAX_RUNS, Table
from tresssim.tress.model.cards import Card, make_card
from tresssim.tress.model.contracts import Contract
from tresssim.tress.model.melds import Meld
from tresssim.tress.model.rules import Rules, is_closed_set

Melds = Sequence[Meld]


@dataclass(frozen=True)
class Solution:
    distance: int
    melds: tuple[Meld, ...]
    useful: frozenset[Card]
    spare: tuple[Card, ...]
    builds: tuple[PlannedBuild, ...] = ()
    left: tuple[Card, ...] = ()  # in the hand after the melds and the builds


class Standing(NamedTuple):
    distance: int
    useful: int  # a bit for each card
    spare: int


class _Workspace(threading.local):
    """The solver's records, kept since making them anew would cost more than a distance does."""

    def __init__(self) -> None:
        self.me: Player = new_record(Player)
        self.table: Table = new_record(Table)

    @cached_property
    def on_turn(self) -> Player:
        return _on_turn(all_at_once=False)


_WORKSPACE = _Workspace()


@contextmanager
def refusing_long_searches() -> Iterator[None]:
    try:
        yield
    except SearchTooLongError:
        raise InputError(
            "a hand has too many layouts to search: use a contract with fewer runs, "
            "fewer cards in a hand, or max_wilds=any"
        ) from None


def expect_hands() -> None:
    """Let `solve_hand` compile on two cores, should it have to."""
    compile_ahead(compile_melding, cores=os.cpu_count() or 1)


def compile_melding() -> None:
    load_parts(find_melds)


def compile_solver() -> None:
    """Compile the solver's parts, first those that games by the family's rules need."""
    load_parts(find_layout, find_builds, start_count, count_missing, add_up, may_go_out, find_melds)
    load_parts(yield_or_keep, plan_extra_melds)


def solve_distances(hands: Hands, contracts: tuple[Contract, ...], rules: Rules) -> Hands:
    """Find the distances, with a row for each hand and a column for each contract."""
    distances = np.empty((len(hands), len(contracts)), np.int8)
    with refusing_long_searches():
        measure(_WORKSPACE.me, _WORKSPACE.table, _record(contracts, rules), hands, distances)
    return distances


def solve_distance(hand: Sequence[Card], contract: Contract, rules: Rules) -> int:
    return int(solve_distances(np.array([hand], np.int8), (contract,), rules)[0, 0])


def solve_holding(hand: Sequence[Card], contract: Contract, rules: Rules) -> bool:
    return _can_lay(new_record(Player), (), hand, contract, rules)


def solve_going_out(hand: Sequence[Card], contract: Contract, rules: Rules, table: Melds) -> bool:
    """Whether a hand, after its draw, can lay down, build and discard until it is empty."""
    return _can_lay(_on_turn(all_at_once=True), table, hand, contract, rules)


def solve_hand(hand: Sequence[Card], contract: Contract, rules: Rules) -> Solution:
    """Solve for the contract alone, with nothing built."""
    return _solve(hand, contract, rules, (), with_builds=False)


def solve_standing(hand: Sequence[Card], contract: Contract, rules: Rules) -> Standing:
    """Find what `solve_hand` does, less the melds, which take far longer to read than to find."""
    record, hands = _record((contract,), rules), np.array([hand], np.int8)
    with refusing_long_searches():
        return Standing(*examine(_WORKSPACE.on_turn, _WORKSPACE.table, record, hands, False))


def solve_with_builds(
    hand: Sequence[Card], contract: Contract, rules: Rules, table: Melds
) -> Solution:
    """Find a best plan that builds most. No card is spare that all such plans build."""
    return _solve(hand, contract, rules, table, with_builds=True)


def spare_for_going_out(
    hand: Sequence[Card], contract: Contract, rules: Rules, table: Melds
) -> tuple[Card, ...]:
    """The cards whose loss leaves a hand, after its draw, no further from going out at once."""
    _, _, spare = _examine(
        _on_turn(all_at_once=True), table, hand, contract, rules, with_builds=False
    )
    return tuple(cards_in(spare))


def _solve(
    hand: Sequence[Card], contract: Contract, rules: Rules, table: Melds, *, with_builds: bool
) -> Solution:
    me = _on_turn(all_at_once=False)
    missing, useful, spare = _examine(me, table, hand, contract, rules, with_builds=with_builds)
    reader = PlanReader(me.layout.best, hand, rules)
    melds = reader.melds(contract)
    builds = reader.builds(table, melds) if with_builds and missing == 0 else ()
    return Solution(
        missing, melds, frozenset(cards_in(useful)), tuple(cards_in(spare)), builds, reader.left
    )


def _on_turn(*, all_at_once: bool) -> Player:
    me: Player = new_record(Player)
    me.has_drawn, me.all_at_once = True, all_at_once
    return me


@lru_cache(maxsize=64)
def _record(contracts: tuple[Contract, ...], rules: Rules) -> RuleRecord:
    return make_rule_record(rules, contracts)


def _can_lay(
    me: Player, table: Melds, hand: Sequence[Card], contract: Contract, rules: Rules
) -> bool:
    record, hands = _record((contract,), rules), np.array([hand], np.int8)
    with refusing_long_searches():
        return can_lay(me, _table_record(table, rules), record, hands)


def _examine(
    me: Player,
    table: Melds,
    hand: Sequence[Card],
    contract: Contract,
    rules: Rules,
    *,
    with_builds: bool,
) -> tuple[int, int, int]:
    record, hands = _record((contract,), rules), np.array([hand], np.int8)
    with refusing_long_searches():
        return examine(me, _table_record(table, rules), record, hands, with_builds)


def _table_record(melds: Melds, rules: Rules) -> Table:
    assert len(melds) <= MAX_RUNS
    table: Table = new_record(Table)
    runs = table.runs
    for cards, rank, suit, _ in melds:
        if suit is None:
            table.set_ranks |= (not is_closed_set(len(cards), rules)) << rank
        else:
            runs.low[runs.count], runs.length[runs.count] = make_card(rank, suit), len(cards)
            table.run_cards[runs.count][: len(cards)] = cards
            runs.count += 1
    return table
