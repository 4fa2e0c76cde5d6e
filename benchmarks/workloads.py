"""Work that both the baseline and the current package can do. Each function gives its amount."""

import itertools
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


def random_moves(count):
    chooser, game, number = random.Random(1), ts.Game(), 0
    for _ in range(count):
        if game.is_over:
            game = ts.Game(game=(number := number + 1))
        game.play(chooser.choice(game.legal_moves()))
    return count


def suggested_moves(games):
    moves = 0
    for number in range(games):
        game = ts.Game(game=number)
        while not game.is_over:
            game.play(game.suggest("steady"))
            moves += 1
    return moves


def careful(view, moves):
    """The bot of the manual."""
    if "buy" in moves and any(seat.is_down for seat in view.seats):
        return "pass"
    return None


def thrifty(view, moves):
    """One that asks the solver at most of its decisions."""
    if view.question == "buy":
        return "buy" if view.offer in view.helps else "pass"
    if view.question == "discard":
        return "discard " + max(view.spare or view.hand, key=view.points.get)
    return moves[0]


def python_decisions(bot, games):
    """The decisions of a bot in Python against two `steady`."""
    asked = itertools.count()

    def counted(view, moves):
        next(asked)
        return bot(view, moves)

    run([counted, "steady", "steady"], games)
    return next(asked)
