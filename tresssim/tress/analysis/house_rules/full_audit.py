"""The audit of a rule set together with the experiment on laying down, as one result."""

from dataclasses import dataclass
from typing import Any

from tresssim.inputs.errors import InputError
from tresssim.results.describe import answers
from tresssim.results.findings import NOTE, Finding
from tresssim.results.result import Result
from tresssim.results.tables import ResultTable
from tresssim.runs.context import Folder, subfolder
from tresssim.text.language import Language
from tresssim.tress.analysis.games.run import Run
from tresssim.tress.analysis.games.simulate import setting_of
from tresssim.tress.analysis.house_rules.fairness import Fairness, fairness
from tresssim.tress.analysis.house_rules.forced_rule import ForcedRule, forced_rule
from tresssim.tress.analysis.study import Repeats
from tresssim.tress.model.bots import BotsLike, parse_bots
from tresssim.tress.model.rules import Rules
from tresssim.tress.text import WORDING

# The findings that wait for --all, so that the rest fit a screen.
_LESSER = ("ambush_rounds", "buying", "level", "luck", "wilds")


@dataclass(frozen=True, repr=False)
class FullAudit(Result):
    parts: dict[str, Fairness | ForcedRule]
    every: bool  # show every table, and not just the few rows that moved

    _found: tuple[Finding, ...]

    _wording = WORDING

    def _answer(self, say: Language) -> str:
        told = [each for each in self._found if self.every or each.claim not in _LESSER]
        lines = dict.fromkeys(answers(sorted(told, key=lambda each: each.verdict == NOTE), say))
        return "\n".join([*lines, *([] if self.every else [say("tables.more")])])

    def _tables(self, say: Language) -> list[ResultTable]:
        parts = self.parts.values() if self.every else ()
        return [table for part in parts for table in part._details(say)]

    def _data(self) -> dict[str, ResultTable]:
        """Both parts have `tries`, so those are named for their part."""
        return {
            f"{part}_{name}" if name == "tries" else name: table
            for part, result in self.parts.items()
            for name, table in result._data().items()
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
    found = tuple(each for part in reversed(parts.values()) for each in part._found)
    return FullAudit(parts, every, found)
