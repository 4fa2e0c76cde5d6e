"""Words that a caller gives in place of ours. They are plain text wherever they stand."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any
from urllib.parse import urlsplit

from tresssim.inputs.errors import InputError, shown

if TYPE_CHECKING:
    from tresssim.publish.chart import Chart

NO_SIDES = "names are for two rule sets that are compared, and there is no such pair here"


def reworded(chart: "Chart", **words: object) -> "Chart":
    """Give the chart with these parts replaced, but for those that are None."""
    given: dict[str, Any] = {part: parse_words(text, part) for part, text in words.items()}
    return replace(chart, **{part: text for part, text in given.items() if text is not None})


def parse_words(given: object, name: str) -> str | None:
    if given is not None and not isinstance(given, str):
        raise InputError(f"{name} must be text, not {shown(given)}")
    return given


def parse_names(names: object) -> Sequence[str]:
    if names is None:
        return ()
    is_pair = isinstance(names, tuple | list) and len(names) == 2
    pair: Any = names
    if not (is_pair and all(isinstance(name, str) and name.strip() for name in pair)):
        raise InputError(
            "names are two pieces of text, for the old and the new rules, "
            f'such as ("Grandma’s", "Ours"), not {shown(names)}'
        )
    return tuple(pair)


def parse_url(url: object) -> str:
    if url is None:
        return ""
    text = str(url)
    try:
        parts = urlsplit(text)
        is_whole = parts.scheme in ("http", "https") and bool(parts.hostname)
    except ValueError:
        is_whole = False
    if not (is_whole and text.isprintable() and " " not in text):
        raise InputError(
            f"url must be a whole address, such as https://example.org/tress/, not {shown(url)}"
        )
    return text
