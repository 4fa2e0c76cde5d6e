"""The tables of each result as people read them."""

from collections.abc import Iterator, Mapping
from math import isnan
from typing import Any

import pandas as pd

from tresssim.results.columns import estimate_of
from tresssim.results.describe import answers, metric_words, notes_in
from tresssim.results.findings import NOT_ASKED, from_records
from tresssim.results.result import titled
from tresssim.results.tables import ResultTable
from tresssim.text.language import NO_BREAK, Language, decimals, sentence
from tresssim.tress.model.bots import EXPERT, parse_bot
from tresssim.tress.model.rules import Rules
from tresssim.tress.text.rules import changed_clauses

Frames = Mapping[str, pd.DataFrame]
Readable = Iterator[ResultTable | str]

_WINS = ("win_share", "fair_share", "margin", "played", "gain", "already_over")
_GAINS = ("gain", "gain_free", "gain_forced", "difference", "fixed", "look_ahead")
_SWEPT = ("minutes_mean", "rounds_mean", "shut_out", "level_at_halfway")
_OF_A_CHANGE = ["meaning", "margin", "a_chance", "b_chance", "baseline_chance", "value_chance"]


def told(table: pd.DataFrame, say: Language) -> str:
    """Word the findings that a table carries."""
    return "\n".join(answers(from_records(table.attrs["findings"]), say))


def attempts_table(contracts: pd.DataFrame, say: Language) -> ResultTable:
    hide = ["bot", "attempts", "attempts_per_pass", "ended_on", "pass_rate", "rivals_pass_rate"]
    return titled(say, "attempts", contracts, percent=["reached"], hide=hide)


def tries_shown(tries: pd.DataFrame, say: Language) -> ResultTable:
    return titled(say, "tries", tries, hide=["way", "bot", "reading", "unit"])


def overview_table(overview: pd.DataFrame, attempts: pd.DataFrame, say: Language) -> ResultTable:
    def dealt(row: Mapping[Any, Any]) -> str:
        if row["dealt"] > 0.5 or not row["dealt_high"]:
            return say.percent(row["dealt"], 0)
        odds = say.one_in(row["dealt"] or row["dealt_high"], 2)
        return odds if row["dealt"] else say("under", bound=odds)

    rows = [
        {
            "#": row["contract"],
            say("overview.contract"): row["name"],
            say("overview.dealt"): dealt(row),
            say("overview.turns"): say.number(
                row["turns"], decimals(*estimate_of(row, "turns")[1:], most=1)
            ),
            say("overview.retries"): say.number(100 * retries),
        }
        for row, retries in zip(overview.to_dict("records"), attempts["retries"], strict=False)
    ]
    return titled(say, "overview", rows, bot=overview["bot"].iloc[0])


def turns_table(turns: pd.DataFrame, setting: str, say: Language) -> ResultTable:
    hide = ["bot", "setting", "floor_method", *([] if setting == "solo" else ["floor"])]
    return titled(say, setting, turns, percent=["never_down"], hide=hide, bot=turns["bot"].iloc[0])


def difficulty_details(frames: Frames, say: Language) -> Iterator[ResultTable]:
    def of(name: str, bot: str) -> pd.DataFrame:
        return frames[name][frames[name]["bot"] == bot]

    hands = say.count(frames["distances"]["n"].iloc[0], "hands")
    yield titled(
        say, "dealt", frames["dealt"], percent=["probability"], hide=["one_in"], hands=hands
    )
    bots = list(frames["turns"]["bot"].unique())
    for bot in bots:
        for setting, turns in of("turns", bot).groupby("setting", sort=False):
            yield turns_table(turns, str(setting), say)
        shares = ["pass_rate", "rivals_pass_rate", "shared_pass_rate"]
        rates = of("pass_rates", bot)
        yield titled(
            say, "pass_rates", rates, percent=shares, signed=["edge"], hide=["bot"], bot=bot
        )
        yield _matrix(of("pass_matrix", bot), say)
    for bot in frames["attempts"]["bot"].unique():
        yield titled(say, "games_of", of("summary", bot), hide=["bot"], bot=bot)
        yield attempts_table(of("attempts", bot), say)
    for bot in bots:
        ranking = frames["ranking"][~frames["ranking"]["bot"].isin(set(bots) - {bot})]
        yield titled(say, "ranks", _ranks(ranking), bot=bot)
    yield titled(say, "agreement", frames["agreement"])
    yield tries_shown(frames["tries"], say)


def _matrix(cells: pd.DataFrame, say: Language) -> ResultTable:
    percent = cells.pivot(index="contract", columns="theirs", values="pass_rate") * 100
    grid = percent.round().astype(int).rename(columns=str).rename_axis("mine").reset_index()
    rates, low, high = estimate_of(cells, "pass_rate")
    reach = 100 * max((high - rates).max(), (rates - low).max())
    return titled(say, "matrix", grid, reach=say.number(reach, 1))


def _ranks(ranking: pd.DataFrame) -> list[dict[str, object]]:
    rows: dict[int, dict[str, object]] = {}
    for row in ranking.to_dict("records"):
        cells = rows.setdefault(row["contract"], {name: row[name] for name in ("contract", "name")})
        if not isnan(row["rank"]):
            laps, letter = divmod(int(row["tier"]) - 1, 26)
            cells[row["measure"]] = f"{row['rank']:2.0f} " + chr(ord("A") + letter) * (laps + 1)
    return list(rows.values())


def readable_odds(table: pd.DataFrame, by: str | None, say: Language, stroke: str) -> ResultTable:
    """Lay out a table of `odds`. `stroke` stands between the two numbers of a fraction."""
    if by is None and table["cards"].nunique() > 1:
        by = "cards"
    title = say(f"tables.odds.{by or 'all'}", cards=table["cards"].iloc[0])
    methods = set(table["method"])
    notes = [say(f"tables.odds.{method}") for method in sorted(methods)]
    if "exact" in methods:
        notes = [*notes, say("tables.odds.in_csv")] if by else [say("tables.odds.fractions")]
    if table["melds"].str.contains("run").any():
        notes.append(say("tables.odds.runs"))
    if "hits" in table:
        hide = ["melds", "method", "hits", *([] if by else ["cards"])]
        return ResultTable(table, title, " ".join(notes), ["probability"], hide=hide)
    hide = [*([] if "sampled" in methods else ["n"]), *([] if by else ["method"])]
    rows = [_odds_row(row, by, say, stroke) for row in ResultTable(table).records]
    return ResultTable(rows, title, " ".join(notes), hide=hide)


def _odds_row(row: dict[str, Any], by: str | None, say: Language, stroke: str) -> dict[str, Any]:
    chance, is_exact = row["probability"], row["method"] == "exact"
    shown = {"contract": row["contract"], "name": row["name"]}
    shown |= {by: row[by]} if by else {"fraction": row["fraction"].replace("/", stroke)}
    if is_exact:
        shown["percent"] = say("percent", number=say.significant(100 * chance, 5))
        shown["1 in"] = say.significant(1 / chance, 5) if chance else ""
    else:
        shown["percent"] = say.estimate(chance, row["low"], row["high"], percent=True)
        shown["1 in"] = say.significant(float(f"{1 / chance:.2g}"), 2) if chance > 0 else ""
    return shown | {"method": row["method"], "n": None if is_exact else row["n"]}


def readable_tournament(table: pd.DataFrame, players: int, say: Language) -> Readable:
    counts = ["seatings", "games", "tied_games", "unfinished_games", "stalled_rounds"]
    unused = [] if (table["head_start"] > 1).any() else ["head_start"]
    hide = ["line_up", "note", "fair_share", *counts, *unused]
    found, fair = from_records(table.attrs["findings"]), say.percent(1 / players, 1)
    for name, rows in table.groupby("line_up", sort=False):
        totals = {each: say.number(rows[each].iloc[0]) for each in counts}
        yield titled(
            say,
            "tournament",
            rows,
            percent=["win_share"],
            hide=hide,
            bots=name,
            fair=fair,
            **totals,
        )
    yield "\n".join(notes_in(found, say))


def readable_comparison(
    table: pd.DataFrame, a: Rules, b: Rules, say: Language, *, every: bool
) -> Readable:
    """Give what differs, the answers to "Is it fair?" and, if `every`, each statistic."""
    yield "\n".join(changed_clauses(say, a, b)) or say("tables.comparison.same_rules")
    yield told(table, say)
    games = say.count(table["n"].iloc[0], "games")
    bots = ", ".join(table.attrs["provenance"]["bots"])
    if every:
        hide = [*_OF_A_CHANGE, "unit"]
        yield titled(
            say, "comparison", table, signed=["difference"], hide=hide, games=games, bots=bots
        )
    else:
        yield say("tables.comparison.basis", games=games, bots=bots).replace(NO_BREAK, " ")


def readable_sweep(table: pd.DataFrame, say: Language, *, every: bool) -> Readable:
    """Give a table for each of the main statistics, or for `every` one."""
    is_main = table["metric"].isin(_SWEPT) | (table["meaning"] == "players")
    shown = table if every else table[is_main]
    hidden = [*_OF_A_CHANGE, "variant", "label", "baseline", "note", "masked_by"]
    for metric, rows in shown[shown["verdict"] != NOT_ASKED].groupby("metric", sort=False):
        first = rows.iloc[0]
        baseline = say.estimate(*estimate_of(first, "baseline"), percent=first["kind"] == "share")
        empty = [name for name in ("standing", "depends_on") if not rows[name].any()]
        what = sentence(metric_words(say, str(metric)))
        hide = [*hidden, *empty]
        yield titled(
            say, "sweep", rows, signed=["difference"], hide=hide, what=what, baseline=baseline
        )
    yield say("tables.sweep.every" if every else "tables.sweep.main")
    yield "\n".join(notes_in(from_records(table.attrs["findings"]), say))


def audit_tables(frames: Frames, say: Language) -> Iterator[ResultTable]:
    for name in ("seats", "skill", "statistics", "leader", "wild_worth", "buys", "expert"):
        if len(frames[name]):
            yield titled(say, name, frames[name], percent=_WINS, signed=["gain", "effect"])
    if len(frames["tries"]):
        yield tries_shown(frames["tries"], say)


def forced_tables(frames: Frames, say: Language) -> Iterator[ResultTable]:
    claim, candidates = frames["claim"], frames["candidates"]
    tricks = candidates[candidates["headline"] & (candidates["lay_down"] == "free")]
    tricks = tricks.assign(trick=[trick_words(say, bot) for bot in tricks["bot"]])
    hide = ["headline", "players", "winner", "lay_down", "bot", "unit"]
    yield titled(say, "candidates", tricks, percent=_GAINS, signed=_GAINS, hide=hide)
    claim = claim.assign(best_trick=[trick_words(say, bot) for bot in claim["best_free"]])
    shown = "players winner best_trick difference low high verdict bound bound_low bound_high n"
    yield titled(say, "claim", claim[shown.split()], percent=(*_GAINS, "bound"), signed=_GAINS)
    yield titled(say, "effects", frames["effects"], signed=["difference"], hide=["margin"])
    yield titled(say, "controls", frames["controls"], percent=["value"])
    if len(frames["tries"]):
        yield tries_shown(frames["tries"], say)


def trick_words(say: Language, bot: str) -> str:
    parsed = parse_bot(bot)
    changes = dict(parsed.changes)
    if parsed.name == EXPERT and parsed.parameters["weighs_waiting"] and "hoard" not in changes:
        return say("tricks.look_ahead")
    if changes.get("hoard") == 0:
        return say("tricks.stubborn" if changes.get("give_up") == 0 else "tricks.hoard_all")
    if "hoard" in changes:
        return say("tricks.hoard", cards=say.count(changes["hoard"], "cards"))
    if "evade" in changes:
        return say("tricks.evade", turns=say.count(changes["evade"], "turns"))
    return say("tricks.hold_back" if "hold_back" in changes else "tricks.prompt")


def readable_handicap(table: pd.DataFrame, say: Language) -> Readable:
    child, *adults = table.attrs["provenance"]["bots"]
    yield told(table, say)
    yield titled(
        say,
        "handicap",
        table,
        percent=("win_share", "down_share"),
        hide=("margin", "head_start", "dealt_wilds", "fair_share", "verdict", "note"),
        child=child,
        adults=", ".join(dict.fromkeys(adults)),
        fair=say.percent(table["fair_share"].iloc[0], 0),
    )
