"""All that the page can show, worded and rounded here so that its script only picks and draws."""

import shlex
from collections.abc import Mapping, Sequence
from dataclasses import replace
from math import isnan
from typing import Any

import pandas as pd

from tresssim._version import __version__
from tresssim.results.columns import estimate_of
from tresssim.results.describe import Words, both_figures, describe, fact_words
from tresssim.results.findings import NOTE, Finding
from tresssim.stats.verdicts import HIGHER, LOWER
from tresssim.text.language import LANGUAGES, Language, joined, sentence
from tresssim.tress.analysis.house_rules.grid import Choice, Mix, RuleGrid
from tresssim.tress.model.contracts import contract_name
from tresssim.tress.model.known_games import known_game
from tresssim.tress.model.option_types import PACE
from tresssim.tress.model.rules import Rules
from tresssim.tress.model.sweeps import changed_options, value_of
from tresssim.tress.publish.charts.cards import contract_svg
from tresssim.tress.publish.explore.options import heading, settings_in_words, value_name
from tresssim.tress.text import language
from tresssim.tress.text.rules import rule_groups, rules_at_the_table

Json = dict[str, Any]
Styled = list[tuple[str, str]]  # pieces of text, each after its CSS class

_PHRASES = (
    *("reset", "light", "dark", "copy", "copied", "link", "new", "fairness"),
    *("difficulty", "difficulty_note", "game", "all_rules", "command"),
)


def page_content(grid: RuleGrid, mixes: Mapping[Choice, Mix]) -> Json:
    languages = [language(code) for code in LANGUAGES]
    pictures: dict[str, int] = {}  # each is written once, and the mixes have its number
    cells = [
        {
            "choice": choice,
            "contracts": _contracts(languages, grid, choice, mix.table, pictures),
            "words": {say.code: _mix_words(say, grid, choice, mix) for say in languages},
        }
        for choice, mix in mixes.items()
    ]
    return {
        "axes": [{"option": option, "values": values} for option, values in grid.axes.items()],
        "own": grid.own_choice,
        "words": {say.code: _page_words(say, grid) for say in languages},
        "cells": cells,
        "pictures": list(pictures),
    }


def _page_words(say: Language, grid: RuleGrid) -> Json:
    study, rules = grid.study, grid.study.rules
    game = known_game(rules)
    own = "family" if rules == Rules() else "known" if rules == game.rules else "own"
    return {
        **{phrase: say(f"explore.{phrase}") for phrase in _PHRASES},
        "title": study.title.in_language(say.code) or say("explore.title", game=game.title),
        "old": say(f"explore.old.{own}", game=game.title),
        "basics": rules_at_the_table(say, rules),
        "groups": list(rule_groups(say, rules).items()),
        "method": say("explore.method", games=say.count(study.games, "games"), version=__version__),
        "options": [
            {
                "name": heading(say, option),
                "values": [value_name(say, rules, option, value) for value in values],
            }
            for option, values in grid.axes.items()
        ],
    }


def _mix_words(say: Language, grid: RuleGrid, choice: Choice, mix: Mix) -> Json:
    rules, changes = grid.study.rules, grid.changes(choice)
    own = dict(zip(grid.axes, grid.own_choice, strict=True))
    settings = {
        "new": settings_in_words(say, rules, changes),
        "old": settings_in_words(say, rules, {option: own[option] for option in changes or own}),
    }
    found = [_in_plain_words(say, grid, choice, each) for each in mix.found]
    if "cause" in mix.table:
        return settings | {"verdict": joined(say("explore.unplayable"), *_texts(say, found))}
    # Unchanged rules are compared with themselves, so each note on one side has a twin.
    notes = [
        each for each in found if each.verdict == NOTE and (changes or each.subject != "after")
    ]
    summary = _texts(say, [each for each in found if each.claim == "summary"])
    # With no summary, the notes say why: the games do not end, or are too few.
    verdict = joined(*(summary or [say("explore.unsettled"), *_texts(say, notes)]))
    return settings | {
        "verdict": verdict if changes else say("explore.unchanged"),
        "answers": _answers(say, found, is_changed=bool(changes)),
        "notes": [*_texts(say, notes), *([] if changes.keys() & PACE else [_pace(say, rules)])],
        "left_out": _left_out(say, rules, rules.replace(**changes)),
        "command": _command(say, grid, changes),
    }


def _in_plain_words(say: Language, grid: RuleGrid, choice: Choice, finding: Finding) -> Finding:
    """Call an option by its heading, and a contract by its name."""
    facts = dict(finding.facts)
    if "option" in facts:
        facts["option"] = "name", heading(say, facts["option"][1])
    if "contract" in facts:
        contract = grid.study.rules.replace(**grid.changes(choice)).contract(facts["contract"][1])
        facts["contract"] = "name", contract_name(contract, say.code)
    return replace(finding, facts=facts)


def _texts(say: Language, found: Sequence[Finding]) -> list[str]:
    told = (describe(each, say) for each in found)
    return [joined(words.opening, words.rest) for words in told if words]


def _pace(say: Language, rules: Rules) -> str:
    turn, deal = (say.count(each, "seconds") for each in (rules.turn_seconds, rules.deal_seconds))
    return say("explore.pace", turn=turn, deal=deal)


def _answers(say: Language, found: Sequence[Finding], *, is_changed: bool) -> list[Json]:
    """Give the lines of "Is it fair?", as the terminal groups them."""
    answers: dict[str, list[Styled]] = {}
    for finding in found:
        question, words = say.template(f"finding.{finding.claim}.question"), describe(finding, say)
        if not (question and words):
            continue
        answer = _styled(say, finding, words) if is_changed else _one_side(say, finding, words)
        if answer not in answers.setdefault(question, []):
            answers[question].append(answer)
    return [{"question": question, "answers": each} for question, each in answers.items()]


def _styled(say: Language, finding: Finding, words: Words) -> Styled:
    """Stress a change that holds, and give each of its figures the colour of its rules."""
    is_news = finding.is_stated and finding.verdict in (HIGHER, LOWER)
    pieces = [("news" if is_news else "", words.opening)]
    if words.figures:
        before, change, after = words.figures.partition(fact_words(say, *finding.facts["change"]))
        old, new = both_figures(say, *finding.facts["change"])
        arrow = change.removeprefix(old).removesuffix(new)
        pieces += [("", f" {before}"), ("old", old), ("", arrow), ("new", new), ("", f"{after}.")]
    return [*pieces, ("note", f" {words.spread}")] if words.spread else pieces


def _one_side(say: Language, finding: Finding, words: Words) -> Styled:
    """Give the figure of rules that were compared with themselves."""
    if not words.figures:
        return [("", words.opening)]
    before, _, after = words.figures.partition(fact_words(say, *finding.facts["change"]))
    old, _ = both_figures(say, *finding.facts["change"])
    return [("", sentence(before)), ("old", old), ("", f"{after}.")]


def _contracts(
    languages: Sequence[Language],
    grid: RuleGrid,
    choice: Choice,
    table: pd.DataFrame,
    pictures: dict[str, int],
) -> list[Json]:
    if "cause" in table:
        return []
    changes = grid.changes(choice)
    rules, sides = grid.study.rules.replace(**changes), "ab" if changes else "a"
    by_name = {contract.name: contract for contract in rules.ladder}
    contracts = []
    for row in table[table["meaning"] == "contracts"].to_dict("records"):
        if isnan(row["a"] + row["b"]):
            continue
        contract = by_name[row["metric"].partition(":")[2].replace(" again", "")]
        estimates = [estimate_of(row, side) for side in sides]
        contracts.append(
            {
                "picture": pictures.setdefault(contract_svg(contract, rules), len(pictures)),
                "rates": [[round(float(each), 3) for each in estimate] for estimate in estimates],
                "words": {
                    say.code: [
                        contract_name(contract, say.code),
                        *(say.estimate(*each, percent=True).split(" (")[0] for each in estimates),
                    ]
                    for say in languages
                },
            }
        )
    return contracts


def _left_out(say: Language, old: Rules, new: Rules) -> str:
    """Say why the chart lacks contracts, if it does."""
    if old.dealt_wilds or new.dealt_wilds:
        return say("explore.left_out.sure_wilds")
    if not set(old.ladder) & set(new.ladder):
        return say("explore.left_out.all")
    return "" if set(old.ladder) == set(new.ladder) else say("explore.left_out.some")


def _command(say: Language, grid: RuleGrid, changes: Mapping[str, str]) -> str:
    """Write the command that prints these very sentences and figures."""
    study, game = grid.study, known_game(grid.study.rules)
    name, base = (game.name, game.rules) if study.rules == game.rules else ("family", Rules())
    words = ["tresssim", "compare", *([] if changes and name == "family" else [name, name])]
    for option in changed_options(base, study.rules):
        words += ["--both", _setting(option, str(value_of(study.rules, option)))]
    for option, value in changes.items():
        words += ["--set", _setting(option, value)]
    words += ["--games", str(study.games), "--bots", ",".join(map(str, study.bots))]
    words += ["--seed", str(study.seed), *([] if say.code == "en" else ["--lang", say.code])]
    return shlex.join([*words, "--all"])


def _setting(option: str, value: str) -> str:
    if option == "ladder":
        value = "; ".join(contract.name for contract in Rules(ladder=value).ladder)
    return f"{option}={value}"
