"""What should I do with this hand? The moves, ranked by the chance to win the game."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd

from tresssim.inputs.counts import Count, parse_count
from tresssim.results.columns import attach, columns
from tresssim.stats.grouped import ratio, share
from tresssim.stats.intervals import Estimate, wilson
from tresssim.tress.model.arguments import documented
from tresssim.tress.model.card_text import Cards
from tresssim.tress.model.rules import ContractLike, RulesLike, as_rules
from tresssim.tress.play.advice_text import advice_text, assumptions, reasons
from tresssim.tress.play.position import Rival, start_described
from tresssim.tress.play.ranking import Candidate, rank_moves
from tresssim.tress.text import language

_MOST_DEALS = 10**5
_SURE, _NO_GAIN = Estimate(*np.ones(3)), Estimate(*np.full(3, np.nan))


@documented
def advise(
    hand: Cards,
    contract: ContractLike,
    rules: RulesLike = None,
    *,
    table: Iterable[Cards] = (),
    offer: str | None = None,
    down: bool = False,
    buys_left: Count | None = None,
    points: Count = 0,
    on_turn: bool | None = None,
    rivals: Iterable[Rival] | None = None,
    seen: Cards = (),
    turn: Count | None = None,
    deals: Count | None = None,
    lang: str = "en",
    seed: Count = 1,
) -> pd.DataFrame:
    """Rank the moves: whether to buy the `offer` or, without one, how to play the turn.

    Parameters
    ----------
    deals : int, optional
        How many times the unseen cards are dealt to try the moves.

    Returns
    -------
    DataFrame
        A row for each move, best first. `gain` is in the chance to win the game, over the best
        other move, and `attrs["advice"]` has it all in words.

    Examples
    --------
    >>> hand = "5h 6h 7h Ks Ks Kd 9c 9d 4s Jc Qd 3c As 8d 10s"
    >>> moves = ts.advise(hand, 1, offer="9h", deals=20)
    >>> len(moves)  # to buy, or to pass
    2
    """
    say = language(lang)
    deals = None if deals is None else parse_count(deals, "deals", 2, _MOST_DEALS)
    live = start_described(
        as_rules(rules),
        hand,
        contract,
        table=table,
        offer=offer,
        down=down,
        buys_left=buys_left,
        points=points,
        on_turn=on_turn,
        rivals=rivals,
        seen=seen,
        turn=turn,
        seed=seed,
    )
    best, *rest = ranked = rank_moves(live, deals)
    gains = [best.gain_over(rest[0], len(rest)) if rest else _NO_GAIN]
    gains += [each.gain_over(best, len(rest)) for each in rest]
    frame = pd.DataFrame(map(_row, ranked, gains, reasons(ranked, say)))
    advice = advice_text(live, ranked, frame["reason"][0], say)
    return attach(frame, advice=advice, assumed=assumptions(live, say))


def _row(each: Candidate, gain: Estimate, reason: str) -> dict[str, Any]:
    def rate(happened: Any, *, is_sure: bool) -> Estimate:
        return _SURE if is_sure else wilson(happened.sum(), len(happened))

    def pass_rate(seat: int) -> Estimate:
        is_down = each.live.table.seat(seat).is_down or (seat == 0 and each.goes_out)
        return rate(each.passes[:, seat], is_sure=is_down)

    rivals: dict[str, Any] = {}
    for seat in range(1, each.live.players):
        rivals |= columns(f"rival_{seat}_pass_rate", pass_rate(seat), named=True)
    is_out = each.endings["cards"][:, 0] == 0
    return {
        "move": ", ".join(each.moves),
        **columns("win_chance", each.win_chance, named=True),
        **columns("gain", gain),
        **columns("pass_rate", pass_rate(0), named=True),
        **columns("out_rate", rate(is_out, is_sure=each.goes_out), named=True),
        **rivals,
        **columns("rivals_pass_rate", share(each.passes[:, 1:].mean(axis=1), 1), named=True),
        **columns("penalty", ratio(each.penalties, 1), named=True),
        "verdict": each.verdict,
        "reason": reason,
        "n": len(each.wins),
        "unit": "deals",
    }
