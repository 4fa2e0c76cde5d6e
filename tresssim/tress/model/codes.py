"""Numbers that Python and the kernels share: the steps of a turn, logged actions, and a win."""

from enum import IntEnum

# The steps of a turn are bits, so that a seat can be asked at any choice of them.
TAKE, BUY, LAY_DOWN, BUILD, DISCARD = 1, 2, 4, 8, 16
EVERY_STEP = TAKE | BUY | LAY_DOWN | BUILD | DISCARD
# Steps at which nobody is asked.
NEW_GAME, DEAL, TURN_OVER, NO_CARD_TO_DRAW, ROUND_OVER = 0, 32, 64, 128, 256

# A win is this many shares, so that a tie among up to eight players splits into whole numbers.
WIN = 840


class Action(IntEnum):
    CONTRACT = 0  # `value` is the seat's contract; one for each seat opens a round, starter first
    DEAL = 1  # stock to hand
    TURN_UP = 2  # stock to discards
    DRAW = 3  # stock to hand
    TAKE = 4  # discards to hand, in place of the draw
    BUY = 5  # discards to hand
    PENALTY = 6  # stock to hand
    LAY_SET = 7  # hand to a new set; `value` is its rank
    LAY_RUN = 8  # hand to a new run, low to high; `value` is the card it stands for
    BUILD_SET = 9  # hand to a set; `value` is its rank
    BUILD_LOW = 10  # hand to the low end of a run; `value` is the card it stands for
    BUILD_HIGH = 11  # the same at the high end
    SWAP_IN = 12  # hand to the place of a wild in a run; `value` is that place, 0 at the low end
    SWAP_OUT = 13  # that wild to the hand
    DISCARD = 14  # hand to discards
    RESHUFFLE = 15  # discards to stock, an event for each card
    STALL = 16  # the round ends with nobody out
    SCORE = 17  # `value` is the seat's penalty; one for each seat closes a round
