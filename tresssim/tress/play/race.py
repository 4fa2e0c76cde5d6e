"""Racing moves on common random numbers, so that the rollouts go to those still in the running."""

from collections.abc import Callable

import numpy as np

from tresssim.tress.bridge.utility import Values

# In standard errors: the lead that overrules the usual move, and what a move may yet make up.
_LEAD, _HOPE = 0.5, 2.0


def race(
    try_out: Callable[[list[int], int, int], Values],
    count: int,
    effort: int,
    *,
    least_gain: float,
    first_deals: int,
) -> int:
    """Pick one of `count` moves, by trying them on ever more deals, and at most `effort`.

    `try_out(moves, first, deals)` gives a value for each deal and move. A move drops out when it
    can no longer be hoped to gain `least_gain` on the leader. Move 0 is the usual one: it stays
    in, and wins when in doubt.
    """
    running, leader = list(range(count)), 0
    gains = np.empty((0, count))
    while len(running) > 1 and len(gains) < effort:
        deals = min(max(len(gains), first_deals), effort - len(gains))
        values = try_out(running, len(gains), deals)
        gains = np.vstack([gains, values - values[:, :1]])
        best = int(np.argmax(_bound(gains, -_LEAD)))
        leader = running[best]
        has_hope = _bound(gains - gains[:, [best]], _HOPE) > least_gain
        # A gain on a few deals may hide a rare and large loss.
        if not has_hope.any() and (leader == 0 or 2 * len(gains) >= effort):
            break
        has_hope[[0, best]] = True
        running, gains = np.compress(has_hope, running).tolist(), gains[:, has_hope]
    return leader


def _bound(gains: Values, errors: float) -> Values:
    return np.asarray(gains.mean(axis=0) + errors * gains.std(axis=0) / np.sqrt(len(gains)))
