"""`tresssim play`"""

import io
import sys
from typing import Annotated

from tresssim.cli.console import printable
from tresssim.cli.options import ChosenRules, Lang, text_option
from tresssim.cli.printing import print_text


def play(
    *,
    rules: ChosenRules,
    bots: Annotated[
        str, text_option("--bots", "BOTS", "Your rivals: one bot, or one for each of them.")
    ] = "adept",
    contract: Annotated[
        str | None,
        text_option("--contract", "CONTRACT", "Everyone plays this, for one round or --rounds."),
    ] = None,
    rounds: Annotated[str | None, text_option("--rounds", "N", "Stop after N rounds.")] = None,
    hints: Annotated[
        str, text_option("--hints", "BOT", "The bot that gives hints.")
    ] = "expert:counts=2",
    seed: Annotated[
        str | None, text_option("--seed", "N", "Deal the same cards again. By default, new ones.")
    ] = None,
    lang: Lang = "en",
) -> None:
    """Play a round or a whole game against the bots, with a hint when you ask for one."""
    from tresssim.tress.play.terminal import Terminal

    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="replace")
    Terminal(
        rules,
        bots=bots,
        hints=hints,
        contract=contract,
        rounds=rounds,
        seed=seed,
        lang=lang,
        ask=_ask,
        tell=print_text,
    ).play()


def _ask(prompt: str) -> str:
    print(printable(prompt), end="", flush=True)
    line = sys.stdin.readline() if sys.stdin else ""
    if not line or not sys.stdin.isatty():
        print_text(line.strip())  # nobody's Enter has ended the prompt's line
    if not line:
        raise EOFError
    return line
