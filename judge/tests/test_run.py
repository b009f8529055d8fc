"""The `run` command: its options, exit codes and report."""

import json
import os
import pty
import re
import subprocess
from contextlib import suppress
from itertools import product

import pytest
from support import JUDGE, PROBLEMS, call, environment

HOSTILE = "[red]x[/blue]\x1b[2J\x1b]0;title\x07"


def on_a_terminal(project, *arguments, **env):
    ours, theirs = pty.openpty()
    env = environment(TERM="xterm-256color", **env)
    argv = [*JUDGE, *arguments]
    with subprocess.Popen(argv, cwd=project.root, env=env, stdout=theirs, stderr=theirs):
        os.close(theirs)
        shown = b""
        with suppress(OSError), open(ours, "rb", buffering=0) as screen:  # EIO marks the end
            while block := screen.read(4096):
                shown += block
    return shown.decode()


def test_each_problem_is_judged_by_its_own_submission(project):
    for problem in "a", "b":
        project.pair(answer=problem, problem=problem)
        project.write(f"main_{problem}.py", f"print('{problem}')")
    result = project.judge()
    assert result.status == 0
    first, second, summary = result.out.splitlines()
    assert re.fullmatch(r"AC +a/1 +[\d.]+ s +[\d.]+ MB", first)
    assert second.startswith("AC   b/1")
    assert re.fullmatch(
        r"2 of 2 pairs passed; judged main_a.py, main_b.py; slowest: [ab]/1, [\d.]+ s of 1 s",
        summary,
    )
    assert [case["problem"] for case in project.report("b")] == ["b"]


@pytest.mark.parametrize(
    ("pattern", "names"),
    [
        ("1", ["1"]),
        ("edge", ["edge/1", "edge/big"]),
        ("big", ["edge/big"]),
        ("1*", ["1", "10", "edge/1"]),
        ("testcases/p/edge/1.in", ["edge/1"]),
        ("./testcases/p/edge/*.in", ["edge/1", "edge/big"]),
        ("p/edge/b*", ["edge/big"]),
        ("10.out", ["10"]),
        ("x[1]", ["x[1]"]),
        ("/1*", ["1", "10"]),
        ("/edge", ["edge/1", "edge/big"]),
        ("/edge/big.in", ["edge/big"]),
    ],
)
def test_choosing_cases(project, pattern, names):
    for name in "1", "10", "edge/1", "edge/big", "x[1]":
        project.pair(name)
    assert list(project.verdicts("--cmd", "cat", "--case", pattern)) == names


@pytest.mark.parametrize(
    ("pattern", "names"),
    [
        ("[TJOI2014]拼图", "[TJOI2014]拼图/1 [TJOI2014]拼图/10 x/[TJOI2014]拼图/4"),
        ("testcases/p/[TJOI2014]拼图/", "[TJOI2014]拼图/1 [TJOI2014]拼图/10 x/[TJOI2014]拼图/4"),
        ("/[TJOI2014]拼图", "[TJOI2014]拼图/1 [TJOI2014]拼图/10"),
        ("[TJOI2014]拼图/1.in", "[TJOI2014]拼图/1"),
        ("[TJOI2014]拼图/1?", "[TJOI2014]拼图/10"),
        ("[23]", "2 3 [23]/5"),
        ("T/E.IN", "T/E"),
        ("/T/E.Out", "T/E"),
        ("data.TXT", "data.TXT/6"),
        ("t/e.in", ""),
        ("[TJOI2014]拼", ""),
    ],
)
def test_a_name_selects_as_it_is_typed_and_as_a_glob(project, pattern, names):
    board = "[TJOI2014]拼图"
    for name in "2", "3", "[23]/5", f"{board}/1", f"{board}/10", f"x/{board}/4", "data.TXT/6":
        project.pair(name)
    project.write("testcases/p/T/E.IN", "ok")
    project.write("testcases/p/T/E.OUT", "ok")
    out = project.judge("--cmd=cat", "--case", pattern).out
    assert sorted(re.findall(r"AC +p/(\S+)", out)) == names.split()


@pytest.mark.parametrize(
    ("words", "labels"),
    [
        ("p --case sample", "p/sample p/sample/2 p/x/sample/3"),
        ("--case p/sample", "p/sample p/sample/2 p/x/sample/3"),
        ("--case sample", "p/sample p/sample/2 p/x/sample/3 q/sample/1 q/x/sample"),
        ("q p --case sample", "p/sample p/sample/2 p/x/sample/3 q/sample/1 q/x/sample"),
        ("--case 1", "p/1 q/sample/1"),
        ("p --case 1", "p/1"),
        ("--case p/1", "p/1"),
        ("--case testcases/p/1.in", "p/1"),
        ("--case testcases/p/sample.in", "p/sample"),
        ("--case x[1]", "p/x[1] p/x[1]/2"),
    ],
)
def test_an_exact_name_hides_no_folder_and_no_other_problem(project, words, labels):
    in_p = "1 x/1 sample sample/2 x/sample/3 y/sample samples/4 x[1] x[1]/2 x1/2"
    for name in in_p.split():
        project.pair(name)
    for name in "sample/1", "x/sample", "2":
        project.pair(name, problem="q")
    chosen = project.report("--cmd=cat", *words.split())
    assert sorted(f"{it['problem']}/{it['name']}" for it in chosen) == labels.split()


def test_a_pair_named_sample_does_not_let_a_wrong_program_past_the_samples(project):
    project.copy_problem("p3969", "sample", "wrong")
    project.write("input", "1\n1 1\n1\n")
    assert project.judge("add", "p3969", "sample", "--input=input").status == 0
    wrong = "--solution=testcases/p3969/wrong/first_tiling_only.py"
    verdicts = project.verdicts(wrong, "--case=sample")
    assert (verdicts["sample"], verdicts["sample/1"]) == ("AC", "WA")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["q"], "no problem named 'q'; there are: empty, p"),
        (["empty"], "nothing to judge"),
        (["p", "empty", "--cmd", "cat"], "under testcases/empty/"),
        (["p"], "no main_p.py"),
        (["--case", "9", "--cmd", "cat"], "no pair matches '9'"),
        (["--solution", "gone.py"], "no such file: gone.py"),
        (["--solution", "testcases/p/1.in"], "--cmd"),
        (["--cmd", "no-such-program"], "command not found"),
        (["--cmd", "cat 'a"], "cannot read the command"),
        (["--cmd", "cat", "--solution", "a.py"], "not allowed with"),
        (["--cmd", "./crlf.sh"], "ends in CRLF"),
        (["--time-limit", "0"], "--time-limit"),
        (["-j", "0"], "-j"),
        (["--compare", "fuzzy"], "lines, tokens, exact"),
        (["--cmd", "cat", "--json", "gone/report.json"], "cannot write to gone/report.json"),
    ],
)
def test_a_wrong_call_exits_with_2_and_the_cause(project, arguments, cause):
    project.pair()
    project.write("crlf.sh", b"#!/bin/sh\r\ncat\r\n").chmod(0o755)
    (project.root / "testcases/empty").mkdir()
    result = project.judge(*arguments)
    assert result.status == 2
    assert cause in result.err


@pytest.mark.parametrize("options", [[], ["-v"]], ids=["plain", "verbose"])
@pytest.mark.parametrize(
    ("name", "verdict", "problems"),
    [("mine.py", "CE", ["p", "q"]), ("testcases/p/problem.py", "JE", ["p"])],
)
def test_why_nothing_could_run_is_printed_once(project, options, name, verdict, problems):
    for problem, number in product(problems, range(35)):
        project.pair(number, problem=problem)
    project.write("mine.py", "print('ok')")
    project.write(name, "if True print(1)")
    out = project.judge(*problems, "--solution=mine.py", "--json=r.json", *options).out
    total = 35 * len(problems)
    assert (re.findall(r"(?m)^[A-Z]+\b", out), out.count("SyntaxError")) == ([verdict], 1)
    assert out.splitlines()[-1].startswith(f"0 of {total} pairs passed, {total} {verdict}")
    pairs = json.loads(project.read("r.json"))["cases"]
    assert [(it["verdict"], "SyntaxError" in it["detail"]) for it in pairs] == [
        (verdict, True)
    ] * total


def test_a_pair_that_ran_or_has_a_reason_of_its_own_keeps_its_line(project):
    for name in "12":
        project.pair(name)
        project.write(f"testcases/p/lone{name}.in", "")
    out = project.judge("--cmd=false").out
    assert re.findall(r"(?m)^[A-Z]+\b", out) == ["RE", "RE", "JE", "JE"]


def test_a_problem_without_a_submission_is_je_and_the_others_still_run(project):
    project.pair("1", problem="unfinished")
    project.pair("2")
    project.write("main_p.py", "print('ok')")
    assert project.verdicts() == {"1": "JE", "2": "AC"}


@pytest.mark.parametrize("path", ["main_a_b.py", "tries/a_b-2.py", "testcases/a_b/wrong/x.py"])
def test_a_solution_is_matched_to_the_problem_it_names(project, path):
    project.pair("1", problem="a_b")
    project.pair("2", problem="tries")
    project.write(path, "print('ok')")
    assert project.verdicts("--solution", path) == {"1": "AC"}


@pytest.mark.parametrize("option", ["--solution=mine.py", "--cmd=cat -"])
def test_the_last_line_names_what_was_judged(project, option):
    project.pair()
    project.write("mine.py", "print('ok')")
    assert f"; judged {option.partition('=')[2]};" in project.judge(option).out.splitlines()[-1]


@pytest.mark.parametrize("command", ["run", "rehearse"])
def test_an_attempt_on_several_problems_ends_with_how_to_name_one(project, command):
    for problem in "ab":
        project.pair(answer=problem, problem=problem)
    project.write("mine.py", "print('a')")
    last = project.judge(command, "--solution=mine.py").out.splitlines()[-1]
    assert last == "note: mine.py was judged on a, b; name the problem it is for (PROBLEM=)"
    assert "note" not in project.judge(command, "b", "--solution=mine.py").out


def test_an_attempt_is_spared_extra_pairs_and_those_outside_the_statement(project):
    everything = ["fair", "hard/1", "hard/2", "odd"]
    for name in everything:
        project.pair(name)
    project.write("testcases/p/odd.outside", "on purpose")
    project.write("testcases/p/problem.toml", "[extra]\nhard = 'too hard'")
    project.write("main_p.py", "print('ok')")
    out = project.judge("--cmd", "cat").out
    _, last = out.splitlines()
    assert re.match(r"1 of 1 pair passed; .*; 3 spared \(-v\)$", last)
    named = "skip p/hard/1: too hard\nskip p/hard/2: too hard\nskip p/odd: outside the statement\n"
    assert named in project.judge("--cmd", "cat", "-v").out
    assert list(project.verdicts("--cmd", "cat", "--case", "*")) == everything
    assert list(project.verdicts("--solution", "main_p.py")) == ["fair"]
    assert list(project.verdicts()) == everything
    assert "(extra pair: too hard)" in project.judge("--cmd", "true", "--case", "hard/2").out
    project.write("main_p.py", "print('no')")
    assert "extra pair" not in project.judge().out


def test_nothing_is_spared_if_nothing_would_be_left_and_half_a_pair_never_is(project):
    project.write("testcases/p/problem.toml", "[extra]\n'*' = 'too hard'")
    project.pair("hard")
    assert project.verdicts("--cmd", "cat") == {"hard": "AC"}
    project.write("testcases/p/lone.in", "")
    assert project.verdicts("--cmd", "cat") == {"lone": "JE"}


@pytest.mark.parametrize("problem", PROBLEMS)
def test_the_shipped_settings_spare_no_pair_of_the_users(project, problem):
    project.copy_problem(problem)
    project.pair("worst/most-steps", problem=problem)
    theirs = {"own/worst", "luogu/random/1", "worst/new", "jit/mine", "random/1/a", "my/edge/jit"}
    for name in theirs:
        project.pair(name, problem=problem)
    assert set(project.verdicts("--cmd", "cat")) == theirs


def test_case_may_be_given_twice(project):
    for name in "abc":
        project.pair(name, answer=b"no" if name == "a" else b"ok")
    both = project.verdicts("--cmd=cat", "--case=a", "--case=b", "--case=a")
    assert both == {"a": "WA", "b": "AC"}
    assert project.judge("--cmd=cat", "--case=gone", "--case=b").status == 2


@pytest.mark.parametrize("language", ["en", "zh_CN"])
def test_a_program_that_cannot_start_is_je(project, language):
    project.pair()
    project.write("a.sh", "#!/no/such/shell\n").chmod(0o755)
    [pair] = project.report("--cmd", "./a.sh", LC_ALL="C.UTF-8", LANGUAGE=language)
    assert pair["verdict"] == "JE"


def test_a_quoted_semicolon_needs_no_shell_so_the_signal_is_named(project):
    project.pair()
    [case] = project.report("--cmd", "sh -c 'true; kill -ABRT $$'")
    assert "SIGABRT" in case["detail"]


def test_without_testcases_it_says_what_it_expected(project):
    result = project.judge()
    assert result.status == 2
    assert "testcases/<problem>/NAME.in" in result.err


def test_the_json_report(project):
    project.pair()
    project.write("testcases/p/2.in", "")
    project.judge("--cmd", "cat", "--json", "report.json")
    report = json.loads(project.read("report.json"))
    ran, unusable = report.pop("cases")
    assert report == {"version": 1}
    for key in "cpu_s", "wall_s", "memory_mb":
        assert isinstance(ran.pop(key), float)
        assert unusable[key] is None
    assert ran == {"problem": "p", "name": "1", "verdict": "AC", "detail": ""}


@pytest.mark.parametrize("nothing", [b"", "".encode("utf-8-sig")], ids=["size 0", "only a BOM"])
def test_pairs_of_two_empty_files_pass_and_are_named_after_the_summary(project, nothing):
    project.pair()
    for name in "abcd":
        project.pair(name, nothing, nothing)
    result = project.judge("--cmd", "cat")
    *_, summary, note = result.out.splitlines()
    assert (result.status, summary.startswith("5 of 5 pairs passed")) == (0, True)
    assert note.startswith("note: p/a, p/b, p/c, p/d passed with an empty input file")


@pytest.mark.parametrize(
    ("stdin", "answer", "command", "status"),
    [
        ("ok", "ok", "cat", 0),
        ("ok", "", "true", 0),
        ("", "ok", "echo ok", 0),
        ("\n", "", "true", 0),
        ("", "", "echo no", 1),
    ],
    ids=["the usual", "an empty answer", "an empty input", "an empty line", "it failed"],
)
def test_no_other_pair_gets_that_note(project, stdin, answer, command, status):
    project.pair("1", stdin, answer)
    result = project.judge("--cmd", command)
    assert (result.status, "note:" in result.out) == (status, False)


def test_cases_run_at_once(project):
    project.pair("a", b"a b\n")
    project.pair("b", b"b a\n")
    meet = "read me you; touch $me; until [ -e $you ]; do sleep 0.05; done; echo ok"
    assert project.verdicts("-j", "2", "--cmd", meet) == {"a": "AC", "b": "AC"}


@pytest.mark.parametrize(
    ("name", "other"),
    [
        *((name, "other") for name in ("a b", "it's $HOME", "-x", "样例[1]", "a\tb")),
        ("a", "a/other"),
        ("a[1]", "x/a[1]/other"),
    ],
)
def test_the_rerun_command_reruns_that_case_alone(project, name, other):
    project.pair(name)
    project.pair(other)
    out = project.judge("--cmd", "echo no", "--time-limit", "7").out
    command = next(c for c in re.findall("rerun: (.*)", out) if "other" not in c)
    again = call(["sh", "-c", command], project.root).out
    assert "0 of 1 pair passed, 1 WA" in again
    assert "of 7 s" in again
    assert "other" not in again


def test_a_terminal_gets_colour_and_a_bar_and_a_pipe_gets_neither(project):
    project.pair()
    colour = re.compile(r"\x1b\[[\d;]*3[1-8][\d;]*m")
    shown = on_a_terminal(project, "--cmd", "cat")
    assert colour.search(shown)
    assert "━" in shown
    assert not colour.search(on_a_terminal(project, "--cmd", "cat", NO_COLOR="1"))
    assert project.judge_apart("--cmd", "cat").out.replace("\n", "").isprintable()
    forced = project.judge_apart("--cmd", "cat", FORCE_COLOR="1", TERM="xterm-256color").out
    assert colour.search(forced)
    assert re.sub(r"\x1b\[[\d;]*m|\n", "", forced).isascii()
    assert re.sub(r"\x1b\[[\d;]*m|\n", "", forced).isprintable()


@pytest.mark.parametrize("command", ["cat", "cat >&2; exit 1"])
def test_output_and_names_stay_text(project, command):
    project.pair(HOSTILE.replace("/", ""), stdin=HOSTILE)
    for shown in project.judge("--cmd", command).out, on_a_terminal(project, "--cmd", command):
        assert r"[red]x[/blue]\x1b[2J" in shown
        assert r"p/[red]x[blue]\x1b[2J" in shown
        assert "\x1b[2J" not in shown
        assert "\x07" not in shown


def test_the_json_stays_valid_whatever_the_bytes(project):
    project.pair(os.fsdecode(b"caf\xe9"), stdin=b'"\xff\0\\')
    [case] = project.report("--cmd", "cat")
    assert (case["name"], case["verdict"]) == (r"caf\xe9", "WA")
    assert rb"\xff\x00" in case["detail"].encode()


def test_an_ascii_terminal_can_still_be_told(project):
    project.pair("样例")
    assert r"p/\u6837\u4f8b" in project.judge_apart("--cmd", "cat", PYTHONIOENCODING="ascii").out
