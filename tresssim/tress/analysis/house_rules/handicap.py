"""Searching for the help that makes a game even for a child, and lets her take part."""

from bisect import bisect_left
from dataclasses import dataclass, field
from itertools import islice
from math import isnan
from typing import NamedTuple

import numpy as np
import pandas as pd

from tresssim.inputs.counts import Count, parse_count, parse_fraction
from tresssim.inputs.options import value_text
from tresssim.results.columns import Columns, columns, estimate_of
from tresssim.results.describe import notes_in
from tresssim.results.findings import MEASURED, Finding, note, phrases
from tresssim.results.result import mark, provenance
from tresssim.runs.context import Folder, RunContext, Scheduler
from tresssim.runs.progress import stage
from tresssim.stats.grouped import Statistic
from tresssim.stats.verdicts import SHARE_MARGIN, verdict
from tresssim.tress.analysis.games.line_ups import DEFAULT_GAMES, cast_of, play_line_up, scaled_down
from tresssim.tress.analysis.games.statistics import GameStatistics
from tresssim.tress.bridge.playable import check_playable
from tresssim.tress.model.arguments import documented, either, warn_of_handicaps
from tresssim.tress.model.bots import Bot, BotLike, BotsLike, fill_seats, parse_bot
from tresssim.tress.model.rearranging import handicaps, without_handicaps
from tresssim.tress.model.rules import Rules, RulesLike, as_rules, wild_count
from tresssim.tress.text import language

# Help comes in whole contracts and cards, so a win share within this part of a fair one is even.
NEAR_ENOUGH = 0.2
# Help must leave a child laying down in this share of the rounds, or as often as without it.
_TAKING_PART = 0.5


class Help(NamedTuple):
    start: int = 1
    wilds: int = 0


@dataclass
class Table:
    """The first `children` of the bots get the same help. Player 0 stands for them."""

    context: RunContext
    rules: Rules
    bots: tuple[Bot, ...]
    games: int
    children: int = 1
    detailed: bool = False
    _played: dict[Help, GameStatistics] = field(default_factory=dict, init=False)

    def helped(self, help_: Help) -> Rules:
        adults = self.rules.players - self.children
        return self.rules.replace(
            head_start=[help_.start] * self.children + [1] * adults,
            dealt_wilds=[help_.wilds] * self.children + [0] * adults if help_.wilds else (),
        )

    def play(self, help_: Help) -> GameStatistics:
        if help_ not in self._played:
            name = f"start={help_.start}" + (f" wilds={help_.wilds}" if help_.wilds else "")
            rules = self.helped(help_)
            self._played[help_] = play_line_up(
                self.context, name, rules, self.bots, self.games, detailed=self.detailed
            )
        return self._played[help_]

    def edge(self, help_: Help) -> float:
        """Give a child's wins beyond a fair share, as a part of it.

        Where the adults are fewer, each of them gains or loses more, and that is what counts.
        """
        played, adults = self.play(help_), self.rules.players - self.children
        edge = float(win_shares(played).value[0]) / played.fair_share - 1
        return edge * max(self.children / adults, 1)


def win_shares(played: GameStatistics) -> Statistic:
    """Give each player's share of the wins, as the mean of those with the same bot and help."""
    players = list(zip(played.bots, handicaps(played.rules), strict=True))
    alike = np.array([[one == other for other in players] for one in players])
    return played.results_of(alike)["win_share"]


def nearly_even(table: Table) -> list[Help]:
    """For no wilds, one, and so on until wilds alone are enough: the start nearest to even."""
    found, latest = [], len(table.rules.ladder)
    for wilds in range(_most_wilds(table) + 1):
        found.append(best := _best_start(table, wilds, latest))
        if table.edge(Help(1, wilds)) >= 0:
            break
        latest = best.start if table.rules.winner == "first_done" else 1
    return found


def choose(table: Table, options: list[Help]) -> Help:
    """No help if none is needed. Else, of what is even, that under which she lays down most."""

    def down(help_: Help) -> float:
        return float(np.nan_to_num(table.play(help_).down_share().value))

    if table.edge(Help()) >= -NEAR_ENOUGH:
        return Help()
    enough = min(_TAKING_PART, down(Help()))
    options = [each for each in (Help(), *options) if not 0 < down(each) < enough]
    even = [each for each in options if abs(table.edge(each)) <= NEAR_ENOUGH]
    return max(even, key=down) if even else min(options, key=lambda each: abs(table.edge(each)))


def neighbours(table: Table, help_: Help) -> list[Help]:
    """Give one step more of help and one step less, where there is such a step. Wilds go first."""
    start, wilds = help_
    more = [Help(start, wilds + 1)] if wilds < _most_wilds(table) else []
    more += [Help(start + 1, wilds)] if start < len(table.rules.ladder) else []
    less = [Help(start, wilds - 1)] if wilds else []
    less += [Help(start - 1, wilds)] if start > 1 else []
    now = table.edge(help_)
    stronger = (each for each in more if table.edge(each) > now)
    weaker = (each for each in less if table.edge(each) < now)
    return [*islice(stronger, 1), *islice(weaker, 1)]


def _best_start(table: Table, wilds: int, latest: int) -> Help:
    options = [Help(start, wilds) for start in range(1, latest + 1)]
    if table.rules.winner == "first_done":  # only then is a later start sure to help
        ahead = bisect_left(options, True, key=lambda each: table.edge(each) >= 0)
        options = options[max(ahead - 1, 0) : ahead + 1]
    return min(options, key=lambda each: abs(table.edge(each)))


def _most_wilds(table: Table) -> int:
    """Half of the wilds are left for the deal, and half of the child's hand."""
    smallest_hand = min(table.rules.hand_sizes, default=table.rules.hand_size)
    return min(wild_count(table.rules) // 2 // table.children, smallest_hand // 2)


CHILD = "casual"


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
    bots = (
        parse_bot(child),
        *fill_seats(cast_of(context).unless(adults), rules.players - 1, "adult"),
    )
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
    table = table[[*table.columns.drop(["n", "unit"]), "n", "unit"]]
    found = [*_advice(rows[0], rows[shown.index(best)]), *_notes(fresh.play(best))]
    return mark(table, "handicap", provenance(rules, bots, context.seed), found)


def help_row(table: Table, help_: Help, margin: float = SHARE_MARGIN) -> Columns:
    played = table.play(help_)
    rules, fair, wins = played.rules, played.fair_share, played.win_share().estimate()
    down = played.down_share().estimate()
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
        "note": " ".join(notes_in(_notes(played), language())),
        "n": played.games,
        "unit": "games",
    }


def _nearness(wins: float, low: float, high: float, fair: float) -> str:
    """Whether a share of the wins is even, more or less, allowing for help being coarse."""
    if low > fair * (1 + NEAR_ENOUGH):
        return "more"
    if high < fair * (1 - NEAR_ENOUGH):
        return "less"
    return "even" if abs(wins / fair - 1) <= NEAR_ENOUGH else "unclear"


def _notes(played: GameStatistics) -> list[Finding]:
    notes = [note("no_head_start")] if len(played.rules.ladder) == 1 else []
    return notes + ([] if "player_downs" in played.tallies else [note("no_downs")]) + played.notes()


def _advice(unhelped: Columns, row: Columns) -> list[Finding]:
    """Give the help, and how it went on fresh deals. Both are of these very players."""
    value, low, high = estimate_of(row, "win_share")
    near = _nearness(value, low, high, row["fair_share"])
    steps = [
        name
        for name, given in (("head_start", row["start"] > 1), ("dealt_wilds", row["wilds"]))
        if given
    ]
    how = {
        "number": ("whole", row["start"]),
        "name": ("name", row["name"]),
        "wilds": ("wilds_given", row["wilds"]),
    }
    facts = {
        "steps": phrases(*(f"finding.help.{step}" for step in steps), **how),
        "settings": ("text", " ".join(f"--set {step}={row[step]}" for step in steps)),
        "fair": ("share", row["fair_share"]),
        "wins": ("share", [unhelped["win_share"], value] if steps else value),
        "down": (
            "share",
            [unhelped["down_share"], row["down_share"]] if steps else row["down_share"],
        ),
    }
    help_ = "given" if steps else "in_vain" if near == "less" else "needless"
    found = [
        Finding("help", help_, facts=facts),
        Finding("child", near, value=value, low=low, high=high, n=row["n"], facts=facts),
    ]
    return (
        found
        if isnan(row["down_share"])
        else [*found, Finding("child_down", MEASURED, value=row["down_share"], facts=facts)]
    )
