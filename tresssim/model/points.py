"""What the cards left in a hand cost."""

from collections.abc import Iterator, Mapping

from tresssim.inputs.counts import parse_count
from tresssim.inputs.errors import InputError
from tresssim.model.card_text import parse_rank
from tresssim.model.cards import RANKS

MAX_POINTS = 1000
_FAMILY = dict.fromkeys(RANKS, 5) | {"A": 15, "10": 10, "J": 10, "Q": 10, "K": 10, "wild": 20}


class Points(Mapping[str, int]):
    """Points by rank, plus `wild`. Ranks that are left out keep the family's value."""

    def __init__(self, changes: object = None) -> None:
        if not isinstance(changes, Mapping | None):
            raise InputError(f"must be a table such as {{A = 15, wild = 20}}, not {changes!r}")
        self._points = dict(_FAMILY)
        for key, value in (changes or {}).items():
            name = "wild" if str(key).lower() == "wild" else RANKS[parse_rank(key)]
            self._points[name] = parse_count(value, name, least=0, most=MAX_POINTS)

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
