"""The rules of Dutch Blitz, and the timings that we assume for its players."""

from os import PathLike
from typing import TYPE_CHECKING, Annotated, Any, Literal, Self

from pydantic import PlainSerializer, PlainValidator, model_validator

from tresssim.blitz.model.cards import MAX_BLITZ_PILE, MAX_PLAYERS, MAX_POST_PILES
from tresssim.inputs.counts import parse_count
from tresssim.inputs.docstrings import documented
from tresssim.inputs.errors import InputError, shown
from tresssim.inputs.options import GameRules, option
from tresssim.inputs.text import name_key, parse_list

MAX_TARGET = 1000
# The clock counts milliseconds, and the quickest action must last a few of them.
_LEAST_SECONDS, _MOST_SECONDS = 0.1, 60


def _post_piles(value: object) -> int | str:
    if name_key(value) == "auto":
        return "auto"
    try:
        return parse_count(value, "post_piles", most=MAX_POST_PILES)
    except InputError:
        raise InputError(f"must be auto or 1 to {MAX_POST_PILES}, not {shown(value)}") from None


def _blitz_pile(value: object) -> int | tuple[int, ...]:
    listed = parse_list(value, numbers=True)
    sizes = tuple(parse_count(size, "a size", most=MAX_BLITZ_PILE) for size in listed)
    return sizes[0] if len(sizes) == 1 else sizes


_Sizes = Annotated[
    int | tuple[int, ...], PlainValidator(_blitz_pile), PlainSerializer(lambda sizes: sizes)
]


def _action(seconds: float, meaning: str) -> Any:
    return option(seconds, "assumed", f"seconds {meaning}", ge=_LEAST_SECONDS, le=_MOST_SECONDS)


def _delay(seconds: float, meaning: str) -> Any:
    return option(seconds, "assumed", f"seconds {meaning}", ge=0, le=_MOST_SECONDS)


@documented
class Rules(GameRules):
    """The rules of Dutch Blitz, and the times that a player of speed 1 takes.

    Parameters
    ----------
    **options : object
        The options that differ from the defaults. `tresssim blitz rules` lists them all.

    Examples
    --------
    >>> ts.blitz.Rules(blitz_pile=[6, 10]).blitz_pile
    (6, 10)
    """

    if TYPE_CHECKING:  # an option also takes text and lists, which its field's type does not admit

        def __init__(self, /, **options: Any) -> None: ...

    players: int = option(2, "stated", "players at the table", ge=2, le=MAX_PLAYERS)
    post_piles: Annotated[int | str, PlainValidator(_post_piles)] = option(
        "auto", "stated", "post piles each; auto is 5 for two players, else 3"
    )
    blitz_pile: _Sizes = option(
        10, "stated", "cards in the Blitz pile; a list gives each player its own"
    )
    target: int = option(75, "stated", "the score that ends the game", ge=1, le=MAX_TARGET)
    move_whole_piles: bool = option(False, "assumed", "a whole post pile may move onto another")
    short_turn: Literal["as_is", "carry"] = option(
        "as_is", "assumed", "a hand's last one or two cards: turned, or carried to the next pass"
    )

    turn_time: float = _action(1.0, "to turn three cards")
    pick_up_time: float = _action(1.5, "to pick up the wood pile")
    centre_time: float = _action(1.2, "to play a card to the centre")
    post_time: float = _action(1.0, "to move a card to a post pile")
    take_back_time: float = _action(0.7, "to take a card back")
    notice_delay: float = _delay(0.8, "before a player notices another's play")
    jitter: float = option(
        0.3, "assumed", "an action takes up to this share more or less time", ge=0, le=0.9
    )
    misplay_rate: float = option(
        0.02, "assumed", "the chance that a play to the centre is a misplay", ge=0, le=0.5
    )
    dutch_pause: float = _delay(3.0, "that play stops for a misplay")
    stuck_pause: float = _delay(3.0, "that play stops when all are stuck")

    @model_validator(mode="after")
    def _check_combinations(self) -> Self:
        if isinstance(self.blitz_pile, tuple) and len(self.blitz_pile) != self.players:
            raise InputError(
                f"blitz_pile lists {len(self.blitz_pile)} players, but players is {self.players}"
            )
        return self


def post_pile_count(rules: Rules) -> int:
    if isinstance(rules.post_piles, int):
        return rules.post_piles
    return 5 if rules.players == 2 else 3


def blitz_pile_sizes(rules: Rules) -> tuple[int, ...]:
    sizes = rules.blitz_pile
    return sizes if isinstance(sizes, tuple) else (sizes,) * rules.players


RulesLike = Rules | str | PathLike[str] | None
