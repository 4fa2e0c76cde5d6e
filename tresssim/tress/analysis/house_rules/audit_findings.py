"""What an audit finds, and the tries of each finding."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple

import pandas as pd

from tresssim.results.columns import columns
from tresssim.results.comparison import less
from tresssim.results.tries import UNCLEAR, Try, Way, standing, tried, tries_table
from tresssim.stats.grouped import Statistic
from tresssim.stats.intervals import LEVEL, Estimate, simultaneous
from tresssim.stats.verdicts import HIGHER, INCONCLUSIVE, LOWER, SAME, verdict
from tresssim.tress.analysis.games.limits import SETTLED
from tresssim.tress.analysis.house_rules.audit_games import WEAK, AuditRuns
from tresssim.tress.analysis.house_rules.retrials import (
    NO_ESTIMATE,
    Retrial,
    agreement,
    standing_words,
)
from tresssim.tress.analysis.house_rules.wilds import has_lucky_wilds, luck_shares, wild_effect

LENGTH_SLACK = 0.1  # of its length, within which a game takes about as long
Key = tuple[str, str]  # a finding and its subject
_COLUMNS = "finding subject label kind value low high against margin verdict standing n unit"


class Figure(NamedTuple):
    """The finding is whether this lies more than the margin above or below `against`."""

    label: str
    statistic: Statistic
    margin: float
    games: int
    against: float = 0
    level: float = LEVEL

    @property
    def estimate(self) -> Estimate:
        return self.statistic.estimate(self.level)

    @property
    def verdict(self) -> str:
        _, low, high = (float(each) - self.against for each in self.estimate)
        return verdict(low, high, self.margin)


def tried_findings(
    first: AuditRuns, again: Mapping[Retrial, AuditRuns | None], margin: float
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The findings, each with its standing, and their tries. Unfinished games give none."""
    figures = dict(_figures(first, margin)) if first.played.games_end else {}
    others = {
        retrial: dict(_figures(each, margin)) if each else {} for retrial, each in again.items()
    }
    found = {key: figure for key, figure in figures.items() if figure.verdict != INCONCLUSIVE}
    tries = tries_table(
        row
        for key, figure in found.items()
        for row in (*_played_again(key, figure, others), *_measured_otherwise(key, figure, first))
    )
    rows = [
        {
            "finding": finding,
            "subject": subject,
            "label": figure.label,
            "kind": figure.statistic.kind,
            **columns("value", figure.estimate),
            "against": figure.against,
            "margin": figure.margin,
            "verdict": figure.verdict,
            "standing": standing_words(standing(tries, finding, subject)),
            "n": figure.games,
            "unit": "games",
        }
        for (finding, subject), figure in figures.items()
    ]
    return pd.DataFrame(rows, columns=_COLUMNS.split()), tries


def _figures(runs: AuditRuns, margin: float) -> Iterator[tuple[Key, Figure]]:
    """Those that these rules leave to be asked."""
    played, games, metrics = runs.played, runs.played.games, runs.played.metrics()
    edges, level = runs.rotated.seat_edges(), simultaneous(played.rules.players)
    for seat in range(played.rules.players):
        label = f"seat {seat} wins, over a fair share"
        figure = Figure(label, edges[seat], margin, runs.rotated.games, level=level)
        yield ("seats", f"seat {seat}"), figure
    yield from _skill_and_luck(runs, margin)
    if played.has_halfway:
        leader = metrics["halfway_leader_wins"].statistic
        edge = less(leader, played.fair_share)
        yield ("lead", ""), Figure("halfway leader wins, over a fair share", edge, margin, games)
        yield ("halfway", ""), Figure("halfway leader wins", leader, 0, games, SETTLED)
    if played.knows_turns:
        median = metrics["minutes_median"].statistic
        usual = float(median.value)
        figure = Figure("minutes a game, median", median, LENGTH_SLACK * usual, games, usual)
        yield ("length", ""), figure
    if has_lucky_wilds(played.rules):
        label = "one more dealt wild, on getting down"
        yield ("wilds", ""), Figure(label, wild_effect(played, "down"), margin, games)
    if 0 in runs.buyers and len(runs.buyers) > 1:
        never, *_, freely = runs.buyers.values()
        gain = freely.win_share() - never.win_share()
        yield ("buying", ""), Figure("wins gained by buying", gain, margin, never.games)


def _skill_and_luck(runs: AuditRuns, margin: float) -> Iterator[tuple[Key, Figure]]:
    played, has_luck = runs.played, has_lucky_wilds(runs.played.rules)
    if has_skill := {runs.good[1], WEAK} <= runs.odd_ones.keys():
        games = min(runs.odd_ones[bot].games for bot in (runs.good[1], WEAK))
        skill = runs.wins_of(runs.good[1]) - runs.wins_of(WEAK)
        yield ("skill", ""), Figure(f"wins of {runs.good[1]}, over {WEAK}", skill, margin, games)
    if has_luck:
        label = "wins with most wilds, over fewest"
        yield ("luck", ""), Figure(label, _luck(runs), margin, played.games)
    if has_skill and has_luck:
        label = "the gap by skill, over that by luck"
        yield ("skill_over_luck", ""), Figure(label, skill - _luck(runs), margin, games)


def _luck(runs: AuditRuns) -> Statistic:
    shares = luck_shares(runs.played)
    return shares[0] - shares[1]


def _played_again(
    key: Key, found: Figure, others: Mapping[Retrial, Mapping[Key, Figure]]
) -> Iterator[Try]:
    for retrial, figures in others.items():
        how = (*key, retrial.way, retrial.variant)
        if not figures:
            yield tried(*how, NO_ESTIMATE, UNCLEAR, 0)
        elif figure := figures.get(key):
            estimate = figure.statistic.estimate()
            outcome = agreement(estimate, found.verdict, found.margin, found.against)
            yield tried(*how, estimate, outcome, figure.games)


def _measured_otherwise(key: Key, found: Figure, runs: AuditRuns) -> Iterator[Try]:
    """A figure must come out about the same, and an effect must point the same way."""
    is_figure = key[0] == "length"
    if is_figure or found.verdict in (HIGHER, LOWER):
        for way, words, statistic in _other_measures(key[0], runs):
            estimate, margin = statistic.estimate(), found.margin * (found.verdict == SAME)
            outcome = agreement(estimate, found.verdict, margin, found.against)
            yield tried(*key, way, words, estimate, outcome, found.games)


def _other_measures(finding: str, runs: AuditRuns) -> Iterator[tuple[Way, str, Statistic]]:
    played, odd = runs.played, runs.odd_one
    if finding == "skill":
        weak, strong = (runs.odd_ones[bot].mean_place(odd) for bot in (WEAK, runs.good[1]))
        yield "measure", "the mean place", weak - strong
    elif finding == "luck":
        yield "chance", "a fair share", less(luck_shares(played)[0], played.fair_share)
    elif finding == "skill_over_luck" and runs.good[0] in runs.odd_ones:
        skill = runs.wins_of(runs.good[1]) - runs.wins_of(runs.good[0])
        yield (
            "measure",
            f"the smaller gap from {runs.good[0]} to {runs.good[1]}",
            skill - _luck(runs),
        )
    elif finding == "lead":
        last = less(played.metrics()["halfway_last_wins"].statistic, played.fair_share)
        yield "measure", "the last player's chance", _negated(last)
    elif finding == "length":
        yield "measure", "the mean", played.length("minutes")
    elif finding == "wilds":
        yield "measure", "going out", wild_effect(played, "out")
        yield "measure", "winning the game", wild_effect(played, "win")
        yield "measure", "the penalty", _negated(wild_effect(played, "penalty"))
    elif finding == "buying":
        never, *_, freely = runs.buyers.values()
        yield "measure", "the mean place", never.mean_place() - freely.mean_place()


def _negated(statistic: Statistic) -> Statistic:
    return replace(statistic, value=-statistic.value, influence=-statistic.influence)
