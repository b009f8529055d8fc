"""`judge verify`: prove the test data."""

from argparse import ArgumentParser
from functools import lru_cache

from judge import SetupError
from judge.commands import declare_problems
from judge.diagnosis.audit import audit
from judge.execution.process import Runner
from judge.grading.trial import Case, blank_answer_error, is_blank
from judge.output import report, screen
from judge.output.findings import print_finding
from judge.problem.hooks import Hooks, file_text, load_hooks
from judge.problem.pairs import Problem, find_problem, find_problems, find_strays
from judge.problem.store import save_pair, settings_at
from judge.text import plural


def declare(parser: ArgumentParser) -> None:
    declare_problems(parser)
    parser.add_argument("--write", action="store_true", help="first add missing generated pairs")


def main(problems: list[str], write: bool) -> int:
    found, statuses = find_problems(problems), []
    report.print_passed_over(found, find_strays())
    with Runner() as runner:
        for problem in found:
            hooks = load_hooks(problem)
            if write:
                write_missing(problem, hooks)
                problem = find_problem(problem.name)
            for finding in audit(runner, problem, hooks):
                print_finding(finding, f"{problem.name}: ")
                statuses.append(finding.status)
    if set(statuses) == {"skip"}:
        raise SetupError("nothing could be verified; the lines above say what to supply")
    faults = statuses.count("FAIL")
    screen.say((plural(faults, "fault"), "bold red") if faults else ("verified", "bold green"))
    return int(faults > 0)


def write_missing(problem: Problem, hooks: Hooks) -> None:
    def gets_blank_answer(name: str) -> bool:
        case = Case(inputs[name], file_text(solve(inputs[name])))
        return is_blank(case, settings_at(problem.folder / name), hooks.check)

    solve = lru_cache(maxsize=1)(hooks.solve)  # keeps the first answer that is not blank
    inputs, paired, broken = hooks.generated(), {pair.name for pair in problem.pairs}, {}
    missing = [name for name in inputs if name not in paired]
    for name in missing:
        complaint = f"the generated pair {name} is malformed:"
        broken[name] = hooks.validate_or_refuse(inputs[name], complaint)
    if missing and all(map(gets_blank_answer, [*missing, *inputs])):  # the validated ones first
        raise blank_answer_error(hooks.solve)
    for name in missing:
        pair = save_pair(problem, name, inputs[name], solve(inputs[name]), broken[name])
        screen.say(f"added {pair.inputs[0]}")
