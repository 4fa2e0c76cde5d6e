"""The whole state of a game. Only the engine sees all of it."""

from typing import Annotated, Protocol

import numpy as np

from tresssim.jit import helper, kernel
from tresssim.jit.records import copy_record, copy_until
from tresssim.jit.streams import Stream
from tresssim.tress.engine.player import Player
from tresssim.tress.engine.replies import NamedMelds
from tresssim.tress.engine.rows import Event, GameRow
from tresssim.tress.engine.rule_record import Pile, RuleRecord
from tresssim.tress.engine.table import Table
from tresssim.tress.model.codes import Action
from tresssim.tress.model.limits import MAX_CARDS, MAX_PLAYERS, MAX_ROUNDS, MAX_TURNS_EACH

NOBODY = -1

# What each random stream is for. A bot's is BOT_STREAM + its seat.
DEAL_STREAM, RESHUFFLE_STREAM, LOT_STREAM, BOT_STREAM = range(4)

# A turn draws, discards and may later have its discard reshuffled. A card is dealt or bought,
# then laid or built, and perhaps traded for a wild.
ROUND_EVENTS = 3 * MAX_TURNS_EACH * MAX_PLAYERS + 8 * MAX_CARDS


class Game(Protocol):
    """The position, which is what `copy_position` copies, and then the room to work in."""

    seed: int
    number: int
    round_number: int
    starter: int
    step: int
    on_turn: int
    to_move: int  # the seat that is asked, when the game waits
    askers: int  # a bit for each seat that has asked for this turn's discard; hidden, under a lot
    passers: int  # and for each that has passed
    last_discarder: int
    last_melding_turn: int  # the last in which a card was laid or built
    is_ambush: bool  # this turn began with no meld on the table
    went_out: int
    stock: Pile
    ordered: int  # this many of the stock's next cards come from its end, unshuffled
    shuffling: Stream
    lot: Stream
    table: Table
    row: GameRow
    sole_leader: int  # as a bit; 0 until someone has led alone
    leaders: Annotated[list[int], np.uint8, MAX_ROUNDS]  # after each round, as bits
    players: Annotated[list[Player], Player, MAX_PLAYERS]
    named: NamedMelds
    # In a described position: further copies of the cards that each seat is known to hold.
    known_again: Annotated[list[Pile], Pile, MAX_PLAYERS]
    # A rollout gives each seat one stream for its draws and one for the cards of its buys,
    # so that one seat's buy changes nobody else's cards.
    is_rollout: bool
    draw_streams: Annotated[list[Stream], Stream, 2 * MAX_PLAYERS]
    is_logged: bool
    event_count: int
    events: Annotated[list[Event], Event, ROUND_EVENTS]  # of this round


@helper
def copy_position(target: Game, source: Game, rules: RuleRecord) -> None:
    """Copy the few kilobytes that decide how the game goes on."""
    copy_until(target, source, "players")
    for seat in range(rules.players):
        copy_until(target.players[seat], source.players[seat], "shown")
    on_turn = source.on_turn
    copy_record(target.players[on_turn].layout.best, source.players[on_turn].layout.best)


@kernel
def copy_game(target: Game, source: Game, rules: RuleRecord, with_log: bool) -> None:
    copy_position(target, source, rules)
    target.is_logged = source.is_logged
    for seat in range(rules.players):
        copy_record(target.known_again[seat], source.known_again[seat])
    target.event_count = source.event_count * with_log
    for index in range(target.event_count):
        copy_record(target.events[index], source.events[index])


@helper
def log(game: Game, seat: int, action: Action, card: int, meld: int, value: int) -> None:
    if game.is_logged:
        event = game.events[game.event_count]
        game.event_count += 1
        event.round = game.round_number
        event.turn = game.table.turn
        event.seat = seat
        event.action = action.value
        event.card = card
        event.meld = meld
        event.value = value


@helper
def log_move(game: Game, seat: int, action: Action, card: int) -> None:
    log(game, seat, action, card, -1, -1)
