"""One turn, in the five steps of the rules: draw, buy, lay down, build, discard.

Each step ends by naming the next. One that must wait for a reply from outside leaves `game.step`
as it is, and is entered again when the reply has come.
"""

from tresssim.jit import helper
from tresssim.jit.intrinsics import lowest_bit, popcount
from tresssim.jit.streams import random_below
from tresssim.tress.engine.boards import nth_card
from tresssim.tress.engine.bots import choices
from tresssim.tress.engine.builds import build_as_told, build_at_will, lay_contract
from tresssim.tress.engine.extra_melds import NO_GOAL, plan_way_out
from tresssim.tress.engine.hand_status import distance, note_loss
from tresssim.tress.engine.melds import lay_named
from tresssim.tress.engine.piles import (
    add_discard,
    cards_to_draw,
    draw_card,
    pick_up_discard,
    release,
)
from tresssim.tress.engine.player import Player
from tresssim.tress.engine.replies import ACCEPT, AS_BOT, NAMED_MELDS, NO_REPLY, PASS, THROW
from tresssim.tress.engine.rule_record import RuleRecord
from tresssim.tress.engine.state import NOBODY, Game, log_move
from tresssim.tress.engine.table import buildable, every_seat, top_discard
from tresssim.tress.model.codes import (
    BUILD,
    BUY,
    DISCARD,
    LAY_DOWN,
    NO_CARD_TO_DRAW,
    TAKE,
    TURN_OVER,
    Action,
)


@helper
def play_turn(game: Game, rules: RuleRecord, me: Player) -> None:
    """Play on from `game.step`, until the turn is over or someone is asked."""
    if game.step == TAKE:
        draw(game, rules, me)
    if game.step == BUY:
        offer_discard(game, rules, me.seat)
    if game.step == LAY_DOWN:
        lay_down(game, rules, me)
    if game.step == BUILD:
        build(game, rules, me)
    if game.step == DISCARD:
        discard(game, rules, me)


@helper
def ask(game: Game, me: Player) -> int:
    """Get this player's reply at this step. With `NO_REPLY` the game must wait for one."""
    reply = me.reply.kind
    if reply != NO_REPLY:
        me.reply.kind = NO_REPLY
        return reply
    if me.asked & game.step:
        game.to_move = me.seat
        return NO_REPLY
    return AS_BOT


@helper
def _wants_discard(game: Game, rules: RuleRecord, me: Player, reply: int) -> bool:
    if reply == AS_BOT:
        return choices.wants(me, game.table, rules, top_discard(game.table), game.step == TAKE)
    return reply == ACCEPT


@helper
def may_take(game: Game, rules: RuleRecord, seat: int) -> bool:
    is_down = game.table.seats[seat].is_down
    return rules.free_discard and (rules.free_discard_when_down or not is_down)


@helper
def draw(game: Game, rules: RuleRecord, me: Player) -> None:
    # Where nobody ends the round, a player who emptied the hand may have left no discard.
    has_discard = game.table.discards.count > 0
    takes_discard = has_discard and may_take(game, rules, me.seat)
    if takes_discard:
        reply = ask(game, me)
        if reply == NO_REPLY:
            return
        takes_discard = _wants_discard(game, rules, me, reply)
    if not takes_discard and cards_to_draw(game, rules) == 0:
        game.step = NO_CARD_TO_DRAW
        return
    game.table.turn += 1
    me.row.turns += 1
    me.has_drawn = True
    if takes_discard:
        pick_up_discard(game, rules, me, Action.TAKE)
        game.step = LAY_DOWN
    else:
        draw_card(game, rules, me, Action.DRAW)
        game.askers = game.passers = 0
        is_for_sale = has_discard and cards_to_draw(game, rules) >= rules.buy_penalty
        game.step = BUY if is_for_sale else LAY_DOWN


@helper
def _yet_to_ask(game: Game, rules: RuleRecord, on_turn: int) -> int:
    """The seats that the discard is still to be offered to, as bits."""
    barred = 0 if rules.buy_when_down else game.table.seats_down
    barred |= may_take(game, rules, on_turn) << on_turn
    barred |= 0 if game.last_discarder == NOBODY else 1 << game.last_discarder
    return every_seat(rules) & ~(barred | game.askers | game.passers)


@helper
def _can_afford(game: Game, rules: RuleRecord, seat: int, on_turn: int) -> bool:
    public = game.table.seats[seat]
    cards = public.cards + 1 + rules.buy_penalty + (seat != on_turn)
    return (public.buys_left > 0) & (cards <= rules.max_hand)


@helper
def offer_discard(game: Game, rules: RuleRecord, on_turn: int) -> None:
    seats = _yet_to_ask(game, rules, on_turn)
    while seats:
        seat = lowest_bit(seats & -1 << on_turn or seats)
        seats ^= 1 << seat
        if _can_afford(game, rules, seat, on_turn):
            reply = ask(game, game.players[seat])
            if reply == NO_REPLY:
                return
            if _wants_discard(game, rules, game.players[seat], reply):
                game.askers |= 1 << seat
                if not rules.buy_by_lot:
                    break
            else:
                game.passers |= 1 << seat
    if game.askers:
        lot = random_below(game.lot, popcount(game.askers))
        buy(game, rules, game.players[nth_card(game.askers, lot)])
    game.step = LAY_DOWN


@helper
def buy(game: Game, rules: RuleRecord, buyer: Player) -> None:
    public = game.table.seats[buyer.seat]
    public.buys += 1
    public.buys_left -= 1
    game.table.circulating -= 1 + rules.buy_penalty
    pick_up_discard(game, rules, buyer, Action.BUY)
    for _ in range(rules.buy_penalty):
        draw_card(game, rules, buyer, Action.PENALTY)


@helper
def can_lay_down(game: Game, rules: RuleRecord, me: Player) -> bool:
    if distance(me, game.table, rules) == 0:
        return True
    return rules.new_melds and me.all_at_once and plan_way_out(me, game.table, rules) != NO_GOAL


@helper
def lay_down(game: Game, rules: RuleRecord, me: Player) -> None:
    table = game.table
    me.has_plan = me.has_declined = False
    if table.seats[me.seat].is_down:
        game.step = DISCARD if rules.until_all_down else BUILD
        return
    if not can_lay_down(game, rules, me):
        game.step = DISCARD
        return
    reply = ask(game, me)
    if reply == NO_REPLY:
        return
    game.step = DISCARD
    if reply == NAMED_MELDS:
        lay_named(game, rules, me)
    else:
        me.has_plan = reply != AS_BOT or choices.looks_ahead(me)
        choices.plan_melds(me, table, rules)
        if reply == PASS or (reply == AS_BOT and not choices.wants_to_lay_down(me, table, rules)):
            if not rules.forced:
                me.has_declined = True
                me.row.held_turns += 1
                return
            me.row.forced = True
        lay_contract(game, rules, me)
    table.seats[me.seat].is_down = True
    table.seats_down |= 1 << me.seat
    table.melds_to_come -= rules.ladder[me.contract].meld_count
    me.row.down_turn = me.row.turns
    if (rules.build_same_turn or me.all_at_once) and not rules.until_all_down:
        game.step = BUILD


@helper
def build(game: Game, rules: RuleRecord, me: Player) -> None:
    reply = ask(game, me)
    while reply >= NAMED_MELDS:
        build_as_told(game, rules, me, reply)
        reply = ask(game, me)
    if reply == NO_REPLY:
        return
    if reply != PASS:
        build_at_will(game, rules, me, reply == ACCEPT)
    game.table.seats[me.seat].passed_over = buildable(game.table)
    game.step = DISCARD


@helper
def discard(game: Game, rules: RuleRecord, me: Player) -> None:
    if me.hand.size:
        reply = ask(game, me)
        if reply == NO_REPLY:
            return
        card = me.reply.card if reply == THROW else choices.discard(me, game.table, rules)
        release(game, me, card)
        note_loss(me, card)
        add_discard(game, rules, card)
        game.last_discarder = me.seat
        game.table.seats[me.seat].discarded |= 1 << card
        log_move(game, me.seat, Action.DISCARD, card)
    game.table.seats[me.seat].kept = me.hand.size
    me.has_drawn = False
    game.step = TURN_OVER
