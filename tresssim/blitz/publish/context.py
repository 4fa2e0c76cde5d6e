"""What the charts and topics of Dutch Blitz start from."""

from pathlib import Path

from tresssim.blitz.model.lineup import DEFAULT_BOT
from tresssim.blitz.model.rules import Rules
from tresssim.publish.chart import ChartContext
from tresssim.publish.folder import Saved
from tresssim.publish.language import Language
from tresssim.publish.topic import ReportData

WORDING = Path(__file__).parent / "wording"
Context = ChartContext[Rules | None]  # a plain table does not say what its rules were
Data = ReportData[Rules]


def report_data(saved: Saved, lang: str) -> Data:
    say, identity = Language(lang, WORDING), saved.identity
    rules = Rules(**identity["rules"])
    return ReportData(
        say,
        rules,
        rules_in_brief(say, rules),
        (bot_words(say, DEFAULT_BOT),),
        identity["seed"],
        identity["versions"]["package"],
        saved.tables,
        identity,
    )


def changes(rules: Rules) -> list[str]:
    """The options that differ from the defaults, as `--set` takes them."""
    usual, changed = Rules().to_dict(), rules.to_dict().items()
    return [f"{name}={value}".lower() for name, value in changed if value != usual[name]]


def rules_in_brief(say: Language, rules: Rules) -> str:
    changed = ", ".join(changes(rules))
    return say("footer.changes", changes=changed) if changed else say("footer.usual")


def bot_words(say: Language, bot: str) -> str:
    return say(f"bots.{bot}") if f"bots.{bot}" in say else bot
