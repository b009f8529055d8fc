"""Where `--json` and `--svg` write, and what they leave alone."""

import json
import os
import sys
from xml.etree import ElementTree

import pytest
from support import JUDGE, call

RUN, SHOW = "--cmd cat --json", "show p 1 --svg"
STARTS = {RUN: '{\n  "version": 1,\n  "cases": [', SHOW: "<svg "}
SOURCE = b"print(input())\r\n"
STREAMS = ["/dev/stdout >>", "/dev/stderr 2>>", "/dev/fd/3 3>>"]
if os.path.isdir("/proc/self/fd"):
    STREAMS.append("/proc/self/fd/3 3>>")


@pytest.fixture(autouse=True)
def problem(project):
    project.pair()
    project.write("testcases/p/problem.py", "draw = lambda case: [('case', [case.strip()])]")


def in_a_shell(project, script):
    """In the script, "$@" is the judge."""
    return call(["sh", "-c", script, "sh", *JUDGE], project.root)


@pytest.mark.parametrize("words", [RUN, SHOW])
@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("mine.py", SOURCE),
        ("testcases/p/1.out", b"ok\n"),
        ("package.json", b'{"version": "1.0.0", "name": "mine"}'),
        ("mine.json", b'{"version": 1, "tests": [], "cases": []}'),
        ("quote.py", b"""REPORT, PICTURE = '{"version": 1, "cases": []}', '<svg >'"""),
        ("page.html", b"<!DOCTYPE html>\n<svg ></svg>"),
        ("a.out", b"\x7fELF\xff\0"),
        ("blank", b"\n"),
    ],
)
def test_a_file_of_another_kind_is_refused_before_anything_runs(project, words, name, content):
    project.write(name, content)
    before = project.files()
    result = project.judge(*words.split(), name)
    assert (result.status, result.out, project.files()) == (2, "", before)
    assert name in result.err
    assert f"{words.split()[-1]} takes the file to write" in result.err


@pytest.mark.parametrize(
    ("words", "status"),
    [
        ("--json mine.py", 2),
        ("--json link", 2),
        ("--json mine.py typo", 2),
        ("--json mine.py -h", 0),
        ("--solution --json mine.py", 2),
    ],
)
def test_a_slip_of_the_hand_changes_no_byte(project, words, status):
    project.write("main_p.py", SOURCE)
    (project.root / "link").symlink_to(project.write("mine.py", SOURCE))
    before = project.files()
    assert (project.judge(*words.split()).status, project.files()) == (status, before)


@pytest.mark.parametrize(("words", "other"), [(RUN, SHOW), (SHOW, RUN)])
@pytest.mark.parametrize("exists", [False, True], ids=["new", "empty"])
def test_each_flag_replaces_its_own_file_and_not_the_others(project, words, other, exists):
    if exists:
        project.write("saved", "")
    for _ in range(2):
        assert project.judge(*words.split(), "saved").status == 0
        saved = project.read("saved")
        assert (saved.startswith(STARTS[words]), saved.count(STARTS[words])) == (True, 1)
    assert (project.judge(*other.split(), "saved").status, project.read("saved")) == (2, saved)


@pytest.mark.parametrize(
    ("words", "old"),
    [
        (RUN, '{"version":1,"cases":[]}'),
        (RUN, '\ufeff{\r\n\t"version": 1,\r\n\t"cases": [\r\n'),
        (SHOW, '\ufeff<?xml version="1.0"?>\r\n<!-- edited -->\r\n<svg\r\n/>'),
    ],
)
def test_a_file_that_an_editor_has_saved_is_still_of_its_kind(project, words, old):
    project.write("saved", old.encode())
    assert project.judge(*words.split(), "saved").status == 0
    assert project.read("saved").startswith(STARTS[words])


def test_a_file_that_is_saved_during_the_run_is_kept(project):
    result = project.judge("--cmd", "tee saved", "--json", "saved")
    assert (result.status, project.read("saved")) == (2, "ok\n")


@pytest.mark.parametrize("words", [RUN, SHOW])
@pytest.mark.parametrize("name", ["gone/saved", "testcases"])
def test_a_place_that_can_hold_no_file_is_refused_before_anything_runs(project, words, name):
    result = project.judge(*words.split(), name)
    assert (result.status, result.out, name in result.err) == (2, "", True)


@pytest.mark.parametrize("words", [RUN, SHOW])
def test_a_device_and_a_pipe_are_written_to(project, words):
    assert project.judge(*words.split(), os.devnull).status == 0
    assert STARTS[words] in project.judge_apart(*words.split(), "/dev/stdout").out
    script = f'mkfifo pipe; "$@" {words} pipe > /dev/null & cat pipe; wait $!'
    result = in_a_shell(project, script)
    assert (result.status, result.out.startswith(STARTS[words])) == (0, True)


@pytest.mark.parametrize("words", [RUN, SHOW])
@pytest.mark.parametrize("stream", STREAMS)
@pytest.mark.parametrize("is_alike", [False, True], ids=["any log", "a log of its kind"])
def test_a_log_is_added_to(project, words, stream, is_alike):
    earlier = STARTS[words] * is_alike + "kept\n"
    project.write("log", earlier.encode())
    assert in_a_shell(project, f'"$@" {words} {stream} log').status == 0
    assert project.read("log").startswith(earlier)
    assert STARTS[words] in project.read("log").removeprefix(earlier)


@pytest.mark.parametrize("stream", STREAMS[:2])
def test_so_it_is_where_a_streams_name_has_a_stat_of_its_own(project, stream):
    project.write("log", "kept\n")
    as_on_macos = "import os, judge.cli; os.path.samestat = lambda *_: 0; exit(judge.cli.main())"
    script = f'"$0" -c "{as_on_macos}" {RUN} {stream} log'
    assert call(["sh", "-c", script, sys.executable], project.root).status == 0
    assert project.read("log").startswith("kept\n")
    assert STARTS[RUN] in project.read("log")


def test_a_numbered_file_in_a_folder_named_fd_is_no_stream(project):
    project.write("fd/1", SOURCE)
    assert project.judge(*RUN.split(), "fd/1").status == 2


@pytest.mark.parametrize("target", ["/dev/stdout >", "/dev/fd/1 >", "/dev/stdout | cat >"])
def test_on_stdout_the_picture_stands_alone(project, target):
    for number in range(11):  # enough for a note on those that are left out
        project.pair(f"many/{number}")
    assert in_a_shell(project, f'"$@" show p many --svg {target} o.svg').status == 0
    assert ElementTree.parse(project.root / "o.svg").getroot().tag.endswith("}svg")


@pytest.mark.parametrize("target", ["o.svg", "/dev/stderr 2> o.svg", "/dev/fd/3 3> o.svg"])
def test_elsewhere_it_comes_with_the_drawing(project, target):
    assert "p/1, case 1 of 1" in in_a_shell(project, f'"$@" {SHOW} {target}').out
    assert project.read("o.svg").startswith(STARTS[SHOW])


def test_a_report_keeps_its_place_among_a_scripts_other_output(project):
    in_a_shell(project, f'{{ echo before; "$@" {RUN} /dev/stdout; echo after; }} > log')
    before, verdict, _, *report, after = project.read("log").splitlines()
    assert (before, verdict[:2], after) == ("before", "AC", "after")
    assert json.loads("".join(report))["cases"][0]["verdict"] == "AC"


@pytest.mark.parametrize(
    "words", ["q --json r.json", "--json=r.json --solution gone.py", "run -j 0 --json r.json"]
)
def test_a_refused_run_empties_the_old_report_in_place(project, words):
    assert project.judge(*RUN.split(), "r.json").status == 0
    (project.root / "link").hardlink_to(project.root / "r.json")
    assert project.judge(*words.split()).status == 2
    assert (project.read("r.json"), project.read("link")) == ("", "")


def test_a_refused_run_makes_no_report_and_keeps_a_log(project):
    project.write("log", "kept\n")
    before = project.files()
    assert project.judge("q", "--json", "r.json").status == 2
    assert in_a_shell(project, '"$@" q --json /dev/stdout >> log').status == 2
    assert project.files() == before
