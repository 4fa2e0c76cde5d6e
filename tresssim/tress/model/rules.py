"""The rules of Tress og Flush."""

import warnings
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache
from os import PathLike
from typing import TYPE_CHECKING, Any, Literal, Self

from pydantic import model_validator

from tresssim.inputs.docstrings import documented
from tresssim.inputs.errors import InputError, UnplayableError, shown
from tresssim.inputs.options import GameRules, option
from tresssim.tress.model import option_types as kinds
from tresssim.tress.model.cards import (
    JOKER,
    ONE_DECK,
    RANKS,
    SUIT_LETTERS,
    Card,
    card_name,
    rank_of,
)
from tresssim.tress.model.contract_text import pick_contract
from tresssim.tress.model.contracts import FAMILY_LADDER, PAR, Contract, MeldShape
from tresssim.tress.model.limits import MAX_DECKS, MAX_HAND, MAX_JOKERS, MAX_PLAYERS
from tresssim.tress.model.option_types import BY_CONTRACT, BY_PLAYER, MAX_POINTS, Points
from tresssim.tress.model.ready_rules import find_rules

ContractLike = Contract | str | int


@documented
class Rules(GameRules):
    """One frozen, checked set of rules for Tress og Flush. The defaults are the family's.

    Parameters
    ----------
    **options : object
        The options that differ from the defaults. `tresssim rules` lists them all.

    Examples
    --------
    >>> ts.Rules(max_buys=2).max_buys
    2
    """

    __slots__ = ("_hash",)  # a slot is neither copied nor pickled, and hashes differ by process
    if TYPE_CHECKING:
        _hash: int

    ladder: kinds.Ladder = option(FAMILY_LADDER, "stated", "the contracts, in order")
    players: int = option(3, "assumed", "players at the table", ge=2, le=MAX_PLAYERS)
    decks: int = option(3, "stated", "decks of 52 cards", ge=1, le=MAX_DECKS)
    hand_size: int = option(15, "stated", "cards dealt to each player", ge=1, lt=MAX_HAND)
    hand_sizes: kinds.HandSizes = option((), "stated", "a hand_size for each contract")
    wild_rank: kinds.WildRank = option("2", "stated", "the rank that stands for any card, or none")
    jokers: int = option(0, "assumed", "further wilds", ge=0, le=MAX_JOKERS)
    ace: Literal["both", "low", "high", "wrap"] = option(
        "both", "stated", "where the ace stands in a run"
    )
    max_wilds: kinds.MaxWilds = option("any", "assumed", "wilds in a meld as it is laid down")
    adjacent_wilds: bool = option(True, "assumed", "two wilds may stand side by side in a run")
    distinct_sets: bool = option(False, "assumed", "a contract's sets need different ranks")
    distinct_run_suits: bool = option(False, "assumed", "a contract's runs need different suits")
    run_gap: int = option(
        0, "assumed", "places between two runs of a suit that do not overlap", ge=0, le=7
    )
    run_overlap: bool = option(True, "assumed", "two runs of a suit in a contract may overlap")
    max_buys: kinds.MaxBuys = option(3, "stated", "buys for each player in a round")
    buy_limits: kinds.BuyLimits = option((), "stated", "a max_buys for each contract")
    buys_carry_over: bool = option(
        False, "assumed", "buys stay spent when a contract is tried again"
    )
    buy_when_down: bool = option(False, "assumed", "a player who is down may buy")
    buy_penalty: int = option(2, "stated", "cards that come with a buy", ge=0, le=MAX_HAND)
    max_hand: int = option(25, "stated", "no buy may lead to a larger hand", ge=2, le=MAX_HAND)
    buy_priority: Literal["first_to_ask", "turn_order"] = option(
        "first_to_ask", "stated", "who gets a card that several want"
    )
    free_discard: bool = option(False, "assumed", "the discard may be taken in place of a draw")
    free_discard_when_down: bool = option(
        True, "assumed", "free_discard also holds for a player who is down"
    )
    lay_down: Literal["forced", "free"] = option(
        "forced", "stated", "whether a player who can lay down must"
    )
    build_same_turn: bool = option(True, "assumed", "building on the turn of laying down")
    build_on_pairs: bool = option(True, "assumed", "a par on the table takes further cards")
    new_melds: bool = option(False, "assumed", "a player who is down may lay further melds")
    swap_wilds: bool = option(False, "assumed", "the real card may be traded for a wild in a run")
    last_round: Literal["whole_hand", "contract_only"] = option(
        "whole_hand", "stated", "whether the last contract must empty the hand at once"
    )
    last_discard: bool = option(True, "assumed", "a whole-hand last contract may end in a discard")
    max_reshuffles: kinds.MaxReshuffles = option(
        None, "assumed", "refills of the stock in a round; none is no limit"
    )
    advance: Literal["made", "everyone"] = option("made", "stated", "who moves on after a round")
    winner: Literal["first_done", "fewest_points"] = option(
        "first_done", "stated", "what decides the places"
    )
    starter: Literal["rotate", "last_out", "fixed"] = option(
        "rotate", "assumed", "who starts each round"
    )
    points: kinds.PointTable = option(Points(), "stated", "the cost of cards left in hand")
    joker_points: int | None = option(
        None, "assumed", "the cost of a joker; none is as a wild", ge=0, le=MAX_POINTS
    )
    out_at_once_bonus: int = option(
        0, "assumed", "points off for laying down and going out in one turn", ge=0, le=MAX_POINTS
    )
    head_start: kinds.HeadStart = option((), "assumed", "the contract that each player begins on")
    dealt_wilds: kinds.DealtWilds = option(
        (), "assumed", "wilds that each player is sure to be dealt"
    )
    turn_seconds: float = option(20.0, "assumed", "seconds that a turn takes", ge=1, le=600)
    deal_seconds: float = option(
        120.0, "assumed", "seconds to shuffle, deal and score a round", ge=0, le=900
    )

    def __init__(self, /, **options: Any) -> None:
        super().__init__(**options)
        if not isinstance(options.get("points"), Points):
            _warn_of_wild_rank_points(self, Points())

    @model_validator(mode="after")
    def _check_combinations(self) -> Self:
        _check_combinations(self, wild_count(self))
        return self

    @classmethod
    @documented
    def load(cls, path: str | PathLike[str]) -> Self:
        """Read a rules file, or ready rules. Options that are left out keep their defaults.

        Parameters
        ----------
        path : str or path
            A TOML file, or the name of ready rules.

        Returns
        -------
        Rules
            The checked rules.

        Examples
        --------
        >>> ts.Rules.load("contract-rummy").decks
        2
        """
        return super().load(find_rules(path))

    @documented
    def contract(self, contract: ContractLike) -> Contract:
        """Look up a contract.

        Parameters
        ----------
        contract : int or str
            Its number on the ladder, or its text.

        Returns
        -------
        Contract
            The contract, which prints as its text and has a `name`.

        Examples
        --------
        >>> ts.Rules().contract(3).name
        '2 tress, flush'
        """
        return pick_contract(contract, self.ladder)

    def __eq__(self, other: object) -> bool:
        return self is other or (isinstance(other, Rules) and self._meaning() == other._meaning())

    def __hash__(self) -> int:
        if not hasattr(self, "_hash"):
            object.__setattr__(self, "_hash", hash(self._meaning()))
        return self._hash

    def _meaning(self) -> tuple[object, ...]:
        """Give what two sets of rules are compared by.

        Rules that differ only in the points of their wild rank are the same game.
        """
        return (*(self.__dict__ | {"points": self.points.costs(self.wild_rank)}).values(),)

    def _with(self, changes: dict[str, Any]) -> Self:
        """Copy the rules with these changes.

        One number for all contracts takes the place of a list; a list follows its contracts.
        """
        lists: dict[str, object] = {
            listed: () for listed, one in BY_CONTRACT.items() if one in changes
        }
        if "ladder" in changes and (self.hand_sizes or self.buy_limits):
            ladder = Rules(ladder=changes["ladder"]).ladder
            changes = changes | {"ladder": ladder}
            if ladder != self.ladder:
                lists = numbers_by_contract(self, ladder) | lists
        rules = super()._with(lists | changes)
        if isinstance(changes.get("points"), Points):
            _warn_of_wild_rank_points(rules, self.points)
        return rules

    def _written(self) -> dict[str, Any]:
        return super()._written() | {
            "ladder": [contract.name for contract in self.ladder],
            "points": dict(self.points.costs(self.wild_rank)),
        }

    def _contrast(self, name: str, value: Any, default: Any) -> tuple[str, str]:
        if name == "ladder":
            return "; ".join(contract.name for contract in value), f"the family's {len(default)}"
        if name == "max_buys" and value == kinds.UNLIMITED_BUYS:
            value = "unlimited"
        return super()._contrast(name, value, default)


RulesLike = Rules | str | PathLike[str] | None


def as_rules(rules: object) -> Rules:
    """What a caller gave as `rules`: the family's if nothing, and a name or path is loaded."""
    if isinstance(rules, str | PathLike):
        return Rules.load(rules)
    if not isinstance(rules, Rules | None):
        raise InputError(f"rules must be Rules, a ready name or a path, not {shown(rules)}")
    return _family() if rules is None else rules


@cache
def _family() -> Rules:
    return Rules()


def full_deck(rules: Rules) -> tuple[Card, ...]:
    return ONE_DECK * rules.decks + (JOKER,) * rules.jokers


def check_copies(cards: Iterable[Card], rules: Rules) -> None:
    for card, copies in Counter(cards).items():
        option, most = ("jokers", rules.jokers) if card == JOKER else ("decks", rules.decks)
        if copies > most:
            given = "1 copy" if copies == 1 else f"{copies} copies"
            raise InputError(f"{given} of {card_name(card)} cannot be in play with {option}={most}")


def is_wild(card: Card, rules: Rules) -> bool:
    return card == JOKER or RANKS[rank_of(card)] == rules.wild_rank


def wild_count(rules: Rules) -> int:
    return rules.jokers + (0 if rules.wild_rank == "none" else 4 * rules.decks)


def card_points(card: Card, rules: Rules) -> int:
    if card == JOKER and rules.joker_points is not None:
        return rules.joker_points
    return rules.points["wild" if is_wild(card, rules) else RANKS[rank_of(card)]]


def cards_dealt(rules: Rules, contract: int | Contract) -> int:
    """Count the cards dealt to a player on this contract, or on the one with this number."""
    number = number_on_ladder(rules, contract)
    return rules.hand_sizes[number - 1] if rules.hand_sizes and number else rules.hand_size


def buy_limit(rules: Rules, contract: int | Contract) -> int:
    """Give the most buys of a player on this contract, or on the one with this number."""
    number = number_on_ladder(rules, contract)
    return rules.buy_limits[number - 1] if rules.buy_limits and number else rules.max_buys


def is_whole_hand(rules: Rules, number: int | None) -> bool:
    """Whether the contract with this number must empty the hand in one turn."""
    return rules.last_round == "whole_hand" and number == len(rules.ladder)


def numbers_by_contract(rules: Rules, contracts: Sequence[int | Contract]) -> dict[str, object]:
    """The options that list a number for each contract, for a ladder of these."""
    return {
        "hand_sizes": [cards_dealt(rules, each) for each in contracts if rules.hand_sizes],
        "buy_limits": [buy_limit(rules, each) for each in contracts if rules.buy_limits],
    }


def number_on_ladder(rules: Rules, contract: int | Contract) -> int | None:
    """Find a contract's number on the ladder, from 1. One that comes twice has its first."""
    if not isinstance(contract, Contract):
        return contract
    return rules.ladder.index(contract) + 1 if contract in rules.ladder else None


def wild_limit(meld: MeldShape, rules: Rules) -> int:
    """The most wilds that this meld may hold as it is laid down."""
    if isinstance(rules.max_wilds, int):
        return min(rules.max_wilds, meld.size)
    return {
        "any": meld.size,
        "all_but_one": meld.size - 1,
        "half": meld.size // 2,
        "minority": (meld.size - 1) // 2,
    }[rules.max_wilds]


def run_bounds(rules: Rules) -> tuple[int, int]:
    """A run's lowest place and one past its highest, where 0 is the low ace and 13 the high."""
    return int(rules.ace == "high"), len(RANKS) + (rules.ace != "low")


def is_closed_set(size: int, rules: Rules) -> bool:
    """Whether a set of so many cards takes no further card."""
    return size == PAR.size and not rules.build_on_pairs


def barred_steps(contract: Contract, rules: Rules) -> range:
    """How near two of the contract's runs may not be in one suit: 0 is overlapping, 1 touching."""
    if len(contract.runs) < 2 or rules.distinct_run_suits:
        return range(0)
    return range(int(rules.run_overlap), rules.run_gap + 1)


def runs_fit(sizes: Sequence[int], rules: Rules) -> bool:
    """Whether the four suits have room for runs of these sizes in one contract."""
    if len(sizes) <= len(SUIT_LETTERS) or rules.distinct_run_suits:
        return len(sizes) <= len(SUIT_LETTERS)
    if rules.run_overlap:
        return True
    bottom, top = run_bounds(rules)
    # Each run brings its gap, which the last in a suit needs only round the circle.
    room = len(RANKS) if rules.ace == "wrap" else top - bottom + rules.run_gap
    ways = {(0,) * len(SUIT_LETTERS)}
    for places in (size + rules.run_gap for size in sizes):
        ways = {
            tuple(sorted((*way[:suit], used + places, *way[suit + 1 :])))
            for way in ways
            for suit, used in enumerate(way)
            if used == 0 or used + places <= room
        }
    return bool(ways)


def check_runs_fit(contract: Contract, rules: Rules) -> None:
    if runs_fit(contract.runs, rules):
        return
    cause = (
        "distinct_run_suits allows four at most"
        if rules.distinct_run_suits
        else f"four suits have no room for them with run_overlap=false, "
        f"run_gap={rules.run_gap} and ace={rules.ace}"
    )
    raise UnplayableError(
        f"{contract} has {len(contract.runs)} runs, but {cause}",
        "runs",
        runs=("whole", len(contract.runs)),
    )


def _check_combinations(rules: Rules, wilds: int) -> None:
    _check_lengths(rules)
    _check_hand_sizes(rules)
    _check_handicaps(rules, wilds)


def _warn_of_wild_rank_points(rules: Rules, before: Points) -> None:
    """Warn of points for the wild rank. It is no error, since older files and runs hold them."""
    rank = rules.wild_rank
    if rules.points.get(rank) != before.get(rank):
        warnings.warn(
            f"points.{rank} changes nothing while wild_rank is {rank}: "
            "set points.wild for what a wild costs",
            stacklevel=1,
        )


def _check_lengths(rules: Rules) -> None:
    for name in BY_CONTRACT:
        if (listed := len(getattr(rules, name))) not in (0, len(rules.ladder)):
            raise UnplayableError(
                f"{name} lists {listed} contracts, but the ladder has {len(rules.ladder)}: "
                f"give a number for each, or {name}=none",
                "by_contract",
                option=("text", name),
                listed=("contracts", listed),
                ladder=("whole", len(rules.ladder)),
            )
    for name in BY_PLAYER:
        if (listed := len(getattr(rules, name))) not in (0, rules.players):
            raise UnplayableError(
                f"{name} lists {listed} players, but players is {rules.players}",
                "by_player",
                option=("text", name),
                listed=("players", listed),
                players=("whole", rules.players),
            )


def _check_hand_sizes(rules: Rules) -> None:
    largest = {"hand_size": rules.hand_size, "hand_sizes": max(rules.hand_sizes, default=0)}
    for name, cards in largest.items():
        if cards >= rules.max_hand:
            raise UnplayableError(
                f"{name} ({cards}) must be below max_hand ({rules.max_hand}), "
                "to leave room for a draw",
                "full_hand",
                dealt=("cards", cards),
                most=("whole", rules.max_hand),
            )


def _check_handicaps(rules: Rules, wilds: int) -> None:
    if max(rules.head_start, default=1) > len(rules.ladder):
        raise UnplayableError(
            f"head_start names contract {max(rules.head_start)}, "
            f"but the ladder has {len(rules.ladder)}",
            "head_start",
            start=("whole", max(rules.head_start)),
            ladder=("contracts", len(rules.ladder)),
        )
    smallest = min(rules.hand_sizes, default=rules.hand_size)
    if max(rules.dealt_wilds, default=0) > smallest:
        raise UnplayableError(
            f"dealt_wilds gives a player {max(rules.dealt_wilds)} wilds, "
            f"but a hand is dealt only {smallest} cards",
            "wilds_in_hand",
            given=("wilds_given", max(rules.dealt_wilds)),
            dealt=("cards", smallest),
        )
    if sum(rules.dealt_wilds) > wilds:
        raise UnplayableError(
            f"dealt_wilds gives out {sum(rules.dealt_wilds)} wilds, but decks={rules.decks}, "
            f"wild_rank={rules.wild_rank} and jokers={rules.jokers} give {wilds}",
            "wilds_in_deck",
            given=("wilds_given", sum(rules.dealt_wilds)),
            wilds=("whole", wilds),
        )
