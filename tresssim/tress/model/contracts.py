"""The shapes of melds, contracts, and the family's ladder."""

from collections import Counter
from dataclasses import dataclass
from typing import Literal

from tresssim.inputs.errors import InputError
from tresssim.tress.model.limits import MAX_MELDS

MELD_SIZES = {"set": range(2, 9), "run": range(3, 14)}
NEW_SET, NEW_RUN = 3, 4  # the fewest cards in a meld that is laid after the contract


@dataclass(frozen=True)
class MeldShape:
    """What a contract asks for. `melds.Meld` is the cards that fill it."""

    kind: Literal["set", "run"]
    size: int

    def __post_init__(self) -> None:
        sizes = MELD_SIZES[self.kind]
        if self.size not in sizes:
            raise InputError(f"a {self.kind} has {sizes[0]} to {sizes[-1]} cards, not {self.size}")

    def __str__(self) -> str:
        return f"{self.kind}{self.size}"


@dataclass(frozen=True)
class Contract:
    """The melds to lay down, kept in one order: sets, then runs, small to large."""

    melds: tuple[MeldShape, ...]

    def __post_init__(self) -> None:
        if not 1 <= len(self.melds) <= MAX_MELDS:
            raise InputError(f"a contract has 1 to {MAX_MELDS} melds, not {len(self.melds)}")
        ordered = sorted(self.melds, key=lambda meld: (meld.kind == "run", meld.size))
        object.__setattr__(self, "melds", tuple(ordered))

    @property
    def sets(self) -> tuple[int, ...]:
        return tuple(meld.size for meld in self.melds if meld.kind == "set")

    @property
    def runs(self) -> tuple[int, ...]:
        return tuple(meld.size for meld in self.melds if meld.kind == "run")

    @property
    def size(self) -> int:
        return sum(meld.size for meld in self.melds)

    @property
    def name(self) -> str:
        """What the family calls it, with English for melds that it has no word for.

        >>> FAMILY_LADDER[2].name
        '2 tress, flush'
        """
        return contract_name(self, "en")

    def __str__(self) -> str:
        return " + ".join(map(str, self.melds))


PAR, TRESS, FIRS, FEMS = (MeldShape("set", size) for size in (2, 3, 4, 5))
FLUSH = MeldShape("run", 4)
FAMILY_WORDS = {PAR: "par", TRESS: "tress", FIRS: "firs", FEMS: "fems", FLUSH: "flush"}

# For one meld and for several. In some games a run may mix suits, so its name says that it may not.
_OTHER_WORDS = {
    "en": {
        "set": ("set of {}", "sets of {}"),
        "run": ("run of {} in one suit", "runs of {} (each in one suit)"),
    },
    "nb": {"set": ("sett på {}", "sett på {}"), "run": ("flush på {}", "flush på {}")},
}


def contract_name(contract: Contract, language: str) -> str:
    """
    >>> [contract_name(Contract((TRESS, MeldShape("run", 7))), lang) for lang in ("en", "nb")]
    ['tress, run of 7 in one suit', 'tress, flush på 7']
    """
    names = []
    for meld, count in Counter(contract.melds).items():
        other = _OTHER_WORDS[language][meld.kind][count > 1].format(meld.size)
        word = FAMILY_WORDS.get(meld, other)
        names.append(f"{count} {word}" if count > 1 else word)
    return ", ".join(names)


FAMILY_LADDER = (
    Contract((TRESS,) * 3),
    Contract((FLUSH,) * 2),
    Contract((TRESS, TRESS, FLUSH)),
    Contract((TRESS, FIRS, FEMS)),
    Contract((TRESS, FIRS, FLUSH)),
    Contract((TRESS, FIRS, FIRS)),
    Contract((FLUSH,) * 3),
    Contract((TRESS, FEMS, FEMS)),
    Contract((TRESS, FLUSH, FLUSH)),
    Contract((TRESS,) * 4),
    Contract((PAR,) * 7),
    Contract((TRESS, TRESS, FLUSH, FLUSH)),
    Contract((TRESS,) * 5),
    Contract((FEMS, FEMS, FLUSH)),
    Contract((TRESS, FLUSH, FLUSH, FLUSH)),
)
