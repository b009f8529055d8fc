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

SEARCH_SECONDS = 20
STATE_LEAK = "only fails after other cases: is some state not reset between them?"


@dataclass(frozen=True)
class Culprit:
    text: str
    case: str | None = None  # to draw


def labelled(label: str, text: str) -> str:
    return f"{label:<10}" + (excerpt(text, 40) or "(nothing)").replace("\n", "\n" + " " * 10)


def evidence(stdin: str, answer: str, outcome: Outcome) -> str:
    lines = [labelled("input", stdin), labelled("expected", answer)]
    if outcome.verdict == "WA" and outcome.run:
        lines.append(labelled("actual", decode(outcome.run.stdout)))
    if outcome.verdict != "WA" or lines[-1][10:] == lines[-2][10:] or not lines[-1].isascii():
        lines.append(f"{outcome.verdict}: {outcome.detail}")  # the excerpts do not tell it all
    return "\n".join(lines)


def find_culprit(
    runner: Runner, program: Program, pair: Case, line: int, parts: Parts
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

    deadline = time.monotonic() + SEARCH_SECONDS
    failures: dict[tuple[int, ...], Outcome] = {}

    def joined(numbers: Sequence[int]) -> tuple[str, str]:
        return "".join(cases[i] for i in numbers), "".join(answers[i] for i in numbers)

    def fails(numbers: Sequence[int]) -> bool:
        if time.monotonic() > deadline:
            return False
        text, expected = map(encode, joined(numbers))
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
    *earlier, last = found = fewest(start, fails)
    title = f"case {last + 1} of {len(cases)}"
    if earlier:
        numbers = ", ".join(str(i + 1) for i in found[:20]) + ", ..." * (len(found) > 20)
        title += f" {STATE_LEAK}\nthe shortest failing run found: cases {numbers}"
    return Culprit(f"{title}\n{evidence(*joined(found), failures[tuple(found)])}", cases[last])
