"""`tresssim compare`"""

from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from tresssim.cli.lab_options import Margin, MeanMargin
from tresssim.cli.options import (
    Bots,
    Format,
    Out,
    OutputFormat,
    RulesFile,
    Scheduler,
    Seed,
    Workers,
    read_rules,
)
from tresssim.inputs.errors import InputError

if TYPE_CHECKING:
    from tresssim.model.rules import Rules


def compare(
    files: Annotated[
        list[str] | None,
        Argument(metavar="[A] [B]", help="Rules files or ready names. One alone is b."),
    ] = None,
    rules_file: RulesFile = None,
    settings: Annotated[
        list[str] | None,
        Option("--set", metavar="OPTION=VALUE", help="Change a rule in b. May be repeated."),
    ] = None,
    both: Annotated[
        list[str] | None,
        Option("--both", metavar="OPTION=VALUE", help="Change a rule in a and b alike."),
    ] = None,
    games: Annotated[
        str | None, Option("--games", metavar="N", help="Games in each arm. By default 20k.")
    ] = None,
    precision: Annotated[
        str | None,
        Option(
            metavar="SHARE",
            help="Pick the games so that differences in shares are known this closely.",
        ),
    ] = None,
    bots: Bots = "steady",
    margin: Margin = "1%",
    mean_margin: MeanMargin = "2%",
    seed: Seed = "1",
    workers: Workers = None,
    scheduler: Scheduler = None,
    out: Out = None,
    form: OutputFormat = Format.TABLE,
) -> None:
    """Compare two rule sets on the same deals.

    \b
    tresssim compare --set max_buys=2                 against the family's rules
    tresssim compare house.toml                       the same, for a file
    tresssim compare --rules house.toml --set ace=low against your own
    tresssim compare a.toml b.toml
    """
    a, b = _arms(files or [], rules_file, settings or [], both or [])

    from tresssim.analysis.lab.compare import compare
    from tresssim.cli.printing import print_table, print_text
    from tresssim.stats.display import Table

    result = compare(
        a,
        b,
        games=games,
        precision=precision,
        bots=bots,
        margin=margin,
        mean_margin=mean_margin,
        seed=seed,
        workers=workers,
        scheduler=scheduler,
        out=out,
    )
    units = result["unit"].replace("rounds", "rounds of each contract")
    sizes = dict(zip(units, result["n"], strict=True))
    note = (
        f"In each arm: {' and '.join(f'{n:,} {unit}' for unit, n in sizes.items())}, by {bots}. "
        "The differences' intervals hold all at once with 95% confidence. "
        f"Margins: {margin} for a share, {mean_margin} of a for a mean."
    )
    hidden = ("meaning", "metric", "margin", "n", "unit")
    print_table(Table(result, _title(a, b), note, signed=["difference"], hide=hidden), form)
    print_text(f"\n{result.attrs['summary']}", form)


def _arms(
    files: list[str], rules_file: str | None, settings: list[str], both: list[str]
) -> tuple["Rules", "Rules"]:
    names = [*([] if rules_file is None else [rules_file]), *files]
    if len(names) > 2:
        raise InputError(f"compare takes two rule sets, not {len(names)}: {', '.join(names)}")
    if not names and not settings:
        raise InputError("nothing to compare: give a change such as --set max_buys=2, or a file")
    is_own_baseline = len(names) == 2 or (rules_file is not None and bool(settings))
    a = read_rules(names[0] if is_own_baseline else None, both)
    return a, read_rules(names[-1] if names else None, both).with_settings(settings)


def _title(a: "Rules", b: "Rules") -> str:
    from tresssim.analysis.sweeps import changed_options, value_of

    def settings(rules: "Rules") -> str:
        brief = {"ladder": f"({len(rules.ladder)} contracts)", "points": "(its own)"}
        return " ".join(f"{name}={brief.get(name) or value_of(rules, name)}" for name in changed)

    changed = changed_options(a, b)
    return f"a: {settings(a)}\nb: {settings(b)}" if changed else "a and b are the same rules"
