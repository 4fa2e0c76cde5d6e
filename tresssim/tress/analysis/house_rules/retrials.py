"""Playing an experiment again in other ways, to see whether what it found belongs to the rules."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass

import pandas as pd

from tresssim.inputs.counts import Count, parse_count
from tresssim.inputs.text import listing
from tresssim.results.tries import FAILED, HELD, UNCLEAR, Standing, Try, Way, near
from tresssim.runs.context import RunContext
from tresssim.stats.intervals import Estimate, floats
from tresssim.stats.verdicts import LOWER, SAME
from tresssim.tress.analysis.games.line_ups import cast_of, is_playable, play_line_up, scaled_down
from tresssim.tress.analysis.games.statistics import GameStatistics
from tresssim.tress.model.bots import EXPERT, PROMPT_PLAY, Bot
from tresssim.tress.model.rules import Rules

HOLDS, UNCONFIRMED = "holds", "unconfirmed"
NO_ESTIMATE = Estimate(*floats([float("nan")] * 3))
WITHOUT_STALLS = "without stalls"

_CAUSES = {
    "bots": "who plays",
    "measure": "how it is measured",
    "chance": "how chance is allowed for",
    "stalls": "stalled rounds",
}


@dataclass(frozen=True)
class Retrial:
    """So many games with another bot, or with the same bots and no stalled game counted."""

    games: int
    bot: str = ""

    @property
    def way(self) -> Way:
        return "bots" if self.bot else "stalls"

    @property
    def variant(self) -> str:
        return self.bot or WITHOUT_STALLS

    def within(self, context: RunContext) -> RunContext:
        """Other deals, since the findings were picked for how they came out on the first."""
        return context.fresh(f"try {self.variant}")

    def seated(self, bots: tuple[Bot, ...]) -> tuple[Bot, ...]:
        """The commonest bot gives way, so that a child stays a child and a hoarder a hoarder."""
        if not self.bot:
            return bots
        usual = Counter(bot.name for bot in reversed(bots)).most_common(1)[0][0]
        return tuple(self._in_place_of(bot) if bot.name == usual else bot for bot in bots)

    def play(
        self, context: RunContext, name: str, rules: Rules, bots: tuple[Bot, ...]
    ) -> GameStatistics | None:
        """None if the other bots do not bring their games to an end."""
        seated = self.seated(bots)
        if not is_playable(rules, seated):
            return None
        how = {"detailed": True, "without_stalls": not self.bot}
        played = play_line_up(context, name, rules, seated, self.games, **how)
        return played if played.games and played.games_end else None

    def _in_place_of(self, bot: Bot) -> Bot:
        other = Bot(self.bot)
        habits = {name: value for name, value in bot.changes if name in PROMPT_PLAY}
        return other.with_parameters(**habits) if other.parameters else other


def parse_expert_games(games: Count) -> int:
    return parse_count(games, "expert_games", least=0)


def retrials(
    context: RunContext, bots: tuple[Bot, ...], games: int, expert_games: int, *, has_stalls: bool
) -> list[Retrial]:
    """The strongest and the weakest quick bot that is not at the table, and `expert` if asked.

    A table of experts shares `expert_games` between its seats.
    """
    seated = {bot.name for bot in bots}
    others = [name for name in (*reversed(cast_of(context).good), "casual") if name not in seated]
    if len(others) < 2 and "plain" not in seated:
        others.append("plain")
    found = [Retrial(games, name) for name in dict.fromkeys(others[-1:] + others[:1])]
    if expert_games and EXPERT not in seated:
        found.append(Retrial(scaled_down(expert_games, len(bots)), EXPERT))
    return found + [Retrial(games)] * has_stalls


def agreement(estimate: Estimate, found: str, margin: float, centre: float = 0) -> str:
    """The outcome of a try, where the finding was `higher` or `lower` than `centre`, or the same.

    A try is smaller than the first look. It need only point the same way, and fails if it is shown
    to be too small to matter.

    >>> [agreement(Estimate(x, x - 1, x + 1), "higher", margin=1) for x in (1.5, 0.5, -0.5)]
    ['held', 'unclear', 'failed']
    """
    if found == SAME:
        return near(estimate, centre, margin)
    low, high = float(estimate.low) - centre, float(estimate.high) - centre
    if found == LOWER:
        low, high = -high, -low
    return FAILED if high <= margin else HELD if low > 0 else UNCLEAR


def standing_words(standing: Standing) -> str:
    """For a table's `standing` column. It is empty where there was no finding to try."""
    if standing.causes:
        return f"depends on {listing(_CAUSES[way] for way in standing.causes)}"
    return HOLDS if standing.holds else UNCONFIRMED if standing.was_tried else ""


def second_look(standing: Standing, shown: Callable[[Try], str]) -> str:
    """What the tries say of a finding, as a sentence to follow it. `shown` writes a try's value."""

    def listed(rows: pd.DataFrame) -> str:
        return listing(_try_words(dict(row), shown) for _, row in rows.iterrows())

    tries = standing.tries
    if standing.causes:
        told = tries["outcome"] == FAILED
        told |= (tries["way"] == "bots") & ("bots" in standing.causes)  # the whole range
        return f"That {standing_words(standing)}: {listed(tries[told])}."
    if not standing.holds and standing.was_tried:
        return f"Too few games confirm it: {listed(tries[tries['outcome'] == UNCLEAR])}."
    replayed = tries[tries["way"].isin(["bots", "stalls"]) & (tries["outcome"] == HELD)]
    return f"It holds: {listed(replayed)}." if len(replayed) else ""


def _try_words(row: Try, shown: Callable[[Try], str]) -> str:
    if row["way"] not in ("bots", "stalls"):
        outcome = "does not bear it out" if row["outcome"] == FAILED else "leaves it open"
        return f"{row['variant']} {outcome}"
    where = f"with {row['variant']} bots" if row["way"] == "bots" else row["variant"]
    return f"{where} no game counts" if pd.isna(row["value"]) else f"{shown(row)} {where}"
