"""The stock and the discards."""

from tresssim.jit import helper
from tresssim.jit.streams import Stream, random_below, random_bits, start_stream
from tresssim.tress.engine.hand import add_card, add_copies, remove_card, remove_copies
from tresssim.tress.engine.player import Player
from tresssim.tress.engine.rule_record import Pile, RuleRecord
from tresssim.tress.engine.state import NOBODY, RESHUFFLE_STREAM, Game, log_move
from tresssim.tress.engine.table import top_discard
from tresssim.tress.model.codes import Action


@helper
def take_at(pile: Pile, index: int) -> int:
    card = pile.cards[index]
    pile.count -= 1
    pile.cards[index] = pile.cards[pile.count]
    return card


@helper
def take_from_stock(game: Game) -> int:
    """Take a random card from the stock.

    Picking at random is the same as shuffling first, and costs nothing for cards not drawn.
    """
    if game.ordered:
        game.ordered -= 1
        return take_at(game.stock, game.stock.count - 1)
    return take_at(game.stock, random_below(game.shuffling, game.stock.count))


@helper
def _take_in_rollout(stock: Pile, stream: Stream) -> int:
    """Pick a card of the stock for a rollout.

    Trying again when out of range picks the same card from stocks of nearly the same size.
    """
    index = random_bits(stream) & 255
    while index >= stock.count:
        index = random_bits(stream) & 255
    return take_at(stock, index)


@helper
def draw_card(game: Game, rules: RuleRecord, me: Player, action: Action) -> None:
    if game.stock.count == 0:
        # In a buy, the top discard has just been taken.
        reshuffle(game, int(action == Action.DRAW))
    if game.is_rollout:
        card = _take_in_rollout(
            game.stock, game.draw_streams[2 * me.seat + (action == Action.PENALTY)]
        )
    else:
        card = take_from_stock(game)
    receive(game, rules, me, card)
    log_move(game, me.seat, action, card)


@helper
def cards_to_draw(game: Game, rules: RuleRecord) -> int:
    """The stock and, if they may still be reshuffled, the discards under the top one."""
    may_reshuffle = game.table.reshuffles < rules.max_reshuffles
    return game.stock.count + may_reshuffle * max(game.table.discards.count - 1, 0)


@helper
def reshuffle(game: Game, kept: int) -> None:
    """Refill the empty stock with all but the top `kept` discards, which is 0 or 1."""
    table, discards = game.table, game.table.discards
    if table.reshuffles == 0:
        start_stream(game.shuffling, game.seed, game.number, game.round_number, RESHUFFLE_STREAM)
    table.reshuffles += 1
    game.stock.count = discards.count - kept
    for index in range(game.stock.count):
        game.stock.cards[index] = discards.cards[index]
        remove_copies(table.face_up, 1 << discards.cards[index])
        log_move(game, NOBODY, Action.RESHUFFLE, discards.cards[index])
    if kept:
        discards.cards[0] = top_discard(table)
    discards.count = kept


@helper
def add_discard(game: Game, rules: RuleRecord, card: int) -> None:
    discards = game.table.discards
    discards.cards[discards.count] = card
    discards.count += 1
    add_copies(game.table.face_up, (1 << card) & ~rules.wild_cards)


@helper
def receive(game: Game, rules: RuleRecord, me: Player, card: int) -> None:
    add_card(me.hand, card, rules.wild_cards)
    me.status.is_stale = True
    game.table.seats[me.seat].cards = me.hand.size


@helper
def release(game: Game, me: Player, card: int) -> None:
    """Take a card from the hand, in everyone's sight."""
    remove_card(me.hand, card)
    seat = game.table.seats[me.seat]
    seat.cards = me.hand.size
    seat.picked_up &= ~(1 << card)


@helper
def pick_up_discard(game: Game, rules: RuleRecord, me: Player, action: Action) -> None:
    table, public = game.table, game.table.seats[me.seat]
    card = top_discard(table)
    table.discards.count -= 1
    remove_copies(table.face_up, 1 << card)
    public.picked_up |= 1 << card
    if action == Action.BUY:
        public.bought.cards[public.bought.count] = card
        public.bought.count += 1
    else:
        public.taken[card] += 1
    receive(game, rules, me, card)
    log_move(game, me.seat, action, card)
