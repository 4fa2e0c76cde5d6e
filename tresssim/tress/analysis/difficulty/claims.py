"""What is worth saying of the contracts, and how each claim is measured again."""

from collections.abc import Iterator, Mapping

import numpy as np

from tresssim.results.findings import Variation, aside
from tresssim.stats.grouped import Statistic, share_of
from tresssim.stats.verdicts import MEAN_MARGIN
from tresssim.tress.analysis.difficulty.experiments import Score
from tresssim.tress.analysis.difficulty.turns import mean_turns, turn_histograms
from tresssim.tress.analysis.games.line_ups import is_playable, scaled_down
from tresssim.tress.analysis.tries import Claim, Setup
from tresssim.tress.model.contracts import PAR
from tresssim.tress.model.rearranging import ordinary_contracts, with_ladder
from tresssim.tress.model.rules import Rules, is_whole_hand
from tresssim.tress.model.sweeps import changed_options

_OPENING = 0.4  # of the ladder


def contract_claims(setup: Setup, scores: Mapping[str, Score]) -> Iterator[Claim]:
    """List the claims, best first. `scores` are the first bot's, by measure."""
    if len(set(setup.rules.ladder)) < 2:  # nothing stands out among one
        return
    yield _hardest(setup, scores["table_turns"])
    if setup.known[setup.rules, setup.bots, True].games_end:
        yield from _quiet_start(setup)
        yield from _stuck(setup)
        yield from _edge(setup)


def _quiet_start(own: Setup) -> Iterator[Claim]:
    rounds, tallies = round(_OPENING * len(own.rules.ladder)), own.played.tallies

    def nobody_fails(setup: Setup) -> Statistic | None:
        first_miss = setup.played.tallies.get("first_miss")
        if first_miss is None:
            return None
        return share_of(first_miss[:, rounds:].sum(axis=1), first_miss.sum(axis=1))

    if rounds > 1 and "first_miss" in tallies:
        turns = tallies["turns_by_round"].sum(axis=0)
        facts = {
            "rounds": ("whole", rounds),
            "turns": ("share", turns[:rounds].sum() / turns.sum()),
        }
        yield Claim("quiet_start", nobody_fails, facts=facts)


def _stuck(own: Setup) -> Iterator[Claim]:
    rules, played = own.rules, own.played
    if rules.advance == "everyone":
        return
    rates = played.retries().sum(axis=0) / played.tallies["arrivals"].sum(axis=0).clip(1)
    at = int(rates.argmax())
    contract = rules.ladder[at]

    def share_of_retries(setup: Setup) -> Statistic:
        retries = setup.played.retries()
        is_it = np.array([each == contract for each in setup.rules.ladder])
        return share_of(retries[:, is_it].sum(axis=1), retries.sum(axis=1))

    even = rules.ladder.count(contract) / len(rules.ladder)
    notable = min(2 * even, (1 + even) / 2)
    yield Claim(
        "stuck",
        share_of_retries,
        notable,
        subject=contract.name,
        facts={"replays": ("in_hundred", rates[at])},
        also=(_moved(rules, at),),
    )


def _moved(rules: Rules, at: int) -> Variation:
    """Swap a contract with the first, or the first with the last ordinary one."""
    order = list(range(1, len(rules.ladder) + 1))
    other = 0 if at else max(len(ordinary_contracts(rules)) - 1, 1)
    order[at], order[other] = order[other], order[at]
    moved = with_ladder(rules, order)
    changes = tuple((name, getattr(moved, name)) for name in changed_options(rules, moved))
    return Variation("place", changes=changes)


def _edge(own: Setup) -> Iterator[Claim]:
    """Find the contract whose players most surely gain on those who are on another."""

    def edges(setup: Setup) -> Statistic:
        return setup.played.pass_rates() - setup.played.rivals_pass_rates()

    first = edges(own)
    if np.isnan(first.value).all():  # all move in step, or the rivals were not counted
        return
    at = int(first.estimate().low.argmax())
    contract, played = own.rules.ladder[at], own.played
    shares = {"mine": played.pass_rates(), "theirs": played.rivals_pass_rates()}
    yield Claim(
        "best_edge",
        lambda setup: edges(setup)[at],
        0,
        kind="points",
        subject=contract.name,
        facts={name: ("share", each.value[at]) for name, each in shares.items()},
        bears_on=("build_on_pairs",) if PAR in contract.melds else (),
    )


def _hardest(own: Setup, turns: Score) -> Claim:
    """Claim that one contract takes more turns than any other, as it stands on the ladder."""
    assert turns.statistic is not None
    rules, values = own.rules, turns.estimate.value
    ladder, slow = rules.ladder, int(values.argmax())
    others = [at for at, each in enumerate(ladder) if each != ladder[slow]]

    def lead(needed: Statistic) -> Statistic:
        return needed[slow] - needed[max(others, key=lambda at: needed.value[at])]

    def measure(setup: Setup) -> Statistic | None:
        table = setup.rules.replace(dealt_wilds=()), (setup.bots[0],) * rules.players
        if not is_playable(*table):  # a reading may make a contract impossible
            return None
        here, numbers = setup.context.within("all turns"), range(1, len(ladder) + 1)
        deals = scaled_down(setup.games, 3)
        return lead(mean_turns(turn_histograms(here, *table, numbers, solo=False, deals=deals)))

    second = max(others, key=lambda at: values[at])
    return Claim(
        "slowest",
        measure,
        0,
        MEAN_MARGIN * values[slow],
        "extra_turns",
        ladder[slow].name,
        facts={
            "turns": ("extra_turns", values[slow]),
            "aside": aside("finding.slowest.whole_hand")
            if is_whole_hand(rules, slow + 1)
            else aside(),
            "second": ("name", ladder[second].name),
            "second_turns": ("mean", values[second]),
        },
        first=(lead(turns.statistic).estimate(), turns.n),
        unit="deals",
    )
