"""An example of a contract, in cards that the rules allow."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import islice, product

from tresssim.tress.model.cards import RANKS, Card, make_card
from tresssim.tress.model.contracts import Contract, MeldShape
from tresssim.tress.model.melds import IllegalMoveError, Meld, check_contract_melds
from tresssim.tress.model.rules import Rules, full_deck, is_wild

_SET_RANKS = [RANKS.index(rank) for rank in (*"K84J69Q37A5", "10", "2")]
_SET_SUITS = 0, 1, 3, 2  # black and red in turn
_RUN_STARTS = {1: 4, 0: 2, 2: 5, 3: 3}  # for each suit in turn, the rank where a run looks best
_MOST_TRIES = 300  # part-way examples, since one that cannot be finished has very many


@lru_cache(maxsize=1024)
def example(contract: Contract, rules: Rules) -> tuple[Meld, ...] | None:
    """Find melds that the rules take as the contract, or None if the decks seem to have none.

    Wilds are used only where the cards themselves are lacking.

    >>> [meld.stands_for for meld in example(Rules().contract("tress, flush"), Rules())]
    [('K', 'K', 'K'), ('5h', '6h', '7h', '8h')]
    """
    # Long runs have the fewest places to go, so they choose first.
    tried = islice(_extended((), contract.melds[::-1], rules), _MOST_TRIES)
    whole = next((melds for melds in tried if len(melds) == len(contract.melds)), None)
    return whole and tuple(sorted(whole, key=lambda meld: (meld.kind == "run", len(meld.cards))))


def pattern(contract: Contract) -> list[Meld]:
    """Show the shape of a contract, as if every card were in unlimited supply."""
    ranks, suits = iter(_SET_RANKS), iter([*_RUN_STARTS] * 2)
    return [
        _set(next(ranks), [*_SET_SUITS, *_SET_SUITS][: shape.size])
        if shape.kind == "set"
        else _run(0, next(suits), shape.size)
        for shape in contract.melds
    ]


def _extended(
    melds: tuple[Meld, ...], shapes: Sequence[MeldShape], rules: Rules
) -> Iterator[tuple[Meld, ...]]:
    """Yield these melds, and then every legal way to go on from them, the best first."""
    yield melds
    if len(melds) == len(shapes):
        return
    left = Counter(full_deck(rules)) - Counter(card for meld in melds for card in meld.cards)
    shape, so_far = shapes[len(melds)], Contract(tuple(shapes[: len(melds) + 1]))
    if shape.kind == "set":
        wanted = _sets(shape.size, melds, left)
    else:
        wanted = _runs(shape.size, melds, sum(each.kind == "run" for each in shapes))
    filled = [meld for each in wanted if (meld := _filled(each, left, rules))]
    for meld in sorted(filled, key=lambda each: sum(is_wild(card, rules) for card in each.cards)):
        try:
            check_contract_melds([*melds, meld], so_far, rules)
        except IllegalMoveError:
            continue
        yield from _extended((*melds, meld), shapes, rules)


def _sets(size: int, melds: Sequence[Meld], left: Counter[Card]) -> Iterator[Meld]:
    used = Counter(meld.rank for meld in melds if meld.kind == "set")
    for rank in sorted(_SET_RANKS, key=lambda rank: used[rank]):
        copies = list(product(range(size), _SET_SUITS))
        copies.sort(key=lambda each: each[0] >= left[make_card(rank, each[1])])
        yield _set(rank, [suit for _, suit in copies[:size]])


def _runs(size: int, melds: Sequence[Meld], runs: int) -> Iterator[Meld]:
    used = Counter(meld.suit for meld in melds)
    must_share_suits = runs > len(_RUN_STARTS)
    for suit in sorted(_RUN_STARTS, key=lambda suit: used[suit]):
        best = 0 if must_share_suits else _RUN_STARTS[suit]
        for _, rank in sorted((abs(rank - best), rank) for rank in range(len(RANKS))):
            yield _run(rank, suit, size)


def _set(rank: int, suits: Sequence[int]) -> Meld:
    return Meld(tuple(make_card(rank, suit) for suit in suits), rank, None)


def _run(rank: int, suit: int, size: int) -> Meld:
    return Meld(tuple(Meld((0,) * size, rank, suit).places), rank, suit)


def _filled(meld: Meld, left: Counter[Card], rules: Rules) -> Meld | None:
    """Put wilds in place of the cards that are used up."""
    left, cards = left.copy(), []
    for wanted in meld.cards:
        wilds = (card for card in left if left[card] and is_wild(card, rules))
        card = wanted if left[wanted] else next(wilds, None)
        if card is None:
            return None
        left[card] -= 1
        cards.append(card)
    return meld._replace(cards=tuple(cards))
