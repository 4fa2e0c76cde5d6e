"""Study files: the rules, bots, size and seed of a report, and the questions that it asks."""

from collections.abc import Mapping
from os import PathLike
from typing import Annotated, Any, Literal, Self

import pandas as pd
from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    PlainSerializer,
    PlainValidator,
    model_validator,
)

from tresssim.inputs.counts import MAX_COUNT, MAX_SEED
from tresssim.inputs.errors import InputError, shown
from tresssim.inputs.files import as_path, read_toml
from tresssim.inputs.options import Options
from tresssim.inputs.text import name_key
from tresssim.results.findings import findings_table, from_records
from tresssim.tress.model.bots import Bot, parse_bots, seat_bots
from tresssim.tress.model.ready_rules import find_rules
from tresssim.tress.model.rules import Rules
from tresssim.tress.model.sweeps import (
    BASELINE,
    Axes,
    changed,
    parse_sweep,
    sweep_cells,
)

Question = Literal[
    "difficulty", "ladder", "fairness", "forced_rule", "sensitivity", "better_ladder"
]
Repeats = Literal["none", "few", "all"]

_UNNAMED = parse_bots(None)
_USUAL: tuple[Question, ...] = ("difficulty", "ladder", "fairness", "forced_rule", "sensitivity")
MAX_TITLE = 200
MAX_EXPLORED = 6  # options on the page that `explore` writes
MAX_PARTS = 50  # comparisons, sweeps, and the variants of one comparison


class Title(Options):
    en: str = Field("", max_length=MAX_TITLE)
    nb: str = Field("", max_length=MAX_TITLE)

    def in_language(self, language: str) -> str:
        """In the other language if there is none in this one."""
        return (self.nb or self.en) if language == "nb" else (self.en or self.nb)


def _title(value: object) -> Mapping[str, Any] | Title:
    return value if isinstance(value, Mapping | Title) else {"en": str(value)}


def _rules(value: object) -> Rules:
    if isinstance(value, Rules):
        return value
    if isinstance(value, Mapping):
        return Rules(**{str(name): item for name, item in value.items()})
    if isinstance(value, str | PathLike):
        return Rules.load(value)
    raise InputError(f"must be a table of options, a ready name or a path, not {shown(value)}")


def _explored(value: object) -> Axes:
    return {} if value == {} else parse_sweep(value, most=MAX_EXPLORED)


def _texts(bots: tuple[Bot, ...]) -> list[str]:
    return [bot.written for bot in bots]


def _variant(changes: dict[str, Any]) -> dict[str, Any]:
    """A variant is its changes of the rules, and may have a title in each language."""
    titled = {"title": _checked_title(changes["title"])} if "title" in changes else {}
    return changes | titled


def _checked_title(value: Any) -> dict[str, Any]:
    try:
        return Title(**dict(_title(value))).to_dict()
    except InputError as error:
        raise InputError(f"title: {error}") from None


_Variant = Annotated[dict[str, Any], AfterValidator(_variant)]
_Title = Annotated[Title, BeforeValidator(_title)]
_Bots = Annotated[tuple[Bot, ...], PlainValidator(parse_bots), PlainSerializer(_texts)]
_Rules = Annotated[Rules, PlainValidator(_rules), PlainSerializer(Rules.to_dict)]


class Comparison(Options):
    """Named changes to the study's rules, each compared with those rules."""

    title: _Title = Title()
    bots: _Bots | None = None
    variants: dict[str, _Variant] = Field(min_length=1, max_length=MAX_PARTS)

    def rule_sets(self, rules: Rules) -> dict[str, Rules]:
        if BASELINE in self.variants:
            raise InputError(f"{BASELINE!r} is the name of the study's own rules, not of a variant")
        return {name: changed(rules, changes) for name, changes in self.changes().items()}

    def changes(self) -> dict[str, dict[str, Any]]:
        """The variants without their titles."""
        return {
            name: {key: value for key, value in variant.items() if key != "title"}
            for name, variant in self.variants.items()
        }

    def variant_title(self, name: str, language: str) -> str:
        """Empty for a variant that goes by its name."""
        return Title(**self.variants[name].get("title", {})).in_language(language)


class Sweep(Options):
    title: _Title = Title()
    bots: _Bots | None = None
    options: Annotated[Axes, PlainValidator(parse_sweep)]

    def rule_sets(self, rules: Rules) -> dict[str, Rules]:
        return sweep_cells(rules, self.options)


class Study(Options):
    """What a report is about. `Study()` asks the usual questions of the family's rules."""

    title: _Title = Title()
    rules: _Rules = Rules()
    bots: _Bots = Field(default_factory=lambda: _UNNAMED)
    games: int = Field(20_000, ge=1, le=MAX_COUNT)
    seed: int = Field(1, ge=0, le=MAX_SEED)
    questions: tuple[Question, ...] = _USUAL
    repeats: Repeats = "few"
    expert_games: int = Field(0, ge=0, le=MAX_COUNT)
    compare: tuple[Comparison, ...] = Field((), max_length=MAX_PARTS)
    sweep: tuple[Sweep, ...] = Field((), max_length=MAX_PARTS)
    explore: Annotated[Axes, PlainValidator(_explored)] = Field(default_factory=dict)

    def __init__(self, /, **options: Any) -> None:
        given = {name_key(name): value for name, value in options.items()}
        if "questions" not in given and (given.get("compare") or given.get("sweep")):
            options["questions"] = ()
        super().__init__(**options)

    @model_validator(mode="after")
    def _check_tables(self) -> Self:
        """Before anything is played, so that a slip in the last question costs no time."""
        if not (self.questions or self.compare or self.sweep):
            raise InputError("the study asks nothing: give questions, [[compare]] or [[sweep]]")
        seat_bots(self.bots, self.rules.players)
        parts: list[Comparison | Sweep] = [*self.compare, *self.sweep]
        for part in parts:
            for rules in (self.rules, *part.rule_sets(self.rules).values()):
                seat_bots(part.bots or self.bots, rules.players)
        return self

    @property
    def names_bots(self) -> bool:
        """Whether `bots` is given, and not just the default."""
        return self.bots[0] is not _UNNAMED[0]

    @classmethod
    def load(cls, path: str | PathLike[str]) -> Self:
        """Read a study file. A rules file that it names is looked for beside it."""
        options = read_toml(path)
        try:
            for name, value in options.items():
                if name_key(name) == "rules" and isinstance(value, str):
                    options[name] = find_rules(value, as_path(path).parent)
            return cls(**options)
        except InputError as error:
            raise InputError(f"{path}: {error}") from None


def variant_tables(table: pd.DataFrame) -> dict[str, pd.DataFrame]:
    """Give what a report saves of a comparison or a sweep."""
    found = findings_table(from_records(table.attrs["findings"]))
    return {"variants": table, "tries": pd.DataFrame(table.attrs["tries"]), "found": found}
