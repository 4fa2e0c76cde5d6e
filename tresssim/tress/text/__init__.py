"""Private: the words of Tress og Flush, with one catalogue for each language."""

from pathlib import Path

from tresssim.text.language import Language

WORDING = Path(__file__).parent


def language(lang: str = "en") -> Language:
    return Language(lang, WORDING)
