"""The report on Dutch Blitz: a chart and its findings for each question."""

from tresssim.blitz.analysis.study import CHILD, FASTER, TIMINGS
from tresssim.blitz.model.cards import MAX_ROUNDS
from tresssim.blitz.model.lineup import BOTS, DEFAULT_BOT
from tresssim.blitz.model.rules import Rules, blitz_pile_sizes, post_pile_count
from tresssim.blitz.publish import charts
from tresssim.blitz.publish.naming import rules_in_brief, timing_words
from tresssim.blitz.text import bot_words, changes, language
from tresssim.publish.folder import Saved
from tresssim.publish.page import Block, Command, Page, PageTable, Section, cell
from tresssim.publish.rows import Row, ends, rows
from tresssim.publish.topic import ReportData, Topic, charted, page_of, saved_findings
from tresssim.results.columns import estimate_of
from tresssim.text.language import joined

Data = ReportData[Rules]

_SHARES = ("faster_wins", "deadlocks_5", "deadlocks_3", "caller_outscored")


def tell(saved: Saved, lang: str) -> Page:
    say, identity = language(lang), saved.identity
    rules = Rules(**identity["rules"])
    data = ReportData(
        say,
        rules,
        rules_in_brief(say, rules),
        (bot_words(say, DEFAULT_BOT),),
        identity["seed"],
        identity["versions"]["package"],
        saved.tables,
        identity,
        findings=saved_findings(saved.tables, ["found"]),
    )
    lead = say("lead", games=say.amount(data.row("played").games, "games"))
    topics = [*_topics(data), _timings(data), _method(data)]
    return page_of(
        say, say("title"), lead, topics, data.findings, data.findings, primer=_primer(data)
    )


def _primer(data: Data) -> Section:
    say, rules = data.say, data.rules
    posts = say.count(post_pile_count(rules), "post_piles")
    blitz = say.count(blitz_pile_sizes(rules)[0], "cards")
    told = say("primer.rules", posts=posts, blitz=blitz, target=rules.target)
    return Section("game", say("primer.heading"), [told, say("primer.bots")])


def _topics(data: Data) -> list[Topic]:
    say, full = data.say, blitz_pile_sizes(data.rules)[0]
    deadlocks = charts.deadlocks(data, data.table("post_piles", metric="deadlocked_rounds"))
    round_length = charts.round_length(data, data.table("round_lengths"))
    handicap = charts.handicap(data, data.table("handicap"))
    even_speeds: list[Block] = [
        say("even_speeds.text"),
        charts.even_speeds(data, data.table("even_speeds")),
    ]
    return [
        charted(say, "speed", say("speed.text"), charts.speed(data, data.table("speed"))),
        charted(say, "strategy", "", charts.worth(data, data.table("worth"))),
        charted(say, "post-piles", say("deadlocks.text"), deadlocks, round_length),
        charted(
            say,
            "length",
            "",
            charts.game_length(data, data.table("game_lengths")),
            _by_players(data),
        ),
        charted(
            say,
            "handicap",
            say("handicap.text", full=full),
            handicap,
            _nearest_sizes(data),
            *even_speeds,
        ),
        charted(say, "callers", say("callers.text"), charts.callers(data, data.table("players"))),
    ]


def _by_players(data: Data) -> PageTable:
    say = data.say
    cells = [
        [
            say.count(row.players, "players"),
            cell(say.mean(*estimate_of(row, "rounds"), interval=True)),
            cell(say.share(*estimate_of(row, "unfinished"), interval=True)),
        ]
        for row in rows(data.tables["players"])
    ]
    header = ["", say("metrics.rounds"), say("metrics.unfinished")]
    return PageTable(header, cells, say("game_length.table", limit=MAX_ROUNDS))


def _nearest_sizes(data: Data) -> PageTable:
    say = data.say
    cells = [
        [
            f"{say.percent(row.speed)}: {say.count(row.blitz_pile, 'cards')}",
            cell(say.share(*estimate_of(row, "win_share"), interval=True)),
            cell(say.mean(*estimate_of(row, "rounds"), interval=True)),
        ]
        for row in rows(data.tables["even_piles"])
    ]
    header = [say(f"handicap.columns.{name}") for name in ("pile", "wins")]
    return PageTable([*header, say("metrics.rounds")], cells, say("handicap.table"))


def _timings(data: Data) -> Topic:
    say = data.say
    drawn = [
        charts.timings(data, data.table("sensitivity", finding=name))
        for name in ("faster_wins", "worth_blitz_first")
    ]
    blocks: list[Block] = [
        say("timings.text"),
        _assumed(data),
        say("timings.method"),
        *drawn,
        _spans(data),
    ]
    return Topic("timings", say("timings.heading"), blocks)


def _text(data: Data, row: Row) -> str:
    if row.finding == "even_pile":
        return data.say.short(row.value)
    write = data.say.share if row.finding in _SHARES else data.say.mean
    return write(*estimate_of(row))


def _span(data: Data, finding: str) -> dict[str, str]:
    """A finding's least and greatest value over the timings, the other readings aside."""
    table = data.table("sensitivity", finding=finding)
    least, most = ends(table[table["change"] != "other"], "value")
    return {"least": _text(data, least), "most": _text(data, most)}


def _assumed(data: Data) -> PageTable:
    say = data.say
    cells = [[say(f"meanings.{t}"), timing_words(say, data.rules, t), t] for t in TIMINGS]
    header = [say(f"timings.columns.{name}") for name in ("what", "assumed", "option")]
    return PageTable(header, cells, numeric=False)


def _spans(data: Data) -> PageTable:
    say, table = data.say, data.tables["sensitivity"]
    readings = list(dict.fromkeys(table["option"][table["change"] == "other"]))
    named = {"faster": say.percent(round(FASTER - 1, 2)), "child": say.percent(CHILD)}

    def span(least: str, most: str) -> str:
        return least if least == most else say("timings.span", least=least, most=most)

    cells = [
        [
            say(f"findings.{finding}", **named),
            span(**_span(data, finding)),
            *(_text(data, data.row("sensitivity", finding=finding, option=o)) for o in readings),
        ]
        for finding in dict.fromkeys(table["finding"])
    ]
    header = [
        "",
        say("timings.columns.span"),
        *(charts.option_words(say, data.row("sensitivity", option=o)) for o in readings),
    ]
    games = say.count(table["n"].iloc[0], "games")
    return PageTable(header, cells, say("timings.table", games=games))


def _method(data: Data) -> Topic:
    say, rules = data.say, data.rules
    games = int(data.tables["speed"]["n"].iloc[0])
    settings = "".join(f" --set {change}" for change in changes(data.rules))
    blocks: list[Block] = [
        " ".join(
            [
                say("method.assumed"),
                say(f"method.move_whole_piles_{rules.move_whole_piles}".lower()),
                say(f"method.short_turn_{rules.short_turn}"),
            ]
        ),
        say("method.model"),
        joined(*(say(f"worth.{bot}") for bot in BOTS)),
        say("method.intervals", version=data.version),
        Command(
            f"tresssim blitz report --games {games} --seed {data.seed}{settings} --lang {say.code}"
        ),
    ]
    return Topic("method", say("method.heading"), blocks)
