"""An evening's plan in words, and as a sheet with the ladder, the rules and room for the scores."""

from pathlib import Path

import jinja2

from tresssim.results.tables import ResultTable
from tresssim.text.language import Language, joined, sentence
from tresssim.tress.analysis.evening.plan import Adjustment, Plan
from tresssim.tress.model.contracts import contract_name
from tresssim.tress.model.known_games import known_game
from tresssim.tress.model.rules import buy_limit, cards_dealt
from tresssim.tress.publish.charts.cards import contract_svg
from tresssim.tress.text import WORDING
from tresssim.tress.text.sheet import how_to_play, ladder_lines

_HERE = Path(__file__).parent
_MOST_ROUNDS = 25  # that fit on a sheet


class EveningPage:
    def __init__(self, plan: Plan, lang: str) -> None:
        self._plan, self._rules = plan, plan.rules
        self._language = Language(lang, WORDING)
        self._children = [person.name for person in plan.company if person.is_child]

    def summary(self, page: Path, rules_file: Path) -> str:
        opening = self._say("play" if self._plan.fits else "nearest", time=self._time)
        paragraphs = [
            [opening, *ladder_lines(self._language, self._rules), *self._changes()],
            self._forecast(),
            [joined(self._basis(), self._say("pace"))],
            [self._say("wrote", page=page, rules=rules_file)],
        ]
        return "\n\n".join("\n".join(lines) for lines in paragraphs)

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
            changes=self._changes(),
            parts=how_to_play(language, rules),
            players=[self._column(person.name, person.is_child) for person in self._plan.company],
            rounds=range(1, rounds + 1),
            in_step=in_step,
            forecast=self._forecast(),
            basis=joined(self._basis(), self._say("file", rules=rules_file)),
        )

    def _say(self, key: str, /, **values: object) -> str:
        return self._language(f"evening.{key}", **values)

    @property
    def _time(self) -> str:
        return self._language.count(self._plan.minutes, "minutes")

    def _of_children(self, key: str, **values: object) -> str:
        is_one = len(self._children) == 1
        who = self._say("child" if is_one else "children")
        who = self._language.listing(self._children) if all(self._children) else who
        return sentence(self._say(f"{key}.{'one' if is_one else 'many'}", who=who, **values))

    def _ladder(self) -> list[dict[str, object]]:
        rules = self._rules
        return [
            {
                "number": number,
                "name": contract_name(contract, self._language.code),
                "cards": contract_svg(contract, rules),
                "dealt": cards_dealt(rules, number) if rules.hand_sizes else None,
                "buys": buy_limit(rules, number) if rules.buy_limits else None,
            }
            for number, contract in enumerate(rules.ladder, 1)
        ]

    def _changes(self) -> list[str]:
        """List what the players must do differently from an ordinary game."""
        (start, wilds), rules = self._plan.help, self._rules
        lines = []
        if start > 1:
            name = contract_name(rules.contract(start), self._language.code)
            lines.append(self._of_children("start", number=start, name=name))
        if wilds:
            count = self._language.count(wilds, "wilds_given")
            lines.append(
                self._of_children("wilds", wilds=count, cards=self._language.count(wilds, "cards"))
            )
        if rules.last_round != self._plan.usual.last_round:
            lines.append(self._say("ordinary_end"))
        if self._plan.needs_a_deck:
            lines.append(self._say("deck"))
        return lines

    def _forecast(self) -> list[str]:
        return [self._length(), *self._chances(), *self._adjustments()]

    def _length(self) -> str:
        planned = self._plan.checks.iloc[0]
        return self._say(
            "length" if self._plan.fits else "too_long",
            median=self._language.count(round(planned["minutes"]), "minutes"),
            share=self._share(planned["in_time"]),
            time=self._time,
        )

    def _chances(self) -> list[str]:
        """Give every player's chance to win, unless all are alike."""
        language, chances = self._language, self._plan.chances
        if not self._children and chances["bot"].nunique() == 1:
            return []
        shares = []
        for (is_child, bot), alike in chances.groupby(["child", "bot"], sort=False):
            number = "one" if len(alike) == 1 else "many"
            who = self._say(f"unnamed.{'child' if is_child else 'adult'}.{number}")
            if all(alike["name"]):
                who = language.listing(alike["name"])
            elif not is_child and chances["bot"][~chances["child"]].nunique() > 1:
                who = f"{who} ({bot!s})"
            share = self._share(alike["win_share"].iloc[0])
            shares.append(self._say(f"chance.{number}", who=who, share=share))
        fair = language.percent(1 / len(chances), 0)
        lines = [self._say("chances", chances="; ".join(shares), fair=fair)]
        if self._children:
            planned, *unhelped = ResultTable(self._plan.checks).records
            without = (self._say("unhelped", wins=self._share(r["win_share"])) for r in unhelped)
            down = self._of_children("down", down=self._share(planned["down_share"]))
            lines.append(joined(down, *without))
        return lines

    def _adjustments(self) -> list[str]:
        lines = [self._adjustment(each) for each in self._plan.adjustments]
        return [joined(self._say("adjust"), *lines)] if lines else []

    def _adjustment(self, adjustment: Adjustment) -> str:
        (start, wilds), now = adjustment.help, self._plan.help
        if wilds != now.wilds:
            count = self._language.count(wilds, "wilds_given")
            step = self._say("step.wilds" if wilds else "step.no_wilds", wilds=count)
        else:
            step = self._say("step.start", number=start)
        way = "more" if adjustment.help > now else "less"
        chances = {"now": self._plan.checks["win_share"].iloc[0], "then": adjustment.wins}
        return self._of_children(way, step=step, **{k: self._share(v) for k, v in chances.items()})

    def _share(self, value: float) -> str:
        """Write it in whole percent, since bots stand in for people."""
        language = self._language
        if value < 0.01:
            return language("under", bound=language.percent(0.01))
        return self._say("nearly_all") if value > 0.99 else language.percent(value, 0)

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
