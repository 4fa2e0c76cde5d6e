"""Checks that the experiment on laying down finds what is there, and nothing else."""

from typing import Any

import numpy as np
import pandas as pd

from tresssim.results.columns import columns
from tresssim.runs.context import RunContext
from tresssim.runs.progress import stage
from tresssim.stats.grouped import share_of
from tresssim.stats.intervals import LEVEL, wilson
from tresssim.stats.verdicts import SHARE_MARGIN
from tresssim.tress.analysis.house_rules.forced_tricks import SUPPORTED, Setting, Tricks, hold_trial
from tresssim.tress.model.bots import Bot
from tresssim.tress.model.codes import WIN
from tresssim.tress.model.rules import Rules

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
