"""Fit the weights of `adept` by policy iteration in games against itself.

    python experiments/fit_adept.py tresssim/tress/model/weights/adept.toml

It starts from `sharp`. At sampled decisions, two moves are each played to the end of the round from
the true hands, with common random numbers, and valued by the chance to win the game, or by
the points where those decide. A logistic regression, weighted by the gap between the two, then fits
the weights to all samples so far. It takes about ten CPU minutes.

Stored games rest on released weights: a new fit is a new bot.
"""

import argparse
import tomllib
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import tomli_w
from scipy.optimize import minimize
from scipy.special import expit, log_expit

import tresssim as ts
from tresssim.jit import helper, kernel
from tresssim.jit.intrinsics import popcount
from tresssim.jit.records import dtype_of, new_record
from tresssim.jit.streams import Stream, random_below, random_fraction, start_stream
from tresssim.tress.bridge.bots import CONTRACTS, WEIGHTS, weight_records, write_style
from tresssim.tress.bridge.games import ladder_record
from tresssim.tress.bridge.utility import win_model
from tresssim.tress.engine.boards import nth_card
from tresssim.tress.engine.bots import scoring
from tresssim.tress.engine.bots.weights import Weights
from tresssim.tress.engine.game import close_round, start_game
from tresssim.tress.engine.hand_status import distance, spare_cards
from tresssim.tress.engine.lookahead.rollouts import HORIZON, start_draws
from tresssim.tress.engine.lookahead.win_model import Standings, win_chance
from tresssim.tress.engine.replies import ACCEPT, AS_BOT, PASS, THROW
from tresssim.tress.engine.round import play_until_asked
from tresssim.tress.engine.state import Game, copy_position
from tresssim.tress.engine.table import top_discard
from tresssim.tress.model.bots import Bot
from tresssim.tress.model.codes import BUY, DISCARD, ROUND_OVER
from tresssim.tress.model.limits import MAX_TURNS_EACH

FIRST_SEED = 100  # strength is measured on others
PARTS = HELPFUL, GAMBLE, KEEP, DOWN = range(4)
PART_NAMES = ("helpful", "gamble", "keep", "down")
FEATURES = [dtype_of(Weights)[name].names for name in PART_NAMES]
NEVER_NEGATIVE = {*FEATURES[GAMBLE][: FEATURES[GAMBLE].index("surplus")], "outs", "outs_when_near"}
RIDGE = 100
LEAST_SAMPLES = 5000
LEAST_STAKE = 0.03  # so that games which are all but decided add no noise

# The chance to sample a buy and a discard, on a usual contract and on a whole-hand one.
USUAL, LAST, BOTH = [[0.4, 0.3], [0, 0]], [[0, 0], [1, 0.7]], [[0.4, 0.3], [1, 0.7]]
READY = ("carioca", "continental", "contract-rummy", "kalooki", "knakk", "may-i", "shanghai")
# The rules, what to sample, and how many samples in each step.
TABLES = [
    (ts.Rules(), USUAL, 700_000),
    (ts.Rules.load("no-buying"), BOTH, 250_000),
    *((ts.Rules(players=players), USUAL, 120_000) for players in (2, 4, 5)),
    *((ts.Rules.load(name), USUAL, 50_000) for name in ("half-wilds", "jokers", "easy-finish")),
    *(
        (ts.Rules(players=len(start), head_start=start), LAST, 50_000)
        for start in ([13, 13, 13], [14, 13, 12], [15, 14, 14], [14, 13], [14, 14, 13, 13])
    ),
    (ts.Rules.load("on-points"), BOTH, 150_000),
    *((ts.Rules.load(name), BOTH, 60_000) for name in READY),
]


@helper
def _worth_of(game, trial, rules, model, now, kind, card, deal):
    """Play one move out, and give the chance to win that it leaves, or else the points gained."""
    copy_position(trial, game, rules)
    trial.table.turn = max(game.table.turn, (MAX_TURNS_EACH - HORIZON) * rules.players)
    start_draws(trial, rules, game.seed, deal)
    for seat in range(rules.players):
        trial.players[seat].asked = 0
    trial.players[game.to_move].reply.kind, trial.players[game.to_move].reply.card = kind, card
    play_until_asked(trial, rules)
    if rules.points_decide:
        rivals = 0
        for seat in range(rules.players):
            rivals += trial.players[seat].row.penalty * (seat != game.to_move)
        return rivals / (rules.players - 1) - trial.players[game.to_move].row.penalty
    for seat in range(rules.players):
        public = trial.table.seats[seat]
        now.contract[seat], now.points[seat] = public.contract, public.points
        now.moves_on[seat] = public.is_down
    return win_chance(model, now, rules, game.to_move)


@helper
def _stake(game, rules, model, now):
    """Give what a good round is worth over a bad one, by which every round counts alike."""
    if rules.points_decide:
        return 1.0
    for seat in range(rules.players):
        public = game.table.seats[seat]
        now.contract[seat], now.points[seat] = public.contract, public.points
        now.moves_on[seat] = 1.0 if public.contract < rules.contract_count - 1 else 0.3
    now.moves_on[game.to_move] = 1
    good = win_chance(model, now, rules, game.to_move)
    now.moves_on[game.to_move] = 0
    return good - win_chance(model, now, rules, game.to_move) + LEAST_STAKE


@helper
def _buy_features(me, table, rules, units, features):
    """A score is linear, so a feature is the score under a single weight of 1."""
    if not scoring.weighs_buy(me, table, rules) or distance(me, table, rules) == 0:
        return -1
    card = top_discard(table)
    is_help = scoring.is_helpful(me, table, rules, card)
    for at in range(len(features)):
        features[at] = scoring.buy_margin(me, table, rules, card, units[GAMBLE, at].gamble, is_help)
    return HELPFUL if is_help else GAMBLE


@helper
def _two_discards(me, table, rules, stream):
    """Pick the bot's discard and another: mostly its next choice, or else any that it may make."""
    cards = me.hand.naturals.copies.once
    if scoring.aims_at_contract(me, table, rules):
        cards &= me.status.spare
    elif not table.seats[me.seat].is_down:
        cards &= spare_cards(me, table, rules) if distance(me, table, rules) else 0
    if popcount(cards) < 2:
        return -1, -1
    first = scoring.least_promising(me, table, rules, cards)
    cards ^= 1 << first
    if random_below(stream, 2):
        return first, scoring.least_promising(me, table, rules, cards)
    return first, nth_card(cards, random_below(stream, popcount(cards)))


@helper
def _add_keep_features(me, table, rules, card, units, sign, features):
    may_lose = scoring.may_lose_outs(me, table, rules) >> card & 1
    outs = scoring.outs_lost(me, rules, card) if may_lose else 0
    for at in range(len(features)):
        scoring.note_worths(me, table, rules, 1 << card, units[at], outs)
        features[at] += sign * me.worths[card]


@kernel
def sample(game, trial, rules, model, now, stream, units, chances, features, gains, groups):
    """Fill in rows of features, what the first of two moves gained, and the weights in question."""
    row, table = 0, game.table
    start_stream(stream, game.seed, 0, 0, 0)
    start_game(game, rules, 0)
    while row < len(gains):
        if play_until_asked(game, rules) == ROUND_OVER:
            close_round(game, rules)
            if game.row.finished or game.round_number == rules.max_rounds:
                start_game(game, rules, game.number + 1)
            continue
        asked, is_discard = game.players[game.to_move], game.step == DISCARD
        is_sampled = random_fraction(stream) < chances[int(asked.all_at_once), int(is_discard)]
        if is_sampled and asked.row.turns < HORIZON // 2:
            copy_position(trial, game, rules)
            me, part, one, other = trial.players[game.to_move], -1, 0, 0
            if is_discard:
                one, other = _two_discards(me, table, rules, stream)
                if one >= 0:
                    part = DOWN if table.seats[me.seat].is_down else KEEP
                    _add_keep_features(me, table, rules, other, units[part], 1, features[row])
                    _add_keep_features(me, table, rules, one, units[part], -1, features[row])
            else:
                part = _buy_features(me, table, rules, units, features[row])
            if part >= 0:
                first, second = (THROW, THROW) if is_discard else (ACCEPT, PASS)
                gain = _worth_of(game, trial, rules, model, now, first, one, row)
                gain -= _worth_of(game, trial, rules, model, now, second, other, row)
                gains[row] = gain / _stake(game, rules, model, now)
                groups[row, 0], groups[row, 1] = asked.all_at_once, part
                row += 1
        asked.reply.kind = AS_BOT


def collect(weights, rules, chances, count, seed):
    """Give the samples that had a gain or a loss, by the game, contract and part of the weights."""
    game = new_record(Game)
    game.seed = seed
    for player in game.players[: rules.players]:
        write_style(player.style, Bot("adept"))
        np.asarray(player.style.weights)[:] = weight_records(weights)
        player.asked = BUY | DISCARD
    units = np.zeros((len(PARTS), max(map(len, FEATURES))), dtype_of(Weights))
    for part in PARTS:
        for at, name in enumerate(FEATURES[part]):
            units[part, at][PART_NAMES[part]][name] = 1
    features = np.zeros((count, units.shape[1]), np.float32)
    gains, groups = np.zeros(count), np.zeros((count, 2), np.int64)
    records = game, new_record(Game), ladder_record(rules)
    valuing = win_model(rules, Bot("sharp")), new_record(Standings), new_record(Stream)
    sample(*records, *valuing, units, np.array(chances, float), features, gains, groups)
    kind = "points" if rules.winner == "fewest_points" else "race"
    for is_last, part in np.unique(groups, axis=0).tolist():
        rows = (groups == (is_last, part)).all(axis=1) & (gains != 0)
        yield (kind, CONTRACTS[is_last], part), (features[rows, : len(FEATURES[part])], gains[rows])


def regress(features, gains, names):
    """Fit weights whose score has the sign of the expected gain."""
    scale = np.sqrt((features.astype(float) ** 2).mean(axis=0)) + 1e-9
    signed = (features / scale * np.sign(gains)[:, None]).astype(float)
    importance = np.abs(gains) / np.abs(gains).mean()

    def loss(weights):
        margins = signed @ weights
        value = RIDGE * weights @ weights / 2 - importance @ log_expit(margins)
        return value, RIDGE * weights - (importance * expit(-margins)) @ signed

    bounds = [(0 if name in NEVER_NEGATIVE else None, None) for name in names]
    found = minimize(loss, np.zeros(len(names)), jac=True, method="L-BFGS-B", bounds=bounds).x
    return {
        name: float(f"{each:.3g}") for name, each in zip(names, found / scale, strict=True) if each
    }


def refit(weights, samples):
    for (kind, contract, part), found in samples.items():
        features, gains = (np.concatenate(column) for column in zip(*found, strict=True))
        # In a race, no fit has beaten buying every card that helps.
        is_fixed = part == HELPFUL and weights[kind][contract].get("buys_every_help")
        if len(gains) < LEAST_SAMPLES or is_fixed:
            continue
        # Counting the lost outs is slow, and is worth it only on the last contract.
        unused = ("buys_left",) if contract == "last" else ("buys_left", "outs", "outs_when_near")
        used = [name not in unused for name in FEATURES[part]]
        names = np.compress(used, FEATURES[part]).tolist()
        weights[kind][contract][PART_NAMES[part]] = regress(features[:, used], gains, names)
    # Playing for points with a free discard, fitted gambles did worse in whole games than none.
    weights["points"]["usual"]["gamble"]["free_discard"] = 100.0


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("out", type=Path, help="the file to write the weights to")
    parser.add_argument("--steps", type=int, default=4)
    parser.add_argument("--size", type=float, default=1, help="a multiple of the usual samples")
    given = parser.parse_args()
    text = (WEIGHTS / "sharp.toml").read_text(encoding="utf-8")
    weights = {kind: tomllib.loads(text)["race"] for kind in ("race", "points")}
    for contracts in weights.values():
        contracts["last"]["contract_first"] = True
    weights["points"]["usual"] |= {"buys_every_help": False, "helpful": {"base": -1}}
    samples = {}
    for step in range(given.steps):
        first = FIRST_SEED + step * len(TABLES)
        jobs = [
            collect(weights, rules, chances, round(count * given.size), seed)
            for seed, (rules, chances, count) in enumerate(TABLES, first)
        ]
        with ThreadPoolExecutor(2) as pool:
            for found in pool.map(dict, jobs):
                for key, rows in found.items():
                    samples.setdefault(key, []).append(rows)
        refit(weights, samples)
        heading = "# Written by experiments/fit_adept.py. engine/bots/weights.py explains them.\n\n"
        # The samples need every card scored, so its short cuts are taken only in play.
        brisk = {name: {"is_brisk": True} | each for name, each in weights["race"].items()}
        given.out.write_text(heading + tomli_w.dumps(weights | {"race": brisk}), encoding="utf-8")
        print(f"step {step + 1} of {given.steps}", flush=True)


if __name__ == "__main__":
    main()
