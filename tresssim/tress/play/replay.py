"""The log of one game, as words, DataFrames and JSON."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from html import escape
from itertools import groupby
from operator import itemgetter
from typing import Any

import pandas as pd

from tresssim.results.columns import attach
from tresssim.runs.job import Array
from tresssim.text.language import NO_BREAK, Language
from tresssim.tress.model.card_text import listed
from tresssim.tress.model.codes import WIN
from tresssim.tress.model.rules import Rules
from tresssim.tress.play.event_frames import event_frame
from tresssim.tress.play.events import PlainEvent, plain_events
from tresssim.tress.play.narration import Narrator, with_hands
from tresssim.tress.text import language

_ROUND_COLUMNS = ["round", "seat", "contract", "turns", "down_turn", "buys", "penalty", "stalled"]


@dataclass(frozen=True, eq=False, repr=False)
class Replay:
    """One game. `str()` tells it; `events` and `to_json()` hold every movement of a card.

    Games, rounds, seats and melds count from 0, as in a run's rows. Turn 0 is the deal.
    """

    _rules: Rules
    _bots: Sequence[str]
    _seed: int
    _game: int
    _row: Any  # None while the game goes on
    _rounds: Array
    _events: Array
    _only_round: int | None = None
    _with_hands: bool = False
    _points_before: Sequence[int] = ()  # of each seat, when one round is shown

    @property
    def events(self) -> pd.DataFrame:
        frame = event_frame(self._events)
        if self._with_hands:
            frame["hand"] = [event.get("hand") for event in self._log["events"]]
        return frame

    @property
    def rounds(self) -> pd.DataFrame:
        """A row for each player in each round."""
        return attach(pd.DataFrame(self._round_rows(), columns=_ROUND_COLUMNS), table_kind="race")

    @property
    def result(self) -> pd.DataFrame:
        """Each seat's place, points and share of the win."""
        return pd.DataFrame(self._result_rows())

    def to_json(self) -> str:
        return json.dumps(self._log)

    def __repr__(self) -> str:
        return self._told("en")

    def _told(self, lang: str) -> str:
        totals = list(self._points_before or [0] * len(self._bots))
        return "\n".join(_story(self._rules, self._log, totals, language(lang)))

    def _repr_html_(self) -> str:
        return f"<pre>{escape(repr(self))}</pre>"

    @property
    def _log(self) -> dict[str, Any]:
        events = plain_events(self._events)
        return {
            "game": self._game,
            **({} if self._only_round is None else {"round": self._only_round}),
            "seed": self._seed,
            "bots": list(self._bots),
            "rules": self._rules.to_dict(),
            "finished": self._row is not None and bool(self._row["finished"]),
            "result": self._result_rows(),
            "rounds": self._round_rows(),
            "events": list(with_hands(events)) if self._with_hands else events,
        }

    def _round_rows(self) -> list[dict[str, Any]]:
        rows = self._rounds[_ROUND_COLUMNS].tolist()
        return [dict(zip(_ROUND_COLUMNS, row, strict=True)) for row in rows]

    def _result_rows(self) -> list[dict[str, Any]]:
        return [
            {
                "seat": seat,
                "bot": bot,
                "place": int(self._row["place"][seat]),
                "next_contract": int(self._row["contract"][seat]),
                "points": int(self._row["points"][seat]),
                "win": int(self._row["win"][seat]) / WIN,
            }
            for seat, bot in enumerate(() if self._row is None else self._bots)
        ]


def _story(rules: Rules, log: dict[str, Any], totals: list[int], say: Language) -> Iterator[str]:
    bots = ", ".join(say("replay.is", seat=seat, bot=bot) for seat, bot in enumerate(log["bots"]))
    yield say("replay.game", game=log["game"], seed=log["seed"], bots=bots)
    for number, events in groupby(log["events"], itemgetter("round")):
        yield from ("", say("round.title", number=number))
        yield from _round_story(rules, list(events), totals, say)
    if "round" in log:
        return
    yield from ("", say("replay.result" if log["finished"] else "replay.unfinished"))
    for seat in sorted(log["result"], key=itemgetter("place")):
        is_done = seat["next_contract"] > len(rules.ladder)
        score = say.count(seat["points"], "points").replace(NO_BREAK, " ")
        yield "  " + say("replay.finished" if is_done else "replay.reached", score=score, **seat)


def _round_story(
    rules: Rules, events: list[PlainEvent], totals: list[int], say: Language
) -> Iterator[str]:
    """Tell a round with a line for each turn, and add its points to `totals`."""
    names = [say("replay.seat", seat=seat) for seat in range(len(totals))]
    narrator = Narrator(names, say)
    for turn, in_turn in groupby(events, itemgetter("turn")):
        moves = list(in_turn)
        told = " ".join(narrator.tell(moves))
        for move in moves:
            if move["action"] == "contract":
                seat, number = move["seat"], move["contract"]
                hand = listed(narrator.hands[seat])
                name = rules.contract(number).name
                yield "  " + say(
                    "replay.dealt", who=names[seat], number=number, name=name, hand=hand
                )
        yield f"  {turn or '':3}  {told}"
        for seat in dict.fromkeys(move["seat"] for move in moves if "hand" in move):
            hand = listed(narrator.hands[seat]) or say("replay.nothing")
            yield " " * 9 + say("replay.holds", who=names[seat], hand=hand)
    for event in events:
        if event["action"] == "score":
            totals[event["seat"]] += event["penalty"]
            yield f"  {narrator.score(event, totals[event['seat']])}"
