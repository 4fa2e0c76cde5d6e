"""Dutch Blitz, simulated as a race in time.

The names in ``__all__`` are the public interface. The modules below are private and may change.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from tresssim.blitz.comparing import compare
    from tresssim.blitz.replaying import Replay, replay
    from tresssim.blitz.results import Run
    from tresssim.blitz.rules import Rules
    from tresssim.blitz.simulating import simulate
    from tresssim.publish.blitz.reporting import report

# Names are imported on first use, so that reading the rules loads neither numba nor pandas.
_HOMES = {
    "Replay": "blitz.replaying",
    "Rules": "blitz.rules",
    "Run": "blitz.results",
    "compare": "blitz.comparing",
    "replay": "blitz.replaying",
    "report": "publish.blitz.reporting",
    "simulate": "blitz.simulating",
}

__all__ = ["Replay", "Rules", "Run", "compare", "replay", "report", "simulate"]


def __getattr__(name: str) -> object:
    if name in _HOMES:
        return getattr(import_module(f"tresssim.{_HOMES[name]}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted(__all__)
