"""The experiments behind `difficulty`, with their tables and what each says of the contracts."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations

import pandas as pd

from tresssim.inputs.counts import MAX_COUNT
from tresssim.results.columns import columns
from tresssim.runs.context import RunContext
from tresssim.stats.grouped import Statistic
from tresssim.stats.intervals import Estimate, simultaneous, wilson
from tresssim.stats.ranking import Ranking, kendall, rank_intervals, rank_statistic
from tresssim.tress.analysis.by_contract import by_contract
from tresssim.tress.analysis.difficulty.dealt_sources import DealtSources
from tresssim.tress.analysis.difficulty.floor import floor_turns
from tresssim.tress.analysis.difficulty.pass_rates import (
    against_all,
    pass_matrix,
    pass_rates,
    race,
    race_statistics,
)
from tresssim.tress.analysis.difficulty.sampled_odds import (
    distance_counts,
    distance_spread,
    mean_distance,
    sampled_odds,
)
from tresssim.tress.analysis.difficulty.turns import (
    mean_turns,
    turn_curves,
    turn_histograms,
    turn_summary,
    with_floor,
)
from tresssim.tress.analysis.games.run import Run
from tresssim.tress.analysis.games.simulate import play_run
from tresssim.tress.model.arguments import choose_contracts, hand_sizes
from tresssim.tress.model.bots import Bot
from tresssim.tress.model.rules import Rules

NO_BOT = ""  # the bot of a measure that needs none
RANKED = ("dealt", "solo_turns", "table_turns", "pass_rate", "attempts")
_EASIER_WHEN_LOWER = ("solo_turns", "table_turns", "rivals_pass_rate")

# The size of each experiment, for one whole game.
_SIZES = {"dealt": 200, "distances": 10, "solo": 0.5, "table": 0.2, "pass-rates": 0.1}
_LEAST_SIZE = 20


@dataclass(frozen=True)
class Score:
    """The contracts by one measure."""

    estimate: Estimate
    ranking: Ranking  # from the best contract to have to the worst
    n: int
    unit: str
    statistic: Statistic | None = None

    @classmethod
    def of(cls, measure: str, statistic: Statistic, n: int, unit: str = "deals") -> "Score":
        ranking = rank_statistic(statistic)
        ranking = ranking if measure in _EASIER_WHEN_LOWER else ranking.reversed()
        return cls(statistic.estimate(), ranking, n, unit, statistic)


def attempts_score(run: Run) -> Score:
    """The rounds for each success in whole games."""
    table = run.contracts
    per_pass = (table[f"attempts_per_pass{end}"].to_numpy() for end in ("", "_low", "_high"))
    score = Score.of("attempts", run._statistics.pass_rates(), run.games, "games")
    return replace(score, estimate=Estimate(*per_pass))


class Experiments:
    """Each is sized by `games`, and adds to `scores` and to the `tables`."""

    def __init__(self, context: RunContext, rules: Rules, games: int) -> None:
        self.context, self.rules, self.games = context, rules, games
        self.chosen = choose_contracts(rules)
        self.scores: dict[tuple[str, str], Score] = {}  # by bot and measure
        self.runs: list[Run] = []
        # Sure wilds would make one seat's contract easier than the same contract at another.
        self._equals = rules.replace(dealt_wilds=())
        self._numbers = range(1, len(self.chosen) + 1)
        self._parts: dict[str, list[pd.DataFrame]] = {}

    def deal(self) -> None:
        hands = self._size("dealt")
        dealt = sampled_odds(self._within("dealt"), self.rules, self.chosen, None, hands)
        together = wilson(dealt["hits"], hands, level=simultaneous(len(dealt)))
        for at, chance in self._cheap_counts():
            dealt.loc[at, ["probability", "low", "high"]] = chance
            dealt.loc[at, ["one_in", "method"]] = [1 / chance if chance else None, "exact"]
            for end in together:
                end[at] = chance
        counts = distance_counts(self._within("distances"), self.rules, self._size("distances"))
        means = columns("mean_distance", mean_distance(counts), named=True)
        chances = dealt[["contract", "name", "probability", "low", "high", "one_in", "method"]]
        self._add("dealt", chances.assign(**means, n=hands, unit="hands"))
        self._add("distances", distance_spread(self.chosen, counts))
        ranking = rank_intervals(together).reversed()
        self.scores[NO_BOT, "dealt"] = Score(together, ranking, hands, "hands")

    def play_alone(self, bots: Sequence[Bot]) -> None:
        floors = floor_turns(self._within("floor"), self._equals, self._numbers, self._size("solo"))
        for bot in bots:
            self._count_turns("solo", (bot,), floors)

    def play_rounds(self, bot: Bot) -> None:
        table, deals = (bot,) * self.rules.players, self._size("pass-rates")
        self._count_turns("table", table)
        raced = race(self._within("pass-rates", bot), self._equals, table, deals)
        self._add("pass_matrix", pass_matrix(self.rules, raced), bot=bot)
        self._add("pass_rates", pass_rates(self.rules, raced), bot=bot)
        for name, statistic in race_statistics(raced, len(table), against_all).items():
            self.scores[str(bot), name] = Score.of(name, statistic, deals * len(self.chosen))

    def play_games(self, bot: Bot) -> None:
        table = (bot,) * self.rules.players
        self.add_run(play_run(self._within("games", bot), self.rules, table, self.games))

    def add_run(self, run: Run) -> None:
        bots = ",".join(run.bots if len(set(run.bots)) > 1 else run.bots[:1])
        self._add("attempts", run.contracts, bot=bots)
        self._add("summary", run.summary, bot=bots)
        self.scores[bots, "attempts"] = attempts_score(run)
        self.runs.append(run)

    def tables(self) -> dict[str, pd.DataFrame]:
        return {name: pd.concat(parts, ignore_index=True) for name, parts in self._parts.items()}

    def ranking(self) -> pd.DataFrame:
        tables = []
        for (bot, measure), score in self._ranked().items():
            ranking = score.ranking
            ranks = {"rank": ranking.ranks, "best_rank": ranking.best, "worst_rank": ranking.worst}
            table = by_contract(
                self.chosen, ranks | {"tier": ranking.tiers}, n=score.n, unit=score.unit
            )
            tables.append(_labelled(table, bot=bot, measure=measure))
        return pd.concat(tables, ignore_index=True)

    def agreement(self) -> pd.DataFrame:
        """Each ranking against the printed order, then against other bots' by the same measure."""
        ranked = self._ranked()
        pairs = [(one, other) for one, other in combinations(ranked, 2) if one[1] == other[1]]
        rows = []
        for one, other in [*((each, None) for each in ranked), *pairs]:
            score = ranked[one]
            tau = kendall(score.ranking, ranked[other].ranking if other else None)
            rows.append((*one, other[0] if other else "printed", *tau, score.n, score.unit))
        return pd.DataFrame(
            rows, columns=["bot", "measure", "against", "tau", "low", "high", "n", "unit"]
        )

    def _ranked(self) -> dict[tuple[str, str], Score]:
        return {key: score for key, score in self.scores.items() if key[1] in RANKED}

    def _cheap_counts(self) -> Iterator[tuple[int, float]]:
        sizes = hand_sizes(self.rules, self.chosen)
        for size in dict.fromkeys(sizes):
            dealt = {at: self.chosen[at][1] for at, each in enumerate(sizes) if each == size}
            counts = DealtSources(self.context, self.rules, dealt.values(), "quick", 1).count(
                [(size, 0)]
            )
            for at, contract in dealt.items():
                if counted := counts[contract]:
                    yield at, float(counted.holding(size))

    def _count_turns(
        self, setting: str, bots: Sequence[Bot], floors: pd.DataFrame | None = None
    ) -> None:
        bot, deals = bots[0], self._size(setting)
        turns = turn_histograms(
            self._within(setting, bot),
            self._equals,
            bots,
            self._numbers,
            solo=setting == "solo",
            deals=deals,
        )
        summary = turn_summary(self.chosen, turns, deals)
        summary = summary if floors is None else with_floor(summary, floors)
        self._add("turns", summary, bot=bot, setting=setting)
        self._add("turn_curves", turn_curves(self.chosen, turns, deals), bot=bot, setting=setting)
        measure = f"{setting}_turns"
        self.scores[str(bot), measure] = Score.of(measure, mean_turns(turns), deals)

    def _size(self, experiment: str) -> int:
        return min(max(round(self.games * _SIZES[experiment]), _LEAST_SIZE), MAX_COUNT)

    def _within(self, experiment: str, bot: Bot | None = None) -> RunContext:
        return self.context.within(experiment if bot is None else f"{experiment}-{bot}")

    def _add(self, name: str, table: pd.DataFrame, **labels: object) -> None:
        self._parts.setdefault(name, []).append(_labelled(table, **labels))


def _labelled(table: pd.DataFrame, **labels: object) -> pd.DataFrame:
    for place, (label, value) in enumerate(labels.items()):
        table.insert(place, label, str(value))
    return table
