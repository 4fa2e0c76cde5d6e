"""All that one player can know at one moment."""

from collections.abc import Iterable
from functools import cached_property
from hashlib import blake2b
from typing import NamedTuple

from tresssim.tress.bridge.hands import Solution, solve_hand
from tresssim.tress.bridge.live import LiveGame
from tresssim.tress.model.card_text import in_place
from tresssim.tress.model.cards import JOKER, ONE_DECK, Card, card_name, rank_of
from tresssim.tress.model.codes import BUILD, BUY, DISCARD, LAY_DOWN, TAKE
from tresssim.tress.model.rules import card_points, full_deck, is_whole_hand, is_wild
from tresssim.tress.play.events import PlainEvent, plain_events, seen_by

_QUESTIONS = {TAKE: "take", BUY: "buy", LAY_DOWN: "lay down", BUILD: "build", DISCARD: "discard"}
_NAMES = {card: card_name(card) for card in (*ONE_DECK, JOKER)}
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


class SeenSeat(NamedTuple):
    contract: int
    cards: int
    points: int
    is_down: bool
    buys_left: int
    bought: tuple[str, ...]  # in this round, in order


class View:
    """What one seat can know.

    It holds copies of the hand and the public table and nothing else, and never changes.

    Cards are names such as "10h". Most facts are worked out when they are first asked for.
    """

    def __init__(self, live: LiveGame, seat: int) -> None:
        self._table, self._cards = live.table.frozen(), live.hand(seat)
        self._events = seen_by(seat, live.round_events())
        self.rules, self.seat = live.rules, seat
        self.round = live.round_number - live.is_over
        self.turn, self.on_turn, self.stock = self._table.turn, live.on_turn, live.stock
        self.question = None if live.is_over or seat != live.seat else _QUESTIONS[live.step]
        self._players = live.players
        moment = (live.seed, live.number, self.round, len(self._events), self.question)
        digest = blake2b(f"{moment} {seat}".encode(), digest_size=6).digest()
        self.random = int.from_bytes(digest) / 2**48

    @cached_property
    def hand(self) -> tuple[str, ...]:
        """The cards held, by rank and then by suit."""
        return _named(sorted(self._cards, key=lambda card: (rank_of(card), card)))

    @cached_property
    def discards(self) -> tuple[str, ...]:
        """The discards, from the bottom up."""
        return _named(self._table.discards())

    @property
    def offer(self) -> str | None:
        """The card that it is asked to buy or take."""
        return self.discards[-1] if self.question in ("buy", "take") else None

    @cached_property
    def melds(self) -> tuple[SeenMeld, ...]:
        melds = self._table.melds()
        return tuple(SeenMeld(m.owner, m.kind, _named(m.cards), m.stands_for) for m in melds)

    @cached_property
    def seats(self) -> tuple[SeenSeat, ...]:
        seats = map(self._table.seat, range(self._players))
        return tuple(SeenSeat(*seat[:-1], _named(seat.bought)) for seat in seats)

    @cached_property
    def events(self) -> tuple[PlainEvent, ...]:
        """This round's events. What others drew or were dealt has no `card`."""
        return tuple(plain_events(self._events))

    @property
    def contract(self) -> int:
        return self._table.seat(self.seat).contract

    @property
    def whole_hand(self) -> bool:
        return is_whole_hand(self.rules, self.contract)

    @property
    def is_down(self) -> bool:
        return self._table.seat(self.seat).is_down

    @property
    def buys_left(self) -> int:
        return self._table.seat(self.seat).buys_left

    @property
    def distance(self) -> int:
        """The number of cards short of the contract; 0 once down."""
        return self._solution.distance

    @cached_property
    def helps(self) -> tuple[str, ...]:
        """The cards that would lower the distance."""
        return _named(sorted(self._solution.useful))

    @cached_property
    def spare(self) -> tuple[str, ...]:
        """The cards of the hand of which one can go without raising the distance."""
        return _named(sorted(set(self._solution.spare)))

    @cached_property
    def wilds(self) -> frozenset[str]:
        return frozenset(
            _NAMES[card] for card in full_deck(self.rules) if is_wild(card, self.rules)
        )

    @cached_property
    def points(self) -> dict[str, int]:
        """What each card costs if it is left in the hand."""
        return {name: card_points(card, self.rules) for card, name in _NAMES.items()}

    @cached_property
    def _solution(self) -> Solution:
        if self.is_down:
            return Solution(0, (), frozenset(), self._cards)
        return solve_hand(self._cards, self.rules.contract(self.contract), self.rules)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, View) and all(
            getattr(self, fact) == getattr(other, fact) for fact in _FACTS
        )

    def __hash__(self) -> int:
        return hash((self.seat, self.round, self.turn, self.question, self.hand))

    def __repr__(self) -> str:
        facts = (f"{fact}={getattr(self, fact)!r}" for fact in (*_SHOWN, "seats"))
        return f"View({', '.join(facts)})"


def _named(cards: Iterable[Card]) -> tuple[str, ...]:
    return tuple([_NAMES[card] for card in cards])
