"""The questions of the Dutch Blitz report, each answered as a tidy table.

Seat 0 is always the player whom a question is about: the faster, the weaker, the child.
"""

from collections.abc import Iterator
from math import ceil

import pandas as pd

from tresssim.blitz.analysis.claims import findings
from tresssim.blitz.analysis.run import table_statistics
from tresssim.blitz.analysis.study_games import (
    CHILD,
    FASTER,
    POST_PILES,
    Row,
    Study,
    child_plays,
    even_speed,
    measure,
    pile_for_child,
    wins_of,
)
from tresssim.blitz.model.cards import MAX_PLAYERS
from tresssim.blitz.model.lineup import BOTS, DEFAULT_BOT, Bots
from tresssim.blitz.model.rules import Rules
from tresssim.inputs.errors import InputError
from tresssim.results.columns import columns
from tresssim.results.comparison import comparison_table
from tresssim.results.findings import findings_table, tries_table, with_too_few
from tresssim.runs.progress import stage
from tresssim.stats.intervals import Estimate, floats
from tresssim.stats.verdicts import Margins

__all__ = ["CHILD", "FASTER", "POST_PILES", "STUDY_VERSION", "Study", "answer"]

# Raise this when a question changes: saved reports are then played again.
STUDY_VERSION = 3

SPEEDS = (1.0, 1.05, 1.1, 1.15, 1.2, 1.3, 1.4, 1.5)
MATCHES = (("centre", "blitz_first"), ("blitz_first", "careful"), ("centre", "careful"))
POST_METRICS = ("deadlocked_rounds", "stalled_rounds", "round_seconds", "rounds", "game_seconds")
CHILD_SPEEDS = (0.9, 0.8, 0.7, 0.6, 0.5)
_SIZES_TO_SUIT = 6
TIMINGS = (
    *("turn_time", "pick_up_time", "centre_time", "post_time", "take_back_time", "notice_delay"),
    *("jitter", "misplay_rate", "dutch_pause", "stuck_pause"),
)
_SENSITIVITY_SHARE = 0.25  # of the games, since every finding is measured some twenty times


def answer(study: Study) -> dict[str, pd.DataFrame]:
    questions = _speed, _worth, _post_piles, _length, _handicap, _sensitivity, _tries
    tables: dict[str, pd.DataFrame] = {}
    with stage("Studying Dutch Blitz", steps=len(questions)):
        for question in questions:
            with stage(question.__name__.replace("_", " ").strip().capitalize()):
                tables |= question(study)
    return tables | {"played": pd.DataFrame({"games": [study.games_played]})}


def _tries(study: Study) -> dict[str, pd.DataFrame]:
    found = with_too_few(findings(study))
    return {"found": findings_table(found), "tries": tries_table(found)}


def _speed(study: Study) -> dict[str, pd.DataFrame]:
    rows = (
        {"bot": bot, "speed": speed}
        | columns("win_share", wins_of(study.play(study.rules, bot, [speed, 1])))
        for bot in BOTS
        for speed in SPEEDS
    )
    return {"speed": study.table(rows)}


def _even_speed(
    study: Study, rules: Rules, bots: Bots, games: int | None = None, guess: float = 1
) -> Estimate:
    return even_speed(
        lambda speed: wins_of(study.play(rules, bots, [speed, 1], games=games)), guess
    )


def _worth(study: Study) -> dict[str, pd.DataFrame]:
    """How fast the simpler strategy must be to win half its games against the better one."""
    rows = (
        {"bot": bots[0], "against": bots[1]}
        | columns("even_speed", _even_speed(study, study.rules, bots))
        | columns("win_share", wins_of(study.play(study.rules, bots)), named=True)
        for bots in MATCHES
    )
    return {"worth": study.table(rows)}


def _post_piles(study: Study) -> dict[str, pd.DataFrame]:
    """`a` is five post piles and `b` three."""
    arms = [study.rules.replace(post_piles=piles) for piles in POST_PILES]
    claims, compared = len(BOTS) * len(POST_METRICS), []
    for bot in BOTS:
        five, three = (table_statistics(study.play(rules, bot)) for rules in arms)
        five = {metric: five[metric] for metric in POST_METRICS}
        table = comparison_table(
            five, three, n=study.games, unit="games", margins=Margins(), claims=claims
        )
        compared.append(table.assign(bot=bot))
    lengths = [study.run(rules).round_lengths.assign(post_piles=rules.post_piles) for rules in arms]
    return {
        "post_piles": pd.concat(compared, ignore_index=True),
        "round_lengths": pd.concat(lengths, ignore_index=True),
    }


def _length(study: Study) -> dict[str, pd.DataFrame]:
    def row(players: int) -> Row:
        tallies = study.play(study.rules.replace(players=players))
        outscored = columns("caller_outscored", measure(tallies, "caller_outscored"))
        rounds = columns("rounds", measure(tallies, "rounds"), named=True)
        unfinished = columns("unfinished", measure(tallies, "unfinished_games"), named=True)
        return {"players": players} | outscored | rounds | unfinished

    usual = study.run(study.rules)
    return {
        "summary": usual.summary,
        "game_lengths": usual.game_lengths,
        "players": study.table(map(row, range(2, MAX_PLAYERS + 1))),
    }


def _handicap(study: Study) -> dict[str, pd.DataFrame]:
    rules, full = study.rules, study.full_pile

    def confirmed(speed: float) -> Row:
        size = pile_for_child(study, rules, speed, full, study.games)
        tallies = child_plays(study, rules, speed, size, fresh=True)
        return (
            {"speed": speed, "blitz_pile": size}
            | columns("win_share", wins_of(tallies))
            | columns("rounds", measure(tallies, "rounds"), named=True)
        )

    def suits(size: int) -> Row:
        uneven = rules.replace(blitz_pile=[size, full])
        return {"blitz_pile": size} | columns("even_speed", _even_speed(study, uneven, None))

    curves = (
        {"speed": speed, "blitz_pile": size}
        | columns("win_share", wins_of(child_plays(study, rules, speed, size)))
        for speed in CHILD_SPEEDS
        for size in range(1, full + 1)
    )
    return {
        "handicap": study.table(curves),
        "even_piles": study.table(map(confirmed, CHILD_SPEEDS)),
        "even_speeds": study.table(map(suits, range(full, 0, -1)[:_SIZES_TO_SUIT])),
    }


def variants(rules: Rules) -> Iterator[tuple[str, str, Rules]]:
    """Each timing halved and doubled, where its limits allow, and each other reading of a rule."""
    changes = [
        (timing, change, getattr(rules, timing) * factor)
        for timing in TIMINGS
        for change, factor in (("half", 0.5), ("double", 2))
    ]
    changes.append(("move_whole_piles", "other", not rules.move_whole_piles))
    changes.append(("short_turn", "other", "carry" if rules.short_turn == "as_is" else "as_is"))
    for name, change, value in changes:
        try:
            changed = rules.replace(**{name: value})
        except InputError:
            continue
        if changed != rules:
            yield name, change, changed


def _sensitivity(study: Study) -> dict[str, pd.DataFrame]:
    games = ceil(study.games * _SENSITIVITY_SHARE)
    usual = _findings(study, study.rules, games, {})
    measured = [("", "none", "", usual)]
    for name, change, rules in variants(study.rules):
        setting = str(getattr(rules, name)).lower()
        measured.append((name, change, setting, _findings(study, rules, games, usual)))
    rows = (
        {"finding": finding, "option": name, "change": change, "setting": setting}
        | columns("value", estimate)
        for name, change, setting, figures in measured
        for finding, estimate in figures.items()
    )
    return {"sensitivity": study.table(rows, games)}


def _findings(
    study: Study, rules: Rules, games: int, usual: dict[str, Estimate]
) -> dict[str, Estimate]:
    """Each main finding under these rules. The searches start from the `usual` findings."""

    def guess(finding: str, otherwise: float) -> float:
        return float(usual[finding].value) if usual else otherwise

    found = {"faster_wins": wins_of(study.play(rules, DEFAULT_BOT, [FASTER, 1], games=games))}
    for bots in MATCHES[:2]:
        name = f"worth_{bots[1]}"
        found[name] = _even_speed(study, rules, bots, games, guess(name, 1))
    for piles in POST_PILES:
        tallies = study.play(rules.replace(post_piles=piles), games=games)
        found[f"deadlocks_{piles}"] = measure(tallies, "deadlocked_rounds")
        found[f"seconds_{piles}"] = measure(tallies, "round_seconds")
    for metric in ("rounds", "caller_outscored"):
        found[metric] = measure(study.play(rules, games=games), metric)
    size = pile_for_child(study, rules, CHILD, int(guess("even_pile", study.full_pile)), games)
    found["even_pile"] = Estimate(*(floats(size),) * 3)
    return found
