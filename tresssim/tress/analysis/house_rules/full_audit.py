"""The audit of a rule set together with the experiment on laying down, as one result."""

from dataclasses import dataclass
from typing import Any

from tresssim.inputs.errors import InputError
from tresssim.results.tables import Result, ResultTable
from tresssim.runs.context import Folder, subfolder
from tresssim.tress.analysis.games.run import Run
from tresssim.tress.analysis.games.simulate import setting_of
from tresssim.tress.analysis.house_rules.fairness import Fairness, fairness
from tresssim.tress.analysis.house_rules.forced_rule import ForcedRule, forced_rule
from tresssim.tress.analysis.study import Repeats
from tresssim.tress.model.bots import BotsLike, parse_bots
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
    rules: Rules | None = None,
    *,
    only: str | None,
    bots: BotsLike = None,
    repeats: Repeats | None = None,
    every: bool = False,
    out: Folder | None = None,
    run: Run | None = None,
    **shared: Any,
) -> FullAudit:
    """`only` is "audit" or "forced". `shared` has further arguments that both take."""
    if only == "audit" and repeats:
        raise InputError("--repeats is for the experiment on laying down, which --only audit skips")
    parts: dict[str, Fairness | ForcedRule] = {}
    if only != "forced":
        parts["audit"] = fairness(rules, bots=bots, run=run, out=subfolder(out, "audit"), **shared)
    if run is not None:
        rules, bots, shared["seed"] = setting_of(
            run, rules=rules, bots=bots, seed=shared.get("seed")
        )
    if only != "audit":
        # The audit seats them all. Without it, all but the first would be ignored, and are refused.
        bots = parse_bots(bots)[:1] if parts and bots is not None else bots
        shared |= {"repeats": repeats} if repeats else {}
        parts["forced"] = forced_rule(rules, bots=bots, out=subfolder(out, "forced"), **shared)
    return FullAudit(parts, every)
