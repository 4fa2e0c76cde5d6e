"""A ladder that fits the time, and the help that makes it even for the children."""

from dataclasses import dataclass
from math import ceil

import pandas as pd

from tresssim.results.columns import Columns, columns
from tresssim.runs.context import RunContext
from tresssim.runs.progress import stage
from tresssim.stats.quantiles import quantile_of
from tresssim.tress.analysis.evening.company import Person
from tresssim.tress.analysis.evening.fitting import fit_to_time, kept_its_time, length_columns
from tresssim.tress.analysis.games.line_ups import scaled_down
from tresssim.tress.analysis.games.statistics import GameStatistics
from tresssim.tress.analysis.house_rules.handicap import Help, Table, choose, nearly_even
from tresssim.tress.bridge.playable import check_playable
from tresssim.tress.model.bots import Bot
from tresssim.tress.model.rules import Rules


@dataclass(frozen=True)
class Plan:
    rules: Rules  # the children have the first seats
    usual: Rules  # before anything was left out
    company: tuple[Person, ...]
    bots: tuple[Bot, ...]
    minutes: int
    help: Help
    checks: pd.DataFrame  # on fresh deals: the plan, and then the same without help if it has any
    fits: bool
    stalls_often: bool
    needs_a_deck: bool
    most_rounds: int  # in 19 games of 20


def plan_evening(
    context: RunContext,
    rules: Rules,
    company: tuple[Person, ...],
    bots: tuple[Bot, ...],
    minutes: int,
    games: int,
) -> Plan:
    check_playable(rules)
    children, trial_games = sum(person.is_child for person in company), scaled_down(games, 2)
    with stage("Planning"):
        # Only one player lays down a whole-hand last contract, which is dull for a child.
        fitted = fit_to_time(
            context.fresh("time"),
            rules,
            bots,
            minutes,
            scaled_down(games, 4),
            wants_finale=not children,
        )
        search = Table(context.fresh("search"), fitted, bots, trial_games, children)
        best = choose(search, nearly_even(search)) if children else Help()
        fresh = Table(context, fitted, bots, games, children, detailed=True)
        tried = {"the plan": best} | ({"without help": Help()} if best != Help() else {})
        rows = [{"rules": name, **_row(fresh.play(each), minutes)} for name, each in tried.items()]
    played = fresh.play(best)
    return Plan(
        rules=played.rules if best.start > 1 else played.rules.replace(head_start=()),
        usual=rules,
        company=company,
        bots=bots,
        minutes=minutes,
        help=best,
        checks=pd.DataFrame(rows),
        fits=kept_its_time(played, minutes),
        stalls_often=played.stalls_often,
        needs_a_deck=played.needs_a_deck,
        most_rounds=ceil(quantile_of(played.histogram("rounds"), 0.95).value - 0.5),
    )


def _row(played: GameStatistics, minutes: int) -> Columns:
    """The shares are player 0's, who is a child if there is one."""
    return {
        **length_columns(played, minutes),
        **columns("win_share", played.win_share().estimate(), named=True),
        "fair_share": played.fair_share,
        **columns("down_share", played.down_share().estimate(), named=True),
        "n": played.games,
        "unit": "games",
    }
