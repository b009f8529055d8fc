"""Find the case to blame when the cases of a pair fail together."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate

from judge.diagnosis.shrink import Failure, Found, fewest, halve, with_last_tried_alone
from judge.execution.process import OutOfTimeError
from judge.grading.trial import Case
from judge.grading.verdict import Outcome

Judge = Callable[[Sequence[Case], float], Outcome]  # the float raises the limits


@dataclass(frozen=True)
class Blame:
    cases: Sequence[Case]  # all that the pair has
    failure: Failure[int]  # of their numbers, from 0

    @property
    def last_case(self) -> str:
        """The text of the case to blame. Empty if the search ended without one."""
        is_found = self.failure.found in (Found.CASES, Found.AFTER_OTHERS)
        return self.cases[self.failure.cases[-1]].text if is_found else ""


def blame(judge: Judge, cases: Sequence[Case], outcome: Outcome) -> Blame:
    """Only a failure with the pair's own verdict counts."""
    tried: dict[tuple[float, ...], Outcome] = {}
    shortest = whole = Failure(range(len(cases)), outcome)

    def judged(numbers: Sequence[int], factor: float = 1) -> Outcome:
        nonlocal shortest
        if (key := (factor, *numbers)) not in tried:
            tried[key] = judge([cases[i] for i in numbers], factor)
        if counts(tried[key]) and len(numbers) < len(shortest.cases):
            shortest = Failure(numbers, tried[key])
        return tried[key]

    def counts(other: Outcome) -> bool:
        return other.verdict == outcome.verdict

    def search() -> Failure[int]:
        if outcome.difference:  # its line points at the case
            last_lines = list(accumulate(case.answer.count("\n") for case in cases))
            last = min(bisect_left(last_lines, outcome.difference.expected.line), len(cases) - 1)
            first = Failure([last] if counts(judged([last])) else range(last + 1), outcome)
        elif outcome.verdict == "RE" and counts(judged([0])):  # as when it cannot even start
            first = Failure([0], outcome)
        else:
            first = next(halve(whole, judged, counts))
        if first.found is Found.TOTAL:
            return first
        if not counts(judged(first.cases)):
            return replace(first, found=Found.UNREPEATABLE)
        numbers = fewest(first.cases, lambda some: counts(judged(some)))
        return with_last_tried_alone(Failure(numbers, judged(numbers)), judged)

    try:
        return Blame(cases, search() if len(cases) > 1 else whole)
    except OutOfTimeError:
        return Blame(cases, replace(shortest, found=Found.UNFINISHED))
