"""A set of rules for Dutch Blitz in a few words."""

from tresssim.blitz.model.rules import Rules
from tresssim.text.language import Language, sentence

RATES = ("jitter", "misplay_rate")  # the timings that are shares, not seconds
_MOST_NAMED = 3


def rules_in_brief(say: Language, rules: Rules) -> str:
    changes = _changes(say, Rules(), rules)
    if len(changes) > _MOST_NAMED:
        return say("footer.many_changes", count=len(changes))
    return say("footer.changes", changes=say.listing(changes)) if changes else say("footer.usual")


def name_sides(say: Language, old: Rules, new: Rules) -> list[str]:
    """Name two rule sets in words, the new one by how it differs from the old."""
    changes = _changes(say, old, new)
    is_brief = 0 < len(changes) <= _MOST_NAMED and new != Rules()
    differing = say.listing(changes) if is_brief else rules_in_brief(say, new)
    return [sentence(rules_in_brief(say, old)), sentence(differing)]


def timing_words(say: Language, rules: Rules, timing: str) -> str:
    value = getattr(rules, timing)
    return say.percent(value) if timing in RATES else say("timings.seconds", n=say.short(value))


def _changes(say: Language, old: Rules, new: Rules) -> list[str]:
    return [_setting(say, new, name) for name, value in new if value != getattr(old, name)]


def _setting(say: Language, rules: Rules, option: str) -> str:
    value = getattr(rules, option)
    if meaning := say.template(f"meanings.{option}"):
        return say("setting.timing", what=meaning.lower(), value=timing_words(say, rules, option))
    written = say.listing(map(str, value)) if isinstance(value, tuple) else value
    exact = say.template(f"setting.{option}_{value}".lower())
    return exact or say(f"setting.{option}", value=written)
