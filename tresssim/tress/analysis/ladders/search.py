"""The search for a ladder: an evolutionary race of candidates, in whole games on common deals."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from hashlib import sha256
from itertools import combinations_with_replacement, islice, pairwise
from math import ceil, sqrt
from random import Random
from typing import Any, ClassVar, NamedTuple

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from tresssim.inputs.counts import Count, parse_count
from tresssim.inputs.errors import InputError, unknown
from tresssim.results.columns import Columns
from tresssim.runs.context import RunContext
from tresssim.runs.job import Batch
from tresssim.runs.progress import stage
from tresssim.tress.analysis.difficulty.turns import table_turns
from tresssim.tress.analysis.games.endless import check_games_end
from tresssim.tress.analysis.games.line_ups import is_playable
from tresssim.tress.analysis.games.metrics import METRICS
from tresssim.tress.analysis.games.tallies import SeatedGames
from tresssim.tress.analysis.jobs import identity_of, why_slow
from tresssim.tress.bridge.games import play_games
from tresssim.tress.bridge.playable import check_playable
from tresssim.tress.model.bots import Bot
from tresssim.tress.model.codes import WIN
from tresssim.tress.model.contracts import Contract
from tresssim.tress.model.limits import MAX_CONTRACTS
from tresssim.tress.model.rearranging import with_ladder
from tresssim.tress.model.rules import Rules
from tresssim.tress.play.players import seated

RISING, TENSE, GENTLE = AIMS = ("rising", "tense", "gentle")
USUAL_GAMES = 3000
MOST_GAMES = 0.8  # a ladder fits the time if this share of its games ends within it
SPARE_ROUNDS = 0.5  # by which the mean game may miss the rounds that were asked for
_WELL_USED = 0.85  # of the minutes, or else the best ladder would often be one contract
_A_CHANCE = 1 / 3  # of a fair share of the wins, for a player who is alone at the back
_LONGEST_EVENING = 24 * 60

_MOST_INVENTED, _MOST_MELDS = 90, 5
_HEATS, _STRICT_HEATS, _PARENTS = 11, 6, 9
_PARENTS_OF_A_LENGTH = 3
_FINAL = ((32, 12), (12, 5), (6, 2), (3, 1))  # the ladders left, and one in so many of the games
_USUAL_HANDS = 40  # dealt in a game; where there are more, fewer games tell as much
# The new ladders of a heat and the games of each, at the usual size. Both grow with its root.
_NEWCOMERS, _FIRST_GAMES = 50, 80
_LUCK = 0.3  # about two standard deviations of one game's share of rounds, or relative length
_DRAWS = 20  # variations that are weighed for each one that is played
_RIDGE = 0.3

Ladder = tuple[int, ...]  # numbers in the pool


@dataclass(frozen=True)
class Goal:
    """What a ladder should be like, and its limits."""

    aim: str
    rungs: int | None = None
    minutes: int | None = None
    rounds: int | None = None
    invent: bool = False


def parse_aim(aim: object) -> str:
    word = str(aim).strip().lower()
    if word not in AIMS:
        raise unknown("aim", str(aim), AIMS)
    return word


def parse_minutes(minutes: Count) -> int:
    return parse_count(minutes, "minutes", most=_LONGEST_EVENING)


@dataclass(frozen=True)
class Pool:
    """The contracts to choose from. Invented ones are numbered on from the ladder's own."""

    rules: Rules
    invented: tuple[Contract, ...] = ()

    @property
    def numbers(self) -> range:
        return range(1, len(self.rules.ladder) + len(self.invented) + 1)

    @property
    def present(self) -> Ladder:
        return tuple(self.numbers[: len(self.rules.ladder)])

    @property
    def finale(self) -> int | None:
        """Give the number of a whole-hand last contract, which comes last or not at all."""
        return len(self.rules.ladder) if self.rules.last_round == "whole_hand" else None

    def contract(self, number: int) -> Contract:
        return (*self.rules.ladder, *self.invented)[number - 1]

    def rules_of(self, ladder: Ladder) -> Rules:
        # An own contract goes by its number, to keep the cards and buys of that very rung.
        contracts = [n if n <= len(self.rules.ladder) else self.contract(n) for n in ladder]
        ending = "whole_hand" if self.finale in ladder else "contract_only"
        return with_ladder(self.rules, contracts, last_round=ending)


def pool_for(rules: Rules, goal: Goal) -> Pool:
    if goal.invent and rules.hand_sizes:
        raise InputError(
            "no contract can be invented for rules with hand_sizes, since it would have no deal "
            "of its own: set one hand_size, or leave out invent"
        )
    pool = Pool(rules, tuple(islice(_invented(rules), _MOST_INVENTED if goal.invent else 0)))
    if (goal.rungs or 0) > len(pool.numbers):
        hint = "" if goal.invent or rules.hand_sizes else ": ask for fewer, or use invent"
        raise InputError(
            f"rungs is {goal.rungs}, but the contracts to choose from are {len(pool.numbers)}{hint}"
        )
    return pool


def _invented(rules: Rules) -> Iterator[Contract]:
    """Yield new contracts of the ladder's own melds and sizes, the simplest first."""
    melds = sorted({meld for contract in rules.ladder for meld in contract.melds}, key=str)
    sizes = [contract.size for contract in rules.ladder]
    contracts = [
        Contract(chosen)
        for count in range(1, _MOST_MELDS + 1)
        for chosen in combinations_with_replacement(melds, count)
        if min(sizes) <= sum(meld.size for meld in chosen) <= max(sizes)
    ]
    for contract in sorted(contracts, key=lambda each: (len(set(each.melds)), len(each.melds))):
        try:
            check_playable(with_ladder(rules, [contract], last_round="contract_only"))
        except InputError:
            continue
        if contract not in rules.ladder:
            yield contract


class Sums(NamedTuple):
    """What a ladder's games have shown so far. One whose games do not end has none."""

    games: int = 0
    rounds: int = 0
    seconds: int = 0
    most_seconds: int = 0  # the time within which most games end, times the games
    misses: int = 0  # rounds in which someone fails
    downs: int = 0  # rounds in which the first player lays down
    behind: int = 0  # games with a player alone at the back at halfway
    comebacks: int = 0  # that player's wins, in shares of `WIN`

    @property
    def comeback_share(self) -> float:
        return self.comebacks / WIN / self.behind if self.behind else np.nan


class Entry(NamedTuple):
    ladder: Ladder
    first: int  # game
    games: int


@dataclass(frozen=True)
class HeatJob:
    """`sums`: a row of `Sums` for each entry. The unit is a ladder, played for all its games."""

    pool: Pool
    bots: tuple[Bot, ...]
    seed: int
    entries: tuple[Entry, ...]

    unit: ClassVar[str] = "ladders"
    batch_size: ClassVar[int] = 2

    @property
    def rules(self) -> Rules:
        return self.pool.rules

    @property
    def why_slow(self) -> str:
        return why_slow(self.rules, self.bots)

    def identity(self) -> dict[str, Any]:
        more = {
            "invented": [str(contract) for contract in self.pool.invented],
            "pace": [self.rules.turn_seconds, self.rules.deal_seconds],
            "entries": self.entries,
        }
        return identity_of("ladders", self.rules, self.bots, self.seed, **more)

    def play(self, first: int, count: int) -> Batch:
        sums = np.zeros((len(self.entries), len(Sums._fields)), np.int64)
        for at in range(first, first + count):
            sums[at] = self._sums(*self.entries[at])
        return Batch({"sums": sums})

    def _sums(self, ladder: Ladder, first: int, count: int) -> Sums:
        rules = self.pool.rules_of(ladder)
        if first == 0 and not is_playable(rules, self.bots):
            return Sums()
        games, rows = play_games(rules, seated(self.bots), seed=self.seed, first=first, count=count)
        played = SeatedGames(games, rows.reshape(-1, rules.players), games["game"], rules)
        turns = games["turns"] - games["dead_turns"]
        seconds = turns * rules.turn_seconds + games["rounds"] * rules.deal_seconds
        count_comebacks = METRICS["halfway_last_wins"].tallies
        assert count_comebacks
        last = count_comebacks(played)
        return Sums(
            games=count,
            rounds=len(played.rounds),
            seconds=round(seconds.sum()),
            most_seconds=round(count * np.quantile(seconds, MOST_GAMES)),
            misses=played.has_miss.sum(),
            downs=(played.rounds["down_turn"][:, 0] > 0).sum(),
            behind=last["sole_last"].sum(),
            comebacks=last["sole_last_wins"].sum(),
        )


class Found(NamedTuple):
    rules: Rules
    tried: pd.DataFrame  # best first


def search(
    context: RunContext, rules: Rules, bots: tuple[Bot, ...], goal: Goal, games: int
) -> Found:
    """Find the best ladder for this table, whose first player is the one to be gentle to.

    The winner plays up to `games` games. Its figures flatter it: measure it again on other deals.
    """
    pool = pool_for(rules, goal)
    check_games_end(rules, bots)
    with stage("Searching", steps=_HEATS + 2):
        with stage("Measuring the contracts"):
            turns = _turns(context, pool, bots[-1], games) if goal.aim == RISING else {}
        race = _Race(context.fresh("race"), pool, bots, goal, games, turns)
        winner = race.run()
    return Found(pool.rules_of(winner), race.table(winner))


def _turns(context: RunContext, pool: Pool, bot: Bot, deals: int) -> dict[int, float]:
    """Measure the turns that each contract takes, at a table where nobody ends the round."""
    design = context.fresh("design")

    def measure(number: int) -> float:
        contract = pool.contract(number)
        is_repeat = contract in pool.rules.ladder[: number - 1]
        here = design.within(f"{contract} at {number}" if is_repeat else str(contract))
        return float(table_turns(here, pool.rules_of((number,)), bot, deals).value[0])

    return dict(zip(pool.numbers, context.each(measure, pool.numbers), strict=True))


class _Rank(NamedTuple):
    """How far a ladder is from the goal. Each fault outweighs all those after it."""

    too_long: float
    too_short: float
    hopeless: float
    lack: float  # of the aim


@dataclass
class _Race:
    """Each heat plays promising variations of the leaders, and gives the leaders further games."""

    context: RunContext
    pool: Pool
    bots: tuple[Bot, ...]
    goal: Goal
    games: int
    turns: dict[int, float]
    sums: dict[Ladder, Sums] = field(default_factory=dict)
    on_average: bool = False  # the minutes limit the mean game, since no ladder keeps most in time

    def run(self) -> Ladder:
        scale, dice = sqrt(self.games / USUAL_GAMES), Random(self.context.seed)
        room, few = ceil(_NEWCOMERS * scale), min(ceil(_FIRST_GAMES * scale), self.games)
        starts = [*self._cuts(), *(self._drawn(dice) for _ in range(2 * room))]
        self._play(dict.fromkeys(starts, ceil(few / 2)) | {self.pool.present: ceil(self.games / 2)})
        leader = self.sums[self._standings()[0]]
        part = min(_USUAL_HANDS * leader.games / leader.rounds / len(self.bots), 1)
        few, self.games = ceil(few * part), ceil(self.games * part)
        for heat in range(1, _HEATS):
            if heat >= _STRICT_HEATS and self.goal.minutes:
                quickest = min(self._minutes(self.sums[each]) for each in self._standings())
                self.on_average |= quickest > self.goal.minutes
            parents = self._parents()
            varied = dict.fromkeys(self._varied(dice, parents) for _ in range(_DRAWS * room))
            new = self._most_promising([each for each in varied if each not in self.sums])[:room]
            # Where there are few ladders to try, their games go to those that are known.
            again = [*parents, *self._standings()[: (room - len(new)) // 2]]
            self._play(dict.fromkeys(new, few) | dict.fromkeys(again, 2 * few))
        return self._final()

    def table(self, winner: Ladder) -> pd.DataFrame:
        ladders = dict.fromkeys([winner, *self._standings(), self.pool.present])
        return pd.DataFrame([self._row(each, winner) for each in ladders])

    def _row(self, ladder: Ladder, winner: Ladder) -> Columns:
        sums = self.sums[ladder]
        rank = self._rank(ladder, sums)
        return {
            "contracts": "; ".join(self.pool.contract(number).name for number in ladder),
            "rungs": len(ladder),
            "minutes": self._minutes(sums),
            "minutes_of": "most" if self._holds_most_games else "mean",
            "rounds": sums.rounds / sums.games,
            "aim": self.goal.aim,
            "score": -rank.lack,
            "comebacks": sums.comeback_share,
            "fits": len(ladder) in self._lengths and not rank.too_long,
            "too_short": rank.too_short > 0,
            "hopeless": rank.hopeless > 0,
            "present": ladder == self.pool.present,
            "best": ladder == winner,
            "limit": self.goal.minutes or np.nan,
            "n": sums.games,
            "unit": "games",
        }

    def _final(self) -> Ladder:
        """Halve the field and add games, until those that are left have played them all."""
        left = self._standings(hopeful=True)
        with stage("The final"):
            for size, part in _FINAL:
                left, games = left[:size], ceil(self.games / part)
                self._play({each: games - self.sums[each].games for each in left})
                left.sort(key=lambda each: self._rank(each, self.sums[each], hopeful=True))
        return left[0]

    def _play(self, further: dict[Ladder, int]) -> None:
        """Play each ladder's next games, so that all have played the same deals from the first."""
        done = {ladder: self.sums.setdefault(ladder, Sums()).games for ladder in further}
        entries = tuple(
            Entry(ladder, done[ladder], min(count, self.games - done[ladder]))
            for ladder, count in further.items()
            if count > 0 and done[ladder] < self.games
        )
        if not entries:
            return
        job = HeatJob(self.pool, self.bots, self.context.seed, entries)
        name = sha256(json.dumps(job.identity()).encode()).hexdigest()[:12]
        rows = self.context.within(name).run(job, len(entries), "Racing")["sums"]
        for entry, row in zip(entries, rows, strict=True):
            self.sums[entry.ladder] = Sums(*(row + self.sums[entry.ladder]).tolist())
        self.context.games_played.append(int(rows[:, 0].sum()))

    def _standings(self, *, hopeful: bool = False) -> list[Ladder]:
        ranks = {
            ladder: self._rank(ladder, sums, hopeful=hopeful)
            for ladder, sums in self.sums.items()
            if sums.games and len(ladder) in self._lengths
        }
        if not ranks:
            raise InputError(
                f"games do not end on any ladder that was tried with rungs={self.goal.rungs}"
            )
        return sorted(ranks, key=ranks.__getitem__)

    def _parents(self) -> list[Ladder]:
        """Pick leaders of several lengths, since few single changes lead from one to another."""
        most = _PARENTS_OF_A_LENGTH if len(self._lengths) > 1 else _PARENTS
        parents: list[Ladder] = []
        for ladder in self._standings():
            if sum(len(each) == len(ladder) for each in parents) < most:
                parents.append(ladder)
        return parents[:_PARENTS]

    def _most_promising(self, ladders: list[Ladder]) -> list[Ladder]:
        """Rank ladders that have not played, by a ridge regression on those that have."""
        known = [ladder for ladder, sums in self.sums.items() if sums.games]
        totals = np.array([self.sums[ladder] for ladder in known], float)
        features = self._features(known)
        alike = (features @ features.T).toarray() + _RIDGE * np.eye(len(known))
        model = features.T @ np.linalg.solve(alike, totals / totals[:, :1])
        guesses = (self._features(ladders) @ model).clip(min=1e-6) * self.games
        ranks = {
            ladder: self._rank(ladder, Sums(self.games, *guess[1:]))
            for ladder, guess in zip(ladders, guesses.tolist(), strict=True)
        }
        return sorted(ranks, key=ranks.__getitem__)

    def _features(self, ladders: list[Ladder]) -> csr_array:
        """Say of each contract whether a ladder has it, how late, and beside which others.

        Neighbours matter, since a player who is ahead on a quick contract shuts the others out.
        """
        size = len(self.pool.numbers) + 1
        cells = []
        for row, ladder in enumerate(ladders):
            cells += [(row, number, 1.0) for number in (0, *ladder)]
            cells += [(row, size + n, at / len(ladder) - 0.5) for at, n in enumerate(ladder)]
            cells += [(row, (2 + a) * size + b, 0.5) for a, b in pairwise((0, *ladder, 0))]
        rows, columns, values = np.reshape(cells, (-1, 3)).T
        places = rows.astype(int), columns.astype(int)
        return csr_array((values, places), shape=(len(ladders), (2 + size) * size))

    def _rank(self, ladder: Ladder, sums: Sums, *, hopeful: bool = False) -> _Rank:
        """A `hopeful` rank gives a ladder the benefit of the games that it has not played yet."""
        goal = self.goal
        unplayed = max(1 - sqrt(sums.games / self.games), 0) if hopeful else 0
        luck = _LUCK * unplayed / sqrt(sums.games)
        over, under = [], []
        if goal.minutes:
            used = self._minutes(sums) / goal.minutes
            over.append(used - 1)
            under.append(_WELL_USED - used)
        if goal.rounds:
            over.append((sums.rounds / sums.games - SPARE_ROUNDS) / goal.rounds - 1)
            under.append(1 - (sums.rounds / sums.games + SPARE_ROUNDS) / goal.rounds)
        if goal.aim == RISING:
            score = min((self.turns[b] - self.turns[a] for a, b in pairwise(ladder)), default=0)
        else:
            score = (sums.misses if goal.aim == TENSE else sums.downs) / sums.rounds + luck
        could_grow = len(ladder) < self._lengths[-1]
        return _Rank(
            too_long=max(max(over, default=0) - luck, 0),
            too_short=max(min(under, default=0) - luck, 0) if could_grow else 0,
            hopeless=self._hopeless(sums, 1 + unplayed),
            lack=-score,
        )

    @property
    def _holds_most_games(self) -> bool:
        return bool(self.goal.minutes) and not self.on_average

    def _minutes(self, sums: Sums) -> float:
        return (sums.most_seconds if self._holds_most_games else sums.seconds) / sums.games / 60

    def _hopeless(self, sums: Sums, errors: float = 1) -> float:
        """Give how far comebacks are too rare for a tense game, beyond so many standard errors."""
        if self.goal.aim != TENSE or not sums.behind:
            return 0
        present = self.sums[self.pool.present].comeback_share
        least = float(np.fmin(_A_CHANCE / len(self.bots), present))
        error = sqrt(least * (1 - least) / sums.behind)
        return max(least - sums.comeback_share - errors * error, 0)

    @cached_property
    def _lengths(self) -> range:
        """Give the numbers of rungs that are allowed."""
        goal = self.goal
        if goal.rungs or not (goal.minutes or goal.rounds):
            rungs = goal.rungs or len(self.pool.present)
            return range(rungs, rungs + 1)
        return range(1, min(len(self.pool.numbers), MAX_CONTRACTS) + 1)

    def _cuts(self) -> Iterator[Ladder]:
        """Yield the present ladder cut to each length, with its last contract and without."""
        present = self.pool.present
        for rungs in self._lengths:
            if rungs <= len(present):
                yield self._in_order(present[:rungs])
                yield self._in_order((*present[: rungs - 1], present[-1]))

    def _drawn(self, dice: Random) -> Ladder:
        return self._in_order(dice.sample(self.pool.numbers, dice.choice(self._lengths)))

    def _varied(self, dice: Random, parents: list[Ladder]) -> Ladder:
        """Move, replace, add or drop one to four contracts of a parent."""
        ladder = list(dice.choice(parents))
        for _ in range(dice.choice((1, 2, 3, 4))):
            spare = [number for number in self.pool.numbers if number not in ladder]
            changes = ["move", "replace"] if spare else ["move"]
            changes += [
                c for c, step in (("add", 1), ("drop", -1)) if len(ladder) + step in self._lengths
            ]
            change = dice.choice(changes)
            taken = None if change == "add" else ladder.pop(dice.randrange(len(ladder)))
            if change != "drop":
                number = taken if taken and change == "move" else dice.choice(spare)
                ladder.insert(dice.randint(0, len(ladder)), number)
        return self._in_order(ladder)

    def _in_order(self, ladder: Iterable[int]) -> Ladder:
        """Put a whole-hand contract last and, if the aim is to rise, the quickest first."""
        finale = self.pool.finale
        return tuple(sorted(ladder, key=lambda n: (n == finale, self.turns.get(n, 0))))
