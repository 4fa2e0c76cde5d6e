"""A game of Tress og Flush, one decision at a time."""

from collections.abc import Iterable
from typing import Any, Self

import pandas as pd

from tresssim.inputs.counts import Count, parse_count, parse_seed
from tresssim.tress.bridge.games import start_game
from tresssim.tress.bridge.live import LiveGame
from tresssim.tress.model.arguments import documented
from tresssim.tress.model.bots import DEFAULT_BOT, BotLike
from tresssim.tress.model.card_text import Cards
from tresssim.tress.model.moves import Move
from tresssim.tress.model.rules import ContractLike, Rules, RulesLike, as_rules
from tresssim.tress.play.move_text import MoveText, legal_moves, move_among, read_move, write_move
from tresssim.tress.play.position import Rival, start_described
from tresssim.tress.play.replay import Replay
from tresssim.tress.play.suggesting import Suggester
from tresssim.tress.play.view import View


@documented
class Game:
    """A game of Tress og Flush that is played one decision at a time.

    Parameters
    ----------
    game : int
        Which game's deals to use, from 0, of any run of these rules and seed.

    Examples
    --------
    >>> game = ts.Game(seed=1, game=0)
    >>> game.to_move, game.legal_moves()
    (0, ['buy', 'pass'])
    """

    def __init__(self, rules: RulesLike = None, *, seed: Count = 1, game: Count = 0) -> None:
        number = parse_count(game, "game", least=0)
        self._begin(start_game(as_rules(rules), seed=parse_seed(seed), game=number))

    @classmethod
    @documented
    def from_position(
        cls,
        hand: Cards,
        contract: ContractLike,
        rules: RulesLike = None,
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
        """Start a game in which seat 0 has this hand. The cards that are not named are shuffled.

        Returns
        -------
        Game
            Seat 0 is asked about the `offer`, or else has drawn.

        Examples
        --------
        >>> hand = "5h 6h 7h Ks Ks Kd 9c 9d 4s Jc Qd 3c As 8d 10s"
        >>> ts.Game.from_position(hand, 1, offer="9h").legal_moves()
        ['buy', 'pass']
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
        self._offered: list[MoveText] = []  # the moves handed out at this decision

    @property
    def rules(self) -> Rules:
        """The rules that the game is played by."""
        return self._live.rules

    @property
    def is_over(self) -> bool:
        """Whether the game has ended."""
        return self._live.is_over

    @property
    def to_move(self) -> int | None:
        """The seat that is asked, which for a buy need not be the one on turn."""
        return None if self.is_over else self._live.seat

    @documented
    def view(self, seat: Count | None = None) -> View:
        """Show what one seat can know.

        Parameters
        ----------
        seat : int, optional
            The seat, from 0; by default the one to move.

        Returns
        -------
        View
            Its hand, the table, and what it has seen of the others.

        Examples
        --------
        >>> len(ts.Game().view(1).hand)
        15
        """
        seat = self._live.seat if seat is None else seat
        return View(self._live, parse_count(seat, "seat", least=0, most=self.rules.players - 1))

    @documented
    def legal_moves(self) -> list[MoveText]:
        """List the moves that the seat to move can make.

        Returns
        -------
        list of str
            The moves. Other melds than those listed may be named, in laying down or as a new meld.

        Examples
        --------
        >>> ts.Game().legal_moves()
        ['buy', 'pass']
        """
        self._offered = legal_moves(self._live)
        return list(self._offered)

    @documented
    def suggest(self, bot: BotLike = DEFAULT_BOT) -> MoveText:
        """Ask a bot what it would do in the seat to move. Asking changes nothing.

        Parameters
        ----------
        bot : str or bot
            The bot to ask.

        Returns
        -------
        str
            A move that `play` takes.

        Examples
        --------
        >>> ts.Game().suggest("sharp") in ("buy", "pass")
        True
        """
        self._live.check_not_over()
        move = write_move(self._suggester.suggest(bot, self._live.seat), self._live.rules)
        self._offered.append(move)
        return move

    @documented
    def play(self, move: str) -> None:
        """Make a move for the seat to move. An illegal one is refused, and changes nothing.

        Parameters
        ----------
        move : str
            A move, written as in `legal_moves`.

        Examples
        --------
        >>> ts.Game().play("pass")
        """
        if offered := move_among(move, self._offered):
            self._play_unchecked(offered)
        else:
            self._play(read_move(move, self._live.question()))

    def _play(self, move: Move) -> None:
        self._live.check(move)
        self._play_unchecked(move)

    def _play_unchecked(self, move: Move) -> None:
        live, seat = self._live, self._live.seat
        try:
            live.play_unchecked(move)
        except BaseException:  # the solver gave up, or Ctrl-C: the move may be half made
            self._live = self._suggester.replayed()
            raise
        self._offered = []
        self._suggester.note(seat, move, live)

    @documented
    def copy(self) -> Self:
        """Copy the game, to try a move.

        Returns
        -------
        Game
            A game that goes on apart from this one, with the same cards to come.

        Examples
        --------
        >>> ts.Game().copy().play("buy")
        """
        twin = object.__new__(type(self))
        twin._live, twin._suggester = self._live.copy(), self._suggester.copy()
        twin._offered = list(self._offered)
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
    def result(self) -> pd.DataFrame | Any:  # `Any` for None, which `is_over` rules out
        """Each seat's place, points and share of the win, or None until the game is over."""
        return self._replay().result if self.is_over else None

    @documented
    def to_json(self) -> str:
        """Write out the game so far.

        Returns
        -------
        str
            JSON with the rules and every event.

        Examples
        --------
        >>> text = ts.Game().to_json()
        """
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
