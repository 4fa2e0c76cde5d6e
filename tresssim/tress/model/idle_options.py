"""Options that do nothing, because of another rule or because of who plays."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tresssim.tress.model.bots import DEFAULTS, Bot
from tresssim.tress.model.contracts import PAR
from tresssim.tress.model.option_types import BY_CONTRACT, Points
from tresssim.tress.model.rules import Rules, buy_limit, cards_dealt, wild_count, wild_limit

_ONLY_DRAW_WHEN_DOWN = ("plain", "casual")


class IdleOption(NamedTuple):
    option: str
    by: str
    reason: str  # the key of its wording
    facts: tuple[tuple[str, tuple[str, object]], ...] = ()  # that the wording takes


def possible_buys(rules: Rules) -> int:
    """The most that a player can make before laying down, on any contract."""
    return max(min(buy_limit(rules, n), _buys_with_room(rules, n)) for n in _numbers(rules))


def idle_options(rules: Rules, bots: Sequence[Bot]) -> Iterator[IdleOption]:
    for topic in (_lists, _hand_limit, _buying, _wilds, _melds, _scoring):
        yield from topic(rules)
    if not (rules.free_discard or rules.free_discard_when_down):
        yield IdleOption("free_discard_when_down", "free_discard", "no_free_discard")
    if rules.last_round == "contract_only":
        yield IdleOption("last_discard", "last_round", "whole_hand_only")
    if all(bot.name in _ONLY_DRAW_WHEN_DOWN for bot in bots):
        for option in ("buy_when_down", "free_discard_when_down"):
            if getattr(rules, option) != Rules.model_fields[option].default:
                yield IdleOption(option, "bots", "bots_only_draw")
    if not any(_may_hoard(bot) for bot in bots):
        yield IdleOption(
            "lay_down",
            "bots",
            "bots_never_wait",
        )


def _lists(rules: Rules) -> Iterator[IdleOption]:
    for listed, one in BY_CONTRACT.items():
        if getattr(rules, listed):
            yield IdleOption(one, listed, "by_contract")


def _hand_limit(rules: Rules) -> Iterator[IdleOption]:
    if rules.buy_when_down:  # laying down makes room again
        return
    option = "buy_limits" if rules.buy_limits else "max_buys"
    cramped = [n for n in _numbers(rules) if buy_limit(rules, n) > _buys_with_room(rules, n)]
    if cramped:
        room = _buys_with_room(rules, cramped[0])
        facts = {
            "hand": ("whole", rules.max_hand),
            "buys": ("buys", room),
            "number": ("whole", cramped[0]),
        }
        reason = "no_room_on" if rules.hand_sizes or rules.buy_limits else "no_room"
        yield IdleOption(option, "max_hand", reason, tuple(facts.items()))
    step = 1 + rules.buy_penalty
    largest = max(cards_dealt(rules, n) + 1 + step * buy_limit(rules, n) for n in _numbers(rules))
    if rules.max_hand > largest:
        yield IdleOption("max_hand", option, "hands_stay_small", (("cards", ("cards", largest)),))


def _buying(rules: Rules) -> Iterator[IdleOption]:
    has_buys = any(buy_limit(rules, n) for n in _numbers(rules))
    if not has_buys or not (possible_buys(rules) or rules.buy_when_down):
        by = "max_hand" if has_buys else "buy_limits" if rules.buy_limits else "max_buys"
        for option in ("buy_penalty", "buy_priority", "buys_carry_over", "buy_when_down"):
            yield IdleOption(option, by, "no_buys")
    elif rules.advance == "everyone":
        yield IdleOption("buys_carry_over", "advance", "few_retries")


def _wilds(rules: Rules) -> Iterator[IdleOption]:
    melds = [meld for contract in rules.ladder for meld in contract.melds]
    if not wild_count(rules):
        for option in ("max_wilds", "swap_wilds", "adjacent_wilds"):
            yield IdleOption(option, "wild_rank", "no_wilds")
    elif (
        rules.max_wilds != "any"
        and not rules.new_melds
        and all(wild_limit(meld, rules) == meld.size for meld in melds)
    ):
        yield IdleOption("max_wilds", "ladder", "small_melds")


def _melds(rules: Rules) -> Iterator[IdleOption]:
    if not (rules.new_melds or any(contract.runs for contract in rules.ladder)):
        for option in ("ace", "swap_wilds", "adjacent_wilds"):
            yield IdleOption(option, "ladder", "no_run")
    if all(len(contract.runs) < 2 for contract in rules.ladder):
        for option in ("distinct_run_suits", "run_gap", "run_overlap"):
            yield IdleOption(option, "ladder", "one_run")
    elif rules.distinct_run_suits:
        for option in ("run_gap", "run_overlap"):
            yield IdleOption(option, "distinct_run_suits", "own_suits")
    if all(PAR not in contract.melds for contract in rules.ladder):
        yield IdleOption("build_on_pairs", "ladder", "no_par")
    if all(len(contract.sets) < 2 for contract in rules.ladder):
        yield IdleOption("distinct_sets", "ladder", "one_set")


def _scoring(rules: Rules) -> Iterator[IdleOption]:
    rank, usual = rules.wild_rank, Points()
    if rules.points.get(rank) != usual.get(rank):
        yield IdleOption("points", "wild_rank", "wild_cost", (("rank", ("text", rank)),))
    if rules.joker_points is not None and not rules.jokers:
        yield IdleOption("joker_points", "jokers", "no_jokers")
    if rank == "none" and rules.points["wild"] != usual["wild"]:
        if not rules.jokers:
            yield IdleOption("points", "wild_rank", "no_wilds")
        elif rules.joker_points is not None:
            yield IdleOption("points", "joker_points", "no_wild_cost")
    if not rules.build_same_turn and rules.last_round == "contract_only":
        left = (cards_dealt(rules, n) + 1 - rules.contract(n).size for n in _numbers(rules))
        if min(left) > 1:
            yield IdleOption("out_at_once_bonus", "build_same_turn", "never_at_once")


def _numbers(rules: Rules) -> range:
    return range(1, len(rules.ladder) + 1)


def _buys_with_room(rules: Rules, number: int) -> int:
    """The buys that `max_hand` allows. A hand must keep room for a draw."""
    return (rules.max_hand - cards_dealt(rules, number) - 1) // (1 + rules.buy_penalty)


def _may_hoard(bot: Bot) -> bool:
    return bot.name not in DEFAULTS or "hoard" in dict(bot.changes)
