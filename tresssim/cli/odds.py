"""`tresssim odds`"""

from typing import Annotated

from typer import Option

from tresssim.cli.options import (
    Contracts,
    Format,
    Out,
    OutputFormat,
    RulesFile,
    Scheduler,
    Seed,
    Settings,
    Workers,
    read_rules,
)


def odds(
    rules_file: RulesFile = None,
    settings: Settings = None,
    contracts: Contracts = None,
    hands: Annotated[str, Option(metavar="N", help="Hands to deal: 20k, 1e6, 10M.")] = "1M",
    cards: Annotated[
        str | None, Option(metavar="N", help="Cards in a hand. By default, as the rules deal.")
    ] = None,
    seed: Seed = "1",
    workers: Workers = None,
    scheduler: Scheduler = None,
    out: Out = None,
    form: OutputFormat = Format.TABLE,
) -> None:
    """How often is each contract dealt?"""
    rules = read_rules(rules_file, settings)
    from tresssim.analysis import odds as analysis
    from tresssim.cli.printing import print_table
    from tresssim.stats.display import Table

    table = analysis.odds(
        rules,
        hands=hands,
        cards=cards,
        contracts=contracts,
        seed=seed,
        workers=workers,
        scheduler=scheduler,
        out=out,
    )
    title = f"The chance that {table['cards'].iloc[0]} dealt cards hold the contract"
    hide = ["melds", "cards", "method", "hits"]
    print_table(
        Table(table, title, "Sampled, with 95% intervals.", ["probability"], hide=hide), form
    )
