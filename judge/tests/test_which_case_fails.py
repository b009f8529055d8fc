"""A failure on a pair of many cases names the case to blame."""

import pytest
from examples import HOLLOW

from judge.diagnosis.blame import blame as find_blame
from judge.execution.process import OutOfTimeError
from judge.grading.trial import Case
from judge.grading.verdict import Outcome
from judge.output.explanation import of_blame

READ = "import sys\nseen = set()\nfor a, b in (map(int, line.split()) for line in sys.stdin):\n"


@pytest.fixture
def blame(aplusb):
    def detail(loop_body, verdict="WA", *options):
        numbers = range(1, 501)
        stdin, answer = "".join(f"{i} 1\n" for i in numbers), "".join(f"{i + 1}\n" for i in numbers)
        aplusb.pair("many", stdin, answer, "aplusb")
        aplusb.write("main_aplusb.py", f"{READ}    {loop_body}\n")
        [case] = aplusb.report(*options)
        assert case["verdict"] == verdict
        return case["detail"]

    return detail


def test_the_failing_case_is_shown_with_both_answers(blame):
    detail = blame("print(0 if a in (37, 400) else a + b)")
    assert "case 37 of 500\ninput     37 1\nexpected  38\nactual    0" in detail


def test_state_left_from_earlier_cases_is_named_with_the_shortest_run(blame):
    detail = blame("seen.add(a); print(0 if a == 300 and {12, 200} <= seen else a + b)")
    assert "case 300 of 500 passes alone, and fails after cases 12, 200\n" in detail


def test_a_long_run_shows_its_length_and_its_last_case(blame):
    detail = blame("seen.add(a); print(a + b + (len(seen) > 41))")
    assert "case 42 of 500 passes alone, and fails after cases 1, 2, 3" in detail
    assert detail.endswith("20 and 21 more\nlast case 42 1")


@pytest.mark.parametrize("body", ["print(a + b); break", "print(a + b); print()"])
def test_a_failure_that_takes_two_cases_is_stated_with_no_guess(blame, body):
    detail = blame(body)
    assert "case 2 of 500 passes alone, and fails after case 1\n" in detail
    assert "?" not in detail


@pytest.mark.parametrize(
    ("fault", "verdict", "limit"),
    [
        ("1 / 0", "RE", "9"),
        pytest.param("all(iter(lambda: 1, 0))", "TLE", "0.2", marks=pytest.mark.slow),
    ],
)
def test_a_crash_or_a_hang_is_traced_to_its_case(blame, fault, verdict, limit):
    detail = blame(f"print({fault} if a == 37 else a + b)", verdict, "--time-limit", limit)
    assert "case 37 of 500\ninput     37 1\nexpected  38" in detail


def blamed(judge, verdict="TLE", reruns=999):
    """Among the cases 1 to 500, for a stand-in program that is given their numbers."""

    def rerun(some, factor):
        if next(left, None) is None:
            raise OutOfTimeError
        return judge({int(it.text) for it in some}, factor)

    cases, left = [Case(f"{i}\n", "0\n") for i in range(1, 501)], iter(range(reruns))
    return of_blame(find_blame(rerun, cases, Outcome(verdict)))


@pytest.mark.parametrize(
    ("verdict", "load", "reruns", "shown"),
    [
        ("TLE", lambda cases: len(cases) / 100, 99, "cases 1 to 125 of 500 are too slow together"),
        ("MLE", lambda cases: len(cases) / 100, 99, "cases 1 to 125 of 500 are too large together"),
        ("TLE", lambda cases: 9 * ({3, 400} <= cases), 99, "and fails after case 3\n"),
        ("TLE", lambda cases: 0, 99, "not on a rerun"),
        ("TLE", lambda cases: 9, 0, "within cases 1 to 500 of 500; the search"),
        ("TLE", lambda cases: 9, 2, "within cases 1 to 125 of 500; the search"),
    ],
    ids=["total time", "total memory", "state", "chance", "no time", "out of time"],
)
def test_a_limit_that_no_single_case_explains(verdict, load, reruns, shown):
    def judge(cases, factor):
        return Outcome(verdict if load(cases) > factor else "AC", load={verdict: load(cases)})

    assert shown in blamed(judge, verdict, reruns)


@pytest.mark.parametrize(("bad", "most_reruns"), [(range(1, 501), 1), ([2], 16), ([400], 16)])
def test_a_program_that_crashes_on_anything_is_rerun_only_once(bad, most_reruns):
    def judge(cases, _):
        return Outcome("AC" if cases.isdisjoint(bad) else "RE")

    assert blamed(judge, "RE", most_reruns).startswith(f"case {bad[0]} of 500\n")


def test_a_first_case_with_another_verdict_is_not_blamed_for_a_crash():
    def judge(cases, _):
        return Outcome("RE" if 400 in cases else "WA")

    assert blamed(judge, "RE").startswith("case 400 of 500\n")


def test_a_case_that_fails_alone_in_another_way_is_not_said_to_pass():
    def judge(cases, _):
        return Outcome("RE" if {3, 400} <= cases else "WA" if 400 in cases else "AC")

    assert blamed(judge, "RE").startswith("cases 3, 400 fail in a row\n")


def test_a_case_with_another_verdict_is_not_blamed():
    def judge(cases, _):
        return Outcome("RE" if 400 in cases else "WA" if 3 in cases else "AC")

    assert blamed(judge, "RE").startswith("case 400 of 500\n")


def test_output_that_stops_early_blames_the_first_case_left_out(blame):
    assert "case 101 of 500" in blame("a > 100 or print(a + b)")


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        ("split = lambda text: 1 / 0", "ZeroDivisionError"),
        ("split = lambda text: exit(0)", "SystemExit"),
        ("split = lambda text: [1, 2]", "a list with 1 in it"),
        ("draw = lambda case: ['ab', 'cde']", "a list with 'ab' in it"),
    ],
)
def test_a_fault_in_problem_py_is_named_and_changes_no_verdict(aplusb, blame, code, cause):
    aplusb.write("testcases/aplusb/problem.py", code)
    assert cause in blame("print(0)")


def test_answers_of_several_lines_are_told_apart_and_the_case_is_drawn(project):
    project.copy_problem("p3969", "sample", "wrong")
    wrong = "testcases/p3969/wrong/first_tiling_only.py"
    out = project.judge("--solution", wrong, "--case", "sample/1").out
    assert "case 2 of 3" in out
    assert "Yes, many!   and another" in out


def test_a_huge_pair_keeps_its_first_difference_and_is_not_searched(aplusb):
    aplusb.pair("huge", b"1 1\n" * 10**6, b"2\n" * 10**6, "aplusb")
    [pair] = aplusb.report("--cmd", "echo No")
    assert pair["detail"].startswith("line 1, column 1")
    assert pair["detail"].endswith("too large to look for a case to blame")


def test_a_case_outside_the_statement_is_called_so(project):
    project.copy_problem("lcp58")
    project.pair("hollow", HOLLOW * 3, b"false\n" * 3, "lcp58")
    [case] = project.report("--cmd", "sed s/.*/true/")
    assert "outside the statement (case 1, piece 5: the interior is hollow)" in case["detail"]
