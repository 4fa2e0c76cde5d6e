"""The options that the commands on fairness share."""

from typing import Annotated

from typer import Option

Margin = Annotated[
    str,
    Option(
        "--margin", metavar="SHARE", help="The largest difference in a share that is no matter."
    ),
]
MeanMargin = Annotated[
    str, Option("--mean-margin", metavar="SHARE", help="The same for a mean, as a part of it.")
]
