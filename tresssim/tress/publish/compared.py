"""The result of `compare` as the data of a report, so that a post on it plays no game again."""

import pandas as pd

from tresssim._version import __version__
from tresssim.inputs.errors import InputError
from tresssim.publish.folder import Saved
from tresssim.publish.language import LANGUAGES, Language, sentence
from tresssim.publish.recognising import rules_in
from tresssim.results.columns import with_sides
from tresssim.tress.analysis.house_rules.changes import tries_of
from tresssim.tress.analysis.house_rules.idle_options import idle_options
from tresssim.tress.analysis.house_rules.sweep_grid import changed_options
from tresssim.tress.analysis.study import Study
from tresssim.tress.model.bots import seat_bots
from tresssim.tress.model.known_games import known_game
from tresssim.tress.model.rules import Rules
from tresssim.tress.publish.context import WORDING

_PART, _VARIANT = "compare-1", "b"  # as `compare` calls it in its tries
_NEEDED = {"minutes_mean", "halfway_leader_wins", "stalled_rounds", "unfinished_games"}


def saved_comparison(table: pd.DataFrame, kind: str) -> Saved:
    played = table.attrs.get("provenance", {})
    a, b = rules_in(played, Rules), rules_in(played, Rules, "other")
    if not (a and b and set(table.get("metric", ())) >= _NEEDED):
        raise InputError("the one table that makes a report is the whole result of `compare`")
    changes, game = changed_options(a, b), known_game(b)
    ours = {lang: sentence(Language(lang, WORDING)("variants.ours")) for lang in LANGUAGES}
    title = {"en": game.title} if b == game.rules else ours
    variant = {name: b.to_dict()[name] for name in changes} | {"title": title}
    games = int(table["n"].iloc[0])
    compare = [{"variants": {_VARIANT: variant}}]
    study = Study(rules=a, bots=played["bots"], games=games, seed=played["seed"], compare=compare)
    idle = (
        each for each in idle_options(b, seat_bots(study.bots, b.players)) if each.option in changes
    )
    variants = with_sides(table, a="baseline", b="value").assign(
        variant=_VARIANT, masked_by=next((each.by for each in idle), "")
    )
    tables = {
        "variants": variants,
        "tries": tries_of(table),
        "games": pd.DataFrame({"own": [2 * games], "ordinary": [0]}),
    }
    # No study has these sizes, so none will take the numbers for its own.
    sizes = {"run": None, "version": __version__}
    identity = {"kind": kind, "study": study.to_dict(), "parts": [_PART], "sizes": sizes}
    return Saved(identity, {f"{_PART}/{name}": each for name, each in tables.items()})
