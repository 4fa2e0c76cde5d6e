"""Whole games through `simulate`, beside OpenSpiel's gin rummy, and on two workers."""

from functools import partial

import tresssim as ts
from benchmarks.timing import rates, running
from benchmarks.workloads import turns

GAMES = {"plain": 10_000, "steady": 10_000, "sharp": 6000, "adept": 6000}  # as long as gin rummy's
TARGETS = {"plain": 150, "steady": 110, "adept": 70}  # times gin rummy, at least
SCALING_GAMES = 50_000  # so many batches that the last, which one worker plays alone, counts little
GIN_GAMES = 1000
GIN_DRAWS = (52, 53)  # the upcard and the stock; a turn has exactly one draw


def gin_rummy():
    """A function that plays gin rummy between two SimpleGinRummyBots, and gives the turns."""
    import pyspiel

    game = pyspiel.load_game("gin_rummy")
    bots = [pyspiel.make_simple_gin_rummy_bot(game.get_parameters(), seat) for seat in (0, 1)]
    undealt = game.new_initial_state()  # making a new one costs more than a deal

    def finished_games():
        for seed in range(GIN_GAMES):
            state = undealt.clone()
            pyspiel.evaluate_bots(state, bots, seed)
            yield state

    # Counted once, outside the timing: the same seeds give the same games.
    moves = (move for state in finished_games() for move in state.full_history())
    count = sum(move.player >= 0 and move.action in GIN_DRAWS for move in moves)

    def play():
        for _ in finished_games():
            pass
        return count

    return play


def one_core():
    contenders = {bot: partial(turns, bot, games) for bot, games in GAMES.items()}
    try:
        contenders["gin rummy"] = gin_rummy()
    except ImportError:
        print('OpenSpiel is not installed, so there are no ratios: pip install ".[bench]"')
    with running("baseline", "benchmarks.workloads") as evaluate:
        for bot, games in GAMES.items():
            if evaluate(f"has_bot('{bot}')"):
                contenders[f"baseline {bot}"] = partial(evaluate, f"turns('{bot}', {games})")
        rates(contenders, 1)  # compiles
        measured = rates(contenders, 5)
    print("Whole games on one core")
    for name, rate in measured.items():
        line = f"{name:<16}{rate:>12,.0f} turns a second"
        if name != "gin rummy" and "gin rummy" in measured:
            line += f"{rate / measured['gin rummy']:>6.0f} times gin rummy"
            line += f" (target {TARGETS[name]})" if name in TARGETS else ""
        print(line)


def two_workers():
    def games_on(workers):
        return ts.simulate(games=SCALING_GAMES, bots="steady", workers=workers).games

    one, two = rates({workers: partial(games_on, workers) for workers in (1, 2)}, 3).values()
    gain = two / one
    print(
        f"steady on two workers: {two:,.0f} games a second, a million in {1e6 / two:.0f} s, "
        f"{gain:.2f} times one"
    )


if __name__ == "__main__":
    one_core()
    two_workers()
