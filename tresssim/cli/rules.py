"""The command that shows the rules, or writes them to a file."""

from pathlib import Path
from textwrap import fill
from typing import TYPE_CHECKING, Any

import tresssim as ts
from tresssim.cli.options import ChosenRules, NewRulesFile, Output
from tresssim.cli.printing import Format, Printer
from tresssim.results.tables import ResultTable
from tresssim.runs.disk import save_new_text
from tresssim.text.language import Language
from tresssim.tress.text import language

if TYPE_CHECKING:
    from tresssim.inputs.options import Options

_WIDEST_VALUE = 30


def rules(*, chosen: ChosenRules, out: NewRulesFile = None, output: Output) -> None:
    """Show the rules: what the family states and what we assume."""
    from tresssim.tress.model.ready_rules import ready_rules

    say = language(output.lang)
    ready = [
        {"--rules": name, "what": say.template(f"meaning.{name}") or what}
        for name, what in ready_rules().items()
    ]
    show_or_write(
        chosen,
        out,
        output,
        ResultTable(_ladder_rows(chosen), say("sheet.ladder")),
        ResultTable(_marked_rows(chosen, say), say("sheet.options"), say("sheet.marks")),
        say("sheet.others"),
        ResultTable(ready, say("sheet.ready")),
    )


def show_or_write(
    rules: "Options", out: Path | None, output: Printer, *readable: ResultTable | str
) -> None:
    if out is not None:
        save_new_text(out, rules.to_toml())
        readable = (Language(output.lang)("wrote_rules", file=out),)
    elif output.form is not Format.TABLE:
        readable = ()
    output.frame(option_rows(rules), *readable)


def option_rows(options: "Options") -> list[dict[str, Any]]:
    """Each option with its value, its source ("stated" or "assumed") and its meaning."""
    values, defaults = options.to_dict(), type(options)().to_dict()
    return [
        {
            "option": name,
            "value": values[name],
            "source": _source(field.json_schema_extra),
            "changed": values[name] != defaults[name],
            "meaning": field.description,
        }
        for name, field in type(options).model_fields.items()
    ]


def _source(extra: object) -> object:
    return extra.get("source") if isinstance(extra, dict) else None


def _ladder_rows(rules: "ts.Rules") -> list[dict[str, Any]]:
    lists = {"dealt": rules.hand_sizes, "buys": rules.buy_limits}
    return [
        {"contract": at + 1, "name": contract.name, "melds": str(contract), "cards": contract.size}
        | {heading: numbers[at] for heading, numbers in lists.items() if numbers}
        for at, contract in enumerate(rules.ladder)
    ]


def _marked_rows(rules: "ts.Rules", say: Language) -> list[dict[str, Any]]:
    from tresssim.inputs.options import value_text
    from tresssim.tress.text.rules import clause

    brief = {"ladder": say.count(len(rules.ladder), "contracts"), "points": _points_text(rules)}
    return [
        {
            "option": row["option"],
            "value": brief.get(row["option"]) or fill(value_text(row["value"]), _WIDEST_VALUE),
            "source": ("F" if row["source"] == "stated" else "A") + "*" * row["changed"],
            # The options describe themselves in English alone.
            "meaning": row["meaning"] if say.code == "en" else clause(say, rules, row["option"]),
        }
        for row in option_rows(rules)
    ]


def _points_text(rules: "ts.Rules") -> str:
    ranks_by_cost: dict[int, list[str]] = {}
    for rank, cost in rules.points.costs(rules.wild_rank):
        ranks_by_cost.setdefault(cost, []).append(rank)
    return "\n".join(f"{' '.join(ranks)}: {cost}" for cost, ranks in sorted(ranks_by_cost.items()))
