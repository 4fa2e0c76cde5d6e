"""Where the search for a way out is the cost: a bot that buys freely, and awkward rules."""

from functools import partial

from benchmarks.timing import rates, running

BUYER = "benchmarks.workloads:buyer"
# With how many games to time each: those of one contract are so short that starting would count.
AWKWARD = {"ladder='3 run3'": 800, "ladder='2 flush'": 800, "hand_size=24": 150}
MIXED = (
    "run3 + run4",
    "2 run3 + run4",
    "run3 + run4 + run5",
    "set3 + run3 + run4",
    "2 set3 + run3 + run4",
)
AWKWARD |= {f"ladder='{contract}'": 200 for contract in MIXED}
TARGET = 5  # at most, for each


def costs(evaluate, scale):
    """Each as a multiple of what `steady` costs under the default rules."""
    games = {"usual": f"run('steady', {400 * scale}).games"}
    games["buyer"] = f"run(['{BUYER}', 'steady', 'steady'], {10 * scale}).games"
    games["buyers"] = f"run('{BUYER}', {4 * scale}).games"
    turns = {"usual": f"turns('steady', {400 * scale})"}
    turns |= {rules: f"turns('steady', {n * scale}, {rules})" for rules, n in AWKWARD.items()}
    found = {}
    for work in (games, turns):
        contenders = {name: partial(evaluate, expression) for name, expression in work.items()}
        rates(contenders, 1)  # compiles
        measured = rates(contenders, 5)
        found |= {name: measured["usual"] / rate for name, rate in measured.items()}
    return found


def main():
    with running("current", "benchmarks.workloads") as evaluate:
        now = costs(evaluate, 20)
    with running("baseline", "benchmarks.workloads") as evaluate:
        then = costs(evaluate, 20)
    rows = {"buyer": "a game with one bot that buys whatever helps"}
    rows["buyers"] = "a game of three such bots"
    rows |= {rules: f"a turn with {rules}" for rules in AWKWARD}
    title = "Times the cost of steady by the default rules"
    print(f"{title:<46}{'baseline':>9}{'now':>7}{'target':>8}")
    for name, what in rows.items():
        print(f"{what:<46}{then[name]:>9.1f}{now[name]:>7.1f}{TARGET:>8}")


if __name__ == "__main__":
    main()
