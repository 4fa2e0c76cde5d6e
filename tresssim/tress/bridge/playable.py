"""Refusing rules under which a game could never be played to its end."""

from collections.abc import Sequence
from functools import lru_cache

from tresssim.inputs.errors import UnplayableError
from tresssim.tress.bridge.hands import solve_holding
from tresssim.tress.model.cards import RANKS
from tresssim.tress.model.rules import Rules, buy_limit, cards_dealt, full_deck, is_closed_set


def check_playable(rules: Rules) -> None:
    first = min(rules.head_start, default=1)
    numbers = range(first, len(rules.ladder) + 1)
    largest_deal = max(numbers, key=lambda number: cards_dealt(rules, number))
    check_deal(rules, [largest_deal] * rules.players)
    for number in numbers:
        check_contract(rules, number)
        _check_spent_buys(rules, number)
    if first == len(rules.ladder) and rules.last_round == "whole_hand":
        _check_room(rules)


def check_deal(rules: Rules, contracts: Sequence[int]) -> None:
    """Refuse a deck that is too small to deal to players on the contracts with these numbers."""
    hands = [cards_dealt(rules, number) for number in contracts]
    cards, needed = len(full_deck(rules)), sum(hands) + 2
    if cards < needed:
        deal = f"{len(hands)} × {hands[0]}" if len(set(hands)) == 1 else sum(hands)
        raise UnplayableError(
            f"too few cards: {deal} to deal, one to turn up and one to draw "
            f"make {needed}, but decks={rules.decks} and jokers={rules.jokers} give {cards}",
            "deal",
            needed=("cards", needed),
            cards=("whole", cards),
        )


@lru_cache(maxsize=1024)
def check_contract(rules: Rules, number: int) -> None:
    contract, deck = rules.contract(number), full_deck(rules)
    never = f"contract {number} ({contract.name}) can never be held"
    if contract.size > (largest := _largest_hand(rules, number)):
        buys = buy_limit(rules, number)
        limit = f"{buys} in buy_limits" if rules.buy_limits else f"max_buys={buys}"
        raise UnplayableError(
            f"{never}: it needs {contract.size} cards, and with {_dealt(rules, number)}, "
            f"{limit}, buy_penalty={rules.buy_penalty} and "
            f"max_hand={rules.max_hand} a hand has at most {largest}",
            "small_hand",
            contract=("whole", number),
            needed=("cards", contract.size),
            largest=("whole", largest),
        )
    if contract.size > len(deck) or not solve_holding(deck, contract, rules):
        apart = f", run_gap={rules.run_gap}" if rules.run_gap else ""
        apart += "" if rules.run_overlap else ", run_overlap=false"
        beside = "" if rules.adjacent_wilds else ", adjacent_wilds=false"
        raise UnplayableError(
            f"{never}: the cards do not exist with decks={rules.decks}, jokers={rules.jokers}, "
            f"wild_rank={rules.wild_rank}{apart}{beside} and max_wilds={rules.max_wilds}",
            "no_such_cards",
            contract=("whole", number),
        )


def _dealt(rules: Rules, number: int) -> str:
    cards = cards_dealt(rules, number)
    return f"{cards} in hand_sizes" if rules.hand_sizes else f"hand_size={cards}"


def _largest_hand(rules: Rules, number: int) -> int:
    """Count the cards in a hand after the draw and every buy that is allowed."""
    drawn, step = cards_dealt(rules, number) + 1, 1 + rules.buy_penalty
    return drawn + step * min(buy_limit(rules, number), (rules.max_hand - drawn) // step)


def _check_spent_buys(rules: Rules, number: int) -> None:
    contract = rules.contract(number)
    is_tried_again = rules.advance == "made" or number == len(rules.ladder)
    if rules.buys_carry_over and is_tried_again and contract.size > cards_dealt(rules, number) + 1:
        raise UnplayableError(
            f"a player could be stuck for good on contract {number} ({contract.name}): it needs "
            f"{contract.size} cards, which with {_dealt(rules, number)} takes a buy, "
            "and buys_carry_over=true gives no new buys for a second try",
            "spent_buys",
            contract=("whole", number),
        )


def _check_room(rules: Rules) -> None:
    """Refuse a whole-hand contract that has no room for the hand.

    With everyone on a whole-hand contract from the start, there is no other meld to build on.
    """
    contract = rules.ladder[-1]
    room = len(contract.runs) * (len(RANKS) + (rules.ace == "both")) + sum(contract.sets)
    has_open_set = not all(is_closed_set(size, rules) for size in contract.sets)
    needed = cards_dealt(rules, len(rules.ladder)) + 1 - rules.last_discard
    if not has_open_set and not rules.new_melds and room < needed:
        cause = " with build_on_pairs=false" if contract.sets else ""
        raise UnplayableError(
            f"nobody can go out on {contract.name}: it holds at most {room} cards{cause}, "
            f"and last_round=whole_hand asks for {needed}",
            "no_room",
            contract=("whole", len(rules.ladder)),
            room=("cards", room),
            needed=("whole", needed),
        )
