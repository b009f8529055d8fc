"""Run a program on a pair, or on any input with its answer, and grade it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

from judge import SetupError
from judge.execution.process import Program, Runner
from judge.grading.hints import hints
from judge.grading.verdict import Check, Outcome, assess, decide
from judge.problem.hooks import Hook
from judge.problem.pairs import Pair, Problem, UnusableError, read_pair
from judge.problem.settings import RUN_LIMITS, Settings
from judge.text import encode


@dataclass(frozen=True)
class Case:
    text: str
    answer: str


@dataclass(frozen=True)
class Subject:
    """A program under test."""

    runner: Runner
    program: Program
    check: Hook[str | None]
    deadline: float = math.inf  # for all its runs

    def judge(self, stdin: bytes, answer: bytes, settings: Settings) -> Outcome:
        try:
            run = self.runner.run(self.program, stdin, settings, len(answer), self.deadline)
        except OSError as error:
            return Outcome("JE", f"cannot run the program: {error}")
        outcome = decide(run, stdin, answer, settings, self.check)
        if outcome.verdict == "AC" or not outcome.run:
            return outcome
        return replace(outcome, hints=hints(self.program, outcome.run, settings))

    def judge_cases(self, cases: Sequence[Case], settings: Settings, factor: float) -> Outcome:
        """The cases in a row, with the limits raised by the factor."""
        whole = joined(cases)
        raised = replace(
            settings, **{name: getattr(settings, name) * factor for name in RUN_LIMITS}
        )
        return self.judge(encode(whole.text), encode(whole.answer), raised)

    def judge_pair(self, pair: Pair) -> Outcome:
        try:
            return self.judge(*read_pair(pair), pair.settings)
        except UnusableError as error:
            return Outcome("JE", str(error))


@dataclass(frozen=True)
class Result:
    problem: Problem
    pair: Pair
    outcome: Outcome
    subject: Subject | None = None  # None if nothing ran
    is_brief: bool = False  # another failure was shown in full, so it gets at most a line
    is_empty_pass: bool = False  # it passed, with nothing in either file


def joined(cases: Sequence[Case]) -> Case:
    return Case("".join(case.text for case in cases), "".join(case.answer for case in cases))


def is_accepted(output: str, case: Case, rule: Settings, check: Check) -> bool:
    outcome = assess(encode(case.text), encode(output), encode(case.answer), rule, check)
    return outcome.verdict == "AC"


def is_blank(case: Case, rule: Settings, check: Check) -> bool:
    """Whether its answer is empty, and a program that prints nothing passes it."""
    return not case.answer.strip() and is_accepted("", case, rule, check)


def blank_answer_error(solve: Hook[str]) -> SetupError:
    return SetupError(
        f"nothing added: {solve.label} gave an empty answer; a reference program must "
        "read stdin and print\nif an empty answer is meant, use `add` and give --output /dev/null"
    )
