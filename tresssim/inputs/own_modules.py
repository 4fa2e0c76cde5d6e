"""A user's own code: finding its files, importing them as they stand now, and digesting it."""

import ast
import hashlib
import py_compile
import site
import sys
import sysconfig
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, cached_property
from importlib import import_module, invalidate_caches
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from importlib.util import (
    cache_from_source,
    decode_source,
    find_spec,
    resolve_name,
    spec_from_file_location,
)
from itertools import count
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any


@dataclass(frozen=True)
class Source:
    path: str
    text: str
    imports: frozenset[str]


Sources = dict[str, Source]  # by the module's name


def read_sources(module: str) -> Sources:
    """Read a user's module and those it imports, as they stand now, without importing them."""
    sources: Sources = {}
    waiting, seen = [module], {"", "__main__"}
    while waiting:
        name = waiting.pop()
        if name in seen:
            continue
        seen.add(name)
        parent, spec = name.rpartition(".")[0], _find(name)
        waiting.append(parent)
        if spec and spec.origin and _is_own_file(spec.origin):
            text = decode_source(Path(spec.origin).read_bytes())
            package = name if spec.submodule_search_locations else parent
            imports = frozenset(_imported_names(ast.parse(text, spec.origin), package))
            sources[name] = Source(spec.origin, text, imports)
            waiting += imports
    return sources


def is_own(module: str | None) -> bool:
    """Whether what comes from the module of this name is the user's, and no library's."""
    spec = getattr(sys.modules.get(module or ""), "__spec__", None)
    return spec is None or module == "__main__" or _is_own_file(spec.origin)


@cache
def _is_own_file(path: str | None) -> bool:
    if path is None or not path.endswith(".py"):
        return False
    installed = [*site.getsitepackages(), site.getusersitepackages(), sysconfig.get_path("stdlib")]
    libraries = [*map(Path, installed), Path(__file__).parents[1]]
    return not any(Path(path).resolve().is_relative_to(each.resolve()) for each in libraries)


def _find(name: str) -> ModuleSpec | None:
    parent, _, last = name.rpartition(".")
    if parent:
        package = _find(parent)
        folders = package and package.submodule_search_locations
        return PathFinder.find_spec(last, list(folders)) if folders else None
    # The path comes first, in case another folder's file of this name was imported before.
    found = PathFinder.find_spec(name) if is_own(name) else None
    with suppress(ValueError):  # a module that was made without a file
        return found or find_spec(name)
    return None


def _imported_names(tree: ast.AST, package: str) -> Iterator[str]:
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            with suppress(ImportError):
                module = resolve_name("." * node.level + (node.module or ""), package)
                yield from (module, *(f"{module}.{alias.name}" for alias in node.names))


_PLAIN = (int, float, str, bytes, tuple, frozenset)


@dataclass(frozen=True)
class _Import:
    source: Source
    number: int  # rises, so a module is stale if one that it imports has a higher number
    settings: dict[str, object]  # its plain values, as the file left them


_imports: dict[str, _Import] = {}
_numbers = count()
_added_folders: list[str] = []


def import_afresh(name: str) -> tuple[ModuleType, Sources]:
    """The module, with the texts that it and the user's modules that it imports were made from.

    A library is imported as usual, and has no texts. This is not safe on several threads.
    """
    _look_in_current_folder()
    invalidate_caches()
    sources = read_sources(name)
    if stale := _stale(name, sources):
        _import_again(name, stale)
    return import_module(name), sources


def is_imported(sources: Sources) -> bool:
    """Whether these texts are still the ones that their modules were made from."""
    return all(name in _imports and _imports[name].source == sources[name] for name in sources)


def has_changed_settings(sources: Sources) -> bool:
    """Whether a value was set from outside its file, as in `thrifty.LIMIT = 3`."""
    return any(
        _settings(name).get(key) != value
        for name in sources.keys() & sys.modules.keys()
        for key, value in _imports[name].settings.items()
    )


def _look_in_current_folder() -> None:
    """Let imports find modules in the current folder, as `python` would."""
    folder = str(Path.cwd())
    if _added_folders and _added_folders != [folder]:
        with suppress(ValueError):
            sys.path.remove(_added_folders.pop())
    if folder not in sys.path:
        sys.path.append(folder)
        _added_folders[:] = [folder]


def _stale(wanted: str, sources: Sources) -> Sources:
    """Find the modules that changed, or may hold names from an older import of another."""
    stale = {name for name, source in sources.items() if not is_imported({name: source})}
    stale |= ({wanted} & sources.keys()) - sys.modules.keys()
    while more := {
        name
        for name in sources.keys() - stale
        for used in sources[name].imports & sources.keys()
        if used in stale or _imports[used].number > _imports[name].number
    }:
        stale |= more
    return {name: sources[name] for name in stale}


def _import_again(wanted: str, stale: Sources) -> None:
    for name, source in stale.items():
        _imports.pop(name, None)
        # Python trusts a compiled file by the size and the whole second of its source, and a
        # module that a function imports later gets no other check. So bring that file up to date.
        with suppress(OSError):
            if Path(cache_from_source(source.path)).exists():
                py_compile.compile(source.path, quiet=2)
    finder = _Finder(stale, {name: sys.modules.pop(name) for name in stale if _has_run(name)})
    sys.meta_path.insert(0, finder)
    try:
        for name in (wanted, *finder.modules):
            import_module(name)
    finally:
        sys.meta_path.remove(finder)
        for name, module in finder.modules.items():
            sys.modules.setdefault(name, module)
    number = next(_numbers)
    for name, source in stale.items():
        _imports[name] = _Import(source, number, _settings(name))


def _has_run(name: str) -> bool:
    """Say whether a module has already been run.

    One that starts a run while it is being imported must not be run again.
    """
    return name in sys.modules and not getattr(sys.modules[name].__spec__, "_initializing", False)


def _settings(name: str) -> dict[str, object]:
    values = vars(sys.modules[name]) if name in sys.modules else {}
    return {
        key: repr(value)
        for key, value in values.items()
        if isinstance(value, _PLAIN) and not key.startswith("__")
    }


@dataclass
class _Finder:
    sources: Sources
    modules: dict[str, ModuleType]

    def find_spec(self, name: str, *_: object, **__: object) -> ModuleSpec | None:
        if name not in self.sources:
            return None
        loader = _Loader(name, self.sources[name], self.modules.get(name))
        return spec_from_file_location(name, loader.path, loader=loader)


class _Loader(SourceFileLoader):
    """Runs the very text that was read, in the module that the user may already hold."""

    def __init__(self, name: str, source: Source, module: ModuleType | None) -> None:
        super().__init__(name, source.path)
        self._text, self._module = source.text, module

    def create_module(self, spec: ModuleSpec) -> ModuleType | None:
        if self._module is not None:
            names = vars(self._module)
            for key in list(names):  # or what was deleted from the file would live on
                if key.isidentifier() and f"{self.name}.{key}" not in sys.modules:
                    del names[key]
            names["__doc__"] = None
        return self._module

    def get_code(self, fullname: str) -> CodeType:
        return compile(self._text, self.path, "exec", dont_inherit=True)


_ATOMS = (type(None), bool, int, float, complex, str, bytes, type(...))
_BOOKKEEPING = {"__dict__", "__weakref__", "__doc__", "__firstlineno__", "__slotnames__"}


class Fingerprint:
    """A digest of a function or object as it is in memory, with all of the user's that it reads.

    It is the same in every process of one Python version, and needs no source file.

    >>> def below(limit):
    ...     return lambda number: number < limit
    >>> len({Fingerprint(below(limit)).digest for limit in (1, 2, 1)})
    2
    """

    def __init__(self, value: object) -> None:
        self.modules: set[ModuleType] = set()  # the user's, that it reaches
        self.jitted: list[Any] = []  # its numba functions, each after those that it calls
        self._open: list[int] = []
        self._known: dict[int, tuple[object, str]] = {}  # holding the value keeps its id its own
        self.digest = self._of(value)[:12]

    def _of(self, value: Any) -> str:
        if type(value) in _ATOMS:
            return _digest(repr(value))
        if id(value) in self._open:
            return f"{self._open[::-1].index(id(value))} up"
        if id(value) not in self._known:
            self._open.append(id(value))
            self._known[id(value)] = value, _digest(",".join(map(self._of, self._parts(value))))
            self._open.pop()
        return self._known[id(value)][1]

    def _parts(self, value: Any) -> list[object]:
        if type(value) in (list, tuple):
            return [type(value).__name__, *value]
        if type(value) is dict:
            return ["dict", *value.items()]
        if isinstance(value, set | frozenset):
            return ["set", *sorted(map(self._of, value))]
        if isinstance(value, ModuleType):
            return [value.__name__]
        if isinstance(value, CodeType):
            return [value.co_code, value.co_exceptiontable, value.co_consts, value.co_names]
        if isinstance(value, FunctionType | type):
            return self._definition(value)
        if isinstance(value, property):
            return [value.fget, value.fset]
        if isinstance(value, cached_property):
            return [value.func]
        return self._object(value)

    def _definition(self, value: FunctionType | type) -> list[object]:
        cells = []
        for cell in getattr(value, "__closure__", None) or ():
            with suppress(ValueError):  # an empty one
                cells.append(cell.cell_contents)
        if not is_own(value.__module__):  # a library's decorator may hold the user's function
            return [value.__module__, value.__qualname__, cells]
        self._note(value.__module__)
        if isinstance(value, type):
            members = {name: item for name, item in vars(value).items() if name not in _BOOKKEEPING}
            return [value.__bases__, members]
        names = list(_names_in(value.__code__))
        read = self._named(value.__globals__, names, set())
        settings = (value.__defaults__, value.__kwdefaults__, vars(value))
        return [value.__code__, *settings, cells, read]

    def _named(self, scope: dict[str, Any], names: list[str], seen: set[str]) -> dict[str, object]:
        """What these names stand for in a module, and in the user's modules among them."""
        found = {name: scope[name] for name in names if name in scope}
        for name, item in found.items():
            if isinstance(item, ModuleType) and is_own(item.__name__) and item.__name__ not in seen:
                self._note(item.__name__)
                found[name] = self._named(vars(item), names, seen | {item.__name__})
        return found

    def _object(self, value: Any) -> list[object]:
        if type(value).__module__.startswith("numba.") and hasattr(value, "py_func"):
            digest = self._of(value.py_func)
            if is_own(value.py_func.__module__):
                self.jitted.append(value)
            return [digest]
        if isinstance(value, staticmethod | classmethod) or hasattr(type(value), "cache_info"):
            return [type(value), value.__wrapped__]
        try:
            made = value.__reduce_ex__(2)
        except Exception:  # a lock, or an open file
            return [type(value)]
        if isinstance(made, str):
            return [made]
        return [list(part) if isinstance(part, Iterator) else part for part in made]

    def _note(self, module: str) -> None:
        if module in sys.modules and module != "__main__":
            self.modules.add(sys.modules[module])


def _names_in(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _names_in(constant)


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="backslashreplace")).hexdigest()
