"""Folders of pairs that are kept elsewhere, and links that lead nowhere."""

import re

import pytest
from support import call

DEAD = [("../gone", "No such file"), ("mine", "Too many levels")]
dead_links = pytest.mark.parametrize(("target", "cause"), DEAD, ids=["gone", "to itself"])


@pytest.fixture
def link(aplusb):
    def make(name, target):
        (aplusb.root / "testcases" / name).symlink_to(target)

    aplusb.pair("deep/1", "1 2", "3", "aplusb")
    return make


@dead_links
@pytest.mark.parametrize("name", ["aplusb/mine", "aplusb/deep/mine", "mine"])
def test_a_dead_link_is_je_and_the_rest_still_run(aplusb, link, name, target, cause):
    link(name, target)
    good, dead = sorted(aplusb.report(), key=lambda pair: pair["verdict"])
    assert (good["verdict"], dead["verdict"]) == ("AC", "JE")
    assert f"cannot read testcases/{name}: {cause}" in dead["detail"]


@dead_links
@pytest.mark.parametrize("name", ["aplusb/mine", "mine"])
@pytest.mark.parametrize("command", ["run --solution=a.py", "verify", "rehearse"])
def test_no_other_command_passes_it(aplusb, link, command, name, target, cause):
    for program in "a.py", "main_mine.py":
        aplusb.write(program, "print(3)")
    assert aplusb.judge(*command.split()).status == 0
    link(name, target)
    result = aplusb.judge(*command.split())
    assert (result.status, f"cannot read testcases/{name}: {cause}" in result.out) == (1, True)


@pytest.mark.parametrize("folder", [".", "aplusb"])
@pytest.mark.parametrize(
    ("name", "target"),
    [
        ("statement.pdf", "../gone.pdf"),
        ("plan.org", "gone"),
        ("notes.md", "notes.md"),
        ("README", "../gone/README"),
        (".#brute", "me@host.4242:1700000000"),
        (".#1.in", "me@host.4242:1700000000"),
    ],
)
def test_a_dead_link_to_a_document_or_a_lock_file_fails_nothing(aplusb, link, folder, name, target):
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
    "command",
    [
        "add aplusb mine/new --input=input",
        "add aplusb new --input=testcases/aplusb/mine",
        "run --json=testcases/aplusb/mine/report.json",
        "run --solution=testcases/aplusb/mine/a.py",
    ],
)
def test_a_path_through_a_dead_link_is_refused_by_name(aplusb, link, command, target, cause):
    aplusb.write("input", "1 2")
    link("aplusb/mine", target)
    before = aplusb.files()
    result = aplusb.judge(*command.split())
    assert (result.status, "testcases/aplusb/mine" in result.err) == (2, True)
    assert cause in result.err or command.startswith("run")
    assert aplusb.files() == before
