"""The submissions as whole processes: stdin, the engine switch and numba's cache."""

import ast
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import pytest
from support import PROBLEMS, ROOT, Project, Result, call, shipped


@dataclass
class Submission:
    """A copy of one, alone in a folder."""

    project: Project
    name: str

    def run(self, stdin, argv=None, **env):
        argv = argv or [f"main_{self.name}.py"]
        return call([sys.executable, *argv], self.project.root, stdin, PYTHONPATH="", **env)

    def passes(self, pair="sample/1", times=1, **options):
        stdin, answer = (shipped(self.name, pair + suffix) for suffix in (".in", ".out"))
        return self.run(stdin * times, **options) == Result(0, answer.decode() * times, "")

    def edit(self, old, new):
        source = self.project.read(f"main_{self.name}.py")
        assert old in source
        self.project.write(f"main_{self.name}.py", source.replace(old, new).encode())

    def make_loading_look_free(self):
        self.edit("WARM_SECONDS if fresh else COLD_SECONDS", "0")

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
    stdin, answer = (shipped(alone.name, f"random/1.{end}").decode() for end in ("in", "out"))
    assert alone.run(save(stdin)) == Result(0, answer, "")


@pytest.mark.parametrize("stdin", [b"", b" \r\n", b"\xef\xbb\xbf"])
def test_empty_input_prints_nothing(alone, stdin):
    assert alone.run(stdin) == Result(0, "", "")


def test_bad_input_gets_earlier_answers_one_line_and_exit_2(alone):
    result = alone.run(shipped(alone.name, "sample/1.in") + b"\xff")
    assert (result.status, result.out) == (2, shipped(alone.name, "sample/1.out").decode())
    [line] = result.err.splitlines()
    assert line.startswith(f"{alone.name}: case ")


def test_an_unknown_engine_is_named(alone):
    result = alone.run(b"", SOLVER_ENGINE="numba")
    assert result.status == 2
    assert "python, jit or auto, not 'numba'" in result.err


def test_a_small_input_loads_nothing_heavy(alone):
    argv = ["-S", "-X", "importtime", f"main_{alone.name}.py"]
    lines = alone.run(shipped(alone.name, "sample/1.in"), argv).err.splitlines()
    imported = {line.split()[-1] for line in lines}
    assert "os" in imported
    assert not imported & {"numba", "numpy", "typing", "re", "json", "argparse"}


def test_the_syntax_is_python_3_9(alone):
    assert ast.parse(alone.project.read(f"main_{alone.name}.py"), feature_version=(3, 9)).body


@pytest.mark.parametrize(
    "numba", ["raise ImportError('gone')", "raise OSError('bad\\nlibrary')", ""]
)
def test_without_a_working_numba_jit_says_so_and_auto_carries_on(alone, numba):
    alone.project.write("numba/__init__.py", f"open('tried', 'a').write('x')\n{numba}")
    alone.make_loading_look_free()
    assert alone.passes("jit/batch", times=3)
    assert alone.project.read("tried") == "x"
    result = alone.run(b"", SOLVER_ENGINE="jit")
    assert result.status == 2
    [line] = result.err.splitlines()
    assert "needs a working numba" in line


def test_auto_changes_engine_on_the_way_and_loses_no_answer(alone):
    alone.make_loading_look_free()
    assert alone.passes("jit/batch", times=3, SOLVER_ENGINE="python")
    assert not alone.cache()
    assert alone.passes("jit/batch", times=3)
    assert alone.cache()


def test_auto_counts_on_the_cache_only_while_it_is_fresh(alone):
    ask = f"import main_{alone.name} as m; print(m.seconds_to_load() == m.WARM_SECONDS)"
    assert alone.run(b"", ["-c", f"{ask}; m.jitted(); {ask}"]).out == "False\nTrue\n"
    alone.edit("import gc", "import gc  # edited")
    assert alone.run(b"", ["-c", ask]).out == "False\n"


@pytest.mark.parametrize("redirect", ["<&-", ">&-", ">/dev/full"])
def test_a_failing_stream_gets_one_line_and_exit_2(alone, redirect):
    argv = ["sh", "-c", f'"$@" {redirect}', "sh", sys.executable, f"main_{alone.name}.py"]
    result = call(argv, alone.project.root, shipped(alone.name, "sample/1.in"))
    assert (result.status, len(result.err.splitlines())) == (2, 1)


def test_the_cache_survives_two_cold_runs_an_import_and_damage(alone):
    with ThreadPoolExecutor() as threads:
        assert all(threads.map(lambda _: alone.passes(SOLVER_ENGINE="jit"), range(2)))
    written = alone.cache()
    assert written
    assert alone.passes(SOLVER_ENGINE="jit")
    assert alone.cache() == written
    imported = ["-c", f"import main_{alone.name} as m; exit(m.main())"]
    assert alone.passes(argv=imported, SOLVER_ENGINE="jit")
    assert alone.passes(SOLVER_ENGINE="jit")
    for path in written:
        path.write_bytes(path.read_bytes()[:50])
    assert alone.passes(SOLVER_ENGINE="jit")
    assert all(path.stat().st_size > 50 for path in written)


def test_jit_works_with_nowhere_to_write_a_cache(alone):
    blocked = str(alone.project.write("__pycache__", "a file: even root cannot write below it"))
    assert alone.passes(SOLVER_ENGINE="jit", HOME=blocked, XDG_CACHE_HOME=blocked)
    assert not alone.cache()
