"""One hand as cards, and how near it is to each contract."""

from collections.abc import Sequence
from dataclasses import dataclass

import pandas as pd

from tresssim.publish.canvas import Canvas
from tresssim.publish.chart import Chart
from tresssim.tress.model.arguments import ContractsLike, choose_contracts
from tresssim.tress.model.card_text import parse_card, parse_cards
from tresssim.tress.model.cards import RANKS, rank_of, suit_of
from tresssim.tress.model.contracts import contract_name
from tresssim.tress.model.rules import Rules, is_wild
from tresssim.tress.play.hands import Plan, best_melds
from tresssim.tress.publish.charts.cards import Face, Spread, card_rows, draw_cards, extent, face_of
from tresssim.tress.publish.context import Context


@dataclass(frozen=True)
class Hand:
    """What the command `hand` was asked."""

    cards: str
    contracts: ContractsLike
    rules: Rules
    table: Sequence[str] | None = None


def hand(context: Context, asked: Hand) -> Chart:
    say, rules = context.say, asked.rules
    chosen = choose_contracts(rules, asked.contracts)
    plans = [best_melds(asked.cards, n or each, rules, table=asked.table) for n, each in chosen]
    names = [contract_name(contract, say.code) for _, contract in chosen]
    numbers, short = [number or "" for number, _ in chosen], [plan.distance for plan in plans]
    cards = parse_cards(asked.cards)
    ordered = sorted(cards, key=lambda card: (is_wild(card, rules), rank_of(card), suit_of(card)))
    held, spreads = [[face_of(c, rules) for c in ordered]], [_melds(p, rules) for p in plans]
    texts = [say("hand_chart.short" if n else "hand_chart.held", cards=n) for n in short]

    def draw(canvas: Canvas) -> None:
        canvas.tallest = float("inf")
        card_rows(canvas, names, spreads, numbers if any(numbers) else (), part=0.66)
        canvas.bars((short, short, short), canvas.theme.main, texts, [not each for each in short])
        top = extent(held, canvas.width)[1] + 12
        draw_cards(canvas, [held], -canvas.left, top, canvas.width, first=-0.5)
        look = {"va": "bottom", "weight": "bold"}
        canvas.beside(say("hand_chart.yours"), -0.5, (-canvas.left, top + 2), **look)
        keys = [
            (any(short), f"⬚ {say('hand_chart.missing')}"),
            (any(is_wild(card, rules) for card in cards), say("wild_key")),
        ]
        canvas.key((words, canvas.theme.muted) for is_drawn, words in keys if is_drawn)

    table = pd.DataFrame({"contract": numbers, "name": names, "distance": short})
    return context.chart("hand_chart", table, draw)


def _melds(plan: Plan, rules: Rules) -> Spread:
    def face(card: str | None, stands_for: str) -> Face:
        if card:
            return face_of(parse_card(card), rules)
        if stands_for in RANKS:
            return Face(stands_for, "", "missing")
        return face_of(parse_card(stands_for), rules)._replace(look="missing")

    return [list(map(face, *meld)) for meld in zip(plan.melds, plan.stands_for, strict=True)]
