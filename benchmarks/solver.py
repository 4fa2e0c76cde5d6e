"""Testing deals against all 15 contracts, and the time of one distance."""

from functools import partial
from timeit import repeat

import numpy as np
from numba import njit

import tresssim as ts
from benchmarks.timing import rates
from tresssim.jit.records import new_record
from tresssim.jit.streams import Stream, random_below, start_stream
from tresssim.tress.engine.player import Player
from tresssim.tress.engine.queries import deal_hand
from tresssim.tress.engine.rule_record import Pile, make_rule_record
from tresssim.tress.engine.solver.fill import fill_contract
from tresssim.tress.model.rules import full_deck

HANDS = 3_000_000
DISTANCES, SINGLES = 100_000, 10_000


@njit
def deal_alone(stream, deck, hands):
    """The least that a sampler must do: 15 steps of a shuffle, from a stream of the deal's own."""
    checksum = 0
    for deal in range(hands):
        start_stream(stream, 1, deal, 0, 0)
        for left in range(len(deck), len(deck) - 15, -1):
            index = random_below(stream, left)
            deck[index], deck[left - 1] = deck[left - 1], deck[index]
        checksum += deck[-1]
    return checksum


def odds_against_the_deal():
    stream, deck = new_record(Stream), np.array(full_deck(ts.Rules()), np.int8)

    def deal():
        deal_alone(stream, deck, HANDS)
        return HANDS

    def odds():
        return ts.odds(hands=HANDS, workers=1)["n"][0]

    deal_alone(stream, deck, 1)
    ts.odds(hands=1)
    deals, tests = rates({"deal": deal, "odds": odds}, 5).values()
    ratio = deals / tests
    print(
        f"Deal and test 15 contracts: {1e9 / tests:.0f} ns, the deal alone {1e9 / deals:.0f} ns: "
        f"{ratio:.1f} times"
    )


@njit
def solve_deals(me, stock, record, first, count, solves):
    """Deal each hand and solve it so many times."""
    hand, goal = me.hand, record.ladder[0]
    for deal in range(first, first + count):
        deal_hand(hand, stock, me.stream, record, 1, deal)
        for _ in range(solves):
            fill_contract(me.filling, hand.naturals, goal, 0, goal.size - hand.wilds, False)


def distance_times(contract, cards):
    """Nanoseconds for the mean hand, dealing taken off, and for the slowest single hand.

    One solve is too quick for the clock, so a single hand is solved many times over. That trains
    the branch predictor, and a first solve of the same hand takes longer.
    """
    record = make_rule_record(ts.Rules(hand_size=cards, max_hand=40), [contract])
    solve = partial(solve_deals, new_record(Player), new_record(Pile), record)

    def nanoseconds(*arguments, repeats):
        return 1e9 * min(repeat(partial(solve, *arguments), number=1, repeat=repeats))

    def deals(solves):
        solve(0, DISTANCES, solves)
        return DISTANCES

    dealing, solving = rates({solves: partial(deals, solves) for solves in (0, 1)}).values()
    mean = max(1e9 / solving - 1e9 / dealing, 0)  # the quickest can hide in the deal's waits
    suspects = sorted(range(SINGLES), key=lambda deal: nanoseconds(deal, 1, 20, repeats=2))[-20:]
    return mean, max(nanoseconds(deal, 1, 1000, repeats=3) for deal in suspects) / 1000


def main():
    odds_against_the_deal()
    rules = ts.Rules()
    print(f"One distance in ns: the mean of {DISTANCES:,} hands, and the worst of {SINGLES:,}")
    print(f"{'contract':<24}{'15 cards':>10}{'worst':>8}{'25 cards':>10}{'worst':>8}")
    for number, contract in enumerate(rules.ladder, 1):
        times = (distance_times(contract, cards) for cards in (15, 25))
        print(f"{number:>2} {contract.name:<21}", *(f"{a:>9.0f}{b:>8.0f}" for a, b in times))


if __name__ == "__main__":
    main()
