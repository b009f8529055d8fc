"""Choose the problems and pairs that a command runs."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from os.path import realpath
from pathlib import Path

from judge import SetupError
from judge.problem.pairs import Pair, Problem, fits


@dataclass(frozen=True)
class Choice:
    pairs: Sequence[Pair]
    spared: Sequence[Pair] = ()


def choose_pairs(
    problems: Sequence[Problem],
    patterns: Sequence[str],
    is_attempt: bool,
    overrides: Mapping[str, object],
) -> Choice:
    """Those that fit a pattern. With no pattern, all but those that an attempt is spared."""
    try:
        pairs = [
            replace(pair, settings=pair.settings.updated(overrides), stored=pair.settings)
            for problem in problems
            for pair in problem.pairs
        ]
    except ValueError as error:
        raise SetupError(str(error)) from None
    if patterns:
        chosen = {id(pair) for pattern in patterns for pair in select(pairs, pattern)}
        return Choice([pair for pair in pairs if id(pair) in chosen])
    usual, spared = [], []
    for pair in pairs:
        if is_attempt and pair.reason_to_spare:
            spared.append(pair)
        else:
            usual.append(pair)
    return Choice(usual, spared) if usual else Choice(pairs)


def within(choice: Choice, problems: Collection[str]) -> Choice:
    sides = choice.pairs, choice.spared
    return Choice(*([pair for pair in side if pair.problem in problems] for side in sides))


def named(pairs: Sequence[Pair], pattern: str) -> list[Pair]:
    return [pair for pair in pairs if pattern in (pair.name, pair.label)]


def select(pairs: Sequence[Pair], pattern: str) -> list[Pair]:
    """The pair with this input file; else those whose name, stem or folder fits.

    In a problem that has a pair of exactly this name, only that pair and such folders fit.
    """
    exact = {pair.problem: pair.name for pair in named(pairs, pattern)}

    def is_wanted(pair: Pair) -> bool:
        if name := exact.get(pair.problem):
            return pattern in (pair.name, pair.label) or pair.is_in_folder(name)
        return fits(pair, pattern)

    path = Path(pattern)
    by_file = [pair for pair in pairs if path in pair.inputs]
    chosen = by_file or [pair for pair in pairs if is_wanted(pair)]
    if not chosen:
        some = ", ".join(pair.name for pair in pairs[:5]) or "none"
        raise SetupError(f"no pair matches {pattern!r}; the first names are: {some}")
    return chosen


def mentions(solution: Path, problem: Problem) -> bool:
    """main_x.py, x_attempt.cpp and testcases/x/wrong/a.py are for problem x."""
    name = " ?".join(map(re.escape, problem.name))  # LeetCode writes LCP 58
    in_name = re.search(rf"(^|[\W_]){name}($|[\W_])", solution.stem, re.I)
    return bool(in_name) or Path(realpath(solution)).is_relative_to(realpath(problem.folder))
