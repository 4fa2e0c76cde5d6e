"""What the player at the terminal is shown of a view."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from tresssim.text.language import Language
from tresssim.tress.model.card_text import by_rank, listed, with_sign
from tresssim.tress.model.cards import SUIT_LETTERS
from tresssim.tress.model.contracts import Contract
from tresssim.tress.play.hands import best_melds
from tresssim.tress.play.move_text import MoveText
from tresssim.tress.play.narration import FIRST_MELD, move_words
from tresssim.tress.play.view import View


def opening(view: View, number: int, say: Language) -> Iterator[str]:
    """Open a round with its number and the player's contract."""
    contract = view.rules.contract(view.contract)
    yield say("round.title", number=number)
    yield say(
        "round.contract", number=view.contract, name=contract.name, melds=_melds(contract, say)
    )
    if view.whole_hand:
        yield say("round.whole_hand" if view.rules.last_discard else "round.whole_hand_no_discard")


def _melds(contract: Contract, say: Language) -> str:
    counted = [(len(list(same)), meld) for meld, same in groupby(contract.melds)]
    return say.listing(
        say(f"round.{meld.kind}{'s' if count > 1 else ''}", count=count, size=meld.size)
        for count, meld in counted
    )


def melds(view: View, names: Sequence[str], say: Language) -> list[str]:
    return [
        say("table.meld", number=number, cards=meld, owner=names[meld.owner])
        for number, meld in enumerate(view.melds, FIRST_MELD)
    ]


def seats(view: View, names: Sequence[str], say: Language) -> Iterator[str]:
    for name, seat in zip(names, view.seats, strict=True):
        facts = [
            say(
                "table.contract", number=seat.contract, name=view.rules.contract(seat.contract).name
            ),
            say.count(seat.cards, "cards"),
            say("table.down") if seat.is_down else say.count(seat.buys_left, "buys_left"),
            *([say("table.bought", cards=listed(seat.bought))] if seat.bought else []),
            say.count(seat.points, "points"),
        ]
        yield f"  {name}: {', '.join(facts)}"


def piles(view: View, say: Language) -> str:
    discards = " ".join(map(with_sign, reversed(view.discards))) or "–"
    return say("table.piles", stock=say.count(view.stock, "cards"), discards=discards)


def hand(view: View, by_suit: bool, say: Language) -> str:
    naturals = by_rank(card for card in view.hand if card not in view.wilds)
    groups = [[card for card in naturals if card[-1] == suit] for suit in SUIT_LETTERS]
    cards = "  ".join(listed(group) for group in (groups if by_suit else [naturals]) if group)
    if wilds := [card for card in view.hand if card in view.wilds]:
        cards = say("held.with_wilds", cards=cards, wilds=listed(wilds)).strip()
    if view.is_down or view.distance == 0:
        return say("held.held", cards=cards)
    return say("held.short", cards=cards, missing=say.count(view.distance, "cards"))


def why_not_down(view: View, say: Language) -> str:
    """Explain why a hand that holds the last contract cannot be laid down."""
    table = [" ".join(map("{}={}".format, meld.cards, meld.stands_for)) for meld in view.melds]
    left = best_melds(view.hand, view.contract, view.rules, table=table).left
    key = "held.not_out" if view.rules.last_discard else "held.not_out_no_discard"
    return say(key, cards=listed(left))


def question(view: View, moves: Sequence[MoveText], say: Language) -> str:
    rules, card = view.rules, with_sign(view.offer or "")
    if view.question == "buy":
        extra = say.count(rules.buy_penalty, "cards")
        left = say.count(view.buys_left, "buys_left")
        return say(
            "ask.buy" if rules.buy_penalty else "ask.buy_alone", card=card, extra=extra, left=left
        )
    if view.question == "lay down":
        return say("ask.lay_down" if "pass" in moves else "ask.must_lay_down")
    return say(f"ask.{view.question}", card=card)


def builds(view: View, moves: Sequence[MoveText], say: Language) -> str:
    """Say what can be built.

    A wild fits nearly everywhere, so its places are not listed.
    """
    single = [move for move in moves if move.card or move.kind == "new meld"]
    ways = [move_words(move, say) for move in single if move.card not in view.wilds]
    if any(move.card in view.wilds for move in single):
        ways.append(say("ask.a_wild"))
    return say("ask.builds", ways=", ".join(ways))
