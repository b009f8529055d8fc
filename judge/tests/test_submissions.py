"""The submissions as whole processes: stdin, the engine switch and numba's cache."""

import ast
import importlib
import os
import pty
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from random import Random

import pytest
from examples import sample
from support import HANG, PROBLEMS, ROOT, Project, Result, call


@dataclass
class Submission:
    """A copy of one, alone in a folder."""

    project: Project
    name: str

    def run(self, stdin, argv=None, **env):
        argv = argv or [f"main_{self.name}.py"]
        return call([sys.executable, *argv], self.project.root, stdin, PYTHONPATH="", **env)

    def passes(self, stdin=None, **options):
        given, answer = (sample(self.name, f"1.{end}") for end in ("in", "out"))
        return self.run(stdin or given, **options) == Result(0, answer.decode(), "")

    def cache(self):
        return {path: path.stat().st_mtime_ns for path in self.project.root.rglob("*.nb[ic]")}


@pytest.fixture(params=PROBLEMS)
def alone(request, project):
    name = f"main_{request.param}.py"
    project.write(name, (ROOT / name).read_bytes())
    return Submission(project, request.param)


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: ("\n \n" + text.replace("\n", "\n\n")).encode(),
        lambda text: text.replace(" ", "\t").replace(",", ",\t").encode(),
        lambda text: text.rstrip().encode(),
        lambda text: text.encode() + b"\x1a\r\n",
    ],
    ids=["CRLF", "BOM", "UTF-16", "blank lines", "tabs", "no final newline", "Ctrl-Z"],
)
def test_how_the_input_was_saved_changes_nothing(alone, save):
    problem, rng = importlib.import_module(f"testcases.{alone.name}.problem"), Random(1)
    stdin = "".join(problem.generate(rng) for _ in range(100))
    assert alone.run(save(stdin)) == Result(0, problem.solve(stdin), "")


@pytest.mark.parametrize("stdin", [b"", b" \r\n", b"\xef\xbb\xbf"])
def test_empty_input_prints_nothing(alone, stdin):
    assert alone.run(stdin) == Result(0, "", "")


def test_bad_input_gets_earlier_answers_one_line_and_exit_2(alone):
    result = alone.run(sample(alone.name, "1.in") + b"\xff")
    assert (result.status, result.out) == (2, sample(alone.name, "1.out").decode())
    [line] = result.err.splitlines()
    assert line.startswith(f"{alone.name}: case ")


def test_an_unknown_engine_is_named(alone):
    result = alone.run(b"", SOLVER_ENGINE="numba")
    assert result.status == 2
    assert "python, jit or auto, not 'numba'" in result.err


def test_a_small_input_loads_nothing_heavy(alone):
    argv = ["-S", "-X", "importtime", f"main_{alone.name}.py"]
    lines = alone.run(sample(alone.name, "1.in"), argv).err.splitlines()
    imported = {line.split()[-1] for line in lines}
    assert "os" in imported
    assert not imported & {"numba", "numpy", "typing", "re", "json", "argparse"}


def test_the_syntax_is_python_3_9(alone):
    assert ast.parse(alone.project.read(f"main_{alone.name}.py"), feature_version=(3, 9)).body


@pytest.mark.parametrize(
    ("numba", "cause"),
    [
        ("raise ImportError('gone')", "gone"),
        ("raise OSError('bad\\nlibrary')", "bad\nlibrary"),
        ("", "No module named 'numba.extending'"),
    ],
)
def test_without_a_working_numba_jit_says_so_and_auto_carries_on(alone, numba, cause):
    alone.project.write("numba/__init__.py", f"open('tried', 'a').write('x')\n{numba}")
    assert alone.passes(
        argv=["-c", f"import main_{alone.name} as m; m.JIT_FROM = 0; exit(m.main())"]
    )
    assert alone.project.read("tried") == "x"
    result = alone.run(b"", SOLVER_ENGINE="jit")
    assert result == Result(2, "", f"{alone.name}: jitting failed: {cause}\n")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        ("pos.bit_length()", "Unknown attribute 'bit_length'"),
        ("print(pos, file=sys.stderr)", "does not support keyword arguments"),
        ("pos + 'a'", "<built-in function add>"),
    ],
)
def test_the_judge_shows_what_numba_refused_and_on_which_line(alone, edit, cause):
    name, loop = f"main_{alone.name}.py", "    while BLANK[data[pos]]:\n"
    above, below = alone.project.read(name).split(loop)
    alone.project.write(name, f"{above}    {edit}\n{loop}{below}")
    alone.project.pair(problem=alone.name)
    alone.project.write(f"testcases/{alone.name}/problem.py", "wrap = str")
    options = "--env=SOLVER_ENGINE=jit", "--time-limit=99", "--memory-limit=999"
    [pair] = alone.project.report(*options)
    assert "jitting failed: " in pair["detail"]
    assert cause in pair["detail"]
    assert f'{name}", line {len(above.splitlines()) + 1}:' in pair["detail"]


@pytest.mark.parametrize(
    ("engine", "missing", "jitted"), [("", 1, False), ("auto", 0, True), ("python", 0, False)]
)
def test_the_engine_depends_on_the_length_alone(alone, monkeypatch, engine, missing, jitted):
    module = importlib.import_module(f"main_{alone.name}")
    monkeypatch.setattr(module, "compiled", lambda: "the compiled kernel")
    monkeypatch.setenv("SOLVER_ENGINE", engine)
    assert (module.kernel_for(module.JIT_FROM - missing) is not module.solve) == jitted


def test_one_ctrl_d_ends_the_input_at_a_terminal(alone):
    ours, theirs = pty.openpty()
    os.write(ours, sample(alone.name, "1.in") + b"\x04")
    argv = [sys.executable, ROOT / f"main_{alone.name}.py"]
    answer = subprocess.check_output(argv, stdin=theirs, timeout=HANG)
    os.close(ours)
    os.close(theirs)
    assert answer == sample(alone.name, "1.out")


@pytest.mark.parametrize("name", PROBLEMS)
def test_a_long_input_returns_to_python_often_enough_to_hear_ctrl_c(name):
    module, sizes = importlib.import_module(f"main_{name}"), []

    def kernel(*arguments):
        pos, size = module.solve(*arguments)
        sizes.append(size)
        return pos, size

    stdin, expected = (sample(name, f"1.{end}") * 1500 for end in ("in", "out"))
    assert module.answer(bytearray(stdin.rstrip()), kernel) == (expected, "")
    assert expected[: sizes[0]].count(b"\n") <= 1024


def test_the_file_still_runs_when_saved_as_gbk(alone):
    name = f"main_{alone.name}.py"
    alone.project.write(name, alone.project.read(name).replace("\n", "\r\n").encode("gbk"))
    assert alone.passes()


def test_leetcodes_label_is_read_only_before_a_case():
    cube, argv = sample("lcp58", "1.in").decode(), [sys.executable, "main_lcp58.py"]
    result = call(argv, stdin=f"输入：{cube}输入： shapes={cube}输入：".encode("utf-16"))
    assert (result.status, result.out) == (2, "true\ntrue\n")
    assert result.err == "lcp58: case 3, line 3: expected [[ but found '输入：'\n"


@pytest.mark.parametrize("redirect", ["<&-", ">&-", ">/dev/full"])
def test_a_failing_stream_gets_one_line_and_exit_2(alone, redirect):
    argv = ["sh", "-c", f'"$@" {redirect}', "sh", sys.executable, f"main_{alone.name}.py"]
    result = call(argv, alone.project.root, sample(alone.name, "1.in"))
    assert (result.status, len(result.err.splitlines())) == (2, 1)


@pytest.mark.slow
def test_the_cache_survives_two_cold_runs_an_import_and_damage(alone):
    with ThreadPoolExecutor() as threads:
        assert all(threads.map(lambda _: alone.passes(SOLVER_ENGINE="jit"), range(2)))
    written = alone.cache()
    assert written
    assert alone.passes(sample(alone.name, "1.in").rjust(10**7))
    assert alone.cache() == written
    imported = ["-c", f"import main_{alone.name} as m; exit(m.main())"]
    assert alone.passes(argv=imported, SOLVER_ENGINE="jit")
    assert alone.passes(SOLVER_ENGINE="jit")
    for path in written:
        path.write_bytes(path.read_bytes()[:50])
    assert alone.passes(SOLVER_ENGINE="jit")


@pytest.mark.slow
def test_jit_works_with_nowhere_to_write_a_cache(alone):
    blocked = str(alone.project.write("__pycache__", "a file: even root cannot write below it"))
    assert alone.passes(SOLVER_ENGINE="jit", HOME=blocked, XDG_CACHE_HOME=blocked)
    assert not alone.cache()
