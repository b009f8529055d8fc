"""Prove a problem's data against its validator, reference, generator and wrong programs."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from judge import SetupError
from judge.diagnosis.culprit import as_stored
from judge.execution.build import Attempt, build
from judge.execution.process import Runner
from judge.execution.tools import CompileError
from judge.grading.trial import Result, Subject
from judge.grading.verdict import Outcome, assess
from judge.problem.hooks import Hook, Hooks
from judge.problem.pairs import SOURCE_SUFFIXES, Pair, Problem, entries, read_file, read_pair
from judge.problem.store import files_at
from judge.text import decode, encode, listed, plural

DECLARATION = re.compile(r"verdict: *(WA|TLE|MLE|OLE|RE|CE)\b")


@dataclass(frozen=True)
class Finding:
    status: str  # ok, skip or FAIL
    text: str
    evidence: Outcome | None = None
    to_diagnose: Result | None = None


def audit(runner: Runner, problem: Problem, hooks: Hooks) -> Iterator[Finding]:
    yield from check_pairs(problem, hooks)
    yield from check_generated(problem, hooks)
    folder = problem.folder / "wrong"
    names = [entry.name for entry in entries(folder)] if folder.is_dir() else []
    names = [name for name in names if not name.startswith("_")]  # those hold shared code
    sources = [folder / name for name in names if name.endswith(SOURCE_SUFFIXES)]
    if not sources:
        yield Finding(
            "skip", f"{folder}/ has no wrong solutions; each needs a comment such as `verdict: WA`"
        )
    yield from runner.map(lambda source: try_wrong(runner, problem, source, hooks.check), sources)


def check_pairs(problem: Problem, hooks: Hooks) -> Iterator[Finding]:
    sound = 0
    for pair in problem.pairs:
        try:
            fault = check_pair(pair, hooks)
        except SetupError as error:
            fault = Finding("FAIL", f"{pair.name}: {error}")
        if fault:
            yield fault
        sound += not fault
    for hook, claim in (
        (hooks.validate, "valid, or declared outside the statement"),
        (hooks.solve, "answered as the reference answers"),
    ):
        if not hook:
            yield Finding("skip", hook.missing_message)
        elif sound:
            yield Finding("ok", f"{plural(sound, 'pair')} {claim}")


def check_pair(pair: Pair, hooks: Hooks) -> Finding | None:
    stdin, answer = read_pair(pair)
    broken = hooks.validate(decode(stdin))
    if broken and not pair.is_outside:
        advice = f"if that is meant, say why in {pair.declaration}"
        return Finding("FAIL", f"{pair.name}: {broken[0]}\n{advice}")
    if hooks.validate and pair.is_outside and not broken:
        advice = f"delete {pair.declaration}"
        return Finding("FAIL", f"{pair.name}: the input is within the statement; {advice}")
    if hooks.solve:
        reference = as_stored(encode(hooks.solve(decode(stdin))), answer)
        outcome = assess(stdin, answer, reference, pair.settings, hooks.check)
        if outcome.verdict != "AC":
            return Finding(
                "FAIL", f"{pair.name}: the answer file differs from the reference", outcome
            )
    return None


def check_generated(problem: Problem, hooks: Hooks) -> Iterator[Finding]:
    if not hooks.generated:
        yield Finding("skip", hooks.generated.missing_message)
    same, answers = 0, {pair.name: pair.answers for pair in problem.pairs}
    for name, text in hooks.generated().items():
        path = problem.folder / f"{name}.in"
        if path.is_file() and read_file(path) == encode(text):
            same += 1
        elif path.is_file():
            advice = f"rename {listed(files_at(problem.folder / name))}, then `verify --write`"
            yield Finding("FAIL", f"{name} is not as generated; {advice}")
        elif answers.get(name):
            advice = f"move {listed(answers[name])} out of testcases/, then `verify --write`"
            yield Finding("FAIL", f"{name} has lost its input; {advice}")
        else:
            yield Finding("FAIL", f"{name} is missing; `verify --write` generates it")
    if same:
        yield Finding("ok", f"{plural(same, 'pair')} regenerated to the same bytes")


def try_wrong(runner: Runner, problem: Problem, source: Path, check: Hook[str | None]) -> Finding:
    """A wrong program must earn its declared verdict on some pair within the statement."""
    name = f"wrong/{source.name}"
    if not (declared := DECLARATION.search(decode(read_file(source)))):
        return Finding("FAIL", f"{name} declares nothing; add a comment such as `verdict: WA`")
    other = None
    for where, outcome in outcomes(runner, problem, source, check):
        if outcome.verdict == declared[1]:
            return Finding("ok", f"{name} earns {outcome.verdict} on {where}")
        if outcome.verdict != "AC" and not other:
            text = f"{name} declares {declared[1]} but earns {outcome.verdict} on {where}"
            other = Finding("FAIL", text, outcome)
    return other or Finding("FAIL", f"{name} passes every pair, so a pair is missing: `stress` it")


def outcomes(
    runner: Runner, problem: Problem, source: Path, check: Hook[str | None]
) -> Iterator[tuple[str, Outcome]]:
    try:
        programs = build(runner, problem, Attempt(source))
    except CompileError as error:
        yield "every pair", Outcome("CE", str(error))
        return
    for pair in sorted(problem.pairs, key=lambda pair: pair.settings.time_limit):
        if not pair.is_outside:
            for program in programs[: problem.most_ways(pair)]:
                yield pair.name, Subject(runner, program, check).judge_pair(pair)
