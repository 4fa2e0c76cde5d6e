"""The order of the report on Dutch Blitz."""

from tresssim.blitz.publish.context import report_data
from tresssim.blitz.publish.topics import assumptions, handicap, length, post_piles, speed
from tresssim.publish.folder import Saved
from tresssim.publish.page import Page
from tresssim.publish.topic import page_of

_MAIN = (speed.speed, speed.strategy, post_piles.post_piles, length.length, handicap.handicap)
_FOLDED = (assumptions.timings, assumptions.method)


def tell(saved: Saved, lang: str) -> Page:
    data = report_data(saved, lang)
    say, main = data.say, [make(data) for make in _MAIN]
    lead = say("lead", games=say.amount(data.row("played").games, "games"))
    topics = [*main, *(make(data) for make in _FOLDED)]
    return page_of(say.code, say("title"), lead, topics, [topic.name for topic in main])
