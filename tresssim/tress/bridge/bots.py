"""From a bot to the record that the engine reads, and a user's errors back again."""

import inspect
import tomllib
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from threading import Lock
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tresssim.inputs.docstrings import documented
from tresssim.inputs.errors import InputError
from tresssim.inputs.own_modules import Fingerprint
from tresssim.jit.intrinsics import address_of
from tresssim.jit.records import dtype_of
from tresssim.jit.user_code import Read, compile_user_function, is_jitted
from tresssim.tress.engine.bots.custom import CardNotHeldError
from tresssim.tress.engine.bots.view import EVERYTHING, HELPS, HELPS_OFFERED, PART_OF_FIELD, View
from tresssim.tress.engine.bots.weights import Weights
from tresssim.tress.engine.player import CASUAL, CUSTOM, PLAIN, SCORING, STEADY, Style
from tresssim.tress.engine.state import Game
from tresssim.tress.model.bots import PROMPT_PLAY, Bot
from tresssim.tress.model.cards import JOKER, ONE_DECK, card_name
from tresssim.tress.model.own_code import Loaded

__all__ = ["View"]  # for `botkit`


def _at_once(_view: View) -> bool:
    return True


@documented
@dataclass(frozen=True, kw_only=True)
class OwnBot:
    """A bot of your own, made of functions that numba can compile.

    It chooses its melds and builds as `steady` does.

    Parameters
    ----------
    buy : function
        `buy(view, card)` says whether it wants the top discard.
    discard : function
        `discard(view)` gives the card to throw.
    lay_down : function, optional
        `lay_down(view)` says whether to lay down now that it can. By default it does.

    Examples
    --------
    >>> bot = ts.botkit.Bot(buy=lambda view, card: False, discard=lambda view: view.hand[0])
    """

    buy: Callable[[View, int], bool]
    discard: Callable[[View], int]
    lay_down: Callable[[View], bool] = _at_once


_KINDS = {"casual": CASUAL, "plain": PLAIN, "steady": STEADY, "sharp": SCORING, "adept": SCORING}
WEIGHTS = Path(__file__).parents[1] / "model" / "weights"
GAMES, CONTRACTS = ("race", "points"), ("usual", "last")
_COMPILING = Lock()
_compiled: dict[str, list[tuple[Any, int]]] = {}  # by identity; the engine holds their addresses


class BotError(InputError):
    """A user's bot raised, or made an illegal move."""


def write_style(style: Style, bot: Bot) -> None:
    style.kind = _KINDS[bot.name] if bot.is_built_in else CUSTOM
    for name, value in (PROMPT_PLAY | bot.parameters).items():
        setattr(style, name, value)
    style.draws_lots = bot.name == "adept"
    # `expert` ranks its discards by these even when it builds on `steady`.
    np.asarray(style.weights).view(np.uint8)[:] = _weights("adept" if style.draws_lots else "sharp")
    if not bot.is_built_in:
        identity = bot_identity(bot)
        with _COMPILING:
            if identity not in _compiled:
                _compiled[identity] = _compile(bot.name, load_own(bot).player)
        records = (style.ask_buy, style.ask_lay_down, style.ask_discard)
        for record, (function, reads) in zip(records, _compiled[identity], strict=True):
            record.address, record.reads = address_of(function), reads


@cache
def _weights(name: str) -> NDArray[np.uint8]:
    with (WEIGHTS / f"{name}.toml").open("rb") as file:
        return weight_records(tomllib.load(file)).view(np.uint8)


def weight_records(tables: dict[str, Any]) -> NDArray[np.void]:
    """Fill a style's weights from a table for each game and contract. Those left out are 0."""
    records = np.zeros((len(GAMES), len(CONTRACTS)), dtype_of(Weights))
    for game, contracts in tables.items():
        for contract, parts in contracts.items():
            record = records[GAMES.index(game), CONTRACTS.index(contract)]
            for part, weights in parts.items():
                if not isinstance(weights, dict):
                    record[part] = weights
                    continue
                for name, weight in weights.items():
                    record[part][name] = weight
    return records


def bot_identity(bot: Bot) -> str:
    """Text that changes when the bot does."""
    return str(bot) if bot.is_built_in else f"{bot}@{load_own(bot).digest}"


def load_own(bot: Bot) -> Loaded:
    assert bot.code is not None
    loaded = bot.code.load()
    if not isinstance(loaded.player, OwnBot) and not _takes_view_and_moves(loaded.player):
        raise InputError(
            f"{bot} is not a bot: write a function of (view, moves), an object that is called "
            "with those, or a tresssim.botkit.Bot(buy=, discard=)"
        )
    return loaded


def is_python(bot: Bot) -> bool:
    """Whether it is a user's own that is not compiled."""
    return not bot.is_built_in and not isinstance(load_own(bot).player, OwnBot)


def _takes_view_and_moves(player: Any) -> bool:
    if isinstance(player, type):
        return any("__call__" in vars(each) for each in player.__mro__)
    try:
        inspect.signature(player).bind("view", "moves")
    except (TypeError, ValueError):
        return False
    return not is_jitted(player)  # compiled code cannot read a Python view


@contextmanager
def naming_the_table(bots: Sequence[object], seed: int) -> Iterator[None]:
    """Add what else it takes to replay a failed game, since an analysis picks seats and seeds."""
    try:
        yield
    except BotError as error:
        table = f"That game has the seed {seed} and the bots {','.join(map(str, bots))}"
        raise InputError(f"{error}. {table}") from error.__cause__


@contextmanager
def blame_bots(game: Game, bots: Sequence[Bot]) -> Iterator[None]:
    """Name the user's bot, and the game to replay, when it raises or makes an illegal move."""
    try:
        yield
    except (Exception, SystemExit) as error:
        seats = [seat for seat in range(len(bots)) if game.players[seat].is_being_asked]
        if not seats:
            raise
        card = int(game.players[seats[0]].answer)
        if not isinstance(error, CardNotHeldError):
            what = f"raised {type(error).__name__}: {error}"
        elif card in (*ONE_DECK, JOKER):
            what = f"made an illegal move: it discarded {card_name(card)}, which it does not hold"
        else:
            what = f"made an illegal move: it discarded {card}, which is not a card"
        where = f"game {game.number}, round {game.round_number}, seat {seats[0]}"
        raise BotError(f"the bot {bots[seats[0]]} {what} ({where})") from error


def _compile(name: str, bot: OwnBot) -> list[tuple[Any, int]]:
    """The bot's three answers, in the one signature that the engine calls, and what each reads."""
    for function in Fingerprint(bot).jitted:
        function.recompile()  # numba keeps the values and helpers that it first saw
    answers = []
    for role in ("buy", "lay_down", "discard"):
        compiled, reads = compile_user_function(
            getattr(bot, role),
            View,
            f"`{role}` of the bot {name}",
            takes_number=role == "buy",
            gives_truth=role != "discard",
        )
        answers.append((compiled, parts_read(reads)))
    return answers


def parts_read(reads: Iterable[Read]) -> int:
    """The parts of the view that the engine must work out for a function with these reads."""
    parts = 0
    for field, at_offer_only in reads:
        part = EVERYTHING if field is None else PART_OF_FIELD.get(field, 0)
        parts |= HELPS_OFFERED if part == HELPS and at_offer_only else part
    return parts
