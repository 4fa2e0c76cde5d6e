"""Bitboards: a set of cards as one integer, with a 16-bit lane for each suit.

Bit `16 × suit + rank` is that card. Ranks form a circle, with the ace after the king, so a run
is always a start and a length; the `ace` rule only decides which starts are allowed.
"""

from tresssim.jit import helper
from tresssim.jit.intrinsics import lowest_bit, popcount

RANK_COUNT = 13
ALL_RANKS = (1 << RANK_COUNT) - 1
ACES = 0x0001_0001_0001_0001
ALL_CARDS = ALL_RANKS * ACES
KINGS = ACES << 12
RANK_BITS = 15
SUIT_BITS = 48
_LANE = 0xFFFF
_LOWEST_THREE = 7 * ACES

# How many cards each run would hold, as the binary digits of one counter for every start.
Fills = tuple[int, int, int, int]


@helper
def cards_of_ranks(ranks: int) -> int:
    return ranks * ACES


@helper
def ranks_of(cards: int) -> int:
    cards |= cards >> 32
    return (cards | cards >> 16) & ALL_RANKS


@helper
def whole_suit(card: int) -> int:
    return ALL_RANKS << (card & SUIT_BITS)


@helper
def longest_suit(cards: int) -> int:
    """The most bits that are set in one suit's lane."""
    lower = max(popcount(cards & _LANE), popcount(cards & _LANE << 16))
    return max(lower, max(popcount(cards & _LANE << 32), popcount(cards >> 48 & _LANE)))


@helper
def one_rank_down(cards: int) -> int:
    return (cards & ~ACES) >> 1 | (cards & ACES) << 12


@helper
def one_rank_up(cards: int) -> int:
    return (cards & ~KINGS) << 1 | (cards & KINGS) >> 12


@helper
def neighbours(cards: int) -> int:
    return one_rank_down(cards) | one_rank_up(cards)


@helper
def card_above(card: int, steps: int) -> int:
    """The card of the same suit `steps` ranks higher, for 0 to 13 steps."""
    rank = (card & RANK_BITS) + steps
    return card + steps - (RANK_COUNT if rank >= RANK_COUNT else 0)


@helper
def run_cards(start: int, length: int) -> int:
    places = ((1 << length) - 1) << (start & RANK_BITS)
    return ((places | places >> RANK_COUNT) & ALL_RANKS) << (start & SUIT_BITS)


@helper
def count_fills(cards: int, length: int) -> Fills:
    """Count the cards in every run of this length at once. Bits that are no card mean nothing."""
    if length <= 4:  # the usual runs, unrolled
        cards |= (cards & _LOWEST_THREE) << RANK_COUNT
        fourth = cards >> 3 if length == 4 else 0
        one, two = cards ^ cards >> 1, cards & cards >> 1
        far_one, far_two = cards >> 2 ^ fourth, cards >> 2 & fourth
        return one ^ far_one, (two ^ far_two) | (one & far_one), two & far_two, 0
    ones = twos = fours = eights = 0
    for _ in range(length):
        carry = ones & cards
        eights |= fours & twos & carry
        fours ^= twos & carry
        twos ^= carry
        ones ^= cards
        cards = one_rank_down(cards)
    return ones, twos, fours, eights


@helper
def fullest(fills: Fills, starts: int) -> tuple[int, int]:
    """The highest fill among these starts, and the starts that reach it."""
    fill, starts = _narrowed(0, starts, fills[3])
    fill, starts = _narrowed(fill, starts, fills[2])
    fill, starts = _narrowed(fill, starts, fills[1])
    return _narrowed(fill, starts, fills[0])


@helper
def _narrowed(fill: int, starts: int, digits: int) -> tuple[int, int]:
    reached = starts & digits
    return 2 * fill + (reached != 0), reached if reached else starts


@helper
def with_fill(fills: Fills, fill: int) -> int:
    """The starts whose run holds exactly this many cards."""
    return ~(
        (fills[0] ^ -(fill & 1))
        | (fills[1] ^ -(fill >> 1 & 1))
        | (fills[2] ^ -(fill >> 2 & 1))
        | (fills[3] ^ -(fill >> 3 & 1))
    )


@helper
def fuller_than(fills: Fills, fill: int, ties: int) -> int:
    """The starts whose run holds more than so many cards, or just so many if among `ties`."""
    ties = _outweighs(fills[1], fill >> 1, _outweighs(fills[0], fill, ties))
    return _outweighs(fills[3], fill >> 3, _outweighs(fills[2], fill >> 2, ties))


@helper
def _outweighs(digits: int, digit: int, ties: int) -> int:
    return digits & ties if digit & 1 else digits | ties


@helper
def nth_card(cards: int, index: int) -> int:
    """The card with `index` cards below it."""
    for passed in range(max(index, 4)):  # mostly the same length, which the processor foresees
        cards &= cards - (passed < index)
    return lowest_bit(cards)
