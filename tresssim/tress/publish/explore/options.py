"""The options of the page and their values, in the reader's words."""

from tresssim.text.language import Language, in_a_sentence
from tresssim.tress.analysis.house_rules.grid import LISTED, in_force
from tresssim.tress.model.contracts import FAMILY_LADDER, contract_name
from tresssim.tress.model.rules import Rules
from tresssim.tress.model.sweeps import changed, points_key
from tresssim.tress.text.rules import clause


def heading(say: Language, option: str) -> str:
    name, _, entry = option.partition(".")
    if not entry:
        return say(f"explore.options.{name}")
    cards = say(f"explore.ranks.{points_key(Rules(), entry)}")
    return say("explore.points_of", cards=cards.lower())


def value_name(say: Language, rules: Rules, option: str, value: str) -> str:
    """Name a value as it reads under its heading."""
    if named := say.template(f"explore.values.{option}.{value}"):
        return named
    if value == LISTED:
        return say("explore.by_contract")
    if "." in option:
        return value
    chosen = changed(rules, {option: value})
    setting = getattr(chosen, option)
    if option == "ladder":
        names = " · ".join(contract_name(each, say.code) for each in setting)
        return say("explore.family_ladder") if setting == FAMILY_LADDER else names
    if option == "wild_rank":
        return say(f"explore.ranks.{value}")
    if isinstance(setting, bool):
        return say("yes" if setting else "no").capitalize()
    if isinstance(setting, int | float):
        return say.short(setting)
    if isinstance(setting, tuple):
        return ", ".join(map(str, setting))
    return clause(say, chosen, option)


def settings_in_words(say: Language, rules: Rules, values: dict[str, str]) -> str:
    """List what these values say, as the rest of a sentence."""
    clauses = []
    for option, value in values.items():
        chosen = rules if value == LISTED else changed(rules, {option: value})
        if "." in option:
            words = f"{heading(say, option)}: {value}"
        elif option == "ladder" and chosen.ladder != rules.ladder:
            words = say(
                "explore.other_ladder", contracts=say.count(len(chosen.ladder), "contracts")
            )
        else:
            words = clause(say, chosen, in_force(chosen, option))
        clauses.append(in_a_sentence(words))
    return "; ".join(clauses)
