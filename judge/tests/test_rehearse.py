"""The `rehearse` command and the stand-in for LeetCode."""

from types import SimpleNamespace

import pytest
from support import ROOT, needs

from judge.commands import rehearse

GUARD = ' and "ListNode" not in globals()'
BARE_CLASS = """
'''As LeetCode's editor has it: no imports, and no stdin or input().'''
setrecursionlimit(9999)
class Solution:
    def composeCube(self, shapes: List[List[str]]) -> bool:
        print("debugging")
        return Counter(str(shapes))["1"] == 26 and shapes[0][0] == "000"
"""


@pytest.fixture
def cube(project, monkeypatch, request):
    if "pypy" not in request.node.name:
        monkeypatch.setattr(rehearse, "shutil", SimpleNamespace(which=lambda name: None))
    project.copy_problem("lcp58", "sample", "jit")
    return project


def test_it_passes_and_says_where_to_submit(cube):
    result = cube.judge("rehearse")
    assert result.status == 0
    assert "PyPy skipped" in result.out
    assert "inside the site's wrapper: 2 of 2 pairs" in result.out
    assert "Submit main_lcp58.py to https://leetcode.cn/problems/De4qBB/ as Python3" in result.out


@needs("pypy3")
def test_pypy_is_rehearsed_when_it_is_there(cube):
    assert "ok   main_lcp58.py, PyPy: 2 of 2 pairs" in cube.judge("rehearse").out


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("import gc", "import gc, rich", "No module named 'rich'"),
        ("import gc", "import gc, judge", "No module named 'judge'"),
        ("import gc", "import gc, neighbour", "No module named 'neighbour'"),
        ("import gc", "from __future__ import annotations\nimport gc", "SyntaxError"),
        ("import gc", "import gc\n#" + "x" * 50_000, "of 50 KB allowed"),
        (GUARD, "", "before LeetCode's driver ran"),
        (GUARD, " and 'ListNode' in globals() and exit() or __name__ == '__main__'", "or exited"),
        ("class Solution:", "class Solver:", "'Solution' is not defined"),
    ],
    ids=["package", "project", "neighbour", "future", "size", "main guard", "exit", "no class"],
)
def test_it_catches_what_only_fails_on_the_real_judge(cube, old, new, cause):
    cube.write("neighbour.py", "")
    for path in cube.root.glob("testcases/lcp58/sample/2.*"):
        path.unlink()
    cube.write("main_lcp58.py", (ROOT / "main_lcp58.py").read_text("utf-8").replace(old, new))
    at_home = "--time-limit=30", "--memory-limit=512", f"--env=PYTHONPATH={ROOT}"
    assert cube.judge("--case", "sample", *at_home).status == 0
    result = cube.judge("rehearse")
    assert result.status == 1
    assert cause in result.out
    assert "Submit" not in result.out


def test_a_class_saved_as_the_submission_is_rehearsed_in_the_wrapper_alone(cube):
    cube.write("main_lcp58.py", BARE_CLASS)
    result = cube.judge("rehearse")
    assert (result.status, result.out.count("CPython")) == (0, 1)


def test_a_bare_class_is_judged_inside_the_wrapper(cube):
    cube.write("mine.py", BARE_CLASS)
    verdicts = cube.verdicts("--solution", "mine.py", "--case", "sample")
    assert verdicts == {"sample/1": "AC", "sample/2": "AC"}
    result = cube.judge("stress", "lcp58", "--solution", "mine.py", "--seed", "1")
    assert "actual    false" in result.out
    assert "debugging" in cube.judge("--solution", "mine.py", "--case", "stress").out
    cube.write("mine.py", BARE_CLASS.replace("26", "1 / 0"))
    assert 'mine.py", line 7' in cube.judge("--solution", "mine.py", "--case", "sample").out
