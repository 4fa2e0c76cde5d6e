"""One hand against each contract, as rows and in words."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from tresssim.inputs.errors import InputError
from tresssim.inputs.text import listing
from tresssim.text.language import NO_BREAK, Language
from tresssim.tress.model.arguments import ContractsLike, choose_contracts
from tresssim.tress.model.card_text import in_place, listed, parse_cards
from tresssim.tress.model.cards import SUIT_LETTERS, card_name
from tresssim.tress.model.rules import Rules, is_whole_hand
from tresssim.tress.play.hands import Plan, best_melds
from tresssim.tress.play.narration import builds_by_meld
from tresssim.tress.text import language

_LABELS = ("melds", "helps", "build", "spare")


def hand_summary(
    text: str, contracts: ContractsLike, rules: Rules, table: list[str] | None, lang: str = "en"
) -> tuple[list[dict[str, Any]], str]:
    say, held = language(lang), [card_name(card) for card in parse_cards(text)]
    if not held:
        raise InputError('the hand is empty: give cards such as "5h 6h 2c 8h Ks Ks"')
    rows = []
    for number, contract in choose_contracts(rules, contracts):
        plan = best_melds(text, number or contract, rules, table=table)
        rows.append(
            {
                "contract": number,
                "name": contract.name,
                **_plan_columns(plan, say),
                "can_go_out": plan.goes_out,
                "all_at_once": is_whole_hand(rules, number),
            }
        )
    blocks = ("\n".join(_lines(row, rules, say)) for row in rows)
    heading = f"{listed(held)}  ({_cards(len(held), say)})"
    if plan.table:
        heading += "\n" + say("assumed.table", melds=" | ".join(plan.table))
    return rows, "\n\n".join([heading, *blocks, say("hand.key")])


def _plan_columns(plan: Plan, say: Language) -> dict[str, Any]:
    places = zip(plan.melds, plan.stands_for, strict=True)
    own = [" ".join(map(in_place, cards, stands_for)) for cards, stands_for in places]
    builds = (
        ((on_table, meld), (plan.table if on_table else own)[meld], in_place(card, stands_for))
        for card, on_table, meld, stands_for in plan.builds
    )
    return {
        "distance": plan.distance,
        "melds": " | ".join(own),
        "useful": plan.useful,
        "outs": plan.outs,
        "unseen": plan.unseen,
        "chance": plan.chance,
        "spare": plan.spare,
        "builds": "; ".join(builds_by_meld(builds, say)),
    }


def _lines(row: dict[str, Any], rules: Rules, say: Language) -> Iterator[str]:
    width = max(len(say(f"hand.{label}")) for label in _LABELS)

    def line(label: str, text: str) -> str:
        return f"    {say(f'hand.{label}'):{width}}  {text or say('hand.none')}"

    number = "" if row["contract"] is None else f"{row['contract']}. "
    yield f"{number}{row['name']}: {_verdict(row, rules, say)}"
    yield line("melds", row["melds"])
    if row["distance"]:
        percent = say.percent(row["chance"], 0)
        chance = say("hand.chance", outs=row["outs"], unseen=row["unseen"], chance=percent)
        yield line(
            "helps", f"{_by_whole_ranks(row['useful'], say) or say('hand.none')}  ({chance})"
        )
    if row["builds"]:
        yield line("build", row["builds"])
    yield line("spare", listed(row["spare"]))


def _verdict(row: dict[str, Any], rules: Rules, say: Language) -> str:
    if row["distance"]:
        return say("hand.short", cards=_cards(row["distance"], say))
    if not row["can_go_out"]:
        return say("hand.not_out" if row["all_at_once"] else "hand.held")
    must_wait = row["builds"] and not (rules.build_same_turn or row["all_at_once"])
    return say("hand.build_later" if must_wait else "hand.out")


def _cards(count: int, say: Language) -> str:
    return say.count(count, "cards").replace(NO_BREAK, " ")


def _by_whole_ranks(names: tuple[str, ...], say: Language) -> str:
    """
    >>> _by_whole_ranks(("2s", "2h", "2d", "2c", "7h"), language("en"))
    'any 2; 7♥'
    """
    suits = Counter(name[:-1] for name in names if name != "JK")
    whole = [rank for rank, count in suits.items() if count == len(SUIT_LETTERS)]
    others = listed(name for name in names if name == "JK" or name[:-1] not in whole)
    any_of = say("hand.any", ranks=listing(whole, say("or"))) if whole else ""
    return "; ".join(filter(None, [any_of, others]))
