"""One round: the deal, the turns, and the count of what is left in each hand."""

from tresssim.jit import helper, part
from tresssim.jit.intrinsics import lowest_bit
from tresssim.tress.engine.dealing import clear_table, deal
from tresssim.tress.engine.hand import count_copies
from tresssim.tress.engine.player import Player
from tresssim.tress.engine.rule_record import RuleRecord
from tresssim.tress.engine.state import NOBODY, Game, log, log_move
from tresssim.tress.engine.table import every_seat, next_seat
from tresssim.tress.engine.turn import play_turn
from tresssim.tress.model.codes import DEAL, EVERY_STEP, NO_CARD_TO_DRAW, ROUND_OVER, TAKE, Action
from tresssim.tress.model.limits import MAX_TURNS_EACH


@part
def play_until_asked(game: Game, rules: RuleRecord) -> int:
    """Play until `game.to_move` is asked or the round is over, and give the step reached."""
    if game.step == DEAL:
        clear_table(game, rules)
        deal(game, rules)
    while game.step != ROUND_OVER:
        me = game.players[game.on_turn]
        play_turn(game, rules, me)
        if game.step & EVERY_STEP:
            break
        end_turn(game, rules, me)
    return game.step


@helper
def end_turn(game: Game, rules: RuleRecord, me: Player) -> None:
    table = game.table
    if me.hand.size == 0 and not rules.until_all_down:
        game.went_out = me.seat
    is_over = (
        table.seats_down == every_seat(rules) if rules.until_all_down else game.went_out != NOBODY
    )
    if is_over or game.step == NO_CARD_TO_DRAW or table.turn >= MAX_TURNS_EACH * rules.players:
        end_round(game, rules, not is_over)
    else:
        game.step, game.on_turn = TAKE, next_seat(me.seat, rules)
        game.is_ambush = table.meld_count == 0


@helper
def end_round(game: Game, rules: RuleRecord, is_stalled: bool) -> None:
    if is_stalled:
        log_move(game, NOBODY, Action.STALL, -1)
    for seat in range(rules.players):
        me = game.players[seat]
        score(game, rules, me)
        me.row.stalled = is_stalled
        me.row.ambush = game.is_ambush and game.went_out != NOBODY
        me.row.dead_turns = _turns_since_melding(game, rules, me) if is_stalled else 0
    game.step = ROUND_OVER


@helper
def _turns_since_melding(game: Game, rules: RuleRecord, me: Player) -> int:
    until_then = (game.last_melding_turn + rules.players - 1 - me.row.position) // rules.players
    return me.row.turns - until_then


@helper
def score(game: Game, rules: RuleRecord, me: Player) -> None:
    hand, public = me.hand, game.table.seats[me.seat]
    me.row.went_out = game.went_out == me.seat
    is_out_at_once = me.row.went_out and me.row.down_turn == me.row.turns
    penalty = -rules.out_at_once_bonus if is_out_at_once else 0
    for index in range(hand.wilds):
        penalty += rules.points[hand.wild_cards[index]]
    for tier in range(rules.cost_tiers):
        cards = rules.cards_by_cost[tier]
        penalty += rules.points[lowest_bit(cards)] * count_copies(hand.naturals.copies, cards)
    public.points += penalty
    me.row.penalty = penalty
    me.row.buys = public.buys
    log(game, me.seat, Action.SCORE, -1, -1, penalty)
