"""Sharing out the compiling of a study's kernels, from cold, between two processes."""

from contextlib import AbstractContextManager

from tresssim.jit.compiling import SecondCompiler, compiling_ahead
from tresssim.runs.context import RunContext
from tresssim.tress.analysis.difficulty.dealt import dealt_distances, dealt_odds
from tresssim.tress.analysis.difficulty.turns import solo
from tresssim.tress.analysis.games.simulate import simulate
from tresssim.tress.bridge.live import engine_address
from tresssim.tress.model.bots import EXPERT


def compiling_for_study(context: RunContext) -> AbstractContextManager[SecondCompiler]:
    """A cluster's workers compile for themselves."""
    return compiling_ahead(compile_playing, context.threads if context.scheduler is None else 1)


def compile_playing() -> None:
    """For the second process. The engine takes about as long as all the others together."""
    engine_address()
    solo(trials=1, contracts="set3 + run4", workers=1)
    # Compiling halts every thread of its process, so what is needed late is compiled here too.
    simulate(games=1, bots=f"{EXPERT}:effort=1", workers=1)


def compile_dealing() -> None:
    """For the first, which would otherwise wait for the engine with nothing to do."""
    dealt_odds(contracts="run3", cards=3, method="exact", workers=1)
    for table in (dealt_odds, dealt_distances):
        table(contracts="run3", method="sampled", hands=1, workers=1)
