"""What the best trick gains over laying down at once, when that is free and when it is forced.

The rivals always lay down at once, so the rule changes nothing but the one player's choices.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from math import ceil
from typing import Any

import numpy as np
import pandas as pd

from tresssim.results.columns import columns
from tresssim.runs.context import RunContext
from tresssim.runs.progress import stage
from tresssim.stats.grouped import Statistic, share_of
from tresssim.stats.intervals import LEVEL, Estimate, floats, wilson
from tresssim.stats.verdicts import INCONCLUSIVE, SHARE_MARGIN
from tresssim.tress.analysis.games.job import GameJob
from tresssim.tress.analysis.games.line_ups import play_deals, scaled_down
from tresssim.tress.analysis.games.statistics import GameStatistics
from tresssim.tress.model.bots import EXPERT, EXPERT_BASES, PROMPT_PLAY, Bot
from tresssim.tress.model.codes import WIN
from tresssim.tress.model.rules import Rules

SUPPORTED = "supported"
REFUTED = "refuted"
TRAINING_PART = 5  # each candidate trains on one game for every so many that measure it

Tricks = Mapping[str, list[dict[str, float]]]
TRICKS: Tricks = {
    "hoard": [{"hoard": 0, "give_up": 0}, {"hoard": 0}, {"hoard": 2}, {"hoard": 4, "give_up": 5}],
    "evade": [{"evade": 1}, {"evade": 4}, {"hold_back": 1}],
}
LOOK_AHEAD = "look_ahead"
FORBIDDEN = ("hoard", LOOK_AHEAD)
_TRICK_PARAMETERS = ("hoard", "evade", "hold_back", "give_up")
_ONLY_WAITS = {"weighs_buys": 0, "weighs_discards": 0, "effort": 40}

Gains = dict[Bot, Statistic]


@dataclass(frozen=True)
class Setting:
    """One player, whose play is varied, among rivals who all play as `prompt`."""

    rules: Rules
    prompt: Bot
    repertoire: Tricks = field(default_factory=lambda: TRICKS)

    def under(self, lay_down: str) -> "Setting":
        return replace(self, rules=self.rules.replace(lay_down=lay_down))

    def games_played(self, games: int) -> int:
        """Rounded up, to give the last deal all its seatings."""
        return ceil(games / self.rules.players) * self.rules.players

    def play(self, context: RunContext, bot: Bot, games: int) -> GameStatistics:
        """The same deals whatever the bot, though a table of equals needs only one seating."""
        bots = (bot, *(self.prompt,) * (self.rules.players - 1))
        job = GameJob(self.rules, bots, context.seed)
        name = f"{self.rules.lay_down} {bot}"
        return play_deals(context, name, job, ceil(games / self.rules.players))

    def tricks(self) -> dict[Bot, str]:
        """The fixed tricks, each with its kind."""
        listed = self.repertoire.items()
        return {self.prompt.with_parameters(**how): kind for kind, ways in listed for how in ways}

    def forbids(self, bot: Bot) -> bool:
        return self.tricks().get(bot) in FORBIDDEN

    def allowed(self, gains: Gains) -> Gains:
        """Those that are left when laying down is forced."""
        return {bot: gain for bot, gain in gains.items() if not self.forbids(bot)}

    def gains(self, context: RunContext, bots: Iterable[Bot], games: int) -> Gains:
        """The win share of each bot less that of `prompt`, which comes first.

        A bot that the rule allows plays the same games with and without it, so it plays once.
        """

        def win_share(bot: Bot) -> Statistic:
            rule = "free" if self.forbids(bot) else "forced"
            return self.under(rule).play(context, bot, games).win_share()

        bots = dict.fromkeys([self.prompt, *bots])
        wins = dict(zip(bots, context.each(win_share, bots), strict=True))
        return {bot: wins[bot] - wins[self.prompt] for bot in bots}


@dataclass(frozen=True)
class Trial:
    """The gains of every trick in training, and of those still in the running on fresh deals."""

    setting: Setting
    trained: Gains
    free: Gains
    forced: Gains
    best_free: Bot
    best_forced: Bot
    level: float

    @property
    def difference(self) -> Estimate:
        return lead_of_best(self.free, self.forced, self.best_free, self.best_forced, self.level)

    @property
    def is_best_forbidden(self) -> bool:
        return self.best_free not in self.setting.allowed(self.trained)

    def verdict(self, margin: float) -> str:
        found = claim_verdict(self.difference, margin)
        return INCONCLUSIVE if found == SUPPORTED and not self.is_best_forbidden else found

    def best_hoarder(self) -> Bot:
        return best_of({b: gain for b, gain in self.trained.items() if self.setting.forbids(b)})

    def joined_by(self, bot: Bot, gain: Statistic) -> "Trial":
        """With a candidate that needed no training. It is the best if it proves more."""
        joined = replace(self, free=self.free | {bot: gain})
        ways = (joined, replace(joined, best_free=bot))
        return max(ways, key=lambda trial: float(trial.difference.low))


def hold_trial(context: RunContext, setting: Setting, games: int, level: float) -> Trial:
    trained = train(context.fresh("training"), setting, scaled_down(games, TRAINING_PART))
    allowed = setting.allowed(trained)
    free, forced = contenders(trained, level), contenders(allowed, level)
    gains = setting.gains(context, [*free, *forced], games)
    measured = ({bot: gains[bot] for bot in (setting.prompt, *bots)} for bots in (free, forced))
    return Trial(
        setting, trained, next(measured), next(measured), best_of(trained), best_of(allowed), level
    )


def train(context: RunContext, setting: Setting, games: int) -> Gains:
    return setting.gains(context, setting.tricks(), games)


def look_ahead(context: RunContext, setting: Setting, games: int) -> tuple[Bot, Statistic]:
    """A player who picks its own moments to wait, and what it gains over never waiting."""
    prompt = setting.prompt
    base = prompt if prompt.name in EXPERT_BASES else Bot(EXPERT_BASES[0])
    counts = EXPERT_BASES.index(base.name)
    bot = Bot(EXPERT).with_parameters(**dict(base.changes), **_ONLY_WAITS, counts=counts)
    waiting = setting.under("free").play(context, bot, games).win_share()
    return bot, waiting - setting.under("forced").play(context, base, games).win_share()


def without_tricks(bot: Bot) -> Bot:
    usual = {name: PROMPT_PLAY[name] for name in _TRICK_PARAMETERS}
    return bot.with_parameters(**usual, **({"weighs_waiting": 0} if bot.name == EXPERT else {}))


def best_of(gains: Gains) -> Bot:
    return max(gains, key=lambda bot: float(gains[bot].value))


def contenders(gains: Gains, level: float) -> list[Bot]:
    """Those that are not shown to be worse than the best."""
    best = gains[best_of(gains)]
    return [bot for bot, gain in gains.items() if not (gain - best).estimate(level).high < 0]


def lead_of_best(
    free: Gains, forced: Gains, best_free: Bot, best_forced: Bot, level: float
) -> Estimate:
    """The chosen bots' gain when free less that when forced, with an interval for the truly best.

    Training may have chosen wrongly. Yet the truly best under one rule gains at least as much as
    the chosen one, and is one of the given, so the worst case over them bounds each side. Only one
    bound is used for each side, which needs no correction for their number.
    """
    chosen_free, chosen_forced = free[best_free], forced[best_forced]
    lows = [(chosen_free - rival).estimate(level).low for rival in forced.values()]
    highs = [(rival - chosen_forced).estimate(level).high for rival in free.values()]
    return Estimate(
        chosen_free.value - chosen_forced.value, floats(np.min(lows)), floats(np.max(highs))
    )


def claim_verdict(difference: Estimate, margin: float) -> str:
    """On the claim that the difference exceeds the margin."""
    if difference.low > margin:
        return SUPPORTED
    return REFUTED if difference.high < margin else INCONCLUSIVE


Row = dict[str, Any]
REPEATS = 20
PLANTED_GAMES = 9000
# Among blunderers, blundering less is worth 4 points. It passes for a trick that the rule forbids.
_PLANT = {"mistakes": 0.18}
_PLANTED_TRICKS: Tricks = {
    "hoard": [{"mistakes": 0.4}, _PLANT],
    "evade": [{"evade": 4}, {"hold_back": 1}],
}


def controls(context: RunContext, setting: Setting, games: int) -> pd.DataFrame:
    with stage("Controls"):
        rows = [
            _identical_games(context, setting, games),
            _false_alarms(context, setting, games),
            _planted_advantage(context),
        ]
    return pd.DataFrame(rows)


def _identical_games(context: RunContext, setting: Setting, games: int) -> Row:
    """The rule must change neither the rivals nor a player whose tricks it allows."""
    evader = setting.prompt.with_parameters(evade=1, hold_back=1)
    free, forced = (setting.under(rule).play(context, evader, games) for rule in ("free", "forced"))
    differ = sum(
        (free.tallies[name] != sums).reshape(len(sums), -1).any(axis=1)
        for name, sums in forced.tallies.items()
    )
    groups = np.count_nonzero(free.tallies["games"])
    return {
        "control": "games that the rule changes though nobody waits",
        "expected": "never",
        **columns("value", wilson(np.count_nonzero(differ), groups)),
        "result": "failed" if np.any(differ) else "passed",
        "n": int(groups),
        "unit": "groups of games",
    }


def _false_alarms(context: RunContext, setting: Setting, games: int) -> Row:
    """One hoarder against itself on other deals, the games cut into separate experiments."""
    hoarder, arms = setting.prompt.with_parameters(hoard=0), []
    for purpose in ("first", "second"):
        tallies = setting.under("free").play(context.fresh(purpose), hoarder, games).tallies
        wins, played = tallies["player_wins"][:, 0] / WIN, tallies["games"]
        arms.append(share_of(wins.reshape(-1, REPEATS), played.reshape(-1, REPEATS)))
    _, low, high = (arms[1] - arms[0]).estimate()
    tried = np.count_nonzero(arms[0].groups > 1)
    alarms = np.count_nonzero((low > 0) | (high < 0))
    # Strict, so that the control is not itself a false alarm in one study of twenty.
    is_too_many = wilson(alarms, tried, level=0.9999).low > 1 - LEVEL
    return {
        "control": "false alarms between identical tables",
        "expected": "5% or fewer",
        **columns("value", wilson(alarms, tried)),
        "result": "failed" if is_too_many else "passed" if tried == REPEATS else "too few games",
        "n": int(tried),
        "unit": "experiments",
    }


def _planted_advantage(context: RunContext) -> Row:
    """The whole procedure must pick the plant in training, and then support the claim with it.

    It has its own rules and size, under which a sound procedure all but never misses.
    """
    rules = Rules(ladder=["3 tress"], last_round="contract_only")
    table = Setting(rules, Bot("casual").with_parameters(mistakes=0.3), _PLANTED_TRICKS)
    trial = hold_trial(context.within("planted trick"), table, PLANTED_GAMES, LEVEL)
    is_found = trial.best_free == table.prompt.with_parameters(**_PLANT)
    return {
        "control": "a planted advantage of 4 points",
        "expected": "found",
        **columns("value", trial.difference),
        "result": "passed" if is_found and trial.verdict(SHARE_MARGIN) == SUPPORTED else "failed",
        "n": PLANTED_GAMES,
        "unit": "games",
    }
