"""Private: the words of Dutch Blitz, with one catalogue for each language."""

from pathlib import Path

from tresssim.blitz.model.rules import Rules
from tresssim.text.language import Language

WORDING = Path(__file__).parent


def language(lang: str = "en") -> Language:
    return Language(lang, WORDING)


def changes(rules: Rules, usual: Rules | None = None) -> list[str]:
    """List the options that differ from the `usual` ones, as `--set` takes them."""
    before, after = (usual or Rules()).to_dict(), rules.to_dict()
    return [f"{name}={value}".lower() for name, value in after.items() if value != before[name]]


def bot_words(say: Language, bot: str) -> str:
    return say.template(f"bots.{bot}") or bot
