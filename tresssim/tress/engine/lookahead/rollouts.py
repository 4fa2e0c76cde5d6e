"""Monte Carlo rollouts: each move is played to the round's end, with common random numbers."""

from typing import Annotated, Any, Protocol

import numpy as np
from numpy.typing import NDArray

from tresssim.jit import helper, kernel
from tresssim.jit.records import copy_record, copy_until
from tresssim.jit.streams import random_bits, start_stream
from tresssim.tress.engine.bots.scoring import least_promising
from tresssim.tress.engine.hand import add_card, remove_card
from tresssim.tress.engine.hand_status import forget_hand
from tresssim.tress.engine.lookahead.determinization import Unseen, gather_unseen, sample_hand
from tresssim.tress.engine.player import HandStatus, Player, Style
from tresssim.tress.engine.replies import ACCEPT, AS_BOT, NO_REPLY
from tresssim.tress.engine.round import play_until_asked
from tresssim.tress.engine.rule_record import RuleRecord
from tresssim.tress.engine.solver.fill import fill_contract
from tresssim.tress.engine.state import BOT_STREAM, LOT_STREAM, Game, copy_position
from tresssim.tress.engine.table import Table, every_seat, top_discard
from tresssim.tress.model.codes import BUILD, BUY, ROUND_OVER
from tresssim.tress.model.limits import MAX_PLAYERS, MAX_TURNS_EACH

Rows = NDArray[np.void]
_BySeat = Annotated[list[int], np.int16, MAX_PLAYERS]

HORIZON = 50  # turns for each player, after which a rollout is scored as stalled
# Purposes of random streams, clear of those of the game itself.
_DRAW_STREAM, _QUESTION_STREAM = 100, 1000


class RolloutState(Protocol):
    """How a player expects the round to be played, and room for the rollouts."""

    own_style: Style
    rivals_style: Style
    counts_points: bool  # if not, a round is left as soon as everyone is down
    no_status: HandStatus
    unseen: Unseen
    dealt: Game
    trial: Game


class Ending(Protocol):
    """How one rollout ended, for each seat."""

    down_turn: _BySeat  # 0 if never
    turns: _BySeat
    missing: _BySeat  # the distance after the last turn, of a player who is not down
    cards: _BySeat
    penalty: Annotated[list[int], np.int32, MAX_PLAYERS]


@kernel
def roll_out(
    state: RolloutState, game: Game, rules: RuleRecord, replies: Rows, first: int, endings: Rows
) -> None:
    """Fill in `endings[deal, reply]`, for the seat that is asked, from deal number `first` on."""
    seat, trial = game.to_move, state.trial
    gather_unseen(state.unseen, game, rules)
    key = _key_of_question(state, game)
    for deal in range(len(endings)):
        determinize(state, game, rules, key, first + deal)
        for index in range(len(replies)):
            copy_position(trial, state.dealt, rules)
            copy_record(trial.players[seat].reply, replies[index])
            start_draws(trial, rules, key, first + deal)
            _play_out(trial, rules)
            _note_ending(endings[deal, index], trial, rules)


@helper
def _play_out(trial: Game, rules: RuleRecord) -> None:
    while play_until_asked(trial, rules) != ROUND_OVER:
        if trial.step == BUILD and trial.table.seats_down == every_seat(rules):
            return
        asked = trial.players[trial.to_move]
        is_bold = trial.step == BUY and _buys_toward_going_out(asked, trial.table, rules)
        asked.reply.kind = ACCEPT if is_bold else AS_BOT


@helper
def _key_of_question(state: RolloutState, game: Game) -> int:
    stream = state.dealt.lot
    start_stream(stream, game.seed, game.number, game.round_number, _QUESTION_STREAM + game.to_move)
    start_stream(stream, random_bits(stream), game.table.turn, game.step, _QUESTION_STREAM)
    return random_bits(stream)


@helper
def determinize(state: RolloutState, game: Game, rules: RuleRecord, key: int, deal: int) -> None:
    """Make `state.dealt` the same position, with nothing left of what its player cannot know."""
    dealt = state.dealt
    copy_position(dealt, game, rules)
    copy_record(dealt.stock, state.unseen.pile)
    dealt.seed, dealt.ordered = key, 0
    dealt.table.turn = max(game.table.turn, (MAX_TURNS_EACH - HORIZON) * rules.players)
    if rules.buy_by_lot:
        dealt.askers = dealt.passers = 0
    start_stream(dealt.lot, key, deal, 0, LOT_STREAM)
    for seat in range(rules.players):
        player = dealt.players[seat]
        player.asked, player.reply.kind = 0 if state.counts_points else BUILD, NO_REPLY
        start_stream(player.stream, key, deal, 0, BOT_STREAM + seat)
        if seat == game.to_move:
            copy_record(player.style, state.own_style)
            is_timid = not player.style.weights[0][1].contract_first
            player.asked |= BUY * (player.all_at_once and is_timid)
        else:
            copy_record(player.style, state.rivals_style)
            copy_record(player.status, state.no_status)
            forget_hand(player)
            sample_hand(player, game.known_again[seat], dealt.stock, dealt.table, rules)


@helper
def start_draws(trial: Game, rules: RuleRecord, key: int, deal: int) -> None:
    trial.is_rollout = True
    for index in range(2 * rules.players):
        start_stream(trial.draw_streams[index], key, deal, 0, _DRAW_STREAM + index)


@helper
def _buys_toward_going_out(me: Player, table: Table, rules: RuleRecord) -> bool:
    """On a whole-hand contract, one card that helps is worth buying while two or more are missing.

    `steady` and `sharp` seldom buy there. If the player went on so, passing would seem to give up
    buying for the whole round, and the first card on offer would look better than it is.
    """
    if table.seats[me.seat].buys >= min(me.style.buys, 1):
        return False
    missing = _places_missing(me, rules)
    add_card(me.hand, top_discard(table), rules.wild_cards)
    helps = _places_missing(me, rules) < missing
    remove_card(me.hand, top_discard(table))
    return helps and missing >= 2


@helper
def _places_missing(me: Player, rules: RuleRecord) -> int:
    goal = rules.ladder[me.contract]
    fill_contract(me.filling, me.hand.naturals, goal, 0, goal.size, False)
    return goal.size - me.filling.filled - me.hand.wilds


@helper
def _note_ending(ending: Any, trial: Game, rules: RuleRecord) -> None:
    for seat in range(rules.players):
        player = trial.players[seat]
        ending.down_turn[seat] = player.row.down_turn
        ending.turns[seat] = player.row.turns
        ending.missing[seat] = player.status.distance
        ending.cards[seat] = player.hand.size
        ending.penalty[seat] = player.row.penalty


@kernel
def list_discards(
    scratch: Player, me: Player, table: Table, rules: RuleRecord, cards: NDArray[np.int64]
) -> int:
    """Fill in the natural cards that may be spare, in its style's order. Gives how many."""
    copy_until(scratch, me, "shown")
    held, status = me.hand.naturals.copies.once, me.status
    if table.seats[me.seat].is_down:
        spare = surely = held
    elif me.has_declined:
        spare = surely = me.layout.best.leftover_cards & held
    else:
        spare = held & (status.spare if status.masks_rule_out else -1)
        surely = spare & status.surely_spare
    count = 0
    while spare and count < len(cards):
        cards[count] = least_promising(scratch, table, rules, spare & surely or spare)
        spare &= ~(1 << cards[count])
        count += 1
    return count
