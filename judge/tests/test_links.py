"""Folders of pairs that are kept elsewhere, and links that lead nowhere."""

import re
from pathlib import Path
from unittest.mock import patch

import pytest
from support import call

from judge.problem.links import dead_link_message

dead_links = pytest.mark.parametrize("is_loop", [False, True], ids=["gone", "to itself"])


@pytest.fixture
def link(aplusb):
    def make(name, target):
        (aplusb.root / "testcases" / name).symlink_to(target)

    aplusb.pair("deep/1", "1 2", "3", "aplusb")
    return make


@pytest.fixture
def dead_link(link, is_loop):
    def make(name):
        """Return what the judge should say of it."""
        target = Path(name).name if is_loop else "../gone"
        link(name, target)
        return f"testcases/{name} is a dead link to {target}; mend or remove it"

    return make


@dead_links
@pytest.mark.parametrize("folder", ["", "aplusb/", "aplusb/deep/"])
@pytest.mark.parametrize("name", ["mine", "tjoi2014.day1", "1.two-sum", "data.zip"])
def test_a_dead_link_is_je_and_the_rest_still_run(aplusb, dead_link, folder, name):
    message = dead_link(folder + name)
    good, dead = sorted(aplusb.report(), key=lambda pair: pair["verdict"])
    assert (good["verdict"], dead["verdict"], dead["detail"]) == ("AC", "JE", message)


@dead_links
@pytest.mark.parametrize("name", ["aplusb/tjoi2014.day1", "1.two-sum"])
@pytest.mark.parametrize("command", ["run --solution=a.py", "verify", "rehearse"])
def test_no_other_command_passes_it(aplusb, dead_link, command, name):
    for program in "a.py", "main_1.two-sum.py":
        aplusb.write(program, "print(3)")
    assert aplusb.judge(*command.split()).status == 0
    message = dead_link(name)
    result = aplusb.judge(*command.split())
    assert (result.status, message in result.out) == (1, True)


def test_a_link_that_is_mended_or_removed_fails_nothing(aplusb, link):
    link("aplusb/day.1", "../../elsewhere")
    link("aplusb/day.2", "gone")
    assert aplusb.verdicts() == {"day.1/": "JE", "day.2/": "JE", "deep/1": "AC"}
    aplusb.write("elsewhere/a.in", "1 1")
    aplusb.write("elsewhere/a.out", "2")
    (aplusb.root / "testcases/aplusb/day.2").unlink()
    assert aplusb.verdicts() == {"day.1/a": "AC", "deep/1": "AC"}


@dead_links
@pytest.mark.parametrize(
    ("name", "other_side", "pair"),
    [
        ("a.in", "a.out", "a"),
        ("a.OUT", "a.in", "a"),
        ("a.ans", "a.in", "a"),
        ("input1.txt", "output1.txt", "input1"),
    ],
)
def test_a_dead_link_named_as_data_fails_only_its_pair(aplusb, dead_link, name, other_side, pair):
    message = dead_link(f"aplusb/{name}")
    aplusb.write(f"testcases/aplusb/{other_side}", "1 2")
    details = {it["name"]: it["detail"] for it in aplusb.report()}
    assert details == {"deep/1": "", pair: message}


@dead_links
@pytest.mark.parametrize("name", ["problem.py", "problem.toml", "deep/problem.toml"])
def test_a_dead_link_to_hooks_or_settings_is_called_so(aplusb, dead_link, name):
    (aplusb.root / "testcases/aplusb" / name).unlink(missing_ok=True)
    message = dead_link(f"aplusb/{name}")
    result = aplusb.judge()
    assert message in result.out + result.err


def test_a_link_to_a_file_that_we_may_not_see_is_not_called_dead(tmp_path):
    (tmp_path / "link").symlink_to("private/data")
    with patch.object(Path, "stat", side_effect=PermissionError):
        assert dead_link_message(tmp_path / "link") == ""


@pytest.mark.parametrize("folder", [".", "aplusb"])
@pytest.mark.parametrize(
    ("name", "target"),
    [
        ("statement.pdf", "../gone.pdf"),
        ("brute.cpp", "gone"),
        ("mine.bak", "gone"),
        ("notes.txt", "gone"),
        ("notes.md", "notes.md"),
        ("README", "../gone/README"),
        (".#brute", "me@host.4242:1700000000"),
        (".#1.in", "me@host.4242:1700000000"),
    ],
)
def test_a_dead_link_with_an_ignored_name_fails_nothing(aplusb, link, folder, name, target):
    link(f"{folder}/{name}", target)
    assert aplusb.verdicts() == {"deep/1": "AC"}


def test_a_working_link_to_a_file_is_no_folder(aplusb, link):
    link("aplusb/brute", aplusb.write("brute", ""))
    assert aplusb.verdicts() == {"deep/1": "AC"}


def test_an_input_in_a_linked_folder_is_answered_as_advised_and_only_once(aplusb, link):
    aplusb.write("elsewhere/new.in", "1 2")
    link("aplusb/mine", "../../elsewhere")
    command = re.search("to answer it: (.*)", aplusb.judge().out)[1]
    assert "AC   aplusb/mine/new" in call(["sh", "-c", command], aplusb.root).out
    assert aplusb.read("elsewhere/new.out") == "3\n"
    aplusb.write("elsewhere/new.out", "4")
    assert "new.out exists already" in call(["sh", "-c", command], aplusb.root).err
    assert aplusb.verdicts() == {"deep/1": "AC", "mine/new": "WA"}


@dead_links
@pytest.mark.parametrize(
    ("command", "refusal"),
    [
        ("add aplusb mine/new --input=input", "{link}/new.out: {cause}"),
        ("add aplusb new --input={link}", "{link}: {cause}"),
        ("run --json={link}/report.json", "{link}/report.json: --json takes a file in a real"),
        ("run --solution={link}/a.py", "no such file: {link}/a.py"),
    ],
)
def test_a_path_through_a_dead_link_is_refused(aplusb, dead_link, is_loop, command, refusal):
    link, cause = "testcases/aplusb/mine", "Too many levels" if is_loop else "No such file"
    aplusb.write("input", "1 2")
    dead_link("aplusb/mine")
    before = aplusb.files()
    result = aplusb.judge(*command.format(link=link).split())
    assert (result.status, refusal.format(link=link, cause=cause) in result.err) == (2, True)
    assert aplusb.files() == before
