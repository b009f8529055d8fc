"""Word the results: a line per pair, a summary, and the JSON report."""

import json
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from pathlib import Path

from judge.diagnosis.culprit import Diagnosis
from judge.execution.build import Attempt
from judge.grading.trial import Result
from judge.grading.verdict import VERDICTS
from judge.output.command import rerun_command
from judge.output.explanation import of_diagnosis, of_result
from judge.output.picture import print_failing_case
from judge.output.screen import note, progress, say, say_block
from judge.problem.choice import Choice
from judge.problem.pairs import TESTCASES, Problem
from judge.text import encode, listed, plural, visible, width

Reported = tuple[Result, str]  # with all that is known of it, in words


def badge(word: str) -> tuple[str, str]:
    style = "green" if word in ("AC", "ok") else "yellow" if word == "skip" else "bold red"
    return f"{word:<5}", style


def print_check(status: str, text: str) -> None:
    title, _, rest = text.partition("\n")
    say(badge(status), title)
    say_block(rest)


def print_ambiguity(attempt: Attempt, problems: Collection[str]) -> None:
    if attempt and len(problems) > 1:
        note(f"{attempt} was judged on {listed(problems)}; name the problem it is for (PROBLEM=)")


def print_passed_over(problems: Sequence[Problem], strays: Sequence[Path]) -> None:
    alike = defaultdict(list, {f"move it into {TESTCASES}/<problem>/": list(strays)})
    for problem in problems:
        for path, remedy in problem.passed_over.items():
            alike[remedy].append(path)
        if not problem.pairs:
            note(f"{problem.folder}/ has no pairs")
    for remedy, paths in alike.items():
        if paths:
            note(f"{listed(paths)} {'are' if paths[1:] else 'is'} passed over: {remedy}")


def print_results(
    items: Iterable[Result | Diagnosis],
    choice: Choice,
    attempt: Attempt,
    options: Sequence[str] = (),
    verbose: bool = False,
) -> list[Reported]:
    """Print each as it comes. `options` go into the command that reruns a pair."""
    done: list[Reported] = []
    pad = min(max(width(visible(pair.label)) for pair in choice.pairs), 60)
    with progress(len(choice.pairs)) as advance:
        for item in items:
            if isinstance(item, Diagnosis):
                result, detail = done.pop()
                detail = f"{detail}\n{of_diagnosis(item)}".rstrip()
                print_diagnosis(item)
                say_block(f"rerun: {rerun_command(result.problem, result.pair, options)}")
            else:
                result, detail = item, of_result(item, verbose)
                print_result(result, detail, pad, bool(attempt))
            done.append((result, detail))
            advance(len(done), f"{len(done)} of {len(choice.pairs)}")
    for pair in choice.spared if verbose else ():
        print_check("skip", f"{pair.label}: {pair.reason_to_spare}")
    print_summary([result for result, _ in done], attempt, choice)
    if empty := [result.pair.label for result, _ in done if result.is_empty_pass]:
        note(f"{', '.join(empty)} passed with an empty input file and an empty answer file")
    return done


def print_diagnosis(diagnosis: Diagnosis) -> None:
    say_block(of_diagnosis(diagnosis))
    print_failing_case(diagnosis.picture)


def print_result(result: Result, detail: str, pad: int, is_attempt: bool) -> None:
    pair, verdict, run = result.pair, result.outcome.verdict, result.outcome.run
    if result.is_brief and not run:  # bare lines would push the one reason off the screen
        return
    label = visible(pair.label)
    label += " " * (pad - width(label))
    usage = f" {run.cpu_s:6.3f} s {run.memory_mb:6.1f} MB" if run else ""
    own_env = [
        it for it in pair.settings.env.items() if it not in result.problem.settings.env.items()
    ]
    env = "".join(f"  {key}={value}" for key, value in own_env)
    remark = detail.partition("\n")[0] if result.is_brief else ""
    if verdict != "AC" and is_attempt and pair.extra:
        remark = f"{remark} (extra pair: {pair.extra})".lstrip()
    say(badge(verdict), label, (usage, "dim"), (env, "cyan"), f"  {remark}".rstrip())
    if not result.is_brief:
        say_block(detail)


def print_summary(results: Sequence[Result], attempt: Attempt, choice: Choice) -> None:
    total = len(choice.pairs)
    counts = Counter(result.outcome.verdict for result in results)
    failures = "".join(f", {counts[name]} {name}" for name in VERDICTS[1:] if counts[name])
    text = f"{counts['AC']:,} of {plural(total, 'pair')} passed{failures}"
    text += f", {total - len(results):,} not run" if len(results) < total else ""
    timed = [(result.outcome.run.cpu_s, result.pair) for result in results if result.outcome.run]
    slowest = ""
    if timed:
        seconds, pair = max(timed, key=lambda each: each[0])
        slowest = f"; slowest: {pair.label}, {seconds:.3f} s of {pair.settings.time_limit:g} s"
    rest = f"; {len(choice.spared):,} spared (-v)" if choice.spared else ""
    judged = [attempt] if attempt else dict.fromkeys(it.problem.submission for it in results)
    style = "bold red" if failures else "bold green"
    say((text, style), f"; judged {listed(judged)}", slowest, rest)


def as_json(results: Sequence[Reported]) -> str:
    def valid(text: str) -> str:  # a file name need not be UTF-8, but JSON must
        return encode(text).decode(errors="backslashreplace")

    def entry(result: Result, detail: str) -> dict[str, object]:
        run = result.outcome.run
        return {
            "problem": valid(result.pair.problem),
            "name": valid(result.pair.name),
            "verdict": result.outcome.verdict,
            "cpu_s": run and round(run.cpu_s, 4),
            "wall_s": run and round(run.wall_s, 4),
            "memory_mb": run and round(run.memory_mb, 1),
            "detail": valid(detail),
        }

    return json.dumps({"version": 1, "cases": [entry(*it) for it in results]}, indent=2) + "\n"
