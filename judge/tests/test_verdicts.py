"""Each verdict, from a real process."""

import itertools
import os
import sys
from types import SimpleNamespace

import pytest
from support import JUDGE, call, needs

from judge.execution import launcher
from judge.execution.process import Run
from judge.grading.verdict import decide
from judge.problem.settings import Settings

SPIN = "while True: pass\n"
HOG = "hog = b'x' * (200 << 20)\n"
BURN = "import time\nwhile time.process_time() < 0.4: pass\n"
FLOOD = "import sys\nwhile True: sys.{}.buffer.write(b'x' * 65536)\n"


@pytest.mark.parametrize(
    ("source", "verdict", "detail"),
    [
        ("print(input())", "AC", ""),
        ("print('no')", "WA", "line 1"),
        ("import sys; print('ok'); print('debug', file=sys.stderr)", "AC", ""),
        ("import sys; print('ok'); sys.stderr.write('x' * (40 << 20))", "AC", ""),
        ("import sys; print('ok'); sys.stderr.write('MemoryError')", "AC", ""),
        (SPIN, "TLE", "CPU time"),
        ("print('ok', flush=True)\n" + SPIN, "TLE", "CPU time"),
        (FLOOD.format("stderr"), "TLE", "CPU time"),
        ("import time; time.sleep(999)", "TLE", "wall-clock"),
        ("import os, time\nwhile os.write(2, bytes(10**6)): time.sleep(1)", "TLE", "wall-clock"),
        ("import os; os.kill(os.getpid(), __import__('signal').SIGSTOP)", "TLE", "wall-clock"),
        (HOG + "print('ok')", "MLE", "128 MB"),
        (HOG + "import time; time.sleep(999)", "MLE", "128 MB"),
        ("bytearray(1 << 62)", "MLE", "MemoryError"),
        ("import mmap; mmap.mmap(-1, 1 << 30); print('ok')", "AC", ""),
        (FLOOD.format("stdout"), "OLE", "16 MB"),
        ("print('ok'); exit(3)", "RE", "exit code 3"),
        ("print('no'); 1 / 0", "RE", "ZeroDivisionError"),
        ("import os; os.abort()", "RE", "SIGABRT"),
        ("import ctypes; ctypes.string_at(0)", "RE", "SIGSEGV"),
        ("import sys; print('x\\n' * 9999, file=sys.stderr); exit('the end')", "RE", "the end"),
        ("import threading; threading.Thread(target=lambda: 1 / 0).start()", "WA", "ZeroDivision"),
        ("import sys; print('no'); print('debug', file=sys.stderr)", "WA", "debug"),
        ("print('ok')\nif True print(1)", "CE", "line 2"),
        ("return 1", "CE", "outside function"),
        pytest.param("x" + "+x" * 10**5, "CE", "RecursionError", id="too-long-a-sum"),
        pytest.param("-" * 10**5 + "x", "CE", "MemoryError", id="too-deep-to-parse"),
        (r"print('ok\d'[:2])", "AC", ""),
        (HOG + "exit(1)", "MLE", "128 MB"),
    ],
)
def test_verdict(project, source, verdict, detail):
    case = project.attempt(source, "--time-limit", "0.1" if verdict == "TLE" else "9")
    assert case["verdict"] == verdict
    assert detail in case["detail"]


@pytest.mark.parametrize(
    ("limits", "verdict"),
    [
        ("time_limit = 1e-6\nmemory_limit = 1e-6\noutput_limit = 1e-6", "TLE"),
        ("memory_limit = 1e-6\noutput_limit = 1e-6", "MLE"),
        ("output_limit = 1e-6", "OLE"),
        ("", "RE"),
    ],
)
def test_precedence_when_everything_is_wrong(project, limits, verdict):
    project.write("testcases/p/problem.toml", limits)
    assert project.attempt("print('far too long'); exit(1)")["verdict"] == verdict


def slept(monkeypatch, gap, pipe_is_full):
    """The launcher's tally over ten looks, `gap` seconds apart, at a program that is blocked."""
    clock, program = itertools.count(step=gap), launcher.Running(0, [-1, -1], [], -1)

    def sample():
        program.status = 0 if next(looks) == 10 else None
        return 0.0, 0, False

    looks = itertools.count(1)
    monkeypatch.setattr(launcher, "HAS_PROC", True)
    monkeypatch.setattr(launcher, "sample", sample)
    monkeypatch.setattr(launcher, "time", SimpleNamespace(monotonic=lambda: next(clock)))
    monkeypatch.setattr(launcher, "select", SimpleNamespace(select=lambda *_: ([], [], [])))
    program.far_ends = [-1] if pipe_is_full else []
    limits = dict.fromkeys(["cpu_limit", "sleep_limit", "memory_limit", "output_limit"], 99)
    program.watch(launcher.Job(output_file="", deadline=999, **limits), -1)
    return program.asleep


@pytest.mark.parametrize(
    ("gap", "pipe_is_full", "seconds"),
    [(0.015, False, 0.15), (0.015, True, 0), (5, False, 0.2)],
    ids=["asleep", "waiting for the judge to read", "the launcher was held up"],
)
def test_what_counts_as_sleeping(monkeypatch, gap, pipe_is_full, seconds):
    assert slept(monkeypatch, gap, pipe_is_full) == pytest.approx(seconds)


def test_the_backstop_is_twice_the_limit_and_a_second():
    def verdict(asleep):
        run = Run(0, 0.0, asleep, asleep, 1.0, False, b"", b"")
        return decide(run, b"", b"", Settings(time_limit=3), None).verdict

    assert (verdict(6.9), verdict(7.1)) == ("AC", "TLE")


UNCAUGHT = "uncaught exception of type std::bad_alloc: std::bad_alloc\n"


@pytest.mark.parametrize(
    ("stderr", "verdict"),
    [
        ("terminate called after throwing an instance\n  what():  std::bad_alloc\n", "MLE"),
        (f"libc++abi: terminating due to {UNCAUGHT}", "MLE"),
        (f"libc++abi: terminating with {UNCAUGHT}", "MLE"),
        (f"libc++abi.dylib: terminating with {UNCAUGHT}", "MLE"),
        (f"debug libc++abi: terminating due to {UNCAUGHT}", "MLE"),
        (f"libc++abi: terminating due to {UNCAUGHT}another crash\n", "RE"),
        ("libc++abi: terminating due to uncaught exception of type std::out_of_range: at\n", "RE"),
        ("caught std::bad_alloc\n", "RE"),
    ],
)
def test_dying_of_bad_alloc_is_mle_in_either_cpp_library(stderr, verdict):
    run = Run(-6, 0.0, 0.0, 0.0, 1.0, False, b"", stderr.encode())
    assert decide(run, b"", b"", Settings(), None).verdict == verdict


SPARSE = """
#include <sys/mman.h>
_Alignas(4096) volatile int g[10005][10005];
int main() {
    madvise((void*)g, sizeof g, MADV_HUGEPAGE);  // as if huge pages were set to `always`
    for (int i = 0; i < 5000; i++)
        for (int j = 0; j < COLUMNS; j++) g[i][j] = 1;
}
"""


@needs("cc")
@pytest.mark.skipif(sys.platform != "linux", reason="huge pages are Linux's")
@pytest.mark.parametrize(("columns", "verdict"), [("1", "AC"), ("10005", "MLE")])
def test_a_sparse_array_costs_only_the_small_pages_that_it_touches(project, columns, verdict):
    project.pair(answer=b"")
    project.write("a.c", SPARSE.replace("COLUMNS", columns))
    assert project.verdicts("--solution=a.c", "--time-limit=30") == {"1": verdict}


@pytest.mark.parametrize(("state", "megabytes"), [("S", 160), ("D", 80)], ids=["fork", "vfork"])
def test_memory_that_a_parent_lends_in_vfork_is_counted_once(monkeypatch, state, megabytes):
    def proc(path):
        pid, *_, name = path.split("/")
        stat = f"{pid} (a) {state if pid == '1' else 'R'}" + " 0" * 30
        return (stat if name == "stat" else f"Pss: {80 * 1024} kB").encode()

    monkeypatch.setattr(launcher, "children", lambda pid: {os.getpid(): [1], 1: [2], 2: []}[pid])
    monkeypatch.setattr(launcher, "of_threads", lambda pid, name: [proc(f"{pid}/{name}")])
    monkeypatch.setattr(launcher, "proc", proc)
    assert launcher.sample()[1] == megabytes << 20


def test_threads_start_however_large_the_memory_limit(project):
    source = "import threading; threading.Thread(target=print, args=['ok']).start()"
    assert project.attempt(source, "--memory-limit", "99999999")["verdict"] == "AC"


def test_an_answer_longer_than_the_output_limit_can_be_given(project):
    project.write("testcases/p/problem.toml", "output_limit = 0.001")
    project.pair(stdin=b"x" * 100_000, answer=b"x" * 100_000)
    assert project.verdicts("--cmd", "cat") == {"1": "AC"}


@pytest.mark.parametrize(
    "start",
    [
        "subprocess.run([sys.executable, 'burn.py'])",
        "subprocess.Popen([sys.executable, 'burn.py'])",
    ],
    ids=["in turn", "never waited for"],
)
def test_children_count_towards_the_time(project, start):
    project.write("burn.py", BURN)
    start = start.replace("'burn.py'", repr(str(project.root / "burn.py")))
    case = project.attempt(
        f"import subprocess, sys, time\nfor _ in 'abcd': {start}\ntime.sleep(999)"
    )
    assert case["verdict"] == "TLE"
    assert "CPU time" in case["detail"]


def test_children_count_towards_the_memory(project):
    source = "import os, time\nos.fork(); os.fork()\nhog = b'x' * (50 << 20)\ntime.sleep(999)"
    assert project.attempt(source)["verdict"] == "MLE"


@pytest.mark.slow
@needs("taskset")
def test_waiting_for_a_busy_processor_is_not_held_against_a_program(project):
    for name in range(16):
        project.pair(name)
    project.write("main_p.py", BURN.replace("0.4", "0.15") + "print('ok')")
    core = str(min(os.sched_getaffinity(0)))  # 16 runs share it, so each outlasts the backstop
    result = call(["taskset", "-c", core, *JUDGE, "-j", "16", "--time-limit", "0.4"], project.root)
    assert "16 of 16 pairs passed" in result.out


@needs("/usr/bin/time")
@pytest.mark.parametrize("program", [["true"], [sys.executable, "-c", "b'x' * (90 << 20)"]])
def test_memory_agrees_with_time_whatever_the_judge_holds(project, program):
    project.pair(stdin=b"x" * (100 << 20), answer=b"")
    theirs = int(call(["/usr/bin/time", "-f", "%M", *program]).err) / 1024
    project.write("main_p.py", program[-1])
    [case] = project.report(*(["--cmd", "true"] if program == ["true"] else []))
    assert case["memory_mb"] == pytest.approx(theirs, abs=5, rel=0.1)


@needs("/usr/bin/time")
@pytest.mark.parametrize("command", ["yes", "yes >&2"])
def test_the_judge_does_not_grow_with_endless_output(project, command):
    def peak_mb(command):
        timed = ["/usr/bin/time", "-q", "-f", "%M", *JUDGE, "--time-limit=0.3", "--cmd", command]
        return int(call(timed, project.root).err) / 1024

    project.pair()
    assert peak_mb(command) < peak_mb("false") + 8


def test_a_program_that_ignores_its_input_is_judged_on_its_output(project):
    project.pair(stdin=b"1\n" * (5 << 20))
    assert project.attempt("print('ok')")["verdict"] == "AC"


def test_python_settings_of_the_caller_do_not_reach_the_program(project):
    source = (
        "import os; print(*[name for name in os.environ if 'PYTHON' in name[:6]], os.getenv('A'))"
    )
    assert project.attempt(source, PYTHONUNBUFFERED="1", A="ok")["verdict"] == "AC"


@pytest.mark.parametrize(
    ("name", "source"),
    [
        pytest.param("a.c", '#include <stdio.h>\nint main() { puts("ok"); }', marks=needs("cc")),
        pytest.param(
            "a b.cpp", '#include <iostream>\nint main() { std::cout << "ok"; }', marks=needs("c++")
        ),
    ],
)
def test_c_and_cpp_are_compiled_once(project, name, source):
    project.pair("1")
    project.pair("2")
    project.write(name, "#ifndef ONLINE_JUDGE\n#error\n#endif\n" + source)
    for compiler in "cc", "c++":
        project.write(compiler, f'#!/bin/sh\necho run >> log\nexec {compiler} "$@"').chmod(0o755)
    cases = project.report("--solution", name, CC="./cc", CXX="./c++")
    assert [case["verdict"] for case in cases] == ["AC", "AC"]
    assert project.read("log") == "run\n"


@needs("cc")
def test_the_stack_may_take_the_whole_memory_limit(project):
    project.pair(answer=b"")
    project.write("a.c", "int main() { volatile char big[50 << 20]; return big[0] = 0; }")
    assert project.verdicts("--solution", "a.c") == {"1": "AC"}


@needs("cc")
def test_ce_quotes_the_compiler_and_yields_to_je(project):
    project.pair("1")
    project.write("testcases/p/2.in", "")
    project.write("a.c", "int main() { return misspelt; }")
    first, second = project.report("--solution", "a.c")
    assert (first["verdict"], second["verdict"]) == ("CE", "JE")
    assert "misspelt" in first["detail"]
