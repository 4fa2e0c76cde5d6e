"""Reading the solver's plan back as cards: the melds to lay, and what to build where."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tresssim.tress.engine.contract_record import solver_order
from tresssim.tress.engine.solver.plans import ANY_RANK, Plan
from tresssim.tress.model.cards import NO_CARD, RANKS, Card, make_card, rank_of, suit_of
from tresssim.tress.model.contracts import Contract, MeldShape
from tresssim.tress.model.melds import End, Meld, builds_on, is_closed
from tresssim.tress.model.rules import Rules, is_wild, wild_limit


class PlannedBuild(NamedTuple):
    card: Card
    meld: int  # counts the melds on the table, then the contract's
    stands_for: str


class PlanReader:
    """Takes the cards of a plan out of the hand: first `melds`, then `builds`."""

    def __init__(self, plan: Plan, hand: Sequence[Card], rules: Rules) -> None:
        self._plan, self._rules = plan, rules
        self._naturals = [card for card in hand if not is_wild(card, rules)]
        self._wilds = [card for card in hand if is_wild(card, rules)]
        self._lying: list[Meld] = []  # the table's melds and then the plan's, as they grow
        rest = plan.rest.copies
        layers = (rest.once, rest.twice, rest.thrice, rest.four_times)
        self._in_no_run = {card: sum(layer >> card & 1 for layer in layers) for card in hand}

    @property
    def left(self) -> tuple[Card, ...]:
        return (*self._naturals, *self._wilds)

    def melds(self, contract: Contract) -> tuple[Meld, ...]:
        plan = self._plan
        unclaimed_ranks = [
            rank
            for rank in range(len(RANKS))
            if not plan.own_ranks >> rank & 1 and RANKS[rank] != self._rules.wild_rank
        ]
        melds = []
        for index, meld in enumerate(solver_order(contract)):
            start, taken = int(plan.start[index]), int(plan.taken[index])
            if meld.kind == "run":
                melds.append(self._run(meld, start, taken))
            else:
                rank = unclaimed_ranks.pop() if start == ANY_RANK else start
                melds.append(self._set(meld, rank, taken))
        return tuple(reversed(melds))

    def _run(self, meld: MeldShape, start: Card, ranks: int) -> Meld:
        rank, suit = rank_of(start), suit_of(start)
        places = [make_card((rank + step) % len(RANKS), suit) for step in range(meld.size)]
        cards = [card if ranks >> rank_of(card) & 1 else NO_CARD for card in places]
        holes = [place for place, card in enumerate(cards) if card == NO_CARD]
        # The wild rank's own place comes first, since nothing but a wild can ever fill it.
        holes.sort(key=lambda place: not is_wild(places[place], self._rules))
        usable = holes if self._rules.adjacent_wilds else _apart(holes)
        return Meld(self._take(meld, cards, usable), rank, suit)

    def _set(self, meld: MeldShape, rank: int, count: int) -> Meld:
        cards: list[Card] = []
        for card in self._naturals:
            if rank_of(card) == rank and len(cards) < count and self._in_no_run[card]:
                self._in_no_run[card] -= 1
                cards.append(card)
        cards += [NO_CARD] * (meld.size - count)
        return Meld(self._take(meld, cards, range(count, meld.size)), rank, None)

    def _take(self, meld: MeldShape, cards: list[Card], holes: Sequence[int]) -> tuple[Card, ...]:
        """Take a meld's natural cards from the hand, and wilds for as many holes as may be."""
        for card in cards:
            if card != NO_CARD:
                self._naturals.remove(card)
        for place in holes[: min(wild_limit(meld, self._rules), len(self._wilds))]:
            cards[place] = self._wilds.pop()
        return tuple(cards)

    def builds(self, table: Sequence[Meld], laid: Sequence[Meld]) -> tuple[PlannedBuild, ...]:
        """List the builds of a plan that lacks no card, in an order in which they can be made."""
        self._lying = lying = [*table, *laid]
        sets = {
            meld.rank: at
            for at, meld in enumerate(lying)
            if meld.kind == "set" and not is_closed(meld, self._rules)
        }
        in_solver_order = [*range(len(table)), *reversed(range(len(table), len(lying)))]
        runs = [at for at in in_solver_order if lying[at].kind == "run"]
        return (
            *(build for index, at in enumerate(runs) for build in self._lengthen(index, at)),
            *self._onto_sets(sets),
            *(build for at in runs for build in self._spend_wilds(at)),
        )

    def _lengthen(self, index: int, at: int) -> Iterator[PlannedBuild]:
        low, length = int(self._plan.runs.low[index]), int(self._plan.runs.length[index])
        run = self._lying[at]
        below = (run.rank - rank_of(low)) % len(RANKS)
        for place in (*reversed(range(below)), *range(below + len(run.cards), length)):
            card = make_card((rank_of(low) + place) % len(RANKS), suit_of(low))
            exceeds_margin = (
                card in self._naturals and not self._plan.wild_places[index] >> place & 1
            )
            yield self._add(
                at, card if exceeds_margin else self._wilds[-1], "low" if place < below else "high"
            )

    def _onto_sets(self, sets: dict[int, int]) -> Iterator[PlannedBuild]:
        for card in self.left if sets else ():
            rank = next(iter(sets)) if is_wild(card, self._rules) else rank_of(card)
            if rank in sets:
                yield self._add(sets[rank], card, None)

    def _spend_wilds(self, at: int) -> Iterator[PlannedBuild]:
        while ways := list(builds_on(self._lying[at], self._wilds[-1:], self._rules)):
            end, wild = ways[-1]  # the high end first
            yield self._add(at, wild, end)

    def _add(self, at: int, card: Card, end: End) -> PlannedBuild:
        (self._wilds if is_wild(card, self._rules) else self._naturals).remove(card)
        meld = self._lying[at] = self._lying[at].with_card(card, end)
        return PlannedBuild(card, at, meld.stands_for[0 if end == "low" else -1])


def _apart(places: list[int]) -> list[int]:
    """Pick each of these places that is not beside one chosen before it."""
    chosen: list[int] = []
    for place in places:
        if place - 1 not in chosen and place + 1 not in chosen:
            chosen.append(place)
    return chosen
