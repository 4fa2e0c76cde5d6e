"""What the charts and topics of Tress og Flush start from, with old numbers brought up to date."""

from collections.abc import Iterator
from dataclasses import replace
from math import nan

import pandas as pd

from tresssim.publish.chart import ChartContext
from tresssim.publish.folder import Saved
from tresssim.publish.rows import rows, where
from tresssim.publish.topic import ReportData, saved_findings
from tresssim.results.columns import estimate_of
from tresssim.results.findings import HOLDS, Finding, findings_table, first_look, is_stated, note
from tresssim.tress.analysis.by_contract import rarest
from tresssim.tress.analysis.study import Study
from tresssim.tress.model.rules import Rules
from tresssim.tress.text import language
from tresssim.tress.text.rules import rules_in_brief

Context = ChartContext[Rules | None]  # a plain table does not say what its rules were
Data = ReportData[Rules]

# Release 0.1 let points break a tie for the lead, and counted ambushes that were compulsory.
_COUNTED_OTHERWISE = ("ambush_rounds", "lead_changes", "halfway_leader_wins", "halfway_last_wins")


def study_of(saved: Saved) -> Study:
    """Give the saved study. Where it has no `deal_seconds`, its turns included the dealing."""
    options = saved.identity["study"]
    return Study(**options | {"rules": {"deal_seconds": 0} | options["rules"]})


def report_data(saved: Saved, lang: str) -> Data:
    say, study = language(lang), study_of(saved)
    is_old = "deal_seconds" not in saved.identity["study"]["rules"]
    tables = _upgraded(saved, study) if is_old else saved.tables
    return ReportData(
        say,
        study.rules,
        rules_in_brief(
            say, study.rules.replace(deal_seconds=Rules().deal_seconds) if is_old else study.rules
        ),
        tuple(map(str, study.bots)),
        study.seed,
        saved.identity["sizes"]["version"],
        tables,
        saved.identity,
        findings=saved_findings(tables, [f"{part}/found" for part in ("old", *study.questions)]),
    )


def _upgraded(saved: Saved, study: Study) -> dict[str, pd.DataFrame]:
    """Give release 0.1's tables today's shape, less the rows that now mean something else."""
    tables, pace = {}, study.rules.turn_seconds / 60
    for name, table in saved.tables.items():
        if "metric" in table:
            table = table[~table["metric"].isin(_COUNTED_OTHERWISE)]
        if name.endswith(("/variants", "/sensitivity")):
            table = _with_minutes(table, pace)
            tables[f"{name.partition('/')[0]}/found"] = findings_table(_old_lengths(table))
        elif name == "difficulty/attempts":
            table = table.assign(
                retries=table["attempts"] - 1,
                retries_low=table["low"] - 1,
                retries_high=table["high"] - 1,
            )
        elif name == "fairness/length":
            table = table.assign(minutes=table["at_most"].where(table["measure"] == "turns") * pace)
        elif name in ("forced_rule/claim", "forced_rule/candidates") and "hoarders" in table:
            table = where(table, hoarders=0)  # the rule changed those rivals too
        tables["fairness/first_place" if name == "fairness/leader" else name] = table
    tables["old/found"] = findings_table([*_old_findings(tables), note("old_report")])
    return tables


def _with_minutes(variants: pd.DataFrame, pace: float) -> pd.DataFrame:
    if "value_chance" not in variants:
        variants = variants.assign(baseline_chance=nan, value_chance=nan)
    if (variants["metric"] == "minutes_mean").any():
        return variants
    turns = where(variants, metric="turns_mean").assign(metric="minutes_mean")
    amounts = turns.filter(regex="^(baseline|value|difference|low|high|margin)(_low|_high)?$")
    turns[amounts.columns] = amounts * pace
    return pd.concat([variants, turns], ignore_index=True)


def _old_lengths(variants: pd.DataFrame) -> Iterator[Finding]:
    for row in rows(where(variants[is_stated(variants)], metric="minutes_mean")):
        facts = {"change": ("whole", [row.baseline, row.value]), "aside": ("aside", [])}
        about = {"subject": row.variant, "kind": "extra_minutes", "facts": facts, "n": row.n}
        look = first_look(row.metric, estimate_of(row, "difference"), 0, row.margin, **about)
        yield replace(look, standing=HOLDS)


def _old_findings(tables: dict[str, pd.DataFrame]) -> Iterator[Finding]:
    """Find what was counted as it is now. The page says that none of it was tried as now."""
    if "difficulty/odds" in tables:
        yield from rarest(tables["difficulty/odds"])
    for claim, name, wanted in (
        ("buying", "buys", {"allowed": 0}),
        ("skill", "skill", {"who": "casual"}),
    ):
        table = tables.get(f"fairness/{name}")
        for row in () if table is None else rows(where(table, **wanted)):
            facts = {"fair": ("share", row.fair_share)}
            look = first_look(
                claim, estimate_of(row, "win_share"), row.fair_share, facts=facts, n=row.n
            )
            yield replace(look, standing=HOLDS) if look.wants_tries else look
