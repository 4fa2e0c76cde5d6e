"""Progress on standard error: a bar for each job, under a bar for the analysis that runs them."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field

from rich.console import Console
from rich.progress import BarColumn, Progress, TaskID, TextColumn, TimeRemainingColumn

QUIET_SECONDS = 1.0  # work that ends sooner shows nothing
LOG_SECONDS = 30.0  # between the lines that stand in for bars where there is no terminal


@dataclass
class _Task:
    label: str
    total: int | None
    unit: str
    done: int = 0
    bar: TaskID | None = None

    @property
    def amount(self) -> str:
        return "" if self.total is None else f"{self.done:,} of {self.total:,} {self.unit}"


@dataclass
class _Display:
    """The open tasks, outermost first."""

    tasks: list[_Task] = field(default_factory=list)
    shown_at: float = field(default_factory=time.monotonic)
    console: Console = field(default_factory=lambda: Console(stderr=True))
    bars: Progress | None = None

    def refresh(self) -> None:
        waited = time.monotonic() - self.shown_at
        if self.console.is_jupyter or (self.console.is_terminal and self.console.is_interactive):
            if waited >= QUIET_SECONDS:
                self._draw()
        elif waited >= LOG_SECONDS:
            self.shown_at += waited
            lines = (f"{task.label} {task.amount}".strip() for task in self.tasks)
            print(" / ".join(lines), file=sys.stderr, flush=True)

    def close_last(self) -> None:
        task = self.tasks.pop()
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
        for depth, task in enumerate(self.tasks):
            if task.bar is None:
                label = "  " * depth + task.label
                task.bar = self.bars.add_task(
                    label, total=task.total, completed=task.done, amount=task.amount
                )
            self.bars.update(task.bar, completed=task.done, amount=task.amount)


_display: ContextVar[_Display | None] = ContextVar("display", default=None)


@contextmanager
def progress(label: str, total: int | None, unit: str) -> Iterator[Callable[[int], None]]:
    """Show a task, and give the function that advances it. When done, it is a step of its stage."""
    display = _display.get() or _Display()
    task = _Task(label, total, unit)

    def advance(units: int) -> None:
        task.done += units
        display.refresh()

    token = _display.set(display)
    display.tasks.append(task)
    try:
        yield advance
    finally:
        display.close_last()
        _display.reset(token)
    if display.tasks and display.tasks[-1].unit == "steps":
        display.tasks[-1].done += 1


@contextmanager
def stage(label: str, steps: int | None = None) -> Iterator[None]:
    """Group the jobs of one analysis. Each job or stage directly inside it is one step."""
    with progress(label, steps, "steps"):
        yield
