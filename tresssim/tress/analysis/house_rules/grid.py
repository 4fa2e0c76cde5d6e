"""Every mix of a few house rules against the study's own, for readers to explore."""

from dataclasses import dataclass
from functools import cached_property
from itertools import product
from math import prod
from typing import NamedTuple

import pandas as pd

from tresssim.inputs.errors import InputError, UnplayableError
from tresssim.results.findings import Finding, from_records, note
from tresssim.runs.context import RunContext
from tresssim.tress.analysis.games.endless import check_games_end
from tresssim.tress.analysis.house_rules.compare import compare
from tresssim.tress.analysis.study import Study
from tresssim.tress.model.bots import seat_bots
from tresssim.tress.model.option_types import BY_CONTRACT
from tresssim.tress.model.rules import Rules
from tresssim.tress.model.sweeps import MAX_CELLS, Axes, changed, value_of

USUAL_AXES: Axes = {
    "players": [2, 3, 4],
    "max_buys": [0, 1, 2, 3],
    "max_wilds": ["any", 1],
    "last_round": ["whole_hand", "contract_only"],
}
LISTED = "by_contract"  # the value of an option that a number for each contract has replaced
Choice = tuple[str, ...]  # a value for each option, as `--set` takes it


class Mix(NamedTuple):
    """The rows and findings of `compare`, or a row and a note on why there is no game."""

    table: pd.DataFrame
    found: tuple[Finding, ...]


@dataclass(frozen=True)
class RuleGrid:
    context: RunContext
    study: Study

    @cached_property
    def own_choice(self) -> Choice:
        rules = self.study.rules
        return tuple(
            str(value_of(rules, option)) if in_force(rules, option) == option else LISTED
            for option in self._asked
        )

    @cached_property
    def axes(self) -> dict[str, list[str]]:
        """Each option's values, the study's own among them."""
        rules, axes = self.study.rules, {}
        for (option, values), own in zip(self._asked.items(), self.own_choice, strict=True):
            spelled = [str(value_of(changed(rules, {option: each}), option)) for each in values]
            axes[option] = list(dict.fromkeys(spelled if own in spelled else [own, *spelled]))
        if prod(map(len, axes.values())) > MAX_CELLS:
            raise InputError(f"explore takes at most {MAX_CELLS} combinations of values")
        return axes

    @property
    def choices(self) -> list[Choice]:
        return list(product(*self.axes.values()))

    def changes(self, choice: Choice) -> dict[str, str]:
        settings = zip(self.axes, choice, self.own_choice, strict=True)
        return {option: value for option, value, own in settings if value != own}

    def play(self, choice: Choice) -> Mix:
        study, context = self.study, self.context
        try:
            rules = study.rules.replace(**self.changes(choice))
            check_games_end(rules, seat_bots(study.bots, rules.players))
        except UnplayableError as error:
            why = note(f"unplayable.{error.reason}", "", **error.facts)
            return Mix(pd.DataFrame({"cause": [str(error)]}), (why,))
        table = compare(
            study.rules,
            rules,
            games=study.games,
            bots=study.bots,
            seed=study.seed,
            workers=context.workers,
            scheduler=context.scheduler,
        )
        return Mix(table, from_records(table.attrs["findings"]))

    @cached_property
    def _asked(self) -> Axes:
        rules = self.study.rules
        is_seated = len(self.study.bots) > 1 or rules.head_start or rules.dealt_wilds
        usual = {
            name: each for name, each in USUAL_AXES.items() if name != "players" or not is_seated
        }
        return self.study.explore or usual


def in_force(rules: Rules, option: str) -> str:
    """Name the option itself, or the list that has a number for each contract in its place."""
    lists = {one: listed for listed, one in BY_CONTRACT.items() if getattr(rules, listed)}
    return lists.get(option, option)
