"""Files that appear whole or not at all, in folders that have one writer."""

import errno
import hashlib
import os
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import chain, count
from pathlib import Path
from typing import TypeVar
from uuid import uuid4

from filelock import FileLock, Timeout

from tresssim.inputs.errors import InputError

Result = TypeVar("Result")

# Windows denies access to a file while another process reads or replaces it.
BUSY_SECONDS = 5.0 if os.name == "nt" else 0.0

_BAD_PATH = {
    *(errno.EACCES, errno.EEXIST, errno.EINVAL, errno.EISDIR, errno.ELOOP),
    *(errno.ENAMETOOLONG, errno.ENOENT, errno.ENOTDIR, errno.EPERM, errno.EROFS),
}


class RunError(OSError):
    """A disk or a cluster failed. The message names the cause and says how to go on."""


class Draft:
    """A file in the making, under a name with a leading dot, which pandas passes over."""

    def __init__(self, path: Path, mark: str = "part") -> None:
        path.parent.mkdir(parents=True, exist_ok=True)
        self.path = path
        self._hidden = path.with_name(f".{path.name}.{mark}")
        self.stream = self._hidden.open("wb")

    def publish(self) -> None:
        self.stream.flush()
        os.fsync(self.stream.fileno())
        self.stream.close()
        when_free(lambda: self._hidden.replace(self.path))

    def discard(self) -> None:
        """Remove the draft, unless it was published."""
        with suppress(OSError):  # closing flushes, which fails again on a full disk
            self.stream.close()
        with suppress(OSError):
            self._hidden.unlink()


def when_free(use_file: Callable[[], Result]) -> Result:
    deadline = time.monotonic() + BUSY_SECONDS
    while time.monotonic() < deadline:
        with suppress(PermissionError):
            return use_file()
        time.sleep(0.02)
    return use_file()


def write_whole(path: Path, content: bytes, *, shared: bool = False) -> None:
    """Write a file so that it appears whole or not at all.

    A `shared` file is one that other processes may be writing too.
    """
    draft = Draft(path, uuid4().hex if shared else "part")
    try:
        draft.stream.write(content)
        draft.publish()
    finally:
        draft.discard()


def save_file(path: Path, content: bytes) -> None:
    """Save a file that the user asked for. A bad path is bad input, and a full disk is not."""
    try:
        write_whole(path, content)
    except OSError as error:
        failure = InputError if error.errno in _BAD_PATH else RunError
        raise failure(f"cannot write {path}: {error.strerror}") from None


def save_new_text(path: Path, text: str) -> None:
    if exists(path):
        raise InputError(f"{path} exists already: choose another name, or remove it")
    save_file(path, text.encode())


def save_numbered(path: Path, content: bytes) -> Path:
    """Save a file, under a numbered name if one with other content has this one."""
    names = (path.with_stem(f"{path.stem}-{number}") for number in count(2))
    free = next(each for each in chain([path], names) if not exists(each) or _holds(each, content))
    save_file(free, content)
    return free


def _holds(path: Path, content: bytes) -> bool:
    return path.is_file() and path.read_bytes() == content


def exists(path: Path) -> bool:
    """Say whether a path exists, and False where the system refuses to say."""
    with suppress(OSError):
        return path.exists()
    return False


def file_digest(path: Path) -> str:
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


@contextmanager
def sole_writer(folder: Path) -> Iterator[None]:
    """Hold the folder's lock, which the system frees if the process dies."""
    lock = FileLock(folder / ".lock", blocking=False)
    with writing_to(folder):
        try:
            folder.mkdir(parents=True, exist_ok=True)
            lock.acquire()
        except Timeout:
            raise InputError(
                f"another process is writing to {folder}: let it finish, or use another folder"
            ) from None
        except OSError as error:
            if error.errno not in _BAD_PATH:
                raise
            raise InputError(f"cannot write to {folder}: {error.strerror}") from None
    try:
        yield
    finally:
        lock.release()


@contextmanager
def writing_to(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise RunError(
            f"cannot write to {folder}: {error.strerror or error}. What was stored is safe: "
            "make room or mend the cause, then run the same command to go on"
        ) from None
