"""The disk cache of compiled kernels.

numba's own cache misses a change to a callee in another file, runs damaged machine code, and
raises where it cannot write. This one is named by a digest of every source that a kernel can
reach, and passes over a file that is damaged or unwritable.
"""

import gc
import hashlib
import os
import pickle
import re
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import Any

import llvmlite
import numba
from numba.core import caching, compiler, serialize, sigutils
from numba.core.compiler_lock import global_compiler_lock
from numba.core.runtime import rtsys
from platformdirs import user_cache_path

PATIENCE_SECONDS = 90  # with another process that compiles the same kernel: it may be suspended


def cache_on_disk(dispatcher: Any) -> None:
    store = dispatcher._cache = _KernelCache(dispatcher)
    load_or_compile = dispatcher.compile

    def in_turn(signature: Any) -> Any:
        # Always in this order, or two threads could each wait for the other's lock.
        with global_compiler_lock, store.sole_compiler(signature), _without_collecting():
            return load_or_compile(signature)

    dispatcher.compile = in_turn


@contextmanager
def _without_collecting() -> Iterator[None]:
    """Pause the garbage collector, which would take a twentieth of the time to compile."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


@cache
def _announce_compiling() -> None:
    print("Compiling kernels; later runs start at once.", file=sys.stderr, flush=True)


class _KernelCache(caching.NullCache):  # type: ignore[misc]
    """One file for each kernel, signature, processor and version of the tools."""

    def __init__(self, dispatcher: Any) -> None:
        function = dispatcher.py_func
        module = Path(function.__code__.co_filename)
        self._dispatcher = dispatcher
        self._name = f"{function.__module__}.{function.__name__}".removeprefix("tresssim.")
        # Taken at import, since the files may be edited before the first call.
        self._code = source_digest(module), function.__code__.co_firstlineno

    def _path(self, signature: Any) -> Path:
        key = (
            self._code,
            sigutils.normalize_signature(signature),
            self._dispatcher.targetctx.codegen().magic_tuple(),
            (sys.implementation.cache_tag, numba.__version__, llvmlite.__version__),
            numba.config.BOUNDSCHECK,
        )
        digest = hashlib.sha256(repr(key).encode()).hexdigest()[:20]
        return cache_folder() / "kernels" / f"{self._name}-{digest}.kernel"

    @contextmanager
    def sole_compiler(self, signature: Any) -> Iterator[None]:
        """Wait for a process that is compiling this kernel, and make the others wait in turn."""
        path = self._path(signature)
        is_loaded = sigutils.normalize_signature(signature)[0] in self._dispatcher.overloads
        with ExitStack() as stack:
            if not is_loaded and read_sealed(path) is None:
                from filelock import FileLock  # slow to import

                _announce_compiling()
                with suppress(OSError, NotImplementedError):  # no folder, no locks, or no patience
                    path.parent.mkdir(parents=True, exist_ok=True)
                    stack.enter_context(FileLock(path.with_suffix(".lock"), PATIENCE_SECONDS))
            yield

    def load_overload(self, signature: Any, context: Any) -> Any:
        body = read_sealed(self._path(signature))
        if body is None:
            return None
        # numba's own would first import all that compiling needs, which takes half a second.
        rtsys.initialize(context)
        return compiler.CompileResult._rebuild(context, *pickle.loads(body))

    def save_overload(self, signature: Any, compiled: Any) -> None:
        if not compiled.library.has_dynamic_globals:  # addresses that hold in this process alone
            path = self._path(signature)
            with suppress(OSError):
                path.write_bytes(sealed(path, serialize.dumps(compiled._reduce())))


_ROOT = Path(__file__).parents[2]
# The package imports its own modules in this form alone, which a test checks.
_IMPORT = re.compile(rb"^ *from (tresssim[\w.]*) import (\([^)]*\)|.*)", re.MULTILINE)
# Rules and text reach kernels as data. Of their folders, only these files give constants.
_DATA_FOLDERS, _CONSTANTS = ("inputs", "model"), ("cards.py", "codes.py", "limits.py")


def source_digest(module: Path) -> str:
    """A digest of this file and of the code that it imports from the package, directly or not."""
    parts = sorted(_read(file)[0] for file in sources_of(module))
    return hashlib.sha256(b"".join(parts)).hexdigest()[:16]


def sources_of(module: Path) -> set[Path]:
    found, unread = {module}, [module]
    while unread:
        new = _read(unread.pop())[1] - found
        found |= new
        unread += new
    return found


@cache
def _read(file: Path) -> tuple[bytes, set[Path]]:
    """The file's digest and the files that it imports."""
    source = file.read_bytes()
    imported = set()
    for module, names in _IMPORT.findall(source):
        path = _ROOT.joinpath(*module.decode().split("."))
        if path.is_dir():
            modules = (path / f"{name}.py" for name in re.findall(r"\w+", names.decode()))
            imported |= {path / "__init__.py", *modules}
        else:
            imported.add(path.with_suffix(".py"))
    return hashlib.sha256(source).digest(), set(filter(_is_code, imported))


def _is_code(file: Path) -> bool:
    return (file.parent.name not in _DATA_FOLDERS or file.name in _CONSTANTS) and file.is_file()


def cache_folder() -> Path:
    """Where this user's compiled kernels and exact counts are kept."""
    chosen = os.environ.get("TRESSSIM_CACHE") or os.environ.get("NUMBA_CACHE_DIR")
    return Path(chosen) if chosen else user_cache_path("tresssim")


def sealed(path: Path, body: bytes) -> bytes:
    """Put a checksum before a file's body.

    The seal covers the name too, so no file passes for another.
    """
    seal = hashlib.sha256(f"{path.parent.name}/{path.name}".encode() + body).hexdigest()
    return seal.encode() + b"\n" + body


def read_sealed(path: Path) -> bytes | None:
    """Read a sealed body, or None if the file is missing, unreadable, damaged or half written."""
    with suppress(OSError):
        content = path.read_bytes()
        body = content.partition(b"\n")[2]
        if content == sealed(path, body):
            return body
    return None
