"""Try generated cases against the reference, and make a failure as small as it will go."""

import random
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice, pairwise
from pathlib import PurePosixPath
from typing import TypeVar

from judge import SetupError
from judge.diagnosis.shrink import Failure, Found, fewest, halve, smallest
from judge.grading.trial import Case, Subject, is_blank, joined
from judge.grading.verdict import Outcome
from judge.problem.hooks import Hooks, MalformedError, file_text
from judge.problem.pairs import Problem
from judge.problem.settings import MB, Settings
from judge.text import excerpt

FIRST_BATCH, LARGEST_BATCH, FASTEST_GROWTH = 4, 1024, 4
LARGEST_BATCH_BYTES = 4 * MB
AIMED_LOAD = {"TLE": 0.4, "MLE": 0.75, "OLE": 0.4}  # the share of each limit for a batch to use
SHRINK_SECONDS = 60
WATCHED_CASES = 1000  # the first so many show whether the generator is stuck
LOOK_AHEAD = 100  # so many empty cases or blank answers at the start are refused
Item = TypeVar("Item")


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


def case_stream(hooks: Hooks, rule: Settings, seed: int) -> Iterator[Case]:
    """The endless stream that the seed fixes. Its first cases test the hooks at once."""
    hooks.solve.require()
    texts = unless_all(
        lambda text: not text,
        drawn(hooks, seed),
        f"{hooks.generate.label} returned the empty string {LOOK_AHEAD} times with seed {seed}; "
        "a generator program must print its case",
    )
    cases = unless_all(
        lambda case: is_blank(case, rule, hooks.check),
        (checked_and_answered(hooks, text, seed) for text in texts),
        f"{hooks.solve.label} gave an empty answer to the first {LOOK_AHEAD} cases of seed {seed}; "
        "a reference program must read stdin and print",
    )
    first, second = next(cases), next(cases)
    check_hooks(hooks, first, second)
    return chain([first, second], cases)


def unless_all(
    is_void: Callable[[Item], bool], stream: Iterator[Item], complaint: str
) -> Iterator[Item]:
    """The whole stream, once a look ahead has met an item that is not void."""
    seen = []
    for item in islice(stream, LOOK_AHEAD):
        seen.append(item)
        if not is_void(item):
            return chain(seen, stream)
    raise SetupError(complaint)


def check_hooks(hooks: Hooks, first: Case, second: Case) -> None:
    """Find a fault in problem.py now, before it can be taken for the program's."""
    if hooks.check:
        hooks.check(first.text, first.answer, first.answer)
    if hooks.split and not is_answered_right(hooks, joined([first, second])):
        raise SetupError(
            f"{hooks.split.path} has split, but two cases joined are not answered as they are "
            "apart; if an input starts with a count, remove split"
        )


def check_variety(hooks: Hooks, hashes: Sequence[int]) -> None:
    """Refuse a constant or a clock. A skewed or tiny domain changes as often as if shuffled."""
    total = len(hashes)
    changes = sum(a != b for a, b in pairwise(hashes))
    repeats = total - 1 - changes
    changes_if_shuffled = total - sum(count**2 for count in Counter(hashes).values()) / total
    if repeats > total / 2 and changes <= changes_if_shuffled / 2:
        raise SetupError(
            f"{hooks.generate.label} repeated the case before in {repeats:,} of its first "
            f"{total:,} cases; draw each case from rng, and pass a generator program a seed from it"
        )


def is_answered_right(hooks: Hooks, case: Case) -> bool:
    try:
        hooks.validate(case.text)
        return hooks.solve(case.text).split() == case.answer.split()
    except SetupError:
        return False


def drawn(hooks: Hooks, seed: int) -> Iterator[str]:
    """The global `random` is seeded anew for each case, as other hooks may draw from it between."""
    rng, seeds = random.Random(seed), random.Random(str(seed))
    while True:
        random.seed(seeds.getrandbits(64))
        yield hooks.generate(rng)


def checked_and_answered(hooks: Hooks, text: str, seed: int) -> Case:
    try:
        hooks.validate(text)
    except MalformedError as error:
        raise SetupError(f"{hooks.generate.label} made a malformed case: {error}") from None
    return answered(hooks, text, f"seed {seed}")


def answered(hooks: Hooks, text: str, origin: str) -> Case:
    try:
        return Case(text, file_text(hooks.solve(text)))
    except SetupError as error:
        shown = excerpt(text, 24) or "(nothing)"
        raise SetupError(f"{error}\nit was given this case, from {origin}:\n{shown}") from None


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
    hashes: list[int] = []
    count, size = 0, FIRST_BATCH if hooks.split else 1
    while count < 2 or time.monotonic() - started < seconds:
        cases: list[Case] = []
        length = 0
        while len(cases) < size and length < LARGEST_BATCH_BYTES:
            cases.append(next(stream))
            length += len(cases[-1].text)
            on_progress(time.monotonic() - started, count)
            if time.monotonic() - started > seconds:
                break
        hashes += [hash(case.text) for case in cases[: WATCHED_CASES - len(hashes)]]
        count += len(cases)
        growth: float = FASTEST_GROWTH
        for target in targets:
            outcome = target.judge(cases)
            if failure := real_failure(target, Failure(cases, outcome)):
                return count, Catch(target, failure)
            growth = min(
                growth, *(AIMED_LOAD[it] / max(outcome.load[it], 1e-3) for it in AIMED_LOAD)
            )
        if hooks.split:
            size = max(2, min(int(len(cases) * growth), LARGEST_BATCH))
    check_variety(hooks, hashes)
    return count, None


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
        return answered(hooks, text, "shrink")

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
