"""The chance of being dealt a contract, by counting the deals."""

import shlex
from collections.abc import Callable, Sequence
from concurrent.futures import FIRST_COMPLETED, ThreadPoolExecutor, wait
from fractions import Fraction
from math import comb
from typing import NamedTuple, TypeVar

from tresssim.inputs.counts import Count
from tresssim.inputs.errors import InputError
from tresssim.runs.progress import progress
from tresssim.tress.exact.census import Census, deals
from tresssim.tress.exact.counting import answer, answer_largest
from tresssim.tress.exact.limits import MOST_THREADS, TooLargeError, Watch
from tresssim.tress.exact.question import RULES_THAT_COUNT, Question
from tresssim.tress.model.arguments import (
    IN_ODDS,
    choose_contracts,
    documented,
    hand_sizes,
    warn_of_handicaps,
)
from tresssim.tress.model.cards import RANKS
from tresssim.tress.model.contracts import Contract
from tresssim.tress.model.rules import ContractLike, Rules, RulesLike, as_rules

Result = TypeVar("Result")


class Counted(NamedTuple):
    """A finished count, which serves every hand size up to its own."""

    question: Question
    census: Census

    def chances(self, cards: int) -> list[list[Fraction]]:
        """By wilds held and distance. The last column is for all distances beyond the depth."""
        hands = comb(self.question.naturals + self.question.wilds, cards)
        table = deals(self.census, self.question, cards)
        return [[Fraction(number, hands) for number in row] for row in table]

    def holding(self, cards: int) -> Fraction:
        return sum((row[0] for row in self.chances(cards)), Fraction())


@documented
def exact_odds(
    contract: ContractLike, rules: RulesLike = None, *, cards: Count | None = None
) -> Fraction:
    """Count the chance that a dealt hand holds the contract.

    Returns
    -------
    Fraction
        The exact chance. A count that is too large raises `InputError`.

    Examples
    --------
    >>> ts.exact_odds("set5", ts.Rules(decks=1), cards=5)
    Fraction(2, 7735)
    """
    rules = as_rules(rules)
    wanted = rules.contract(contract)
    [size] = hand_sizes(rules, choose_contracts(rules, [contract]), cards)
    warn_of_handicaps(rules, IN_ODDS)
    return count_all([wanted], rules, size, depth=0, workers=1)[wanted].holding(size)


def count_all(
    contracts: Sequence[Contract], rules: Rules, cards: int, *, depth: int, workers: int
) -> dict[Contract, Counted]:
    """Count every contract, or refuse with what to do instead."""

    def count(contract: Contract, watch: Watch) -> Counted:
        question = Question.of(contract, rules, cards, depth)
        try:
            return Counted(question, answer(question, watch))
        except TooLargeError as error:
            raise InputError(_refusal(contract, rules, question, error)) from None

    return _for_each(count, contracts, workers)


def count_within_limit(
    contracts: Sequence[Contract],
    rules: Rules,
    wishes: Sequence[tuple[int, int]],
    *,
    quick: bool,
    workers: int,
) -> dict[Contract, Counted | None]:
    """For each contract, the last that can be counted of some rising pairs of cards and depth."""

    def count(contract: Contract, watch: Watch) -> Counted | None:
        questions = dict.fromkeys(Question.of(contract, rules, *wish) for wish in wishes)
        found = answer_largest(list(questions), watch, quick=quick)
        return Counted(*found) if found else None

    return _for_each(count, contracts, workers)


def slowest_first(contracts: Sequence[Contract]) -> list[Contract]:
    """A guess at the order that makes a refusal come early, and the threads end together."""
    return sorted(
        dict.fromkeys(contracts), key=lambda c: (not c.sets, -min(len(c.runs), 2), c.size)
    )


def _for_each(
    count: Callable[[Contract, Watch], Result], contracts: Sequence[Contract], workers: int
) -> dict[Contract, Result]:
    """On threads, which leaves this one free for progress and Ctrl-C."""
    watches = {contract: Watch() for contract in slowest_first(contracts)}
    with (
        ThreadPoolExecutor(min(workers, MOST_THREADS)) as pool,
        progress("Counting deals", len(RANKS) * len(watches), "ranks") as advance,
    ):
        try:
            futures = {each: pool.submit(count, each, watch) for each, watch in watches.items()}
            running, shown = set(futures.values()), 0
            while running:
                done, running = wait(running, timeout=0.1, return_when=FIRST_COMPLETED)
                for future in done:
                    future.result()  # raises a refusal now, not after the other counts
                walked = sum(
                    watches[each].ranks_walked if future in running else len(RANKS)
                    for each, future in futures.items()
                )
                advance(walked - shown)
                shown = walked
        finally:
            for watch in watches.values():
                watch.must_stop = True
    return {contract: future.result() for contract, future in futures.items()}


def _refusal(contract: Contract, rules: Rules, question: Question, limit: TooLargeError) -> str:
    command = ["tresssim", "odds", "--contract", str(contract), "--cards", str(question.cards)]
    for name in RULES_THAT_COUNT:
        if (value := getattr(rules, name)) != Rules.model_fields[name].default:
            command += ["--set", f"{name}={str(value).lower()}"]
    if question.depth:
        command += ["--by", "distance"]
    # Double quotes work in the shells of Windows too.
    text = shlex.join(command).replace("'", '"')
    return (
        f"{contract} in {question.cards} cards is too large to count: it would pass the limit of "
        f"{limit}. Sample it instead: {text}"
    )
