"""A game that waits for moves from Python, on the same kernel that plays all the others."""

from collections.abc import Callable, Sequence
from copy import copy
from dataclasses import dataclass
from functools import lru_cache
from mmap import ACCESS_COPY, mmap
from typing import Any, NoReturn, Self

import numpy as np

from tresssim.jit.records import dtype_of, new_record
from tresssim.tress.bridge.bots import blame_bots, write_style
from tresssim.tress.bridge.hands import refusing_long_searches
from tresssim.tress.bridge.records import (
    PublicTable,
    Sight,
    cards_in,
    fields_of,
    joined,
    listed_move,
    melds_laid,
    read_hand,
    reply_for,
)
from tresssim.tress.engine import replies
from tresssim.tress.engine.asking import MOST_PLAYS, answer, start_trial
from tresssim.tress.engine.game import Rows, play
from tresssim.tress.engine.player import Style
from tresssim.tress.engine.rows import Event, GameRow, RoundRow
from tresssim.tress.engine.rule_record import RuleRecord
from tresssim.tress.engine.state import Game, copy_game
from tresssim.tress.model.bots import Bot
from tresssim.tress.model.cards import NO_CARD, Card
from tresssim.tress.model.codes import (
    BUILD,
    BUY,
    DISCARD,
    EVERY_STEP,
    LAY_DOWN,
    ROUND_OVER,
    TAKE,
    Action,
)
from tresssim.tress.model.limits import MAX_TABLE_MELDS
from tresssim.tress.model.melds import IllegalMoveError, smallest_new_melds
from tresssim.tress.model.moves import (
    AS_BOT,
    BUILD_ALL,
    BY_SOLVER,
    Kind,
    Move,
    Question,
    check_move,
)
from tresssim.tress.model.rules import Rules

# What a bot in Python leaves undecided is done as by `steady`, whatever the default bot is.
_STEADY = Bot("steady")


@dataclass(frozen=True)
class PythonPlayer:
    """A seat that Python plays at these `steps`. `bot` plays the others, and `Kind.AS_BOT`.

    The move that `decide` gives must be legal: nobody checks it again.
    """

    decide: Callable[["LiveGame"], Move]
    bot: Bot = _STEADY
    steps: int = EVERY_STEP
    name: str = "python"

    def __str__(self) -> str:
        return self.name


# A bot plays by itself, and None is asked at every step.
Seat = Bot | PythonPlayer | None


@lru_cache(maxsize=64)
def _built_in_style(bot: Bot) -> bytes:
    return _style(bot)


def _style(bot: Bot) -> bytes:
    style: Style = new_record(Style)
    write_style(style, bot)
    return np.asarray(style).tobytes()


def _blank_games() -> Rows:
    """Make an array of one game. Most of it is room to search in, and takes no memory unused."""
    memory = mmap(-1, dtype_of(Game).itemsize, access=ACCESS_COPY)
    return np.frombuffer(memory, dtype_of(Game))


class LiveGame:
    """One game. After `run` or `play` it is over, or `seat` is asked at `step`.

    Kernels are handed its `state`, and Python reads and writes the same memory as `_fields`.
    """

    def __init__(
        self, rules: Rules, record: RuleRecord, seats: Sequence[Seat], seed: int, number: int
    ) -> None:
        self.rules, self.record, self.seed, self.number = rules, record, seed, number
        self.players = int(record.players)  # a staged round may seat fewer than the rules do
        self.is_over = False
        self._own_bots = [s.bot if isinstance(s, PythonPlayer) else s or _STEADY for s in seats]
        self._bots = list(self._own_bots)  # whose style each seat has now
        self._row = np.zeros(1, dtype_of(GameRow))
        self._rounds: list[Rows] = []
        self._events: list[Rows] = []
        self._allocate()
        self._fields.seed, self._fields.number, self._fields.is_logged = seed, number, True
        for index, seat in zip(range(self.players), seats, strict=True):
            steps = EVERY_STEP if seat is None else 0
            if isinstance(seat, PythonPlayer):
                steps = seat.steps
            self._fields.players[index].asked = steps
            self._give_style(index, self._bots[index])
        self._play_count = 0
        self._plays = np.empty(MOST_PLAYS, np.int32)  # open to the seat that is asked

    def _allocate(self) -> None:
        self._games, self._records = _blank_games(), np.asarray(self.record).reshape(1)
        self.state: Game = self._games[0]
        self._fields: Game = fields_of(self._games, Game)
        self.table = PublicTable(self._fields.table)
        self._log: Rows = self._games["events"][0]
        self._spare: Self | None = None

    def __getstate__(self) -> dict[str, Any]:
        allocated = ("_games", "_records", "_fields", "table", "_log", "_spare")
        return {name: item for name, item in vars(self).items() if name not in allocated}

    def __setstate__(self, source: dict[str, Any]) -> None:
        vars(self).update(source)
        self._allocate()
        copy_game(self.state, source["state"], self.record, True)
        for name in ("_bots", "_row", "_rounds", "_events", "_plays"):
            setattr(self, name, source[name].copy())

    def copy(self) -> Self:
        return copy(self)

    @property
    def step(self) -> int:
        return self._fields.step

    @property
    def seat(self) -> int:
        return self._fields.to_move

    @property
    def round_number(self) -> int:
        return self._fields.round_number

    @property
    def on_turn(self) -> int:
        return self._fields.on_turn

    @property
    def must_lay_down(self) -> bool:
        return self.step == LAY_DOWN and self.rules.lay_down == "forced"

    def hand(self, seat: int) -> tuple[Card, ...]:
        return read_hand(self._fields.players[seat].hand)

    def sight(self, seat: int) -> Sight:
        return Sight(self._games, seat, self._fields.event_count)

    def turns_of(self, seat: int) -> int:
        return self._fields.players[seat].row.turns

    def known_cards(self, seat: int) -> list[Card]:
        """List the cards that everyone knows this seat to hold."""
        again = self._fields.known_again[seat]
        return [*cards_in(self._fields.table.seats[seat].picked_up), *again.cards[: again.count]]

    def buys_of(self, seat: int) -> int:
        return self._fields.table.seats[seat].buys

    def going_out_at_once(self) -> Self | None:
        """Copy the game with the player bound to empty the hand now, if the hand can do that.

        A bot gives up on a long search for better melds, but not when it must go out.
        """
        bound = self.copy()
        me = bound._fields.players[self.seat]
        me.all_at_once = me.status.is_stale = True
        can_go_out = self.rules.build_same_turn and bound.suggest(_STEADY).kind == Kind.LAY_DOWN
        return bound if can_go_out else None

    def log(self) -> list[Event]:
        """Give the events of this round, to be read before the game goes on."""
        return self._fields.events[: self._fields.event_count]

    def round_events(self) -> Rows:
        """Give the events of the round that is being played."""
        return self._log[: self._fields.event_count].copy()

    def events(self) -> Rows:
        return joined([*self._events, self.round_events()], Event)

    def rounds(self) -> Rows:
        """Give the rows of the rounds that are over."""
        return joined(self._rounds, RoundRow)

    def row(self) -> Any:
        """The game's row, once it is over."""
        return self._row[0]

    def check_not_over(self) -> None:
        if self.is_over:
            raise IllegalMoveError("game_over", "the game is over")

    def question(self) -> Question:
        self.check_not_over()
        me, is_building = self._fields.players[self.seat], self.step == BUILD
        return Question(
            self.step,
            self.rules,
            self.rules.ladder[me.contract],
            me.all_at_once,
            read_hand(me.hand),
            self.table.melds() if is_building else (),
            [*map(listed_move, self._listed()[1:-1])] if is_building else (),
            self._has_room(),
        )

    def legal_moves(self) -> list[Move]:
        """List the moves of the seat that is asked.

        Melds that are named, to lay down or as new melds, may be legal beyond these.
        """
        moves = [*map(listed_move, self._listed())]
        if self.step != BUILD:
            return moves
        moves[-1:-1] = self._new_melds()
        return [*filter(self._keeps_way_out, moves)] if self._must_go_out() else moves

    def simple_moves(self) -> list[int] | None:
        """List the legal moves as numbers for `listed_move`, unless some need a closer look."""
        step = self._fields.step
        if step == LAY_DOWN or (step == BUILD and (self.rules.new_melds or self._must_go_out())):
            return None
        return self._listed()

    def _listed(self) -> list[int]:
        plays: list[int] = [] if self.is_over else self._plays[: self._play_count].tolist()
        return plays

    def _new_melds(self) -> list[Move]:
        if not (self.rules.new_melds and self._has_room()):
            return []
        melds = smallest_new_melds(self.hand(self.seat), self.rules)
        return [Move(Kind.NEW_MELD, melds=(meld,)) for meld in melds]

    def _has_room(self) -> bool:
        table = self._fields.table
        return table.meld_count + table.melds_to_come < MAX_TABLE_MELDS

    def can_build(self) -> bool:
        return self._play_count > 2 or bool(self._new_melds())  # beside building all, and passing

    def check(self, move: Move) -> None:
        self.check_not_over()
        if move == AS_BOT or move.bot is not None:
            return
        check_move(move, self.question())
        if self._must_go_out() and not self._keeps_way_out(move):
            raise IllegalMoveError(
                "whole_hand",
                "the last contract must empty the hand in one turn, and that would not",
            )

    def play(self, move: Move) -> None:
        self.check(move)
        self.play_unchecked(move)

    def play_unchecked(self, move: Move) -> None:
        """Make a move that is known to be legal. The engine trusts it."""
        self._make(move)
        self._reach_choice()

    def run(self) -> None:
        """Play on until someone has a choice to make, or the game is over."""
        if self.step & EVERY_STEP:
            self._answer(replies.NO_REPLY)
        self._reach_choice()

    def deal_game(self, number: int) -> None:
        """Start the game with this number, in place of one that is over or not yet begun."""
        self.number, self.is_over, self._rounds, self._events = number, False, [], []
        self._reach_choice()

    def _reach_choice(self) -> None:
        while not self.is_over:
            step = self._fields.step
            if not step & EVERY_STEP:
                self._go_to_next_round()
            elif step == BUILD and not self.can_build():
                # Through the bot, which may draw on its random stream all the same.
                self._answer(replies.AS_BOT)
            else:
                return

    def _make(self, move: Move) -> None:
        """Make a move, and play on until anyone is asked or the round is over."""
        seat = self._fields.to_move
        bot = move.bot or self._own_bots[seat]
        if bot is not self._bots[seat]:
            self._give_style(seat, bot)
        self._answer(reply_for(move, self._fields), move.card, move.meld)

    def _give_style(self, seat: int, bot: Bot) -> None:
        # A user's own bot is looked up anew, since a notebook may have redefined it.
        style = _built_in_style(bot) if bot.is_built_in else _style(bot)
        player: Any = self._fields.players[seat]
        player.style = type(player.style).from_buffer_copy(style)
        self._bots[seat] = bot

    def _answer(self, reply: int, card: Card = NO_CARD, meld: int = -1) -> None:
        try:
            self._play_count = answer(self._games, self._records, reply, card, meld, self._plays)
        except (Exception, SystemExit):
            self._raise_explained()

    def _raise_explained(self) -> NoReturn:
        """Raise the engine's error in words. To enter these beforehand would outlast a move."""
        with refusing_long_searches(), blame_bots(self.state, self._bots):
            raise

    def _go_to_next_round(self) -> None:
        """The rows have room only for a round that is known to be over, so they are never slack."""
        is_done = self.step == ROUND_OVER
        rounds = np.empty(self.players if is_done else 0, dtype_of(RoundRow))
        events = np.empty(self._fields.event_count if is_done else 0, dtype_of(Event))
        try:
            used = play(self.state, self.record, self.number, self._row, rounds, events)
        except (Exception, SystemExit):
            self._raise_explained()
        self._rounds.append(rounds)
        self._events.append(events)
        self.is_over = used[0] == 1
        if self.step & EVERY_STEP:
            self._answer(replies.NO_REPLY)  # for the list of plays

    def preview(self, *moves: Move) -> Self:
        """Try legal moves, up to the next step at which anyone could be asked.

        The trial's log begins with the first move. Its memory is used again by the next preview.
        """
        if self._spare is None:
            self._spare = self.copy()
        trial = self._spare
        start_trial(trial._games, self._games, self._records)
        trial._bots[:] = self._bots
        for move in moves:
            trial._make(move)
        return trial

    def suggest(self, bot: Bot) -> Move:
        """The move that this bot would make. Playing it is asking the bot."""
        self.check_not_over()
        step, as_bot = self.step, Move(Kind.AS_BOT, bot=bot)
        if step == LAY_DOWN:
            return self._suggest_melds(as_bot)
        trial = self.preview(as_bot)
        events = trial.log()
        if step == DISCARD:
            return Move(Kind.DISCARD, events[0].card, bot=bot)
        if step == BUILD and events:
            return Move(Kind.BUILD_ALL, bot=bot)
        if step == BUY and trial._fields.askers >> self.seat & 1:
            return Move(Kind.BUY, bot=bot)
        if step == TAKE and events and events[0].action == Action.TAKE:
            return Move(Kind.TAKE, bot=bot)
        return Move(Kind.PASS, bot=bot)

    def _suggest_melds(self, as_bot: Move) -> Move:
        """Give the bot's answer at laying down, naming melds only if they are not the solver's."""
        by_solver = self.preview(BY_SOLVER)._log_bytes()
        trial = self.preview(as_bot)
        if not trial._fields.table.seats[self.seat].is_down:
            return Move(Kind.PASS, bot=as_bot.bot)
        named = {} if trial._log_bytes() == by_solver else melds_laid(trial.log())
        return Move(Kind.LAY_DOWN, melds=tuple(named.values()), bot=as_bot.bot)

    def _log_bytes(self) -> bytes:
        return self._log[: self._fields.event_count].tobytes()

    def _must_go_out(self) -> bool:
        return self._fields.players[self.seat].all_at_once and not self.record.until_all_down

    def _keeps_way_out(self, move: Move) -> bool:
        """Whether a player who must go out all at once still can after this move."""
        if not (move.melds or (self.step == BUILD and move != BUILD_ALL)):
            return True
        trial = self.preview(move)
        if trial.step == BUILD:
            trial._make(BUILD_ALL)
        return trial.table.seat(self.seat).cards <= self.rules.last_discard
