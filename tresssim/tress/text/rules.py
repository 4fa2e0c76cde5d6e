"""Rules in plain words."""

import re
from collections.abc import Iterable

from tresssim.text.language import Language, in_a_sentence
from tresssim.tress.model.contracts import PAR
from tresssim.tress.model.idle_options import possible_buys
from tresssim.tress.model.known_games import known_game
from tresssim.tress.model.limits import MAX_HAND
from tresssim.tress.model.option_types import BY_CONTRACT, BY_PLAYER, PACE
from tresssim.tress.model.rules import Rules, wild_count
from tresssim.tress.model.sweeps import changed_options, value_of

MOST_CHANGES_NAMED = 3  # in a chart's footer
_MANY_AT_FACE_VALUE = 7  # ranks
# At their defaults, these say only that a rule from some other game does not apply.
_EXTRAS = {*BY_CONTRACT, "dealt_wilds", "joker_points", "out_at_once_bonus", "max_reshuffles"}
_EXTRAS |= {"run_gap", "run_overlap", "adjacent_wilds", "free_discard_when_down"}
_ABOUT_BUYING = {"buy_penalty", "buy_priority", "buys_carry_over", "buy_when_down", "max_hand"}
_ABOUT_WILDS = {"max_wilds", "adjacent_wilds", "swap_wilds"}
# What players look up in any game. The rest is told to them only if it is unusual.
_BASICS = {"decks", "hand_size", "wild_rank", "max_buys", "buy_penalty", "free_discard", "lay_down"}
_BASICS |= {"ace", "last_round", "advance", "winner", "points"}
_ON_THE_PAGE_ALREADY = {"ladder", "players", *PACE, *BY_CONTRACT, *BY_PLAYER}


def setting_words(say: Language, option: str, value: object) -> str | None:
    """A short clause for one option's value, if the wording has one."""
    for key in (f"rule.{option}.{value}", f"rule.{option}.other"):
        if key in say:
            return say(key, value=value)
    return None


def variant_words(say: Language, variant: str) -> str:
    """A name such as `max_buys=2` in plain words. Any other name stays as the user wrote it."""
    settings = [re.fullmatch(r"(\w+)=([^=]+)", word) for word in variant.split(" ")]
    clauses = [setting and setting_words(say, *setting.groups()) for setting in settings]
    if not all(clauses):
        return variant
    first, *others = map(str, clauses)
    return ", ".join([first, *map(in_a_sentence, others)])


def rules_in_brief(say: Language, rules: Rules) -> str:
    game = known_game(rules)
    changes = changed_options(game.rules, rules)
    usual = say("footer.family" if game.name == "family" else "footer.game", title=game.title)
    if not changes:
        return usual
    if len(changes) > MOST_CHANGES_NAMED:
        return say("footer.many_changes", count=len(changes))
    return say("footer.changes", usual=usual, changes=options_in_brief(say, rules, changes))


def options_in_brief(say: Language, rules: Rules, options: Iterable[str]) -> str:
    """Say what these options are set to, as part of a sentence."""
    return say.listing(
        say.template(f"footer.{name}") or in_a_sentence(clause(say, rules, name))
        for name in options
    )


def wild_words(say: Language, rules: Rules) -> dict[str, str]:
    """The wilds are called twos for as long as that is what they are."""
    kind = "two" if rules.wild_rank == "2" and not rules.jokers else "wild"
    return {"wild": say(f"{kind}.one"), "wilds": say(f"{kind}.many")}


def rule_groups(say: Language, rules: Rules) -> dict[str, list[str]]:
    """Each option, under whether the family states it, we assume it or the study changes it.

    For another game, whose ready rules do not mark their assumptions, the first two are one.
    """
    game = known_game(rules)
    changes, is_family = changed_options(game.rules, rules), game.name == "family"
    groups: dict[str, list[str]] = {"changed": [], "stated": [], "assumed": [], "played": []}
    for name, field in Rules.model_fields.items():
        extra = field.json_schema_extra
        source = str(extra["source"]) if is_family and isinstance(extra, dict) else "played"
        if name in changes or name not in _beside_the_point(rules):
            groups["changed" if name in changes else source].append(clause(say, rules, name))
    further = [say(f"rules.further.{name}") for name in _without_option(rules)]
    groups["assumed" if is_family else "played"] += further
    return {say(f"rules.{key}", title=game.title): group for key, group in groups.items() if group}


def changed_clauses(say: Language, rules: Rules, other: Rules) -> list[str]:
    """What the other rules say where they differ, and what these do."""
    return [
        say("rules.in_place_of", new=clause(say, other, name), old=clause(say, rules, name))
        if name != "ladder"
        else say("rules.ladder", contracts="; ".join(contract.name for contract in other.ladder))
        for name in changed_options(rules, other)
    ]


def rules_at_the_table(say: Language, rules: Rules) -> list[str]:
    """Reminders for people who have the ladder and the handicaps in front of them."""
    told = _BASICS | set(changed_options(Rules(), rules))
    told -= _ON_THE_PAGE_ALREADY | _beside_the_point(rules)
    told -= {"wild_rank"} if rules.wild_rank == "none" else set()
    told -= {"last_round"} if rules.last_round == "contract_only" else set()
    return [clause(say, rules, name) for name in Rules.model_fields if name in told]


def _beside_the_point(rules: Rules) -> set[str]:
    conditions = [
        (True, _EXTRAS - set(changed_options(Rules(), rules))),
        *((getattr(rules, listed), {one}) for listed, one in BY_CONTRACT.items()),
        (not (possible_buys(rules) or rules.buy_when_down), _ABOUT_BUYING),
        (not wild_count(rules), _ABOUT_WILDS),
        (rules.max_hand == MAX_HAND, {"max_hand"}),
        (rules.last_round == "contract_only", {"last_discard"}),
        (all(PAR not in contract.melds for contract in rules.ladder), {"build_on_pairs"}),
        (rules.advance == "everyone", {"buys_carry_over"}),
    ]
    return {name for holds, names in conditions if holds for name in names}


def _without_option(rules: Rules) -> list[str]:
    """The assumptions that no option changes."""
    buying = ["lot"] * (rules.buy_priority == "first_to_ask") + ["offer"]
    return [*(buying if possible_buys(rules) else []), "sizes", "hand"]


def clause(say: Language, rules: Rules, option: str) -> str:
    value: object = value_of(rules, option)
    if option == "ladder":
        value = len(rules.ladder)
    elif option == "points":
        value = _points(say, rules)
    elif option in PACE:
        value = say.short(getattr(rules, option))
    elif option in (*BY_CONTRACT, *BY_PLAYER):
        value = str(value).replace(",", ", ")
    return setting_words(say, option, value) or f"{option}={value}"


def _points(say: Language, rules: Rules) -> str:
    ranks_by_cost: dict[int, list[str]] = {}
    at_face_value = [
        rank for rank, cost in rules.points.costs(rules.wild_rank) if rank == str(cost)
    ]
    if len(at_face_value) < _MANY_AT_FACE_VALUE:
        at_face_value = []
    for rank, cost in rules.points.costs(rules.wild_rank):
        if rank not in at_face_value and (rank != "wild" or wild_count(rules)):
            ranks_by_cost.setdefault(cost, []).append(say("wild.one") if rank == "wild" else rank)
    groups = sorted(ranks_by_cost.items(), key=lambda pair: (len(pair[1]), -pair[0]))
    usual = say("rules.face_value") if at_face_value else groups.pop()[0]
    costs = (say("rules.cost", ranks=", ".join(ranks), cost=cost) for cost, ranks in groups)
    return "; ".join([*costs, say("rules.other_cost", cost=usual)])
