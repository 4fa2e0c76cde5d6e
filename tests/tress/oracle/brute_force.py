"""Distance and going out by trying everything. It imports nothing from the package.

Cards are names such as "10h", a contract is text such as "set3 + run4", and rules are plain data.
"""

from collections import Counter
from functools import cache
from itertools import combinations, pairwise
from typing import NamedTuple

RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"]
SUITS = "shdc"
DECK = [rank + suit for suit in SUITS for rank in RANKS]


class Target(NamedTuple):
    """A meld's places: a set of `rank`, or a run in `suit` from `low` up, 0 and 13 being aces."""

    size: int
    rank: str = ""
    suit: str = ""
    low: int = 0
    wild_ends: tuple[bool, bool] = (False, False)  # low and high; see `as_it_lies`

    @property
    def places(self):
        return _places(self.size, self.rank, self.suit, self.low)


@cache
def _places(size, rank, suit, low):
    return [rank or RANKS[(low + step) % 13] + suit for step in range(size)]


def is_wild(card, rules):
    return card == "JK" or card[:-1] == rules["wild_rank"]


def fits(card, place, rules):
    return is_wild(card, rules) or place in (card, card[:-1])


def melds_of(contract):
    return [(word[:3], int(word[3:])) for word in contract.split(" + ")]


def wild_limit(size, rules):
    named = {"any": size, "half": size // 2, "all_but_one": size - 1}
    named["minority"] = max(wilds for wilds in range(size) if wilds < size - wilds)
    return named.get(rules["max_wilds"], rules["max_wilds"])


def is_run(low, size, ace):
    if ace == "wrap":
        return size <= 13
    return low >= (1 if ace == "high" else 0) and low + size - 1 <= (12 if ace == "low" else 13)


@cache
def targets(kind, size, ace):
    if kind == "set":
        return [Target(size, rank=rank) for rank in RANKS]
    lows = [low for low in range(13) if is_run(low, size, ace)]
    return [Target(size, suit=suit, low=low) for suit in SUITS for low in lows]


def claim(target, rules):
    """What no other meld of the contract may share with this one, if anything."""
    if target.rank:
        return target.rank if rules["distinct_sets"] else None
    return target.suit if rules["distinct_run_suits"] else None


def keeps_gap(first, second, rules):
    """Whether `run_gap` and `run_overlap` allow these two melds in one contract."""
    if not (is_spaced(rules) and first.suit and first.suit == second.suit):
        return True
    steps = _steps_between(first, second, rules["ace"] == "wrap")
    return steps > rules["run_gap"] if steps else rules["run_overlap"]


def is_spaced(rules):
    return rules["run_gap"] or not rules["run_overlap"]


def takes_cards(target, rules):
    return rules["build_on_pairs"] or not (target.rank and target.size == 2)


@cache
def _steps_between(first, second, wraps):
    steps = [
        min((here - there) % 13, (there - here) % 13) if wraps else abs(here - there)
        for here in range(first.low, first.low + first.size)
        for there in range(second.low, second.low + second.size)
    ]
    return min(steps)


def may_join(target, laid, rules):
    """Whether a contract with these melds may have this one too."""
    claimed = {claim(other, rules) for other in laid} - {None}
    return claim(target, rules) not in claimed and all(
        keeps_gap(target, other, rules) for other in laid
    )


def keeps_wilds_apart(target, cards, rules):
    """Whether `adjacent_wilds` allows a meld of these cards, place by place."""
    touch = any(is_wild(one, rules) and is_wild(other, rules) for one, other in pairwise(cards))
    return rules["adjacent_wilds"] or not (target.suit and touch)


def as_it_lies(target, cards, rules):
    """The target, with what a builder must know of its cards, which are given place by place."""
    if rules["adjacent_wilds"] or not target.suit:
        return target
    return target._replace(wild_ends=(is_wild(cards[0], rules), is_wild(cards[-1], rules)))


def with_wilds(target, naturals):
    """A run's cards place by place, with a joker wherever it has none of these natural cards."""
    return [place if place in naturals else "JK" for place in target.places]


def wild_room(target, naturals, rules):
    """The most wilds that a meld with these natural cards can take, if real cards fill the rest."""
    most = min(wild_limit(target.size, rules), target.size - len(naturals))
    if rules["adjacent_wilds"] or not target.suit:
        return most
    return min(most, _room_apart(target, naturals, rules["wild_rank"]))


@cache
def _room_apart(run, naturals, wild_rank):
    rules = {"wild_rank": wild_rank, "adjacent_wilds": False}
    gaps = [place for place in run.places if place not in naturals]
    for count in range(min(len(gaps), (run.size + 1) // 2), 0, -1):
        for wild in combinations(gaps, count):
            if keeps_wilds_apart(run, ["JK" if p in wild else p for p in run.places], rules):
                return count
    return 0


def split(hand, rules):
    """The natural cards, and the number of wilds."""
    naturals = Counter(card for card in hand if not is_wild(card, rules))
    return naturals, len(hand) - naturals.total()


def fillings(target, naturals, least=0):
    """Every choice of at least so many natural cards for the target's places."""
    if target.rank:
        cards = [target.rank + s for s in SUITS for _ in range(naturals.get(target.rank + s, 0))]
    else:
        cards = [card for card in target.places if card in naturals]
    if len(cards) < least:
        return ()
    sizes = range(max(least, 0), min(target.size, len(cards)) + 1)
    return {chosen for size in sizes for chosen in combinations(cards, size)}


def distance(hand, contract, rules):
    """The contract's size, less the most cards of the hand that its melds can use."""
    naturals, wilds = split(hand, rules)
    melds = melds_of(contract)
    options = {meld: _options(meld, naturals, rules) for meld in set(melds)}
    fullest = [len(options[meld][0][0]) for meld in melds]
    limits = [max(room for _, room, _ in options[meld]) for meld in melds]
    with_room = [max(len(cards) + room for cards, room, _ in options[meld]) for meld in melds]
    size = sum(size for _, size in melds)
    most = 0

    def search(at, start, used, room, laid):
        nonlocal most
        if at == len(melds):
            most = max(most, used + min(wilds, room))
            return
        is_twin = melds[at + 1 : at + 2] == [melds[at]]
        later = sum(fullest[at + 1 :]) + min(wilds, room + sum(limits[at:]))
        for index, (cards, gaps, target) in enumerate(options[melds[at]][start:], start):
            if min(used + len(cards) + later, size) <= most:
                return  # the options only get smaller from here
            if used + room + len(cards) + gaps + sum(with_room[at + 1 :]) <= most:
                continue
            is_held = all(naturals[card] >= cards.count(card) for card in cards)
            if is_held and may_join(target, laid, rules):
                naturals.subtract(cards)
                search(at + 1, index * is_twin, used + len(cards), room + gaps, (*laid, target))
                naturals.update(cards)

    search(0, 0, 0, 0, ())
    return size - most


def _options(meld, naturals, rules):
    """Natural cards, room for wilds and a target; one for all that other melds see as alike."""
    found = {}
    for target in targets(*meld, rules["ace"]):
        seen_as = target if target.suit and is_spaced(rules) else claim(target, rules)
        for cards in fillings(target, naturals):
            room = wild_room(target, cards, rules)
            found[cards, room, seen_as] = cards, room, target
    return sorted(found.values(), key=lambda option: (-len(option[0]), option))


def lay_downs(hand, contract, rules):
    """Every legal way to lay the contract: its targets, the natural cards and the wilds left."""

    naturals, wilds = split(hand, rules)
    melds = melds_of(contract)
    options = {
        (kind, size): [
            (as_it_lies(target, with_wilds(target, cards), rules), Counter(cards))
            for target in targets(kind, size, rules["ace"])
            for cards in fillings(target, naturals, size - min(wilds, wild_limit(size, rules)))
            if keeps_wilds_apart(target, with_wilds(target, cards), rules)
        ]
        for kind, size in set(melds)
    }

    def lay(laid, naturals, wilds):
        if len(laid) == len(melds):
            yield laid, naturals, wilds
            return
        meld = melds[len(laid)]
        is_twin = laid and melds[len(laid) - 1] == meld
        for target, cards in options[meld]:
            wilds_left = wilds - target.size + cards.total()
            if wilds_left < 0 or (is_twin and target < laid[-1]):
                continue
            if cards <= naturals and may_join(target, laid, rules):
                yield from lay((*laid, target), naturals - cards, wilds_left)

    return lay((), naturals, wilds)


def holds(hand, contract, rules):
    return next(lay_downs(hand, contract, rules), None) is not None


def growths(run, ace):
    """The run with one more card at either end, and the card that belongs there."""
    for low, rank in ((run.low - 1, run.low - 1), (run.low, run.low + run.size)):
        if is_run(low, run.size + 1, ace):
            yield run._replace(low=low, size=run.size + 1), RANKS[rank % 13] + run.suit


def can_go_out(hand, contract, rules, table=()):
    """`table` holds the Targets that are down already, each `as_it_lies`."""
    discards, keeps_apart = int(rules["last_discard"]), not rules["adjacent_wilds"]

    @cache
    def build(set_ranks, runs, cards, wilds):
        stuck = sum(card[:-1] not in set_ranks for card in cards) + (0 if set_ranks else wilds)
        if stuck <= discards:
            return True
        for at, run in enumerate(runs):
            for grown, card in growths(run, rules["ace"]):
                others, end = (*runs[:at], *runs[at + 1 :]), int(grown.low == run.low)
                longer = tuple(sorted((*others, _with_end(grown, end, False))))
                if card in cards and build(set_ranks, longer, without(cards, card), wilds):
                    return True
                longer = tuple(sorted((*others, _with_end(grown, end, keeps_apart))))
                if wilds and not run.wild_ends[end] and build(set_ranks, longer, cards, wilds - 1):
                    return True
        return False

    for laid, naturals, wilds in lay_downs(hand, contract, rules):
        set_ranks = frozenset(
            meld.rank for meld in (*table, *laid) if meld.rank and takes_cards(meld, rules)
        )
        runs = tuple(sorted(meld for meld in (*table, *laid) if meld.suit))
        if build(set_ranks, runs, tuple(sorted(naturals.elements())), wilds):
            return True
    return False


def _with_end(run, end, is_wild):
    low, high = run.wild_ends
    return run._replace(wild_ends=(low, is_wild) if end else (is_wild, high))


def without(cards, card):
    at = cards.index(card)
    return (*cards[:at], *cards[at + 1 :])
