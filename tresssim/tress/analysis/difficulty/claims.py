"""What is worth saying of the contracts, and how each claim is measured again."""

from collections.abc import Iterator, Mapping

import numpy as np

from tresssim.results.findings import Variation
from tresssim.stats.grouped import Statistic, share_of
from tresssim.stats.intervals import Estimate
from tresssim.stats.verdicts import MEAN_MARGIN
from tresssim.tress.analysis.difficulty.experiments import Score
from tresssim.tress.analysis.difficulty.pass_rates import against_all, race, race_statistics
from tresssim.tress.analysis.difficulty.turns import mean_turns, turn_histograms
from tresssim.tress.analysis.games.line_ups import is_playable, scaled_down
from tresssim.tress.analysis.tries import Claim, Setup
from tresssim.tress.model.bots import Bot
from tresssim.tress.model.contracts import PAR
from tresssim.tress.model.rearranging import ordinary_contracts, with_ladder
from tresssim.tress.model.rules import Rules
from tresssim.tress.model.sweeps import changed_options

_OPENING = 0.4  # of the ladder


def contract_claims(setup: Setup, scores: Mapping[str, Score]) -> Iterator[Claim]:
    """List the claims, best first. `scores` are the first bot's, by measure."""
    if len(set(setup.rules.ladder)) < 2:  # nothing stands out among one
        return
    if setup.known[setup.rules, setup.bots, True].games_end:
        yield from _quiet_start(setup)
        yield from _stuck(setup)
    yield from _edge(setup, scores)
    yield _slowest(setup, scores["table_turns"])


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
    at = int(
        (played.retries().sum(axis=0) / played.tallies["arrivals"].sum(axis=0).clip(1)).argmax()
    )
    contract = rules.ladder[at]

    def share_of_retries(setup: Setup) -> Statistic:
        retries = setup.played.retries()
        is_it = np.array([each == contract for each in setup.rules.ladder])
        return share_of(retries[:, is_it].sum(axis=1), retries.sum(axis=1))

    even = rules.ladder.count(contract) / len(rules.ladder)
    notable = min(2 * even, (1 + even) / 2)
    yield Claim(
        "stuck", share_of_retries, notable, subject=contract.name, also=(_moved(rules, at),)
    )


def _moved(rules: Rules, at: int) -> Variation:
    """Swap a contract with the first, or the first with the last ordinary one."""
    order = list(range(1, len(rules.ladder) + 1))
    other = 0 if at else max(len(ordinary_contracts(rules)) - 1, 1)
    order[at], order[other] = order[other], order[at]
    moved = with_ladder(rules, order)
    changes = tuple((name, getattr(moved, name)) for name in changed_options(rules, moved))
    return Variation("place", changes=changes)


def _edge(own: Setup, scores: Mapping[str, Score]) -> Iterator[Claim]:
    edges = scores["edge"]
    if np.isnan(edges.estimate.value).any():  # stored before the rivals were counted
        return
    at = int(edges.estimate.value.argmax())
    contract = own.rules.ladder[at]

    def edge(setup: Setup) -> Statistic | None:
        if not (table := _staged(setup)):
            return None
        raced = race(
            setup.context.within(f"edge {at}"), *table, scaled_down(setup.games, 4), [at + 1]
        )
        return race_statistics(raced, setup.rules.players, against_all)["edge"][0]

    shares = {"mine": "pass_rate", "theirs": "rivals_pass_rate"}
    yield Claim(
        "best_edge",
        edge,
        0,
        kind="points",
        subject=contract.name,
        facts={name: ("share", scores[of].estimate.value[at]) for name, of in shares.items()},
        bears_on=("build_on_pairs",) if PAR in contract.melds else (),
        first=_one_of(edges, at),
        unit="deals",
    )


def _slowest(own: Setup, turns: Score) -> Claim:
    values, ladder = turns.estimate.value, own.rules.ladder
    quick, slow = int(values.argmin()), int(values.argmax())

    def turns_needed(setup: Setup) -> Statistic | None:
        if not (table := _staged(setup)):
            return None
        here = setup.context.within("turns")
        return mean_turns(turn_histograms(here, *table, [slow + 1], solo=False, deals=setup.games))[
            0
        ]

    return Claim(
        "slowest",
        turns_needed,
        margin=2 * MEAN_MARGIN * values[slow],
        kind="mean",
        subject=ladder[slow].name,
        facts={"quick": ("name", ladder[quick].name), "least": ("mean", values[quick])},
        first=_one_of(turns, slow),
        unit="deals",
    )


def _staged(setup: Setup) -> tuple[Rules, tuple[Bot, ...]] | None:
    """Give a table of equals, unless a reading has made a contract impossible."""
    rules, bots = setup.rules.replace(dealt_wilds=()), (setup.bots[0],) * setup.rules.players
    return (rules, bots) if is_playable(rules, bots) else None


def _one_of(score: Score, at: int) -> tuple[Estimate, int]:
    return Estimate(*(part[at] for part in score.estimate)), score.n
