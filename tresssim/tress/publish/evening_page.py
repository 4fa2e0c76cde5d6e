"""An evening's plan in words, and as a page with the ladder and a score sheet."""

from pathlib import Path

import jinja2

from tresssim.results.columns import Columns, estimate_of
from tresssim.results.tables import ResultTable
from tresssim.text.language import Language
from tresssim.tress.analysis.evening.plan import Plan
from tresssim.tress.analysis.house_rules.handicap import nearness
from tresssim.tress.model.contracts import FAMILY_WORDS, contract_name
from tresssim.tress.model.known_games import known_game
from tresssim.tress.model.rules import buy_limit, cards_dealt
from tresssim.tress.text import WORDING
from tresssim.tress.text.rules import rules_at_the_table

_HERE = Path(__file__).parent
_MOST_ROUNDS = 26  # that fit on a sheet


class EveningPage:
    def __init__(self, plan: Plan, lang: str) -> None:
        self._plan, self._rules = plan, plan.rules
        self._language = Language(lang, WORDING)
        self._children = [person.name for person in plan.company if person.is_child]

    def summary(self, page: Path, rules_file: Path) -> str:
        ladder = [f"  {row['number']}. {row['name']}" for row in self._ladder()]
        paragraphs = [
            [self._say("play" if self._plan.fits else "nearest", time=self._time), *ladder],
            self._changes(),
            self._forecast(),
            [self._basis(), self._say("pace")],
            [self._say("wrote", page=page, rules=rules_file)],
        ]
        return "\n\n".join("\n".join(lines) for lines in paragraphs if lines)

    def html(self, rules_file: str) -> str:
        rules, language = self._rules, self._language
        environment = jinja2.Environment(
            loader=jinja2.FileSystemLoader(_HERE / "templates"),
            autoescape=True,
            undefined=jinja2.StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
        )
        # Otherwise each player has a contract of their own to keep track of.
        in_step = rules.advance == "everyone" and not rules.head_start
        rounds = min(self._plan.most_rounds + (not in_step), _MOST_ROUNDS)
        return environment.get_template("evening.html").render(
            lang=language.code,
            say=self._say,
            title=known_game(self._plan.usual).title,
            subtitle=f"{language.count(rules.players, 'players')} · {self._time}",
            ladder=self._ladder(),
            words=self._words(),
            changes=self._changes(),
            rules=rules_at_the_table(language, rules),
            players=[self._column(person.name, person.is_child) for person in self._plan.company],
            rounds=range(1, rounds + 1),
            in_step=in_step,
            notes=[*self._forecast(), self._basis(), self._say("file", rules=rules_file)],
        )

    def _say(self, key: str, /, **values: object) -> str:
        return self._language(f"evening.{key}", **values)

    @property
    def _time(self) -> str:
        return self._language.count(self._plan.minutes, "minutes")

    @property
    def _who(self) -> str:
        if all(self._children):
            return self._language.listing(self._children)
        return self._say("child" if len(self._children) == 1 else "children")

    def _of_children(self, key: str, **values: object) -> str:
        number = "one" if len(self._children) == 1 else "many"
        return self._say(f"{key}.{number}", who=self._who, **values)

    def _ladder(self) -> list[dict[str, object]]:
        rules = self._rules
        return [
            {
                "number": number,
                "name": contract_name(contract, self._language.code),
                "melds": contract.melds,
                "dealt": cards_dealt(rules, number) if rules.hand_sizes else None,
                "buys": buy_limit(rules, number) if rules.buy_limits else None,
            }
            for number, contract in enumerate(rules.ladder, 1)
        ]

    def _words(self) -> list[str]:
        used = {meld for contract in self._rules.ladder for meld in contract.melds}
        return [self._say(f"words.{word}") for meld, word in FAMILY_WORDS.items() if meld in used]

    def _changes(self) -> list[str]:
        """What the players must do differently from an ordinary game."""
        (start, wilds), rules = self._plan.help, self._rules
        lines = []
        if start > 1:
            name = contract_name(rules.contract(start), self._language.code)
            lines.append(self._of_children("start", number=start, name=name))
        if wilds:
            count = self._language.count(wilds, "wilds_given")
            lines.append(self._of_children("wilds", wilds=count))
        if rules.last_round != self._plan.usual.last_round:
            lines.append(self._say("ordinary_end"))
        if self._plan.stalls_often:
            lines.append(self._say("stalls"))
        if self._plan.needs_a_deck:
            lines.append(self._say("deck"))
        return lines

    def _forecast(self) -> list[str]:
        language = self._language
        planned, *unhelped = ResultTable(self._plan.checks).records
        length = {
            "median": language.count(round(planned["minutes"]), "minutes"),
            "share": self._share(planned, "in_time"),
            "time": self._time,
        }
        lines = [self._say("length" if self._plan.fits else "too_long", **length)]
        if self._children:
            fair = language.percent(planned["fair_share"], 0)
            near = nearness(*estimate_of(planned, "win_share"), planned["fair_share"])
            sentences = [
                self._of_children("chances", **self._chances(planned)),
                self._say(f"near.{near}", fair=fair),
                *(self._say("unhelped", **self._chances(row)) for row in unhelped),
            ]
            lines.append(" ".join(sentences))
        return lines

    def _chances(self, row: Columns) -> dict[str, str]:
        return {"wins": self._share(row, "win_share"), "down": self._share(row, "down_share")}

    def _share(self, row: Columns, name: str) -> str:
        """In whole percent, since bots stand in for people."""
        value = row[name]
        if not 0.01 <= value <= 0.99:
            return self._say("nearly_all" if value > 0.5 else "hardly_any")
        return self._language.percent(value, 0)

    def _basis(self) -> str:
        language, bots = self._language, self._plan.bots
        others = language.listing(dict.fromkeys(map(str, bots[len(self._children) :])))
        return self._say(
            "basis_with_children" if self._children else "basis",
            games=language.count(self._plan.checks["n"].iloc[0], "games"),
            child=bots[0],
            adults=others,
            deal=language.count(self._rules.deal_seconds, "seconds"),
            pace=language.count(self._rules.turn_seconds, "seconds"),
        )

    def _column(self, name: str, is_child: bool) -> dict[str, object]:
        label = name or (self._say("a_child") if is_child else "")
        return {"name": label, "start": self._plan.help.start if is_child else 1}
