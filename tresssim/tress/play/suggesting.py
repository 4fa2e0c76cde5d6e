"""What a bot would do in a seat, as moves that anyone could make.

A bot carries things from one decision to the next: its random stream, the builds that it planned
with its melds, a Python object's memory. So it follows the game in a copy of its own, where it is
asked at each of its seat's decisions. Its suggestions then depend only on the moves so far.
"""

from collections.abc import Sequence
from copy import copy
from types import FunctionType, MethodType
from typing import Self

from tresssim.tress.bridge.bots import is_python, load_own
from tresssim.tress.bridge.live import LiveGame, PythonPlayer
from tresssim.tress.bridge.records import melds_laid
from tresssim.tress.model.bots import Bot, BotLike, parse_bot
from tresssim.tress.model.codes import Action
from tresssim.tress.model.moves import AS_BOT, PASS, Kind, Move
from tresssim.tress.play.players import seated

_BUILDS: dict[int, Kind] = {
    Action.BUILD_SET: Kind.BUILD_SET,
    Action.BUILD_LOW: Kind.BUILD_LOW,
    Action.BUILD_HIGH: Kind.BUILD_HIGH,
    Action.SWAP_IN: Kind.SWAP,
}
_UNNAMED = "player"


class Suggester:
    """The moves of one game, and the bots that have been asked about it."""

    def __init__(self, start: LiveGame) -> None:
        self._history: list[Move] = []
        self._game_start = self._round_start = start.copy(), 0
        self._bots: dict[object, Bot] = {}  # each is read once for the game
        self._followers: dict[tuple[Bot, int], _Follower] = {}
        self._suggested: dict[str, Move] = {}  # for the decision at hand, by the bot's name
        self._always_followed: list[list[str] | None] = [None] * start.rules.players

    def suggest(self, named: BotLike, seat: int) -> Move:
        key = named if isinstance(named, str | MethodType) else id(named)
        if key not in self._bots:
            self._bots[key] = parse_bot(named)
        bot = self._bots[key]
        # Taken out meanwhile, so that one that fails starts afresh.
        follower = self._followers.pop((bot, seat), None)
        if follower is None:
            start = self._game_start if _remembers_rounds(bot) else self._round_start
            follower = _Follower(bot, seat, *start)
        move = self._suggested[str(bot)] = follower.suggest(self._history)
        self._followers[bot, seat] = follower
        return move

    def note(self, seat: int, move: Move, after: LiveGame) -> None:
        """Note a move that was made, and led to `after`."""
        self._history.append(move)
        names = self._always_followed[seat]
        if names != []:
            followed = [name for name, own in self._suggested.items() if own == move]
            self._always_followed[seat] = [name for name in names or followed if name in followed]
        self._suggested = {}
        if after.round_number != self._round_start[0].round_number:
            # One that was not asked in this round is quicker started anew than caught up.
            self._followers = {
                key: each
                for key, each in self._followers.items()
                if each.remembers_rounds or each.played > self._round_start[1]
            }
            self._round_start = after.copy(), len(self._history)

    def replayed(self) -> LiveGame:
        """Make the game again, as it stands after the moves that were noted."""
        start, played = self._round_start
        live = start.copy()
        for move in self._history[played:]:
            live.play_unchecked(move)
        return live

    def players(self) -> list[str]:
        """Name, for each seat, the bot that suggested every one of its moves, if one did."""
        return [names[0] if names else _UNNAMED for names in self._always_followed]

    def copy(self) -> Self:
        twin = copy(self)
        twin._history, twin._always_followed = list(self._history), list(self._always_followed)
        twin._bots, twin._suggested, twin._followers = dict(self._bots), dict(self._suggested), {}
        return twin


def _remembers_rounds(bot: Bot) -> bool:
    return is_python(bot) and not isinstance(load_own(bot).player, FunctionType)


class _Follower:
    """One bot in one seat, from a position that was reached after `played` moves."""

    def __init__(self, bot: Bot, seat: int, start: LiveGame, played: int) -> None:
        self._seat, self.remembers_rounds = seat, _remembers_rounds(bot)
        self._live, self.played = start.copy(), played
        [player] = seated([bot])
        self._player = player if isinstance(player, PythonPlayer) else PythonPlayer(_as_bot, bot)
        # One that is slow and remembers nothing is spared the decisions that are past.
        self._needs_past = not isinstance(player, PythonPlayer) or self.remembers_rounds
        self._plan: tuple[Move, list[Move]] | None = None

    def suggest(self, history: Sequence[Move]) -> Move:
        while True:
            past = history[self.played : self.played + 1]
            is_skipped = past and not (self._needs_past or self._plan)
            if self._live.seat != self._seat or is_skipped:
                self._follow(past[0], 1)
                continue
            choice, steps = self._plan = self._plan or self._planned()
            made = list(history[self.played : self.played + len(steps)])
            if made == steps:
                self._follow(choice, len(steps))
            elif made == steps[: len(made)]:
                return steps[len(made)]
            else:
                self._follow(made[0], 1)

    def _follow(self, move: Move, steps: int) -> None:
        self._live.play_unchecked(move)
        self.played += steps
        self._plan = None

    def _planned(self) -> tuple[Move, list[Move]]:
        """Give the bot's choice here, and the plain moves that come to the same."""
        live, player = self._live, self._player
        choice = player.decide(live) if player.steps & live.step else _as_bot(live)
        if choice.kind != Kind.AS_BOT and choice.bot is None:
            return choice, [choice]
        choice = live.suggest(choice.bot or player.bot)
        if choice.kind == Kind.BUILD_ALL:
            return choice, _one_by_one(choice, live)
        return choice, [Move(choice.kind, choice.card, melds=choice.melds)]


def _as_bot(_: LiveGame) -> Move:
    return AS_BOT


def _one_by_one(building: Move, live: LiveGame) -> list[Move]:
    events, steps = live.preview(building).log(), []
    unlaid = melds_laid(events)
    for event in events:
        if event.action in _BUILDS:
            steps.append(Move(_BUILDS[event.action], event.card, event.meld))
        elif event.meld in unlaid:
            steps.append(Move(Kind.NEW_MELD, melds=(unlaid.pop(event.meld),)))
    return [*steps, PASS] if live.preview(*steps).can_build() else steps
