"""The games that a seed gives, boiled down to a few numbers and a digest of the moves."""

import hashlib

import tresssim as ts

BOTS = [
    "casual",
    "plain",
    "steady",
    "sharp",
    "steady:hoard=0,sharp:evade=2,casual:hold_back=1",
]
RULE_SETS = {
    "family": {},
    "free": {"lay_down": "free", "winner": "fewest_points", "starter": "last_out"},
    "few wilds": {"max_wilds": "half", "jokers": 4, "distinct_sets": True, "ace": "wrap"},
    "swapping": {"swap_wilds": True, "free_discard": True, "buy_priority": "turn_order"},
    "strict": {"build_same_turn": False, "last_discard": False, "distinct_run_suits": True},
    "small": {
        "ladder": "2 set3; set3 + run4; 2 run4",
        "decks": 2,
        "hand_size": 10,
        "advance": "everyone",
        "head_start": [1, 2, 1],
    },
}
OWN_RULES = {"contracts only": {"last_round": "contract_only", "max_wilds": "half", "jokers": 2}}
MOVE = ["round", "turn", "seat", "action", "card", "meld", "stands_for"]


def fingerprint(bots, rules, games=200, replayed=3):
    run = ts.simulate(rules, bots=bots, games=games, seed=11)
    moves = ts.replay(rules, bots=bots, game=replayed, seed=11).events[MOVE]
    text = moves.to_csv(index=False, lineterminator="\n")
    return {
        "rounds": run.rounds,
        "turns": run.turns,
        "points": [round(mean * run.games) for mean in run.seats["mean_points"]],
        "moves": hashlib.sha256(text.encode()).hexdigest()[:16],
    }
