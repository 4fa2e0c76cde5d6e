"""Distances from Python: one call at a time, and many hands at once."""

from functools import partial

import numpy as np

import tresssim as ts
from benchmarks.timing import rates, running
from benchmarks.workloads import hands, one_by_one
from tresssim.tress.model.card_text import parse_cards

HANDS, FEW = 100_000, 300


def main():
    texts = hands(HANDS)
    numbers = np.array([parse_cards(hand) for hand in texts])
    with running("baseline", "benchmarks.workloads") as evaluate:
        contenders = {
            "baseline ts.distance": partial(evaluate, f"one_by_one({FEW})"),
            "ts.distance": partial(one_by_one, FEW),
            "ts.distances, text": lambda: ts.distances(texts).size,
            "ts.distances, integers": lambda: ts.distances(numbers).size,
        }
        rates(contenders, 1)  # compiles
        measured = rates(contenders, 5)
    print("Microseconds for a hand and a contract")
    for name, rate in measured.items():
        gain = rate / measured["baseline ts.distance"]
        print(f"{name:<24}{1e6 / rate:>8.2f}{gain:>9.1f} times as fast as the baseline")


if __name__ == "__main__":
    main()
