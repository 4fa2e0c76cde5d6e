"""The terminal: writing to it in any encoding, and ending within a second of Ctrl-C."""

import codecs
import io
import os
import re
import signal
import socket
import sys
import threading
import time
import unicodedata
from contextlib import suppress
from typing import NoReturn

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


INTERRUPTED = 130
GRACE_SECONDS = 0.8  # to store the last batch and say how to go on

_SHOW_CURSOR = "\x1b[?25h\n"


def watch_for_ctrl_c() -> None:
    """End the process soon after Ctrl-C, whatever it is doing. Stored runs survive a sudden end.

    Python acts on Ctrl-C only between its own instructions, and at exit it waits for every thread,
    so a kernel that is compiling could hold it up for a minute.
    """
    # The interpreter writes each signal's number to this pair at once, even during a call into C.
    reader, writer = socket.socketpair()
    writer.setblocking(False)
    signal.set_wakeup_fd(writer.detach(), warn_on_full_buffer=False)
    threading.Thread(target=_watch, args=(reader,), daemon=True).start()


def leave_now() -> NoReturn:
    for stream in (sys.stdout, sys.stderr):
        with suppress(OSError, ValueError, AttributeError):
            stream.flush()
    os._exit(INTERRUPTED)


def _watch(signals: socket.socket) -> None:
    while signal.SIGINT not in signals.recv(64):
        pass
    time.sleep(GRACE_SECONDS)
    with suppress(OSError):  # past the streams, whose locks the main thread may hold
        os.write(2, f"{_SHOW_CURSOR if os.isatty(2) else ''}Stopped.\n".encode())
    os._exit(INTERRUPTED)
