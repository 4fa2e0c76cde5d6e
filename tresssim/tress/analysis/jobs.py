"""Why games or rounds might be very slow, for the notice that says how long they will take."""

from collections.abc import Sequence
from typing import Any

from tresssim.inputs.text import listing
from tresssim.tress.bridge.bots import bot_identity, is_python
from tresssim.tress.bridge.games import GAME_VERSION
from tresssim.tress.model.bots import EXPERT, Bot
from tresssim.tress.model.option_types import PACE
from tresssim.tress.model.rules import Rules, cards_dealt, wild_limit

_LARGE_HAND = 20
_MANY_RUNS = 3


def why_slow(rules: Rules, bots: Sequence[Bot]) -> str:
    """
    >>> why_slow(Rules(ladder="4 run3", hand_size=24, max_wilds=1), [Bot("steady")])
    'The likely cause is the search for melds, with 24 cards dealt, 4 runs and max_wilds=1.'
    """
    causes = [*dict.fromkeys(filter(None, map(_slow_bot, bots)))]
    if hard := _hard_searches(rules):
        causes.append(f"the search for melds, with {listing(hard)}")
    return f"The likely cause is {'; or '.join(causes)}." if causes else ""


def _slow_bot(bot: Bot) -> str:
    if bot.name == EXPERT:
        effort = bot.parameters["effort"]
        return f"{EXPERT}, which tries each move on {effort:,} imagined deals (its effort)"
    return "" if bot.is_built_in else f"your bot {bot.name}"


def _hard_searches(rules: Rules) -> list[str]:
    """What makes it hard, if the hand is larger or has more runs to make than in the usual game."""
    cards = max(cards_dealt(rules, number + 1) for number in range(len(rules.ladder)))
    runs = max(len(contract.runs) for contract in rules.ladder)
    melds = [meld for contract in rules.ladder for meld in contract.melds]
    sizes = {f"{cards} cards dealt": cards >= _LARGE_HAND, f"{runs} runs": runs > _MANY_RUNS}
    limits = {
        f"max_wilds={rules.max_wilds}": any(wild_limit(each, rules) < each.size for each in melds),
        f"run_gap={rules.run_gap}": rules.run_gap > 0 and runs > 1,
        "run_overlap=false": not rules.run_overlap and runs > 1,
        "adjacent_wilds=false": not rules.adjacent_wilds and runs > 0,
    }
    return [what for what, holds in (sizes | limits).items() if holds and any(sizes.values())]


_TRIES_IN_BATCH = 48_000  # players' rounds that the quick bots play in about 0.17 seconds
_SLOWNESS = {"casual": 1, "plain": 1, "steady": 1, "sharp": 2, "adept": 2, EXPERT: 2000}
_SLOW = 4
_IN_PYTHON = 100


def identity_of(
    kind: str, rules: Rules, bots: Sequence[Bot], seed: int, **more: object
) -> dict[str, Any]:
    return {
        "kind": kind,
        # The pace decides no game, so stored games serve at any.
        "rules": rules.to_dict() | {name: Rules.model_fields[name].default for name in PACE},
        "bots": [bot_identity(bot) for bot in bots],
        "seed": seed,
        "game_version": GAME_VERSION,
        **more,
    }


def rounds_in_batch(bots: Sequence[Bot]) -> int:
    return max(_TRIES_IN_BATCH // sum(map(_slowness, bots)), 1)


def _slowness(bot: Bot) -> int:
    return _IN_PYTHON if is_python(bot) else _SLOWNESS.get(bot.name, _SLOW)
