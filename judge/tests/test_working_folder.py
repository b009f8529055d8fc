"""What a user's files do to test_pairs.py and to CI. .ci/run shows the other tests' part."""

import os
import sys

import pytest
from support import ROOT, SHIPPED, Project, call, needs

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


@pytest.mark.parametrize("has_git", [pytest.param(True, marks=needs("git")), False])
@pytest.mark.parametrize("which", ["shipped", "all"])
@pytest.mark.parametrize("kind", ["link", "submodule", "name in GBK"])
def test_ci_copies_whatever_can_be_committed(tmp_path, kind, which, has_git):
    checkout, copy = Project(tmp_path / "checkout"), tmp_path / "copy"
    checkout.write("judge/tests/shipped.txt", "")
    name = os.fsdecode("题".encode("gbk")) if kind == "name in GBK" else "mine/1.in"
    folder = checkout.write(name, "ok").parent
    if kind == "link":
        (folder / ".#1.in").symlink_to("an editor's lock")
        (folder / "loop").symlink_to(".")
        folder.symlink_to(folder.rename(tmp_path / "elsewhere"))
    if has_git and kind == "submodule":
        for words in "init", "add .", "-c user.name=a -c user.email=a commit -m a":
            call(["git", *words.split()], folder)
    if has_git:
        call(["git", "init"], checkout.root)
        assert call(["git", "add", "."], checkout.root).status == 0
    copy.mkdir()
    assert call([ROOT / ".ci/copy", which, copy], checkout.root, LC_ALL="C.UTF-8").status == 0
    assert (copy / name).read_text() == "ok"
    assert not any(path.is_symlink() for path in copy.rglob("*"))


@needs("git")
@pytest.mark.parametrize("ignored", ["*.out", "*.in\n*.out\n*.ans"])
def test_a_global_ignore_drops_no_file_of_a_pair_from_a_commit(project, ignored):
    pairs = {f"testcases/p/{name}" for name in ("a.in", "a.out", "deep/b.in", "deep/b.ans")}
    for name in *pairs, "a.out", "testcases/p/__pycache__/c.out":
        project.write(name, "")
    project.copy(".gitignore")
    rules = project.write("global", ignored)
    call(["git", "init"], project.root)
    call(["git", "-c", f"core.excludesFile={rules}", "add", "-A"], project.root)
    assert set(call(["git", "ls-files"], project.root).out.split()) == {
        *pairs,
        ".gitignore",
        "global",
    }


@pytest.mark.parametrize("tool", ["check", "format --check"])
def test_ruff_reads_all_our_code_and_none_of_the_users(project, tool):
    ours = {"main_lcp58.py", "main_p3969.py", "judge/cli.py", "judge/tests/support.py"}
    ours |= {str(path) for path in SHIPPED if path.suffix == ".py"}
    theirs = {"mine.py", "old/main_lcp58.py", "testcases/p3969/a.py", "testcases/sum/problem.py"}
    project.copy("pyproject.toml")
    for name in ours | theirs:
        project.write(name, "import sys,os")
    out = call([sys.executable, "-m", "ruff", *tool.split()], project.root).out
    assert {name for name in ours | theirs if f" {name}" in out} == ours
