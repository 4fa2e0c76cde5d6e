"""Who sits at the table: the rules, and a strategy and a speed for each seat."""

from collections.abc import Iterable
from dataclasses import dataclass
from os import PathLike
from typing import Any, TypeVar

from tresssim.blitz.model.rules import Rules, RulesLike
from tresssim.inputs.counts import parse_number
from tresssim.inputs.docstrings import sharing
from tresssim.inputs.errors import InputError, shown
from tresssim.inputs.text import name_key, parse_list
from tresssim.inputs.values import parse_choice

BOTS = {
    "centre": "plays to the centre only, and never builds on a post pile",
    "blitz_first": "frees its Blitz pile first, and builds on the post piles whenever it can",
    "careful": "does the same, but avoids burying cards and opening piles for others",
}
DEFAULT_BOT = "blitz_first"
SLOWEST, FASTEST = 0.1, 10

Bots = str | Iterable[str] | None
Speeds = str | float | Iterable[float | str] | None
Item = TypeVar("Item")

documented = sharing("""
rules : Rules or path, optional
    The rules of Dutch Blitz, or a rules file.
bots : str or list of str, optional
    "centre", "blitz_first" (the default) or "careful": one for the table, or one for each seat.
speeds : float or list of float, optional
    One speed for the table, or one for each seat. At 2 a player does everything in half the time.
""")


@dataclass(frozen=True)
class Lineup:
    rules: Rules
    bots: tuple[str, ...]
    speeds: tuple[float, ...]

    def to_dict(self) -> dict[str, Any]:
        return {"rules": self.rules.to_dict(), "bots": [*self.bots], "speeds": [*self.speeds]}


def line_up(rules: RulesLike = None, bots: Bots = None, speeds: Speeds = None) -> Lineup:
    """One bot or speed serves every seat. Without rules, the lists say how many play.

    >>> line_up(bots="careful", speeds="1, 1, 1.2").bots
    ('careful', 'careful', 'careful')
    """
    names = [_bot(bot) for bot in _listed(DEFAULT_BOT if bots is None else bots, "bots")]
    rates = [_speed(speed) for speed in _listed(1.0 if speeds is None else speeds, "speeds")]
    if rules is None:
        rules = Rules(players=max(2, len(names), len(rates)))
    elif isinstance(rules, str | PathLike):
        rules = Rules.load(rules)
    elif not isinstance(rules, Rules):
        raise InputError(f"rules must be a tresssim.blitz.Rules or a path, not {shown(rules)}")
    return Lineup(rules, _seated(names, "bots", rules), _seated(rates, "speeds", rules))


def _listed(value: object, what: str) -> list[object]:
    try:
        return parse_list(value, numbers=what == "speeds")
    except InputError as error:
        raise InputError(f"{what} {error}") from None


def _speed(value: object) -> float:
    speed = parse_number(value, "a speed")
    if not SLOWEST <= speed <= FASTEST:
        raise InputError(
            f"a speed must be from {SLOWEST} to {FASTEST}, such as 1.2, not {shown(value)}"
        )
    return speed


def _bot(value: object) -> str:
    return "centre" if name_key(value) == "center" else str(parse_choice(value, "a bot", [*BOTS]))


def _seated(items: list[Item], what: str, rules: Rules) -> tuple[Item, ...]:
    if len(items) not in (1, rules.players):
        raise InputError(
            f"{what} lists {len(items)} players, but players is {rules.players}: "
            "give one for all, or one for each"
        )
    return tuple(items * (rules.players // len(items)))
