"""A move as a value, and the rule that an illegal one breaks."""

from collections.abc import Sequence
from enum import IntEnum, auto
from typing import NamedTuple

from tresssim.tress.model import melds as meld_rules
from tresssim.tress.model.bots import Bot
from tresssim.tress.model.cards import Card, card_name
from tresssim.tress.model.codes import BUILD, BUY, DISCARD, LAY_DOWN, TAKE
from tresssim.tress.model.contracts import Contract
from tresssim.tress.model.limits import MAX_TABLE_MELDS
from tresssim.tress.model.melds import End, IllegalMoveError, Meld
from tresssim.tress.model.rules import Rules


class Kind(IntEnum):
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


class Move(NamedTuple):
    """A move with a `bot` is played by asking that bot, which keeps its random stream in step."""

    kind: Kind
    card: Card = -1
    meld: int = -1
    melds: tuple[Meld, ...] = ()
    bot: Bot | None = None


AS_BOT, PASS = Move(Kind.AS_BOT), Move(Kind.PASS)
BY_SOLVER, BUILD_ALL = Move(Kind.LAY_DOWN), Move(Kind.BUILD_ALL)

_ENDS: dict[Kind, End] = {Kind.BUILD_SET: None, Kind.BUILD_LOW: "low", Kind.BUILD_HIGH: "high"}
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
    builds: Sequence[Move]  # at BUILD, each way to put one card on a meld
    has_room: bool  # for a new meld on the table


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
    if not question.has_room:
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
