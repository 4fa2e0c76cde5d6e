"""The audit of a rule set together with the experiment on laying down, as one result."""

from dataclasses import dataclass
from typing import Any

from tresssim.results.tables import Result, ResultTable
from tresssim.runs.context import Folder, subfolder
from tresssim.tress.analysis.house_rules.fairness import Fairness, fairness
from tresssim.tress.analysis.house_rules.forced_rule import ForcedRule, forced_rule
from tresssim.tress.analysis.study import Repeats
from tresssim.tress.model.bots import BotsLike, seat_bots
from tresssim.tress.model.rules import Rules


@dataclass(frozen=True, repr=False)
class FullAudit(Result):
    parts: dict[str, Fairness | ForcedRule]
    every: bool  # show every table, and not just the few rows that moved

    def _answer(self) -> str:
        return "\n\n".join(filter(None, (part._answer() for part in self.parts.values())))

    def _tables(self) -> dict[str, ResultTable]:
        return _joined({name: part._tables(every=self.every) for name, part in self.parts.items()})

    def _data(self) -> dict[str, ResultTable]:
        return _joined({name: part._data() for name, part in self.parts.items()})


def _joined(parts: dict[str, dict[str, ResultTable]]) -> dict[str, ResultTable]:
    """Both parts have `tries`, so those are named for their part."""
    return {
        f"{part}_{name}" if name == "tries" else name: table
        for part, tables in parts.items()
        for name, table in tables.items()
    }


def full_audit(
    rules: Rules,
    *,
    bots: BotsLike,
    only: str | None,
    repeats: Repeats,
    every: bool = False,
    out: Folder | None = None,
    **shared: Any,
) -> FullAudit:
    """`only` is "audit" or "forced". `shared` has further arguments that both take."""
    seated = seat_bots(bots, rules.players)
    parts: dict[str, Fairness | ForcedRule] = {}
    if only != "forced":
        parts["audit"] = fairness(rules, bots=seated, out=subfolder(out, "audit"), **shared)
    if only != "audit":
        folder = subfolder(out, "forced")
        parts["forced"] = forced_rule(rules, bot=seated[0], repeats=repeats, out=folder, **shared)
    return FullAudit(parts, every)
