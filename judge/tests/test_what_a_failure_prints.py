"""What a failure shows."""

import re

import pytest

SAY = "import sys\nprint('so far', flush=True); print('aside', file=sys.stderr)\n"


@pytest.mark.parametrize(
    ("rest", "verdict", "shown"),
    [
        ("", "WA", ["stderr    aside"]),
        ("exit(1)", "RE", ["stdout    so far", "stderr    aside"]),
        ("while True: pass", "TLE", ["stdout    so far", "stderr    aside"]),
        ("hog = b'x' * (200 << 20)", "MLE", ["stderr    aside"]),
    ],
)
def test_a_short_input_and_the_programs_own_words(project, rest, verdict, shown):
    pair = project.attempt(SAY + rest, "--time-limit", "0.5" if verdict == "TLE" else "9")
    assert pair["verdict"] == verdict
    assert {*shown, "input     ok"} <= set(pair["detail"].split("\n"))


def test_a_long_input_is_not_shown(project):
    project.pair(stdin=b"1\n" * 99)
    assert "input" not in project.attempt("print('no')")["detail"]


def test_both_ends_of_a_long_stderr_are_kept(project):
    source = "exit('the cause\\n' + 'legend\\n' * 99999 + 'the end')"
    detail = project.attempt(source)["detail"]
    assert ("the cause" in detail, "the end" in detail) == (True, True)
    assert detail.count("\n") < 40


def test_verbose_shows_both_streams_of_a_pass(project):
    project.pair(answer=b"so far")
    project.write("main_p.py", SAY)
    assert "aside" not in project.judge().out
    assert "stdout    so far\n     stderr    aside\n" in project.judge("-v").out


def test_samples_run_first_and_fail_fast_stops_there(project):
    for name in "a", "sample/1", "z_example":
        project.pair(name)
    assert list(project.verdicts("--cmd", "cat")) == ["sample/1", "z_example", "a"]
    assert project.verdicts("--cmd", "true", "-x") == {"sample/1": "WA"}
    assert "0 of 3 pairs passed, 1 WA, 2 not run" in project.judge("--cmd=true", "--fail-fast").out


def test_only_each_problems_first_failure_is_shown_in_full(project):
    for name in range(8):
        project.pair(name, problem="pq"[name % 2])
    out = project.judge("--cmd", "echo no").out
    assert re.findall(r"rerun: .* run (\w) --case (\d)", out) == [("p", "0"), ("q", "1")]
    assert out.count("MB  line 1, column 1 (1 line differs)\n") == 6
    assert project.judge("--cmd", "echo no", "-v").out.count("rerun:") == 8
    assert all('expected  "ok"' in pair["detail"] for pair in project.report("--cmd", "echo no"))


def test_each_je_says_what_to_do_and_takes_no_failures_turn(project):
    for name in "ac":
        project.write(f"testcases/p/{name}.in", "")
    project.pair("b")
    out = project.judge("--cmd", "echo no").out
    assert (out.count("to answer it:"), out.count("rerun:")) == (2, 1)


def test_a_compile_error_is_shown_once(project):
    for name in "abc":
        project.pair(name)
    project.write("main_p.py", "print(")
    out = project.judge().out
    assert (out.count("CE   p/"), out.count("SyntaxError"), out.count("line 1")) == (1, 1, 1)
