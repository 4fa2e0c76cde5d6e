"""Simulation and statistics for the card games Tress og Flush and Dutch Blitz.

The names in ``__all__`` are the public interface. Every other module is private and may change.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from tresssim._version import __version__

if TYPE_CHECKING:
    from tresssim import blitz, botkit, charts
    from tresssim.analysis.dealt import dealt_by_wilds, dealt_distances, dealt_odds
    from tresssim.analysis.difficulty import difficulty
    from tresssim.analysis.exact_odds import exact_odds
    from tresssim.analysis.hand import best_melds, can_go_out, distance
    from tresssim.analysis.lab.audit import fairness
    from tresssim.analysis.lab.compare import compare
    from tresssim.analysis.lab.forced import forced_rule
    from tresssim.analysis.lab.handicap import handicap
    from tresssim.analysis.lab.ladder import ladder
    from tresssim.analysis.lab.sweep import sweep
    from tresssim.analysis.odds import odds
    from tresssim.analysis.replay import replay
    from tresssim.analysis.run import Run
    from tresssim.analysis.simulate import simulate
    from tresssim.analysis.tournament import tournament
    from tresssim.analysis.turns import solo
    from tresssim.inputs.errors import InputError
    from tresssim.loading import load
    from tresssim.model.rules import Rules
    from tresssim.publish.tress.report import report

# Names are imported on first use, so that `tresssim --help` loads neither numba nor pandas.
_HOMES = {
    "InputError": "inputs.errors",
    "Rules": "model.rules",
    "Run": "analysis.run",
    "best_melds": "analysis.hand",
    "can_go_out": "analysis.hand",
    "compare": "analysis.lab.compare",
    "dealt_by_wilds": "analysis.dealt",
    "dealt_distances": "analysis.dealt",
    "dealt_odds": "analysis.dealt",
    "difficulty": "analysis.difficulty",
    "distance": "analysis.hand",
    "exact_odds": "analysis.exact_odds",
    "fairness": "analysis.lab.audit",
    "forced_rule": "analysis.lab.forced",
    "handicap": "analysis.lab.handicap",
    "ladder": "analysis.lab.ladder",
    "load": "loading",
    "odds": "analysis.odds",
    "replay": "analysis.replay",
    "report": "publish.tress.report",
    "simulate": "analysis.simulate",
    "solo": "analysis.turns",
    "sweep": "analysis.lab.sweep",
    "tournament": "analysis.tournament",
}
_MODULES: tuple[str, ...] = ("blitz", "botkit", "charts")

__all__ = [
    "InputError",
    "Rules",
    "Run",
    "__version__",
    "best_melds",
    "blitz",
    "botkit",
    "can_go_out",
    "charts",
    "compare",
    "dealt_by_wilds",
    "dealt_distances",
    "dealt_odds",
    "difficulty",
    "distance",
    "exact_odds",
    "fairness",
    "forced_rule",
    "handicap",
    "ladder",
    "load",
    "odds",
    "replay",
    "report",
    "simulate",
    "solo",
    "sweep",
    "tournament",
]


def __getattr__(name: str) -> object:
    if name in _MODULES:
        return import_module(f"{__name__}.{name}")
    if name in _HOMES:
        return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted(__all__)
