"""Melds as text, such as `Ks Kh 2c | 5h 2d=6h 7h 8h`: the one reader, and its writer.

A run may be written from either end, and `=` says what a wild stands for. Cards that could be
two melds are refused with both, unless only one of them fits the contract or the game.
"""

import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import islice, product
from typing import Any

from tresssim.inputs.errors import InputError, shown
from tresssim.tress.model.card_text import (
    Cards,
    in_place,
    names_of,
    parse_card,
    parse_cards,
    parse_rank,
)
from tresssim.tress.model.cards import (
    NO_CARD,
    RANKS,
    SUIT_LETTERS,
    Card,
    card_name,
    rank_of,
    suit_of,
)
from tresssim.tress.model.contracts import MELD_SIZES, NEW_RUN, NEW_SET, Contract
from tresssim.tress.model.limits import MAX_HAND, MAX_TABLE_MELDS
from tresssim.tress.model.melds import (
    IllegalMoveError,
    Meld,
    check_contract_melds,
    check_shape,
    written,
)
from tresssim.tress.model.rules import Rules, is_wild

_MOST_COMBINATIONS = 5_000  # of the readings of a contract's melds


def write_melds(melds: Iterable[Meld], rules: Rules) -> str:
    """Write melds so that they read back in one way only."""
    return " | ".join(_write_meld(meld, rules) for meld in melds)


def _write_meld(meld: Meld, rules: Rules) -> str:
    wilds = [is_wild(card, rules) for card in meld.cards]
    is_plain = meld.kind == "set" and wilds.count(False) > 1
    if is_plain or not any(wilds):
        return " ".join(names_of(meld.cards))
    places = zip(names_of(meld.cards), wilds, meld.stands_for, strict=True)
    return " ".join(f"{name}={place}" if wild else name for name, wild, place in places)


def card_names(meld: Meld) -> tuple[str | None, ...]:
    return tuple(None if card == NO_CARD else card_name(card) for card in meld.cards)


def show_meld(meld: Meld) -> str:
    """
    >>> show_meld(*read_table("Qs 2h 10s 9s", Rules(), []))
    '9♠ 10♠ 2♥=J♠ Q♠'
    """
    return " ".join(map(in_place, card_names(meld), meld.stands_for))


def read_table(
    table: Iterable[Cards] | None, rules: Rules, contracts: Iterable[Contract]
) -> tuple[Meld, ...]:
    """Read the melds on the table, in a game that has these contracts beside its ladder."""
    if isinstance(table, Mapping | bytes) or not isinstance(table, Iterable | None):
        raise InputError(f"table must be a list of melds, not {shown(table)}")
    listed = [] if table is None else [table] if isinstance(table, str) else table
    texts = [text for each in islice(listed, MAX_TABLE_MELDS + 1) for text in _meld_texts(each)]
    if len(texts) > MAX_TABLE_MELDS:
        raise InputError(f"a table holds at most {MAX_TABLE_MELDS} melds")
    shapes: set[tuple[str, int]] = {
        (s.kind, s.size) for each in (*rules.ladder, *contracts) for s in each.melds
    }
    shapes |= {("set", NEW_SET), ("run", NEW_RUN)} if rules.new_melds else set()
    return tuple(_table_meld(text, rules, shapes) for text in texts)


def _meld_texts(item: Any) -> list[str]:
    if not isinstance(item, str):
        cards = list(item) if isinstance(item, Sequence) else item
        says_more = isinstance(cards, list) and all(isinstance(card, str) for card in cards)
        item = ", ".join(cards) if says_more else written(parse_cards(cards))
    return [text for text in re.split("[|/]", item) if text.strip()]


def _table_meld(text: str, rules: Rules, shapes: set[tuple[str, int]]) -> Meld:
    readings = _readings(text, rules)
    size = len(readings[0].cards)
    if not MELD_SIZES["set"][0] <= size <= MAX_HAND:
        raise InputError(
            f"a meld on the table has at least two cards and at most {MAX_HAND}, not {shown(text)}"
        )
    kinds = {kind for kind, laid in shapes if laid <= size}
    possible = [meld for meld in readings if meld.kind in kinds] or readings
    [meld] = _only_reading(text, [(each,) for each in possible], rules)
    check_shape(meld, rules)
    return meld


def read_melds(text: str, rules: Rules, contract: Contract | None = None) -> tuple[Meld, ...]:
    """Read the melds of a move: a contract's, or new ones. The rules may still refuse them."""
    parts = re.split("[|/;]" if re.search("[|/;]", text) else ",", text)
    readings = [_readings(part, rules) for part in parts if part.strip()]
    if not readings:
        raise InputError(f"{shown(text)} names no cards")
    ways = list(islice(product(*readings), _MOST_COMBINATIONS))
    if contract is None:
        least = {"set": NEW_SET, "run": NEW_RUN}
        long_enough = [way for way in ways if len(way[0].cards) >= least[way[0].kind]]
        return _only_reading(text, long_enough or ways[:1], rules)
    legal, nearest = [], ways[0]
    for way in ways:
        try:
            check_contract_melds(way, contract, rules)
        except IllegalMoveError as error:
            nearest = nearest if error.rule == "contract" else way
        else:
            legal.append(way)
    return _only_reading(text, legal or [nearest], rules)


def _only_reading(text: str, ways: list[tuple[Meld, ...]], rules: Rules) -> tuple[Meld, ...]:
    if len(ways) > 1:
        *others, last = (repr(write_melds(way, rules)) for way in ways[:3])
        rest = ", among others" if len(ways) > 3 else ""
        raise IllegalMoveError(
            "two_readings",
            f"{shown(text.strip())} could be {', '.join(others)} or {last}{rest}: "
            "write the one that you mean",
        )
    return ways[0]


def _readings(text: str, rules: Rules) -> list[Meld]:
    """List the melds that these cards could be, or else the nearest, for the rules to refuse."""
    cards, said = _read_cards(text)
    sets = [Meld(cards, rank, None) for rank in range(len(RANKS))]
    starts = list(product(range(len(RANKS)), range(len(SUIT_LETTERS))))
    starts = starts if len(cards) >= MELD_SIZES["run"][0] else []
    as_written = [(meld, said) for meld in (*sets, *(Meld(cards, *start) for start in starts))]
    backward = [(Meld(cards[::-1], *start), said[::-1]) for start in starts]
    shaped = [(meld, told) for meld, told in (*as_written, *backward) if _has_shape(meld, rules)]
    if not shaped:
        sorted_runs = (_in_order(cards, said, start, rules) for start in starts)
        shaped = [(run, told) for run, told in sorted_runs if _has_shape(run, rules)]
    found: dict[tuple[int, int | None], Meld] = {}
    for meld, told in shaped:
        places = zip(told, meld.stands_for, strict=True)
        if all(name in (None, place, place[:-1]) for name, place in places):
            found.setdefault((meld.rank, meld.suit), meld)
    if found:
        first, *_ = melds = list(found.values())
        # A bare rank after `=` names a set, where the cards can be one.
        return [first] if any(said) and first.kind == "set" else melds
    if shaped:
        raise IllegalMoveError(
            "stands_for", f"in {shown(text.strip())}, a wild cannot be that card"
        )
    naturals = [card for card in cards if not is_wild(card, rules)] or list(cards)
    lowest = min(naturals[0], naturals[-1])
    if len({suit_of(card) for card in naturals}) > 1:
        return [Meld(cards, rank_of(lowest), None)]
    runs = [meld for meld, _ in (*as_written[len(sets) :], *backward)]
    in_sequence = (run for run in runs if _has_shape(run, _loosest(rules)))
    return [next(in_sequence, Meld(cards, rank_of(lowest), suit_of(lowest)))]


def _loosest(rules: Rules) -> Rules:
    return rules.replace(ace="wrap", adjacent_wilds=True)


def _read_cards(text: str) -> tuple[tuple[Card, ...], list[str | None]]:
    """Read the cards, and for each what it is said to stand for."""
    cards: list[Card] = []
    said: list[str | None] = []
    for index, piece in enumerate(re.split(r"=\s*([^\s,;]+)", text)):
        if index % 2 == 0:
            cards += parse_cards(piece)
            said += [None] * (len(cards) - len(said))
        if not cards:
            raise InputError(f"{shown(text.strip())} is not a meld: write one as 5h 2c=6h 7h 8h")
        if index % 2 == 1:
            try:
                said[-1] = RANKS[parse_rank(piece)]
            except InputError:
                said[-1] = card_name(parse_card(piece))
    return tuple(cards), said


def _has_shape(meld: Meld, rules: Rules) -> bool:
    first = meld.cards[0]
    if not is_wild(first, rules) and rank_of(first) != meld.rank:  # most fail here, and quickly
        return False
    try:
        check_shape(meld, rules)
    except IllegalMoveError:
        return False
    return True


def _in_order(
    cards: tuple[Card, ...], said: list[str | None], start: tuple[int, int], rules: Rules
) -> tuple[Meld, list[str | None]]:
    """Make a run with each card in its own place or where it is said to be, and wilds between."""
    rest = list(zip(cards, said, strict=True))
    placed: list[tuple[Card, str | None] | None] = []
    for place in Meld(cards, *start).places:
        names = card_name(place), RANKS[rank_of(place)]
        is_natural = not is_wild(place, rules)
        own = next((c for c in rest if c[1] in names or (c[0] == place and is_natural)), None)
        if own:
            rest.remove(own)
        placed.append(own)
    ordered = [each or rest.pop(0) for each in placed]
    return Meld(tuple(card for card, _ in ordered), *start), [name for _, name in ordered]
