"""The tables that a report shows, played one question of the study at a time."""

import threading
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from typing import Any

import pandas as pd

from tresssim._version import __version__
from tresssim.inputs.counts import MAX_COUNT
from tresssim.results.findings import findings_table
from tresssim.results.result import Result, frames_of
from tresssim.runs.context import RunContext
from tresssim.stats.verdicts import SHARE_MARGIN, Margins
from tresssim.tress.analysis.by_contract import rarest
from tresssim.tress.analysis.difficulty.dealt import holding_table
from tresssim.tress.analysis.difficulty.dealt_sources import DealtSources, Method
from tresssim.tress.analysis.difficulty.measures import measure_difficulty
from tresssim.tress.analysis.difficulty.overview import measured_order, order_bots
from tresssim.tress.analysis.games.endless import check_games_end
from tresssim.tress.analysis.games.line_ups import scaled_down
from tresssim.tress.analysis.games.run import Run
from tresssim.tress.analysis.games.simulate import play_run
from tresssim.tress.analysis.house_rules.fairness import audit
from tresssim.tress.analysis.house_rules.forced_rule import forced_experiment
from tresssim.tress.analysis.house_rules.sweep import against_baseline, sensitivity, swept
from tresssim.tress.analysis.ladders.proposal import Designer
from tresssim.tress.analysis.ladders.search import TENSE, Goal
from tresssim.tress.analysis.study import Comparison, Study, Sweep, variant_tables
from tresssim.tress.bridge.bots import bot_identity
from tresssim.tress.bridge.games import GAME_VERSION
from tresssim.tress.bridge.playable import check_playable
from tresssim.tress.model.bots import seat_bots
from tresssim.tress.model.rearranging import without_handicaps

Tables = dict[str, pd.DataFrame]

# A study of this size takes minutes anyway, so it waits for the odds that are slow to count.
GAMES_FOR_ALL_EXACT = 100_000
HANDS_A_GAME = 200
AN_HOUR = 60
_SHARE_ORDINARY_GAMES = ("difficulty", "fairness")


@dataclass(frozen=True)
class StudyTables:
    """A study, and the stored games that stand in for its own, if any."""

    context: RunContext
    study: Study
    run: Run | None = None
    _playing: threading.Lock = field(default_factory=threading.Lock, init=False, repr=False)

    def identity(self) -> dict[str, Any]:
        """All that decides the numbers. Titles and the choice of questions do not."""
        study = self.study
        check_playable(study.rules)
        asked: list[Comparison | Sweep] = [*study.compare, *study.sweep]
        own_bots = (bot for question in asked for bot in question.bots or ())
        sizes = study.to_dict()
        del sizes["title"], sizes["questions"], sizes["explore"]
        for part in (*sizes["compare"], *sizes["sweep"]):
            del part["title"]
            for variant in part.get("variants", {}).values():
                variant.pop("title", None)
        return {
            **sizes,
            "bots": [bot_identity(bot) for bot in (*study.bots, *own_bots)],
            "run": self.run and {"games": self.run.games, **self.run._identity},
            "game_version": GAME_VERSION,
            "version": __version__,
        }

    @cached_property
    def parts(self) -> dict[str, Callable[[RunContext], Tables]]:
        """How each part of the study is answered, by its name in `data.json`."""
        questions = {
            "difficulty": self._difficulty,
            "ladder": self._ladder,
            "fairness": self._fairness,
            "forced_rule": self._forced_rule,
            "sensitivity": self._sensitivity,
            "better_ladder": self._better_ladder,
        }
        study = self.study
        return {
            **{name: questions[name] for name in study.questions},
            **{f"compare-{n}": partial(self._compare, q) for n, q in enumerate(study.compare, 1)},
            **{f"sweep-{n}": partial(self._sweep, q) for n, q in enumerate(study.sweep, 1)},
        }

    def play(self, part: str) -> Tables:
        """Tables named `<part>/<table>`.

        `<part>/games` counts the whole games behind them: the part's `own`, and the `ordinary`
        ones that it shares with other parts.
        """
        context = replace(self.context, games_played=[])
        tables = self.parts[part](context)
        shared = self._ordinary_games if part in _SHARE_ORDINARY_GAMES else None
        games = {"own": [sum(context.games_played)], "ordinary": [shared.games if shared else 0]}
        tables["games"] = pd.DataFrame(games)
        return {f"{part}/{name}": table for name, table in tables.items()}

    @property
    def _ordinary_games(self) -> Run | None:
        with self._playing:  # parts overlap, and the second waits for the games of the first
            return self._played_once

    @cached_property
    def _played_once(self) -> Run | None:
        """None for unequal players, whom the audit must rotate through the seats itself."""
        rules, bots = self.study.rules, self.study.bots
        if self.run or len(set(bots)) > 1 or rules.head_start or rules.dealt_wilds:
            return self.run
        seated, games = seat_bots(bots, rules.players), self.study.games
        # The audit would refuse endless games later, and nobody asked for the usual number of them.
        if "fairness" in self.study.questions or games == Study().games:
            check_games_end(rules, seated)
        return play_run(self.context, rules, seated, games)

    def _difficulty(self, context: RunContext) -> Tables:
        study, run = self.study, self._ordinary_games
        bots = list(dict.fromkeys(study.bots if run else study.bots[:1]))
        games = scaled_down(study.games, 2)
        found = measure_difficulty(context, study.rules, bots, games, run, study.expert_games)
        context.games_played.append(0 if run else found.games)
        method: Method = "auto" if study.games >= GAMES_FOR_ALL_EXACT else "quick"
        hands = min(HANDS_A_GAME * study.games, MAX_COUNT)
        odds = holding_table(DealtSources(context, study.rules, None, method, hands))
        told = [each for each in found._found if each.claim != "rarest"]
        return frames_of(found) | {"odds": odds, "found": findings_table([*told, *rarest(odds)])}

    def _ladder(self, context: RunContext) -> Tables:
        study = self.study
        bots, deals = (*study.bots, *order_bots(context)), scaled_down(study.games, 20)
        order, agreement = measured_order(context, study.rules, bots, deals)
        return {"order": order, "agreement": agreement}

    def _fairness(self, context: RunContext) -> Tables:
        study, run = self.study, self._ordinary_games
        sizes = (study.games, SHARE_MARGIN, run, study.expert_games)
        return _tables_of(audit(context, study.rules, study.bots, *sizes))

    def _forced_rule(self, context: RunContext) -> Tables:
        study, games = self.study, scaled_down(2 * self.study.games, 5)
        sizes = (games, study.repeats, SHARE_MARGIN, study.expert_games)
        return _tables_of(forced_experiment(context, study.rules, study.bots[0], *sizes))

    def _sensitivity(self, context: RunContext) -> Tables:
        study = self.study
        games = scaled_down(study.games, 20)  # by default, the minutes to within one or two
        return {"sensitivity": sensitivity(context, study.rules, study.bots, games)}

    def _better_ladder(self, context: RunContext) -> Tables:
        study, goal = self.study, Goal(TENSE, minutes=AN_HOUR)
        rules, games = without_handicaps(study.rules), scaled_down(study.games, 10)
        designer = Designer(context, rules, study.bots[0], games)
        best = designer.propose(goal)
        return {
            "tried": best.tried,
            "steps": designer.steps(best.rules, goal.aim).assign(ladder=goal.aim, best=True),
            # Not "found": these are of another ladder than the rest of the report.
            "answer": findings_table(designer.findings(best)),
        }

    def _compare(self, question: Comparison, context: RunContext) -> Tables:
        study, variants = self.study, question.rule_sets(self.study.rules)
        how = (question.bots or study.bots, study.games, Margins(), study.expert_games)
        table = against_baseline(context, study.rules, variants, *how, with_others=True)
        return variant_tables(table)

    def _sweep(self, question: Sweep, context: RunContext) -> Tables:
        study = self.study
        how = (question.bots or study.bots, study.games, Margins(), study.expert_games)
        table = swept(context, study.rules, question.options, *how)
        return variant_tables(table)


def _tables_of(result: Result) -> Tables:
    return frames_of(result) | {"found": findings_table(result._found)}
