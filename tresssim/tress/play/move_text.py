"""Moves as text. They are written in English, and read in English and Norwegian."""

import re
from functools import cache

from tresssim.inputs.errors import InputError, nearest, shown
from tresssim.inputs.text import folded
from tresssim.tress.bridge.live import LiveGame
from tresssim.tress.bridge.records import listed_move
from tresssim.tress.model.bots import Bot
from tresssim.tress.model.card_text import parse_card
from tresssim.tress.model.cards import card_name
from tresssim.tress.model.codes import BUILD, BUY, DISCARD, LAY_DOWN, TAKE
from tresssim.tress.model.meld_text import read_melds, write_melds
from tresssim.tress.model.melds import IllegalMoveError, check_held
from tresssim.tress.model.moves import Kind, Move, Question
from tresssim.tress.model.rules import Rules

_SPELLINGS = {
    "pass": "pass, draw, wait, done, stå over, sta over, trekk, vent, ferdig",
    "take": "take, ta",
    "buy": "buy, kjøp, kjop, kjoep",
    "lay down": "lay down, lay_down, lay-down, laydown, lay, legg ned, legg",
    "build": "build, bygg",
    "swap": "swap, bytt",
    "new meld": "new meld, new, ny kombinasjon, ny melding, ny",
    "discard": "discard, throw, kast",
}
_VERBS = {word: verb for verb, words in _SPELLINGS.items() for word in words.split(", ")}
_VERB = re.compile(rf"({'|'.join(_VERBS)})\b\s*(.*)")
_ENDS = dict.fromkeys(["low", "lavt", "nederst"], Kind.BUILD_LOW)
_ENDS |= dict.fromkeys(["high", "høyt", "øverst"], Kind.BUILD_HIGH)
_WHERE = re.compile(rf"(.*?)(?: (?:on|in|på|pa|i) ([0-9]{{1,4}}))?(?: ({'|'.join(_ENDS)}))?")
_ALONE = {"pass": Kind.PASS, "take": Kind.TAKE, "buy": Kind.BUY}
_BY_SOLVER = {"lay down": Kind.LAY_DOWN, "build": Kind.BUILD_ALL}
_FORMS = {
    **{kind: verb for verb, kind in (_ALONE | _BY_SOLVER).items()},
    Kind.BUILD_SET: "build {card} on {meld}",
    Kind.BUILD_LOW: "build {card} on {meld} low",
    Kind.BUILD_HIGH: "build {card} on {meld} high",
    Kind.SWAP: "swap {card} in {meld}",
    Kind.NEW_MELD: "new meld",
    Kind.DISCARD: "discard {card}",
}
_USUAL = {
    TAKE: "take or pass",
    BUY: "buy or pass",
    LAY_DOWN: "lay down, with or without the melds",
    BUILD: "build, with or without a card, or pass",
    DISCARD: "discard and a card",
}
_QUICK_EYE = Bot("plain")


class MoveText(str):
    """A move is its text, so `"buy" in moves` works.

    >>> move = MoveText("build 9h on 2 high")
    >>> move.kind, move.card, move.meld
    ('build', '9h', 2)
    """

    __slots__ = ("_move",)
    _move: Move  # of one that `write_move` wrote

    @property
    def kind(self) -> str:
        """The kind of move: take, buy, pass, lay down, build, swap, new meld or discard."""
        return next(verb for verb in _SPELLINGS if self.startswith(verb))

    @property
    def card(self) -> str | None:
        """The one that is discarded, built or swapped in."""
        verb, *rest = self.split()
        return rest[0] if rest and verb in ("discard", "build", "swap") else None

    @property
    def meld(self) -> int | None:
        """The number of the meld that the card goes to."""
        return int(self.split()[3]) if self.card and self.kind != "discard" else None


def write_move(move: Move, rules: Rules) -> MoveText:
    if move.melds:
        return _text_for(move, f"{_FORMS[move.kind]} {write_melds(move.melds, rules)}")
    return _written(move)


@cache
def _written(move: Move) -> MoveText:
    card = card_name(move.card) if move.card >= 0 else ""
    return _text_for(move, _FORMS[move.kind].format(card=card, meld=move.meld))


@cache
def _written_by_number(number: int) -> MoveText:
    return _written(listed_move(number))


def _text_for(move: Move, words: str) -> MoveText:
    text = MoveText(words)
    text._move = move
    return text


def legal_moves(live: LiveGame) -> list[MoveText]:
    """List the moves as text, with the melds of `plain` if they are not the solver's."""
    if (numbers := live.simple_moves()) is not None:
        return [*map(_written_by_number, numbers)]
    moves = live.legal_moves()
    if live.step == LAY_DOWN and (melds := live.suggest(_QUICK_EYE).melds):
        moves.insert(1, Move(Kind.LAY_DOWN, melds=melds))
    return [write_move(move, live.rules) for move in moves]


def move_among(text: object, offered: list[MoveText]) -> Move | None:
    """Find the move if it is one of those offered, which need not be read or checked again."""
    if isinstance(text, str) and text in offered:
        return offered[offered.index(text)]._move  # type: ignore[arg-type]
    return None


def read_move(text: object, question: Question, first_meld: int = 0) -> Move:
    """The move that the text stands for, which may still be illegal. A card alone is a discard."""
    if not isinstance(text, str):
        raise InputError(f"a move is text such as 'buy' or 'discard 9h', not {shown(text)}")
    words = " ".join(folded(text).split())
    found = _VERB.fullmatch(words)
    if not found:
        try:
            return Move(Kind.DISCARD, parse_card(words))
        except InputError:
            guess = nearest(words.partition(" ")[0], _VERBS)
            if question.step == DISCARD and words and not guess:
                raise
            hint = f"did you mean {guess!r}?" if guess else f"write {_USUAL[question.step]}"
            raise InputError(f"{shown(text)} is not a move: {hint}") from None
    verb, rest = _VERBS[found[1]], found[2]
    if verb in _ALONE:
        if rest:
            raise InputError(f"{shown(text)} is not a move: write {found[1]!r} alone")
        return Move(_ALONE[verb])
    if verb in _BY_SOLVER and rest in ("", "all", "alt"):
        return Move(_BY_SOLVER[verb])
    if verb == "lay down":
        return Move(Kind.LAY_DOWN, melds=read_melds(rest, question.rules, question.contract))
    if not rest:
        raise InputError(f"{shown(text)} needs a card after it")
    if verb == "new meld":
        return Move(Kind.NEW_MELD, melds=read_melds(rest, question.rules))
    if verb == "discard":
        return Move(Kind.DISCARD, parse_card(rest))
    return _read_build(verb, rest, question, first_meld)


def _read_build(verb: str, text: str, question: Question, first_meld: int) -> Move:
    """Read a move that builds a card.

    The meld and its end may be left out where the card fits in only one way.
    """
    where = _WHERE.fullmatch(text)
    assert where is not None
    card, number = parse_card(where[1]), None if where[2] is None else int(where[2]) - first_meld
    kinds = [Kind.BUILD_SET, Kind.BUILD_HIGH, Kind.BUILD_LOW]
    kinds = [Kind.SWAP] if verb == "swap" else [_ENDS[where[3]]] if where[3] else kinds
    fitting = [
        move
        for move in question.builds
        if move.card == card and move.kind in kinds and number in (None, move.meld)
    ]
    if len(fitting) > 1 and any(move.kind != Kind.BUILD_SET for move in fitting):
        ways = ", ".join(_written(Move(way.kind, card, way.meld + first_meld)) for way in fitting)
        raise IllegalMoveError("which_place", f"{card_name(card)} fits in several places: {ways}")
    if fitting:
        return fitting[0]
    if number is None and question.step == BUILD and verb == "build":
        check_held([card], question.hand)
        raise IllegalMoveError("fits_nowhere", f"{card_name(card)} fits no meld on the table")
    return Move(kinds[min(1, len(kinds) - 1)], card, number or 0)  # for the rules to refuse
