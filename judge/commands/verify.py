"""`judge verify`: prove the test data."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from judge import SetupError, programs, report, screen
from judge.cases import (
    OUTSIDE,
    Case,
    Problem,
    entries,
    find_problem,
    find_problems,
    read_file,
    read_pair,
)
from judge.compare import compare
from judge.parts import Parts, load_parts
from judge.process import Runner
from judge.store import files_at, save_pair
from judge.text import clean, decode, encode, plural
from judge.verdict import judge_case

DECLARATION = re.compile(r"verdict: *(WA|TLE|MLE|OLE|RE|CE)\b")


@dataclass(frozen=True)
class Finding:
    status: str  # ok, skip or FAIL
    text: str


def main(problems: list[str], write: bool) -> int:
    statuses = []
    with Runner() as runner:
        for problem in find_problems(problems):
            parts = load_parts(problem)
            if write:
                write_missing(problem, parts)
                problem = find_problem(problem.name)
            checks = check_pairs(problem, parts), check_generated(problem, parts)
            for check in *checks, check_wrong(runner, problem):
                for finding in check:
                    title, _, rest = finding.text.partition("\n")
                    screen.say(report.badge(finding.status), f"{problem.name}: {title}")
                    screen.say_block(rest)
                    statuses.append(finding.status)
    if set(statuses) == {"skip"}:
        raise SetupError("nothing could be verified; the lines above say what to supply")
    faults = statuses.count("FAIL")
    screen.say((plural(faults, "fault"), "bold red") if faults else ("verified", "bold green"))
    return int(faults > 0)


def write_missing(problem: Problem, parts: Parts) -> None:
    for name, text in parts.generated().items() if parts.generated else ():
        if not files_at(problem.folder / name):
            try:
                broken = parts.broken_promises(text)
            except ValueError as error:
                raise SetupError(f"the generated pair {name} is malformed: {error}") from None
            answer = parts.need("solve", parts.solve)(text)
            screen.say(f"added {save_pair(problem, name, text, answer, broken)}")


def check_pairs(problem: Problem, parts: Parts) -> Iterator[Finding]:
    sound = 0
    for case in problem.cases:
        if fault := pair_fault(case, parts):
            yield Finding("FAIL", f"{case.name}: {fault}")
        else:
            sound += 1
    for name, present, claim in (
        ("validate", parts.validate, "valid, or declared outside the statement"),
        ("solve", parts.solve, "answered as the reference answers"),
    ):
        if not present:
            yield Finding("skip", parts.lacks(name))
        elif sound:
            yield Finding("ok", f"{plural(sound, 'pair')} {claim}")


def pair_fault(case: Case, parts: Parts) -> str | None:
    try:
        stdin, answer = read_pair(case)
        declaration = case.inputs[0].with_suffix(OUTSIDE)
        if parts.validate:
            broken = parts.broken_promises(decode(stdin))
            if broken and not case.is_outside:
                return f"{broken[0]}\nif that is meant, say why in {declaration}"
            if case.is_outside and not broken:
                return f"the input is within the statement; delete {declaration}"
        if parts.solve:
            reference = encode(parts.solve(decode(stdin)))
            if difference := compare(reference, answer, case.settings.compare):
                return f"the answer file differs from the reference\n{difference.text}"
    except (SetupError, ValueError) as error:
        return str(error)
    return None


def check_generated(problem: Problem, parts: Parts) -> Iterator[Finding]:
    if not parts.generated:
        yield Finding("skip", parts.lacks("generated"))
        return
    same = 0
    for name, text in parts.generated().items():
        path = problem.folder / f"{name}.in"
        if not path.is_file():
            yield Finding("FAIL", f"{name} is missing; `verify --write` generates it")
        elif read_file(path) != clean(encode(text)):
            yield Finding("FAIL", f"{name} is not as generated; delete it, then `verify --write`")
        else:
            same += 1
    if same:
        yield Finding("ok", f"{plural(same, 'pair')} regenerated to the same bytes")


def check_wrong(runner: Runner, problem: Problem) -> Iterator[Finding]:
    folder = problem.folder / "wrong"
    names = [entry.name for entry in entries(folder)] if folder.is_dir() else []
    names = [name for name in names if not name.startswith("_")]  # code that they share
    sources = [folder / name for name in names if name.endswith(programs.SOURCE_SUFFIXES)]
    if not sources:
        yield Finding("skip", f"{folder}/ has no wrong solutions; each says `# verdict: WA` or so")
    yield from runner.map(lambda source: try_wrong(runner, problem, source), sources)


def try_wrong(runner: Runner, problem: Problem, source: Path) -> Finding:
    """It must earn its verdict on some pair within the statement."""
    name = f"wrong/{source.name}"
    if not (declared := DECLARATION.search(decode(read_file(source)))):
        return Finding("FAIL", f"{name} declares nothing; add a comment such as `verdict: WA`")
    program = programs.from_source(runner, source)
    others = []
    fair = [case for case in problem.cases if not case.is_outside]
    for case in sorted(fair, key=lambda case: case.settings.time_limit):
        outcome = judge_case(runner, program, case)
        if outcome.verdict == declared[1]:
            return Finding("ok", f"{name} earns {outcome.verdict} on {case.name}")
        if outcome.verdict != "AC":
            others.append(f"{outcome.verdict} on {case.name}\n{outcome.detail}")
    if not others:
        return Finding("FAIL", f"{name} passes every pair, so a pair is missing: `stress` it")
    return Finding("FAIL", f"{name} declares {declared[1]} but earns {others[0]}")
