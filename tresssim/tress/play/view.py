"""All that one player can know at one moment."""

from functools import cached_property, lru_cache
from hashlib import blake2b
from typing import NamedTuple

from tresssim.tress.bridge.hands import Standing, solve_standing
from tresssim.tress.bridge.live import LiveGame
from tresssim.tress.bridge.records import SeenSeat, cards_in
from tresssim.tress.model.card_text import in_place, names_of
from tresssim.tress.model.cards import JOKER, ONE_DECK, card_name
from tresssim.tress.model.codes import BUILD, BUY, DISCARD, LAY_DOWN, TAKE
from tresssim.tress.model.rules import Rules, card_points, full_deck, is_whole_hand, is_wild
from tresssim.tress.play.events import PlainEvent, plain_events

_QUESTIONS = {TAKE: "take", BUY: "buy", LAY_DOWN: "lay down", BUILD: "build", DISCARD: "discard"}
_SHOWN = ("seat", "round", "turn", "on_turn", "question", "hand", "stock", "discards", "melds")
_FACTS = (*_SHOWN, "seats", "events", "rules")


class SeenMeld(NamedTuple):
    """A meld with its cards by name, as the view gives it to a user."""

    owner: int
    kind: str  # "set" or "run"
    cards: tuple[str, ...]  # a run's from low to high
    stands_for: tuple[str, ...]  # for each card: the set's rank, or its place in the run

    def __str__(self) -> str:
        return " ".join(map(in_place, self.cards, self.stands_for))


class View:
    """What one seat can know.

    It holds copies of the hand and the public table and nothing else, and never changes.

    Cards are names such as "10h". Most facts are worked out when they are first asked for.
    """

    def __init__(self, live: LiveGame, seat: int) -> None:
        self._sight, self._players = live.sight(seat), live.players
        self.rules, self.seat = live.rules, seat
        self.round = live.round_number - live.is_over
        self.question = None if live.is_over or seat != live.seat else _QUESTIONS[live.step]
        # Now, since a view that kept the seed could work out the hidden cards.
        moment = (live.seed, live.number, self.round, self._sight.event_count, self.question, seat)
        digest = blake2b(b"(%d, %d, %d, %d, %r) %d" % moment, digest_size=6).digest()
        self.random = int.from_bytes(digest) / 2**48

    @property
    def turn(self) -> int:
        return self._sight.table.turn

    @property
    def on_turn(self) -> int:
        return self._sight.on_turn

    @property
    def stock(self) -> int:
        return self._sight.stock

    @cached_property
    def hand(self) -> tuple[str, ...]:
        """The cards held, by rank and then by suit."""
        return names_of(self._sight.hand)

    @cached_property
    def discards(self) -> tuple[str, ...]:
        """The discards, from the bottom up."""
        return names_of(self._sight.table.discards())

    @property
    def offer(self) -> str | None:
        """The card that it is asked to buy or take."""
        is_offered = self.question in ("buy", "take")
        return card_name(self._sight.table.discards()[-1]) if is_offered else None

    @cached_property
    def melds(self) -> tuple[SeenMeld, ...]:
        melds = self._sight.table.melds()
        return tuple(SeenMeld(m.owner, m.kind, names_of(m.cards), m.stands_for) for m in melds)

    @cached_property
    def seats(self) -> tuple[SeenSeat, ...]:
        return tuple(map(self._sight.table.seat, range(self._players)))

    @cached_property
    def events(self) -> tuple[PlainEvent, ...]:
        """This round's events. What others drew or were dealt has no `card`."""
        return tuple(plain_events(self._sight.events))

    @property
    def contract(self) -> int:
        return self._sight.table.seat(self.seat).contract

    @property
    def whole_hand(self) -> bool:
        return is_whole_hand(self.rules, self.contract)

    @property
    def is_down(self) -> bool:
        return self._sight.table.seat(self.seat).is_down

    @property
    def buys_left(self) -> int:
        return self._sight.table.seat(self.seat).buys_left

    @property
    def distance(self) -> int:
        """The number of cards short of the contract; 0 once down."""
        return self._standing.distance

    @cached_property
    def helps(self) -> tuple[str, ...]:
        """The cards that would lower the distance."""
        return names_of(cards_in(self._standing.useful))

    @cached_property
    def spare(self) -> tuple[str, ...]:
        """The cards of the hand of which one can go without raising the distance."""
        return names_of(cards_in(self._standing.spare))

    @cached_property
    def wilds(self) -> frozenset[str]:
        return _wilds(self.rules)

    @cached_property
    def points(self) -> dict[str, int]:
        """What each card costs if it is left in the hand."""
        return dict(_points(self.rules))

    @cached_property
    def _standing(self) -> Standing:
        hand, me = self._sight.hand, self._sight.table.seat(self.seat)
        if me.is_down:
            return Standing(0, 0, sum(1 << card for card in set(hand)))
        return solve_standing(hand, self.rules.contract(me.contract), self.rules)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, View) and all(
            getattr(self, fact) == getattr(other, fact) for fact in _FACTS
        )

    def __hash__(self) -> int:
        return hash((self.seat, self.round, self.turn, self.question, self.hand))

    def __repr__(self) -> str:
        facts = (f"{fact}={getattr(self, fact)!r}" for fact in (*_SHOWN, "seats"))
        return f"View({', '.join(facts)})"


@lru_cache(maxsize=16)
def _wilds(rules: Rules) -> frozenset[str]:
    return frozenset(card_name(card) for card in full_deck(rules) if is_wild(card, rules))


@lru_cache(maxsize=16)
def _points(rules: Rules) -> dict[str, int]:
    return {card_name(card): card_points(card, rules) for card in (*ONE_DECK, JOKER)}
