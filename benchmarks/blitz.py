"""Two-player rounds of Dutch Blitz a second on one core, beside the same model in plain Python."""

from time import process_time

from benchmarks.blitz_python import play_round, python_streams
from tresssim import blitz
from tresssim.blitz.model.lineup import BOTS, line_up

GAMES, PYTHON_ROUNDS, REPEATS = 5_000, 500, 3


def compiled_rounds(bot):
    """Through the public function, so that batches and tallies are paid for."""
    return blitz.simulate(games=GAMES, bots=bot, workers=1).rounds


def python_rounds(bot):
    lineup, streams = line_up(bots=bot), python_streams(1)
    for _ in range(PYTHON_ROUNDS):
        play_round(lineup, streams)
    return PYTHON_ROUNDS


def rate(play, bot):
    start = process_time()
    return play(bot) / (process_time() - start)


def main():
    blitz.simulate(games=1)
    print(f"Dutch Blitz, rounds a CPU second (best of {REPEATS})")
    print(f"{'bot':<12}{'compiled':>10}{'Python':>10}{'ratio':>8}")
    for bot in BOTS:
        compiled, python = (
            max(rate(play, bot) for _ in range(REPEATS))
            for play in (compiled_rounds, python_rounds)
        )
        print(f"{bot:<12}{compiled:>10,.0f}{python:>10,.0f}{compiled / python:>8.0f}")


if __name__ == "__main__":
    main()
