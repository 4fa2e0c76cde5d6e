"""Trying the moves of a paused game by Monte Carlo rollouts."""

from collections.abc import Sequence

import numpy as np

from tresssim.jit.records import dtype_of, new_record
from tresssim.tress.bridge.bots import write_style
from tresssim.tress.bridge.hands import refusing_long_searches
from tresssim.tress.bridge.live import LiveGame
from tresssim.tress.engine.lookahead.rollouts import (
    HORIZON,
    Ending,
    RolloutState,
    Rows,
    list_discards,
    roll_out,
)
from tresssim.tress.engine.replies import ACCEPT, AS_BOT, PASS, THROW, Reply
from tresssim.tress.model.bots import Bot
from tresssim.tress.model.moves import Kind, Move

__all__ = ["HORIZON", "RolloutSampler"]


def _reply_kind(move: Move) -> int:
    if move.kind == Kind.BUILD_ALL:
        return AS_BOT
    return {Kind.PASS: PASS, Kind.DISCARD: THROW}.get(move.kind, ACCEPT)


class RolloutSampler:
    """Tries moves by playing the round out.

    After the move, its player goes on as the bot `own`, and the others as `rivals`.
    """

    def __init__(self, own: Bot, rivals: Bot) -> None:
        self._state: RolloutState = new_record(RolloutState)
        write_style(self._state.own_style, own)
        write_style(self._state.rivals_style, rivals)

    def endings(
        self, live: LiveGame, moves: Sequence[Move], first: int, deals: int, points: bool = True
    ) -> Rows:
        """Give an ending by deal and move. Without `points`, it only says who got down when."""
        self._state.counts_points = points
        replies = [(_reply_kind(move), move.card, -1) for move in moves]
        endings = np.zeros((deals, len(moves)), dtype_of(Ending))
        with refusing_long_searches():
            roll_out(
                self._state,
                live.state,
                live.record,
                np.array(replies, dtype_of(Reply)),
                first,
                endings,
            )
        return endings

    def likely_discards(self, live: LiveGame, most: int) -> list[Move]:
        state, cards = live.state, np.empty(most, np.int64)
        scratch, me = self._state.trial.players[0], state.players[live.seat]
        count = list_discards(scratch, me, state.table, live.record, cards)
        return [Move(Kind.DISCARD, card) for card in cards[:count].tolist()]
