"""What it costs to keep every move."""

import tresssim as ts
from benchmarks.timing import rates

GAMES = 1000


def simulated():
    return ts.simulate(games=GAMES, workers=1).games


def logged():
    return ts.events(games=GAMES, workers=1)["game"].iloc[-1] + 1


if __name__ == "__main__":
    contenders = {"ts.simulate": simulated, "ts.events": logged}
    for work in contenders.values():
        work()
    measured = rates(contenders, repeats=5)
    print("Games a second on one core")
    for name, rate in measured.items():
        print(f"  {name:24}{rate:10,.1f}")
    times = measured["ts.simulate"] / measured["ts.events"]
    print(f"ts.events costs {times:.1f} times as much as ts.simulate")
