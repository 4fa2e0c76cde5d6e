"""The order of the report: its main findings first, and the other topics folded below."""

from collections.abc import Callable, Iterator

from tresssim.publish.folder import Saved
from tresssim.publish.language import joined
from tresssim.publish.page import Block, Command, Page
from tresssim.publish.topic import Topic, page_of
from tresssim.tress.analysis.study import Study
from tresssim.tress.model.known_games import known_game
from tresssim.tress.publish.charts.variants import baseline_words
from tresssim.tress.publish.context import Data, report_data
from tresssim.tress.publish.rule_words import rule_blocks, variant_words
from tresssim.tress.publish.topics import (
    comparisons,
    dealing,
    difficulty,
    forced,
    getting_down,
    length,
    ordering,
    readings,
    wilds_and_buys,
    winning,
)

# Each topic, after the parts of a study of which it needs one.
_TOPICS: list[tuple[tuple[str, ...], Callable[[Data], Topic | None]]] = [
    (("difficulty",), difficulty.overview),
    (("difficulty",), dealing.dealt),
    (("difficulty",), dealing.distance),
    (("difficulty",), getting_down.turns),
    (("difficulty",), difficulty.edge),
    (("difficulty",), getting_down.matchups),
    (("difficulty",), difficulty.stuck),
    (("difficulty", "ladder"), ordering.order),
    (("fairness",), wilds_and_buys.wilds),
    (("fairness",), wilds_and_buys.buys),
    (("fairness",), winning.seats),
    (("forced_rule",), forced.forced),
    (("forced_rule",), forced.tricks),
    (("fairness",), winning.skill),
    (("fairness",), winning.halfway),
    (("fairness",), length.bedtime),
    (("ladder",), ordering.bots),
    (("sensitivity",), readings.readings),
]
# The topics that open the report, best first. A study's own comparisons come before them.
_MAIN = ["overview", "edge", "stuck", "buys", "forced", "bedtime"]
_MAIN += ["dealt", "halfway", "skill", "seats", "order"]
MOST_FINDINGS = 6


def tell(saved: Saved, lang: str) -> Page:
    data, study = report_data(saved, lang), Study(**saved.identity["study"])
    say, game = data.say, known_game(data.rules).title
    words = {"game": game, "games": say.amount(whole_games(data), "whole_games")}
    if other := comparisons.only_variant(study):
        topics = comparisons.post(data, study.compare[0], other)
        main = [topic.name for topic in topics]
        title = study.compare[0].title.in_language(say.code) or _against(data, study)
        lead = say("lead_post", **words)
    else:
        topics = list(_topics(data, study))
        main, title = _main(topics), say("title", game=game)
        lead = say("lead" if whole_games(data) else "lead_rounds", **words)
    has_findings = any(topic.finding for topic in topics if topic.name in main)
    return page_of(
        say.code,
        study.title.in_language(say.code) or title,
        joined(lead, length.warning(data), "" if has_findings else say("no_findings")),
        [
            *topics,
            Topic("rules", say("rules.heading"), rule_blocks(say, data.rules)),
            _method(data),
        ],
        main,
    )


def _main(topics: list[Topic]) -> list[str]:
    """The study's own comparisons, and the best other questions that have a finding."""
    own = [topic.name for topic in topics if "-" in topic.name]
    found = {topic.name for topic in topics if topic.finding}
    return [*own, *(name for name in _MAIN if name in found)][:MOST_FINDINGS]


def _against(data: Data, study: Study) -> str:
    question = study.compare[0]
    (name,) = question.variants
    ours = question.variant_title(name, data.say.code) or variant_words(data.say, name)
    return data.say("title_post", name=ours, base=baseline_words(data))


def whole_games(data: Data) -> int:
    counts = [data.row(f"{part}/games") for part in data.identity["parts"]]
    return int(sum(count.own for count in counts) + max(count.ordinary for count in counts))


def _topics(data: Data, study: Study) -> Iterator[Topic]:
    for needs, make in _TOPICS:
        if any(map(data.has, needs)) and (topic := make(data)):
            yield topic
    for kind in ("compare", "sweep"):
        for number, question in enumerate(getattr(study, kind), 1):
            yield comparisons.section(data, f"{kind}-{number}", question)


def _method(data: Data) -> Topic:
    say, run = data.say, data.identity["sizes"]["run"]
    stored = [say("method.stored", games=say.count(run["games"], "games"))] if run else []
    blocks: list[Block] = [
        say("method.bots", bots=data.line_up),
        say("method.intervals"),
        say(
            "method.tries"
            if any(name.endswith("/tries") for name in data.tables)
            else "method.untried"
        ),
        " ".join([*stored, say("method.made", version=data.version, seed=data.seed)]),
        Command("tresssim report --rules house.toml" + (" --lang nb" if say.code == "nb" else "")),
    ]
    return Topic("method", say("method.heading"), blocks)
