"""Finding pairs and settings, saved as people save them."""

import os
import re

import pytest
from support import call, needs

from judge.problem.matching import answer_path, match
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


@pytest.mark.parametrize(
    ("stdin", "answer", "name"),
    [
        ("in/a.txt", "out/a.txt", "in/a"),
        ("in/a_00.in", "out/a_00.out", "in/a_00"),
        ("input/input00.txt", "output/output00.txt", "input/input00"),
        ("tests/01", "tests/01.a", "tests/01"),
        ("a.in.txt", "a.out.txt", "a.in"),
        ("a.in", "a.out.txt", "a"),
        ("input1.json", "output1.json", "input1.json"),
        ("test_inputs/a.csv", "test_outputs/a.csv", "test_inputs/a.csv"),
        ("in/notes.txt", "out/notes.txt", "in/notes"),
        ("input/input1.txt", "expected/output1.txt", "input/input1"),
        ("7.inp", "7.oup", "7.inp"),
        ("IN1.TXT", "ANS1.TXT", "IN1"),
        ("task.in.1a", "task.out.1a", "task.in.1a"),
        ("SampleInput.txt", "SampleOutput.txt", "SampleInput"),
        ("1/input.txt", "1/expected_output.txt", "1/input"),
        ("输入/1.txt", "输出/1.txt", "输入/1"),
        ("ride/I.10", "ride/O.10", "ride/I.10"),
        ("in/random.max", "out/random.max", "in/random.max"),
        ("in/time-out.txt", "out/time-out.txt", "in/time-out"),
        ("out/fill-in.in", "out/fill-in.ans", "out/fill-in"),
    ],
)
def test_an_answers_path_is_its_inputs_with_in_turned_into_out(stdin, answer, name):
    assert match([stdin, answer, "main.txt", "mout.txt"]) == [(name, [stdin], [answer])]


def test_words_within_names_do_not_pair_what_the_suffixes_keep_apart():
    files = ["x-in.in", "x-in.out", "x-out.in", "x-out.out"]
    assert match(files) == [("x-in", files[:1], files[1:2]), ("x-out", files[2:3], files[3:])]
    folders = ["in/x-in", "in/x-out", "out/x-in", "out/x-out"]
    assert match(folders) == [(path, [path], [f"out{path[2:]}"]) for path in folders[:2]]
    assert match(["İn/1", "out/1"]) == [("İn/1", ["İn/1"], []), ("out/1", [], ["out/1"])]
    assert match(files[::2]) == [("x-in", files[:1], []), ("x-out", files[2:3], [])]


def test_numbered_and_shelved_copies_are_not_judged():
    files = ["a.in", "a.out", "a.in.1", "a.out.1", "b.in.off", "b.out.off"]
    assert match(files) == [("a", ["a.in"], ["a.out"])]


BINARY = {
    "like UTF-16 with no BOM": b"a\0b\n",
    "CR": b"\r\0\0\0",
    "CRLF": b"\r\n\0\0",
    "Ctrl-Z": b"\0\0\0\x1a",
    "not UTF-8": b"\xc8\0\0\0",
    "a UTF-8 BOM": b"\xef\xbb\xbf\0",
    "a UTF-16 BOM": b"\xff\xfe\r\0\0\0",
}


@pytest.mark.parametrize("data", BINARY.values(), ids=BINARY)
def test_data_with_a_nul_reaches_the_program_as_it_is(project, data):
    project.pair(stdin=data, answer=data.hex())
    assert project.attempt("print(open(0, 'rb').read().hex())")["verdict"] == "AC"


@pytest.mark.parametrize("data", BINARY.values(), ids=BINARY)
def test_add_stores_data_with_a_nul_as_it_is(project, data):
    project.write("main_p.py", "open(1, 'wb').write(open(0, 'rb').read())")
    project.write("data", data)
    assert project.judge("add", "p", "1", "--input=data", "--output=data").status == 0
    assert [path.read_bytes() for path in project.root.glob("testcases/p/1.*")] == [data, data]


def test_a_generated_pair_with_a_nul_is_stored_as_it_is(project):
    hooks = "solve = str\nsplit = lambda text: [text]\ngenerated = lambda: {'1': '\\r\\0\\0\\0'}"
    project.write("testcases/p/problem.py", hooks)
    assert project.judge("verify", "--write").status == 0
    assert [path.read_bytes() for path in project.root.glob("testcases/p/1.*")] == [b"\r\0\0\0"] * 2


def test_a_program_that_takes_a_binary_cr_for_a_newline_is_wrong(project):
    project.pair(stdin=b"\r\0\0\0", answer=b"\r\0\0\0")
    assert project.verdicts("--cmd", "cat") == {"1": "AC"}
    assert project.verdicts("--cmd", r"tr '\r' '\n'") == {"1": "WA"}


def test_a_pair_in_two_folders_is_judged_and_a_rival_answer_is_named(project):
    project.pair()
    project.write("testcases/p/in/a.txt", "ok")
    project.write("testcases/p/out/a.txt", "no")
    assert project.verdicts("--cmd", "cat") == {"1": "AC", "in/a": "WA"}
    project.write("testcases/p/ans/a.txt", "ok")
    [pair] = project.report("--cmd", "cat", "--case", "a.txt")
    assert pair["verdict"] == "JE"
    assert "testcases/p/ans/a.txt and testcases/p/out/a.txt differ" in pair["detail"]


def test_many_files_alike_get_one_note_and_an_archive_its_own(project):
    project.pair()
    for name in "data.zip", *(f"data/{i}.txt" for i in range(40)):
        project.write(f"testcases/p/{name}", "x")
    archive, halves, _, _ = project.judge("--cmd", "cat").out.splitlines()
    assert archive in project.judge("verify").out
    assert archive == "note: testcases/p/data.zip is passed over: unzip it, or remove it"
    assert " and 37 more are passed over: no pair found" in halves


LAYOUTS = [
    ("in/2.txt", "out/2.txt"),
    ("input/input01.txt", "output/output01.txt"),
    ("tests/02", "tests/02.a"),
    ("in/b.txt", "out/b.txt"),
    ("in/3", "out/3"),
    ("2.in", "2.out"),
    ("a.in.txt", "a.out.txt"),
    ("7.inp", "7.out"),
    ("输入/1.txt", "输出/1.txt"),
    ("in/time-out.txt", "out/time-out.txt"),
    ("I.1", "O.1"),
]


@pytest.mark.parametrize(("side", "cause"), [(0, "has no answer file"), (1, "no input file for")])
@pytest.mark.parametrize("layout", LAYOUTS, ids=lambda layout: layout[0])
def test_half_a_pair_is_je_in_every_layout(project, layout, side, cause):
    project.pair("whole")
    project.write(f"testcases/p/{layout[side]}", "ok")
    [half] = (pair for pair in project.report("--cmd", "cat") if pair["name"] != "whole")
    assert half["verdict"] == "JE"
    assert cause in half["detail"]
    assert layout[side] in half["detail"]


@pytest.mark.parametrize(
    "name",
    [
        "output.txt",
        "output1.txt",
        "input_format.txt",
        "gen_input",
        "gen_input.rb",
        "out.log",
        "answers.json",
        "2024",
        "in/Thumbs.db",
        "helpers/in/1.txt",
        "submissions/out/log.txt",
        "output_validators/x/tests/1",
    ],
)
def test_a_side_file_gets_a_note_and_fails_nothing(project, name):
    project.pair()
    project.write(f"testcases/p/{name}", "x")
    result = project.judge("--cmd", "cat")
    assert (result.status, f"testcases/p/{name} is passed over" in result.out) == (0, True)


@pytest.mark.parametrize("name", ["2.ans", "input2.txt"])
def test_its_nearest_kin_is_half_a_pair(project, name):
    project.pair()
    project.write(f"testcases/p/{name}", "x")
    assert sorted(project.verdicts("--cmd", "cat").values()) == ["AC", "JE"]


@pytest.mark.parametrize(("stdin", "answer"), LAYOUTS)
def test_a_lone_input_is_answered_in_its_own_layout(aplusb, stdin, answer):
    assert answer_path(stdin) == answer
    path = aplusb.write(f"testcases/aplusb/{stdin}", "1 2")
    [name] = aplusb.verdicts()
    assert aplusb.judge("add", "aplusb", name, "--input", path).status == 0
    assert aplusb.read(f"testcases/aplusb/{answer}") == "3\n"
    assert aplusb.verdicts() == {name: "AC"}


def test_a_polygon_package_without_answers_does_not_pass(project):
    package = """
        tests/01 statements/english/example.01 statements/english/example.01.a problem.xml
        files/tests/checker-tests/01 files/tests/checker-tests/01.a files/tests/checker-tests/01.o
        files/tests/validator-tests/01 statement-sections/english/input.tex scripts/gen-answer.sh
        helpers/input_template.txt output_validators/check/Makefile
        solutions/wrong-answer.cpp.desc
    """
    for name in package.split():
        project.write(f"testcases/p/{name}", "ok")
    verdicts = project.verdicts("--cmd", "cat")
    assert verdicts == {"statements/english/example.01": "AC", "tests/01": "JE"}
    assert "self-tests of a checker" in project.judge("--cmd", "cat").out


def test_litter_is_passed_over_in_silence(project):
    project.pair()
    litter = "notes.txt README.md 1.in~ 1.in.bak .1.in.swp ._1.in #1.in# .DS_Store __MACOSX/1.in"
    litter += " 1.out.bak LICENSE.txt in/README.md out/README.md input.py output.py Makefile"
    litter += " 1.in:Zone.Identifier 1.out:Zone.Identifier"
    for name in litter.split():
        project.write(f"testcases/p/{name}", "x")
    project.write("testcases/p/problem.toml", "")
    result = project.judge("--cmd", "cat")
    assert result.status == 0
    assert len(result.out.splitlines()) == 2


PROGRAMS = {
    "ELF": b"\x7fELF\2\1\1\0",
    "Mach-O": 0xFEEDFACF.to_bytes(8, "little"),
    "32-bit Mach-O": 0xFEEDFACE.to_bytes(8, "little"),
    "universal": 0xCAFEBABE_00000002.to_bytes(8, "big"),
}


@pytest.mark.parametrize("program", PROGRAMS.values(), ids=PROGRAMS)
@pytest.mark.parametrize("name", ["p/a.out", "p/deep/BRUTE.OUT", "p/1.out", "a.out"])
def test_a_compiled_program_named_like_an_answer_is_passed_over_in_silence(project, name, program):
    project.write("testcases/p/1.in", "ok")
    project.write("testcases/p/1.ans", "ok")
    project.write(f"testcases/{name}", program)
    result = project.judge("--cmd", "cat")
    assert (result.status, len(result.out.splitlines())) == (0, 2)


@needs("cc")
def test_so_is_what_a_real_compiler_leaves(project):
    project.pair()
    source = project.write("testcases/p/x.c", "int main() { return 0; }")
    assert call(["cc", "x.c"], source.parent).status == 0
    assert project.verdicts("--cmd", "cat") == {"1": "AC"}


@pytest.mark.parametrize(
    ("name", "content"),
    [("a.out", b"ELF\n"), ("a.out", b""), ("a.out", b"\0\xff\1"), ("a.in", PROGRAMS["ELF"])],
)
def test_any_other_lone_file_stays_je_though_it_is_executable(project, name, content):
    project.pair()
    project.write(f"testcases/p/{name}", content).chmod(0o755)
    assert project.verdicts("--cmd", "cat") == {"1": "AC", "a": "JE"}


def test_an_input_beside_a_compiled_a_out_is_je_and_is_answered_in_another_file(aplusb):
    aplusb.pair("a", "1 2", PROGRAMS["ELF"], "aplusb")
    [pair] = aplusb.report()
    assert (pair["verdict"], "such as testcases/aplusb/a.ans" in pair["detail"]) == ("JE", True)
    command = re.search("to answer it: (.*)", pair["detail"])[1]
    assert call(["sh", "-c", command], aplusb.root).status == 0
    assert aplusb.verdicts() == {"a": "AC"}
    assert (aplusb.root / "testcases/aplusb/a.out").read_bytes() == PROGRAMS["ELF"]


def test_a_new_pair_never_takes_a_compiled_programs_place(aplusb):
    aplusb.write("testcases/aplusb/a.out", PROGRAMS["ELF"])
    before = aplusb.files()
    result = aplusb.judge_apart("add", "aplusb", "a", stdin=b"1 2")
    assert (result.status, "a.out exists already" in result.err) == (2, True)
    assert aplusb.files() == before


@pytest.mark.parametrize(
    "name",
    [
        "p/1.i",
        "p/2.in.off",
        "p/data.txt",
        "data.tar.gz",
    ],
)
def test_a_near_miss_is_named(project, name):
    project.pair()
    project.write(f"testcases/{name}", "x")
    result = project.judge("--cmd", "cat")
    assert (result.status, f"testcases/{name} is passed over" in result.out) == (0, True)


@pytest.mark.parametrize(
    "names",
    [
        "2.expected 2.txt",
        "t1.txt t1_ans.txt",
        "2.dat 2.sol",
        "2.DAT 2.res",
        "2.txt 2.sol",
        "deep/a.i07 deep/a.o7",
        "a.i2 a.r2",
        "a.d2 a.o2",
    ],
)
def test_two_files_with_one_number_are_je_until_they_are_named_as_a_pair(project, names):
    project.pair()
    paths = [project.write(f"testcases/p/{name}", "ok") for name in names.split()]
    [refused] = (pair for pair in project.report("--cmd", "cat") if pair["verdict"] != "AC")
    assert refused["verdict"] == "JE"
    assert all(word in refused["detail"] for word in [*names.split(), "NAME.in", "NAME.out"])
    for path, name in zip(paths, ("2.in", "2.out"), strict=True):
        path.rename(project.root / "testcases/p" / name)
    assert project.verdicts("--cmd", "cat") == {"1": "AC", "2": "AC"}


@pytest.mark.parametrize(
    "names",
    [
        "1.res 1.err",
        "in/5.res in/5.err",
        "6.res 6.err",
        "brute2 gen2",
        "brute.f90 gen.f90",
        "2.dat 3.sol",
        "p3969_statement.txt p3969_notes.txt",
        "fig1.eps fig1.asy",
        "sol2.o sol2.d",
        "2026-01-02-ideas.txt 2026-01-02-plan.txt",
        "out/fig1.eps out/fig1.asy",
        "../week1.txt ../plan1.txt",
        "a/2.dat b/2.sol",
        "helpers/2.dat helpers/2.sol helpers/Problem.py",
        "wrong/2.dat wrong/2.sol submissions/2.dat submissions/2.sol",
        "output.txt output2.txt out.log answers.json data.zip 1.png 3.in.off gen2 2.png 2.cpp",
    ],
)
def test_side_files_that_share_a_number_fail_nothing(project, names):
    project.pair()
    for name in "in/5.txt", "out/5.txt", "6.in.txt", "6.out.txt", *names.split():
        project.write(f"testcases/p/{name}", "ok")
    assert project.verdicts("--cmd", "cat") == {"1": "AC", "6.in": "AC", "in/5": "AC"}


def test_notes_that_are_named_for_the_problem_do_not_fail_its_rehearsal(project):
    project.copy_problem("p3969", "sample")
    for name in "p3969_statement.txt", "p3969_notes.txt":
        project.write(f"testcases/p3969/{name}", "words")
    assert project.judge("rehearse").status == 0


def test_numbered_data_beside_the_problems_is_refused(project):
    project.pair()
    for name in "2.dat", "2.sol":
        project.write(f"testcases/{name}", "ok")
    result = project.judge("--cmd", "cat")
    assert (result.status, "no problem owns testcases/2.dat" in result.err) == (2, True)


@pytest.mark.parametrize("command", ["run", "run p", "verify", "rehearse"])
@pytest.mark.parametrize(
    ("name", "remedy"),
    [
        *(
            (name, "into testcases/<problem>/")
            for name in ("a.in", "a.out", "a.ans", "problem.toml", "problem.py")
        ),
        ("p/problem.toml.txt", "rename it to problem.toml"),
        ("p/deep/Problem.toml", "rename it to problem.toml"),
        ("p/problem.py.txt", "rename it to problem.py"),
        ("p/Problem.py", "rename it to problem.py"),
    ],
)
def test_a_file_that_would_not_be_read_is_refused(project, command, name, remedy):
    project.pair()
    project.write("main_p.py", "print('ok')")
    project.write(f"testcases/{name}", "")
    result = project.judge(*command.split())
    assert (result.status, result.out) == (2, "")
    assert f"testcases/{name}" in result.err
    assert remedy in result.err


@pytest.mark.parametrize(
    "command",
    ["run", "run p", "run P --cmd=cat", "verify", "rehearse", "stress P", "show p 1", "add P new"],
)
@pytest.mark.parametrize("submission", ["main_p.py", "main_p.cpp", "main_P.py"])
def test_a_problems_folder_in_another_letter_case_is_refused(project, command, submission):
    project.pair()
    project.pair("2", problem="P")
    project.write(submission, "")
    before, result = project.files(), project.judge(*command.split())
    assert (result.status, result.out, project.files()) == (2, "", before)
    named = re.findall(r"testcases/(\w)/", result.err)
    assert named == (["p", "P"] if submission == "main_P.py" else ["P", "p"])


@pytest.mark.parametrize(
    ("advice", "judged"),
    [("mv P/* p/ && rmdir P", ["p/1", "p/2"]), ("mv P other", ["other/2", "p/1"])],
    ids=["move its files", "another name"],
)
def test_either_advice_on_such_a_folder_has_every_pair_judged(project, advice, judged):
    project.pair()
    project.pair("2", problem="P")
    project.write("main_p.py", "")
    assert project.judge("--cmd=cat").status == 2
    call(["sh", "-c", advice], project.root / "testcases")
    assert [f"{it['problem']}/{it['name']}" for it in project.report("--cmd=cat")] == judged


@pytest.mark.parametrize(
    ("folders", "submissions", "judged"),
    [("pP", "pP", "P"), ("pP", "", "P"), ("p", "p", "p"), ("pq", "p", "p")],
    ids=["both have a submission", "neither has", "only one folder", "another name"],
)
def test_other_folders_are_not_refused_for_their_letter_case(project, folders, submissions, judged):
    for name in folders:
        project.pair(problem=name)
    for name in submissions:
        project.write(f"main_{name}.py", "")
    assert [it["problem"] for it in project.report("P", "--cmd=cat")] == [judged]


@pytest.mark.parametrize("name", ["solutions/Problem.py", "deep/problem.py.txt"])
def test_below_the_top_no_problem_py_is_read_so_none_is_misnamed(project, name):
    project.pair()
    project.write(f"testcases/p/{name}", "")
    assert project.verdicts("--cmd", "cat") == {"1": "AC"}


@pytest.mark.parametrize("name", ["problem.py", "problem.toml", "deep/problem.toml"])
def test_a_rename_onto_a_file_is_never_advised(project, name):
    project.pair()
    project.write(f"testcases/p/{name}", "")
    misnamed = project.write(f"testcases/p/{name}.txt", "")
    result = project.judge("--cmd", "cat")
    assert (result.status, re.findall("rename it|merge the", result.err)) == (2, ["merge the"])
    misnamed.rename(project.root / "away")
    assert project.verdicts("--cmd", "cat") == {"1": "AC"}


@pytest.mark.parametrize(("name", "status"), [("problem.py", 1), ("problem.toml", 2)])
def test_a_link_to_hooks_or_settings_must_lead_somewhere(project, name, status):
    project.pair()
    (project.root / "testcases/p" / name).symlink_to("../../shared")
    result = project.judge("--cmd", "cat")
    assert (result.status, f"testcases/p/{name}" in result.out + result.err) == (status, True)
    project.write("shared", "")
    assert project.judge("--cmd", "cat").status == 0


def test_a_manual_beside_the_problems_is_passed_over_in_silence(project):
    project.pair()
    project.write("testcases/README.md", "")
    result = project.judge("--cmd", "cat")
    assert (result.status, "README" in result.out) == (0, False)


def oversize(path):
    path.touch()
    os.truncate(path, 257 << 20)


@pytest.mark.parametrize(
    ("name", "make", "cause"),
    [
        ("bad.out", lambda path: None, "no answer file"),
        ("bad.in", lambda path: None, "no input file"),
        ("bad.in", lambda path: path.symlink_to("gone"), "a dead link to gone"),
        ("bad.in", os.mkfifo, "not a regular file"),
        ("bad.out", os.mkfifo, "not a regular file"),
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
    assert "MB  B=2" in project.judge("--cmd", "echo $A $B").out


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
        ("[env]\nfiles = 'sum'", "files must stand above [env]"),
        ("[extra]\ndriver = 'a.cpp'", "driver must stand above [extra]"),
        ("[c]\nprogram_and_class = true", "program_and_class must stand above [c]"),
        ("[extra]\njit = true", "extra must be a table"),
        ("tolerance = '1e-6'", "tolerance must be a number"),
        ("ignore_case = 1", "ignore_case must be true or false"),
        ("[env]\ntolerance = 1e-6", "tolerance must stand above [env]"),
        ("bans_optimize = 'yes'", "bans_optimize must be true or false"),
        ("site_packages = 'numpy'", "site_packages must be a list of names to import"),
        ("site_packages = ['scikit-learn']", "site_packages must be a list of names to import"),
        ("[cpp]\nbans_optimize = true", "bans_optimize must stand above [cpp]"),
        ("files = 'sum.in'", "files must be a plain name"),
        ("files = ['a', 'a']", "files must be a plain name"),
        ("files = ['a', '../b']", "files must be a plain name"),
        ("[cpp]\nlanguage = 'C++'", "language must stand above [cpp]"),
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


@pytest.mark.parametrize("name", ["c", "cpp", "env", "extra"])
def test_a_pair_may_be_named_like_a_table(project, name):
    project.pair()
    project.pair(name)
    project.write("testcases/p/problem.toml", f"[extra]\n{name} = 'slow'")
    assert project.verdicts("--cmd", "cat") == {"1": "AC"}


@pytest.mark.parametrize("name", ["main_p.py", "testcases/README.md"])
def test_with_no_problem_folder_the_layout_is_shown(project, name):
    project.write(name, "")
    result = project.judge()
    assert (result.status, "expected testcases/<problem>/NAME.in" in result.err) == (2, True)
