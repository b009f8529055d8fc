"""All printing. Plain lines when piped; on a terminal, colour and a progress bar, by rich.

Every string is shown as text: no escape sequence or markup in it takes effect.
"""

import os
import shutil
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from typing import TYPE_CHECKING

from judge.text import visible

if TYPE_CHECKING:
    from rich.console import Console

Span = tuple[str, str]  # text, and its rich style
LINE_SECONDS = 5


@cache
def terminal() -> "Console | None":
    """Importing rich is a third of the start-up, so a piped run does without."""
    if not (os.isatty(1) or os.environ.get("FORCE_COLOR", "") not in ("", "0")):
        return None
    from rich.console import Console

    return Console(soft_wrap=True)


def columns() -> int:
    return shutil.get_terminal_size((100, 24)).columns


def say(*parts: str | Span) -> None:
    """Print one line."""
    spans = [(visible(p), "") if isinstance(p, str) else (visible(p[0]), p[1]) for p in parts]
    if console := terminal():
        from rich.text import Text

        console.print(Text.assemble(*spans))
    else:
        print("".join(text for text, _ in spans).rstrip(), flush=True)


def say_block(text: str, indent: int = 5) -> None:
    for line in text.split("\n") if text else ():
        say(" " * indent + line)


def note(text: str) -> None:
    if text:
        say(("note: ", "yellow"), text)


def complain(text: str) -> None:
    print("judge:", "\n".join(map(visible, text.split("\n"))), file=sys.stderr)


@contextmanager
def progress(
    total: float | None, prints_when_piped: bool = False
) -> Iterator[Callable[[float, str], None]]:
    """Yield a function that takes how much is done, and a label to show."""
    due = time.monotonic() + LINE_SECONDS

    def now_and_then(_: float, label: str) -> None:
        nonlocal due
        if prints_when_piped and time.monotonic() > due:
            due = time.monotonic() + LINE_SECONDS
            say(f"...  {label}")

    if not (os.isatty(1) and (console := terminal()) and console.is_interactive):
        yield now_and_then
        return
    from rich.progress import BarColumn, Progress, TextColumn

    text = TextColumn("{task.description}", markup=False)
    with Progress(BarColumn(), text, console=console, transient=True) as bar:
        task = bar.add_task("", total=total)
        yield lambda done, label: bar.update(task, completed=done, description=visible(label))
