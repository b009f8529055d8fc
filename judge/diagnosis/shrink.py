"""Make a failure smaller. These searches know nothing of processes: they are given the test."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import TypeVar

from judge.grading.verdict import Outcome

Item = TypeVar("Item")


@dataclass(frozen=True)
class Failure:
    """Cases that fail when they are run in a row."""

    cases: Sequence[str]
    answers: Sequence[str]
    outcome: Outcome


def fewest(items: Sequence[Item], fails: Callable[[Sequence[Item]], bool]) -> list[Item]:
    """Drop ever shorter stretches of a failing sequence, until no one item can be dropped."""
    kept = list(items)
    size = (len(kept) + 1) // 2
    while len(kept) > 1:
        before = len(kept)
        start = 0
        while start < len(kept):
            rest = kept[:start] + kept[start + size :]
            if rest and fails(rest):
                kept = rest
            else:
                start += size
        if size == 1 and len(kept) == before:
            break
        size = (size + 1) // 2
    return kept


def smallest(
    case: str, smaller: Callable[[str], Iterable[str]], fails: Callable[[str], bool]
) -> str:
    """Take the first smaller case that still fails, for as long as there is one."""
    tried = {case}
    while True:
        for candidate in smaller(case):
            if candidate not in tried:
                tried.add(candidate)
                if fails(candidate):
                    case = candidate
                    break
        else:
            return case
