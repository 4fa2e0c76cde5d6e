"""Bots as values: a name and its parameters, written `casual:mistakes=0.3`."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from itertools import count
from typing import Any, NamedTuple

from tresssim.inputs.errors import InputError, UnplayableError, shown, unknown
from tresssim.inputs.text import name_key, parse_list, parse_setting
from tresssim.tress.model.limits import MAX_HAND, MAX_TURNS_EACH
from tresssim.tress.model.own_code import OwnCode


class Parameter(NamedTuple):
    least: float
    most: float
    whole: bool
    meaning: str


PARAMETERS = {
    "mistakes": Parameter(0, 1, False, "the chance to overlook a buy or build, or misjudge a card"),
    "buys": Parameter(0, MAX_HAND, True, "the most buys that the bot makes in a round"),
    "hoard": Parameter(0, MAX_HAND, True, "waits to lay down until at most this many cards remain"),
    "evade": Parameter(0, MAX_TURNS_EACH, True, "puts off completing for this many of its turns"),
    "hold_back": Parameter(0, 1, True, "1: builds only when that takes it out"),
    "give_up": Parameter(0, MAX_HAND, True, "drops its tricks when an opponent has this few cards"),
    "eagerness": Parameter(0, 10, False, "how much the two extra cards of a buy are worth to it"),
    "caution": Parameter(0, MAX_HAND, True, "sheds costly cards when an opponent has this few"),
    "wariness": Parameter(0, 10, False, "how much it minds feeding an opponent"),
    "effort": Parameter(1, 100_000, True, "the imagined deals on which it tries each move"),
    "counts": Parameter(0, 2, True, "the bot that it builds on. 0: steady, 1: sharp, 2: adept"),
    "weighs_buys": Parameter(0, 1, True, "1: it looks ahead before a buy"),
    "weighs_discards": Parameter(0, 1, True, "1: it looks ahead before a discard"),
    "weighs_waiting": Parameter(0, 1, True, "1: it looks ahead before laying down"),
}

PROMPT_PLAY = {"buys": MAX_HAND, "hoard": MAX_HAND, "evade": 0, "hold_back": 0, "give_up": 3}
# The quick bots, weakest first.
DEFAULTS: dict[str, dict[str, float]] = {
    "casual": {**PROMPT_PLAY, "mistakes": 0.2},
    "plain": {},
    "steady": {**PROMPT_PLAY, "eagerness": 1, "caution": 1},
    "sharp": {**PROMPT_PLAY, "eagerness": 1, "caution": 1, "wariness": 1},
    "adept": {**PROMPT_PLAY, "eagerness": 1, "caution": 1, "wariness": 1},
}
DEFAULT_BOT = "adept"

_GIVEN = "<python>"

EXPERT = "expert"
EXPERT_BASES = ("steady", "sharp", "adept")  # by its parameter `counts`
LOOKING_AHEAD = {
    "effort": 200,
    "counts": 1,
    "weighs_buys": 1,
    "weighs_discards": 1,
    "weighs_waiting": 1,
}
BUILT_IN = DEFAULTS | {EXPERT: DEFAULTS["sharp"] | LOOKING_AHEAD}


@dataclass(frozen=True)
class Bot:
    """A built-in bot, with its `changes` from the defaults, or a user's own with its `code`."""

    name: str
    changes: tuple[tuple[str, float], ...] = ()
    code: OwnCode | None = field(default=None, compare=False, repr=False)
    given_id: int = field(default=0, repr=False)  # tells apart two functions of one name

    @property
    def is_built_in(self) -> bool:
        return self.code is None

    @property
    def parameters(self) -> dict[str, float]:
        return BUILT_IN.get(self.name, {}) | dict(self.changes)

    def with_parameters(self, /, **changes: object) -> "Bot":
        defaults = BUILT_IN.get(self.name, {})
        parameters = self.parameters
        for name, value in changes.items():
            if not defaults:
                raise InputError(f"the bot {self.name!r} has no parameters")
            if name not in defaults:
                raise unknown(f"parameter of {self.name}", name, defaults)
            parameters[name] = _parameter_value(name, value)
        return replace(self, changes=tuple(sorted(parameters.items() - defaults.items())))

    @property
    def written(self) -> str:
        """Text that `parse_bot` reads. A bot that was given in Python comes back as a name only."""
        return f"{_GIVEN}:{self}" if self.code and ":" not in self.name else str(self)

    def __str__(self) -> str:
        return ":".join([self.name, *(f"{name}={value}" for name, value in self.changes)])


BotLike = Bot | str | Callable[..., Any]
BotsLike = BotLike | Iterable[BotLike] | None


def _parameter_value(name: str, value: object) -> float:
    least, most, whole, _ = PARAMETERS[name]
    try:
        number = float(str(value))
        if least <= number <= most and (number.is_integer() or not whole):
            return int(number) if whole else number
    except ValueError:
        pass
    kind = "a whole number" if whole else "a number"
    raise InputError(f"{name} must be {kind} from {least} to {most}, not {shown(value)}")


def parse_bot(text: object) -> Bot:
    """
    >>> parse_bot("Casual:mistakes=0.3").parameters["mistakes"]
    0.3
    """
    if isinstance(text, Bot):
        return text
    if _is_player(text):
        return _given_bot(text, BUILT_IN)
    if not isinstance(text, str):
        raise InputError(f"a bot is text such as 'adept', or a function, not {shown(text)}")
    name, *settings = (part.strip() for part in text.split(":"))
    if name == _GIVEN and len(settings) == 1:
        return Bot(settings[0], code=OwnCode(settings[0]))
    if name.lower() not in BUILT_IN:
        if settings and not any("=" in setting for setting in settings):
            path = ":".join([name, *settings])
            return Bot(path, code=OwnCode(path))
        raise unknown("bot", name, BUILT_IN)
    spellings = {name_key(parameter): parameter for parameter in PARAMETERS}
    changes = {spellings.get(name_key(k), k): v for k, v in map(parse_setting, settings)}
    if len(changes) < len(settings):
        raise InputError(f"a parameter is given twice in {shown(text)}")
    return Bot(name.lower()).with_parameters(**changes)


def _is_player(value: object) -> bool:
    """A function, a class, an object that can be called, or a `botkit.Bot`."""
    return callable(value) or all(hasattr(value, answer) for answer in ("buy", "discard"))


def _given_bot(player: object, taken: Iterable[str]) -> Bot:
    """Called by its `name`, or as Python calls it, with a number if that name is taken."""
    names = (getattr(player, "name", None), getattr(player, "__name__", None))
    name = next((each for each in names if isinstance(each, str)), type(player).__name__)
    name = re.sub(r"[^\w.=-]+", "_", name).strip("_") or "bot"
    numbered = (name if number == 1 else f"{name}#{number}" for number in count(1))
    name = next(each for each in numbered if each not in taken)
    return Bot(name, code=OwnCode(name, player), given_id=id(player))


def parse_bots(bots: BotsLike) -> tuple[Bot, ...]:
    """Bots from a list, or from text with commas between them."""
    if bots is None:
        return (Bot(DEFAULT_BOT),)
    try:
        listed = [bots] if _is_player(bots) else parse_list(bots) or [""]
    except InputError as error:
        raise InputError(f"bots {error}") from None
    parsed: dict[object, Bot] = {}  # a bot that is listed twice is one bot, and is loaded once
    keys = [each if isinstance(each, str) else id(each) for each in listed]
    for key, each in zip(keys, listed, strict=True):
        if key not in parsed:
            taken = [*BUILT_IN, *(bot.name for bot in parsed.values())]
            parsed[key] = _given_bot(each, taken) if _is_player(each) else parse_bot(each)
    return tuple(parsed[key] for key in keys)


def as_given(bot: Bot) -> BotLike:
    """What it was made from. Parsing that again reads a user's code as it stands by then."""
    return bot.code.given if bot.code and bot.given_id else str(bot)


def fill_seats(bots: BotsLike, seats: int, role: str, beside: int = 1) -> tuple[Bot, ...]:
    """Give a bot for each of some seats, such as those of your rivals, `beside` other players."""
    given = parse_bots(bots)
    if len(given) not in (1, seats):
        raise UnplayableError(
            f"{len(given)} bots were given for {seats} {role}{'' if seats == 1 else 's'}: "
            f"give one bot, one for each {role}, or set players={len(given) + beside}",
            "line_up",
            listed=("players", len(given)),
        )
    return given * (seats // len(given))


def seat_bots(bots: BotsLike, players: int) -> tuple[Bot, ...]:
    """One bot for each seat. A single bot fills the table."""
    return fill_seats(bots, players, "player", beside=0)
