"""Whole games: rounds until someone makes the last contract, then the places."""

import numpy as np
from numpy.typing import NDArray

from tresssim.jit import helper, kernel
from tresssim.jit.intrinsics import popcount
from tresssim.jit.records import copy_record
from tresssim.tress.engine.round import play_until_asked
from tresssim.tress.engine.rows import GameRow
from tresssim.tress.engine.rule_record import FIXED, LAST_OUT, RuleRecord
from tresssim.tress.engine.state import NOBODY, Game
from tresssim.tress.engine.table import Seat, Table, next_seat
from tresssim.tress.model.codes import DEAL, NEW_GAME, ROUND_OVER, WIN

Rows = NDArray[np.void]


@kernel
def play(
    game: Game, rules: RuleRecord, first: int, games: Rows, rounds: Rows, events: Rows
) -> tuple[int, int, int]:
    """Play on. The game in hand is number `first`.

    It stops when someone is asked, or when some rows are full, and gives the rows used of each.
    """
    played = round_rows = event_rows = 0
    while played < len(games):
        if game.step == NEW_GAME:
            start_game(game, rules, first + played)
        if play_until_asked(game, rules) != ROUND_OVER:
            break
        if round_rows + rules.players > len(rounds) or event_rows + game.event_count > len(events):
            break
        close_round(game, rules)
        for seat in range(rules.players):
            copy_record(rounds[round_rows + seat], game.players[seat].row)
        for index in range(game.event_count):
            copy_record(events[event_rows + index], game.events[index])
        round_rows += rules.players
        event_rows += game.event_count
        game.event_count = 0
        if game.row.finished or game.round_number == rules.max_rounds:
            close_game(game, rules)
            copy_record(games[played], game.row)
            played += 1
    return played, round_rows, event_rows


@helper
def start_game(game: Game, rules: RuleRecord, number: int) -> None:
    row = game.row
    row.game = game.number = number
    row.rounds = row.turns = row.stalled_rounds = row.dead_turns = row.lead_changes = 0
    row.finished = False
    game.round_number = game.sole_leader = 0
    game.step = DEAL
    # Single rounds share out the first turn, as the rounds of a game do.
    game.starter = number % rules.players if rules.max_rounds == 1 else 0
    for seat in range(rules.players):
        public = game.table.seats[seat]
        public.contract = rules.first_contract[seat]
        public.buys_left = rules.buy_limits[public.contract]
        public.points = 0


@helper
def close_round(game: Game, rules: RuleRecord) -> None:
    table, row = game.table, game.row
    row.rounds += 1
    row.turns += table.turn
    row.stalled_rounds += game.players[0].row.stalled
    for seat in range(rules.players):
        row.dead_turns += game.players[seat].row.dead_turns
        _move_on(table.seats[seat], rules, row)
    leaders = 0
    for seat in range(rules.players):
        game.players[seat].row.leading = place_of(table, rules, seat) == 1
        leaders |= game.players[seat].row.leading << seat
    game.leaders[game.round_number] = leaders
    if popcount(leaders) == 1:
        row.lead_changes += game.sole_leader != 0 and game.sole_leader != leaders
        game.sole_leader = leaders
    if rules.starter == LAST_OUT and game.went_out != NOBODY:
        game.starter = game.went_out
    elif rules.starter != FIXED:
        game.starter = next_seat(game.starter, rules)
    game.round_number += 1
    game.step = DEAL


@helper
def _move_on(public: Seat, rules: RuleRecord, row: GameRow) -> None:
    is_last = public.contract == rules.contract_count - 1
    advances = public.is_down or (rules.everyone_advances and not is_last)
    row.finished |= public.is_down and is_last
    public.contract += advances
    if (advances or not rules.buys_carry_over) and public.contract < rules.contract_count:
        public.buys_left = rules.buy_limits[public.contract]


@helper
def place_of(table: Table, rules: RuleRecord, seat: int) -> int:
    mine = table.seats[seat]
    place = 1
    for other in range(rules.players):
        theirs = table.seats[other]
        if rules.points_decide or theirs.contract == mine.contract:
            place += theirs.points < mine.points
        else:
            place += theirs.contract > mine.contract
    return place


@helper
def close_game(game: Game, rules: RuleRecord) -> None:
    table, row = game.table, game.row
    game.step = NEW_GAME
    row.halfway_leaders = game.leaders[(row.rounds - 1) // 2]
    winners = 0
    for seat in range(rules.players):
        row.contract[seat] = table.seats[seat].contract + 1
        row.points[seat] = table.seats[seat].points
        row.place[seat] = place_of(table, rules, seat)
        winners += row.place[seat] == 1
    for seat in range(rules.players):
        row.win[seat] = WIN // winners if row.place[seat] == 1 else 0
