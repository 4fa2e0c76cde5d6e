"""Will I be down before the round ends, with my contract against theirs?

The experiment assigns the contracts. In whole games only the leaders reach the late ones.
"""

from collections.abc import Callable, Sequence
from math import ceil

import numpy as np
import pandas as pd

from tresssim.results.columns import Columns, columns
from tresssim.runs.context import RunContext
from tresssim.runs.job import Array, Tallies, add_tallies
from tresssim.runs.progress import stage
from tresssim.stats.grouped import Statistic, mean_of, share_of
from tresssim.tress.analysis.by_contract import by_contract
from tresssim.tress.analysis.difficulty.round_jobs import RaceJob
from tresssim.tress.model.arguments import choose_contracts
from tresssim.tress.model.bots import Bot
from tresssim.tress.model.rules import Rules


def race(
    context: RunContext, rules: Rules, bots: Sequence[Bot], deals: int, mine: Sequence[int] = ()
) -> Tallies:
    """`rounds` is (groups, mine), and the other tallies are (groups, mine, theirs)."""
    numbers = tuple(range(1, len(rules.ladder) + 1))

    def play(number: int) -> Tallies:
        job = RaceJob(rules, tuple(bots), number, numbers, context.seed)
        return context.within(f"contract-{number}").run(job, deals, rules.contract(number).name)

    with stage("Pass rates", steps=len(mine or numbers)):
        rows = context.each(play, mine or numbers)
    shared = (name for name in rows[0] if all(name in row for row in rows))
    return {name: np.stack([row[name] for row in rows], axis=1) for name in shared}


def rotated_pass_rates(
    context: RunContext, rules: Rules, bots: tuple[Bot, ...], rounds: int
) -> tuple[Statistic, int]:
    """From about so many rounds in all, and the rounds behind each. Every bot has its turn."""
    seatings = dict.fromkeys(bots[shift:] + bots[:shift] for shift in range(len(bots)))
    contracts = len(rules.ladder)
    deals, raced = ceil(rounds / (len(seatings) * contracts**2)), Tallies()
    with stage("Single rounds", steps=len(seatings)):
        for number, seated in enumerate(seatings):
            more = race(context.within(f"pass rates {number}"), rules, seated, deals)
            add_tallies(raced, {name: more[name] for name in ("rounds", "passes")})
    return average_pass_rate(raced), deals * len(seatings) * contracts


def race_statistics(
    raced: Tallies, players: int, view: Callable[[Array], Array]
) -> dict[str, Statistic]:
    """Of the cells that `view` picks or sums. What an older run never counted has no data."""
    rounds = view(np.broadcast_to(raced["rounds"][..., None], raced["passes"].shape))

    def sums(name: str) -> tuple[Array, Array]:
        return (view(raced[name]), rounds) if name in raced else (0 * rounds, 0 * rounds)

    mine = share_of(*sums("passes"))
    passes, counted_rounds = sums("rivals_passes")
    theirs = share_of(passes / (players - 1), counted_rounds)
    return {
        "pass_rate": mine,
        "rivals_pass_rate": theirs,
        "edge": mine - theirs,
        "round_turns": mean_of(*sums("round_turns")),
    }


def against_all(cells: Array) -> Array:
    """Against opponents who are on each contract of the ladder equally often."""
    return np.asarray(cells.sum(axis=2))


def against_same(cells: Array) -> Array:
    """With everyone on my contract."""
    return np.diagonal(cells, axis1=1, axis2=2)


def average_pass_rate(raced: Tallies) -> Statistic:
    return share_of(against_all(raced["passes"]), raced["rounds"] * raced["passes"].shape[2])


def pass_matrix(rules: Rules, raced: Tallies) -> pd.DataFrame:
    chosen, found = choose_contracts(rules), race_statistics(raced, rules.players, np.asarray)
    values = {
        "theirs": [number for number, _ in chosen] * len(chosen),
        "theirs_name": [contract.name for contract in rules.ladder] * len(chosen),
        **columns("pass_rate", found.pop("pass_rate").estimate()),
        "stalled_rounds": raced["stalls"].sum(axis=0).ravel(),
        **_side_columns(found),
    }
    return by_contract(chosen, values, n=_deals(raced), unit="deals")


def pass_rates(rules: Rules, raced: Tallies) -> pd.DataFrame:
    found, same = (race_statistics(raced, rules.players, v) for v in (against_all, against_same))
    found |= {"round_turns": same["round_turns"], "shared_pass_rate": same["pass_rate"]}
    values = {
        **columns("pass_rate", found.pop("pass_rate").estimate()),
        "stalled_rounds": raced["stalls"].sum(axis=(0, 2)),
        **_side_columns(found),
    }
    deals = _deals(raced) * len(rules.ladder)
    return by_contract(choose_contracts(rules), values, n=deals, unit="deals")


def _side_columns(statistics: dict[str, Statistic]) -> Columns:
    found: Columns = {}
    for name, statistic in statistics.items():
        found |= columns(name, statistic.estimate(), named=True)
    return found


def _deals(raced: Tallies) -> int:
    return int(raced["rounds"][:, 0].sum())
