"""The audit of one rule set: seats, skill and luck, comebacks, ambushes, wilds and buys."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from tresssim.inputs.counts import Count, parse_count, parse_fraction
from tresssim.results.columns import attach_provenance, columns, frame, frames_of
from tresssim.results.tables import Result, ResultTable
from tresssim.runs.context import Folder, RunContext, Scheduler
from tresssim.runs.progress import stage
from tresssim.stats.grouped import Statistic, share
from tresssim.stats.intervals import EXACTLY_ZERO, Estimate, simultaneous
from tresssim.stats.verdicts import INCONCLUSIVE, SHARE_MARGIN, verdict
from tresssim.tress.analysis.games.endless import check_games_end
from tresssim.tress.analysis.games.job import GameJob
from tresssim.tress.analysis.games.line_ups import (
    DEFAULT_GAMES,
    adjustable,
    cast_of,
    play_line_up,
    scaled_down,
)
from tresssim.tress.analysis.games.run import Run
from tresssim.tress.analysis.games.simulate import setting_of
from tresssim.tress.analysis.games.statistics import GameStatistics
from tresssim.tress.analysis.games.tallies import BIN_STARTS, BIN_WIDTHS, TENTHS
from tresssim.tress.analysis.house_rules.audit_findings import tried_findings
from tresssim.tress.analysis.house_rules.audit_games import (
    AuditRuns,
    expert_gain,
    play_audit_runs,
    play_audit_runs_again,
)
from tresssim.tress.analysis.house_rules.audit_words import audit_answer, audit_tables
from tresssim.tress.analysis.house_rules.retrials import parse_expert_games, retrials
from tresssim.tress.analysis.house_rules.wilds import (
    by_dealt_wilds,
    has_lucky_wilds,
    luck_shares,
    wild_worth,
)
from tresssim.tress.model.arguments import documented
from tresssim.tress.model.bots import Bot, BotsLike, seat_bots
from tresssim.tress.model.rules import Rules, RulesLike, as_rules, minutes

TRY_PART = 10  # a try plays one game for every so many of the audit
_SKILL_COLUMNS = "who factor win_share low high fair_share n unit"
_EXPERT_COLUMNS = "in_place_of rivals win_share low high fair_share gain gain_low gain_high n unit"
_BUY_COLUMNS = (
    "bot allowed buys buys_low buys_high win_share low high fair_share gain gain_low gain_high "
    "n unit"
)


@dataclass(frozen=True, repr=False)
class Fairness(Result):
    """Tidy tables, each described in the manual's page on statistics."""

    seats: pd.DataFrame
    skill: pd.DataFrame
    statistics: pd.DataFrame
    leader: pd.DataFrame
    length: pd.DataFrame
    wilds: pd.DataFrame
    wild_worth: pd.DataFrame
    buys: pd.DataFrame
    expert: pd.DataFrame
    findings: pd.DataFrame
    tries: pd.DataFrame
    rules: Rules
    notes: tuple[str, ...] = ()

    def _answer(self) -> str:
        answers = audit_answer(self.findings, self.tries, self.expert, self.rules)
        return "\n".join([*answers, *self.notes])

    def _tables(self, *, every: bool = False) -> dict[str, ResultTable]:
        return audit_tables(frames_of(self), every=every)


@documented
def fairness(
    rules: RulesLike = None,
    *,
    games: Count = DEFAULT_GAMES,
    bots: BotsLike = None,
    margin: float | str = SHARE_MARGIN,
    expert_games: Count = 0,
    seed: Count | None = None,
    workers: Count | None = None,
    scheduler: Scheduler = None,
    out: Folder | None = None,
    run: Run | None = None,
) -> Fairness:
    """Audit one rule set, and try each finding with other bots before it is stated.

    Parameters
    ----------
    games : int or str
        The games that the given bots play. The experiments on skill and buying seat one other bot
        at a table of the first given, for a quarter as many games each.

    Returns
    -------
    Fairness
        The tables of the audit. Print it to read the findings.

    Examples
    --------
    >>> audit = ts.fairness(games=30)
    """
    if run is not None:
        rules, bots, seed = setting_of(run, rules=rules, bots=bots, seed=seed)
    context = RunContext.of(seed, workers, scheduler, out)
    size, within = parse_count(games, "games"), parse_fraction(margin, "margin")
    experts = parse_expert_games(expert_games)
    return audit(
        context, as_rules(rules), cast_of(context).unless(bots), size, within, run, experts
    )


def audit(
    context: RunContext,
    rules: Rules,
    bots: BotsLike,
    games: int,
    margin: float,
    run: Run | None = None,
    expert_games: int = 0,
) -> Fairness:
    seated = seat_bots(bots, rules.players)
    check_games_end(rules, seated)
    with stage("Auditing"):
        # A run keeps unequal players in their seats, so it cannot tell the seats from the players.
        if run is None or GameJob(rules, seated, context.seed).seatings > 1:
            rotated = play_line_up(context, "games", rules, seated, games, detailed=True)
        else:
            rotated = run._statistics
        played = rotated if run is None else run._statistics
        first = play_audit_runs(context, played, rotated, seated[0], scaled_down(games, 4))
        size = scaled_down(games, TRY_PART)
        ways = retrials(context, seated, size, expert_games, has_stalls=played.has_stalls)
        ways = ways if played.games_end else []
        again = context.each(
            lambda way: play_audit_runs_again(way.within(context), way, rules, seated), ways
        )
        expert = _expert(context.within("expert"), rules, seated, expert_games)
    findings, tries = tried_findings(first, dict(zip(ways, again, strict=True)), margin)
    result = Fairness(
        seats=_seats(rotated, margin),
        skill=pd.DataFrame([*_skill(first), *_luck(played)], columns=_SKILL_COLUMNS.split()),
        statistics=_statistics(played),
        leader=_leader(played),
        length=pd.concat([_length(played, "rounds"), _length(played, "turns")], ignore_index=True),
        wilds=by_dealt_wilds(played),
        wild_worth=wild_worth(played),
        buys=_buys(first, adjustable(seated[0])),
        expert=expert,
        findings=findings,
        tries=tries,
        rules=rules,
        notes=tuple(played.notes()),
    )
    for table in frames_of(result).values():
        attach_provenance(table, rules, seated, context.seed)
    return result


def _seats(played: GameStatistics, margin: float) -> pd.DataFrame:
    players, fair = played.rules.players, played.fair_share
    shares = played.seat_shares().estimate(simultaneous(players))
    edges = zip(shares.low - fair, shares.high - fair, strict=True)
    return frame(
        played.games,
        seat=range(players),
        **columns("win_share", shares),
        fair_share=fair,
        margin=margin,
        verdict=[verdict(*edge, margin) if played.games_end else INCONCLUSIVE for edge in edges],
    )


def _skill(first: AuditRuns) -> list[dict[str, object]]:
    """Equals win equally, by symmetry, so a table of them has no row."""
    return [
        _chance(played, name, "skill", first.wins_of(name))
        for name, played in first.odd_ones.items()
        if played.seatings > 1
    ]


def _luck(played: GameStatistics) -> list[dict[str, object]]:
    if not has_lucky_wilds(played.rules):
        return []
    shares = luck_shares(played)
    names = ("most_wilds", "fewest_wilds")
    return [_chance(played, who, "luck", shares[at]) for at, who in enumerate(names)]


def _chance(played: GameStatistics, who: str, factor: str, wins: Statistic) -> dict[str, object]:
    return {
        "who": who,
        "factor": factor,
        **columns("win_share", wins.estimate()),
        "fair_share": played.fair_share,
        "n": played.games,
        "unit": "games",
    }


def _statistics(played: GameStatistics) -> pd.DataFrame:
    rows = [
        {"meaning": meaning, "metric": name, "label": label, "kind": statistic.kind}
        | columns("value", statistic.estimate())
        for name, (meaning, label, statistic, *_) in played.metrics().items()
    ]
    return pd.DataFrame(rows).assign(n=played.games, unit="games")


def _leader(played: GameStatistics) -> pd.DataFrame:
    shares = columns("win_share", played.leader_shares().estimate())
    values = {**shares, "fair_share": played.fair_share, "already_over": played.already_over()}
    table = frame(played.games, played=TENTHS / 10, **values)
    return table if played.has_halfway else table.iloc[:0]


def _length(played: GameStatistics, measure: str) -> pd.DataFrame:
    counts = played.histogram(measure)
    seen = np.flatnonzero(counts.sum(axis=0))
    bins = np.arange(max(seen[0] - 1, 0), seen[-1] + 1) if seen.size else seen
    done = share(counts.cumsum(axis=1)[:, bins], played.tallies["games"][:, None])
    at_most = (BIN_STARTS + BIN_WIDTHS - 1)[bins].astype(int)
    clock = at_most * (minutes(1, played.rules) if measure == "turns" else np.nan)
    values = {"at_most": at_most, "minutes": clock, **columns("share", done)}
    return frame(played.games, measure=measure, **values)


def _buys(first: AuditRuns, bot: Bot) -> pd.DataFrame:
    never = first.buyers.get(0)
    rows = [
        {
            "bot": str(bot),
            "allowed": limit,
            **columns("buys", played.buys().estimate(), named=True),
            **columns("win_share", played.win_share().estimate()),
            "fair_share": played.fair_share,
            **columns("gain", _gain(played, never), named=True),
            "n": played.games,
            "unit": "games",
        }
        for limit, played in first.buyers.items()
        if never
    ]
    return pd.DataFrame(rows, columns=_BUY_COLUMNS.split())


def _gain(played: GameStatistics, never: GameStatistics) -> Estimate:
    return EXACTLY_ZERO if played is never else (played.win_share() - never.win_share()).estimate()


def _expert(context: RunContext, rules: Rules, bots: tuple[Bot, ...], games: int) -> pd.DataFrame:
    """How far the table can be exploited, at the least: a better player would gain more."""
    if not games:
        return pd.DataFrame(columns=_EXPERT_COLUMNS.split())
    played, gain = expert_gain(context, rules, bots, games)
    return frame(
        played.games,
        in_place_of=[str(bots[0])],
        rivals=",".join(map(str, bots[1:])),
        **columns("win_share", played.win_share().estimate()),
        fair_share=played.fair_share,
        **columns("gain", gain.estimate(), named=True),
    )
