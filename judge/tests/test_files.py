"""Finding pairs and settings, saved as people save them."""

import os

import pytest

from judge.text import clean

TEXT = "1 2\n答案\n"
SAVED = {
    "CRLF": TEXT.replace("\n", "\r\n").encode(),
    "CR": TEXT.replace("\n", "\r").encode(),
    "BOM": TEXT.encode("utf-8-sig"),
    "PowerShell": ("\ufeff" + TEXT.replace("\n", "\r\n")).encode("utf-16-le"),
    "UTF-16 BE": ("\ufeff" + TEXT).encode("utf-16-be"),
    "UTF-32": TEXT.encode("utf-32"),
    "no final newline": TEXT.rstrip().encode(),
    "Ctrl-Z": TEXT.encode() + b"\x1a",
}


@pytest.mark.parametrize("saved", SAVED.values(), ids=SAVED)
def test_a_file_reads_as_if_clean(saved):
    assert clean(saved) == TEXT.encode()


def test_both_sides_are_cleaned_except_under_exact(project):
    saved = SAVED["PowerShell"]
    project.pair("input", saved, TEXT.encode())
    project.pair("answer", TEXT.encode(), saved)
    project.write("clean", TEXT)
    assert set(project.verdicts("--cmd", "cmp - clean && cat clean").values()) == {"AC"}
    assert set(project.verdicts("--cmd", "cat", "--compare", "exact").values()) == {"WA"}


def test_pairs_are_found_anywhere_and_listed_in_natural_order(project):
    for name in "10", "2", "#1", "a.b", "deep/第 1 组/数据 1":
        project.pair(name)
    for name in "UP.IN", "UP.OUT", "k.in", "k.ans":
        project.write(f"testcases/p/{name}", "ok")
    (project.root / "testcases/p/deep/loop").symlink_to("..")
    verdicts = project.verdicts("--cmd", "cat")
    assert list(verdicts) == ["2", "10", "#1", "a.b", "deep/第 1 组/数据 1", "k", "UP"]
    assert set(verdicts.values()) == {"AC"}


def test_litter_is_passed_over_in_silence(project):
    project.pair()
    litter = "notes.txt README.md 1.in~ 1.in.bak .1.in.swp ._1.in #1.in# .DS_Store __MACOSX/1.in"
    for name in litter.split():
        project.write(f"testcases/p/{name}", "x")
    project.write("testcases/p/problem.toml", "")
    result = project.judge("--cmd", "cat")
    assert result.status == 0
    assert len(result.out.splitlines()) == 2


@pytest.mark.parametrize(
    "name",
    [
        "p/a.in.txt",
        "p/a.output",
        "p/7.inp",
        "p/out1.txt",
        "p/problem.toml.txt",
        "p/Problem.toml",
        "a.in",
    ],
)
def test_a_near_miss_is_named(project, name):
    project.pair()
    project.write(f"testcases/{name}", "x")
    assert f"testcases/{name} is passed over" in project.judge("--cmd", "cat").out


def oversize(path):
    path.touch()
    os.truncate(path, 257 << 20)


@pytest.mark.parametrize(
    ("name", "make", "cause"),
    [
        ("bad.out", lambda path: None, "no answer file"),
        ("bad.in", lambda path: None, "no input file"),
        ("bad.in", lambda path: path.symlink_to("gone"), "cannot read"),
        ("bad.in", os.mkfifo, "not a regular file"),
        ("bad.in", oversize, "over 256 MB"),
        ("bad.out", oversize, "over 256 MB"),
        ("bad.out", lambda path: path.write_bytes(b"\xff\xfea"), "damaged Unicode"),
        ("bad.ans", lambda path: path.write_text("other"), "differ"),
    ],
)
def test_an_unusable_pair_is_je_and_the_rest_still_run(project, name, make, cause):
    project.pair("bad")
    project.pair("good")
    path = project.root / "testcases/p" / name
    path.unlink(missing_ok=True)
    make(path)
    bad, good = project.report("--cmd", "cat")
    assert (bad["verdict"], good["verdict"]) == ("JE", "AC")
    assert cause in bad["detail"]


def test_a_subfolder_overrides_its_parent_key_by_key(project):
    project.write("testcases/p/problem.toml", 'compare = "tokens"\n[env]\nA = "a"\nB = "b"')
    project.write("testcases/p/sub/problem.toml", "\ufeff[env]\r\nB = 2\r\n")
    project.pair("1", answer=b"a\nb")
    project.pair("sub/1", answer=b"a\n2")
    assert project.verdicts("--cmd", "echo $A $B") == {"1": "AC", "sub/1": "AC"}
    assert "A=a  B=2" in project.judge("--cmd", "echo $A $B").out


def test_options_override_every_folder(project):
    project.write("testcases/p/sub/problem.toml", "memory_limit = 1\n[env]\nA = 'no'")
    project.pair("sub/1")
    project.write("main_p.py", "import os; print(os.environ['A'])")
    assert project.verdicts() == {"sub/1": "MLE"}
    assert project.verdicts("--memory-limit", "99", "--env", "A=ok") == {"sub/1": "AC"}


@pytest.mark.parametrize(
    ("toml", "cause"),
    [
        ("timelimit = 2", "unknown key 'timelimit'"),
        ("time_limit = '2s'", "time_limit must be a positive number"),
        ("time_limit = nan", "time_limit must be a positive number"),
        ("memory_limit = true", "memory_limit must be a positive number"),
        ("compare = 'fuzzy'", "compare must be one of lines, tokens, exact"),
        ("env = 'A=1'", "env must be a table"),
        ("[env]\ntime_limit = 2", "time_limit must stand above [env]"),
        ("[extra]\ncompare = 'tokens'", "compare must stand above [extra]"),
        ("[extra]\njit = true", "extra must be a table"),
        ("files = '../sum'", "files must be a plain name"),
        ("\ntime_limit: 2", "line 2"),
    ],
)
def test_bad_settings_are_named(project, toml, cause):
    project.pair()
    project.write("testcases/p/problem.toml", toml)
    result = project.judge("--cmd", "cat")
    assert result.status == 2
    assert "testcases/p/problem.toml" in result.err
    assert cause in result.err
