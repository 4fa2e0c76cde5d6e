"""The strength of `expert` against its effort. It takes long, so `make bench` leaves it out.

    python -m benchmarks.expert --rivals sharp --efforts 12 50 200 --games 300 --csv FILE
    python -m benchmarks.expert --csv FILE --plot docs/images/expert.png

Its share of the wins is measured twice in the same games. `counted` is the games won. `summed`
is the base bot's share plus what each overruling gained: both moves are played on from the true
hands by the quick bots, with the stock shuffled anew, and the round's end is valued by how often
the base bot wins from those places. The gains add up to the difference in wins, with less noise.
"""

import argparse
import time
from collections import defaultdict
from pathlib import Path

import numpy as np
import pandas as pd

import tresssim as ts
from tresssim.jit.records import new_record
from tresssim.results.columns import columns, estimate_of
from tresssim.stats.grouped import mean_of, share
from tresssim.tress.bridge.games import play_games
from tresssim.tress.bridge.live import PythonPlayer
from tresssim.tress.bridge.records import reply_for
from tresssim.tress.engine.asking import MOST_PLAYS, answer
from tresssim.tress.engine.state import Game, copy_game
from tresssim.tress.model.bots import EXPERT_BASES, Bot, parse_bot
from tresssim.tress.model.codes import WIN
from tresssim.tress.model.moves import Kind
from tresssim.tress.play.expert import seat_expert

RULES = ts.Rules()
SEATS = range(RULES.players)
BASE_GAMES = 8000  # in each seat
SHUFFLES = 30


def line_up(seat, player, rival):
    return [player if at == seat else rival for at in SEATS]


def base_results(base, rival, seed):
    """The base bot's wins, and the share that it wins from each set of places, its own first."""
    size, wins = len(RULES.ladder) + 1, []
    won, reached = np.zeros((2, *[size] * RULES.players))
    for seat in SEATS:
        first = seat * BASE_GAMES
        games, rounds = play_games(
            RULES, line_up(seat, base, rival), seed=seed, first=first, count=BASE_GAMES
        )
        wins.append(games["win"][:, seat] / WIN)
        rounds = np.roll(rounds.reshape(-1, RULES.players), -seat, axis=1)
        places = rounds["contract"] - (rounds["down_turn"] == 0)
        for order in ([0, 1, 2], [0, 2, 1]):
            np.add.at(won, tuple(places[:, order].T), wins[-1][rounds["game"][:, 0] - first])
            np.add.at(reached, tuple(places[:, order].T), 1)
    # Places that were never reached are lopsided ones, in which the leader wins.
    mine, *theirs = np.indices(won.shape)
    guess = 1 / (1 + np.exp(np.maximum(*theirs) - mine))
    guess = np.where(np.maximum(mine, np.maximum(*theirs)) == size - 1, mine == size - 1, guess)
    return np.concatenate(wins), (won + guess) / (reached + 1)


class Auditor:
    """Plays as `expert`, and notes its time and what each overruling gained."""

    def __init__(self, bot, win_shares, seed):
        self.expert, self.win_shares = seat_expert(bot), win_shares
        self.seconds, self.gains = 0.0, defaultdict(float)
        self.random, self.trial = np.random.default_rng(seed), new_record(Game)
        self.plays = np.empty(MOST_PLAYS, np.int32)

    def decide(self, live):
        start = time.process_time()
        move = self.expert.decide(live)
        self.seconds += time.process_time() - start
        if move.bot is None and move.kind != Kind.AS_BOT:
            usual = live.suggest(self.expert.bot)
            for _ in range(SHUFFLES):
                shuffle = self.random.integers(2**63, size=len(self.trial.draw_streams) * 4)
                gain = self.worth(live, move, shuffle) - self.worth(live, usual, shuffle)
                self.gains[live.state.number] += gain / SHUFFLES
        return move

    def worth(self, live, move, shuffle):
        trial = self.trial
        copy_game(trial, live.state, live.record, False)
        trial.is_rollout, trial.is_logged = True, False
        np.asarray(trial.draw_streams).view(np.int64)[:] = shuffle
        trial.players[live.seat].asked = 0
        games, records = (np.asarray(each).reshape(1) for each in (trial, live.record))
        answer(games, records, reply_for(move, trial), move.card, move.meld, self.plays)
        seats = np.asarray(trial.table.seats)[: RULES.players]
        places = (seats["contract"] + seats["is_down"]).tolist()
        return self.win_shares[*places[live.seat :], *places[: live.seat]]


def measure(built_on, rival, efforts, games, seed):
    base_wins, win_shares = base_results(Bot(built_on), rival, seed + 1)
    base = mean_of(base_wins, 1).estimate()
    row = {"rivals": str(rival), "effort": 0, "seconds": 0.0, "n": len(base_wins)}
    yield row | columns("counted", base, named=True) | columns("summed", base, named=True)
    for effort in efforts:
        bot = parse_bot(f"expert:effort={effort}:counts={EXPERT_BASES.index(built_on)}")
        auditor, wins = Auditor(bot, win_shares, seed), []
        player = PythonPlayer(auditor.decide, auditor.expert.bot, auditor.expert.steps)
        for game in range(games):
            seat = game % RULES.players
            rows, _ = play_games(
                RULES, line_up(seat, player, rival), seed=seed, first=game, count=1
            )
            wins.append(rows["win"][0, seat] / WIN)
        gain = mean_of([auditor.gains[game] for game in range(games)], 1).estimate()
        reach = np.hypot(gain.high - gain.value, base.high - base.value)
        summed = base.value + gain.value + np.array([0, -reach, reach])
        yield (
            row
            | {"effort": effort, "seconds": auditor.seconds / games, "n": games}
            | columns("counted", share(wins, 1), named=True)
            | columns("summed", summed, named=True)
        )


def plot(table, path):
    from matplotlib.figure import Figure

    figure = Figure(figsize=(6, 3.2), layout="constrained")
    axes = figure.subplots()
    for rivals, rows in table.drop_duplicates(["rivals", "effort"], keep="last").groupby("rivals"):
        rows = rows.sort_values("effort")
        value, low, high = (100 * each for each in estimate_of(rows, "summed"))
        line = axes.errorbar(rows["effort"], value, [value - low, high - value], marker="o", ms=4)
        axes.text(0, value.iloc[0] - 4.5, f"against two {rivals}", color=line[0].get_color())
    efforts = sorted(set(table["effort"]))
    axes.set_xscale("symlog", base=2, linthresh=efforts[1])
    axes.set_xticks(efforts, ["sharp", *efforts[1:]])
    axes.set(xlabel="effort", ylabel="share of the wins, %", ylim=(25, 65))
    axes.set_title("expert's strength, with 95% intervals", loc="left")
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(axis="y", alpha=0.3)
    figure.savefig(path, dpi=110)


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--base", choices=EXPERT_BASES, default="sharp")
    parser.add_argument("--rivals", type=parse_bot, default="sharp")
    parser.add_argument("--efforts", type=int, nargs="+", default=[12, 50, 200])
    parser.add_argument("--games", type=int, default=300)
    parser.add_argument("--seed", type=int, default=9001)
    parser.add_argument("--csv", type=Path, help="add the rows to this file")
    parser.add_argument("--plot", type=Path, help="play nothing, and draw the rows of --csv")
    given = parser.parse_args()
    if given.plot:
        plot(pd.read_csv(given.csv), given.plot)
        return
    for row in measure(given.base, given.rivals, given.efforts, given.games, given.seed):
        table = pd.DataFrame([row]).round(4)
        print(table.to_string(index=False), flush=True)
        if given.csv:
            table.to_csv(given.csv, mode="a", header=not given.csv.exists(), index=False)


if __name__ == "__main__":
    main()
