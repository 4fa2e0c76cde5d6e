"""The exception that bad input raises."""

from collections.abc import Iterable
from difflib import get_close_matches

_LONGEST_SHOWN = 60


class InputError(ValueError):
    """Input that cannot be used. The message names the cause."""


class UnplayableError(InputError):
    """Options that are each allowed, but give no game together.

    A page tells its readers why from `reason`, the key of a wording, and the `facts` that it takes.
    """

    def __init__(self, message: str, reason: str = "", **facts: tuple[str, object]) -> None:
        super().__init__(message)
        self.reason, self.facts = reason, facts


def shown(value: object) -> str:
    """A user's value for a message: quoted, on one line, and cut short if it is long.

    >>> shown("two"), shown(True), len(shown("x" * 1000))
    ("'two'", 'True', 60)
    """
    try:
        text = repr(value).replace("\n", " ")
    except (ValueError, RecursionError):  # thousands of digits, or of nested lists
        return "a value that large"
    return text if len(text) <= _LONGEST_SHOWN else f"{text[: _LONGEST_SHOWN - 3]}..."


def nearest(name: str, known: Iterable[str]) -> str | None:
    """The known name that this one is most likely a misspelling of."""
    names = {each.casefold(): each for each in known}
    name = name[:_LONGEST_SHOWN].casefold()
    close = get_close_matches(name, names, n=1)
    close = close or [each for each in names if len(name) >= 3 and name in each]
    return names[close[0]] if close else None


def unknown(kind: str, name: object, known: Iterable[str]) -> InputError:
    """The error for a name that does not exist, with the nearest one that does."""
    names = list(known)
    guess = nearest(name, names) if isinstance(name, str) else None
    hint = f"did you mean {guess!r}?" if guess else f"choose from {', '.join(names)}"
    return InputError(f"unknown {kind} {shown(name)}: {hint}")
