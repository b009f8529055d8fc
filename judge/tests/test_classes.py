"""Whether a file is a class or a program is seen by running it, or declared in the file."""

import re
import sys

import pytest
from examples import sample
from support import call, needs

from judge.execution.compiler import defines

PYTHON = "class Solution:\n    def composeCube(self, shapes): return shapes[0][0] == '000'\n"
TEMPLATE = PYTHON.replace("shapes)", "shapes: List[List[str]]) -> bool")
CPP = '#include <stdio.h>\nstruct Solution { const char* answer() { return "true"; } };\n'
DRIVER = """
#define KNOWN_TO_THE_DRIVER 0
#include SOLUTION
int main() { puts(Solution().answer()); }
"""


@pytest.fixture
def judged(project):
    def first_pair(name, source, *options):
        project.write(name, source)
        [pair] = project.report("--solution", name, "--case", "sample/1", *options)
        return pair

    project.copy_problem("lcp58", "sample")
    return first_pair


@pytest.mark.parametrize(
    "rest",
    [
        "# reads no stdin and calls no input()",
        "import sys\nsys.setrecursionlimit(9999)\ninput = sys.stdin.readline",
        "def unused(): return input()",
        "from sys import stdin\ninput = stdin.readline\nnumber = lambda: int(input())\nprint(1)",
        "def load(path): return open(path).read()\nprint(1)",
        "def read(i): return i\nfor i in range(3): read(0)",
        "input = [['000']]\nprint('input:', Solution().composeCube(input))",
        "def test(input): print(input)\ntest(1)",
        "def II(): return int(input())\nPOW = [1] * 3\nfor i in range(2): POW[i + 1] = POW[i] * 2",
        "def unused(): return input()\nassert Solution().composeCube([['000']])",
        "LOCAL = False\nif LOCAL: print(input())",
        "from itertools import permutations\nprint(*permutations('ab'))",
        "def needs_the_sites_imports(shapes: List[str]): pass",
    ],
)
def test_a_python_class_that_reads_nothing_is_wrapped(project, judged, rest):
    project.write("permutations.py", "input()")
    assert judged("a.py", PYTHON + rest)["verdict"] == "AC"


@pytest.mark.parametrize(
    "rest",
    [
        "import sys\ndef run(): sys.stdin.read(); print('no')\nstatus = run()",
        "import sys\nline = sys.stdin.readline\nword = lambda: line()\nword(); print('no')",
        "import sys\n_ = [print('no') for line in sys.stdin]",
        "class App:\n    def __init__(self): input(); print('no')\napp = App()",
    ],
)
def test_a_class_whose_main_reads_is_judged_by_that_main(judged, rest):
    detail = judged("a.py", PYTHON + rest)["detail"]
    assert (detail.startswith("as a program: "), 'actual    "no"' in detail) == (True, True)


def test_a_program_with_no_class_of_the_sites_is_not_said_to_run_as_one(project, judged):
    program = "class {}: pass\ninput()"
    for name in "Piece", "SortedList":
        assert judged("a.py", program.format(name))["detail"].startswith("line 1")
    project.write("testcases/lcp58/problem.py", "")
    assert judged("a.py", program.format("Solution"))["detail"].startswith("line 1")


@pytest.mark.parametrize(
    ("suffix", "source", "seen"),
    [
        ("py", PYTHON + "print('demo')", "read no input"),
        ("py", TEMPLATE + "if __name__: input()", r"read no input \(NameError: name 'List' .*\)"),
        ("py", PYTHON + "deque()\ninput()", r"read no input \(NameError: name 'deque' .*\)"),
        ("py", PYTHON + "exit('x' * 9999)", r"read no input \(x{500}\.\.\.x{500}\)"),
        pytest.param("cpp", CPP + "int main() {}", "read no input", marks=needs("c++")),
        pytest.param(
            "cpp",
            CPP + "int warned() {}\nint main() { return KNOWN_TO_THE_DRIVER; }",
            r"did not build \(.*main_lcp58.cpp:4:.* error: .*KNOWN_TO_THE_DRIVER.*\)",
            marks=needs("c++"),
        ),
    ],
    ids=["demo", "a main", "NameError", "long", "C++ demo", "compile error"],
)
def test_the_note_on_a_pasted_file_says_what_its_trial_showed(project, suffix, source, seen):
    project.copy_problem("lcp58", "sample")
    project.write("testcases/lcp58/helpers/driver.cpp", DRIVER)
    (project.root / "main_lcp58.py").unlink()
    project.write(f"main_lcp58.{suffix}", source)
    note = f"note: main_lcp58.{suffix} runs as the site's class, since by itself it {seen}"
    assert re.fullmatch(note, project.judge().out.split("\n")[0])


@pytest.mark.parametrize(
    "source",
    [
        PYTHON,
        TEMPLATE,
        f'"""My attempt."""\nimport sys\nfrom math import inf\n{TEMPLATE}"""Old code."""',
        "MOD: int = 7\nMOD += 1\nSEEN = defaultdict(int)\n@cache\ndef f(): pass\n" + TEMPLATE,
        "DIGIT = '\\d'\n" + TEMPLATE,
        pytest.param(
            "type Piece = list[str]\n" + PYTHON,
            marks=pytest.mark.skipif(sys.version_info < (3, 12), reason="needs Python 3.12"),
        ),
    ],
    ids=["bare", "the site's template", "imports and docstrings", "globals", "a warning", "type"],
)
@pytest.mark.filterwarnings("error")
def test_a_python_class_with_nothing_to_run_is_shown_no_error(project, source):
    project.copy_problem("lcp58", "sample")
    project.write("a.py", source)
    result = project.judge("--solution=a.py")
    assert (result.status, result.out.split("\n")[0]) == (0, "note: a.py runs as the site's class")


@needs("c++")
@pytest.mark.parametrize(
    "rest",
    [
        "",
        "int x = KNOWN_TO_THE_DRIVER;",
        "// int main() {}\n#ifdef LOCAL\nint main() {}\n#endif",
        "#ifndef KNOWN_TO_THE_DRIVER\n#error\n#endif",
    ],
    ids=["bare", "needs the site's code", "a main that is not compiled", "does not preprocess"],
)
def test_a_cpp_class_with_no_main_is_shown_no_error(project, rest):
    project.copy_problem("lcp58", "sample")
    project.write("testcases/lcp58/helpers/driver.cpp", DRIVER)
    project.write("a.cpp", CPP + rest)
    result = project.judge("--solution=a.cpp", "--case=sample/1")
    assert (result.status, result.out.split("\n")[0]) == (0, "note: a.cpp runs as the site's class")


@needs("c++")
def test_the_note_quotes_no_line_of_a_compiler_that_speaks_another_language(project):
    project.copy_problem("lcp58", "sample")
    project.write("testcases/lcp58/helpers/driver.cpp", DRIVER)
    project.write("a.cpp", CPP + "int main() { return KNOWN_TO_THE_DRIVER; }")
    project.write("german", 'c++ "$@" 2>said || { sed s/error:/Fehler:/ said; exit 1; }')
    result = project.judge("lcp58", "--solution=a.cpp", "--case=sample/1", CXX="sh german")
    assert (result.status, result.out.split("\n")[0].endswith("it did not build")) == (0, True)


@pytest.mark.parametrize(
    "command", ["run", "add lcp58 new --input case", "stress lcp58 --seconds .1"]
)
def test_the_note_comes_once_and_not_for_a_declared_file(project, command):
    project.copy_problem("lcp58", "sample")
    project.write("case", sample("lcp58", "1.in"))
    declared = project.judge("run")
    assert (declared.status, "note" in declared.out) == (0, False)
    project.write("main_lcp58.py", project.read("main_lcp58.py").partition(DECLARATION)[0] + "typo")
    assert project.judge(*command.split()).out.count("read no input (NameError: name 'typo'") == 1


def test_a_wrong_class_is_not_saved_by_a_self_test_that_prints_the_answer(judged):
    assert judged("a.py", PYTHON.replace("==", "!=") + "print('true')")["verdict"] == "WA"


@pytest.mark.parametrize(
    ("rest", "verdict"),
    [
        ("Solution: type = Cube\ndef typed(shapes: List[str]): pass", "AC"),
        ("globals()['Solution'] = Cube", "AC"),
        ("globals()['Solution'] = Cube\nprint('no')", "WA"),
    ],
    ids=["alias", "silent", "prints"],
)
def test_a_class_of_another_name(judged, rest, verdict):
    assert judged("a.py", PYTHON.replace("Solution", "Cube") + rest)["verdict"] == verdict


@pytest.mark.parametrize(("source", "runs"), [(PYTHON, "xx"), ("class Piece: pass\n", "x")])
def test_a_program_is_tried_once_and_only_if_it_could_be_the_sites_class(project, source, runs):
    log = f"open({str(project.root / 'runs')!r}, 'a').write('x')"
    assert project.attempt(f"{source}{log}\nprint(input())")["verdict"] == "AC"
    assert project.read("runs") == runs


@pytest.mark.parametrize(("env", "verdict"), [("", "AC"), ("[env]\nREADS = 1", "WA")])
def test_the_trial_gets_the_problems_env(project, judged, env, verdict):
    project.write("testcases/lcp58/problem.toml", env)
    main = "import os\nif os.getenv('READS') and 'ListNode' not in globals(): input()"
    assert judged("a.py", PYTHON + main)["verdict"] == verdict


@pytest.mark.parametrize("wrap", ["", "wrap = lambda source: source + CALL"], ids=["below", "top"])
@pytest.mark.parametrize(("word", "verdict"), [("积木", "AC"), ("积水", "WA")])
def test_a_class_is_read_in_the_encoding_that_it_declares(project, judged, wrap, word, verdict):
    call = "CALL = \"print(str(Solution().composeCube([['000']])).lower())\"\n"
    path = "testcases/lcp58/problem.py"
    project.write(path, project.read(path) + call + wrap)
    source = f"# coding: gbk\n{PYTHON.rstrip()} and '{word}' == '\\u79ef\\u6728'\n"
    assert judged("a.py", source.encode("gbk"))["verdict"] == verdict


@pytest.mark.parametrize(
    "comment", ["# 积木".encode("gbk"), "# Huffman coding: 贪心 O(n)".encode()]
)
def test_a_comment_that_declares_no_encoding_does_no_harm(project, judged, comment):
    """Unless this Python refuses it, as 3.14.8 does the one in GBK."""
    verdict = judged("a.py", comment + b"\n" + PYTHON.encode())["verdict"]
    refused = call([sys.executable, "-c", "import a"], project.root).status
    assert verdict == ("CE" if refused else "AC")


def test_what_cannot_be_pasted_below_the_sites_imports_is_ce_at_the_users_line(judged):
    pair = judged("a.py", "# mine\nfrom __future__ import annotations\n" + PYTHON)
    assert pair["verdict"] == "CE"
    assert 'a.py", line 2' in pair["detail"]


def test_a_wrap_that_fails_is_je_for_a_class_and_not_for_a_program(project, judged):
    project.write("testcases/lcp58/problem.py", "wrap = lambda source: 1 / 0")
    assert judged("a.py", PYTHON)["verdict"] == "JE"
    assert judged("a.py", "class Piece: pass\nprint('true')")["verdict"] == "AC"


def test_a_class_in_a_problem_with_no_wrap_is_told_what_is_missing(project):
    for source in PYTHON, TEMPLATE:
        assert "problem.py has no wrap; define wrap(source" in project.attempt(source)["detail"]


@needs("c++")
@pytest.mark.parametrize(
    ("main", "verdict"),
    [
        ('int unused() { return getchar(); }\nint main() { puts("demo"); }', "AC"),
        ("int main() { return KNOWN_TO_THE_DRIVER; }", "AC"),
        ('int main() { getchar(); puts("no"); }', "WA"),
        ('int main() { fgetc(fopen("/dev/stdin", "r")); puts("no"); }', "WA"),
        ('int main() { getchar(); puts("true"); return misspelt; }', "CE"),
    ],
    ids=["demo", "does not build alone", "reads", "reads by name", "does not build at all"],
)
def test_a_cpp_main_makes_a_program_only_if_it_reads(project, judged, main, verdict):
    project.write("testcases/lcp58/helpers/driver.cpp", DRIVER)
    pair = judged("a.cpp", CPP + main)
    assert pair["verdict"] == verdict
    assert pair["detail"].startswith("as a program: ") == (verdict == "WA")


@needs("c++")
def test_a_comment_that_ends_in_class_hides_no_class(project, judged):
    project.write("testcases/lcp58/helpers/driver.cpp", DRIVER)
    assert judged("a.cpp", CPP.replace("struct", "// my class\nstruct"))["verdict"] == "AC"


@pytest.mark.parametrize(
    ("name", "source", "is_the_sites"),
    [
        ("a.cpp", "struct Solution {};", True),
        ("a.cpp", "class Codec {};", True),
        ("a.cpp", "class Piece {};", False),
        ("a.c", "struct Solution {};", False),
    ],
    ids=["Solution", "called by the driver", "in its comment", "C"],
)
def test_what_counts_as_the_sites_class_in_cpp(project, name, source, is_the_sites):
    driver = "int main() { Codec(); }  // no Piece here"
    assert defines(project.write(name, source), driver) == is_the_sites


@needs("c++")
def test_a_program_with_no_driver_gets_the_compilers_own_words(project):
    project.pair()
    project.write("a.cpp", CPP + "int main() { return misspelt; }")
    assert "misspelt" in project.report("--solution", "a.cpp")[0]["detail"]


@pytest.fixture
def edited(project):
    """The shipped cube, with one change to its submission."""

    def edit(old, new):
        assert old in project.read("main_lcp58.py")
        project.write("main_lcp58.py", project.read("main_lcp58.py").replace(old, new))
        return project

    project.copy_problem("lcp58", "sample")
    return edit


def planted(code):
    """The change that puts this code after all of the submission, but before its call of `main`."""
    return DECLARATION, f"{code}\n{DECLARATION}"


DECLARATION = "# judge: program and class"
ALWAYS_TRUE = planted("Solution.composeCube = lambda *_: True")
ALWAYS_FALSE = planted("Solution.composeCube = lambda *_: False\nmain = lambda: print('false')")
CRASHES = planted("main = lambda: misspelt")


def test_the_submissions_class_meets_the_pairs_that_an_attempt_is_spared_too(edited):
    project = edited(*ALWAYS_TRUE)
    names = "mine", "worst/most-steps", "outside"
    for name in names:
        project.pair(name, sample("lcp58", "2.in"), b"false", "lcp58")
    project.write("testcases/lcp58/outside.outside", "declared so")
    pairs = {pair["name"]: pair for pair in project.report()}
    verdicts = {name: pair["verdict"] for name, pair in pairs.items()}
    assert verdicts == {"sample/1": "AC", "sample/2": "WA", **dict.fromkeys(names, "WA")}
    assert pairs["mine"]["detail"].startswith("as the site's class: line 1")
    assert DECLARATION not in pairs["mine"]["detail"]


@pytest.mark.parametrize("options", [[], ["--env", "MODE=own"], ["--env", "MODE=other"]])
def test_a_folder_with_its_own_env_is_run_only_as_a_program(edited, options):
    project = edited(*ALWAYS_TRUE)
    project.write("testcases/lcp58/own/problem.toml", "[env]\nMODE = 'own'")
    project.write("testcases/lcp58/slow/problem.toml", "time_limit = 9")
    for name in "own/deep/1", "slow/1":
        project.pair(name, sample("lcp58", "2.in"), b"false", "lcp58")
    verdicts = project.verdicts(*options)
    assert verdicts == {"sample/1": "AC", "sample/2": "WA", "own/deep/1": "AC", "slow/1": "WA"}
    added = project.judge("add", "lcp58", "own/2", "--input", "testcases/lcp58/sample/2.in")
    assert added.status == 0


@pytest.mark.parametrize(
    "command",
    [
        "add lcp58 new --input testcases/lcp58/sample/2.in",
        "stress lcp58 --seed 1",
        "stress lcp58 --seed 1 --solution main_lcp58.py",
    ],
)
def test_add_and_stress_call_the_class_too(edited, command):
    project = edited(*ALWAYS_TRUE)
    project.write(
        "testcases/lcp58/problem.py", project.read("testcases/lcp58/problem.py") + "del shrink"
    )
    result = project.judge(*command.split())
    assert result.status == 1
    assert re.search("WA .*(\n *)?as the site's class", result.out)


@pytest.mark.parametrize(
    "command",
    [
        "run",
        "run lcp58 --solution main_lcp58.py",
        "add lcp58 new --input testcases/lcp58/sample/2.in",
        "stress lcp58 --seconds .1",
    ],
)
def test_a_class_that_is_left_out_gets_one_note_and_no_verdict(edited, command):
    edited(*ALWAYS_TRUE)
    result = edited(DECLARATION, "").judge(*command.split())
    [note] = re.findall("note: (.*)", result.out)
    assert (result.status, note.startswith("main_lcp58.py runs only as a program")) == (0, True)
    assert DECLARATION in note


LOCAL_TEST = """
if __name__ == "__main__":
    import json
    print({}(Solution().composeCube(json.loads(input()))))
"""


@pytest.mark.parametrize(
    ("command", "rest", "verdict", "advice"),
    [
        ("run", LOCAL_TEST.format("str"), "WA", "take out the block that reads input"),
        ("run", LOCAL_TEST.format("str"), "WA", "`__main__` block does run on the site"),
        ("rehearse", LOCAL_TEST.format("str"), "RE", "take out the block that does so"),
        ("run", LOCAL_TEST.format("json.dumps") + DECLARATION, "RE", f"any comment `{DECLARATION}"),
    ],
    ids=["the note", "its warning", "a rehearsal", "with the comment"],
)
def test_a_class_with_a_local_test_is_told_to_take_it_out(project, command, rest, verdict, advice):
    project.copy_problem("lcp58", "sample")
    project.write("a.py", PYTHON + rest)
    result = project.judge(command, "--solution=a.py")
    assert (result.status, verdict in result.out, advice in result.out) == (1, True, True)
    project.write("a.py", PYTHON)
    result = project.judge(command, "--solution=a.py")
    assert (result.status, "take out" in result.out) == (0, False)


@pytest.mark.parametrize(
    ("name", "hooks"),
    [("Piece", "wrap = lambda source: source + 'Solution()'"), ("Solution", "")],
    ids=["another class", "no wrap"],
)
def test_there_is_no_note_where_the_site_would_call_no_class(project, name, hooks):
    project.pair()
    project.write("testcases/p/problem.py", hooks)
    project.write("main_p.py", f"class {name}: pass\nprint(input())")
    result = project.judge()
    assert (result.status, "note" in result.out) == (0, False)


@pytest.mark.parametrize("command", ["run", "rehearse"])
@pytest.mark.parametrize(
    ("comment", "setting", "named"),
    [(DECLARATION, "", DECLARATION), ("", "program_and_class = true", "program_and_class")],
    ids=["comment", "key"],
)
def test_a_silent_program_is_told_what_made_it_one(project, command, comment, setting, named):
    project.copy_problem("lcp58", "sample")
    project.write("testcases/lcp58/problem.toml", setting)
    project.write("main_lcp58.py", PYTHON + comment)
    result = project.judge(command)
    assert result.status == 1
    assert f"`{named}`" in re.search("hint: main_lcp58.py must also pass .*", result.out)[0]


@pytest.mark.parametrize("command", ["run", "rehearse"])
@pytest.mark.parametrize(
    ("change", "answer"),
    [(ALWAYS_FALSE, "true"), (("", ""), "True"), (CRASHES, "true")],
    ids=["wrong search", "wrong answer file", "crash with no output"],
)
def test_any_other_failure_does_not_name_the_comment(edited, command, change, answer):
    project = edited(*change)
    project.write("testcases/lcp58/sample/1.out", answer)
    result = project.judge(command)
    assert (result.status, DECLARATION in result.out) == (1, False)


def test_a_submission_whose_main_crashes_before_it_reads_is_re(edited):
    project = edited(*CRASHES)
    pairs = project.report()
    assert [pair["verdict"] for pair in pairs] == ["RE", "RE"]
    assert pairs[0]["detail"].startswith("as a program: exit code 1")
    assert project.judge("rehearse", PATH="/nowhere").status == 1


@pytest.mark.parametrize("newline", ["\n", "\r\n"], ids=["LF", "CRLF"])
@pytest.mark.parametrize(
    ("change", "verdicts", "way"),
    [
        (("", ""), ["AC", "AC"], ""),
        (ALWAYS_TRUE, ["AC", "WA"], "as the site's class"),
        (CRASHES, ["RE", "RE"], "as a program"),
    ],
    ids=["unchanged", "wrong class", "main crashes"],
)
def test_a_copy_finds_its_problem_and_is_judged_both_ways(edited, newline, change, verdicts, way):
    project = edited(*change)
    project.pair(problem="other")
    project.write("mine.py", project.read("main_lcp58.py").replace("\n", newline).encode())
    pairs = project.report("--solution", "mine.py")
    assert [pair["verdict"] for pair in pairs] == verdicts
    assert pairs[-1]["detail"].partition(":")[0] == way


@pytest.mark.parametrize(
    ("line", "verdict"),
    [
        ("\t#judge:Program and class ", "WA"),
        ("pass  # judge: program and class", "WA"),
        ("# remove `# judge: program and class`", "AC"),
        ("# judge: program and class, it said", "AC"),
    ],
)
def test_the_declaration_is_a_comment_that_ends_its_line(edited, line, verdict):
    edited(*ALWAYS_TRUE)
    assert edited(DECLARATION, line).verdicts()["sample/2"] == verdict


@pytest.mark.parametrize(
    "source",
    [PYTHON, PYTHON + "print('demo')", "print(str(input().startswith('[[\"000')).lower())"],
    ids=["bare class", "demo main", "plain program"],
)
def test_the_declaration_goes_with_the_file_that_is_replaced(project, source):
    project.copy_problem("lcp58", "sample")
    project.write("main_lcp58.py", source)
    assert project.verdicts() == {"sample/1": "AC", "sample/2": "AC"}
    assert project.judge("rehearse").status == (0 if "class" in source else 1)
    project.write("main_lcp58.py", source.replace("000", "111"))
    assert project.verdicts()["sample/1"] == "WA"


@pytest.mark.parametrize("slow", ["program", "class"])
def test_a_pair_that_passes_both_ways_reports_the_run_with_more_cpu_time(project, slow):
    project.write("testcases/p/problem.py", """wrap = lambda source: "WAY = 'class'\\n" + source""")
    source = f"""
        {DECLARATION}
        import sys, time
        way = globals().get("WAY", "program")
        while way == {slow!r} and time.process_time() < 0.5: pass
        print("ok"), print(way, file=sys.stderr)
    """
    pair = project.attempt(source, "-v", "--time-limit=9")
    assert (pair["verdict"], pair["detail"].split()[-1]) == ("AC", slow)


def test_a_planted_mistake_may_be_in_the_class_alone(edited):
    project = edited(*ALWAYS_TRUE)
    project.write("testcases/lcp58/wrong/a.py", "# verdict: WA\n" + project.read("main_lcp58.py"))
    assert "wrong/a.py earns WA on sample/2" in project.judge("verify").out
    project.write("testcases/lcp58/sample/problem.toml", "[env]\nMODE = 'own'")
    assert "wrong/a.py passes every pair" in project.judge("verify").out


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("problem.toml", "program_and_class = true", "has no wrap"),
        ("problem.py", "", f"or remove the comment `{DECLARATION}`"),
        ("problem.py", "import gone", "No module named 'gone'"),
        ("problem.py", "wrap = lambda source: 1 / 0", "ZeroDivisionError"),
    ],
)
def test_a_class_that_the_problem_should_call_and_cannot_is_je(project, name, content, cause):
    project.write(f"testcases/p/{name}", content)
    pair = project.attempt(f"{DECLARATION}\nprint('ok')")
    assert (pair["verdict"], cause in pair["detail"]) == ("JE", True)
