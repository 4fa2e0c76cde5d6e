"""Reading contracts and ladders from text, in English, Norwegian and the ready games' own words."""

import re
from collections.abc import Sequence
from functools import lru_cache
from numbers import Number

from tresssim.inputs.counts import parse_count
from tresssim.inputs.errors import InputError, nearest, shown
from tresssim.inputs.text import folded, parse_list
from tresssim.tress.model.contracts import (
    FAMILY_LADDER,
    FEMS,
    FIRS,
    FLUSH,
    PAR,
    TRESS,
    Contract,
    MeldShape,
)
from tresssim.tress.model.limits import MAX_CONTRACTS, MAX_MELDS

_NUMBER_WORDS = (
    "one a an en én ei et ett",
    "two to två",
    "three tre",
    "four fire fyra",
    "five fem",
    "six seks sex",
    "seven sju syv",
    "eight åtte åtta",
    "nine ni",
    "ten ti",
    "eleven elleve",
    "twelve tolv",
    "thirteen tretten",
)
_NUMBERS = {word: str(n) for n, words in enumerate(_NUMBER_WORDS, 1) for word in words.split()}
_NAMED = {
    word: meld
    for meld, words in {
        PAR: "par pair pairs",
        TRESS: "tress tresser triss trisser trissar triple triples triplet triplets trio trios "
        "trío tríos tercia tercias tretal",
        FIRS: "firs firser fyrtal",
        FEMS: "fems femser",
        FLUSH: "flush flusher flushes serie serier escala escalas escalera escaleras "
        "corrida corridas",
    }.items()
    for word in words.split()
}
_SET_WORDS = ("set", "sets", "sett", "group", "groups", "book", "books")
_RUN_WORDS = (
    *("run", "runs", "sequence", "sequences", "straight", "straights"),
    *("rekke", "rekker", "stege", "stegar", "färgstege", "färgstegar"),
)

# Other games' phrases, and ours for them. "Tres" alone is more likely a mistyped tress.
_SPANISH_RUN = "(?:escala|escalera|corrida)s?"
_SPANISH_MELD = rf"(?= (?:tr[ií]os?|tercias?|{_SPANISH_RUN})\b)"
_PHRASES = {
    **{
        rf"\b(?:{words}){_SPANISH_MELD}": str(count)
        for count, words in enumerate(("un|una", "dos", "tres", "cuatro", "cinco"), 1)
    },
    r"\bescala (?:real|completa de una sola pinta)\b": "run of 13",
    rf"\b{_SPANISH_RUN} de (\d+)(?: cartas)?\b": r"run of \1",
    r"\bcolou?r (?=runs?\b)": "",  # Phase 10's colours are its suits
    r"\b(sets? of \w+) of a kind\b": r"\1",
}
# Words that name no size, for one meld and for several. Kalooki's "four" is a run.
_SHORT_WORDS = {
    TRESS: ("set sett group book three kort", "sets sett groups books threes korte"),
    FLUSH: (
        "run sequence straight rekke stege four lang",
        "runs sequences straights rekker stegar fours lange",
    ),
}

# The patterns read words that each end in one space, and in which "a" and "one" have become 1.
_KIND = f"(?P<word>{'|'.join([*_SET_WORDS, *_RUN_WORDS])}) "
_FLUSH = "(?P<word>flush|flusher|flushes|serie|serier) "
_SIZE, _OF, _CARDS = r"(?P<size>\d+) ", "(?:of|på|av|med|à|i|om) ", "(?:cards?|korts?) "
# Norwegian "farge" and Swedish "färg" mean a suit too.
_ONE_SUIT = re.compile(
    r"(?:\( )?(?:each |all |hver |alle )?(?:in |of |i |av )?(?:the )?(?:1|same|samme|samma) "
    r"(?:suit|sort|farge|färg) (?:\) )?"
)
_COLOURS = re.compile(r"\b(?:colou?rs?|red|black|farger?|färg|røde?|svarte?|payaso)\b")
_MIXED_SUITS = re.compile(
    r"\b(?:any|mixed|different|uansett|blandet|blandede|ulike?|valgfri|sucia|loca)\b"
)
_MELDS = [
    re.compile(rf"(?:(?P<count>\d+) (?:x )?)?{meld}(?:x (?P<times>\d+) )?")
    for meld in (
        f"{_SIZE}(?:of 1 kind|like|lika) ",
        f"{_SIZE}(?:{_CARDS})?(?P<word>på rad|på rekke|i rad|i följd|in 1 row|in sequence) ",
        f"{_SIZE}{_CARDS}{_KIND}",
        f"{_SIZE}{_CARDS}{_FLUSH}",
        f"{_KIND}(?:{_OF})?{_SIZE}(?:{_CARDS})?",
        f"{_FLUSH}{_OF}{_SIZE}(?:{_CARDS})?",
        f"(?P<word>{'|'.join(_NAMED)}) ",
    )
]


def parse_contract(text: str, *, usual_sizes: bool = False) -> Contract:
    """Read a contract. With `usual_sizes`, a bare "set" is a tress and a bare "run" a flush.

    >>> str(parse_contract("2 TRESS, 1 FLUSH")), str(parse_contract("2 sets of 3 + run of 4"))
    ('set3 + set3 + run4', 'set3 + set3 + run4')
    """
    if not isinstance(text, str):
        raise InputError(f"a contract is text such as '2 tress, flush', not {shown(text)}")
    parts = re.split(r"[,;+&\n]|\b(?:og|och|and|y|pluss?)\b", folded(text).removesuffix("."))
    melds = [meld for part in parts for meld in _read_part(part.strip(), usual_sizes)]
    if not melds:
        raise InputError(f"{shown(text)} names no meld: write it as in '2 tress, flush'")
    return Contract(tuple(melds))


def pick_contract(contract: object, ladder: Sequence[Contract]) -> Contract:
    """A contract from its text or its number on this ladder."""
    if isinstance(contract, Contract):
        return contract
    if isinstance(contract, str) and (named := _named(contract, _has_usual_sizes(ladder))):
        return named
    if not isinstance(contract, str | Number):
        raise InputError(f"a contract is text or a number on the ladder, not {shown(contract)}")
    return ladder[parse_count(contract, "a contract number", most=len(ladder)) - 1]


def parse_ladder(value: object) -> tuple[Contract, ...]:
    """Contracts from a list, or from text with semicolons. A number is one of the family's.

    >>> [contract.name for contract in parse_ladder("2 tress, flush; 11")]
    ['2 tress, flush', '7 par']
    """
    items = parse_list(value)
    # Commas part the melds of a contract too.
    plain_text = isinstance(value, str) and not re.search(r"[;\n\"']", value.strip())
    if plain_text and len(items) > 1 and not all(_is_number(str(item)) for item in items):
        raise InputError(
            f"{shown(value)} is ambiguous: put ; between contracts, "
            "or + between the melds of a single one"
        )
    if not 1 <= len(items) <= MAX_CONTRACTS:
        raise InputError(f"must have 1 to {MAX_CONTRACTS} contracts, not {len(items)}")
    ladder = []
    for number, item in enumerate(items, 1):
        try:
            ladder.append(pick_contract(item, FAMILY_LADDER))
        except InputError as error:
            raise InputError(f"contract {number}: {error}") from None
    return tuple(ladder)


@lru_cache(maxsize=256)
def _named(text: str, usual_sizes: bool) -> Contract | None:
    return None if _is_number(text) else parse_contract(text, usual_sizes=usual_sizes)


def _has_usual_sizes(ladder: Sequence[Contract]) -> bool:
    """Whether every set on this ladder is a tress and every run a flush, and it has both."""
    melds = (meld for contract in ladder for meld in contract.melds)
    is_usual = all(meld in (TRESS, FLUSH) for meld in melds)
    return is_usual and any(each.sets for each in ladder) and any(each.runs for each in ladder)


def _is_number(text: str) -> bool:
    return re.fullmatch(r"[+-]?[\d.]+", folded(text)) is not None


def _read_part(part: str, usual_sizes: bool) -> list[MeldShape]:
    if unsized := _without_size(part):
        if usual_sizes:
            return unsized
        kind, size = unsized[0].kind, unsized[0].size
        word = part.split()[-1] if part.split()[-1] in (*_SET_WORDS, *_RUN_WORDS) else kind
        raise InputError(f"{shown(part)} is ambiguous: give the size, as in '{word} of {size}'")
    spaced = re.sub(r"(?<=\w)-(?=[^\W\d])", " ", re.sub(r"[×*]|(?<=\d)x", " x ", part))
    for phrase, ours in _PHRASES.items():
        spaced = re.sub(phrase, ours, " ".join(spaced.split()))
    words = re.findall(r"[0-9]+|[^\W0-9_]+|\S", spaced)
    rest = "".join(f"{_NUMBERS.get(word, word)} " for word in words)
    rest = rest.replace("straight flush", "flush")
    melds = []
    while rest:
        found = next(filter(None, (pattern.match(rest) for pattern in _MELDS)), None)
        if not found:
            raise _not_a_meld(part, rest.split())
        melds += _melds(found.groupdict())
        rest = rest[found.end() :]
        if melds[-1].kind == "run" and (suit := _ONE_SUIT.match(rest)):
            rest = rest[suit.end() :]
    return melds


def _without_size(part: str) -> list[MeldShape]:
    """Read a count and a word that agree, since "4 run" may mean a run of four."""
    *counts, word = part.split() or [""]
    count = _NUMBERS.get(" ".join(counts), " ".join(counts))
    for meld, (one, several) in _SHORT_WORDS.items():
        if count == "1" and word in one.split():
            return [meld]
        if count.isdecimal() and word in several.split():
            return [meld] * parse_count(count, "the number of melds", most=MAX_MELDS)
        if not count and word in one.split() and word in (*_SET_WORDS, *_RUN_WORDS):
            return [meld]
    return []


def _melds(found: dict[str, str]) -> list[MeldShape]:
    count = 1
    for name in ("count", "times"):
        count *= parse_count(found[name] or 1, "the number of melds", most=MAX_MELDS)
    word = found.get("word", "set")
    if "size" not in found:
        return [_NAMED[word]] * count
    size = parse_count(found["size"], "a meld's size", least=0)
    return [MeldShape("set" if word in _SET_WORDS else "run", size)] * count


def _not_a_meld(part: str, words: list[str]) -> InputError:
    if {"suit", "suits", "sort"} & set(words) or _COLOURS.search(part) or _MIXED_SUITS.search(part):
        return _by_suit_or_colour(part)
    word = next((word for word in words if not word.isdecimal() and word != "x"), "")
    if word in (*_SET_WORDS, *_RUN_WORDS):
        size = 3 if word in _SET_WORDS else 4
        return InputError(f"{shown(part)} is ambiguous: give the size, as in '{word} of {size}'")
    guess = nearest(word, [*_NAMED, "set", "run"]) if word not in _NAMED else None
    hint = (
        f"did you mean {guess!r}?" if guess else "write it as in '2 tress', 'flush' or 'run of 5'"
    )
    return InputError(f"{shown(part)} is not a meld: {hint}")


def _by_suit_or_colour(part: str) -> InputError:
    if _MIXED_SUITS.search(part):
        cause = "a run is always in one suit, and a set always takes any suits"
    else:
        cause = "cards are not collected by colour or suit alone, but by rank or in sequence"
    return InputError(f"{shown(part)} is not a meld of this game: {cause}")
