"""The claim that forced laying down is fairer."""

from math import isnan

from tresssim.publish.language import Language, joined
from tresssim.publish.page import Block
from tresssim.publish.rows import Row, ends, rows
from tresssim.publish.topic import Topic
from tresssim.results.columns import estimate_of
from tresssim.stats.verdicts import INCONCLUSIVE, LOWER
from tresssim.tress.model.known_games import known_game
from tresssim.tress.publish.charts import forced as charts
from tresssim.tress.publish.charts.forced import hoarding_rivals, table_words, trick_words
from tresssim.tress.publish.context import Data
from tresssim.tress.publish.topics.second_look import second_look, stated, tries_of

MOST_TABLES_NAMED = 3
_PART = "forced_rule"


def forced(data: Data) -> Topic:
    say, table = data.say, data.table("forced_rule/claim")
    own, *repeats = rows(table)
    margin = say.count(100 * own.margin, "points")
    controls = set(data.table("forced_rule/controls")["result"])
    checked = "failed" if "failed" in controls else "passed" if controls == {"passed"} else "small"
    tried = tries_of(data, _PART, _PART)
    fixed, looking = _fixed_habits(say, own, margin), _looking_ahead(say, own, margin)
    verdict = joined(fixed, looking)
    elsewhere, ambushes = _elsewhere(say, own, repeats), _ambushes(data)
    finding, summary = None, joined(verdict, elsewhere)
    if own.verdict != INCONCLUSIVE:
        finding = stated(
            say, say(f"forced.finding.{own.verdict}{'_here' * bool(elsewhere)}"), tried
        )
    if own.verdict != "supported" and (ambush := _effect(data, "ambush_rounds", 1)):
        rarer = say("forced.finding.ambushes") if ambush.verdict == LOWER else None
        if rarer := stated(say, rarer, tries_of(data, _PART, "ambush_rounds", "hoarders=1")):
            shown = say("forced.summary.ambushes", **_shares(say, ambush))
            finding, summary = rarer, joined(shown, say(f"forced.summary.{own.verdict}"))
    if checked == "failed":
        finding = None
    chart = charts.forced(data, table, _bot(data)).stating(
        _chart_title(data, own, repeats), verdict
    )
    blocks: list[Block] = [
        joined(_opening(data), say("forced.intro")),
        *filter(None, [ambushes]),
        say("forced.test", margin=margin),
        chart,
        joined(fixed, second_look(say, tried, say.points), looking, elsewhere),
        joined(
            say("forced.changed_rivals") if any(hoarding_rivals(row) for row in repeats) else "",
            say(f"forced.controls.{checked}"),
        ),
    ]
    return Topic("forced", say("forced.question"), blocks, finding, summary)


def _bot(data: Data) -> str:
    return str(data.row("forced_rule/candidates", trick="prompt").bot)


def _opening(data: Data) -> str:
    is_family = known_game(data.rules).name == "family"
    return data.say(f"forced.opening.{'family' if is_family else 'other'}.{data.rules.lay_down}")


def _chart_title(data: Data, own: Row, repeats: list[Row]) -> str | None:
    """What the chart shows, which is whether waiting wins games."""
    say, paying = data.say, _paying(repeats)
    if "failed" in set(data.table("forced_rule/controls")["result"]):
        return None
    if own.verdict != "supported" and paying:
        by_points = all(row.winner == "fewest_points" != own.winner for row in paying)
        return stated(say, say("forced.drawn.points" if by_points else "forced.drawn.elsewhere"))
    if own.verdict == INCONCLUSIVE:
        return None
    return stated(say, say(f"forced.finding.{own.verdict}"), tries_of(data, _PART, _PART))


def _paying(repeats: list[Row]) -> list[Row]:
    """An earlier release also seated hoarding rivals, whom the rule changes too."""
    return [row for row in repeats if row.verdict == "supported" and not hoarding_rivals(row)]


def _fixed_habits(say: Language, own: Row, margin: str) -> str:
    column = "difference" if own.verdict == "supported" else "fixed"
    verdict = own.verdict if column == "difference" else own.fixed_verdict
    gain = say.points(*estimate_of(own, column), interval=True, unit="points")
    trick = trick_words(say, own.best_free)
    return say(f"forced.verdict.{verdict}", margin=margin, gain=gain, trick=trick)


def _looking_ahead(say: Language, own: Row, margin: str) -> str:
    if own.verdict == "supported" or isnan(own.look_ahead):
        return ""
    gain = say.points(*estimate_of(own, "look_ahead"), interval=True, unit="points")
    key = "small" if own.verdict == "refuted" else "open"
    return say(f"forced.looking.{key}", gain=gain, margin=margin)


def _elsewhere(say: Language, own: Row, repeats: list[Row]) -> str:
    """The other tables that speak against the verdict at our own, the clearest first."""
    refuted = [row for row in repeats if row.verdict == "refuted" and not hoarding_rivals(row)]
    contrary = refuted if own.verdict == "supported" else _paying(repeats)
    if not contrary:
        return ""
    contrary = sorted(contrary, key=lambda row: -abs(row.difference - own.difference))
    named = [table_words(say, row, own).lower() for row in contrary[:MOST_TABLES_NAMED]]
    return say(
        f"forced.elsewhere.{contrary[0].verdict}.{'one' if len(contrary) == 1 else 'many'}",
        count=len(contrary),
        tables="; ".join(named + ["…"] * (len(contrary) > len(named))),
        gain=say.points(*estimate_of(contrary[0], "difference"), interval=True, unit="points"),
    )


def _effect(data: Data, metric: str, hoarders: int) -> Row | None:
    if not data.has("forced_rule/effects"):
        return None
    return next(
        iter(rows(data.table("forced_rule/effects", metric=metric, hoarders=hoarders))), None
    )


def _shares(say: Language, effect: Row) -> dict[str, str]:
    return {rule: say.share(*estimate_of(effect, rule), digits=2) for rule in ("free", "forced")}


def _ambushes(data: Data) -> str:
    """What the rule saves a table from, whether or not waiting pays."""
    say, told = data.say, []
    for who, hoarders in (("one", 1), ("all", data.rules.players)):
        for metric in ("ambush_rounds", "shut_out"):
            if effect := _effect(data, metric, hoarders):
                told.append(say(f"forced.{metric}.{who}", **_shares(say, effect)))
    return joined(*told)


def tricks(data: Data) -> Topic:
    say, own = data.say, rows(data.table("forced_rule/claim"))[0]
    chart = charts.tricks(data, data.table("forced_rule/candidates"), _bot(data), own.margin)
    fixed = chart.table[chart.table["trick"] != "look_ahead"]
    worst, best = ends(fixed, "gain")
    claims = {
        "some_pay": best.low > own.margin,
        "hoards_lose": (fixed["high"][fixed["trick"] == "hoard"] < 0).all(),
        "none_pay": (fixed["high"] < own.margin).all(),
        "some_lose": worst.high < -own.margin,
    }
    finding = stated(say, next((say(f"tricks.{k}") for k, holds in claims.items() if holds), None))
    result = say(
        "tricks.result",
        worst=trick_words(say, worst.bot),
        worst_gain=say.points(*estimate_of(worst, "gain"), unit="points"),
        best=trick_words(say, best.bot),
        best_gain=say.points(*estimate_of(best, "gain"), interval=True),
    )
    bound = say("tricks.bound", bound=say.share(*estimate_of(own, "bound"), digits=2))
    blocks: list[Block] = [say("tricks.intro"), chart.stating(finding, result), f"{result} {bound}"]
    return Topic("tricks", say("tricks.question"), blocks)
