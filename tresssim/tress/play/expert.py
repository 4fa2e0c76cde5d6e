"""`expert`: plays as a quick bot, unless another move does clearly better in rollouts."""

from tresssim.tress.bridge.live import LiveGame, PythonPlayer
from tresssim.tress.bridge.rollouts import HORIZON, RolloutSampler
from tresssim.tress.bridge.utility import Values, points_matter, utility
from tresssim.tress.model.bots import DEFAULTS, EXPERT_BASES, Bot
from tresssim.tress.model.codes import BUY, DISCARD, LAY_DOWN, TAKE
from tresssim.tress.model.moves import AS_BOT, Kind, Move
from tresssim.tress.play.race import race

_STEPS = {"weighs_buys": TAKE | BUY, "weighs_waiting": LAY_DOWN, "weighs_discards": DISCARD}
_ACCEPTING = {TAKE: Kind.TAKE, BUY: Kind.BUY, LAY_DOWN: Kind.LAY_DOWN}
_DISCARDS_TRIED = 3
_FIRST_DEALS = 16


def seat_expert(bot: Bot) -> PythonPlayer:
    expert = _Expert(bot)
    steps = sum(steps for name, steps in _STEPS.items() if bot.parameters[name])
    return PythonPlayer(expert.decide, expert.base, steps, str(bot))


class _Expert:
    def __init__(self, bot: Bot) -> None:
        parameters = bot.parameters
        name = EXPERT_BASES[int(parameters["counts"])]
        self.base = Bot(name).with_parameters(**{key: parameters[key] for key in DEFAULTS[name]})
        self._effort, self._most_buys = int(parameters["effort"]), parameters["buys"]
        self._climber = Bot(name if name == "adept" else "steady")  # as its win model was released
        self._sampler = RolloutSampler(self.base, Bot(name))

    def decide(self, live: LiveGame) -> Move:
        if not self._has_choice(live):
            return AS_BOT
        moves = self._candidates(live)

        def try_out(which: list[int], first: int, deals: int) -> Values:
            some, points = [moves[at] for at in which], points_matter(live)
            endings = self._sampler.endings(live, some, first, deals, points)
            return utility(endings, live, self._climber)

        effort, first_deals = self._effort, max(_FIRST_DEALS, self._effort // 16)
        return moves[
            race(try_out, len(moves), effort, least_gain=1 / effort, first_deals=first_deals)
        ]

    def _has_choice(self, live: LiveGame) -> bool:
        if live.turns_of(live.seat) > HORIZON:  # the round has all but stalled
            return False
        if live.step == BUY:
            return live.buys_of(live.seat) < self._most_buys
        return not live.must_lay_down

    def _candidates(self, live: LiveGame) -> list[Move]:
        """List the moves to try, with the base bot's first."""
        usual = live.suggest(self.base)
        if live.step != DISCARD:
            return [usual, Move(_ACCEPTING[live.step] if usual.kind == Kind.PASS else Kind.PASS)]
        others = self._sampler.likely_discards(live, _DISCARDS_TRIED)
        return [usual, *(move for move in others if move.card != usual.card)][:_DISCARDS_TRIED]
