"""Turn a run into a verdict. Pure functions."""

import re
import signal
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace

from judge import SetupError
from judge.execution.process import Run
from judge.grading.compare import Difference, compare
from judge.problem.settings import MB, Settings
from judge.text import decode, excerpt

VERDICTS = ("AC", "WA", "TLE", "MLE", "OLE", "RE", "CE", "JE")
OUT_OF_MEMORY = re.compile(  # the last line of Python, libstdc++ or libc++
    rb"((^|\n)[\w.]*MemoryError\b|(^|\n) *what\(\): +std::bad_alloc"
    rb"|terminating (due to|with) uncaught exception of type std::bad_alloc\b).*\s*\Z"
)
KEPT = 4096  # bytes from each end of stdout
Check = Callable[[str, str, str], str | None] | None  # in place of the comparison


@dataclass(frozen=True)
class Rejected:
    """The two ends of what a `check` was given."""

    output: str
    answer: str


@dataclass(frozen=True)
class Outcome:
    verdict: str
    cause: str = ""
    run: Run | None = None  # None if nothing ran; holds only the ends of stdout
    difference: Difference | None = None
    rejected: Rejected | None = None
    load: Mapping[str, float] = field(default_factory=dict)  # the share of each verdict's limit
    printed_whole_answer: bool = False  # and then crashed, or had to be stopped
    hints: tuple[str, ...] = ()

    @property
    def stopped_after_answer(self) -> bool:
        """Then no case is to blame, whereas a late crash may be one case's doing."""
        return self.printed_whole_answer and self.verdict != "RE"


def too_slow(run: Run, settings: Settings) -> str | None:
    if run.cpu_s > settings.time_limit:
        return f"CPU time passed the limit of {settings.time_limit:g} s"
    if run.asleep_s > settings.backstop:
        return f"wall-clock backstop: asleep or blocked for over {settings.backstop:g} s"
    return None


def too_large(run: Run, settings: Settings) -> str | None:
    if run.memory_mb > settings.memory_limit:
        return f"resident memory passed the limit of {settings.memory_limit:g} MB"
    return "it ran out of memory" if run.status != 0 and OUT_OF_MEMORY.search(run.stderr) else None


def over_output_limit(run: Run, settings: Settings) -> str | None:
    return f"output passed the limit of {settings.output_limit:g} MB" if run.flooded else None


def crashed(run: Run, _: Settings) -> str | None:
    if not run.status:
        return None
    if run.status > 0:
        return f"exit code {run.status}"
    name = next((known.name for known in signal.Signals if known == -run.status), "a signal")
    return f"killed by {name} ({signal.strsignal(-run.status)})"


def wrote_no_file(run: Run, settings: Settings) -> str | None:
    missing = [name for name in settings.file_names[1:] if name not in run.left]
    return f"it wrote no {missing[0]}" if missing else None


# In order of precedence. JE and CE come before them all, and the comparison after.
FAULTS = {
    "TLE": too_slow,
    "MLE": too_large,
    "OLE": over_output_limit,
    "RE": crashed,
    "WA": wrote_no_file,
}


def assess(stdin: bytes, output: bytes, answer: bytes, rule: Settings, check: Check) -> Outcome:
    """The verdict on an output alone."""
    if not check:
        difference = compare(answer, output, rule)
        return Outcome("WA" if difference else "AC", difference=difference)
    try:
        if (reason := check(decode(stdin), decode(output), decode(answer))) is None:
            return Outcome("AC")
        verdict, cause = "WA", f"check says: {excerpt(reason, 12)}"
    except SetupError as error:
        verdict, cause = "JE", str(error)
    return Outcome(verdict, cause, rejected=Rejected(decode(ends(output)), decode(ends(answer))))


def ends(data: bytes) -> bytes:
    return data[:KEPT] + b"\n...\n" + data[-KEPT:] if len(data) > 3 * KEPT else data


def starts_with_answer(output: bytes, answer: bytes, rule: Settings) -> bool:
    difference = compare(answer, output[: 2 * len(answer) + KEPT], rule)
    return bool(answer.strip()) and (not difference or difference.expected.after is None)


def decide(run: Run, stdin: bytes, answer: bytes, settings: Settings, check: Check) -> Outcome:
    strays = tuple(name for name in run.left if name not in settings.file_names)
    brief = replace(run, stdout=ends(run.stdout), left=strays)
    load = {
        "TLE": max(run.cpu_s / settings.time_limit, run.asleep_s / settings.backstop),
        "MLE": run.memory_mb / settings.memory_limit,
        "OLE": len(run.stdout) / max(settings.output_limit * MB, 2 * len(answer)),
    }
    for verdict, fault in FAULTS.items():
        if cause := fault(run, settings):
            printed_whole_answer = run.status != 0 and starts_with_answer(
                run.stdout, answer, settings
            )
            return Outcome(
                verdict, cause, brief, load=load, printed_whole_answer=printed_whole_answer
            )
    return replace(assess(stdin, run.stdout, answer, settings, check), run=brief, load=load)
