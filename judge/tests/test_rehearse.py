"""The `rehearse` command: will the site take this file?"""

import inspect
import re
import sys

import pytest
from examples import sample
from support import ROOT, needs, shipped

import main_lcp58

CPYTHON = "CPython {}.{}".format(*sys.version_info)
NO_PYPY = {"PATH": "/nowhere"}
CLASS = """
class Solution:
    def composeCube(self, shapes):
        print("debugging")
        return str(shapes).count("1") == 26 and shapes[0][0] == "000"
"""
MAIN = "import json\nif {}: print(json.dumps(Solution().composeCube(json.loads(input()))))\n"
QUIET = CLASS.replace('print("debugging")', "pass")
PROGRAM = QUIET + MAIN.format("'ListNode' not in globals()")
CPP_CLASS = """
class Solution {
public:
    bool composeCube(vector<vector<string>>& shapes) {
        %s
        return shapes[0][0] == "000";
    }
};
"""
PRINT_OK = '#include <stdio.h>\n%s\nint main() { %s; puts("ok"); return 0; }'


@pytest.fixture
def cube(project):
    project.copy_problem("lcp58", "jit")
    project.pair("1", sample("lcp58", "1.in"), b"true", "lcp58")
    for name in "batch", "named", "outside":
        project.pair(f"jit/{name}", sample("lcp58", "2.in"), b"false", "lcp58")
    project.write("testcases/lcp58/jit/outside.outside", "declared so")
    return project


@pytest.fixture
def luogu(project):
    """The shipped settings, with one pair that wants `ok`."""
    project.write("testcases/p/problem.toml", shipped("p3969", "problem.toml"))
    project.pair()
    return project


def rehearsed(project, name, source, **env):
    project.write(name, source)
    return project.judge("rehearse", "--solution", name, **env)


def tool(project, name, script):
    path = project.write(f"bin/{name}", f"#!/bin/sh\n{script}\n")
    path.chmod(0o755)
    return str(path)


def test_it_passes_and_ends_with_where_to_submit(cube):
    result = cube.judge("rehearse", **NO_PYPY)
    assert result.status == 0
    assert "skip 3 pairs with looser limits: jit/batch, jit/named, jit/outside" in result.out
    assert f"{CPYTHON}, inside the site's wrapper: 1 of 1 pair" in result.out
    assert result.out.endswith(
        "main_lcp58.py to https://leetcode.cn/problems/De4qBB/ as Python3.\n"
    )


def test_the_cube_down_to_the_end_of_its_class_is_all_that_leetcode_needs(cube):
    cube.pair("2", sample("lcp58", "2.in"), b"false", "lcp58")
    whole, its_class = inspect.getsource(main_lcp58), inspect.getsource(main_lcp58.Solution)
    cube.write("main_lcp58.py", whole.partition(its_class)[0] + its_class)
    result = cube.judge("rehearse")
    assert (result.status, "inside the site's wrapper: 2 of 2 pairs" in result.out) == (0, True)


@needs("pypy3")
def test_pypy_is_rehearsed_when_it_is_there(luogu):
    assert re.search(r"ok   a.py, PyPy 3.\d+: 1 of 1", rehearsed(luogu, "a.py", "print('ok')").out)
    assert "PyPy skipped" in rehearsed(luogu, "a.py", "print('ok')", **NO_PYPY).out


def test_pypy_is_not_run_where_the_site_does_not_offer_it(project):
    project.pair()
    project.write("testcases/p/problem.toml", "language = 'Python 3'")
    tool(project, "pypy3", "exit 1")
    result = rehearsed(project, "a.py", "print('ok')", PATH=str(project.root / "bin"))
    assert (result.status, "PyPy" in result.out) == (0, False)


def test_a_syntax_error_names_the_python(luogu):
    assert CPYTHON in rehearsed(luogu, "a.py", "print(").out
    assert CPYTHON in luogu.judge("--solution", "a.py").out


@pytest.mark.parametrize(
    ("results", "status"),
    [("1, 0", 0), ("os.sep == '/', False", 0), ("'true', 'false'", 1), ("True, None", 1)],
)
def test_what_leetcode_takes_for_true_and_false(cube, results, status):
    cube.pair("2", sample("lcp58", "2.in"), b"false", "lcp58")
    method = f"def composeCube(self, shapes): return [{results}][shapes[0][0] != '000']"
    assert rehearsed(cube, "a.py", f"class Solution:\n    {method}").status == status


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("import rich" + PROGRAM, "bare Python has no module rich"),
        ("import judge" + PROGRAM, "No module named 'judge'"),
        ("import neighbour" + PROGRAM, "No module named 'neighbour'"),
        ("from __future__ import annotations" + PROGRAM, "SyntaxError"),
        ("#" + "x" * 50_000 + PROGRAM, "of 50 KB allowed"),
        (QUIET + MAIN.format("__name__ == '__main__'"), "before LeetCode's driver ran"),
        (PROGRAM + "exit()", "or exited"),
        (PROGRAM.replace("Solution", "Solver"), "'Solution' is not defined"),
    ],
    ids=["package", "project", "neighbour", "future", "size", "main guard", "exit", "no class"],
)
def test_it_catches_what_only_fails_on_the_site(cube, source, cause):
    cube.write("neighbour.py", "")
    cube.write("main_lcp58.py", source)
    assert cube.judge("--case", "1", f"--env=PYTHONPATH={ROOT}").status == 0
    result = cube.judge("rehearse", **NO_PYPY)
    assert result.status == 1
    assert cause in result.out
    assert result.out.endswith("main_lcp58.py is not ready for lcp58.\n")


def test_a_class_is_rehearsed_in_the_wrapper_alone_and_finds_its_problem(cube):
    cube.pair(problem="other")
    result = rehearsed(cube, "mine.py", CLASS)
    assert (result.status, result.out.count("CPython"), "PyPy" in result.out) == (0, 1, False)
    assert "skip 3 pairs spared" in result.out
    assert "Submit mine.py to" in result.out


def test_it_is_the_attempt_that_is_rehearsed_and_its_lines_that_are_named(cube):
    result = rehearsed(cube, "mine.py", CLASS.replace("26", "1 / 0"))
    assert (result.status, 'mine.py", line 5' in result.out) == (1, True)
    assert 'mine.py", line 5' in cube.judge("--solution", "mine.py").out


def test_a_class_is_stressed_inside_the_wrapper_and_its_prints_are_kept(cube):
    cube.write("mine.py", CLASS)
    cube.write("testcases/lcp58/problem.py", cube.read("testcases/lcp58/problem.py") + "del shrink")
    result = cube.judge("stress", "lcp58", "--solution", "mine.py", "--seed", "1")
    assert "actual    false" in result.out
    assert "stderr    debugging" in cube.judge("--solution", "mine.py", "--case", "stress").out


def test_the_problems_own_environment_is_kept_and_a_subfolders_is_not(luogu):
    luogu.write("testcases/p/sub/problem.toml", "[env]\nCHEAT = 'ok'")
    luogu.pair("sub/1")
    on_site = "import os; print('ok' if os.getenv('ONLINE_JUDGE') == 'luogu' else open('local'))"
    assert rehearsed(luogu, "a.py", on_site, **NO_PYPY).status == 0
    result = rehearsed(luogu, "a.py", "import os; print(os.getenv('CHEAT'))", **NO_PYPY)
    assert "0 of 2 pairs" in result.out


@pytest.mark.parametrize(
    ("version", "last_line", "status", "shown"),
    [
        ("3 8", "exit 1", 0, "skip PyPy skipped: it crashed in Python 3.8"),
        ("3 8", "exit 1", 0, "P3969 as Python 3.\n"),
        ("3 8", "echo no", 1, "a.py passes only if you choose Python 3 at https://www.luogu"),
        ("3 99", "exit 1", 1, "FAIL a.py, PyPy 3.99: 0 of 1 pair"),
    ],
    ids=["old and crashes", "is not offered", "old and wrong", "new and crashes"],
)
def test_only_a_crash_in_an_older_pypy_is_excused(luogu, version, last_line, status, shown):
    venv = 'PATH=/bin:/usr/bin; mkdir "$5/bin"; cp "$0" "$5/bin/python"'
    tool(luogu, "pypy3", f'case "$2" in -c) echo {version};; -m) {venv};; *) {last_line};; esac')
    result = rehearsed(luogu, "a.py", "print('ok')", PATH=str(luogu.root / "bin"))
    assert (result.status, shown in result.out) == (status, True)


def test_a_skipped_pypy_does_not_hold_back_a_file_that_passes_in_the_wrapper(luogu):
    luogu.write("testcases/p/problem.py", "wrap = str")
    luogu.write("main_p.py", "print('ok')")
    result = luogu.judge("rehearse", **NO_PYPY)
    assert (result.status, "PyPy skipped" in result.out) == (0, True)


def test_a_pypy_that_cannot_make_a_venv_is_skipped(luogu):
    tool(luogu, "pypy3", "exit 1")
    result = rehearsed(luogu, "a.py", "print('ok')", PATH=str(luogu.root / "bin"))
    assert (result.status, "PyPy skipped" in result.out) == (0, True)


@needs("c++")
@pytest.mark.parametrize(
    ("name", "statement", "env", "status", "ending"),
    [
        ("a.cpp", "", {}, 0, "P3969 as C++14 (GCC 9)."),
        ("a.c", "", {}, 0, "P3969 as C."),
        ("a.cpp", "std::gcd(4, 6)", {}, 1, "a.cpp passes only if you choose C++17 at"),
        ("a.cpp", "std::gcd(4, 6)", {"CXX": "c++ -std=gnu++17"}, 0, "P3969 as C++17."),
        ("a.cpp", "std::gcd(4, 6)", {"CXX": "c++ -std=gnu++2a"}, 0, "P3969 as C++20."),
        ("a.cpp", "", {"CXX": "c++ -std=gnu++98"}, 0, "P3969 as C++98."),
        ("a.c", "", {"CC": "cc -std=c11"}, 0, "though it was built here with -std=c11."),
        ("a.cpp", "char s[9]; gets(s)", {}, 1, "a.cpp passes only if you choose C++11 at"),
        ("a.cpp", 'puts("no")', {}, 1, "a.cpp is not ready"),
    ],
)
def test_luogus_languages(luogu, name, statement, env, status, ending):
    head = "#include <numeric>" if "gcd" in statement else ""
    result = rehearsed(luogu, name, PRINT_OK % (head, statement), **env)
    assert (result.status, ending in result.out.splitlines()[-1]) == (status, True)


@needs("c++")
@pytest.mark.parametrize(("fault", "is_offered"), [('puts("no")', False), ("no", True)])
def test_another_language_is_tried_only_if_the_file_does_not_compile(project, fault, is_offered):
    project.pair()
    project.write("testcases/p/problem.toml", "[cpp]\nOld = '-DOLD'\nNew = '-DNEW'")
    result = rehearsed(project, "a.cpp", PRINT_OK % ("", f"\n#ifdef OLD\n{fault}\n#endif\n"))
    assert (result.status, "only if you choose New" in result.out) == (1, is_offered)


@needs("cc")
@pytest.mark.parametrize(
    ("head", "statement", "shown"),
    [
        ("", 'asm("")', "asm"),
        ("", "char s[9]; memset(s, 0, 9)", "implicit"),
        ("static n;", "", "implicit-int"),
        ("", "int* p = 1", "int-conversion"),
        ("", "char c; int* p = &c", "incompatible-pointer-types"),
    ],
)
def test_luogus_c_is_strict(luogu, head, statement, shown):
    result = rehearsed(luogu, "a.c", PRINT_OK % (head, statement))
    assert (result.status, shown in result.out.partition("does not compile")[2]) == (1, True)


@needs("cc")
def test_a_compiled_file_keeps_the_path_to_its_libraries(luogu):
    source = (
        '#include <stdio.h>\n#include <stdlib.h>\nint main() { puts(getenv("LD_LIBRARY_PATH")); }'
    )
    assert rehearsed(luogu, "a.c", source, LD_LIBRARY_PATH="ok").status == 0


@needs("c++")
def test_the_users_standard_is_the_one_that_is_used(luogu):
    source = PRINT_OK % ('static_assert(__cplusplus == 201103, "");', "")
    assert rehearsed(luogu, "a.cpp", source, CXX="c++ -std=c++11").status == 0


@needs("cc")
def test_a_neighbouring_header_does_not_go_to_the_site(luogu):
    luogu.write("debug.h", "")
    result = rehearsed(luogu, "a.c", "\ufeff" + PRINT_OK % ('#include "debug.h"', ""))
    assert (result.status, " a.c:2:" in result.out, "debug.h" in result.out) == (1, True, True)
    assert luogu.judge("--solution", "a.c").status == 0


@needs("c++")
@pytest.mark.parametrize(
    ("name", "head", "named"),
    [
        ("a.cpp", '#pragma GCC optimize("O3")', "#pragma GCC optimize"),
        ("a.c", " # pragma  GCC \\\n optimize(2)", "#pragma GCC optimize"),
        ("a.cpp", '#define FAST _Pragma("GCC optimize(3)")\nFAST', "#pragma GCC optimize"),
        ("a.cpp", '__attribute__((optimize("O3"))) void f() {}', "__attribute__((optimize"),
        ("a.c", "__attribute((aligned(sizeof(int)),__optimize__(3))) void f() {}", "__optimize__"),
        ("a.cpp", '[[gnu::hot, gnu::optimize("O3")]] void f() {}', "gnu::optimize"),
        ("a.cpp", 'char q = \'"\'; [[gnu::optimize(3)]] void f() { puts(""); }', "optimize"),
    ],
    ids=["pragma", "spaced", "_Pragma", "attribute", "underscores", "C++11", "after a quote"],
)
def test_luogu_refuses_an_optimisation_directive_that_run_accepts(luogu, name, head, named):
    result = rehearsed(luogu, name, PRINT_OK % (head, ""))
    assert (result.status, "is not ready" in result.out) == (1, True)
    assert named in re.search("compiler refuses `.*`", result.out)[0]
    assert luogu.judge("--solution", name).status == 0


@needs("c++")
@pytest.mark.parametrize(
    "head",
    [
        "// #pragma GCC optimize(3)\n/*\n#pragma GCC optimize(3)\n*/",
        "#ifndef ONLINE_JUDGE\n#pragma GCC optimize(3)\n#endif",
        "__attribute__((noinline)) void optimize(int) {}\n[[gnu::hot]] void optimize() {}",
        'auto a = "\\"#pragma GCC optimize", b = R"x(")\n#pragma GCC optimize(3))x";',
        '#pragma GCC diagnostic ignored "-Wall"',
        "#include <bits/stdc++.h>",
    ],
    ids=["comments", "not on the site", "function", "strings", "another pragma", "bits"],
)
def test_what_only_looks_like_such_a_directive_passes(luogu, head):
    assert rehearsed(luogu, "a.cpp", PRINT_OK % (head, "")).out.endswith(" as C++14 (GCC 9).\n")


@needs("clang++")
def test_looking_for_a_directive_does_not_trip_on_a_linker_flag(luogu):
    compiler = "clang++ -Werror -Wl,-O1"
    assert rehearsed(luogu, "a.cpp", PRINT_OK % ("", ""), CXX=compiler).status == 0
    refused = rehearsed(luogu, "a.cpp", PRINT_OK % ("#pragma GCC optimize(3)", ""), CXX=compiler)
    assert "compiler refuses `#pragma GCC optimize`" in refused.out


@needs("c++")
def test_a_site_with_no_ban_takes_the_directive(project):
    project.pair()
    assert rehearsed(project, "a.cpp", PRINT_OK % ("#pragma GCC optimize(3)", "")).status == 0


NUMPY = "import numpy; print({} if numpy.ones(2) @ numpy.ones(2) == 2 else '')"


@pytest.mark.parametrize("pypy", [pytest.param({}, marks=needs("pypy3")), NO_PYPY])
def test_on_luogu_numpy_is_for_python_3(luogu, pypy):
    result = rehearsed(luogu, "a.py", NUMPY.format("'ok'"), **pypy)
    assert (result.status, result.out.endswith("P3969 as Python 3.\n")) == (0, True)
    assert ("skipped: it has no numpy" in result.out) == (not pypy)
    assert rehearsed(luogu, "a.py", NUMPY.format("'no'"), **pypy).status == 1


@pytest.mark.parametrize("module", ["numba", "sortedcontainers"])
def test_luogu_has_no_other_package(luogu, module):
    result = rehearsed(luogu, "a.py", f"import {module}; print('ok')", **NO_PYPY)
    assert (result.status, f"has no module {module}" in result.out) == (1, True)


@pytest.mark.parametrize(
    ("module", "status"), [("sortedcontainers", 0), ("numpy", 0), ("numba", 1)]
)
def test_leetcodes_packages(cube, module, status):
    result = rehearsed(cube, "a.py", f"import {module}{CLASS}")
    assert (result.status, "install it" in result.out) == (status, False)
    assert cube.judge("--solution=a.py", "--time-limit=9", "--memory-limit=999").status == 0


@pytest.mark.parametrize(
    ("names", "status"), [("SortedList(), SortedDict(), SortedSet()", 0), ("SortedKeyList()", 1)]
)
def test_leetcode_has_three_sorted_containers_imported(cube, names, status):
    result = rehearsed(cube, "a.py", names + CLASS)
    assert (result.status, "NameError" in result.out) == (status, bool(status))
    assert cube.judge("--solution=a.py").status == status


@pytest.mark.parametrize(("head", "status"), [("", 0), ("SortedList()", 1)])
def test_where_they_are_not_listed_only_a_class_that_uses_them_fails(cube, head, status):
    cube.write("testcases/lcp58/problem.toml", "time_limit = 9")
    assert rehearsed(cube, "a.py", head + CLASS).status == status


@pytest.mark.parametrize(("head", "status"), [("", 0), ("import absent", 2)])
@pytest.mark.parametrize("hooks", ["", "wrap = str"], ids=["program", "class"])
def test_a_listed_package_that_is_not_installed_is_named(project, hooks, head, status):
    project.pair()
    project.write("testcases/p/problem.toml", "site_packages = ['absent', 'numpy', 'numpy']")
    project.write("testcases/p/problem.py", hooks)
    result = rehearsed(project, "a.py", f"{head}\nprint('ok')")
    assert (result.status, "Submit" in result.out) == (status, status == 0)
    assert re.findall(r"the site has (\w+); install it", result.out) == ["absent"]


def test_numpy_starts_no_thread_for_each_core_unless_it_is_told_to(project, monkeypatch):
    monkeypatch.delenv("OPENBLAS_NUM_THREADS", raising=False)
    project.pair("1", "", "1")
    source = "import os; print(os.environ['OPENBLAS_NUM_THREADS'])"
    assert rehearsed(project, "a.py", source).status == 0
    assert project.verdicts("--solution=a.py") == {"1": "AC"}
    assert project.verdicts("--solution=a.py", "--env=OPENBLAS_NUM_THREADS=4") == {"1": "WA"}


@pytest.fixture
def small_driver(cube):
    """The shipped settings, with a driver that compiles in a moment."""
    driver = "#include <stdio.h>\n#include SOLUTION\nint main() { puts(Solution().answer()); }"
    cube.write("testcases/lcp58/helpers/driver.cpp", driver)
    return cube


def small_class(body=""):
    return f'struct Solution {{ const char* answer() {{ {body}; return "true"; }} }};'


@needs("c++")
@pytest.mark.parametrize(
    ("body", "status", "shown"),
    [
        ("int* volatile leak = new int[3]; leak = 0", 0, "-fsanitize=address"),
        ("int* volatile p = new int[3]; volatile int x = p[3]", 1, "heap-buffer-overflow"),
    ],
    ids=["leak", "overflow"],
)
def test_leetcodes_sanitizer_sees_an_overflow_and_forgives_a_leak(
    small_driver, body, status, shown
):
    result = rehearsed(small_driver, "a.cpp", small_class(body))
    assert (result.status, shown in result.out) == (status, True)
    assert small_driver.judge("--solution", "a.cpp").status == 0
    assert small_driver.judge("--solution", "a.cpp", CXX="c++ -fsanitize=address").status == status


@needs("c++")
@pytest.mark.parametrize(
    ("body", "shown"),
    [
        ("volatile int hash = 1 << 30; hash = hash * 31", "signed integer overflow"),
        (
            "struct S { static int f(int n) { if (n) return n; } }; volatile int n = 1; S::f(n)",
            "return-type",
        ),
    ],
    ids=["overflow", "no return"],
)
def test_leetcode_refuses_what_run_lets_pass(small_driver, body, shown):
    result = rehearsed(small_driver, "a.cpp", small_class(body))
    assert (result.status, shown in result.out.partition("-g1)")[2]) == (1, True)
    assert small_driver.judge("--solution", "a.cpp").status == 0


@needs("c++")
def test_the_sites_own_standard_in_cxx_is_the_sites_language(small_driver):
    out = rehearsed(small_driver, "a.cpp", small_class(), CXX="c++ -std=gnu++2b").out
    assert out.endswith(" as C++.\n")


@needs("c++")
def test_a_demo_main_is_refused_as_the_site_has_its_own(small_driver):
    result = rehearsed(small_driver, "a.cpp", small_class() + "int main() {}")
    assert (result.status, "redefinition of" in result.out) == (1, True)


@needs("c++")
@pytest.mark.parametrize("flag", ["-std=gnu++2b", "-fsanitize=address"])
def test_a_flag_that_the_compiler_lacks_is_skipped_by_name(small_driver, flag):
    old = tool(small_driver, "old++", f'case "$*" in *{flag}*) exit 1;; esac; exec c++ "$@"')
    result = rehearsed(small_driver, "a.cpp", small_class(), CXX=old)
    assert (result.status, f"skip {flag} skipped" in result.out) == (0, True)
    assert small_driver.judge("--solution", "a.cpp", CXX=old).status == 0


@needs("c++")
def test_a_file_is_not_blamed_for_needing_the_standard_that_the_compiler_lacks(small_driver):
    old = tool(small_driver, "old++", 'case "$*" in *++2b*) exit 1;; esac; exec c++ "$@"')
    source = small_class("static_assert(__cplusplus > 202002)")
    result = rehearsed(small_driver, "a.cpp", source, CXX=old)
    assert (result.status, "FAIL" in result.out, "Submit" in result.out) == (2, False, False)
    assert "does not know the site's -std" in small_driver.judge("--solution=a.cpp", CXX=old).out


@needs("c++")
def test_without_bits_a_file_that_includes_it_is_skipped(luogu):
    source = PRINT_OK % ("#include <bits/stdc++.h>", "")
    result = rehearsed(luogu, "a.cpp", source, CXX="c++ -nostdinc++ -nostdinc")
    assert (result.status, "this compiler has no <bits/stdc++.h>" in result.out) == (2, True)


@pytest.mark.slow
@needs("c++")
def test_the_shipped_driver_works_without_bits(cube):
    path = "testcases/lcp58/helpers/driver.cpp"
    cube.write(path, cube.read(path).replace("bits/stdc++.h", "bits/absent.h"))
    assert rehearsed(cube, "a.cpp", CPP_CLASS % "unordered_map<int, int> seen;").status == 0


def test_a_c_file_cannot_be_rehearsed_where_the_site_calls_a_class(cube):
    result = rehearsed(cube, "a.c", "int main() {}")
    assert (result.status, "no driver for this language" in result.out) == (2, True)


def test_the_manuals_two_sum(project):
    project.follow_the_manual("twosum")
    project.pair("1", "[2,7,11,15]\n9\n", "[0,1]\n", "twosum")
    assert "stderr    trying 0" in project.judge("twosum", "-v").out
    assert project.judge("rehearse", "twosum").status == 0
    project.pair("1", "[2,7,11,15]\n9\n", "[0,2]\n", "twosum")
    assert project.verdicts("twosum") == {"1": "WA"}
