"""What a study of blitz claims, and the other tables at which it is tried."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from statistics import mode
from typing import Any

from tresssim.blitz.analysis.run import table_statistics, win_shares
from tresssim.blitz.analysis.study_games import (
    CHILD,
    EVEN,
    FASTER,
    POST_PILES,
    Study,
    pile_for_child,
)
from tresssim.blitz.model.lineup import BOTS, Lineup, line_up
from tresssim.blitz.model.rules import Rules
from tresssim.results.findings import (
    MOST_UNFINISHED,
    Finding,
    Try,
    Variation,
    by_each_bot,
    first_look,
    note,
    try_all,
)
from tresssim.stats.grouped import Statistic
from tresssim.stats.verdicts import MEAN_MARGIN, SHARE_MARGIN

_OTHER_READINGS = {"move_whole_piles": True, "short_turn": "carry"}


def variations(rule_sets: Collection[Rules], bots: Sequence[str]) -> list[Variation]:
    """Cross these strategies with each assumed rule read the other way, and with both.

    An option that the rules set themselves is no assumption.
    """
    usual = Rules()
    open_ = [
        (name, other)
        for name, other in _OTHER_READINGS.items()
        if all(getattr(rules, name) == getattr(usual, name) for rules in rule_sets)
    ]
    readings = [Variation("reading", "", name, ((name, other),)) for name, other in open_]
    if len(open_) > 1:
        readings.append(Variation("reading", "", "loose", tuple(open_)))
    return by_each_bot(readings, bots)


def other_strategies(lineup: Lineup) -> list[str]:
    return [bot for bot in BOTS if bot not in lineup.bots]


def varied(lineup: Lineup, variation: Variation) -> Lineup:
    """Change the rules, and let the commonest strategy give way to the variation's."""
    usual = mode(reversed(lineup.bots))
    bots = tuple(variation.bot or bot if bot == usual else bot for bot in lineup.bots)
    return Lineup(lineup.rules.replace(**dict(variation.changes)), bots, lineup.speeds)


Measure = Callable[[Study, Lineup], Statistic | None]

_TRY_PART = 2  # a try plays one game for every so many of a chart's point


def findings(study: Study) -> list[Finding]:
    """Find, try and decide each claim, best first."""
    own, games = line_up(study.rules), -(-study.games // _TRY_PART)
    measures: dict[str, Measure] = {}
    looks: dict[str, Finding] = {}

    def claim(name: str, measure: Measure, against: float | None, **more: Any) -> None:
        first = measure(study, own)
        assert first is not None
        margin = SHARE_MARGIN if first.kind == "share" else MEAN_MARGIN * float(first.value)
        measures[name] = measure
        looks[name] = first_look(name, first.estimate(), against, margin, n=study.games, **more)

    def play(variation: Variation, names: list[str]) -> dict[str, Try]:
        context = study.context.fresh(f"again {variation.name}")
        again, table = replace(study, context=context, games=games), varied(own, variation)
        found = {name: measures[name](again, table) for name in names}
        return {
            name: Try(variation, each.estimate(), games) for name, each in found.items() if each
        }

    claim("faster_wins", _faster_wins, EVEN, facts={"faster": ("share", FASTER - 1)})
    claim("building_pays", _never_builds, EVEN)
    five, three = (_of_table("deadlocked_rounds", piles)(study, own) for piles in POST_PILES)
    shares = {"five": ("share", five.value), "three": ("share", three.value)}
    claim("three_piles", _more_deadlocks, 0, kind="points", facts=shares)
    games_end = _of_table("unfinished_games")(study, own).value <= MOST_UNFINISHED
    if games_end:
        target = {"target": ("whole", own.rules.target)}
        claim("rounds", _of_table("rounds"), None, kind="mean", facts=target)
    size = pile_for_child(study, own.rules, CHILD, study.full_pile, study.games)
    child = {"speed": ("share", CHILD), "cards": ("cards", size)}
    claim("even_pile", _child_wins(size), None, facts=child)
    claim("caller_outscored", _of_table("caller_outscored"), None)
    ways = variations([own.rules], other_strategies(own))
    found = [*try_all(study.context, looks, lambda _: ways, play).values()]
    return found if games_end else [*found, note("unfinished")]


def _faster_wins(study: Study, table: Lineup) -> Statistic:
    return win_shares(study.play(table.rules, table.bots, [FASTER, 1]))[0]


def _never_builds(study: Study, table: Lineup) -> Statistic | None:
    if table.bots[1] == "centre":
        return None
    return win_shares(study.play(table.rules, ["centre", table.bots[1]]))[0]


def _more_deadlocks(study: Study, table: Lineup) -> Statistic:
    five, three = (_of_table("deadlocked_rounds", piles)(study, table) for piles in POST_PILES)
    return three - five


def _of_table(metric: str, piles: int | None = None) -> Callable[[Study, Lineup], Statistic]:
    def measure(study: Study, table: Lineup) -> Statistic:
        rules = table.rules.replace(post_piles=piles) if piles else table.rules
        return table_statistics(study.play(rules, table.bots))[metric]

    return measure


def _child_wins(size: int) -> Measure:
    """Do as advised, on other deals than those that chose the size."""

    def measure(study: Study, table: Lineup) -> Statistic:
        rules = table.rules.replace(blitz_pile=[size, study.full_pile])
        return win_shares(study.play(rules, table.bots, [CHILD, 1], fresh=True))[0]

    return measure
