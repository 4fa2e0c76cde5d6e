"""Advice and hints in words. A reason gives only what speaks for its move."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import TYPE_CHECKING, Any

from tresssim.inputs.text import listing
from tresssim.results.tables import ResultTable
from tresssim.text.language import Language, joined
from tresssim.tress.bridge.hands import solve_distance, solve_hand
from tresssim.tress.bridge.live import LiveGame
from tresssim.tress.model.card_text import listed, with_sign
from tresssim.tress.model.cards import Card, card_name
from tresssim.tress.model.codes import BUY, DISCARD, LAY_DOWN, TAKE
from tresssim.tress.model.meld_text import show_meld
from tresssim.tress.model.melds import builds_on
from tresssim.tress.model.moves import Kind, Move
from tresssim.tress.model.option_types import UNLIMITED_BUYS
from tresssim.tress.model.rules import buy_limit, card_points, full_deck, is_whole_hand, is_wild
from tresssim.tress.play.events import plain_events
from tresssim.tress.play.narration import Narrator, move_words
from tresssim.tress.play.ranking import ADVISER, AS_GOOD, BEST, NEAR_TIE, UNCLEAR, WORSE, Candidate
from tresssim.tress.text import language

if TYPE_CHECKING:
    import pandas as pd

_VERDICT_KEYS = {BEST: "best", AS_GOOD: "as_good", UNCLEAR: "unclear", WORSE: "worse"}
_ROWS = 6  # of the table for a terminal
_NOTICED = 0.02  # a smaller gap between two rates explains nothing


def advice_text(live: LiveGame, ranked: Sequence[Candidate], reason: str, say: Language) -> str:
    best = ranked[0]
    narrator = Narrator((), say)
    narrator.follow(plain_events(live.round_events()))
    lines = [
        say("advice.best" if len(ranked) > 1 else "advice.only", move=_words(best, say)),
        *(f"  {step}" for step in narrator.phrases(best.melding, "steps")),
        reason,
    ]
    for verdict in (AS_GOOD, UNCLEAR):
        if like := [each for each in ranked if each.verdict == verdict]:
            moves = "; ".join(_shortened(like, say))
            lines.append(say(f"advice.{_VERDICT_KEYS[verdict]}", moves=moves))
    return "\n".join(filter(None, lines))


def _turn_words(moves: Sequence[str], say: Language) -> str:
    """Put a turn's moves in words, less any passing over a build."""
    told = [move for move in moves[:-1] if move != "pass"] + [moves[-1]]
    return ", ".join(say("wait") if move == "wait" else move_words(move, say) for move in told)


def _words(each: Candidate, say: Language) -> str:
    return _turn_words(each.moves, say)


def _shortened(candidates: Sequence[Candidate], say: Language) -> Iterator[str]:
    """Shorten the names of the moves in a list.

    Discards that follow the same moves are named by their card alone.
    """
    in_order = sorted(candidates, key=lambda each: each.before)
    for _, (first, *rest) in groupby(in_order, lambda each: each.before):
        yield listing([_words(first, say), *(_card(each.last.card) for each in rest)], say("or"))


def _card(card: Card) -> str:
    return with_sign(card_name(card))


def reasons(ranked: Sequence[Candidate], say: Language) -> Iterator[str]:
    """Set the best against the first that is clearly worse, and the others against the best."""
    best, *rest = ranked
    if best.goes_out:
        is_last = best.live.table.seat(0).contract == len(best.live.rules.ladder)
        yield say("reason.finishes" if is_last else "reason.out")
    else:
        other = next((each for each in ranked[:_ROWS] if each.verdict == WORSE), None)
        yield joined(
            why(best.live, best.last, say), _kept_wild(best, say), _outcome(best, other, say)
        )
    for each in rest:
        yield _outcome(each, best if each.verdict == WORSE else None, say)


def _kept_wild(best: Candidate, say: Language) -> str:
    live = best.live
    kept = Counter(live.hand(live.seat)) - Counter([best.last.card])
    may_build = live.step == DISCARD and live.table.seat(live.seat).is_down and live.table.melds()
    has_wild = any(is_wild(card, live.rules) for card in kept)
    return say("reason.keeps_wild") if may_build and has_wild and live.rules.build_same_turn else ""


def _outcome(each: Candidate, other: Candidate | None, say: Language) -> str:
    """Give the chance to win beside another move's, and the largest cause of the gap."""
    if other is None:
        return say("outcome.wins", value=say.percent(float(each.win_chance.value), 0))
    gap, move = float(each.win_chance.value - other.win_chance.value), _words(other, say)
    sign = 1 if each.verdict == BEST else -1
    if sign * gap < NEAR_TIE and sign * (other.penalties.mean() - each.penalties.mean()) > 0:
        own, theirs = (say.number(one.penalties.mean(), 1) for one in (each, other))
        return say("outcome.points", value=own, other=theirs, move=move)
    own, theirs = (say.percent(float(one.win_chance.value), 1) for one in (each, other))
    rates = each.passes.mean(axis=0), other.passes.mean(axis=0)
    causes = sign * (rates[1] - rates[0])
    causes[0] *= -1
    seat = int(causes.argmax())
    is_last = each.live.table.seat(seat).contract == len(each.live.rules.ladder)
    key = "own" if seat == 0 else "rival_finishes" if is_last else "rival"
    mine, others = (say.percent(rate[seat], 0) for rate in rates)
    return joined(
        say("outcome.wins_against", value=own, other=theirs, move=move),
        say(f"outcome.{key}", number=seat, value=mine, other=others)
        if causes[seat] > _NOTICED
        else "",
    )


def why(live: LiveGame, move: Move, say: Language) -> str:
    """Say what anyone at the table could see that speaks for this move."""
    if live.step in (TAKE, BUY):
        return _why_offer(live, move.kind != Kind.PASS, say)
    if live.step == DISCARD:
        return _why_discard(live, move.card, say)
    if move.kind == Kind.PASS:
        return say("reason.wait" if live.step == LAY_DOWN else "reason.keep")
    key = "lay_down" if live.step == LAY_DOWN else "swap" if move.kind == Kind.SWAP else "build"
    return say(f"reason.{key}")


def _why_offer(live: LiveGame, accepts: bool, say: Language) -> str:
    rules, me, hand = live.rules, live.table.seat(live.seat), live.hand(live.seat)
    card = live.table.discards()[-1]
    now, then = (
        0 if me.is_down else solve_distance(cards, rules.contract(me.contract), rules)
        for cards in (hand, (*hand, card))
    )
    extra = rules.buy_penalty if live.step == BUY else 0
    if accepts and then < now:
        key = "helps" if then else "completes"
    elif accepts:
        key = "fits" if _fits(live, card) else "extra_cards" if extra else "may_help"
    elif then == now and not me.is_down:
        key = "useless" if now else "held"
    elif live.step == BUY:
        key = "too_many_at_once" if is_whole_hand(rules, me.contract) else "too_many"
    else:
        key = "draw"
    counts = {"now": now, "extra": extra, "all": extra + 1}
    words = {name: say.count(count, "cards") for name, count in counts.items()}
    return say(f"reason.{key}", card=_card(card), then=then, **words)


def _why_discard(live: LiveGame, card: Card, say: Language) -> str:
    rules, me, hand = live.rules, live.table.seat(live.seat), live.hand(live.seat)
    if me.is_down:
        points = card_points(card, rules)
        if len(hand) == 1:
            return say("reason.out")
        if any(card_points(other, rules) < points for other in hand):
            return say("reason.costly", card=_card(card), points=say.count(points, "points"))
        return "" if _fits(live, card) else say("reason.fits_nowhere", card=_card(card))
    contract = rules.contract(me.contract)
    rest = solve_hand([*(Counter(hand) - Counter([card])).elements()], contract, rules)
    if rest.distance > solve_distance(hand, contract, rules):
        return ""
    unseen = _unseen(live)
    return say(
        "reason.spare" if rest.distance else "reason.still_held",
        card=_card(card),
        short=say.count(rest.distance, "cards"),
        outs=sum(unseen[each] for each in rest.useful),
        unseen=unseen.total(),
    )


def _fits(live: LiveGame, card: Card) -> bool:
    ways = (way for meld in live.table.melds() for way in builds_on(meld, [card], live.rules))
    return is_wild(card, live.rules) or any(ways)


def _unseen(live: LiveGame) -> Counter[Card]:
    seen = Counter([*live.hand(live.seat), *live.table.discards()])
    seen.update(card for meld in live.table.melds() for card in meld.cards)
    for seat in set(range(live.players)) - {live.seat}:
        seen.update(live.known_cards(seat))
    return Counter(full_deck(live.rules)) - seen


def assumptions(live: LiveGame, say: Language) -> str:
    """Give the position as it was understood, since much of it may have been guessed."""
    rules, seats = live.rules, [live.table.seat(seat) for seat in range(live.players)]

    def described(seat: int, who: str) -> str:
        public = seats[seat]
        facts = [rules.contract(public.contract).name, say.count(public.cards, "cards")]
        if public.is_down:
            facts.append(say("assumed.down"))
        is_limited = buy_limit(rules, public.contract) < UNLIMITED_BUYS
        if is_limited and (not public.is_down or rules.buy_when_down):
            facts.append(say.count(public.buys_left, "buys_left"))
        if any(each.points for each in seats):
            facts.append(say.count(public.points, "points"))
        if seat == live.on_turn and live.step != TAKE:
            facts.append(say("assumed.drawn"))
        if seat != live.seat and (known := live.known_cards(seat)):
            facts.append(say("assumed.holds", cards=listed(map(card_name, known))))
        return f"  {who}: {'; '.join(facts)}"

    turn = live.turns_of(live.seat) + (live.step == TAKE or live.on_turn != live.seat)
    melds = " | ".join(map(show_meld, live.table.melds())) or say("assumed.no_melds")
    return "\n".join(
        [
            say("assumed.title", turn=turn),
            described(0, say("assumed.you")),
            *(described(at, say("assumed.rival", number=at)) for at in range(1, len(seats))),
            "  " + say("assumed.table", melds=melds),
        ]
    )


def readable_advice(advice: "pd.DataFrame", lang: str) -> list[ResultTable | str]:
    """Lay out the advice for a terminal: the words, the best moves, and what was assumed."""
    say = language(lang)
    if len(advice) == 1:
        return [advice.attrs["advice"], advice.attrs["assumed"]]
    shown = advice.head(_ROWS)
    chances = {"pass_rate": say("columns.pass_rate")}
    for seat in range(1, sum(name.startswith("rival_") for name in advice.columns) // 3 + 1):
        chances[f"rival_{seat}_pass_rate"] = say("columns.rival", number=seat)
    chances = {name: label for name, label in chances.items() if advice[f"{name}_low"].min() < 1}
    if "pass_rate" not in chances:
        chances = {"out_rate": say("columns.out_rate"), **chances}

    def cells(row: Any) -> dict[str, str]:
        return {
            say("columns.move"): _turn_words(row["move"].split(", "), say),
            say("columns.win_chance"): say.percent(row["win_chance"], 0),
            **{label: say.percent(row[name], 0) for name, label in chances.items()},
            say("columns.penalty"): say.number(row["penalty"]),
            say("columns.verdict"): say(f"verdicts.{_VERDICT_KEYS[row['verdict']]}"),
        }

    note = say("notes.method", deals=say.number(advice["n"].max()), bot=ADVISER)
    if len(shown) < len(advice):
        note = joined(say("notes.left_out", number=len(advice) - len(shown)), note)
    rows = [cells(row) for row in shown.to_dict("records")]
    return [advice.attrs["advice"], ResultTable(rows), note, advice.attrs["assumed"]]
