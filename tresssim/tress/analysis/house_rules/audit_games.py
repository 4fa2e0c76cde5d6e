"""The games behind an audit: the line-up itself, and tables where one player is different."""

from collections.abc import Iterable
from dataclasses import dataclass

from tresssim.runs.context import RunContext
from tresssim.runs.progress import stage
from tresssim.stats.grouped import Statistic
from tresssim.tress.analysis.games.line_ups import (
    adjustable,
    cast_of,
    is_playable,
    play_line_up,
    scaled_down,
)
from tresssim.tress.analysis.games.statistics import GameStatistics
from tresssim.tress.analysis.house_rules.idle_options import possible_buys
from tresssim.tress.analysis.house_rules.retrials import Retrial
from tresssim.tress.model.bots import EXPERT, Bot
from tresssim.tress.model.rearranging import handicaps, without_handicaps
from tresssim.tress.model.rules import Rules

MOST_BUYS_TRIED = 5
WEAK = "casual"


@dataclass(frozen=True)
class AuditRuns:
    played: GameStatistics
    rotated: GameStatistics  # every player has had every seat
    odd_ones: dict[str, GameStatistics]  # by the bot that one player is
    buyers: dict[int, GameStatistics]  # by the buys that one player allows itself
    good: tuple[str, str]  # the weaker and the stronger of the good bots

    @property
    def odd_one(self) -> int:
        return odd_one_of(self.played.rules)

    def wins_of(self, bot: str) -> Statistic:
        return self.odd_ones[bot].win_share(self.odd_one)


def odd_one_of(rules: Rules) -> int:
    """A handicap is meant for the weakest, so the odd one out gets the largest."""
    given = handicaps(rules)
    return given.index(max(given))


def play_audit_runs(
    context: RunContext,
    played: GameStatistics,
    rotated: GameStatistics,
    first: Bot,
    games: int,
) -> AuditRuns:
    """The experiments seat one other player at a table of `first`, for `games` games each."""
    most = possible_buys(played.rules)
    limits = [*range(min(most, MOST_BUYS_TRIED)), most] if most else []
    tables = _Tables(rotated, first, games)
    cast = cast_of(context)
    odd_ones = tables.odd_ones(context.within("skill"), cast.quick)
    buyers = tables.buyers(context.within("buys"), limits)
    return AuditRuns(played, rotated, odd_ones, buyers, cast.good)


def play_audit_runs_again(
    context: RunContext, retrial: Retrial, rules: Rules, bots: tuple[Bot, ...]
) -> AuditRuns | None:
    """Only what the findings rest on. The effects of skill and buying are large: half will do."""
    played = retrial.play(context, "games", rules, bots)
    if played is None:
        return None
    (first,), most = retrial.seated(bots[:1]), possible_buys(rules)
    tables = _Tables(played, first, scaled_down(retrial.games, 2), not retrial.bot)
    limits = [0, most] if most and (first.parameters or not retrial.bot) else []
    buyers = tables.buyers(context.within("buys"), limits)
    good = cast_of(context).good
    odd_ones = tables.odd_ones(context.within("skill"), [good[1], WEAK])
    return AuditRuns(played, played, odd_ones, buyers, good)


def expert_gain(
    context: RunContext, rules: Rules, bots: tuple[Bot, ...], games: int
) -> tuple[GameStatistics, Statistic]:
    """The games of `expert` in the first player's place, and its gain over that player."""
    played = play_line_up(context, EXPERT, rules, (Bot(EXPERT), *bots[1:]), games)
    usual = play_line_up(context, "usual", rules, bots, games)
    return played, played.win_share() - usual.win_share()


@dataclass(frozen=True)
class _Tables:
    known: GameStatistics  # a line-up that is played already
    first: Bot
    games: int
    without_stalls: bool = False

    def odd_ones(self, context: RunContext, names: Iterable[str]) -> dict[str, GameStatistics]:
        rules = self.known.rules
        seats, odd = range(rules.players), odd_one_of(rules)
        line_ups = {
            name: tuple(Bot(name) if seat == odd else self.first for seat in seats)
            for name in names
        }
        return self._play(context, "Skill", rules, line_ups)

    def buyers(self, context: RunContext, limits: list[int]) -> dict[int, GameStatistics]:
        """The last limit is the rules' own, so that player is like the others."""
        rules, bot = without_handicaps(self.known.rules), adjustable(self.first)
        line_ups = {
            f"buys={limit}": (bot.with_parameters(buys=limit), *(bot,) * (rules.players - 1))
            for limit in limits
        }
        if limits and bot.parameters["buys"] >= limits[-1]:
            line_ups[f"buys={limits[-1]}"] = (bot,) * rules.players
        played = self._play(context, "Buying", rules, line_ups)
        by_limit = {limit: played.get(f"buys={limit}") for limit in limits}
        return {limit: each for limit, each in by_limit.items() if each}

    def _play(
        self, context: RunContext, label: str, rules: Rules, line_ups: dict[str, tuple[Bot, ...]]
    ) -> dict[str, GameStatistics]:
        """A line-up whose games do not end is left out."""

        def play(name: str) -> GameStatistics:
            bots = line_ups[name]
            if (rules, tuple(map(str, bots))) == (self.known.rules, self.known.bots):
                return self.known
            how = {"without_stalls": self.without_stalls}
            return play_line_up(context, name, rules, bots, self.games, **how)

        names = [name for name, bots in line_ups.items() if is_playable(rules, bots)]
        with stage(label, steps=len(names)):
            played = zip(names, context.each(play, names), strict=True)
            return {name: each for name, each in played if each.games and each.games_end}
