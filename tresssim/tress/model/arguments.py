"""Checking the arguments that most questions share."""

import warnings
from collections.abc import Iterable
from typing import Any

from tresssim.inputs.counts import Count, parse_count
from tresssim.inputs.docstrings import sharing
from tresssim.inputs.errors import InputError
from tresssim.tress.model.bots import Bot, BotsLike, parse_bots
from tresssim.tress.model.contracts import Contract
from tresssim.tress.model.limits import MAX_CONTRACTS, MAX_HAND
from tresssim.tress.model.option_types import BY_PLAYER
from tresssim.tress.model.rules import ContractLike, Rules, cards_dealt, full_deck

ContractsLike = ContractLike | Iterable[ContractLike] | None
IN_ODDS = "to the odds, which are those of an ordinary deal"
Chosen = list[tuple[int | None, Contract]]

documented = sharing("""
rules : Rules, str or path, optional
    The rules, the name of ready rules, or a rules file. The default is the family's rules.
bots : str, bot or list, optional
    One bot for the table or one for each seat, by name or of your own. The default is "adept".
run : Run, optional
    Games that are already played. They bring their own rules, bots and seed.
expert_games : int or str
    Try the findings with the slow bot `expert` too, for about as long as so many games take it.
child : str or bot
    The bot that stands in for a child.
adults : str, bot or list, optional
    The bots that stand in for the adults. The default is "adept".
contract : int or str
    A number on the ladder, or text such as "set3 + run4".
contracts : int, str or list, optional
    One contract or several, as numbers or text; by default the whole ladder.
cards : int, optional
    The size of the hand; by default what the rules deal.
hands : int or str
    How many hands to sample.
method : {"auto", "exact", "quick", "sampled"}
    "auto" counts what is within the limit and samples the rest. "exact" counts or raises
    `InputError`. "quick" counts only what is cached or takes a second or two.
hand : str or list of str
    The cards held, such as "5h 6h Ks".
table : list of str, optional
    The melds that are already down. They count as seen, and can be built on.
offer : str, optional
    The discard that may be bought. Without one, the hand is as after its draw.
down : bool
    Whether the player has laid down.
buys_left : int, optional
    The buys that the player has left; by default what the hand's size implies.
points : int
    The player's points so far.
on_turn : bool, optional
    Whether it is the player's turn; by default what the hand's size implies.
rivals : list of dict, optional
    For each rival, any of `contract`, `cards`, `down`, `holds`, `buys_left` and `points`.
seen : str or list of str
    The earlier discards.
turn : int, optional
    How far the round has come, in turns.
""")


def choose_contracts(rules: Rules, contracts: ContractsLike = None) -> Chosen:
    """Pair each contract, by default the whole ladder, with its number there if it has one."""
    if contracts is None:
        return list(enumerate(rules.ladder, 1))
    if isinstance(contracts, str) or not isinstance(contracts, Iterable):
        contracts = [contracts]
    wanted = list(contracts)
    if not 1 <= len(wanted) <= MAX_CONTRACTS:
        raise InputError(f"give 1 to {MAX_CONTRACTS} contracts, not {len(wanted)}")
    return [_numbered(rules, each) for each in wanted]


def parse_hand_size(rules: Rules, cards: Count | None) -> int:
    """The cards to deal: by default, the rules' `hand_size`."""
    most = min(MAX_HAND, len(full_deck(rules)))
    return parse_count(rules.hand_size if cards is None else cards, "cards", most=most)


def hand_sizes(rules: Rules, chosen: Chosen, cards: Count | None = None) -> list[int]:
    """The cards to deal for each contract: by default, as the rules deal them."""
    dealt = (cards_dealt(rules, number or contract) for number, contract in chosen)
    return [parse_hand_size(rules, size if cards is None else cards) for size in dealt]


def either(**words: Any) -> Any:
    """The value of an argument that goes by two names, or None if it was not given."""
    given = [value for value in words.values() if value is not None]
    if len(given) > 1:
        raise InputError(f"{' and '.join(words)} are the same argument: give only one")
    return given[0] if given else None


def one_bot(bots: BotsLike, question: str) -> Bot:
    """The bot for a question that is about one kind of player."""
    first, *others = dict.fromkeys(parse_bots(bots))
    if others:
        raise InputError(f"{question} takes one bot, not {len(others) + 1} different ones")
    return first


def warn_of_handicaps(rules: Rules, where: str, options: Iterable[str] = BY_PLAYER) -> None:
    """Say that a handicap does not apply. One rules file serves every question, so it may stay."""
    for option in options:
        if getattr(rules, option):
            warnings.warn(f"{option} does not apply {where}", stacklevel=3)


def _numbered(rules: Rules, wanted: ContractLike) -> tuple[int | None, Contract]:
    contract, text = rules.contract(wanted), str(wanted).strip()
    if text.isdecimal():  # a ladder may hold one contract twice
        return parse_count(text, "a contract number"), contract
    return (rules.ladder.index(contract) + 1 if contract in rules.ladder else None), contract
