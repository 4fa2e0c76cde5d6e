"""The report's section on a better ladder."""

from dataclasses import replace

from tresssim.publish.page import Block, Bullets, Command
from tresssim.publish.topic import Topic, saved_findings
from tresssim.results.describe import answers
from tresssim.tress.publish.charts.ladders import proposal, tried
from tresssim.tress.publish.context import Data

PART = "better_ladder"


def better_ladder(data: Data) -> list[Topic]:
    """Give the section, if the study asked for it."""
    if f"{PART}/tried" not in data.tables:
        return []
    say, found = data.say, saved_findings(data.tables, [f"{PART}/answer"])
    data, ladders = replace(data, findings=found), data.tables[f"{PART}/tried"]
    headline, *lines = answers((each for each in found if each.claim != "ladder_pace"), say)
    minutes = int(ladders["limit"].iloc[0])
    blocks: list[Block] = [
        say(f"{PART}.intro", count=say.count(len(ladders), "ladders"), minutes=minutes),
        headline,
        proposal(data, data.tables[f"{PART}/steps"]).named("better-ladder"),
        Bullets(say(f"{PART}.beside"), lines),
        tried(data, ladders),
        say(f"{PART}.own"),
        Command(f"tresssim ladder --aim tense --minutes {minutes}"),
    ]
    return [Topic("better-ladder", say(f"{PART}.heading"), blocks, found[:1])]
