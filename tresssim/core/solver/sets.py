"""How well a contract's sets can be filled, from the rank counts alone.

With the sets in groups of different ranks, the longest group takes the commonest rank, and so
on down. Counted by layers, the n-th place is then filled in as many groups as have an n-th
place, or in as many as there are ranks held n times, whichever is fewer.
"""

from tresssim.core.boards import ALL_RANKS
from tresssim.core.demand import Demand
from tresssim.core.hand import Naturals
from tresssim.jit import helper
from tresssim.jit.bits import popcount


@helper
def fill_sets(naturals: Naturals, demand: Demand) -> tuple[int, int, int]:
    """The most places filled, the ranks that would fill one more, and the ranks to spare."""
    best = -1
    useful = spare = 0
    for index in range(demand.grouping_count):
        grouping = demand.groupings[index]
        if naturals.tallest < grouping.least_count:
            break
        filled = wanted = needed = 0
        below = ALL_RANKS
        for layer in range(grouping.longest):
            ranks = naturals.more_than[layer]
            held, places = popcount(ranks), grouping.longer_than[layer]
            filled += min(held, places)
            wanted |= below & ~ranks if held < places else 0
            needed |= ranks & ~naturals.more_than[layer + 1] if held <= places else 0
            below = ranks
        if filled > best:
            best, useful, spare = filled, 0, 0
        if filled == best:
            useful |= wanted
            spare |= ALL_RANKS & ~needed
    return best, useful, spare
