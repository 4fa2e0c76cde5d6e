"""The utility of a rollout's ending: the chance to win the game from there.

The model behind that chance is fitted to a few hundred quick games under the rules at hand.
"""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from tresssim.jit.records import dtype_of, new_record
from tresssim.tress.bridge.bots import write_style
from tresssim.tress.bridge.hands import refusing_long_searches
from tresssim.tress.bridge.live import LiveGame
from tresssim.tress.engine.game import Rows, play
from tresssim.tress.engine.lookahead.rollouts import HORIZON
from tresssim.tress.engine.lookahead.win_model import Standings, WinModel, win_chances
from tresssim.tress.engine.rows import Event, GameRow, RoundRow
from tresssim.tress.engine.rule_record import make_rule_record
from tresssim.tress.engine.state import Game
from tresssim.tress.model.bots import Bot
from tresssim.tress.model.limits import MAX_ROUNDS
from tresssim.tress.model.rules import Rules

Values = NDArray[np.float64]

# A whole-hand contract is mostly failed, so near misses tell much of what passes would, and with
# less noise. They count as this part of a pass, by the cards missing.
_NEAR_MISS = np.array([0, 0.45, 0.18, 0])
# A turn saved and a point gained, as the same share of a win in a game that has only one round.
_TURN, _POINT = 0.1, 0.01
_ROUNDS = 5000
_SEED = 0x7E55  # any will do, if it is always the same


def points_matter(live: LiveGame) -> bool:
    """Say whether points can decide the game.

    Points settle ties, and a whole-hand last contract allows none.
    """
    is_race = live.record.whole_hand or live.record.max_rounds == 1
    return bool(live.record.points_decide or not is_race)


def utility(endings: Rows, live: LiveGame, bot: Bot) -> Values:
    """Value endings for `expert`. A staged round has the aim that its experiment measures."""
    record, seat = live.record, live.seat
    if record.until_all_down:
        turn = endings["down_turn"][..., seat]
        return -_TURN * np.where(turn > 0, turn, 2 * HORIZON)
    passes = (endings["down_turn"] > 0).astype(np.float64)
    if live.state.players[seat].all_at_once:
        passes = np.maximum(passes, _NEAR_MISS.take(endings["missing"], mode="clip"))
    if record.max_rounds > 1:
        return chances_to_win(passes, endings["penalty"], live, bot)
    scores = -_POINT * endings["penalty"] if record.points_decide else passes
    return np.asarray(scores[..., seat] - scores[..., : record.players].mean(axis=-1))


def chances_to_win(
    passes: Values, penalties: NDArray[np.int32], live: LiveGame, bot: Bot
) -> Values:
    """Give the asked seat's chance after each ending, if everyone then climbs as `bot` does."""
    record, seats = live.record, np.asarray(live.state.table.seats)
    standings = np.empty(passes.shape[:-1], dtype_of(Standings))
    standings["contract"] = seats["contract"]
    moves_anyway = record.everyone_advances & (seats["contract"] < record.contract_count - 1)
    standings["moves_on"] = np.maximum(passes, moves_anyway)
    standings["points"] = seats["points"] + penalties
    chances = np.empty(standings.shape)
    win_chances(win_model(live.rules, bot), standings.ravel(), record, live.seat, chances.ravel())
    return chances


@lru_cache(maxsize=16)
def win_model(rules: Rules, bot: Bot) -> WinModel:
    rows, count = _quick_rounds(rules, bot), len(rules.ladder)
    contract, penalties = rows["contract"] - 1, rows["penalty"]
    # One average try more at each contract gives a rate to those that nobody reached.
    tries = np.bincount(contract, minlength=count) + 1
    rate = (np.bincount(contract, rows["down_turn"] > 0, count) + 0.5) / tries
    penalty = (np.bincount(contract, penalties, count) + penalties.mean()) / tries
    if rules.advance == "everyone":
        rate[:-1] = 1

    model: WinModel = new_record(WinModel)
    by_round = penalties.reshape(-1, rules.players)
    model.spread = np.sqrt(2 * by_round.var(axis=1, ddof=1).mean())
    climbing, expected = np.zeros((2, count + 1, MAX_ROUNDS + 1))
    climbing[:count, 0] = 1
    for rounds in range(MAX_ROUNDS):
        for curves, gain in ((climbing, 0), (expected, penalty)):
            rest = curves[:, rounds]
            curves[:count, rounds + 1] = gain + rate * rest[1:] + (1 - rate) * rest[:-1]
    np.asarray(model.climbing)[: count + 1] = climbing
    np.asarray(model.finishing)[: count + 1] = -np.diff(climbing, prepend=1)
    np.asarray(model.penalties)[: count + 1] = expected
    return model


def _quick_rounds(rules: Rules, bot: Bot) -> Rows:
    game: Game = new_record(Game)
    game.seed = _SEED
    for seat in range(rules.players):
        write_style(game.players[seat].style, bot)
    games = np.zeros(_ROUNDS, dtype_of(GameRow))
    rounds = np.zeros(_ROUNDS * rules.players, dtype_of(RoundRow))
    record, events = make_rule_record(rules, rules.ladder), np.empty(0, dtype_of(Event))
    with refusing_long_searches():
        _, used, _ = play(game, record, 0, games, rounds, events)
    return rounds[:used]
