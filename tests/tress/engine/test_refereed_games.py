"""Logged games under random rules, held against a referee that shares no code with the kernels."""

import copy
import json
from collections import Counter
from contextlib import suppress
from random import Random

import pytest

import tresssim as ts
from tests.tress.oracle import brute_force as brute
from tests.tress.oracle import cases
from tests.tress.oracle.plain_watcher import PlainWatcher
from tests.tress.oracle.referee import Referee
from tests.tress.oracle.round_referee import FoulError
from tresssim.tress.bridge.games import play_games
from tresssim.tress.bridge.playable import check_playable
from tresssim.tress.model.bots import seat_bots
from tresssim.tress.model.ready_rules import ready_rules
from tresssim.tress.model.rearranging import with_ladder

BOTS = [
    *["plain", "plain", "casual", "steady", "sharp", "adept"],
    *["casual:mistakes=0.6", "steady:hoard=0", "steady:evade=3", "steady:hold_back=1"],
    *["sharp:hoard=2:give_up=1", "sharp:buys=1:evade=2"],
]
LONGEST_GAME = 120  # turns; games of stalled rounds have tests of their own


def logged(rules, bots, game=0, seed=1):
    return json.loads(ts.replay(rules, game=game, bots=bots, seed=seed).to_json())


def refereed(rules, bots, game=0, seed=1, watcher=None):
    """Check one game's moves, and that the engine's rows tell of the same game."""
    referee = Referee(logged(rules, bots, game, seed), watcher).check()
    [row], rounds = play_games(
        rules, seat_bots(bots, rules.players), seed=seed, first=game, count=1
    )
    assert {name: row[name] for name in referee.game_row()} == referee.game_row()
    names = list(referee.rows[0])
    assert rounds[names].tolist() == [tuple(each.values()) for each in referee.rows]
    assert not rounds["forced"].any() or rules.lay_down == "forced"
    first = referee.rounds[0]
    for player, dealt in zip(first.players, first.dealt, strict=True):
        if not first.is_all_at_once(player):
            expected = brute.distance(dealt, first.contract_of(player), first.rules)
            assert rounds["dealt_distance"][player.seat] == expected
    return referee


def random_table(random):
    while True:
        with suppress(ts.InputError):
            options = cases.game_options(random)
            rules = ts.Rules(**options | cases.house_options(random, options))
            check_playable(rules)
            return rules, [random.choice(BOTS) for _ in range(rules.players)]


def random_games(seed, count):
    """Two short games for each random table."""
    random = Random(seed)
    while count > 0:
        rules, bots = random_table(random)
        rows, _ = play_games(rules, seat_bots(bots, rules.players), seed=seed, first=count, count=2)
        for game in rows["game"][rows["turns"] <= LONGEST_GAME].tolist():
            yield rules, bots, game
            count -= 1


@pytest.mark.filterwarnings("ignore:points.* changes nothing")
@pytest.mark.parametrize("seed", range(4))
def test_games_under_random_rules(seed):
    actions = Counter()
    for rules, bots, game in random_games(seed, 350):
        # Following plain's reasons takes many distances, so only some games do.
        watcher = PlainWatcher() if game % 4 == 0 else None
        referee = refereed(rules, bots, game, seed, watcher)
        actions.update(event["action"] for event in referee.log["events"])
    for action in ("take", "buy", "build_set", "build_low", "build_high", "swap_in", "reshuffle"):
        assert actions[action] > 5, f"the games hardly tried {action}"


@pytest.mark.parametrize(
    "bots", ["plain", "casual,steady,sharp", "steady:hoard=1,sharp:evade=3,plain"]
)
def test_games_under_the_family_rules(bots):
    for game in range(2):
        referee = refereed(ts.Rules(), bots, game, watcher=PlainWatcher() if game == 0 else None)
        assert len(referee.rounds) >= 15


@pytest.mark.parametrize("name", ready_rules())
def test_games_under_ready_rules(name):
    """The first contracts only: to check that nobody could lay down a long one takes long."""
    whole = ts.Rules.load(name)
    rules = with_ladder(whole, [1, 2, 3], last_round="contract_only")
    refereed(rules, ["steady", "casual", "sharp", "plain"][: rules.players])


def test_rounds_that_run_out_of_cards_stall_and_the_game_ends_unfinished():
    # Two cards are left after the deal, and three must be bought to hold the contract.
    rules = ts.Rules(
        decks=1, players=5, hand_size=10, buy_penalty=0, ladder=["run13"], wild_rank="none"
    )
    referee = refereed(rules, "steady")
    assert referee.game_row()["stalled_rounds"] == len(referee.rounds) == 200
    assert not referee.log["finished"]


def test_a_round_stalls_after_200_turns_each():
    rules = ts.Rules(
        ladder=["set3"],
        hand_size=12,
        players=2,
        last_round="contract_only",
        wild_rank="none",
        decks=1,
    )
    referee = refereed(rules, "steady")
    assert referee.rounds[-1].turn == 400
    assert referee.game_row()["stalled_rounds"] == 1
    assert referee.log["finished"]


@pytest.fixture(scope="module")
def honest_log():
    rules = ts.Rules(ladder=["set2 + run3"] * 2, hand_size=8, players=5, decks=1, swap_wilds=True)
    wanted = {"buy", "build_set", "build_low", "build_high", "swap_in", "reshuffle"}
    logs = (logged(rules, "plain", game) for game in range(500))
    return next(log for log in logs if wanted <= {event["action"] for event in log["events"]})


def is_rejected(log):
    try:
        Referee(log).check()
    except FoulError:
        return True
    return False


def test_the_referee_rejects_any_event_that_is_left_out_or_repeated(honest_log):
    events = honest_log["events"]
    assert not is_rejected(honest_log)
    for at in Random(1).sample(range(len(events)), 40):
        assert is_rejected(honest_log | {"events": events[:at] + events[at + 1 :]}), events[at]
        assert is_rejected(honest_log | {"events": events[: at + 1] + events[at:]}), events[at]


@pytest.mark.parametrize(
    ("action", "change", "foul"),
    [
        ("contract", {"contract": 2}, "wrong contract"),
        ("contract", {"seat": 1}, "wrong player starts"),
        ("deal", {"seat": 1}, "misdeal"),
        ("draw", {"seat": 2}, "wrong player moves"),
        ("draw", {"card": "JK"}, "not in the stock"),
        ("draw", {"action": "take"}, "no free discard"),
        ("buy", {"card": "JK"}, "not the top discard"),
        ("lay_set", {"card": "JK"}, "not in the hand"),
        ("lay_run", {"stands_for": "JK"}, "not a meld"),
        ("build_low", {"action": "build_high"}, "wrong place|cannot grow"),
        ("build_set", {"meld": 40}, "no such meld"),
        ("swap_out", {"card": "JK"}, "no wild to take"),
        ("reshuffle", {"card": "JK"}, "wrong cards are reshuffled"),
        ("discard", {"card": "JK"}, "not in the hand"),
        ("score", {"penalty": 1}, "wrong score"),
    ],
)
def test_the_referee_names_a_tampered_move(honest_log, action, change, foul):
    log = copy.deepcopy(honest_log)
    next(event for event in log["events"] if event["action"] == action).update(change)
    with pytest.raises(FoulError, match=foul):
        Referee(log).check()


@pytest.mark.parametrize("field", ["place", "points", "next_contract", "win"])
def test_the_referee_rejects_a_tampered_result(honest_log, field):
    log = copy.deepcopy(honest_log)
    log["result"][0][field] += 1
    assert is_rejected(log)
