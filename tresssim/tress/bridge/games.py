"""Playing games from Python: check, allocate, and call the engine."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tresssim.jit import load_parts
from tresssim.jit.compiling import compile_ahead
from tresssim.jit.records import copy_of, dtype_of, new_record
from tresssim.tress.bridge.bots import blame_bots, naming_the_table, write_style
from tresssim.tress.bridge.hands import compile_solver, refusing_long_searches
from tresssim.tress.bridge.live import LiveGame, PythonPlayer, Seat
from tresssim.tress.bridge.playable import check_contract, check_deal, check_playable
from tresssim.tress.bridge.records import joined
from tresssim.tress.engine.game import Rows, play
from tresssim.tress.engine.round import play_until_asked
from tresssim.tress.engine.rows import Event, GameRow, RoundRow
from tresssim.tress.engine.rule_record import RuleRecord, make_rule_record
from tresssim.tress.engine.state import ROUND_EVENTS, Game
from tresssim.tress.model.bots import Bot
from tresssim.tress.model.codes import Action
from tresssim.tress.model.rules import Rules

# Raised whenever a seed gives other games than before, so that stored runs are never mixed.
GAME_VERSION = 1

_USUAL_ROUNDS = 24
_USUAL_EVENTS = 60  # of one player in a round

Players = Sequence[Bot | PythonPlayer]


def expect_games(cores: int) -> None:
    """Let other processes compile the engine and the solver, should anything need compiling."""
    compile_ahead(compile_engine, compile_the_rest, cores=cores)


def compile_engine() -> None:
    """Compile the rules of play and the bots."""
    load_parts(play_until_asked)


def compile_the_rest() -> None:
    """Compile the solver, and the loop over games, which is given none to play."""
    compile_solver()
    rows = (np.empty(0, dtype_of(row)) for row in (GameRow, RoundRow, Event))
    play(new_record(Game), new_record(RuleRecord), 0, *rows)


def play_games(
    rules: Rules, bots: Players, *, seed: int, first: int, count: int
) -> tuple[Rows, Rows]:
    """Play games, and give a row for each game, and one for each player in each round."""
    return run_engine(rules, _game_record(rules), bots, seed, first, count)[:2]


def log_game(rules: Rules, bots: Players, *, seed: int, game: int) -> tuple[Any, Rows, Rows]:
    """Play one game, and give its row, its round rows and its every event."""
    games, rounds, events, _ = log_games(rules, bots, seed=seed, first=game, count=1)
    return games[0], rounds, events


def log_games(
    rules: Rules, bots: Players, *, seed: int, first: int, count: int
) -> tuple[Rows, Rows, Rows, NDArray[np.int64]]:
    """The rows of the games and rounds, every event, and the number of each event's game."""
    record = _game_record(rules)
    games, rounds, events = run_engine(rules, record, bots, seed, first, count, logged=True)
    opens_game = (events["action"] == Action.CONTRACT.value) & (events["round"] == 0)
    starts = np.flatnonzero(opens_game)[:: rules.players]
    return games, rounds, events, np.repeat(games["game"], np.diff(starts, append=len(events)))


def start_game(
    rules: Rules, seats: Sequence[Seat] | None = None, *, seed: int, game: int
) -> LiveGame:
    """Start a game, and play until someone is asked. Without `seats`, everyone is."""
    live = LiveGame(rules, _game_record(rules), seats or [None] * rules.players, seed, game)
    live.run()
    return live


def play_rounds(
    rules: Rules,
    bots: Players,
    contracts: Sequence[int],
    *,
    race: bool,
    seed: int,
    first: int,
    count: int,
) -> Rows:
    """Play single rounds with a given contract at each seat. Without a `race`, nobody ends them."""
    record = _single_round(rules, contracts)
    record.until_all_down = not race
    return run_engine(rules, record, bots, seed, first, count)[1]


def play_solo(
    rules: Rules, bot: Bot | PythonPlayer, contract: int, *, seed: int, first: int, count: int
) -> Rows:
    """One player draws, with no buying, until the hand holds the contract."""
    alone = rules.replace(
        max_buys=0,
        buy_limits=(),
        free_discard=False,
        lay_down="forced",
        last_round="contract_only",
    )
    record = _single_round(alone, [contract])
    record.until_all_down = True
    return run_engine(alone, record, [bot], seed, first, count)[1]


@lru_cache(maxsize=16)
def _game_record(rules: Rules) -> RuleRecord:
    check_playable(rules)
    return ladder_record(rules)


def _single_round(rules: Rules, contracts: Sequence[int]) -> RuleRecord:
    """Make the rule record of one round. It measures the contracts, so nobody has a handicap."""
    check_deal(rules, contracts)
    for number in contracts:
        check_contract(rules, number)
    record: RuleRecord = copy_of(ladder_record(rules))
    record.players = len(contracts)
    record.first_contract[: len(contracts)] = [number - 1 for number in contracts]
    record.dealt_wilds[:] = [0] * len(record.dealt_wilds)
    record.max_rounds = 1
    return record


@lru_cache(maxsize=16)
def ladder_record(rules: Rules) -> RuleRecord:
    return make_rule_record(rules, rules.ladder)


def run_engine(
    rules: Rules,
    record: RuleRecord,
    bots: Players,
    seed: int,
    first: int,
    count: int,
    *,
    logged: bool = False,
) -> tuple[Rows, Rows, Rows]:
    """The rows of the games, of their rounds and, if they are `logged`, of their events."""
    seats: list[Seat] = list(bots)
    compiled = [seat for seat in seats if isinstance(seat, Bot)]
    games = np.zeros(count, dtype_of(GameRow))
    with naming_the_table(bots, seed):
        if len(compiled) == len(seats):
            parts = [*_play_compiled(record, compiled, seed, first, games, logged)]
        else:
            parts = [*_play_asking(rules, record, seats, seed, first, games, logged)]
    rounds = joined([rows for rows, _ in parts], RoundRow)
    return games, rounds, joined([rows for _, rows in parts], Event)


def _play_compiled(
    record: RuleRecord, bots: list[Bot], seed: int, first: int, games: Rows, logged: bool
) -> Iterator[tuple[Rows, Rows]]:
    game: Game = new_record(Game)
    game.seed, game.is_logged = seed, logged
    for seat, bot in zip(range(record.players), bots, strict=True):
        write_style(game.players[seat].style, bot)
    done = 0
    while done < len(games):
        rows = (len(games) - done) * min(_USUAL_ROUNDS, record.max_rounds) * record.players
        rounds = np.empty(rows, dtype_of(RoundRow))
        events = np.empty(logged * (rows * _USUAL_EVENTS + ROUND_EVENTS), dtype_of(Event))
        with refusing_long_searches(), blame_bots(game, bots):
            played, round_rows, event_rows = play(
                game, record, first + done, games[done:], rounds, events
            )
        done += played
        yield rounds[:round_rows], events[:event_rows]


def _play_asking(
    rules: Rules,
    record: RuleRecord,
    seats: list[Seat],
    seed: int,
    first: int,
    games: Rows,
    logged: bool,
) -> Iterator[tuple[Rows, Rows]]:
    deciders = {index: s.decide for index, s in enumerate(seats) if isinstance(s, PythonPlayer)}
    live = LiveGame(rules, record, seats, seed, first)
    for index in range(len(games)):
        live.deal_game(first + index)
        while not live.is_over:
            live.play_unchecked(deciders[live.seat](live))
        games[index] = live.row()
        yield live.rounds(), live.events() if logged else np.empty(0, dtype_of(Event))
