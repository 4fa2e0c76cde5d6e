"""Sharing out the compiling of an analysis's kernels, from cold, among three processes.

The first compiles what it meets first, which is the counting of deals.
"""

from contextlib import AbstractContextManager

from tresssim.jit.compiling import WarmUp, compiling_ahead
from tresssim.runs.context import RunContext
from tresssim.tress.analysis.games.simulate import simulate
from tresssim.tress.bridge.games import compile_engine
from tresssim.tress.bridge.hands import compile_solver
from tresssim.tress.model.bots import EXPERT


def compiling_for_games(context: RunContext) -> AbstractContextManager[None]:
    return _compiling(context, compile_engine, compile_solver)


def compiling_for_study(context: RunContext) -> AbstractContextManager[None]:
    return _compiling(context, compile_engine, compile_solver_and_lookahead)


def compile_solver_and_lookahead() -> None:
    compile_solver()
    # Compiling halts every thread of its process, so what is needed late is compiled here too.
    simulate(games=1, bots=f"{EXPERT}:effort=1", workers=1)


def _compiling(context: RunContext, *warm_ups: WarmUp) -> AbstractContextManager[None]:
    """A cluster's workers compile for themselves."""
    return compiling_ahead(*warm_ups, cores=context.threads if context.scheduler is None else 1)
