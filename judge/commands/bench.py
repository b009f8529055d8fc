"""`judge bench`: whole processes side by side, and the judge's own overhead."""

import os
import random
import shutil
import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import cycle, islice
from pathlib import Path

import judge
from judge import SetupError, programs, screen
from judge.cases import Problem, find_problems, read_pair
from judge.compare import compare
from judge.parts import Parts, load_parts
from judge.process import Program, Run, Runner
from judge.settings import Settings
from judge.text import decode, encode, plural
from judge.verdict import decide

LIMITS = Settings(time_limit=1200, memory_limit=16384, output_limit=1024)
DISTINCT_CASES = 20_000  # a longer batch repeats these: generating is slower than solving
HARD_CASES = 300
CAT_CASES = 1, 200, 2000
ROUNDS, CELL_SECONDS = 9, 8  # a cell is the best of so many runs, or of as many as fit
Best = Mapping[str, Run]  # by column


@dataclass(frozen=True)
class Column:
    program: Program
    env: Mapping[str, str] = field(default_factory=dict)
    cold: bool = False  # gets an empty numba cache every time


def main(problems: list[str], sizes: list[int]) -> int:
    agreed = True
    with Runner(1) as runner:
        for problem in find_problems(problems):
            agreed &= bench_problem(runner, problem, sorted(set(sizes)))
        if not problems:
            bench_judge(runner, CAT_CASES)
    return int(not agreed)


def columns_for(runner: Runner, problem: Problem) -> dict[str, Column]:
    program = programs.submission(runner, problem)
    if not isinstance(program, Program):
        raise SetupError(program.detail)
    warm = {"NUMBA_CACHE_DIR": str(runner.scratch())}
    columns = {
        "python": Column(program, {"SOLVER_ENGINE": "python"}),
        "jit cold": Column(program, {"SOLVER_ENGINE": "jit"}, cold=True),
        "jit warm": Column(program, {"SOLVER_ENGINE": "jit", **warm}),
        "auto": Column(program, {"SOLVER_ENGINE": "auto", **warm}),
    }
    if b"SOLVER_ENGINE" not in problem.submission.read_bytes():
        columns = {"python": columns["python"]}
    if pypy := shutil.which("pypy3"):
        columns["PyPy"] = Column(Program((pypy, *program.argv[1:])), {"SOLVER_ENGINE": "python"})
    if peer := os.environ.get(f"PEER_{problem.name.upper()}"):
        columns["peer"] = Column(programs.from_command(peer))
    return columns


def measure(runner: Runner, columns: Mapping[str, Column], stdin: bytes, rounds: int) -> Best:
    """Columns take turns, so that a drift in the machine's speed falls on all of them."""
    runs: dict[str, list[Run]] = {name: [] for name in columns}
    for _ in range(rounds):
        for name, column in columns.items():
            if sum(run.wall_s for run in runs[name]) < CELL_SECONDS:
                cache = {"NUMBA_CACHE_DIR": str(runner.scratch())} if column.cold else {}
                run = runner.run(
                    column.program, stdin, replace(LIMITS, env={**column.env, **cache})
                )
                if run.status != 0:
                    raise SetupError(f"{name} failed: {decide(run, b'', LIMITS).detail}")
                runs[name].append(run)
    return {name: min(each, key=lambda run: run.wall_s) for name, each in runs.items()}


def batches(problem: Problem, parts: Parts, sizes: Sequence[int]) -> dict[str, list[str]]:
    make = parts.workload or parts.need("generate", parts.generate)
    rng = random.Random(0)
    pool = [make(rng) for _ in range(min(sizes[-1], DISTINCT_CASES))]
    found = {f"{size:,}": list(islice(cycle(pool), size)) for size in sizes}
    split = parts.need("split", parts.split)
    worst = [case for case in problem.cases if case.name.startswith("worst/")]
    if hard := [each for case in worst for each in split(decode(read_pair(case)[0]))]:
        found[f"{HARD_CASES} worst"] = list(islice(cycle(hard), HARD_CASES))
    return found


def bench_problem(runner: Runner, problem: Problem, sizes: Sequence[int]) -> bool:
    """Print the problem's table, and return whether all answers agreed."""
    parts = load_parts(problem)
    if not (parts.split and (parts.workload or parts.generate)):
        screen.note(
            f"{problem.name} is skipped: {parts.lacks('generate' if parts.split else 'split')}"
        )
        return True
    columns = columns_for(runner, problem)
    if "jit warm" in columns:
        measure(runner, {"jit warm": columns["jit warm"]}, b"", 1)
    screen.say((f"{problem.name}: wall seconds and peak MB of a whole process", "bold"))
    print_row("cases", list(columns))
    table, agreed = [], True
    for label, cases in batches(problem, parts, sizes).items():
        # A peer may never finish the worst cases.
        present = {k: v for k, v in columns.items() if k != "peer" or "worst" not in label}
        if len(cases) == 1:
            present["bare"] = Column(Program((sys.executable, "-c", "pass")))
        best = dict(measure(runner, present, encode("".join(cases)), ROUNDS))
        bare = best.pop("bare", None)
        print_row(label, [f"{run.wall_s:.3f} {run.memory_mb:4.0f}" for run in best.values()])
        if bare:
            print_row(
                "  / bare python", [f"{run.wall_s / bare.wall_s:.1f}x" for run in best.values()]
            )
        for name, run in best.items():
            if difference := compare(best["python"].stdout, run.stdout, problem.settings.compare):
                screen.say((f"{name} disagrees with python:", "bold red"))
                screen.say_block(difference.text)
                agreed = False
        table.append(best)
    print_ratios(table[0], table[len(sizes) - 1], sizes[-1] - sizes[0], sizes[-1])
    screen.say("all answers agree" if agreed else ("the answers differ", "bold red"))
    screen.say()
    return agreed


def print_ratios(first: Best, last: Best, further: int, size: int) -> None:
    # Compiling varies by more than a batch takes, and auto changes engine on the way.
    steady = [name for name in last if name not in ("jit cold", "auto")]
    costs = {name: (last[name].wall_s - first[name].wall_s) / (further or 1) for name in steady}
    costs = {name: cost for name, cost in costs.items() if cost > 0}
    print_row("us a further case", [f"{costs[n] * 1e6:.2f}" if n in costs else "-" for n in last])
    if "peer" in last:
        whole = [f"{last['peer'].wall_s / run.wall_s:.2f}x" for run in last.values()]
        print_row(f"peer / it, {size:,}", whole)
    if "peer" in costs:
        ratios = [f"{costs['peer'] / costs[n]:.2f}x" if n in costs else "-" for n in last]
        print_row("peer / it, further", ratios)


def print_row(label: str, cells: Sequence[str]) -> None:
    screen.say(f"{label:<20}", *(f"{cell:>13}" for cell in cells))


def bench_judge(runner: Runner, counts: Sequence[int]) -> None:
    loop = 'for f in testcases/cat/*.in; do cat < "$f" | cmp - "${f%.in}.out" || exit; done'
    ours = sys.executable, "-m", "judge", "--cmd", "cat"
    env = {"PYTHONPATH": str(Path(judge.__file__).parents[1])}
    screen.say(("the judge on `cat` cases: wall seconds, and ms a further case", "bold"))
    print_row("cases", ["judge -j 1", "judge", "shell loop"])
    start: Best = {}
    for count in counts:
        root = runner.scratch()
        (root / "testcases" / "cat").mkdir(parents=True)
        for i in range(count):
            for suffix in ".in", ".out":
                (root / "testcases" / "cat" / f"{i}{suffix}").write_text(f"{i}\n")
        columns = {
            "judge -j 1": Column(Program((*ours, "-j", "1"), str(root)), env),
            "judge": Column(Program(ours, str(root)), env),
            "shell loop": Column(Program(("/bin/sh", "-c", loop), str(root))),
        }
        best = measure(runner, columns, b"", ROUNDS)
        start = start or best
        each = [
            (run.wall_s - start[name].wall_s) * 1e3 / max(count - 1, 1)
            for name, run in best.items()
        ]
        cells = zip(best.values(), each, strict=True)
        print_row(plural(count, "case"), [f"{run.wall_s:.3f} {ms:5.2f}" for run, ms in cells])
