"""Telling which game a set of rules is, so that a report can call it by its name."""

from functools import cache
from typing import NamedTuple

from tresssim.tress.model.option_types import BY_CONTRACT, BY_PLAYER, PACE
from tresssim.tress.model.ready_rules import ready_file
from tresssim.tress.model.rules import Rules

_TITLES = {
    "carioca": "Carioca",
    "continental": "Continental",
    "contract-rummy": "Contract Rummy",
    "kalooki": "Kalooki",
    "knakk": "Knakk",
    "may-i": "May I",
    "shanghai": "Shanghai",
}
_ABOUT_THE_TABLE = ("players", "decks", "jokers", *PACE, *BY_PLAYER)
_MOST_HOUSE_RULES = 3


class KnownGame(NamedTuple):
    name: str  # of its ready rules
    title: str
    rules: Rules


def known_game(rules: Rules) -> KnownGame:
    """The ready game that these rules are, give or take a few house rules, or else the family's.

    >>> known_game(Rules.load("shanghai").replace(players=5, buy_penalty=2)).title
    'Shanghai'
    """
    nearest = min(_games(), key=lambda game: _house_rules(game.rules, rules))
    if _house_rules(nearest.rules, rules) <= _MOST_HOUSE_RULES:
        return nearest
    return KnownGame("family", "Tress og Flush", Rules())


@cache
def _games() -> list[KnownGame]:
    return [KnownGame(name, title, Rules.load(ready_file(name))) for name, title in _TITLES.items()]


def _house_rules(game: Rules, rules: Rules) -> int:
    changed = {name for name, value in rules if value != getattr(game, name)}
    if "ladder" in changed:
        changed -= set(BY_CONTRACT)
    return len(changed - set(_ABOUT_THE_TABLE))
