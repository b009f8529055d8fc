"""A failure names its real culprit: the answer file, the layout, the set-up or the program."""

import itertools
import re
import signal
import sys
from types import SimpleNamespace

import pytest
from examples import sample
from support import HANG, needs, wait_until

from judge import judging
from judge.diagnosis import culprit
from judge.execution.process import Run
from judge.grading.verdict import decide
from judge.problem.settings import Settings

SUM = "for line in open(0): print(sum(map(int, line.split())))"
LINE_BY_LINE = """
import sys
lines = iter(sys.stdin)
for count in lines:
    for _ in range(int(count)):
        height, width = map(int, next(lines).split())
        assert all(len(next(lines).replace(" ", "").strip()) == width for _ in range(height))
print({answer!r}, end="")
"""


def detail(project, *options):
    """Of the first failure. The screen must show the same words as the JSON report."""
    text = next(it["detail"] for it in project.report(*options) if it["verdict"] != "AC")
    assert text.split("\n")[0] in project.judge(*options).out
    return text


@pytest.mark.parametrize(
    ("program", "verdict"), [(SUM, "agrees with the reference"), ("print(3, 8)", "disagrees")]
)
def test_a_mistyped_answer_file_is_named_and_its_input_is_not_listed(aplusb, program, verdict):
    aplusb.pair("mine", "1 2\n3 4\n", "3\n9\n", "aplusb")
    aplusb.write("main_aplusb.py", program)
    *_, first, second = detail(aplusb).split("\n")
    assert first == 'testcases/aplusb/mine.out, line 2, disagrees with the reference, which has "7"'
    assert second.startswith(f"the program {verdict}")


def test_a_rehearsal_names_the_answer_file_too(aplusb):
    aplusb.pair("mine", "1 2\n", "4\n", "aplusb")
    assert "mine.out, line 1, disagrees" in aplusb.judge("rehearse").out


def test_the_reference_imports_the_users_module_and_not_the_judges(aplusb):
    aplusb.write("lib/pairs.py", "def solve(text): return '3'")
    aplusb.write(
        "testcases/aplusb/problem.py", "import sys; sys.path.append('lib'); from pairs import solve"
    )
    aplusb.pair("mine", "1 2\n", "4\n", "aplusb")
    assert "mine.out, line 1, disagrees" in aplusb.judge_apart().out


def test_a_malformed_input_is_named(aplusb):
    aplusb.pair("mine", "1 2\n3 x\n", "3\n7\n", "aplusb")
    assert "\ntestcases/aplusb/mine.in is malformed: line 2" in detail(aplusb)


def test_a_check_that_crashes_casts_no_doubt_on_the_answer_file(aplusb):
    aplusb.write(
        "testcases/aplusb/problem.py", "solve = str\ncheck = lambda input, output, answer: 1 / 0"
    )
    aplusb.pair("mine", "1 2\n", "3\n", "aplusb")
    assert "reference" not in detail(aplusb)


def test_a_failure_that_does_not_come_again_is_not_put_down_to_the_layout(aplusb):
    aplusb.write("testcases/aplusb/problem.py", "split = lambda text: [text.replace('  ', ' ')]")
    aplusb.pair("mine", "1  2\n", "3\n", "aplusb")
    [pair] = aplusb.report("--cmd", "mkdir once && echo 0 || echo 3")
    assert (pair["verdict"], "layout" in pair["detail"]) == ("WA", False)


def test_a_program_that_ends_by_itself_over_a_limit_did_not_go_on():
    finished = Run(0, 1.5, 1.5, 0.0, 1.0, False, b"3\n", b"")
    outcome = decide(finished, b"", b"3\n", Settings(), None)
    assert (outcome.verdict, outcome.printed_whole_answer) == ("TLE", False)


def test_a_right_answer_file_is_not_doubted(aplusb):
    aplusb.pair("mine", "1 2\n3 4\n", "3 \r\n7", "aplusb")
    assert "reference" not in detail(aplusb, "--cmd", "cat")


def test_nor_is_one_that_the_check_does_not_read(aplusb):
    check = "check = lambda input, output, answer: None if output == solve(input) else 'no'"
    aplusb.write("testcases/aplusb/problem.py", aplusb.read("testcases/aplusb/problem.py") + check)
    aplusb.pair("mine", "1 2\n", "", "aplusb")
    shown = detail(aplusb, "--cmd", "cat")
    assert shown == "check says: no\nexpected  (nothing)\nactual    1 2\ninput     1 2"


@pytest.mark.parametrize("has_reference", [True, False])
def test_an_empty_answer_file_says_how_to_get_it_answered(aplusb, has_reference):
    aplusb.pair("mine", "1 2\n", "", "aplusb")
    if not has_reference:
        (aplusb.root / "testcases/aplusb/problem.py").unlink()
    shown = detail(aplusb)
    assert "testcases/aplusb/mine.out is empty; to have it answered, delete it" in shown
    assert "add aplusb mine --input testcases/aplusb/mine.in" in shown


DEEP = """
import functools, sys
depth = functools.cache(lambda n: n and depth(n - 1))
solve = lambda text: sys.setrecursionlimit(10**7) or str(depth(200_000))
"""


@pytest.mark.parametrize(
    ("code", "shown"),
    [
        (DEEP, "the reference"),
        ("solve = lambda _: max(map(sum, itertools.permutations(range(14))))", "reference got TLE"),
        ("solve = lambda _: 'x' * (99 << 20)", "the reference got MLE"),
        ("solve = lambda _: os.abort()", "the reference got RE: killed by SIGABRT"),
        (
            "solve = lambda _: print(end='aside', flush=True) or 1 / 0",
            "\nsolve in testcases/aplusb/problem.py failed: ZeroDivision",
        ),
        ("solve = lambda _: os.chdir('/') or '3\\n7'", "line 2, disagrees with the reference"),
        ("solve = lambda _: print('aside') or '3\\n7'", "line 2, disagrees with the reference"),
        ("solve = lambda _: sys.argv[1:] or '3\\n7'", "line 2, disagrees with the reference"),
    ],
    ids=["deep", "endless", "large", "aborts", "raises", "changes folder", "prints", "reads argv"],
)
def test_nothing_that_the_reference_does_changes_a_verdict(aplusb, monkeypatch, code, shown):
    seconds = 0.5 if "TLE" in shown else 9
    monkeypatch.setattr(culprit, "REFERENCE_LIMITS", Settings(time_limit=seconds, memory_limit=64))
    path = "testcases/aplusb/problem.py"
    aplusb.write(path, f"{aplusb.read(path)}import itertools, os, sys\n{code}")
    aplusb.pair("a", "1 2\n3 4\n", "3\n9\n", "aplusb")
    for name in "bcdef":
        aplusb.pair(name, "1 2", "3", "aplusb")
    pairs = aplusb.report("--cmd", "awk '{ print $1 + $2 }'", "-j", "1")
    assert [pair["verdict"] for pair in pairs] == ["WA", *["AC"] * 5]
    assert shown in pairs[0]["detail"]
    assert "disagrees" in pairs[0]["detail"] or "case 2 of 2" in pairs[0]["detail"]


@pytest.mark.parametrize("command", ["run", "rehearse"])
@pytest.mark.parametrize("hook", ["solve", "validate"])
def test_the_difference_is_on_the_screen_while_a_hook_hangs(aplusb, command, hook):
    # A folder, since an interrupt is lost if it arrives while a dropped file is being closed.
    hangs = f"import os, time\n{hook} = lambda _: os.mkdir('hanging') or time.sleep(999)"
    aplusb.write("testcases/aplusb/problem.py", hangs)
    aplusb.pair("mine", "1 2\n", "4\n", "aplusb")
    with aplusb.start(command) as judge:
        try:
            wait_until((aplusb.root / "hanging").exists)
        finally:
            judge.send_signal(signal.SIGINT)
        out, _ = judge.communicate(timeout=HANG)
    assert (judge.returncode, b'expected  "4"' in out) == (130, True)


def test_no_rerun_outlasts_the_time_for_the_search(aplusb, monkeypatch):
    monkeypatch.setattr(judging, "SEARCH_SECONDS", 0.1)
    aplusb.pair("mine", "1 2\n3 4\n", "3\n7\n", "aplusb")
    command = "mkdir once && exit 1; sleep 30; touch outlasted"
    [pair] = aplusb.report("--cmd", command, "--time-limit", "99")
    assert (pair["verdict"], "ran out of time" in pair["detail"]) == ("RE", True)
    assert not (aplusb.root / "outlasted").exists()


def test_the_time_for_the_search_holds_for_the_reference_too(aplusb, monkeypatch):
    monkeypatch.setattr(judging, "SEARCH_SECONDS", 0.1)
    slow = "import time\nsolve = lambda _: time.sleep(5) or open('outlasted', 'w').name"
    aplusb.write("testcases/aplusb/problem.py", slow)
    aplusb.pair("mine", "1 2\n", "4\n", "aplusb")
    assert "the time for the search ran out" in aplusb.report()[0]["detail"]
    assert not (aplusb.root / "outlasted").exists()


def test_the_time_for_the_search_is_shared_between_problems(project, monkeypatch):
    def diagnose(result, seconds):
        given.append(seconds)
        return culprit.Diagnosis(result.pair)

    given, clock = [], SimpleNamespace(monotonic=itertools.count(step=7).__next__)
    monkeypatch.setattr(judging, "diagnose", diagnose)
    monkeypatch.setattr(judging, "time", clock)
    for problem in "abc":
        project.pair(problem=problem)
    project.judge("--cmd", "true")
    assert given == [20, 13, 6]


@pytest.mark.parametrize(
    ("hooks", "shown"),
    [
        ("validate = int\nsolve = lambda _: '9'", "mine.in is malformed"),
        ("solve = lambda _: '9'", "disagrees with the reference"),
        ("", "the layout matters"),
        ("split = lambda text: text.splitlines(True)", "case 2 of 2"),
    ],
    ids=["input file", "answer file", "layout", "case"],
)
def test_of_the_culprits_that_fit_the_first_is_named(project, hooks, shown):
    tidy = "split = lambda text: text.replace(' ', '').splitlines(True)"
    project.write("testcases/p/problem.py", f"{tidy}\n{hooks}")
    project.pair("mine", "1\n 2\n", "1\n2\n")
    assert shown in detail(project, "--cmd", "cat")


@pytest.mark.parametrize(
    ("printed", "answer", "is_doubted"),
    [("3", b"3\n", False), ("3\r\n", b"3\n", False), ("3", b"3", False), ("3", b"3 \n", True)],
)
def test_an_exact_answer_file_may_be_as_add_stores_it(project, printed, answer, is_doubted):
    project.write("testcases/p/problem.py", f"solve = lambda _: {printed!r}")
    project.pair(answer=answer)
    assert ("reference" in detail(project, "--cmd=cat", "--compare=exact")) == is_doubted


def test_a_layout_that_matters_is_named_with_the_input_as_given(project):
    project.copy_problem("p3969", "sample")
    project.write("a.py", LINE_BY_LINE.format(answer=sample("p3969", "luogu.out").decode()))
    shown = detail(project, "--solution=a.py", "--case=sample/luogu")
    given = sample("p3969", "luogu.in").decode().splitlines()
    assert "the layout matters" in shown
    assert "input     " + "\n          ".join(given) in shown
    assert "case 1 of" not in shown


def test_the_first_line_that_tidying_changes_is_shown(aplusb):
    tidy = "split = lambda text: [' '.join(it.split()) + '\\n' for it in text.splitlines()]"
    aplusb.write("testcases/aplusb/problem.py", tidy)
    aplusb.pair("mine", "1 2\n3  4\n", "3\n7\n", "aplusb")
    aplusb.write("main_aplusb.py", SUM.replace("split()", "split(' ')"))
    assert 'line 2 differs first\ngiven     "3  4"\ntidied    "3 4"' in detail(aplusb)
    aplusb.write("main_aplusb.py", SUM + "; assert '3' not in line; ")
    aplusb.pair("mine", "1 2\n3  4\n5 6\n", "3\n7\n11\n", "aplusb")
    assert "case 2 of 3" in detail(aplusb)


@pytest.mark.parametrize(
    ("rest", "verdict"),
    [("while True: print('3' * 999)", "OLE"), ("while True: pass", "TLE")],
)
def test_a_program_that_goes_on_after_the_answer_is_not_searched(aplusb, rest, verdict):
    aplusb.pair("mine", "1 2\n3 4\n", "3\n7\n", "aplusb")
    aplusb.write("testcases/aplusb/problem.toml", "output_limit = 0.1")
    log = f"open({str(aplusb.root / 'runs')!r}, 'a').write('x')"
    aplusb.write("main_aplusb.py", f"{log}\n{SUM}\nprint(end='', flush=True)\n{rest}")
    [pair] = aplusb.report("--time-limit", "0.3" if verdict == "TLE" else "9")
    assert (pair["verdict"], aplusb.read("runs")) == (verdict, "x")
    assert "the whole right answer was printed before that" in pair["detail"]


@pytest.mark.parametrize(
    ("rest", "shown"),
    [("input()", "case 1 of 2"), ("assert '3 4' not in line", "case 2 of 2")],
)
def test_a_crash_after_the_whole_answer_may_still_be_one_cases_doing(aplusb, rest, shown):
    aplusb.pair("mine", "1 2\n3 4\n", "3\n7\n", "aplusb")
    aplusb.write("main_aplusb.py", f"{SUM}\n{rest}")
    text = detail(aplusb)
    assert ("the whole right answer was printed" in text, shown in text) == (True, True)


def test_a_crash_after_part_of_the_answer_is_traced_to_its_case(aplusb):
    aplusb.pair("mine", "1 2\n3 4\n5 6\n", "3\n7\n11\n", "aplusb")
    aplusb.write("main_aplusb.py", SUM.replace("print", "assert line[0] != '3'; print"))
    shown = detail(aplusb)
    assert ("case 2 of 3" in shown, "whole right answer" in shown) == (True, False)


@needs("cc")
def test_a_scanf_loop_that_misses_eof(aplusb):
    aplusb.pair("mine", "1 2\n3 4\n", "3\n7\n", "aplusb")
    loop = 'while (scanf("%d%d", &a, &b)) printf("%d\\n", a + b);'
    aplusb.write("a.c", f"#include <stdio.h>\nint main() {{ int a, b; {loop} }}")
    aplusb.write("testcases/aplusb/problem.toml", "output_limit = 0.1")
    assert "the whole right answer was printed" in detail(aplusb, "--solution=a.c")


def test_a_missing_module_is_named_with_the_python_that_lacks_it(project):
    shown = project.attempt("import lib")["detail"]
    assert re.findall("hint: (.*)", shown) == [f"{sys.executable} has no module lib"]


@needs("c++")
def test_the_compilers_warnings_come_under_the_first_failure_only(project):
    for name in "ab":
        project.pair(name, answer=b"")
    project.write("a.cpp", "int dfs() {}\nint main() { return 1; }")
    assert project.judge("--solution=a.cpp").out.count("a.cpp:1:12: warning") == 1
    project.write("a.cpp", "int dfs() {}\nint main() {}")
    assert "warning" not in project.judge("--solution=a.cpp").out


@pytest.mark.parametrize(
    ("setting", "source", "hint"),
    [
        ("files = 'puzzle'", "input()", "the input is in puzzle.in, the output in puzzle.out"),
        ("files = 'puzzle'", "open('a.out', 'w')", "it wrote a.out, which is not judged"),
        ("", "open('puzzle.out', 'w')", "it wrote puzzle.out, which is not judged"),
    ],
)
def test_a_mix_up_of_files_and_streams_is_shown(project, setting, source, hint):
    project.write("testcases/p/problem.toml", setting)
    detail = project.attempt(source)["detail"]
    assert (hint in detail, "freopen" in detail) == (True, not setting)


def test_a_program_that_prints_and_keeps_a_log_hears_nothing_of_freopen(project):
    detail = project.attempt("open('debug.log', 'w'); print('no')")["detail"]
    assert "hint: it wrote debug.log, which is not judged" in detail.split("\n")
    assert "freopen" not in detail


@needs("cc")
def test_each_remedy_for_a_program_that_uses_files_works(project):
    opens = 'freopen("sum.in", "r", stdin); freopen("sum.out", "w", stdout);'
    source = f'#include <stdio.h>\nint main() {{ {opens} puts(getchar() > 0 ? "ok" : ""); }}'
    project.pair()
    project.write("a.c", source)
    project.write("b.c", source.replace(opens, ""))
    [pair] = project.report("--solution=a.c")
    assert "remove each `freopen`" in pair["detail"]
    assert project.verdicts("--solution=b.c") == {"1": "AC"}
    setting = re.search("set `(.*)` in problem.toml", pair["detail"])[1]
    project.write("testcases/p/problem.toml", setting.replace("NAME", "sum"))
    assert project.verdicts("--solution=a.c") == {"1": "AC"}


@pytest.mark.parametrize(
    "example",
    ["输入：shapes = {}\n输出：true", "示例 1：\n输入: {}输出: true", "Input: {}\nOutput: true"],
)
def test_a_pasted_example_is_told_to_leave_out_its_answer(project, example):
    project.copy_problem("lcp58")
    project.write("pasted", example.format(sample("lcp58", "1.in").decode()))
    result = project.judge("add", "lcp58", "mine", "--input", "pasted")
    assert "line 3: this line is the example's answer; give only the input" in result.err


def test_a_variable_on_the_command_line_may_have_the_name_of_a_setting(project):
    project.pair(answer=b"en")
    assert project.verdicts("--cmd", "echo $language", "--env", "language=en") == {"1": "AC"}
