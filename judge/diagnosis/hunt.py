"""Try generated cases against the reference, and make a failure as small as it will go."""

import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from pathlib import PurePosixPath
from random import Random

from judge import SetupError
from judge.diagnosis.shrink import Failure, fewest, smallest
from judge.grading.trial import Subject
from judge.grading.verdict import Outcome
from judge.problem.hooks import Hooks, MalformedError, file_text
from judge.problem.pairs import Problem
from judge.problem.settings import Settings
from judge.text import encode

FIRST_BATCH, LARGEST_BATCH = 4, 1024
AIMED_LOAD = 0.4  # of the time limit, for a batch
SHRINK_SECONDS = 60


@dataclass(frozen=True)
class Target:
    """A program under one folder's settings, and the reference to hold it to."""

    subject: Subject
    solve: Callable[[str], str]
    folder: PurePosixPath
    settings: Settings

    def judge(self, cases: Sequence[str]) -> Outcome:
        stdin, answer = "".join(cases), "".join(map(self.solve, cases))
        outcome = self.subject.judge(encode(stdin), encode(answer), self.settings)
        if outcome.verdict == "JE":
            raise SetupError(outcome.cause)
        return outcome

    def failure(self, cases: Sequence[str], outcome: Outcome) -> Failure:
        return Failure(cases, list(map(self.solve, cases)), outcome)


def targets(subject: Subject, problem: Problem, hooks: Hooks) -> list[Target]:
    """Under the problem's own settings, then each subfolder's that sets another environment."""
    solve = lru_cache(4 * LARGEST_BATCH)(lambda case: file_text(hooks.solve(case)))
    found = [Target(subject, solve, PurePosixPath(), problem.settings)]
    for pair in problem.pairs:
        if all(pair.settings.env != target.settings.env for target in found):
            found.append(Target(subject, solve, PurePosixPath(pair.name).parent, pair.settings))
    return found


def check_hooks(hooks: Hooks) -> None:
    """A problem with `split` promises that cases in a row get their answers in a row."""
    hooks.solve.require()
    hooks.generate.require()
    if not hooks.split:
        return
    cases = [new_case(hooks, Random(seed)) for seed in range(2)]
    apart = [word for case in cases for word in hooks.solve(case).split()]
    with suppress(SetupError):
        hooks.validate("".join(cases))
        if hooks.solve("".join(cases)).split() == apart:
            return
    raise SetupError(
        f"{hooks.split.path} has split, but two cases joined are not answered as they are apart; "
        "if an input starts with a count, remove split"
    )


def new_case(hooks: Hooks, rng: Random) -> str:
    case = hooks.generate(rng)
    try:
        hooks.validate(case)
    except MalformedError as error:
        maker = f"{hooks.generate.name} in {hooks.generate.path}"
        raise SetupError(f"{maker} made a malformed case: {error}") from None
    return case


def hunt(
    targets: Sequence[Target],
    hooks: Hooks,
    seed: int,
    seconds: float,
    tell: Callable[[float, int], None],
) -> tuple[int, tuple[Target, Failure] | None]:
    """Return how many cases were tried, and any failure. `tell` hears the time and count so far.

    The seed fixes the stream of cases. Only how it is cut into batches depends on the clock.
    """
    rng, started = Random(seed), time.monotonic()
    count, size = 0, FIRST_BATCH if hooks.split else 1
    while not count or time.monotonic() - started < seconds:
        cases: list[str] = []
        while len(cases) < size and (not cases or time.monotonic() - started < seconds):
            cases.append(new_case(hooks, rng))
            targets[0].solve(cases[-1])  # cached; solved now so that the clock counts it
            tell(time.monotonic() - started, count)
        count += len(cases)
        load = 0.0
        for target in targets:
            outcome = target.judge(cases)
            if failure := narrowed(target, cases, outcome):
                return count, (target, failure)
            load = max(load, outcome.load)
        if hooks.split:
            growth = min(AIMED_LOAD / max(load, 1e-3), 4)
            size = max(2, min(int(size * growth), LARGEST_BATCH))
    return count, None


def narrowed(target: Target, cases: Sequence[str], outcome: Outcome) -> Failure | None:
    """Halve a batch while a half fails. None if it passed, or was only too long for the limit."""
    if outcome.verdict == "AC":
        return None
    load, middle = 0.0, len(cases) // 2
    for half in (cases[:middle], cases[middle:]) if middle else ():
        result = target.judge(half)
        if failure := narrowed(target, half, result):
            return failure
        load += result.load
    return None if outcome.verdict == "TLE" and load > 1 / 2 else target.failure(cases, outcome)


def minimise(
    target: Target, failure: Failure, hooks: Hooks, tell: Callable[[Failure], None]
) -> bool:
    """Tell of ever fewer and smaller valid cases with the same verdict. False if time ran out."""
    deadline = time.monotonic() + SHRINK_SECONDS

    def fails(cases: Sequence[str]) -> bool:
        if time.monotonic() > deadline:
            return False
        outcome = target.judge(cases)
        if outcome.verdict == failure.outcome.verdict:
            tell(target.failure(cases, outcome))
        return outcome.verdict == failure.outcome.verdict

    def valid(case: str) -> bool:
        try:
            return not hooks.validate(case)
        except MalformedError:
            return False

    def shrunk(i: int) -> str:
        before, (case, *after) = cases[:i], cases[i:]
        return smallest(case, hooks.shrink, lambda it: valid(it) and fails([*before, it, *after]))

    cases = fewest(failure.cases, fails)
    for i in range(len(cases)):
        cases[i] = shrunk(i)
    fewest(cases, fails)
    return time.monotonic() <= deadline
