"""One or two options at each of their values, and the other readings of the rules."""

from collections.abc import Mapping
from contextlib import suppress
from itertools import product

import pandas as pd

from tresssim.inputs.counts import Count, parse_count
from tresssim.inputs.errors import InputError
from tresssim.results.columns import attach
from tresssim.results.describe import notes_in
from tresssim.results.findings import Finding, tries_table
from tresssim.results.result import mark, provenance
from tresssim.runs.context import Folder, RunContext, Scheduler
from tresssim.stats.verdicts import HIGHER, LOWER, MEAN_MARGIN, SHARE_MARGIN, Margins, parse_margins
from tresssim.tress.analysis.games.endless import check_games_end
from tresssim.tress.analysis.games.line_ups import cast_of
from tresssim.tress.analysis.house_rules.changes import answers_to, judge, notes_on, summed_up
from tresssim.tress.analysis.house_rules.variants import (
    contrasts,
    idle_in_variant,
    idle_note,
    play_arms,
    variants_table,
)
from tresssim.tress.analysis.tries import LOOSE, STRICT, parse_expert_games
from tresssim.tress.model.arguments import documented
from tresssim.tress.model.bots import PARAMETERS, Bot, BotsLike, parse_bots, seat_bots
from tresssim.tress.model.contracts import PAR
from tresssim.tress.model.rules import Rules, RulesLike, as_rules
from tresssim.tress.model.sweeps import (
    BASELINE,
    Axes,
    SweepLike,
    parse_sweep,
    sweep_cells,
    value_of,
)
from tresssim.tress.text import language

# The other reading of each assumption. Rules that differ already are tried as ours.
READINGS = {
    "players": 4,
    "jokers": 6,
    **STRICT,
    **LOOSE,
    "buy_priority": "turn_order",
    "starter": "last_out",
}


@documented
def sweep(
    options: SweepLike,
    rules: RulesLike = None,
    *,
    games: Count = 5000,
    bots: BotsLike = None,
    margin: float | str = SHARE_MARGIN,
    mean_margin: float | str = MEAN_MARGIN,
    expert_games: Count = 0,
    seed: Count = 1,
    workers: Count | None = None,
    scheduler: Scheduler = None,
    out: Folder | None = None,
) -> pd.DataFrame:
    """Measure the statistics of `compare` at each value of one or two options, against `rules`.

    Parameters
    ----------
    options : str or dict
        Text such as `"max_buys=0..3 players=2..6"`, or `{"max_buys": range(4)}`. A bot's
        parameter, as in `"eagerness=0,0.5"`, changes the first player who has it, and no other.
    games : int or str
        The games of each combination of values.

    Returns
    -------
    DataFrame
        The rows of `compare` for each combination. `masked_by` and `note` say where another rule
        leaves an option nothing to do.

    Examples
    --------
    >>> table = ts.sweep("max_buys=1,2", games=30)
    """
    context = RunContext.of(seed, workers, scheduler, out)
    margins, experts = parse_margins(margin, mean_margin), parse_expert_games(expert_games)
    size, axes = parse_count(games, "games"), parse_sweep(options, of_bots=True)
    bots = parse_bots(cast_of(context).unless(bots))
    return swept(context, as_rules(rules), axes, bots, size, margins, experts)


def swept(
    context: RunContext,
    rules: Rules,
    axes: Axes,
    bots: BotsLike,
    games: int,
    margins: Margins,
    expert_games: int = 0,
) -> pd.DataFrame:
    of_bot = {name: values for name, values in axes.items() if name in PARAMETERS}
    of_rules = {name: values for name, values in axes.items() if name not in of_bot}
    cells, settings = {}, {}
    line_ups: dict[str, BotsLike] = {}
    for cell in sweep_cells(rules, of_rules).values():
        for given in product(*of_bot.values()):
            line_up, chosen = _with_parameters(bots, cell, dict(zip(of_bot, given, strict=True)))
            setting = {
                name: chosen[name] if name in of_bot else value_of(cell, name) for name in axes
            }
            name = " ".join(f"{option}={value}" for option, value in setting.items())
            cells[name], settings[name] = cell, setting
            line_ups |= {name: line_up} if of_bot else {}
    sizes = (games, margins, expert_games)
    table = against_baseline(context, rules, cells, bots, *sizes, tuple(of_rules), line_ups)
    for at, option in enumerate(axes, 1):
        values = {name: setting[option] for name, setting in settings.items()}
        column = table["variant"].map(values)
        is_mixed = len({type(value) for value in values.values()}) > 1  # as in max_wilds=half,1
        table.insert(at, option, column.astype(str) if is_mixed else column)
    return table


def _with_parameters(
    bots: BotsLike, rules: Rules, changes: dict[str, object]
) -> tuple[BotsLike, dict[str, float]]:
    """Change the first player who has these parameters, and give the values as they were read."""
    if not changes:
        return bots, {}
    seated: list[Bot] = list(seat_bots(bots, rules.players))
    for seat, bot in enumerate(seated):
        if changes.keys() <= bot.parameters.keys():
            seated[seat] = bot.with_parameters(**changes)
            return seated, seated[seat].parameters
    raise InputError(f"no bot at the table has {' and '.join(changes)}: name one with --bots")


def against_baseline(
    context: RunContext,
    rules: Rules,
    variants: Mapping[str, Rules],
    bots: BotsLike,
    games: int,
    margins: Margins,
    expert_games: int = 0,
    options: tuple[str, ...] = (),
    line_ups: Mapping[str, BotsLike] | None = None,
    *,
    with_others: bool = False,
) -> pd.DataFrame:
    """Compare each variant with `rules`. `line_ups` has the bots of those that have their own."""
    rule_sets = {BASELINE: rules, **variants}
    arms = play_arms(context, rule_sets, bots, games, line_ups=line_ups, with_others=with_others)
    baseline = arms.pop(BASELINE)
    tables = contrasts(baseline, arms, margins)
    looks = judge(tables, baseline, arms, expert_games)
    idle = {name: idle_in_variant(baseline, arm, options) for name, arm in arms.items()}
    found: list[Finding] = [each for name in arms for each in answers_to(looks[name])]
    if with_others and len(arms) == 1:
        found = [*summed_up(found), *found]
    else:  # among many variants only the changes are news, the largest first
        found = [each for each in found if each.is_stated and each.verdict in (HIGHER, LOWER)]
        found.sort(key=lambda each: -abs(each.value) / each.margin)
    found += [idle_note(each, name) for name in arms for each in idle[name]]
    notes = [
        each for name, arm in {BASELINE: baseline, **arms}.items() for each in notes_on(name, arm)
    ]
    table = variants_table(tables, idle)
    tries = tries_table(each for name in arms for each in looks[name].values())
    attach(table, notes=notes_in(notes, language()), tries=tries.to_dict("list"))
    return mark(table, "sweep", provenance(rules, parse_bots(bots), context.seed), found + notes)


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
) -> pd.DataFrame:
    """Compare each other reading of an assumed rule with the rules."""
    arms = play_arms(context, {BASELINE: rules, **other_readings(rules, bots)}, bots, games, 0)
    baseline = arms.pop(BASELINE)
    return variants_table(contrasts(baseline, arms, Margins()), {})
