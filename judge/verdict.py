"""Turn a run into a verdict."""

import re
import signal
from dataclasses import dataclass, replace

from judge.cases import Case, UnusableError, read_pair
from judge.compare import compare
from judge.process import Program, Run, Runner
from judge.settings import Settings
from judge.text import decode, excerpt

VERDICTS = ("AC", "WA", "TLE", "MLE", "OLE", "RE", "CE", "JE")
OUT_OF_MEMORY = re.compile(rb"(^|\n)([\w.]*MemoryError\b| *what\(\): +std::bad_alloc).*\s*\Z")
OUTPUT_KEPT = 4096


@dataclass(frozen=True)
class Outcome:
    verdict: str
    detail: str = ""
    run: Run | None = None  # None if nothing ran; holds only the start of stdout
    line: int | None = None  # of a WA: the first line of the answer that differs


def too_slow(run: Run, settings: Settings) -> str | None:
    if run.cpu_s > settings.time_limit:
        return f"CPU time passed the limit of {settings.time_limit:g} s"
    if run.asleep_s > settings.backstop:
        return f"wall-clock backstop: asleep or blocked for over {settings.backstop:g} s"
    return None


def too_large(run: Run, settings: Settings) -> str | None:
    if run.memory_mb > settings.memory_limit:
        return f"resident memory passed the limit of {settings.memory_limit:g} MB"
    if run.status != 0 and OUT_OF_MEMORY.search(run.stderr):
        return f"it ran out of memory{stderr_end(run)}"
    return None


def too_talkative(run: Run, settings: Settings) -> str | None:
    return f"output passed the limit of {settings.output_limit:g} MB" if run.flooded else None


def crashed(run: Run, _: Settings) -> str | None:
    if not run.status:
        return None
    if run.status > 0:
        return f"exit code {run.status}{stderr_end(run)}"
    name = next((known.name for known in signal.Signals if known == -run.status), "a signal")
    return f"killed by {name} ({signal.strsignal(-run.status)}){stderr_end(run)}"


def stderr_end(run: Run, joint: str = "; ") -> str:
    tail = excerpt(decode(run.stderr), 12, from_end=True)
    return f"{joint}stderr ends:\n{tail}" if tail else ""


# In order of precedence. JE comes before them all, and WA after.
FAULTS = (("TLE", too_slow), ("MLE", too_large), ("OLE", too_talkative), ("RE", crashed))


def decide(run: Run, answer: bytes, settings: Settings) -> Outcome:
    brief = replace(run, stdout=run.stdout[:OUTPUT_KEPT])
    for verdict, fault in FAULTS:
        if detail := fault(run, settings):
            return Outcome(verdict, detail, brief)
    if difference := compare(answer, run.stdout, settings.compare):
        return Outcome("WA", difference.text + stderr_end(run, "\n"), brief, difference.line)
    return Outcome("AC", run=brief)


def judge_bytes(
    runner: Runner, program: Program, stdin: bytes, answer: bytes, settings: Settings
) -> Outcome:
    try:
        return decide(runner.run(program, stdin, settings, len(answer)), answer, settings)
    except OSError as error:
        return Outcome("JE", f"cannot run the program: {error}")


def judge_case(runner: Runner, program: Program | Outcome, case: Case) -> Outcome:
    """In place of a program that cannot be had stands its CE or JE."""
    try:
        stdin, answer = read_pair(case)
    except UnusableError as error:
        return Outcome("JE", str(error))
    if isinstance(program, Outcome):
        return program
    return judge_bytes(runner, program, stdin, answer, case.settings)
