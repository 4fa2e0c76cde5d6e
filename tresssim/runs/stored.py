"""Running a job into a folder: beginning, resuming, extending or just reading a stored run."""

import json
import sys
import time
from contextlib import ExitStack, closing, suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from tresssim._version import __version__
from tresssim.inputs.errors import InputError
from tresssim.runs.batches import RunWriter, missing_files, span, sum_batches
from tresssim.runs.disk import RunError, sole_writer
from tresssim.runs.feeding import Feeder, Played
from tresssim.runs.job import Interrupted, Job, Tallies, add_tallies
from tresssim.runs.manifest import (
    MANIFEST,
    Manifest,
    StoredBatch,
    as_written_now,
    differences,
    read_manifest,
    tallies_digest,
)
from tresssim.runs.progress import progress

# A batch is stored after a tenth of the time so far, within these bounds, so that a crash loses
# little and a long run has few files.
SHORTEST_BATCH_SECONDS = 1.0
LONGEST_BATCH_SECONDS = 30.0

_CLUTTER = ("desktop.ini", "Thumbs.db")


def run_stored(feeder: Feeder, count: int, folder: Path, label: str) -> Tallies:
    """The tallies of the first `count` units. Only those that the folder lacks are played."""
    job = feeder.job
    with ExitStack() as stack:
        manifest = _matching_manifest(job, folder)
        if manifest is None or manifest.count < count or _lost_batches(folder, manifest):
            stack.enter_context(sole_writer(folder))
            manifest = _matching_manifest(job, folder)  # it may have grown before the lock was ours
            manifest = _complete(feeder, count, folder, manifest, label)
        else:
            manifest = _checked(feeder, folder, manifest)
            with progress(label, 0, job.unit):  # still a step of its stage
                pass
    batches = [batch for batch in manifest.batches if batch.units.stop <= count]
    total = sum_batches(folder, manifest, batches)
    # A count that ends inside a stored batch needs the start of that batch played again.
    rest = feeder.sum(range(sum(batch.count for batch in batches), count))
    add_tallies(total, manifest.kept(rest))
    return total


def _complete(
    feeder: Feeder, count: int, folder: Path, manifest: Manifest | None, label: str
) -> Manifest:
    lost = _lost_batches(folder, manifest) if manifest else []
    fresh = range(manifest.count if manifest else 0, count)
    work = feeder.expected = len(fresh) + sum(batch.count for batch in lost)
    unit = feeder.job.unit
    if manifest:
        manifest = _checked(feeder, folder, manifest)
        _say_what_is_left(folder, manifest, lost, count)
    writer = RunWriter(folder, manifest or _new_manifest(feeder, count))
    feeder.expected = work  # the sample was no part of it
    try:
        with closing(writer), progress(label, work, unit) as advance:
            if manifest is None:
                writer.begin()
            for batch in lost:
                for units, played in feeder.batches(batch.units, advance):
                    writer.add(units, played)
                writer.commit()
            _extend(writer, feeder.batches(fresh, advance))
    except KeyboardInterrupt:
        raise Interrupted(
            f"Stopped. {writer.manifest.count:,} of {count:,} {unit} are stored in {folder}: "
            "run the same command to go on."
        ) from None
    return writer.manifest


def _extend(writer: RunWriter, batches: Played) -> None:
    began = stored_at = time.monotonic()
    try:
        with closing(batches):
            for units, batch in batches:
                writer.add(units, batch)
                now = time.monotonic()
                due = min(max((now - began) / 10, SHORTEST_BATCH_SECONDS), LONGEST_BATCH_SECONDS)
                if now - stored_at >= due:
                    writer.commit()
                    stored_at = now
    except (KeyboardInterrupt, RunError):
        with suppress(RunError):
            writer.commit()
        raise
    writer.commit()


def _matching_manifest(job: Job, folder: Path) -> Manifest | None:
    """The manifest of this very job, or None for a folder that is free to use."""
    try:
        names = sorted(path.name for path in folder.iterdir())
    except FileNotFoundError:
        return None
    except OSError as error:
        raise InputError(f"cannot store a run in {folder}: {error.strerror}") from None
    if MANIFEST not in names:
        for name in names:
            if not name.startswith(".") and name not in _CLUTTER:
                raise InputError(
                    f"{folder} holds {name!r} and no {MANIFEST}: "
                    "a run needs a new or empty folder, or one that holds the same run"
                )
        return None
    manifest = read_manifest(folder)
    asked = _identity(job)
    stored = manifest.job
    for key in ("kind", "game_version"):  # these make all other differences beside the point
        if stored.get(key) != asked.get(key):
            stored, asked = {key: stored.get(key)}, {key: asked.get(key)}
            break
    else:
        try:
            stored = as_written_now(stored, job)
        except InputError as error:
            raise InputError(f"{folder} was stored by a newer tresssim: {error}") from None
    if found := list(differences(stored, asked)):
        cause = "; ".join(found[:5])
        if len(found) > 5:
            cause += f"; and {len(found) - 5} more"
        if list(stored) == ["game_version"]:
            raise _changed_behaviour(folder, manifest, cause)
        raise InputError(f"{folder} holds another run: {cause}. Use another folder")
    return replace(manifest, job=asked, rules=job.rules.to_dict())


def _new_manifest(feeder: Feeder, count: int) -> Manifest:
    job = feeder.job
    sample_count, sample = feeder.sample(min(count, -(-job.batch_size // 2)))
    shapes = {name: list(values.shape) for name, values in sample.items()}
    digest, rules = tallies_digest(sample), job.rules.to_dict()
    return Manifest(__version__, _identity(job), rules, job.unit, shapes, sample_count, digest)


def _checked(feeder: Feeder, folder: Path, manifest: Manifest) -> Manifest:
    """Catch a change that no version number tells of, such as in code that a user's bot calls."""
    sample = feeder.sum(range(manifest.sample_count))
    if manifest.shapes.keys() - sample.keys():
        manifest = _less_dropped_tallies(feeder, folder, manifest, sample)
    if tallies_digest(manifest.kept(sample)) != manifest.sample_sha256:
        cause = f"its first {manifest.sample_count:,} {manifest.unit} now come out differently"
        raise _changed_behaviour(folder, manifest, cause)
    if missing := [name.replace("_", " ") for name in sample if name not in manifest.shapes]:
        print(
            f"{folder} was begun by tresssim {manifest.package_version}, which did not count "
            f"{', '.join(missing)}. What rests on that is missing; a new folder will have it.",
            file=sys.stderr,
        )
    return manifest


def _less_dropped_tallies(
    feeder: Feeder, folder: Path, manifest: Manifest, sample: Tallies
) -> Manifest:
    """The digest covers tallies that are no longer counted, so a stored batch is compared."""
    shapes = {name: shape for name, shape in manifest.shapes.items() if name in sample}
    manifest = replace(manifest, shapes=shapes)
    for batch in [each for each in manifest.batches if not missing_files(folder, manifest, each)][
        :1
    ]:
        stored, again = sum_batches(folder, manifest, [batch]), feeder.sum(batch.units)
        if tallies_digest(stored) != tallies_digest(manifest.kept(again)):
            cause = f"its {span(manifest, batch)} now come out differently"
            raise _changed_behaviour(folder, manifest, cause)
    return replace(manifest, sample_sha256=tallies_digest(manifest.kept(sample)))


def _changed_behaviour(folder: Path, manifest: Manifest, cause: str) -> InputError:
    return InputError(
        f"the game's behaviour has changed since {folder} was stored by tresssim "
        f"{manifest.package_version}: {cause}. Use another folder"
    )


def _lost_batches(folder: Path, manifest: Manifest) -> list[StoredBatch]:
    return [batch for batch in manifest.batches if missing_files(folder, manifest, batch)]


def _say_what_is_left(
    folder: Path, manifest: Manifest, lost: list[StoredBatch], count: int
) -> None:
    for batch in lost:
        print(f"Restoring the missing {span(manifest, batch)} in {folder}.", file=sys.stderr)
    if 0 < manifest.count < count:
        print(f"Going on from {manifest.count:,} {manifest.unit} in {folder}.", file=sys.stderr)


def _identity(job: Job) -> dict[str, Any]:
    return dict(json.loads(json.dumps(job.identity())))
