"""A game of Tress og Flush, one decision at a time."""

from collections.abc import Iterable
from typing import Self

import pandas as pd

from tresssim.inputs.counts import Count, parse_count, parse_seed
from tresssim.tress.bridge.games import start_game
from tresssim.tress.bridge.live import LiveGame
from tresssim.tress.model.bots import DEFAULT_BOT, BotLike
from tresssim.tress.model.card_text import Cards
from tresssim.tress.model.moves import Move
from tresssim.tress.model.rules import ContractLike, Rules, as_rules
from tresssim.tress.play.move_text import MoveText, legal_moves, read_move, write_move
from tresssim.tress.play.position import Rival, start_described
from tresssim.tress.play.replay import Replay
from tresssim.tress.play.suggesting import Suggester
from tresssim.tress.play.view import View


class Game:
    """The deals are those of the game with this number in any run of these rules and seed.

    >>> game = Game(seed=1, game=0)
    >>> game.to_move, game.legal_moves()
    (0, ['buy', 'pass'])
    """

    def __init__(self, rules: Rules | None = None, *, seed: Count = 1, game: Count = 0) -> None:
        number = parse_count(game, "game", least=0)
        self._begin(start_game(as_rules(rules), seed=parse_seed(seed), game=number))

    @classmethod
    def from_position(
        cls,
        hand: Cards,
        contract: ContractLike,
        rules: Rules | None = None,
        *,
        table: Iterable[Cards] = (),
        offer: str | None = None,
        down: bool = False,
        buys_left: Count | None = None,
        points: Count = 0,
        on_turn: bool | None = None,
        rivals: Iterable[Rival] | None = None,
        seen: Cards = (),
        turn: Count = 1,
        seed: Count = 1,
    ) -> Self:
        """A game in which seat 0 has this hand, and is asked about the `offer` or else has drawn.

        A rival is a dict of any of `contract`, `cards`, `down`, `holds`, `buys_left` and `points`.
        `seen` are earlier discards. The cards that are not named are shuffled by the seed.
        """
        game = cls.__new__(cls)
        live = start_described(
            as_rules(rules),
            hand,
            contract,
            table=table,
            offer=offer,
            down=down,
            buys_left=buys_left,
            points=points,
            on_turn=on_turn,
            rivals=rivals,
            seen=seen,
            turn=turn,
            seed=seed,
        )
        game._begin(live)
        return game

    def _begin(self, live: LiveGame) -> None:
        self._live, self._suggester = live, Suggester(live)

    @property
    def rules(self) -> Rules:
        return self._live.rules

    @property
    def is_over(self) -> bool:
        return self._live.is_over

    @property
    def to_move(self) -> int | None:
        """The seat that is asked, which for a buy need not be the one on turn."""
        return None if self.is_over else self._live.seat

    def view(self, seat: Count | None = None) -> View:
        """What this seat can know; by default the one to move."""
        seat = self._live.seat if seat is None else seat
        return View(self._live, parse_count(seat, "seat", least=0, most=self.rules.players - 1))

    def legal_moves(self) -> list[MoveText]:
        """Other melds than those listed may be named, in laying down or as a new meld."""
        return list(legal_moves(self._live))

    def suggest(self, bot: BotLike = DEFAULT_BOT) -> MoveText:
        """The move that this bot would make in the seat to move. Asking changes nothing."""
        self._live.question()
        return write_move(self._suggester.suggest(bot, self._live.seat), self.rules)

    def play(self, move: str) -> None:
        """Make a move for the seat to move. An illegal one is refused, and changes nothing."""
        self._play(read_move(move, self._live.question()))

    def _play(self, move: Move) -> None:
        after, seat = self._live.copy(), self._live.seat
        after.play(move)
        self._live = after
        self._suggester.note(seat, move, after)

    def copy(self) -> Self:
        """A game that goes on apart from this one, with the same cards to come."""
        twin = object.__new__(type(self))
        twin._live, twin._suggester = self._live, self._suggester.copy()
        return twin

    __copy__ = copy

    def __deepcopy__(self, memo: object) -> Self:
        return self.copy()

    @property
    def events(self) -> pd.DataFrame:
        """Every movement of a card so far, the hidden ones too."""
        return self._replay().events

    @property
    def rounds(self) -> pd.DataFrame:
        """A row for each player in each round that is over."""
        return self._replay().rounds

    @property
    def result(self) -> pd.DataFrame | None:
        """Each seat's place, points and share of the win, once the game is over."""
        return self._replay().result if self.is_over else None

    def to_json(self) -> str:
        return self._replay().to_json()

    def _replay(self) -> Replay:
        live, names = self._live, self._suggester.players()
        row = live.row() if live.is_over else None
        seed, number = live.seed, live.number
        return Replay(self.rules, names, seed, number, row, live.rounds(), live.events())

    def __repr__(self) -> str:
        if self.is_over:
            return "<Game: over>"
        view = self.view()
        return f"<Game: round {view.round}, turn {view.turn}, seat {view.seat} to {view.question}>"
