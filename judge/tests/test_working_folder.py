"""What a user's files do to test_pairs.py and to CI. .ci/run shows the other tests' part."""

import sys

import pytest
from support import ROOT, Project, call, needs

NAMES = "examples.py", "support.py", "shipped.txt", "test_pairs.py"
SUITE = [f"judge/tests/{name}" for name in NAMES]


@pytest.mark.parametrize(
    ("files", "summary", "named"),
    [
        ({"p/2.in": "ok", "p/2.ans": "ok"}, "3 passed in", ""),
        ({"p/错.in": "ok", "p/错.out": "no"}, "1 failed, 2 passed in", "p/错"),
        ({"p/half.in": "ok"}, "1 failed, 2 passed in", "test_pair[p/half]"),
        ({"q/1.in": "ok", "q/1.out": "ok"}, "2 passed, 1 skipped in", ""),
        ({"2.in": "ok", "2.out": "ok"}, "1 failed, 1 skipped in", "no problem owns testcases/2.in"),
    ],
    ids=["valid", "wrong", "half a pair", "no submission yet", "misplaced"],
)
def test_only_a_faulty_pair_fails_and_then_one_test(project, files, summary, named):
    project.copy("pyproject.toml", *SUITE)
    project.pair()
    project.write("main_p.py", "print('ok')")
    project.write("testcases/p/problem.toml", "time_limit = 30")
    for name, content in files.items():
        project.write(f"testcases/{name}", content)
    out = call([sys.executable, "-m", "pytest", "-q"], project.root, PYTEST_ADDOPTS="").out
    assert out.splitlines()[-1].startswith(summary), out
    assert named in out


def test_the_list_is_read_by_lines_and_a_pair_with_a_file_gone_is_passed_over(project):
    project.copy(*SUITE)
    listed = [
        f"testcases/p/{name}.{end}" for name in ("a b", "gone", "half") for end in ("in", "out")
    ]
    project.write("judge/tests/shipped.txt", "\n".join(listed))
    project.pair("a b")
    project.write("testcases/p/half.out", "ok")
    show = "from support import SHIPPED; print(*SHIPPED, sep='\\n')"
    out = call([sys.executable, "-c", show], project.root / "judge/tests").out
    assert out.splitlines() == listed[:2]


@pytest.mark.parametrize("has_git", [pytest.param(True, marks=needs("git")), False])
@pytest.mark.parametrize("which", ["shipped", "all"])
def test_ci_lints_and_verifies_only_what_is_shipped_and_tests_all(tmp_path, which, has_git):
    checkout, copy = Project(tmp_path / "checkout"), tmp_path / "copy"
    ours = {"Makefile", "main_lcp58.py", "judge/tests/shipped.txt", "testcases/p/1.in"}
    theirs = {"main_sum.py", "testcases/p/my pair.in", "testcases/p/wrong/a.py"}
    for name in *ours, *theirs, "testcases/p/gone.in":
        checkout.write(name, "testcases/p/gone.in\ntestcases/p/1.in\n")
    if has_git:
        call(["git", "init"], checkout.root)
        call(["git", "add", "."], checkout.root)
    (checkout.root / "testcases/p/gone.in").unlink()
    copy.mkdir()
    assert call([ROOT / ".ci/copy", which, copy], checkout.root).status == 0
    copied = {str(path.relative_to(copy)) for path in copy.rglob("*") if path.is_file()}
    assert copied == (ours | theirs if which == "all" else ours)
