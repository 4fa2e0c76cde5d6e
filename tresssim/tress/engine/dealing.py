"""The start of a round: the table is cleared, and the cards are dealt or laid out as told."""

from typing import Any

from tresssim.jit import helper, kernel
from tresssim.jit.records import copy_record
from tresssim.jit.streams import random_below, start_stream
from tresssim.tress.engine.hand import add_card, clear_copies, clear_hand
from tresssim.tress.engine.hand_status import distance, forget_hand
from tresssim.tress.engine.melds import lay_meld
from tresssim.tress.engine.piles import add_discard, take_at, take_from_stock
from tresssim.tress.engine.player import Player
from tresssim.tress.engine.rule_record import NEVER, RuleRecord
from tresssim.tress.engine.state import (
    BOT_STREAM,
    DEAL_STREAM,
    LOT_STREAM,
    NOBODY,
    Game,
    log,
    log_move,
)
from tresssim.tress.engine.table import buildable, next_seat
from tresssim.tress.model.codes import TAKE, Action


@helper
def clear_table(game: Game, rules: RuleRecord) -> None:
    table = game.table
    table.turn = table.meld_count = table.set_ranks = table.runs.count = 0
    table.runs.below = table.runs.above = table.seats_down = table.reshuffles = 0
    table.discards.count = table.set_cards.count = table.melds_to_come = 0
    clear_copies(table.face_up)
    game.event_count = game.last_melding_turn = 0
    game.went_out = game.last_discarder = NOBODY
    game.step, game.on_turn, game.is_ambush = TAKE, game.starter, True
    game.ordered = NEVER if rules.stacked else 0
    copy_record(game.stock, rules.deck)
    start_stream(game.shuffling, game.seed, game.number, game.round_number, DEAL_STREAM)
    start_stream(game.lot, game.seed, game.number, game.round_number, LOT_STREAM)
    seat = game.starter
    for position in range(rules.players):
        _take_seat(game, seat, position)
        table.melds_to_come += rules.ladder[table.seats[seat].contract].meld_count
        seat = next_seat(seat, rules)


@helper
def _take_seat(game: Game, seat: int, position: int) -> None:
    me, public = game.players[seat], game.table.seats[seat]
    public.buys = public.bought.count = 0
    public.picked_up = public.discarded = public.passed_over = public.kept = 0
    for card in range(len(public.taken)):
        public.taken[card] = 0
    public.is_down = False
    game.known_again[seat].count = 0
    me.seat = seat
    me.contract = public.contract
    me.all_at_once = me.has_drawn = False
    clear_hand(me.hand)
    forget_hand(me)
    start_stream(me.stream, game.seed, game.number, game.round_number, BOT_STREAM + seat)
    row = me.row
    row.game, row.round, row.seat, row.position = game.number, game.round_number, seat, position
    row.contract = me.contract + 1
    row.turns = row.down_turn = row.held_turns = 0
    row.forced = False
    log(game, seat, Action.CONTRACT, -1, -1, row.contract)


@helper
def deal(game: Game, rules: RuleRecord) -> None:
    # The sure wilds come first, while the stock still has them all.
    for seat in range(rules.players):
        for _ in range(rules.dealt_wilds[seat]):
            give(game, rules, game.players[seat], _take_wild(game, rules))
    for seat in range(rules.players):
        me = game.players[seat]
        for _ in range(rules.hand_sizes[me.contract] - me.hand.size):
            give(game, rules, me, take_from_stock(game))
        me.row.dealt_wilds = me.hand.wilds
        me.row.dealt_distance = distance(me, game.table, rules)
        take_up_hand(game, rules, me)
        me.status.is_stale = me.all_at_once
    game.table.circulating = game.stock.count
    turn_up(game, rules, take_from_stock(game))


@helper
def _take_wild(game: Game, rules: RuleRecord) -> int:
    while True:
        index = random_below(game.shuffling, game.stock.count)
        if rules.wild_cards >> game.stock.cards[index] & 1:
            return take_at(game.stock, index)


@helper
def give(game: Game, rules: RuleRecord, me: Player, card: int) -> None:
    add_card(me.hand, card, rules.wild_cards)
    log_move(game, me.seat, Action.DEAL, card)


@helper
def take_up_hand(game: Game, rules: RuleRecord, me: Player) -> None:
    game.table.seats[me.seat].cards = me.hand.size
    me.all_at_once = rules.whole_hand and me.contract == rules.contract_count - 1


@helper
def turn_up(game: Game, rules: RuleRecord, card: int) -> None:
    add_discard(game, rules, card)
    log_move(game, NOBODY, Action.TURN_UP, card)


@kernel
def arrange(game: Game, rules: RuleRecord, piles: Any, melds: Any) -> int:
    """Set the table in place of a deal, and give the cards that can be built.

    `piles` has each seat's hand, then the discards and the stock. The log shows it as a deal from
    which the melds were laid at once.
    """
    clear_table(game, rules)
    for meld in melds:
        for index in range(meld.size):
            give(game, rules, game.players[meld.owner], meld.cards[index])
        lay_meld(game, rules, game.players[meld.owner], meld)
    for seat in range(rules.players):
        for index in range(piles[seat].count):
            give(game, rules, game.players[seat], piles[seat].cards[index])
        take_up_hand(game, rules, game.players[seat])
    discards = piles[rules.players]
    for index in range(discards.count):
        turn_up(game, rules, discards.cards[index])
    copy_record(game.stock, piles[rules.players + 1])
    return buildable(game.table)
