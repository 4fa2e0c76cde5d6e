"""The same rules on another ladder or with other seats. Lists of numbers follow their owners."""

from collections.abc import Sequence
from typing import Any

from tresssim.tress.model.contracts import Contract
from tresssim.tress.model.option_types import BY_PLAYER
from tresssim.tress.model.rules import Rules, numbers_by_contract


def with_ladder(rules: Rules, contracts: Sequence[int | Contract], **changes: Any) -> Rules:
    """Change the ladder and drop any head start. Each contract keeps its deal and its buys.

    >>> with_ladder(Rules(ladder=[1, 2, 3], hand_sizes=[9, 10, 11]), [3, 1]).hand_sizes
    (11, 9)
    """
    ladder = {"ladder": [rules.contract(each) for each in contracts], "head_start": ()}
    return rules.replace(**ladder | numbers_by_contract(rules, contracts)).replace(**changes)


def with_seats(rules: Rules, order: Sequence[int]) -> Rules:
    """Seat the players in another order.

    Seat `n` goes to the player from seat `order[n]`, who takes any handicap along.

    >>> with_seats(Rules(dealt_wilds=[2, 0, 0]), [1, 2, 0]).dealt_wilds
    (0, 0, 2)
    """
    lists = {name: numbers for name in BY_PLAYER if (numbers := getattr(rules, name))}
    moved = {name: [numbers[seat] for seat in order] for name, numbers in lists.items()}
    return rules.replace(**moved) if moved else rules


def without_handicaps(rules: Rules, **changes: Any) -> Rules:
    """Make a table of equals, which may then have any number of `players`."""
    return rules.replace(**dict.fromkeys(BY_PLAYER, ()) | changes)


def handicaps(rules: Rules) -> list[tuple[int, int]]:
    """Give each seat's first contract and sure wilds. Seats alike in this may be swapped."""
    starts = rules.head_start or (1,) * rules.players
    return list(zip(starts, rules.dealt_wilds or (0,) * rules.players, strict=True))


def ordinary_contracts(rules: Rules) -> tuple[Contract, ...]:
    """Those whose place may change. A whole-hand last contract is a game of its own, and stays."""
    keeps_last = rules.last_round == "whole_hand" and len(rules.ladder) > 1
    return rules.ladder[:-1] if keeps_last else rules.ladder
