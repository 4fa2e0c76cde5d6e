from contextlib import suppress
from warnings import catch_warnings

import tresssim as ts
from tests.tress.oracle import cases
from tresssim.tress.bridge.playable import check_playable
from tresssim.tress.play.game import Game

SHORT = ts.Rules(ladder=["2 tress", "tress, flush"], hand_size=9)


def random_rules(random):
    while True:
        with suppress(ts.InputError), catch_warnings(action="ignore"):
            options = cases.game_options(random)
            rules = ts.Rules(**options | cases.house_options(random, options))
            check_playable(rules)
            return rules


def stepped(rules, bots, *, seed=1, game=0, before_move=lambda game: None):
    """A game played by the bots' suggestions, each passed as plain text."""
    played = Game(rules, seed=seed, game=game)
    while not played.is_over:
        move = played.suggest(bots[played.to_move])
        before_move(played)
        played.play("".join(move))
    return played
