"""A game that waits for moves from Python, on the same kernel that plays all the others."""

from collections.abc import Callable, Sequence
from copy import copy
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, Self

import numpy as np

from tresssim.jit.records import dtype_of, new_record, overwrite
from tresssim.tress.bridge.bots import blame_bots, write_style
from tresssim.tress.bridge.hands import refusing_long_searches
from tresssim.tress.bridge.records import (
    PublicTable,
    cards_in,
    joined,
    melds_laid,
    read_hand,
    write_reply,
)
from tresssim.tress.engine.game import Rows, play
from tresssim.tress.engine.player import Style
from tresssim.tress.engine.round import play_on
from tresssim.tress.engine.rows import Event, GameRow, RoundRow
from tresssim.tress.engine.rule_record import RuleRecord
from tresssim.tress.engine.state import Game, copy_game
from tresssim.tress.model.bots import Bot
from tresssim.tress.model.cards import Card
from tresssim.tress.model.codes import BUILD, BUY, DISCARD, EVERY_STEP, LAY_DOWN, ROUND_OVER, Action
from tresssim.tress.model.melds import IllegalMoveError
from tresssim.tress.model.moves import Kind, Move, Question, check_move, moves_for, single_builds
from tresssim.tress.model.rules import Rules

# What a bot in Python leaves undecided is done as by `steady`, whatever the default bot is.
_STEADY = Bot("steady")


@dataclass(frozen=True)
class PythonPlayer:
    """A seat that Python plays at these `steps`. `bot` plays the others, and `Kind.AS_BOT`."""

    decide: Callable[["LiveGame"], Move]
    bot: Bot = _STEADY
    steps: int = EVERY_STEP
    name: str = "python"

    def __str__(self) -> str:
        return self.name


# A bot plays by itself, and None is asked at every step.
Seat = Bot | PythonPlayer | None


@lru_cache(maxsize=64)
def _built_in_style(bot: Bot) -> Style:
    return _style(bot)


def _style(bot: Bot) -> Style:
    style: Style = new_record(Style)
    write_style(style, bot)
    return style


class LiveGame:
    """One game. After `run` or `play` it is over, or `seat` is asked at `step`."""

    def __init__(
        self, rules: Rules, record: RuleRecord, seats: Sequence[Seat], seed: int, number: int
    ) -> None:
        self.rules, self.record = rules, record
        self.state: Game = new_record(Game)
        self.state.seed, self.state.number, self.state.is_logged = seed, number, True
        self.is_over = False
        self._own_bots = [s.bot if isinstance(s, PythonPlayer) else s or _STEADY for s in seats]
        self._bots = list(self._own_bots)  # whose style each seat has now
        self._row = np.zeros(1, dtype_of(GameRow))
        self._rounds: list[Rows] = []
        self._events: list[Rows] = []
        self._question: Question | None = None
        self._spare: Game | None = None
        for index, seat in zip(range(record.players), seats, strict=True):
            steps = EVERY_STEP if seat is None else 0
            if isinstance(seat, PythonPlayer):
                steps = seat.steps
            self.state.players[index].asked = steps
            _give_style(self.state, index, self._bots[index])

    @property
    def step(self) -> int:
        return int(self.state.step)

    @property
    def seat(self) -> int:
        return int(self.state.to_move)

    def hand(self, seat: int) -> tuple[Card, ...]:
        return read_hand(self.state.players[seat].hand)

    @property
    def table(self) -> PublicTable:
        return PublicTable(self.state.table)

    @property
    def seed(self) -> int:
        return int(self.state.seed)

    @property
    def number(self) -> int:
        return int(self.state.number)

    @property
    def players(self) -> int:
        """The number of players, since a staged round may seat fewer than the rules do."""
        return int(self.record.players)

    @property
    def round_number(self) -> int:
        return int(self.state.round_number)

    @property
    def on_turn(self) -> int:
        return int(self.state.on_turn)

    @property
    def stock(self) -> int:
        return int(self.state.stock.count)

    @property
    def must_lay_down(self) -> bool:
        return self.step == LAY_DOWN and bool(self.record.forced)

    def turns_of(self, seat: int) -> int:
        return int(self.state.players[seat].row.turns)

    def known_cards(self, seat: int) -> list[Card]:
        """List the cards that everyone knows this seat to hold."""
        again = self.state.known_again[seat]
        picked_up = cards_in(int(self.state.table.seats[seat].picked_up))
        return [*picked_up, *map(int, again.cards[: again.count])]

    def buys_of(self, seat: int) -> int:
        return int(self.state.table.seats[seat].buys)

    def going_out_at_once(self) -> Self | None:
        """Copy the game with the player bound to empty the hand now, if the hand can do that.

        A bot gives up on a long search for better melds, but not when it must go out.
        """
        bound = self.copy()
        me = bound.state.players[self.seat]
        me.all_at_once = me.status.is_stale = True
        return bound if self.rules.build_same_turn and bound.suggest(_STEADY).melds else None

    def round_events(self) -> Rows:
        """Give the events of the round that is being played."""
        return np.array(self.state.events[: self.state.event_count])

    def events(self) -> Rows:
        return joined([*self._events, self.round_events()], Event)

    def rounds(self) -> Rows:
        """Give the rows of the rounds that are over."""
        return joined(self._rounds, RoundRow)

    def row(self) -> Any:
        """The game's row, once it is over."""
        return self._row[0]

    def copy(self) -> Self:
        twin = copy(self)
        twin.state, twin._spare = new_record(Game), None
        copy_game(twin.state, self.state, self.record, True)
        twin._question = None
        twin._bots, twin._row = list(self._bots), self._row.copy()
        twin._rounds, twin._events = list(self._rounds), list(self._events)
        return twin

    def question(self) -> Question:
        if self.is_over:
            raise IllegalMoveError("game_over", "the game is over")
        if self._question is None:
            me, table = self.state.players[self.seat], self.state.table
            self._question = Question(
                self.step,
                self.rules,
                self.rules.ladder[me.contract],
                bool(me.all_at_once),
                read_hand(me.hand),
                self.table.melds() if self.step == BUILD else (),
                int(table.melds_to_come),
            )
        return self._question

    def legal_moves(self) -> list[Move]:
        """List the moves of the seat that is asked.

        Melds that are named, to lay down or as new melds, may be legal beyond these.
        """
        if self.is_over:
            return []
        return [move for move in moves_for(self.question()) if self._keeps_way_out(move)]

    def check(self, move: Move) -> None:
        question = self.question()
        if move.bot is None and move.kind != Kind.AS_BOT:
            check_move(move, question)
            if not self._keeps_way_out(move):
                raise IllegalMoveError(
                    "whole_hand",
                    "the last contract must empty the hand in one turn, and that would not",
                )

    def play(self, move: Move) -> None:
        self.check(move)
        seat = self.seat
        bot = move.bot or self._own_bots[seat]
        if bot != self._bots[seat]:
            _give_style(self.state, seat, bot)
            self._bots[seat] = bot
        write_reply(self.state, move)
        self.run()

    def run(self) -> None:
        """Play on until someone has a choice to make, or the game is over."""
        state = self.state
        while not self.is_over:
            self._question = None
            self._play_on()
            if state.step == BUILD and not any(single_builds(self.question())):
                # Through the bot, which may draw on its random stream all the same.
                write_reply(state, Move(Kind.AS_BOT))
            elif state.step & EVERY_STEP:
                return

    def _play_on(self) -> None:
        """Run the engine until it asks or the game ends.

        The rows have room only for a round that is known to be over, so they are never slack.
        """
        state, record = self.state, self.record
        with refusing_long_searches(), blame_bots(state, self._bots):
            if state.step & EVERY_STEP:
                play_on(state, record)
                return
            is_done = state.step == ROUND_OVER
            rounds = np.empty(record.players if is_done else 0, dtype_of(RoundRow))
            events = np.empty(state.event_count if is_done else 0, dtype_of(Event))
            used = play(state, record, state.number, self._row, rounds, events)
        self._rounds.append(rounds)
        self._events.append(events)
        self.is_over = used[0] == 1

    def preview(self, move: Move) -> Rows:
        """The events that a legal move leads to, up to the next step at which anyone is asked."""
        trial = self._try(move)
        return np.array(trial.events[: trial.event_count])

    def suggest(self, bot: Bot) -> Move:
        """The move that this bot would make. Playing it is asking the bot."""
        step = self.question().step
        trial = self._try(Move(Kind.AS_BOT, bot=bot))
        events = np.asarray(trial.events[: trial.event_count])
        first = events["action"][0] if len(events) else Action.STALL
        move = Move(Kind.PASS)
        if step == DISCARD:
            move = Move(Kind.DISCARD, int(events["card"][0]))
        elif step == BUY:
            move = Move(Kind.BUY) if trial.askers >> self.seat & 1 else move
        elif step == LAY_DOWN:
            move = Move(Kind.LAY_DOWN, melds=melds_laid(events)) if len(events) else move
        elif step == BUILD:
            move = Move(Kind.BUILD_ALL) if len(events) else move
        elif first == Action.TAKE:
            move = Move(Kind.TAKE)
        return replace(move, bot=bot)

    def _try(self, move: Move) -> Game:
        """A spare copy of the position, played one step on."""
        if self._spare is None:
            self._spare = new_record(Game)
        trial, bots = self._spare, list(self._bots)
        copy_game(trial, self.state, self.record, False)
        for seat in range(self.record.players):
            trial.players[seat].asked = EVERY_STEP
        bots[self.seat] = move.bot or self._own_bots[self.seat]
        _give_style(trial, self.seat, bots[self.seat])
        write_reply(trial, move)
        with refusing_long_searches(), blame_bots(trial, bots):
            play_on(trial, self.record)
        return trial

    def _keeps_way_out(self, move: Move) -> bool:
        """Whether a player who goes out all at once still can after this move."""
        question = self.question()
        is_own_choice = move.melds or (question.step == BUILD and move.kind != Kind.BUILD_ALL)
        if not (question.all_at_once and is_own_choice) or self.record.until_all_down:
            return True
        trial = self._try(move)
        if trial.step == BUILD:
            write_reply(trial, Move(Kind.BUILD_ALL))
            with refusing_long_searches():
                play_on(trial, self.record)
        return bool(trial.table.seats[self.seat].cards <= self.rules.last_discard)


def _give_style(state: Game, seat: int, bot: Bot) -> None:
    # A user's own bot is looked up anew, since a notebook may have redefined it.
    style = _built_in_style(bot) if bot.is_built_in else _style(bot)
    overwrite(state.players[seat].style, style)
