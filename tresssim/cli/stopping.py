"""Making Ctrl-C end the process within a second, whatever it is doing.

Python acts on Ctrl-C only between its own instructions, and at exit it waits for every thread, so
a kernel that is compiling could hold it up for a minute. Stored runs survive a sudden end.
"""

import os
import signal
import socket
import sys
import threading
import time
from contextlib import suppress
from typing import NoReturn

INTERRUPTED = 130
GRACE_SECONDS = 0.8  # to store the last batch and say how to go on

_HINT = "Stopped. Work that is stored with --out DIR goes on when the same command is run again."
_SHOW_CURSOR = "\x1b[?25h\n"


def watch_for_ctrl_c() -> None:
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
        os.write(2, f"{_SHOW_CURSOR * os.isatty(2)}{_HINT}\n".encode())
    os._exit(INTERRUPTED)
