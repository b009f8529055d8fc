"""The `verify` command."""

import re
import sys
import tracemalloc
from ast import literal_eval
from pathlib import Path
from unittest.mock import patch

import pytest
from support import call

from testcases.p3969 import problem as board

FOLDER = "testcases/aplusb"
SUBTRACTS = "# verdict: WA\na, b = map(int, input().split())\nprint(a - b)"


@pytest.fixture
def sound(aplusb):
    code = aplusb.read(f"{FOLDER}/problem.py")
    aplusb.write(f"{FOLDER}/problem.py", code + "generated = lambda: {'made': '5 6'}")
    aplusb.write(f"{FOLDER}/wrong/subtracts.py", SUBTRACTS)
    aplusb.pair("made", "5 6\n", "11\n", "aplusb")
    return aplusb


def test_sound_data_is_verified(sound):
    result = sound.judge("verify")
    assert result.status == 0
    assert "wrong/subtracts.py earns WA on made" in result.out
    assert "skip" not in result.out


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"a.in": "1 x", "a.out": "1"}, "a: line 1"),
        ({"a.in": "1 1", "a.out": "3"}, "differs from the reference"),
        ({"a.in": "1 1"}, "no answer file"),
        ({"a.in": "9999999999 0", "a.out": "9999999999"}, f"say why in {FOLDER}/a.outside"),
        ({"a.in": "1 1", "a.out": "2", "a.outside": "stale"}, "within the statement; delete"),
        ({"made.in": "6 5"}, "not as generated"),
        ({"wrong/right.py": "# verdict: WA\nprint(11)"}, "a pair is missing"),
        ({"wrong/crash.py": "# verdict: WA\nexit(1)"}, "declares WA but earns RE"),
        ({"wrong/mute.py": "print(0)"}, "declares nothing"),
        (
            {
                "a.in": "9999999999 0",
                "a.out": "9999999999",
                "a.outside": "on purpose",
                "wrong/right.py": "# verdict: WA\nprint(11)",
            },
            "a pair is missing",
        ),
    ],
)
def test_each_fault_is_found(sound, files, cause):
    for name, content in files.items():
        sound.write(f"{FOLDER}/{name}", content)
    result = sound.judge("verify")
    assert result.status == 1
    assert cause in result.out
    assert result.out.endswith("\n1 fault\n")


def test_a_missing_generated_pair_is_a_fault_that_write_mends(sound):
    before = sound.files()
    for path in sound.root.glob(f"{FOLDER}/made.*"):
        path.unlink()
    assert "made is missing" in sound.judge("verify").out
    assert sound.judge("verify", "--write").status == 0
    assert sound.files() == before


def advised_files(project, verb):
    return re.search(f"; {verb} (.*?)( out of testcases/)?, then", project.judge("verify").out)[1]


def test_an_extended_generated_pair_is_kept_by_the_advice(sound):
    sound.pair("made", "5 6\n1 2\n", "11\n3\n", "aplusb")
    for name in advised_files(sound, "rename").split(", "):
        (sound.root / name).rename(sound.root / name.replace("made", "mine"))
    assert sound.judge("verify", "--write").status == 0
    assert [sound.read(f"{FOLDER}/{it}.out") for it in ("made", "mine")] == ["11\n", "11\n3\n"]


def test_an_answer_whose_generated_input_is_gone_is_kept_and_the_advice_works(sound):
    (sound.root / FOLDER / "made.in").unlink()
    before = sound.files()
    assert (sound.judge("verify", "--write").status, sound.files()) == (1, before)
    (sound.root / advised_files(sound, "move")).rename(sound.root / "kept")
    assert sound.judge("verify", "--write").status == 0


@pytest.mark.parametrize("stored", [None, "mine"], ids=["new", "left behind"])
def test_a_generated_pair_outside_the_statement_gets_its_declaration(sound, stored):
    code = sound.read(f"{FOLDER}/problem.py")
    sound.write(f"{FOLDER}/problem.py", code.replace("'5 6'", "'5 6', 'huge': '9999999999 0'"))
    if stored:
        sound.write(f"{FOLDER}/huge.outside", stored)
    assert sound.judge("verify", "--write").status == 0
    assert sound.read(f"{FOLDER}/huge.outside") == (stored or "9999999999 is beyond 10^9\n")
    assert not (sound.root / FOLDER / "made.outside").exists()


def test_write_holds_few_answers_at_once_and_solves_each_input_once(project):
    hooks = """
        generated = lambda: {str(i): str(i) for i in range(50)}
        def solve(text):
            with open("solved", "a") as log: log.write(text)
            return "x" * 10**5
    """
    project.write("testcases/p/problem.py", hooks)
    project.judge("verify")  # so that the imports are not counted
    tracemalloc.start()
    with patch("judge.commands.verify.audit", return_value=[]):
        status = project.judge("verify", "--write").status
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert (status, project.read("solved").split()) == (0, [str(i) for i in range(50)])
    assert peak < 20 * 10**5


def test_write_does_not_list_a_folder_for_each_pair(project):
    hooks = "solve = str\ngenerated = lambda: {str(i): str(i) for i in range(50)}"
    project.write("testcases/p/problem.py", hooks)
    with patch.object(Path, "iterdir", autospec=True, side_effect=Path.iterdir) as listed:
        assert project.judge("verify", "--write").status == 0
    assert listed.call_count < 5


def test_a_malformed_generated_pair_is_not_written(sound):
    sound.write(
        f"{FOLDER}/problem.py",
        sound.read(f"{FOLDER}/problem.py").replace("'made': '5", "'new': 'x"),
    )
    before = sound.files()
    error = sound.judge("verify", "--write").err
    assert "new is malformed: line 1: expected two integers" in error
    assert sound.files() == before


GENERATED = "generated = lambda: {'a': '1', 'deep/b': '2'}\n"
SILENT = "solve = lambda text: ''\n"


@pytest.mark.parametrize("stored", [None, "", "1"], ids=["no pair yet", "blank", "answered"])
@pytest.mark.parametrize(
    "hooks",
    [SILENT, "solve = lambda text: ' \\n'", SILENT + "check = lambda input, output, answer: None"],
    ids=["nothing", "spaces", "a check that passes silence"],
)
def test_a_silent_reference_writes_nothing(project, hooks, stored):
    project.write("testcases/p/problem.py", GENERATED + hooks)
    if stored is not None:
        project.pair("a", "1\n", stored)
    before = project.files()
    result = project.judge("verify", "--write")
    assert (result.status, project.files()) == (2, before)
    assert "a reference program must read stdin and print" in result.err


@pytest.mark.parametrize(
    ("hooks", "answers"),
    [
        ("solve = lambda text: text.replace('1\\n', '')", ["", "2\n"]),
        ("solve = lambda text: text.replace('2\\n', '')", ["1\n", ""]),
        (
            SILENT + "check = lambda input, output, answer: None if output == input else 'no'",
            ["", ""],
        ),
    ],
    ids=["the first is empty", "the last is empty", "a check that needs no answer"],
)
def test_a_rightly_empty_answer_is_written_even_if_it_alone_is_missing(project, hooks, answers):
    project.write("testcases/p/problem.py", GENERATED + hooks)
    for name, answer in zip(["a", "deep/b"], answers, strict=True):
        for path in project.root.glob(f"testcases/p/{name}.*"):
            path.unlink()
        assert not project.judge("verify", "--write").err
        assert project.read(f"testcases/p/{name}.out") == answer
    assert project.judge("--cmd=true").status == 1


def test_blank_goes_by_the_rule_of_the_pairs_own_folder(project):
    project.write("testcases/p/problem.py", GENERATED + "solve = lambda text: '\\n'")
    project.write("testcases/p/deep/problem.toml", "compare = 'exact'")
    assert project.judge("verify", "--write").status == 0


def test_answers_that_are_all_rightly_empty_can_be_added_as_advised(project):
    project.write("testcases/p/problem.py", GENERATED + SILENT)
    advice = re.search("use `add` and give (.*)", project.judge("verify", "--write").err)[1]
    for name, text in ("a", "1"), ("deep/b", "2"):
        project.write("input", text)
        assert project.judge("add", "p", name, "--input=input", *advice.split()).status == 0
    assert project.judge("verify", "--write").status == 0


@pytest.mark.parametrize("solve", [SILENT, "solve = str\n"], ids=["silent", "sound"])
def test_every_missing_input_is_validated_first(project, solve):
    hooks = GENERATED.replace("'2'", "'x'") + solve + "validate = lambda text: [] * int(text)"
    project.write("testcases/p/problem.py", hooks)
    before = project.files()
    assert "deep/b is malformed" in project.judge("verify", "--write").err
    assert project.files() == before


def test_no_generated_board_depends_on_a_named_pair(project):
    project.copy_problem("p3969")
    show = "from testcases.p3969.problem import generated; print(generated())"
    with_no_pairs = call([sys.executable, "-c", show], project.root, PYTHONPATH=str(project.root))
    assert literal_eval(with_no_pairs.out) == board.generated()


def test_a_bare_folder_is_not_called_verified(project):
    project.pair()
    result = project.judge("verify")
    assert result.status == 2
    assert "define validate(" in result.out
