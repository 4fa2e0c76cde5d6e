"""Who sits at the table: the rules, and a strategy and a speed for each seat."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, TypeVar

from tresssim.blitz.rules import Rules, listed
from tresssim.inputs.errors import InputError, unknown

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


@dataclass(frozen=True)
class Lineup:
    rules: Rules
    bots: tuple[str, ...]
    speeds: tuple[float, ...]

    def to_dict(self) -> dict[str, Any]:
        return {"rules": self.rules.to_dict(), "bots": [*self.bots], "speeds": [*self.speeds]}


def line_up(rules: Rules | None = None, bots: Bots = None, speeds: Speeds = None) -> Lineup:
    """One bot or speed serves every seat. Without rules, the lists say how many play.

    >>> line_up(bots="careful", speeds="1, 1, 1.2").bots
    ('careful', 'careful', 'careful')
    """
    names = [_bot(bot) for bot in listed(DEFAULT_BOT if bots is None else bots)]
    rates = [parse_speed(speed) for speed in listed(1.0 if speeds is None else speeds)]
    if rules is None:
        rules = Rules(players=max(2, len(names), len(rates)))
    elif not isinstance(rules, Rules):
        raise InputError(
            "rules must be a tresssim.blitz.Rules, such as Rules(post_piles=3) or Rules.load(path)"
        )
    return Lineup(rules, _seated(names, "bots", rules), _seated(rates, "speeds", rules))


def parse_speed(value: object) -> float:
    try:
        speed = float(str(value))
        if SLOWEST <= speed <= FASTEST:
            return speed
    except ValueError:
        pass
    raise InputError(f"a speed must be from {SLOWEST} to {FASTEST}, such as 1.2, not {value!r}")


def _bot(value: object) -> str:
    name = str(value).strip().lower().replace("-", "_").replace("center", "centre")
    if name not in BOTS:
        raise unknown("bot", str(value), BOTS)
    return name


def _seated(items: list[Item], what: str, rules: Rules) -> tuple[Item, ...]:
    if len(items) not in (1, rules.players):
        raise InputError(
            f"{what} lists {len(items)} players, but players is {rules.players}: "
            "give one for all, or one for each"
        )
    return tuple(items * (rules.players // len(items)))
