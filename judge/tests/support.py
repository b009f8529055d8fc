"""A throwaway project folder, and the real judge run in it."""

import io
import json
import os
import re
import shutil
import signal
import subprocess
import sys
import textwrap
import time
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from unittest.mock import patch

import pytest
from examples import SAMPLES

from judge import cli
from judge.problem.pairs import Pair
from judge.problem.settings import Settings, read_settings

ROOT = Path(__file__).parents[2]
PROBLEMS = ["lcp58", "p3969"]
# testcases/ is the user's working folder. Only test_pairs.py looks for what else is in it, and a
# test that reads a shipped pair has that pair in its name, and is skipped if the pair is gone.
# shipped.txt lists our own files there. CI lints and verifies only those, so add any new one to it.
LISTED = [*map(Path, (ROOT / "judge/tests/shipped.txt").read_text("utf-8").splitlines())]
GONE = {path.with_suffix("") for path in LISTED if not (ROOT / path).exists()}
SHIPPED = [path for path in LISTED if path.with_suffix("") not in GONE]  # no half of a pair
PLANTED_MISTAKES = [path for path in SHIPPED if path.match("wrong/[!_]*.py")]
JUDGE = [sys.executable, "-m", "judge"]
HANG = 300  # seconds: only a guard, never a measure


def environment(**extra):
    steering = ("SOLVER_", "NUMBA_", "PEER_", "MAKE", "FORCE_COLOR", "NO_COLOR", "COLUMNS")
    kept = {key: value for key, value in os.environ.items() if not key.startswith(steering)}
    return {**kept, "PYTHONPATH": str(ROOT), **extra}


def call(argv, cwd=ROOT, stdin=b"", **env):
    done = subprocess.run(
        argv, cwd=cwd, input=stdin, env=environment(**env), capture_output=True, timeout=HANG
    )
    return Result(done.returncode, done.stdout.decode(), done.stderr.decode())


def call_here(arguments, cwd, **env):
    """The judge's `main` in this process, which spares each call Python's start-up."""
    out, err, home = io.StringIO(), io.StringIO(), os.getcwd()
    handlers = {number: signal.getsignal(number) for number in cli.STOP_SIGNALS}
    try:
        os.chdir(cwd)
        clean_env = patch.dict(os.environ, environment(**env), clear=True)
        with redirect_stdout(out), redirect_stderr(err), clean_env:
            status = cli.main(list(map(str, arguments)))
    except SystemExit as exit:
        status = exit.code
    finally:
        os.chdir(home)
        for number, handler in handlers.items():
            signal.signal(number, handler)
        for name in [name for name in sys.modules if name.startswith("problem_")]:
            del sys.modules[name]
    return Result(status, out.getvalue(), err.getvalue())


def make(project, *words, **env):
    """The real Makefile, with this Python standing in for the one in .venv/."""
    options = "-f", ROOT / "Makefile", "-o", "setup", f"VENV='{sys.executable}'"
    return call(["make", *options, *words], project.root, **env)


def needs(program):
    return pytest.mark.skipif(not shutil.which(program), reason=f"needs {program}")


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.01)


def alive(pid):
    state = call(["ps", "-o", "stat=", "-p", str(pid)]).out.strip()
    return bool(state) and not state.startswith("Z")


def shipped(problem, name):
    """The file's bytes. If the user has deleted or renamed it, the test is skipped."""
    path = Path("testcases", problem, name)
    if path.with_suffix("") in GONE:
        pytest.skip(f"{path.with_suffix('')} is gone")
    return (ROOT / path).read_bytes()


@cache
def pairs_met(problem):
    """The names of the listed pairs, gone or not, that an attempt is not spared."""
    folder = Path("testcases", problem)
    settings = read_settings(ROOT / folder, Settings())
    inputs = [path for path in LISTED if path.suffix == ".in" and path.is_relative_to(folder)]
    inside = [path for path in inputs if path.with_suffix(".outside") not in LISTED]
    names = [str(path.relative_to(folder).with_suffix("")) for path in inside]
    return [name for name in names if not Pair(problem, name, (), (), settings).extra]


def met(problem, pair, end="in"):
    """The text of a shipped pair, which an attempt must meet."""
    assert pair in pairs_met(problem)
    return shipped(problem, f"{pair}.{end}").decode()


@dataclass
class Result:
    status: int
    out: str
    err: str


@dataclass
class Project:
    root: Path

    def write(self, name, content):
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(textwrap.dedent(content).encode() if isinstance(content, str) else content)
        return path

    def read(self, name):
        return (self.root / name).read_bytes().decode()

    def files(self):
        """Every file and folder, with its content."""
        paths = (path for path in self.root.rglob("*") if "__pycache__" not in path.parts)
        return {path: path.is_file() and path.read_bytes() for path in paths}

    def pair(self, name="1", stdin=b"ok\n", answer=b"ok\n", problem="p"):
        self.write(f"testcases/{problem}/{name}.in", stdin)
        self.write(f"testcases/{problem}/{name}.out", answer)

    def copy(self, *names):
        """These files of the checkout."""
        for name in names:
            self.write(name, (ROOT / name).read_bytes())

    def copy_problem(self, problem, *folders):
        """A shipped problem's code and settings, and these subfolders'. `sample` has pairs too."""
        wanted = {Path("testcases", problem, folder) for folder in (".", "helpers", *folders)}
        code = [path for path in SHIPPED if path.suffix not in (".in", ".out", ".outside")]
        self.copy(f"main_{problem}.py", *(path for path in code if path.parent in wanted))
        for name, text in SAMPLES[problem].items() if "sample" in folders else ():
            self.write(f"testcases/{problem}/sample/{name}", text)

    def copy_pair(self, problem, name):
        self.pair(name, shipped(problem, f"{name}.in"), shipped(problem, f"{name}.out"), problem)

    def verdict_on(self, problem, name, source):
        """An attempt's on a shipped pair, which it must meet by default."""
        self.copy_problem(problem, "sample", "wrong")
        self.copy_pair(problem, name)
        return self.verdicts(problem, "--solution", source, "--time-limit=30")[name]

    def follow_the_manual(self, problem):
        """Save each code block of the manual that starts with one of its files' names."""
        manual = (ROOT / "testcases" / "README.md").read_text(encoding="utf-8")
        for name, code in re.findall(r"```python\n# (\S+\.py)\n(.*?)```", manual, re.DOTALL):
            if problem in name:
                self.write(name, code)

    def judge(self, *arguments, **env):
        return call_here(arguments, self.root, **env)

    def judge_apart(self, *arguments, stdin=b"", **env):
        """As a process of its own, for what depends on its streams or on how it started."""
        result = call([*JUDGE, *arguments], self.root, stdin, **env)
        assert "Traceback" not in result.err
        return result

    def start(self, *arguments):
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        # A handled signal, unlike one that nohup ignores, is back to its default in a child.
        inherited = signal.signal(signal.SIGHUP, lambda *_: None)
        try:
            return subprocess.Popen([*JUDGE, *arguments], cwd=self.root, env=environment(), **pipes)
        finally:
            signal.signal(signal.SIGHUP, inherited)

    def report(self, *arguments, **env):
        """The cases of the JSON report, after checking the exit code against them."""
        result = self.judge("run", *arguments, "--json", "report.json", **env)
        assert not result.err
        cases = json.loads(self.read("report.json"))["cases"]
        assert result.status == any(case["verdict"] != "AC" for case in cases)
        return cases

    def verdicts(self, *arguments):
        return {case["name"]: case["verdict"] for case in self.report(*arguments)}

    def attempt(self, source, *arguments, **env):
        """Judge this Python source on the one pair there is, or on one that wants `ok`."""
        if not list(self.root.glob("testcases/p/*.in")):
            self.pair()
        self.write("main_p.py", source)
        [case] = self.report(*arguments, **env)
        return case
