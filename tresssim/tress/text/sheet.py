"""A game as its players need it: the list of contracts, and how to play, from the rules alone."""

from collections.abc import Iterator
from math import ceil
from typing import NamedTuple

from tresssim.text.language import Language, joined, stopped
from tresssim.tress.model.contracts import FAMILY_WORDS, PAR, contract_name
from tresssim.tress.model.idle_options import possible_buys
from tresssim.tress.model.limits import MAX_HAND
from tresssim.tress.model.option_types import UNLIMITED_BUYS
from tresssim.tress.model.rules import Rules, wild_count
from tresssim.tress.text.rules import clause

_SCREEN = 78  # columns


class Part(NamedTuple):
    heading: str
    points: list[str]
    in_order: bool = False


def ladder_lines(say: Language, rules: Rules) -> list[str]:
    """Number the contracts, down as many columns as fit on a screen."""
    names = [f"{n:4}. {contract_name(each, say.code)}" for n, each in enumerate(rules.ladder, 1)]
    width = max(map(len, names)) + 1
    rows = ceil(len(names) / max(_SCREEN // width, 1))
    return ["".join(name.ljust(width) for name in names[row::rows]).rstrip() for row in range(rows)]


def how_to_play(say: Language, rules: Rules) -> list[Part]:
    """Tell every rule that bears on a game, but for the ladder itself and any handicaps."""
    parts = {"deal": _deal, "melds": _melds, "turn": _turn, "round": _round, "winner": _winner}
    return [
        Part(say(f"how.{name}.heading"), [*map(stopped, tell(say, rules))], name == "turn")
        for name, tell in parts.items()
    ]


def _deal(say: Language, rules: Rules) -> Iterator[str]:
    counts = ((rules.decks, "decks"), (rules.jokers, "jokers"))
    pack = say.listing(say.count(count, f"pack_{unit}") for count, unit in counts if count)
    cards = say.count(rules.hand_size, "cards")
    yield joined(
        say("how.deal.pack", pack=pack),
        say("how.deal.listed" if rules.hand_sizes else "how.deal.same", cards=cards),
    )
    yield say(f"how.deal.{rules.starter}")
    if rules.max_reshuffles == 0:
        yield say("how.deal.no_refill")
    else:
        yield say("how.deal.refill")
    if rules.max_reshuffles:
        yield say("how.deal.refills", times=say.count(rules.max_reshuffles, "refills"))


def _melds(say: Language, rules: Rules) -> Iterator[str]:
    shapes = {meld for contract in rules.ladder for meld in contract.melds}
    words = [word for meld, word in FAMILY_WORDS.items() if meld in shapes]
    words += sorted({meld.kind for meld in shapes - FAMILY_WORDS.keys()})
    yield joined(*(say(f"how.melds.{word}") for word in words))
    has_runs = rules.new_melds or any(meld.kind == "run" for meld in shapes)
    if has_runs:
        yield say(f"how.ace.{rules.ace}")
    if wild_count(rules):
        kind = "jokers" if rules.wild_rank == "none" else "both" if rules.jokers else "rank"
        yield say(f"how.wild.{kind}", rank=rules.wild_rank)
    two_runs = any(len(contract.runs) > 1 for contract in rules.ladder)
    in_one_suit = two_runs and not rules.distinct_run_suits
    told = {
        "max_wilds": wild_count(rules),
        "adjacent_wilds": wild_count(rules) and has_runs and not rules.adjacent_wilds,
        "distinct_sets": any(len(contract.sets) > 1 for contract in rules.ladder),
        "distinct_run_suits": two_runs,
        "run_gap": in_one_suit and rules.run_gap,
        "run_overlap": in_one_suit and not rules.run_overlap,
    }
    if limits := [stopped(clause(say, rules, option)) for option in told if told[option]]:
        yield joined(*limits)


def _turn(say: Language, rules: Rules) -> Iterator[str]:
    draw = "free" if rules.free_discard_when_down else "free_until_down"
    yield say(f"how.draw.{draw if rules.free_discard else 'stock'}")
    if possible_buys(rules) or (rules.buy_when_down and any(rules.buy_limits or [rules.max_buys])):
        yield joined(*_buying(say, rules))
    yield say(f"how.lay_down.{rules.lay_down}")
    yield joined(*_building(say, rules))
    yield say("how.discard")


def _buying(say: Language, rules: Rules) -> Iterator[str]:
    yield say("how.buy.others" if rules.free_discard else "how.buy.anyone")
    if rules.buy_penalty:
        yield say("how.buy.penalty", cards=say.count(rules.buy_penalty, "extra_cards"))
    span = say("how.buy.contract" if rules.buys_carry_over else "how.buy.round")
    if rules.buy_limits:
        yield say("how.buy.listed", span=span)
    elif rules.max_buys == UNLIMITED_BUYS:
        yield say("how.buy.unlimited")
    else:
        yield say("how.buy.limit", buys=say.count(rules.max_buys, "buys"), span=span)
    yield say("how.buy.when_down" if rules.buy_when_down else "how.buy.until_down")
    yield say(f"how.buy.{rules.buy_priority}")
    if rules.max_hand < MAX_HAND:
        yield say("how.buy.room", cards=say.count(rules.max_hand, "cards"))


def _building(say: Language, rules: Rules) -> Iterator[str]:
    yield say("how.build.at_once" if rules.build_same_turn else "how.build.later")
    if not rules.build_on_pairs and any(PAR in contract.melds for contract in rules.ladder):
        yield say("how.build.no_pairs")
    yield say("how.build.new_melds" if rules.new_melds else "how.build.no_new_melds")
    if wild_count(rules):
        yield say("how.build.swap" if rules.swap_wilds else "how.build.no_swap")


def _round(say: Language, rules: Rules) -> Iterator[str]:
    yield say("how.round.end")
    extras = {
        "joker_points": rules.jokers and rules.joker_points is not None,
        "out_at_once_bonus": rules.out_at_once_bonus,
    }
    scoring = ["points", *(option for option in extras if extras[option])]
    yield joined(say("how.round.score"), *(stopped(clause(say, rules, each)) for each in scoring))
    if len(rules.ladder) > 1:
        yield say(f"how.round.{rules.advance}")


def _winner(say: Language, rules: Rules) -> Iterator[str]:
    is_whole_hand = rules.last_round == "whole_hand"
    if is_whole_hand:
        yield say("how.winner.whole_hand" if rules.last_discard else "how.winner.no_discard")
    how = "alone" if is_whole_hand else "several"
    yield joined(
        say("how.winner.end"),
        say(f"how.winner.{how if rules.winner == 'first_done' else 'fewest_points'}"),
    )
