"""One game of a run, move by move, as plain data and as text."""

import json
from collections.abc import Iterator
from typing import Any

import pandas as pd

from tresssim.blitz.analysis.run import Run
from tresssim.blitz.bridge import GAME_VERSION, log_game, read_events
from tresssim.blitz.model.lineup import Bots, Speeds, documented, line_up
from tresssim.blitz.model.rules import RulesLike
from tresssim.blitz.text import language
from tresssim.inputs.counts import MAX_COUNT, Count, parse_count, parse_seed
from tresssim.inputs.errors import InputError, shown
from tresssim.text.language import Language

_FORMAT = 1
_SCORES = ("centre_cards", "blitz_left", "points", "score")


class Replay:
    """One game of Dutch Blitz, as `replay` gives it. Print it to read it.

    Examples
    --------
    >>> import tresssim as ts
    >>> moves = ts.blitz.replay().events
    """

    def __init__(self, record: dict[str, Any]) -> None:
        self._json = json.dumps(record)

    @documented
    def to_dict(self) -> dict[str, Any]:
        """Give the game as plain data.

        Returns
        -------
        dict
            The line-up, and for each round the deal, every card movement and the scores.

        Examples
        --------
        >>> first = ts.blitz.replay().to_dict()["rounds"][0]
        """
        return dict(json.loads(self._json))

    @documented
    def to_json(self) -> str:
        """Write out the game.

        Returns
        -------
        str
            What `to_dict` gives, as JSON.

        Examples
        --------
        >>> text = ts.blitz.replay().to_json()
        """
        return self._json

    @property
    def events(self) -> pd.DataFrame:
        """A row for each action: when it began and took effect, who did it, and with what."""
        rounds = self.to_dict()["rounds"]
        return pd.DataFrame([{"round": r["round"], **e} for r in rounds for e in r["events"]])

    def __str__(self) -> str:
        return self._told("en")

    def _told(self, lang: str) -> str:
        return "\n".join(_game_lines(self.to_dict(), language(lang)))

    def __repr__(self) -> str:
        return str(self)


@documented
def replay(
    rules: RulesLike = None,
    *,
    game: Count = 0,
    bots: Bots = None,
    speeds: Speeds = None,
    seed: Count | None = None,
    run: Run | None = None,
) -> Replay:
    """Play one game of Dutch Blitz again, move by move.

    Parameters
    ----------
    game : int
        The game's number, from 0, in what `simulate` plays with the same arguments.
    run : Run, optional
        A run to take the game from, with its own rules, bots, speeds and seed.

    Returns
    -------
    Replay
        The game. Print it to read it.

    Examples
    --------
    >>> story = str(ts.blitz.replay(game=7))
    """
    if run is None:
        lineup, last = line_up(rules, bots, speeds), MAX_COUNT
    elif not isinstance(run, Run):
        raise InputError(f"run must be games of Dutch Blitz, not {shown(run)}")
    elif any(each is not None for each in (rules, bots, speeds, seed)):
        raise InputError("a run brings its own rules, bots, speeds and seed: leave those out")
    elif run._game_version != GAME_VERSION:
        raise InputError("this run was made by a release that plays other games from its seed")
    else:
        lineup, last, seed = run._lineup, run.games - 1, run.seed
    number = parse_count(game, "game", least=0, most=last)
    seed = parse_seed(1 if seed is None else seed)
    games, rows, events = log_game(lineup, seed=seed, number=number)
    rounds = rows.reshape(-1, lineup.rules.players)
    return Replay(
        {
            "format": _FORMAT,
            **lineup.to_dict(),
            "seed": seed,
            "game": number,
            "rounds": [_round(r, events[events["round"] == r["round"][0]]) for r in rounds],
            "finished": bool(games["finished"][0]),
            "winners": rounds[-1]["seat"][rounds[-1]["won_game"]].tolist(),
        }
    )


def _round(rows: Any, events: Any) -> dict[str, Any]:
    deal, moves = read_events(events, len(rows))
    callers = rows["seat"][rows["called"]].tolist()
    return {
        "round": int(rows["round"][0]),
        "deal": deal,
        "events": moves,
        "seconds": int(rows["milliseconds"][0]) / 1000,
        "caller": callers[0] if callers else None,
        **{name: rows[name].tolist() for name in _SCORES},
    }


def _game_lines(record: dict[str, Any], say: Language) -> Iterator[str]:
    yield say("replay.game", game=record["game"], seed=record["seed"])
    for seat, (bot, speed) in enumerate(zip(record["bots"], record["speeds"], strict=True)):
        yield "  " + say("replay.player", seat=seat, bot=bot, speed=say.short(speed))
    for played in record["rounds"]:
        yield from _round_lines(played, say)
    yield ""
    if not record["finished"]:
        yield say("replay.unfinished", target=record["rules"]["target"])
    key = "replay.tie" if len(record["winners"]) > 1 else "replay.wins"
    yield say(key, seats=say.listing(map(str, record["winners"])))


def _round_lines(played: dict[str, Any], say: Language) -> Iterator[str]:
    def words(name: object) -> str:
        """Name a card or a pile, such as "red 5" or "post 2"."""
        return " ".join(say.template(f"cell.{word}") or word for word in str(name).split())

    def timed(seconds: float, what: str) -> str:
        return f"{say.number(seconds, 2):>8} s  {what}"

    yield "\n" + say("replay.round", number=played["round"])
    for seat, piles in enumerate(played["deal"]):
        posts = ", ".join(
            words(cards[-1]) for name, cards in piles.items() if name.startswith("post")
        )
        yield "  " + say("replay.shows", seat=seat, card=words(piles["blitz"][-1]), posts=posts)
    for event in played["events"]:
        action = (
            "build_many" if event["action"] == "build" and event["count"] > 1 else event["action"]
        )
        yield timed(
            event["time"], say(f"replay.{action}", **{n: words(v) for n, v in event.items()})
        )
    caller = played["caller"]
    yield timed(
        played["seconds"], say("replay.stalled" if caller is None else "replay.calls", seat=caller)
    )
    for seat in range(len(played["score"])):
        yield "  " + say(
            "replay.score", seat=seat, **{name: played[name][seat] for name in _SCORES}
        )
