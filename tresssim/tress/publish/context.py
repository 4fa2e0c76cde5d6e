"""What the charts and topics of Tress og Flush start from."""

from pathlib import Path

from tresssim.publish.chart import ChartContext
from tresssim.publish.folder import Saved
from tresssim.publish.language import Language
from tresssim.publish.topic import ReportData
from tresssim.tress.analysis.study import Study
from tresssim.tress.model.rules import Rules
from tresssim.tress.publish.rule_words import rules_in_brief

WORDING = Path(__file__).parent / "wording"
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
        saved.tables,
        saved.identity,
    )
