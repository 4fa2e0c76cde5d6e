"""The code of a user's own bot. It is read once for a run, so its digest is that of what plays."""

import hashlib
import inspect
import pickle
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass, field, replace
from threading import RLock
from types import ModuleType
from typing import Any, Self

from tresssim.inputs.errors import InputError
from tresssim.inputs.own_modules import (
    Fingerprint,
    Sources,
    has_changed_settings,
    import_afresh,
    is_imported,
)

_LOADING = RLock()


@dataclass(frozen=True)
class Loaded:
    player: Any  # a function, a class, an object, or a `botkit.Bot`
    digest: str
    sources: Sources = field(default_factory=dict)
    is_in_files: bool = False  # so that another process can load the same by its name


class OwnCode:
    """The bot that was `given` in Python, or else the one that `module:name` stands for."""

    def __init__(self, name: str, given: Any = None, loaded: Loaded | None = None) -> None:
        self.name, self.given, self._loaded = name, given, loaded

    def load(self) -> Loaded:
        with _LOADING:
            if self._loaded is None:
                try:
                    self._loaded = self._named() if self.given is None else _held(self.given)
                except (Exception, SystemExit) as error:
                    cause = f"{type(error).__name__}: {error}"
                    raise InputError(f"cannot load the bot {self.name}: {cause}") from error
            if not is_imported(self._loaded.sources):
                raise InputError(f"the bot {self.name} was changed during this run: run it again")
            return self._loaded

    def _named(self) -> Loaded:
        module_name, _, attribute = self.name.partition(":")
        if not attribute:
            raise LookupError("it was given in Python, and must be given again")
        module, sources = import_afresh(module_name)
        player = getattr(module, attribute)
        if has_changed_settings(sources):
            return replace(_held(player), sources=sources)
        if module_name not in sources:  # a notebook, the running script, or a library
            held = _held(player)
            return replace(held, digest=f"{_digest(_text_of(module))}+{held.digest}")
        digest = _digest(sources[module_name].text)
        if helpers := sorted(sources.keys() - {module_name}):
            digest += "+" + _digest(repr([(name, sources[name].text) for name in helpers]))
        return Loaded(player, digest, sources, is_in_files=True)

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        """Pickle for a cluster. What is not in files travels whole, so no old copy can play."""
        loaded = self.load()
        if loaded.is_in_files:
            return OwnCode, (self.name,)
        return _arrived, (self.name, _packed(self.name, loaded.player), loaded.digest)


def _held(player: object) -> Loaded:
    return Loaded(deepcopy(player), Fingerprint(player).digest)


def _text_of(module: ModuleType) -> str:
    with suppress(OSError, TypeError):
        return inspect.getsource(module)
    return ""


def _digest(text: str) -> str:
    ending = "\n" if text and not text.endswith("\n") else ""  # as `inspect.getsource` adds it
    return hashlib.sha256((text + ending).encode()).hexdigest()[:12]


def _packed(name: str, player: object) -> bytes:
    import cloudpickle  # it comes with Dask

    with _LOADING:
        registered = cloudpickle.list_registry_pickle_by_value()
        modules = [each for each in Fingerprint(player).modules if each.__name__ not in registered]
        for module in modules:
            cloudpickle.register_pickle_by_value(module)
        try:
            return bytes(cloudpickle.dumps(player))
        except Exception as error:
            raise InputError(f"the bot {name} cannot be sent to a cluster: {error}") from error
        finally:
            for module in modules:
                cloudpickle.unregister_pickle_by_value(module)


def _arrived(name: str, packed: bytes, digest: str) -> OwnCode:
    return OwnCode(name, loaded=Loaded(pickle.loads(packed), digest))
