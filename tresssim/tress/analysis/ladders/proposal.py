"""The winner of a search beside the present ladder, on deals that had no part in the choice."""

from dataclasses import dataclass, field, replace
from hashlib import sha256
from typing import NamedTuple

import pandas as pd

from tresssim.results.findings import (
    HOLDS,
    MEASURED,
    Fact,
    Finding,
    Try,
    Variation,
    decide,
    first_look,
    note,
    with_too_few,
)
from tresssim.runs.context import RunContext
from tresssim.runs.progress import stage
from tresssim.stats.grouped import Statistic
from tresssim.stats.verdicts import HIGHER, MEAN_MARGIN, SHARE_MARGIN, Margins
from tresssim.tress.analysis.difficulty.turns import table_turns
from tresssim.tress.analysis.games.line_ups import is_playable, play_line_up, scaled_down
from tresssim.tress.analysis.games.metrics import measure
from tresssim.tress.analysis.games.statistics import GameStatistics
from tresssim.tress.analysis.house_rules.changes import answers_to, judge
from tresssim.tress.analysis.house_rules.variants import SIDE_PART, contrast, play_arms
from tresssim.tress.analysis.ladders.checks import (
    Trial,
    falls,
    kept_its_time,
    least_step,
    steps_table,
)
from tresssim.tress.analysis.ladders.search import (
    GENTLE,
    RISING,
    SPARE_ROUNDS,
    TENSE,
    Goal,
    search,
)
from tresssim.tress.analysis.tries import WEAK
from tresssim.tress.model.bots import Bot
from tresssim.tress.model.rules import Rules

_STEP_MARGIN = 0.05  # turns


class Proposal(NamedTuple):
    goal: Goal
    rules: Rules  # the present ones, if they fit and nothing beats them
    tried: pd.DataFrame
    fault: str  # the key of the reason why it is not advised, if it is not


@dataclass
class Designer:
    """Searches for one table, which share their measurements of the present ladder."""

    context: RunContext
    rules: Rules
    bot: Bot
    games: int
    _proposals: dict[Goal, Proposal] = field(default_factory=dict)
    _trials: dict[tuple[Rules, Bot], Trial] = field(default_factory=dict)
    _with_child: dict[tuple[Rules, Bot], GameStatistics] = field(default_factory=dict)

    def propose(self, goal: Goal) -> Proposal:
        if goal not in self._proposals:
            self._proposals[goal] = self._search(goal)
        return self._proposals[goal]

    def trial(self, rules: Rules, bot: Bot | None = None) -> Trial:
        """Measure a ladder on fresh deals, with the table's own bot unless another is given."""
        bot = bot or self.bot
        if (rules, bot) not in self._trials:
            here, games = self._fresh(rules, bot)
            table = (bot,) * rules.players
            with stage("Checking", steps=2):
                turns = table_turns(here, rules, bot, games)
                played = play_line_up(here, "whole games", rules, table, games, detailed=True)
            self._trials[rules, bot] = Trial(turns, played)
        return self._trials[rules, bot]

    def steps(self, rules: Rules, aim: str) -> pd.DataFrame:
        return steps_table(self.trial(rules), self.trial(self.rules), self.games).assign(aim=aim)

    def findings(self, proposal: Proposal) -> tuple[Finding, ...]:
        """Say what was found, how it meets the goal, and whether it is as fair as the present."""
        goal, rules, _, fault = proposal
        played = self.trial(rules).played
        facts: dict[str, Fact] = {
            "rungs": ("contracts", len(rules.ladder)),
            "rounds": ("rounds", round(float(played.length("rounds").value))),
            "minutes": ("minutes", round(float(played.length("minutes").value))),
        }
        state = {"": goal.aim, "yours": "yours"}.get(fault, "nearest")
        found = [Finding("proposal", state, facts=facts, n=played.games)]
        if rules.last_round != self.rules.last_round:
            found.append(Finding("ordinary_end", rules.winner))
        weaker: list[Finding] = []
        if rules != self.rules:
            by_aim, *weaker = self._by_aim(rules, goal.aim)
            found += [
                by_aim,
                *self._fairness(rules),
                *(_caught(played) if goal.aim == TENSE else []),
            ]
        if goal.minutes and fault != "late":
            share = float(played.in_time(goal.minutes).value)
            state = "most" if kept_its_time(played, goal.minutes) else "mean"
            limit = {"limit": ("minutes", goal.minutes)}
            found.append(Finding("in_time", state, value=share, facts=limit, n=played.games))
        found += weaker
        pace = {
            "players": ("players", rules.players),
            "turn": ("seconds", rules.turn_seconds),
            "deal": ("seconds", rules.deal_seconds),
        }
        return with_too_few([*found, *played.notes(), note("ladder_pace", "", **pace)])

    def _search(self, goal: Goal) -> Proposal:
        table = self._table(self.bot, goal.aim)
        rules, tried = search(self.context, self.rules, table, goal, self.games)
        if tried["fits"][tried["present"]].item() and not self._beats(rules, goal.aim):
            rules, tried = self.rules, tried.assign(best=tried["present"])
        return Proposal(goal, rules, tried, self._fault(rules, goal, tried["minutes_of"].iloc[0]))

    def _beats(self, rules: Rules, aim: str) -> bool:
        return rules != self.rules and self._first_look(rules, aim).verdict == HIGHER

    def _fault(self, rules: Rules, goal: Goal, minutes_of: str) -> str:
        played, leeway = self.trial(rules).played, 1 + MEAN_MARGIN
        if not played.games_end:
            return "endless"
        if goal.minutes and not kept_its_time(played, goal.minutes):
            is_near = played.length("minutes").value <= leeway * goal.minutes
            if not (minutes_of == "mean" and is_near):
                return "late"
        if goal.rounds and played.length("rounds").value > leeway * (goal.rounds + SPARE_ROUNDS):
            return "long"
        return "yours" if rules == self.rules else ""

    def _first_look(self, rules: Rules, aim: str) -> Finding:
        sides = (self.rules, rules)
        before, after = (self._score(each, aim, self.bot) for each in sides)
        figures = [self._figure(each, aim, self.bot) for each in sides]
        facts = {"change": (figures[0][0], [value for _, value in figures])}
        kind, margin = ("extra_turns", _STEP_MARGIN) if aim == RISING else ("points", SHARE_MARGIN)
        estimate = (after - before).estimate()
        return first_look(aim, estimate, 0, margin, kind=kind, facts=facts, n=self.games)

    def _by_aim(self, rules: Rules, aim: str) -> list[Finding]:
        """Hold the gain in the aim against a table of weaker bots, and give their figures too."""
        look, weak = self._first_look(rules, aim), _weaker(self.bot)
        if not all(is_playable(each, weak) for each in (self.rules, rules)):
            return [look]
        before, after = (self._score(each, aim, weak) for each in (self.rules, rules))
        played = self.trial(rules, weak).played
        again = Try(Variation("bots", str(weak)), (after - before).estimate(), played.games)
        facts = {
            "figure": self._figure(rules, aim, weak),
            "minutes": ("minutes", round(float(played.length("minutes").value))),
        }
        weaker = Finding("weaker_table", aim, facts=facts, n=played.games)
        return [_without_range(decide(look, [again])), weaker]

    def _fairness(self, rules: Rules) -> list[Finding]:
        here = self._fresh(rules, self.bot)[0].within("fairness")
        sides = {"before": self.rules, "after": rules}
        a, b = play_arms(here, sides, [self.bot], self.games, rounds=0, with_others=True).values()
        looks = judge({"": contrast(a, b, Margins())}, a, {"": b})[""]
        # How often all are level says little of ladders of other lengths.
        found = [each for each in answers_to(looks) if each.claim != "level_at_halfway"]
        return [_without_range(each) if each.claim == "minutes_mean" else each for each in found]

    def _score(self, rules: Rules, aim: str, bot: Bot) -> Statistic:
        if aim == RISING:
            return least_step(self.trial(rules, bot).turns)
        if aim == TENSE:
            return measure(self.trial(rules, bot).played, "rounds_with_a_miss").statistic
        if (rules, bot) not in self._with_child:
            here, games = self._fresh(rules, bot)
            played = play_line_up(here, "child", rules, self._table(bot, aim), games)
            self._with_child[rules, bot] = played
        return self._with_child[rules, bot].down_share()

    def _figure(self, rules: Rules, aim: str, bot: Bot) -> Fact:
        """Give the aim as a reader is told it: a count of falls says more than the worst one."""
        if aim == RISING:
            return "whole", falls(self.trial(rules, bot).turns)
        return "share", float(self._score(rules, aim, bot).value)

    def _table(self, bot: Bot, aim: str) -> tuple[Bot, ...]:
        has_child = aim == GENTLE and bot.name != WEAK
        return Bot(WEAK) if has_child else bot, *[bot] * (self.rules.players - 1)

    def _fresh(self, rules: Rules, bot: Bot) -> tuple[RunContext, int]:
        """Give the deals and the folder for measuring a ladder, and the games to play."""
        # Stored folders know the present ladder by this very text.
        text = str(rules.ladder).replace("MeldShape", "Meld")
        digest = sha256((text if rules == self.rules else rules.to_toml()).encode()).hexdigest()
        here = self.context.fresh("confirm").within(f"ladder {digest[:8]}")
        if bot == self.bot:
            return here, self.games
        return here.within("weaker"), scaled_down(self.games, SIDE_PART)


def _caught(played: GameStatistics) -> list[Finding]:
    """Say how often the leader is caught, if enough of these games had one."""
    wins, low, high = measure(played, "halfway_leader_wins").statistic.estimate()
    look = first_look("caught", (1 - wins, 1 - high, 1 - low), None, n=played.games)
    return [replace(look, standing=HOLDS)] if look.verdict == MEASURED else []


def _without_range(finding: Finding) -> Finding:
    """Leave out a range that the figures of the weaker table give in plainer terms."""
    return replace(finding, depends_on="") if finding.is_stated else finding


def _weaker(bot: Bot) -> Bot:
    """Give the bot that makes mistakes or, in its own place, one that makes more of them."""
    if bot.name != WEAK:
        return Bot(WEAK)
    return bot.with_parameters(mistakes=(1 + bot.parameters["mistakes"]) / 2)
