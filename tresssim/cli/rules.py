"""The command that shows the rules, or writes them to a file."""

from pathlib import Path
from textwrap import fill
from typing import TYPE_CHECKING, Any

import tresssim as ts
from tresssim.cli.options import ChosenRules, NewRulesFile, Output
from tresssim.cli.printing import Format, Printer
from tresssim.results.tables import ResultTable
from tresssim.runs.disk import save_new_text

if TYPE_CHECKING:
    from tresssim.inputs.options import Options

_WIDEST_VALUE = 30
_SOURCES = "F: the family states it. A: our assumption. *: changed from the default."
_OTHER_RULES = """\
Rules without an option:
  F  A flush is four cards in sequence in one suit. A turn begins with a draw.
  A  Par, tress, firs and fems are 2, 3, 4 and 5 cards of a rank, of any suits.
  A  A wild counts as a wild even in its own place, and keeps the place it was given.
  A  One card is turned up. A discard is offered once, and not to its owner.
  A  first_to_ask is a fair lot among those who want the card.
  A  Melds are laid at their exact sizes. Building is never compulsory.
  A  Points are counted for cards left in hand. first_done ranks by contract, then points."""


def rules(*, chosen: ChosenRules, out: NewRulesFile = None, output: Output) -> None:
    """Show the rules: what the family states and what we assume."""
    from tresssim.tress.model.ready_rules import ready_rules

    ready = [{"--rules": name, "what": what} for name, what in ready_rules().items()]
    show_or_write(
        chosen,
        out,
        output,
        ResultTable(_ladder_rows(chosen), "The ladder"),
        ResultTable(_marked_rows(chosen), "Options", _SOURCES),
        _OTHER_RULES,
        ResultTable(ready, "Ready rule sets"),
    )


def show_or_write(
    rules: "Options", out: Path | None, output: Printer, *readable: ResultTable | str
) -> None:
    if out is not None:
        save_new_text(out, rules.to_toml())
        readable = (f"Wrote {out}. Use it with --rules {out}",)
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


def _marked_rows(rules: "ts.Rules") -> list[dict[str, Any]]:
    from tresssim.inputs.options import value_text

    brief = {"ladder": f"{len(rules.ladder)} contracts", "points": _points_text(rules)}
    return [
        {
            "option": row["option"],
            "value": brief.get(row["option"]) or fill(value_text(row["value"]), _WIDEST_VALUE),
            "source": ("F" if row["source"] == "stated" else "A") + "*" * row["changed"],
            "meaning": row["meaning"],
        }
        for row in option_rows(rules)
    ]


def _points_text(rules: "ts.Rules") -> str:
    ranks_by_cost: dict[int, list[str]] = {}
    for rank, cost in rules.points.costs(rules.wild_rank):
        ranks_by_cost.setdefault(cost, []).append(rank)
    return "\n".join(f"{' '.join(ranks)}: {cost}" for cost, ranks in sorted(ranks_by_cost.items()))
