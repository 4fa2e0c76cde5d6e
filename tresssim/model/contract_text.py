"""Reading contracts from text."""

import re

from tresssim.inputs.errors import InputError
from tresssim.model.contracts import Contract, Meld


def parse_contract(text: str) -> Contract:
    melds = []
    for word in text.split("+"):
        found = re.fullmatch(r"(set|run)(\d{1,2})", word.strip())
        if not found:
            raise InputError(f"{word.strip()!r} is not a meld")
        melds.append(Meld("set" if found[1] == "set" else "run", int(found[2])))
    return Contract(tuple(melds))
