"""How much each of our assumptions about the family's rules matters."""

from contextlib import suppress

import pandas as pd

from tresssim.inputs.errors import InputError
from tresssim.runs.context import RunContext
from tresssim.stats.ranking import kendall, rank_statistic
from tresssim.stats.verdicts import Margins
from tresssim.tress.analysis.games.endless import check_games_end
from tresssim.tress.analysis.house_rules.sweep_grid import BASELINE, value_of
from tresssim.tress.analysis.house_rules.variants import Arm, play_arms, variants_table
from tresssim.tress.model.bots import Bot, seat_bots
from tresssim.tress.model.contracts import PAR
from tresssim.tress.model.rules import Rules

# Our assumption, and the other reading that is tried. Rules that differ already are tried as ours.
READINGS: dict[str, object] = {
    "players": 4,
    "jokers": 6,
    "max_wilds": "half",
    "distinct_sets": True,
    "distinct_run_suits": True,
    "buys_carry_over": True,
    "buy_when_down": True,
    "buy_priority": "turn_order",
    "free_discard": True,
    "build_same_turn": False,
    "build_on_pairs": False,
    "new_melds": True,
    "swap_wilds": True,
    "last_discard": False,
    "starter": "last_out",
}


def other_readings(rules: Rules, bots: tuple[Bot, ...]) -> dict[str, Rules]:
    """One change at a time, leaving out those with which no game can be played to its end."""
    readings = {}
    for option, other in READINGS.items():
        if option == "players" and (len(bots) > 1 or rules.head_start or rules.dealt_wilds):
            continue
        if option == "build_on_pairs" and all(PAR not in each.melds for each in rules.ladder):
            continue
        ours = getattr(Rules(), option)
        with suppress(InputError):
            reading = rules.replace(**{option: other if getattr(rules, option) == ours else ours})
            check_games_end(reading, seat_bots(bots, reading.players))
            readings[f"{option}={value_of(reading, option)}"] = reading
    return readings


def sensitivity(
    context: RunContext, rules: Rules, bots: tuple[Bot, ...], games: int
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Each other reading against the rules, and how far it keeps the order of the pass rates."""
    arms = play_arms(context, {BASELINE: rules, **other_readings(rules, bots)}, bots, games)
    baseline = arms.pop(BASELINE)
    orders = [{"variant": name, **_order(baseline, arm)} for name, arm in arms.items()]
    return variants_table(baseline, arms, Margins()), pd.DataFrame(orders)


def _order(baseline: Arm, arm: Arm) -> dict[str, object]:
    tau, low, high = kendall(rank_statistic(arm.pass_rates), rank_statistic(baseline.pass_rates))
    hardest = arm.rules.ladder[int(arm.pass_rates.value.argmin())]
    return {
        "tau": tau,
        "low": low,
        "high": high,
        "hardest": hardest.name,
        "n": arm.rounds,
        "unit": "rounds",
    }
