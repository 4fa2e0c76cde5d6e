"""What the jobs that play Tress og Flush have in common."""

from collections.abc import Sequence
from typing import Any

from tresssim.tress.bridge.bots import bot_identity, is_python
from tresssim.tress.bridge.games import GAME_VERSION
from tresssim.tress.model.bots import EXPERT, Bot
from tresssim.tress.model.rules import Rules

_TRIES_IN_BATCH = 48_000  # players' rounds that the quick bots play in about 0.17 seconds
_SLOWNESS = {"casual": 1, "plain": 1, "steady": 1, "sharp": 2, "adept": 2, EXPERT: 2000}
_SLOW = 4
_IN_PYTHON = 500


def identity_of(
    kind: str, rules: Rules, bots: Sequence[Bot], seed: int, **more: object
) -> dict[str, Any]:
    return {
        "kind": kind,
        # The pace decides no game, so stored games serve at any.
        "rules": rules.to_dict() | {"turn_seconds": Rules.model_fields["turn_seconds"].default},
        "bots": [bot_identity(bot) for bot in bots],
        "seed": seed,
        "game_version": GAME_VERSION,
        **more,
    }


def rounds_in_batch(bots: Sequence[Bot]) -> int:
    return max(_TRIES_IN_BATCH // sum(map(_slowness, bots)), 1)


def _slowness(bot: Bot) -> int:
    return _IN_PYTHON if is_python(bot) else _SLOWNESS.get(bot.name, _SLOW)
