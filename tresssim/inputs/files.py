"""Reading TOML files as editors on any system save them."""

import logging
import re
import tomllib
from os import PathLike
from pathlib import Path
from typing import Any

from tresssim.inputs.counts import POINT_AND_THREE_DIGITS, parse_count
from tresssim.inputs.errors import InputError, shown
from tresssim.inputs.text import name_key

MAX_FILE_BYTES = 1_000_000
# Raised only if a later release gives the same text another meaning. A file without it is format 1.
FILE_FORMAT = 1

# It logs that it cannot decode a file, such as an empty one, where we have a message of our own.
logging.getLogger("bs4.dammit").addHandler(logging.NullHandler())

_STRING_OR_COMMENT = "|".join(
    [
        r'"""(?:\\[\s\S]|[^\\])*?(?:"{3,5}|\\?\Z)',
        r"'''[\s\S]*?(?:'{3,5}|\Z)",
        r'"(?:\\.|[^"\\\n])*"?',
        r"'[^'\n]*'?",
        r"#.*",
    ]
)
_TO_TIDY = re.compile(rf"({_STRING_OR_COMMENT})|\b(?i:true|false)\b|[\u00a0\u202f]")


class _AsWritten(float):
    """A float such as 100.000, which keeps its digits so that a count can refuse it."""

    def __repr__(self) -> str:
        return f"{self:.3f}"


def as_path(path: object, name: str = "a file") -> Path:
    """A path that the system can take, with `~` expanded."""
    text = path.__fspath__() if isinstance(path, PathLike) else path
    try:
        if isinstance(text, str) and text and "\0" not in text:
            text.encode(errors="surrogateescape")
            return Path(text).expanduser() if re.match(r"~($|[/\\])", text) else Path(text)
    except (UnicodeError, RuntimeError):
        pass
    raise InputError(f"{name} must be given as a path, not {shown(path)}")


def read_toml(path: str | PathLike[str]) -> dict[str, Any]:
    """The file's table, less its `format`, which is checked here."""
    file = as_path(path)
    try:
        with file.open("rb") as stream:
            data = stream.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None
    try:
        if len(data) > MAX_FILE_BYTES:
            raise InputError(f"the file is too large: the limit is {MAX_FILE_BYTES:,} bytes")
        return _without_format(_parse(_decode(data)))
    except InputError as error:
        raise InputError(f"{path}: {error}") from None


def _decode(data: bytes) -> str:
    """Decode a file by its byte-order mark, else as UTF-8 if it is that, else as Windows-1252."""
    from bs4 import UnicodeDammit  # slow to import, and most commands read no file

    text = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""
    if "\0" in text:
        raise InputError("this is not a text file: save it as plain text in UTF-8")
    # Ctrl-Z ends a file that was typed or joined in a Windows console.
    return re.sub(r"\r+\n|\r", "\n", text).lstrip("\ufeff").removesuffix("\x1a")


def _parse(text: str) -> dict[str, Any]:
    if not text.strip():  # as a failed save leaves it; reading the defaults would hide that
        raise InputError("the file is empty: give an option, or a comment to keep every default")
    # TOML has only lower-case booleans and plain spaces.
    tidy = _TO_TIDY.sub(lambda found: found[1] or found[0].lower().strip() or " ", text)
    try:
        return tomllib.loads(tidy, parse_float=_float)
    except tomllib.TOMLDecodeError as error:
        raise _syntax_error(str(error), text.rstrip().split("\n")) from None
    except (ValueError, RecursionError):
        raise InputError("a value is too long or too deeply nested") from None


def _float(text: str) -> float:
    return _AsWritten(text) if POINT_AND_THREE_DIGITS.fullmatch(text) else float(text)


def _syntax_error(message: str, lines: list[str]) -> InputError:
    cause, _, place = message.rpartition(" (at ")
    found = re.match(r"line (\d+)", place)
    number = min(int(found[1]), len(lines)) if found else len(lines)
    line = lines[number - 1].strip()
    if "overwrite" in cause or "twice" in cause:
        cause = "this name is given twice"
    elif line.startswith("```"):
        cause = "remove the lines that start with ```"
    elif re.search("[“”‘’«»]", line):
        cause = 'quotes must be straight ones, as in "text"'
    elif "\\" in line:
        cause = "text with a backslash needs 'single quotes'"
    elif re.fullmatch(r"[\w.-]+\s*=\s*\w[^\"'=]*", line):
        cause = 'a value that is not a plain number, true or false needs "quotes"'
    elif re.fullmatch(r"[\w.-]+\s*=\s*(#.*)?", line):
        cause = "the value is missing"
    return InputError(f"line {number}, {shown(line)}: {cause[:1].lower()}{cause[1:200]}")


def _without_format(table: dict[str, Any]) -> dict[str, Any]:
    for name in [name for name in table if name_key(name) == "format"]:
        version = parse_count(table.pop(name), "format")
        if version > FILE_FORMAT:
            raise InputError(
                f"the file has format {version}, and this release reads up to {FILE_FORMAT}: "
                "upgrade tresssim"
            )
    return table
