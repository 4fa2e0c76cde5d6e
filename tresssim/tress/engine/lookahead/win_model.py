"""The chance to win the game, from the places on the ladder and the points.

Each player is taken to climb alone, passing each contract at its usual rate. The points still to
come are taken to be spread like a bell around their usual amounts.
"""

from math import exp, sqrt
from typing import Annotated, Protocol

import numpy as np
from numpy.typing import NDArray

from tresssim.jit import helper, kernel
from tresssim.tress.engine.rule_record import RuleRecord
from tresssim.tress.model.limits import MAX_CONTRACTS, MAX_PLAYERS, MAX_ROUNDS

# By contract, with one past the ladder for a player who has finished, and by rounds from now.
_Curves = Annotated[list[list[float]], np.float64, MAX_CONTRACTS + 2, MAX_ROUNDS + 1]
_NEGLIGIBLE = 1e-3
_LOGISTIC = 1.7  # the logistic curve is nearest to the normal one at this scale


class WinModel(Protocol):
    finishing: _Curves  # the chance to make the last contract in just that round
    climbing: _Curves  # the chance not to have made it by then
    penalties: _Curves  # the points expected by then
    spread: float  # the standard deviation of the gap between two penalties in one round


class Standings(Protocol):
    """The places and points after a round."""

    contract: Annotated[list[int], np.int64, MAX_PLAYERS]  # that was played, as an index
    moves_on: Annotated[list[float], np.float64, MAX_PLAYERS]  # from 0 to 1
    points: Annotated[list[int], np.int64, MAX_PLAYERS]


@kernel
def win_chances(
    model: WinModel,
    standings: NDArray[np.void],
    rules: RuleRecord,
    seat: int,
    chances: NDArray[np.float64],
) -> None:
    for index in range(len(chances)):
        chances[index] = win_chance(model, standings[index], rules, seat)


@helper
def win_chance(model: WinModel, now: Standings, rules: RuleRecord, seat: int) -> float:
    if rules.whole_hand and not rules.points_decide:
        return _chance_to_finish_first(model, now, rules, seat, 0.5)
    rounds = _rounds_left(model, now, rules)
    odds = 0.0
    for rival in range(rules.players):
        lead = _points_in(model, now, seat, rounds) - _points_in(model, now, rival, rounds)
        odds += exp(min(_LOGISTIC * lead / (1 + model.spread * sqrt(rounds)), 50))
    if rules.points_decide:
        return 1 / odds
    # Points only settle a tie, and that is nearly always with a single rival.
    in_a_tie = (rules.players - 1) / (rules.players - 2 + odds)
    return _chance_to_finish_first(model, now, rules, seat, in_a_tie)


@helper
def _at(curves: _Curves, now: Standings, seat: int, rounds: int) -> float:
    stays, moves = curves[now.contract[seat]][rounds], curves[now.contract[seat] + 1][rounds]
    return stays + now.moves_on[seat] * (moves - stays)


@helper
def _chance_to_finish_first(
    model: WinModel, now: Standings, rules: RuleRecord, seat: int, in_a_tie: float
) -> float:
    chance = 0.0
    for rounds in range(MAX_ROUNDS + 1):
        ahead = 1.0
        for rival in range(rules.players):
            if rival != seat:
                tied = _at(model.finishing, now, rival, rounds)
                ahead *= _at(model.climbing, now, rival, rounds) + in_a_tie * tied
        chance += ahead * _at(model.finishing, now, seat, rounds)
        if ahead * _at(model.climbing, now, seat, rounds) < _NEGLIGIBLE:
            break
    return chance


@helper
def _rounds_left(model: WinModel, now: Standings, rules: RuleRecord) -> float:
    expected = 0.0
    for rounds in range(MAX_ROUNDS - 1):
        goes_on = 1.0
        for seat in range(rules.players):
            goes_on *= _at(model.climbing, now, seat, rounds)
        expected += goes_on
        if goes_on < _NEGLIGIBLE:
            break
    return expected


@helper
def _points_in(model: WinModel, now: Standings, seat: int, rounds: float) -> float:
    whole = int(rounds)
    before = _at(model.penalties, now, seat, whole)
    after = _at(model.penalties, now, seat, whole + 1)
    return now.points[seat] + before + (rounds - whole) * (after - before)
