"""The options of the rules that are more than a number or a choice, and how each is read."""

from collections.abc import Iterator, Mapping
from functools import partial
from typing import Annotated

from pydantic import BeforeValidator, PlainSerializer, PlainValidator

from tresssim.inputs.counts import parse_count
from tresssim.inputs.errors import InputError, shown
from tresssim.inputs.text import is_none, name_key, parse_list, parse_table
from tresssim.tress.model.card_text import parse_rank
from tresssim.tress.model.cards import RANKS
from tresssim.tress.model.contract_text import parse_ladder
from tresssim.tress.model.contracts import MELD_SIZES, Contract
from tresssim.tress.model.limits import MAX_CONTRACTS, MAX_HAND

MAX_POINTS = 1000
_FAMILY = dict.fromkeys(RANKS, 5) | {"A": 15, "10": 10, "J": 10, "Q": 10, "K": 10, "wild": 20}


class Points(Mapping[str, int]):
    """Points by rank, plus `wild`. Ranks that are left out keep the family's value."""

    def __init__(self, changes: object = None) -> None:
        known = changes._points if isinstance(changes, Points) else None
        self._points: dict[str, int] = known or _FAMILY | _read({} if changes is None else changes)

    def replace(self, /, **changes: object) -> "Points":
        return Points(self._points | _read(changes))

    def costs(self, wild_rank: str) -> tuple[tuple[str, int], ...]:
        """The entries that count: a card of the wild rank costs what `wild` says."""
        return tuple(entry for entry in self._points.items() if entry[0] != wild_rank)

    def __getitem__(self, name: str) -> int:
        return self._points[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._points)

    def __len__(self) -> int:
        return len(self._points)

    def __hash__(self) -> int:
        return hash(tuple(self._points.values()))

    def __repr__(self) -> str:
        return repr(self._points)


def _read(table: object) -> dict[str, int]:
    points = {}
    for key, value in parse_table(table):
        if name_key(key) in ("joker", "jokers", "jk"):
            raise InputError(f"{shown(key)} is not a rank: set joker_points, or points.wild")
        name = "wild" if name_key(key) in ("wild", "wilds") else RANKS[parse_rank(key)]
        if name in points:
            raise InputError(f"{name} is given twice, the second time as {shown(key)}")
        points[name] = parse_count(value, name, least=0, most=MAX_POINTS)
    return points


# The options that list a number for each contract, in place of one for all.
BY_CONTRACT = {"hand_sizes": "hand_size", "buy_limits": "max_buys"}
BY_PLAYER = ("head_start", "dealt_wilds")

# A hand is full before so many buys are made.
UNLIMITED_BUYS = MAX_HAND

_WILD_LIMITS = ("any", "half", "minority", "all_but_one")
_NO_LIMIT = ("unlimited", "nolimit", "any", "ubegrenset", "ingengrense", "fritt")
_MOST_RESHUFFLES = 100


def _wild_rank(value: object) -> str:
    return "none" if is_none(value) else RANKS[parse_rank(value)]


def _max_wilds(value: object) -> str | int:
    most = MELD_SIZES["run"][-1]
    if name_key(value) in _NO_LIMIT:
        return "any"
    for word in _WILD_LIMITS:
        if name_key(value) == name_key(word):
            return word
    try:
        return parse_count(value, "max_wilds", most=most)
    except InputError:
        raise InputError(
            f"must be {', '.join(_WILD_LIMITS)} or 1 to {most}, not {shown(value)}"
        ) from None


def _buys(value: object, name: str = "max_buys") -> int:
    if name_key(value) in _NO_LIMIT:
        return UNLIMITED_BUYS
    return parse_count(value, name, least=0, most=UNLIMITED_BUYS)


def _buy_limits(value: object) -> tuple[int, ...]:
    return tuple(_buys(limit, "a limit") for limit in _listed(value))


def _max_reshuffles(value: object) -> int | None:
    if is_none(value) or name_key(value) in _NO_LIMIT:
        return None
    return parse_count(value, "max_reshuffles", least=0, most=_MOST_RESHUFFLES)


def _numbers(name: str, least: int, most: int, value: object) -> tuple[int, ...]:
    return tuple(parse_count(item, name, least, most) for item in _listed(value))


def _listed(value: object) -> list[object]:
    return [] if is_none(value) else parse_list(value, numbers=True)


def _as_texts(ladder: tuple[Contract, ...]) -> list[str]:
    return [str(contract) for contract in ladder]


Ladder = Annotated[tuple[Contract, ...], PlainValidator(parse_ladder), PlainSerializer(_as_texts)]
PointTable = Annotated[Points, PlainValidator(Points), PlainSerializer(lambda points: dict(points))]
WildRank = Annotated[str, PlainValidator(_wild_rank)]
MaxWilds = Annotated[str | int, PlainValidator(_max_wilds)]
MaxBuys = Annotated[int, PlainValidator(lambda value: _buys(value))]
MaxReshuffles = Annotated[int | None, PlainValidator(_max_reshuffles)]
BuyLimits = Annotated[tuple[int, ...], BeforeValidator(_buy_limits)]
HandSizes = Annotated[
    tuple[int, ...], BeforeValidator(partial(_numbers, "a hand size", 1, MAX_HAND - 1))
]
HeadStart = Annotated[
    tuple[int, ...], BeforeValidator(partial(_numbers, "a contract number", 1, MAX_CONTRACTS))
]
DealtWilds = Annotated[
    tuple[int, ...], BeforeValidator(partial(_numbers, "a number of wilds", 0, MAX_HAND - 1))
]


PACE = ("turn_seconds", "deal_seconds")  # the options that decide no game
