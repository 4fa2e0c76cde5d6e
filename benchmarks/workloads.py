"""Work that both the baseline and the current package can do. Each function gives its amount."""

import random
from functools import cache

import tresssim as ts
from tresssim import botkit

DECK = [rank + suit for rank in [*"A23456789JQK", "10"] for suit in "shdc"] * 3


def _helps(view, card):
    return view.helps[card]


def _costliest_spare(view):
    best = view.hand[0]
    for card in view.hand[: view.cards]:
        if (view.spare[card], view.points[card]) > (view.spare[best], view.points[best]):
            best = card
    return best


buyer = botkit.Bot(buy=_helps, discard=_costliest_spare)


def run(bots, games, **rules):
    return ts.simulate(ts.Rules(**rules), games=games, bots=bots, workers=1)


def turns(bots, games, **rules):
    return run(bots, games, **rules).turns


def has_bot(name):
    """1 if this revision has the bot, or else 0."""
    try:
        return run(name, 1).games
    except ts.InputError:
        return 0


@cache
def hands(count):
    shuffler = random.Random(1)
    return [" ".join(shuffler.sample(DECK, 15)) for _ in range(count)]


def one_by_one(count):
    """Distances, by a call for each hand and contract."""
    for hand in hands(count):
        for contract in range(1, 16):
            ts.distance(hand, contract)
    return 15 * count
