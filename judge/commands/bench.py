"""`judge bench`: whole processes side by side, and the judge's own overhead."""

import os
import random
import shutil
import sys
from argparse import ArgumentParser
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import cycle, islice
from pathlib import Path

import judge
from judge.commands import count, declare_problems
from judge.diagnosis.timing import Column, further, measure, speed_ups
from judge.execution.build import Attempt, build, from_command, wrapped
from judge.execution.process import Program, Runner
from judge.grading.verdict import assess
from judge.output import evidence, screen
from judge.output.report import print_row
from judge.problem.hooks import Hooks, load_hooks
from judge.problem.pairs import Problem, find_problems, read_pair
from judge.text import decode, encode, plural

DISTINCT_CASES = 20_000  # a longer batch repeats these: generating is slower than solving
HARD_CASES = 300
# All that the judge knows of our submissions: each column's SOLVER_ENGINE, where numba caches,
# and whether a further case has a steady cost. Compiling varies by more than a batch takes.
ENGINES = {
    "python": ("python", "{warm}", True),
    "jit cold": ("jit", "{new}", False),
    "jit warm": ("jit", "{warm}", True),
    "auto": ("auto", "{warm}", False),
}


def declare(parser: ArgumentParser) -> None:
    declare_problems(parser)
    parser.add_argument("--sizes", type=count, nargs="+", default=[1, 1000, 20_000, 200_000])


def main(problems: list[str], sizes: list[int]) -> int:
    with Runner(1) as runner:
        agreed = [bench_problem(runner, it, sorted(set(sizes))) for it in find_problems(problems)]
        if not problems:
            bench_small_pairs(runner, [1, 200, 2000])
            bench_large_pairs(runner, [15, 150])
    return int(not all(agreed))


def columns_for(runner: Runner, problem: Problem, hooks: Hooks) -> dict[str, Column]:
    program, warm = build(runner, problem, Attempt()), str(runner.scratch())
    columns = {
        name: Column(
            program,
            {"SOLVER_ENGINE": engine, "NUMBA_CACHE_DIR": cache.replace("{warm}", warm)},
            steady,
        )
        for name, (engine, cache, steady) in ENGINES.items()
    }
    plain = columns["python"]
    if b"SOLVER_ENGINE" not in problem.submission.read_bytes():
        columns = {"python": plain}
    if (pypy := shutil.which("pypy3")) and problem.submission.suffix == ".py":
        columns["PyPy"] = replace(plain, program=replace(program, argv=(pypy, *program.argv[1:])))
    if hooks.wrap and not program.wrapped:
        columns["wrapped"] = Column(wrapped(runner, hooks.wrap, problem.submission))
    if peer := os.environ.get(f"PEER_{problem.name.upper()}"):
        columns["peer"] = Column(from_command(peer))
    return columns


def batches(problem: Problem, hooks: Hooks, sizes: Sequence[int]) -> dict[str, list[str]]:
    rng = random.Random(0)
    pool = [(hooks.workload or hooks.generate)(rng) for _ in range(min(sizes[-1], DISTINCT_CASES))]
    found = {f"{size:,}": list(islice(cycle(pool), size)) for size in sizes}
    worst = [pair for pair in problem.pairs if pair.name.startswith("worst/")]
    if hard := [case for pair in worst for case in hooks.split(decode(read_pair(pair)[0]))]:
        found[f"{HARD_CASES} worst"] = list(islice(cycle(hard), HARD_CASES))
    return found


def bench_problem(runner: Runner, problem: Problem, sizes: Sequence[int]) -> bool:
    """Print the problem's table, and return whether all answers agreed."""
    hooks = load_hooks(problem)
    for hook in hooks.split, hooks.workload or hooks.generate:
        if not hook:
            screen.note(f"{problem.name} is skipped: {hook.lack}")
            return True
    columns = columns_for(runner, problem, hooks)
    measure(runner, {name: it for name, it in columns.items() if name == "jit warm"})  # compiles

    def print_figures(label: str, figures: Mapping[str, float], form: str = "{:.2f}x") -> None:
        if figures:
            print_row(label, [form.format(figures[it]) if it in figures else "-" for it in columns])

    screen.say((f"{problem.name}: wall seconds and peak MB of a whole process", "bold"))
    print_row("cases", list(columns))
    rows, agreed = [], True
    for label, cases in batches(problem, hooks, sizes).items():
        # A peer may never finish the worst cases.
        present = {k: v for k, v in columns.items() if k != "peer" or "worst" not in label}
        if len(cases) == 1:
            present["bare"] = Column(Program((sys.executable, "-c", "pass")))
        stdin = encode("".join(cases))
        row = dict(measure(runner, present, stdin, problem.settings.files))
        bare = row.pop("bare", None)
        print_row(label, [f"{run.wall_s:.3f} {run.memory_mb:4.0f}" for run in row.values()])
        if bare:
            print_figures("  / bare python", {it: row[it].wall_s / bare.wall_s for it in row})
        for name, run in row.items():
            outcome = assess(stdin, run.stdout, row["python"].stdout, problem.settings, hooks.check)
            if outcome.verdict != "AC":
                screen.say((f"{name} disagrees with python:", "bold red"))
                screen.say_block(evidence.of_outcome(outcome))
                agreed = False
        rows.append(row)
    largest = rows[len(sizes) - 1]
    steady = {name: run for name, run in largest.items() if columns[name].steady}
    costs = further(rows[0], steady, sizes[-1] - sizes[0])
    print_figures("us a further case", {name: cost * 1e6 for name, cost in costs.items()}, "{:.2f}")
    whole = {name: run.wall_s for name, run in largest.items()}
    print_figures(f"peer / it, {sizes[-1]:,}", speed_ups(whole, "peer"))
    print_figures("peer / it, further", speed_ups(costs, "peer"))
    screen.say("all answers agree" if agreed else ("the answers differ", "bold red"))
    screen.say()
    return agreed


def in_project(runner: Runner, pairs: Sequence[bytes], **commands: str) -> dict[str, Column]:
    """Shell commands in a new project of pairs that `cat` solves. "$@" there is the judge."""
    root = runner.scratch()
    (root / "testcases" / "cat").mkdir(parents=True)
    for i, text in enumerate(pairs):
        for suffix in ".in", ".out":
            (root / "testcases" / "cat" / f"{i}{suffix}").write_bytes(text)
    ours, env = (
        (sys.executable, "-m", "judge"),
        {"PYTHONPATH": str(Path(judge.__file__).parents[1])},
    )
    return {
        name: Column(Program(("/bin/sh", "-c", command, "sh", *ours), str(root)), env)
        for name, command in commands.items()
    }


def bench_small_pairs(runner: Runner, counts: Sequence[int]) -> None:
    screen.say(("the judge on pairs that `cat` solves: wall seconds, ms a further pair", "bold"))
    print_row("pairs", ["judge -j 1", "judge", "shell loop"])
    loop = 'for f in testcases/cat/*.in; do cat < "$f" | diff - "${f%.in}.out" || exit; done'
    commands = {"serial": '"$@" --cmd cat -j 1', "parallel": '"$@" --cmd cat', "loop": loop}
    rows = []
    for size in counts:
        rows.append(measure(runner, in_project(runner, [b"1\n"] * size, **commands)))
        costs = further(rows[0], rows[-1], size - counts[0])
        cells = [f"{run.wall_s:.3f} {costs.get(it, 0) * 1e3:5.2f}" for it, run in rows[-1].items()]
        print_row(plural(size, "pair"), cells)


def bench_large_pairs(runner: Runner, megabytes: Sequence[float]) -> None:
    screen.say(("the judge on one large pair: wall seconds and peak MB", "bold"))
    print_row("MB", ["AC", "WA, at end", "Ctrl-C, 2 s"])
    commands = {
        "AC": '"$@" --cmd "cat; echo"',
        "WA": '"$@" --cmd "cat; echo 1"; [ $? = 1 ]',
        "slow": 'timeout -s INT 2 "$@" --cmd "echo; cat" --compare tokens; :',  # word by word
    }
    for size in megabytes:
        row = measure(runner, in_project(runner, [b"123456789\n" * int(size * 1e5)], **commands))
        print_row(f"{size:g}", [f"{run.wall_s:.3f} {run.memory_mb:4.0f}" for run in row.values()])
