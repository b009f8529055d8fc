"""`judge run`: judge a program on the pairs."""

import re
import time
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from judge import SetupError, programs, report, screen
from judge.cases import TESTCASES, Case, Problem, find_problems, select, stray_files
from judge.culprit import find_culprit
from judge.parts import Panel, load_parts
from judge.picture import print_picture
from judge.process import WATCHES_LIVE, Program, Runner
from judge.text import plural
from judge.verdict import Outcome, judge_case

MOST_PICTURES = 3
SEARCH_SECONDS = 20.0  # in all, for shortest failing runs of cases


def main(
    problems: list[str],
    case: str | None,
    solution: Path | None,
    cmd: str | None,
    overrides: Mapping[str, object],
    jobs: int | None,
    json: Path | None,
) -> int:
    found = find_problems(problems)
    if solution and not problems:
        found = [each for each in found if mentions(solution, each)] or found
    print_notes(found)
    cases = [each for problem in found for each in problem.cases]
    if not cases:
        raise SetupError(f"nothing to judge: no NAME.in and NAME.out under {found[0].folder}/")
    if case is not None:
        cases = select(cases, case)
    elif solution or cmd:
        cases = within_the_statement(cases)
    try:
        cases = [replace(each, settings=each.settings.updated(overrides)) for each in cases]
    except ValueError as error:
        raise SetupError(str(error)) from None
    if json and (json.is_dir() or not json.parent.is_dir()):
        raise SetupError(f"cannot write the report to {json}: it needs a file in a real folder")

    with Runner(jobs) as runner:
        given = programs.chosen(runner, solution, cmd)
        needed = {each.problem for each in cases}
        entrants = {
            problem.name: (problem, programs.entrant(runner, problem, given, solution))
            for problem in found
            if problem.name in needed
        }
        if not any(given or problem.submission.is_file() for problem, _ in entrants.values()):
            raise SetupError(programs.no_submission(entrants[cases[0].problem][0]))
        if given and not problems and len(entrants) > 1:
            screen.note(
                f"one program is judged on {', '.join(entrants)}; name the problem it is for"
            )
        results = judge_and_print(runner, entrants, cases, as_options(solution, cmd, overrides))
    if json:
        json.write_text(report.as_json(results), encoding="utf-8")
    return int(any(outcome.verdict != "AC" for _, outcome in results))


def mentions(solution: Path, problem: Problem) -> bool:
    """main_x.py, x_attempt.cpp and testcases/x/wrong/a.py are for problem x."""
    in_name = re.search(rf"(^|[\W_]){re.escape(problem.name)}($|[\W_])", solution.stem)
    return bool(in_name) or solution.resolve().is_relative_to(problem.folder.resolve())


def within_the_statement(cases: list[Case]) -> list[Case]:
    """Someone's own attempt may rely on the statement's promises."""
    fair = [case for case in cases if not case.is_outside] or cases
    if left_out := len(cases) - len(fair):
        screen.note(
            f"left out: {plural(left_out, 'pair')} outside the statement; --case '*' runs all"
        )
    return fair


def print_notes(problems: Sequence[Problem]) -> None:
    for path in stray_files():
        screen.note(f"{path} is passed over: move it into {TESTCASES}/<problem>/")
    for problem in problems:
        for path in problem.near_misses:
            screen.note(f"{path} is passed over: names end in .in, .out or .ans, or problem.toml")
        if not problem.cases:
            screen.note(f"{problem.folder}/ has no pairs")
    if not WATCHES_LIVE:
        screen.note("no /proc here: CPU time and memory are checked after each run, not during it")


def as_options(
    solution: Path | None, cmd: str | None, overrides: Mapping[str, object]
) -> list[str]:
    """The same choices as command-line options, for the command that reruns a case."""
    options = ["--solution", str(solution)] if solution else ["--cmd", cmd] if cmd else []
    for key, value in overrides.items():
        values = [f"{k}={v}" for k, v in value.items()] if isinstance(value, dict) else [str(value)]
        options += [word for each in values for word in (f"--{key.replace('_', '-')}", each)]
    return options


def judge_and_print(
    runner: Runner,
    entrants: Mapping[str, tuple[Problem, Program | Outcome]],
    cases: Sequence[Case],
    options: Sequence[str] = (),
) -> report.Results:
    results: list[tuple[Case, Outcome]] = []
    pad, pictures, search_left = report.label_width(cases), 0, SEARCH_SECONDS
    heard: set[str] = set()
    outcomes = runner.map(lambda case: judge_case(runner, entrants[case.problem][1], case), cases)
    with screen.progress(len(cases)) as advance:
        for case, outcome in zip(cases, outcomes, strict=True):
            report.print_case(case, outcome, pad)
            deadline = time.monotonic() + search_left
            outcome, panels = explain(runner, *entrants[case.problem], case, outcome, deadline)
            search_left = deadline - time.monotonic()
            if outcome.run or outcome.detail not in heard:  # a compiler's words, only once
                screen.say_block(outcome.detail)
            heard.add(outcome.detail)
            if panels and pictures < MOST_PICTURES:
                screen.say_block("the case, drawn with its right answer:")
                print_picture(panels, indent=5)
                pictures += 1
            if outcome.run and outcome.verdict != "AC":
                screen.say_block(f"rerun: {report.rerun_command(case, options)}")
            results.append((case, outcome))
            advance(len(results), f"{len(results)} of {len(cases)}")
    report.print_summary(results)
    return results


def explain(
    runner: Runner,
    problem: Problem,
    program: Program | Outcome,
    case: Case,
    outcome: Outcome,
    deadline: float,
) -> tuple[Outcome, list[Panel]]:
    """Add to a WA the case to blame, and its picture. Trouble here changes no verdict."""
    if outcome.line is None or isinstance(program, Outcome):
        return outcome, []
    lines, panels = [outcome.detail], []
    try:
        parts = load_parts(problem)
        if culprit := find_culprit(runner, program, case, outcome.line, parts, deadline):
            lines.append(culprit.text)
            if culprit.case and (broken := parts.broken_promises(culprit.case)):
                lines.append(f"this input is outside the statement ({broken[0]})")
            panels = parts.draw(culprit.case) if parts.draw and culprit.case else []
    except (SetupError, ValueError) as error:
        lines.append(f"cannot look into the pair: {error}")
    return replace(outcome, detail="\n".join(filter(None, lines))), panels
