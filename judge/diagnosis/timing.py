"""Time whole processes side by side, and check that their answers agree."""

import os
import random
import shutil
import sys
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import cycle, islice

from judge import SetupError
from judge.execution.build import Attempt, build, is_python
from judge.execution.process import Program, Run, Runner
from judge.execution.python import in_wrapper
from judge.execution.tools import from_command
from judge.grading.verdict import Outcome, assess
from judge.problem.hooks import Hooks
from judge.problem.pairs import Problem, read_pair
from judge.problem.settings import Settings
from judge.text import decode, encode, excerpt

LIMITS = {"time_limit": 1200, "memory_limit": 16384, "output_limit": 1024}
ROUNDS, CELL_SECONDS = 40, 8  # a cell is the best of so many runs, or of as many as fit
DISTINCT_CASES = 20_000  # a longer batch repeats these: generating is slower than solving
WORST_CASES = 300


@dataclass(frozen=True)
class Column:
    name: str
    program: Program
    env: Mapping[str, str] = field(default_factory=dict)
    is_cold: bool = False  # numba gets an empty cache for each run
    is_steady: bool = True  # a further case always costs it the same
    is_peer: bool = False


@dataclass(frozen=True)
class Row:
    cases: int
    is_worst: bool
    runs: Mapping[str, Run]  # by column
    disagreements: Mapping[str, Outcome]  # with the first column
    bare_python: Run | None = None  # beside a single case


def columns_for(runner: Runner, problem: Problem, hooks: Hooks) -> list[Column]:
    program, source = build(runner, problem, Attempt())[0], problem.submission
    plain = Column("python" if is_python(source) else "compiled", program)
    columns = [plain]
    if any("SOLVER_ENGINE" in pair.settings.env for pair in problem.pairs):
        plain = replace(plain, env={"SOLVER_ENGINE": "python"})
        jit = {"SOLVER_ENGINE": "jit", "NUMBA_CACHE_DIR": str(runner.scratch())}
        columns = [
            plain,
            Column("jit cold", program, jit, is_cold=True, is_steady=False),
            Column("jit warm", program, jit),
            Column("auto", program, jit | {"SOLVER_ENGINE": "auto"}, is_steady=False),
        ]
    if is_python(source) and (pypy := shutil.which("pypy3")):
        columns.append(Column("PyPy", replace(program, argv=(pypy, *program.argv[1:])), plain.env))
    if is_python(source) and hooks.wrap and not program.wrapped:
        columns.append(Column("wrapped", in_wrapper(runner, problem, source)))
    if peer := os.environ.get(f"PEER_{problem.name.upper()}"):
        columns.append(Column("peer", from_command(peer), is_peer=True))
    return columns


def rows(
    runner: Runner, problem: Problem, hooks: Hooks, columns: Sequence[Column], sizes: Sequence[int]
) -> Iterator[Row]:
    """One for each size, then one of the cases in `worst/`, which a peer may never finish."""
    settings, rng = problem.settings.updated(LIMITS), random.Random(0)

    def row(pool: Sequence[str], size: int, is_worst: bool = False) -> Row:
        stdin = encode("".join(islice(cycle(pool), size)))
        present = [column for column in columns if not (is_worst and column.is_peer)]
        bare = Column("bare", Program((sys.executable, "-c", "pass")))
        runs = measure(runner, [*present, bare] if size == 1 else present, stdin, settings)
        bare_run, answer = runs.pop(bare.name, None), runs[columns[0].name].stdout
        verdicts = {
            it: assess(stdin, runs[it].stdout, answer, settings, hooks.check) for it in runs
        }
        wrong = {name: outcome for name, outcome in verdicts.items() if outcome.verdict != "AC"}
        return Row(size, is_worst, runs, wrong, bare_run)

    make = hooks.workload or hooks.generate
    pool = [hooks.joinable(make(rng)) for _ in range(min(sizes[-1], DISTINCT_CASES))]
    for column in columns:  # untimed, to fill the caches
        run_once(runner, column, encode(pool[0]), settings)
    yield from (row(pool, size) for size in sizes)
    worst = [pair for pair in problem.pairs if pair.name.startswith("worst/")]
    if hard := [case for pair in worst for case in hooks.split(decode(read_pair(pair)[0]))]:
        yield row(hard, WORST_CASES, is_worst=True)


def measure(
    runner: Runner, columns: Sequence[Column], stdin: bytes, settings: Settings
) -> dict[str, Run]:
    """Columns take turns, so that a drift in the machine's speed falls on all of them."""
    runs: dict[str, list[Run]] = {column.name: [] for column in columns}
    for _ in range(ROUNDS):
        for column in columns:
            if sum(run.wall_s for run in runs[column.name]) < CELL_SECONDS:
                runs[column.name].append(run_once(runner, column, stdin, settings))
    return {name: min(each, key=lambda run: run.wall_s) for name, each in runs.items()}


def run_once(runner: Runner, column: Column, stdin: bytes, settings: Settings) -> Run:
    cache = {"NUMBA_CACHE_DIR": str(runner.scratch())} if column.is_cold else {}
    run = runner.run(column.program, stdin, settings.updated({"env": {**column.env, **cache}}))
    if run.status != 0:
        said = excerpt(decode(run.stderr), 12)
        raise SetupError(f"{column.name} failed with status {run.status}\n{said}")
    return run


def further(small: Row, large: Row, columns: Sequence[Column]) -> dict[str, float]:
    """Seconds for each case added, in the steady columns where that rises above the noise."""
    steady = [column.name for column in columns if column.is_steady]
    gained = {name: large.runs[name].wall_s - small.runs[name].wall_s for name in steady}
    return {name: it / (large.cases - small.cases) for name, it in gained.items() if it > 0}
