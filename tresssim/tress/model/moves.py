"""A move as a value, the moves that the rules allow at a step, and the rule that another breaks."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from tresssim.tress.model import melds as meld_rules
from tresssim.tress.model.bots import Bot
from tresssim.tress.model.cards import Card, card_name
from tresssim.tress.model.codes import BUILD, BUY, DISCARD, LAY_DOWN, TAKE
from tresssim.tress.model.contracts import Contract
from tresssim.tress.model.limits import MAX_TABLE_MELDS
from tresssim.tress.model.melds import End, IllegalMoveError, Meld
from tresssim.tress.model.rules import Rules


class Kind(Enum):
    AS_BOT = auto()  # whatever `bot` would do, or else the seat's own bot
    PASS = auto()  # draw from the stock, let the discard go, wait to lay down, or build no more
    TAKE = auto()  # the free discard
    BUY = auto()
    LAY_DOWN = auto()  # `melds`, or else those that the solver chooses
    BUILD_ALL = auto()  # as much as the solver can, which ends the building
    BUILD_SET = auto()  # `card` on the table's meld number `meld`, as are the next three
    BUILD_LOW = auto()
    BUILD_HIGH = auto()
    SWAP = auto()
    NEW_MELD = auto()  # the one in `melds`
    DISCARD = auto()  # `card`


@dataclass(frozen=True)
class Move:
    """A move with a `bot` is played by asking that bot, which keeps its random stream in step."""

    kind: Kind
    card: Card = -1
    meld: int = -1
    melds: tuple[Meld, ...] = ()
    bot: Bot | None = field(default=None, compare=False)


_ENDS: dict[Kind, End] = {Kind.BUILD_SET: None, Kind.BUILD_LOW: "low", Kind.BUILD_HIGH: "high"}
_BUILDS = {end: kind for kind, end in _ENDS.items()}
_ON_A_MELD = (*_ENDS, Kind.SWAP)
_QUESTIONS = {
    TAKE: ("whether to take the discard in place of a draw", (Kind.TAKE, Kind.PASS)),
    BUY: ("whether to buy the discard", (Kind.BUY, Kind.PASS)),
    LAY_DOWN: ("about laying down", (Kind.LAY_DOWN, Kind.PASS)),
    BUILD: ("what to build", (Kind.BUILD_ALL, Kind.NEW_MELD, Kind.PASS, *_ON_A_MELD)),
    DISCARD: ("what to discard", (Kind.DISCARD,)),
}


class Question(NamedTuple):
    """What a player is asked, with all that decides which replies are legal."""

    step: int
    rules: Rules
    contract: Contract
    all_at_once: bool
    hand: tuple[Card, ...]
    melds: tuple[Meld, ...]  # only at BUILD
    melds_to_come: int  # of the contracts of those who are not down


def moves_for(question: Question) -> list[Move]:
    if question.step == DISCARD:
        return [Move(Kind.DISCARD, card) for card in dict.fromkeys(question.hand)]
    if question.step == BUILD:
        return [Move(Kind.BUILD_ALL), *single_builds(question), Move(Kind.PASS)]
    if question.step == LAY_DOWN and question.rules.lay_down == "forced":
        return [Move(Kind.LAY_DOWN)]
    return [Move(kind) for kind in _QUESTIONS[question.step][1]]


def single_builds(question: Question) -> Iterator[Move]:
    rules, cards = question.rules, list(dict.fromkeys(question.hand))
    for number, meld in enumerate(question.melds):
        for end, card in meld_rules.builds_on(meld, cards, rules):
            yield Move(_BUILDS[end], card, number)
        if rules.swap_wilds and not question.all_at_once:
            for card in meld_rules.swaps_in(meld, cards, rules):
                yield Move(Kind.SWAP, card, number)
    if rules.new_melds and _has_room(question):
        for new in meld_rules.smallest_new_melds(question.hand, rules):
            yield Move(Kind.NEW_MELD, melds=(new,))


def _has_room(question: Question) -> bool:
    return len(question.melds) + question.melds_to_come < MAX_TABLE_MELDS


def check_move(move: Move, question: Question) -> None:
    asked, kinds = _QUESTIONS[question.step]
    if move.kind not in kinds:
        raise IllegalMoveError("wrong_step", f"the question now is {asked}")
    if move.kind == Kind.PASS and question.step == LAY_DOWN and question.rules.lay_down == "forced":
        raise IllegalMoveError("forced", "a player who can lay down must, since lay_down=forced")
    if move.kind in (Kind.DISCARD, *_ON_A_MELD):
        meld_rules.check_held([move.card], question.hand)
    meld_rules.check_held([card for meld in move.melds for card in meld.cards], question.hand)
    if move.kind == Kind.LAY_DOWN and move.melds:
        meld_rules.check_contract_melds(move.melds, question.contract, question.rules)
    elif move.kind == Kind.NEW_MELD:
        _check_new_meld(move, question)
    elif move.kind in _ON_A_MELD:
        _check_build(move, question)


def _check_new_meld(move: Move, question: Question) -> None:
    if not question.rules.new_melds:
        raise IllegalMoveError(
            "new_melds", "no meld may be laid after the contract, since new_melds=false"
        )
    if len(move.melds) != 1:
        raise IllegalMoveError("one_meld", "new melds are laid one at a time")
    if not _has_room(question):
        raise IllegalMoveError("table_full", f"a table holds at most {MAX_TABLE_MELDS} melds")
    meld_rules.check_new_meld(move.melds[0], question.rules)


def _check_build(move: Move, question: Question) -> None:
    rules = question.rules
    if move.meld not in range(len(question.melds)):
        raise IllegalMoveError(
            "no_such_meld", f"there is no such meld: the table has {len(question.melds)}"
        )
    meld = question.melds[move.meld]
    if move.kind != Kind.SWAP:
        if (_ENDS[move.kind], move.card) not in meld_rules.builds_on(meld, [move.card], rules):
            raise meld_rules.refusal_to_build(move.card, meld, _ENDS[move.kind], rules)
    elif not rules.swap_wilds:
        raise IllegalMoveError("swap_wilds", "a wild stays where it lies, since swap_wilds=false")
    elif question.all_at_once:
        raise IllegalMoveError("swap_going_out", "no wild is traded in going out all at once")
    elif not meld_rules.swaps_in(meld, [move.card], rules):
        raise IllegalMoveError(
            "no_such_wild",
            f"no wild stands for {card_name(move.card)} in a run {meld_rules.written(meld.cards)}",
        )
