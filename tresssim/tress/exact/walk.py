"""The census of a contract with runs: walk the natural cards, carrying every state along."""

from collections.abc import Iterator
from math import comb
from typing import NamedTuple

import numpy as np

from tresssim.tress.exact import limits
from tresssim.tress.exact.census import Census, add_hands, best_of, no_hands
from tresssim.tress.exact.layers import (
    FULL,
    LIMB_BITS,
    PLAN_BITS,
    PLAN_MASK,
    Layer,
    Memory,
    empty_layer,
    widened,
)
from tresssim.tress.exact.plans import Moves, Plans, advance_plans, number_plans
from tresssim.tress.exact.question import SUITS, Question
from tresssim.tress.exact.statuses import MOST_POSITIONS, Status, meld_tables, unstarted
from tresssim.tress.exact.step import LEAD_BITS, UNKNOWN, Draw, Scratch, drop_idle_moves, meet_card
from tresssim.tress.model.limits import MAX_MELDS

_BATCH = 128  # states whose places in a layer are fetched together


class Ending(NamedTuple):
    """A plan at the end of the walk."""

    filled: int
    melds: tuple[Status, ...]


Endings = list[tuple[list[Ending], list[int]]]
"""For each last state: its plans, and its hands of 0, 1, 2, ... cards."""


class _States(NamedTuple):
    layer: Layer
    by_cards: list[range]  # the states that 0, 1, 2, ... cards first lead to


def _first_states(question: Question, memory: Memory) -> _States:
    """The empty hand, with the one plan that has started nothing."""
    layer = empty_layer(1, 0, question, memory)
    layer.size[0], layer.entries[0] = 1, 0
    layer.bounds[1] = 1, question.cards + 1
    layer.hands[:], layer.hands[0] = 0, 1
    return _States(layer, [range(1)] + [range(0)] * question.cards)


def _scratch(plans: Plans, memory: Memory) -> Scratch:
    pairs = 1 << min((len(plans.room) ** 2).bit_length(), LEAD_BITS)
    known_leads = memory.take("leads", pairs, np.int8)
    known_leads[:] = UNKNOWN
    return Scratch(
        entries=np.empty(limits.MOST_IN_STATE, np.int32),
        made=np.empty(2 * limits.MOST_IN_STATE, np.int32),
        ends=np.empty(_BATCH, np.int32),
        sources=np.empty(_BATCH, np.int32),
        slots=np.empty(_BATCH, np.int32),
        known_leads=known_leads,
        known_pairs=memory.take("pairs", pairs, np.int16),
        matching=np.empty(1 << MAX_MELDS, np.int64),
        work=np.zeros(1, np.int64),
    )


def _draws(held: int, step: int, question: Question) -> Iterator[Draw]:
    """The ways to have `held` cards after this step."""
    for copies in range(min(question.decks, held) + 1):
        yield Draw(
            copies=copies,
            ways=comb(question.decks, copies),
            cards_left=question.cards - held,
            least_filled=held - question.most_unused,
            least_reach=question.size - question.wilds - question.depth,
            suits_met=(step + 1) % question.suits,
        )


def _step(
    old: _States, step: int, moves: Moves, plans: Plans, question: Question, meter: limits.Meter,
    memory: Memory,
) -> _States:  # fmt: skip
    most = int(old.layer.size[0]) * (question.decks + 1)
    new, scratch = (
        _States(empty_layer(most, step + 1, question, memory), []),
        _scratch(plans, memory),
    )
    source = widened(old.layer, new.layer.hands.shape[1])
    meter.spend(drop_idle_moves(moves, plans, question.cards, scratch))
    for held in range(question.cards + 1):
        before = int(new.layer.size[0])
        for draw in _draws(held, step, question):
            states = old.by_cards[held - draw.copies]
            start = states.start
            while start < states.stop:
                start = meet_card(
                    source, start, states.stop, draw, moves, plans, new.layer, scratch
                )
                if start == FULL:
                    raise limits.out_of_memory()
                meter.spend(int(scratch.work[0]))
        new.by_cards.append(range(before, new.layer.size[0]))
    return new


def _endings(states: _States, plans: Plans, statuses: list[Status], question: Question) -> Endings:
    layer, endings = states.layer, []
    hopeless = [comb(question.naturals, held) for held in range(question.cards + 1)]
    for fewest, numbers in enumerate(states.by_cards):
        for state in numbers:
            entries, rows = map(slice, *layer.bounds[state : state + 2])
            kept = [
                Ending(
                    entry >> PLAN_BITS, tuple(statuses[at] for at in plans.melds[entry & PLAN_MASK])
                )
                for entry in layer.entries[entries].tolist()
            ]
            hands = [0] * (question.cards + 1)
            for held, limbs in enumerate(layer.hands[rows].tolist(), fewest):
                hands[held] = sum(limb << LIMB_BITS * place for place, limb in enumerate(limbs))
                hopeless[held] -= hands[held]
            endings.append((kept, hands))
    return [*endings, ([], hopeless)] if any(hopeless) else endings


def walk(question: Question, meter: limits.Meter) -> Endings:
    rule = "run_overlap=false" if 0 in question.barred_steps else "run_gap"
    if question.barred_steps and question.runs > SUITS:  # a run of wilds alone needs its own suit
        raise limits.TooLargeError(f"{SUITS} runs under {rule}")
    if question.barred_steps and len(question.windows) * question.suits > MOST_POSITIONS:
        raise limits.TooLargeError(f"one length of run beside sets, under {rule}")
    tables = meld_tables(question, meter)
    start = [tables[0].statuses.index(unstarted(meld)) for meld in question.melds]
    plans, _ = number_plans(np.array([start]), tables[0], 0, question)
    plans.is_used[0] = True
    memory = Memory()
    states = _first_states(question, memory)
    for step in range(len(tables) - 1):
        if question.suits > 1:
            meter.enter_rank(step // question.suits)
        moves, plans = advance_plans(plans, tables, step, question)
        meter.spend(len(moves.entries) + len(plans.room) * plans.melds.shape[1] * 4)
        states = _step(states, step, moves, plans, question, meter, memory)
    return _endings(states, plans, tables[-1].statuses, question)


def count_mixed(question: Question, meter: limits.Meter) -> Census:
    census = no_hands(question.cards)
    for endings, hands in walk(question, meter):
        front = best_of((question.size - filled, owed(melds)) for filled, melds in endings)
        add_hands(census[front], hands)
    return dict(census)


def owed(melds: tuple[Status, ...]) -> int:
    return sum(meld.owed for meld in melds)
