"""The report: a chart and its findings for each question, the best first and the rest folded."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import pandas as pd

from tresssim.inputs.errors import InputError
from tresssim.publish.chart import Chart
from tresssim.publish.folder import Saved
from tresssim.publish.own_words import NO_SIDES
from tresssim.publish.page import Block, Bullets, Command, Page, PageTable
from tresssim.publish.rows import distinct, rows
from tresssim.publish.topic import Topic, charted, page_of, saved_findings
from tresssim.results.columns import with_sides
from tresssim.results.describe import answers, describe, notes_in
from tresssim.results.findings import NOTE, Finding
from tresssim.stats.verdicts import HIGHER, LOWER
from tresssim.text.language import NO_BREAK, joined, sentence
from tresssim.tress.analysis.study import Comparison, Study, Sweep
from tresssim.tress.model.known_games import known_game
from tresssim.tress.model.rules import Rules
from tresssim.tress.publish.better_ladder import better_ladder
from tresssim.tress.publish.charts import contracts, course, dealing, forced, players, variants
from tresssim.tress.publish.context import Data, report_data, study_of
from tresssim.tress.publish.primer import primer
from tresssim.tress.text.rules import (
    changed_clauses,
    rule_groups,
    variant_words,
    wild_words,
)

# The claims that may open the report, in the order in which a family would want to hear them.
_BEST = (
    *("quiet_start", "stuck", "choosy", "waiter_wins", "waiting_fewest_points", "lead", "length"),
    *("best_edge", "waiting_first_done", "buying", "skill", "seats", "slowest", "rarest"),
)
MOST_FINDINGS = 7
_MOST_NOTES = 6
UNNAMED = "b"  # the variant of a post that is made from a result


def tell(saved: Saved, lang: str, names: Sequence[str] = ()) -> Page:
    data, study = report_data(saved, lang), study_of(saved)
    check_names(study, names)
    say, game = data.say, known_game(data.rules).title
    words = {"game": game, "games": say.amount(whole_games(data), "games")}
    asked: dict[str, Comparison | Sweep] = {
        **{f"compare-{number}": each for number, each in enumerate(study.compare, 1)},
        **{f"sweep-{number}": each for number, each in enumerate(study.sweep, 1)},
    }
    own = [
        _variants(data, part, question, names, _is_a_post(study))
        for part, question in asked.items()
    ]
    title, lead = (
        say("title", game=game),
        say("lead" if whole_games(data) else "lead_rounds", **words),
    )
    best = [
        each
        for topic in own
        for each in _news(data, topic)[: MOST_FINDINGS if len(own) == 1 else 1]
    ]
    others = _other_rules(study)
    how = primer(say, data.rules, others)
    if _is_a_post(study):
        how = replace(how, blocks=[*how.blocks, *_differences(data, *others)])
        title, lead = _post_title(data, study.compare[0], names), say("lead_post", **words)
    news = [f for claim in _BEST for f in data.findings if f.claim == claim and _is_news(data, f)]
    best += sorted(news, key=lambda each: not (each.is_stated or _has_figures(data, each)))
    better = better_ladder(data)
    return page_of(
        say,
        study.title.in_language(say.code) or title,
        lead,
        [*own, *_topics(data), *better, _rules(data), _method(data)],
        [*best[:MOST_FINDINGS], *(each for topic in better for each in topic.findings)],
        data.findings,
        [topic.name for topic in own],
        primer=how,
        opening="" if own else "difficulty",
    )


def check_names(study: Study, names: Sequence[str]) -> None:
    if names and [len(each.variants) for each in study.compare] != [1]:
        raise InputError(NO_SIDES)


def _other_rules(study: Study) -> list[Rules]:
    return [rules for each in study.compare for rules in each.rule_sets(study.rules).values()]


def whole_games(data: Data) -> int:
    counts = [data.row(f"{part}/games") for part in data.identity["parts"]]
    return int(sum(count.own for count in counts) + max(count.ordinary for count in counts))


def _is_news(data: Data, finding: Finding) -> bool:
    return finding.is_settled and describe(finding, data.say) is not None


def _has_figures(data: Data, finding: Finding) -> bool:
    words = describe(finding, data.say)
    return bool(words and words.figures)


def _topics(data: Data) -> Iterator[Topic]:
    say, rules = data.say, data.rules
    values = {
        **wild_words(say, rules),
        "extra": say.count(rules.buy_penalty, "extra_cards"),
    }
    for chart in _charts(data):
        after = [_measures(data)] if chart.name == "difficulty" else []
        key = (
            "stuck.everyone"
            if chart.name == "stuck" and rules.advance == "everyone"
            else chart.kind
        )
        yield charted(say, chart.name, say.template(f"{key}.intro").format(**values), chart, *after)


def _charts(data: Data) -> Iterator[Chart]:
    """Draw each table that the study has. One that the rules make empty has no chart."""
    tables, bot = {name: table for name, table in data.tables.items() if len(table)}, data.bots[0]
    has_order = len(set(data.rules.ladder)) > 1

    def of_first_bot(name: str) -> pd.DataFrame:
        return data.table(f"difficulty/{name}", bot=bot)

    if "difficulty/games" in tables:
        overview = tables.get("difficulty/overview")
        yield (
            contracts.turns_needed(data, of_first_bot("turns"))
            if overview is None
            else contracts.difficulty(data, overview, tables["difficulty/turns"])
        )
        yield contracts.stuck(data, tables["difficulty/attempts"])
        if has_order and "rivals_pass_rate" in tables["difficulty/attempts"]:
            yield contracts.rivals(data, tables["difficulty/attempts"])
        elif has_order and "edge" in tables["difficulty/pass_rates"]:
            yield contracts.staged_rivals(data, of_first_bot("pass_rates"))
        yield dealing.dealt(data, tables["difficulty/odds"])
        distances = dealing.with_means(tables["difficulty/distances"], tables["difficulty/dealt"])
        yield dealing.distance(data, distances)
        yield contracts.turns(data, of_first_bot("turn_curves"))
        yield contracts.matchups(data, of_first_bot("pass_matrix"))
    if has_order and (order := _measured_order(data)) is not None:
        yield contracts.order(data, order)
    if has_order and "ladder/order" in tables:
        yield contracts.bots(data, tables["ladder/order"])
    for name, draw in (
        ("fairness/course", course.course),
        ("fairness/buys", players.buys),
        ("fairness/wilds", course.wilds),
        ("fairness/seats", players.seats),
        ("fairness/skill", players.skill),
        ("fairness/leader", course.halfway),
        ("fairness/first_place", course.first_place),
        ("fairness/length", course.length),
    ):
        if name in tables:
            yield draw(data, tables[name])
    if "forced_rule/claim" in tables:
        candidates = tables["forced_rule/candidates"]
        prompt = data.row("forced_rule/candidates", trick="prompt").bot
        yield forced.effects(data, prompt) or forced.by_table(
            data, tables["forced_rule/claim"], prompt
        )
        tries = data.tables.get("forced_rule/tries")
        if tries is not None and (waiting := forced.waiting(data, candidates, tries)):
            yield waiting
        yield forced.tricks(data, candidates, prompt)
    if "sensitivity/sensitivity" in tables:
        readings = tables["sensitivity/sensitivity"].sort_values("value", kind="stable")
        yield variants.length(replace(data, findings=()), readings, key="readings")


def _measured_order(data: Data) -> pd.DataFrame | None:
    """Order the contracts by their turns at a table, from the larger experiment that was run."""
    bot, ranks = data.bots[0], ["rank", "best_rank", "worst_rank", "tier"]
    if "difficulty/ranking" not in data.tables:
        return data.table("ladder/order", bot=bot) if "ladder/order" in data.tables else None
    turns = data.table("difficulty/turns", bot=bot, setting="table").rename(
        columns={"mean_turns": "turns"}
    )
    ranking = data.table("difficulty/ranking", bot=bot, measure="table_turns")[["contract", *ranks]]
    return turns.merge(ranking)[
        ["bot", "contract", "name", "turns", "low", "high", *ranks, "n", "unit"]
    ]


def _measures(data: Data) -> PageTable:
    say = data.say
    measures = zip(
        rows(data.table("difficulty/odds")),
        rows(data.table("difficulty/turns", bot=data.bots[0], setting="table")),
        rows(data.table("difficulty/attempts")),
        strict=False,
    )
    cells = [
        [
            f"{deal.contract}.{NO_BREAK}{contracts.contract_names(data, [deal.name])[0]}",
            dealing.odds(say, deal),
            contracts.turn_words(say, turns.mean_turns, turns.never_down),
            say.number(100 * games.retries),
        ]
        for deal, turns, games in measures
    ]
    header = [say(f"overview.{name}") for name in ("contract", "dealt", "turns", "retries")]
    return PageTable(header, cells, say("overview.caption"))


def _is_a_post(study: Study) -> bool:
    """Tell whether comparing two rule sets is all that the study does."""
    compared = [len(each.variants) for each in study.compare]
    return compared == [1] and not (study.questions or study.sweep)


def _post_title(data: Data, question: Comparison, names: Sequence[str]) -> str:
    old, new = _sides(data, question, names)
    usual = data.say("title_post", name=new, base=old if names else variants.baseline_words(data))
    return question.title.in_language(data.say.code) or usual


def _sides(data: Data, question: Comparison, names: Sequence[str]) -> Sequence[str]:
    """Name the two rule sets of a comparison with one variant."""
    ((name, other),) = question.rule_sets(data.rules).items()
    old, new = sentence(data.rules_in_brief), variants.name_sides(data.say, data.rules, other)[1]
    own = question.variant_title(name, data.say.code) or ("" if name == UNNAMED else name)
    return names or [old, variant_words(data.say, own) or new]


def _variants(
    data: Data, part: str, question: Comparison | Sweep, names: Sequence[str], is_post: bool
) -> Topic:
    """Tell a study's own comparison or sweep."""
    say, table = data.say, data.table(f"{part}/variants")
    bots = ", ".join(map(str, question.bots or ()))
    titles = {name: name for name in distinct(table, "variant")}
    other, sides = None, names[:0]
    if isinstance(question, Comparison):
        titles = {name: question.variant_title(name, say.code) or name for name in titles}
        if len(titles) == 1:
            (other,), sides = question.rule_sets(data.rules).values(), _sides(data, question, names)
            titles = dict.fromkeys(titles, sides[1])

    def named(finding: Finding) -> Finding:
        if finding.subject not in titles:
            return finding
        name = (
            "" if other and finding.verdict != NOTE else variant_words(say, titles[finding.subject])
        )
        return replace(finding, subject=name)

    found = [named(each) for each in saved_findings(data.tables, [f"{part}/found"])]
    data = replace(
        data,
        findings=found,
        bots=tuple(map(str, question.bots or data.bots)),
        sides=sides,
    )
    base = say.quoted(names[0]) if other and names else variants.baseline_words(data)
    intro = joined(say("variants.intro", base=base), bots and say("variants.own_bots", bots=bots))
    blocks: list[Block] = [intro]
    claims = [each for each in found if each.verdict != NOTE]
    table = table.assign(variant=table["variant"].map(titles))
    compared = with_sides(table, baseline="a", value="b")
    if other:
        blocks += [] if is_post else _differences(data, other)
        blocks.append(variants.comparison(data, compared).named(f"{part}-changes"))
    blocks += answers(claims[: None if other else MOST_FINDINGS], say)
    for name, draw, metric in (
        ("length", variants.length, "minutes_mean"),
        ("wins", variants.outcome, variants.whose_wins(say, table)[0]),
    ):
        if table["value"][table["metric"] == metric].notna().any():
            chart = draw(data, table).named(f"{part}-{name}")
            # The chart of the six lines has told these already.
            blocks.append(replace(chart, on_page=False) if other else chart)
    if other and table["value"][table["meaning"] == "contracts"].notna().any():
        blocks.append(variants.by_contract(data, compared).named(f"{part}-contracts"))
    blocks += notes_in(found, say)[:_MOST_NOTES]
    heading = question.title.in_language(say.code) or say(
        "variants.post" if other else "variants.heading"
    )
    # Findings about other bots than the study's stay beside the sentence that names them.
    return Topic(part, heading, blocks, () if bots else claims)


def _differences(data: Data, other: Rules) -> list[Block]:
    clauses = changed_clauses(data.say, data.rules, other)
    return [Bullets(data.say("variants.differences"), clauses)] if clauses else []


def _news(data: Data, topic: Topic) -> list[Finding]:
    changes = (
        each
        for each in topic.findings
        if each.claim == "summary" or each.verdict in (HIGHER, LOWER)
    )
    return [each for each in changes if _is_news(data, each)]


def _rules(data: Data) -> Topic:
    say, game = data.say, known_game(data.rules)
    source = "rules.source" if game.name == "family" else "rules.other_source"
    blocks: list[Block] = [say(source, title=game.title)]
    blocks += [Bullets(*group) for group in rule_groups(say, data.rules).items()]
    return Topic("rules", say("rules.heading"), blocks)


def _method(data: Data) -> Topic:
    say, run = data.say, data.identity["sizes"]["run"]
    stored = say("method.stored", games=say.count(run["games"], "games")) if run else ""
    styles = (
        say("method.style", bot=bot, style=style) if (style := say.template(f"bot.{bot}")) else bot
        for bot in data.bots
    )
    blocks: list[Block] = [
        say("method.bots", bots=say.listing(dict.fromkeys(styles))),
        say("method.intervals"),
        *([] if "old/found" in data.tables else [say("method.tries")]),
        joined(stored, say("method.made", version=data.version, seed=data.seed)),
        Command("tresssim report --rules house.toml" + (" --lang nb" if say.code == "nb" else "")),
    ]
    return Topic("method", say("method.heading"), blocks)
