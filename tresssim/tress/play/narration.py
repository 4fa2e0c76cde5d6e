"""Moves and logged events in words, for the terminal, replays and advice."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from operator import itemgetter

from tresssim.text.language import NO_BREAK, Language
from tresssim.tress.model.card_text import by_rank, in_place, listed, with_sign
from tresssim.tress.play.events import PlainEvent
from tresssim.tress.play.move_text import MoveText
from tresssim.tress.text import language

FIRST_MELD = 1  # people count melds from 1
_CARD = re.compile(r"\b(10|[2-9AJQK])[shdc]\b")
_UNTOLD = ("contract", "deal", "score")


def move_words(move: str, say: Language) -> str:
    """Write a move as a player at the terminal may type it.

    >>> move_words("build 2c on 0 low", language("nb"))
    'bygg 2♣ på 1 nederst'
    """
    move = MoveText(move)
    words = [say(f"moves.{move.kind}"), *move.removeprefix(move.kind).split()]
    if move.meld is not None:
        verb, card, on, _, *end = words
        where = [say(f"moves.{on}"), str(move.meld + FIRST_MELD)]
        words = [verb, card, *where, *(say(f"moves.{each}") for each in end)]
    return _CARD.sub(lambda card: with_sign(card[0]), " ".join(words))


def builds_by_meld(builds: Iterable[tuple[object, str, str]], say: Language) -> Iterator[str]:
    """Group builds, each given as its meld, that meld in words, and the card in its place.

    >>> [*builds_by_meld([(0, "9♠ 10♠ J♠", "8♠"), (0, "9♠ 10♠ J♠", "7♠")], language("en"))]
    ['8♠ 7♠ on 9♠ 10♠ J♠']
    """
    cards: dict[tuple[object, str], list[str]] = {}
    for meld, words, card in builds:
        cards.setdefault((meld, words), []).append(card)
    for (_, words), built in cards.items():
        yield say("on", cards=" ".join(built), meld=words)


class Narrator:
    """Tells one round, and follows its hands and melds. A `viewer` sees only its own draws."""

    def __init__(self, names: Sequence[str], say: Language, viewer: int | None = None) -> None:
        self._names, self._say, self._viewer = names, say, viewer
        self.hands: dict[int, list[str]] = defaultdict(list)
        self._places: dict[int, list[str]] = defaultdict(list)  # what each meld's cards stand for
        self._contracts: dict[int, int] = {}
        self._down: set[int] = set()

    def follow(self, events: Iterable[PlainEvent]) -> None:
        """Take note of events without telling them."""
        for event in events:
            if event.get("from") == "hand":
                self.hands[event["seat"]].remove(event["card"])
            if event.get("to") == "hand":
                self.hands[event["seat"]].append(event["card"])
            if "stands_for" in event:
                places = self._places[event["meld"]]
                places.insert(
                    0 if event["action"] == "build_low" else len(places), event["stands_for"]
                )
                self._down.add(event["seat"])
            if "contract" in event:
                self._contracts[event["seat"]] = event["contract"]

    def tell(self, events: Iterable[PlainEvent]) -> Iterator[str]:
        """Give a sentence for each stretch of play by one seat, but not for the deal or scores."""
        for (seat, _), stretch in groupby(events, lambda event: (event.get("seat"), event["turn"])):
            phrases = self.phrases(stretch)
            if seat is None:
                yield from phrases
            elif phrases:
                did = self._say.listing(phrases)
                yield self._say("events.sentence", who=self._names[seat], did=did)

    def phrases(self, events: Iterable[PlainEvent], tense: str = "events") -> list[str]:
        """Put events in words, from the table of the wording that `tense` names."""
        phrases = []
        for (kind, _), group in groupby(events, _phrase_key):
            steps = list(group)
            if kind not in _UNTOLD:
                words = {"cards": self._cards(kind, steps), "meld": self._meld(steps[0])}
                phrases.append(self._say(f"{tense}.{kind}", **words).replace(NO_BREAK, " "))
            self.follow(steps)
        return phrases

    def score(self, event: PlainEvent, total: int) -> str:
        """Tell how a seat's round ended, with the cards that it was left with."""
        say, seat = self._say, event["seat"]
        end = "out" if not self.hands[seat] else "made" if seat in self._down else "failed"
        return say(
            f"round.{end}",
            who=self._names[seat],
            contract=self._contracts[seat],
            points=say.count(event["penalty"], "points").replace(NO_BREAK, " "),
            total=say.short(total),
            cards=listed(self.hands[seat]),
        )

    def _cards(self, kind: str, steps: list[PlainEvent]) -> str:
        if kind in ("lay", "build"):
            melds = (meld for _, meld in groupby(steps, itemgetter("meld")))
            return " | ".join(
                " ".join(in_place(step["card"], step["stands_for"]) for step in meld)
                for meld in melds
            )
        if kind in ("draw", "penalty") and self._viewer not in (None, steps[0]["seat"]):
            count = len(steps)
            return self._say.count(count, "cards") if count > 1 else self._say("events.a_card")
        return " ".join(with_sign(step["card"]) for step in steps if "card" in step)

    def _meld(self, event: PlainEvent) -> str:
        places = self._places.get(event.get("meld", -1))
        if not places:
            return ""
        if event["action"] == "build_set":
            return self._say("events.set", rank=places[0])
        return f"{with_sign(places[0])}–{with_sign(places[-1])}"


def _phrase_key(event: PlainEvent) -> tuple[str, int | None]:
    """Give the key by which neighbouring events are joined into one phrase."""
    kind = event["action"].partition("_")[0]
    if kind in ("lay", "build"):
        return kind, event["meld"] if kind == "build" else None
    return event["action"], event.get("meld")


def with_hands(events: list[PlainEvent]) -> Iterator[PlainEvent]:
    """Add to each event that changes a hand, from the first turn on, the `hand` that it leaves."""
    for _, in_round in groupby(events, itemgetter("round")):
        narrator = Narrator((), language("en"))
        for event in in_round:
            narrator.follow([event])
            if event["turn"] > 0 and "hand" in (event.get("from"), event.get("to")):
                event = event | {"hand": " ".join(by_rank(narrator.hands[event["seat"]]))}
            yield event
