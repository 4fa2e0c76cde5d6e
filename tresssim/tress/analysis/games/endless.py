"""Noticing within seconds that games do not end, and finding out why.

No check of the rules alone can tell, so a few games are played. They are always the same ones,
and so the answer does not depend on a run's seed.
"""

from collections import Counter
from functools import lru_cache

from tresssim.inputs.errors import UnplayableError
from tresssim.tress.bridge.games import play_games
from tresssim.tress.bridge.playable import check_playable
from tresssim.tress.model.bots import DEFAULT_BOT, DEFAULTS, Bot
from tresssim.tress.model.limits import MAX_ROUNDS
from tresssim.tress.model.rules import Rules, cards_dealt
from tresssim.tress.play.players import seated

DECIDING_GAMES = 3  # the best of five
_SEED = 1


def check_games_end(rules: Rules, bots: tuple[Bot, ...]) -> None:
    if cause := why_endless(rules, bots):
        facts = {"contract": ("whole", _stuck_on(rules, bots)), "limit": ("rounds", MAX_ROUNDS)}
        raise UnplayableError(cause, "endless", **facts)


def why_endless(rules: Rules, bots: tuple[Bot, ...]) -> str:
    """The cause in words, or nothing if most games end. Unplayable rules are an error."""
    check_playable(rules)
    # `expert` and a user's own bots are slow, so they are only asked where a quick one fails.
    quick = tuple(bot if bot.name in DEFAULTS else Bot(DEFAULT_BOT) for bot in bots)
    stuck_on = _stuck_on(rules, quick) and _stuck_on(rules, bots)
    if not stuck_on:
        return ""
    return (
        f"games do not end under these rules: after {MAX_ROUNDS} rounds the players are still on "
        f"contract {stuck_on} ({rules.contract(stuck_on).name}). {_cause(rules, bots, stuck_on)}"
    )


def _cause(rules: Rules, bots: tuple[Bot, ...], number: int) -> str:
    """Found by changing one thing, and seeing whether games then end."""
    causes = []
    is_whole_hand = number == len(rules.ladder) and rules.last_round == "whole_hand"
    if is_whole_hand and not _stuck_on(rules.replace(last_round="contract_only"), bots):
        causes.append(
            f"With last_round=whole_hand it must use up a hand of {cards_dealt(rules, number)} "
            "cards, and once everyone is on it there are no other melds to build on. "
            "Games end with last_round=contract_only."
        )
    if not _stuck_on(rules, (Bot(DEFAULT_BOT),) * rules.players):
        names = " and ".join(dict.fromkeys(map(str, bots)))
        causes.append(f"The bot {DEFAULT_BOT} manages it, though {names} does not.")
    return " ".join(causes) or "It is too hard with so few cards, wilds or buys."


@lru_cache(maxsize=1024)
def _stuck_on(rules: Rules, bots: tuple[Bot, ...]) -> int:
    """The contract that the leader does not get past, or 0 if most games end."""
    ended, stuck = 0, Counter[int]()
    while max(ended, stuck.total()) < DECIDING_GAMES:
        (game,), _ = play_games(
            rules, seated(bots), seed=_SEED, first=ended + stuck.total(), count=1
        )
        if game["finished"]:
            ended += 1
        else:
            stuck[int(game["contract"].max())] += 1
    return 0 if ended == DECIDING_GAMES else stuck.most_common(1)[0][0]
