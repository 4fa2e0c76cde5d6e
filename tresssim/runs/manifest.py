"""The manifest of a stored run: what was played, and which files hold it."""

import hashlib
import json
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from tresssim.inputs.errors import InputError, shown
from tresssim.runs.disk import when_free, write_whole
from tresssim.runs.job import Job, Tallies

FORMAT = 1
MANIFEST = "manifest.json"
TALLIES = "tallies"
_DEEPEST_PART = 3  # every analysis has some part this few folders down


@dataclass(frozen=True)
class StoredBatch:
    first: int
    count: int
    package_version: str
    sha256: dict[str, str]  # of its file in each table's folder

    @property
    def units(self) -> range:
        return range(self.first, self.first + self.count)


@dataclass(frozen=True)
class Manifest:
    package_version: str  # that began the run
    job: dict[str, Any]  # the job's identity
    rules: dict[str, Any]  # as last played, with the options that decide no game, such as the pace
    unit: str
    shapes: dict[str, list[int]]  # of each tally
    sample_count: int  # the first units, played again to notice a change of behaviour
    sample_sha256: str
    batches: tuple[StoredBatch, ...] = ()  # in order from unit 0, without gaps

    @property
    def count(self) -> int:
        return self.batches[-1].units.stop if self.batches else 0

    @property
    def setting(self) -> dict[str, Any]:
        """The job's identity, with the rules as they were given."""
        return self.job | {"rules": self.rules}

    def kept(self, tallies: Tallies) -> Tallies:
        """Drop the tallies that a later release added, which the run's first games lack."""
        return {name: values for name, values in tallies.items() if name in self.shapes}


def batch_path(folder: Path, table: str, first: int) -> Path:
    # Named by its start alone, so that a file which a crash kept out of the manifest is replaced
    # by the next batch and never counted twice.
    return folder / table / f"{first:012d}.parquet"


def write_manifest(folder: Path, manifest: Manifest) -> None:
    content = {"format": FORMAT, "package": "tresssim", "count": manifest.count, **asdict(manifest)}
    text = json.dumps(content | {"sha256": _digest(content)}, indent=1)
    write_whole(folder / MANIFEST, f"{text}\n".encode())


def read_manifest(folder: Path) -> Manifest:
    path = folder / MANIFEST
    damaged = InputError(f"{path} is damaged or was edited: restore it, or use another folder")
    try:
        content = json.loads(when_free(path.read_bytes))
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None
    except (ValueError, RecursionError):
        raise damaged from None
    if not isinstance(content, dict) or content.get("package") != "tresssim":
        raise InputError(f"{path} is not the manifest of a stored run: use another folder")
    if isinstance(content.get("format"), int) and content["format"] > FORMAT:
        raise InputError(
            f"{folder} is stored in format {content['format']}, which is newer than "
            f"this release's format {FORMAT}: upgrade tresssim"
        )
    if content.pop("sha256", None) != _digest(content):
        raise damaged
    batches = tuple(StoredBatch(**_fields(StoredBatch, batch)) for batch in content["batches"])
    content.setdefault("rules", content["job"]["rules"])  # release 0.1 stored only the job's
    return Manifest(**_fields(Manifest, content | {"batches": batches}))


def bots_of_first_release(folder: Path) -> frozenset[str]:
    """List the bots that release 0.1 stored here, in a run or in the parts of an analysis."""
    bots: set[str] = set()
    for depth in range(_DEEPEST_PART + 1):
        with suppress(OSError):
            for path in folder.glob("*/" * depth + MANIFEST):
                with suppress(InputError):  # whoever needs that part will say what is wrong
                    stored = read_manifest(path.parent)
                    is_other_run = depth > 0 and stored.job["kind"] == "games"
                    if is_first_release(stored.package_version) and not is_other_run:
                        bots.update(stored.job.get("bots", ()))
    return frozenset(bots)


def is_first_release(version: str) -> bool:
    return version.startswith("0.1.")


def as_written_now(stored: dict[str, Any], job: Job) -> dict[str, Any]:
    """An earlier release's identity of a job of this kind, as this release would write it.

    Options that were added since get their defaults. One that is unknown here is an error.
    """
    now = stored | {"rules": type(job.rules)(**stored["rules"]).to_dict()}
    old, new = stored.get("bots", []), job.identity().get("bots", [])
    if old and len(old) == len(new):
        now["bots"] = [b if is_same_bot(a, b) else a for a, b in zip(old, new, strict=True)]
    return now


def is_same_bot(stored: object, now: object) -> bool:
    """Say whether a stored bot is the one that is asked for.

    The first release stored no digest of what a user's bot imports, which follows the plus.
    """
    return f"{now}+".startswith(f"{stored}+")


def differences(stored: Any, asked: Any, name: str = "") -> Iterator[str]:
    """How two identities differ, in words.

    >>> list(differences({"rules": {"decks": 3}, "seed": 1}, {"rules": {"decks": 2}, "seed": 1}))
    ['rules.decks is 3 there and 2 here']
    """
    if isinstance(stored, dict) and isinstance(asked, dict):
        for key in stored | asked:
            yield from differences(stored.get(key), asked.get(key), f"{name}.{key}".lstrip("."))
    elif stored != asked and _are_long_lists_of_one_length(stored, asked):
        for number, pair in enumerate(zip(stored, asked, strict=True), 1):
            yield from differences(*pair, name=f"{name} (number {number})")
    elif stored != asked:
        yield f"{name} is {shown(stored)} there and {shown(asked)} here"


def tallies_digest(tallies: Tallies) -> str:
    digest = hashlib.sha256()
    for name, values in sorted(tallies.items()):
        digest.update(f"{name}{values.shape}".encode() + values.astype("<i8").tobytes())
    return digest.hexdigest()


def _are_long_lists_of_one_length(a: object, b: object) -> bool:
    return isinstance(a, list) and isinstance(b, list) and len(a) == len(b) and shown(a) != repr(a)


def _fields(kind: Any, content: dict[str, Any]) -> dict[str, Any]:
    """Pick the fields that this release knows.

    A later release may add keys without raising the format; they are passed over.
    """
    return {name: content[name] for name in kind.__dataclass_fields__}


def _digest(content: dict[str, Any]) -> str:
    return hashlib.sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()
