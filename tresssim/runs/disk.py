"""Files that appear whole or not at all."""

import hashlib
import os
from contextlib import suppress
from pathlib import Path


class Draft:
    """A file in the making, under a name with a leading dot, which pandas passes over."""

    def __init__(self, path: Path) -> None:
        path.parent.mkdir(exist_ok=True)
        self.path = path
        self._hidden = path.with_name(f".{path.name}.part")
        self.stream = self._hidden.open("wb")

    def publish(self) -> None:
        self.stream.flush()
        os.fsync(self.stream.fileno())
        self.stream.close()
        self._hidden.replace(self.path)

    def discard(self) -> None:
        """Remove the draft, unless it was published."""
        with suppress(OSError):  # closing flushes, which fails again on a full disk
            self.stream.close()
        with suppress(OSError):
            self._hidden.unlink()


def write_whole(path: Path, content: bytes) -> None:
    draft = Draft(path)
    try:
        draft.stream.write(content)
        draft.publish()
    finally:
        draft.discard()


def exists(path: Path) -> bool:
    """False also where the system refuses to say."""
    with suppress(OSError):
        return path.exists()
    return False


def file_digest(path: Path) -> str:
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()
