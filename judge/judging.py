"""Build each problem's program, judge pairs, and have failures diagnosed. Nothing is printed."""

import time
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from judge.diagnosis.culprit import SEARCH_SECONDS, Diagnosis, diagnose
from judge.execution.build import Attempt, build
from judge.execution.process import Runner
from judge.execution.tools import CompileError
from judge.grading.trial import Result, Subject
from judge.grading.verdict import Outcome
from judge.problem.choice import mentions
from judge.problem.hooks import load_hooks
from judge.problem.pairs import Pair, Problem, UnusableError, read_pair


@dataclass(frozen=True)
class Entry:
    """The program for one problem."""

    problem: Problem
    subjects: Sequence[Subject] = ()  # two, if it is judged both ways
    refusal: Outcome | None = None  # instead, the CE or JE that all its pairs get

    @property
    def is_wrapped(self) -> bool:
        return any(subject.program.wrapped for subject in self.subjects)


def build_all(runner: Runner, problems: Sequence[Problem], attempt: Attempt) -> Mapping[str, Entry]:
    def entry(problem: Problem) -> Entry:
        try:
            check, programs = load_hooks(problem).check, build(runner, problem, attempt)
        except CompileError as error:
            return Entry(problem, refusal=Outcome("CE", str(error)))
        except UnusableError as error:
            if not attempt and not any(each.submission.is_file() for each in problems):
                raise
            return Entry(problem, refusal=Outcome("JE", str(error)))
        return Entry(problem, [Subject(runner, program, check) for program in programs])

    return {problem.name: entry(problem) for problem in problems}


def problems_named_by(problems: Sequence[Problem], attempt: Attempt) -> Sequence[Problem]:
    """For an attempt given with no problem: those that its path mentions, or else all."""
    return [
        it for it in problems if attempt.solution and mentions(attempt.solution, it)
    ] or problems


def entries_that_wrap(entries: Mapping[str, Entry]) -> Mapping[str, Entry]:
    """The entries whose wrapper or driver took the attempt as a class, or else all."""
    return {name: entry for name, entry in entries.items() if entry.is_wrapped} or entries


def judge_pair(entry: Entry, pair: Pair) -> Result:
    """Of the two ways, the first that fails counts, or else the slower."""
    try:
        stdin, answer = read_pair(pair)
    except UnusableError as error:
        return Result(entry.problem, pair, Outcome("JE", str(error)))
    if entry.refusal:
        return Result(entry.problem, pair, entry.refusal)
    passes = []
    for subject in entry.subjects[: entry.problem.most_ways(pair)]:
        outcome = subject.judge(stdin, answer, pair.settings)
        result = Result(entry.problem, pair, outcome, subject if outcome.run else None)
        if outcome.verdict != "AC":
            return result
        passes.append(result)
    slower = max(passes, key=lambda result: result.outcome.load["TLE"])
    return replace(slower, is_empty_pass=not (stdin or answer))


def judge_pairs(
    runner: Runner,
    entries: Mapping[str, Entry],
    pairs: Sequence[Pair],
    fail_fast: bool = False,
    verbose: bool = False,
) -> Iterator[Result | Diagnosis]:
    """A diagnosis follows its result, and does not start until that has been taken.

    In full are each problem's first failure, and each new reason why nothing could run.
    """
    shown, seconds_left = set(), SEARCH_SECONDS
    for result in runner.map(lambda pair: judge_pair(entries[pair.problem], pair), pairs):
        if result.outcome.verdict == "AC":
            yield result
            continue
        kind = result.problem.name if result.subject else result.outcome.cause
        in_full = kind not in shown or (verbose and result.subject)
        shown.add(kind)
        yield replace(result, is_brief=not in_full)
        if in_full and result.subject:
            started = time.monotonic()
            diagnosis = diagnose(result, seconds_left)
            seconds_left -= time.monotonic() - started
            yield diagnosis
        if fail_fast:
            return
