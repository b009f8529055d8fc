"""The `add` command."""

import re
import signal

import pytest
from examples import HOLLOW
from support import HANG, call, wait_until

from judge.problem import store
from judge.problem.pairs import find_problem


@pytest.mark.parametrize("saved", [b"1 2\n3 4\n", "1 2\r\n3 4".encode("utf-16")])
def test_a_clean_pair_is_written_and_judged(aplusb, saved):
    result = aplusb.judge_apart("add", "aplusb", "新 folder/a.1", stdin=saved)
    assert result.status == 0
    assert "AC   aplusb/新 folder/a.1" in result.out
    assert aplusb.read("testcases/aplusb/新 folder/a.1.in") == "1 2\n3 4\n"
    assert aplusb.read("testcases/aplusb/新 folder/a.1.out") == "3\n7\n"


def test_the_answer_is_the_references_even_if_the_submission_disagrees(aplusb):
    aplusb.write("main_aplusb.py", "print(0)")
    assert aplusb.judge_apart("add", "aplusb", "a", stdin=b"1 2").status == 1
    assert aplusb.read("testcases/aplusb/a.out") == "3\n"


def test_a_bare_folder_needs_the_answer_and_says_how_to_do_without(project):
    project.pair()
    project.write("main_p.py", "print(input())")
    project.write("x", "x\r\n")
    refused = project.judge("add", "p", "2", "--input", "x")
    assert refused.status == 2
    assert "define solve(text: str) -> str" in refused.err
    assert project.judge("add", "p", "2", "--input", "x", "--output", "x").status == 0
    assert project.read("testcases/p/2.out") == "x\n"


def test_the_command_that_a_lone_input_is_given_answers_it_and_leaves_it_alone(aplusb):
    aplusb.write("testcases/aplusb/new/only.in", b"1 2\r\n")
    command = re.search("to answer it: (.*)", aplusb.judge().out)[1]
    assert "AC   aplusb/new/only" in call(["sh", "-c", command], aplusb.root).out
    assert aplusb.read("testcases/aplusb/new/only.in") == "1 2\r\n"
    assert aplusb.read("testcases/aplusb/new/only.out") == "3\n"
    assert "only.out exists already" in call(["sh", "-c", command], aplusb.root).err


@pytest.mark.parametrize(
    ("stdin", "answer", "name"), [("a.in", "a.out", "a"), ("in/a.txt", "out/a.txt", "in/a")]
)
def test_a_wrong_answer_file_is_kept_and_the_remedy_works(aplusb, stdin, answer, name):
    own = aplusb.write(f"testcases/aplusb/{stdin}", "1 2")
    wrong, other = aplusb.write(f"testcases/aplusb/{answer}", "4"), aplusb.write("other", "1 2")
    before = aplusb.files()
    refusal = aplusb.judge("add", "aplusb", name, "--input", own).err
    assert f"{answer} exists already; if it is wrong, delete it" in refusal
    assert "choose another name" in aplusb.judge("add", "aplusb", name, "--input", other).err
    assert aplusb.files() == before
    wrong.unlink()
    assert aplusb.judge("add", "aplusb", name, "--input", own).status == 0


@pytest.mark.parametrize(
    ("stdin", "hooks", "is_noted"),
    [("1 2", "", True), ("9999999999 2", "", False), ("1 2", "del validate", False)],
    ids=["mended", "still outside", "not checked"],
)
def test_a_declaration_that_no_longer_holds_is_noted_and_kept(aplusb, stdin, hooks, is_noted):
    aplusb.write("testcases/aplusb/problem.py", aplusb.read("testcases/aplusb/problem.py") + hooks)
    aplusb.write("testcases/aplusb/a.outside", "mine")
    own = aplusb.write("testcases/aplusb/a.in", stdin)
    result = aplusb.judge("add", "aplusb", "a", "--input", own)
    assert (result.status, "delete testcases/aplusb/a.outside" in result.out) == (0, is_noted)
    assert aplusb.read("testcases/aplusb/a.outside") == "mine"
    undeclared = aplusb.judge_apart("add", "aplusb", "b", stdin=b"1 2")
    assert (undeclared.status, "outside" in undeclared.out) == (0, False)


def test_a_lone_input_is_not_answered_from_another_file(aplusb):
    aplusb.write("testcases/aplusb/only.in", "1 2")
    aplusb.write("other", "3 4")
    assert "only.in exists already" in aplusb.judge("add", "aplusb", "only", "--input=other").err


def test_the_first_pair_of_a_new_problem_makes_its_folder_and_may_have_no_input(project):
    project.write("main_hello.py", "print('hi')")
    project.write("hi", "hi")
    files = "--input", "/dev/null", "--output", "hi"
    assert project.judge("add", "helo", "1", *files).status == 2
    assert not (project.root / "testcases").exists()
    assert "AC   hello/1" in project.judge("add", "hello", "1", *files).out
    refusal = project.judge("add", "helo", "1", *files).err
    assert (
        "no problem named 'helo'; there are: hello; for a new one, create main_helo.py" in refusal
    )


NEEDS_NO_ANSWER = "check = lambda input, output, answer: None if output else 'silent'"


@pytest.mark.parametrize(
    ("answer", "check", "rule", "status"),
    [
        ("", "", "lines", 2),
        (" \n", "", "lines", 2),
        ("", "", "exact", 2),
        ("", "check = lambda input, output, answer: None", "lines", 2),
        ("", NEEDS_NO_ANSWER, "lines", 0),
        ("\n", "", "exact", 0),
        ("0", "check = lambda input, output, answer: None", "lines", 0),
    ],
)
def test_an_empty_answer_that_silence_would_pass_must_be_given(
    project, answer, check, rule, status
):
    project.write("testcases/p/problem.py", f"solve = lambda text: {answer!r}\n{check}")
    project.write("testcases/p/deep/problem.toml", f"compare = '{rule}'")
    project.write("input", "1")
    add = "add", "p", "deep/a", "--input=input"
    result, stored = project.judge(*add), project.root / "testcases/p/deep/a.out"
    assert (result.status, stored.exists()) == (status, not status)
    if status:
        advice = re.search("give (--output .*)", result.err)[1]
        assert (project.judge(*add, *advice.split()).status, stored.read_text()) == (0, "")


def test_an_exact_pair_verifies_though_the_reference_ends_without_a_newline(aplusb):
    aplusb.write("testcases/aplusb/problem.toml", "compare = 'exact'")
    aplusb.write("testcases/aplusb/problem.py", "solve = lambda text: '3'")
    aplusb.write("input", "1 2")
    aplusb.pair("as the reference has it", "1 2", "3", "aplusb")
    assert aplusb.judge("add", "aplusb", "a", "--input", "input").status == 0
    assert aplusb.judge("verify").status == 0
    aplusb.pair("b", "1 2", b"3\r\n", "aplusb")
    assert aplusb.judge("verify").out.endswith("\n1 fault\n")


def test_input_outside_the_statement_is_added_with_a_warning(project):
    project.copy_problem("lcp58")
    result = project.judge_apart("add", "lcp58", "a", stdin=HOLLOW.encode())
    assert result.status == 0
    assert "warning" in result.out
    assert "hollow" in project.read("testcases/lcp58/a.outside")
    assert project.judge("run").status == 0


@pytest.mark.parametrize(
    ("arguments", "stdin", "cause"),
    [
        (["new/a"], b"1 2\n1 x\n", "line 2"),
        (["new/a"], b"1 2\n\xff\n", "line 2: not valid utf-8"),
        (["new/a"], b"\n", "empty"),
        (["new/a", "--output", "four"], b"1 2", "differs from the reference"),
        (["new/a", "--input", "gone"], b"", "gone"),
        (["old"], b"1 2", "old.ANS exists already"),
        (["../a"], b"1 2", "cannot name a pair"),
        (["new/../../a"], b"1 2", "cannot name a pair"),
        (["{root}/a"], b"1 2", "cannot name a pair"),
        (["link/kept"], b"1 2", "link/kept.out exists already"),
        (["new/" + "a" * 252], b"1 2", "too long"),
    ],
)
def test_a_refusal_names_the_cause_and_changes_nothing(aplusb, arguments, stdin, cause):
    aplusb.write("four", "4")
    aplusb.write("testcases/aplusb/old.ANS", "precious")
    aplusb.write("elsewhere/kept.out", "precious")
    (aplusb.root / "testcases/aplusb/link").symlink_to("../../elsewhere")
    before = aplusb.files()
    words = (word.format(root=aplusb.root) for word in arguments)
    result = aplusb.judge_apart("add", "aplusb", *words, stdin=stdin)
    assert result.status == 2
    assert cause in result.err
    assert aplusb.files() == before


def test_an_interrupt_leaves_nothing(aplusb):
    slow = "import time\ndef solve(text):\n    open('solving', 'w').close()\n    time.sleep(999)"
    aplusb.write("testcases/aplusb/problem.py", slow)
    aplusb.write("input", "1 2")
    before = aplusb.files()
    with aplusb.start("add", "aplusb", "new/a", "--input", "input") as judge:
        try:
            wait_until((aplusb.root / "solving").exists)
        finally:
            judge.send_signal(signal.SIGINT)
        assert judge.wait(HANG) == 130
    (aplusb.root / "solving").unlink()
    assert aplusb.files() == before


def test_a_file_that_appears_meanwhile_is_kept_and_no_half_pair_is_left(aplusb, monkeypatch):
    monkeypatch.chdir(aplusb.root)
    problem = find_problem("aplusb")
    before = aplusb.files()
    rival = aplusb.root / "testcases/aplusb/a.in"
    monkeypatch.setattr(store, "encode", lambda text: (rival.write_text("theirs"), b"3")[1])
    with pytest.raises(FileExistsError):
        store.save_pair(problem, "a", "1 2", "3", [])
    assert aplusb.files() == {**before, rival: b"theirs"}
