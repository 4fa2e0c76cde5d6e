"""Playing an experiment again in other ways, to see whether what it found belongs to the game."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from statistics import mode
from typing import Any

from tresssim.inputs.counts import Count, parse_count
from tresssim.inputs.errors import InputError
from tresssim.results.findings import (
    Fact,
    Finding,
    Try,
    Variation,
    by_each_bot,
    first_look,
    try_all,
)
from tresssim.runs.context import RunContext
from tresssim.stats.grouped import Statistic
from tresssim.stats.intervals import Estimate
from tresssim.stats.verdicts import SHARE_MARGIN
from tresssim.tress.analysis.games.line_ups import cast_of, is_playable, play_line_up, scaled_down
from tresssim.tress.analysis.games.statistics import GameStatistics
from tresssim.tress.model.bots import EXPERT, PROMPT_PLAY, Bot
from tresssim.tress.model.known_games import known_game
from tresssim.tress.model.rearranging import handicaps
from tresssim.tress.model.rules import Rules

WEAK = "casual"
# The other reading of each gap in the family's rules: one that forbids more, or allows more.
STRICT: dict[str, object] = {
    "max_wilds": "half",
    "distinct_sets": True,
    "distinct_run_suits": True,
    "buys_carry_over": True,
    "build_same_turn": False,
    "build_on_pairs": False,
    "last_discard": False,
}
LOOSE: dict[str, object] = {
    "buy_when_down": True,
    "free_discard": True,
    "new_melds": True,
    "swap_wilds": True,
}
_UNCROSSED = 3  # a try that is not crossed with the bots plays as many games as three that are
_OF_FINDING = ("kind", "subject", "facts", "unit", "found", "only_gains")

LineUp = tuple[Bot, ...]


class NoGamesError(Exception):
    """These bots do not bring games to an end under these rules."""


@dataclass(frozen=True)
class Setup:
    """Rules and a line-up. Each experiment on them plays `games` games, once, when first asked."""

    context: RunContext
    rules: Rules
    bots: LineUp
    games: int
    without_stalls: bool = False
    known: dict[tuple[Rules, LineUp, bool], GameStatistics] = field(default_factory=dict)

    def knowing(self, played: GameStatistics) -> "Setup":
        """Let games that are played already stand for those of its own line-up."""
        return replace(self, known={(self.rules, self.bots, d): played for d in (False, True)})

    @property
    def played(self) -> GameStatistics:
        return self.play("games", self.bots, detailed=True)

    @property
    def usual(self) -> Bot:
        """Give the commonest bot."""
        return mode(reversed(self.bots))

    def play(
        self,
        name: str,
        bots: LineUp,
        rules: Rules | None = None,
        *,
        within: str = "",
        detailed: bool = False,
    ) -> GameStatistics:
        key = rules or self.rules, bots, detailed
        if key not in self.known:
            if not is_playable(*key[:2]):
                raise NoGamesError
            context = self.context.within(within) if within else self.context
            self.known[key] = play_line_up(
                context,
                name,
                *key[:2],
                self.games,
                detailed=detailed,
                without_stalls=self.without_stalls,
            )
        if not (self.known[key].games and self.known[key].games_end):
            raise NoGamesError
        return self.known[key]

    def wins_of_one(self, name: str, among: Bot) -> tuple[Statistic, int]:
        """Seat one such bot among others, and give its wins and the games.

        A handicap is meant for the weakest, so the odd one out gets the largest.
        """
        given = handicaps(self.rules)
        odd = given.index(max(given))
        bots = tuple(Bot(name) if seat == odd else among for seat in range(self.rules.players))
        played = self.play(name, bots, within="skill")
        return played.win_share(odd), played.games

    def varied(self, variation: Variation, games: int, expert_games: int = 0) -> "Setup":
        """Set up a try, on other deals: the findings were picked for how they came out on these."""
        try:
            rules = self.rules.replace(**dict(variation.changes))
        except InputError:
            raise NoGamesError from None
        if variation.bot == EXPERT:  # a table of experts shares its games between the seats
            games = scaled_down(expert_games, len(self.bots))
        elif variation.way in ("tuned", "stalls"):
            games *= _UNCROSSED
        bots = self.seating(Bot(variation.bot)) if variation.bot else self.bots
        context = self.context.fresh(f"again {variation.name}")
        return Setup(context, rules, bots, games, variation.way == "stalls")

    def seating(self, other: Bot) -> LineUp:
        """The commonest bot gives way, so that a child stays a child and a hoarder a hoarder."""

        def in_place_of(bot: Bot) -> Bot:
            habits = {name: value for name, value in bot.changes if name in PROMPT_PLAY}
            return other.with_parameters(**habits) if other.parameters else other

        name = mode(bot.name for bot in reversed(self.bots))
        return tuple(in_place_of(bot) if bot.name == name else bot for bot in self.bots)


def parse_expert_games(games: Count) -> int:
    return parse_count(games, "expert_games", least=0)


def readings(rule_sets: Collection[Rules], named: Iterable[str] = ()) -> list[Variation]:
    """List the `named` assumptions read another way, then all strict and all loose together.

    An option that the rules set themselves is no assumption, nor is any rule of another game.
    """
    if any(known_game(rules).name != "family" for rules in rule_sets):
        return []
    usual, other = Rules(), STRICT | LOOSE
    ours = {n for n in other if all(getattr(r, n) == getattr(usual, n) for r in rule_sets)}
    groups = {name: [name] for name in named} | {"strict": [*STRICT], "loose": [*LOOSE]}
    changes = {
        name: tuple((n, other[n]) for n in group if n in ours) for name, group in groups.items()
    }
    return [Variation("reading", "", name, each) for name, each in changes.items() if each]


def crossed(
    setup: Setup, others: Sequence[Variation], expert_games: int, *, has_stalls: bool
) -> list[Variation]:
    """Play each of `others` by a weaker and by another good bot too, and let those play as is."""
    seated = {bot.name for bot in setup.bots}
    good = [name for name in reversed(cast_of(setup.context).good) if name not in seated]
    weak = [name for name in (WEAK, "plain") if name not in seated]
    found = by_each_bot(others, [*weak[:1], *good[:1]])
    if expert_games and EXPERT not in seated:
        found.append(Variation("bots", EXPERT, must_confirm=False))
    return [*found, Variation("stalls")] if has_stalls else found


@dataclass(frozen=True)
class Claim:
    """What a finding is made from. `measure` gives None where a setup leaves nothing to ask."""

    name: str
    measure: Callable[[Setup], Statistic | None]
    against: float | None = None  # None for a figure that is held against nothing
    margin: float = SHARE_MARGIN
    kind: str = "share"
    subject: str = ""
    facts: Mapping[str, Fact] = field(default_factory=dict)
    bears_on: tuple[str, ...] = ()  # the assumed options that are tried one by one
    also: tuple[Variation, ...] = ()  # further ways to play, such as another ladder
    first: tuple[Estimate, int] | None = None  # with its n, where it is measured already
    unit: str = "games"
    found: str = ""  # the verdict, where the experiment has its own
    only_gains: bool = False  # as in `Finding`


def find(setup: Setup, claims: Iterable[Claim], games: int, expert_games: int = 0) -> list[Finding]:
    """Measure each claim, try those that have a verdict on `games` games a try, and decide."""
    named = {claim.name: claim for claim in claims}
    looks = {name: look for name, claim in named.items() if (look := _first_look(setup, claim))}
    has_stalls = any(played.has_stalls for played in setup.known.values())

    def ways(name: str) -> list[Variation]:
        claim = named[name]
        others = [*readings([setup.rules], claim.bears_on), *claim.also]
        return crossed(setup, others, expert_games, has_stalls=has_stalls and claim.unit == "games")

    def play(variation: Variation, names: list[str]) -> dict[str, Try]:
        again = if_played(setup.varied, variation, games, expert_games)
        return {
            name: Try(variation, statistic.estimate(), again.games, named[name].unit)
            for name in names
            if again and (statistic := if_played(named[name].measure, again))
        }

    return list(try_all(setup.context, looks, ways, play).values())


def _first_look(setup: Setup, claim: Claim) -> Finding | None:
    if claim.first:
        estimate, n = claim.first
    elif statistic := if_played(claim.measure, setup):
        estimate, n = statistic.estimate(), setup.played.games
    else:
        return None
    about = {name: getattr(claim, name) for name in _OF_FINDING}
    return first_look(claim.name, estimate, claim.against, claim.margin, n=n, **about)


def if_played(play: Callable[..., Any], *arguments: object) -> Any:
    """Call the function, and give None if its games do not end."""
    try:
        return play(*arguments)
    except NoGamesError:
        return None
