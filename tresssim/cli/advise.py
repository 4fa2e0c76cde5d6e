"""The commands about one hand."""

from dataclasses import replace
from typing import Annotated

from typer import Argument, Option

import tresssim as ts
from tresssim.cli.options import (
    ChosenRules,
    Contracts,
    Output,
    PlottedOutput,
    Seed,
    given,
    text_option,
)
from tresssim.cli.printing import Format

Hand = Annotated[list[str], Argument(metavar="CARDS", help='Your hand: "5h 6h 2c 8h Ks Ks".')]
Melds = Annotated[
    list[str] | None,
    text_option(
        "--table", "MELD", 'A meld on the table, such as "5h 2c=6h 7h 8h". May be repeated.'
    ),
]


def hand(
    cards: Hand,
    *,
    contracts: Contracts = None,
    table: Melds = None,
    rules: ChosenRules,
    output: PlottedOutput,
) -> None:
    """How far is this hand from each contract, what helps, and what can be spared?"""
    from tresssim.tress.bridge.hands import expect_hands
    from tresssim.tress.play.hand_text import hand_summary

    expect_hands()
    rows, words = hand_summary(" ".join(cards), contracts, rules, table, output.lang)
    replace(output, chart_file=None).frame(rows, words if output.form is Format.TABLE else "")
    if output.chart_file:
        from tresssim.tress.publish.charts.hand import Hand as Asked  # matplotlib is slow to load

        output.plot(Asked(" ".join(cards), contracts, rules, table))


def advise(
    cards: Hand,
    *,
    contract: Annotated[
        str, text_option("--contract", "CONTRACT", 'Yours: a ladder number, or "2 tress, flush".')
    ],
    offer: Annotated[
        str | None, text_option("--offer", "CARD", "The card just thrown, to ask whether to buy.")
    ] = None,
    table: Melds = None,
    down: Annotated[bool, Option("--down", help="You have laid down.")] = False,
    buys_left: Annotated[
        str | None, text_option("--buys-left", "N", "By default, judged by your hand's size.")
    ] = None,
    points: Annotated[str | None, text_option("--points", "N", "Your points so far.")] = None,
    on_turn: Annotated[
        bool | None,
        Option("--on-turn/--off-turn", help="For a buy. By default, judged by your hand's size."),
    ] = None,
    rivals: Annotated[
        list[str] | None,
        text_option(
            "--rival",
            "FACTS",
            'Any of contract=4, down, cards=3, buys_left=1, points=120 and "holds=9h 9d", with '
            "colons between. Repeat it for each rival, from your left.",
        ),
    ] = None,
    seen: Annotated[str, text_option("--seen", "CARDS", "Cards among the discards.")] = "",
    turn: Annotated[str | None, text_option("--turn", "N", "Your turn of this round.")] = None,
    deals: Annotated[
        str | None, text_option("--deals", "N", "Deals to imagine. By default, a second's worth.")
    ] = None,
    seed: Seed = None,
    rules: ChosenRules,
    output: Output,
) -> None:
    """Do I buy? What do I throw? The moves, ranked by your chance to win the game."""
    from tresssim.tress.play.advice_text import readable_advice

    known = given(offer=offer, table=table, buys_left=buys_left, on_turn=on_turn, rivals=rivals)
    how = given(points=points, turn=turn, deals=deals, seed=seed)
    advice = ts.advise(
        " ".join(cards), contract, rules, down=down, seen=seen, lang=output.lang, **known, **how
    )
    output.frame(advice, *readable_advice(advice, output.lang))
