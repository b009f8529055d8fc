"""Find the case to blame when a pair of many cases gets WA."""

import time
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate

from judge.cases import Case, read_pair
from judge.parts import Parts
from judge.process import Program, Runner
from judge.shrink import fewest
from judge.text import decode, encode, excerpt, plural
from judge.verdict import Outcome, judge_bytes

MOST_LINES = 40


@dataclass(frozen=True)
class Culprit:
    text: str
    case: str | None = None  # to draw


def labelled(label: str, text: str) -> str:
    return f"{label:<10}" + (excerpt(text, MOST_LINES) or "(nothing)").replace(
        "\n", "\n" + " " * 10
    )


def evidence(cases: Sequence[str], answers: Sequence[str], outcome: Outcome) -> str:
    """Show a failing case, or a failing run of cases and what such a failure suggests."""
    stdin, answer = "".join(cases), "".join(answers)
    actual = decode(outcome.run.stdout) if outcome.run else ""
    detail = f"{outcome.verdict}: {outcome.detail}"
    lines = [diagnosis(answers, outcome)] if len(cases) > 1 else []
    if answer.count("\n") > MOST_LINES:
        return "\n".join([*lines, labelled("last case", cases[-1]), detail])
    lines += [labelled("input", stdin), labelled("expected", answer)]
    if outcome.verdict == "WA":
        lines.append(labelled("actual", actual))
    looks_right = excerpt(actual, MOST_LINES).split() == excerpt(answer, MOST_LINES).split()
    if outcome.verdict != "WA" or looks_right or not actual or not actual.isascii():
        lines.append(detail)
    return "\n".join(lines)


def diagnosis(answers: Sequence[str], outcome: Outcome) -> str:
    run = f"in a run of {len(answers)} cases"
    earlier = "".join(answers[:-1])
    if outcome.line and outcome.line <= earlier.count("\n"):
        return f"{run}, an early one fails, though not alone: is the output left to chance?"
    if outcome.line and outcome.run and decode(outcome.run.stdout).split() == earlier.split():
        return f"{run}, the last gets no answer: does the program read to the end of its input?"
    return f"{run}, the last only fails after other cases: is some state not reset between them?"


def find_culprit(
    runner: Runner, program: Program, pair: Case, line: int, parts: Parts, deadline: float
) -> Culprit | None:
    """`line` is the first line of the pair's answer that the program got wrong."""
    stdin, answer = map(decode, read_pair(pair))
    cases = parts.split(stdin) if parts.split else [stdin]
    if len(cases) < 2:
        return Culprit("", cases[0]) if cases else None
    answer = answer.rstrip() + "\n"
    answers = parts.split_answers(answer) if parts.split_answers else answer.splitlines(True)
    if len(answers) != len(cases):
        counts = f"{plural(len(cases), 'case')} but {plural(len(answers), 'answer')}"
        advice = "" if parts.split_answers else f"; {parts.lacks('split_answers')}"
        return Culprit(f"the pair has {counts}{advice}")

    failures: dict[tuple[int, ...], Outcome] = {}

    def picked(numbers: Sequence[int]) -> tuple[list[str], list[str]]:
        return [cases[i] for i in numbers], [answers[i] for i in numbers]

    def fails(numbers: Sequence[int]) -> bool:
        text, expected = (encode("".join(side)) for side in picked(numbers))
        outcome = judge_bytes(runner, program, text, expected, pair.settings)
        if outcome.verdict == "WA":
            failures[tuple(numbers)] = outcome
        return outcome.verdict == "WA"

    last_lines = list(accumulate(each.count("\n") for each in answers))
    suspect = min(bisect_left(last_lines, line), len(cases) - 1)
    start = next((run for run in ([suspect], range(suspect + 1)) if fails(run)), None)
    if start is None:
        where = f"case {suspect + 1} of {len(cases)} is where the output goes wrong"
        why = "but not on a rerun up to there: suspect the file's layout or size, or chance"
        return Culprit(f"{where},\n{why}\n{labelled('input', cases[suspect])}", cases[suspect])
    *earlier, last = found = fewest(start, lambda run: time.monotonic() < deadline and fails(run))
    title = f"case {last + 1} of {len(cases)}"
    if earlier:
        numbers = ", ".join(str(i + 1) for i in found[:20]) + ", ..." * (len(found) > 20)
        title += f"; the shortest failing run found is cases {numbers}"
    return Culprit(f"{title}\n{evidence(*picked(found), failures[tuple(found)])}", cases[last])
