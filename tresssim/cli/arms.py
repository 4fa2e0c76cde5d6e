"""The two rule sets of a comparison, named in the same way for both games."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Annotated, TypeVar

from typer import Argument, Option

from tresssim.inputs.errors import InputError

if TYPE_CHECKING:
    from tresssim.inputs.options import Options

AnyRules = TypeVar("AnyRules", bound="Options")

Files = Annotated[
    list[str] | None, Argument(metavar="[A] [B]", help="The rules to compare. One alone is b.")
]
Changes = Annotated[
    list[str] | None,
    Option("--set", metavar="OPTION=VALUE", help="Change a rule in b. May be repeated."),
]
Both = Annotated[
    list[str] | None,
    Option("--both", metavar="OPTION=VALUE", help="Change a rule in a and b alike."),
]
Precision = Annotated[
    str | None,
    Option(
        "--precision",
        metavar="SHARE",
        help="Pick the games so that differences in shares are known this closely.",
    ),
]
Margin = Annotated[
    str,
    Option("--margin", metavar="SHARE", help="The largest change in a share that is no matter."),
]
MeanMargin = Annotated[
    str, Option("--mean-margin", metavar="SHARE", help="The same for a mean, as a part of it.")
]


def read_arms(
    read: Callable[[str | None, list[str] | None], AnyRules],
    files: list[str] | None,
    rules_file: str | None,
    changes: list[str] | None,
    both: list[str] | None,
    *,
    example: str,
) -> tuple[AnyRules, AnyRules]:
    """The baseline a is the usual rules, unless there are two files, or `--rules` and a change."""
    names = [*([] if rules_file is None else [rules_file]), *(files or [])]
    if len(names) > 2:
        raise InputError(f"compare takes two rule sets, not {len(names)}: {', '.join(names)}")
    if not names and not changes:
        raise InputError(f"nothing to compare: give a change such as --set {example}, or a file")
    is_own_baseline = len(names) == 2 or (rules_file is not None and bool(changes))
    a = read(names[0] if is_own_baseline else None, both)
    return a, read(names[-1] if names else None, both).with_settings(changes or [])
