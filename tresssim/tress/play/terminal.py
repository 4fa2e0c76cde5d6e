"""A person in seat 0 against the bots, a line of text at a time."""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from itertools import groupby
from operator import itemgetter
from secrets import randbelow

from tresssim.inputs.counts import Count, parse_count, parse_seed
from tresssim.inputs.errors import InputError, shown
from tresssim.inputs.text import folded
from tresssim.tress.bridge.bots import bot_identity
from tresssim.tress.model.arguments import choose_contracts
from tresssim.tress.model.bots import BotLike, BotsLike, fill_seats, parse_bot
from tresssim.tress.model.card_text import listed, parse_cards
from tresssim.tress.model.cards import card_name
from tresssim.tress.model.codes import BUILD, DISCARD, LAY_DOWN
from tresssim.tress.model.known_games import known_game
from tresssim.tress.model.limits import MAX_ROUNDS
from tresssim.tress.model.melds import IllegalMoveError
from tresssim.tress.model.moves import Kind, Move
from tresssim.tress.model.rearranging import with_ladder
from tresssim.tress.model.rules import ContractLike, Rules
from tresssim.tress.play import screen
from tresssim.tress.play.advice_text import why
from tresssim.tress.play.events import PlainEvent, plain_events
from tresssim.tress.play.game import Game
from tresssim.tress.play.move_text import read_move
from tresssim.tress.play.narration import FIRST_MELD, Narrator, move_words
from tresssim.tress.text import language

YOU = 0
_SEEDS = 100_000  # few enough digits to type again
_YES, _NO = ("y", "yes", "j", "ja"), ("n", "no", "nei")
# No single letter quits, since a queen typed without its suit would then end the game.
_COMMANDS = {
    "help": ("?", "help", "hjelp"),
    "hint": ("hint", "tips", "råd"),
    "table": ("table", "bord", "bordet"),
    "undo": ("undo", "angre"),
    "sort": ("sort", "sorter"),
    "quit": ("quit", "exit", "avslutt", "slutt"),
}


def _all_on(rules: Rules, contract: ContractLike) -> Rules:
    """Give rules whose first round has everyone on this contract."""
    [(number, chosen)] = choose_contracts(rules, [contract])
    if number is None:
        return with_ladder(rules, [chosen], last_round="contract_only")
    return rules.replace(head_start=[number] * rules.players)


class Terminal:
    """One person's game at the terminal.

    `ask` shows a prompt and gives the next line, or raises EOFError. `tell` shows a line.
    """

    def __init__(
        self,
        rules: Rules,
        *,
        bots: BotsLike,
        hints: BotLike,
        contract: ContractLike | None,
        rounds: Count | None,
        seed: Count | None,
        lang: str,
        ask: Callable[[str], str],
        tell: Callable[[str], None],
    ) -> None:
        self._say, self._ask, self._tell = language(lang), ask, tell
        usual_rounds = MAX_ROUNDS if contract is None else 1
        self._rounds = parse_count(usual_rounds if rounds is None else rounds, "rounds")
        self._rivals, self._hints = fill_seats(bots, rules.players - 1, "rival"), parse_bot(hints)
        for bot in (*self._rivals, self._hints):
            bot_identity(bot)  # one that cannot be loaded is refused now, and not in mid-game
        self._seed = randbelow(_SEEDS) if seed is None else parse_seed(seed)
        self._title, self._is_one_contract = known_game(rules).title, contract is not None
        self._game = Game(rules if contract is None else _all_on(rules, contract), seed=self._seed)
        rivals = (f"{bot.name} {seat}" for seat, bot in enumerate(self._rivals, 1))
        self._names = [self._say("you"), *rivals]
        self._totals, self._rounds_played = [0] * rules.players, 0
        self._told = 0  # events
        self._earlier: list[Game] = []  # before each move of this turn that can be taken back
        self._melds_shown: list[str] = []  # in this turn
        self._by_suit = False

    def play(self) -> None:
        say, view = self._say, self._game.view(YOU)
        rivals = say.listing(self._names[1:])
        self._tell(say("welcome", game=self._title, rivals=rivals, seed=self._seed))
        if view.wilds:
            self._tell(say("wild_rule", ranks=listed(view.wilds)))
        try:
            while self._tell_news():
                seat = self._game.to_move
                if seat == YOU:
                    self._decide()
                elif seat is not None:
                    self._game.play(self._game.suggest(self._rivals[seat - 1]))
        except EOFError:
            self._tell(say("left", seed=self._seed))
        except KeyboardInterrupt:
            raise KeyboardInterrupt("\n" + say("left", seed=self._seed)) from None

    def _tell_news(self) -> bool:
        """Tell what has happened, if the player is asked or a round is over. False at the end."""
        game = self._game
        events = game._live.events()
        if game.to_move not in (YOU, None) and events["turn"][self._told :].all():
            return True
        past, news = events[: self._told], plain_events(events[self._told :])
        self._told = len(events)
        for number, in_round in groupby(news, itemgetter("round")):
            told, narrator = list(in_round), Narrator(self._names, self._say, YOU)
            narrator.follow(plain_events(past[past["round"] == number]))
            if told[0]["action"] == "contract":
                self._open_round()
            self._show(f"  {line}" for line in narrator.tell(told))
            if told[-1]["action"] == "score":
                self._close_round(narrator, told[-len(self._names) :])
                if self._is_one_contract and self._rounds_played < self._rounds:
                    self._game = Game(game.rules, seed=self._seed, game=self._rounds_played)
                    self._told = 0
                    return self._tell_news()
                if self._rounds_played == self._rounds and (
                    self._is_one_contract or not game.is_over
                ):
                    return False
        if game.is_over:
            self._close_game()
        return not game.is_over

    def _open_round(self) -> None:
        view = self._game.view(YOU)
        self._melds_shown = []
        self._by_suit = bool(view.rules.contract(view.contract).runs)
        self._show(["", *screen.opening(view, self._rounds_played + 1, self._say)])

    def _close_round(self, narrator: Narrator, scores: list[PlainEvent]) -> None:
        self._rounds_played += 1
        self._show(["", self._say("round.over", number=self._rounds_played)])
        for seat, score in enumerate(scores):
            self._totals[seat] += score["penalty"]
            self._tell(f"  {narrator.score(score, self._totals[seat])}")

    def _close_game(self) -> None:
        say, result = self._say, self._game.result
        assert result is not None
        is_finished = result["next_contract"].max() > len(self._game.rules.ladder)
        self._show(["", say("end.over" if is_finished else "end.unfinished")])
        for row in result.sort_values("place", kind="stable").to_dict("records"):
            is_done = row["next_contract"] > len(self._game.rules.ladder)
            line = say(
                "end.done" if is_done else "end.on",
                who=self._names[row["seat"]],
                contract=row["next_contract"],
                points=say.count(row["points"], "points"),
            )
            self._tell(f"  {row['place']}. {line}")

    def _decide(self) -> None:
        say, view, moves = self._say, self._game.view(YOU), self._game.legal_moves()
        self._tell("")
        if view.question not in ("buy", "take"):
            melds = screen.melds(view, self._names, say)
            self._show(line for line in melds if line not in self._melds_shown)
            self._melds_shown = [] if view.question == "discard" else melds
        self._tell(screen.hand(view, self._by_suit, say))
        if view.question == "build":
            self._tell(screen.builds(view, moves, say))
        if view.question == "discard" and view.whole_hand and not view.is_down:
            is_bound = not self._earlier and view.distance == 0
            self._show([screen.why_not_down(view, say)] if is_bound else [])
        while True:
            line = self._ask(f"{screen.question(view, moves, say)} > ")
            try:
                if self._obey(" ".join(folded(line).split())):
                    return
            except InputError as error:
                self._tell(self._refusal(error, line))

    def _obey(self, words: str) -> bool:
        """Carry out a line, and say whether the position has changed."""
        say, view = self._say, self._game.view(YOU)
        command = next((name for name, typed in _COMMANDS.items() if words in typed), None)
        if command == "quit":
            raise EOFError
        if command == "help":
            self._tell(say("help"))
        elif command == "hint":
            live, move = self._game._live, self._game.suggest(self._hints)
            reason = why(live, read_move(move, live.question()), say) or say("reason.weighed")
            self._show([say("hint", move=move_words(move, say)), f"  {reason}"])
        elif command == "undo":
            return self._undo()
        elif command == "table":
            self._show([*screen.seats(view, self._names, say), screen.piles(view, say)])
            self._show(screen.melds(view, self._names, say))
        elif command == "sort":
            self._by_suit = not self._by_suit
        elif words:
            self._move(words)
            return True
        if command in ("sort", "table"):
            self._tell(screen.hand(view, self._by_suit, say))
        return False

    def _undo(self) -> bool:
        if not self._earlier:
            self._tell(self._say("nothing_to_undo"))
            return False
        self._game, self._melds_shown = self._earlier.pop(), []
        self._told = len(self._game._live.events())
        self._tell(self._say("undone"))
        return True

    def _move(self, words: str) -> None:
        """Play a line's moves on a copy, so that one that is refused changes nothing."""
        before, game = self._game._live, self._game.copy()
        for text in self._moves_in(words):
            if not _is_same_turn(game, self._game):
                raise IllegalMoveError("turn_over", "the turn is over before that last card")
            question = game._live.question()
            if text.startswith("build ") and before.step == BUILD:
                question = question._replace(step=BUILD)  # to say that nothing more fits
            move = read_move(text, question, FIRST_MELD)
            if move.kind == Kind.DISCARD and question.step == BUILD:
                game._play(Move(Kind.PASS))
            game._play(move)
        # Only these moves show the player nothing new.
        can_undo = before.step in (LAY_DOWN, BUILD) and _is_same_turn(game, self._game)
        self._earlier = [*self._earlier, self._game] if can_undo else []
        self._game = game

    def _moves_in(self, words: str) -> list[str]:
        """Read the moves in a typed line.

        A short answer is read by the question: yes, the melds alone, or the cards to build.
        """
        step, question = self._game._live.step, str(self._game.view(YOU).question)
        if step != DISCARD and words in _YES + _NO:
            return [question if words in _YES else "pass"]
        verb, _, rest = words.partition(" ")
        named = rest if step == BUILD and verb in ("build", "bygg") else words
        with suppress(InputError):
            cards = parse_cards(
                re.sub(r"=\s*[^\s,;|/]+|[|/]", " ", named) if step == LAY_DOWN else named
            )
            if step == LAY_DOWN and len(cards) > 1:
                return [f"lay down {words}"]
            if step == BUILD and cards:
                return self._in_building_order([f"build {card_name(card)}" for card in cards])
        return [words]

    def _in_building_order(self, builds: list[str]) -> list[str]:
        """Put each build after those that make room for it. Those that never fit come last."""
        game, ordered = self._game.copy(), []
        for _ in range(len(builds)):
            for text in builds if _is_same_turn(game, self._game) else ():
                with suppress(InputError):
                    game.play(text)
                    builds.remove(text)
                    ordered.append(text)
                    break
        return ordered + builds

    def _refusal(self, error: InputError, line: str) -> str:
        say = self._say
        if say.code == "en":
            return say("refused.any", reason=error)
        key = f"refused.{error.rule}" if isinstance(error, IllegalMoveError) else "refused.unread"
        return say(key if key in say else "refused.any", typed=shown(line.strip()))

    def _show(self, lines: Iterable[str]) -> None:
        for line in lines:
            self._tell(line)


def _is_same_turn(game: Game, earlier: Game) -> bool:
    now, then = game._live, earlier._live
    moments = [(live.round_number, live.table.turn) for live in (now, then)]
    return not now.is_over and now.seat == YOU and moments[0] == moments[1]
