"""`judge rehearse`: run each submission as an online judge will: alone, with no packages."""

import shutil
import sys
from collections.abc import Iterator, Mapping
from dataclasses import replace

from judge import SetupError, programs, report, screen
from judge.cases import Case, Problem, find_problems
from judge.parts import load_parts
from judge.process import Program, Runner
from judge.text import decode, encode, plural
from judge.verdict import decide, judge_case

BARE_ENV = {"PATH": "/usr/bin:/bin", "LANG": "C.UTF-8"}
MOST_FAILURES = 3


def main(problems: list[str]) -> int:
    found = find_problems(problems)
    with Runner() as runner:
        pythons = {"CPython": bare_python(runner, sys.executable)}
        if pypy := shutil.which("pypy3"):
            pythons["PyPy"] = bare_python(runner, pypy)
        else:
            screen.say(report.badge("skip"), "PyPy skipped: there is no pypy3 on PATH")
        ready = [all(list(rehearse(runner, problem, pythons))) for problem in found]
    screen.say()
    for problem, passed in zip(found, ready, strict=True):
        page = problem.settings.url or f"its page (set url in {problem.folder}/problem.toml)"
        advice = f"Submit {problem.submission} to {page} as {problem.settings.language}."
        screen.say((advice, "green") if passed else (f"{problem.name} is not ready.", "red"))
    screen.say("This was a rehearsal: nothing was sent anywhere.")
    return int(not all(ready))


def bare_python(runner: Runner, python: str) -> str:
    """An empty venv. Unlike `python -S`, it keeps `exit()`, which real judges have."""
    venv = runner.scratch()
    maker = Program((python, "-m", "venv", "--without-pip", str(venv)), cwd=str(venv))
    run = runner.run(maker, b"", programs.TOOL_LIMITS)
    if run.status != 0:
        cause = decide(run, b"", programs.TOOL_LIMITS).detail
        raise SetupError(f"{python} cannot make an empty venv: {cause}")
    return str(venv / "bin" / "python")


def rehearse(runner: Runner, problem: Problem, pythons: Mapping[str, str]) -> Iterator[bool]:
    """Print each check, and yield whether it passed."""
    if not problem.submission.is_file():
        yield checked(False, f"{problem.folder}/ has no {problem.submission} to rehearse")
        return
    source, limits = problem.submission.read_bytes(), problem.settings
    fits = len(source) <= limits.source_limit * 1000
    size = f"{len(source) / 1000:.1f} KB of source, of {limits.source_limit:g} KB allowed"
    yield checked(fits, f"{problem.submission}: {size}")

    # A folder that needs more than the problem's limits is not like the real judge's data.
    cases = [
        replace(case, settings=replace(limits, compare=case.settings.compare, env={}))
        for case in problem.cases
        if case.settings.time_limit <= limits.time_limit
        and case.settings.memory_limit <= limits.memory_limit
    ]
    if not cases:
        yield checked(False, f"{problem.folder}/ has no pairs to rehearse with")
        return
    if left_out := len(problem.cases) - len(cases):
        screen.say(report.badge("skip"), f"{plural(left_out, 'pair')} with looser limits")
    stages = [(name, python, source) for name, python in pythons.items()]
    if wrap := load_parts(problem).wrap:
        wrapped = encode(wrap(decode(source).removeprefix("\ufeff")))
        stages.append(("CPython, inside the site's wrapper", pythons["CPython"], wrapped))
    for name, python, code in stages:
        folder = runner.scratch()
        (folder / "main.py").write_bytes(code)
        program = Program((python, "-I", "main.py"), str(folder), BARE_ENV)
        yield perform(runner, program, cases, f"{problem.submission}, {name}")


def checked(passed: bool, *words: str) -> bool:
    screen.say(report.badge("ok" if passed else "FAIL"), *words)
    return passed


def perform(runner: Runner, program: Program, cases: list[Case], title: str) -> bool:
    outcomes = list(runner.map(lambda case: judge_case(runner, program, case), cases))
    failures = [each for each in zip(cases, outcomes, strict=True) if each[1].verdict != "AC"]
    runs, limits = [outcome.run for outcome in outcomes if outcome.run], cases[0].settings
    checked(
        not failures,
        f"{title}: {len(cases) - len(failures)} of {plural(len(cases), 'pair')}; at most ",
        f"{max((run.cpu_s for run in runs), default=0):.2f} s of {limits.time_limit:g} s, ",
        f"{max((run.memory_mb for run in runs), default=0):.0f} MB of {limits.memory_limit:g} MB",
    )
    for case, outcome in failures[:MOST_FAILURES]:
        screen.say_block(f"{outcome.verdict} on {case.name}: {outcome.detail}")
    return not failures
