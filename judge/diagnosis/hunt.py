"""Try generated cases against the reference, and make a failure as small as it will go."""

import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import PurePosixPath

from judge import SetupError
from judge.diagnosis.shrink import Failure, Found, fewest, halve, smallest
from judge.diagnosis.stream import Watch, answered
from judge.grading.trial import Case, Subject
from judge.grading.verdict import Outcome
from judge.problem.hooks import Hooks, MalformedError
from judge.problem.pairs import Problem
from judge.problem.settings import MB, Settings

FIRST_BATCH, LARGEST_BATCH, FASTEST_GROWTH = 4, 1024, 4
LARGEST_BATCH_BYTES = 4 * MB
AIMED_LOAD = {"TLE": 0.4, "MLE": 0.75, "OLE": 0.4}  # the share of each limit for a batch to use
SHRINK_SECONDS = 60


@dataclass(frozen=True)
class Target:
    """A program under one folder's settings."""

    subject: Subject
    folder: PurePosixPath
    settings: Settings

    def judge(self, cases: Sequence[Case], factor: float = 1) -> Outcome:
        outcome = self.subject.judge_cases(cases, self.settings, factor)
        if not outcome.run:
            raise SetupError(outcome.cause)
        return outcome


@dataclass(frozen=True)
class Catch:
    target: Target
    failure: Failure[Case]


def targets(subjects: Sequence[Subject], problem: Problem) -> list[Target]:
    """Each under the problem's own settings, then the first under each other environment."""
    found = [Target(subject, PurePosixPath(), problem.settings) for subject in subjects]
    for pair in problem.pairs:
        if all(pair.settings.env != target.settings.env for target in found):
            found.append(Target(subjects[0], PurePosixPath(pair.name).parent, pair.settings))
    return found


def hunt(
    targets: Sequence[Target],
    hooks: Hooks,
    stream: Iterator[Case],
    seconds: float,
    on_progress: Callable[[float, int], None],
) -> tuple[int, Catch | None]:
    """Return how many cases were tried, and any failure.

    The stream's first two cases are always tried. How it is cut into batches depends on the clock.
    Progress is in seconds and in cases.
    """
    started = time.monotonic()
    watch = Watch(hooks, targets[0].settings)
    size = FIRST_BATCH if hooks.split else 1
    while watch.count < 2 or time.monotonic() - started < seconds:
        cases: list[Case] = []
        length = 0
        while len(cases) < size and length < LARGEST_BATCH_BYTES:
            cases.append(next(stream))
            watch.add(cases[-1])
            length += len(cases[-1].text)
            on_progress(time.monotonic() - started, watch.count - len(cases))
            if time.monotonic() - started > seconds:
                break
        growth: float = FASTEST_GROWTH
        for target in targets:
            outcome = target.judge(cases)
            if failure := real_failure(target, Failure(cases, outcome)):
                return watch.count, Catch(target, failure)
            growth = min(
                growth, *(AIMED_LOAD[it] / max(outcome.load[it], 1e-3) for it in AIMED_LOAD)
            )
        if hooks.split:
            size = max(2, min(int(len(cases) * growth), LARGEST_BATCH))
    watch.refuse_if_stuck()
    return watch.count, None


def real_failure(target: Target, batch: Failure[Case]) -> Failure[Case] | None:
    """None if the batch passed, or exceeded a limit only because of its size."""
    if batch.outcome.verdict == "AC":
        return None
    ends = halve(batch, target.judge, lambda outcome: outcome.verdict != "AC")
    return next((failure for failure in ends if failure.found is not Found.TOTAL), None)


def minimise(catch: Catch, hooks: Hooks, on_smaller: Callable[[Failure[Case]], None]) -> bool:
    """Report ever fewer and smaller valid cases with the same verdict. False if time ran out."""
    deadline, verdict = time.monotonic() + SHRINK_SECONDS, catch.failure.outcome.verdict

    def fails(cases: Sequence[Case]) -> bool:
        if time.monotonic() > deadline:
            return False
        outcome = catch.target.judge(cases)
        if outcome.verdict == verdict:
            on_smaller(Failure(cases, outcome))
        return outcome.verdict == verdict

    def valid(text: str) -> bool:
        try:
            return not hooks.validate(text)
        except MalformedError:
            return False

    def with_answer(text: str) -> Case:
        return answered(hooks, hooks.joinable(text), "shrink")

    def shrunk(i: int) -> Case:
        def still_fails(text: str) -> bool:
            in_time = time.monotonic() <= deadline
            return in_time and valid(text) and fails([*before, with_answer(text), *after])

        before, (case, *after) = cases[:i], cases[i:]
        text = smallest(case.text, hooks.shrink, still_fails)
        return case if text == case.text else with_answer(text)

    cases = fewest(catch.failure.cases, fails)
    for i in range(len(cases)):
        cases[i] = shrunk(i)
    fewest(cases, fails)
    return time.monotonic() <= deadline
