"""Judge some pairs, look into the failures, and report: what `run` and `add` share."""

import time
from collections.abc import Sequence

from judge import SetupError
from judge.diagnosis.blame import blame
from judge.execution.build import Attempt, CompileError, build
from judge.execution.process import Runner
from judge.grading.trial import Subject
from judge.grading.verdict import Outcome
from judge.output import evidence, report, screen
from judge.output.picture import print_failing_case
from judge.output.report import Result
from judge.problem.hooks import Panel, load_hooks
from judge.problem.pairs import Pair, Problem, UnusableError, read_pair

MOST_PICTURES = 3
SEARCH_SECONDS = 20.0  # in all, for the cases to blame


class Judging:
    """One program for each problem, or the reason why it could not be built."""

    def __init__(self, runner: Runner, problems: Sequence[Problem], attempt: Attempt) -> None:
        self.runner, self.problems = runner, {problem.name: problem for problem in problems}
        self.subjects: dict[str, Subject] = {}
        self.unbuilt: dict[str, Outcome] = {}
        self.search_left = SEARCH_SECONDS
        for problem in problems:
            try:
                program = build(runner, problem, attempt)
            except CompileError as error:
                self.unbuilt[problem.name] = Outcome("CE", str(error))
            except UnusableError as error:
                if not attempt and not any(each.submission.is_file() for each in problems):
                    raise
                self.unbuilt[problem.name] = Outcome("JE", str(error))
            else:
                self.subjects[problem.name] = Subject(runner, program)
                report.print_wrapping(program, attempt.solution or problem.submission)

    def judge(self, pair: Pair) -> Outcome:
        if subject := self.subjects.get(pair.problem):
            return subject.judge_pair(pair)
        try:
            read_pair(pair)
        except UnusableError as error:
            return Outcome("JE", str(error))
        return self.unbuilt[pair.problem]

    def explain(self, pair: Pair, outcome: Outcome) -> tuple[str, list[Panel]]:
        """The failure in words, and a picture of its case. Trouble here changes no verdict."""
        lines, panels = [evidence.of_outcome(outcome)], []
        if outcome.difference:
            deadline = time.monotonic() + self.search_left
            try:
                hooks = load_hooks(self.problems[pair.problem])
                found = blame(self.subjects[pair.problem], pair, outcome, hooks, deadline)
                lines.append(evidence.of_blame(found))
                if broken := hooks.validate(found.failure.cases[-1]):
                    lines.append(f"this input is outside the statement ({broken[0]})")
                panels = hooks.draw(found.failure.cases[-1])
            except SetupError as error:
                lines.append(f"cannot look into the pair: {error}")
            self.search_left = deadline - time.monotonic()
        return "\n".join(filter(None, lines)), panels

    def judge_and_print(self, pairs: Sequence[Pair], options: Sequence[str] = ()) -> list[Result]:
        """`options` go into the command that reruns a pair."""
        results: list[Result] = []
        pad, pictures = report.label_width(pairs), 0
        with screen.progress(len(pairs)) as advance:
            for pair, outcome in zip(pairs, self.runner.map(self.judge, pairs), strict=True):
                report.print_pair(pair, outcome, pad)
                detail, panels = self.explain(pair, outcome)
                if outcome.run or all(detail != result.detail for result in results):
                    screen.say_block(detail)  # a compiler's words, only once
                if panels and (pictures := pictures + 1) <= MOST_PICTURES:
                    print_failing_case(panels)
                if outcome.run and outcome.verdict != "AC":
                    screen.say_block(f"rerun: {report.rerun_command(pair, options)}")
                results.append(Result(pair, outcome, detail))
                advance(len(results), f"{len(results)} of {len(pairs)}")
        report.print_summary(results)
        return results
