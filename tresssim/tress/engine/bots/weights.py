"""The features that `sharp` and `adept` score moves by. Their weights are in `model/weights/`."""

from typing import Protocol


class BuyWeights(Protocol):
    """A bot buys if the need, times its eagerness, is above the cost."""

    # The need. None of these is below zero.
    missing: float  # for each card short, up to four
    melds_down: float
    rival_nearly_out: float  # a rival who is down has three cards or fewer
    sudden_end: float  # a rival would be nearly out on laying down
    has_drawn: float
    table_sets: float  # for each rank with a set on the table
    table_runs: float
    buys_left: float  # for each, up to three
    usable_buys: float  # the same for those that the hand has room for
    # The cost, by the hand:
    surplus: float  # for each card beyond the contract's size
    base: float
    buys: float  # for each that it has made
    last_buy: float
    one_short: float
    holds_contract: float  # but cannot go out, on the last contract
    runs: float  # times the share of runs in the contract
    surplus_with_runs: float
    # By the card:
    fits: float  # a meld on the table
    points: float
    wild: float
    pairs: float  # with one in the hand, times the share of sets
    neighbour: float  # of one in the hand, times the share of runs
    # By the rivals:
    rivals: float  # for each beyond two
    rival_last_card: float
    short_in_hurry: float  # `missing` while a rival is nearly out
    one_short_with_melds: float
    short_with_room: float  # `missing` times the cards that the table takes, in suits of 13
    sets_to_come: float  # for each that rivals have yet to lay down
    runs_to_come: float
    # By the standings:
    ahead: float
    behind: float
    finisher: float  # a rival is on the last contract
    # By the rules:
    free_discard: float


class KeepWeights(Protocol):
    """What a card is worth to a player who is not down. The one worth least is thrown."""

    needed: float  # by some best plan
    outs: float  # for each unseen card that would stop helping without it. That takes a search
    outs_when_near: float  # the same, over the cards short
    second_copy: float
    # Toward sets:
    pair: float
    triple: float
    loose_pair: float  # two of its rank can be spared
    live_rank: float  # for each unseen card of its rank, times those held
    useful_rank: float  # for each unseen card of its rank, if that rank helps
    # Toward runs:
    runs_through: float  # for each run that it could lie in
    two_short: float  # for each of those that lacks two cards
    one_short: float
    spare_two_short: float  # the same, from spare cards alone
    spare_one_short: float
    live_neighbours: float
    extends: float  # it lies next to a card that cannot be spared
    # Toward building:
    fits: float
    nearly_fits: float  # one card would join it to a run on the table
    fits_when_near: float  # and the hand is at most one card short
    fits_with_finisher: float
    fits_with_surplus: float  # for each card beyond the contract's size, up to three
    # Times the bot's wariness:
    collected: float  # a rival seems to collect it
    unwanted: float  # a rival has thrown its like
    for_finisher: float  # a rival on the last contract seems to collect it
    # For each of its points:
    points_before_melds: float
    points_with_melds: float
    points_in_fear: float  # in place of those, once a rival is within the bot's caution
    points_when_far: float  # for each card short, up to four, once there are melds
    points_in_hurry: float  # a rival is nearly out


class DownWeights(Protocol):
    """What a card is worth to a player who is down. The names are as in `KeepWeights`."""

    nearly_fits: float
    beside_nearly: float  # two cards would join it to a run
    neighbour: float
    of_rank: float  # for each held of its rank
    live_rank: float
    set_to_come: float  # a rival seems about to lay a set of its rank
    collected: float
    unwanted: float
    for_finisher: float
    points_with_melds: float
    points_in_fear: float
    points_in_hurry: float


class Weights(Protocol):
    buys_as_steady: bool  # in place of the next three
    buys_every_help: bool  # in place of the next
    helpful: BuyWeights  # for a card that brings the contract nearer
    gamble: BuyWeights  # for any other, which is bought for the cards that come with it
    contract_first: bool  # on the last contract, going out is weighed only once it is held
    is_brisk: bool  # it spares itself the scores and searches that would seldom change its move
    keep: KeepWeights
    down: DownWeights
