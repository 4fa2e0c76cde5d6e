"""`expert` looks ahead on what it may know, and on nothing else."""

import numba
import numpy as np
import pytest

import tresssim as ts
from tresssim.tress.bridge.rollouts import RolloutSampler
from tresssim.tress.engine.hand import add_card, remove_card
from tresssim.tress.model.bots import LOOKING_AHEAD, Bot, parse_bot
from tresssim.tress.play.expert import seat_expert
from tresssim.tress.play.race import race

QUICK = "expert:effort=16"
SHORT = ts.Rules(ladder=["3 tress", "2 flush"], last_round="contract_only", lay_down="free")


def moves(bot, rules=SHORT, games=4):
    return ts.events(rules, games=games, bots=[bot, "steady", "steady"])


def test_it_plays_the_same_games_again_and_on_any_number_of_workers():
    runs = [ts.simulate(SHORT, games=6, bots=[QUICK, "plain", "plain"], workers=n) for n in (1, 2)]
    assert runs[0].seats.equals(runs[1].seats)
    assert runs[0].turns == runs[1].turns


def test_with_nothing_to_weigh_it_is_its_base_bot():
    idle = "expert:weighs_buys=0:weighs_discards=0:weighs_waiting=0"
    assert moves(idle).equals(moves("sharp"))
    assert moves(f"{idle}:counts=0").equals(moves("steady"))
    assert moves(f"{idle}:counts=2").equals(moves("adept"))


@pytest.mark.parametrize("name", LOOKING_AHEAD)
def test_every_parameter_changes_the_play(name):
    rules = SHORT.replace(winner="fewest_points")
    changed = "expert:effort=40" if name == "effort" else f"{QUICK}:{name}=0"
    assert not moves(changed, rules).equals(moves(QUICK, rules))


def test_it_beats_its_base_bot_where_that_is_weak():
    """`steady` never buys toward the last contract, and there buying is worth much."""
    rules = ts.Rules(head_start=[15, 15, 15])
    run = ts.simulate(rules, games=300, bots=["expert:counts=0:effort=32", "steady", "steady"])
    assert run.seats.low[0] > 1 / 3


@numba.njit
def trade(hand, given, taken, wilds):
    remove_card(hand, given)
    add_card(hand, taken, wilds)


def with_other_hidden_cards(live, random):
    """Each card that a rival has not shown is traded for one of the stock, which is shuffled."""
    other = live.copy()
    state = other.state
    stock = np.asarray(state.stock.cards)[: state.stock.count]
    for seat in set(range(live.rules.players)) - {live.seat}:
        hidden = [c for c in live.hand(seat) if not state.table.seats[seat].picked_up >> int(c) & 1]
        for card, at in zip(hidden, random.permutation(len(stock)), strict=False):
            trade(state.players[seat].hand, int(card), int(stock[at]), live.record.wild_cards)
            stock[at] = card
    random.shuffle(stock)
    return other


def test_hidden_cards_change_neither_what_it_imagines_nor_its_move():
    random, asked = np.random.default_rng(3), 0
    sampler, expert = RolloutSampler(Bot("sharp"), Bot("sharp")), seat_expert(parse_bot(QUICK))
    for start in ([1, 2, 9], [15, 14, 15]):
        game = ts.Game(ts.Rules(head_start=start, lay_down="free"), seed=5)
        for _ in range(150):
            live = game._live
            if not game.is_over and live.step & expert.steps:
                other = with_other_hidden_cards(live, random)
                usual = [live.suggest(Bot("sharp"))]
                assert (
                    sampler.endings(live, usual, 0, 8) == sampler.endings(other, usual, 0, 8)
                ).all()
                assert expert.decide(live) == expert.decide(other)
                asked += other.hand((live.seat + 1) % 3) != live.hand((live.seat + 1) % 3)
            if not game.is_over:
                game.play(game.suggest("sharp"))
    assert asked > 100


def test_the_likeliest_move_wins_only_on_a_clear_gain():
    random = np.random.default_rng(1)

    def chosen(gains):
        def try_out(which, _first, deals):
            return np.array(gains)[which] + random.normal(0, 0.1, (deals, len(which)))

        return race(try_out, len(gains), 200, least_gain=1 / 200, first_deals=16)

    assert {chosen([0, -0.05, 0.05]) for _ in range(20)} == {2}
    assert {chosen([0, -0.05, -0.1]) for _ in range(20)} == {0}


def test_it_is_in_no_default_line_up():
    assert "expert" not in set(ts.tournament(SHORT, games=3).bot)
    assert "expert" not in set(ts.fairness(SHORT, games=20).tries.variant)
