"""Decisions made in Python, beside the baseline and OpenSpiel's gin rummy stepped from Python."""

import random
from functools import partial

from benchmarks.timing import rates, running

# Each workload's call, and its size for the baseline and for now: about a second of either.
WORK = {
    "random legal moves": ("random_moves({})", 4000, 60_000),
    "game.suggest": ("suggested_moves({})", 2, 30),
    "the manual's Python bot": ("python_decisions(careful, {})", 20, 200),
    "a Python bot with helps, spare": ("python_decisions(thrifty, {})", 12, 120),
}
GIN_GAMES = 300
GINS = {"gin rummy": False, "gin rummy from a clone": True}


def gin_rummy(*, cloned):
    """A function that plays random legal actions, and gives the number that were the players'.

    To start from a `cloned` state is a trick that halves its time, since a new one is slow to make.
    """
    import pyspiel

    game = pyspiel.load_game("gin_rummy")
    start = game.new_initial_state().clone if cloned else game.new_initial_state

    def finished_games():
        chooser = random.Random(1)
        for _ in range(GIN_GAMES):
            state = start()
            while not state.is_terminal():
                state.apply_action(chooser.choice(state.legal_actions()))
            yield state

    # Counted once, outside the timing. As in `ts.Game`, dealing a card is nobody's move.
    count = sum(move.player >= 0 for state in finished_games() for move in state.full_history())

    def play():
        for _ in finished_games():
            pass
        return count

    return play


if __name__ == "__main__":
    with (
        running("baseline", "benchmarks.workloads") as baseline,
        running("current", "benchmarks.workloads") as current,
    ):
        contenders = {}
        for name, (call, then, now) in WORK.items():
            contenders[name, "baseline"] = partial(baseline, call.format(then))
            contenders[name] = partial(current, call.format(now))
        try:
            contenders |= {name: gin_rummy(cloned=cloned) for name, cloned in GINS.items()}
        except ImportError:
            print('OpenSpiel is not installed, so its ratios are missing: pip install ".[bench]"')
        rates(contenders, 1)  # compiles
        measured = rates(contenders, 5)
    print(f"{'Decisions a second on one core':32}{'baseline':>10}{'now':>10}{'times':>7}")
    for name in WORK:
        then, now = measured[name, "baseline"], measured[name]
        print(f"  {name:30}{then:10,.0f}{now:10,.0f}{now / then:7.1f}")
    for name in filter(measured.get, GINS):
        times = measured["random legal moves"] / measured[name]
        print(f"  {name:30}{measured[name]:20,.0f}   ts.Game is {times:.1f} times as fast")
