import re

import pytest
from pandas.testing import assert_frame_equal

import tresssim as ts
from tests.tress.play.stepping import SHORT, stepped
from tresssim.tress.analysis.games.job import GameJob
from tresssim.tress.model.bots import parse_bots

HERE = "tests.tress.play.test_python_bots"


def as_steady(view, moves):
    return None


def never_buys(view, moves):
    return "pass" if "buy" in moves else None


def at_random(view, moves):
    return moves[int(view.random * len(moves))] if view.question != "discard" else None


class FirstOffers:
    """Buys the first cards that it is offered in a game."""

    def __init__(self, buys=2):
        self.buys = buys

    def __call__(self, view, moves):
        if view.question == "buy":
            self.buys -= 1
            return "buy" if self.buys >= 0 else "pass"
        return None


def tallies(bots, first=0, count=6):
    played = GameJob(SHORT, parse_bots(bots), 1, detailed=True, seating="given").play(first, count)
    return played.tallies


def test_none_plays_as_steady_and_a_change_as_that_change():
    for own, built_in in ((as_steady, "steady"), (never_buys, "steady:buys=0")):
        mine, theirs = (ts.replay(bots=[bot, "casual", "sharp"]) for bot in (own, built_in))
        assert_frame_equal(mine.events, theirs.events)


@pytest.mark.parametrize("bot", [at_random, FirstOffers, FirstOffers(3), f"{HERE}:FirstOffers"])
def test_stepping_gives_its_replay(bot):
    bots = [bot, "plain", bot]
    assert_frame_equal(stepped(SHORT, bots).events, ts.replay(SHORT, bots=bots).events)


@pytest.mark.parametrize("bot", [at_random, FirstOffers, FirstOffers(3), FirstOffers(4).__call__])
def test_memory_is_for_one_game_and_seat(bot):
    whole, parts = tallies([bot] * 3), [tallies([bot] * 3, first, 1) for first in range(6)]
    assert all((sum(part[name] for part in parts) == whole[name]).all() for name in whole)
    assert whole["player_buys"].sum(axis=0).all()


def test_its_errors_name_it_and_the_game():
    def divides(view, moves):
        return None if view.round < 1 else 1 / 0

    with pytest.raises(
        ts.InputError, match=r"divides raised Zero.*\(game 4, round 1, seat 2\)"
    ) as e:
        ts.replay(SHORT, bots=["plain", "plain", divides], game=4)
    assert str(e.value).endswith("the seed 1 and the bots plain,plain,divides")
    assert isinstance(e.value.__cause__, ZeroDivisionError)
    with pytest.raises(ts.InputError, match=r"lambda made an illegal move, 'build': .*\(game 0,"):
        ts.simulate(SHORT, bots=lambda view, moves: "build", games=2, workers=1)
    for not_a_bot in (lambda view: None, dict):
        with pytest.raises(ts.InputError, match="is not a bot"):
            ts.simulate(SHORT, bots=not_a_bot, games=2, workers=1)


def test_bots_of_one_name_are_told_apart():
    def steady(view, moves):
        return None

    one = FirstOffers(1)
    bots = parse_bots([one, FirstOffers(2), one, steady, "steady"])
    assert [*map(str, bots)] == [
        "FirstOffers",
        "FirstOffers#2",
        "FirstOffers",
        "steady#2",
        "steady",
    ]
    assert len(set(bots)) == 4


def test_it_plays_wherever_a_bot_is_named(cli):
    small = {"games": 6, "workers": 1}
    assert ts.simulate(SHORT, bots=never_buys, **small).bots == ("never_buys",) * 3
    assert "never_buys" in set(ts.tournament(SHORT, bots=[never_buys, "plain"], **small)["bot"])
    mine, theirs = (
        ts.compare(SHORT, SHORT.replace(decks=2), bots=bot, **small)
        for bot in (as_steady, "steady")
    )
    assert mine["b"].equals(theirs["b"])
    assert len(ts.handicap(SHORT, child=never_buys, **small)) > 0
    mine, theirs = (ts.solo(SHORT, bot=bot, trials=20, workers=1) for bot in (as_steady, "steady"))
    assert mine["high"].equals(theirs["high"])
    assert cli("replay", "--bots", f"{HERE}:never_buys", "--set", "ladder=2 tress").code == 0


def test_a_stored_run_knows_its_bots(tmp_path):
    def play(buys, games, out=None):
        bots = [FirstOffers(buys), "plain", "plain"]
        return ts.simulate(SHORT, bots=bots, games=games, out=out, workers=1)

    play(1, 3, tmp_path)
    run = play(1, 6, tmp_path)
    assert_frame_equal(run.seats, play(1, 6).seats)
    with pytest.raises(ts.InputError, match="holds another run"):
        play(2, 6, tmp_path)
    loaded, shown = ts.load(tmp_path), ts.replay(run=run).to_json()
    assert ts.replay(run=loaded, bots=[FirstOffers(1), "plain", "plain"]).to_json() == shown
    with pytest.raises(ts.InputError, match="give its bots again"):
        ts.replay(run=loaded)
    with pytest.raises(ts.InputError, match="has changed"):
        ts.replay(run=loaded, bots=[FirstOffers(2), "plain", "plain"])


def test_a_bot_that_exits_is_blamed_like_one_that_raises(tmp_path, monkeypatch, cli):
    monkeypatch.syspath_prepend(tmp_path)
    (tmp_path / "leaving.py").write_text("import sys\ndef bot(view, moves): sys.exit()\n")
    (tmp_path / "left_early.py").write_text("import sys\nsys.exit()\n")
    for bot in ("leaving:bot", "left_early:bot"):
        code, _, message = cli("simulate", "--games", 2, "--bots", bot)
        assert code == 2
        assert re.search(f"the bot {bot}.*SystemExit", message)
