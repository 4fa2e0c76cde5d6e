"""One bot among others, at every table size and under every ready set of rules.

    python -m benchmarks.strength --bot adept --rivals sharp

It also gives each suit's share of the bot's buys and discards at a table of its own kind.
"""

import argparse

import tresssim as ts
from tresssim.tress.model.ready_rules import ready_rules

SEED = 9001  # no fitting used it


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--bot", default="adept")
    parser.add_argument("--rivals", default="sharp")
    parser.add_argument("--games", type=int, default=6000, help="five times as many for the family")
    given = parser.parse_args()
    tables = {name: ts.Rules.load(name) for name in ready_rules()}
    tables |= {f"players={players}": ts.Rules(players=players) for players in (2, 4, 5)}
    for name, rules in tables.items():
        line_up = [given.bot, *[given.rivals] * (rules.players - 1)]
        games = given.games * (5 if name == "family" else 1)
        row = ts.tournament(rules, bots=line_up, games=games, seed=SEED).iloc[0]
        print(
            f"{name:<16}{row.win_share:.1%} ({row.low:.1%} to {row.high:.1%}), "
            f"fair {row.fair_share:.1%}",
            flush=True,
        )
    events = ts.events(games=given.games // 2, bots=given.bot, seed=SEED)
    for action in ("buy", "discard"):
        suits = events["card"][events["action"] == action].str[-1].value_counts(normalize=True)
        print(f"{action:<16}", ", ".join(f"{suit} {suits[suit]:.1%}" for suit in "shdc"))


if __name__ == "__main__":
    main()
