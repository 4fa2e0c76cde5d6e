"""The cache of finished counts. A file that is missing, damaged or unwritable costs only time."""

import hashlib
import json
import re
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from tresssim.jit.cache import cache_folder, read_sealed, sealed, source_digest
from tresssim.runs.disk import write_whole
from tresssim.tress.exact.census import Census
from tresssim.tress.exact.question import Question

_CODE = source_digest(Path(__file__).with_name("counting.py"))


def _folder(question: Question) -> Path:
    """One folder for each contract, set of rules and version of the code."""
    key = f"{_CODE} {replace(question, cards=0, depth=0)}"
    return cache_folder() / "exact" / hashlib.sha256(key.encode()).hexdigest()[:32]


def _serves(name: str, question: Question) -> bool:
    """A count of larger hands to a greater depth holds all that a lesser one would."""
    found = re.fullmatch(r"cards-([0-9]+)-depth-([0-9]+)", name)
    return found is not None and int(found[1]) >= question.cards and int(found[2]) >= question.depth


def _read(path: Path) -> Census | None:
    body = read_sealed(path)
    if body is None:
        return None
    return {tuple(map(tuple, front)): hands for front, hands in json.loads(body)}


def load(question: Question) -> Census | None:
    with suppress(OSError):
        for path in sorted(_folder(question).iterdir()):
            if _serves(path.name, question) and (census := _read(path)):
                return census
    return None


def save(question: Question, census: Census) -> None:
    path = _folder(question) / f"cards-{question.cards}-depth-{question.depth}"
    body = json.dumps(list(census.items())).encode()
    with suppress(OSError):
        write_whole(path, sealed(path, body), shared=True)
