"""Reading a position as one player describes it, who has seat 0 and knows only some cards.

What is left out is worked out from the sizes of the hands, and what cannot arise is refused.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain, repeat
from typing import Any

from tresssim.inputs.counts import Count, parse_count, parse_seed
from tresssim.inputs.errors import InputError, shown, unknown
from tresssim.inputs.text import parse_list, parse_setting
from tresssim.inputs.values import parse_truth
from tresssim.tress.bridge.live import LiveGame
from tresssim.tress.bridge.positions import Position, SeatPosition, start_from
from tresssim.tress.model.arguments import choose_contracts
from tresssim.tress.model.card_text import Cards, parse_card, parse_cards
from tresssim.tress.model.cards import card_name
from tresssim.tress.model.codes import BUY, LAY_DOWN, TAKE
from tresssim.tress.model.limits import MAX_TURNS_EACH
from tresssim.tress.model.meld_text import read_table
from tresssim.tress.model.melds import Meld
from tresssim.tress.model.rearranging import with_ladder
from tresssim.tress.model.rules import ContractLike, Rules, buy_limit, cards_dealt, is_whole_hand

Rival = Mapping[str, Any] | str

_RIVAL_FACTS = ("contract", "cards", "down", "holds", "buys_left", "points")
_MOST_POINTS = 10**6
_TURN_WITH_MELDS = 3  # about when the first melds come


def start_described(
    rules: Rules,
    hand: Cards,
    contract: ContractLike,
    *,
    table: Iterable[Cards] | None,
    offer: str | None,
    down: bool,
    buys_left: Count | None,
    points: Count,
    on_turn: bool | None,
    rivals: Iterable[Rival] | Rival | None,
    seen: Cards,
    turn: Count | None,
    seed: Count,
) -> LiveGame:
    """Start a game in which seat 0 is asked about the `offer`, or else has drawn."""
    held, down = parse_cards(hand), parse_truth(down, "down")
    if not held:
        raise InputError('the hand is empty: give cards such as "5h 6h 2c 8h Ks Ks"')
    others = _read_rivals(rivals, rules)
    named = [contract, *(rival["contract"] for rival in others if "contract" in rival)]
    is_new = choose_contracts(rules, [contract])[0][0] is None
    rules, (number, *theirs) = _on_ladder(rules, named)
    others = [
        rival | {"contract": theirs.pop(0)} if "contract" in rival else rival for rival in others
    ]

    may_take = rules.free_discard and (rules.free_discard_when_down or not down)
    if on_turn is None:
        waits = len(held) in _sizes(rules, number) and len(held) - 1 not in _sizes(rules, number)
        on_turn = offer is None or down or may_take or not waits
    on_turn = parse_truth(on_turn, "on_turn")
    step = _step(offer is not None, on_turn, may_take, rules)
    has_drawn = on_turn and step != TAKE
    if is_new and not down:
        rules = _dealing(rules, number, len(held) - has_drawn, buys_left)
    mine = {"contract": number, "down": down, "points": points, "cards": len(held)}
    mine |= {} if buys_left is None else {"buys_left": buys_left}
    me = replace(_seat("you", mine, has_drawn, rules), hand=held, unknown=0)
    melds = read_table(table, rules, ())
    seats = [me, *_rival_seats(others, me, len(melds), rules)]
    thrown = parse_cards(seen)
    discards = [*thrown, *([] if offer is None else [parse_card(offer)])]
    if turn is None:
        turn = max(1 + len(thrown) // rules.players, _TURN_WITH_MELDS if melds else 0)
    turn = parse_count(turn, "turn", most=MAX_TURNS_EACH - 1)

    drawer = 0 if on_turn else rules.players - 1
    seats = [replace(seat, turns=turn - 1) for seat in seats]
    if step != TAKE:
        seats[drawer] = replace(
            seats[drawer], turns=turn, unknown=seats[drawer].unknown + (not on_turn)
        )
    position = Position(
        seats,
        _with_owners(melds, seats, others, rules),
        discards,
        on_turn=drawer,
        step=step,
        to_move=0,
        last_discarder=None if offer is None else (drawer - 1) % rules.players,
    )
    live = start_from(rules, position, seed=parse_seed(seed))
    if offer is not None and (live.seat, live.step) != (0, step):
        raise InputError(f"{card_name(discards[-1])} cannot be bought: {_why_no_buy(me, rules)}")
    return live


def _read_rivals(rivals: Any, rules: Rules) -> list[dict[str, Any]]:
    """
    >>> _read_rivals(["down:cards=4"], Rules())
    [{'down': 'true', 'cards': '4'}, {}]
    """
    is_one = isinstance(rivals, Mapping | str)
    listed: list[Any] = [] if rivals is None else [rivals] if is_one else parse_list(rivals)
    if len(listed) >= rules.players:
        raise InputError(f"{len(listed)} rivals are given, but players is {rules.players}")
    read, untold = [], rules.players - 1 - len(listed)
    for rival in [*listed, *[""] * untold]:
        if isinstance(rival, str):
            parts = (part.strip() for part in rival.split(":") if part.strip())
            rival = dict(parse_setting("down=true" if part == "down" else part) for part in parts)
        if not isinstance(rival, Mapping):
            raise InputError(f"a rival is a dict such as {{'cards': 5}}, not {shown(rival)}")
        for fact in rival.keys() - set(_RIVAL_FACTS):
            raise unknown("fact of a rival", fact, _RIVAL_FACTS)
        read.append({name: fact for name, fact in rival.items() if fact is not None})
    return read


def _on_ladder(rules: Rules, contracts: Sequence[ContractLike]) -> tuple[Rules, list[int]]:
    """Number the contracts. One that the ladder lacks is put first on it."""
    chosen = choose_contracts(rules, contracts)
    added = list(dict.fromkeys(contract for number, contract in chosen if number is None))
    numbers = [len(added) + number if number else added.index(each) + 1 for number, each in chosen]
    if added:
        rules = with_ladder(rules, [*added, *range(1, len(rules.ladder) + 1)])
    return rules, numbers


def _step(has_offer: bool, on_turn: bool, may_take: bool, rules: Rules) -> int:
    if not on_turn and not has_offer:
        raise InputError("off turn, the only choice is to buy: give the card on offer")
    if not on_turn and rules.players == 2:
        raise InputError(
            "with two players, a buy comes after your draw: give the hand with the card you drew"
        )
    return LAY_DOWN if not has_offer else TAKE if on_turn and may_take else BUY


def _sizes(rules: Rules, contract: int) -> range:
    """Give the cards that a player who is not down holds before the draw, after 0, 1, … buys."""
    sizes = range(cards_dealt(rules, contract), rules.max_hand, 1 + rules.buy_penalty)
    return sizes[: buy_limit(rules, contract) + 1]


def _dealing(rules: Rules, contract: int, cards: int, buys_left: Count | None) -> Rules:
    """Take the deal from the hand's size, for a contract that is not on the ladder."""
    limit = buy_limit(rules, contract)
    buys = limit - parse_count(limit if buys_left is None else buys_left, "buys_left", 0, limit)
    dealt = cards - buys * (1 + rules.buy_penalty)
    if cards in _sizes(rules, contract) or not 0 < dealt < rules.max_hand:
        return rules
    sizes = [cards_dealt(rules, number) for number in range(1, len(rules.ladder) + 1)]
    sizes[contract - 1] = dealt
    return rules.replace(hand_sizes=sizes)


def _rival_seats(
    given: Sequence[dict[str, Any]], me: SeatPosition, melds: int, rules: Rules
) -> Iterator[SeatPosition]:
    """Seat the rivals.

    Unless told, rivals are on my contract, and as many are down as the melds call for.
    """

    def completed(rival: dict[str, Any], is_down: object) -> dict[str, Any]:
        is_down = parse_truth(is_down, "down")
        is_behind = is_down and is_whole_hand(rules, me.contract)
        return {"contract": max(me.contract - is_behind, 1), **rival, "down": is_down}

    def meld_count(facts: dict[str, Any]) -> int:
        return len(rules.contract(facts["contract"]).melds) if facts["down"] else 0

    def is_surely_down(rival: dict[str, Any]) -> bool:
        dealt = cards_dealt(rules, rival.get("contract", me.contract))
        return parse_count(rival.get("cards", dealt), "a rival's cards") < dealt

    told = [
        rival | {"down": True} if "down" not in rival and is_surely_down(rival) else rival
        for rival in given
    ]
    if me.is_down:
        melds -= len(rules.contract(me.contract).melds)
    melds -= sum(meld_count(completed(rival, rival["down"])) for rival in told if "down" in rival)
    for number, rival in enumerate(told, 1):
        contract = rival.get("contract", me.contract)
        may_be_down = not ("contract" in rival and is_whole_hand(rules, contract))
        is_full = "cards" in rival and parse_count(rival["cards"], "cards") in _sizes(
            rules, contract
        )
        facts = completed(rival, rival.get("down", melds > 0 and may_be_down and not is_full))
        if "down" not in rival:
            melds -= meld_count(facts)
        if (
            rules.advance == "everyone"
            and not rules.head_start
            and facts["contract"] != me.contract
        ):
            raise InputError(
                f"rival {number} cannot be on another contract than yours, since advance=everyone"
            )
        yield _seat(f"rival {number}", facts, False, rules)


def _seat(who: str, facts: Mapping[str, Any], has_drawn: bool, rules: Rules) -> SeatPosition:
    contract, held = facts["contract"], parse_cards(facts.get("holds", ()))
    limit, is_down = buy_limit(rules, contract), facts["down"]
    if is_down and is_whole_hand(rules, contract):
        raise InputError(
            f"{who} cannot be down and hold cards: the last contract empties the hand, "
            "since last_round=whole_hand"
        )
    laid = rules.contract(contract).size if is_down else 0
    sizes = {buys: size + has_drawn - laid for buys, size in enumerate(_sizes(rules, contract))}
    spent = None
    if "buys_left" in facts:
        spent = limit - parse_count(facts["buys_left"], "buys_left", 0, limit)
        # Under `buys_carry_over`, some may have been spent in an earlier round.
        is_exact = not (rules.buys_carry_over or is_down)
        sizes = {b: size for b, size in sizes.items() if b == spent or (b < spent and not is_exact)}
    least = max(len(held), 1)
    usual = next((size for size in sizes.values() if size >= least), least)
    cards = parse_count(facts.get("cards", usual), f"the cards of {who}", least)
    fitting = [buys for buys, size in sizes.items() if size == cards or (is_down and size > cards)]
    if is_down and rules.buy_when_down and cards - has_drawn < rules.max_hand:
        fitting.append(limit)  # building makes room for further buys
    if not fitting:
        raise _impossible_size(who, cards, [*sizes.values()], facts, has_drawn)
    return SeatPosition(
        held,
        unknown=cards - len(held),
        contract=contract,
        points=parse_count(facts.get("points", 0), "points", -_MOST_POINTS, _MOST_POINTS),
        buys=fitting[0] if spent is None else spent,
        is_down=is_down,
        picked_up=held,
    )


def _impossible_size(
    who: str, cards: int, sizes: list[int], facts: Mapping[str, Any], has_drawn: bool
) -> InputError:
    state = "down" if facts["down"] else "not down"
    if "buys_left" in facts:
        left = parse_count(facts["buys_left"], "buys_left", 0)
        state += f" and has {left} {'buy' if left == 1 else 'buys'} left"
    if not sizes or max(sizes) < 1:
        return InputError(f"{who} cannot be {state} under these rules")
    if facts["down"]:
        holds = f"at most {sizes[-1]} {'after' if has_drawn else 'before'} the draw"
    else:
        *others, last = (str(size - has_drawn) for size in sizes)
        holds = f"{', '.join(others)} or {last}" if others else last
        holds += ", and one more after the draw"
    hint = ""
    if who == "you" and has_drawn and cards + 1 in sizes:
        hint = ". Add the card that you drew, or give the card on offer"
    elif who == "you" and cards < sizes[0]:
        hint = ". If you have laid down, add --down (in Python, down=True)"
    return InputError(
        f"{who} cannot hold {cards} {'card' if cards == 1 else 'cards'}: a player who is {state} "
        f"holds {holds}{hint}"
    )


def _with_owners(
    melds: Sequence[Meld],
    seats: Sequence[SeatPosition],
    told: Sequence[dict[str, Any]],
    rules: Rules,
) -> list[Meld]:
    """Share out the melds in seat order. The table may be told in part, as the discards are."""
    laid = {at: len(rules.contract(s.contract).melds) for at, s in enumerate(seats) if s.is_down}
    if melds and not laid:
        raise InputError("melds are on the table, but nobody is down")
    is_sure = not rules.new_melds and all(at == 0 or "contract" in told[at - 1] for at in laid)
    if is_sure and len(melds) > sum(laid.values()):
        raise InputError(
            f"the table has {len(melds)} melds, but the contracts laid have {sum(laid.values())}"
        )
    owners = chain(*map(repeat, laid, laid.values()), repeat(max(laid, default=0)))
    return [meld._replace(owner=owner) for meld, owner in zip(melds, owners, strict=False)]


def _why_no_buy(me: SeatPosition, rules: Rules) -> str:
    if me.is_down and not rules.buy_when_down:
        return "a player who is down may not buy"
    if me.buys == buy_limit(rules, me.contract):
        return "no buys are left"
    return f"the hand would pass max_hand={rules.max_hand}, or the stock is too short"
