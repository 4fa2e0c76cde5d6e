"""What the charts and topics of Tress og Flush start from."""

from math import nan
from pathlib import Path

import pandas as pd

from tresssim.publish.chart import ChartContext
from tresssim.publish.folder import Saved
from tresssim.publish.language import Language
from tresssim.publish.topic import ReportData
from tresssim.tress.analysis.study import Study
from tresssim.tress.model.rules import Rules
from tresssim.tress.publish.rule_words import rules_in_brief

WORDING = Path(__file__).parent / "wording"
MIXED = "mixed"  # the verdict on seats where it cannot be told from that on their players
Context = ChartContext[Rules | None]  # a plain table does not say what its rules were
Data = ReportData[Rules]


def report_data(saved: Saved, lang: str) -> Data:
    say, study = Language(lang, WORDING), Study(**saved.identity["study"])
    return ReportData(
        say,
        study.rules,
        rules_in_brief(say, study.rules),
        tuple(map(str, study.bots)),
        study.seed,
        saved.identity["sizes"]["version"],
        _upgraded(saved, study),
        saved.identity,
    )


def _upgraded(saved: Saved, study: Study) -> dict[str, pd.DataFrame]:
    """The tables in today's shape. Those of the first release lack what was not yet measured."""
    tables = dict(saved.tables)
    claim = tables.get("forced_rule/claim")
    if claim is not None and "fixed" not in claim:  # every trick was then a fixed habit
        tables["forced_rule/claim"] = claim.assign(
            fixed=claim["difference"],
            fixed_low=claim["low"],
            fixed_high=claim["high"],
            fixed_verdict=claim["verdict"],
            look_ahead=nan,
        )
    # Seats were measured on a stored run, where unequal players keep theirs.
    is_unequal = study.rules.head_start or len(set(study.bots)) > 1
    is_untried = "fairness/seats" in tables and "fairness/tries" not in tables
    if saved.identity["sizes"]["run"] and is_unequal and is_untried:
        tables["fairness/seats"] = tables["fairness/seats"].assign(verdict=MIXED)
    for name, table in saved.tables.items():
        # Raw shares were compared, even between tables of different sizes.
        if name.endswith("/variants") and "value_chance" not in table:
            chance = nan if "first_seat_edge" in set(table["metric"]) else 0.0
            tables[name] = table.assign(baseline_chance=chance, value_chance=chance)
    return tables
