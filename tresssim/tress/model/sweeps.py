"""The rule sets that a sweep such as `max_buys=0..3 players=2..6` stands for."""

import re
from collections.abc import Mapping
from itertools import product
from math import prod
from typing import Any

from tresssim.inputs.counts import parse_count
from tresssim.inputs.errors import InputError, shown
from tresssim.inputs.options import option_name, value_text
from tresssim.inputs.text import name_key, parse_list, parse_setting
from tresssim.tress.model.bots import PARAMETERS
from tresssim.tress.model.rules import Rules

BASELINE = "baseline"
MAX_CELLS = 400
SweepLike = str | Mapping[str, Any]
Axes = dict[str, list[object]]


def parse_sweep(sweep: object, *, most: int = 2, of_bots: bool = False) -> Axes:
    """Each option with its values.

    >>> parse_sweep("max_buys=0..2 max_wilds=half, 1")
    {'max_buys': [0, 1, 2], 'max_wilds': ['half', '1']}
    """
    if isinstance(sweep, str):
        pairs = [parse_setting(text) for text in re.split(r"\s+(?=[\w.-]+\s*=)", sweep.strip())]
    elif isinstance(sweep, Mapping):
        pairs = list(sweep.items())
    else:
        raise InputError(f"a sweep is written like 'max_buys=0..3', not {shown(sweep)}")
    axes = {_option(name, of_bots): _values(name, values) for name, values in pairs}
    if len(axes) < len(pairs):
        raise InputError("an option is swept twice")
    if not 1 <= len(axes) <= most:
        allowed = "one or two" if most == 2 else f"up to {most}"
        raise InputError(f"a sweep takes {allowed} options, not {len(axes)}")
    if prod(map(len, axes.values())) > MAX_CELLS:
        raise _too_large()
    return axes


def sweep_cells(rules: Rules, axes: Axes) -> dict[str, Rules]:
    """Every combination, named by its settings. Two spellings of a value give one cell."""
    cells = {}
    for values in product(*axes.values()):
        cell = changed(rules, dict(zip(axes, values, strict=True)))
        cells[" ".join(f"{name}={value_of(cell, name)}" for name in axes)] = cell
    return cells


def changed(rules: Rules, changes: Mapping[str, object]) -> Rules:
    """Like `replace`, with an error that says which changes it was."""
    try:
        return rules.replace(**changes)
    except InputError as error:
        settings = " ".join(f"{name}={shown(value)}" for name, value in changes.items())
        raise InputError(f"with {settings}: {error}") from None


def changed_options(a: Rules, b: Rules) -> list[str]:
    return [name for name, value in a if value != getattr(b, name)]


def value_of(rules: Rules, option: str) -> int | str:
    """An option's value, or an entry's as in `points.A`, in a form that `--set` takes."""
    name, _, entry = option.partition(".")
    value = rules.to_dict()[name]
    if entry:
        return rules.points[points_key(rules, entry)]
    if isinstance(value, dict):
        return ",".join(f"{key}={item}" for key, item in value.items())
    if name == "ladder":
        return "; ".join(value)
    return value if type(value) is int else value_text(value)


def points_key(rules: Rules, entry: str) -> str:
    """The entry as the table spells it: the one that moves when `entry` is set."""
    low, high = (rules.points.replace(**{entry: cost}) for cost in (0, 1))
    return next(key for key in low if low[key] != high[key])


def _option(text: object, of_bots: bool) -> str:
    for parameter in PARAMETERS if of_bots else ():
        if name_key(parameter) == name_key(text):
            return parameter
    name, dot, entry = str(text).partition(".")
    return option_name(Rules, name) + dot + entry


def _values(name: str, given: object) -> list[object]:
    values: list[object] = []
    for item in parse_list(given):
        if isinstance(item, str) and ".." in item:
            first, last = (parse_count(end, name, least=0) for end in item.split("..", 1))
            if last < first:
                raise InputError(f"{name}: the range {shown(item)} must run from low to high")
            if len(values) + last - first >= MAX_CELLS:
                raise _too_large()
            values += range(first, last + 1)
        else:
            values.append(item)
    if not values:
        raise InputError(f"{name} has no values to sweep")
    return values


def _too_large() -> InputError:
    return InputError(f"a sweep has at most {MAX_CELLS} combinations of values")
