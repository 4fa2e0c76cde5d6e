"""Which bots the engine plays by itself, and which it asks Python about."""

from collections.abc import Iterable
from copy import deepcopy
from typing import Any

from tresssim.inputs.errors import InputError, shown
from tresssim.tress.bridge.bots import BotError, is_python, load_own
from tresssim.tress.bridge.live import LiveGame, PythonPlayer
from tresssim.tress.model.bots import EXPERT, Bot
from tresssim.tress.model.moves import AS_BOT, Move
from tresssim.tress.play.expert import seat_expert
from tresssim.tress.play.move_text import legal_moves, move_among, read_move
from tresssim.tress.play.view import View


def seated(bots: Iterable[Bot]) -> list[Bot | PythonPlayer]:
    """Give each bot its seat. This is done anew for each batch, since a player may remember."""
    return [_seat(bot) for bot in bots]


def _seat(bot: Bot) -> Bot | PythonPlayer:
    if bot.name == EXPERT:
        return seat_expert(bot)
    return PythonPlayer(_UserBot(bot), name=str(bot)) if is_python(bot) else bot


class _UserBot:
    """A user's `bot(view, moves)` in one seat. Each game gets a new copy, which is its memory."""

    def __init__(self, bot: Bot) -> None:
        self._bot, self._original = bot, load_own(bot).player
        self._game: int | None = None
        self._player: Any = None

    def __call__(self, live: LiveGame) -> Move:
        view, moves = View(live, live.seat), legal_moves(live)
        try:
            if self._game != live.number:
                original = self._original
                self._player = original() if isinstance(original, type) else deepcopy(original)
                self._game = live.number
            answer = self._player(view, list(moves))
        except (Exception, SystemExit) as error:
            raise self._blame(f"raised {type(error).__name__}: {error}", live) from error
        if answer is None:
            return AS_BOT
        if move := move_among(answer, moves):
            return move
        try:
            move = read_move(answer, live.question())
            live.check(move)
        except InputError as error:
            raise self._blame(f"made an illegal move, {shown(answer)}: {error}", live) from error
        return move

    def _blame(self, what: str, live: LiveGame) -> BotError:
        view = View(live, live.seat)
        return BotError(
            f"the bot {self._bot} {what} "
            f"(game {live.number}, round {view.round}, seat {view.seat}). "
            f"The question was {view.question!r}, and its hand {' '.join(view.hand)}"
        )
