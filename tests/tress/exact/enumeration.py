"""Every hand of a small size, put through the solver that the games use."""

from collections import Counter
from dataclasses import dataclass
from itertools import combinations_with_replacement
from math import comb, factorial, prod

from tresssim.tress.bridge.hands import solve_distance
from tresssim.tress.exact.census import deals
from tresssim.tress.exact.counting import count
from tresssim.tress.exact.limits import MOST_WORK, Meter, Watch
from tresssim.tress.exact.question import Question
from tresssim.tress.model.cards import RANKS, make_card
from tresssim.tress.model.rules import full_deck, is_wild


def question_for(text, rules, cards, depth=None, ranks=None):
    """With `ranks`, the deck has no other natural ranks, so that larger hands can be listed."""
    contract = rules.contract(text)
    question = Question.of(contract, rules, cards, contract.size if depth is None else depth)
    if ranks is None:
        return question

    @dataclass(frozen=True)
    class OfFewRanks(Question):
        @property
        def natural_ranks(self):
            return tuple(RANKS.index(rank) for rank in ranks.split() if rank != rules.wild_rank)

    return OfFewRanks(**vars(question))


def counted(question, method=count):
    """The deals by wilds and distance, without the cache."""
    return deals(method(question, Meter(MOST_WORK, Watch())), question, question.cards)


def solved(text, rules, question):
    """The same table as `counted`, hand by hand."""
    contract = rules.contract(text)
    wilds = [card for card in full_deck(rules) if is_wild(card, rules)]
    table = []
    for held in range(min(len(wilds), question.cards) + 1):
        row = [0] * (question.depth + 2)
        for hand, ways in _natural_hands(
            question.natural_ranks, rules.decks, question.cards - held
        ):
            distance = solve_distance(hand + wilds[:held], contract, rules)
            row[min(distance, question.depth + 1)] += ways * comb(len(wilds), held)
        table.append(row)
    return table


def _natural_hands(ranks, decks, cards):
    """One hand for each that differ only by naming the suits, and how many it stands for."""
    holdings = [
        (holding, ways)
        for size in range(cards + 1)
        for holding in combinations_with_replacement(ranks, size)
        if (ways := prod(comb(decks, copies) for copies in Counter(holding).values()))
    ]
    for picks in _rising_picks([len(holding) for holding, _ in holdings], 0, 4, cards):
        namings = 24 // prod(map(factorial, Counter(picks).values()))
        hand = [make_card(rank, suit) for suit, at in enumerate(picks) for rank in holdings[at][0]]
        yield hand, namings * prod(holdings[at][1] for at in picks)


def _rising_picks(sizes, first, suits, cards):
    if not suits:
        yield ()
        return
    for at in range(first, len(sizes)):
        if sizes[at] * suits > cards:
            break
        if suits > 1 or sizes[at] == cards:
            for rest in _rising_picks(sizes, at, suits - 1, cards - sizes[at]):
                yield at, *rest
