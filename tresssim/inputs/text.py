"""Words, lists and tables as people type them."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Set
from functools import lru_cache
from itertools import islice

from tresssim.inputs.errors import InputError, shown

MAX_TEXT = 10_000
MAX_ITEMS = 10_000

# Emoji selectors, and the marks of no width that come along when text is copied from a page.
_INVISIBLE = dict.fromkeys([*range(0x200B, 0x2010), 0x00AD, 0x2060, 0xFE0E, 0xFE0F, 0xFEFF])
_QUOTES = "\"'“”‘’«»"


def folded(text: str) -> str:
    """The text in lower case, without invisible marks, and with plain spaces, digits and minus."""
    _check_length(text)
    plain = unicodedata.normalize("NFKC", text.translate(_INVISIBLE))
    return plain.casefold().replace("−", "-").strip()


def name_key(name: object) -> str:
    """What the spellings of one name have in common.

    >>> {name_key(name) for name in ("max_buys", "Max Buys", "MAX-BUYS", "maxBuys")}
    {'maxbuys'}
    """
    if isinstance(name, str):
        return _text_key(name)
    # NumPy's scalars stand for the Python values that they hold.
    return shown(
        name.item() if hasattr(name, "item") and getattr(name, "ndim", 1) == 0 else name
    ).lower()


def listing(words: Iterable[str], conjunction: str = "and") -> str:
    """
    >>> listing("a"), listing("abc")
    ('a', 'a, b and c')
    """
    *first, last = words
    return f"{', '.join(first)} {conjunction} {last}" if first else last


def is_none(value: object) -> bool:
    return value is None or name_key(value) in ("none", "ingen")


def unquoted(text: str) -> str:
    """The text without the quotes around it, which some shells leave in."""
    text = text.strip()
    quoted = re.fullmatch(f"[{_QUOTES}]([^{_QUOTES}]*)[{_QUOTES}]", text)
    return quoted[1] if quoted else text


def parse_list(value: object, *, numbers: bool = False) -> list[object]:
    """The items of a list, of a lone value, or of text.

    Text is split at semicolons and lines if it has any, else at commas; `numbers` also at spaces.

    >>> parse_list("[1, 1, 4]"), parse_list("1,0; 1,2"), parse_list("1 4", numbers=True)
    (['1', '1', '4'], ['1,0', '1,2'], ['1', '4'])
    """
    if isinstance(value, str):
        return list(_split(value, numbers))
    if value is None or isinstance(value, Mapping | Set | bytes):
        raise InputError(f"must be a list, not {shown(value)}")
    if not isinstance(value, Iterable) or getattr(value, "ndim", 1) == 0:
        return [value]
    items = list(islice(value, MAX_ITEMS + 1))
    if len(items) > MAX_ITEMS:
        raise InputError(f"must be a list of at most {MAX_ITEMS:,} items")
    return items


def parse_table(value: object) -> list[tuple[object, object]]:
    """The entries of a mapping or of text. Repeated names are left for the caller to refuse.

    >>> parse_table("{A = 20, wild = 25}")
    [('A', '20'), ('wild', '25')]
    """
    if isinstance(value, Mapping):
        return list(value.items())
    if isinstance(value, str):
        entries = [re.split("[=:]", entry, maxsplit=1) for entry in _split(value, False)]
        if all(len(entry) == 2 for entry in entries):
            return [(unquoted(name), unquoted(text)) for name, text in entries]
    raise InputError(f"must be a table of name = value, not {shown(value)}")


def parse_setting(text: str) -> tuple[str, str]:
    """
    >>> parse_setting("points.A = 20")
    ('points.A', '20')
    """
    name, equals, value = text.partition("=") if isinstance(text, str) else ("", "", "")
    if not (name.strip() and equals and value.strip()):
        raise InputError(f"a setting is written option=value, not {shown(text)}")
    return name.strip(), unquoted(value)


@lru_cache(maxsize=1024)
def _text_key(name: str) -> str:
    return re.sub(r"[\s_-]", "", folded(name))


def _check_length(text: str) -> None:
    if len(text) > MAX_TEXT:
        raise InputError(f"{shown(text)} is too long: the limit is {MAX_TEXT:,} characters")


def _split(text: str, numbers: bool) -> list[str]:
    _check_length(text)
    inner = text.strip()
    if inner[:1] + inner[-1:] in ("[]", "()", "{}"):
        inner = inner[1:-1].strip()
    outside_quotes = re.sub(r"\"[^\"]*\"|'[^']*'", lambda found: "_" * len(found[0]), inner)
    marks = (r"\s*[;\n]\s*", ",", r"\s+" if numbers else ",")
    mark = next((each for each in marks if re.search(each, outside_quotes)), ",")
    cuts = [edge for found in re.finditer(mark, outside_quotes) for edge in found.span()]
    edges = [0, *cuts, len(inner)]
    items = [unquoted(inner[start:end]) for start, end in zip(edges[::2], edges[1::2], strict=True)]
    return items if items[-1] else items[:-1]
