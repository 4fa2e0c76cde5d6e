"""Progress on standard error: a bar for each job, under a bar for the analysis that runs them."""

import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field

from rich.console import Console
from rich.progress import BarColumn, Progress, TaskID, TextColumn, TimeRemainingColumn

QUIET_SECONDS = 1.0  # work that ends sooner shows nothing
LOG_SECONDS = 30.0  # between the lines that stand in for bars where there is no terminal


@dataclass(eq=False)
class _Task:
    label: str
    total: int | None
    unit: str
    parent: "_Task | None"
    done: int = 0
    bar: TaskID | None = None

    @property
    def path(self) -> list["_Task"]:
        return [*self.parent.path, self] if self.parent else [self]

    @property
    def amount(self) -> str:
        return "" if self.total is None else f"{self.done:,} of {self.total:,} {self.unit}"


class Notices(set[str]):
    """The kinds of notice that were given, so that an analysis of many jobs gives each once."""

    def say(self, kind: str, text: str) -> None:
        if kind not in self:
            self.add(kind)
            print(text, file=sys.stderr, flush=True)


@dataclass
class _Display:
    """The open tasks, in the order that they began. Jobs that overlap share it, under its lock."""

    tasks: list[_Task] = field(default_factory=list)
    shown_at: float = field(default_factory=time.monotonic)
    console: Console = field(default_factory=lambda: Console(stderr=True))
    bars: Progress | None = None
    notices: Notices = field(default_factory=Notices)
    lock: threading.Lock = field(default_factory=threading.Lock)

    def refresh(self) -> None:
        waited = time.monotonic() - self.shown_at
        if self.console.is_jupyter or (self.console.is_terminal and self.console.is_interactive):
            if waited >= QUIET_SECONDS:
                self._draw()
        elif waited >= LOG_SECONDS and self.tasks:
            self.shown_at += waited
            # Jobs overlap, so the line follows the newest of them up to the whole analysis.
            lines = (f"{task.label} {task.amount}".strip() for task in self.tasks[-1].path)
            print(" / ".join(lines), file=sys.stderr, flush=True)

    def close(self, task: _Task) -> None:
        self.tasks.remove(task)
        if self.bars and not self.tasks:
            self.bars.stop()
        elif self.bars and task.bar is not None:
            self.bars.remove_task(task.bar)

    def _draw(self) -> None:
        if self.bars is None:
            self.bars = Progress(
                TextColumn("{task.description}", markup=False),
                BarColumn(),
                TextColumn("{task.fields[amount]}", markup=False),
                TimeRemainingColumn(),
                console=self.console,
                transient=True,
                redirect_stdout=False,
                refresh_per_second=4,
            )
            self.bars.start()
        for task in self.tasks:
            if task.bar is None:
                label = "  " * (len(task.path) - 1) + task.label
                task.bar = self.bars.add_task(
                    label, total=task.total, completed=task.done, amount=task.amount
                )
            self.bars.update(task.bar, completed=task.done, amount=task.amount)


_open: ContextVar[tuple[_Display, _Task] | None] = ContextVar("innermost task", default=None)
_stops: ContextVar[tuple[threading.Event, ...]] = ContextVar("stops", default=())


@contextmanager
def progress(label: str, total: int | None, unit: str) -> Iterator[Callable[[int], None]]:
    """Show a task, and give the function that advances it. When done, it is a step of its stage."""
    display, parent = _open.get() or (_Display(), None)
    task = _Task(label, total, unit, parent)

    def advance(units: int) -> None:
        task.done += units
        keep_alive()

    token = _open.set((display, task))
    with display.lock:
        display.tasks.append(task)
    try:
        yield advance
    finally:
        with display.lock:
            display.close(task)
        _open.reset(token)
    if parent and parent.unit == "steps":
        with display.lock:
            parent.done += 1


@contextmanager
def stage(label: str, steps: int | None = None) -> Iterator[None]:
    """Group the jobs of one analysis. Each job or stage directly inside it is one step."""
    with progress(label, steps, "steps"):
        yield


def keep_alive(_units: int = 0) -> None:
    """Redraw the bars while waiting, and pass on a Ctrl-C that another thread got."""
    if any(stop.is_set() for stop in _stops.get()):
        raise KeyboardInterrupt
    if innermost := _open.get():
        with innermost[0].lock:
            innermost[0].refresh()


@contextmanager
def stoppable() -> Iterator[threading.Event]:
    """Give an event that interrupts the threads that run in a copy of this context."""
    stop = threading.Event()
    token = _stops.set((*_stops.get(), stop))
    try:
        yield stop
    finally:
        _stops.reset(token)


def notices() -> Notices:
    innermost = _open.get()
    return innermost[0].notices if innermost else Notices()
