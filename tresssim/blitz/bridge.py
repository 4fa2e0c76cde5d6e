"""Where Python meets the engine: it lays the table, allocates the rows and calls the kernel."""

from typing import Any, NamedTuple

import numpy as np

from tresssim.blitz.engine import game, state
from tresssim.blitz.engine.rows import Event, GameRow, RoundRow
from tresssim.blitz.model.cards import MAX_ROUNDS, card_name
from tresssim.blitz.model.lineup import Lineup
from tresssim.blitz.model.rules import blitz_pile_sizes, post_pile_count
from tresssim.jit.records import dtype_of, new_record

# Raise this whenever the same seed gives other games: stored runs are then not extended.
GAME_VERSION = 1

_STRATEGIES = {"centre": state.CENTRE, "blitz_first": state.BLITZ_FIRST, "careful": state.CAREFUL}
_OWN_PILES = {state.BLITZ: "blitz", state.WOOD: "wood", state.HAND: "hand"}
_ACTIONS = {
    state.TURN: "turn",
    state.PICK_UP: "pick_up",
    state.REFILL: "refill",
    state.BUILD: "build",
    state.PLAY: "play",
    state.TOO_LATE: "too_late",
    state.MISPLAY: "misplay",
    state.SHIFT: "shift",
}


class Played(NamedTuple):
    """Arrays of the records in `engine.rows`."""

    games: Any
    rounds: Any
    events: Any


def play_games(lineup: Lineup, *, seed: int, first: int, count: int) -> Played:
    """Games `first` to `first + count - 1`, without their events. Safe to call on threads."""
    return _play(lineup, seed, first, count, room=0)[0]


def log_game(lineup: Lineup, *, seed: int, number: int) -> Played:
    """One game, with every event."""
    _, events = _play(lineup, seed, number, 1, room=1)  # once to count them
    return _play(lineup, seed, number, 1, room=events)[0]


def _play(lineup: Lineup, seed: int, first: int, count: int, room: int) -> tuple[Played, int]:
    """The games with their first `room` events, and how many events there were."""
    table = _lay_table(lineup)
    games: Any = np.zeros(count, dtype_of(GameRow))
    rounds: Any = np.zeros(count * MAX_ROUNDS * lineup.rules.players, dtype_of(RoundRow))
    events: Any = np.zeros(room, dtype_of(Event))
    filled = game.play_games(table, seed, first, games, rounds, events)
    return Played(games, rounds[:filled], events), int(table.event_count)


def _lay_table(lineup: Lineup) -> state.GameState:
    rules = lineup.rules
    table: state.GameState = new_record(state.GameState)
    table.seats, table.target_score = rules.players, rules.target
    table.post_piles, table.move_whole_piles = post_pile_count(rules), rules.move_whole_piles
    table.carry_wood = rules.short_turn == "carry"
    table.jitter, table.misplay_rate = rules.jitter, rules.misplay_rate
    table.dutch_pause_ms = round(1000 * rules.dutch_pause)
    table.stuck_pause_ms = round(1000 * rules.stuck_pause)
    for seat, size in enumerate(blitz_pile_sizes(rules)):
        player, scale = table.players[seat], 1000 / lineup.speeds[seat]
        player.strategy, player.blitz_pile = _STRATEGIES[lineup.bots[seat]], size
        player.turn_ms, player.pick_up_ms = scale * rules.turn_time, scale * rules.pick_up_time
        player.centre_ms, player.post_ms = scale * rules.centre_time, scale * rules.post_time
        player.take_back_ms = scale * rules.take_back_time
        player.notice_ms = round(scale * rules.notice_delay)
    return table


def read_events(
    events: Any, players: int
) -> tuple[list[dict[str, list[str]]], list[dict[str, Any]]]:
    """Give one round's deal, as each seat's piles, and its moves as plain data."""
    deal: list[dict[str, list[str]]] = [{} for _ in range(players)]
    moves = []
    fields = ["kind", "seat", "card", "cards", "source", "target", "began", "time"]
    for kind, seat, card, count, source, target, began, time in events[fields].tolist():
        if kind == state.DEAL:
            deal[seat].setdefault(_own_pile(target), []).append(card_name(card))
            continue
        when = {"began": began / 1000, "time": time / 1000}
        what = {"seat": seat, "action": _ACTIONS[kind], "card": card_name(card), "count": count}
        moves.append(when | what | {"from": _own_pile(source), "to": _target(kind, target)})
    return deal, moves


def _own_pile(pile: int) -> str:
    return _OWN_PILES.get(pile, f"post {pile}")


def _target(kind: int, pile: int) -> str | None:
    if kind == state.MISPLAY:
        return None
    return f"centre {pile}" if kind in (state.PLAY, state.TOO_LATE) else _own_pile(pile)
