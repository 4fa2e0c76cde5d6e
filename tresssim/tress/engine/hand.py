"""A hand of cards, kept in the two forms that the solver reads: by card and by rank."""

from typing import Annotated, Protocol

import numpy as np

from tresssim.jit import helper, lanes
from tresssim.jit.intrinsics import popcount
from tresssim.jit.lanes import Lanes
from tresssim.jit.streams import Stream, random_below
from tresssim.tress.engine.boards import RANK_BITS, nth_card, ranks_of
from tresssim.tress.model.limits import MAX_DECKS, MAX_JOKERS

MOST_OF_A_RANK = 4 * MAX_DECKS


class Copies(Protocol):
    """The cards present at least once, twice, three and four times."""

    once: int
    twice: int
    thrice: int
    four_times: int


class Naturals(Protocol):
    """Cards that are not wild."""

    copies: Copies
    more_than: Annotated[list[int], np.int16, MOST_OF_A_RANK]  # the ranks held more than n times


class Hand(Protocol):
    naturals: Naturals
    size: int
    wilds: int
    of_rank: Annotated[list[int], np.int8, 16]
    wild_cards: Annotated[list[int], np.int8, MOST_OF_A_RANK + MAX_JOKERS + 1]  # and one imagined


@helper
def add_copies(copies: Copies, cards: int) -> None:
    copies.four_times |= copies.thrice & cards
    copies.thrice |= copies.twice & cards
    copies.twice |= copies.once & cards
    copies.once |= cards


@helper
def remove_copies(copies: Copies, cards: int) -> None:
    """Take away one copy of each of these cards."""
    copies.once &= copies.twice | ~cards
    copies.twice &= copies.thrice | ~cards
    copies.thrice &= copies.four_times | ~cards
    copies.four_times &= ~cards


@helper
def clear_copies(copies: Copies) -> None:
    copies.once = copies.twice = copies.thrice = copies.four_times = 0


@helper
def count_copies(copies: Copies, cards: int) -> int:
    return (
        popcount(copies.once & cards)
        + popcount(copies.twice & cards)
        + popcount(copies.thrice & cards)
        + popcount(copies.four_times & cards)
    )


@helper
def random_copy(copies: Copies, cards: int, stream: Stream) -> int:
    """One of these cards, with the same chance for each copy."""
    index = random_below(stream, count_copies(copies, cards))
    for layer in (copies.once, copies.twice, copies.thrice):
        if index < popcount(layer & cards):
            return nth_card(layer & cards, index)
        index -= popcount(layer & cards)
    return nth_card(copies.four_times & cards, index)


@helper
def one_fewer(more_than: Lanes, ranks: int) -> Lanes:
    """The rank counts with one card less of each of these ranks."""
    lowered = lanes.without(lanes.spread(ranks), lanes.next_lanes(more_than, 0))
    return lanes.without(more_than, lowered)


@helper
def take_rank(naturals: Naturals, rank: int, count: int) -> None:
    """Take cards of one rank from the rank counts alone."""
    more_than = lanes.load(naturals.more_than)
    for _ in range(count):
        more_than = one_fewer(more_than, 1 << rank)
    lanes.store(naturals.more_than, more_than)


@helper
def copy_without(target: Naturals, source: Naturals, cards: int) -> None:
    """Copy all but one copy of each of these cards, which are held and of one suit."""
    copies = source.copies
    target.copies.once = copies.once & (copies.twice | ~cards)
    target.copies.twice = copies.twice & (copies.thrice | ~cards)
    target.copies.thrice = copies.thrice & (copies.four_times | ~cards)
    target.copies.four_times = copies.four_times & ~cards
    lanes.store(target.more_than, one_fewer(lanes.load(source.more_than), ranks_of(cards)))


@helper
def take_run(naturals: Naturals, cards: int) -> None:
    copy_without(naturals, naturals, cards)


@helper
def clear_hand(hand: Hand) -> None:
    clear_copies(hand.naturals.copies)
    for index in range(MOST_OF_A_RANK):
        hand.naturals.more_than[index] = 0
        hand.of_rank[index] = 0
    hand.size = hand.wilds = 0


@helper
def add_card(hand: Hand, card: int, wild_cards: int) -> None:
    hand.size += 1
    if wild_cards >> card & 1:
        hand.wild_cards[hand.wilds] = card
        hand.wilds += 1
        return
    rank = card & RANK_BITS
    count = hand.of_rank[rank]
    add_copies(hand.naturals.copies, 1 << card)
    hand.naturals.more_than[count] |= 1 << rank
    hand.of_rank[rank] = count + 1


@helper
def remove_card(hand: Hand, card: int) -> None:
    """Take away a card that the hand holds."""
    hand.size -= 1
    naturals = hand.naturals
    if naturals.copies.once >> card & 1:
        rank = card & RANK_BITS
        hand.of_rank[rank] -= 1
        remove_copies(naturals.copies, 1 << card)
        naturals.more_than[hand.of_rank[rank]] &= ~(1 << rank)
        return
    hand.wilds -= 1
    for index in range(hand.wilds):
        if hand.wild_cards[index] == card:
            hand.wild_cards[index] = hand.wild_cards[hand.wilds]
            return


@helper
def some_wild(hand: Hand) -> int:
    return hand.wild_cards[hand.wilds - 1]


@helper
def held_cards(hand: Hand) -> int:
    cards = hand.naturals.copies.once
    for index in range(hand.wilds):
        cards |= 1 << hand.wild_cards[index]
    return cards
