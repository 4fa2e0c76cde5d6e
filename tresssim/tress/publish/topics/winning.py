"""Who wins: by seat, by skill and luck, and from the lead at halfway."""

from functools import partial
from math import isfinite

from tresssim.publish.language import Language, joined, sentence
from tresssim.publish.page import Block
from tresssim.publish.rows import Row, ends, rows
from tresssim.publish.topic import Topic
from tresssim.results.columns import estimate_of
from tresssim.stats.verdicts import HIGHER, LOWER, SAME
from tresssim.tress.analysis.games.limits import SETTLED
from tresssim.tress.publish.charts import course, players
from tresssim.tress.publish.context import MIXED, Data
from tresssim.tress.publish.rule_words import wild_words
from tresssim.tress.publish.topics.length import games_end
from tresssim.tress.publish.topics.second_look import a_player, second_look, stated, tries_of

_PART = "fairness"


def seats(data: Data) -> Topic:
    say, table = data.say, data.table("fairness/seats")
    first = rows(table)[0]
    key = {HIGHER: "helps", LOWER: "hurts", SAME: "first_same"}.get(first.verdict)
    if (table["verdict"] == SAME).all():
        key = "same"
    tried = tries_of(data, _PART, "seats", None if key == "same" else "seat 0")
    finding = stated(say, say(f"seats.{key}") if key else None, tried)
    share = say.share(*estimate_of(first, "win_share"), interval=True)
    result = say("seats.result", share=share, fair=_fair(say, first))
    reading = say(
        f"seats.reading.{MIXED if first.verdict == MIXED else key or 'unclear'}",
        margin=say.count(100 * first.margin, "points"),
    )
    chart = players.seats(data, table).stating(finding, result)
    blocks: list[Block] = [say(f"seats.intro.{data.rules.starter}"), chart, f"{result} {reading}"]
    return Topic("seats", say("seats.question"), blocks, finding, result)


def skill(data: Data) -> Topic:
    say, table = data.say, data.table("fairness/skill")
    skills, luck = (rows(table[table["factor"] == name]) for name in ("skill", "luck"))
    shares = [
        say("skill.wins", player=a_player(say, row.who), share=_share(say, row))
        for row in (ends(table[table["factor"] == "skill"], "win_share") if skills else ())
    ]
    usual = {"rivals": a_player(say, data.bots[0]), "fair": say.percent(1 / data.rules.players, 0)}
    result = (
        say("skill.result", shares=say.listing(dict.fromkeys(shares)), **usual) if shares else ""
    )
    if luck:
        lucky, unlucky = (_share(say, row) for row in luck)
        words = wild_words(say, data.rules)
        result = joined(result, say("skill.luck", lucky=lucky, unlucky=unlucky, **words))
    finding = _skill_finding(data, skills) if games_end(data) else None
    chart = players.skill(data, table).stating(finding, result)
    blocks: list[Block] = [say("skill.intro"), chart, result, *_looking_ahead(data)]
    return Topic("skill", say("skill.question"), blocks, finding, result)


def _skill_finding(data: Data, skills: list[Row]) -> str | None:
    """The strongest of the claims that came through their tries."""
    say = data.say
    if not data.has("fairness/findings"):
        differ = any(a.low > b.high for a in skills for b in skills) and not data.rules.head_start
        return stated(say, say("skill.counts")) if differ else None
    verdicts = {row.finding: row.verdict for row in rows(data.table("fairness/findings"))}
    tried = partial(tries_of, data, _PART)
    if tried("skill_over_luck").holds and verdicts["skill_over_luck"] in (HIGHER, LOWER):
        return say(f"skill.{verdicts['skill_over_luck']}")
    if verdicts.get("skill") != HIGHER:
        return None
    has_luck = verdicts.get("luck") == HIGHER and tried("luck").holds
    return stated(say, say("skill.both" if has_luck else "skill.counts"), tried("skill"))


def _looking_ahead(data: Data) -> list[str]:
    """How far the table can be exploited."""
    say, measured = data.say, data.table("fairness/expert") if data.has("fairness/expert") else None
    return [
        say(
            "skill.expert",
            player=sentence(a_player(say, "expert")),
            share=say.share(*estimate_of(row, "win_share"), interval=True),
            games=say.count(row.n, "games"),
            gain=say.points(*estimate_of(row, "gain"), interval=True, unit="points"),
        )
        for row in (rows(measured) if measured is not None else ())
    ]


def halfway(data: Data) -> Topic:
    say, table = data.say, data.table("fairness/leader")
    leader, last, changes = (
        data.row("fairness/statistics", metric=metric)
        for metric in ("halfway_leader_wins", "halfway_last_wins", "lead_changes")
    )
    if len(data.rules.ladder) == 1 or not isfinite(leader.value):
        return Topic("halfway", say("halfway.question"), [say("halfway.empty")])
    values = {
        "share": say.percent(leader.value, 0),
        "fair": say.percent(1 / data.rules.players, 0),
        "last": say.share(*estimate_of(last, "value"), digits=2),
    }
    key = "over" if leader.low > SETTLED else "open" if leader.high < SETTLED else None
    tried = tries_of(data, _PART, "halfway")
    finding = stated(say, say(f"halfway.{key}") if key and games_end(data) else None, tried)
    result = say("halfway.result", **values)
    changed = say("halfway.changes", changes=say.mean(*estimate_of(changes, "value"), most=1))
    chart = course.halfway(data, table).stating(finding, result)
    look = second_look(say, tried, partial(say.share, digits=2))
    blocks: list[Block] = [say("halfway.intro"), chart, joined(result, changed, look)]
    return Topic("halfway", say("halfway.question"), blocks, finding, result)


def _share(say: Language, row: Row) -> str:
    return say.share(*estimate_of(row, "win_share"), digits=2)


def _fair(say: Language, row: Row) -> str:
    return say.percent(round(row.fair_share, 3))
