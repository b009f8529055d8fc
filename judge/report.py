"""Word the results: a line per case, a summary, and the JSON report."""

import glob
import json
import shlex
import sys
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from judge.cases import Case
from judge.screen import say
from judge.text import encode, plural, visible, width
from judge.verdict import VERDICTS, Outcome

Results = Sequence[tuple[Case, Outcome]]


def badge(word: str) -> tuple[str, str]:
    style = "green" if word in ("AC", "ok") else "yellow" if word == "skip" else "bold red"
    return f"{word:<5}", style


def label_width(cases: Sequence[Case]) -> int:
    return min(max(width(visible(case.label)) for case in cases), 60)


def print_case(case: Case, outcome: Outcome, pad: int) -> None:
    label = visible(case.label)
    run = outcome.run
    usage = f" {run.cpu_s:6.3f} s {run.memory_mb:6.1f} MB" if run else ""
    env = "".join(f"  {key}={value}" for key, value in case.settings.env.items())
    say(badge(outcome.verdict), label + " " * (pad - width(label)), (usage, "dim"), (env, "cyan"))


def print_summary(results: Results) -> None:
    counts = Counter(outcome.verdict for _, outcome in results)
    failures = "".join(f", {counts[name]} {name}" for name in VERDICTS[1:] if counts[name])
    text = f"{counts['AC']:,} of {plural(len(results), 'case')} passed{failures}"
    timed = [(outcome.run.cpu_s, case) for case, outcome in results if outcome.run]
    slowest = ""
    if timed:
        seconds, case = max(timed, key=lambda each: each[0])
        slowest = f"; slowest: {case.label}, {seconds:.3f} s of {case.settings.time_limit:g} s"
    say((text, "bold red" if failures else "bold green"), slowest)


def command_line(*arguments: str) -> str:
    """A call of the judge that works when pasted into the same shell, in the same folder."""
    python = Path(sys.executable)
    if python.is_relative_to(Path.cwd()) and python.parent != Path.cwd():
        python = python.relative_to(Path.cwd())
    return shlex.join([str(python), "-m", "judge", *arguments])


def rerun_command(case: Case, options: Sequence[str]) -> str:
    name = case.name
    if not name.isprintable():
        name = "".join(char if char.isprintable() else "?" for char in glob.escape(name))
    which = [f"--case={name}"] if name.startswith("-") else ["--case", name]
    return command_line("run", case.problem, *which, *options)


def as_json(results: Results) -> str:
    def valid(text: str) -> str:  # a file name need not be UTF-8, but JSON must
        return encode(text).decode(errors="backslashreplace")

    cases = [
        {
            "problem": valid(case.problem),
            "name": valid(case.name),
            "verdict": outcome.verdict,
            "cpu_s": outcome.run and round(outcome.run.cpu_s, 4),
            "wall_s": outcome.run and round(outcome.run.wall_s, 4),
            "memory_mb": outcome.run and round(outcome.run.memory_mb, 1),
            "detail": valid(outcome.detail),
        }
        for case, outcome in results
    ]
    return json.dumps({"version": 1, "cases": cases}, indent=2) + "\n"
