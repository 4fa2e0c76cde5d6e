"""A meld as a value, and what the rules ask of melds and of the cards that are built on them.

A further kind of meld begins here, with a shape in `contracts.py` and a reading in `meld_text.py`.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations, pairwise
from typing import Literal, NamedTuple, Self

from tresssim.inputs.errors import InputError
from tresssim.tress.model.card_text import names_of
from tresssim.tress.model.cards import ACE, RANKS, SUIT_LETTERS, Card, card_name, make_card, rank_of
from tresssim.tress.model.contracts import MELD_SIZES, NEW_RUN, NEW_SET, Contract, MeldShape
from tresssim.tress.model.rules import Rules, is_closed_set, is_wild, run_bounds, wild_limit

End = Literal["low", "high"] | None  # where a card joins a meld; a set has no ends


class IllegalMoveError(InputError):
    """A move that the rules do not allow. `rule` is a short name for the one that it breaks."""

    def __init__(self, rule: str, message: str) -> None:
        super().__init__(message)
        self.rule = rule

    def __reduce__(self) -> tuple[type, tuple[str, str]]:
        return type(self), (self.rule, str(self))


class Meld(NamedTuple):
    """Cards and what they stand for. In a plan, a place that is not filled yet is `NO_CARD`."""

    cards: tuple[Card, ...]  # a run's from low to high
    rank: int  # a set's rank, or a run's lowest
    suit: int | None  # None for a set
    owner: int = 0  # the seat that laid it

    @property
    def kind(self) -> Literal["set", "run"]:
        return "set" if self.suit is None else "run"

    @property
    def places(self) -> list[Card]:
        """The cards that a run's places stand for."""
        ace, ranks = make_card(ACE, self.suit or 0), range(self.rank, self.rank + len(self.cards))
        return [ace + rank % len(RANKS) for rank in ranks]

    @property
    def stands_for(self) -> tuple[str, ...]:
        """What each place stands for: a card in a run, or the rank in a set."""
        if self.suit is None:
            return (RANKS[self.rank],) * len(self.cards)
        return names_of(self.places)

    def with_card(self, card: Card, end: End) -> Self:
        if end == "low":
            return self._replace(cards=(card, *self.cards), rank=(self.rank - 1) % len(RANKS))
        return self._replace(cards=(*self.cards, card))


def written(cards: Sequence[Card]) -> str:
    return " ".join(map(card_name, cards))


def _run_fits(rank: int, length: int, rules: Rules) -> bool:
    if rules.ace == "wrap":
        return length <= len(RANKS)
    bottom, top = run_bounds(rules)
    return bottom <= rank <= top - length


def check_held(cards: Sequence[Card], hand: Sequence[Card]) -> None:
    if any(cards.count(card) > hand.count(card) for card in cards):
        lacking = Counter(cards) - Counter(hand)
        names = (f"another {card_name(c)}" if c in hand else card_name(c) for c in lacking)
        raise IllegalMoveError("not_held", f"the hand lacks {', '.join(names)}")


def check_shape(meld: Meld, rules: Rules) -> None:
    """Refuse cards that are not the set or the run that they are said to be."""
    text = written(meld.cards)
    if meld.suit is None:
        ranks = {rank_of(card) for card in meld.cards if not is_wild(card, rules)}
        if ranks - {meld.rank} or meld.rank not in range(len(RANKS)):
            raise IllegalMoveError("not_a_set", f"{text} is no set: a set is of one rank")
        return
    pairs = zip(meld.cards, meld.places, strict=True)
    is_named = meld.suit in range(len(SUIT_LETTERS)) and meld.rank in range(len(RANKS))
    if not is_named or any(card != place and not is_wild(card, rules) for card, place in pairs):
        raise IllegalMoveError(
            "not_a_run", f"{text} is no run: a run is of one suit, in order from low to high"
        )
    if not _run_fits(meld.rank, len(meld.cards), rules):
        raise IllegalMoveError("ace", f"{text} runs past the ace, and ace={rules.ace}")
    wilds = [is_wild(card, rules) for card in meld.cards]
    if not rules.adjacent_wilds and any(map(all, pairwise(wilds))):
        raise IllegalMoveError(
            "adjacent_wilds", f"{text} has two wilds side by side, and adjacent_wilds=false"
        )


def _check_wilds(meld: Meld, rules: Rules) -> None:
    wilds = sum(is_wild(card, rules) for card in meld.cards)
    limit = wild_limit(MeldShape(meld.kind, len(meld.cards)), rules)
    if wilds > limit:
        raise IllegalMoveError(
            "max_wilds",
            f"{written(meld.cards)} has too many wilds: max_wilds={rules.max_wilds} allows {limit}",
        )


def check_contract_melds(melds: Sequence[Meld], contract: Contract, rules: Rules) -> None:
    shapes = sorted((meld.kind, len(meld.cards)) for meld in melds)
    if shapes != sorted((shape.kind, shape.size) for shape in contract.melds):
        raise IllegalMoveError(
            "contract",
            f"the contract is {contract.name}: name each meld at its exact size, with | between",
        )
    for meld in melds:
        check_shape(meld, rules)
        _check_wilds(meld, rules)
    for one, other in combinations(melds, 2):
        if one.suit != other.suit:
            continue
        both = f"{written(one.cards)} and {written(other.cards)}"
        if one.suit is None:
            if rules.distinct_sets and one.rank == other.rank:
                raise IllegalMoveError(
                    "distinct_sets", f"{both} are of one rank, and distinct_sets=true"
                )
        elif rules.distinct_run_suits:
            raise IllegalMoveError(
                "distinct_run_suits", f"{both} are of one suit, and distinct_run_suits=true"
            )
        elif (between := _places_between(one, other, rules)) < 0 and not rules.run_overlap:
            raise IllegalMoveError("run_overlap", f"{both} overlap, and run_overlap=false")
        elif 0 <= between < rules.run_gap:
            raise IllegalMoveError(
                "run_gap", f"{both} lie too close together, with run_gap={rules.run_gap}"
            )


def _places_between(one: Meld, other: Meld, rules: Rules) -> int:
    """Count the places between two runs, which is below zero if they overlap."""
    low, high = sorted((one, other), key=lambda run: run.rank)
    between = high.rank - low.rank - len(low.cards)
    round_the_ace = low.rank + len(RANKS) - high.rank - len(high.cards)
    return min(between, round_the_ace) if rules.ace == "wrap" else between


def check_new_meld(meld: Meld, rules: Rules) -> None:
    if len(meld.cards) < (NEW_SET if meld.suit is None else NEW_RUN):
        raise IllegalMoveError(
            "too_short", f"a new set has at least {NEW_SET} cards, and a new run {NEW_RUN}"
        )
    if len(meld.cards) > (most := MELD_SIZES[meld.kind][-1]):
        raise IllegalMoveError(
            "too_long", f"lay at most {most} cards as a {meld.kind}; build the rest"
        )
    check_shape(meld, rules)
    _check_wilds(meld, rules)


def smallest_new_melds(hand: Sequence[Card], rules: Rules) -> Iterator[Meld]:
    """One meld for each rank and each place where the hand could lay one, with the fewest wilds."""
    naturals = [card for card in hand if not is_wild(card, rules)]
    wilds = [card for card in hand if is_wild(card, rules)]
    for rank in range(len(RANKS)):
        alike = [card for card in naturals if rank_of(card) == rank]
        found = [Meld((*alike, *wilds)[:NEW_SET], rank, None)] if alike else []
        for suit in range(len(SUIT_LETTERS)):
            wanted = Meld((0,) * NEW_RUN, rank, suit).places
            if 0 < (held := sum(card in naturals for card in wanted)) >= NEW_RUN - len(wilds):
                spare = wilds[: NEW_RUN - held]
                cards = tuple(card if card in naturals else spare.pop() for card in wanted)
                found.append(Meld(cards, rank, suit))
        for meld in found:
            try:
                check_new_meld(meld, rules)
            except IllegalMoveError:
                continue
            yield meld


def is_closed(meld: Meld, rules: Rules) -> bool:
    return meld.suit is None and is_closed_set(len(meld.cards), rules)


def builds_on(meld: Meld, hand: Sequence[Card], rules: Rules) -> Iterator[tuple[End, Card]]:
    """List each way to put one of these cards on a meld, swaps aside."""
    if is_closed(meld, rules):
        return
    wilds = [card for card in hand if is_wild(card, rules)]
    if meld.suit is None:
        fitting = [card for card in hand if rank_of(card) == meld.rank or card in wilds]
        yield from ((None, card) for card in fitting)
        return
    length = len(meld.cards)
    ends: list[tuple[End, int, int, Card]] = [
        ("low", meld.rank - 1, meld.rank - 1, meld.cards[0]),
        ("high", meld.rank, meld.rank + length, meld.cards[-1]),
    ]
    for end, lowest, rank, outermost in ends:
        if _run_fits(lowest, length + 1, rules):
            place = make_card(rank % len(RANKS), meld.suit)
            if place in hand and place not in wilds:
                yield end, place
            if rules.adjacent_wilds or not is_wild(outermost, rules):
                yield from ((end, wild) for wild in wilds)


def swaps_in(meld: Meld, hand: Sequence[Card], rules: Rules) -> list[Card]:
    """The cards of the hand that a wild in this meld stands for."""
    pairs = zip(meld.cards, meld.places, strict=True) if meld.suit is not None else ()
    wanted = {place for card, place in pairs if card != place and not is_wild(place, rules)}
    return [card for card in hand if card in wanted]


def refusal_to_build(card: Card, meld: Meld, end: End, rules: Rules) -> IllegalMoveError:
    """Say why a card that `builds_on` does not give cannot go there."""
    what = f"{card_name(card)} cannot go on {written(meld.cards)}"
    if is_closed(meld, rules):
        return IllegalMoveError("build_on_pairs", f"{what}: it is a par, and build_on_pairs=false")
    if meld.suit is None:
        return IllegalMoveError("does_not_fit", f"{what}: a set takes its own rank and wilds")
    if (end, card) in builds_on(meld, [card], rules.replace(adjacent_wilds=True)):
        return IllegalMoveError(
            "adjacent_wilds", f"{what}: two wilds would lie side by side, and adjacent_wilds=false"
        )
    return IllegalMoveError(
        "does_not_fit", f"{what} there: a run takes the next card of its suit, up to the ace"
    )
