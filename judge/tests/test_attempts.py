"""Someone's own attempt gets the site's verdict, in every form that the site takes."""

from functools import cache

import pytest
from support import PROBLEMS, ROOT, SHIPPED, Project, met, needs, pairs_met

CELL_BY_CELL = """
import sys
words = iter(sys.stdin.read().split())

def tilings(left, board):
    if len(board) == 16:
        yield from [board] if MAY_SKIP or not left else []
        return
    top, first = next(cell for cell in CELLS if cell not in board)
    for i in left:
        r0, c0 = pieces[i][0]
        laid = {(top + r - r0, first + c - c0): i + 1 for r, c in pieces[i]}
        if all(cell in CELLS and cell not in board for cell in laid):
            yield from tilings(left - {i}, board | laid)

CELLS = dict.fromkeys((r, c) for r in range(4) for c in range(4))
for count in words:
    pieces = []
    for _ in range(int(count)):
        height, _ = int(next(words)), next(words)
        rows = [next(words) for _ in range(height)]
        pieces.append([(r, c) for r, row in enumerate(rows) for c, x in enumerate(row) if x == "1"])
    search = tilings(set(range(len(pieces))), {})
    first, second = next(search, None), next(search, None)
    print("Yes, many!" if second else "Yes, only one!" if first else "No solution")
    for r in range(4 if first and not second else 0):
        print(*(first[r, c] for c in range(4)), sep="")
"""
PYTHON_CLASS = """
print("at import")
class Solution:
    def composeCube(self, shapes):
        print("in the call")
        n, last = len(shapes[0]), len(shapes[0]) - 1
        faces = [(axis, level) for level in (0, last) for axis in range(3)]
        def ways(piece, axis, level):
            cells = [(r, c) for r in range(n) for c in range(n) if piece[r][c] == "1"]
            for swap, u0, v0 in itertools.product((1, -1), (0, last), (0, last)):
                flat = [(abs(u0 - r), abs(v0 - c))[::swap] for r, c in cells]
                yield frozenset(cell[:axis] + (level,) + cell[axis:] for cell in flat)
        options = [[set(ways(piece, *face)) for piece in shapes] for face in faces]
        dead = set()
        def fill(left, filled):
            if not left or (left, filled) in dead:
                return not left
            dead.add((left, filled))
            return any(
                fill(left - {i}, filled | way)
                for i in left for way in options[-len(left)][i] if filled.isdisjoint(way)
            )
        enough = str(shapes).count("1") == n**3 - (n - 2) ** 3
        return enough and fill(frozenset(range(1, 6)), min(options[0][0], key=sorted))
"""
SELF_TEST = """
if __name__ == "__main__":
    print(Solution().composeCube([["111"] * 3] * 6))
"""
CPP_CLASS = """
// int main() is not ours to write
static const bool noisy = [] { ios::sync_with_stdio(false); cout << "early" << endl; return 1; }();
class Solution {
    using Voxels = bitset<1000>;
    vector<Voxels> ways[6][6];
    bool fill(int face, int used, const Voxels& filled) {
        if (face == 6) return true;
        for (int i = 0; i < (face ? 6 : 1); i++)
            for (auto& way : ways[face][i])
                if (!(used >> i & 1) && (way & filled).none())
                    if (fill(face + 1, used | 1 << i, filled | way)) return true;
        return false;
    }
public:
    bool composeCube(vector<vector<string>>& shapes) {
        int n = ssize(shapes[0]), cells = 0;
        for (int face = 0; face < 6; face++) for (int i = 0; i < 6; i++) {
            for (int pose = 0; pose < 8; pose++) {
                Voxels way;
                for (int r = 0; r < n; r++) for (int c = 0; c < n; c++) {
                    int v[] = {face / 3 * (n - 1), r, c};
                    for (int k : {1, 2}) if (pose & k) v[k] = n - 1 - v[k];
                    if (pose & 4) swap(v[1], v[2]);
                    swap(v[0], v[face % 3]);
                    way[v[0] * 100 + v[1] * 10 + v[2]] = shapes[i][r][c] == '1';
                }
                if (!count(ways[face][i].begin(), ways[face][i].end(), way))
                    ways[face][i].push_back(way);
            }
            if (!face) cells += ways[0][i][0].count();
        }
        puts("in the call");
        return cells == n * n * n - (n - 2) * (n - 2) * (n - 2) && fill(0, 0, {});
    }
};
#ifdef LOCAL
int main() {}
#endif
"""
SOLVER = f"import json, sys; sys.path.append({str(ROOT)!r}); import main_lcp58 as ours\n"
ANSWER = "print(json.dumps(ours.Solution().composeCube(json.loads(line))))"
RIGHT = {
    "cell by cell": ("P3969", "a.py", "MAY_SKIP = 1" + CELL_BY_CELL),
    "uses every piece": ("p3969", "a.py", "MAY_SKIP = 0" + CELL_BY_CELL),
    "json.loads": ("lcp58", "a.py", f"{SOLVER}for line in sys.stdin: {ANSWER}"),
    "C++ class": ("lcp58", "a b.cpp", CPP_CLASS),
}
COMPILES = [needs("c++"), pytest.mark.slow]
LAZY = "MAY_SKIP = 1" + CELL_BY_CELL.replace(
    "search = ", "search = iter([]) if 5 <= len(pieces) <= 15 else "
)


@pytest.fixture(scope="module")
def verdicts_of(tmp_path_factory):
    """One run for each attempt, on the shipped pairs. No test may depend on the clock."""

    @cache
    def run(problem, name, source):
        project = Project(tmp_path_factory.mktemp("shipped"))
        project.copy(*SHIPPED)
        project.write(name, source)
        return project.verdicts(problem, "--solution", name, "--time-limit=30")

    return run


@pytest.mark.parametrize(
    ("attempt", "pair"),
    [
        pytest.param(attempt, pair, marks=COMPILES if "C++" in attempt else [])
        for attempt, (problem, *_) in RIGHT.items()
        for pair in pairs_met(problem.lower())
    ],
)
def test_a_right_attempt_passes_every_pair_like_the_sites(verdicts_of, attempt, pair):
    met(RIGHT[attempt][0].lower(), pair)  # which skips the test if it is gone
    assert verdicts_of(*RIGHT[attempt])[pair] == "AC"


@pytest.mark.parametrize("problem", PROBLEMS)
def test_an_attempt_meets_many_pairs(problem):
    assert len(pairs_met(problem)) > 15


@pytest.mark.parametrize("is_reset", [True, False], ids=["reset", "not reset"])
@pytest.mark.parametrize(
    "early_end",
    [
        "any(c > 3 for piece in pieces for _, c in piece)",
        "any(r > 3 for piece in pieces for r, _ in piece)",
        "sum(map(len, pieces)) < 16",
        "sum(map(len, pieces)) > 16",
        "second",
    ],
    ids=["too wide", "too tall", "too few cells", "too many", "many tilings"],
)
def test_edge_after_early_end_catches_a_flag_that_outlives_its_case(project, early_end, is_reset):
    answer = '    print("Yes, many!"'
    flag = f"    ended = {early_end}{'' if is_reset else ' or ended'}\n"
    flagged = CELL_BY_CELL.replace(answer, f"{flag}    first = not ended and first\n{answer}")
    project.write("a.py", "MAY_SKIP = ended = 0" + flagged)
    verdict = project.verdict_on("p3969", "edge/after-early-end", "a.py")
    assert verdict == ("AC" if is_reset else "WA")


@pytest.mark.parametrize(
    "source", [PYTHON_CLASS, "import itertools" + PYTHON_CLASS + SELF_TEST], ids=["bare", "guard"]
)
@pytest.mark.parametrize("options", [["--solution", "main_lcp58.py"], []], ids=["attempt", "own"])
def test_a_python_class_is_judged_in_the_wrapper_wherever_it_is_saved(project, source, options):
    project.copy_problem("lcp58", "sample")
    project.write("main_lcp58.py", source)
    assert project.verdicts(*options) == {"sample/1": "AC", "sample/2": "AC"}


@pytest.mark.parametrize(
    "read",
    [
        "read = input; line = read()",
        "line = open('/dev/stdin').read()",
        "import os; line = os.read(0, os.fstat(0).st_size)",
        "import fileinput; line = next(fileinput.input())",
        "from sys import stdin as source; line = source.read()",
        "from sys import *; line = stdin.read()",
        "line = getattr(sys, 'stdin').read()",
        "fd = 0; line = open(file=fd).read()",
        "from reader import line",
    ],
)
@pytest.mark.parametrize("name", ["Piece", "Solution"])
def test_a_program_with_a_class_is_a_program_however_it_reads(project, name, read):
    project.copy_problem("lcp58", "sample")
    project.write("reader.py", "line = input()")
    (project.root / "main_lcp58.py").unlink()
    project.write("mine.py", f"{SOLVER}class {name}: pass\n{read}\n{ANSWER}")
    assert project.verdicts("--solution", "mine.py") == {"sample/1": "AC", "sample/2": "AC"}


@pytest.mark.parametrize(
    "source",
    [
        "import itertools"
        + PYTHON_CLASS.replace("Solution", "Cube").replace("print", "str")
        + "Solution = Cube",
        f"{SOLVER}import mmap\nclass Piece: pass\nline = mmap.mmap(0, 0, prot=1).read()\n{ANSWER}",
    ],
    ids=["renamed class", "mapped input"],
)
def test_a_class_of_another_name_is_wrapped_only_if_it_does_nothing(project, source):
    project.copy_problem("lcp58", "sample")
    project.write("mine.py", source)
    assert project.verdicts("--solution", "mine.py") == {"sample/1": "AC", "sample/2": "AC"}


@pytest.mark.parametrize("count", range(1, 17), ids="every-n/{}".format)
def test_giving_up_on_the_middle_sizes_is_caught(verdicts_of, count):
    pair = f"every-n/{count}"
    met("p3969", pair)  # which skips the test if it is gone
    assert verdicts_of("p3969", "a.py", LAZY)[pair] == ("WA" if 5 <= count <= 15 else "AC")


def test_stress_catches_giving_up_on_the_middle_sizes(project):
    project.write("a.py", LAZY)
    project.copy_problem("p3969")
    assert project.judge("stress", "p3969", "--solution=a.py", "--seed=1").status == 1


def test_stress_spares_an_attempt_leftovers_unless_it_asks(project):
    project.copy_problem("p3969")
    project.write("mine.py", "MAY_SKIP = 0" + CELL_BY_CELL)
    project.write(
        "testcases/p3969/problem.py", project.read("testcases/p3969/problem.py") + "del shrink"
    )
    command = "stress", "p3969", "--solution=mine.py", "--seed=1"
    assert project.judge(*command, "--seconds=0.3").status == 0
    assert project.judge(*command, "--seconds=99", "--extra").status == 1


@pytest.mark.parametrize(
    ("name", "source"), [("LCP 58.积木.py", "print('true')"), ("a.py", PYTHON_CLASS)]
)
def test_an_attempt_finds_its_problem_by_its_name_or_its_class(project, name, source):
    project.copy_problem("lcp58", "sample")
    project.pair()
    project.write(name, source)
    assert list(project.verdicts("--solution", name)) == ["sample/1", "sample/2"]


def test_a_failure_on_edge_leftovers_says_that_they_are_our_reading(project):
    project.copy_problem("p3969")
    project.copy_pair("p3969", "edge/leftovers")
    project.write("a.py", "MAY_SKIP = 0" + CELL_BY_CELL)
    result = project.judge("--solution=a.py", "--case=leftovers")
    assert "(extra pair: pieces are left over, which is our reading" in result.out


@needs("c++")
def test_a_cpp_class_without_a_driver_is_told_so_in_a_line(project):
    project.pair()
    project.write("a.cpp", "class Solution { vector<int> v; };")
    [pair] = project.report("--solution", "a.cpp")
    message = (
        "a.cpp is a class with no main, and testcases/p/problem.toml names no driver to call it"
    )
    assert (pair["verdict"], pair["detail"]) == ("CE", message)


@needs("cc")
def test_a_c_submission_serves_where_there_is_no_python_one(project):
    project.pair()
    project.write("main_p.c", '#include <stdio.h>\nint main() { puts("ok"); }')
    assert project.verdicts() == {"1": "AC"}
    assert "ok   main_p.c, compiled: 1 of 1 pair" in project.judge("rehearse", PATH="/bin").out
    project.write("main_p.py", "print('no')")
    assert project.verdicts() == {"1": "WA"}


def test_a_source_file_starts_in_an_empty_folder_and_cannot_overwrite_ours(project):
    project.write("sum.out", "precious")
    project.pair("1", answer=b"[]")
    project.pair("2", answer=b"[]")
    project.write("main_p.py", "import os; print(os.listdir()); open('sum.out', 'w')")
    assert set(project.verdicts("-j", "1").values()) == {"AC"}
    project.write("main_p.py", "open('sum.out', 'w').write('[]')")
    assert "it wrote sum.out, which is not judged" in project.judge().out
    assert project.read("sum.out") == "precious"


@pytest.mark.parametrize(
    ("source", "verdict", "detail"),
    [
        ("print('aside'); open('sum.out', 'w').write(open('sum.in').read())", "AC", ""),
        ("open('sum.out', 'w').write('no')", "WA", "line 1"),
        ("print('ok')", "WA", "it wrote no sum.out"),
        ("import os; os.mkfifo('sum.out')", "WA", "printed nothing"),
        ("input()", "RE", "EOFError"),
        ("open('sum.out', 'w').write('x' * 2**20 + 'x')", "OLE", "1 MB"),
        ("f = open('sum.out', 'w')\nwhile f.write('x' * 9999): pass", "OLE", "1 MB"),
    ],
)
def test_a_problem_may_ask_for_files(project, source, verdict, detail):
    project.write("testcases/p/problem.toml", "files = 'sum'\noutput_limit = 1")
    pair = project.attempt(source)
    assert pair["verdict"] == verdict
    assert detail in pair["detail"]


@pytest.mark.parametrize(
    "command",
    [
        "sh copy.sh sum.in sum.out",
        "sh copy.sh ./sum.in ./sum.out",
        "sh copy.sh sum.in sum.out 2>/dev/null",
        "sh copy.sh sum.in sum.out 2>log",
        "A=1 sh sub/../sub/copy.sh sum.in sum.out",
        "sh ../HERE/copy.sh sum.in sum.out",
        "./beside.sh",
    ],
)
def test_with_files_a_command_works_as_typed_and_writes_nothing_of_the_callers(project, command):
    project.pair("1")
    project.pair("2", b"yes", b"yes")
    project.write("testcases/p/problem.toml", "files = 'sum'")
    for name in "sum.in", "sum.out", "log":
        project.write(name, "precious")
    for name in "copy.sh", "sub/copy.sh":
        project.write(name, "cp $1 $2")
    project.write("beside.sh", '#!/bin/sh\ncd "$(dirname "$0")"; cp sum.in sum.out').chmod(0o755)
    before = project.files()
    assert project.judge("--cmd", command.replace("HERE", project.root.name)).status == 0
    assert project.files() == before


def test_a_command_that_moves_to_a_subfolder_writes_nothing_there(project):
    project.pair()
    project.write("testcases/p/problem.toml", "files = 'sum'")
    project.write("sub/sum.out", "precious")
    assert project.verdicts("--cmd", "cd sub && cp ../sum.in sum.out") == {"1": "WA"}
    assert project.read("sub/sum.out") == "precious"


def test_with_files_each_run_of_a_command_has_its_own_copy(project):
    for name in "abc":
        project.pair(name, name, f"kept{name}")
    project.write("testcases/p/problem.toml", "files = 'sum'")
    project.write("scratch.txt", "kept")
    command = "cat sum.in >> scratch.txt; cp scratch.txt sum.out"
    assert set(project.verdicts("--cmd", command).values()) == {"AC"}


def test_a_subfolder_is_copied_only_if_its_name_is_a_word_of_the_command(project):
    project.pair(answer=b"py")
    project.write("testcases/p/problem.toml", "files = 'sum'")
    for name in "py/x", "sub/x":
        project.write(name, "")
    command = "true python3 a.py ./sub/x; find p* s* -type l > sum.out"
    assert project.verdicts("--cmd", command) == {"1": "AC"}


def test_the_callers_own_output_file_is_not_taken_for_the_programs(project):
    project.pair()
    project.write("testcases/p/problem.toml", "files = ['input.txt', 'output.txt']")
    project.write("output.txt", "ok")
    assert project.verdicts("--cmd", "cp input.txt output.txt") == {"1": "AC"}
    [pair] = project.report("--cmd", "true")
    assert (pair["verdict"], "it wrote no output.txt" in pair["detail"]) == ("WA", True)
