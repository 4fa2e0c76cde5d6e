"""Writing to any console, pipe or file, whatever its encoding."""

import codecs
import io
import os
import re
import sys
import unicodedata

_STAND_INS = dict(zip("♠♥♦♣–—−×·‘’“”─━│", "shdc---x*''\"\"--|", strict=True)) | {
    "æ": "ae",
    "ø": "oe",
    "å": "aa",
    "Æ": "Ae",
    "Ø": "Oe",
    "Å": "Aa",
    "±": "+/-",
    "→": "->",
    "≤": "<=",
    "≥": ">=",
    "≈": "~",
}


def tolerate_any_console() -> None:
    """From now on, a character that an output cannot encode is written with plainer ones."""
    codecs.register_error("tresssim", _plainer)
    for name in ("stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:  # closed by the shell, or under pythonw
            setattr(sys, name, os.fdopen(os.open(os.devnull, os.O_WRONLY), "w", errors="ignore"))
        elif isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="tresssim")


def printable(text: str) -> str:
    """Without the control characters by which a user's text could steer a terminal."""
    return re.sub(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]", " ", text)


def abandon_output() -> None:
    """Python flushes standard output once more as it exits, which must not fail again."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _plainer(error: UnicodeError) -> tuple[str, int]:
    if not isinstance(error, UnicodeEncodeError):
        raise error
    character = error.object[error.start]
    unadorned = unicodedata.normalize("NFKD", character).encode("ascii", "ignore").decode()
    escaped = character.encode("ascii", "backslashreplace").decode()
    return _STAND_INS.get(character) or unadorned or escaped, error.start + 1
