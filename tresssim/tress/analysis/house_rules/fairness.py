"""The audit of one rule set: seats, skill and luck, comebacks, ambushes, wilds and buys."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import ClassVar

import numpy as np
import pandas as pd

from tresssim.inputs.counts import Count, parse_count, parse_fraction
from tresssim.results.columns import columns, frame
from tresssim.results.findings import (
    MEASURED,
    Finding,
    findings_table,
    tries_table,
    with_too_few,
)
from tresssim.results.result import Result, frames_of, provenance
from tresssim.results.tables import ResultTable
from tresssim.runs.context import Folder, RunContext, Scheduler
from tresssim.runs.progress import stage
from tresssim.stats.grouped import Statistic, share
from tresssim.stats.intervals import EXACTLY_ZERO, Estimate, simultaneous
from tresssim.stats.verdicts import INCONCLUSIVE, MEAN_MARGIN, SHARE_MARGIN, verdict
from tresssim.text.language import Language
from tresssim.tress.analysis.games.endless import check_games_end
from tresssim.tress.analysis.games.job import GameJob
from tresssim.tress.analysis.games.line_ups import (
    DEFAULT_GAMES,
    adjustable,
    cast_of,
    play_line_up,
    scaled_down,
)
from tresssim.tress.analysis.games.metrics import course_table, measure, metrics_table
from tresssim.tress.analysis.games.run import Run
from tresssim.tress.analysis.games.simulate import setting_of
from tresssim.tress.analysis.games.statistics import HALFWAY, SELDOM_LEVEL, GameStatistics
from tresssim.tress.analysis.games.tallies import BIN_STARTS, BIN_WIDTHS, TENTHS
from tresssim.tress.analysis.house_rules.wilds import (
    by_dealt_wilds,
    has_lucky_wilds,
    luck_shares,
    wild_effect,
    wild_worth,
)
from tresssim.tress.analysis.tries import WEAK, Claim, Setup, find, if_played, parse_expert_games
from tresssim.tress.model.arguments import documented
from tresssim.tress.model.bots import EXPERT, Bot, BotsLike, seat_bots
from tresssim.tress.model.idle_options import possible_buys
from tresssim.tress.model.rearranging import handicaps, without_handicaps
from tresssim.tress.model.rules import Rules, RulesLike, as_rules
from tresssim.tress.text import WORDING, language
from tresssim.tress.text.tables import audit_tables

_SIDE_PART, _TRY_PART = 4, 30  # a side experiment and a try play one game for every so many
_MOST_BUYS_TRIED = 5
_FINDING_COLUMNS = (
    "finding subject label kind value low high against margin verdict standing n unit"
)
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
    course: pd.DataFrame
    leader: pd.DataFrame
    length: pd.DataFrame
    wilds: pd.DataFrame
    wild_worth: pd.DataFrame
    buys: pd.DataFrame
    expert: pd.DataFrame
    findings: pd.DataFrame
    tries: pd.DataFrame
    rules: Rules
    _found: tuple[Finding, ...]

    _wording = WORDING
    _kinds: ClassVar = {"leader": "halfway", "length": "bedtime"}

    def _details(self, say: Language) -> Iterator[ResultTable]:
        return audit_tables(frames_of(self), say)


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
    """Audit one rule set, and try each finding with other bots and readings of the rules.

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
        setup = Setup(context, rules, seated, scaled_down(games, _SIDE_PART)).knowing(played)
        skill, buys = _skill(setup), _buys(setup)
        claims = _claims(setup, rotated, margin) if played.games_end else ()
        found = find(setup, claims, scaled_down(games, _TRY_PART), expert_games)
        expert = _expert(context.within("expert"), rules, seated, expert_games)
    return Fairness(
        seats=_seats(rotated, margin),
        skill=pd.DataFrame([*skill, *_luck(played)], columns=_SKILL_COLUMNS.split()),
        statistics=metrics_table(played),
        course=course_table(played),
        leader=_leader(played),
        length=pd.concat([_length(played, "rounds"), _length(played, "turns")], ignore_index=True),
        wilds=by_dealt_wilds(played),
        wild_worth=wild_worth(played),
        buys=buys,
        expert=expert,
        findings=_findings(found),
        tries=tries_table(found),
        rules=rules,
        _found=with_too_few([*found, *_beaten_by(expert), *played.notes()]),
    )._marked(provenance(rules, seated, context.seed))


def _claims(own: Setup, rotated: GameStatistics, margin: float) -> Iterator[Claim]:
    """List what these rules leave to be asked, best first."""
    rules, played, fair = own.rules, own.played, 1 / own.rules.players
    even = ("share", fair)

    def of(metric: str) -> Callable[[Setup], Statistic]:
        return lambda setup: measure(setup.played, metric).statistic

    def of_one(play: Callable[[Setup], GameStatistics | None], name: str) -> Iterator[Claim]:
        def wins(setup: Setup) -> Statistic | None:
            games = play(setup)
            return games.win_share() if games else None

        if first := if_played(play, own):
            look = first.win_share().estimate(), first.games
            yield Claim(
                name,
                wins,
                fair,
                margin,
                facts={"fair": even},
                bears_on=("free_discard",),
                first=look,
            )

    if possible_buys(rules):
        yield from of_one(_choosy_buyer, "choosy")
        yield from of_one(lambda setup: _buyer(setup, 0), "buying")
    if played.has_halfway and "sole_leaders" in played.tallies:
        last = ("share", of("halfway_last_wins")(own).value)
        led = ("share", played.tallies["sole_leaders"][:, HALFWAY].sum() / played.games)
        shares = {"last": last, "led": led}
        yield Claim("lead", of("halfway_leader_wins"), fair, margin, facts=shares)
        if of("level_at_halfway")(own).value > SELDOM_LEVEL:
            yield Claim("level", of("level_at_halfway"), margin=margin)
    if own.usual.name != WEAK and (weak := if_played(own.wins_of_one, WEAK, own.bots[0])):
        look = weak[0].estimate(), weak[1]
        yield Claim("skill", _weak_wins, fair, margin, facts={"fair": even}, first=look)
    look = rotated.seat_shares()[0].estimate(simultaneous(rules.players)), rotated.games
    yield Claim(
        "seats", lambda s: s.played.seat_shares()[0], fair, margin, facts={"fair": even}, first=look
    )
    if played.knows_turns:
        median, long = (played.quantile("minutes", q).value for q in (0.5, 0.9))
        facts = {"long": ("duration", long)}
        yield Claim(
            "length",
            of("minutes_median"),
            None,
            MEAN_MARGIN * float(median),
            "duration",
            facts=facts,
        )
    if has_lucky_wilds(rules):
        unlucky = {"unlucky": ("share", luck_shares(played)[1].value)}
        yield Claim("luck", lambda s: luck_shares(s.played)[0], fair, margin, facts=unlucky)
        yield Claim("wilds", lambda s: wild_effect(s.played, "down"), 0, margin, "points")


def _weak_wins(setup: Setup) -> Statistic | None:
    return None if setup.usual.name == WEAK else setup.wins_of_one(WEAK, setup.bots[0])[0]


def _buyer(setup: Setup, limit: int) -> GameStatistics:
    """Let one player limit its buys. At the rules' own limit it is like the others."""
    bot = adjustable(setup.bots[0])
    is_free = min(limit, bot.parameters["buys"]) == possible_buys(setup.rules)
    return _one_other(setup, f"buys={limit}", bot if is_free else bot.with_parameters(buys=limit))


def _choosy_buyer(setup: Setup) -> GameStatistics | None:
    """Let one player buy only cards that help, if the others buy more."""
    bot = adjustable(setup.bots[0])
    if not bot.parameters.get("eagerness"):
        return None
    return _one_other(setup, "choosy", bot.with_parameters(eagerness=0))


def _one_other(setup: Setup, name: str, other: Bot) -> GameStatistics:
    bots = (other, *[adjustable(setup.bots[0])] * (setup.rules.players - 1))
    return setup.play(name, bots, without_handicaps(setup.rules), within="buys")


def _findings(found: list[Finding]) -> pd.DataFrame:
    table = findings_table(found).rename(columns={"claim": "finding"})
    table["label"] = [language()(f"finding.{each.claim}.label") for each in found]
    return table[_FINDING_COLUMNS.split()].astype(
        dict.fromkeys(("value", "low", "high", "against"), float)
    )


def _beaten_by(expert: pd.DataFrame) -> list[Finding]:
    """Say what `expert` wins at this very table, which needs no tries."""
    return [
        Finding(
            "expert",
            MEASURED,
            value=row["win_share"],
            low=row["low"],
            high=row["high"],
            n=row["n"],
            facts={
                "games": ("games", row["n"]),
                "least": ("share", row["low"]),
                "most": ("share", row["high"]),
            },
        )
        for row in expert.to_dict("records")
    ]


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


def _skill(setup: Setup) -> list[dict[str, object]]:
    """Equals win equally, by symmetry, so a table of them has no row."""
    first, is_even = setup.bots[0], len(set(handicaps(setup.rules))) == 1
    names = [name for name in cast_of(setup.context).quick if Bot(name) != first or not is_even]
    with stage("Skill", steps=len(names)):
        found = setup.context.each(lambda name: if_played(setup.wins_of_one, name, first), names)
    return [
        _chance(setup.rules, name, "skill", *won)
        for name, won in zip(names, found, strict=True)
        if won
    ]


def _luck(played: GameStatistics) -> list[dict[str, object]]:
    if not has_lucky_wilds(played.rules):
        return []
    shares = luck_shares(played)
    names = ("most_wilds", "fewest_wilds")
    return [
        _chance(played.rules, who, "luck", shares[at], played.games) for at, who in enumerate(names)
    ]


def _chance(rules: Rules, who: str, factor: str, wins: Statistic, games: int) -> dict[str, object]:
    return {
        "who": who,
        "factor": factor,
        **columns("win_share", wins.estimate()),
        "fair_share": 1 / rules.players,
        "n": games,
        "unit": "games",
    }


def _leader(played: GameStatistics) -> pd.DataFrame:
    shares = columns("win_share", played.leader_shares().estimate())
    values = {**shares, "fair_share": played.fair_share, "already_over": played.already_over()}
    table = frame(played.games, played=TENTHS / 10, **values)
    return table if played.has_halfway and table["win_share"].notna().any() else table.iloc[:0]


def _length(played: GameStatistics, unit: str) -> pd.DataFrame:
    counts = played.histogram(unit)
    seen = np.flatnonzero(counts.sum(axis=0))
    bins = np.arange(max(seen[0] - 1, 0), seen[-1] + 1) if seen.size else seen
    done = share(counts.cumsum(axis=1)[:, bins], played.tallies["games"][:, None])
    at_most = (BIN_STARTS + BIN_WIDTHS - 1)[bins].astype(int)
    clock = played.minutes_at(at_most) if unit == "turns" else at_most * np.nan
    values = {"at_most": at_most, "minutes": clock, **columns("share", done)}
    return frame(played.games, measure=unit, **values)


def _buys(setup: Setup) -> pd.DataFrame:
    most, bot = possible_buys(setup.rules), adjustable(setup.bots[0])
    limits = [*range(min(most, _MOST_BUYS_TRIED)), most] if most else []
    with stage("Buying"):
        found = setup.context.each(lambda limit: if_played(_buyer, setup, limit), limits)
    buyers = {limit: played for limit, played in zip(limits, found, strict=True) if played}
    never = buyers.get(0)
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
        for limit, played in buyers.items()
        if never
    ]
    return pd.DataFrame(rows, columns=_BUY_COLUMNS.split())


def _gain(played: GameStatistics, never: GameStatistics) -> Estimate:
    return EXACTLY_ZERO if played is never else (played.win_share() - never.win_share()).estimate()


def _expert(context: RunContext, rules: Rules, bots: tuple[Bot, ...], games: int) -> pd.DataFrame:
    """How far the table can be exploited, at the least: a better player would gain more."""
    if not games:
        return pd.DataFrame(columns=_EXPERT_COLUMNS.split())
    played = play_line_up(context, EXPERT, rules, (Bot(EXPERT), *bots[1:]), games)
    gain = played.win_share() - play_line_up(context, "usual", rules, bots, games).win_share()
    return frame(
        played.games,
        in_place_of=[str(bots[0])],
        rivals=",".join(map(str, bots[1:])),
        **columns("win_share", played.win_share().estimate()),
        fair_share=played.fair_share,
        **columns("gain", gain.estimate(), named=True),
    )
