"""The help that gives a child an even chance against adults."""

from math import isnan

import pandas as pd

from tresssim.inputs.counts import Count, parse_count, parse_fraction
from tresssim.inputs.errors import InputError
from tresssim.inputs.options import value_text
from tresssim.results.columns import Columns, attach_provenance, columns, estimate_of
from tresssim.results.rounding import estimate_text
from tresssim.results.tables import ResultTable
from tresssim.runs.context import Folder, RunContext, Scheduler
from tresssim.runs.progress import stage
from tresssim.stats.verdicts import SHARE_MARGIN, verdict
from tresssim.tress.analysis.games.line_ups import DEFAULT_GAMES, cast_of, scaled_down
from tresssim.tress.analysis.house_rules.handicap_search import (
    NEAR_ENOUGH,
    Help,
    Table,
    choose,
    nearly_even,
)
from tresssim.tress.bridge.playable import check_playable
from tresssim.tress.model.arguments import documented, either, warn_of_handicaps
from tresssim.tress.model.bots import Bot, BotLike, BotsLike, parse_bot, parse_bots
from tresssim.tress.model.rearranging import without_handicaps
from tresssim.tress.model.rules import RulesLike, as_rules

CHILD = "casual"
_ONE_CONTRACT = "The ladder has only one contract, so the question of a head start is empty."
_OLD_WORK = "How often the child lays down is missing from the work in this folder: use a new one."


@documented
def handicap(
    rules: RulesLike = None,
    *,
    child: BotLike = CHILD,
    adults: BotsLike = None,
    games: Count = DEFAULT_GAMES,
    margin: float | str = SHARE_MARGIN,
    seed: Count = 1,
    workers: Count | None = None,
    scheduler: Scheduler = None,
    out: Folder | None = None,
    bots: BotsLike = None,
) -> pd.DataFrame:
    """Find a head start, sure wilds or both, to make the game even for a child, who is player 0.

    Parameters
    ----------
    games : int or str
        The fresh games on which each kind of help, and none, is measured once it is chosen.
    bots : str, bot or list, optional
        Another name for `adults`.

    Returns
    -------
    DataFrame
        A row for each kind of help. The one that is `chosen` has the `head_start` and `dealt_wilds`
        to use, and its `verdict` says whether that comes within `margin` of even.

    Examples
    --------
    >>> table = ts.handicap(games=60)
    """
    rules, adults = as_rules(rules), either(adults=adults, bots=bots)
    warn_of_handicaps(rules, "here: the help is chosen afresh, for a table without any")
    rules = without_handicaps(rules)
    context = RunContext.of(seed, workers, scheduler, out)
    bots = (parse_bot(child), *adult_bots(cast_of(context).unless(adults), rules.players - 1))
    size, within = parse_count(games, "games"), parse_fraction(margin, "margin")
    check_playable(rules)
    with stage("Finding a handicap"):
        search = Table(context.fresh("search"), rules, bots, scaled_down(size, 4))
        options = nearly_even(search)
        best, fresh = choose(search, options), Table(context, rules, bots, size)
        beside = {min(max(options[0].start + step, 1), len(rules.ladder)) for step in (-1, 1)}
        shown = sorted({Help(), *options, *map(Help, beside)}, key=lambda each: each[::-1])
        rows = [help_row(fresh, each, within) | {"chosen": each == best} for each in shown]
    table = pd.DataFrame(rows)
    return attach_provenance(
        table[[*table.columns.drop(["n", "unit"]), "n", "unit"]], rules, bots, context.seed
    )


def adult_bots(adults: BotsLike, seats: int) -> tuple[Bot, ...]:
    bots = parse_bots(adults)
    if len(bots) not in (1, seats):
        raise InputError(
            f"{len(bots)} adults were given for {seats} seats beside the child: "
            f"give one bot, one for each seat, or set players={len(bots) + 1}"
        )
    return bots * (seats // len(bots))


def help_row(table: Table, help_: Help, margin: float = SHARE_MARGIN) -> Columns:
    played = table.play(help_)
    rules, fair, wins = played.rules, played.fair_share, played.win_share().estimate()
    down = played.down_share().estimate()
    notes = [_ONE_CONTRACT] * (len(rules.ladder) == 1) + [_OLD_WORK] * isnan(down.value)
    return {
        "start": help_.start,
        "name": rules.contract(help_.start).name,
        "wilds": help_.wilds,
        "head_start": value_text(rules.head_start),
        "dealt_wilds": value_text(rules.dealt_wilds),
        **columns("win_share", wins),
        **columns("down_share", down, named=True),
        "fair_share": fair,
        "margin": margin,
        "verdict": verdict(float(wins.low) - fair, float(wins.high) - fair, margin),
        "note": " ".join(notes + played.notes()),
        "n": played.games,
        "unit": "games",
    }


def nearness(wins: float, low: float, high: float, fair: float) -> str:
    """Whether a share of the wins is even, more or less, allowing for help being coarse."""
    if low > fair * (1 + NEAR_ENOUGH):
        return "more"
    if high < fair * (1 - NEAR_ENOUGH):
        return "less"
    return "even" if abs(wins / fair - 1) <= NEAR_ENOUGH else "unclear"


def readable_handicap(table: pd.DataFrame) -> ResultTable:
    child, *adults = table.attrs["provenance"]["bots"]
    title = f"A {child} child against {', '.join(dict.fromkeys(adults))}"
    note = (
        "Wilds: those that the child is sure to be dealt. Down share: the rounds in which the "
        f"child lays down. A fair share of the wins is {table['fair_share'].iloc[0]:.0%}."
    )
    shares = ("win_share", "down_share", "fair_share")
    hidden = ("margin", "head_start", "dealt_wilds", "fair_share", "verdict", "note")
    return ResultTable(table, title, note, percent=shares, hide=hidden)


def summarise_handicap(table: pd.DataFrame) -> str:
    rows = ResultTable(table).records
    unhelped, row = rows[0], next(row for row in rows if row["chosen"])
    wins = estimate_text(*estimate_of(row, "win_share"), percent=True)
    near = nearness(*estimate_of(row, "win_share"), row["fair_share"])
    fair = f"an even {row['fair_share']:.0%}"
    how_near = {
        "even": f"which is near {fair}",
        "more": f"which is well above {fair}",
        "less": f"which is well below {fair}",
        "unclear": f"against {fair}",
    }[near]
    outcome = f"The child wins {wins} of the games, {how_near}."
    if not isnan(row["down_share"]):
        outcome += f" The child lays down in {row['down_share']:.0%} of the rounds."
    if row is not unhelped and not isnan(unhelped["down_share"]):
        outcome += f" Without help: {unhelped['win_share']:.0%} and {unhelped['down_share']:.0%}."
    return "\n".join(filter(None, [row["note"], _advice(row, near), outcome]))


def _advice(row: Columns, near: str) -> str:
    steps = {}
    if row["start"] > 1:
        steps["head_start"] = f"start on contract {row['start']} ({row['name']})"
    if row["wilds"]:
        steps["dealt_wilds"] = f"be sure of {row['wilds']} wild{'s' * (row['wilds'] > 1)} each deal"
    if not steps and near == "less":
        return "No head start or wilds came nearer to an even game that the child takes part in."
    if not steps:
        return "Give the child no help."
    settings = " ".join(f"--set {option}={row[option]}" for option in steps)
    return f"Let the child {' and '.join(steps.values())}: {settings}"
