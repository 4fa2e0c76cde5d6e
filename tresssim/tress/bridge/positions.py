"""Starting a game from a position that is described, in place of a deal."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from tresssim.inputs.errors import InputError
from tresssim.jit.records import dtype_of
from tresssim.tress.bridge.games import ladder_record
from tresssim.tress.bridge.live import LiveGame
from tresssim.tress.bridge.records import write_meld
from tresssim.tress.engine.dealing import arrange
from tresssim.tress.engine.game import Rows
from tresssim.tress.engine.replies import NamedMeld
from tresssim.tress.engine.rule_record import Pile
from tresssim.tress.engine.state import NOBODY, Game
from tresssim.tress.model.cards import Card
from tresssim.tress.model.codes import BUY, DISCARD, TAKE
from tresssim.tress.model.limits import MAX_HAND, MAX_TABLE_MELDS, MAX_TURNS_EACH
from tresssim.tress.model.melds import Meld, check_shape
from tresssim.tress.model.rules import Rules, buy_limit, check_copies, full_deck


@dataclass(frozen=True)
class SeatPosition:
    hand: Sequence[Card] = ()
    unknown: int = 0  # further cards, picked at random
    contract: int = 1
    points: int = 0
    buys: int = 0  # spent
    is_down: bool = False
    turns: int = 0  # its own so far in this round, the one being played included
    picked_up: Sequence[Card] = ()  # cards of its hand that everyone saw it take


@dataclass(frozen=True)
class Position:
    """A moment in a round, from which a game can start.

    At every step after TAKE, the hand of the seat on turn has its draw in it.
    """

    seats: Sequence[SeatPosition]
    melds: Sequence[Meld] = ()
    discards: Sequence[Card] = ()  # from the bottom up
    stock: Sequence[Card] = ()  # its top cards, the first to be drawn first
    on_turn: int = 0
    step: int = DISCARD
    to_move: int | None = None  # at BUY: those before it have passed
    last_discarder: int | None = None


def start_from(rules: Rules, position: Position, *, seed: int) -> LiveGame:
    """Start a game at the position, and play on until someone is asked."""
    _check_seats(position, rules)
    _check_melds(position, rules)
    live = LiveGame(rules, ladder_record(rules), [None] * rules.players, seed, 0)
    game = live.state
    turns = sum(seat.turns for seat in position.seats)
    game.starter = (position.on_turn - max(0, turns - (position.step != TAKE))) % rules.players
    for index, seat in enumerate(position.seats):
        game.table.seats[index].contract = seat.contract - 1
    piles = _piles(position, rules, seed)
    melds = np.zeros(len(position.melds), dtype_of(NamedMeld))
    for record, meld in zip(melds, position.melds, strict=True):
        write_meld(record, meld)
    buildable = arrange(game, live.record, piles, melds)
    game.table.turn = game.last_melding_turn = turns
    game.table.circulating = game.stock.count + game.table.discards.count
    game.ordered = len(position.stock)
    _write_step(game, position)
    _write_seats(game, position, rules, buildable)
    live.run()
    return live


def _check_seats(position: Position, rules: Rules) -> None:
    if len(position.seats) != rules.players:
        raise InputError(f"{len(position.seats)} seats are given, but players is {rules.players}")
    for seat in (position.on_turn, position.to_move, position.last_discarder):
        if seat is not None and seat not in range(rules.players):
            raise InputError(f"there is no seat {seat}: they run from 0 to {rules.players - 1}")
    if position.step in (TAKE, BUY) and not position.discards:
        raise InputError("a turn begins with a card on top of the discards, and none is given")
    for index, given in enumerate(position.seats):
        has_drawn = index == position.on_turn and position.step != TAKE
        allowed = {
            "contract": (given.contract, 1, len(rules.ladder)),
            "cards": (len(given.hand) + given.unknown, 1, rules.max_hand - (not has_drawn)),
            "unknown cards": (given.unknown, 0, rules.max_hand),
            "turns": (given.turns, 0, MAX_TURNS_EACH),
        }
        for name, (value, least, most) in allowed.items():
            if not least <= value <= most:
                raise InputError(f"seat {index}: {name} must be {least} to {most}, not {value}")
        if not 0 <= given.buys <= (limit := buy_limit(rules, given.contract)):
            raise InputError(f"seat {index}: buys must be 0 to {limit}, not {given.buys}")


def _check_melds(position: Position, rules: Rules) -> None:
    melds = position.melds
    waiting = [seat for seat in position.seats if not seat.is_down]
    room = MAX_TABLE_MELDS - sum(len(rules.contract(seat.contract).melds) for seat in waiting)
    if len(melds) > room:
        raise InputError(f"the table has room for {room} melds, not {len(melds)}")
    for meld in melds:
        check_shape(meld, rules)
        if meld.owner not in range(rules.players) or not 0 < len(meld.cards) <= MAX_HAND:
            raise InputError(f"a meld has 1 to {MAX_HAND} cards and a seat that laid it: {meld}")


def _piles(position: Position, rules: Rules, seed: int) -> Rows:
    """Fill each hand, the discards and the stock. The cards that nobody named are shuffled."""
    piles = [*(seat.hand for seat in position.seats), *(meld.cards for meld in position.melds)]
    named = Counter(card for pile in (*piles, position.discards, position.stock) for card in pile)
    check_copies(named.elements(), rules)
    deck = Counter(full_deck(rules))
    rest = np.random.default_rng(seed).permutation([*(deck - named).elements()]).tolist()
    if (unknown := sum(seat.unknown for seat in position.seats)) > len(rest):
        raise InputError(f"too few cards are left for the hands: {len(rest)} of {unknown} needed")
    hands = [[*seat.hand, *(rest.pop() for _ in range(seat.unknown))] for seat in position.seats]
    filled = [*hands, position.discards, [*rest, *reversed(position.stock)]]
    records = np.zeros(len(filled), dtype_of(Pile))
    for record, cards in zip(records, filled, strict=True):
        record.count = len(cards)
        record.cards[: len(cards)] = cards
    return records


def _write_seats(game: Game, position: Position, rules: Rules, buildable: int) -> None:
    for index, seat in enumerate(position.seats):
        public, row = game.table.seats[index], game.players[index].row
        public.points, public.buys, public.is_down = seat.points, seat.buys, seat.is_down
        public.buys_left = buy_limit(rules, seat.contract) - seat.buys
        public.picked_up = sum(1 << card for card in set(seat.picked_up))
        again = [*(Counter(seat.picked_up) - Counter(set(seat.picked_up))).elements()]
        known = game.known_again[index]
        known.count, known.cards[: len(again)] = len(again), again
        row.turns = seat.turns
        if seat.is_down:
            # In some earlier turn, so that going out now earns no bonus.
            row.down_turn, row.turns = 1, max(seat.turns, 1 + (index == position.on_turn))
            game.table.seats_down |= 1 << index
            game.table.melds_to_come -= len(rules.contract(seat.contract).melds)
        has_drawn = game.players[index].has_drawn
        if row.turns > has_drawn:  # whoever has had a turn has built what could be built
            public.kept = public.cards - has_drawn
            public.passed_over = buildable if seat.is_down else 0


def _write_step(game: Game, position: Position) -> None:
    game.step, game.on_turn = position.step, position.on_turn
    game.last_discarder = NOBODY if position.last_discarder is None else position.last_discarder
    game.is_ambush = not position.melds
    game.players[position.on_turn].has_drawn = position.step != TAKE
    if position.step == BUY and position.to_move is not None:
        players = len(position.seats)
        for ahead in range((position.to_move - position.on_turn) % players):
            game.passers |= 1 << (position.on_turn + ahead) % players
