"""How the game goes, in a few sentences and cards, for a reader who has never played it."""

from collections.abc import Iterable, Iterator

from tresssim.publish.page import Block, Glossary, Section, Term
from tresssim.text.language import NO_BREAK, Language, joined, sentence
from tresssim.tress.model.contracts import Contract, contract_name
from tresssim.tress.model.idle_options import possible_buys
from tresssim.tress.model.rules import Rules, full_deck, is_wild
from tresssim.tress.publish.charts.cards import Spread, cards_svg, contract_cards, face_of
from tresssim.tress.text.rules import wild_words


def primer(say: Language, rules: Rules, others: Iterable[Rules] = ()) -> Section:
    """Tell these rules, and show the melds of the `others` too."""
    ladder = "primer.ladder" if len(rules.ladder) > 1 else "primer.single"
    players = say(f"numerals.{rules.players}")
    collecting = sentence(say(ladder, players=players, contracts=len(rules.ladder)))
    buying = say(
        "primer.buying" if rules.buy_penalty else "primer.free_buying",
        extra=say.count(rules.buy_penalty, "extra_cards"),
    )
    winning = joined(
        say("primer.turn"),
        buying if possible_buys(rules) else "",
        say(f"primer.advance.{rules.advance}"),
        say(f"primer.winner.{rules.winner}"),
        say("primer.fair", players=players, share=say.percent(1 / rules.players, 0)),
    )
    blocks: list[Block] = [collecting, Glossary([*_terms(say, rules, others)]), winning]
    return Section("game", say("primer.heading"), blocks)


def _terms(say: Language, rules: Rules, others: Iterable[Rules]) -> Iterator[Term]:
    used = {
        shape: each
        for each in (*others, rules)
        for contract in each.ladder
        for shape in contract.melds
    }
    for shape in sorted(used, key=lambda shape: (shape.kind == "run", shape.size)):
        meld, meaning = Contract((shape,)), say(f"primer.{shape.kind}", size=shape.size)
        yield _term(contract_name(meld, say.code), meaning, contract_cards(meld, used[shape]))
    wilds = {
        face_of(c, rules).rank: face_of(c, rules) for c in full_deck(rules) if is_wild(c, rules)
    }
    if wilds:
        yield _term(
            wild_words(say, rules)["wild"], say("primer.wild"), [[w] for w in wilds.values()]
        )


def _term(word: str, meaning: str, cards: Spread) -> Term:
    text = NO_BREAK.join(face.rank + face.suit for group in cards for face in group)
    return Term(word, meaning, cards_svg(cards), text)
