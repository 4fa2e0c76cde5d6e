"""Questions about hands: how far each is from a contract, what helps, and whether it goes out."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence, Set
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tresssim.inputs.errors import InputError, shown
from tresssim.tress.bridge.hands import (
    Melds,
    solve_distance,
    solve_distances,
    solve_going_out,
    solve_hand,
    solve_with_builds,
    spare_for_going_out,
)
from tresssim.tress.bridge.plans import PlannedBuild
from tresssim.tress.model.arguments import ContractsLike, choose_contracts, documented
from tresssim.tress.model.card_text import Cards, parse_cards
from tresssim.tress.model.cards import JOKER, NO_CARD, ONE_DECK, Card, card_name, rank_of, suit_of
from tresssim.tress.model.contracts import Contract
from tresssim.tress.model.limits import MAX_HAND
from tresssim.tress.model.meld_text import card_names, read_table, show_meld
from tresssim.tress.model.rules import (
    ContractLike,
    Rules,
    RulesLike,
    as_rules,
    check_copies,
    full_deck,
    is_whole_hand,
)

if TYPE_CHECKING:
    import pandas as pd


class Build(NamedTuple):
    """One card built on a meld."""

    card: str
    on_table: bool  # or else on one of the plan's own melds
    meld: int  # an index into `Plan.table`, or into `Plan.melds`
    stands_for: str  # a run's card, or a set's rank


@dataclass(frozen=True)
class Plan:
    """One best way toward a contract. Cards are text such as "10h"."""

    distance: int
    melds: tuple[tuple[str | None, ...], ...]  # place by place; None where a card is missing
    stands_for: tuple[tuple[str, ...], ...]  # for the same places: a run's card, or a set's rank
    useful: tuple[str, ...]  # unseen cards that would lower the distance, under any best plan
    outs: int  # the unseen copies of those
    unseen: int  # all cards outside the hand and the table
    spare: tuple[str, ...]  # held cards of which any one can go at no cost; see `best_melds`
    builds: tuple[Build, ...] = ()  # once the contract is held: as many as can be, in playing order
    left: tuple[str, ...] = ()  # the cards in neither `melds` nor `builds`
    goes_out: bool = False  # as `can_go_out` says; under `new_melds`, perhaps by melds of `left`
    table: tuple[str, ...] = ()  # the melds on the table, as they were read

    @property
    def chance(self) -> float:
        """The chance that the next card drawn is useful."""
        return self.outs / self.unseen if self.unseen else 0.0


@documented
def distance(hand: Cards, contract: ContractLike, rules: RulesLike = None) -> int:
    """Count the fewest cards to add for the hand to hold the contract.

    Returns
    -------
    int
        The distance, which is 0 if the hand holds the contract.

    Examples
    --------
    >>> ts.distance("5h 6h 2c 8h Ks Ks", "set3 + run4")
    1
    """
    rules = as_rules(rules)
    cards = parse_cards(hand)
    _check_cards(cards, (), rules)
    return solve_distance(cards, rules.contract(contract), rules)


@documented
def best_melds(
    hand: Cards,
    contract: ContractLike,
    rules: RulesLike = None,
    *,
    table: Iterable[Cards] | None = None,
) -> Plan:
    """Find the melds that come nearest to a contract, the cards that help and those to spare.

    The hand is as after its draw. A spare card can go without raising the distance. If the hand
    goes out, or must do so at once on a whole-hand last contract, its loss also leaves it no
    further from that. Otherwise, with a `table`, its loss also leaves as many cards to build.

    Returns
    -------
    Plan
        It has `distance`, `melds`, `stands_for`, `useful`, `outs`, `unseen`, `chance`, `spare`,
        `builds`, `left`, `goes_out` and `table`.

    Examples
    --------
    >>> ts.best_melds("5h 6h 7h 8h Ks Ks", "set3 + run4").melds
    (('Ks', 'Ks', None), ('5h', '6h', '7h', '8h'))
    """
    rules = as_rules(rules)
    cards, melds = _read(hand, contract, table, rules)
    [(number, goal)] = choose_contracts(rules, [contract])
    solution = solve_hand(cards, goal, rules)
    spare = solution.spare
    if melds or solution.distance == 0:
        solution = solve_with_builds(cards, goal, rules, melds)
    goes_out = solution.distance == 0 and solve_going_out(cards, goal, rules, melds)
    if goes_out:
        spare = tuple(card for card in spare if _is_last_discard(card, cards, goal, rules, melds))
    elif is_whole_hand(rules, number):
        spare = tuple(set(spare) & set(spare_for_going_out(cards, goal, rules, melds)))
    elif melds:
        spare = solution.spare
    unseen = Counter(full_deck(rules)) - Counter(_all_cards(cards, melds))
    useful = [card for card in solution.useful if unseen[card]]
    return Plan(
        distance=solution.distance,
        melds=tuple(map(card_names, solution.melds)),
        stands_for=tuple(meld.stands_for for meld in solution.melds),
        useful=names_by_rank(useful),
        outs=sum(unseen[card] for card in useful),
        unseen=unseen.total(),
        spare=names_by_rank(spare),
        builds=tuple(_build(each, len(melds)) for each in solution.builds),
        left=names_by_rank(solution.left),
        goes_out=goes_out,
        table=tuple(map(show_meld, melds)),
    )


def _is_last_discard(
    card: Card, hand: Sequence[Card], contract: Contract, rules: Rules, table: Melds
) -> bool:
    rest = list(hand)
    rest.remove(card)
    placing_all = rules.replace(last_discard=False)
    return rules.last_discard and solve_going_out(rest, contract, placing_all, table)


@documented
def can_go_out(
    hand: Cards,
    contract: ContractLike,
    rules: RulesLike = None,
    *,
    table: Iterable[Cards] | None = None,
) -> bool:
    """Say whether the hand, after its draw, can be emptied in this turn.

    Returns
    -------
    bool
        Whether it can lay the contract, build, and discard at most one card.

    Examples
    --------
    >>> ts.can_go_out("Kh Kd Kc 8s 7s 4d", "set3", table=["9s 10s 2h Qs"])
    True
    """
    rules = as_rules(rules)
    cards, melds = _read(hand, contract, table, rules)
    return solve_going_out(cards, rules.contract(contract), rules, melds)


def names_by_rank(cards: Iterable[Card]) -> tuple[str, ...]:
    return tuple(map(card_name, sorted(cards, key=lambda card: (rank_of(card), suit_of(card)))))


def _read(
    hand: Cards, contract: ContractLike, table: Iterable[Cards] | None, rules: Rules
) -> tuple[Sequence[Card], Melds]:
    cards, melds = parse_cards(hand), read_table(table, rules, [rules.contract(contract)])
    _check_cards(cards, melds, rules)
    return cards, melds


def _all_cards(hand: Sequence[Card], melds: Melds) -> list[Card]:
    return [*hand, *(card for meld in melds for card in meld.cards)]


def _check_hand_size(cards: Sequence[Card]) -> None:
    if len(cards) > MAX_HAND:
        raise InputError(f"a hand has at most {MAX_HAND} cards, not {len(cards)}")


def _check_cards(hand: Sequence[Card], melds: Melds, rules: Rules) -> None:
    _check_hand_size(hand)
    check_copies(_all_cards(hand, melds), rules)


def _build(planned: PlannedBuild, table_melds: int) -> Build:
    on_table = planned.meld < table_melds
    meld = planned.meld if on_table else planned.meld - table_melds
    return Build(card_name(planned.card), on_table, meld, planned.stands_for)


@documented
def distances(
    hands: "Iterable[Cards] | NDArray[np.integer[Any]] | pd.DataFrame",
    rules: RulesLike = None,
    *,
    contracts: ContractsLike = None,
) -> "pd.DataFrame":
    """Find the `distance` of many hands to many contracts.

    Parameters
    ----------
    hands : list, Series, DataFrame or array
        The hands as text. For speed, give an integer array with a row for each hand: a card is 16 ×
        suit + rank, with spades, hearts, diamonds and clubs as 0 to 3 and the ace to the king as 0
        to 12. A joker is 61, and −1 or a mask fills up a shorter hand.

    Returns
    -------
    DataFrame
        A row for each hand, under its index if it had one. A column is named by its contract's
        number, or by its text if it is not on the ladder.

    Examples
    --------
    >>> ts.distances(["5h 6h 2c 8h Ks Ks", "Ks Ks Kd"], contracts=[1, 2]).to_numpy().tolist()
    [[4, 3], [6, 6]]
    """
    import pandas as pd  # slow to load, and `hand` does without

    rules = as_rules(rules)
    chosen = choose_contracts(rules, contracts)
    index = hands.index if isinstance(hands, pd.Series | pd.DataFrame) else None
    table = _as_numbers(hands.to_numpy() if isinstance(hands, pd.DataFrame) else hands)
    found = solve_distances(_checked(table, rules), tuple(each for _, each in chosen), rules)
    columns = pd.Index([number or str(contract) for number, contract in chosen], name="contract")
    return pd.DataFrame(found.astype(np.int64), index, columns, copy=False)


def _as_numbers(hands: object) -> NDArray[Any]:
    if isinstance(hands, np.ndarray) and hands.dtype.kind not in "OUT":
        if hands.ndim != 2 or hands.dtype.kind not in "iu":
            raise InputError(
                "an array of hands holds whole numbers, with a row for each hand, "
                f"not {hands.dtype} in the shape {hands.shape}"
            )
        if isinstance(hands, np.ma.MaskedArray):  # a masked place is no card
            return np.where(np.ma.getmaskarray(hands), NO_CARD, hands.data.astype(np.float64))
        return np.asarray(hands)  # a subclass might answer the checks in its own way
    if not isinstance(hands, Iterable) or isinstance(hands, str | bytes | Mapping | Set):
        raise InputError(f"hands are a list with an item for each hand, not {shown(hands)}")
    rows = []
    for row, hand in enumerate(hands):
        try:
            rows.append(bytes(cards := parse_cards(hand)))
            _check_hand_size(cards)
        except InputError as error:
            raise InputError(f"row {row}: {error}") from None
    width, filler = max(map(len, rows), default=0), np.int8(NO_CARD).tobytes()
    joined = bytearray().join(row.ljust(width, filler) for row in rows)
    return np.frombuffer(joined, np.int8).reshape(len(rows), width)


def _checked(hands: NDArray[Any], rules: Rules) -> NDArray[np.int8]:
    """The hands as the solver takes them. NumPy finds a bad row, and `_refuse` says why."""
    most = np.zeros(256, np.uint8)  # copies of each card, by its byte
    most[list(ONE_DECK)], most[JOKER], most[NO_CARD] = rules.decks, rules.jokers, 255
    with np.errstate(invalid="ignore"):
        cards = hands.astype(np.int8, order="C")
    is_bad = ((cards != hands) | (most[cards] == 0)).any(axis=1)
    is_bad |= (cards != NO_CARD).sum(axis=1) > MAX_HAND
    ordered = np.sort(cards, axis=1)
    for limit in {rules.decks, rules.jokers} - {0}:
        lowest = ordered[:, :-limit]
        is_bad |= ((lowest == ordered[:, limit:]) & (most[lowest] == limit)).any(axis=1)
    for row in np.flatnonzero(is_bad)[:1]:
        try:
            _refuse([int(card) for card in hands[row].tolist() if card != NO_CARD], rules)
        except InputError as error:
            raise InputError(f"row {row}: {error}") from None
    return cards


def _refuse(cards: list[int], rules: Rules) -> None:
    for card in cards:
        if card != JOKER and card not in ONE_DECK:
            raise InputError(
                f"{card} is not a card: write 16 × suit (0 to 3) + rank (0 to 12), "
                f"{JOKER} for a joker, or {NO_CARD} for no card"
            )
    _check_cards(cards, (), rules)
