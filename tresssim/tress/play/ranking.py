"""The ways to go on from a position, ranked by rollouts on deals that are the same for all."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tresssim.stats.grouped import mean_of, share_of
from tresssim.stats.intervals import EXACTLY_ZERO, Estimate, simultaneous
from tresssim.tress.bridge.live import LiveGame
from tresssim.tress.bridge.rollouts import RolloutSampler
from tresssim.tress.bridge.utility import Values, chances_to_win
from tresssim.tress.model.bots import DEFAULT_BOT, Bot
from tresssim.tress.model.codes import BUY, DISCARD, LAY_DOWN, TAKE
from tresssim.tress.model.moves import Kind, Move
from tresssim.tress.model.rules import is_whole_hand
from tresssim.tress.play.events import PlainEvent, plain_events
from tresssim.tress.play.move_text import write_move
from tresssim.tress.play.race import race

ADVISER = Bot(DEFAULT_BOT)  # chooses the melds and builds, and plays on in every seat

BEST, AS_GOOD, UNCLEAR, WORSE = "best", "as good", "too close to call", "worse"
NEAR_TIE = 0.0025  # in the chance to win: within this, the points choose the move
# A move is as good as the best if it is surely within both of these.
WIN_MARGIN, POINTS_MARGIN = 0.005, 2.0

_FIRST_DEALS, _MOST_DEALS = 400, 8000
_TURNS = 500_000  # in all rollouts, which is about a second of work
_USUALLY_RUNNING = 5
_WHOLE_HAND_COST = 3  # of a turn in which going out at once must be weighed


@dataclass(eq=False)
class Candidate:
    """The moves `before` lead to `live`, where `last` is played. They log the events `melding`."""

    live: LiveGame
    last: Move
    before: tuple[str, ...] = ()
    melding: tuple[PlainEvent, ...] = ()
    goes_out: bool = False
    # For each deal that it has been tried on:
    endings: Any = None
    wins: Values = field(default_factory=lambda: np.empty(0))
    # Once it is ranked:
    win_chance: Estimate = EXACTLY_ZERO
    verdict: str = BEST

    @property
    def moves(self) -> tuple[str, ...]:
        """The moves, as `Game.play` reads them."""
        return *self.before, write_move(self.last, self.live.rules)

    @property
    def passes(self) -> NDArray[np.bool_]:
        """Whether each seat got down, with a row for each deal."""
        return np.asarray(self.endings["down_turn"][:, : self.live.players] > 0)

    @property
    def penalties(self) -> Values:
        return np.asarray(self.endings["penalty"][:, self.live.seat], np.float64)

    def gain_over(self, other: "Candidate", claims: int = 1) -> Estimate:
        return _paired(self.wins, other.wins, claims)

    def points_saved(self, other: "Candidate", claims: int = 1) -> Estimate:
        return _paired(other.penalties, self.penalties, claims)


def _paired(one: Values, other: Values, claims: int) -> Estimate:
    shared = min(len(one), len(other))
    return (mean_of(one[:shared], 1) - mean_of(other[:shared], 1)).estimate(simultaneous(claims))


def rank_moves(live: LiveGame, deals: int | None) -> list[Candidate]:
    """Rank the moves by the chance to win the game, and near-ties by the points."""
    candidates, sampler = _candidates(live), RolloutSampler(ADVISER, ADVISER)

    def try_out(which: list[int], first: int, count: int) -> Values:
        some = [candidates[at] for at in which]
        _roll_out(sampler, some, first + count)
        return np.column_stack([each.wins[first : first + count] for each in some])

    first_deals = min(deals or _FIRST_DEALS, _FIRST_DEALS)
    _roll_out(sampler, candidates, first_deals)
    effort = deals or _affordable(candidates)
    race(try_out, len(candidates), effort, least_gain=-NEAR_TIE, first_deals=first_deals)
    most = max(len(each.wins) for each in candidates)
    # The first two are set against each other, so both get every deal.
    ranked = [*_ranked(candidates)]
    while any(len(each.wins) < most for each in ranked[:2]):
        _roll_out(sampler, ranked[:2], most)
        ranked = [*_ranked(candidates)]
    for each in ranked:
        each.win_chance = _win_chance(each, ranked[0])
        each.verdict = _verdict(each, ranked[0], len(ranked) - 1)
    return ranked


def _candidates(live: LiveGame) -> list[Candidate]:
    if live.step in (TAKE, BUY):
        accepting = Kind.TAKE if live.step == TAKE else Kind.BUY
        return [Candidate(live, Move(accepting)), Candidate(live, Move(Kind.PASS))]
    if live.step != LAY_DOWN:
        return _rest_of_turn(live)
    candidates = _rest_of_turn(live.going_out_at_once() or live)
    if live.must_lay_down or candidates[0].goes_out:
        return candidates
    waiting = live.copy()
    waiting.play(Move(Kind.PASS))
    return candidates + _rest_of_turn(waiting, ("wait",))


def _rest_of_turn(
    live: LiveGame, before: tuple[str, ...] = (), melding: tuple[PlainEvent, ...] = ()
) -> list[Candidate]:
    """Lay down and build, if there is any of that to do, and then discard each card in turn."""
    hand = live.hand(live.seat)
    if live.step == DISCARD:
        cards = dict.fromkeys([live.suggest(ADVISER).card, *hand])
        discards = (Move(Kind.DISCARD, card) for card in cards)
        return [Candidate(live, move, before, melding, len(hand) == 1) for move in discards]
    move = live.suggest(ADVISER)._replace(melds=())
    now = [event for event in plain_events(live.preview(move).round_events()) if "meld" in event]
    if sum("stands_for" in event for event in now) == len(hand):
        return [Candidate(live, move, before, (*melding, *now), goes_out=True)]
    after = live.copy()
    after.play(move)
    return _rest_of_turn(after, (*before, write_move(move, live.rules)), (*melding, *now))


def _roll_out(sampler: RolloutSampler, candidates: Sequence[Candidate], until: int) -> None:
    """Try the candidates on more deals.

    Candidates that start alike are tried together, since dealing is much of the work.
    """
    groups = defaultdict(list)
    for each in candidates:
        if len(each.wins) < until:
            groups[each.live, len(each.wins)].append(each)
    for (live, done), group in groups.items():
        endings = sampler.endings(live, [each.last for each in group], done, until - done)
        passes = (endings["down_turn"] > 0).astype(np.float64)
        wins = chances_to_win(passes, endings["penalty"], live, ADVISER)
        for each, more, won in zip(group, endings.T, wins.T, strict=True):
            each.endings = np.concatenate([each.endings, more]) if done else more
            each.wins = np.concatenate([each.wins, won])


def _affordable(candidates: Sequence[Candidate]) -> int:
    """Choose the number of deals from the work that they take. No clock plays a part."""
    live, seats = candidates[0].live, range(candidates[0].live.players)
    turns = candidates[0].endings["turns"].sum(axis=1).mean() - sum(map(live.turns_of, seats)) + 2
    if any(is_whole_hand(live.rules, live.table.seat(seat).contract) for seat in seats):
        turns *= _WHOLE_HAND_COST
    deals = _TURNS / (turns * min(len(candidates), _USUALLY_RUNNING))
    return int(np.clip(round(deals, -2), _FIRST_DEALS, _MOST_DEALS))


def _ranked(candidates: Sequence[Candidate]) -> Iterator[Candidate]:
    leader = max(candidates, key=lambda each: (len(each.wins), each.wins.mean()))
    gains = {each: float(each.gain_over(leader).value) for each in candidates}
    savings = {each: float(each.points_saved(leader).value) for each in candidates}
    while gains:
        top = max(gains, key=gains.__getitem__)
        near = [each for each, gain in gains.items() if gain > gains[top] - NEAR_TIE]
        cheapest = max(near, key=savings.__getitem__)
        chosen = cheapest if cheapest.points_saved(top).low > 0 else top
        del gains[chosen]
        yield chosen


def _win_chance(each: Candidate, best: Candidate) -> Estimate:
    """Estimate a move's chance to win the game.

    A move that dropped out early is placed by its gap to the best on the deals that it got.
    """
    if len(each.wins) == len(best.wins):
        return Estimate(*np.clip(mean_of(each.wins, 1).estimate(), 0, 1))
    base, gap = share_of(best.wins, 1).estimate(), each.gain_over(best)
    reach = np.hypot(base.high - base.value, gap.high - gap.value)
    return Estimate(*np.clip(base.value + gap.value + np.array([0, -reach, reach]), 0, 1))


def _verdict(each: Candidate, best: Candidate, claims: int) -> str:
    """Judge a move against the best, allowing for that having been picked among several."""
    if each is best:
        return BEST
    gain, saved = each.gain_over(best, claims), each.points_saved(best, claims)
    if gain.low > -WIN_MARGIN and saved.low > -POINTS_MARGIN:
        return AS_GOOD
    is_dearer = saved.high < 0 and saved.value < -POINTS_MARGIN and gain.value < NEAR_TIE
    return WORSE if gain.high < 0 or is_dearer else UNCLEAR
