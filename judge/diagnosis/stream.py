"""The stream of generated cases, and the guards against hooks that would let any program pass."""

import random
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain, islice, pairwise
from typing import TypeVar

from judge import SetupError
from judge.grading.trial import Case, is_accepted, is_blank, joined
from judge.problem.hooks import Hooks, file_text
from judge.problem.settings import Settings
from judge.text import excerpt

LOOK_AHEAD = 100  # so many empty cases or blank answers at the start are refused
WATCHED_CASES = 1000  # the first so many show whether the generator is stuck
FEWEST_ALIKE = 100  # a run of so many cases is refused if they all have one answer
Item = TypeVar("Item")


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
        yield hooks.joinable(hooks.generate(rng))


def checked_and_answered(hooks: Hooks, text: str, seed: int) -> Case:
    hooks.validate_or_refuse(text, f"{hooks.generate.label} made a malformed case:")
    return answered(hooks, text, f"seed {seed}")


def answered(hooks: Hooks, text: str, origin: str) -> Case:
    try:
        return Case(text, hooks.joinable(file_text(hooks.solve(text))))
    except SetupError as error:
        shown = excerpt(text, 24) or "(nothing)"
        raise SetupError(f"{error}\nit was given this case, from {origin}:\n{shown}") from None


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


@dataclass
class Watch:
    """What a run's cases show of the hooks, to be asked once it has found no failure."""

    hooks: Hooks
    rule: Settings
    count: int = 0
    hashes: list[int] = field(default_factory=list)
    only_answer: str | None = None  # while every case has had it, and `check` has accepted it

    def add(self, case: Case) -> None:
        is_alike = self.count == 0 or case.answer == self.only_answer
        serves = is_alike and is_accepted(case.answer, case, self.rule, self.hooks.check)
        self.only_answer = case.answer if serves else None
        self.count += 1
        if self.count <= WATCHED_CASES:
            self.hashes.append(hash(case.text))

    def refuse_if_stuck(self) -> None:
        check_variety(self.hooks, self.hashes)
        if self.only_answer is not None and self.count >= FEWEST_ALIKE:
            raise SetupError(
                f"{self.hooks.solve.label} gave this answer to all {self.count:,} cases:\n"
                f"{excerpt(self.only_answer, 12) or '(nothing)'}\n"
                "a reference program must read stdin; if it does, run for more seconds, "
                "or generate cases with other answers"
            )
